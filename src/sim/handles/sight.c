#include "sim/handles/sight.h"

/* A point stops at this many times the distance of the origin. */
static const float farthest = 50;
/* The sine of the least angle to the line of sight. */
static const float least_slant = 0.02f;

/* In the view's own space, but with z for how far ahead. */
static itg_vec3 as_seen(const itg_view *view, itg_vec3 vector) {
    itg_vec3 seen = itg_rotate(itg_quat_inverse(view->rotation), vector);
    return itg_v3(seen.x, seen.y, -seen.z);
}

/* Likewise. In perspective it is one metre ahead. */
static itg_vec2 pixel_as_seen(const itg_view *view, itg_vec2 pixel) {
    itg_rect frame = view->viewport;
    double zoom = itg_view_zoom(view);
    return itg_v2((float)((pixel.x - frame.x - frame.width / 2) / zoom),
                  (float)((frame.y + frame.height / 2 - pixel.y) / zoom));
}

itg_vec3 itg_sight_to(const itg_view *view, itg_vec3 point) {
    return view->fov > 0 ? itg_normalize(itg_sub(point, view->position)) : itg_rotate(view->rotation, itg_v3(0, 0, -1));
}

bool itg_pixel_on_line(const itg_view *view, itg_vec2 pixel, itg_vec3 origin, itg_vec3 direction, float *distance) {
    itg_vec3 start = as_seen(view, itg_sub(origin, view->position)), along = as_seen(view, direction);
    float depth = view->fov > 0 ? start.z : 1, recession = view->fov > 0 ? along.z / depth : 0;
    if (!(depth > 1e-4f) || !(itg_length(itg_cross(direction, itg_sight_to(view, origin))) > least_slant))
        return false;

    /* A point `d` along the line appears speed * d / (1 + d * recession) from where the origin does. */
    itg_vec2 speed = itg_scale2(itg_sub2(itg_xy(along), itg_scale2(itg_xy(start), recession)), 1 / depth);
    itg_vec2 offset = itg_sub2(pixel_as_seen(view, pixel), itg_scale2(itg_xy(start), 1 / depth));
    float apparent = itg_dot2(offset, speed) / itg_dot2(speed, speed);
    *distance =
        apparent * recession < 1 - 1 / farthest ? apparent / (1 - apparent * recession) : (farthest - 1) / recession;
    return isfinite(*distance);
}

/* A sight that is too near the horizon, or beyond it, is brought straight back. */
static itg_vec3 meet_in_perspective(itg_vec2 aim, itg_vec3 start, itg_vec3 normal) {
    itg_vec3 nearness = itg_scale(normal, 1 / itg_dot(normal, start));
    itg_vec2 slope = itg_xy(nearness);
    float least = 1 / (farthest * itg_length(start)), found = itg_dot2(slope, aim) + nearness.z;
    if (found < least && itg_dot2(slope, slope) > 0)
        aim = itg_add2(aim, itg_scale2(slope, (least - found) / itg_dot2(slope, slope)));
    return itg_scale(itg_v3(aim.x, aim.y, 1), 1 / itg_max(found, least));
}

bool itg_pixel_on_plane(const itg_view *view, itg_vec2 pixel, itg_vec3 origin, itg_vec3 normal, itg_vec3 *point) {
    if (!(fabsf(itg_dot(normal, itg_sight_to(view, origin))) > least_slant))
        return false;

    itg_vec3 start = as_seen(view, itg_sub(origin, view->position)), across = as_seen(view, normal);
    itg_vec2 aim = pixel_as_seen(view, pixel), gap = itg_sub2(itg_xy(start), aim);
    itg_vec3 met = view->fov > 0 ? meet_in_perspective(aim, start, across)
                                 : itg_v3(aim.x, aim.y, start.z + itg_dot2(itg_xy(across), gap) / across.z);

    /* Rounding must not lift it off the plane. */
    itg_vec3 arm = itg_rotate(view->rotation, itg_v3(met.x - start.x, met.y - start.y, start.z - met.z));
    *point = itg_add(origin, itg_add_scaled(arm, normal, -itg_dot(arm, normal)));
    return itg_vec3_finite(*point);
}

bool itg_project_line(const itg_view *view, itg_vec3 from, itg_vec3 to, itg_vec2 pixels[2]) {
    if (view->fov > 0) {
        float nearest = itg_max(view->near_plane, 0.01f);
        float a = as_seen(view, itg_sub(from, view->position)).z, b = as_seen(view, itg_sub(to, view->position)).z;
        if (a < nearest && b < nearest)
            return false;
        if (a < nearest || b < nearest)
            *(a < nearest ? &from : &to) = itg_mix(from, to, (nearest - a) / (b - a));
    }
    return itg_view_project(view, from, &pixels[0]) && itg_view_project(view, to, &pixels[1]);
}
