/* Many small quads that face the view, drawn a few hundred at a time. The pen must be at the world's origin, or only
 * moved from it. */
#pragma once

#include "integral/draw.h"

enum { ITG_SPECKS_AT_ONCE = 256 };

typedef struct {
    itg_canvas *canvas;
    const char *image;
    const itg_view *view;
    itg_vec3 right, up, back; /* the view's axes */
    float pixel;              /* in metres; in a perspective view, at one metre from the eye */
    int count;
    itg_vertex vertices[4 * ITG_SPECKS_AT_ONCE];
} itg_specks;

/* With no image, each is a soft spot. It sets the pen's shader. */
void itg_specks_begin(itg_specks *specks, itg_canvas *canvas, const char *image);
/* Draws those that are waiting. They are sorted as one thing, by the z of the first. */
void itg_specks_flush(itg_specks *specks);

/* `size` across, and turned by a direction of unit length. */
void itg_add_speck(itg_specks *specks, itg_vec3 centre, float size, itg_vec2 turn, itg_color color);
/* The top of the image is at `head`. */
void itg_add_streak(itg_specks *specks, itg_vec3 tail, itg_vec3 head, float width, itg_color color);
