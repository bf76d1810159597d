/* Which controls drive which actions. In a game's settings:
 *
 *     {"move_x": ["key:right", "-key:left", "pad:left_x"], "jump": ["key:space", "pad:a"]}
 *
 * An action's index is its place in that object. A control after "-" pushes the other way. */
#pragma once

#include "core/base/json.h"
#include "core/base/log.h"
#include "core/input/controls.h"
#include "integral/input.h"

enum { ITG_MAX_CONTROLS = 16 }; /* of one action */

typedef struct {
    struct {
        itg_control control;
        float sign;
    } controls[ITG_MAX_CONTROLS];
    int count;
} itg_binding;

typedef struct {
    itg_binding actions[ITG_MAX_ACTIONS];
    int count;
} itg_bindings;

/* Leaves out whatever is wrong, and logs each such problem, beginning with `file`. */
void itg_bindings_read(itg_bindings *bindings, const json_t *actions, itg_log *log, const char *file);

/* Whether its controls can take an action below zero. */
bool itg_binding_is_axis(const itg_binding *binding);
