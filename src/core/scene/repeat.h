/* What history needs of a World besides its sections. */
#pragma once

#include "core/scene/world.h"

/* A hash of where every node is and of the random generator. It is cheap enough for every tick, and unlike
 * itg_world_hash it stays the same when the engine gains a field or a component. Replays store it. */
uint64_t itg_world_pulse(const itg_world *world);
uint64_t itg_world_random_state(const itg_world *world);
/* Makes this the last tick's input, so that the next tick sees no press of what was already down. */
void itg_world_hold_input(itg_world *world, const itg_input *input);
/* The fields of itg_node_type, with the padding zeroed. */
void itg_read_own_fields(const itg_world *world, itg_node node, itg_node_fields *fields);
