#include "runtime/app/launch.h"

#include "core/base/jobs.h"
#include "core/base/text.h"
#include "runtime/api/standard.h"
#include "runtime/app/network_options.h"
#include "runtime/app/run.h"

#include <stdlib.h>

enum { LONGEST_SIDE = 16384, HIGHEST_SPEED = 1000 };

const itg_option itg_run_options[ITG_RUN_OPTION_COUNT] = {
    {"--headless", NULL, "Play with no window, as fast as possible"},
    {"--ticks", "N", "Exit after N ticks"},
    {"--size", "WxH", "The size of the window and of the screenshot"},
    {"--screenshot", "F.png", "Save the last frame"},
    {"--monkey", "SEED", "Play by random input, the same for the same seed"},
    {"--hash", NULL, "At exit, print 'tick N hash HEX' as the last line"},
    {"--hashes", "F", "Write such a line for every tick"},
    {"--record", "F", "Write a replay"},
    {"--exact", NULL, "Have the replay check every value on every tick; it is larger, and slower to record"},
    {"--replay", "F", "Play a replay to its end; with --edit, open it in the editor"},
    {"--from", "TICK", "Begin showing the replay here"},
    {"--speed", "X", "Play X times as fast"},
    {"--frames", "DIR", "Save a numbered picture of every tick"},
    {"--video", "F.mp4", "Save a video, by way of ffmpeg"},
    {"--sound-file", "F.wav", "Save the sound"},
    {"--level", "NAME", "Begin in this level"},
    {"--param", "NAME=VALUE", "Pass a launch parameter to the game; may be repeated"},
    {"--threads", "N", "Share heavy physics and skinning among N threads; the game is the same on any number"},
    {"--host", "PORT", "Wait for players on this port, and play with them"},
    {"--players", "N", "How many the host waits for, itself included; 2 unless given"},
    {"--bind", "ADDRESS", "Have the host listen on this address alone"},
    {"--join", "HOST:PORT", "Play with a host"},
    {"--password", "WORD", "What the host asks of those who join"},
    {"--edit", NULL, "Start with the editor open"},
};

/* ---- Options ---- */

static bool read_size(const char *text, itg_app_def *def, itg_error *error) {
    if (!text)
        return true;

    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return itg_fail(error, "--size needs a width and a height from 1 to %d, such as 1280x720, not '%s'",
                        LONGEST_SIDE, text);

    def->width = (int)width;
    def->height = (int)height;
    return true;
}

static bool read_options(const itg_arguments *arguments, itg_app_def *def, itg_error *error) {
    def->headless = itg_option_value(arguments, "--headless") != NULL;
    def->limited = itg_option_value(arguments, "--ticks") != NULL;
    def->monkey = itg_option_value(arguments, "--monkey") != NULL;
    def->edit = itg_option_value(arguments, "--edit") != NULL;
    def->skips_title = itg_option_value(arguments, "--level") != NULL;
    def->menus = def->keeps_saves = true;

    /* Nobody can open the editor of a headless game. */
    if (def->headless && !def->edit)
        def->editor = NULL;

    return itg_option_whole(arguments, "--ticks", 0, INT64_MAX, &def->ticks, error) &&
           itg_option_whole(arguments, "--monkey", INT64_MIN, INT64_MAX, &def->monkey_seed, error) &&
           read_size(itg_option_value(arguments, "--size"), def, error);
}

static bool refuse_together(const itg_arguments *arguments, const char *one, const char *other, itg_error *error) {
    return !itg_option_value(arguments, one) || !itg_option_value(arguments, other) ||
           itg_fail(error, "%s cannot go with %s", other, one);
}

static bool read_replay_options(const itg_arguments *arguments, itg_run_def *def, itg_error *error) {
    def->replay = itg_option_value(arguments, "--replay");
    def->app.record = itg_option_value(arguments, "--record");
    def->game.census_interval = itg_option_value(arguments, "--exact") ? 1 : ITG_USUAL_CENSUS_INTERVAL;
    def->footage = (itg_footage){.hashes = itg_option_value(arguments, "--hashes"),
                                 .frames = itg_option_value(arguments, "--frames"),
                                 .video = itg_option_value(arguments, "--video"),
                                 .sound = itg_option_value(arguments, "--sound-file"),
                                 .width = def->app.width,
                                 .height = def->app.height};

    if (!itg_option_whole(arguments, "--from", 0, ITG_REPLAY_MAX_TICKS, &def->from, error) ||
        !itg_option_number(arguments, "--speed", &def->app.speed, error))
        return false;
    if (def->from >= 0 && !def->replay)
        return itg_fail(error, "--from needs --replay");
    if (!(def->app.speed > 0 && def->app.speed <= HIGHEST_SPEED))
        return itg_fail(error, "--speed must be above 0, and at most %d", HIGHEST_SPEED);
    return refuse_together(arguments, "--replay", "--monkey", error) &&
           refuse_together(arguments, "--replay", "--level", error) &&
           refuse_together(arguments, "--replay", "--param", error);
}

static bool read_parameters(const itg_arguments *arguments, json_t *parameters, itg_error *error) {
    for (int i = 0;; i++) {
        const char *pair = itg_option_at(arguments, "--param", i);
        if (!pair)
            return true;

        const char *equals = strchr(pair, '=');
        if (!equals || equals == pair || !itg_is_utf8(pair, strlen(pair)))
            return itg_fail(error, "--param needs NAME=VALUE in UTF-8, not '%s'", pair);
        json_object_setn_new(parameters, pair, (size_t)(equals - pair), json_string(equals + 1));
    }
}

/* ---- Opening ---- */

static itg_registry *registry_for(const itg_program *program, itg_error *error) {
    itg_registry *registry = itg_standard_registry();
    for (int i = 0; program->types && program->types[i]; i++)
        if (!itg_register(registry, program->types[i], error)) {
            itg_registry_free(registry);
            return NULL;
        }

    for (int i = 0; program->systems && program->systems[i]; i++)
        itg_register_system(registry, program->systems[i]);
    return registry;
}

itg_engine *itg_open_game(const char *folder, const itg_program *program, itg_game_def game, itg_error *error) {
    return itg_open_replayed_game(folder, program, game, NULL, error);
}

itg_engine *itg_open_replayed_game(const char *folder, const itg_program *program, itg_game_def game,
                                   const itg_replay *replay, itg_error *error) {
    itg_program own = program ? *program : (itg_program){0};
    itg_registry *registry = registry_for(&own, error);
    if (!registry)
        return NULL;

    itg_engine_def def = {.folder = folder, .registry = registry, .echo = stderr, .game = game, .replay = replay};
    itg_engine *engine = itg_engine_open(def, error);
    for (int i = 0; engine && own.services && own.services[i].name; i++)
        itg_provide(engine->world, own.services[i].name, own.services[i].service);
    return engine;
}

/* ---- Playing ---- */

int itg_launch(const itg_arguments *arguments, const itg_program *program, const itg_editor_hooks *editor) {
    json_t *parameters = json_object();
    itg_run_def def = {
        .folder = itg_operand(arguments, 0),
        .program = program,
        .game = {.level = itg_option_value(arguments, "--level"), .parameters = parameters},
        .app = {.interruptible = true, .out = stdout, .editor = editor, .speed = 1, .remembers = true, .reports = true},
        .screenshot = itg_option_value(arguments, "--screenshot"),
        .from = -1,
        .threads = 1,
        .hash = itg_option_value(arguments, "--hash") != NULL,
    };
    if (!def.folder)
        def.folder = program && program->folder ? program->folder : ".";

    itg_error error;
    bool understood = read_options(arguments, &def.app, &error) && read_replay_options(arguments, &def, &error) &&
                      itg_option_whole(arguments, "--threads", 1, ITG_MAX_THREADS, &def.threads, &error) &&
                      read_parameters(arguments, parameters, &error) &&
                      itg_read_network_options(arguments, &def.app.network, &error);
    int status = understood ? itg_run_game(&def) : itg_bad_usage(arguments, &error);

    json_decref(parameters);
    return status;
}

int itg_end_program(int status) {
#ifndef NDEBUG
    itg_report_leaks(stderr);
#endif
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status != ITG_SUCCESS)
        return status;

    fprintf(stderr, "stdout: some of the output could not be written\n");
    return ITG_BAD_CONTENT;
}
