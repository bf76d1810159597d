/* Other programs. Arguments go to them as they are, through no shell. */
#pragma once

#include "core/base/path.h"

/* Runs the program that the first argument names, found on the PATH, and waits for it. The list ends in NULL. It reads
 * and prints nothing. Returns its exit status, or -1 if it is not installed or was killed. */
int itg_run_program(const char *const *arguments);

/* For main to call first. On Windows it makes the arguments and the console UTF-8, and the standard streams plain
 * bytes. */
void itg_begin_program(int *argument_count, char ***arguments);
/* On Windows, if the program was started with nowhere to print, shows in a box what it has written to stderr. */
void itg_show_unseen_errors(void);

/* Where this program is, or an empty path. */
itg_path itg_own_program(void);

/* An environment variable that holds a path, or an empty path. */
itg_path itg_path_variable(const char *name);

/* How many threads can run at once: 1 or more. */
int itg_core_count(void);
