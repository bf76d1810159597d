#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/base/transaction.h"
#include "main/cli/commands.h"
#include "sim/document/files.h"

/* A folder may already have a .git, or other hidden things, and still count as empty. */
static bool has_room(const char *folder, itg_error *error) {
    if (itg_is_file(folder))
        return itg_fail(error, "%s: this is a file, not a folder", folder);

    itg_file_list files = itg_folder_list(folder);
    bool empty =
        files.count == 0 ||
        itg_fail(error, "%s: the folder is not empty (it has %s); choose a new or empty one", folder, files.items[0]);
    itg_file_list_free(&files);
    return empty;
}

/* Stages the built-in files below `from` as files below `to`, but for any that the folder has. */
static void copy_files(itg_transaction *files, const char *folder, const itg_embedded *source, const char *from,
                       const char *to) {
    for (; source->name; source++) {
        if (!itg_begins_with(source->name, from))
            continue;

        itg_path path = itg_path_join(to, source->name + strlen(from));
        if (!itg_is_file(itg_path_join(folder, path.text).text))
            itg_transaction_write(files, path.text, source->bytes, itg_embedded_size(source));
    }
}

static void name_the_game(itg_transaction *files, const char *folder, const char *template) {
    itg_path tidy = itg_path_join(".", folder);
    const char *name = itg_path_name(tidy.text);
    if (!*name || *name == '.' || !itg_is_utf8(name, strlen(name)))
        return;

    const itg_embedded *file = itg_embedded_find(itg_template_files, itg_path_join(template, ITG_SETTINGS_FILE).text);
    json_t *settings = itg_json_parse(file->name, file->bytes, itg_embedded_size(file), NULL);
    json_object_set_new(settings, "name", json_string(name));

    itg_buffer text = {0};
    itg_print_settings(&text, settings);
    itg_transaction_write(files, ITG_SETTINGS_FILE, text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(settings);
}

static bool write_game(const char *folder, const char *template, itg_error *error) {
    itg_transaction files = {0};
    copy_files(&files, folder, itg_template_files, "common/", ".");
    copy_files(&files, folder, itg_template_files, template, ".");
    copy_files(&files, folder, itg_engine_files, "lua/", ".types");
    name_the_game(&files, folder, template);

    itg_path made = itg_first_missing_folder(folder);
    bool written = itg_folder_make(folder, error) && itg_transaction_commit(&files, folder, error);
    if (!written && itg_is_folder(made.text))
        itg_file_remove(made.text, NULL);

    itg_transaction_free(&files);
    return written;
}

static int run(const itg_arguments *arguments) {
    const char *folder = itg_operand(arguments, 0);
    bool in_3d = itg_option_value(arguments, "--3d");
    itg_error error;
    if (!has_room(folder, &error) || !write_game(folder, in_3d ? "3d/" : "2d/", &error))
        return itg_bad_content(&error);

    const char *quote = strchr(folder, ' ') ? "\"" : "";
    printf("Made a game in %s. To play it:\n\n    integral run %s%s%s\n\n"
           "%s, Space jumps, and F1 opens the editor.\n",
           folder, quote, folder, quote, in_3d ? "The mouse looks, W, A, S and D move" : "The arrows or A and D move");
    return ITG_SUCCESS;
}

static const itg_option options[] = {{"--3d", NULL, "Make a first-person game, rather than a platformer"}};

const itg_command itg_new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "Make a small game that plays at once",
    .details = "DIR must be new or empty. The game is named after it.",
    ITG_OPTIONS(options),
    .run = run,
};
