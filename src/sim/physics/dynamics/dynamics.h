/* The system that moves rigid bodies. It steps just before itg_physics_system. */
#pragma once

#include "integral/body.h"

extern const itg_system itg_dynamics_system;

/* How many contacts are solved at once. Every choice gives the same bits, and tests hold them to that. */
typedef enum {
    ITG_WIDEST,   /* eight where the processor has AVX2, and otherwise four */
    ITG_PORTABLE, /* four */
    ITG_SCALAR,   /* one */
} itg_solver_width;

void itg_dynamics_use_width(itg_world *world, itg_solver_width width);
