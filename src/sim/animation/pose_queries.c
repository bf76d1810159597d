/* Rays and points against posed meshes. A pose changes every tick, so a tree over its triangles would cost more than it
 * saved: the mesh's bounds turn most queries away, and the rest try each triangle. */
#include "core/geometry/cast.h"
#include "core/geometry/distance.h"
#include "sim/animation/posing.h"
#include "sim/content/brush.h"

typedef struct query {
    itg_node node;
    itg_affine placed;
    itg_ray ray; /* for a point, only its origin and its length count */
    void (*offer)(struct query *q, itg_vec3 a, itg_vec3 b, itg_vec3 c);
    itg_aabb region; /* in the node's space: no triangle outside it can be met */
    itg_hit hit;
    bool found;
} query;

static void offer_to_ray(query *q, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    itg_shape triangle = itg_triangle_shape(&q->placed, a, b, c);
    itg_ray_hit hit;
    if (itg_cast_ray(&q->ray, &triangle, &hit) && (!q->found || hit.distance < q->hit.distance)) {
        q->hit = (itg_hit){q->node, hit.distance, hit.point, hit.normal};
        q->found = true;
    }
}

static void offer_to_point(query *q, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    itg_shape triangle = itg_triangle_shape(&q->placed, a, b, c);
    itg_separation gap = itg_point_distance(&triangle, q->ray.origin);
    if (gap.distance <= q->ray.length && (!q->found || gap.distance < q->hit.distance)) {
        q->hit = (itg_hit){q->node, gap.distance, gap.on_a, gap.normal};
        q->found = true;
    }
}

static void offer(query *q, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    itg_aabb bounds = {itg_lower(a, itg_lower(b, c)), itg_upper(a, itg_upper(b, c))};
    if (itg_aabb_overlap(bounds, q->region) && itg_vec3_finite(itg_sub(bounds.max, bounds.min)))
        q->offer(q, a, b, c);
}

/* A brush has a front, a back, and a wall along each edge of its outline. */
static void offer_prism(query *q, const itg_posed_mesh *mesh, const itg_brush_mesh *shape, itg_vec3 half) {
    const itg_vec3 *at = mesh->positions;
    for (int i = 0; i < 2 * shape->face_count; i++) {
        const uint32_t *face = shape->faces[i / 2];
        itg_vec3 side = i % 2 ? half : itg_negate(half);
        offer(q, itg_add(at[face[0]], side), itg_add(at[face[1]], side), itg_add(at[face[2]], side));
    }
    for (int i = 0; i < shape->edge_count; i++) {
        itg_vec3 from = at[shape->edges[i][0]], to = at[shape->edges[i][1]];
        offer(q, itg_sub(from, half), itg_sub(to, half), itg_add(to, half));
        offer(q, itg_sub(from, half), itg_add(to, half), itg_add(from, half));
    }
}

/* Sets the region to the part of the ray, or the point's reach, that lies within the bounds. */
static bool narrow(query *q, itg_aabb bounds) {
    itg_affine back;
    if (!itg_affine_invert(&q->placed, &back) || !itg_vec3_finite(itg_sub(bounds.max, bounds.min)))
        return false;

    itg_aabb placed = itg_aabb_transform(&q->placed, bounds), reach = {q->ray.origin, q->ray.origin};
    float across = itg_length(itg_sub(placed.max, placed.min));
    float away = itg_length(itg_sub(itg_mix(placed.min, placed.max, 0.5f), q->ray.origin));
    float length = itg_min(q->ray.length, away + across);
    if (q->offer == offer_to_point) {
        reach = itg_aabb_grow(reach, length);
    } else {
        itg_shape box = itg_box_shape(&ITG_AFFINE_IDENTITY, itg_scale(itg_sub(placed.max, placed.min), 0.501f));
        itg_ray_hit entry;
        box.frame.origin = itg_mix(placed.min, placed.max, 0.5f);
        if (!itg_cast_ray(&q->ray, &box, &entry))
            return false;
        reach = itg_aabb_include((itg_aabb){entry.point, entry.point},
                                 itg_add_scaled(q->ray.origin, q->ray.direction, length));
    }
    q->region = itg_aabb_transform(&back, itg_aabb_grow(reach, 1e-3f * (1 + across)));
    return itg_aabb_overlap(q->region, bounds);
}

static bool run(query *q, const itg_world *world) {
    itg_posed_mesh mesh = itg_pose_mesh(world, q->node);
    const itg_brush *brush = itg_get(world, q->node, &itg_brush_type);
    itg_vec3 half = {0, 0, brush ? brush->depth / 2 : 0};
    q->placed = itg_world_matrix(world, q->node);
    if (mesh.index_count == 0 || !itg_vec3_finite(q->ray.origin) || !(q->ray.length >= 0) ||
        !narrow(q, itg_aabb_grow(mesh.bounds, half.z + 1e-4f)))
        return false;

    if (brush)
        offer_prism(q, &mesh, itg_brush_shape(itg_world_store(world), brush), half);
    for (const uint32_t *i = mesh.indices; !brush && i < mesh.indices + mesh.index_count; i += 3)
        offer(q, mesh.positions[i[0]], mesh.positions[i[1]], mesh.positions[i[2]]);
    return q->found;
}

bool itg_pose_raycast(const itg_world *world, itg_node node, itg_vec3 origin, itg_vec3 direction, float length,
                      itg_hit *hit) {
    query q = {node, .ray = {origin, itg_normalize(direction), length}, offer_to_ray};
    if (!(itg_length(q.ray.direction) > 0.5f) || !run(&q, world))
        return false;
    *hit = q.hit;
    return true;
}

static bool is_inside_brush(const itg_world *world, itg_node node, itg_vec3 point) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    itg_affine placed = itg_world_matrix(world, node), back;
    if (!brush || !itg_affine_invert(&placed, &back))
        return false;

    itg_vec3 local = itg_affine_point(&back, point);
    itg_posed_mesh mesh = itg_pose_mesh(world, node);
    for (int i = 0; i < mesh.index_count && fabsf(local.z) <= brush->depth / 2; i += 3) {
        float sides[3];
        for (int j = 0; j < 3; j++)
            sides[j] = itg_cross2(itg_xy(itg_sub(mesh.positions[mesh.indices[i + j]], local)),
                                  itg_xy(itg_sub(mesh.positions[mesh.indices[i + (j + 1) % 3]], local)));
        float least = itg_min(sides[0], itg_min(sides[1], sides[2]));
        float most = itg_max(sides[0], itg_max(sides[1], sides[2]));
        if ((least >= 0 && most > 0) || (most <= 0 && least < 0))
            return true;
    }
    return false;
}

bool itg_pose_closest_point(const itg_world *world, itg_node node, itg_vec3 point, float reach, itg_hit *hit) {
    query q = {node, .ray = {point, .length = reach}, offer_to_point};
    if (is_inside_brush(world, node, point))
        q.hit = (itg_hit){node, 0, point, {0, 0, 1}};
    else if (!run(&q, world))
        return false;
    *hit = q.hit;
    return true;
}

static bool passes(const itg_world *world, itg_node node, const itg_filter *filter) {
    if (filter->ignore.slot && itg_is_within(world, node, filter->ignore))
        return false;

    const itg_collider *collider = itg_get(world, node, &itg_collider_type);
    itg_blob layer = collider && collider->layer ? collider->layer : itg_name("default");
    for (int i = 0; i < filter->layer_count; i++)
        if (filter->layers[i] == layer)
            return true;
    return filter->layer_count == 0;
}

bool itg_raycast_skins(const itg_world *world, itg_vec3 origin, itg_vec3 direction, float length, itg_filter filter,
                       itg_hit *hit) {
    itg_components skins = itg_all(world, &itg_skin_type);
    bool found = false;
    for (int i = 0; i < skins.count; i++) {
        itg_node node = skins.nodes[i];
        if (((const itg_skin *)skins.items)[i].blocks_rays && itg_active(world, node) && !itg_on_screen(world, node) &&
            passes(world, node, &filter))
            found |= itg_pose_raycast(world, node, origin, direction, found ? hit->distance : length, hit);
    }
    return found;
}
