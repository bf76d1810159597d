/* game.json's `input`: {"players": 2, "stick_dead_zone": 0.25, "trigger_dead_zone": 0.1, "touch": [...]} */
#pragma once

#include "core/input/touch.h"

/* `input` may be NULL. What is wrong is logged, and the usual stands in. */
itg_tuning itg_input_setup_read(const json_t *input, const itg_bindings *bindings, itg_touch *touch, itg_log *log);
