#include "tools/import/import.h"

#include "main/cli/commands.h"

static const itg_option options[] = {
    {"--solid", "LAYER",
     "Collide with this layer, LAYER:1,3 of an IntGrid, or a model's node or `all`; may be repeated"},
    {"--start", NULL, "Make the game begin in this level"},
    {"--level", "NAME", "Call the level this, rather than after the file"},
    {"--prefab", NULL, "Make only a model's prefab, with no level to show it"},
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
                              .prefab_only = itg_option_value(arguments, "--prefab") != NULL,
                              .log = &log};
    itg_import_summary summary;
    itg_error error;
    bool ok = itg_import(itg_operand(arguments, 0), itg_operand(arguments, 1), how, &summary, &error);
    itg_array_free(&solid);
    itg_log_clear(&log);
    if (!ok)
        return itg_bad_content(&error);

    printf("%s %s", summary.again ? "Updated" : "Made", summary.prefab.text);
    if (summary.has_level)
        printf("%sthe level '%s'", summary.prefab.text[0] ? " and " : "", summary.level.text);
    printf(": %d nodes and %d files%s\n", summary.nodes, summary.files, how.start ? "; the game begins there" : "");
    return ITG_SUCCESS;
}

const itg_command itg_import_command = {
    .name = "import",
    .operands = "FILE DIR",
    .summary = "Bring a map, a model or a sprite sheet into a game",
    .details =
        "A map becomes a level. A model (glTF, OBJ, FBX or .blend) becomes a prefab, and a level that holds it.\n"
        "Importing again updates the level, and keeps what was added or changed in the editor. With no --solid,\n"
        "it uses the layers named last time. A file that cannot be imported changes nothing.",
    ITG_OPTIONS(options),
    .run = run,
};
