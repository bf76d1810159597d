/* What blocks light: brushes, tile maps, and `shadow_caster`. */
#include "sim/lighting/gather.h"

#include "integral/physics.h"
#include "sim/content/brush.h"
#include "sim/content/posed.h"
#include "sim/content/sprite.h"
#include "sim/lighting/blockers.h"

/* How many metres towards a directional light its casters are looked for. */
#define SUN_REACH 60.0f

enum { ROUND_CORNERS = 16 };

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_shadow_caster *caster = component;
    return !caster->points || itg_mesh_of_outline(store, caster->points, error) || itg_fail_in(error, "points");
}

static const itg_field fields[] = {
    ITG_FIELD(
        itg_shadow_caster, points, ITG_POINTS,
        .doc = "An outline in XY. With none, it is the node's box, sphere or capsule, or else its sprite's rectangle."),
    ITG_FIELD(itg_shadow_caster, depth, ITG_FLOAT, .positive = true,
              .doc = "Its thickness along Z, centred, in metres."),
};

const itg_component_type itg_shadow_caster_type = {
    .name = "shadow_caster",
    .doc = "Makes a sprite, a collider or a bare outline block light.",
    .size = sizeof(itg_shadow_caster),
    .defaults = &(const itg_shadow_caster){.depth = 1},
    ITG_FIELDS(fields),
    .check = check,
};

/* ---- The pen ---- */

static itg_vec2 place(const itg_caster_pen *pen, itg_vec3 point) {
    return itg_xy(itg_affine_point(&pen->pose, point));
}

void itg_cast_edge(const itg_caster_pen *pen, itg_vec3 from, itg_vec3 to) {
    bool mirrored = itg_cross2(itg_xy(pen->pose.x), itg_xy(pen->pose.y)) < 0;
    itg_push(&pen->lighting->edges,
             (itg_caster_edge){place(pen, mirrored ? to : from), place(pen, mirrored ? from : to)});
}

void itg_cast_face(const itg_caster_pen *pen, itg_vec3 a, itg_vec3 b, itg_vec3 c) {
    itg_push(&pen->lighting->faces, (itg_caster_face){{place(pen, a), place(pen, b), place(pen, c)}});
}

void itg_cast_finish(const itg_caster_pen *pen, float depth) {
    itg_lighting_close_caster(pen->lighting, pen->pose.origin.z, depth * itg_length(pen->pose.z));
}

/* ---- Shapes ---- */

static void cast_mesh(const itg_caster_pen *pen, const itg_brush_mesh *mesh, float depth, itg_aabb region) {
    if (!mesh || mesh->face_count == 0 || !itg_aabb_overlap(itg_aabb_transform(&pen->pose, mesh->bounds), region))
        return;

    const itg_vertex *vertices = mesh->vertices;
    for (int i = 0; i < mesh->edge_count; i++)
        itg_cast_edge(pen, vertices[mesh->edges[i][0]].position, vertices[mesh->edges[i][1]].position);
    for (int i = 0; i < mesh->face_count; i++) {
        const uint32_t *face = mesh->faces[i];
        itg_cast_face(pen, vertices[face[0]].position, vertices[face[1]].position, vertices[face[2]].position);
    }
    itg_cast_finish(pen, depth);
}

/* A rectangle about the origin, grown by `radius`. */
static void cast_rounded(const itg_caster_pen *pen, itg_vec2 half, float radius, float depth, itg_aabb region) {
    itg_vec3 reach = {half.x + radius, half.y + radius, 0};
    if (!itg_aabb_overlap(itg_aabb_transform(&pen->pose, (itg_aabb){itg_negate(reach), reach}), region))
        return;

    itg_vec3 corners[ROUND_CORNERS];
    int count = radius > 0 ? ROUND_CORNERS : 4;
    for (int i = 0; i < count; i++) {
        itg_vec2 out = itg_direction((i + 0.5) * 360 / count);
        corners[i] = itg_v3(copysignf(half.x, out.x) + out.x * radius, copysignf(half.y, out.y) + out.y * radius, 0);
    }

    for (int i = 0; i < count; i++)
        itg_cast_edge(pen, corners[i], corners[(i + 1) % count]);
    for (int i = 2; i < count; i++)
        itg_cast_face(pen, corners[0], corners[i - 1], corners[i]);
    itg_cast_finish(pen, depth);
}

static bool cast_collider(itg_caster_pen pen, const itg_world *world, itg_node node, float depth, itg_aabb region) {
    const itg_box_collider *box = itg_get(world, node, &itg_box_collider_type);
    const itg_sphere_collider *sphere = itg_get(world, node, &itg_sphere_collider_type);
    const itg_capsule_collider *capsule = itg_get(world, node, &itg_capsule_collider_type);
    if (!box && !sphere && !capsule)
        return false;

    const itg_collider *collider = itg_get(world, node, &itg_collider_type);
    pen.pose.origin = itg_affine_point(&pen.pose, collider->offset);
    if (box)
        cast_rounded(&pen, itg_scale2(itg_xy(box->size), 0.5f), 0, depth, region);
    else if (sphere)
        cast_rounded(&pen, itg_v2(0, 0), sphere->radius, depth, region);
    else
        cast_rounded(&pen, itg_v2(0, itg_max(capsule->height / 2 - capsule->radius, 0)), capsule->radius, depth,
                     region);
    return true;
}

static void cast_sprite(itg_caster_pen pen, const itg_world *world, itg_node node, float depth, itg_aabb region) {
    itg_sprite_look look = itg_sprite_look_at(world, node, 0);
    itg_aabb box = itg_aabb_transform(&look.placement, (itg_aabb){.max = {look.source.width, look.source.height, 0}});
    itg_vec3 centre = itg_mix(box.min, box.max, 0.5f);
    pen.pose.origin = itg_affine_point(&pen.pose, centre);
    cast_rounded(&pen, itg_xy(itg_sub(box.max, centre)), 0, depth, region);
}

/* ---- Components ---- */

static void gather_brushes(const itg_gathering *gathering, itg_aabb region) {
    itg_components all = itg_all(gathering->world, &itg_brush_type);
    for (int i = 0; i < all.count; i++) {
        const itg_brush *brush = (const itg_brush *)all.items + i;
        itg_caster_pen pen = {gathering->lighting};
        if (brush->casts_shadow && brush->visible && itg_gathered_pose(gathering, all.nodes[i], &pen.pose))
            cast_mesh(&pen, itg_posed_brush(gathering->world, all.nodes[i], gathering->alpha), brush->depth, region);
    }
}

static void gather_tilemaps(const itg_gathering *gathering, itg_aabb region) {
    itg_components all = itg_all(gathering->world, &itg_tilemap_type);
    for (int i = 0; i < all.count; i++) {
        const itg_tilemap *map = (const itg_tilemap *)all.items + i;
        itg_caster_pen pen = {gathering->lighting};
        if (map->casts_shadow && map->solid && itg_gathered_pose(gathering, all.nodes[i], &pen.pose))
            itg_cast_tiles(&pen, gathering->world, map, region);
    }
}

static void gather_others(const itg_gathering *gathering, itg_aabb region) {
    const itg_world *world = gathering->world;
    itg_components all = itg_all(world, &itg_shadow_caster_type);
    for (int i = 0; i < all.count; i++) {
        const itg_shadow_caster *caster = (const itg_shadow_caster *)all.items + i;
        itg_node node = all.nodes[i];
        itg_caster_pen pen = {gathering->lighting};
        if (!itg_gathered_pose(gathering, node, &pen.pose))
            continue;

        if (caster->points)
            cast_mesh(&pen, itg_mesh_of_outline(itg_world_store(world), caster->points, NULL), caster->depth, region);
        else if (!cast_collider(pen, world, node, caster->depth, region) && itg_get(world, node, &itg_sprite_type))
            cast_sprite(pen, world, node, caster->depth, region);
    }
}

/* All that lies between a lamp and the area. */
static itg_aabb between(const itg_lamp *lamp, itg_aabb area) {
    if (lamp->directional) {
        itg_vec3 towards = itg_scale(itg_normalize(itg_v3(lamp->direction.x, lamp->direction.y, 0)), -SUN_REACH);
        itg_aabb beyond = {itg_add(area.min, towards), itg_add(area.max, towards)};
        return itg_aabb_grow(itg_aabb_union(area, beyond), lamp->source * SUN_REACH);
    }

    itg_aabb hull = itg_aabb_grow(itg_aabb_include(area, lamp->position), lamp->source);
    itg_aabb reach = itg_aabb_around(lamp->position, lamp->radius);
    return (itg_aabb){itg_upper(hull.min, reach.min), itg_lower(hull.max, reach.max)};
}

void itg_gather_casters(const itg_gathering *gathering) {
    itg_aabb region = ITG_AABB_EMPTY;
    itg_each (lamp, &gathering->lighting->lamps)
        if (lamp->shadows)
            region = itg_aabb_union(region, between(lamp, gathering->area));
    if (region.min.x > region.max.x)
        return;

    region.min.z = -FLT_MAX;
    region.max.z = FLT_MAX;
    gather_brushes(gathering, region);
    gather_tilemaps(gathering, region);
    gather_others(gathering, region);
    itg_cast_models(gathering, region);
}
