/* A program that plays one game: an export, or a game written in C. */
#pragma once

#include "runtime/app/launch.h"

/* itg_main, with an editor or NULL. Unless the command line names a folder, it plays the pack that lies beside the
 * program, if there is one. With an editor that is a copy of the pack, in the user's folder, where changes are kept. */
int itg_player_main(int argument_count, char **arguments, const itg_program *program, const itg_editor_hooks *editor);
