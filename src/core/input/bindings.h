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
    itg_control control;
    float sign;
} itg_bound;

typedef struct {
    char name[64];
    itg_bound controls[4 * ITG_MAX_CONTROLS]; /* rebinding splits axes, and each set may be full */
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
/* Whether it is one of those that work menus. */
bool itg_binding_is_for_menus(const itg_binding *binding);
/* Adds a control as game.json writes it. */
bool itg_binding_add(itg_binding *binding, const json_t *entry, itg_error *error);

/* An action, or one way of it. */
typedef struct {
    int action; /* -1 for none */
    int sign;   /* 0 for the whole of it */
} itg_way;

/* Reads "jump", "+move_x" or "-move_x". */
itg_way itg_find_way(const itg_bindings *bindings, const char *name, itg_error *error);
itg_input_name itg_way_name(const itg_bindings *bindings, itg_way way);
/* The same binding with each of a stick's axes as its two halves. */
itg_binding itg_binding_in_halves(const itg_binding *binding);
