/* The commands of `integral`, one to a file. main.c lists them. */
#pragma once

#include "runtime/app/command.h"

extern const itg_command itg_new_command;
extern const itg_command itg_run_command;
extern const itg_command itg_script_command;
extern const itg_command itg_check_command;
extern const itg_command itg_import_command;
extern const itg_command itg_inspect_command;
extern const itg_command itg_render_command;
