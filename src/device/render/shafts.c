#include "device/render/shafts.h"

enum {
    MAX_LAMPS = 16, /* the most important are the ones that show */
    STEPS = 32,     /* along a line of sight, for each light */
    LEAN_STEPS = 10,
};

static int lamps_that_show(const itg_scene_light *light) {
    int count = itg_mini(light->lamps.count, MAX_LAMPS);
    while (count > 0 && light->lamps.items[count - 1].lamp->shafts == 0)
        count--;
    return count;
}

void itg_add_shafts(itg_film *film, const itg_solid_painter *painter, const itg_scene_light *light,
                    const itg_scene_job *job) {
    const itg_view *view = &job->pass->view;
    const itg_fog *fog = &job->pass->lighting->atmosphere.fog;
    float sun = painter->lighting & ITG_SHADE_SUN_SHADOW ? light->sun_shafts : 0;
    int lamps = lamps_that_show(light);
    if (view->fov <= 0 || fog->density * fog->shafts == 0 || (sun == 0 && lamps == 0))
        return;

    itg_gpu *gpu = painter->effects->gpu;
    int coarseness = job->lean ? 4 : 2;
    itg_gpu_target_def whole = {film->scene.width, film->scene.height, 1, ITG_GPU_HDR};
    itg_gpu_target_def coarse = {(whole.width - 1) / coarseness + 1, (whole.height - 1) / coarseness + 1, 1,
                                 ITG_GPU_HDR};
    if (!itg_gpu_target_fit(gpu, &film->air, coarse, NULL) || !itg_gpu_target_fit(gpu, &film->misty, whole, NULL))
        return;

    itg_gpu_resolve(gpu, &film->scene);
    itg_sampling exact = {ITG_FILTER_NEAREST, ITG_WRAP_CLAMP};
    itg_vec4 depths = {1 / view->near_plane, 1 / view->far_plane - 1 / view->near_plane};
    itg_sight_call march = {
        "solid/shafts",
        painter->lighting & (ITG_SHADE_SPATIAL | ITG_SHADE_SUN_SHADOW | ITG_SHADE_LAMP_SHADOWS | ITG_SHADE_BOXES),
        .image = {film->scene.depth, exact},
        .arguments = {{depths.x, depths.y, 1 / (float)coarse.width, 1 / (float)coarse.height},
                      {fog->shafts, sun, (float)lamps, job->lean ? LEAN_STEPS : STEPS}},
    };
    itg_gpu_resume(gpu, &film->air);
    itg_paint_sight(painter, view, job->piece, &march);

    itg_effect join = {
        "light/mist",
        .blend = ITG_BLEND_OPAQUE,
        .textures = {{film->scene.texture, exact}, {film->scene.depth, exact}, {film->air.texture, exact}},
        .arguments = {depths},
    };
    itg_gpu_resume(gpu, &film->misty);
    itg_effect_fill(painter->effects, &join, itg_whole_target(&film->misty));
    film->has_shafts = true;
}
