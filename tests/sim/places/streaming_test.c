#include "land.h"

#include "integral/physics.h"
#include "sim/content/fade.h"
#include "sim/places/entity.h"

static int count_named(const itg_engine *engine, const char *name) {
    int count = 0;
    for (itg_node node = ITG_NO_NODE; (node = itg_next_below(engine->world, node, ITG_NO_NODE)).slot;)
        count += strcmp(itg_node_name(engine->world, node), name) == 0;
    return count;
}

static void run(itg_engine *engine, itg_node node, float speed) {
    ((itg_mover *)itg_get(engine->world, node, &itg_mover_type))->velocity.x = speed;
    itg_mark_changed(engine->world, node, &itg_mover_type);
}

TEST(a_neighbour_lands_a_fixed_time_after_it_comes_within_reach) {
    itg_engine *engine = test_engine(write_land().text);
    assert_int_equal(itg_sectors_of(engine->world)->count, 1);
    teleport(engine, 80);
    test_step(engine, ITG_TICKS_TO_LAND);
    assert_false(is_loaded(engine, 1));
    test_step(engine, 1);
    assert_true(is_loaded(engine, 1));
    itg_engine_close(engine);
}

TEST(a_teleport_loads_once_before_the_player_can_fall) {
    itg_engine *engine = test_engine(write_land().text);
    itg_node hero = find(engine, "player"), camera = find(engine, "camera");
    teleport(engine, 650);
    test_step(engine, 1);
    itg_node floor = find(engine, "floor 6");
    test_step(engine, 100);
    assert_true(itg_alive(engine->world, floor));
    assert_near(itg_world_position(engine->world, hero).y, 0.5, 0.02);
    assert_false(is_loaded(engine, 0));

    visit(engine, 50);
    assert_true(is_loaded(engine, 0) && itg_alive(engine->world, hero) && itg_alive(engine->world, camera));
    assert_int_equal(count_named(engine, "player"), 1);
    assert_int_equal(itg_node_count(engine->world), 3);
    itg_engine_close(engine);
}

TEST(with_no_player_everything_is_loaded) {
    itg_path folder = write_land();
    write_sector(folder.text, 0, "");
    itg_engine *engine = test_engine(folder.text);
    test_step(engine, 100);
    assert_int_equal(itg_node_count(engine->world), SECTORS + 1);
    itg_engine_close(engine);
}

TEST(a_zone_s_layers_come_with_its_sectors_and_show_while_the_player_is_in_it) {
    itg_engine *engine = test_engine(write_land().text);
    visit(engine, 350);
    assert_false(find(engine, "sky").slot);
    visit(engine, 390);
    assert_near(itg_opacity(engine->world, find(engine, "sky")), 0, 0);
    assert_true(find(engine, "sky").slot);
    visit(engine, 410);
    itg_node sky = find(engine, "sky");
    visit(engine, 750);
    assert_true(itg_alive(engine->world, sky));
    assert_near(itg_opacity(engine->world, sky), 1, 0);
    itg_engine_close(engine);
}

TEST(an_entity_belongs_to_the_sector_that_it_walks_into) {
    itg_path folder = write_land();
    write_sector(
        folder.text, 1,
        ", '0000000000000020': {'name': 'group'}, '0000000000000021': {'name': 'dog', 'position': [199, 0.51], "
        "'parent': '0000000000000020', 'box_collider': {}, 'mover': {}, 'persistent': {}}");
    itg_engine *engine = test_engine(folder.text);
    visit(engine, 190);
    itg_node dog = find(engine, "dog");
    itg_set_position(engine->world, dog, itg_v3(260, 0.51f, 0));
    visit(engine, 250);
    assert_true(!is_loaded(engine, 1) && itg_alive(engine->world, dog));
    assert_true(itg_whereabouts_of(engine->world, dog).sector == itg_name("s2"));

    visit(engine, 150);
    assert_int_equal(count_named(engine, "dog"), 0);
    visit(engine, 210);
    assert_int_equal(count_named(engine, "dog"), 1);
    assert_near(itg_world_position(engine->world, find(engine, "dog")).x, 260, 1e-3);

    run(engine, find(engine, "dog"), 30);
    test_step(engine, 100);
    assert_int_equal(count_named(engine, "dog"), 0);
    teleport(engine, 350);
    test_step(engine, 1);
    assert_near(itg_world_position(engine->world, find(engine, "dog")).x, 301, 1);
    itg_engine_close(engine);
}

TEST(what_is_spawned_joins_the_current_sector_wherever_it_lies) {
    itg_engine *engine = test_engine(write_land().text);
    visit(engine, 150);
    itg_node far = test_spawn(engine, ITG_NO_NODE, "{'position': [750, 0], 'entity': {}}");
    itg_node global = test_spawn(engine, ITG_NO_NODE, "{'position': [150, 0], 'entity': {'global': true}}");
    test_step(engine, 100);
    assert_true(itg_alive(engine->world, far));
    visit(engine, 350);
    assert_false(itg_alive(engine->world, far));
    assert_true(itg_alive(engine->world, global));
    itg_engine_close(engine);
}

TEST(only_what_is_persistent_persists) {
    itg_path folder = write_land();
    write_sector(folder.text, 1,
                 ", '0000000000000020': {'name': 'gem', 'persistent': {}}, '0000000000000021': {'name': 'weed'}, "
                 "'0000000000000022': {'name': 'gate', 'persistent': {}}, "
                 "'0000000000000023': {'name': 'bolt', 'parent': '0000000000000022'}");
    itg_engine *engine = test_engine(folder.text);
    visit(engine, 150);
    itg_destroy(engine->world, find(engine, "gem"));
    itg_destroy(engine->world, find(engine, "weed"));
    itg_set_enabled(engine->world, find(engine, "bolt"), false);
    visit(engine, 650);
    visit(engine, 150);
    assert_true(!find(engine, "gem").slot && find(engine, "weed").slot && find(engine, "gate/bolt").slot);
    assert_false(itg_enabled(engine->world, find(engine, "bolt")));

    itg_error error;
    assert_ok(itg_game_load_level(engine->game, "main", &error), error);
    visit(engine, 150);
    assert_true(find(engine, "gem").slot && itg_enabled(engine->world, find(engine, "bolt")));
    itg_engine_close(engine);
}

TEST(a_restore_repeats_every_hash_across_crossings) {
    enum { TICKS = 400 };
    itg_path folder = write_land();
    write_sector(folder.text, 1,
                 ", '0000000000000020': {'position': [150, 9], 'box_collider': {}, 'body': {}, 'persistent': {}}, "
                 "'0000000000000021': {'position': [150, 0], 'room': {}}");
    itg_engine *engine = test_engine(folder.text);
    itg_destroy(engine->world, find(engine, "camera"));
    run(engine, find(engine, "player"), 60);
    uint64_t hashes[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        hashes[tick] = test_hash(engine->world);
        test_step(engine, 1);
        itg_engine_sync(engine);
    }
    assert_false(is_loaded(engine, 1));

    itg_error error;
    for (int from = 333; from > 0; from -= 100) {
        assert_ok(itg_game_seek(engine->game, from, &error), error);
        for (int tick = from; tick < TICKS; tick++, test_step(engine, 1))
            assert_int_equal(test_hash(engine->world), hashes[tick]);
    }
    itg_engine_close(engine);
}

TEST(a_dormant_sector_s_file_is_not_kept) {
    itg_engine *engine = test_engine(write_land().text);
    visit(engine, 150);
    itg_blob version = itg_library_first(engine->library, "levels/main/sectors/s1.json", NULL);
    assert_non_null(itg_document_node(engine->document, FLOOR + 1));
    visit(engine, 350);
    assert_null(itg_document_node(engine->document, FLOOR + 1));
    assert_false(itg_store_has(itg_world_store(engine->world), version));
    itg_engine_close(engine);
}

TEST(a_broken_neighbour_fails_the_tick_until_it_is_mended) {
    itg_path folder = write_land();
    test_write(folder.text, "levels/main/sectors/s1.json", "{\"format\": 1,\n\"nodes\": {\"0000000000000020\": {},}}");
    itg_engine *engine = test_engine(folder.text);
    teleport(engine, 80);
    test_step(engine, ITG_TICKS_TO_LAND);
    itg_error error;
    assert_false(itg_game_tick(engine->game, NULL, &error));
    assert_contains(error.message, "levels/main/sectors/s1.json:2:");

    write_sector(folder.text, 1, "");
    itg_engine_poll(engine);
    test_step(engine, 1);
    assert_true(is_loaded(engine, 1));
    itg_engine_close(engine);
}

TEST(sectors_with_depth_stream_along_z) {
    itg_path folder = write_land();
    test_write(folder.text, "levels/main/level.json",
               "{\"format\": 1, \"zones\": {\"all\": {\"sectors\": {\"s0\": {}, "
               "\"s1\": {\"position\": [0, -20, 200], \"size\": [100, 60, 100]}}}}}");
    itg_engine *engine = test_engine(folder.text);
    assert_false(is_loaded(engine, 1));
    itg_set_position(engine->world, find(engine, "player"), itg_v3(50, 0, 250));
    test_step(engine, 100);
    assert_true(is_loaded(engine, 0) && is_loaded(engine, 1));
    itg_engine_close(engine);
}
