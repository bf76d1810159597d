/* Sectors and rooms in three dimensions: what rests while nobody is near, and rooms that move. */
#include "land.h"

#include "integral/body.h"
#include "sim/places/entity.h"
#include "sim/places/room.h"

static void put_player(itg_engine *engine, itg_vec3 position, int ticks) {
    itg_set_world_position(engine->world, find(engine, "player"), position);
    test_step(engine, ticks);
}

TEST(sectors_stream_along_z_and_y) {
    itg_path folder = test_game();
    test_write(folder.text, "levels/main/level.json",
               "{\"format\": 1, \"reach\": 10, \"zones\": {\"tower\": {\"sectors\": {"
               "\"s0\": {\"position\": [0, 0, 0], \"size\": [40, 40, 40]},"
               "\"s1\": {\"position\": [0, 0, 40], \"size\": [40, 40, 40]},"
               "\"s2\": {\"position\": [0, 40, 40], \"size\": [40, 40, 40]}}}}}");
    write_sector(folder.text, 0, ", '000000000000000a': {'name': 'player', 'position': [20, 5, 5]}");
    write_sector(folder.text, 1, "");
    write_sector(folder.text, 2, "");

    itg_engine *engine = test_engine(folder.text);
    assert_true(is_loaded(engine, 0) && !is_loaded(engine, 1) && !is_loaded(engine, 2));
    put_player(engine, itg_v3(20, 5, 35), 30);
    assert_true(is_loaded(engine, 0) && is_loaded(engine, 1) && !is_loaded(engine, 2));
    put_player(engine, itg_v3(20, 70, 70), 90);
    assert_true(!is_loaded(engine, 0) && !is_loaded(engine, 1) && is_loaded(engine, 2));
    itg_engine_close(engine);
}

TEST(a_room_rests_with_whoever_is_in_it_until_a_player_nears) {
    itg_engine *engine = test_engine(NULL);
    itg_world *world = engine->world;
    test_spawn(engine, ITG_NO_NODE, "{'name': 'player', 'position': [0, 0, 8]}");
    itg_node room = test_spawn(engine, ITG_NO_NODE, "{'room': {'size': [10, 4, 10], 'reach': 5}}");
    test_spawn(engine, room, "{'position': [0, -2], 'box_collider': {'size': [10, 1, 10]}}");
    itg_node guest = test_spawn(engine, ITG_NO_NODE,
                                "{'position': [0, -1], 'box_collider': {}, "
                                "'mover': {'velocity': [0.5, 0, 0]}}");
    itg_node spare = test_spawn(engine, room, "{'enabled': false, 'entity': {}}");
    test_step(engine, 60);

    put_player(engine, itg_v3(0, 0, 12), 300);
    assert_false(itg_active(world, room) || itg_active(world, guest));
    assert_vec3_near(itg_world_position(world, guest), itg_v3(0.5f, -1, 0), 0.02);
    assert_true(itg_same_node(itg_whereabouts_of(world, guest).room, room));

    put_player(engine, itg_v3(0, 0, 9), 60);
    assert_vec3_near(itg_world_position(world, guest), itg_v3(1, -1, 0), 0.02);
    assert_false(itg_enabled(world, spare));

    uint64_t hash = test_hash(world);
    itg_error error;
    assert_ok(itg_game_seek(engine->game, itg_world_tick(world) - 100, &error), error);
    assert_false(itg_active(world, room));
    assert_ok(itg_game_seek(engine->game, itg_world_tick(world) + 100, &error), error);
    assert_true(test_hash(world) == hash);
    itg_engine_close(engine);
}

TEST(a_room_stays_awake_while_one_of_its_own_is_out_and_off_if_the_game_says_so) {
    itg_engine *engine = test_engine(NULL);
    test_spawn(engine, ITG_NO_NODE, "{'name': 'player'}");
    itg_node room = test_spawn(engine, ITG_NO_NODE, "{'room': {'size': [4, 4, 4], 'reach': 1}}");
    itg_node scout = test_spawn(engine, room, "{'position': [0, 0, 20], 'entity': {}}");
    test_step(engine, 2);
    put_player(engine, itg_v3(0, 0, 30), 2);
    assert_true(itg_active(engine->world, scout));

    itg_set_enabled(engine->world, room, false);
    put_player(engine, itg_v3(0, 0, 40), 2);
    put_player(engine, itg_v3(0, 0, 0), 2);
    assert_false(itg_enabled(engine->world, room));
    itg_engine_close(engine);
}

TEST(of_two_rooms_with_one_front_the_shallower_wins) {
    itg_engine *engine = test_engine(NULL);
    test_spawn(engine, ITG_NO_NODE, "{'room': {'size': [4, 4, 40]}}");
    itg_node closet = test_spawn(engine, ITG_NO_NODE, "{'room': {'size': [5, 4, 2]}}");
    assert_true(itg_same_node(itg_room_at(engine->world, itg_v3(0, 0, 0)), closet));
    itg_engine_close(engine);
}

#define SHIP                                                                                                           \
    ", '0000000000000020': {'name': 'ship', 'position': [50, 5], 'room': {'size': [10, 6, 10]}, "                      \
    "'body': {'kinematic': true}, 'box_collider': {'size': [10, 1, 10], 'offset': [0, -1, 0], 'friction': 1}}, "       \
    "'0000000000000021': {'name': 'lamp', 'parent': '0000000000000020', 'position': [0, 2, 3]}, "                      \
    "'0000000000000022': {'name': 'cargo', 'position': [52, 5], 'box_collider': {}, 'body': {}}, "                     \
    "'0000000000000023': {'name': 'crew', 'parent': '0000000000000020', 'position': [-2, 0], 'box_collider': {}, "     \
    "'mover': {}}, '000000000000000a': {'name': 'player', 'position': [50, 5, 2], 'box_collider': {}, 'mover': {}}"

TEST(a_ship_takes_all_aboard_far_beyond_its_own_sector) {
    itg_path folder = write_land();
    write_sector(folder.text, 0, SHIP);
    itg_engine *engine = test_engine(folder.text);
    itg_world *world = engine->world;
    itg_node ship = find(engine, "ship");
    for (int tick = 0; tick < 1500; tick++) {
        itg_body *body = itg_get(world, ship, &itg_body_type);
        require(body);
        body->velocity = itg_scale(itg_v3(12, 0.5f, 3), itg_min((float)tick / 400, 1));
        itg_mark_changed(world, ship, &itg_body_type);
        test_step(engine, 1);
    }

    itg_vec3 at = itg_world_position(world, ship);
    assert_true(at.x > 300 && !is_loaded(engine, 0));
    assert_vec3_near(itg_world_position(world, find(engine, "lamp")), itg_add(at, itg_v3(0, 2, 3)), 1e-3);
    assert_vec3_near(itg_world_position(world, find(engine, "player")), itg_add(at, itg_v3(0, 0, 2)), 0.05);
    assert_vec3_near(itg_world_position(world, find(engine, "crew")), itg_add(at, itg_v3(-2, 0, 0)), 0.05);
    assert_vec3_near(itg_world_position(world, find(engine, "cargo")), itg_add(at, itg_v3(2, 0, 0)), 0.3);
    assert_true(itg_same_node(itg_whereabouts_of(world, find(engine, "cargo")).room, ship));
    itg_engine_close(engine);
}
