/* Making a replay of a game, from its record. */
#pragma once

#include "sim/game/game.h"
#include "sim/game/replay.h"

typedef struct {
    int64_t lead;        /* how many ticks before the end are worth watching; zero for all */
    const char *failure; /* why the game stopped, or NULL. With one, a tick that failed or is running is included */
    bool leave_world;    /* do not look at the World or run a script, as after a crash */
} itg_recording_def;

/* Makes `replay` what led from tick 0 to the tick that the game shows. It checks itself only if the game was made with
 * a `census_interval`. It fails for a game that was restored from a snapshot. */
bool itg_record_game(itg_game *game, itg_recording_def def, itg_replay *replay, itg_error *error);
/* The same, into a file. */
bool itg_save_recording(itg_game *game, itg_recording_def def, const char *path, itg_error *error);

/* The first tick before which the World was written in a way that no replay carries, or -1. */
int64_t itg_first_outside_write(const itg_game *game);
