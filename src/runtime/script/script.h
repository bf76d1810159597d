/* Lua behaviours: the `script` component, its system, and what an editor wants to know of them. */
#pragma once

#include "core/scene/world.h"

typedef struct {
    itg_blob file, props;
} itg_script;

extern const itg_component_type itg_script_type;
/* A `draw` that fails calls itg_world_fail: whoever draws should then call itg_world_take_failure. */
extern const itg_system itg_script_system;

/* How much of the processor's time the scripts may take in one tick, or one `draw`, before it fails: 2 s at first. */
void itg_script_set_time_limit(itg_world *world, double seconds);

/* Checks the syntax of any Lua file of the game, and runs none of it. */
bool itg_script_compiles(itg_world *world, const char *file, itg_error *error);

/* A new object of the props that a script declares, with their defaults. An integer stays a JSON integer, a vector or a
 * colour is a list of numbers, and a prop that is to name a node is {"node": null}. The World is left as it was. */
json_t *itg_script_props(itg_world *world, const char *file, itg_error *error);

/* A new picture of a behaviour's live `self`, for people to read: what is very long, deep or circular is cut short.
 * For ITG_NO_NODE it is itg.state. NULL if the behaviour has not begun. */
json_t *itg_script_inspect(itg_world *world, itg_node node);

/* While this is on, a behaviour that has not begun is drawn from its props alone, if the World has its file loaded and
 * its `draw` can do without `start`. The World is left as it was. */
void itg_script_preview(itg_world *world, bool previewing);

typedef struct {
    itg_blob file;
    double seconds;
    int calls;
} itg_script_time;

typedef ITG_ARRAY(itg_script_time) itg_script_times;

/* Until the next call, adds the time spent in each script to `times`, which stays the caller's. NULL stops it. */
void itg_script_measure(itg_world *world, itg_script_times *times);
