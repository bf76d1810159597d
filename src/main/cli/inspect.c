#include "core/base/text.h"
#include "main/cli/commands.h"
#include "tools/import/import.h"

static const itg_option options[] = {
    {"--clip", "INDEX", "Measure a model as this clip poses it, counting from 0"},
    {"--time", "SECONDS", "How far into that clip; 0 unless given"},
};

static bool read_number(const char *text, double *number) {
    const char *rest = text ? itg_parse_number(text, number) : "";
    return rest && !*rest && fabs(*number) <= 1e9;
}

static int run(const itg_arguments *arguments) {
    const char *clip = itg_option_value(arguments, "--clip"), *time = itg_option_value(arguments, "--time");
    double index = 0, seconds = 0;
    if (!read_number(clip, &index) || index < 0 || index != floor(index))
        return itg_wrong_usage(arguments, "--clip takes a whole number from 0, not '%s'", clip);
    if (!read_number(time, &seconds))
        return itg_wrong_usage(arguments, "--time takes a number of seconds, not '%s'", time);
    if (time && !clip)
        return itg_wrong_usage(arguments, "--time needs --clip");

    itg_error error;
    itg_log log = {.echo = stderr};
    itg_inspection asked = {clip != NULL, (int)index, (float)seconds, &log};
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
