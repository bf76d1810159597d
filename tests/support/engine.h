/* An engine with every standard component, for tests. Each call fails the test if it fails. */
#pragma once

#include "sim/game/engine.h"
#include "support/test.h"

/* `folder` is NULL for an empty world. Close it with itg_engine_close. */
itg_engine *test_engine(const char *folder);
/* A new folder that holds a game with one empty level, "main". */
itg_path test_game(void);

/* JSON from a format string, in which ' stands for ". */
json_t *test_json(const char *format, ...) ITG_PRINTF(1);
/* Spawns a description, written as for test_json. */
itg_node test_spawn(itg_engine *engine, itg_node parent, const char *format, ...) ITG_PRINTF(3);
/* The same through the Document, with the World brought up to date. */
itg_id test_add(itg_engine *engine, itg_id parent, const char *format, ...) ITG_PRINTF(3);

void test_step(itg_engine *engine, int ticks);
uint64_t test_hash(itg_world *world);
