#include "integral/view.h"

itg_view itg_flat_view(itg_vec2 centre, float height, itg_vec2 frame) {
    return (itg_view){
        .position = {centre.x, centre.y, 0},
        .rotation = ITG_QUAT_IDENTITY,
        .height = height,
        .far_plane = ITG_DEFAULT_FAR_PLANE,
        .viewport = {0, 0, frame.x, frame.y},
    };
}

static itg_vec2 viewport_centre(const itg_view *view) {
    return itg_v2(view->viewport.x + view->viewport.width / 2, view->viewport.y + view->viewport.height / 2);
}

double itg_view_zoom(const itg_view *view) {
    double height = view->fov > 0 ? 2 * itg_tan(itg_radians(view->fov) / 2) : view->height;
    return itg_max(view->viewport.height, 1) / height;
}

/* A point in the view's own space. */
static itg_vec3 as_seen(const itg_view *view, itg_vec3 point) {
    return itg_rotate(itg_quat_inverse(view->rotation), itg_sub(point, view->position));
}

itg_sight itg_view_ray(const itg_view *view, itg_vec2 pixel) {
    itg_vec2 from_centre = itg_sub2(pixel, viewport_centre(view));
    double zoom = itg_view_zoom(view);
    float right = (float)(from_centre.x / zoom), up = (float)(-from_centre.y / zoom);

    if (view->fov > 0)
        return (itg_sight){view->position, itg_rotate(view->rotation, itg_normalize(itg_v3(right, up, -1)))};
    return (itg_sight){itg_add(view->position, itg_rotate(view->rotation, itg_v3(right, up, view->far_plane))),
                       itg_rotate(view->rotation, itg_v3(0, 0, -1))};
}

bool itg_view_point(const itg_view *view, itg_vec2 pixel, float z, itg_vec3 *point) {
    itg_sight ray = itg_view_ray(view, pixel);
    if (fabsf(ray.direction.z) < 1e-6f)
        return false;

    float distance = (z - ray.origin.z) / ray.direction.z;
    *point = itg_add_scaled(ray.origin, ray.direction, distance);
    point->z = z;
    return distance >= 0 || view->fov == 0;
}

bool itg_view_project(const itg_view *view, itg_vec3 point, itg_vec2 *pixel) {
    itg_vec3 seen = as_seen(view, point);
    double depth = view->fov > 0 ? -seen.z : 1;
    if (!(depth > 1e-6))
        return false;

    double zoom = itg_view_zoom(view) / depth;
    *pixel = itg_add2(viewport_centre(view), itg_v2((float)(seen.x * zoom), (float)(-seen.y * zoom)));
    return true;
}

float itg_view_pixel_size(const itg_view *view, itg_vec3 point) {
    return (float)((view->fov > 0 ? -as_seen(view, point).z : 1) / itg_view_zoom(view));
}
