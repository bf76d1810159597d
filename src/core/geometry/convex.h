/* The general path, private to this folder: any convex shape as a support function, and the signed distance between
 * two of them, by GJK while they are apart and by EPA once they overlap. */
#pragma once

#include "core/geometry/distance.h"
#include "core/geometry/precise.h"

/* A core, grown all round by a radius. A sphere's core is a point and a capsule's a segment, so both are exact. */
typedef struct {
    const itg_shape *shape;
    basis axes;
    vec origin;
    double radius;
} itg_convex;

static inline bool itg_shape_is_round(const itg_shape *shape) {
    return shape->kind <= ITG_SHAPE_CAPSULE && !shape->distorted;
}

/* The dot products of a vector with a frame's axes. For a rigid frame, that is the vector in its own space. */
static inline itg_vec3 itg_along_axes(const itg_affine *frame, itg_vec3 v) {
    return itg_v3(itg_dot(frame->x, v), itg_dot(frame->y, v), itg_dot(frame->z, v));
}

/* By the right hand; zero for a flat triangle. */
static inline vec itg_triangle_normal(const itg_shape *triangle) {
    const itg_vec3 *corners = triangle->corners;
    return vec_unit(vec_area(vec_from(corners[0]), vec_from(corners[1]), vec_from(corners[2])));
}

/* Whether a point, measured from the triangle's origin, is straight above or below its inside. */
static inline bool itg_lies_over(const itg_shape *triangle, vec point) {
    vec a = vec_from(triangle->corners[0]), b = vec_from(triangle->corners[1]), c = vec_from(triangle->corners[2]);
    vec area = vec_area(a, b, c);
    return vec_square(area) > 0 && vec_dot(vec_area(a, b, point), area) >= 0 &&
           vec_dot(vec_area(b, c, point), area) >= 0 && vec_dot(vec_area(c, a, point), area) >= 0;
}

/* Its coordinates are measured from `origin`. */
itg_convex itg_convex_from(const itg_shape *shape, itg_vec3 origin);
/* A point of the core that lies farthest along `direction`. */
vec itg_convex_support(const itg_convex *convex, vec direction);
/* The index of such a vertex of a hull, for a direction in the hull's own space. */
int itg_hull_support(const itg_hull *hull, vec direction);

typedef struct {
    double distance;
    vec normal; /* from a to b */
    vec on_a;
} itg_clearance;

/* Once the distance is known to exceed `limit`, returns just a lower bound of it that does too. */
itg_clearance itg_convex_gap(const itg_convex *a, const itg_convex *b, double limit);
/* How far apart the two lie along a unit direction from a to b: never more than their distance. */
double itg_convex_gap_along(const itg_convex *a, const itg_convex *b, vec direction);

/* Of a gap that was measured from `origin`. */
itg_separation itg_gap_separation(itg_clearance gap, itg_vec3 origin);
/* itg_convex_gap for two convex shapes. */
itg_separation itg_separate_generally(const itg_shape *a, const itg_shape *b, float limit);
