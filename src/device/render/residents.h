/* What the renderer keeps on the device: a canvas's textures and cached meshes, and shaders by name. Each is made when
 * it is first wanted, made again when its source changes, and shared by every view. */
#pragma once

#include "device/gpu/gpu.h"

typedef struct {
    itg_gpu *gpu;
    itg_library *library;
    int64_t frame;
    int uploads; /* in this frame */
    itg_map textures, meshes, shaders;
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

/* What a shader does after `shade`. With none of them it is full-bright. */
enum { ITG_SHADE_LINEAR = 1, ITG_SHADE_MAPPED = 2, ITG_SHADE_EVEN = 4, ITG_SHADE_BUMPY = 8, ITG_SHADE_EMISSIVE = 16 };

/* The last version of the material's shader that compiled, or else the usual shader. */
itg_gpu_program itg_resident_program(itg_residents *residents, const itg_material *material, unsigned variant);

/* Three of the engine's own files, named as shaders are, and names to define in both stages, any of which may be NULL.
 */
typedef struct {
    const char *vertex, *preamble, *file;
    const char *options[3];
} itg_engine_shader;

/* None, and a problem in the log, if the device refuses it. */
itg_gpu_program itg_resident_engine_program(itg_residents *residents, const itg_engine_shader *shader);
