/* Shakes and flashes. The World has only how far each has faded, so every player can see as much as they like. */
#include "sim/content/camera.h"

#include "core/draw/canvas.h"
#include "core/input/desk.h"
#include "integral/players.h"

static float strength_of(const itg_jolt *jolt, float seconds_ago) {
    float left = jolt->seconds_left > 0 ? itg_min((jolt->seconds_left + seconds_ago) / jolt->seconds, 1) : 0;
    return jolt->strength * left * left;
}

static bool begin(itg_jolt *jolt, float strength, float seconds) {
    bool stronger = seconds > 0 && strength >= strength_of(jolt, 0);
    if (stronger)
        *jolt = (itg_jolt){itg_min(strength, 1), seconds, seconds};
    return stronger;
}

void itg_shake_camera(itg_world *world, itg_node camera, float strength, float seconds) {
    itg_camera *lens = itg_get(world, camera, &itg_camera_type);
    if (lens && begin(&lens->shake, strength, seconds))
        itg_mark_changed(world, camera, &itg_camera_type);
}

void itg_flash_camera(itg_world *world, itg_node camera, itg_color color, float seconds) {
    itg_camera *lens = itg_get(world, camera, &itg_camera_type);
    if (!lens || !begin(&lens->flash, color.a, seconds))
        return;

    lens->flash_color = itg_v3(color.r, color.g, color.b);
    itg_mark_changed(world, camera, &itg_camera_type);
}

void itg_fade_jolts(itg_camera *camera, float dt) {
    camera->shake.seconds_left = itg_max(camera->shake.seconds_left - dt, 0);
    camera->flash.seconds_left = itg_max(camera->flash.seconds_left - dt, 0);
}

static float shown_strength(const itg_world *world, const itg_jolt *jolt, const char *setting, float alpha) {
    const itg_desk *desk = jolt->seconds_left > 0 ? itg_service(world, ITG_DESK) : NULL;
    float allowed = desk ? (float)itg_setting_number(desk->settings, setting, 1) : 1;
    return allowed * strength_of(jolt, (1 - alpha) * itg_world_dt(world));
}

/* Two waves whose rates share no beat, which is rough without ever jumping. */
static float tremor(double seconds, double rate) {
    return 0.65f * itg_direction(360 * fmod(seconds * rate, 1)).y +
           0.35f * itg_direction(360 * fmod(seconds * rate * 1.73, 1)).x;
}

itg_view itg_shaken_view(const itg_world *world, itg_node camera, itg_view view, float alpha) {
    const itg_camera *lens = itg_get(world, camera, &itg_camera_type);
    float strength = lens ? shown_strength(world, &lens->shake, "shake", alpha) : 0;
    if (strength == 0)
        return view;

    /* A perspective view turns instead, or what is far away would stand still. */
    double seconds = ((double)itg_world_tick(world) - 1 + alpha) * itg_world_dt(world);
    itg_vec3 shift = itg_v3(strength * tremor(seconds, 11.3), strength * tremor(seconds, 13.9), 0);
    if (view.fov > 0)
        view.rotation =
            itg_quat_mul(view.rotation, itg_quat_from_axis(itg_normalize(shift), itg_length(shift) * view.fov));
    else
        view.position = itg_add(view.position, itg_rotate(view.rotation, itg_scale(shift, view.height)));
    return view;
}

void itg_draw_flash(itg_canvas *canvas, const itg_world *world, itg_node camera, float alpha) {
    const itg_camera *lens = itg_get(world, camera, &itg_camera_type);
    float strength = lens ? shown_strength(world, &lens->flash, "flash", alpha) : 0;
    if (!lens || strength == 0)
        return;

    itg_pen before = *itg_canvas_pen(canvas);
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_draw_rect(canvas, itg_canvas_view(canvas)->viewport, 0,
                  (itg_color){lens->flash_color.x, lens->flash_color.y, lens->flash_color.z, strength});
    *itg_canvas_pen(canvas) = before;
}
