#include "runtime/app/run.h"

#include "core/base/jobs.h"
#include "runtime/app/in_browser.h"
#include "runtime/app/launch.h"
#include "runtime/app/network.h"
#include "sim/game/recording.h"

#include <inttypes.h>

/* ---- The replay ---- */

static bool shows_ticks(const itg_run_def *def) {
    return !def->app.headless || def->footage.frames || def->footage.video;
}

static int64_t first_shown_tick(const itg_run_def *def, const itg_replay *replay) {
    itg_replay_entry focus;
    itg_replay_find(replay, ITG_REPLAY_FOCUS, &focus);
    int64_t tick = def->from >= 0 ? def->from : def->app.edit ? replay->ticks : 0;
    if (def->from < 0 && !def->app.edit && shows_ticks(def) && focus.number < (uint64_t)replay->ticks)
        tick = (int64_t)focus.number;
    return def->app.limited && def->app.ticks < tick ? def->app.ticks : tick;
}

static bool skip_to(itg_engine *engine, itg_playback *playback, int64_t tick, itg_error *error) {
    bool played = true;
    while (played && !itg_playback_done(playback) && itg_game_now(engine->game) < tick) {
        played = itg_playback_tick(playback, error);
        itg_world_outbox(engine->world)->count = 0;
    }
    itg_engine_sync(engine);
    return played;
}

/* The editor gets the whole replay as its history, and a tick that fails is just what its user has come to see. */
static bool fill_history(itg_engine *engine, itg_playback *playback, int64_t shown, itg_error *error) {
    bool finished = itg_playback_finish(playback, error);
    if (itg_playback_refused(playback))
        return false;
    if (!finished)
        itg_log_add(&engine->log, ITG_PROBLEM, "%s", error->message);
    if (!itg_playback_agrees(playback, error))
        itg_log_add(&engine->log, ITG_WARNING, "%s", error->message);
    if (shown < itg_game_now(engine->game) && !itg_game_seek(engine->game, shown, error))
        itg_log_add(&engine->log, ITG_WARNING, "%s", error->message);
    itg_engine_sync(engine);
    return true;
}

static bool begin_replay(itg_run_def *def, itg_engine *engine, const itg_replay *replay, itg_error *error) {
    itg_playback *playback = itg_playback_new(engine, replay, error);
    if (!playback)
        return itg_fail_in(error, "%s", def->replay);

    itg_replay_entry failure;
    if (itg_replay_find(replay, ITG_REPLAY_FAILURE, &failure))
        itg_log_add(&engine->log, ITG_WARNING, "when it was recorded, the game stopped at tick %" PRId64 ": %s",
                    failure.tick, failure.name);
    if (def->app.edit) {
        bool filled = fill_history(engine, playback, first_shown_tick(def, replay), error);
        itg_playback_free(playback);
        if (def->app.headless && !def->app.limited) {
            def->app.limited = true;
            def->app.ticks = itg_game_last_tick(engine->game);
        }
        def->app.paused = !def->app.limited;
        def->app.following = true;
        return filled || itg_fail_in(error, "%s", def->replay);
    }
    def->app.playback = playback;
    def->app.editor = NULL;
    return skip_to(engine, playback, first_shown_tick(def, replay), error);
}

/* ---- The end ---- */

static bool record(const itg_run_def *def, itg_app *app, itg_error *error) {
    itg_engine *engine = itg_app_engine(app);
    if (!def->app.record)
        return true;
    if (!itg_save_recording(engine->game, (itg_recording_def){.failure = itg_app_error(app)}, def->app.record, error))
        return false;

    int64_t outside = itg_first_outside_write(engine->game);
    if (outside >= 0)
        itg_log_add(&engine->log, ITG_WARNING,
                    "%s: it may not play true from tick %" PRId64 ", when the console, a tool script or the editor "
                    "wrote to the running game",
                    def->app.record, outside);
    return true;
}

/* The hash is of the game as it was played, but comes after whatever it prints on its way out. */
static bool finish(const itg_run_def *def, itg_app *app, itg_error *error) {
    const itg_engine *engine = itg_app_engine(app);
    int64_t tick = itg_game_now(engine->game);
    uint64_t hash = 0;
    if ((def->screenshot && !itg_app_save_frame(app, def->screenshot, error)) ||
        (def->hash && !itg_world_hash(engine->world, &hash, error)) || !itg_app_finish(app, error))
        return false;

    if (def->hash)
        printf("tick %" PRId64 " hash %016" PRIx64 "\n", tick, hash);
    return true;
}

/* A run that fails still leaves its recording and its footage. */
static int conclude(itg_run_def *def, itg_app *app, bool ran, itg_error *error) {
    ran &= itg_app_close_network(app, error);
    int failure = ran ? ITG_SUCCESS : itg_bad_content(error);
    if (!ran && itg_app_error(app) && !def->app.record)
        itg_app_report_error(app);
    if (!record(def, app, error))
        failure = itg_bad_content(error);
    if (!itg_footage_end(&def->footage, error))
        failure = itg_bad_content(error);
    if (ran && !finish(def, app, error))
        failure = itg_bad_content(error);

    return failure ? failure : itg_app_status(app);
}

static int judge_replay(const itg_run_def *def, int status) {
    itg_error error;
    if (!def->app.playback || itg_playback_agrees(def->app.playback, &error))
        return status;

    itg_error_prefix(&error, "%s", def->replay);
    return itg_bad_content(&error);
}

static int conclude_in_browser(void *def, itg_app *app, bool ran, itg_error *error) {
    return judge_replay(def, conclude(def, app, ran, error));
}

static int play(itg_run_def *def, itg_engine *engine) {
    itg_error error;
    def->app.watcher = &def->footage.watcher;
    itg_app *app = itg_app_new(engine, def->app, &error);
    if (!app || !itg_app_launch_network(app, &error) || !itg_footage_begin(&def->footage, &error)) {
        itg_app_free(app);
        return itg_bad_content(&error);
    }

    itg_app_run_in_browser(app, conclude_in_browser, def);
    bool ran = itg_app_run(app, &error);
    int status = conclude(def, app, ran, &error);
    itg_app_free(app);
    return status;
}

static int open_and_play(itg_run_def *def, const itg_replay *replay) {
    itg_error error;
    itg_engine *engine = itg_open_replayed_game(def->folder, def->program, def->game, replay, &error);
    if (!engine)
        return itg_bad_content(&error);

    itg_jobs *jobs = itg_jobs_new((int)def->threads);
    itg_provide(engine->world, ITG_JOBS_SERVICE, jobs);
    int status = !replay || begin_replay(def, engine, replay, &error) ? play(def, engine) : itg_bad_content(&error);
    status = judge_replay(def, status);
    itg_playback_free(def->app.playback);
    itg_engine_close(engine);
    itg_jobs_free(jobs);
    return status;
}

int itg_run_game(itg_run_def *def) {
    itg_error error;
    itg_replay replay = {0};
    if (def->replay && !(itg_replay_load(&replay, def->replay, &error) &&
                         (itg_replay_suits(&replay, def->folder, &error) || itg_fail_in(&error, "%s", def->replay)))) {
        itg_replay_free(&replay);
        return itg_bad_content(&error);
    }

    int status = open_and_play(def, def->replay ? &replay : NULL);
    itg_replay_free(&replay);
    return status;
}
