/* How far the players have got: abilities, switches, pickups, checkpoints and goals. It is World state, and outlasts
 * sectors and levels. `integral routes` reads the same declarations.
 *
 * A player reaches one of these nodes by touching its collider; or if it has none, by coming within a metre. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_blob ability;
    bool automatic, vanishes;
    bool taken, unused[5]; /* private: for a spawned node, which has no id to be remembered by */
} itg_pickup;

typedef struct {
    itg_blob name, action;
    bool automatic, on, unused[2];
    int32_t stage;
} itg_switch;

typedef struct {
    itg_blob needs; /* names of abilities and switches, parted by spaces */
    itg_vec3 size, offset;
    int32_t across; /* the axis along which it is passed: 0 to 2 */
    bool opens, open, unused[2];
} itg_gate;

/* A checkpoint or a goal. */
typedef struct {
    bool automatic;
    bool reached; /* private: as a pickup's `taken` */
} itg_landmark;

extern const itg_component_type itg_pickup_type, itg_switch_type, itg_gate_type, itg_checkpoint_type, itg_goal_type;

/* Whether the players hold an ability, or a named switch is on. With several names, parted by spaces: whether all. */
bool itg_progress_has(const itg_world *world, const char *names);
/* Gives an ability, or takes it away. A name is one word. */
void itg_progress_grant(itg_world *world, const char *ability, bool held);
/* Does what a player's touch does to a pickup, switch, checkpoint or goal, and sends the node "reached" with the player
 * as `other`. A pickup is taken once, and a switch that is on hears nothing. */
void itg_progress_reach(itg_world *world, itg_node node, itg_node player);
/* Whether that has ever happened to an authored node of this level. */
bool itg_progress_reached(const itg_world *world, itg_id id);
/* The checkpoint that was reached last in this level. False if there is none. */
bool itg_progress_checkpoint(const itg_world *world, itg_vec3 *position);
/* For a new game. Pickups come back when their sectors next load. */
void itg_progress_reset(itg_world *world);

typedef struct {
    itg_blob name;
    int64_t is_switch;
} itg_holding;

/* The abilities and the named switches that are held, in the order that they came. */
const itg_holding *itg_progress_holdings(const itg_world *world, int *count);

typedef struct {
    itg_blob level;
    itg_id id;
} itg_deed;

/* The authored nodes that have been reached, in the order of their first times. */
const itg_deed *itg_progress_deeds(const itg_world *world, int *count);
