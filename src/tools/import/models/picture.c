#include "device/render/renderer.h"
#include "tools/import/models/convert.h"

enum { SIDE = 512, OVERSAMPLING = 2 };

#define FOV 30.0f

/* From the front and a little above, unless it is a sheet or an open box that faces another way. */
static itg_quat choose_turn(itg_vec3 span, itg_vec3 facing) {
    float yaw = fabsf(facing.x) > 0.7f ? copysignf(70, facing.x) : facing.z < -0.05f ? 190 : 25;
    float pitch = facing.y < -0.7f ? 40 : span.y < 0.25f * itg_min(span.x, span.z) ? -40 : yaw > 180 ? -5 : -20;
    return itg_quat_mul(itg_quat_from_axis(itg_v3(0, 1, 0), yaw), itg_quat_from_axis(itg_v3(1, 0, 0), pitch));
}

/* As near as it can be with the whole of a box in sight, where the box is centred on the origin. */
static itg_view frame_box(itg_vec3 half, itg_vec3 facing) {
    itg_quat turn = choose_turn(half, facing);
    float slope = 0.94f * (float)itg_tan(itg_radians(FOV / 2)), distance = 0.1f;
    for (int i = 0; i < 8; i++) {
        itg_vec3 corner = itg_mul(half, itg_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
        corner = itg_rotate(itg_quat_inverse(turn), corner);
        distance = itg_max(distance, corner.z + itg_max(fabsf(corner.x), fabsf(corner.y)) / slope);
    }
    return (itg_view){itg_rotate(turn, itg_v3(0, 0, distance)),
                      turn,
                      .fov = FOV,
                      .near_plane = distance / 20,
                      .far_plane = distance * 3,
                      .viewport = {0, 0, SIDE * OVERSAMPLING, SIDE * OVERSAMPLING}};
}

static void spawn(itg_world *world, json_t *description) {
    itg_spawn_described(world, ITG_NO_NODE, description, NULL);
    json_decref(description);
}

/* The model is brought to one size, which shadows suit, and is lit from over the viewer's shoulder. */
static itg_view set_stage(itg_world *world, itg_aabb extent, itg_vec3 facing) {
    float diagonal = itg_length(itg_sub(extent.max, extent.min)), scale = diagonal > 4e-6f ? 4 / diagonal : 1;
    itg_each_child (top, world, ITG_NO_NODE) {
        itg_set_position(world, top, itg_scale(itg_add(extent.min, extent.max), -scale / 2));
        itg_set_scale(world, top, itg_v3(scale, scale, scale));
    }

    itg_view view = frame_box(itg_scale(itg_sub(extent.max, extent.min), scale / 2), facing);
    itg_vec3 sun = itg_rotate(view.rotation, itg_v3(0.45f, -0.55f, -0.7f));
    spawn(world,
          json_pack("{s{s[fff] sf sb}}", "environment", "ambient", 0.62, 0.63, 0.66, "bloom", 0.0, "sky", false));
    spawn(world, json_pack("{s{ss sf s[fff]}}", "light", "kind", "directional", "intensity", 0.85, "direction", sun.x,
                           sun.y, sun.z));
    return view;
}

static itg_image shrunk(const itg_image *large) {
    itg_image small = itg_image_new(SIDE, SIDE);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int sums[4] = {0}, x = pixel % SIDE, y = pixel / SIDE;
        for (int i = 0; i < OVERSAMPLING * OVERSAMPLING; i++) {
            const uint8_t *sample =
                itg_image_at(large, x * OVERSAMPLING + i % OVERSAMPLING, y * OVERSAMPLING + i / OVERSAMPLING);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += channel < 3 ? sample[channel] * sample[3] : sample[3];
        }
        for (int channel = 0; sums[3] > 0 && channel < 4; channel++)
            itg_image_at(&small, x, y)[channel] =
                (uint8_t)(sums[channel] / (channel < 3 ? sums[3] : OVERSAMPLING * OVERSAMPLING));
    }
    return small;
}

bool itg_draw_model(const itg_bundle *bundle, const itg_engine *engine, itg_image *picture, itg_error *error) {
    itg_renderer *renderer = itg_renderer_new(itg_platform_gl_function, engine->library, error);
    if (!renderer)
        return false;

    itg_view view = set_stage(engine->world, bundle->extent, bundle->facing);
    itg_canvas *canvas = itg_renderer_begin(renderer, (itg_frame){SIDE * OVERSAMPLING, SIDE * OVERSAMPLING});
    itg_draw_world(canvas, engine->world, (itg_draw_options){.alpha = 1, .view = &view});
    itg_image large = {0};
    bool ok = itg_renderer_capture(renderer, &large, error);
    itg_renderer_free(renderer);
    if (ok)
        *picture = shrunk(&large);
    itg_image_free(&large);
    return ok;
}
