/* A player who presses things at random, the same things for the same seed. */
#pragma once

#include "core/base/hash.h"
#include "core/input/bindings.h"

typedef struct {
    itg_random random;
    itg_player_input held;
    int ticks_left[ITG_MAX_ACTIONS];
    itg_vec2 aim; /* where the pointer is going */
} itg_monkey;

itg_monkey itg_monkey_new(uint64_t seed);
/* One tick's input, with the pointer somewhere on a screen of that size. */
itg_player_input itg_monkey_next(itg_monkey *monkey, const itg_bindings *bindings, itg_vec2 screen);
