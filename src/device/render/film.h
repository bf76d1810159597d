/* The linear HDR picture that a lit pass is drawn on, and its development: bloom, exposure and tone mapping. */
#pragma once

#include "device/render/effects.h"

enum { ITG_MAX_BLOOM_LEVELS = 6 };

/* A zeroed one is ready. */
typedef struct {
    itg_gpu_target scene, print, bloom[ITG_MAX_BLOOM_LEVELS];
    itg_gpu_target air, misty; /* the light shafts of a 3D view, and the scene with them */
    bool opaque, has_shafts;
    const itg_pass *pass; /* what is on it, for the caller to note */
} itg_film;

void itg_film_free(itg_film *film, itg_gpu *gpu);

/* Sends the draws that follow to `scene`, which is filled with an sRGB colour. */
bool itg_film_begin(itg_film *film, itg_gpu *gpu, itg_gpu_target_def def, itg_color backdrop);
/* Stretches the picture over some pixels of `target`, counted from its top left, and leaves that being drawn to. With
 * no atmosphere it is a full-bright picture, which is only copied. */
void itg_film_develop(itg_film *film, itg_effects *effects, const itg_atmosphere *atmosphere,
                      const itg_gpu_target *target, itg_rect pixels);
