#include "core/base/file.h"
#include "integral/physics.h"
#include "support/document.h"
#include "support/engine.h"

#define PATH "art/cave.tileset.json"
#define ATLAS "'format': 1, 'image': 'art/cave.png', 'tile_size': 16, 'columns': 2, 'count': 4"

static bool set_height(itg_engine *engine, int pixels, itg_error *error) {
    json_t *file = test_json("{" ATLAS ", 'tiles': [{'id': 0, 'collision': [[[0, 16], [16, 16], [16, %d], [0, %d]]]}]}",
                             16 - pixels, 16 - pixels);
    bool done = itg_document_set_tileset(engine->document, PATH, file, error);
    json_decref(file);
    return done;
}

static itg_engine *game_with_a_tile(const char *folder) {
    test_write(folder, "art/cave.png", "");
    itg_engine *engine = test_engine(folder);
    require(set_height(engine, 4, NULL));
    test_add(engine, 0, "{'tilemap': {'solid': true, 'tilesets': ['" PATH "'], 'tiles': {'rows': [[0, 0, '0']]}}}");
    test_save(engine);
    return engine;
}

static float ground(itg_engine *engine) {
    itg_hit hit;
    itg_engine_sync(engine);
    require(itg_raycast(engine->world, itg_v3(0.5f, 5, 0), itg_v3(0, -1, 0), 10, ITG_ANY_SOLID, &hit));
    return hit.point.y;
}

TEST(an_edit_reaches_collision_at_once_and_is_undone_to_the_same_bytes) {
    itg_error error;
    itg_path folder = test_game();
    itg_engine *engine = game_with_a_tile(folder.text);
    uint64_t before = test_hash_folder(folder.text);
    assert_near(ground(engine), 0.25, 1e-4);

    assert_ok(set_height(engine, 8, &error), error);
    assert_near(ground(engine), 0.5, 1e-4);
    assert_false(set_height(engine, 0, &error));
    assert_contains(error.message, PATH ": tile 0: collision");
    test_save(engine);
    assert_int_not_equal(test_hash_folder(folder.text), before);

    itg_document_undo(engine->document);
    assert_near(ground(engine), 0.25, 1e-4);
    test_save(engine);
    assert_int_equal(test_hash_folder(folder.text), before);
    itg_engine_close(engine);
}

TEST(a_change_on_disk_reloads_or_asks) {
    itg_path folder = test_game();
    itg_engine *engine = game_with_a_tile(folder.text);
    const char *plain = "{\"format\": 1, \"image\": \"art/cave.png\", \"tile_size\": 16, \"columns\": 2, \"count\": 4}";
    test_write(folder.text, PATH, plain);
    itg_document_poll(engine->document);
    assert_near(ground(engine), 1, 1e-4);

    require(set_height(engine, 8, NULL));
    test_write(folder.text, PATH, "{\"format\": 1, \"pixels_per_metre\": 8}");
    itg_document_poll(engine->document);
    assert_string_equal(itg_document_conflict(engine->document), PATH);
    assert_near(ground(engine), 0.5, 1e-4);
    itg_engine_close(engine);
}

TEST(an_unsaved_edit_is_recovered_and_survives_renaming) {
    itg_error error;
    itg_path folder = test_game();
    itg_engine *engine = game_with_a_tile(folder.text);
    itg_document_keep_recovery(engine->document);
    require(set_height(engine, 12, NULL));
    itg_engine_close(engine);

    engine = test_engine(folder.text);
    itg_document_keep_recovery(engine->document);
    assert_near(ground(engine), 0.25, 1e-4);
    assert_ok(itg_document_recover(engine->document, &error), error);
    assert_ok(itg_document_rename_asset(engine->document, "art/cave.png", "art/pit.png", &error), error);
    assert_ok(itg_document_rename_asset(engine->document, PATH, "pit.tileset.json", &error), error);
    assert_near(ground(engine), 0.75, 1e-4);
    itg_engine_close(engine);

    itg_buffer text = {0};
    assert_ok(itg_file_read(itg_path_join(folder.text, "pit.tileset.json").text, &text, &error), error);
    assert_contains(itg_buffer_text(&text), "art/pit.png");
    itg_array_free(&text);
}
