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
