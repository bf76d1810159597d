/* A node's place in the world as a rigid thing: without its scale, and without any mirroring above it. */
#pragma once

#include "integral/node.h"

itg_quat itg_rigid_rotation(const itg_world *world, itg_node node);
/* Sets the node's position and rotation so that itg_rigid_rotation gives `rotation`. */
void itg_set_rigid_pose(itg_world *world, itg_node node, itg_vec3 position, itg_quat rotation);
/* The nearest node with a body, from this one up, or ITG_NO_NODE. */
itg_node itg_nearest_body(const itg_world *world, itg_node node);

static inline bool itg_same_pose(const itg_affine *a, const itg_affine *b) {
    return itg_vec3_equal(a->origin, b->origin) && itg_vec3_equal(a->x, b->x) && itg_vec3_equal(a->y, b->y) &&
           itg_vec3_equal(a->z, b->z);
}
