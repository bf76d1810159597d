/* Draws a finished canvas's passes. A full-bright one goes straight to the target. A lit one goes:
 *
 *     shadow masks -> light maps -> its world, on HDR film -> bloom and tone mapping, to the target -> the rest
 *
 * In a 3D view, shadow maps and a table of lamps take the place of the first two, and the world begins with its opaque
 * solids and its sky and ends with its light shafts. Only film has depth, so a full-bright pass with solids goes by way
 * of film too.
 */
#pragma once

#include "device/render/film.h"
#include "device/render/light_maps.h"
#include "device/render/scene_light.h"

/* What lasts from frame to frame. */
typedef struct {
    itg_effects effects;
    itg_gpu_mesh stream; /* the draw list's own triangles */
    itg_light_maps light_maps;
    itg_solids solids;
    itg_shadow_maps shadow_maps;
    itg_scene_light scene_light;
    ITG_ARRAY(itg_film) films; /* one for each pass that needs it, as their sizes differ */
} itg_passes;

void itg_passes_free(itg_passes *passes);

typedef struct {
    const itg_draw_list *list;
    const itg_gpu_target *target;
    itg_rect piece; /* the part of the frame that the target shows */
    itg_color background;
    float scale;      /* of the lit passes' worlds, up to 1 */
    float light_rows; /* the most texels that a light map has over the frame's height, at full scale */
    float frame_height;
    bool lean; /* shadows take one look-up each */
} itg_passes_job;

/* Clears the target first. The list's triangles must be in `stream`. */
void itg_passes_draw(itg_passes *passes, const itg_passes_job *job);
