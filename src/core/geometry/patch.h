/* From a normal to contact points, private to this folder. Each shape offers the patch of itself that faces the other,
 * and the points are the corners of the region where the two patches overlap, seen along the normal. */
#pragma once

#include "core/base/hash.h"
#include "core/geometry/manifold.h"

enum { ITG_PATCH_CORNERS = 32, ITG_MAX_CANDIDATES = 2 * ITG_PATCH_CORNERS + 1 };

/* A corner this little outside an edge counts as inside, so that shapes in a neat stack keep their features. */
#define ITG_CLIP_SLACK 1e-4f

/* Edges are named by their shape, their face and their place in it. */
enum { ITG_SECOND_SHAPE = 1 << 30, ITG_NAMES_PER_FACE = 2 * ITG_PATCH_CORNERS };

static inline uint32_t itg_box_face_name(int axis, float side) {
    return (uint32_t)(2 * axis + (side < 0)) * ITG_NAMES_PER_FACE;
}

/* A point is named by the two edges that meet there, in either order, whichever patch was clipped to the other. */
static inline uint32_t itg_feature_of(uint32_t edge, uint32_t other) {
    return (uint32_t)(itg_scramble((uint64_t)edge + 1) + itg_scramble((uint64_t)other + 1));
}

static inline int itg_largest_of_three(float a, float b, float c) {
    int third = c > itg_max(a, b);
    return 2 * third + (!third & (b > a));
}

/* A face, an edge or a point of a shape's core. */
typedef struct {
    int count;
    uint32_t name;   /* edge i, from corner i to the next, is called name + i */
    float radius;    /* by which the shape stands out from it */
    float alignment; /* for a face, the size of the cosine between `normal` and the direction asked for; else zero */
    itg_vec3 normal; /* a face's, by the right hand round its corners */
    itg_vec3 corners[ITG_PATCH_CORNERS];
} itg_shape_patch;

/* The patch that leads along a unit direction, measured from `origin`. */
void itg_find_patch(const itg_shape *shape, itg_vec3 direction, itg_vec3 origin, itg_shape_patch *patch);

typedef struct {
    int count;
    itg_manifold_point points[ITG_MAX_CANDIDATES];
} itg_candidates;

/* The points of two convex shapes, along a unit normal from a to b, whose separation is at most `margin`. There is
 * always room for one more. */
void itg_clip_patches(const itg_shape *a, const itg_shape *b, itg_vec3 normal, float margin, itg_candidates *found);

/* The same for two undistorted boxes, but faster. */
void itg_clip_boxes(const itg_shape *a, const itg_shape *b, itg_vec3 normal, float margin, itg_candidates *found);

/* Fills the manifold with the deepest candidate and up to three more that span the widest area. */
void itg_choose_points(const itg_candidates *found, itg_vec3 normal, itg_manifold *manifold);
