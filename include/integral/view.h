/* A view: where the world is seen from, and which part of the frame it fills. */
#pragma once

#include "integral/math.h"

typedef struct {
    itg_vec3 position;
    itg_quat rotation; /* it looks down its -Z */
    float height;      /* of an orthographic view, in metres */
    float fov;         /* from top to bottom, in degrees. Zero for an orthographic view */
    /* In metres. An orthographic view has no near plane: it sees `far_plane` both ahead and behind. */
    float near_plane, far_plane;
    itg_rect viewport; /* in the frame's pixels, from its top left */
} itg_view;

enum { ITG_DEFAULT_VIEW_HEIGHT = 12, ITG_DEFAULT_FAR_PLANE = 1000 };

/* An orthographic view down -Z that fills a frame. */
itg_view itg_flat_view(itg_vec2 centre, float height, itg_vec2 frame);

typedef struct {
    itg_vec3 origin;    /* where sight begins: a perspective view's eye, or the back plane of an orthographic one */
    itg_vec3 direction; /* of unit length */
} itg_sight;

/* Pixels count from the frame's top left corner, y down; the first one's centre is (0.5, 0.5).
 * These give the same bits on every machine. */
itg_sight itg_view_ray(const itg_view *view, itg_vec2 pixel);
/* Where a pixel's ray meets the plane at `z`. False if it never does. */
bool itg_view_point(const itg_view *view, itg_vec2 pixel, float z, itg_vec3 *point);
/* False for a point behind a perspective view's eye. */
bool itg_view_project(const itg_view *view, itg_vec3 point, itg_vec2 *pixel);
/* Pixels a metre: everywhere in an orthographic view, and one metre ahead in a perspective one. */
double itg_view_zoom(const itg_view *view);
/* How many metres one pixel spans at a point. Negative behind a perspective view's eye. */
float itg_view_pixel_size(const itg_view *view, itg_vec3 point);
