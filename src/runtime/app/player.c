#include "runtime/app/player.h"

#include "core/assets/pack.h"
#include "core/base/json.h"
#include "core/base/process.h"
#include "core/base/user_folder.h"
#include "sim/document/files.h"

#include <inttypes.h>

typedef struct {
    itg_program program;
    const itg_editor_hooks *editor;
} player;

/* Each version of a game has its own copy, so that an update neither hides behind old edits nor destroys them. */
static bool find_editable_copy(const itg_pack *pack, itg_path *folder, itg_error *error) {
    json_t *settings = itg_json_load(itg_path_join(folder->text, ITG_SETTINGS_FILE).text, error);
    if (!settings)
        return false;

    const char *name = json_string_value(json_object_get(settings, "name"));
    itg_path home = itg_user_folder(name ? name : "");
    json_decref(settings);
    if (!home.text[0])
        return itg_fail(error, "there is no home folder to keep the editor's changes in");

    char below[32];
    snprintf(below, sizeof below, "edited/%016" PRIx64, itg_pack_hash(pack));
    *folder = itg_path_join(home.text, below);
    if (itg_is_folder(folder->text))
        return true;

    fprintf(stderr, "The editor keeps its changes in %s\n", folder->text);
    return itg_pack_unpack(pack, folder->text, error);
}

static int play_pack(const itg_arguments *arguments, player self, const char *path) {
    itg_error error;
    itg_pack *pack = itg_pack_open(path, &error);
    if (!pack)
        return itg_bad_content(&error);

    itg_path folder = itg_path_join("", itg_pack_mount(pack));
    self.program.folder = folder.text;
    int status = !self.editor || find_editable_copy(pack, &folder, &error)
                     ? itg_launch(arguments, &self.program, self.editor)
                     : itg_bad_content(&error);
    itg_pack_close(pack);
    return status;
}

static int play(const itg_arguments *arguments) {
    const player *self = itg_command_context(arguments);
    itg_path pack = itg_path_join(itg_path_folder(itg_own_program().text).text, ITG_PACK_NAME);
    if (itg_operand(arguments, 0))
        return itg_launch(arguments, &self->program, self->editor);
    if (itg_is_file(pack.text) || (!self->program.folder && !itg_is_file(ITG_SETTINGS_FILE)))
        return play_pack(arguments, *self, pack.text);
    return itg_launch(arguments, &self->program, self->editor);
}

static int run(const itg_arguments *arguments) {
    int status = play(arguments);
    if (status == ITG_BAD_CONTENT && !itg_option_value(arguments, "--headless"))
        itg_show_unseen_errors();
    return status;
}

int itg_player_main(int argument_count, char **arguments, const itg_program *program, const itg_editor_hooks *editor) {
    const itg_command command = {
        .operands = "[DIR]",
        .summary = "Play the game, or the one in DIR",
        .options = itg_run_options,
        .option_count = ITG_RUN_OPTION_COUNT - !editor,
        .run = run,
    };
    player self = {program ? *program : (itg_program){0}, editor};
    itg_begin_program(&argument_count, &arguments);
    const char *name = argument_count > 0 ? itg_path_name(arguments[0]) : "game";
    return itg_end_program(itg_command_run(&command, name, argument_count - 1, arguments + 1, &self));
}

int itg_main(int argument_count, char **arguments, const itg_program *program) {
    return itg_player_main(argument_count, arguments, program, NULL);
}
