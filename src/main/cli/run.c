#include "main/cli/commands.h"
#include "runtime/app/launch.h"
#include "tools/editor/shell.h"

static int run(const itg_arguments *arguments) {
    itg_introduce_to_git(itg_operand(arguments, 0));
    return itg_launch(arguments, NULL, &itg_standard_editor);
}

const itg_command itg_run_command = {
    .name = "run",
    .operands = "DIR",
    .summary = "Play a game",
    .details = "F1 opens and closes the editor. Scripts, levels and art reload when their files change.",
    ITG_OPTIONS(itg_run_options),
    .run = run,
};
