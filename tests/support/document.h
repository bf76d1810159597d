/* Shorthand for tests of the Document. Each call fails the test if it fails, and brings the World up to date. */
#pragma once

#include "support/probe.h"

#define TEST_SECTOR "levels/main/sectors/main.json"

/* `value` is written as for test_json. */
void test_set(itg_engine *engine, itg_id id, const char *path, const char *value);
void test_save(itg_engine *engine);
/* The live node's probe. */
test_probe *test_live_probe(itg_engine *engine, itg_id id);
/* The authored node whose live one has that name or path. */
itg_id test_id_named(itg_engine *engine, const char *path);
/* A hash of the names and bytes of every file in a folder. */
uint64_t test_hash_folder(const char *folder);
