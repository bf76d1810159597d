/* Drawing a list's solids, and the sky behind them. */
#pragma once

#include "device/render/effects.h"
#include "device/render/uniforms.h"

/* What lasts from frame to frame. A zeroed one is ready. */
typedef struct {
    itg_gpu_buffer instances, vectors;
} itg_solids;

void itg_solids_free(itg_solids *solids, itg_gpu *gpu);
/* Sends the list's own instances and posed vertices, before any of it is drawn. */
void itg_solids_send(itg_solids *solids, itg_gpu *gpu, const itg_draw_list *list);

/* The textures of light follow a material's maps. */
enum { ITG_SCENE_UNIT = ITG_MAP_COUNT };

/* How solids are being drawn to the current target. */
typedef struct {
    const itg_solids *solids;
    itg_effects *effects;
    const itg_draw_list *list;
    itg_rect clip;
    itg_uniforms uniforms; /* the matrix to the target, and the light of a flat view */
    unsigned lighting;     /* the variant of what is lit */
    itg_gpu_binding textures[ITG_GPU_MAX_TEXTURES - ITG_SCENE_UNIT];
    bool depth_only, shadow;   /* a shadow is depth only too */
    bool both_sides, reversed; /* nothing is culled; the matrix turns the winding round */
} itg_solid_painter;

/* Sets its matrix, for a target that shows `piece` of the frame. */
void itg_paint_from(itg_solid_painter *painter, const itg_view *view, itg_rect piece);

void itg_paint_solid(const itg_solid_painter *painter, const itg_solid_call *solid);
void itg_paint_opaque_solids(const itg_solid_painter *painter, const itg_pass *pass);

/* A shader that is run for every line of sight of a perspective view. Its uniforms from the fourth on are `arguments`.
 */
typedef struct {
    const char *shader;
    unsigned variant;
    bool behind; /* only where nothing has been drawn */
    itg_gpu_binding image;
    itg_vec4 arguments[2];
} itg_sight_call;

/* Over all of the target that is being drawn to. */
void itg_paint_sight(const itg_solid_painter *painter, const itg_view *view, itg_rect piece,
                     const itg_sight_call *sight);
/* Wherever nothing has been drawn. The pass must be lit, and in perspective. */
void itg_paint_sky(const itg_solid_painter *painter, const itg_view *view, itg_rect piece);
