/* Capturing the mouse. The wish is the active camera's, so it follows a rewind; the capture itself is the View's. */
#include "runtime/app/state.h"

#include "integral/interface.h"
#include "sim/content/camera.h"

static bool game_wants_mouse(const itg_app *app) {
    const itg_world *world = app->engine->world;
    const itg_camera *camera = itg_get(world, itg_active_camera(world), &itg_camera_type);
    return camera && camera->captures_mouse && !app->def.monkey && !app->def.playback;
}

bool itg_app_steer_mouse(itg_app *app, const itg_device_event *event) {
    if (event->kind == ITG_MOUSE_MOVED && app->mouse_captured) {
        float scale = itg_max(itg_app_window(app).scale, 1);
        itg_mapper_move_mouse(app->mapper, itg_scale2(event->motion, 1 / scale), app->settings.tick_rate);
        return true;
    }
    if (event->kind == ITG_KEY_EVENT && event->down && event->key == ITG_KEY_ESCAPE)
        app->mouse_freed |= app->mouse_captured;

    bool takes_back = event->kind == ITG_MOUSE_EVENT && event->down && app->mouse_freed;
    app->mouse_freed &= !takes_back;
    return takes_back;
}

void itg_app_follow_mouse(itg_app *app) {
    bool wanted = game_wants_mouse(app);
    bool in_menu =
        wanted && (app->desk.in_menu || itg_active_menu(app->engine->world, itg_maxi(app->desk.alone_as, 1)).slot);
    app->mouse_freed &= wanted && !in_menu;

    bool needed_elsewhere = in_menu || app->claims.mouse || app->unfocused || app->paused || app->failed;
    bool captured = wanted && !app->mouse_freed && !needed_elsewhere;
    if (captured != app->mouse_captured)
        itg_platform_capture_mouse(app->platform, captured);
    app->mouse_captured = captured;
}
