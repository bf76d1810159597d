/* Drawing handles and the selection box. */
#pragma once

#include "core/draw/canvas.h"
#include "integral/draw.h"
#include "sim/handles/gesture.h"

typedef struct {
    float size; /* of a dot, in pixels */
    itg_color normal, hovered, selected;
} itg_handle_style;

typedef struct {
    int handle, group;
    int state;
} itg_shown_handle;

typedef ITG_ARRAY(itg_shown_handle) itg_shown_handles;

/* What is kept from frame to frame, for one set. A zeroed one is ready. */
typedef struct {
    itg_handle_style style;
    int selection_version; /* these two are the caller's to set; change the version whenever the selection changes */

    ITG_ARRAY(uint8_t) covered;
    itg_shown_handles kept, fresh;
    int64_t kept_version;
    int kept_selection;
    float kept_size;
} itg_handle_painter;

/* The pen must be in pixel space. In a crowd, a handle that others of its colour would all but cover is left out, and
 * the choice is kept for the owners that do not change: the work is bounded by the size of the view. */
void itg_draw_handles(itg_canvas *canvas, itg_handle_painter *painter, const itg_handle_set *set,
                      const itg_selection *selection, const itg_gesture *gesture);
void itg_handle_painter_free(itg_handle_painter *painter);

/* One square dot with a dark rim, as a vertex is drawn. */
void itg_draw_dot(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color);

/* A pixel, as the canvas takes it. */
static inline itg_vec3 itg_at_pixel(itg_vec2 pixel) {
    return itg_v3(pixel.x, pixel.y, 0);
}

/* Red, green and blue for X, Y and Z, which count from 0. */
static inline itg_color itg_axis_color(int axis) {
    return axis == 0   ? (itg_color){0.96f, 0.29f, 0.35f, 1}
           : axis == 1 ? (itg_color){0.52f, 0.84f, 0.2f, 1}
                       : (itg_color){0.25f, 0.58f, 1, 1};
}
