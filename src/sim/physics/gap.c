#include "sim/physics/gap.h"

#include "core/geometry/distance.h"
#include "sim/physics/escape.h"
#include "sim/physics/physics.h"

/* ---- The nearest pair of pieces ---- */

typedef struct {
    const itg_proxy *a;
    itg_shape of_b;
    float reach;
    itg_separation nearest;
} nearest_search;

static float box_gap(itg_aabb a, itg_aabb b) {
    return itg_length(itg_upper(itg_upper(itg_sub(a.min, b.max), itg_sub(b.min, a.max)), itg_v3(0, 0, 0)));
}

static float worth_searching(const nearest_search *search) {
    return itg_max(itg_min(search->reach, search->nearest.distance), 0);
}

/* A mesh is handed over whole, as its own tree finds its nearest triangle soonest. */
static void visit_parts(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context) {
    if (proxy->source == ITG_FROM_MESH)
        visit(context, &(itg_piece){.shape = proxy->shape});
    else
        itg_proxy_pieces(proxy, box, visit, context);
}

static bool measure_part_of_a(void *context, const itg_piece *piece) {
    nearest_search *search = context;
    if (box_gap(itg_shape_bounds(&piece->shape), itg_shape_bounds(&search->of_b)) > worth_searching(search))
        return true;

    itg_separation found = itg_shape_distance(&piece->shape, &search->of_b);
    if (found.distance < search->nearest.distance)
        search->nearest = found;
    return true;
}

static bool measure_part_of_b(void *context, const itg_piece *piece) {
    nearest_search *search = context;
    search->of_b = piece->shape;
    itg_aabb near = itg_aabb_grow(itg_shape_bounds(&piece->shape), worth_searching(search));
    visit_parts(search->a, near, measure_part_of_a, search);
    return true;
}

/* Searches ever wider, so that the cost follows the distance rather than the size of a tile map. */
static void find_nearest(const itg_proxy *a, const itg_proxy *b, float reach, itg_separation *nearest) {
    itg_aabb both = itg_aabb_union(a->bounds, b->bounds);
    reach = itg_min(reach, itg_length(itg_sub(both.max, both.min)) + 1);

    nearest_search search = {.a = a, .reach = box_gap(a->bounds, b->bounds), .nearest = *nearest};
    float widening = 1;
    do {
        search.reach = itg_min(search.reach + widening, reach);
        widening *= 2;
        visit_parts(b, itg_aabb_grow(a->bounds, search.reach), measure_part_of_b, &search);
    } while (search.nearest.distance > search.reach && search.reach < reach);
    *nearest = search.nearest;
}

/* ---- Overlaps ---- */

typedef struct {
    const itg_proxy_set *a, *b;
} set_pair;

static void visit_pairs(const void *source, itg_vec3 move, itg_piece_pair_visitor *visit, void *context) {
    const set_pair *pair = source;
    for (int i = 0; i < pair->a->count; i++)
        for (int k = 0; k < pair->b->count; k++)
            itg_proxy_piece_pairs(pair->a->proxies[i], pair->b->proxies[k], move, 0, visit, context);
}

/* Whether the deepest pair of pieces is the whole answer. */
static bool is_simple(const itg_proxy_set *a, const itg_proxy_set *b) {
    const itg_proxy *x = a->proxies[0], *y = b->proxies[0];
    bool meshes = x->source == ITG_FROM_MESH && y->source == ITG_FROM_MESH;
    return a->count == 1 && b->count == 1 && ((x->convex && y->convex) || meshes);
}

bool itg_proxies_gap(const itg_proxy_set *a, const itg_proxy_set *b, float reach, itg_gap *gap) {
    itg_separation nearest = {.distance = INFINITY};
    for (int i = 0; i < a->count; i++)
        for (int k = 0; k < b->count; k++)
            find_nearest(a->proxies[i], b->proxies[k], reach, &nearest);
    if (nearest.distance > reach || isinf(nearest.distance))
        return false;

    *gap = (itg_gap){nearest.distance, nearest.normal, nearest.on_a, nearest.on_b};
    itg_trap trap = {visit_pairs, &(set_pair){a, b}, .limit = INFINITY};
    itg_vec3 move;
    if (nearest.distance >= -2 * ITG_GRAZE || is_simple(a, b) || !itg_escape(&trap, &move) || itg_length(move) == 0)
        return true;

    *gap = (itg_gap){-itg_length(move), itg_normalize(move), itg_add(nearest.on_b, move), nearest.on_b};
    return true;
}

static bool gather(const itg_physics *physics, const itg_world *world, itg_node node, itg_proxy_set *set,
                   itg_error *error) {
    set->count = 0;
    for (const itg_proxy *proxy = NULL; (proxy = itg_physics_next_on(physics, node, proxy));)
        set->proxies[set->count++] = proxy;

    if (!itg_alive(world, node))
        return itg_fail(error, "the node has been destroyed");
    return set->count > 0 || itg_fail(error, "'%s' has no active collider", itg_node_name(world, node));
}

bool itg_distance(const itg_world *world, itg_node a, itg_node b, itg_gap *gap, itg_error *error) {
    const itg_physics *physics = itg_physics_of(world);
    itg_proxy_set of_a, of_b;
    if (!gather(physics, world, a, &of_a, error) || !gather(physics, world, b, &of_b, error))
        return false;
    return itg_proxies_gap(&of_a, &of_b, INFINITY, gap) ||
           itg_fail(error, "'%s' or '%s' has nothing solid", itg_node_name(world, a), itg_node_name(world, b));
}
