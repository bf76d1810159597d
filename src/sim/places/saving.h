/* This folder's part of a save slot. Nodes are named by permanent id and hold only what play has changed, so that a
 * slot still fits after the level has been edited. */
#pragma once

#include "core/scene/world.h"

/* Adds "players", "progress", "map", "gone" and "nodes" to `slot`. The World is left as it was. */
void itg_places_save(itg_world *world, json_t *slot);
/* The other calls take only a slot that has passed this. */
bool itg_places_check_saved(const itg_world *world, const json_t *slot, itg_error *error);

void itg_progress_recall(itg_world *world, const json_t *slot);
/* While this is not NULL, a level that is entered has that slot's nodes and map. It stays the caller's. */
void itg_places_expect(itg_world *world, const json_t *slot);
/* Puts those of the slot's "players" who are there in their places. Returns a new list of the others. */
json_t *itg_places_bring_players(itg_world *world, const json_t *players);
