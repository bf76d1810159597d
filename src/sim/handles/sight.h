/* From a pixel to a place on a line or a plane, and from a line to pixels, in any view. Where the exact answer runs off
 * to infinity or comes back from behind, these stop, far away, so that a drag never reverses. */
#pragma once

#include "integral/view.h"

/* Of unit length, from the eye towards a point. */
itg_vec3 itg_sight_to(const itg_view *view, itg_vec3 point);

/* How far from `origin`, along a unit `direction`, is the point that appears nearest to a pixel. False if the origin is
 * behind the eye, or the line is all but seen end-on. */
bool itg_pixel_on_line(const itg_view *view, itg_vec2 pixel, itg_vec3 origin, itg_vec3 direction, float *distance);
/* The point of a plane that appears at a pixel. False if the plane is all but seen edge-on. */
bool itg_pixel_on_plane(const itg_view *view, itg_vec2 pixel, itg_vec3 origin, itg_vec3 normal, itg_vec3 *point);

/* Where a line's ends appear, less what is behind the eye. False if that is all of it. */
bool itg_project_line(const itg_view *view, itg_vec3 from, itg_vec3 to, itg_vec2 pixels[2]);

/* A box's corners count from 0 to 7, with a bit each for the far side in X, Y and Z. */
static inline itg_vec3 itg_box_corner(itg_aabb box, int corner) {
    return itg_v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                  corner & 4 ? box.max.z : box.min.z);
}

enum { ITG_BOX_EDGES = 12 };

static inline void itg_box_edge(int edge, int corners[2]) {
    int axis = edge / 4;
    corners[0] = (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
    corners[1] = corners[0] | 1 << axis;
}
