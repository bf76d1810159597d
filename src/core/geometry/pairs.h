/* The fast paths for common pairs of undistorted shapes, private to this folder. The general path is their oracle. */
#pragma once

#include "core/geometry/distance.h"

/* For two convex shapes, by a closed form if there is one. Once the distance is known to exceed `limit`, the result
 * holds just some distance that does too. */
itg_separation itg_separate(const itg_shape *a, const itg_shape *b, float limit);

static inline itg_separation itg_separation_flipped(itg_separation s) {
    return (itg_separation){s.distance, itg_sub(itg_v3(0, 0, 0), s.normal), s.on_b, s.on_a, s.triangle};
}

/* The best separating axis of two flat-sided shapes. For an overlap, its gap is their signed distance; otherwise it is
 * a lower bound. Once a gap exceeds `limit`, the normal is not worked out. */
typedef struct {
    float gap;
    itg_vec3 normal; /* from the first shape to the second */
} itg_axis;

itg_axis itg_box_box_axis(const itg_shape *a, const itg_shape *b, float limit);
itg_axis itg_box_triangle_axis(const itg_shape *box, const itg_shape *triangle, float limit);
