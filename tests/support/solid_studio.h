/* A studio for 3D pictures, whose pixels are found by the points of the world that they show. */
#pragma once

#include "sim/content/camera.h"
#include "sim/content/model.h"
#include "support/studio.h"

enum { SIDE = 96 };

#define spawn(s, ...) test_spawn((s)->engine, ITG_NO_NODE, __VA_ARGS__)

static inline studio solid_studio(void) {
    studio s = studio_open(NULL);
    spawn(&s, "{'position': [0, 0, 10], 'camera': {'fov': 90}}");
    return s;
}

static inline void look_from(studio *s, itg_vec3 position, itg_quat rotation) {
    itg_set_world_pose(s->engine->world, itg_active_camera(s->engine->world), position, rotation);
}

static inline void shoot(studio *s) {
    studio_shoot(s, SIDE, SIDE);
}

static inline itg_render_statistics statistics(const studio *s) {
    return itg_renderer_statistics(s->renderer);
}

static inline itg_vec2 place_of(const studio *s, float x, float y, float z) {
    const itg_world *world = s->engine->world;
    itg_view view = itg_camera_view(world, itg_active_camera(world), itg_v2(SIDE, SIDE), 1);
    itg_vec2 pixel;
    assert_true(itg_view_project(&view, itg_v3(x, y, z), &pixel));
    return pixel;
}

static inline const uint8_t *pixel_of(const studio *s, float x, float y, float z) {
    itg_vec2 pixel = place_of(s, x, y, z);
    return itg_image_at(&s->picture, (int)pixel.x, (int)pixel.y);
}

static inline char letter_of(const studio *s, float x, float y, float z) {
    itg_vec2 pixel = place_of(s, x, y, z);
    return letter_at(s, (int)pixel.x, (int)pixel.y);
}

/* Its linear green. */
static inline float seen(const studio *s, float x, float y, float z) {
    return itg_linear_color((itg_color){.g = pixel_of(s, x, y, z)[1] / 255.0f}).y;
}
