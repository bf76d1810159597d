/* How far apart two shapes are. Nothing here allocates. */
#pragma once

#include "core/geometry/shape.h"

typedef struct {
    float distance;      /* for an overlap, minus the length of the shortest move that parts them */
    itg_vec3 normal;     /* of unit length, from a to b: moving b along it increases the distance */
    itg_vec3 on_a, on_b; /* on_b = on_a + normal * distance */
    int triangle;        /* the mesh's nearest or deepest, or -1 if neither shape is a mesh */
} itg_separation;

/* For any two shapes. A mesh answers with its nearest or deepest triangle, so leaving that one may not leave all. */
itg_separation itg_shape_distance(const itg_shape *a, const itg_shape *b);

/* `on_a` is the nearest point of the shape's surface. The distance is negative inside a solid. */
itg_separation itg_point_distance(const itg_shape *shape, itg_vec3 point);

/* Whether the distance is at most `margin`, which must not be negative. Cheaper than finding that distance. */
bool itg_shapes_touch(const itg_shape *a, const itg_shape *b, float margin);
