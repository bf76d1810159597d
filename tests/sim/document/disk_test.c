#include "support/document.h"

#include "sim/document/files.h"
#include "sim/document/merge.h"

enum { A = 0xa, B = 0xb };

static void write_sector(const char *folder, const char *a_fields, const char *b_fields) {
    itg_buffer text = {0};
    json_t *file =
        test_json("{'format': 1, 'later': true, 'nodes': {'000000000000000a': {%s}, '000000000000000b': {%s}}}",
                  a_fields, b_fields);
    itg_print_nodes(&text, file);
    test_write(folder, TEST_SECTOR, text.items);
    itg_array_free(&text);
    json_decref(file);
}

static itg_path two_probes(void) {
    itg_path folder = test_game();
    write_sector(folder.text, "'probe': {'speed': 1, 'wings': 2}, 'hat': 'tall'", "'probe': {}");
    return folder;
}

static void assert_speeds(const char *folder, float a, float b) {
    itg_engine *engine = test_probe_engine(folder);
    require(test_live_probe(engine, A)->speed == a && test_live_probe(engine, B)->speed == b);
    itg_engine_close(engine);
}

TEST(playing_and_saving_changes_no_byte_and_an_edit_keeps_unknown_keys) {
    itg_path folder = two_probes();
    uint64_t original = test_hash_folder(folder.text);
    itg_engine *engine = test_probe_engine(folder.text);
    assert_int_equal(engine->log.warnings, 2);
    test_step(engine, 30);
    test_save(engine);
    assert_int_equal(test_hash_folder(folder.text), original);

    test_set(engine, A, "probe.speed", "1.5");
    test_save(engine);
    itg_buffer text = {0};
    require(itg_file_read(itg_path_join(folder.text, TEST_SECTOR).text, &text, NULL));
    assert_contains(text.items, "\"later\": true");
    assert_contains(text.items, "      \"probe\": {\"speed\": 1.5, \"wings\": 2},\n      \"hat\": \"tall\"\n");
    itg_array_free(&text);
    itg_engine_close(engine);
}

static void assert_will_not_open(const char *a_fields, const char *b_fields, const char *message) {
    itg_error error;
    itg_path folder = test_game();
    write_sector(folder.text, a_fields, b_fields);
    itg_registry *registry = itg_registry_new();
    require(itg_register(registry, &test_probe_type, NULL));
    assert_null(itg_engine_open((itg_engine_def){.folder = folder.text, .registry = registry}, &error));
    assert_contains(error.message, message);
}

TEST(a_bad_level_gives_file_line_node_and_cause) {
    assert_will_not_open("", "'name': 'bat', 'probe': {'speed': []}",
                         TEST_SECTOR ":6: node 000000000000000b ('bat'): probe.speed: expected a number");
    assert_will_not_open("'parent': '000000000000000b'", "'parent': '000000000000000a'", "its parents form a cycle");
    assert_will_not_open("'parent': 3", "", "node 000000000000000a: parent: expected a node's id");
    assert_will_not_open("'prefab': 'prefabs/none.json'", "", "prefabs/none.json: the game has no such file");
}

TEST(a_level_changed_on_disk_reloads_live_and_a_broken_one_waits) {
    itg_path folder = two_probes();
    itg_engine *engine = test_probe_engine(folder.text);
    test_step(engine, 5);
    test_write(folder.text, TEST_SECTOR, "{\n<<<<<<< ours\n");
    itg_engine_poll(engine);
    itg_engine_poll(engine);
    assert_int_equal(engine->log.problems, 1);
    assert_contains(itg_last(&engine->log.entries).text, TEST_SECTOR ":2: the file has conflict markers");

    write_sector(folder.text, "'probe': {'speed': 2}", "'probe': {}");
    itg_engine_poll(engine);
    require(test_live_probe(engine, A)->speed == 2 && test_live_probe(engine, A)->age == 5 &&
            !itg_document_unsaved(engine->document));
    itg_engine_close(engine);
}

static void resolve(itg_resolution resolution, float a, float b) {
    itg_error error;
    itg_path folder = two_probes();
    itg_engine *engine = test_probe_engine(folder.text);
    test_set(engine, B, "probe.speed", "5");
    write_sector(folder.text, "'probe': {'speed': 2}", "'probe': {}");
    assert_false(itg_document_save(engine->document, &error));
    assert_contains(error.message, "another program has changed the file");
    assert_string_equal(itg_document_conflict(engine->document), TEST_SECTOR);

    itg_document_resolve(engine->document, resolution);
    assert_null(itg_document_conflict(engine->document));
    test_save(engine);
    itg_engine_close(engine);
    assert_speeds(folder.text, a, b);
}

TEST(a_change_on_disk_never_overrides_unsaved_edits_unasked) {
    resolve(ITG_KEEP_MINE, 1, 5);
    resolve(ITG_TAKE_DISK, 2, 0);
    resolve(ITG_KEEP_BOTH, 2, 5);
}

/* Returns whether the nth disk operation was reached. */
static bool save_two_files_with_failure(int nth) {
    itg_path folder = two_probes();
    itg_engine *engine = test_probe_engine(folder.text);
    test_set(engine, A, "probe.speed", "3");
    require(itg_document_set_setting(engine->document, "vsync", json_false(), NULL));
    test_fail_disk(nth, true);
    bool saved = itg_document_save(engine->document, NULL), failed = test_disk_failed();
    test_fail_disk(0, false);
    require(saved == !failed && itg_document_unsaved(engine->document) == failed);

    itg_engine *next = test_probe_engine(folder.text);
    assert_int_equal(test_live_probe(next, A)->speed == 3, !itg_world_settings(next->world)->vsync);
    itg_engine_close(next);
    test_save(engine);
    itg_engine_close(engine);
    assert_speeds(folder.text, 3, 0);
    return failed;
}

TEST(a_failed_save_is_reported_leaves_old_or_new_and_can_be_tried_again) {
    int nth = 1;
    while (save_two_files_with_failure(nth))
        nth++;
    require(nth > 12);
}

static itg_engine *editing(const char *folder) {
    itg_engine *engine = test_probe_engine(folder);
    itg_document_keep_recovery(engine->document);
    return engine;
}

TEST(unsaved_edits_are_offered_back_once_their_process_has_gone) {
    itg_path folder = two_probes();
    itg_engine *first = editing(folder.text);
    test_set(first, A, "probe.speed", "3");
    test_set(first, B, "probe.speed", "4");
    require(itg_document_undo(first->document) && itg_document_make_prefab(first->document, B, "prefabs/b.json", NULL));

    itg_engine *beside = editing(folder.text);
    assert_int_equal(itg_document_recoverable(beside->document), 0);
    itg_engine_close(beside);
    itg_engine_close(first);
    itg_engine_close(editing(folder.text)); /* one that does not answer loses nothing */

    itg_error error;
    itg_engine *next = editing(folder.text);
    require(itg_document_recoverable(next->document) > 0 && test_live_probe(next, A)->speed == 1);
    assert_ok(itg_document_recover(next->document, &error), error);
    require(test_live_probe(next, A)->speed == 3 && itg_document_node(next->document, B)->instance == B);
    test_save(next);
    test_set(next, A, "probe.speed", "8");
    itg_document_abandon(next->document);
    itg_engine_close(next);

    next = editing(folder.text);
    require(itg_document_recoverable(next->document) == 0 && test_live_probe(next, A)->speed == 3);
    itg_engine_close(next);
}

static void assert_merges(const char *base, const char *mine, const char *theirs, const char *expected, int conflicts) {
    json_t *sides[] = {test_json("%s", base), test_json("%s", mine), test_json("%s", theirs),
                       test_json("%s", expected)};
    int found = 0;
    json_t *merged = itg_merge(sides[0], sides[1], sides[2], &found);
    require(itg_json_equal(merged, sides[3]) && found == conflicts);
    json_decref(merged);
    for (int i = 0; i < ITG_COUNT(sides); i++)
        json_decref(sides[i]);
}

TEST(merging_goes_by_key_and_by_row) {
    assert_merges("{'a': 1, 'b': 1}", "{'a': 2, 'b': 1, 'c': 1}", "{'a': 1, 'd': 1}", "{'a': 2, 'c': 1, 'd': 1}", 0);
    assert_merges("{'a': 1}", "{'a': 2}", "{'a': 3}", "{'a': 2}", 1);
    assert_merges("{'rows': [1, 1]}", "{'rows': [2, 1]}", "{'rows': [1, 3]}", "{'rows': [2, 3]}", 0);
    assert_merges("{'y': 0, 'rows': [1, 1]}", "{'y': 0, 'rows': [2, 1]}", "{'y': 1, 'rows': [1, 3]}",
                  "{'y': 0, 'rows': [2, 1]}", 1);
}
