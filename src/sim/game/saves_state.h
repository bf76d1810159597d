/* What saves.c, which takes the calls, shares with saving.c, which carries them out. All of it is part of the World. */
#pragma once

#include "sim/game/saves.h"
#include "sim/game/stage.h"

typedef struct {
    int64_t began;    /* the tick at which this game was begun or loaded */
    double played;    /* before that */
    itg_blob summary; /* or zero for the player's room */
    itg_blob loading; /* the contents of the slot to load as this tick ends */
    int64_t restarting;
    itg_blob late_players; /* JSON: the places of those who were not there when a slot was loaded */
} itg_saves_globals;

typedef struct {
    itg_blob name, contents;
} itg_own_slot;

typedef struct {
    ITG_ARRAY(itg_saves_globals) globals; /* just one */
    ITG_ARRAY(itg_blob) wanted;           /* the slots to save as this tick ends */
    ITG_ARRAY(itg_own_slot) own;          /* the latest first */
} itg_saves;

static inline itg_saves *itg_saves_of(const itg_world *world) {
    return itg_service(world, itg_saves_system.name);
}

/* saves.c */
void itg_forget_own_slot(itg_saves *saves, itg_blob name);

/* saving.c: a slot that is fit to load, or NULL. */
json_t *itg_read_slot(const itg_world *world, const char *label, itg_bytes text, itg_error *error);

/* After a tick: saves, loads or begins anew, if any was asked for. */
bool itg_finish_saving(itg_stage *stage, itg_error *error);
/* Forgets that any was. */
void itg_cancel_saving(itg_world *world);
