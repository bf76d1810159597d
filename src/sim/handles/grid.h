/* A grid on the XY plane. It is fixed to the world, reaches every edge of the view, and thins out by halves as the view
 * draws away. */
#pragma once

#include "integral/draw.h"

typedef struct {
    float spacing; /* in metres, at its finest */
    float closest; /* the fewest pixels that may part two lines */
} itg_grid;

/* The distance between the lines that show in a view: the spacing, doubled as often as it takes. */
float itg_grid_step(itg_grid grid, const itg_view *view);

/* The nearest multiple of `step`. */
float itg_snap(float value, float step);
/* In X and Y. */
itg_vec3 itg_snap_point(itg_vec3 point, float step);

typedef struct {
    itg_vec3 from, to;
    float strength; /* from 0, for a line that is about to be thinned out, to 1 */
} itg_grid_line;

void itg_grid_lines(itg_grid grid, const itg_view *view, void (*visit)(void *context, itg_grid_line line),
                    void *context);

/* The pen must be in pixel space. */
void itg_draw_grid(itg_canvas *canvas, itg_grid grid, const itg_view *view, itg_color color);

/* The grid of a 3D view, on the plane y = 0, or facing an orthographic view along X or Z. It fades into the distance,
 * and models hide it. It takes up a pen of its own. (ground_grid.c) */
void itg_draw_ground_grid(itg_canvas *canvas, itg_grid grid, const itg_view *view, itg_color color);
