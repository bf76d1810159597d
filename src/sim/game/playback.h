/* Playing a replay, and holding the game to it. */
#pragma once

#include "sim/game/engine.h"

typedef struct itg_playback itg_playback;

/* The engine must just have been opened with that replay. Both must outlive the playback. The log is told of files
 * that differ from the recording's, and later of actions that the game lacks. NULL if tick 0's entries are refused. */
itg_playback *itg_playback_new(itg_engine *engine, const itg_replay *replay, itg_error *error);
void itg_playback_free(itg_playback *playback);

bool itg_playback_done(const itg_playback *playback);
/* Does what came before the next tick, and runs it; after the last, it does what followed that too. It fails if the
 * tick does, or if an edit is refused. */
bool itg_playback_tick(itg_playback *playback, itg_error *error);
/* Whether it was the latter. The engine is then fit only to be shown and closed. */
bool itg_playback_refused(const itg_playback *playback);
/* All the ticks that are left. What they post to the outbox is dropped. */
bool itg_playback_finish(itg_playback *playback, itg_error *error);

/* False once it has diverged, with that tick and the values that differed at the next census. */
bool itg_playback_agrees(const itg_playback *playback, itg_error *error);

/* Appends a line for each file that the recording read and that is not the same in this folder. Returns how many. */
int itg_replay_differences(const itg_replay *replay, const char *folder, itg_buffer *lines);
/* False if so many are missing or changed that the replay must be of another game. */
bool itg_replay_suits(const itg_replay *replay, const char *folder, itg_error *error);
