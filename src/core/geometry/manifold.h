/* Where two shapes touch, or are about to: what a solver needs. Nothing here allocates. */
#pragma once

#include "core/geometry/shape.h"

#include <stdint.h>

enum { ITG_MANIFOLD_POINTS = 4 };

typedef struct {
    itg_vec3 position; /* midway between the two surfaces */
    float separation;  /* along the normal; negative where they overlap */
    uint32_t feature;  /* names the corners, edges and faces that meet here, so it lasts while they do */
} itg_manifold_point;

typedef struct {
    itg_vec3 normal; /* of unit length, from a to b */
    int count;
    int triangle; /* of the mesh, or -1 */
    itg_manifold_point points[ITG_MANIFOLD_POINTS];
} itg_manifold;

/* For two convex shapes. Finds the points whose separation is at most `margin`, the deepest among them. False, with a
 * count of zero, if there are none. Swapping the shapes may change the features. */
bool itg_collide(const itg_shape *a, const itg_shape *b, float margin, itg_manifold *manifold);

/* The manifolds of a convex shape (a) and a mesh shape (b). Triangles that push the same way share one, whose
 * `triangle` is the lowest of theirs; features differ between triangles. Writes up to `capacity` of them, keeping the
 * deepest, and returns how many it wrote. An edge or corner that lies flush with its neighbours, or in a fold, never
 * pushes sideways, so nothing snags on it. */
int itg_collide_mesh(const itg_shape *convex, const itg_shape *mesh, float margin, itg_manifold *manifolds,
                     int capacity);
