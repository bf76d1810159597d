/* Manifolds between proxies, with the ghosts at their seams taken out. */
#include "core/geometry/mesh_tree.h"
#include "sim/physics/proxy.h"

#define FLUSH 1e-3f         /* surfaces within this many metres of each other are one */
#define SAME_NORMAL 0.9999f /* the cosine above which two normals are one */
#define ONE_WAY_SLOPE 0.5f  /* the least y of a one-way top's normal */
#define ONE_WAY_DEPTH 0.05f

enum { MOST_PATCHES = 32 };

static const itg_manifold_point *deepest_point(const itg_manifold *manifold) {
    const itg_manifold_point *deepest = manifold->points;
    for (int i = 1; i < manifold->count; i++)
        if (manifold->points[i].separation < deepest->separation)
            deepest = &manifold->points[i];
    return deepest;
}

bool itg_shape_is_behind(const itg_shape *shape, itg_vec3 point, itg_vec3 normal) {
    return itg_dot(itg_sub(itg_shape_farthest(shape, normal), point), normal) <= FLUSH;
}

/* Whether `other` is a ghost: a contact with a convex `piece` that lies wholly behind the surface on which `front`
 * already holds the same collider, as the next box of a flush floor does. The normals point from the held collider to
 * the pieces when `side` is 1, and the other way when it is -1. */
static bool hides(const itg_manifold *front, const itg_manifold *other, const itg_shape *piece, float side) {
    if (itg_dot(front->normal, other->normal) > SAME_NORMAL)
        return false;

    const itg_manifold_point *point = deepest_point(front);
    itg_vec3 surface = itg_add_scaled(point->position, front->normal, side * point->separation / 2);
    return itg_shape_is_behind(piece, surface, itg_scale(front->normal, -side));
}

static bool one_way_allows(const itg_manifold *manifold, bool a_one_way, bool b_one_way) {
    if (!a_one_way && !b_one_way)
        return true;

    bool on_top =
        (a_one_way && manifold->normal.y >= ONE_WAY_SLOPE) || (b_one_way && -manifold->normal.y >= ONE_WAY_SLOPE);
    return on_top && deepest_point(manifold)->separation >= -ONE_WAY_DEPTH;
}

/* A manifold, and the pieces that made it. */
typedef struct {
    itg_manifold manifold;
    itg_shape a, b;
    int id_a, id_b;
    float separation;
    bool hidden;
} patch;

typedef struct {
    float margin;
    int count;
    patch patches[MOST_PATCHES]; /* the deepest first */
} gathering;

static bool gather_patch(void *context, const itg_piece *a, const itg_piece *b) {
    gathering *found = context;
    itg_manifold manifold;
    if (!itg_collide(&a->shape, &b->shape, found->margin, &manifold) ||
        !one_way_allows(&manifold, a->one_way, b->one_way))
        return true;

    manifold.triangle = (int)(((uint32_t)a->id * 0x9e3779b1u + (uint32_t)b->id) & INT32_MAX);
    patch added = {manifold, a->shape, b->shape, a->id, b->id, deepest_point(&manifold)->separation};
    int place = found->count;
    for (; place > 0 && found->patches[place - 1].separation > added.separation; place--)
        if (place < MOST_PATCHES)
            found->patches[place] = found->patches[place - 1];
    if (place < MOST_PATCHES)
        found->patches[place] = added;
    found->count = itg_mini(found->count + 1, MOST_PATCHES);
    return true;
}

static bool is_ghost(const gathering *found, const patch *suspect) {
    for (const patch *front = found->patches; front < found->patches + found->count; front++) {
        if (front == suspect || front->hidden)
            continue;
        if (front->id_a == suspect->id_a && hides(&front->manifold, &suspect->manifold, &suspect->b, 1))
            return true;
        if (front->id_b == suspect->id_b && hides(&front->manifold, &suspect->manifold, &suspect->a, -1))
            return true;
    }
    return false;
}

static int collide_pieces(const itg_proxy *a, const itg_proxy *b, float margin, itg_manifold *manifolds, int capacity) {
    gathering found;
    found.margin = margin;
    found.count = 0;
    itg_proxy_piece_pairs(a, b, itg_v3(0, 0, 0), margin, gather_patch, &found);

    /* From the shallowest, so that of two that hide each other the deeper stays. */
    for (int i = found.count - 1; i >= 0; i--)
        found.patches[i].hidden = is_ghost(&found, &found.patches[i]);

    int count = 0;
    for (int i = 0; i < found.count && count < capacity; i++)
        if (!found.patches[i].hidden)
            manifolds[count++] = found.patches[i].manifold;
    return count;
}

static int collide_with_mesh(const itg_proxy *a, const itg_proxy *b, float margin, itg_manifold *manifolds,
                             int capacity) {
    const itg_proxy *convex = a->convex ? a : b, *mesh = a->convex ? b : a;
    int found = itg_collide_mesh(&convex->shape, &mesh->shape, margin, manifolds, capacity), count = 0;
    for (int i = 0; i < found; i++) {
        if (mesh == a)
            manifolds[i].normal = itg_negate(manifolds[i].normal);
        if (one_way_allows(&manifolds[i], a->collider.one_way, b->collider.one_way))
            manifolds[count++] = manifolds[i];
    }
    return count;
}

int itg_proxies_collide(const itg_proxy *a, const itg_proxy *b, float margin, itg_manifold *manifolds, int capacity) {
    int meshes = (a->source == ITG_FROM_MESH) + (b->source == ITG_FROM_MESH);
    if (capacity == 0 || meshes == 2)
        return 0;

    if (a->convex && b->convex)
        return itg_collide(&a->shape, &b->shape, margin, manifolds) &&
               one_way_allows(manifolds, a->collider.one_way, b->collider.one_way);
    if (meshes == 1 && (a->convex || b->convex))
        return collide_with_mesh(a, b, margin, manifolds, capacity);
    return collide_pieces(a, b, margin, manifolds, capacity);
}
