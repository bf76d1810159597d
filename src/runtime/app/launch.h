/* From a command line to a game that has been played: what `integral run`, the player and itg_main share. */
#pragma once

#include "integral/integral.h"
#include "runtime/app/command.h"
#include "runtime/app/editor_hooks.h"
#include "sim/game/engine.h"

/* The last is --edit, which a program with no editor leaves out. */
enum { ITG_RUN_OPTION_COUNT = 24 };
extern const itg_option itg_run_options[ITG_RUN_OPTION_COUNT];

/* Opens a game with the standard components and the program's own, if there is one. Its log goes to stderr. */
itg_engine *itg_open_game(const char *folder, const itg_program *program, itg_game_def game, itg_error *error);
/* The same, for playing a replay, which may be NULL. */
itg_engine *itg_open_replayed_game(const char *folder, const itg_program *program, itg_game_def game,
                                   const itg_replay *replay, itg_error *error);

/* Plays the game in the first operand, under itg_run_options. `program` and `editor` may be NULL. Returns the exit
 * status. */
int itg_launch(const itg_arguments *arguments, const itg_program *program, const itg_editor_hooks *editor);

/* A program's last words: in a debug build it reports leaks. Returns the exit status, which is a failure if stdout
 * could not be written. */
int itg_end_program(int status);
