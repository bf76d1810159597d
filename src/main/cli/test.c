#include "core/base/text.h"
#include "main/cli/commands.h"
#include "main/cli/test_junit.h"
#include "main/cli/test_pictures.h"
#include "runtime/app/launch.h"
#include "sim/game/recording.h"

#define TESTS_FOLDER "tests"

/* A script, a replay, or a replay and then a script. A path is empty where there is none. */
typedef struct {
    const char *game;
    itg_path script, replay;
    bool update;
} test;

/* ---- One test ---- */

static bool run_script(const test *t, itg_engine *engine, itg_error *error) {
    itg_app *app = itg_app_new(engine, (itg_app_def){.headless = true}, error);
    if (!app)
        return false;

    itg_picture_keeper pictures = itg_keep_pictures(app, t->update);
    itg_tool *tool = itg_tool_new(engine, itg_app_tool_host(app, stderr));
    itg_tool_add_expectations(tool, &pictures.judge);
    bool passed = itg_tool_run_file(tool, t->script.text, error);

    itg_tool_free(tool);
    itg_app_free(app);
    return passed;
}

static bool record_again(const test *t, itg_engine *engine, itg_error *error) {
    printf("updated %s\n", t->replay.text);
    return itg_save_recording(engine->game, (itg_recording_def){0}, t->replay.text, error);
}

static bool run_replay(const test *t, itg_engine *engine, const itg_replay *replay, itg_error *error) {
    itg_playback *playback = itg_playback_new(engine, replay, error);
    bool passed = playback && itg_playback_finish(playback, error) &&
                  (itg_playback_agrees(playback, error) || (t->update && record_again(t, engine, error)));
    itg_playback_free(playback);
    return passed;
}

/* A game's files change all the time, which is news only if the replay then fails. */
static void add_differences(const test *t, const itg_replay *replay, itg_error *error) {
    itg_buffer lines = {0};
    itg_error cause = *error;
    if (itg_replay_differences(replay, t->game, &lines) > 0)
        itg_error_set(error, "%s\nSince it was recorded:%s", cause.message, lines.items);
    itg_array_free(&lines);
}

static bool run_test(const test *t, itg_error *error) {
    itg_replay replay = {0};
    bool replayed = *t->replay.text;
    if (replayed && !(itg_replay_load(&replay, t->replay.text, error) && itg_replay_suits(&replay, t->game, error))) {
        itg_replay_free(&replay);
        return false;
    }

    itg_game_def game = {.census_interval = t->update ? ITG_USUAL_CENSUS_INTERVAL : 0};
    itg_engine *engine = itg_open_replayed_game(t->game, NULL, game, replayed ? &replay : NULL, error);
    bool passed = engine != NULL;
    if (engine && replayed) {
        engine->log.echo = NULL;
        passed = run_replay(t, engine, &replay, error);
        engine->log.echo = stderr;
        if (!passed)
            add_differences(t, &replay, error);
    }
    passed = passed && (!*t->script.text || run_script(t, engine, error));

    if (engine)
        itg_engine_close(engine);
    itg_replay_free(&replay);
    return passed;
}

/* ---- All of them ---- */

/* The file beside `path` that has another suffix, or an empty path. */
static itg_path companion(const char *path, const char *suffix) {
    itg_path other;
    snprintf(other.text, sizeof other.text, "%.*s%s", (int)(strrchr(path, '.') - path), path, suffix);
    return itg_is_file(other.text) ? other : (itg_path){""};
}

/* Scripts in folders below tests/ are modules for the others. */
static bool describe_test(const char *name, test *t) {
    itg_path path = itg_path_join(itg_path_join(t->game, TESTS_FOLDER).text, name);
    if (itg_has_suffix(name, ITG_REPLAY_SUFFIX)) {
        t->replay = path;
        t->script = companion(path.text, ".lua");
        return true;
    }
    t->script = path;
    return itg_has_suffix(name, ".lua") && !strchr(name, '/') && !*companion(path.text, ITG_REPLAY_SUFFIX).text;
}

static bool is_wanted(const itg_arguments *arguments, const char *name) {
    const char *filter = itg_option_at(arguments, "--filter", 0);
    for (int i = 1; filter && !strstr(name, filter); i++) {
        filter = itg_option_at(arguments, "--filter", i);
        if (!filter)
            return false;
    }
    return true;
}

static void print_result(const itg_test_result *result) {
    printf("%s %s (%.2f s)\n", result->passed ? "ok  " : "FAIL", result->name.text, result->seconds);
    fflush(stdout);
    if (!result->passed)
        fprintf(stderr, "%s: %s\n", result->name.text, result->error.message);
}

static void run_all(const itg_arguments *arguments, itg_test_results *results) {
    const char *game = itg_operand(arguments, 0);
    itg_file_list files = itg_folder_list(itg_path_join(game, TESTS_FOLDER).text);
    itg_each (name, &files) {
        test t = {game, .update = itg_option_value(arguments, "--update") != NULL};
        itg_test_result result = {itg_path_join(TESTS_FOLDER, *name)};
        if (!describe_test(*name, &t) || !is_wanted(arguments, result.name.text))
            continue;

        double began = itg_clock();
        result.passed = run_test(&t, &result.error);
        result.seconds = itg_clock() - began;
        print_result(&result);
        itg_push(results, result);
    }
    itg_file_list_free(&files);
}

static int conclude(const itg_arguments *arguments, const itg_test_results *results) {
    int passed = 0;
    itg_each (result, results)
        passed += result->passed;
    printf("%d passed, %d failed\n", passed, results->count - passed);

    itg_error error;
    const char *junit = itg_option_value(arguments, "--junit"), *game = itg_operand(arguments, 0);
    if (junit && !itg_write_junit(junit, game, results, &error))
        return itg_bad_content(&error);
    if (results->count == 0 && itg_option_value(arguments, "--filter")) {
        itg_error_set(&error, "%s: no test's name matches the filter", game);
        return itg_bad_content(&error);
    }
    return passed == results->count ? ITG_SUCCESS : ITG_BAD_CONTENT;
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    itg_engine *engine = itg_open_game(itg_operand(arguments, 0), NULL, (itg_game_def){0}, &error);
    if (!engine)
        return itg_bad_content(&error);
    itg_engine_close(engine);

    itg_test_results results = {0};
    run_all(arguments, &results);
    int status = conclude(arguments, &results);
    itg_array_free(&results);
    return status;
}

static const itg_option options[] = {
    {"--filter", "TEXT", "Run only the tests whose path has this in it; may be repeated"},
    {"--junit", "F.xml", "Also write the results as JUnit XML"},
    {"--update", NULL, "Accept the game as it now is: rewrite the screenshots and replays that differ"},
};

const itg_command itg_test_command = {
    .name = "test",
    .operands = "DIR",
    .summary = "Run a game's Lua tests and replays",
    .details = "Each of tests/*.lua and each .replay below tests/ runs headless, in a fresh game. A script that has a\n"
               "replay's name runs where that replay ends.",
    ITG_OPTIONS(options),
    .run = run,
};
