/* A node's place in the world as a rigid thing: without its scale, and without any mirroring above it. */
#pragma once

#include "integral/node.h"

/* The rotation that itg_set_world_pose would need to leave the node as it is. */
itg_quat itg_rigid_rotation(const itg_world *world, itg_node node);
/* The nearest node with a body, from this one up, or ITG_NO_NODE. */
itg_node itg_nearest_body(const itg_world *world, itg_node node);

static inline bool itg_same_pose(const itg_affine *a, const itg_affine *b) {
    return itg_vec3_equal(a->origin, b->origin) && itg_vec3_equal(a->x, b->x) && itg_vec3_equal(a->y, b->y) &&
           itg_vec3_equal(a->z, b->z);
}
