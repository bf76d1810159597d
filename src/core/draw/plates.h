/* The backgrounds of widgets and badges, drawn through the canvas's pen. */
#pragma once

#include "integral/draw.h"

/* A rounded rectangle with smooth edges: filled, or with a `width` just its rim. */
void itg_draw_plate(itg_canvas *canvas, itg_rect rect, float radius, float width, itg_color color);
/* Stretches an image over a rectangle. With a `slice`, in pixels, only that part stretches both ways. */
void itg_draw_sliced(itg_canvas *canvas, const char *image, itg_rect rect, itg_rect slice, itg_color tint);
