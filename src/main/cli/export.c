#include "tools/export/export.h"
#include "core/base/path.h"
#include "main/cli/commands.h"

static bool read_options(const itg_arguments *arguments, itg_export_def *def, itg_error *error) {
    const char *target = itg_option_value(arguments, "--target");
    def->editor = itg_option_value(arguments, "--editor") != NULL;
    def->unused = itg_option_value(arguments, "--list-unused") ? stdout : NULL;
    if (!target)
        return itg_fail(error, "--target is needed: linux, windows or web");

    def->target = itg_export_target_find(target, error);
    return def->target != NULL;
}

/* Its problems have then been printed. */
static bool passes_check(const char *folder, itg_error *error) {
    char *words[] = {"--", (char *)folder};
    return itg_command_run(&itg_check_command, "integral check", ITG_COUNT(words), words, NULL) == ITG_SUCCESS ||
           itg_fail(error, "%s: not exported, as it does not pass `integral check`", folder);
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    itg_log log = {.echo = stderr};
    itg_export_def def = {.folder = itg_operand(arguments, 0), .out = itg_operand(arguments, 1), .log = &log};
    if (!read_options(arguments, &def, &error))
        return itg_bad_usage(arguments, &error);

    itg_export_summary summary;
    bool exported =
        itg_export_possible(&def, &error) && passes_check(def.folder, &error) && itg_export(&def, &summary, &error);
    itg_log_clear(&log);
    if (!exported)
        return itg_bad_content(&error);

    printf("Exported %s: %.1f MB in all, with %d of the game's files and without %d unused.\n",
           itg_path_join(def.out, summary.entry).text, (double)summary.size / 1e6, summary.packed, summary.unused);
    return ITG_SUCCESS;
}

static const itg_option options[] = {
    {"--target", "linux|windows|web", "The system that it is to run on"},
    {"--editor", NULL, "Let players open the editor; unused assets are then kept"},
    {"--list-unused", NULL, "Name each file that is left out because nothing uses it"},
};

const itg_command itg_export_command = {
    .name = "export",
    .operands = "DIR OUT",
    .summary = "Write a folder to hand to players",
    .details =
        "OUT must be new, empty or an earlier export, and is left as it was if anything fails. The game must pass\n"
        "`integral check`.",
    ITG_OPTIONS(options),
    .run = run,
};
