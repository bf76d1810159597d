/* The commands of `integral`, one to a file. main.c lists them. */
#pragma once

#include "runtime/app/command.h"

extern const itg_command itg_new_command;
extern const itg_command itg_run_command;
extern const itg_command itg_script_command;
extern const itg_command itg_check_command;
extern const itg_command itg_test_command;
extern const itg_command itg_routes_command;
extern const itg_command itg_import_command;
extern const itg_command itg_inspect_command;
extern const itg_command itg_render_command;
extern const itg_command itg_strings_command;
extern const itg_command itg_export_command;
extern const itg_command itg_copy_command;
extern const itg_command itg_merge_command;
extern const itg_command itg_describe_command;

/* Ends in NULL. */
extern const itg_command *const itg_commands[];

/* If the game's .gitattributes asks for `integral merge` and its repository lacks that driver, sets it and says so. */
void itg_introduce_to_git(const char *folder);
