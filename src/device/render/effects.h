/* Drawing with the engine's own shaders, those of data/shaders/light/. Pixels here count from a target's bottom left,
 * as a texture's do. */
#pragma once

#include "device/render/residents.h"

enum { ITG_EFFECT_ARGUMENTS = 12 };

typedef struct {
    float x, y, z, w;
} itg_vec4;

typedef struct {
    const char *name;
    const char *options[3]; /* each is NULL, or a name to define */
    itg_blend blend;
    itg_gpu_binding textures[3];
    itg_vec4 arguments[ITG_EFFECT_ARGUMENTS];
} itg_effect;

typedef struct {
    itg_vec4 position, extra;
} itg_effect_vertex;

/* A rectangle of some space, and the pixels that show it. */
typedef struct {
    itg_rect area, pixels;
} itg_inset;

typedef struct {
    itg_gpu *gpu;
    itg_residents *residents;
    itg_gpu_mesh square;
    int draw_calls, triangles; /* the caller's to reset */
} itg_effects;

itg_effects itg_effects_new(itg_gpu *gpu, itg_residents *residents);
void itg_effects_free(itg_effects *effects);

/* Fills the pixels of the target that is being drawn to. The shader's `point` runs over the area. */
void itg_effect_fill(itg_effects *effects, const itg_effect *effect, itg_inset where);
/* Draws triangles whose positions are in the area's space, clipped to it. */
void itg_effect_triangles(itg_effects *effects, const itg_effect *effect, itg_inset where, itg_gpu_mesh mesh,
                          int first_vertex, int vertex_count);

/* All of a target, as UVs. */
static inline itg_inset itg_whole_target(const itg_gpu_target *target) {
    return (itg_inset){{0, 0, 1, 1}, {0, 0, (float)target->width, (float)target->height}};
}

static inline itg_gpu_binding itg_smoothly(const itg_gpu_target *target) {
    return (itg_gpu_binding){target->texture, {ITG_FILTER_LINEAR, ITG_WRAP_CLAMP}};
}

static inline itg_vec4 itg_v4(itg_vec3 xyz, float w) {
    return (itg_vec4){xyz.x, xyz.y, xyz.z, w};
}
