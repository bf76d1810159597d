#include "main/cli/commands.h"
#include "tools/import/import.h"

static const itg_option options[] = {
    {"--clip", "INDEX", "Measure a model as this clip poses it, counting from 0"},
    {"--time", "SECONDS", "How far into that clip; 0 unless given"},
};

static int run(const itg_arguments *arguments) {
    itg_error error;
    int64_t clip = -1;
    double seconds = 0;
    if (!itg_option_whole(arguments, "--clip", 0, INT32_MAX, &clip, &error) ||
        !itg_option_number(arguments, "--time", &seconds, &error))
        return itg_bad_usage(arguments, &error);
    if (clip < 0 && itg_option_value(arguments, "--time"))
        return itg_bad_usage(arguments, &(itg_error){"--time needs --clip"});

    itg_log log = {.echo = stderr};
    itg_inspection asked = {clip >= 0, (int)clip, (float)fmax(fmin(seconds, 1e9), -1e9), &log};
    json_t *facts = itg_inspect_with(itg_operand(arguments, 0), asked, &error);
    itg_log_clear(&log);
    if (!facts)
        return itg_bad_content(&error);

    itg_buffer text = {0};
    itg_json_print_file(&text, facts, 1);
    fputs(text.items, stdout);
    itg_array_free(&text);
    json_decref(facts);
    return ITG_SUCCESS;
}

const itg_command itg_inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "Print what the importer reads in a file, as JSON",
    .details =
        "For a map: its layers and tilesets, how many tiles and objects it has, and the size and the origin, in\n"
        "pixels, of the picture that `integral render` draws. For a model: its triangles, bounds, centroid, joints,\n"
        "clips and their durations, meshes, materials and nodes; with --clip, each node's world matrix too.",
    ITG_OPTIONS(options),
    .run = run,
};
