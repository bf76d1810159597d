/* The movers' share of the physics step. */
#pragma once

#include "integral/physics.h"

/* Moves each in turn, so that each sees those before it where they have got to. */
void itg_movers_move(itg_world *world);
/* Once all have moved, reports what they rest against. */
void itg_movers_touch(itg_world *world);
