#include "tools/editor/viewport.h"

#include "sim/content/brush.h"
#include "sim/content/camera.h"
#include "sim/content/layer.h"
#include "sim/content/model.h"
#include "sim/content/tilemap.h"
#include "sim/handles/sight.h"

static const float least_height = 0.05f, most_height = 50000, usual_focus = 8, usual_fov = 60;

itg_lens itg_viewport_lens(const itg_viewport *viewport, const itg_piece *piece) {
    itg_lens lens = {&viewport->now.view};
    if (piece && piece->flags & ITG_ON_SCREEN)
        lens.screen_scale = viewport->now.screen_scale;
    else if (piece)
        lens.offset = itg_parallax_offset(piece->parallax, lens.view);
    return lens;
}

itg_vec2 itg_lens_pixel(const itg_lens *lens, itg_vec3 point) {
    if (lens->screen_scale > 0)
        return itg_scale2(itg_xy(point), lens->screen_scale);

    itg_vec2 pixel;
    return itg_view_project(lens->view, itg_add(point, lens->offset), &pixel) ? pixel : itg_v2(-1e6f, -1e6f);
}

bool itg_lens_line(const itg_lens *lens, itg_vec3 from, itg_vec3 to, itg_vec2 pixels[2]) {
    if (lens->screen_scale == 0)
        return itg_project_line(lens->view, itg_add(from, lens->offset), itg_add(to, lens->offset), pixels);

    pixels[0] = itg_lens_pixel(lens, from);
    pixels[1] = itg_lens_pixel(lens, to);
    return true;
}

itg_vec3 itg_lens_point(const itg_lens *lens, itg_vec2 pixel, float z) {
    if (lens->screen_scale > 0)
        return itg_v3(pixel.x / lens->screen_scale, pixel.y / lens->screen_scale, z);

    itg_vec3 point;
    if (!itg_view_point(lens->view, pixel, z, &point))
        point = lens->view->position;
    return itg_v3(point.x - lens->offset.x, point.y - lens->offset.y, z);
}

static itg_vec2 centre_of(itg_rect area) {
    return itg_v2(area.x + area.width / 2, area.y + area.height / 2);
}

static bool is_3d(const itg_view *view, const itg_world *world) {
    int flat_things = itg_all(world, &itg_brush_type).count + itg_all(world, &itg_tilemap_type).count;
    return fabsf(view->rotation.x) + fabsf(view->rotation.y) > 1e-4f ||
           (view->fov > 0 && itg_all(world, &itg_model_type).count >= flat_things);
}

itg_vec3 itg_viewport_centre(const itg_viewport *viewport) {
    const itg_view *view = &viewport->now.view;
    if (!viewport->now.in_3d)
        return itg_v3(view->position.x, view->position.y, 0);
    return itg_add(view->position, itg_rotate(view->rotation, itg_v3(0, 0, -viewport->focus)));
}

static float metres_per_pixel(const itg_viewport *viewport) {
    return fabsf(itg_view_pixel_size(&viewport->now.view, itg_viewport_centre(viewport)));
}

void itg_viewport_match_game(itg_viewport *viewport, const itg_world *world, itg_vec2 frame, float alpha) {
    itg_view *view = &viewport->now.view;
    *view = itg_camera_view(world, itg_active_camera(world), frame, alpha);
    viewport->now.in_3d = is_3d(view, world);
    viewport->focus = usual_focus;

    itg_rect part = view->viewport, whole = {0, 0, frame.x, frame.y};
    view->viewport = whole;
    if (part.height > 0 && part.height != whole.height)
        view->height *= whole.height / part.height;
    itg_viewport_pan(viewport, centre_of(whole), centre_of(part));
}

void itg_viewport_pan(itg_viewport *viewport, itg_vec2 from, itg_vec2 to) {
    itg_view *view = &viewport->now.view;
    float metres = metres_per_pixel(viewport);
    itg_vec3 across = itg_v3((from.x - to.x) * metres, (to.y - from.y) * metres, 0);
    view->position = itg_add(view->position, itg_rotate(view->rotation, across));
}

/* In perspective it never comes to a halt: what is very near is passed through. */
static void zoom_in_3d(itg_viewport *viewport, itg_vec2 pixel, float factor) {
    itg_view *view = &viewport->now.view;
    if (view->fov > 0) {
        float focus = itg_clamp(viewport->focus, 1, most_height);
        view->position = itg_add_scaled(view->position, itg_view_ray(view, pixel).direction, focus - focus / factor);
        viewport->focus = focus / factor;
        return;
    }

    itg_viewport_pan(viewport, pixel, centre_of(view->viewport));
    view->height = itg_clamp(view->height / factor, least_height, most_height);
    itg_viewport_pan(viewport, centre_of(view->viewport), pixel);
}

void itg_viewport_zoom(itg_viewport *viewport, itg_vec2 pixel, float factor) {
    if (viewport->now.in_3d) {
        zoom_in_3d(viewport, pixel, factor);
        return;
    }

    itg_view *view = &viewport->now.view;
    itg_lens lens = {view};
    itg_vec3 before = itg_lens_point(&lens, pixel, 0);

    if (view->fov > 0)
        view->position.z =
            copysignf(itg_clamp(fabsf(view->position.z) / factor, least_height, most_height), view->position.z);
    else
        view->height = itg_clamp(view->height / factor, least_height, most_height);
    view->position = itg_add(view->position, itg_sub(before, itg_lens_point(&lens, pixel, 0)));
}

/* The ball round the box fits, from whichever side it is then seen. */
static void frame_in_3d(itg_viewport *viewport, itg_aabb box, itg_rect room) {
    itg_view *view = &viewport->now.view;
    float radius = itg_max(itg_length(itg_sub(box.max, box.min)) / 2, 1);
    float metres = 2.3f * radius / itg_max(itg_min(room.width, room.height), 1);
    if (view->fov > 0)
        viewport->focus = itg_length2(itg_v2(metres * (float)itg_view_zoom(view), radius));
    else
        view->height = itg_clamp(metres * view->viewport.height, least_height, most_height);

    view->far_plane = itg_max(view->far_plane, 2 * (viewport->focus + radius));
    view->position = itg_add(view->position, itg_sub(itg_mix(box.min, box.max, 0.5f), itg_viewport_centre(viewport)));
    itg_viewport_pan(viewport, centre_of(view->viewport), centre_of(room));
}

void itg_viewport_frame(itg_viewport *viewport, itg_aabb box, itg_vec2 parallax, itg_rect room) {
    if (viewport->now.in_3d) {
        frame_in_3d(viewport, box, room);
        return;
    }

    const float margin = 1.25f, least_shown = 6;
    itg_view *view = &viewport->now.view;
    itg_vec3 size = itg_sub(box.max, box.min), centre = itg_mix(box.min, box.max, 0.5f);

    float wanted = margin * itg_max(size.x / room.width, itg_max(size.y, least_shown) / room.height);
    float metres = metres_per_pixel(viewport);
    itg_viewport_zoom(viewport, centre_of(room), metres / wanted);

    /* A layer drifts with the camera, which has so much further to go. */
    itg_lens lens = {view, itg_parallax_offset(parallax, view)};
    itg_vec3 gap = itg_sub(centre, itg_lens_point(&lens, centre_of(room), centre.z));
    view->position.x += fabsf(parallax.x) > 0.01f ? gap.x / parallax.x : 0;
    view->position.y += fabsf(parallax.y) > 0.01f ? gap.y / parallax.y : 0;
}

itg_quat itg_heading(float yaw, float pitch) {
    return itg_quat_mul(itg_quat_from_axis(itg_v3(0, 1, 0), yaw), itg_quat_from_axis(itg_v3(1, 0, 0), pitch));
}

void itg_viewport_orbit(itg_viewport *viewport, itg_vec3 pivot, float yaw, float pitch) {
    itg_view *view = &viewport->now.view;
    itg_vec3 ahead = itg_rotate(view->rotation, itg_v3(0, 0, -1)), up = itg_rotate(view->rotation, itg_v3(0, 1, 0));
    itg_vec3 level = fabsf(ahead.y) < 0.99f ? ahead : itg_scale(up, -ahead.y);
    yaw += (float)itg_degrees(itg_atan2(-level.x, -level.z));
    pitch += (float)itg_degrees(itg_atan2(ahead.y, itg_length2(itg_v2(ahead.x, ahead.z))));

    itg_vec3 arm = itg_rotate(itg_quat_inverse(view->rotation), itg_sub(view->position, pivot));
    view->rotation = itg_heading(yaw, itg_clamp(pitch, -90, 90));
    view->position = itg_add(pivot, itg_rotate(view->rotation, arm));
}

void itg_viewport_look(itg_viewport *viewport, itg_quat rotation, bool perspective) {
    itg_view *view = &viewport->now.view;
    itg_vec3 centre = itg_viewport_centre(viewport);
    float metres = itg_max(metres_per_pixel(viewport), least_height / view->viewport.height);

    view->fov = !perspective ? 0 : view->fov > 0 ? view->fov : usual_fov;
    view->near_plane = view->near_plane > 0 ? view->near_plane : 0.05f;
    view->height = metres * view->viewport.height;
    view->rotation = rotation;
    if (perspective)
        viewport->focus = metres * (float)itg_view_zoom(view);
    view->position = itg_add(centre, itg_rotate(rotation, itg_v3(0, 0, viewport->focus)));
}
