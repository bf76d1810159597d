#include "main/cli/commands.h"
#include "runtime/app/app.h"
#include "runtime/app/launch.h"
#include "runtime/script/tool.h"
#include "sim/game/recording.h"

static bool run_tool(itg_engine *engine, const char *path, itg_error *error) {
    itg_app *app = itg_app_new(engine, (itg_app_def){.headless = true, .keeps_saves = true}, error);
    if (!app)
        return false;

    itg_tool *tool = itg_tool_new(engine, itg_app_tool_host(app, stderr));
    bool ran = itg_tool_run_file(tool, path, error);

    itg_tool_free(tool);
    itg_app_free(app);
    return ran;
}

/* One that would diverge is worse than none. */
static bool save_replay(itg_game *game, const char *path, itg_error *error) {
    long long written = itg_first_outside_write(game);
    if (written >= 0)
        return itg_fail(error,
                        "%s: not recorded: the script wrote to the game before tick %lld, and a replay holds only "
                        "input and edits",
                        path, written);
    return itg_save_recording(game, (itg_recording_def){0}, path, error);
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    itg_introduce_to_git(itg_operand(arguments, 1));
    const char *record = itg_option_value(arguments, "--record");
    itg_game_def game = {.level = itg_option_value(arguments, "--level"),
                         .census_interval = record ? ITG_USUAL_CENSUS_INTERVAL : 0};
    itg_engine *engine = itg_open_game(itg_operand(arguments, 1), NULL, game, &error);
    if (!engine)
        return itg_bad_content(&error);

    bool ran =
        run_tool(engine, itg_operand(arguments, 0), &error) && (!record || save_replay(engine->game, record, &error));
    itg_engine_close(engine);
    return ran ? ITG_SUCCESS : itg_bad_content(&error);
}

static const itg_option options[] = {
    {"--level", "NAME", "Begin in this level"},
    {"--record", "F", "If the script reaches its end, write what it played as a replay"},
};

const itg_command itg_script_command = {
    .name = "script",
    .operands = "FILE.lua [DIR]",
    .summary = "Run a tool script against a game, or an empty world",
    .details = "Only the script writes to stdout; what the game prints goes to stderr. A Lua error exits with 1.",
    ITG_OPTIONS(options),
    .run = run,
};
