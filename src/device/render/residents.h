/* What the renderer keeps on the device: a canvas's textures and cached meshes, and shaders by name. Each is made when
 * it is first wanted, made again when its source changes, and shared by every view. */
#pragma once

#include "device/gpu/gpu.h"

typedef struct {
    itg_gpu *gpu;
    itg_library *library;
    int64_t frame;
    int uploads;        /* in this frame */
    int64_t slab_bytes; /* sent in this frame */
    itg_map textures, meshes, slabs, shaders;
    itg_gpu_texture white;
} itg_residents;

/* Fails if the engine's own shaders do not compile. Stop it even then. */
bool itg_residents_start(itg_residents *residents, itg_gpu *gpu, itg_library *library, itg_error *error);
void itg_residents_stop(itg_residents *residents);
/* Drops the textures and meshes that have long gone unused. */
void itg_residents_next_frame(itg_residents *residents);

/* White for NULL. */
itg_gpu_texture itg_resident_texture(itg_residents *residents, const itg_texture *texture);
itg_gpu_mesh itg_resident_mesh(itg_residents *residents, const itg_cached_mesh *mesh);

/* An image as a material's map: with mipmaps, and not premultiplied. */
itg_gpu_texture itg_resident_map(itg_residents *residents, const itg_texture *texture);
/* The name of a buffer that holds the slab as it is now. */
uint32_t itg_resident_slab(itg_residents *residents, const itg_slab *slab, itg_gpu_buffer_kind kind);

/* A shader's variant is a set of these, each defined in its source as ITG_NAME. With none it is full-bright. */
enum {
    ITG_SHADE_LINEAR = 1 << 0,
    ITG_SHADE_MAPPED = 1 << 1,
    ITG_SHADE_EVEN = 1 << 2,
    ITG_SHADE_BUMPY = 1 << 3,
    ITG_SHADE_EMISSIVE = 1 << 4,
    ITG_SHADE_OCCLUDED = 1 << 5, /* it is hidden by the depths of an earlier picture */

    /* The light of a 3D view, from data/shaders/solid/light.glsl. */
    ITG_SHADE_SPATIAL = 1 << 6,
    ITG_SHADE_SUN_SHADOW = 1 << 7,
    ITG_SHADE_LAMPS = 1 << 8,
    ITG_SHADE_LAMP_SHADOWS = 1 << 9,
    ITG_SHADE_SOFT_SHADOWS = 1 << 10,
    ITG_SHADE_BOXES = 1 << 11,
    ITG_SHADE_PANORAMA = 1 << 12,

    /* Solids. */
    ITG_SHADE_FIRST_MAP = 1 << 13, /* and the next four, in the order of itg_material_map_kind */
    ITG_SHADE_MASKED = 1 << 18,
    ITG_SHADE_BLENDED = 1 << 19,
    ITG_SHADE_DEPTH_ONLY = 1 << 20,
    ITG_SHADE_HEADLIGHT = 1 << 21,
};

/* The last version of the material's shader that compiled, or else the usual shader. */
itg_gpu_program itg_resident_program(itg_residents *residents, const itg_material *material, unsigned variant);

/* Three of the engine's own files, named as shaders are, and names to define in both stages, any of which may be NULL.
 */
typedef struct {
    const char *vertex, *preamble, *file;
    const char *options[3];
    unsigned variant;
} itg_engine_shader;

/* None, and a problem in the log, if the device refuses it. */
itg_gpu_program itg_resident_engine_program(itg_residents *residents, const itg_engine_shader *shader);
