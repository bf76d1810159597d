#include "core/geometry/shape.h"

#include "core/geometry/convex.h"
#include "core/geometry/hull.h"
#include "core/geometry/mesh_tree.h"

/* How far from square or from equal length axes may be through rounding alone, as a share of their squared length. */
static const float rounding = 2e-6f;

static itg_vec3 squared_lengths(const itg_affine *pose) {
    return itg_v3(itg_dot(pose->x, pose->x), itg_dot(pose->y, pose->y), itg_dot(pose->z, pose->z));
}

static float largest(itg_vec3 v) {
    return itg_max(itg_max(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
}

static itg_vec3 skews(const itg_affine *pose) {
    return itg_v3(itg_dot(pose->y, pose->z), itg_dot(pose->z, pose->x), itg_dot(pose->x, pose->y));
}

static bool is_rigid(const itg_affine *pose) {
    return itg_max(largest(itg_sub(squared_lengths(pose), itg_v3(1, 1, 1))), largest(skews(pose))) < rounding;
}

/* Splits a pose into a rigid frame and a scale along its axes. False if it shears or flattens. */
static bool take_scale(const itg_affine *pose, itg_affine *frame, itg_vec3 *scale) {
    *scale = itg_v3(itg_length(pose->x), itg_length(pose->y), itg_length(pose->z));
    if (!(scale->x > 0 && scale->y > 0 && scale->z > 0))
        return false;

    *frame = (itg_affine){itg_normalize(pose->x), itg_normalize(pose->y), itg_normalize(pose->z), pose->origin};
    return is_rigid(frame);
}

static itg_shape round_shape(itg_shape_kind kind, const itg_affine *pose, float radius, float half_segment) {
    itg_shape shape = {.kind = kind, .frame = *pose, .radius = radius, .half_segment = half_segment};
    if (is_rigid(pose))
        return shape;

    itg_affine frame;
    itg_vec3 scale;
    shape.distorted = !take_scale(pose, &frame, &scale) ||
                      largest(itg_sub(scale, itg_v3(scale.y, scale.y, scale.y))) > rounding * scale.y;
    if (!shape.distorted) {
        shape.frame = frame;
        shape.radius *= scale.y;
        shape.half_segment *= scale.y;
    }
    return shape;
}

itg_shape itg_sphere_shape(const itg_affine *pose, float radius) {
    return round_shape(ITG_SHAPE_SPHERE, pose, radius, 0);
}

itg_shape itg_capsule_shape(const itg_affine *pose, float radius, float half_segment) {
    return round_shape(ITG_SHAPE_CAPSULE, pose, radius, half_segment);
}

itg_shape itg_point_shape(itg_vec3 point) {
    return (itg_shape){.kind = ITG_SHAPE_SPHERE, .frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, point}};
}

itg_shape itg_box_shape(const itg_affine *pose, itg_vec3 half) {
    if (is_rigid(pose))
        return (itg_shape){.kind = ITG_SHAPE_BOX, .frame = *pose, .half = half};

    itg_affine frame;
    itg_vec3 scale;
    if (take_scale(pose, &frame, &scale))
        return (itg_shape){.kind = ITG_SHAPE_BOX, .frame = frame, .half = itg_mul(half, scale)};
    return (itg_shape){.kind = ITG_SHAPE_BOX, .distorted = true, .frame = *pose, .half = half};
}

itg_shape itg_triangle_shape(const itg_affine *pose, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    return (itg_shape){
        .kind = ITG_SHAPE_TRIANGLE,
        .frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, pose->origin},
        .corners = {itg_affine_vector(pose, a), itg_affine_vector(pose, b), itg_affine_vector(pose, c)},
    };
}

itg_shape itg_hull_shape(const itg_affine *pose, const itg_hull *hull) {
    return (itg_shape){.kind = ITG_SHAPE_HULL, .distorted = !is_rigid(pose), .frame = *pose, .hull = hull};
}

itg_shape itg_mesh_shape(const itg_affine *pose, const itg_mesh_tree *mesh) {
    return (itg_shape){.kind = ITG_SHAPE_MESH, .distorted = !is_rigid(pose), .frame = *pose, .mesh = mesh};
}

itg_shape itg_shape_moved(const itg_shape *shape, const itg_affine *motion) {
    itg_shape moved = *shape;
    moved.frame = itg_affine_mul(motion, &shape->frame);
    if (shape->kind == ITG_SHAPE_TRIANGLE)
        return itg_triangle_shape(&moved.frame, shape->corners[0], shape->corners[1], shape->corners[2]);
    return moved;
}

static itg_vec3 box_reach(const itg_shape *box) {
    const itg_affine *m = &box->frame;
    itg_affine outward = {itg_abs(m->x), itg_abs(m->y), itg_abs(m->z)};
    return itg_affine_vector(&outward, box->half);
}

static itg_vec3 round_reach(const itg_shape *shape) {
    const itg_affine *m = &shape->frame;
    itg_vec3 stretch = {1, 1, 1};
    if (shape->distorted) {
        itg_vec3 squares = itg_add(itg_add(itg_mul(m->x, m->x), itg_mul(m->y, m->y)), itg_mul(m->z, m->z));
        stretch = itg_v3(sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z));
    }
    return itg_add_scaled(itg_scale(stretch, shape->radius), itg_abs(m->y), shape->half_segment);
}

static itg_aabb bounds_of_points(const itg_affine *frame, const itg_vec3 *points, int count) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    for (int i = 0; i < count; i++)
        bounds = itg_aabb_include(bounds, itg_affine_point(frame, points[i]));
    return bounds;
}

itg_aabb itg_shape_bounds(const itg_shape *shape) {
    if (shape->kind == ITG_SHAPE_TRIANGLE)
        return bounds_of_points(&shape->frame, shape->corners, 3);
    if (shape->kind == ITG_SHAPE_HULL)
        return bounds_of_points(&shape->frame, shape->hull->vertices, shape->hull->vertex_count);
    if (shape->kind == ITG_SHAPE_MESH)
        return itg_aabb_transform(&shape->frame, itg_mesh_tree_bounds(shape->mesh));

    itg_vec3 reach = shape->kind == ITG_SHAPE_BOX ? box_reach(shape) : round_reach(shape);
    return (itg_aabb){itg_sub(shape->frame.origin, reach), itg_add(shape->frame.origin, reach)};
}

itg_vec3 itg_shape_farthest(const itg_shape *shape, itg_vec3 direction) {
    itg_convex convex = itg_convex_from(shape, itg_v3(0, 0, 0));
    vec unit = vec_unit(vec_from(direction));
    return vec_rounded(vec_add_scaled(itg_convex_support(&convex, unit), unit, convex.radius));
}
