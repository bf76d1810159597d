#include "tools/import/import.h"

#include "main/cli/commands.h"

static const itg_option options[] = {
    {"--solid", "LAYER", "Collide with this layer, or with LAYER:1,3 of an IntGrid; may be repeated"},
    {"--start", NULL, "Make the game begin in this level"},
    {"--level", "NAME", "Call the level this, rather than after the file"},
};

static int run(const itg_arguments *arguments) {
    ITG_ARRAY(const char *) solid = {0};
    for (const char *name; (name = itg_option_at(arguments, "--solid", solid.count));)
        itg_push(&solid, name);

    itg_log log = {.echo = stderr};
    itg_import_options how = {.level = itg_option_value(arguments, "--level"),
                              .solid = solid.items,
                              .solid_count = solid.count,
                              .start = itg_option_value(arguments, "--start") != NULL,
                              .log = &log};
    itg_import_summary summary;
    itg_error error;
    bool ok = itg_import(itg_operand(arguments, 0), itg_operand(arguments, 1), how, &summary, &error);
    itg_array_free(&solid);
    itg_log_clear(&log);
    if (!ok)
        return itg_bad_content(&error);

    printf("%s the level '%s': %d nodes and %d files%s\n", summary.again ? "Updated" : "Made", summary.level.text,
           summary.nodes, summary.files, how.start ? "; the game begins there" : "");
    return ITG_SUCCESS;
}

const itg_command itg_import_command = {
    .name = "import",
    .operands = "FILE DIR",
    .summary = "Bring a Tiled map or an LDtk project into a game, as a level",
    .details =
        "Importing again updates the level, and keeps what was added or changed in the editor. With no --solid,\n"
        "it uses the layers named last time. A file that cannot be imported changes nothing.",
    ITG_OPTIONS(options),
    .run = run,
};
