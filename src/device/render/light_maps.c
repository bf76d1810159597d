#include "device/render/light_maps.h"

/* Shafts are as bright as the light that this many metres of the fog would scatter. */
#define SHAFT_DEPTH 2.0f
/* A map with no lamp or shadow on it has this many times fewer texels each way. */
#define SMOOTH_COARSENESS 3.0f

enum { NO_MAP = -1, TEXEL_SIZES_AN_OCTAVE = 8 };

void itg_light_maps_free(itg_light_maps *maps, itg_gpu *gpu) {
    itg_array_free(&maps->beams);
    itg_shadows_free(&maps->shadows, gpu);
    itg_mosaic_free(&maps->mosaic, gpu);
}

static int air_of(const itg_light_maps *maps) {
    return maps->pass->lighting->plane_count;
}

/* ---- What is needed ---- */

static itg_mapped_plane plane_at(const itg_view *view, float z, float rows) {
    itg_rect area = itg_rect_of(itg_lit_area(view, z, z));
    float texels = rows * rows * view->viewport.width / view->viewport.height;

    /* Rounding the size keeps the texels from crawling as the view moves. */
    float steps = roundf(log2f(area.width * area.height / texels) / 2 * TEXEL_SIZES_AN_OCTAVE);
    float texel = exp2f(steps / TEXEL_SIZES_AN_OCTAVE);
    return (itg_mapped_plane){isnormal(texel) ? area : (itg_rect){0}, z, texel, .map = NO_MAP, .bearings = NO_MAP};
}

static float shaft_strength(const itg_pass *pass) {
    const itg_fog *fog = &pass->lighting->atmosphere.fog;
    return pass->view.fov > 0 ? 0 : fog->shafts * (1 - expf(-fog->density * SHAFT_DEPTH));
}

static void find_planes(itg_light_maps *maps, float rows) {
    const itg_pass *pass = maps->pass;
    for (int i = 0; i < air_of(maps); i++) {
        itg_light_plane plane = pass->lighting->planes[i];
        maps->planes[i] = plane_at(&pass->view, (plane.low + plane.high) / 2, rows);
        maps->planes[i].even_light = pass->lighting->atmosphere.ambient;
    }

    maps->planes[air_of(maps)] = plane_at(&pass->view, 0, rows);
    if (shaft_strength(pass) == 0)
        maps->planes[air_of(maps)].area = (itg_rect){0};
}

/* The air is lit as if it lay in each lamp's own plane. */
static float height_above(const itg_light_maps *maps, const itg_lamp *lamp, int plane) {
    return plane == air_of(maps) ? 0 : lamp->position.z - maps->planes[plane].z;
}

static itg_rect beam_area(const itg_light_maps *maps, const itg_lamp *lamp, int plane) {
    if (plane == air_of(maps) && lamp->shafts == 0)
        return (itg_rect){0};
    if (lamp->directional)
        return maps->planes[plane].area;

    float height = height_above(maps, lamp, plane);
    float radius = sqrtf(itg_max(lamp->radius * lamp->radius - height * height, 0));
    return itg_rect_overlap(itg_rect_grown((itg_rect){lamp->position.x, lamp->position.y}, radius),
                            maps->planes[plane].area);
}

static bool takes_outward_shadows(const itg_light_maps *maps, const itg_beam *beam) {
    return beam->plane == air_of(maps) || itg_lamp_shadows_outwards(beam->lamp, maps->planes[beam->plane].z);
}

/* The beams of one lamp share one mask of outward shadows. */
static void shadow_beams(itg_light_maps *maps, itg_beam *beams, int count) {
    itg_aabb area = ITG_AABB_EMPTY;
    float texel = INFINITY;
    for (itg_beam *beam = beams; beam < beams + count; beam++) {
        if (takes_outward_shadows(maps, beam)) {
            area = itg_aabb_union(area, itg_rect_bounds(beam->area));
            texel = itg_min(texel, maps->planes[beam->plane].texel);
        }
    }

    itg_shadows_take_lamp(&maps->shadows, beams->lamp);
    int outward = texel < INFINITY ? itg_shadows_outward(&maps->shadows, itg_rect_of(area), texel) : ITG_NO_MASK;
    for (itg_beam *beam = beams; beam < beams + count; beam++) {
        itg_mapped_plane *plane = &maps->planes[beam->plane];
        if (takes_outward_shadows(maps, beam))
            beam->outward = outward;
        if (beam->plane != air_of(maps))
            beam->projected = itg_shadows_projected(&maps->shadows, maps->pass->lighting->planes[beam->plane],
                                                    beam->area, plane->texel);
        if (beam->lamp->directional)
            plane->even_light = itg_add(plane->even_light, beam->lamp->color);
        plane->detailed |= !beam->lamp->directional || beam->outward != ITG_NO_MASK || beam->projected != ITG_NO_MASK;
    }
}

static void find_beams(itg_light_maps *maps, const itg_lamp *lamp) {
    int first = maps->beams.count;
    for (int plane = 0; plane <= air_of(maps); plane++) {
        itg_rect area = beam_area(maps, lamp, plane);
        if (!itg_rect_is_empty(area))
            itg_push(&maps->beams, (itg_beam){lamp, plane, area, ITG_NO_MASK, ITG_NO_MASK});
    }
    if (maps->beams.count > first)
        shadow_beams(maps, maps->beams.items + first, maps->beams.count - first);
}

static float gap_to(const itg_lit_box *box, float z) {
    return itg_max(itg_max(box->box.min.z - z, z - box->box.max.z), 0);
}

static bool box_touches(const itg_lit_box *box, const itg_mapped_plane *plane) {
    return gap_to(box, plane->z) < box->fade &&
           !itg_rect_is_empty(itg_rect_overlap(itg_rect_grown(itg_rect_of(box->box), box->fade), plane->area));
}

static bool is_boxed(const itg_lighting *lighting, const itg_mapped_plane *plane) {
    itg_each (box, &lighting->boxes)
        if (box_touches(box, plane))
            return true;
    return false;
}

/* Distant scenery, which covers many pixels, is mostly lit evenly, and is spared the look-up. */
static bool needs_map(const itg_light_maps *maps, int index) {
    const itg_lighting *lighting = maps->pass->lighting;
    const itg_mapped_plane *plane = &maps->planes[index];
    if (index == air_of(maps))
        return plane->detailed || itg_luminance(plane->even_light) > 0;
    return plane->detailed || lighting->planes[index].bumpy || maps->pass->view.fov > 0 || is_boxed(lighting, plane);
}

static void ask_for_maps(itg_light_maps *maps) {
    maps->mosaic.maps.count = 0;
    for (int i = 0; i <= air_of(maps); i++) {
        itg_mapped_plane *plane = &maps->planes[i];
        if (itg_rect_is_empty(plane->area) || !needs_map(maps, i))
            continue;

        float texel = plane->texel * (plane->detailed ? 1 : SMOOTH_COARSENESS);
        plane->map = itg_mosaic_ask(&maps->mosaic, plane->area, texel);
        if (i < air_of(maps) && maps->pass->lighting->planes[i].bumpy)
            plane->bearings = itg_mosaic_ask(&maps->mosaic, plane->area, texel);
    }
}

/* ---- Drawing ---- */

static itg_vec4 fog_layer(const itg_fog *fog) {
    return (itg_vec4){fog->height, fog->fade > 0 ? 1 / fog->fade : 0};
}

static void draw_ambient(const itg_light_maps *maps, itg_effects *effects, const itg_mapped_plane *plane) {
    const itg_atmosphere *atmosphere = &maps->pass->lighting->atmosphere;
    const itg_view *view = &maps->pass->view;
    itg_vec4 layer = fog_layer(&atmosphere->fog);

    /* Without perspective the eye's z means nothing, so depth counts back from z = 0, and may be negative. */
    itg_vec4 eye = view->fov > 0 ? itg_v4(itg_sub(view->position, itg_v3(0, 0, plane->z)), 1) : (itg_vec4){0};
    float start = atmosphere->fog.start + (view->fov > 0 ? 0 : plane->z);
    itg_effect effect = {
        "light/ambient",
        .blend = ITG_BLEND_OPAQUE,
        .arguments = {itg_v4(atmosphere->ambient, 0), {atmosphere->fog.density, start, layer.x, layer.y}, eye},
    };
    itg_effect_fill(effects, &effect, maps->mosaic.maps.items[plane->map].placed);
}

static void draw_box(const itg_light_maps *maps, itg_effects *effects, const itg_lit_box *box, int index) {
    const itg_mapped_plane *plane = &maps->planes[index];
    itg_rect area = itg_rect_of(box->box), reach = itg_rect_grown(area, box->fade);
    if (plane->map == NO_MAP || !box_touches(box, plane))
        return;

    itg_vec2 half = {area.width / 2, area.height / 2}, centre = {area.x + half.x, area.y + half.y};
    itg_vec4 shade = {.w = box->shade}, light = index == air_of(maps) ? shade : itg_v4(box->color, box->shade);
    itg_effect effect = {"light/box", .blend = ITG_BLEND_ALPHA,
                         .arguments = {light, {half.x, half.y, gap_to(box, plane->z), box->fade}}};
    itg_effect_fill(effects, &effect, itg_mosaic_part(&maps->mosaic, plane->map, reach, centre));

    effect.arguments[0] = shade;
    if (plane->bearings != NO_MAP)
        itg_effect_fill(effects, &effect, itg_mosaic_part(&maps->mosaic, plane->bearings, reach, centre));
}

/* The arguments of data/shaders/light/lamp.glsl. */
enum { LIGHT, LAMP, CONE, AXIS, OUTWARD_MASK, PROJECTED_MASK = OUTWARD_MASK + 2, BLUR = PROJECTED_MASK + 2 };

static void use_mask(itg_effect *effect, int argument, const itg_shadows *shadows, int mask) {
    effect->textures[0] = itg_smoothly(&shadows->mosaic.target);
    effect->arguments[argument] =
        itg_mosaic_placement(&shadows->mosaic, mask, itg_xy(shadows->masks.items[mask].lamp->position));
    effect->arguments[argument + 1] = itg_mosaic_limits(&shadows->mosaic, mask);
}

static void use_masks(itg_effect *effect, const itg_shadows *shadows, const itg_beam *beam) {
    if (beam->outward != ITG_NO_MASK) {
        effect->options[0] = "OUTWARD";
        use_mask(effect, OUTWARD_MASK, shadows, beam->outward);
    }
    if (beam->projected != ITG_NO_MASK) {
        effect->options[1] = "PROJECTED";
        use_mask(effect, PROJECTED_MASK, shadows, beam->projected);

        itg_vec4 scale = effect->arguments[PROJECTED_MASK];
        float blur =
            itg_max(shadows->masks.items[beam->projected].blur, shadows->mosaic.maps.items[beam->projected].texel);
        effect->arguments[BLUR] = (itg_vec4){blur * scale.x, blur * scale.y};
    }
}

static void draw_beam(const itg_light_maps *maps, itg_effects *effects, const itg_beam *beam) {
    const itg_lamp *lamp = beam->lamp;
    const itg_mapped_plane *plane = &maps->planes[beam->plane];
    if (plane->map == NO_MAP)
        return;

    float strength = beam->plane == air_of(maps) ? shaft_strength(maps->pass) * lamp->shafts : 1;

    itg_effect effect = {"light/lamp", .blend = ITG_BLEND_ADDITIVE};
    effect.arguments[LIGHT] = itg_v4(itg_scale(lamp->color, strength), 1 - lamp->ambient);
    effect.arguments[LAMP] = lamp->directional ? itg_v4(itg_negate(lamp->direction), 0)
                                               : (itg_vec4){0, 0, height_above(maps, lamp, beam->plane), 1};
    effect.arguments[CONE] = (itg_vec4){lamp->cos_outer, lamp->cos_inner, lamp->directional ? 0 : 1 / lamp->radius};
    effect.arguments[AXIS] = itg_v4(lamp->direction, 0);
    use_masks(&effect, &maps->shadows, beam);
    itg_effect_fill(effects, &effect, itg_mosaic_part(&maps->mosaic, plane->map, beam->area, itg_xy(lamp->position)));

    effect.options[2] = "BEARING";
    if (plane->bearings != NO_MAP)
        itg_effect_fill(effects, &effect,
                        itg_mosaic_part(&maps->mosaic, plane->bearings, beam->area, itg_xy(lamp->position)));
}

/* Those with the same kinds of mask come together, as they share a shader. */
static void draw_beams(const itg_light_maps *maps, itg_effects *effects, bool directional) {
    for (int kinds = 0; kinds < 4; kinds++)
        itg_each (beam, &maps->beams)
            if (beam->lamp->directional == directional &&
                (beam->outward != ITG_NO_MASK) + 2 * (beam->projected != ITG_NO_MASK) == kinds)
                draw_beam(maps, effects, beam);
}

static void draw_maps(const itg_light_maps *maps, itg_effects *effects) {
    for (int i = 0; i < air_of(maps); i++)
        if (maps->planes[i].map != NO_MAP)
            draw_ambient(maps, effects, &maps->planes[i]);

    draw_beams(maps, effects, true);
    itg_each (box, &maps->pass->lighting->boxes)
        for (int i = 0; i <= air_of(maps); i++)
            draw_box(maps, effects, box, i);
    draw_beams(maps, effects, false);
}

void itg_light_maps_draw(itg_light_maps *maps, itg_effects *effects, const itg_pass *pass, float rows) {
    maps->pass = pass;
    maps->beams.count = 0;
    find_planes(maps, rows);
    itg_shadows_begin(&maps->shadows, pass->lighting);
    itg_each (lamp, &pass->lighting->lamps)
        find_beams(maps, lamp);
    ask_for_maps(maps);

    if (!itg_shadows_draw(&maps->shadows, effects))
        itg_each (beam, &maps->beams)
            beam->outward = beam->projected = ITG_NO_MASK;

    maps->drawn = itg_mosaic_begin(&maps->mosaic, effects->gpu, ITG_GPU_HDR);
    if (maps->drawn)
        draw_maps(maps, effects);
}

/* ---- Using them ---- */

static void put(itg_uniforms *uniforms, int index, itg_vec4 value) {
    memcpy(uniforms->values[index], &value, sizeof value);
}

unsigned itg_light_maps_apply(const itg_light_maps *maps, const itg_batch *batch, itg_uniforms *uniforms,
                              itg_gpu_binding *texture) {
    const itg_lighting *lighting = maps->pass->lighting;
    const itg_fog *fog = &lighting->atmosphere.fog;
    const itg_mapped_plane *plane = &maps->planes[itg_light_plane_of(lighting, batch->z)];
    put(uniforms, ITG_UNIFORM_FOG, batch->material.blend == ITG_BLEND_ADDITIVE ? (itg_vec4){0} : itg_v4(fog->color, 0));
    if (!maps->drawn || plane->map == NO_MAP) {
        put(uniforms, ITG_UNIFORM_EVEN_LIGHT,
            itg_v4(plane->even_light, fog->density * itg_max(-plane->z - fog->start, 0)));
        put(uniforms, ITG_UNIFORM_FOG_LAYER, fog_layer(fog));
        return ITG_SHADE_EVEN;
    }

    itg_vec4 limits = itg_mosaic_limits(&maps->mosaic, plane->map);
    itg_vec4 bearings = plane->bearings == NO_MAP ? limits : itg_mosaic_limits(&maps->mosaic, plane->bearings);
    put(uniforms, ITG_UNIFORM_LIGHT_MAP, itg_mosaic_placement(&maps->mosaic, plane->map, itg_v2(0, 0)));
    put(uniforms, ITG_UNIFORM_LIGHT_LIMITS, limits);
    put(uniforms, ITG_UNIFORM_BEARINGS, (itg_vec4){bearings.x - limits.x, bearings.y - limits.y});
    *texture = itg_smoothly(&maps->mosaic.target);
    return ITG_SHADE_MAPPED;
}

void itg_light_maps_add_shafts(const itg_light_maps *maps, itg_effects *effects, const itg_gpu_target *target,
                               itg_rect piece) {
    const itg_view *view = &maps->pass->view;
    int map = maps->planes[air_of(maps)].map;
    itg_vec3 origin, right, top;
    if (!maps->drawn || map == NO_MAP || !itg_view_point(view, itg_v2(piece.x, piece.y + piece.height), 0, &origin) ||
        !itg_view_point(view, itg_v2(piece.x + piece.width, piece.y + piece.height), 0, &right) ||
        !itg_view_point(view, itg_v2(piece.x, piece.y), 0, &top))
        return;

    itg_effect effect = {
        "light/shafts",
        .blend = ITG_BLEND_ADDITIVE,
        .textures = {itg_smoothly(&maps->mosaic.target)},
        .arguments = {itg_v4(origin, 0),
                      {right.x - origin.x, right.y - origin.y, top.x - origin.x, top.y - origin.y},
                      itg_mosaic_placement(&maps->mosaic, map, itg_v2(0, 0)),
                      fog_layer(&maps->pass->lighting->atmosphere.fog)},
    };
    itg_effect_fill(effects, &effect, itg_whole_target(target));
}
