#include "device/render/solids.h"

/* What data/shaders/solid/ reads besides those of uniforms.h. Each map has a turn, and then a shift and its UV set. */
enum { FACTORS = 4, EMISSION, GLOW, MAP_PLACEMENTS = ITG_UNIFORM_COUNT, UNIFORMS = MAP_PLACEMENTS + 2 * ITG_MAP_COUNT };

/* Up to this many triangles, drawing their depth first costs less than lighting pixels that are then covered. */
enum { MOST_TRIANGLES_DRAWN_TWICE = 40000 };

void itg_solids_free(itg_solids *solids, itg_gpu *gpu) {
    itg_gpu_buffer_free(gpu, &solids->instances);
    itg_gpu_buffer_free(gpu, &solids->vectors);
}

void itg_solids_send(itg_solids *solids, itg_gpu *gpu, const itg_draw_list *list) {
    if (list->instance_count > 0)
        itg_gpu_buffer_write(gpu, &solids->instances, ITG_GPU_VERTICES, list->instances,
                             list->instance_count * (int)sizeof *list->instances);
    if (list->vector_count > 0)
        itg_gpu_buffer_write(gpu, &solids->vectors, ITG_GPU_VERTICES, list->vectors,
                             list->vector_count * (int)sizeof *list->vectors);
}

void itg_paint_from(itg_solid_painter *painter, const itg_view *view, itg_rect piece) {
    itg_view_to_clip(view, piece, painter->uniforms.values + ITG_UNIFORM_TO_CLIP);
}

static unsigned variant_of(const itg_solid_painter *painter, const itg_finish *finish) {
    itg_alpha_mode mode = finish->look.alpha_mode;
    unsigned variant = mode == ITG_ALPHA_MASK ? ITG_SHADE_MASKED : mode == ITG_ALPHA_BLEND ? ITG_SHADE_BLENDED : 0;
    if (painter->depth_only || painter->shadow)
        return ITG_SHADE_DEPTH_ONLY | (variant && finish->textures[0] ? ITG_SHADE_FIRST_MAP : 0) | variant;

    variant |= painter->lighting & (finish->look.unlit ? ITG_SHADE_LINEAR : ~0u);
    bool lit = variant & (ITG_SHADE_SPATIAL | ITG_SHADE_MAPPED);
    for (int i = 0; i < ITG_MAP_COUNT; i++)
        if (finish->textures[i] && (lit || i == ITG_MAP_COLOR || i == ITG_MAP_EMISSIVE))
            variant |= (unsigned)ITG_SHADE_FIRST_MAP << i;
    return variant;
}

static void use_finish(itg_effects *effects, const itg_finish *finish, unsigned variant, itg_vec4 *uniforms,
                       itg_gpu_call *call) {
    const itg_solid_look *look = &finish->look;
    uniforms[FACTORS] =
        (itg_vec4){look->metallic, look->roughness, look->alpha_cutoff, look->maps[ITG_MAP_NORMAL].strength};
    uniforms[EMISSION] = itg_v4(look->emission, look->maps[ITG_MAP_OCCLUSION].strength);
    uniforms[GLOW] = itg_v4(look->glow, 0);

    for (int i = 0; i < ITG_MAP_COUNT; i++) {
        if (!(variant & (unsigned)ITG_SHADE_FIRST_MAP << i))
            continue;

        const itg_material_map *map = &look->maps[i];
        itg_affine place = itg_material_map_transform(map);
        uniforms[MAP_PLACEMENTS + 2 * i] = (itg_vec4){place.x.x, place.x.y, place.y.x, place.y.y};
        uniforms[MAP_PLACEMENTS + 2 * i + 1] = (itg_vec4){place.origin.x, place.origin.y, (float)map->uv_set};
        call->textures[i].texture = itg_resident_map(effects->residents, finish->textures[i]);
        call->textures[i].sampler = itg_gpu_map_sampler(effects->gpu, map->filter, map->wrap_u, map->wrap_v);
    }
}

static itg_gpu_solid buffers_of(const itg_solid_painter *painter, const itg_solid_call *solid) {
    itg_residents *residents = painter->effects->residents;
    return (itg_gpu_solid){
        .vertices = itg_resident_slab(residents, solid->vertices, ITG_GPU_VERTICES),
        .indices = itg_resident_slab(residents, solid->indices, ITG_GPU_INDICES),
        .instances = solid->instances ? itg_resident_slab(residents, solid->instances, ITG_GPU_VERTICES)
                                      : painter->solids->instances.name,
        .vectors = painter->solids->vectors.name,
        .first_instance = solid->first_instance,
        .instance_count = solid->instance_count,
        .posed_positions = solid->posed_positions,
        .posed_normals = solid->posed_normals,
    };
}

static void draw(itg_effects *effects, const itg_gpu_call *call, int instances) {
    if (!call->program.name)
        return;
    itg_gpu_draw(effects->gpu, call);
    effects->draw_calls++;
    effects->triangles += call->index_count / 3 * instances;
}

void itg_paint_solid(const itg_solid_painter *painter, const itg_solid_call *solid) {
    const itg_finish *finish = &painter->list->finishes[solid->finish];
    bool blended = finish->look.alpha_mode == ITG_ALPHA_BLEND;
    unsigned variant = variant_of(painter, finish);
    itg_engine_shader shader = {"solid/vertex", "solid/material", "solid/surface", .variant = variant};

    itg_vec4 uniforms[UNIFORMS] = {0};
    memcpy(uniforms, painter->uniforms.values, sizeof painter->uniforms.values);
    itg_gpu_call call = {
        .program = itg_resident_engine_program(painter->effects->residents, &shader),
        .uniforms = (const float(*)[4])uniforms,
        .uniform_count = UNIFORMS,
        .blend = blended ? ITG_BLEND_ALPHA : ITG_BLEND_OPAQUE,
        .clip = painter->clip,
        .first_index = solid->first_index,
        .index_count = solid->index_count,
        .raster = {true, !blended, painter->depth_only, painter->shadow,
                   !painter->both_sides && !finish->look.double_sided, solid->mirrored != painter->reversed},
        .solid = buffers_of(painter, solid),
    };
    use_finish(painter->effects, finish, variant, uniforms, &call);
    memcpy(call.textures + ITG_SCENE_UNIT, painter->textures, sizeof painter->textures);
    draw(painter->effects, &call, solid->instance_count);
}

static void paint_seen(const itg_solid_painter *painter, const itg_pass *pass) {
    for (int i = pass->first_solid; i < pass->first_solid + pass->solid_count; i++)
        if (painter->list->solids[i].seen)
            itg_paint_solid(painter, &painter->list->solids[i]);
}

void itg_paint_opaque_solids(const itg_solid_painter *painter, const itg_pass *pass) {
    int64_t triangles = 0;
    for (int i = pass->first_solid; i < pass->first_solid + pass->solid_count; i++) {
        const itg_solid_call *solid = &painter->list->solids[i];
        triangles += solid->seen ? (int64_t)(solid->index_count / 3) * solid->instance_count : 0;
    }

    if (pass->lighting && triangles <= MOST_TRIANGLES_DRAWN_TWICE) {
        itg_solid_painter first = *painter;
        first.depth_only = true;
        paint_seen(&first, pass);
    }
    paint_seen(painter, pass);
}

void itg_paint_sight(const itg_solid_painter *painter, const itg_view *view, itg_rect piece,
                     const itg_sight_call *sight) {
    itg_vec2 size = itg_gpu_drawing_size(painter->effects->gpu);
    float zoom = (float)itg_view_zoom(view);
    itg_vec3 corner = {(piece.x - view->viewport.x - view->viewport.width / 2) / zoom,
                       (view->viewport.y + view->viewport.height / 2 - piece.y - piece.height) / zoom, -1};
    itg_vec4 uniforms[] = {itg_v4(itg_rotate(view->rotation, corner), 0),
                           itg_v4(itg_rotate(view->rotation, itg_v3(piece.width / zoom, 0, 0)), 0),
                           itg_v4(itg_rotate(view->rotation, itg_v3(0, piece.height / zoom, 0)), 0),
                           sight->arguments[0], sight->arguments[1]};

    itg_engine_shader shader = {"solid/sky_vertex", NULL, sight->shader, .variant = sight->variant};
    itg_gpu_call call = {
        .program = itg_resident_engine_program(painter->effects->residents, &shader),
        .uniforms = (const float(*)[4])uniforms,
        .uniform_count = ITG_COUNT(uniforms),
        .blend = ITG_BLEND_OPAQUE,
        .textures = {sight->image},
        .clip = {0, 0, size.x, size.y},
        .mesh = painter->effects->square,
        .index_count = 6,
        .raster.tests_depth = sight->behind,
    };
    memcpy(call.textures + ITG_SCENE_UNIT, painter->textures, sizeof painter->textures);
    draw(painter->effects, &call, 1);
}

void itg_paint_sky(const itg_solid_painter *painter, const itg_view *view, itg_rect piece) {
    unsigned variant = painter->lighting & (ITG_SHADE_SPATIAL | ITG_SHADE_PANORAMA);
    itg_paint_sight(painter, view, piece, &(itg_sight_call){"solid/sky", variant, .behind = true});
}
