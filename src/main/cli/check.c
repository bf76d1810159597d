/* Loading a game stops at its first problem. This takes each file apart first, so that one cannot hide another. */
#include "main/cli/check.h"

#include "core/base/text.h"
#include "main/cli/commands.h"
#include "runtime/api/standard.h"

void itg_check_report(itg_checker *check, const char *place, const itg_error *error) {
    itg_log_add(&check->log, ITG_PROBLEM, "%s%s%s", place, *place ? ": " : "", error->message);
}

void itg_check_report_once(itg_checker *check, const char *place, const itg_error *error) {
    if (itg_map_put(&check->told, itg_name(error->message))->number++ == 0)
        itg_check_report(check, place, error);
}

/* Returns how many files there are. */
static int check_game(itg_checker *check) {
    itg_file_list files = itg_folder_list(check->folder);
    itg_check_settings(check);
    itg_each (path, &files)
        itg_check_level_file(check, *path);
    itg_check_levels(check);
    itg_check_prefabs(check, &files);
    itg_each (path, &files)
        itg_check_loose_file(check, *path);
    itg_check_words(check->library, &check->log);

    int count = files.count;
    itg_array_free(&check->unloadable_files);
    itg_file_list_free(&files);
    return count;
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    itg_checker check = {.folder = itg_operand(arguments, 0), .log.echo = stderr};
    if (!itg_prepare_game_folder(check.folder, &error))
        return itg_bad_content(&error);

    /* The engine's own warnings would only repeat what is reported here. */
    itg_log unheard = {0};
    check.registry = itg_standard_registry();
    check.library = itg_library_new(check.folder, &unheard);
    check.store = itg_library_store(check.library);
    check.world = itg_world_new(check.registry, check.library);
    check.platform = itg_platform_open((itg_platform_def){.headless = true}, NULL);

    int files = check_game(&check), problems = check.log.problems;
    if (problems == 0)
        printf("%s: no problems in %d files\n", check.folder, files);
    else
        fprintf(stderr, "%s: %d problem%s\n", check.folder, problems, problems == 1 ? "" : "s");

    if (check.renderer)
        itg_renderer_free(check.renderer);
    itg_platform_close(check.platform);
    itg_world_free(check.world);
    itg_library_free(check.library);
    itg_registry_free(check.registry);
    itg_map_free(&check.told);
    itg_log_clear(&check.log);
    itg_log_clear(&unheard);
    return problems == 0 ? ITG_SUCCESS : ITG_BAD_CONTENT;
}

const itg_command itg_check_command = {
    .name = "check",
    .operands = "DIR",
    .summary = "Load everything in a game and list every problem",
    .details = "It reads the settings and every level, prefab, script, asset and translation, and plays nothing. Any\n"
               "problem makes it exit with 1.",
    .run = run,
};
