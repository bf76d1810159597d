#include "hero.h"
#include "integral/body.h"

#define ONE_WAY ", 'one_way': true"

HERO_TEST(a_jump_from_a_one_way_edge_or_seam_lands_where_it_began) {
    block(engine, itg_v2(0, -0.2f), itg_v2(4, 0), ONE_WAY);
    block(engine, itg_v2(4, -0.2f), itg_v2(8, 0), ONE_WAY);
    const float starts[] = {build & BUILD_CAPSULE ? 0.06f : 0.06f - 0.375f, 4};
    for (int i = 0; i < ITG_COUNT(starts); i++) {
        hero h = add_hero(engine, build, starts[i], 0);
        land(h);
        mover_of(h)->velocity.y = 7;
        test_step(engine, 1);
        require(!mover_of(h)->grounded);
        land(h);
        assert_vec3_near(feet(h), itg_v3(starts[i], 0, 0), MILLIMETRE);
    }
}

HERO_TEST(a_one_way_side_is_not_there) {
    block(engine, itg_v2(0, -1), itg_v2(4, 0), ONE_WAY);
    const float depths[] = {0.25f, 0.05f, 0.01f};
    for (int i = 0; i < ITG_COUNT(depths); i++) {
        hero h = add_hero(engine, build, -0.4f, -depths[i]), free = add_hero(engine, build, -9.4f, -depths[i]);
        mover_of(h)->velocity.x = mover_of(free)->velocity.x = 8;
        for (int tick = 0; tick < 40; tick++) {
            test_step(engine, 1);
            assert_vec3_near(feet(h), itg_add(feet(free), itg_v3(9, 0, 0)), MILLIMETRE);
            assert_int_equal(count_phase(engine, ITG_ENTER), 0);
        }
    }
}

HERO_TEST(it_jumps_up_through_one_way_ground_and_drops_back) {
    block(engine, itg_v2(-4, -1), itg_v2(4, 0), "");
    itg_node shelf = block(engine, itg_v2(-4, 1), itg_v2(4, 2), ONE_WAY);
    hero h = add_hero(engine, build, 0, 0);
    land(h);

    mover_of(h)->velocity.y = 8;
    test_step(engine, 120);
    assert_near(feet(h).y, 2, MILLIMETRE);
    require(itg_same_node(mover_of(h)->ground.node, shelf));

    for (int i = 0; i < 2; i++) {
        mover_of(h)->drop_through = true;
        test_step(engine, 60);
        assert_near(feet(h).y, 0, MILLIMETRE);
    }
}

HERO_TEST(a_fast_platform_keeps_its_rider_on_top) {
    const float speeds[] = {4, 12, 36, -36};
    for (int i = 0; i < 4 * ITG_COUNT(speeds); i++) {
        bool scripted = i & 1, one_way = i & 2;
        float speed = speeds[i / 4];
        itg_node lift = block(engine, itg_v2(-2, -0.2f), itg_v2(2, 0), one_way ? ONE_WAY : "");
        if (!scripted)
            set_fields(engine, lift, &itg_body_type, "{'kinematic': true}");
        hero h = add_hero(engine, build, 0, 0);
        land(h);

        if (!scripted)
            ((itg_body *)itg_get(engine->world, lift, &itg_body_type))->velocity.y = speed;
        for (int tick = 1; tick <= 60; tick++) {
            if (scripted)
                shift(engine, lift, 0, speed / 60);
            test_step(engine, 1);
            assert_near(feet(h).y, speed * tick / 60, MILLIMETRE);
            require(mover_of(h)->grounded);
        }
        itg_destroy(engine->world, lift);
        itg_destroy(engine->world, h.node);
    }
}

HERO_TEST(a_platform_that_is_already_rising_picks_it_up) {
    for (int i = 0; i < 4; i++) {
        float gap = i & 1 ? 0.31f : 0;
        itg_node lift = test_spawn(engine, ITG_NO_NODE,
                                   "{'position': [0, -0.1], 'box_collider': {'size': [4, 0.2, 4]%s},"
                                   "'body': {'kinematic': true, 'velocity': [0, 36]}}",
                                   i & 2 ? ONE_WAY : "");
        hero h = add_hero(engine, build, 0, gap);
        for (int tick = 1; tick <= 20; tick++) {
            test_step(engine, 1);
            assert_near(feet(h).y, 0.6 * tick, MILLIMETRE);
            require(mover_of(h)->grounded);
        }
        itg_destroy(engine->world, lift);
        itg_destroy(engine->world, h.node);
    }
}

HERO_TEST(it_rides_a_square_path_without_creeping) {
    itg_node platform = block(engine, itg_v2(-1, -0.5f), itg_v2(1, 0), "");
    hero h = add_hero(engine, build, 0.3f, 0);
    land(h);
    if (build == BUILD_PLANE)
        require(itg_set_parent(engine->world, h.node, platform, NULL));

    for (int tick = 0, moves = 0; moves < 10 * 4 * 40; tick++) {
        if (tick % 7 != 6) {
            itg_vec2 way = itg_direction(90 * floor(moves++ / 40.0));
            shift(engine, platform, 0.1f * way.x, 0.1f * way.y);
        }
        test_step(engine, 1);
        assert_vec3_near(itg_sub(feet(h), place_of(engine, platform)), itg_v3(0.3f, 0.25f, 0), MILLIMETRE);
        assert_vec3_near(mover_of(h)->velocity, itg_v3(0, 0, 0), 0);
    }
}

TEST(it_rides_a_turntable) {
    for (int build = 0; build <= BUILD_CAPSULE; build++) {
        itg_engine *engine = test_engine(NULL);
        itg_node table = test_spawn(engine, ITG_NO_NODE, "{'box_collider': {'size': [9, 2, 9]}}");
        hero h = add_hero(engine, build, 3, 1);
        land(h);
        for (int degrees = 3; degrees <= 1080; degrees += 3) {
            itg_quat turn = itg_quat_from_axis(itg_v3(0, 1, 0), degrees);
            itg_set_rotation(engine->world, table, turn);
            test_step(engine, 1);
            assert_vec3_near(feet(h), itg_rotate(turn, itg_v3(3, 1, 0)), MILLIMETRE);
        }
        itg_engine_close(engine);
    }
}

/* Where a rider's own +X points once its table has made a quarter turn. `kinship` is 1 for a child, 2 for a sibling. */
static itg_vec3 facing_after_a_quarter_turn(int kinship, bool turns) {
    itg_engine *engine = test_engine(NULL);
    itg_node ship = test_spawn(engine, ITG_NO_NODE, "{}");
    itg_node table = test_spawn(engine, ship, "{'box_collider': {'size': [9, 2, 9]}}");
    const itg_node parents[] = {ITG_NO_NODE, table, ship};
    hero h = {engine, test_spawn(engine, parents[kinship],
                                 "{'position': [3, 1.5], 'box_collider': {'offset': [%d, 0]}, 'mover': {}}", turns)};
    mover_of(h)->turns_with_ground = turns;
    land(h);
    for (int degrees = 3; degrees <= 90; degrees += 3) {
        itg_set_rotation(engine->world, ship, itg_quat_from_axis(itg_v3(0, 1, 0), degrees));
        test_step(engine, 1);
    }

    assert_vec3_near(feet(h), itg_v3(0, 1.5f, -3), MILLIMETRE);
    itg_vec3 facing = itg_world_matrix(engine->world, h.node).x;
    itg_engine_close(engine);
    return facing;
}

TEST(a_turntable_turns_its_rider_once) {
    for (int kinship = 0; kinship < 3; kinship++)
        assert_vec3_near(facing_after_a_quarter_turn(kinship, true), itg_v3(0, 0, -1), 1e-4);
    assert_vec3_near(facing_after_a_quarter_turn(0, false), itg_v3(1, 0, 0), 1e-6);
}

HERO_TEST(it_stays_on_a_platform_that_tilts) {
    itg_node plank = block(engine, itg_v2(-5, -0.2f), itg_v2(5, 0.2f), "");
    hero h = add_hero(engine, build, 3, 0.2f);
    land(h);
    for (int tick = 1; tick <= 240; tick++) {
        itg_set_rotation(engine->world, plank, itg_quat_from_axis(itg_v3(0, 0, 1), 25 * itg_direction(3 * tick).y));
        test_step(engine, 1);
        require(mover_of(h)->grounded);
        assert_near(distance_between(engine, h.node, plank), 0, MILLIMETRE);
    }
    assert_near(feet(h).x, 3, 0.05);
}

HERO_TEST(a_jump_on_a_moving_platform_comes_down_on_the_same_spot) {
    itg_node platform = test_spawn(
        engine, ITG_NO_NODE, "{'box_collider': {'size': [2, 1, 2]}, 'body': {'kinematic': true, 'velocity': [5, 3]}}");
    hero h = add_hero(engine, build, 0, 0.5f);
    run(h, 0, 10);
    itg_vec3 offset = itg_sub(feet(h), place_of(engine, platform));
    assert_vec3_near(mover_of(h)->ground_velocity, itg_v3(5, 3, 0), 1e-3);

    mover_of(h)->velocity.y = 4;
    run(h, 0, 25);
    assert_near(feet(h).y - place_of(engine, platform).y, 0.5 + 0.78, 0.02);
    run(h, 0, 40);
    assert_vec3_near(itg_sub(feet(h), place_of(engine, platform)), offset, MILLIMETRE);
}

HERO_TEST(a_moving_wall_pushes_it_until_it_is_crushed) {
    block(engine, itg_v2(-9, -1), itg_v2(9, 0), "");
    block(engine, itg_v2(5, 0), itg_v2(9, 3), "");
    itg_node press = block(engine, itg_v2(-4, 0), itg_v2(-1, 3), "");
    hero h = add_hero(engine, build, 0, 0);
    land(h);

    for (int tick = 1; tick <= 12; tick++) {
        shift(engine, press, 0.5f, 0);
        test_step(engine, 1);
        assert_vec3_near(feet(h), itg_v3(itg_clamp(0.5f * tick - 0.625f, 0, 4.625f), 0, 0), MILLIMETRE);
        assert_int_equal(mover_of(h)->crushed, tick >= 11);
    }
    test_step(engine, 5);
    require(mover_of(h)->crushed);

    shift(engine, press, -1.5f, 0);
    test_step(engine, 1);
    require(!mover_of(h)->crushed);
    assert_vec3_near(feet(h), itg_v3(4.625f, 0, 0), MILLIMETRE);
}

HERO_TEST(a_lift_crushes_it_against_a_ceiling) {
    itg_node lift = block(engine, itg_v2(-3, -1), itg_v2(3, 0), "");
    block(engine, itg_v2(-9, 2), itg_v2(9, 3), "");
    hero h = add_hero(engine, build, 0, 0);
    land(h);
    for (int tick = 1; tick <= 20; tick++) {
        shift(engine, lift, 0, 0.04f);
        test_step(engine, 1);
        assert_vec3_near(feet(h), itg_v3(0, itg_min(0.04f * tick, 0.5f), 0), MILLIMETRE);
        assert_int_equal(mover_of(h)->crushed, tick >= 13);
    }
}

HERO_TEST(it_pushes_a_light_crate_but_not_a_heavy_one) {
    block(engine, itg_v2(-30, -1), itg_v2(30, 0), "");
    const char *crate = "{'position': [%d, 0.5], 'box_collider': {}, 'body': {'mass': %d, 'plane': true}}";
    itg_node light = test_spawn(engine, ITG_NO_NODE, crate, 2, 20);
    itg_node heavy = test_spawn(engine, ITG_NO_NODE, crate, -2, 2000);
    hero h = add_hero(engine, build, 0, 0);

    run(h, 2, 180);
    require(feet(h).x > 5);
    assert_near(place_of(engine, light).x - feet(h).x, 0.875, 0.05);
    run(h, -4, 240);
    assert_near(place_of(engine, heavy).x, -2, 0.01);
    assert_near(feet(h).x, -1.125, 0.01);
}
