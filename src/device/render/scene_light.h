/* The light of a 3D view, as shaders read it. The view is cut into cells, and each lists the lamps that reach it, so a
 * pixel pays only for the lamps near it. */
#pragma once

#include "device/render/shadow_maps.h"

/* data/shaders/solid/light.glsl has the same numbers, and says what the block holds. */
enum {
    ITG_SCENE_LAMPS = 128,
    ITG_SCENE_BOXES = 8,
    ITG_CELL_COLUMNS = 16,
    ITG_CELL_ROWS = 9,
    ITG_CELL_SLICES = 16,
    ITG_CELL_LAMPS = 32,
};

typedef struct {
    itg_vec4 place, color, axis, shape, map;
} itg_scene_lamp;

typedef struct {
    itg_vec4 eye, ahead, cell_grid, ambient, ambient_slopes[3], zenith, horizon, ground, fog, fog_shape;
    itg_vec4 sun_color, to_sun;
    itg_sun_maps sun;
    itg_vec4 boxes[ITG_SCENE_BOXES][3];
    itg_scene_lamp lamps[ITG_SCENE_LAMPS];
} itg_scene_block;

typedef struct {
    const itg_lamp *lamp;
    itg_vec3 centre; /* of a sphere round all that it lights: to the right, up and ahead of the view */
    float radius, importance;
} itg_seen_lamp;

/* A zeroed one is ready. */
typedef struct {
    itg_scene_block block;
    ITG_ARRAY(itg_seen_lamp) lamps;
    ITG_ARRAY(itg_lit_box) boxes;
    float sun_shafts;
    uint8_t cells[ITG_CELL_SLICES][ITG_CELL_ROWS][ITG_CELL_COLUMNS][ITG_CELL_LAMPS];
    itg_gpu_buffer buffer;
    itg_gpu_texture table;
} itg_scene_light;

void itg_scene_light_free(itg_scene_light *light, itg_gpu *gpu);

typedef struct {
    const itg_pass *pass;
    itg_rect piece; /* of the frame */
    itg_vec2 size;  /* of the target that shows it */
    bool lean;
    bool hurried; /* the shadows of lesser lamps may lag by a few frames */
} itg_scene_job;

/* Draws the shadow maps, sends the rest, and gives the painter its variant and textures. May leave another target being
 * drawn to. */
void itg_scene_light_prepare(itg_scene_light *light, itg_shadow_maps *maps, itg_solid_painter *painter,
                             const itg_scene_job *job);

/* Fills `lamps` with those but the sun that may light what is seen, the most important first, and `cells` and the
 * block's `cell_grid` to match. */
void itg_find_lamp_cells(itg_scene_light *light, const itg_scene_job *job, const itg_lamp *sun);
