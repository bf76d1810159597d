#include "device/render/shadows.h"

/* A projected mask needs no more than this many texels across each half of its blur. */
#define TEXELS_IN_BLUR 2.5f
/* The sine of the widest angle by which a penumbra spreads. */
#define WIDEST_SPREAD 0.9f
#define LONGEST_MITRE 4.0f

void itg_shadows_free(itg_shadows *shadows, itg_gpu *gpu) {
    itg_mosaic_free(&shadows->mosaic, gpu);
    itg_gpu_mesh_free(gpu, &shadows->mesh);
    itg_array_free(&shadows->masks);
    itg_array_free(&shadows->thrown);
    itg_array_free(&shadows->near);
    itg_array_free(&shadows->vertices);
}

void itg_shadows_begin(itg_shadows *shadows, const itg_lighting *lighting) {
    shadows->lighting = lighting;
    shadows->mosaic.maps.count = shadows->masks.count = shadows->thrown.count = shadows->vertices.count = 0;
}

/* ---- Choosing the casters ---- */

void itg_shadows_take_lamp(itg_shadows *shadows, const itg_lamp *lamp) {
    shadows->lamp = lamp;
    shadows->near.count = 0;
    if (!lamp->shadows)
        return;

    itg_each (caster, &shadows->lighting->casters) {
        itg_vec3 away =
            itg_sub(itg_lower(itg_upper(lamp->position, caster->bounds.min), caster->bounds.max), lamp->position);
        if (lamp->directional || itg_dot(away, away) < lamp->radius * lamp->radius)
            itg_push(&shadows->near, caster);
    }
}

static int add_mask(itg_shadows *shadows, itg_shadow_mask mask, itg_rect area, float texel) {
    mask.lamp = shadows->lamp;
    mask.shadow_count = shadows->thrown.count - mask.first_shadow;
    if (mask.shadow_count == 0)
        return ITG_NO_MASK;

    itg_push(&shadows->masks, mask);
    return itg_mosaic_ask(&shadows->mosaic, area, texel);
}

int itg_shadows_outward(itg_shadows *shadows, itg_rect area, float texel) {
    itg_shadow_mask mask = {.outward = true, .first_shadow = shadows->thrown.count};
    itg_each (caster, &shadows->near)
        if (itg_caster_spans(*caster, shadows->lamp->position.z))
            itg_push(&shadows->thrown, (itg_thrown_shadow){*caster});
    return add_mask(shadows, mask, area, texel);
}

static itg_vec2 project(const itg_projection *projection, itg_vec2 point) {
    return itg_add2(itg_scale2(point, projection->scale), projection->shift);
}

static itg_rect projected_bounds(const itg_thrown_shadow *shadow) {
    itg_rect bounds = itg_rect_of(shadow->caster->bounds);
    itg_vec2 corner = project(&shadow->projection, itg_v2(bounds.x, bounds.y));
    float scale = shadow->projection.scale;
    return (itg_rect){corner.x, corner.y, bounds.width * scale, bounds.height * scale};
}

/* One blur serves the whole mask. The least is taken, as a caster close to the lamp would smear all the others. */
int itg_shadows_projected(itg_shadows *shadows, itg_light_plane plane, itg_rect area, float texel) {
    itg_shadow_mask mask = {.blur = INFINITY, .first_shadow = shadows->thrown.count};
    itg_aabb covered = ITG_AABB_EMPTY;
    itg_each (caster, &shadows->near) {
        itg_thrown_shadow shadow = {*caster};
        if (!itg_project_caster(shadows->lamp, *caster, plane, &shadow.projection))
            continue;

        itg_rect bounds = itg_rect_overlap(projected_bounds(&shadow), itg_rect_grown(area, shadow.projection.blur));
        if (itg_rect_is_empty(bounds))
            continue;

        covered = itg_aabb_union(covered, itg_rect_bounds(bounds));
        mask.blur = itg_min(mask.blur, shadow.projection.blur);
        itg_push(&shadows->thrown, shadow);
    }

    /* Doubling keeps the texels fixed in the world while the blur changes a little. */
    while (mask.blur < INFINITY && 2 * texel * TEXELS_IN_BLUR <= mask.blur)
        texel *= 2;
    return add_mask(shadows, mask, itg_rect_overlap(itg_rect_of(covered), itg_rect_grown(area, mask.blur)), texel);
}

/* ---- Their triangles, counted from the mask's corner ---- */

static void add_triangle(itg_shadows *shadows, itg_vec2 a, itg_vec2 b, itg_vec2 c, itg_vec4 extra) {
    itg_reserve(&shadows->vertices, shadows->vertices.count + 3);
    itg_effect_vertex *vertices = shadows->vertices.items + shadows->vertices.count;
    vertices[0] = (itg_effect_vertex){{a.x, a.y}, extra};
    vertices[1] = (itg_effect_vertex){{b.x, b.y}, extra};
    vertices[2] = (itg_effect_vertex){{c.x, c.y}, extra};
    shadows->vertices.count += 3;
}

static void add_projected(itg_shadows *shadows, const itg_thrown_shadow *shadow, itg_rect area) {
    itg_projection projection = shadow->projection;
    projection.shift = itg_sub2(projection.shift, itg_v2(area.x, area.y));
    for (int i = 0; i < shadow->caster->face_count; i++) {
        const itg_vec2 *corners = shadows->lighting->faces.items[shadow->caster->first_face + i].corners;
        add_triangle(shadows, project(&projection, corners[0]), project(&projection, corners[1]),
                     project(&projection, corners[2]), (itg_vec4){0});
    }
}

static itg_vec2 unit(itg_vec2 vector) {
    return itg_scale2(vector, 1 / itg_max(itg_length2(vector), 1e-12f));
}

/* The way that the outer rim of the penumbra runs from the end of an edge. `onward` points off that end, and `side` is
 * 1 where the shadow lies to the left of it. The rim never turns back past the edge's own line. */
static itg_vec2 rim(const itg_lamp *lamp, itg_vec2 end, itg_vec2 onward, float side) {
    itg_vec2 towards = itg_towards_lamp(lamp, end), away = itg_scale2(unit(towards), -1);
    float sine = itg_min(lamp->source / itg_length2(towards), WIDEST_SPREAD), cosine = sqrtf(1 - sine * sine);
    itg_vec2 turned = itg_add2(itg_scale2(away, cosine), itg_scale2(itg_v2(away.y, -away.x), sine * side));
    return itg_cross2(onward, turned) * side > 0 ? turned : onward;
}

/* How far a corner moves along one side as both its sides move out by 1, from the cosine of the turn between them. */
static float mitre(float cosine) {
    return sqrtf(itg_clamp((1 - cosine) / itg_max(1 + cosine, 1e-6f), 0, LONGEST_MITRE * LONGEST_MITRE));
}

/* A pentagon that holds all that the edge shadows of the area, with a texel to spare for the shader's least blur. */
static void add_edge(itg_shadows *shadows, const itg_lamp *lamp, itg_caster_edge edge, itg_rect area, float texel) {
    itg_vec2 along = unit(itg_sub2(edge.to, edge.from)), corner = {area.x, area.y};
    itg_vec2 first_rim = rim(lamp, edge.from, itg_scale2(along, -1), 1), last_rim = rim(lamp, edge.to, along, -1);
    itg_vec2 middle = unit(itg_add2(itg_add2(first_rim, last_rim), itg_scale2(itg_v2(along.y, -along.x), 1e-3f)));

    itg_vec2 from = itg_sub2(edge.from, corner), to = itg_sub2(edge.to, corner);
    itg_vec2 centre = {area.width / 2, area.height / 2};
    float length =
        1.5f * (itg_max(itg_length2(itg_sub2(from, centre)), itg_length2(itg_sub2(to, centre))) + itg_length2(centre));

    itg_vec2 inward = {-along.y * texel, along.x * texel};
    itg_vec2 first = itg_add2(itg_add2(from, inward), itg_scale2(along, -texel * mitre(-itg_dot2(along, first_rim))));
    itg_vec2 last = itg_add2(itg_add2(to, inward), itg_scale2(along, texel * mitre(itg_dot2(along, last_rim))));
    itg_vec2 far_middle = itg_add2(itg_scale2(itg_add2(from, to), 0.5f), itg_scale2(middle, length));
    itg_vec4 ends = {from.x, from.y, to.x, to.y};
    add_triangle(shadows, first, itg_add2(first, itg_scale2(first_rim, length)), far_middle, ends);
    add_triangle(shadows, first, far_middle, last, ends);
    add_triangle(shadows, last, far_middle, itg_add2(last, itg_scale2(last_rim, length)), ends);
}

static bool within_reach(const itg_lamp *lamp, itg_caster_edge edge) {
    itg_vec2 along = itg_sub2(edge.to, edge.from), towards = itg_towards_lamp(lamp, edge.from);
    itg_vec2 gap =
        itg_sub2(towards, itg_scale2(along, itg_clamp(itg_dot2(towards, along) / itg_dot2(along, along), 0, 1)));
    return lamp->directional || itg_dot2(gap, gap) < lamp->radius * lamp->radius;
}

static float texel_of(itg_inset placed) {
    return placed.area.width / placed.pixels.width;
}

static void add_outward(itg_shadows *shadows, const itg_lamp *lamp, const itg_caster *caster, itg_inset placed) {
    for (int i = 0; i < caster->edge_count; i++) {
        itg_caster_edge edge = shadows->lighting->edges.items[caster->first_edge + i];
        if (itg_edge_turns_away(lamp, edge) && within_reach(lamp, edge))
            add_edge(shadows, lamp, edge, placed.area, texel_of(placed));
    }
}

static void add_mask_triangles(itg_shadows *shadows, itg_shadow_mask *mask, itg_inset placed) {
    mask->first_vertex = shadows->vertices.count;
    for (int i = 0; i < mask->shadow_count; i++) {
        const itg_thrown_shadow *shadow = &shadows->thrown.items[mask->first_shadow + i];
        if (mask->outward)
            add_outward(shadows, mask->lamp, shadow->caster, placed);
        else
            add_projected(shadows, shadow, placed.area);
    }
    mask->vertex_count = shadows->vertices.count - mask->first_vertex;
}

/* ---- Drawing ---- */

static void draw_mask(itg_shadows *shadows, itg_effects *effects, const itg_shadow_mask *mask, itg_inset placed) {
    itg_effect effect = {"light/projected_shadow", .blend = ITG_BLEND_OPAQUE};
    if (mask->outward) {
        itg_vec2 towards = itg_towards_lamp(mask->lamp, itg_v2(placed.area.x, placed.area.y));
        effect = (itg_effect){
            "light/outward_shadow",
            .blend = ITG_BLEND_ADDITIVE,
            .arguments = {{towards.x, towards.y, !mask->lamp->directional, mask->lamp->source}, {texel_of(placed)}},
        };
    }

    placed.area.x = placed.area.y = 0;
    itg_effect_triangles(effects, &effect, placed, shadows->mesh, mask->first_vertex, mask->vertex_count);
}

bool itg_shadows_draw(itg_shadows *shadows, itg_effects *effects) {
    if (!itg_mosaic_begin(&shadows->mosaic, effects->gpu, ITG_GPU_MASK))
        return false;

    const itg_mosaic_map *maps = shadows->mosaic.maps.items;
    for (int i = 0; i < shadows->masks.count; i++)
        add_mask_triangles(shadows, &shadows->masks.items[i], maps[i].placed);
    itg_gpu_mesh_write_vectors(effects->gpu, &shadows->mesh, shadows->vertices.items, 2, shadows->vertices.count);

    /* One kind and then the other, as a change of shader costs more than a draw. */
    for (int outward = 0; outward < 2; outward++)
        for (int i = 0; i < shadows->masks.count; i++)
            if (shadows->masks.items[i].outward == outward)
                draw_mask(shadows, effects, &shadows->masks.items[i], maps[i].placed);
    return true;
}
