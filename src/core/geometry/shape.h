/* A shape placed in space. It is a small plain value: make one whenever a pose changes. Any pose will do, scaled,
 * mirrored or sheared. Sizes and poses must be finite, and sizes must not be negative. */
#pragma once

#include "integral/math.h"

typedef struct itg_hull itg_hull;
typedef struct itg_mesh_tree itg_mesh_tree;

typedef enum {
    ITG_SHAPE_SPHERE,
    ITG_SHAPE_CAPSULE,
    ITG_SHAPE_BOX,
    ITG_SHAPE_TRIANGLE,
    ITG_SHAPE_HULL,
    ITG_SHAPE_MESH, /* the only kind that is not convex: a surface of two-sided triangles, with no inside */
} itg_shape_kind;

typedef struct {
    itg_shape_kind kind;
    /* Scale is folded into the sizes wherever the shape allows it, which leaves unit axes at right angles in `frame`.
     * A distorted shape, such as a squashed sphere or a sheared box, keeps the pose that it was given. */
    bool distorted;
    itg_affine frame; /* add to `frame.origin` to move the shape */
    union {
        struct {
            float radius;
            float half_segment; /* of a capsule, along the frame's Y; zero for a sphere */
        };
        itg_vec3 half;             /* a box's half extents */
        itg_vec3 corners[3];       /* a triangle's, as offsets from `frame.origin` along the world's axes */
        const itg_hull *hull;      /* borrowed */
        const itg_mesh_tree *mesh; /* borrowed */
    };
} itg_shape;

itg_shape itg_sphere_shape(const itg_affine *pose, float radius);
/* All points within `radius` of a segment that runs `half_segment` each way along Y. */
itg_shape itg_capsule_shape(const itg_affine *pose, float radius, float half_segment);
itg_shape itg_box_shape(const itg_affine *pose, itg_vec3 half);
/* It has two sides, and may be flat: a segment or a point. */
itg_shape itg_triangle_shape(const itg_affine *pose, itg_vec3 a, itg_vec3 b, itg_vec3 c);
itg_shape itg_hull_shape(const itg_affine *pose, const itg_hull *hull);
itg_shape itg_mesh_shape(const itg_affine *pose, const itg_mesh_tree *mesh);
itg_shape itg_point_shape(itg_vec3 point);

/* The same shape after `motion`, which may only turn and move it. */
itg_shape itg_shape_moved(const itg_shape *shape, const itg_affine *motion);

/* Tight, but for a turned mesh's, which enclose the turned bounds of its own space. */
itg_aabb itg_shape_bounds(const itg_shape *shape);
/* A point of a convex shape that lies farthest along `direction`. */
itg_vec3 itg_shape_farthest(const itg_shape *shape, itg_vec3 direction);

/* Of a solid of density 1. */
typedef struct {
    float volume;
    itg_vec3 centre;
    itg_vec3
        inertia[3]; /* the tensor's rows: about `centre`, along the axes of the space that the shape is placed in */
} itg_solid;

/* Triangles, meshes and flat hulls have no volume and no inertia; their centre is that of their bounds. */
itg_solid itg_shape_solid(const itg_shape *shape);
