/* The inside of an itg_mesh_tree, private to this folder. */
#pragma once

#include "core/geometry/convex.h"
#include "core/geometry/mesh_tree.h"
#include "core/geometry/wide_tree.h"

/* A leaf: up to four triangles. Its vertices follow it in memory, except those that the leaves just before it already
 * hold. Rays wait on memory more than on arithmetic, so being small and in one place is what makes it fast. */
typedef struct {
    int32_t triangles[4]; /* -1 in a spare lane, which repeats the first one's corners */
    int8_t corners[3][4]; /* by corner and lane: how many floats from the start of the packet its vertex lies */
} itg_packet;

/* One coordinate of one corner of all four triangles. */
static inline itg_lanes itg_packet_lanes(const itg_packet *packet, int corner, int axis) {
    const float *coordinates = (const float *)packet + axis;
    const int8_t *at = packet->corners[corner];
    return (itg_lanes){coordinates[at[0]], coordinates[at[1]], coordinates[at[2]], coordinates[at[3]]};
}

struct itg_mesh_tree {
    itg_wide_tree wide;
    char *leaves; /* a leaf's number is the offset of its packet, in floats */
    void *block;  /* holds the branches and then the leaves */
    itg_aabb bounds;
    int triangle_count;
    itg_vec3 *vertices;
    int *indices; /* three for each triangle; vertices at one place all go by one index */
    /* The triangles round vertex v are fans[fan_starts[v]] up to fans[fan_starts[v + 1]]. */
    int *fan_starts, *fans;
};

static inline const itg_packet *itg_packet_at(const itg_mesh_tree *mesh, int leaf) {
    return (const void *)(mesh->leaves + sizeof(float) * (size_t)leaf);
}

/* The way from the world into a shape's own space. */
typedef struct {
    basis dual;
    itg_vec3 origin;
    bool exists; /* not if the shape's pose flattens space */
} itg_way_in;

static inline itg_way_in itg_way_into(const itg_shape *shape) {
    basis axes = basis_from(&shape->frame);
    itg_way_in way = {axes, shape->frame.origin, true};
    if (shape->distorted)
        way.exists = basis_dual(&axes, &way.dual);
    return way;
}

static inline vec itg_point_within(const itg_way_in *way, itg_vec3 point) {
    return basis_project(&way->dual, vec_between(way->origin, point));
}

/* Bounds, in a mesh's own space, of a shape grown by `margin`. They are boundless if there is no way in. */
itg_aabb itg_bounds_within(const itg_way_in *way, const itg_shape *shape, float margin);

/* Visits the triangles that may be within `margin` of a shape. */
bool itg_mesh_visit_near(const itg_shape *mesh, const itg_shape *shape, float margin, itg_triangle_visitor *visit,
                         void *context);

/* From a convex shape to the nearest or deepest triangle. The result has no triangle if none is nearer than `limit`. */
itg_separation itg_nearest_triangle(const itg_shape *convex, const itg_shape *mesh, float limit);
