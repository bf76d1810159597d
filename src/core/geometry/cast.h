/* Rays, and shapes swept along a line. Nothing here allocates. */
#pragma once

#include "core/geometry/shape.h"

typedef struct {
    itg_vec3 origin;
    itg_vec3 direction; /* of unit length */
    float length;       /* may be INFINITY */
} itg_ray;

typedef struct {
    float distance;
    itg_vec3 point;
    itg_vec3 normal; /* of unit length, facing the ray */
    int triangle;    /* of a mesh, or -1 */
    bool inside;     /* the ray began inside a solid: the distance is zero and the normal opposes the ray */
} itg_ray_hit;

/* Finds the nearest hit, and leaves `hit` alone if there is none. No ray slips between triangles that share an edge. */
bool itg_cast_ray(const itg_ray *ray, const itg_shape *target, itg_ray_hit *hit);

/* How much nearer than it should a swept shape may come without a hit, in metres. */
#define ITG_GRAZE 1e-4f

typedef struct {
    float fraction;  /* of the motion, from 0 to 1 */
    float distance;  /* between the shapes at that moment: the skin, or less if they began nearer */
    itg_vec3 point;  /* on the target */
    itg_vec3 normal; /* of unit length, from the target to the moving shape; on a face, exactly that face's */
    int triangle;    /* of a mesh, or -1 */
} itg_sweep_hit;

/* Moves a convex shape by `motion`, without turning, until it comes within `skin` of any kind of target. Leaves `hit`
 * alone if it never does.
 *
 * Only a motion that closes in is stopped. So a shape that begins within the skin, or overlapping, hits at fraction 0
 * if it moves deeper, and is free to slide or leave. A graze is no hit either, so a shape that slides along one surface
 * passes freely on to the next that is flush with it. */
bool itg_cast_shape(const itg_shape *moving, itg_vec3 motion, float skin, const itg_shape *target, itg_sweep_hit *hit);
