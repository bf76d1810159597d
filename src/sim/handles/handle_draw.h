/* Drawing handles and the selection box. */
#pragma once

#include "integral/draw.h"
#include "sim/handles/gesture.h"

typedef struct {
    float size; /* of a dot, in pixels */
    itg_color normal, hovered, selected;
} itg_handle_style;

/* Memory that is kept from frame to frame. A zeroed one is ready. */
typedef struct {
    ITG_ARRAY(uint8_t) covered;
    ITG_ARRAY(int) lit;
} itg_handle_painter;

/* The pen must be in pixel space. In a crowd, a handle that others of its colour would all but cover is left out, so
 * the work is bounded by the size of the view. */
void itg_draw_handles(itg_canvas *canvas, itg_handle_painter *painter, const itg_handle_set *set,
                      const itg_selection *selection, const itg_gesture *gesture, itg_handle_style style);
void itg_handle_painter_free(itg_handle_painter *painter);

/* One square dot with a dark rim, as a vertex is drawn. */
void itg_draw_dot(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color);

static inline itg_color itg_fade(itg_color color, float share) {
    return (itg_color){color.r, color.g, color.b, color.a * share};
}

/* A pixel, as the canvas takes it. */
static inline itg_vec3 itg_at_pixel(itg_vec2 pixel) {
    return itg_v3(pixel.x, pixel.y, 0);
}
