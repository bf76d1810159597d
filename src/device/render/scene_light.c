#include "device/render/scene_light.h"

enum { SHADOW_ATLAS, CELL_TABLE, PANORAMA };

/* A second directional light is a lamp this many metres away that never fades. */
#define FAR_AWAY 1e6f
/* The sun's shadows are as soft as they would be this many metres from what casts them. */
#define SUN_BLUR_DISTANCE 2.5f

void itg_scene_light_free(itg_scene_light *light, itg_gpu *gpu) {
    itg_array_free(&light->lamps);
    itg_array_free(&light->boxes);
    itg_gpu_buffer_free(gpu, &light->buffer);
    itg_gpu_texture_free(gpu, &light->table);
}

static void describe_view(itg_scene_block *block, const itg_view *view) {
    itg_vec3 ahead = itg_rotate(view->rotation, itg_v3(0, 0, -1));
    block->eye = view->fov > 0 ? itg_v4(view->position, 1) : itg_v4(itg_negate(ahead), 0);
    block->ahead = itg_v4(ahead, -itg_dot(ahead, view->position));
}

/* `ambient` says how much light there is, and the sky only where it comes from and in what colours. */
static void describe_air(itg_scene_block *block, const itg_lighting *lighting) {
    const itg_atmosphere *air = &lighting->atmosphere;
    itg_sky_glow glow = itg_glow_of_sky(lighting);
    float mean = itg_luminance(glow.mean), share = mean > 1e-6f ? air->sky.light : 0;
    itg_vec3 weight = itg_scale(air->ambient, share / itg_max(mean, 1e-6f));

    float reflected = itg_min(2 * itg_luminance(air->ambient) / itg_max(mean, 1e-6f), 1);
    block->ambient = itg_v4(itg_add_scaled(itg_mul(glow.mean, weight), air->ambient, 1 - share), reflected);
    block->ambient_slopes[0] = itg_v4(itg_mul(glow.x, weight), 0);
    block->ambient_slopes[1] = itg_v4(itg_mul(glow.y, weight), 0);
    block->ambient_slopes[2] = itg_v4(itg_mul(glow.z, weight), 0);

    float levels = itg_max(log2f(itg_texture_whole(lighting->sky_image).height) - 2, 0);
    block->zenith = itg_v4(air->sky.zenith, air->sky.brightness);
    block->horizon = itg_v4(air->sky.horizon, levels);
    block->ground = itg_v4(air->sky.ground, 0);
    block->fog = itg_v4(air->fog.color, air->fog.density);
    block->fog_shape = (itg_vec4){air->fog.start, air->fog.height, air->fog.fade > 0 ? 1 / air->fog.fade : 0};
}

static float distance_to(const itg_lit_box *box, itg_vec3 point) {
    return itg_length(itg_sub(point, itg_lower(itg_upper(point, box->box.min), box->box.max)));
}

/* The nearest ones, in their own order. */
static unsigned describe_boxes(itg_scene_light *light, const itg_pass *pass) {
    light->boxes.count = 0;
    itg_each (box, &pass->lighting->boxes) {
        itg_push(&light->boxes, *box);
        if (light->boxes.count <= ITG_SCENE_BOXES)
            continue;

        int farthest = 0;
        for (int i = 1; i < light->boxes.count; i++)
            if (distance_to(&light->boxes.items[i], pass->view.position) >
                distance_to(&light->boxes.items[farthest], pass->view.position))
                farthest = i;
        itg_remove(&light->boxes, farthest);
    }

    for (int i = 0; i < light->boxes.count; i++) {
        const itg_lit_box *box = &light->boxes.items[i];
        light->block.boxes[i][0] = itg_v4(box->box.min, box->fade);
        light->block.boxes[i][1] = itg_v4(box->box.max, box->shade);
        light->block.boxes[i][2] = itg_v4(box->color, 0);
    }
    light->block.ground.w = (float)light->boxes.count;
    return light->boxes.count > 0 ? ITG_SHADE_BOXES : 0;
}

/* The brightest directional light with shadows, or else the brightest; or NULL. */
static const itg_lamp *sun_of(const itg_lighting *lighting) {
    const itg_lamp *sun = NULL;
    itg_each (lamp, &lighting->lamps)
        if (lamp->directional &&
            (!sun || lamp->shadows > sun->shadows ||
             (lamp->shadows == sun->shadows && itg_luminance(lamp->color) > itg_luminance(sun->color))))
            sun = lamp;
    return sun;
}

static itg_scene_lamp lamp_of(const itg_lamp *lamp, const itg_view *view) {
    return (itg_scene_lamp){
        .place = lamp->directional ? itg_v4(itg_add_scaled(view->position, lamp->direction, -FAR_AWAY), 0)
                                   : itg_v4(lamp->position, 1 / lamp->radius),
        .color = itg_v4(lamp->color, 0),
        .axis = itg_v4(lamp->direction, lamp->cos_outer),
        .shape = {1 / (lamp->cos_inner - lamp->cos_outer), 1, 1, 1},
        .map.z = lamp->shafts,
    };
}

static bool wants_map(const itg_lamp *lamp) {
    return lamp->shadows && !lamp->directional;
}

static unsigned shadow_lamps(itg_scene_light *light, itg_shadow_maps *maps, bool hurried) {
    int chosen[ITG_SHADOWED_LAMPS], count = 0;
    for (int i = 0; i < light->lamps.count && count < ITG_SHADOWED_LAMPS; i++) {
        if (wants_map(light->lamps.items[i].lamp)) {
            itg_shadow_claim(maps, light->lamps.items[i].lamp);
            chosen[count++] = i;
        }
    }

    for (int i = 0; i < count; i++) {
        /* The maps of a lamp that shines all round need not turn with it. */
        itg_lamp lamp = *light->lamps.items[chosen[i]].lamp;
        lamp.direction = lamp.cos_outer < -1 ? itg_v3(0, 0, 1) : lamp.direction;
        itg_lamp_map map = itg_shadow_lamp(maps, &lamp, hurried && (maps->turn + i) % (2 * i + 1) != 0);

        itg_scene_lamp *shown = &light->block.lamps[chosen[i] + 1];
        shown->color.w = 1 - lamp.ambient;
        shown->axis = itg_v4(lamp.direction, lamp.cos_outer);
        shown->shape = (itg_vec4){shown->shape.x, itg_min(1 + 4 * lamp.source, 3.5f), map.zoom, map.side};
        shown->map = (itg_vec4){map.corner.x, map.corner.y, lamp.shafts};
    }
    return count > 0 ? ITG_SHADE_LAMP_SHADOWS : 0;
}

static unsigned cast_shadows(itg_scene_light *light, itg_shadow_maps *maps, itg_solid_painter *painter,
                             const itg_scene_job *job, const itg_lamp *sun) {
    bool wanted = sun && sun->shadows;
    itg_each (seen, &light->lamps)
        wanted |= wants_map(seen->lamp);
    if (!wanted || !itg_shadow_maps_begin(maps, painter, job->pass))
        return 0;

    unsigned variant = shadow_lamps(light, maps, job->hurried) | (job->lean ? 0 : ITG_SHADE_SOFT_SHADOWS);
    if (sun && sun->shadows) {
        light->block.sun = itg_shadow_sun(maps, sun, &job->pass->view);
        variant |= ITG_SHADE_SUN_SHADOW;
    }
    painter->textures[SHADOW_ATLAS] =
        (itg_gpu_binding){maps->atlas.depth, .sampler = itg_gpu_shadow_sampler(painter->effects->gpu)};
    return variant;
}

void itg_scene_light_prepare(itg_scene_light *light, itg_shadow_maps *maps, itg_solid_painter *painter,
                             const itg_scene_job *job) {
    itg_gpu *gpu = painter->effects->gpu;
    const itg_lighting *lighting = job->pass->lighting;
    const itg_lamp *sun = sun_of(lighting);
    itg_scene_block *block = &light->block;
    describe_view(block, &job->pass->view);
    describe_air(block, lighting);
    block->sun_color = sun ? itg_v4(sun->color, 1 - sun->ambient) : (itg_vec4){0};
    block->to_sun = sun ? itg_v4(itg_negate(sun->direction), sun->source * SUN_BLUR_DISTANCE) : (itg_vec4){0, 1};
    light->sun_shafts = sun ? sun->shafts : 0;

    itg_find_lamp_cells(light, job, sun);
    block->lamps[0] = (itg_scene_lamp){.axis = {0, 0, 1}, .shape = {1, 1, 1, 1}};
    for (int i = 0; i < light->lamps.count; i++)
        block->lamps[i + 1] = lamp_of(light->lamps.items[i].lamp, &job->pass->view);
    painter->lighting |= ITG_SHADE_SPATIAL | describe_boxes(light, job->pass);
    painter->lighting |= cast_shadows(light, maps, painter, job, sun);
    itg_gpu_buffer_write(gpu, &light->buffer, ITG_GPU_SCENE, block, sizeof *block);

    if (light->lamps.count > 0) {
        itg_gpu_table_write(gpu, &light->table, (const uint8_t *)light->cells, ITG_CELL_COLUMNS * ITG_CELL_LAMPS,
                            ITG_CELL_SLICES * ITG_CELL_ROWS);
        painter->textures[CELL_TABLE] = (itg_gpu_binding){light->table, {ITG_FILTER_NEAREST, ITG_WRAP_CLAMP}};
        painter->lighting |= ITG_SHADE_LAMPS;
    }
    if (lighting->sky_image) {
        uint32_t sampler = itg_gpu_map_sampler(gpu, ITG_FILTER_MIPMAP, ITG_WRAP_REPEAT, ITG_WRAP_CLAMP);
        painter->textures[PANORAMA] =
            (itg_gpu_binding){itg_resident_map(painter->effects->residents, lighting->sky_image), .sampler = sampler};
        painter->lighting |= ITG_SHADE_PANORAMA;
    }
}
