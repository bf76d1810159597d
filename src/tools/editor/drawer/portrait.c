#include "tools/editor/drawer/portrait.h"

#include "core/draw/canvas.h"
#include "core/scene/description.h"
#include "core/scene/world.h"
#include "sim/content/model.h"
#include "sim/content/scenery/stock.h"

enum { SIDE = ITG_THUMBNAIL_SIDE };

typedef struct {
    itg_affine lens; /* from the prefab's space to pixels, with z towards the eye */
    itg_aabb seen;
    itg_image image; /* with no pixels while measuring */
    float *depths;
} easel;

static void paint_triangle(easel *on, const itg_vec3 at[3], itg_color color) {
    itg_vec3 normal = itg_cross(itg_sub(at[1], at[0]), itg_sub(at[2], at[0]));
    if (!(fabsf(normal.z) > 0))
        return;

    float facing = itg_dot(itg_normalize(normal), itg_v3(-0.4f, -0.7f, 0.59f)) * copysignf(1, normal.z);
    float shade = 255 * (0.5f + 0.5f * itg_max(facing, 0));
    itg_vec3 low = itg_lower(at[0], itg_lower(at[1], at[2])), high = itg_upper(at[0], itg_upper(at[1], at[2]));
    for (int y = (int)itg_clamp(ceilf(low.y), 0, SIDE); y < SIDE && (float)y <= high.y; y++) {
        for (int x = (int)itg_clamp(ceilf(low.x), 0, SIDE); x < SIDE && (float)x <= high.x; x++) {
            itg_vec2 pixel = {(float)x, (float)y};
            float depth = 0;
            for (int i = 0; i < 3; i++) {
                itg_vec2 a = itg_xy(at[(i + 1) % 3]), b = itg_xy(at[(i + 2) % 3]);
                float share = itg_cross2(itg_sub2(b, a), itg_sub2(pixel, a)) / normal.z;
                depth = share >= 0 ? depth + share * at[i].z : NAN;
            }

            uint8_t *out = itg_image_at(&on->image, x, y);
            if (isnan(depth) || (out[3] && depth <= on->depths[y * SIDE + x]))
                continue;
            on->depths[y * SIDE + x] = depth;
            out[0] = (uint8_t)(itg_clamp(color.r, 0, 1) * shade);
            out[1] = (uint8_t)(itg_clamp(color.g, 0, 1) * shade);
            out[2] = (uint8_t)(itg_clamp(color.b, 0, 1) * shade);
            out[3] = 255;
        }
    }
}

static void paint_mesh(easel *on, const itg_stocked *stocked, const itg_affine *matrix, itg_color tint) {
    const itg_model_mesh *mesh = &stocked->mesh;
    for (const itg_model_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        itg_color color = stocked->model ? itg_tinted(tint, stocked->model->materials[part->material].color) : tint;
        for (int first = part->first_index; first < part->first_index + part->index_count; first += 3) {
            itg_vec3 corners[3];
            for (int i = 0; i < 3; i++) {
                corners[i] = itg_affine_point(matrix, mesh->positions[mesh->indices[first + i]]);
                on->seen = itg_aabb_include(on->seen, corners[i]);
            }
            if (on->image.pixels)
                paint_triangle(on, corners, color);
        }
    }
}

static itg_affine matrix_of(itg_store *store, const json_t *nodes, const json_t *node) {
    itg_affine matrix = ITG_AFFINE_IDENTITY;
    for (int depth = 0; node && depth < ITG_MAX_DEPTH; depth++) {
        itg_affine local = itg_affine_from(itg_description_fields(store, node).transform);
        const char *parent = json_string_value(json_object_get(node, "parent"));
        matrix = itg_affine_mul(&local, &matrix);
        node = parent ? json_object_get(nodes, parent) : NULL;
    }
    return matrix;
}

static void paint_nodes(easel *on, const itg_world *world, json_t *nodes) {
    itg_store *store = itg_world_store(world);
    for (void *at = json_object_iter(nodes); at && itg_stock_of(world); at = json_object_iter_next(nodes, at)) {
        const json_t *node = json_object_iter_value(at), *fields = json_object_get(node, itg_model_type.name);
        itg_node_model model;
        if (!fields || !itg_component_decode(store, &itg_model_type, fields, ITG_QUIET, &model, NULL) || !model.visible)
            continue;

        itg_blob version =
            model.file ? itg_library_latest(itg_world_library(world), itg_text(world, model.file), NULL) : 0;
        const itg_stocked *stocked = itg_stock_model(itg_stock_of(world), world, &model, version, NULL);
        itg_affine own = matrix_of(store, nodes, node), matrix = itg_affine_mul(&on->lens, &own);
        if (stocked)
            paint_mesh(on, stocked, &matrix, model.color);
    }
}

itg_image itg_paint_thumbnail(const itg_world *world, const json_t *nodes) {
    itg_transform turn = {
        .rotation = itg_quat_mul(itg_quat_from_axis(itg_v3(1, 0, 0), 25), itg_quat_from_axis(itg_v3(0, 1, 0), -35)),
        .scale = {1, 1, 1}};
    easel on = {itg_affine_from(turn), ITG_AABB_EMPTY};
    paint_nodes(&on, world, (json_t *)nodes);
    itg_vec3 size = itg_sub(on.seen.max, on.seen.min), middle = itg_mix(on.seen.min, on.seen.max, 0.5f);
    float zoom = (SIDE - 6) / itg_max(size.x, size.y);
    if (!(zoom > 0 && isfinite(zoom)))
        return on.image;

    itg_affine fit = {
        {zoom, 0, 0}, {0, -zoom, 0}, {0, 0, zoom}, {SIDE / 2.0f - middle.x * zoom, SIDE / 2.0f + middle.y * zoom, 0}};
    on.lens = itg_affine_mul(&fit, &on.lens);
    on.image = itg_image_new(SIDE, SIDE);
    on.depths = itg_alloc(sizeof(float[SIDE][SIDE]));
    paint_nodes(&on, world, (json_t *)nodes);
    itg_free(on.depths);
    return on.image;
}
