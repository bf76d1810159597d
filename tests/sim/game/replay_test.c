/* Replays from strangers. */
#include "support/document.h"
#include "support/replays.h"

#include "core/base/hash.h"
#include "runtime/api/standard.h"
#include "sim/game/packing.h"

#include <zstd.h>

#define GAME "tests/sim/game/yard"
#define SECTOR "levels/main/sectors/main.json"

/* It has an entry of nearly every kind. */
static itg_replay eventful_replay(void) {
    itg_error error;
    itg_path folder = test_copy_game(GAME);
    itg_engine *engine = test_recorded_engine(folder.text, NULL);
    itg_input input = {
        .players = {{.actions = {1}, .pointer = {4, 5}, .text = "hi"}}, .view_size = {9, 9}, .joined = 2};
    assert_ok(itg_game_tick(engine->game, &input, &error), error);
    itg_id parent =
        test_add(engine, 0, "{'name': 'a', 'hull_collider': {'points': [[0,0,0],[1,0,0],[0,1,0],[0,0,1]]}}");
    test_add(engine, parent, "{'prefab': 'prefabs/crate.json', 'position': [0, 3, 0]}");
    test_step(engine, 1);
    assert_ok(itg_document_make_prefab(engine->document, parent, "prefabs/new.json", &error), error);
    assert_ok(
        itg_document_add_sector(engine->document, "main", "far", itg_flat_bounds((itg_rect){50, 0, 9, 9}), &error),
        error);
    test_write(folder.text, "tuning.lua", "return { pace = 12 }");
    itg_engine_poll(engine);
    test_step(engine, 1);
    itg_document_undo(engine->document);
    itg_document_undo(engine->document);
    itg_game_bring(engine->game, itg_find(engine->world, ITG_NO_NODE, "player"), itg_v3(1, 2, 3));
    itg_game_respawn(engine->game, parent);
    assert_ok(itg_game_load_level(engine->game, "main", &error), error);
    test_step(engine, 1);

    test_replays_alike(engine);
    itg_replay replay = test_record(engine);
    itg_engine_close(engine);
    return replay;
}

static itg_error refusal_of(const void *file, size_t size) {
    itg_error error;
    itg_replay replay;
    assert_false(itg_replay_decode(&replay, file, size, &error));
    return error;
}

TEST(a_cut_altered_foreign_or_newer_file_is_refused) {
    itg_replay replay = eventful_replay();
    itg_buffer file = {0};
    require(itg_replay_encode(&replay, &file, NULL));
    size_t size = (size_t)file.count;
    for (size_t cut = 1; cut < size; cut++)
        assert_contains(refusal_of(file.items, cut).message, "cut short");
    for (size_t at = 0; at < size; at++) {
        file.items[at] = (char)(file.items[at] ^ 1 << at % 8);
        refusal_of(file.items, size);
        file.items[at] = (char)(file.items[at] ^ 1 << at % 8);
    }

    assert_contains(refusal_of(file.items, size + 1).message, "altered");
    assert_contains(refusal_of("", 0).message, "empty");
    assert_contains(refusal_of("\x89PNG\r\n\x1a\n", 8).message, "not a replay");
    file.items[8]++;
    assert_contains(refusal_of(file.items, size).message, "format 2, which needs a newer engine");
    itg_array_free(&file);
    itg_replay_free(&replay);
}

static itg_error refusal_of_bomb(uint64_t stated_size) {
    enum { REAL_SIZE = 8 << 20 };
    char squeezed[1024], *zeros = itg_alloc(REAL_SIZE);
    size_t size = ZSTD_compress(squeezed, sizeof squeezed, zeros, REAL_SIZE, 1);
    require(!ZSTD_isError(size));
    itg_free(zeros);

    itg_buffer file = {0};
    itg_append_text(&file, "\x89ITGRP\r\n");
    itg_pack(&file, 1, 4);
    itg_pack(&file, stated_size, 4);
    itg_pack(&file, size, 4);
    itg_pack(&file, itg_hash(squeezed, size, 1ULL << 32 | stated_size), 8);
    itg_append(&file, squeezed, size);
    itg_error error = refusal_of(file.items, (size_t)file.count);
    itg_array_free(&file);
    return error;
}

TEST(a_compression_bomb_is_refused) {
    assert_contains(refusal_of_bomb(UINT32_MAX).message, "more than the 256 MiB");
    assert_contains(refusal_of_bomb(100).message, "does not expand to the size that it states");
}

/* By way of a file with a good checksum. It frees `made`. */
static bool plays(itg_replay made, const char *folder, itg_error *error) {
    itg_replay replay;
    itg_buffer file = {0};
    bool read =
        itg_replay_encode(&made, &file, error) && itg_replay_decode(&replay, file.items, (size_t)file.count, error);
    itg_array_free(&file);
    itg_replay_free(&made);
    if (!read)
        return false;

    itg_engine *engine = itg_engine_open((itg_engine_def){folder, itg_standard_registry(), .replay = &replay}, error);
    itg_playback *playback = engine ? itg_playback_new(engine, &replay, error) : NULL;
    bool played = playback != NULL;
    for (int tick = 0; played && tick < 8 && !itg_playback_done(playback); tick++) {
        played = itg_playback_tick(playback, error);
        itg_engine_sync(engine);
    }
    if (played)
        itg_game_seek(engine->game, 0, NULL);

    itg_playback_free(playback);
    if (engine)
        itg_engine_close(engine);
    itg_replay_free(&replay);
    return played;
}

static itg_bytes text(const char *words) {
    return (itg_bytes){words, strlen(words)};
}

static void expect_refused(itg_replay_entry entry, const char *why) {
    itg_error error;
    itg_replay replay = {0};
    itg_replay_add(&replay, entry);
    itg_replay_add(&replay, (itg_replay_entry){ITG_REPLAY_END, 2});
    assert_false(plays(replay, GAME, &error));
    assert_contains(error.message, why);
}

static void expect_edit_refused(const char *path, itg_id id, const char *json, const char *why) {
    expect_refused((itg_replay_entry){ITG_REPLAY_EDIT, .name = path, .number = id, .data = text(json)}, why);
}

TEST(a_well_formed_file_with_bad_contents_is_refused) {
    expect_refused((itg_replay_entry){ITG_REPLAY_ACTION, .name = "jump", .number = itg_replay_number(NAN, 0)},
                   "no possible value");
    expect_refused((itg_replay_entry){ITG_REPLAY_POINTER, .player = 4}, "cannot be read");
    expect_refused((itg_replay_entry){ITG_REPLAY_TEXT, .data = text("seventeen letters")}, "too much is typed");
    expect_refused((itg_replay_entry){ITG_REPLAY_FAILURE, .name = "\x1b[2J"}, "not plain");
    expect_refused((itg_replay_entry){ITG_REPLAY_BASE, .name = "../x.lua"}, "outside the game's folder");
    expect_refused((itg_replay_entry){ITG_REPLAY_RELOAD, .name = "a.png", .data = text("OTTO....")}, "font");
    expect_refused((itg_replay_entry){ITG_REPLAY_RELOAD, .name = SECTOR, .data = text("{}")}, "cannot be reloaded");
    expect_refused((itg_replay_entry){ITG_REPLAY_CENSUS, .data = text("12345678\x7f")}, "damaged");
    expect_edit_refused(SECTOR, 1, "{\"parent\": \"0000000000000001\"}", "cycle");
    expect_edit_refused(SECTOR, 9, "{\"mesh_collider\": {\"points\": [[0,0,0]], \"triangles\": [[1,2,9]]}}",
                        "triangles");
    expect_edit_refused("prefabs/crate.json", 9, "{\"prefab\": \"prefabs/crate.json\"}", "prefabs/crate.json");
    expect_edit_refused("game.json", 0, "", "cannot be removed");
    expect_edit_refused("game.json", 0, "{\"format\": 1, \"tick_rate\": 0}", "tick_rate");
}

TEST(a_carried_script_is_a_game_script) {
    const char *script = "return { update = function() io.open('written', 'w') end }";
    expect_refused((itg_replay_entry){ITG_REPLAY_BASE, .name = "walker.lua", .data = text(script)}, "walker.lua:1");
}

typedef ITG_ARRAY(itg_replay_entry) entries;

/* Entries are dropped, and take each other's members, which gets further in than flipped bits do. */
static itg_replay shuffled(const entries *all, itg_random *random) {
    itg_replay replay = {0};
    itg_each (original, all) {
        itg_replay_entry entry = *original, other = all->items[itg_random_below(random, all->count)];
        int choice = itg_random_below(random, 120);
        entry.kind = choice == 0 ? other.kind : entry.kind;
        entry.name = choice == 1 ? other.name : entry.name;
        entry.number = choice == 2 ? other.number : entry.number;
        entry.data = choice == 3 ? other.data : entry.data;
        other.tick = entry.tick;
        if (choice > 3 && choice < 9 && other.kind >= ITG_REPLAY_EDIT)
            itg_replay_add(&replay, other);
        if (choice < 9 || choice > 12)
            itg_replay_add(&replay, entry);
    }
    return replay;
}

TEST(no_mutation_behind_a_good_checksum_harms_the_process) {
    itg_replay original = eventful_replay();
    entries all = {0};
    for (itg_replay_cursor cursor = itg_replay_start(&original); itg_replay_next(&cursor);)
        itg_push(&all, cursor.entry);

    itg_path folder = test_copy_game(GAME);
    itg_file_list before = itg_folder_list(folder.text);
    int played = 0, rounds = 600;
    for (int round = 0; round < rounds; round++) {
        itg_error error;
        itg_random random = {(uint64_t)round};
        itg_replay replay = shuffled(&all, &random);
        for (int flips = round % 3; flips > 0; flips--)
            replay.entries.items[itg_random_below(&random, replay.entries.count)] =
                (char)itg_random_below(&random, 127);
        played += plays(replay, folder.text, &error);
    }
    assert_in_range(played, rounds / 20, rounds - rounds / 20);

    itg_file_list after = itg_folder_list(folder.text);
    assert_int_equal(after.count, before.count);
    itg_file_list_free(&before);
    itg_file_list_free(&after);
    itg_array_free(&all);
    itg_replay_free(&original);
}
