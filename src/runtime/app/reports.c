/* Bug reports: a replay written at a key, a script's error or a crash. */
#include "runtime/app/state.h"

#include "core/base/mount.h"
#include "core/base/user_folder.h"
#include "device/platform/browser.h"
#include "device/platform/crashes.h"
#include "sim/game/recording.h"

#include <time.h>

#define REPORT_ACTION "bug_report"
#define REPORT_FOLDER ".integral/reports"
#define SHOWN_SECONDS 5.0

enum { LEAD_SECONDS = 120 };

/* An exported game cannot write into its pack. */
static itg_path report_folder(const itg_app *app) {
    const char *game = itg_library_folder(app->engine->library);
    itg_path own = itg_user_folder(itg_text(app->engine->world, app->settings.name));
    return itg_is_mounted(game) ? itg_path_join(own.text, "reports") : itg_path_join(game, REPORT_FOLDER);
}

/* Named after what happened and when, and never over another. */
static itg_path new_report_path(const itg_app *app, const char *kind, bool dated) {
    itg_path folder = report_folder(app);
    char date[32] = "", name[96];
    struct tm parts;
    if (dated && gmtime_r(&(time_t){time(NULL)}, &parts))
        strftime(date, sizeof date, "-%Y%m%d-%H%M%S", &parts);

    snprintf(name, sizeof name, "%s%s" ITG_REPLAY_SUFFIX, kind, date);
    for (int number = 2; dated && itg_is_file(itg_path_join(folder.text, name).text); number++)
        snprintf(name, sizeof name, "%s%s-%d" ITG_REPLAY_SUFFIX, kind, date, number);
    return itg_path_join(folder.text, name);
}

static bool write_report(const itg_app *app, const char *path, itg_recording_def def, itg_error *said) {
    def.lead = (int64_t)LEAD_SECONDS * app->settings.tick_rate;
    bool written = itg_save_recording(app->engine->game, def, path, said);
    if (written)
        itg_error_set(said, "%s", path);
    fprintf(stderr, written ? "A replay of this is in %s\n" : "No replay of this could be written: %s\n",
            said->message);
    return written;
}

static bool writes_reports(const itg_app *app) {
    return app->def.reports && !app->engine->of_replay && itg_library_folder(app->engine->library);
}

void itg_app_report_bug(itg_app *app) {
    if (!writes_reports(app))
        return;

    itg_recording_def def = {.failure = itg_app_error(app)};
    app->reported = write_report(app, new_report_path(app, "report", true).text, def, &app->report);
    if (app->reported)
        itg_browser_offer(app->report.message);
    app->report_until = itg_clock() + SHOWN_SECONDS;
    app->stale = true;
    itg_log_add(&app->engine->log, ITG_NOTE, "Bug report: %s", app->report.message);
    itg_pacer_rest(&app->pacer);
}

/* Errors come by the dozen while a game is made, so only the latest is kept. */
void itg_app_report_error(itg_app *app) {
    itg_error said;
    if (writes_reports(app))
        write_report(app, new_report_path(app, "last-error", false).text,
                     (itg_recording_def){.failure = app->error.message}, &said);
}

/* The player is in its name, as two on one machine may share a folder. */
void itg_app_report_divergence(itg_app *app, int player, int64_t tick) {
    itg_error said, why;
    char kind[32];
    snprintf(kind, sizeof kind, "divergence-player-%d", player);
    itg_error_set(&why, "another player's game had diverged by tick %lld", (long long)tick);
    if (writes_reports(app))
        write_report(app, new_report_path(app, kind, true).text, (itg_recording_def){.failure = why.message}, &said);
}

static void report_crash(void *context, const char *cause) {
    const itg_app *app = context;
    itg_error said;
    itg_recording_def def = {.failure = cause, .leave_world = true};
    fprintf(stderr, "The game has crashed (%s).\n", cause);
    write_report(app, new_report_path(app, "crash", true).text, def, &said);
    if (app->def.record)
        itg_save_recording(app->engine->game, def, app->def.record, NULL);
}

void itg_app_report_crashes(itg_app *app, bool reporting) {
    if (writes_reports(app))
        itg_on_crash(reporting ? report_crash : NULL, app);
}

static bool presses(const itg_device_event *event, itg_control control) {
    if (event->kind == ITG_KEY_EVENT)
        return event->down && !event->repeat && control.device == ITG_KEYBOARD && control.index == (int)event->key;
    if (event->kind == ITG_MOUSE_EVENT)
        return event->down && control.device == ITG_MOUSE && control.index == (int)event->button;
    return event->kind == ITG_PAD_EVENT && event->control < ITG_PAD_LEFT_X && event->value > 0.5f &&
           control.device == ITG_PAD && control.index == (int)event->control;
}

/* It goes by events rather than by ticks, so that it works while the game is paused or has failed. */
bool itg_app_asks_for_report(const itg_app *app, const itg_device_event *event) {
    if (event->kind != ITG_KEY_EVENT && event->kind != ITG_MOUSE_EVENT && event->kind != ITG_PAD_EVENT)
        return false;

    int action = itg_action_find(app->engine->world, REPORT_ACTION, NULL);
    if (action < 0)
        return presses(event, (itg_control){ITG_KEYBOARD, ITG_KEY_F10});
    for (int i = 0; i < app->bindings.actions[action].count; i++)
        if (presses(event, app->bindings.actions[action].controls[i].control))
            return true;
    return false;
}
