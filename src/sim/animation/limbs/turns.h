/* Small geometry that the files of this folder share. */
#pragma once

#include "integral/math.h"

static inline itg_vec3 itg_flattened(itg_vec3 v) {
    return itg_v3(v.x, v.y, 0);
}

static inline float itg_span(itg_vec3 a, itg_vec3 b) {
    return itg_length(itg_sub(b, a));
}

/* What is left of `v` without its part along an axis of unit length. */
static inline itg_vec3 itg_across(itg_vec3 v, itg_vec3 axis) {
    return itg_add_scaled(v, axis, -itg_dot(v, axis));
}

static inline bool itg_is_mirrored(const itg_affine *m) {
    return itg_dot(m->x, itg_cross(m->y, m->z)) < 0;
}

/* A point of world space, in the space of `frame`. It subtracts first, which keeps the digits far from the origin. */
itg_vec3 itg_point_into(const itg_affine *frame, itg_vec3 point);
itg_vec3 itg_vector_into(const itg_affine *frame, itg_vec3 vector);
/* Of unit length, at right angles to `axis`, and as near to `wish` as may be. */
itg_vec3 itg_square_to(itg_vec3 axis, itg_vec3 wish);
/* The least turn from one direction to another. A half turn is about Z if it can be. No turn if either is zero. */
itg_quat itg_arc(itg_vec3 from, itg_vec3 to);
/* The degrees about an axis of unit length that take one direction to another. */
float itg_angle_about(itg_vec3 axis, itg_vec3 from, itg_vec3 to);
/* How far a rotation turns, in degrees from 0 to 180. */
float itg_turn_size(itg_quat turn);
/* The same turn, cut short at that many degrees. */
itg_quat itg_turn_at_most(itg_quat turn, float degrees);
/* The share of a gap that closes in one tick, if most of it closes in `seconds`. */
static inline float itg_closing(float dt, float seconds) {
    return dt / (dt + seconds);
}
