#include "tools/editor/viewport.h"

#include "sim/content/camera.h"
#include "sim/content/layer.h"

static const float least_height = 0.05f, most_height = 50000;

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

void itg_viewport_match_game(itg_viewport *viewport, const itg_world *world, itg_vec2 frame, float alpha) {
    itg_view *view = &viewport->now.view;
    *view = itg_camera_view(world, itg_active_camera(world), frame, alpha);

    itg_rect part = view->viewport, whole = {0, 0, frame.x, frame.y};
    view->viewport = whole;
    if (part.height > 0 && part.height != whole.height)
        view->height *= whole.height / part.height;
    itg_viewport_pan(viewport, centre_of(whole), centre_of(part));
}

void itg_viewport_pan(itg_viewport *viewport, itg_vec2 from, itg_vec2 to) {
    itg_view *view = &viewport->now.view;
    float metres = fabsf(itg_view_pixel_size(view, itg_v3(view->position.x, view->position.y, 0)));
    itg_vec3 across = itg_v3((from.x - to.x) * metres, (to.y - from.y) * metres, 0);
    view->position = itg_add(view->position, itg_rotate(view->rotation, across));
}

void itg_viewport_zoom(itg_viewport *viewport, itg_vec2 pixel, float factor) {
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

void itg_viewport_frame(itg_viewport *viewport, itg_aabb box, itg_vec2 parallax, itg_rect room) {
    const float margin = 1.25f, least_shown = 6;
    itg_view *view = &viewport->now.view;
    itg_vec3 size = itg_sub(box.max, box.min), centre = itg_mix(box.min, box.max, 0.5f);

    float wanted = margin * itg_max(size.x / room.width, itg_max(size.y, least_shown) / room.height);
    float metres = fabsf(itg_view_pixel_size(view, itg_v3(view->position.x, view->position.y, 0)));
    itg_viewport_zoom(viewport, centre_of(room), metres / wanted);

    /* A layer drifts with the camera, which has so much further to go. */
    itg_lens lens = {view, itg_parallax_offset(parallax, view)};
    itg_vec3 gap = itg_sub(centre, itg_lens_point(&lens, centre_of(room), centre.z));
    view->position.x += fabsf(parallax.x) > 0.01f ? gap.x / parallax.x : 0;
    view->position.y += fabsf(parallax.y) > 0.01f ? gap.y / parallax.y : 0;
}
