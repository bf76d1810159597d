/* Joins the players' devices and settings to the loop. */
#include "runtime/app/state.h"

#include "core/base/text.h"
#include "core/base/user_folder.h"
#include "core/input/setup.h"
#include "integral/players.h"
#include "sim/content/camera.h"
#include "sim/content/language.h"
#include "sim/document/files.h"

#define SAVE_DELAY 0.5 /* so that dragging a slider writes once */

static const json_t *json_of(const itg_app *app, itg_blob blob) {
    return blob ? itg_store_derive(itg_world_store(app->engine->world), blob, &itg_as_json, NULL) : NULL;
}

/* ---- What the game has set ---- */

void itg_app_bind_actions(itg_app *app, const itg_settings *game) {
    itg_player_settings *settings = app->desk.settings;
    itg_log *log = &app->engine->log;
    itg_bindings_read(&app->bindings, json_of(app, game->actions), log, ITG_SETTINGS_FILE);
    settings->usual = app->bindings;
    itg_apply_chosen_controls(settings);

    itg_touch_cover(&app->desk.touch, app->mapper, true);
    itg_tuning tuning = itg_input_setup_read(json_of(app, game->input), &app->bindings, &app->desk.touch, log);
    app->most_players = tuning.players;
    itg_set_setting_default(settings, "stick_dead_zone", itg_json_float(tuning.stick_dead_zone));
    itg_set_setting_default(settings, "trigger_dead_zone", itg_json_float(tuning.trigger_dead_zone));
}

/* ---- What the player has ---- */

static void set_volumes(itg_app *app) {
    const itg_player_settings *settings = app->desk.settings;
    json_t *chosen = itg_chosen_settings(settings), *value;
    const char *name;
    if (json_is_object(chosen))
        json_object_update(app->ever_chosen, chosen);

    json_object_foreach (app->ever_chosen, name, value)
        if (app->audio && itg_begins_with(name, "volume."))
            itg_audio_set_volume(app->audio, name + strlen("volume."), (float)itg_setting_number(settings, name, 1));
}

static void set_display(itg_app *app) {
    bool fullscreen = itg_setting_flag(app->desk.settings, "fullscreen", false);
    bool vsync = itg_setting_flag(app->desk.settings, "vsync", true);
    if (app->platform && fullscreen != app->fullscreen)
        itg_platform_set_fullscreen(app->platform, fullscreen);
    if (app->platform && vsync != app->vsync)
        itg_platform_set_vsync(app->platform, vsync);
    app->fullscreen = fullscreen;
    app->vsync = vsync;
}

static void show_language(const itg_app *app, const itg_world *world) {
    if (world && itg_service(world, itg_language_system.name))
        itg_show_language(world, itg_setting_text(app->desk.settings, "language", ""));
}

static void apply_settings(itg_app *app) {
    const itg_player_settings *settings = app->desk.settings;
    itg_mapper_bind(app->mapper, &settings->bindings);
    itg_mapper_tune(app->mapper, (itg_tuning){app->desk.alone_as ? 1 : app->most_players,
                                              (float)itg_setting_number(settings, "stick_dead_zone", 0),
                                              (float)itg_setting_number(settings, "trigger_dead_zone", 0)});
    set_volumes(app);
    set_display(app);
    show_language(app, app->engine->world);
    show_language(app, app->desk_borrower);
    app->settings_seen = settings->revision;
    app->save_settings_at = itg_clock() + SAVE_DELAY;
    app->stale = true;
}

static void save_settings(itg_app *app) {
    itg_error error;
    app->save_settings_at = INFINITY;
    if (*app->settings_path.text && app->desk.settings->unsaved &&
        !itg_player_settings_save(app->desk.settings, app->settings_path.text, &error))
        itg_log_add(&app->engine->log, ITG_WARNING, "the settings could not be saved: %s", error.message);
}

static void take_display_defaults(itg_app *app) {
    itg_set_setting_default(app->desk.settings, "fullscreen", json_boolean(app->settings.fullscreen));
    itg_set_setting_default(app->desk.settings, "vsync", json_boolean(app->settings.vsync));
}

/* ---- The desk's life ---- */

static void show_desk_to(itg_app *app, itg_world *world, itg_desk *desk) {
    itg_provide(world, ITG_DESK, desk);
    itg_library_set_prompter(itg_world_library(world), desk ? &app->desk.prompter : NULL);
}

void itg_app_open_desk(itg_app *app) {
    app->desk = (itg_desk){{itg_find_prompt}, itg_player_settings_new(), app->mapper};
    app->desk.key_character = app->def.headless ? NULL : itg_key_character;
    app->ever_chosen = json_object();
    itg_app_bind_actions(app, &app->settings);
    take_display_defaults(app);
    show_desk_to(app, app->engine->world, &app->desk);

    bool remembers =
        app->def.remembers && !app->def.headless && !app->def.monkey && !app->def.playback && !app->def.following;
    itg_path folder = remembers ? itg_user_folder(itg_text(app->engine->world, app->settings.name)) : (itg_path){""};
    if (*folder.text) {
        app->settings_path = itg_path_join(folder.text, "settings.json");
        itg_player_settings_load(app->desk.settings, app->settings_path.text, &app->engine->log);
    }
    apply_settings(app);
}

void itg_app_close_desk(itg_app *app) {
    save_settings(app);
    show_desk_to(app, app->engine->world, NULL);
    itg_player_settings_free(app->desk.settings);
    json_decref(app->ever_chosen);
}

void itg_app_lend_desk(itg_app *app, itg_world *menus) {
    app->desk_borrower = menus;
    if (!menus)
        return;

    show_desk_to(app, menus, &app->desk);
    itg_provide(menus, ITG_PLAYER_SETTINGS, app->desk.settings);
    show_language(app, menus);
}

/* ---- Each frame ---- */

static bool place_typing_in(itg_app *app, const itg_world *world) {
    itg_components fields = itg_all(world, &itg_text_field_type);
    float scale = itg_screen_scale(&app->settings, app->desk.touch.frame);
    for (int i = 0; i < fields.count; i++) {
        itg_rect at;
        if (((const itg_text_field *)fields.items)[i].editing && itg_widget_rect(world, fields.nodes[i], &at)) {
            itg_platform_place_typing(app->platform,
                                      (itg_rect){at.x * scale, at.y * scale, at.width * scale, at.height * scale});
            return true;
        }
    }
    return false;
}

static void follow_touch(itg_app *app) {
    const itg_world *world = app->engine->world;
    const itg_camera *camera = itg_get(world, itg_active_camera(world), &itg_camera_type);
    itg_window window = itg_app_window(app);
    app->desk.touch.frame = itg_v2((float)window.width, (float)window.height);
    app->desk.touch.looking = camera && camera->captures_mouse;
    app->desk.touch.tick_rate = app->settings.tick_rate;
    itg_touch_cover(&app->desk.touch, app->mapper,
                    app->desk.in_menu || app->claims.screen ||
                        itg_active_menu(world, itg_maxi(app->desk.alone_as, 1)).slot);
}

void itg_app_follow_desk(itg_app *app) {
    take_display_defaults(app);
    itg_seats *seats = itg_mapper_seats(app->mapper);
    if (app->desk.settings->revision != app->settings_seen ||
        (app->desk.alone_as ? 1 : app->most_players) != seats->most)
        apply_settings(app);
    if (app->frame_start >= app->save_settings_at)
        save_settings(app);

    if (!app->desk.in_menu)
        itg_seats_wait(seats, (float)app->times.ticks / (float)app->settings.tick_rate);
    if (itg_desk_style(&app->desk, 1) == ITG_STYLE_TOUCH)
        follow_touch(app);
    if (!app->def.headless && !(app->desk_borrower && place_typing_in(app, app->desk_borrower)))
        place_typing_in(app, app->engine->world);
}

bool itg_app_desk_takes(itg_app *app, const itg_device_event *event) {
    if (event->by_finger || itg_hear_control(app->desk.settings, event))
        return true;

    if (event->kind == ITG_FINGER_EVENT)
        follow_touch(app);
    itg_touch_handle(&app->desk.touch, app->mapper, event);
    return false;
}

/* A pad that has been put down for the keyboard would only rattle on the table. */
static void rumble(itg_app *app, const itg_message *message) {
    itg_rumbling wish;
    memcpy(&wish, message->details, sizeof wish);
    const itg_seats *seats = itg_mapper_seats(app->mapper);
    int seat = itg_desk_seat(&app->desk, wish.player);
    float allowed = (float)itg_setting_number(app->desk.settings, "rumble", 1);
    for (const itg_pad *pad = seats->pads; pad < seats->pads + ITG_MAX_PADS; pad++)
        if (seat > 0 && pad->seat == seat && seats->seats[seat - 1].style == pad->style)
            itg_platform_rumble(app->platform, pad->id, wish.low * allowed, wish.high * allowed, wish.seconds);
}

bool itg_app_deliver_to_desk(itg_app *app, const itg_message *message) {
    if (message->name == itg_name("rumble"))
        rumble(app, message);
    else if (message->name == itg_name("dismiss"))
        itg_free_seat(itg_mapper_seats(app->mapper), (int)itg_clamp(message->value, 0, ITG_MAX_PLAYERS + 1));
    else
        return false;
    return true;
}
