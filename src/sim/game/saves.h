/* The system behind integral/saves.h.
 *
 * It posts "save" (its text is the slot's contents, and its details the blob of the slot's name) and "erase", and asks
 * for the facts "slot/NAME", "backup/NAME", "slots" and "slot problem"; slots.h serves these from a folder. The World
 * also keeps what it has saved, and loads that where there is no such fact. Those are the slots in memory.
 *
 * With ITG_REQUESTED among its signals, a tick does what the fact "request" says, such as {"do": "load", "slot": "1"}.
 * A load posts "loaded", "loaded_backup" or "load_failed", with the slot's name. */
#pragma once

#include "integral/saves.h"
#include "sim/places/places.h"

extern const itg_system itg_saves_system;

/* A World with this service does not act on the calls of integral/saves.h, but posts each as a "request". */
#define ITG_MENUS_SERVICE "menus"

/* Scripts provide this as the service "shared state". */
typedef struct {
    /* itg.state as new JSON, or NULL if the World has failed. */
    json_t *(*write)(itg_world *world);
    /* Replaces it with JSON that the keeper of behaviours accepts, or with nothing for NULL. Services go too. */
    void (*read)(itg_world *world, const json_t *state);
    /* Runs the game's script on a slot of an older version. Returns the name of the level to go on in. */
    itg_blob (*migrate)(itg_world *world, const char *script, int version, const char *level);
} itg_state_keeper;

/* What itg_list_slots tells, as a new list of the entries of slot_file.h. */
json_t *itg_known_slots(itg_world *world);
