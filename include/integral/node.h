/* The node tree. Every function accepts a stale handle: reading gives a neutral value and writing does nothing.
 * All of them may be called during an update or an event. */
#pragma once

#include "integral/world.h"

typedef struct {
    uint32_t slot, serial;
} itg_node; /* zero is no node */

#define ITG_NO_NODE ((itg_node){0, 0})

/* An authored node's permanent id, as in the level's file. Zero for a node spawned in play. */
typedef uint64_t itg_id;

static inline bool itg_same_node(itg_node a, itg_node b) {
    return a.slot == b.slot && a.serial == b.serial;
}

/* A new, enabled, empty node: the last child of `parent`, or at the top for ITG_NO_NODE. */
itg_node itg_spawn(itg_world *world, itg_node parent, const char *name);
/* Runs the `exit` hooks of the node and all below it, children first, and then they are gone. */
void itg_destroy(itg_world *world, itg_node node);
bool itg_alive(const itg_world *world, itg_node node);

itg_id itg_node_id(const itg_world *world, itg_node node);
itg_node itg_node_with_id(const itg_world *world, itg_id id);

/* A destroyed node keeps its name through the next tick, for the events that tell of it. */
const char *itg_node_name(const itg_world *world, itg_node node);
void itg_set_name(itg_world *world, itg_node node, const char *name);
/* The first node below `under` (ITG_NO_NODE for anywhere), in tree order, with that name or at that "a/b" path. */
itg_node itg_find(const itg_world *world, itg_node under, const char *path);

/* The children of ITG_NO_NODE are the top nodes. */
itg_node itg_parent(const itg_world *world, itg_node node);
itg_node itg_first_child(const itg_world *world, itg_node node);
itg_node itg_next_sibling(const itg_world *world, itg_node node);
/* The next node in tree order that is below `under`. Start with `node` equal to `under`. */
itg_node itg_next_below(const itg_world *world, itg_node node, itg_node under);
bool itg_is_below(const itg_world *world, itg_node node, itg_node ancestor);
/* Whether it is `top` or below it. */
bool itg_is_within(const itg_world *world, itg_node node, itg_node top);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define itg_each_child(child, world, parent)                                                                           \
    for (itg_node child = itg_first_child(world, parent); child.slot; child = itg_next_sibling(world, child))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The most ancestors that a node may have. */
enum { ITG_MAX_DEPTH = 2000 };

/* Keeps the world pose, and sends "ancestors_changed" to the node and all below it. Refuses to make a cycle. */
bool itg_set_parent(itg_world *world, itg_node node, itg_node parent, itg_error *error);

/* A node is active when it and all its ancestors are enabled. Only active nodes update, draw and collide. */
bool itg_enabled(const itg_world *world, itg_node node);
bool itg_active(const itg_world *world, itg_node node);
void itg_set_enabled(itg_world *world, itg_node node, bool enabled);

/* A screen node's transform is relative to the screen instead of its parent: in screen units from the top left, y down.
 * itg_on_screen is true of such a node and of all below it. */
bool itg_is_screen_node(const itg_world *world, itg_node node);
bool itg_on_screen(const itg_world *world, itg_node node);
void itg_set_screen_node(itg_world *world, itg_node node, bool screen);

/* The one stored transform, relative to the parent. Values must be finite, and rotations of unit length. */
itg_transform itg_local(const itg_world *world, itg_node node);
void itg_set_local(itg_world *world, itg_node node, itg_transform transform);
void itg_set_position(itg_world *world, itg_node node, itg_vec3 position);
void itg_set_rotation(itg_world *world, itg_node node, itg_quat rotation);
void itg_set_scale(itg_world *world, itg_node node, itg_vec3 scale);

/* Derived, and always current. */
itg_affine itg_world_matrix(const itg_world *world, itg_node node);
itg_vec3 itg_world_position(const itg_world *world, itg_node node);
void itg_set_world_position(itg_world *world, itg_node node, itg_vec3 position);
/* Changes the position and rotation, and leaves the scale. */
void itg_set_world_pose(itg_world *world, itg_node node, itg_vec3 position, itg_quat rotation);

/* For drawing: the transform `alpha` of the way (0 to 1) through the last tick. */
itg_transform itg_local_between(const itg_world *world, itg_node node, float alpha);
itg_affine itg_world_matrix_between(const itg_world *world, itg_node node, float alpha);
/* After a teleport: draws the node where it now is, rather than sliding it there. */
void itg_skip_interpolation(itg_world *world, itg_node node);

/* How a component names a node: by permanent id if it has one, so that the link holds across loads and undo. */
typedef struct {
    itg_id id;
    itg_node node;
} itg_link;

itg_link itg_link_to(const itg_world *world, itg_node node);
/* ITG_NO_NODE unless it is alive. */
itg_node itg_follow(const itg_world *world, itg_link link);
