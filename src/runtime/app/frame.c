/* One frame, and the loop of them. */
#include "runtime/app/state.h"

#include "sim/document/journal.h"

#define POLL_SECONDS 0.2
#define NOTICE_SECONDS 10.0

/* ---- Events ---- */

static bool game_is_denied(const itg_app *app, const itg_device_event *event, bool taken) {
    switch (event->kind) {
    case ITG_KEY_EVENT:
        return event->down && (taken || event->repeat || app->claims.keyboard);
    case ITG_TEXT_TYPED:
        return taken || app->claims.keyboard;
    case ITG_MOUSE_EVENT:
    case ITG_FINGER_EVENT:
        return event->down && (taken || app->claims.mouse);
    case ITG_WHEEL_TURNED:
        return taken || app->claims.mouse;
    default:
        return false;
    }
}

void itg_app_send(itg_app *app, const itg_device_event *event) {
    bool taken = app->editor && app->def.editor->event(app->editor, event);
    if (!game_is_denied(app, event, taken) && !itg_app_desk_takes(app, event) && !itg_app_steer_mouse(app, event))
        itg_mapper_handle(app->mapper, event);

    if (!taken && itg_app_asks_for_report(app, event))
        itg_app_report_bug(app);

    if (event->kind == ITG_FOCUS_GAINED || event->kind == ITG_FOCUS_LOST)
        app->unfocused = app->tell_deactivated = event->kind == ITG_FOCUS_LOST;
    else if (event->kind == ITG_CLOSE_REQUESTED)
        itg_app_request_quit(app, 0);
    else if (event->kind == ITG_INTERRUPTED)
        itg_app_quit(app, 0);
    app->stale = true;
}

static void read_events(itg_app *app) {
    for (itg_device_event event; itg_platform_poll(app->platform, &event);)
        itg_app_send(app, &event);
}

/* ---- Edits, by hand and on disk ---- */

static void update_editor(itg_app *app) {
    if (!app->editor)
        return;

    itg_editor_claims claims = app->def.editor->update(app->editor, app->last_times.frame);
    if (claims.keyboard && !app->claims.keyboard)
        itg_mapper_release(app->mapper, ITG_KEYBOARD);
    if (claims.mouse && !app->claims.mouse)
        itg_mapper_release(app->mapper, ITG_MOUSE);
    app->claims = claims;
}

static void follow_changes(itg_app *app) {
    if (app->frame_start >= app->next_poll) {
        /* A file that reloaded would be no part of what was recorded. */
        (app->def.playback ? itg_engine_sync : itg_engine_poll)(app->engine);
        app->next_poll = itg_clock() + POLL_SECONDS;
    } else {
        itg_engine_sync(app->engine);
    }
    itg_app_follow_settings(app);

    int patches = itg_document_journal(app->engine->document)->count;
    if (patches == app->patches_seen)
        return;

    app->patches_seen = patches;
    app->retry_at = app->failed ? app->frame_start + POLL_SECONDS : 0;
    app->notice_until = 0;
    app->stale = true;
}

/* Any change may have mended the error. Trying waits for a lull, as an endless loop would stall each frame of a drag.
 */
static void retry_after_changes(itg_app *app) {
    if (app->retry_at == 0 || app->frame_start < app->retry_at)
        return;

    app->retry_at = 0;
    app->failed = false;
    app->stale = true;
}

static void notice_problems(itg_app *app) {
    const itg_log *log = &app->engine->log;
    if (app->notice_until > 0 && app->frame_start > app->notice_until) {
        app->notice_until = 0;
        app->stale = true;
    }
    if (app->report_until > 0 && app->frame_start > app->report_until) {
        app->report_until = 0;
        app->stale = true;
    }
    if (!app->editor || log->problems == app->problems_seen)
        return;

    const char *problem = itg_app_latest_problem(app);
    if (problem) {
        itg_error_set(&app->notice, "%s", problem);
        app->notice_until = app->frame_start + NOTICE_SECONDS;
    }
    app->problems_seen = log->problems;
    app->stale = true;
}

/* ---- The frame ---- */

static bool can_be_seen(const itg_app *app) {
    if (app->def.headless || app->blind || itg_app_window(app).minimised)
        return false;
    return !app->skip_draw || app->claims.screen || app->failed;
}

/* Whether nothing will change until an event comes or a file does. */
static bool at_rest(const itg_app *app) {
    bool editing = app->claims.screen && !app->unfocused;
    return (app->paused || app->failed || itg_app_idle(app)) && !editing && !app->claims.animating;
}

/* Seconds since the last lap, or since the frame began. */
static double lap(double *mark) {
    double before = *mark;
    *mark = itg_clock();
    return *mark - before;
}

static void show_frame(itg_app *app, double *mark) {
    itg_app_draw_window(app);
    itg_app_serve_photographer(app, true);
    app->times.drawing = lap(mark);
    itg_platform_present(app->platform);
    app->times.presenting = lap(mark);
    if (!app->paused && itg_renderer_statistics(app->renderer).scale > 0)
        itg_scaler_observe(&app->scaler, *mark - app->frame_start);
    if (app->shown)
        return;

    /* The first picture does not wait for the pads, and the game does not make up for the time that either took. */
    app->shown = true;
    itg_platform_find_pads(app->platform);
    itg_pacer_rest(&app->pacer);
}

static void begin_frame(itg_app *app) {
    double now = itg_clock();
    app->times.frame = app->frame_start > 0 ? now - app->frame_start : 1.0 / app->settings.tick_rate;
    app->last_times = app->times;
    app->times = (itg_frame_times){0};
    app->frame_start = now;
}

bool itg_app_frame(itg_app *app) {
    if (app->ended)
        return false;

    begin_frame(app);
    double mark = app->frame_start;

    read_events(app);
    update_editor(app);
    follow_changes(app);
    retry_after_changes(app);
    itg_app_empty_outbox(app);
    app->times.editing = lap(&mark);

    itg_app_run_ticks(app);
    if (app->editor && app->times.ticks > 0)
        itg_engine_sync(app->engine);
    app->times.ticking = lap(&mark);

    itg_app_follow_desk(app);
    itg_app_follow_mouse(app);
    notice_problems(app);
    app->blind = !app->def.headless && !itg_app_need_renderer(app, NULL);
    if (can_be_seen(app) && (app->stale || !at_rest(app)))
        show_frame(app, &mark);
    itg_app_serve_photographer(app, false);
    if (app->audio)
        itg_audio_follow(app->audio, app->engine->world,
                         app->paused || app->failed || itg_app_idle(app) || itg_app_menus_pause(app));
    return !app->ended;
}

/* ---- The loop ---- */

static double frame_cap(const itg_app *app) {
    if (!can_be_seen(app))
        return app->settings.tick_rate;
    if (app->settings.frame_cap > 0 || !app->vsync)
        return app->settings.frame_cap;

    /* Some drivers accept vsync and never wait. A cap just above the display's rate is idle on those that do. */
    itg_window window = itg_app_window(app);
    return (window.refresh_rate > 0 ? window.refresh_rate : 60) * (window.vsync ? 1.03 : 1);
}

static void wait_for_next_frame(itg_app *app) {
    if (!app->def.headless)
        itg_sleep(itg_pacer_wait(&app->pacer, itg_clock(), frame_cap(app)));
    if (at_rest(app) && !(app->stale && can_be_seen(app)))
        itg_platform_wait(app->platform, app->next_poll - itg_clock());
}

bool itg_app_run(itg_app *app, itg_error *error) {
    if (app->running)
        return itg_fail(error, "the game loop is already running");

    app->running = true;
    itg_app_report_crashes(app, true);
    while (itg_app_frame(app))
        wait_for_next_frame(app);
    itg_app_report_crashes(app, false);
    app->running = false;

    return !(app->failed && app->def.headless) || itg_fail(error, "%s", app->error.message);
}
