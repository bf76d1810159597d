#include "land.h"

#include "integral/physics.h"
#include "sim/content/fade.h"
#include "sim/places/entity.h"
#include "sim/places/map.h"
#include "sim/places/room.h"

#define HOUSE                                                                                                          \
    ", '0000000000000020': {'name': 'house', 'position': [20, 10], 'room': {'size': [30, 20], 'interior': true, "      \
    "'fade_time': 0.5, 'confines_camera': true, 'exterior_look': {'node': '0000000000000022'}, "                       \
    "'interior_look': {'node': '0000000000000023'}}}, '0000000000000022': {'name': 'front'}, "                         \
    "'0000000000000021': {'name': 'hall', 'parent': '0000000000000020', 'position': [-10, -8], "                       \
    "'room': {'size': [8, 4], 'fade_time': 0.5}}, '0000000000000023': {'name': 'furniture'}"

static itg_engine *open_house(void) {
    itg_path folder = write_land();
    write_sector(folder.text, 0, HERO_NODES HOUSE);
    itg_engine *engine = test_engine(folder.text);
    test_step(engine, 5);
    return engine;
}

TEST(looks_and_weights_cross_fade_as_the_player_enters) {
    itg_engine *engine = open_house();
    itg_world *world = engine->world;
    assert_near(itg_opacity(world, find(engine, "furniture")), 0, 0);
    teleport(engine, 10);
    test_step(engine, 10);
    assert_near(itg_opacity(world, find(engine, "front")), 2.0 / 3, 1e-4);
    assert_near(itg_opacity(world, find(engine, "furniture")), 1.0 / 3, 1e-4);

    itg_room_share shares[ITG_MAX_ROOM_SHARES];
    assert_int_equal(itg_view_rooms(world, shares), 2);
    assert_true(!shares[0].room.slot && itg_same_node(shares[1].room, find(engine, "hall")));
    assert_near(shares[1].weight, 1.0 / 3, 1e-4);
    test_step(engine, 30);
    assert_int_equal(itg_view_rooms(world, shares), 1);
    assert_int_equal(itg_entities_in(world, (itg_whereabouts){.room = find(engine, "house")}, NULL, 0), 1);
    itg_engine_close(engine);
}

TEST(an_inner_room_inherits_the_camera_s_limits) {
    itg_engine *engine = open_house();
    assert_near(itg_world_position(engine->world, find(engine, "camera")).y, 0.5, 0.02);
    visit(engine, 10);
    assert_vec3_near(itg_world_position(engine->world, find(engine, "camera")), itg_v3(5 + 6 * 16 / 9.0f, 6, 0), 1e-3);
    itg_engine_close(engine);
}

TEST(a_room_confines_the_camera_in_a_room_that_merely_lies_within_it) {
    itg_engine *engine = open_house();
    test_spawn(engine, ITG_NO_NODE, "{'position': [50, 20], 'room': {'size': [28, 40], 'confines_camera': true}}");
    test_spawn(engine, ITG_NO_NODE, "{'position': [50, 0], 'room': {'size': [8, 4]}}");
    visit(engine, 50);
    assert_vec3_near(itg_world_position(engine->world, find(engine, "camera")), itg_v3(50, 6, 0), 1e-3);
    itg_engine_close(engine);
}

TEST(a_room_moves_and_turns_with_its_node) {
    itg_engine *engine = test_engine(NULL);
    itg_node cabin = test_spawn(engine, ITG_NO_NODE, "{'room': {'size': [8, 2, 2], 'interior': true}}");
    assert_true(itg_is_indoors(engine->world, itg_v3(3, 0, 0)) && !itg_is_indoors(engine->world, itg_v3(0, 0, 3)));
    itg_set_world_pose(engine->world, cabin, itg_v3(0, 50, 0), itg_quat_from_axis(itg_v3(0, 1, 0), 90));
    assert_true(itg_is_indoors(engine->world, itg_v3(0, 50, 3)) && !itg_is_indoors(engine->world, itg_v3(3, 50, 0)));
    itg_engine_close(engine);
}

TEST(the_map_has_what_was_seen_and_a_new_game_only_the_start) {
    itg_engine *engine = open_house();
    int count;
    visit(engine, 10);
    visit(engine, 650);
    visit(engine, 10);
    const itg_seen_place *seen = itg_seen_places(engine->world, &count);
    assert_int_equal(count, 4);
    assert_true(seen[1].name == itg_name("house") && seen[1].interior && seen[3].zone == itg_name("east"));

    itg_load_level(engine->world, "main");
    test_step(engine, 2);
    seen = itg_seen_places(engine->world, &count);
    assert_true(count == 1 && seen[0].name == itg_name("s0"));
    itg_engine_close(engine);
}

TEST(a_door_streams_its_far_side_and_does_not_bounce_the_player_back) {
    itg_path folder = write_land();
    write_sector(folder.text, 0, HERO_NODES ", '0000000000000020': {'position': [60, 1], 'door': {}}");
    write_sector(folder.text, 6, ", '0000000000000021': {'position': [650, 1], 'door': {}}");
    itg_engine *engine = test_engine(folder.text);
    itg_error error;
    assert_ok(itg_document_open_sector(engine->document, "s6", &error), error);
    assert_ok(itg_document_link_doors(engine->document, 0x20, 0x21, &error), error);
    test_step(engine, ITG_TICKS_TO_LAND + 2);
    assert_true(is_loaded(engine, 6));

    visit(engine, 60);
    assert_vec3_near(itg_world_position(engine->world, find(engine, "player")), itg_v3(650, 0.5f, 0), 0.02);
    visit(engine, 653);
    visit(engine, 650);
    assert_near(itg_world_position(engine->world, find(engine, "player")).x, 60, 0);
    itg_engine_close(engine);
}

TEST(a_layer_with_parallax_has_its_own_physics) {
    itg_engine *engine = test_engine(NULL);
    itg_node far = test_spawn(engine, ITG_NO_NODE, "{'layer': {'parallax': 0.5}}");
    itg_node tiles = test_spawn(engine, ITG_NO_NODE, "{'layer': {}}");
    test_spawn(engine, tiles, "{'position': [0, -2], 'box_collider': {'size': [20, 1, 1]}}");
    test_spawn(engine, far, "{'position': [0, -4], 'box_collider': {'size': [20, 1, 1]}}");
    itg_node rock = test_spawn(engine, far, "{'box_collider': {}, 'body': {}}");
    itg_node crate = test_spawn(engine, ITG_NO_NODE, "{'box_collider': {}, 'body': {}}");
    test_step(engine, 120);
    assert_vec3_near(itg_world_position(engine->world, rock), itg_v3(0, -3, 0), 0.05);
    assert_vec3_near(itg_world_position(engine->world, crate), itg_v3(0, -1, 0), 0.05);
    itg_engine_close(engine);
}
