#include "device/render/film.h"

/* The bloom's pictures halve in size between about these heights, so its reach is a fixed share of the view. */
enum { TALLEST_BLOOM = 140, SHORTEST_BLOOM = 8 };

void itg_film_free(itg_film *film, itg_gpu *gpu) {
    itg_gpu_target_free(gpu, &film->scene);
    itg_gpu_target_free(gpu, &film->print);
    itg_gpu_target_free(gpu, &film->air);
    itg_gpu_target_free(gpu, &film->misty);
    for (int i = 0; i < ITG_MAX_BLOOM_LEVELS; i++)
        itg_gpu_target_free(gpu, &film->bloom[i]);
}

bool itg_film_begin(itg_film *film, itg_gpu *gpu, itg_gpu_target_def def, itg_color backdrop) {
    if (!itg_gpu_target_fit(gpu, &film->scene, def, NULL))
        return false;

    itg_vec3 light =
        def.format == ITG_GPU_HDR ? itg_linear_color(backdrop) : itg_v3(backdrop.r, backdrop.g, backdrop.b);
    film->opaque = backdrop.a >= 1;
    film->has_shafts = false;
    itg_gpu_begin(gpu, &film->scene, itg_premultiplied((itg_color){light.x, light.y, light.z, backdrop.a}));
    return true;
}

static itg_effect blur_of(const itg_gpu_target *source, float texels, itg_blend blend) {
    return (itg_effect){
        "light/blur",
        .blend = blend,
        .textures = {itg_smoothly(source)},
        .arguments = {{texels / (float)source->width, texels / (float)source->height}},
    };
}

/* Returns how many levels it made. */
static int shrink_bloom(itg_film *film, itg_effects *effects, const itg_gpu_target *source, itg_vec3 exposure) {
    int count = 0;
    for (; count < ITG_MAX_BLOOM_LEVELS && source->height >= 2 * SHORTEST_BLOOM; count++) {
        int divisor = count == 0 && source->height > 2 * TALLEST_BLOOM ? 4 : 2;
        itg_gpu_target *level = &film->bloom[count];
        itg_gpu_target_def def = {itg_maxi(source->width / divisor, 1), source->height / divisor, 1, ITG_GPU_HDR};
        if (!itg_gpu_target_fit(effects->gpu, level, def, NULL))
            break;

        itg_effect blur = blur_of(source, 1, ITG_BLEND_OPAQUE);
        blur.options[0] = count == 0 ? "EXCESS" : NULL;
        blur.arguments[1] = itg_v4(exposure, 0);
        itg_gpu_resume(effects->gpu, level);
        itg_effect_fill(effects, &blur, itg_whole_target(level));
        source = level;
    }
    return count;
}

/* Leaves the sum of every level in the first. */
static void grow_bloom(itg_film *film, itg_effects *effects, int count) {
    for (int i = count - 2; i >= 0; i--) {
        itg_effect blur = blur_of(&film->bloom[i + 1], 0.6f, ITG_BLEND_ADDITIVE);
        itg_gpu_resume(effects->gpu, &film->bloom[i]);
        itg_effect_fill(effects, &blur, itg_whole_target(&film->bloom[i]));
    }
}

static itg_effect development(itg_film *film, itg_effects *effects, const itg_atmosphere *atmosphere) {
    const itg_gpu_target *picture = film->has_shafts ? &film->misty : &film->scene;
    itg_gpu_binding exactly = {picture->texture, {ITG_FILTER_NEAREST, ITG_WRAP_CLAMP}};
    itg_gpu_resolve(effects->gpu, picture);
    if (!atmosphere)
        return (itg_effect){"light/copy", .textures = {exactly}};

    int levels = atmosphere->bloom > 0 ? shrink_bloom(film, effects, picture, atmosphere->exposure) : 0;
    grow_bloom(film, effects, levels);

    return (itg_effect){
        "light/develop",
        .options = {levels > 0 ? "BLOOM" : NULL, film->opaque ? NULL : "TRANSLUCENT"},
        .blend = ITG_BLEND_OPAQUE,
        .textures = {exactly, itg_smoothly(&film->bloom[0])},
        .arguments = {itg_v4(atmosphere->exposure, atmosphere->bloom / (float)itg_maxi(levels, 1))},
    };
}

void itg_film_develop(itg_film *film, itg_effects *effects, const itg_atmosphere *atmosphere,
                      const itg_gpu_target *target, itg_rect pixels) {
    itg_effect last = development(film, effects, atmosphere);

    /* Developing the few pixels and stretching the print costs far less than developing all the frame's. */
    itg_gpu_target_def small = {film->scene.width, film->scene.height, 1, ITG_GPU_COLOR};
    if (film->scene.height < (int)pixels.height && itg_gpu_target_fit(effects->gpu, &film->print, small, NULL)) {
        itg_gpu_resume(effects->gpu, &film->print);
        itg_effect_fill(effects, &last, itg_whole_target(&film->print));
        last = (itg_effect){"light/copy", .textures = {itg_smoothly(&film->print)}};
    }

    last.blend = film->opaque ? ITG_BLEND_OPAQUE : ITG_BLEND_ALPHA;
    pixels.y = (float)target->height - pixels.y - pixels.height;
    itg_gpu_resume(effects->gpu, target);
    itg_effect_fill(effects, &last, (itg_inset){{0, 0, 1, 1}, pixels});
}
