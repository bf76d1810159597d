/* Placing a proxy, and breaking it into convex pieces. */
#include "sim/physics/proxy.h"

#include "core/geometry/mesh_tree.h"
#include "sim/physics/prisms.h"
#include "sim/physics/tiles.h"

/* Covers the rounding in taking a box into a proxy's own space. */
#define SEARCH_MARGIN 1e-3f

static itg_shape shape_at(const itg_proxy *proxy, const itg_affine *pose) {
    switch (proxy->source) {
    case ITG_FROM_BOX:
        return itg_box_shape(pose, proxy->dimensions);
    case ITG_FROM_SPHERE:
        return itg_sphere_shape(pose, proxy->dimensions.x);
    case ITG_FROM_CAPSULE:
        return itg_capsule_shape(pose, proxy->dimensions.x, proxy->dimensions.y);
    case ITG_FROM_HULL:
        return itg_hull_shape(pose, proxy->data);
    case ITG_FROM_MESH:
        return itg_mesh_shape(pose, proxy->data);
    default:
        return itg_prism_shape(((const itg_prisms *)proxy->data)->list.items, pose, proxy->dimensions.z);
    }
}

static bool is_extruded(const itg_proxy *proxy) {
    return !proxy->convex && proxy->source != ITG_FROM_MESH;
}

static itg_aabb extruded_bounds(const itg_proxy *proxy) {
    itg_aabb own = proxy->grid ? itg_tiles_bounds(proxy) : ((const itg_prisms *)proxy->data)->bounds;
    own.min.z = -proxy->dimensions.z / 2;
    own.max.z = proxy->dimensions.z / 2;
    return itg_aabb_transform(&proxy->shape.frame, own);
}

static void take_stance(itg_proxy *proxy, const itg_affine *pose) {
    itg_affine about_node = {pose->x, pose->y, pose->z, itg_affine_vector(pose, proxy->collider.offset)};
    proxy->shape = is_extruded(proxy) ? (itg_shape){.frame = about_node} : shape_at(proxy, &about_node);
    proxy->stance = (itg_stance){
        .axes = {pose->x, pose->y, pose->z},
        .origin = proxy->shape.frame.origin,
        .bounds = is_extruded(proxy) ? extruded_bounds(proxy) : itg_shape_bounds(&proxy->shape),
        .known = true,
    };
}

/* The position is always added last, so a proxy that has only moved gets the same bits as one placed afresh. */
void itg_proxy_place(itg_proxy *proxy, const itg_affine *pose) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): minus zero must count as a change */
    if (!proxy->stance.known || memcmp(proxy->stance.axes, pose, sizeof proxy->stance.axes) != 0)
        take_stance(proxy, pose);
    proxy->shape.frame.origin = itg_add(proxy->stance.origin, pose->origin);
    proxy->bounds = itg_aabb_shift(proxy->stance.bounds, pose->origin);
}

itg_proxy itg_proxy_of_shape(itg_shape shape) {
    return (itg_proxy){.convex = true, .shape = shape, .bounds = itg_shape_bounds(&shape)};
}

/* ---- Pieces in a box ---- */

typedef struct {
    const itg_proxy *proxy;
    itg_piece_visitor *visit;
    void *context;
} triangle_search;

static bool visit_triangle(void *context, int triangle) {
    const triangle_search *search = context;
    const itg_proxy *proxy = search->proxy;
    itg_piece piece = {itg_mesh_triangle(&proxy->shape, triangle), triangle, proxy->collider.one_way};
    return search->visit(search->context, &piece);
}

static void visit_extruded(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context) {
    itg_affine inverse;
    if (!itg_affine_invert(&proxy->shape.frame, &inverse))
        return;

    itg_aabb own = itg_aabb_transform(&inverse, itg_aabb_grow(box, SEARCH_MARGIN));
    if (!itg_vec3_finite(own.min) || !itg_vec3_finite(own.max))
        return;
    if (proxy->grid)
        itg_tiles_visit(proxy, own, visit, context);
    else
        itg_prisms_visit(proxy->data, own, &proxy->shape.frame, proxy->dimensions.z,
                         (itg_piece){.one_way = proxy->collider.one_way}, visit, context);
}

void itg_proxy_pieces(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context) {
    if (!itg_aabb_overlap(box, proxy->bounds))
        return;
    if (proxy->convex) {
        visit(context, &(itg_piece){proxy->shape, 0, proxy->collider.one_way});
        return;
    }

    box = (itg_aabb){itg_upper(box.min, proxy->bounds.min), itg_lower(box.max, proxy->bounds.max)};
    if (is_extruded(proxy))
        visit_extruded(proxy, box, visit, context);
    else
        itg_mesh_visit(&proxy->shape, box, visit_triangle, &(triangle_search){proxy, visit, context});
}

/* ---- Pieces along a ray ---- */

typedef struct {
    float from, to;
} span;

static span clip_axis(span inside, float origin, float direction, float low, float high) {
    if (direction == 0)
        return origin >= low && origin <= high ? inside : (span){1, 0};

    float at_low = (low - origin) / direction, at_high = (high - origin) / direction;
    return (span){itg_max(inside.from, itg_min(at_low, at_high)), itg_min(inside.to, itg_max(at_low, at_high))};
}

/* The ray's length is left out, so that shortening it cannot change the order of what is visited. */
static span clip_ray(const itg_ray *ray, itg_aabb box) {
    span inside = {0, INFINITY};
    inside = clip_axis(inside, ray->origin.x, ray->direction.x, box.min.x, box.max.x);
    inside = clip_axis(inside, ray->origin.y, ray->direction.y, box.min.y, box.max.y);
    return clip_axis(inside, ray->origin.z, ray->direction.z, box.min.z, box.max.z);
}

void itg_proxy_pieces_along(const itg_proxy *proxy, const itg_ray *ray, itg_vec3 half, itg_piece_visitor *visit,
                            void *context) {
    enum { METRES_A_STRETCH = 4, MOST_STRETCHES = 4096 };
    half = itg_add(half, itg_v3(SEARCH_MARGIN, SEARCH_MARGIN, SEARCH_MARGIN));
    span inside = clip_ray(ray, (itg_aabb){itg_sub(proxy->bounds.min, half), itg_add(proxy->bounds.max, half)});
    if (!(inside.from <= inside.to))
        return;

    /* The box round a long diagonal would hold most of the level, so the ray is taken a stretch at a time. */
    float length = inside.to - inside.from;
    float stretch = itg_max(METRES_A_STRETCH * itg_length(proxy->shape.frame.x), 2 * itg_length(half));
    int count = 1 + (int)itg_min(length / stretch, MOST_STRETCHES);
    for (int i = 0; i < count; i++) {
        float begin = inside.from + length * i / count, end = inside.from + length * (i + 1) / count;
        if (begin > ray->length)
            return;

        itg_vec3 from = itg_add_scaled(ray->origin, ray->direction, begin);
        itg_vec3 to = itg_add_scaled(ray->origin, ray->direction, itg_min(end, ray->length));
        itg_aabb box = {itg_sub(itg_lower(from, to), half), itg_add(itg_upper(from, to), half)};
        itg_proxy_pieces(proxy, box, visit, context);
    }
}

/* ---- Pairs of pieces ---- */

typedef struct {
    const itg_proxy *a;
    itg_piece of_b;
    itg_vec3 move;
    float margin;
    itg_piece_pair_visitor *visit;
    void *context;
    bool going;
} pair_search;

static bool visit_piece_of_a(void *context, const itg_piece *piece) {
    pair_search *search = context;
    search->going = search->visit(search->context, piece, &search->of_b);
    return search->going;
}

static bool visit_piece_of_b(void *context, const itg_piece *piece) {
    pair_search *search = context;
    search->of_b = *piece;
    search->of_b.shape = itg_shape_shifted(piece->shape, search->move);
    itg_aabb near = itg_aabb_grow(itg_shape_bounds(&search->of_b.shape), search->margin);
    itg_proxy_pieces(search->a, near, visit_piece_of_a, search);
    return search->going;
}

void itg_proxy_piece_pairs(const itg_proxy *a, const itg_proxy *b, itg_vec3 move, float margin,
                           itg_piece_pair_visitor *visit, void *context) {
    pair_search search = {.a = a, .move = move, .margin = margin, .visit = visit, .context = context, .going = true};
    itg_aabb near = itg_aabb_grow(itg_aabb_shift(a->bounds, itg_negate(move)), margin);
    itg_proxy_pieces(b, near, visit_piece_of_b, &search);
}
