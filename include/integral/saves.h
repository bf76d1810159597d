/* Save slots. A slot holds itg.state, the level, what is `persistent`, progress, the map and the players' places.
 *
 * Saving, loading and a new game all happen as the tick ends, in that order. Every node is sent "saving" first; after a
 * load or a new game the new nodes are sent "begin", and after a load also "game_loaded". In the menu World, each call
 * is passed on to the game, in the record of its next tick. */
#pragma once

#include "integral/world.h"

enum { ITG_MAX_SLOT_NAME = 64 };

/* The slot of a Lua call that names none. */
#define ITG_AUTOMATIC_SLOT "auto"

/* These refuse a name that could not be a file's on every system. Behind the title screen, saving does nothing. */
bool itg_save_game(itg_world *world, const char *slot, itg_error *error);
bool itg_erase_slot(itg_world *world, const char *slot, itg_error *error);

typedef enum {
    ITG_NOT_LOADED,    /* the error says why, and the game goes on as it was */
    ITG_LOADED,        /* or will be, as the tick ends */
    ITG_LOADED_BACKUP, /* the error says what was wrong with the slot itself */
} itg_load_result;

itg_load_result itg_load_game(itg_world *world, const char *slot, itg_error *error);
/* Forgets all that a slot would hold, and begins the first level with the first random numbers. */
void itg_new_game(itg_world *world);

/* Sets the words that the slots screen shows for saves from now on, in place of the name of the player's room. */
void itg_set_save_summary(itg_world *world, const char *summary);
/* Seconds since the new game began, across saves. */
double itg_time_played(const itg_world *world);
/* Whether the World is only running behind the title screen. */
bool itg_at_title(const itg_world *world);

/* The texts are good until the tick ends. */
typedef struct {
    const char *name, *level, *summary;
    const char *date; /* as "2031-04-09 18:30" on the player's clock; "" for a slot in memory */
    double played;    /* seconds */
    bool damaged;     /* the rest then tells of its backup, unless `level` is "" */
} itg_slot;

/* Writes up to `capacity` slots, the latest first. Returns how many there are. */
int itg_list_slots(itg_world *world, itg_slot *slots, int capacity);
/* Why the latest save could not be written, or NULL. Saves are written after their tick. */
const char *itg_save_problem(itg_world *world);
