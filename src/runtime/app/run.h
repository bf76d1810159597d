/* One run of a game from start to end: its replay in, its recording and its pictures out. */
#pragma once

#include "integral/integral.h"
#include "runtime/app/footage.h"

typedef struct {
    const char *folder;
    const itg_program *program; /* may be NULL */
    itg_game_def game;
    itg_app_def app;
    itg_footage footage;
    const char *replay, *screenshot; /* paths, or NULL */
    int64_t from;                    /* the tick of the replay at which to begin showing it; -1 for its own choice */
    int64_t threads;                 /* that the World may use */
    bool hash;                       /* print it at the end */
} itg_run_def;

/* Prints whatever goes wrong, and returns the exit status. */
int itg_run_game(itg_run_def *def);
