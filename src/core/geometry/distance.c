#include "core/geometry/distance.h"

#include "core/geometry/mesh_parts.h"
#include "core/geometry/pairs.h"

/* A convex shape's bounds in a mesh's own space. */
typedef struct {
    itg_aabb box;
    itg_lanes metres[3]; /* in the world, at least, for a step along each axis */
    bool square;         /* whether those steps are at right angles in the world */
} nearness_query;

/* The score is a lower bound of the distance, or zero where they may overlap. */
static unsigned score_by_nearness(const void *query, const itg_branch *branch, float limit, itg_lanes *scores) {
    const nearness_query *q = query;
    itg_lanes min = itg_lanes_from(q->box.min), max = itg_lanes_from(q->box.max);
    itg_lanes squares = {0}, widest = {0};
    for (int k = 0; k < 3; k++) {
        itg_lanes gap = itg_lanes_max(branch->bounds[k] - max[k], min[k] - branch->bounds[k + 3]);
        gap = itg_lanes_max(gap * q->metres[k], itg_lanes_all(0));
        squares += gap * gap;
        widest = itg_lanes_max(widest, gap);
    }
    *scores = (q->square ? itg_lanes_sqrt(squares) : widest) * (1 - 1e-5f);
    return itg_lanes_bits((*scores <= limit) & itg_branch_has_layers(branch, 1));
}

static nearness_query nearness_to(const itg_shape *convex, const itg_shape *mesh) {
    itg_way_in way = itg_way_into(mesh);
    nearness_query query = {.box = itg_bounds_within(&way, convex, 0), .square = !mesh->distorted};
    const vec rows[3] = {way.dual.x, way.dual.y, way.dual.z};
    for (int k = 0; k < 3; k++)
        query.metres[k] = itg_lanes_all(way.exists ? (float)(1 / vec_length(rows[k])) : 1);
    return query;
}

itg_separation itg_nearest_triangle(const itg_shape *convex, const itg_shape *mesh, float limit) {
    const itg_mesh_tree *tree = mesh->mesh;
    nearness_query query = nearness_to(convex, mesh);
    itg_separation best = {.distance = limit, .triangle = -1};

    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &tree->wide);
    for (int leaf;
         (leaf = itg_tree_walk_next(&walk, &tree->wide, score_by_nearness, &query, itg_max(best.distance, 0))) >= 0;) {
        const int32_t *triangles = itg_packet_at(tree, leaf)->triangles;
        for (int lane = 0; lane < 4 && triangles[lane] >= 0; lane++) {
            itg_shape triangle = itg_mesh_triangle(mesh, triangles[lane]);
            itg_separation found = itg_separate(convex, &triangle, best.distance);
            if (found.distance < best.distance) {
                best = found;
                best.triangle = triangles[lane];
            }
        }
    }
    return best;
}

static itg_separation between_meshes(const itg_shape *a, const itg_shape *b) {
    itg_separation best = {.distance = INFINITY, .triangle = -1};
    for (int i = 0; i < a->mesh->triangle_count; i++) {
        itg_shape triangle = itg_mesh_triangle(a, i);
        itg_separation found = itg_nearest_triangle(&triangle, b, best.distance);
        if (found.triangle >= 0)
            best = found;
    }
    return best;
}

itg_separation itg_shape_distance(const itg_shape *a, const itg_shape *b) {
    if (a->kind == ITG_SHAPE_MESH)
        return b->kind == ITG_SHAPE_MESH ? between_meshes(a, b) : itg_separation_flipped(itg_shape_distance(b, a));
    return b->kind == ITG_SHAPE_MESH ? itg_nearest_triangle(a, b, INFINITY) : itg_separate(a, b, INFINITY);
}

itg_separation itg_point_distance(const itg_shape *shape, itg_vec3 point) {
    itg_shape dot = itg_point_shape(point);
    return itg_shape_distance(shape, &dot);
}

typedef struct {
    const itg_shape *other, *mesh;
    float margin;
} touch_search;

static bool stays_clear(void *context, int index) {
    const touch_search *search = context;
    itg_shape triangle = itg_mesh_triangle(search->mesh, index);
    return !itg_shapes_touch(search->other, &triangle, search->margin);
}

static bool touches_mesh(const itg_shape *other, const itg_shape *mesh, float margin) {
    touch_search search = {other, mesh, margin};
    if (other->kind != ITG_SHAPE_MESH)
        return !itg_mesh_visit_near(mesh, other, margin, stays_clear, &search);

    itg_aabb bounds = other->mesh->bounds;
    itg_affine pose = other->frame;
    pose.origin = itg_affine_point(&pose, itg_mix(bounds.min, bounds.max, 0.5f));
    itg_shape crate = itg_box_shape(&pose, itg_scale(itg_sub(bounds.max, bounds.min), 0.501f));
    return !itg_mesh_visit_near(mesh, &crate, margin + 1e-3f, stays_clear, &search);
}

bool itg_shapes_touch(const itg_shape *a, const itg_shape *b, float margin) {
    if (b->kind == ITG_SHAPE_MESH)
        return touches_mesh(a, b, margin);
    if (a->kind == ITG_SHAPE_MESH)
        return touches_mesh(b, a, margin);

    if (a->kind == ITG_SHAPE_BOX && b->kind == ITG_SHAPE_BOX && !a->distorted && !b->distorted) {
        float gap = itg_box_box_axis(a, b, -INFINITY).gap;
        if (gap > margin || gap < -1e-3f)
            return gap <= margin;
    }
    return itg_separate(a, b, margin).distance <= margin;
}
