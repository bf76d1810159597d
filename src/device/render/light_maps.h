/* The light that falls on each plane of a lit pass, worked out at a reduced resolution. What is drawn then reads its
 * light and its fog in one look-up, however many lamps there are. */
#pragma once

#include "device/render/shadows.h"
#include "device/render/uniforms.h"

/* One more, after the pass's own, is the air in which shafts are seen. */
typedef struct {
    itg_rect area;
    float z, texel;
    bool detailed;       /* the light on it changes from place to place */
    itg_vec3 even_light; /* on one that is not, and so needs no map */
    int map, bearings;   /* in the mosaic. The second holds the way that the light comes from, for normal maps */
} itg_mapped_plane;

/* One lamp on one plane. */
typedef struct {
    const itg_lamp *lamp;
    int plane;
    itg_rect area;
    int outward, projected; /* masks */
} itg_beam;

/* A zeroed one is ready. */
typedef struct {
    const itg_pass *pass;
    itg_mapped_plane planes[ITG_MAX_LIGHT_PLANES + 1];
    ITG_ARRAY(itg_beam) beams;
    itg_shadows shadows;
    itg_mosaic mosaic;
    bool drawn;
} itg_light_maps;

void itg_light_maps_free(itg_light_maps *maps, itg_gpu *gpu);

/* Each map has about `rows` texels from the top of the view to its bottom. Leaves another target being drawn to. */
void itg_light_maps_draw(itg_light_maps *maps, itg_effects *effects, const itg_pass *pass, float rows);

/* Fills in what a lit batch of that pass needs. Returns ITG_SHADE_MAPPED or ITG_SHADE_EVEN. */
unsigned itg_light_maps_apply(const itg_light_maps *maps, const itg_batch *batch, itg_uniforms *uniforms,
                              itg_gpu_binding *texture);
/* Adds any light shafts over all of a target that is being drawn to, and that shows `piece` of the frame. */
void itg_light_maps_add_shafts(const itg_light_maps *maps, itg_effects *effects, const itg_gpu_target *target,
                               itg_rect piece);
