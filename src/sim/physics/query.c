/* Rays, shape casts, overlaps and closest points. */
#include "sim/physics/query.h"

#include "core/geometry/distance.h"
#include "core/geometry/lanes.h"
#include "sim/physics/gap.h"
#include "sim/physics/state.h"

#define SURFACE 1e-3f /* a point no deeper than this lies on a solid rather than in it */

bool itg_probe_shape(itg_probe probe, itg_shape *shape) {
    itg_quat q = probe.rotation;
    itg_vec3 round = {probe.radius, probe.height, 0}, least = itg_lower(probe.size, round);
    if (!itg_vec3_finite(probe.position) || !itg_vec3_finite(probe.size) || !itg_vec3_finite(round) ||
        !isfinite(q.x + q.y + q.z + q.w) || least.x < 0 || least.y < 0 || least.z < 0)
        return false;

    itg_affine pose = itg_affine_from((itg_transform){probe.position, itg_quat_normalize(q), {1, 1, 1}});
    if (!itg_vec3_equal(probe.size, itg_v3(0, 0, 0)))
        *shape = itg_box_shape(&pose, itg_scale(probe.size, 0.5f));
    else if (probe.height > 2 * probe.radius)
        *shape = itg_capsule_shape(&pose, probe.radius, probe.height / 2 - probe.radius);
    else
        *shape = itg_sphere_shape(&pose, probe.radius);
    return true;
}

static void remember(itg_physics *physics, itg_probe probe, itg_vec3 end, itg_vec3 normal, bool found) {
    itg_debug_state *debug = &physics->debug;
    if (debug->shown & ITG_SHOW_QUERIES)
        debug->queries[debug->query_count++ % ITG_REMEMBERED_QUERIES] =
            (itg_query_record){itg_world_tick(physics->world), probe, end, normal, found};
}

/* The best hit so far. */
typedef struct {
    const itg_proxy *proxy;
    itg_hit hit;
} nearest_hit;

static void offer(nearest_hit *nearest, const itg_proxy *proxy, float distance, itg_vec3 point, itg_vec3 normal) {
    if (!nearest->proxy || distance < nearest->hit.distance ||
        (distance == nearest->hit.distance && proxy->key < nearest->proxy->key))
        *nearest = (nearest_hit){proxy, {proxy->node, distance, point, normal}};
}

/* ---- Casts ---- */

typedef struct {
    const itg_physics *physics;
    const itg_filter *filter;
    const itg_shape *shape; /* NULL for a ray */
    itg_vec3 half;
    float length; /* as it was asked for */
    itg_ray ray;  /* shortened by each hit */
    const itg_proxy *proxy;
    nearest_hit nearest;
} cast;

static void offer_to_cast(cast *c, float distance, itg_vec3 point, itg_vec3 normal) {
    offer(&c->nearest, c->proxy, distance, point, normal);

    /* Leaves room for every hit that rounding could make a tie, so that the order of the search never shows. */
    c->ray.length = itg_min(c->length, c->nearest.hit.distance * 1.0001f + SURFACE);
}

static bool stop_if_touching(void *context, const itg_piece *a, const itg_piece *b) {
    bool *touching = context;
    *touching = itg_shapes_touch(&a->shape, &b->shape, 0);
    return !*touching;
}

static bool touches(const itg_proxy *proxy, const itg_shape *shape) {
    itg_proxy probe = itg_proxy_of_shape(*shape);
    bool touching = false;
    itg_proxy_piece_pairs(proxy, &probe, itg_v3(0, 0, 0), 0, stop_if_touching, &touching);
    return touching;
}

/* A ray that begins on a surface and heads in hits it at once; any other passes out of the solid. */
static bool ray_meets(const itg_ray *ray, const itg_shape *shape, itg_ray_hit *hit) {
    if (!itg_cast_ray(ray, shape, hit))
        return false;
    if (!hit->inside)
        return true;

    itg_separation surface = itg_point_distance(shape, ray->origin);
    hit->normal = surface.normal;
    return surface.distance >= -SURFACE && itg_dot(surface.normal, ray->direction) < 0;
}

static bool cast_ray_at_piece(void *context, const itg_piece *piece) {
    cast *c = context;
    itg_ray_hit hit;
    if (!ray_meets(&c->ray, &piece->shape, &hit))
        return true;

    /* A face with solid in front of it is a seam between two pieces. */
    itg_shape in_front = itg_point_shape(itg_add_scaled(hit.point, hit.normal, 2 * SURFACE));
    if (!touches(c->proxy, &in_front))
        offer_to_cast(c, hit.distance, hit.point, hit.normal);
    return true;
}

static bool cast_shape_at_piece(void *context, const itg_piece *piece) {
    cast *c = context;

    /* The sweep's length depends only on the two shapes, so that its rounding does too. */
    itg_aabb both = itg_aabb_union(itg_shape_bounds(c->shape), itg_shape_bounds(&piece->shape));
    float length = itg_min(c->length, itg_length(itg_sub(both.max, both.min)) + 1);
    itg_sweep_hit hit;
    if (itg_cast_shape(c->shape, itg_scale(c->ray.direction, length), 0, &piece->shape, &hit))
        offer_to_cast(c, hit.fraction * length, hit.point, hit.normal);
    return true;
}

static float cast_at_leaf(void *context, uint32_t index, float length) {
    cast *c = context;
    const itg_proxy *proxy = c->proxy = &c->physics->proxies.items[index];
    if (!itg_filter_passes(c->physics, c->filter, proxy))
        return length;

    itg_ray_hit hit;
    if (!proxy->convex && proxy->source != ITG_FROM_MESH)
        itg_proxy_pieces_along(proxy, &c->ray, c->half, c->shape ? cast_shape_at_piece : cast_ray_at_piece, c);
    else if (c->shape)
        cast_shape_at_piece(c, &(itg_piece){.shape = proxy->shape});
    else if (ray_meets(&c->ray, &proxy->shape, &hit))
        offer_to_cast(c, hit.distance, hit.point, hit.normal);
    return c->ray.length;
}

/* Filling the whole struct with zeros first would cost a short ray a twentieth of its time. */
static inline void begin_cast(cast *c, const itg_filter *filter, const itg_shape *shape, itg_vec3 half, float length) {
    c->filter = filter;
    c->shape = shape;
    c->half = half;
    c->length = length;
    c->nearest = (nearest_hit){0};
}

static inline __attribute__((always_inline)) bool run_cast(itg_physics *physics, cast *c, itg_probe probe,
                                                           itg_vec3 direction, itg_hit *hit) {
    float size = itg_length(direction);
    if (!(size > 0 && size < INFINITY && c->length >= 0) || !itg_vec3_finite(probe.position))
        return false;

    c->physics = physics;
    c->ray = (itg_ray){probe.position, itg_lanes_vec3(itg_lanes_from(direction) / size), c->length};
    uint32_t layers = itg_filter_bits(c->filter);
    for (int tree = 0; tree < itg_filter_trees(c->filter); tree++)
        itg_box_tree_cast(physics->trees[tree], &c->ray, c->half, layers, cast_at_leaf, c);

    enum { LONGEST_SHOWN = 1000 };
    bool found = c->nearest.proxy != NULL;
    float reached = found ? c->nearest.hit.distance : itg_min(c->length, LONGEST_SHOWN);
    remember(physics, probe, itg_add_scaled(probe.position, c->ray.direction, reached), c->nearest.hit.normal, found);
    if (found)
        *hit = c->nearest.hit;
    return found;
}

bool itg_raycast(const itg_world *world, itg_vec3 origin, itg_vec3 direction, float length, itg_filter filter,
                 itg_hit *hit) {
    itg_physics *physics = itg_physics_of(world);
    cast c;
    begin_cast(&c, &filter, NULL, itg_v3(0, 0, 0), length);
    bool found = run_cast(physics, &c, (itg_probe){.position = origin}, direction, hit);

    if (!physics->posing)
        physics->posing = itg_service(world, ITG_POSING_SERVICE);
    const itg_posing_service *posing = physics->posing;
    return (posing && posing->raycast(world, origin, direction, found ? hit->distance : length, filter, hit)) || found;
}

bool itg_shapecast(const itg_world *world, itg_probe probe, itg_vec3 direction, float length, itg_filter filter,
                   itg_hit *hit) {
    itg_shape shape;
    if (!itg_probe_shape(probe, &shape))
        return false;

    itg_vec3 half = itg_sub(itg_shape_bounds(&shape).max, probe.position);
    cast c;
    begin_cast(&c, &filter, &shape, half, length);
    return run_cast(itg_physics_of(world), &c, probe, direction, hit);
}

/* ---- Overlaps ---- */

typedef struct {
    itg_shape shape;
    itg_physics *physics;
} overlap_search;

static bool note_if_touching(void *context, const itg_proxy *proxy) {
    overlap_search *search = context;
    if (touches(proxy, &search->shape))
        itg_push(&search->physics->overlapped, proxy->node);
    return true;
}

static int compare_slots(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_node *)a)->slot, ((const itg_node *)b)->slot);
}

int itg_overlap(const itg_world *world, itg_probe probe, itg_filter filter, itg_node *nodes, int capacity) {
    itg_physics *physics = itg_physics_of(world);
    overlap_search search = {.physics = physics};
    if (!itg_probe_shape(probe, &search.shape))
        return 0;

    physics->overlapped.count = 0;
    itg_physics_visit(physics, itg_shape_bounds(&search.shape), &filter, note_if_touching, &search);
    itg_sort_array(&physics->overlapped, compare_slots);

    int count = 0;
    itg_each (node, &physics->overlapped) {
        if (count > 0 && node->slot == node[-1].slot)
            continue;
        if (count < capacity)
            nodes[count] = *node;
        count++;
    }
    remember(physics, probe, probe.position, itg_v3(0, 0, 0), count > 0);
    return count;
}

/* ---- The closest point ---- */

typedef struct {
    itg_vec3 point;
    float reach;
    nearest_hit nearest;
} closest_search;

static bool measure_proxy(void *context, const itg_proxy *proxy) {
    closest_search *search = context;

    /* A bare point could hide in the seam between two pieces, so a small ball stands in for it. */
    float radius = proxy->convex || proxy->source == ITG_FROM_MESH ? 0 : 10 * SURFACE;
    itg_affine pose = ITG_AFFINE_IDENTITY;
    pose.origin = search->point;
    itg_proxy ball = itg_proxy_of_shape(itg_sphere_shape(&pose, radius));

    itg_gap gap;
    if (!itg_proxies_gap(&(itg_proxy_set){{proxy}, 1}, &(itg_proxy_set){{&ball}, 1}, search->reach, &gap))
        return true;
    float distance = gap.distance + radius;
    if (distance <= search->reach)
        offer(&search->nearest, proxy, distance, itg_add_scaled(search->point, gap.normal, -distance), gap.normal);
    return true;
}

bool itg_closest_point(const itg_world *world, itg_vec3 point, float reach, itg_filter filter, itg_hit *hit) {
    if (!itg_vec3_finite(point) || !(reach >= 0))
        return false;

    /* Searches ever wider, so that an endless reach does not measure the whole World. */
    itg_physics *physics = itg_physics_of(world);
    closest_search search = {.point = point, .reach = 0.25f};
    do {
        search.reach = itg_min(search.reach * 4, reach);
        itg_physics_visit(physics, itg_aabb_around(point, search.reach), &filter, measure_proxy, &search);
    } while (!search.nearest.proxy && search.reach < itg_min(reach, 1e15f));

    bool found = search.nearest.proxy != NULL;
    itg_vec3 end = found ? search.nearest.hit.point : point;
    remember(physics, (itg_probe){.position = point}, end, search.nearest.hit.normal, found);
    if (found)
        *hit = search.nearest.hit;
    return found;
}
