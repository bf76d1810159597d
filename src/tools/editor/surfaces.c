#include "tools/editor/surfaces.h"

#include "core/scene/world.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"

/* In the piece's own space, where the direction is not of unit length, so that distances stay the world's. */
typedef struct {
    itg_vec3 origin, direction;
    float distance;
    itg_vec3 normal;
} search;

/* Where the ray enters a box, which is negative from inside; or INFINITY. */
static float entry_into(const search *ray, itg_aabb box, itg_vec3 *normal) {
    float enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        itg_vec3 unit = {axis == 0, axis == 1, axis == 2};
        float speed = itg_dot(ray->direction, unit), start = itg_dot(ray->origin, unit);
        float low = itg_dot(box.min, unit) - start, high = itg_dot(box.max, unit) - start;
        if (speed == 0 && (low > 0 || high < 0))
            return INFINITY;
        if (speed == 0)
            continue;

        leaves = itg_min(leaves, itg_max(low / speed, high / speed));
        if (itg_min(low / speed, high / speed) > enters) {
            enters = itg_min(low / speed, high / speed);
            *normal = itg_scale(unit, speed > 0 ? -1 : 1);
        }
    }
    return enters <= leaves && leaves >= 0 ? enters : INFINITY;
}

static void try_triangle(search *ray, itg_vec3 a, itg_vec3 b, itg_vec3 c, bool either_side) {
    itg_vec3 side = itg_sub(b, a), other = itg_sub(c, a), normal = itg_cross(side, other);
    float facing = -itg_dot(normal, ray->direction);
    if (facing == 0 || (facing < 0 && !either_side))
        return;

    const float seam = 1e-5f;
    itg_vec3 offset = itg_sub(ray->origin, a), swept = itg_cross(offset, ray->direction);
    float distance = itg_dot(offset, normal) / facing;
    float u = itg_dot(other, swept) / facing, v = -itg_dot(side, swept) / facing;
    if (distance >= 0 && distance < ray->distance && u >= -seam && v >= -seam && u + v <= 1 + seam) {
        ray->distance = distance;
        ray->normal = normal;
    }
}

static bool try_model(search *ray, const itg_world *world, itg_id id) {
    itg_node node = itg_node_with_id(world, id);
    const itg_node_model *own = itg_get(world, node, &itg_model_type);
    const itg_model_mesh *mesh = itg_model_mesh_of(world, node);
    if (!mesh)
        return false;

    const itg_model *model =
        own->file ? itg_model_latest(itg_world_library(world), itg_text(world, own->file), NULL) : NULL;
    for (const itg_model_part *part = mesh->parts; own->visible && part < mesh->parts + mesh->part_count; part++) {
        const uint32_t *at = mesh->indices + part->first_index, *end = at + part->index_count;
        for (; at < end; at += 3)
            try_triangle(ray, mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]],
                         model && model->materials[part->material].double_sided);
    }
    return true;
}

static void try_brush(search *ray, const itg_brush_mesh *mesh, float depth) {
    itg_vec3 front = {0, 0, depth / 2}, back = itg_negate(front);
    for (int i = 0; i < 2 * mesh->face_count; i++) {
        itg_vec3 corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = itg_add(mesh->vertices[mesh->faces[i / 2][corner]].position, i % 2 ? back : front);
        try_triangle(ray, corners[0], corners[1], corners[2], true);
    }
    for (int i = 0; i < mesh->edge_count; i++) {
        itg_vec3 a = mesh->vertices[mesh->edges[i][0]].position, b = mesh->vertices[mesh->edges[i][1]].position;
        try_triangle(ray, itg_add(a, front), itg_add(b, front), itg_add(b, back), true);
        try_triangle(ray, itg_add(a, front), itg_add(b, back), itg_add(a, back), true);
    }
}

bool itg_piece_cast(const itg_stage *stage, const itg_piece *piece, const itg_affine *matrix, itg_sight ray,
                    itg_surface_hit *hit) {
    itg_affine inverse;
    if (!itg_piece_has_extent(piece) || !itg_affine_invert(matrix, &inverse))
        return false;

    const itg_world *world = stage->engine->world;
    const itg_brush *brush = piece->mesh ? itg_get(world, itg_node_with_id(world, piece->id), &itg_brush_type) : NULL;
    float depth = brush ? brush->depth : 0;
    search own = {itg_affine_point(&inverse, ray.origin), itg_affine_vector(&inverse, ray.direction), hit->distance};
    float entry = entry_into(&own, itg_aabb_grow(piece->bounds, depth / 2), &own.normal);
    if (!(entry < hit->distance))
        return false;

    if (piece->mesh)
        try_brush(&own, piece->mesh, depth);
    else if (!try_model(&own, world, piece->id) && entry >= 0)
        own.distance = entry;
    if (!(own.distance < hit->distance))
        return false;

    itg_vec3 normal = itg_normalize(
        itg_v3(itg_dot(inverse.x, own.normal), itg_dot(inverse.y, own.normal), itg_dot(inverse.z, own.normal)));
    *hit = (itg_surface_hit){piece->id, own.distance, itg_add_scaled(ray.origin, ray.direction, own.distance),
                             itg_dot(normal, ray.direction) > 0 ? itg_negate(normal) : normal};
    return true;
}
