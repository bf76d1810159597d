#include "land.h"

#include "sim/document/files.h"
#include "support/document.h"

static float x_of(const itg_engine *engine, itg_id id) {
    return itg_world_position(engine->world, itg_node_with_id(engine->world, id)).x;
}

TEST(an_edit_to_a_dormant_sector_waits_for_it_and_can_be_undone) {
    itg_path folder = write_land();
    write_sector(folder.text, 3, ", '0000000000000020': {'name': 'gate', 'persistent': {}}");
    itg_engine *engine = test_engine(folder.text);
    visit(engine, 350);
    itg_set_position(engine->world, find(engine, "gate"), itg_v3(7, 0, 0));
    visit(engine, 50);

    itg_error error;
    json_t *name = json_string("portal");
    assert_ok(itg_document_open_sector(engine->document, "s3", &error), error);
    assert_ok(itg_document_set(engine->document, 0x20, "name", name, &error), error);
    assert_ok(itg_document_set(engine->document, FLOOR + 3, "enabled", json_false(), &error), error);
    json_decref(name);
    visit(engine, 150);
    assert_true(!is_loaded(engine, 3) && itg_document_undo(engine->document));
    visit(engine, 350);
    assert_true(itg_enabled(engine->world, find(engine, "floor 3")));
    assert_near(itg_world_position(engine->world, find(engine, "portal")).x, 7, 0);
    itg_engine_close(engine);
}

TEST(a_new_node_goes_to_the_sector_that_it_is_in) {
    itg_engine *engine = test_engine(write_land().text);
    itg_id id = test_add(engine, 0, "{'position': [250, 3]}");
    assert_true(itg_document_node(engine->document, id)->file == itg_name("levels/main/sectors/s2.json"));
    assert_near(x_of(engine, id), 250, 0);
    itg_engine_close(engine);
}

TEST(sectors_are_added_moved_saved_and_undone) {
    itg_path folder = write_land();
    uint64_t untouched = test_hash_folder(folder.text);
    itg_engine *engine = test_engine(folder.text);
    itg_document *document = engine->document;
    itg_error error;
    itg_aabb below = itg_flat_bounds((itg_rect){0, -80, 100, 60});
    assert_ok(itg_document_add_sector(document, "caves", "pit", below, &error), error);
    assert_false(itg_document_add_sector(document, "caves", "s2", below, &error));
    itg_id bones = test_add(engine, 0, "{'position': [10, -50]}");
    assert_ok(itg_document_move_sector(document, "pit", itg_v3(-100, 60, 0), &error), error);
    assert_ok(itg_document_remove_sector(document, "s7", &error), error);
    assert_ok(itg_document_save(document, &error), error);

    itg_engine *again = test_engine(folder.text);
    visit(again, 5);
    assert_near(x_of(again, bones), -90, 0);
    assert_null(itg_atlas_find(itg_world_atlas(again->world), itg_name("s7")));
    itg_engine_close(again);

    while (itg_document_undo(document))
        itg_engine_sync(engine);
    assert_null(itg_atlas_find(itg_world_atlas(engine->world), itg_name("pit")));
    assert_ok(itg_document_save(document, &error), error);
    assert_int_equal(test_hash_folder(folder.text), untouched);
    itg_engine_close(engine);
}

TEST(a_level_json_that_changes_on_disk_reloads) {
    itg_path folder = write_land();
    itg_engine *engine = test_engine(folder.text);
    test_write(folder.text, "levels/main/level.json",
               "{\"format\": 1, \"zones\": {\"all\": {\"sectors\": {\"s0\": {}, \"s5\": {}}}}}");
    itg_engine_poll(engine);
    assert_true(is_loaded(engine, 5));
    assert_non_null(itg_document_node(engine->document, FLOOR + 5));
    itg_engine_close(engine);
}

TEST(a_bad_atlas_names_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"'zones': {'a': {'sectors': {'x': {'size': [0, 1]}}}}", "zones.a.sectors.x: size: it must be above zero"},
        {"'zones': {'a': {'sectors': {'x': {'position': [1e30, 0]}}}}", "zones.a.sectors.x: position: expected"},
        {"'zones': {'a': {'sectors': {'../../../../x': {}}}}", "cannot be the name"},
        {"'zones': {'a': {'layers': 'x', 'sectors': {'x': {}}}}", "'x' is in another zone too"},
        {"'start': 'cavs', 'zones': {'a': {'sectors': {'cave': {}}}}",
         "start: the level has no sector 'cavs'; did you"},
        {"'reach': -1, 'zones': {}", "reach: expected"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        json_t *file = test_json("{%s}", cases[i][0]);
        assert_null(itg_atlas_read(file, &error));
        assert_contains(error.message, cases[i][1]);
        json_decref(file);
    }
}
