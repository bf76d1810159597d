/* Contacts with a mesh. A lone triangle pushes outward across its edges and corners. In a mesh that is right only where
 * the surface falls away; wherever a neighbour stands in the way, the push is a ghost that would snag. */
#include "core/geometry/mesh_parts.h"
#include "core/geometry/patch.h"

/* Slopes below this count as level. */
static const float level = 1e-4f;
/* A neighbour that dips below a triangle's plane by less than this slope is flush with it. */
static const float flush = 0.02f;
/* The cosine within which a ghost push is taken for a slightly tilted push by the face. */
static const float nearly_face_on = 0.9f;
/* The cosine within which triangles share a manifold. */
static const float same_way = 0.99999f;

typedef struct {
    const itg_shape *convex, *mesh;
    int index;
    itg_shape triangle;
    itg_vec3 push;       /* from the triangle to the convex shape */
    itg_vec3 face;       /* the triangle's normal, on that shape's side */
    int leader, partner; /* the corners at the ends of the edge that pushes; the same, if a corner does */
} mesh_touch;

static float deepest_of(const itg_manifold *manifold) {
    float deepest = INFINITY;
    for (int i = 0; i < manifold->count; i++)
        deepest = itg_min(deepest, manifold->points[i].separation);
    return deepest;
}

/* The slope, along a direction, from the leading corner to a point. */
static float slope_to(const mesh_touch *touch, itg_vec3 point, itg_vec3 direction) {
    return itg_dot(itg_normalize(itg_sub(point, touch->triangle.corners[touch->leader])), direction);
}

static void find_pushing_feature(mesh_touch *touch) {
    const itg_vec3 *corners = touch->triangle.corners;
    for (int i = 1; i < 3; i++)
        touch->leader = slope_to(touch, corners[i], touch->push) > 0 ? i : touch->leader;

    touch->partner = touch->leader;
    for (int i = 0; i < 3; i++)
        if (i != touch->leader && slope_to(touch, corners[i], touch->push) >= -level)
            touch->partner = i;
}

/* Whether any other triangle that shares the pushing edge or corner passes a test. */
static bool any_neighbour(const mesh_touch *touch, bool (*test)(const mesh_touch *, const itg_shape *neighbour)) {
    const itg_mesh_tree *mesh = touch->mesh->mesh;
    int leader = mesh->indices[3 * touch->index + touch->leader],
        partner = mesh->indices[3 * touch->index + touch->partner];
    for (int i = mesh->fan_starts[leader]; i < mesh->fan_starts[leader + 1]; i++) {
        const int *indices = mesh->indices + 3 * mesh->fans[i];
        if (mesh->fans[i] == touch->index || (indices[0] != partner && indices[1] != partner && indices[2] != partner))
            continue;

        itg_shape neighbour = itg_mesh_triangle(touch->mesh, mesh->fans[i]);
        if (test(touch, &neighbour))
            return true;
    }
    return false;
}

static bool rises_along(const mesh_touch *touch, const itg_shape *neighbour, itg_vec3 direction, float slope) {
    for (int i = 0; i < 3; i++)
        if (slope_to(touch, neighbour->corners[i], direction) > slope)
            return true;
    return false;
}

static bool stands_in_the_way(const mesh_touch *touch, const itg_shape *neighbour) {
    return rises_along(touch, neighbour, touch->push, level);
}

/* Between a convex shape and a triangle's plane, on whichever side that is wider. */
static double gap_to_plane(const itg_shape *convex, const itg_shape *triangle) {
    itg_convex a = itg_convex_from(triangle, convex->frame.origin), b = itg_convex_from(convex, convex->frame.origin);
    vec normal = itg_triangle_normal(triangle);
    if (vec_square(normal) == 0)
        return -INFINITY;
    return greater(itg_convex_gap_along(&a, &b, normal), itg_convex_gap_along(&a, &b, vec_negate(normal)));
}

/* Of the faces that meet in a ridge, the shape belongs to the one that it is least far behind. */
static bool has_better_claim(const mesh_touch *touch, const itg_shape *neighbour) {
    return rises_along(touch, neighbour, itg_negate(touch->face), flush) &&
           gap_to_plane(touch->convex, neighbour) > gap_to_plane(touch->convex, &touch->triangle);
}

static itg_vec3 middle_of(const itg_shape *convex) {
    if (convex->kind != ITG_SHAPE_HULL && convex->kind != ITG_SHAPE_TRIANGLE)
        return convex->frame.origin;
    itg_aabb bounds = itg_shape_bounds(convex);
    return itg_mix(bounds.min, bounds.max, 0.5f);
}

/* Replaces a ghost push with one by the face, where the triangle does bear some of the shape. */
static void push_by_face(const mesh_touch *touch, bool under_middle, float margin, itg_manifold *manifold) {
    float ghost = itg_min(deepest_of(manifold), 0);
    itg_candidates points;
    itg_clip_patches(touch->convex, &touch->triangle, itg_negate(touch->face), margin, &points);
    itg_choose_points(&points, itg_negate(touch->face), manifold);

    /* A shape that rests on the top edge of a wall, or across a ridge, reaches much farther behind the face than it
     * overlaps the mesh, and must not be thrown off. */
    if (!under_middle && itg_dot(touch->push, touch->face) < nearly_face_on && deepest_of(manifold) < 8 * ghost)
        manifold->count = 0;
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].separation = itg_max(manifold->points[i].separation, 2 * ghost);
}

static void filter(mesh_touch *touch, float margin, itg_manifold *manifold) {
    touch->push = itg_negate(manifold->normal);
    touch->face = vec_rounded_normal(itg_triangle_normal(&touch->triangle));
    bool has_face = itg_length(touch->face) > 0;
    if (has_face && itg_length(itg_cross(touch->push, touch->face)) < level)
        return;

    find_pushing_feature(touch);
    if (!any_neighbour(touch, stands_in_the_way))
        return;

    itg_vec3 middle = itg_sub(middle_of(touch->convex), touch->triangle.frame.origin);
    if (itg_dot(touch->face, itg_sub(middle, touch->triangle.corners[0])) < 0)
        touch->face = itg_negate(touch->face);

    if (has_face && !any_neighbour(touch, has_better_claim))
        push_by_face(touch, itg_lies_over(&touch->triangle, vec_from(middle)), margin, manifold);
    else
        manifold->count = 0;
}

static bool collide_triangle(const itg_shape *convex, const itg_shape *mesh, int triangle, float margin,
                             itg_manifold *manifold) {
    mesh_touch touch = {convex, mesh, triangle, itg_mesh_triangle(mesh, triangle)};
    if (itg_collide(convex, &touch.triangle, margin, manifold))
        filter(&touch, margin, manifold);
    manifold->triangle = triangle;
    return manifold->count > 0;
}

typedef struct {
    const itg_shape *convex, *mesh;
    float margin;
    itg_manifold *manifolds;
    int count, capacity;
} gathering;

/* Neighbours find the same point on the edge that they share. */
static void add_new_points(itg_candidates *all, const itg_manifold *manifold) {
    for (const itg_manifold_point *point = manifold->points; point < manifold->points + manifold->count; point++) {
        bool known = false;
        for (int i = 0; i < all->count; i++)
            known |= itg_length(itg_sub(all->points[i].position, point->position)) < 1e-4f;
        if (!known)
            all->points[all->count++] = *point;
    }
}

static void merge(itg_manifold *into, const itg_manifold *other) {
    itg_candidates all;
    all.count = 0;
    add_new_points(&all, into);
    add_new_points(&all, other);
    itg_choose_points(&all, deepest_of(other) < deepest_of(into) ? other->normal : into->normal, into);
    into->triangle = itg_mini(into->triangle, other->triangle);
}

static void keep(gathering *g, const itg_manifold *found) {
    itg_manifold *shallowest = g->manifolds;
    for (itg_manifold *kept = g->manifolds; kept < g->manifolds + g->count; kept++) {
        if (itg_dot(kept->normal, found->normal) > same_way) {
            merge(kept, found);
            return;
        }
        shallowest = deepest_of(kept) > deepest_of(shallowest) ? kept : shallowest;
    }

    if (g->count < g->capacity)
        g->manifolds[g->count++] = *found;
    else if (deepest_of(found) < deepest_of(shallowest))
        *shallowest = *found;
}

static bool gather_triangle(void *context, int triangle) {
    gathering *g = context;
    itg_manifold found;
    if (collide_triangle(g->convex, g->mesh, triangle, g->margin, &found)) {
        for (int i = 0; i < found.count; i++)
            found.points[i].feature += (uint32_t)triangle * 0x9e3779b1u;
        keep(g, &found);
    }
    return true;
}

int itg_collide_mesh(const itg_shape *convex, const itg_shape *mesh, float margin, itg_manifold *manifolds,
                     int capacity) {
    gathering g = {convex, mesh, margin, manifolds, 0, capacity};
    if (capacity > 0)
        itg_mesh_visit_near(mesh, convex, margin, gather_triangle, &g);
    return g.count;
}
