/* The app's life, and what others may ask of it. frame.c has the loop. */
#include "runtime/app/state.h"

#include "core/assets/icon.h"
#include "sim/document/files.h"

void itg_app_follow_settings(itg_app *app) {
    const itg_settings *settings = itg_world_settings(app->engine->world);
    if (settings->actions != app->settings.actions || settings->input != app->settings.input)
        itg_app_bind_actions(app, settings);
    if (settings->name != app->settings.name)
        itg_platform_set_title(app->platform, itg_text(app->engine->world, settings->name));
    app->settings = *settings;
}

/* Empty if there is to be no window, or the icon cannot be read. */
static itg_image window_icon(const itg_app *app) {
    itg_image whole, icon = {0};
    itg_error error;
    const char *setting = itg_text(app->engine->world, app->settings.icon);
    if (app->def.headless)
        return icon;

    if (itg_icon_load(itg_library_folder(app->engine->library), setting, &whole, &error)) {
        icon = itg_icon_resized(&whole, ITG_ICON_SIDE);
        itg_image_free(&whole);
    } else {
        itg_log_add(&app->engine->log, ITG_WARNING, ITG_SETTINGS_FILE ": icon: %s", error.message);
    }
    return icon;
}

static bool open_devices(itg_app *app, itg_error *error) {
    app->sized = app->def.width > 0;
    if (!app->sized) {
        app->def.width = itg_maxi(1, (int)app->settings.window.x);
        app->def.height = itg_maxi(1, (int)app->settings.window.y);
    }

    itg_image icon = window_icon(app);
    itg_platform_def def = {
        .catches_interrupts = app->def.interruptible,
        .headless = app->def.headless,
        .title = itg_text(app->engine->world, app->settings.name),
        .icon = icon.pixels,
        .width = app->def.width,
        .height = app->def.height,
        .fullscreen = app->fullscreen && !app->sized,
        .vsync = app->vsync,
    };
    app->platform = itg_platform_open(def, error);
    itg_image_free(&icon);
    return app->platform && (def.headless || itg_app_need_renderer(app, error));
}

static bool open_editor(itg_app *app, itg_error *error) {
    if (!app->def.editor)
        return true;

    app->editor = app->def.editor->create(app, app->def.edit, error);
    return app->editor != NULL;
}

itg_app *itg_app_new(itg_engine *engine, itg_app_def def, itg_error *error) {
    itg_app *app = itg_new(itg_app);
    app->def = def;
    app->engine = engine;
    app->settings = *itg_world_settings(engine->world);
    app->mapper = itg_mapper_new();
    app->monkey = itg_monkey_new((uint64_t)def.monkey_seed);
    app->paused = def.paused;
    app->following = def.following;
    app->pacer.speed = def.speed;
    app->audio = def.headless ? NULL : itg_audio_new(ITG_TO_SOUND_CARD);
    app->alpha = 1;
    app->stale = true;
    itg_app_open_desk(app);
    itg_app_open_menus(app);

    if (open_devices(app, error) && open_editor(app, error))
        return app;

    itg_app_free(app);
    return NULL;
}

void itg_app_free(itg_app *app) {
    if (!app)
        return;

    itg_app_close_network(app, NULL);
    if (app->editor)
        app->def.editor->destroy(app->editor);
    if (app->renderer)
        itg_renderer_free(app->renderer);
    itg_app_close_menus(app);
    itg_app_close_desk(app);
    itg_audio_free(app->audio);
    itg_platform_close(app->platform);
    itg_mapper_free(app->mapper);
    itg_free(app);
}

bool itg_app_finish(itg_app *app, itg_error *error) {
    bool finished = itg_game_finish(app->engine->game, error);
    itg_app_empty_outbox(app);
    return finished;
}

void itg_app_quit(itg_app *app, int status) {
    if (!app->ended)
        app->status = status;
    app->ended = true;
}

void itg_app_request_quit(itg_app *app, int status) {
    if (!app->ended && (!app->editor || app->def.editor->may_close(app->editor)))
        itg_app_quit(app, status);
}

int itg_app_status(const itg_app *app) {
    return app->status;
}

void itg_app_fail(itg_app *app, const itg_error *error) {
    if (app->failed)
        return;

    /* What is retried and fails alike is no news. */
    bool news = strcmp(app->error.message, error->message) != 0;
    app->failed = true;
    app->error = *error;
    app->stale = true;
    app->notice_until = news ? 0 : app->notice_until;

    /* With nobody there to mend it, the error is the end, and whoever ran the loop reports it. */
    if (app->def.headless) {
        itg_app_quit(app, 1);
        return;
    }
    itg_log_add(&app->engine->log, ITG_PROBLEM, "%s", error->message);
    app->problems_seen = app->engine->log.problems;
    if (news)
        itg_app_report_error(app);
}

const char *itg_app_error(const itg_app *app) {
    return app->failed ? app->error.message : NULL;
}

const char *itg_app_latest_problem(const itg_app *app) {
    const itg_log *log = &app->engine->log;
    for (int i = log->entries.count - 1; i >= 0; i--)
        if (log->entries.items[i].severity == ITG_PROBLEM)
            return log->entries.items[i].text;
    return NULL;
}

itg_engine *itg_app_engine(const itg_app *app) {
    return app->engine;
}

void *itg_app_editor(const itg_app *app) {
    return app->editor;
}

itg_platform *itg_app_platform(const itg_app *app) {
    return app->platform;
}

itg_window itg_app_window(const itg_app *app) {
    if (app->def.headless)
        return (itg_window){.width = app->def.width, .height = app->def.height, .scale = 1, .focused = true};
    return itg_platform_window(app->platform);
}

itg_renderer *itg_app_renderer(const itg_app *app) {
    return app->renderer;
}

void itg_app_set_paused(itg_app *app, bool paused) {
    app->paused = paused;
    app->failed = app->failed && paused;
    app->stale = true;
}

bool itg_app_paused(const itg_app *app) {
    return app->paused;
}

void itg_app_step(itg_app *app) {
    app->paused = true;
    app->failed = false;
    app->steps++;
}

void itg_app_set_speed(itg_app *app, double speed) {
    app->pacer.speed = speed;
}

double itg_app_speed(const itg_app *app) {
    return app->pacer.speed > 0 ? app->pacer.speed : 1;
}

void itg_app_follow_recording(itg_app *app, bool following) {
    app->following = following;
}

bool itg_app_following_recording(const itg_app *app) {
    return app->following;
}

itg_frame_times itg_app_times(const itg_app *app) {
    return app->last_times;
}

static bool take_screenshot(void *app, const char *path, int width, int height, itg_error *error) {
    return itg_app_screenshot(app, path, width, height, error);
}

static void keep_slots(void *app, const itg_message *message) {
    itg_app_keep_slots(app, message);
}

itg_tool_host itg_app_tool_host(itg_app *app, FILE *game_output) {
    return (itg_tool_host){app, take_screenshot, game_output, keep_slots};
}
