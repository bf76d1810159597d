#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/base/transaction.h"
#include "main/cli/commands.h"
#include "sim/document/files.h"

#define PARTS "engine/"

/* A file's name as a part, such as "screens/title". Empty unless a game's copy would be used in its place. */
static itg_path part_name(const char *file) {
    itg_path name = {""};
    if (itg_begins_with(file, PARTS) && itg_has_suffix(file, ".lua") && strcmp(file, PARTS "tasks.lua") != 0)
        snprintf(name.text, sizeof name.text, "%.*s", (int)(strlen(file) - strlen(PARTS ".lua")), file + strlen(PARTS));
    return name;
}

static int list_parts(void) {
    for (const itg_embedded *file = itg_engine_files; file->name; file++)
        if (part_name(file->name).text[0])
            puts(part_name(file->name).text);
    return ITG_SUCCESS;
}

static bool is_named_by(const char *file, const char *wanted) {
    itg_path name = part_name(file);
    return name.text[0] && (strcmp(name.text, wanted) == 0 || strcmp(file, wanted) == 0 ||
                            strcmp(itg_path_folder(name.text).text, wanted) == 0);
}

static bool stage_copies(itg_transaction *files, const char *folder, const char *wanted, itg_error *error) {
    itg_suggestion suggestion = {.wanted = wanted};
    bool found = false;
    for (const itg_embedded *file = itg_engine_files; file->name; file++) {
        if (part_name(file->name).text[0])
            itg_suggest(&suggestion, part_name(file->name).text);
        if (!is_named_by(file->name, wanted))
            continue;

        found = true;
        if (itg_is_file(itg_path_join(folder, file->name).text))
            printf("%s is already the game's own, and is left as it is\n", file->name);
        else
            itg_transaction_write(files, file->name, file->bytes, itg_embedded_size(file));
    }
    return found || itg_fail(error, "there is no ready-made part '%s'%s", wanted, suggestion.hint);
}

static int run(const itg_arguments *arguments) {
    const char *part = itg_operand(arguments, 0), *folder = itg_operand(arguments, 1);
    if (strcmp(part, "list") == 0)
        return list_parts();

    itg_error error;
    itg_transaction files = {0};
    folder = folder ? folder : ".";
    bool copied = itg_prepare_game_folder(folder, &error) && stage_copies(&files, folder, part, &error) &&
                  itg_transaction_commit(&files, folder, &error);
    for (int i = 0; copied && i < files.count; i++)
        printf("Copied %s\n", files.items[i].path);
    itg_transaction_free(&files);
    return copied ? ITG_SUCCESS : itg_bad_content(&error);
}

const itg_command itg_copy_command = {
    .name = "copy",
    .operands = "PART [DIR]",
    .summary = "Copy a ready-made part into a game, to change it",
    .details = "The game then uses its copy, in engine/. PART may be a folder, such as screens. The PART `list` names "
               "them all.",
    .run = run,
};
