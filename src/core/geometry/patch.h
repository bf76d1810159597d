/* From a normal to contact points, private to this folder. Each shape offers the patch of itself that faces the other,
 * and the points are the corners of the region where the two patches overlap, seen along the normal. */
#pragma once

#include "core/geometry/manifold.h"

enum { ITG_PATCH_CORNERS = 32, ITG_MOST_CANDIDATES = 2 * ITG_PATCH_CORNERS + 1 };

/* A face, an edge or a point of a shape's core. */
typedef struct {
    int count;
    uint32_t name;   /* edge i, from corner i to the next, is called name + i */
    float radius;    /* by which the shape stands out from it */
    float alignment; /* for a face, the size of the cosine between `normal` and the direction asked for; else zero */
    itg_vec3 normal; /* a face's, by the right hand round its corners */
    itg_vec3 corners[ITG_PATCH_CORNERS];
} itg_patch;

/* The patch that leads along a unit direction, measured from `origin`. */
void itg_find_patch(const itg_shape *shape, itg_vec3 direction, itg_vec3 origin, itg_patch *patch);

typedef struct {
    int count;
    itg_manifold_point points[ITG_MOST_CANDIDATES];
} itg_candidates;

/* The points of two convex shapes, along a unit normal from a to b, whose separation is at most `margin`. There is
 * always room for one more. */
void itg_clip_patches(const itg_shape *a, const itg_shape *b, itg_vec3 normal, float margin, itg_candidates *found);

/* Fills the manifold with the deepest candidate and up to three more that span the widest area. */
void itg_choose_points(const itg_candidates *found, itg_vec3 normal, itg_manifold *manifold);
