/* Games that check their replays on every tick, for tests. Each call fails the test if it fails. */
#pragma once

#include "sim/game/playback.h"
#include "sim/game/recording.h"
#include "support/engine.h"

/* A new folder that holds a copy of a game. */
itg_path test_copy_game(const char *folder);
/* `replay` may be NULL. */
itg_engine *test_recorded_engine(const char *folder, const itg_replay *replay);
/* A replay of the game so far, which has been through a file's bytes. */
itg_replay test_record(itg_engine *engine);
/* Records the game, plays that in another engine, and expects no divergence and the same hash. */
void test_replays_alike(itg_engine *engine);
