/* The triangles of a convex hull, private to this folder. */
#pragma once

#include "core/base/array.h"
#include "integral/math.h"

typedef struct {
    int corners[3];    /* indices of points, counter-clockwise from outside */
    int neighbours[3]; /* across the edge from each corner to the next */
    int first_outside; /* while building: the head of a list of the points above it, or -1 */
    bool buried;       /* no longer part of the hull */
} itg_hull_triangle;

typedef ITG_ARRAY(itg_hull_triangle) itg_hull_triangles;

/* `seeds` are four of the points that are clearly not in one plane. Free the array after use. */
itg_hull_triangles itg_quickhull(const itg_vec3 *points, int count, itg_aabb bounds, const int seeds[4]);
