#include "tools/routes/routes.h"

#include "device/platform/platform.h"
#include "main/cli/commands.h"
#include "runtime/api/standard.h"

#define SECONDS_BETWEEN_LINES 2.0

static const itg_option options[] = {
    {"--map", "FILE.png", "Draw the world, and what was reached in it"},
    {"--budget", "TICKS", "Stop after playing this many (20000000)"},
    {"--effort", "N", "Rounds of random moves near whatever is not reached (3)"},
    {"--threads", "N", "How many to search with (one for each core)"},
    {"--fresh", NULL, "Pass over the cache"},
};

static void show_progress(itg_routes_progress progress, void *context) {
    double *next_line = context;
    if (itg_clock() < *next_line)
        return;
    *next_line = itg_clock() + SECONDS_BETWEEN_LINES;
    fprintf(stderr, "%s: %d of %d, %lld ticks played\n", progress.phase, progress.done, progress.total,
            (long long)progress.ticks);
}

static int print(const json_t *report) {
    itg_buffer text = {0};
    itg_print_routes(&text, report);
    fputs(itg_buffer_text(&text), stdout);
    itg_array_free(&text);

    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (itg_finding_is_fault(json_array_get(findings, i)))
            return ITG_BAD_CONTENT;
    return ITG_SUCCESS;
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    int64_t budget = ITG_ROUTES_BUDGET, effort = ITG_ROUTES_EFFORT, threads = 0;
    if (!itg_option_whole(arguments, "--budget", 1, INT64_MAX, &budget, &error) ||
        !itg_option_whole(arguments, "--effort", 0, 1000, &effort, &error) ||
        !itg_option_whole(arguments, "--threads", 1, 64, &threads, &error))
        return itg_bad_usage(arguments, &error);

    double next_line = 0;
    itg_routes_def def = {itg_operand(arguments, 0), itg_standard_registry, (int)threads, budget, (int)effort};
    def.fresh = itg_option_value(arguments, "--fresh") != NULL;
    def.picture = itg_option_value(arguments, "--map");
    def.progress = show_progress;
    def.context = &next_line;
    json_t *report = itg_find_routes(def, &error);
    int status = report ? print(report) : itg_bad_content(&error);
    json_decref(report);
    return status;
}

const itg_command itg_routes_command = {
    .name = "routes",
    .operands = "DIR",
    .summary = "Search where the player can get to, with each set of abilities",
    .details =
        "It plays the game's own hero with real input, and tells what was reached, which gates can be skipped and\n"
        "where no way back was found. Each route is written as a replay in the game's .integral/routes/. The exit\n"
        "status is 1 if there is a problem.",
    ITG_OPTIONS(options),
    .run = run,
};
