#include "core/base/hash.h"
#include "hero.h"

/* Walks for some ticks, each of which must make the whole distance on the ground. */
static void assert_walks(hero h, float speed, int ticks) {
    for (int i = 0; i < ticks; i++) {
        float before = feet(h).x;
        run(h, speed, 1);
        if (fabsf(feet(h).x - before - speed / 60) > MILLIMETRE || !mover_of(h)->grounded)
            test_fail("at %g m/s from x = %g it got to (%g, %g), %s", speed, before, feet(h).x, feet(h).y,
                      mover_of(h)->grounded ? "grounded" : "in the air");
    }
}

static itg_node solid_outline(itg_engine *engine, itg_vec2 at, const char *points) {
    return test_spawn(engine, ITG_NO_NODE, "{'position': [%g, %g], 'brush': {'points': %s, 'solid': true, 'depth': 4}}",
                      at.x, at.y, points);
}

/* A slope that rises to the right through the origin. */
static void add_slope(itg_engine *engine, float degrees) {
    test_spawn(engine, ITG_NO_NODE, "{'angle': %g, 'box_collider': {'size': [60, 2, 4], 'offset': [0, -1]}}", degrees);
}

HERO_TEST(floor_seams_never_snag) {
    const itg_vec2 places[] = {{0, 0}, {-3000.3f, 1000.7f}};
    for (int p = 0; p < ITG_COUNT(places); p++) {
        itg_vec2 at = places[p];
        for (int i = 0; i < 200; i++)
            block(engine, itg_v2(at.x + i, at.y - 1), itg_v2(at.x + i + 1, at.y), "");

        const float speeds[] = {2, 4, 8, 12};
        for (int start = 0; start < 10; start++) {
            hero h = add_hero(engine, build, at.x + 1 + start * 0.023f, at.y + 0.01f);
            land(h);
            assert_walks(h, speeds[(start + build) % 4], start == build ? 600 : 60);
            assert_near(feet(h).y, at.y, 0.2 * MILLIMETRE);
            itg_destroy(engine->world, h.node);
        }
    }
}

HERO_TEST(wall_seams_never_slow_a_fall) {
    for (int i = 0; i < 40; i++)
        block(engine, itg_v2(1, i), itg_v2(2, i + 1), "");
    hero h = add_hero(engine, build, 0.5f, 38), free = add_hero(engine, build, -9, 38);

    while (feet(h).y > 0) {
        run(h, 5, 1);
        assert_near(feet(h).y, feet(free).y, MILLIMETRE);
        require(!mover_of(h)->grounded);
    }
    assert_near(feet(h).x, 0.625, 0.2 * MILLIMETRE);
    require(mover_of(h)->on_wall);
    assert_vec3_near(mover_of(h)->wall_normal, itg_v3(-1, 0, 0), 1e-4);
}

HERO_TEST(it_lands_and_rests_on_a_slope_without_sliding) {
    add_slope(engine, build & BUILD_PLANE ? 30 : 45);
    hero h = add_hero(engine, build, 1, 4);
    for (int i = 0; i < 600; i++) {
        test_step(engine, 1);
        require(feet(h).x == 1);
    }
    require(mover_of(h)->grounded);
    assert_near(distance_between(engine, h.node, mover_of(h)->ground.node), 0, 0.3 * MILLIMETRE);
}

HERO_TEST(a_slope_beyond_the_limit_is_neither_stood_on_nor_climbed) {
    add_slope(engine, 47);
    block(engine, itg_v2(-20, -1), itg_v2(20, 0), "");
    hero h = add_hero(engine, build, 3, 5);
    while (feet(h).y > 0.1f) {
        require(!mover_of(h)->grounded);
        run(h, 0, 1);
    }

    for (int i = 0; i < 120; i++) {
        run(h, 8, 1);
        require(feet(h).y < 0.1f);
    }
    require(mover_of(h)->grounded && mover_of(h)->on_wall);
}

HERO_TEST(it_keeps_to_the_ground_over_hills) {
    solid_outline(engine, itg_v2(0, 0),
                  "[[0, 0], [10, 0], [15, -5], [22, -5], [27, 0], [30, 0], [32, 2], [34, 0], "
                  "[45, 0], [45, -9], [0, -9]]");
    const char *parts[] = {"[[0, 0], [10, 0], [10, -9], [0, -9]]", "[[10, 0], [15, -5], [10, -5]]",
                           "[[10, -5], [27, -5], [27, -9], [10, -9]]", "[[22, -5], [27, -5], [27, 0]]",
                           "[[27, 0], [45, 0], [45, -9], [27, -9]]"};
    for (int i = 0; i < ITG_COUNT(parts); i++)
        solid_outline(engine, itg_v2(2000, 500), parts[i]);

    const float speeds[] = {0.9f, 8, 25, 61};
    for (int i = 0; i < 2 * ITG_COUNT(speeds); i++) {
        hero h = add_hero(engine, build, i % 2 * 2000 + 1.013f, i % 2 * 500);
        float speed = speeds[i / 2];
        land(h);
        assert_walks(h, speed, (int)(40 * 60 / speed));
        assert_walks(h, -speed, (int)(40 * 60 / speed));
        itg_destroy(engine->world, h.node);
    }
}

HERO_TEST(it_takes_stairs_up_and_down_at_full_speed) {
    block(engine, itg_v2(-30, -1), itg_v2(30, 0), "");
    for (int i = 0; i < 10; i++)
        block(engine, itg_v2(2 + 0.35f * i, 0.3f * i), itg_v2(30, 0.3f * (i + 1)), "");

    const float speeds[] = {0.5f, 4, 12};
    for (int i = 0; i < ITG_COUNT(speeds); i++) {
        hero h = add_hero(engine, build, 0, 0);
        land(h);
        assert_walks(h, speeds[i], (int)(8 * 60 / speeds[i]));
        assert_near(feet(h).y, 3, MILLIMETRE);
        assert_walks(h, -speeds[i], (int)(8 * 60 / speeds[i]));
        assert_near(feet(h).y, 0, MILLIMETRE);
        itg_destroy(engine->world, h.node);
    }
}

HERO_TEST(a_step_above_the_limit_is_a_wall_at_any_speed) {
    block(engine, itg_v2(-30, -1), itg_v2(30, 0), "");
    block(engine, itg_v2(2, 0), itg_v2(30, 0.31f), "");
    for (int speed = 1; speed < 60; speed *= 3) {
        hero h = add_hero(engine, build, 0, 0);
        run(h, speed, 150);
        assert_near(feet(h).y, 0, MILLIMETRE);
        require(feet(h).x < 1.64f && mover_of(h)->grounded && mover_of(h)->on_wall);
        assert_near(mover_of(h)->velocity.x, 0, 1e-4);
        itg_destroy(engine->world, h.node);
    }
}

HERO_TEST(a_ceiling_ends_a_jump) {
    block(engine, itg_v2(-5, -1), itg_v2(5, 0), "");
    block(engine, itg_v2(-5, 2), itg_v2(5, 3), "");
    hero h = add_hero(engine, build, 0, 0);
    land(h);

    mover_of(h)->velocity.y = 12;
    run(h, 3, 3);
    require(mover_of(h)->on_ceiling && !mover_of(h)->grounded);
    assert_vec3_near(feet(h), itg_v3(0.15f, 0.5f, 0), MILLIMETRE);
    assert_vec3_near(mover_of(h)->velocity, itg_v3(3, 0, 0), 1e-4);
}

HERO_TEST(it_fits_a_tunnel_of_just_its_height) {
    for (int i = 0; i < 12; i++) {
        block(engine, itg_v2(i - 2, -1), itg_v2(i - 1, 0), "");
        block(engine, itg_v2(i + 1, 1.5f), itg_v2(i + 2, 2.5f), "");
    }
    hero h = add_hero(engine, build, 0, 0.2f);
    land(h);
    assert_walks(h, 4, 120);
}

HERO_TEST(two_steep_slopes_hold_it_between_them) {
    add_slope(engine, 70);
    add_slope(engine, -70);
    hero h = add_hero(engine, build, 0.2f, 4);
    land(h);
    for (int i = 0; i < 30; i++) {
        run(h, 0, 1);
        require(mover_of(h)->grounded);
    }
    assert_near(feet(h).x, 0, MILLIMETRE);
}

TEST(it_slides_along_a_wall_and_stops_in_a_corner) {
    for (int build = 0; build <= BUILD_CAPSULE; build++) {
        itg_engine *engine = test_engine(NULL);
        test_spawn(
            engine, ITG_NO_NODE,
            "{'mesh_collider': {'points': [[-9, 0, -9], [2, 0, -9], [2, 0, 5], [-9, 0, 5], [2, 3, -9], [2, 3, 5], "
            "[-9, 3, 5]], 'triangles': [[1, 2, 3], [1, 3, 4], [2, 3, 6], [2, 6, 5], [3, 4, 7], [3, 7, 6]]}}");
        hero h = add_hero(engine, build, 0, 0.1f);
        for (int i = 1; i <= 200; i++) {
            mover_of(h)->velocity = itg_v3(4, mover_of(h)->velocity.y, 2);
            test_step(engine, 1);
            assert_near(feet(h).x, fmin(4.0 * i / 60, 1.625), MILLIMETRE);
            assert_near(feet(h).z, fmin(2.0 * i / 60, 4.625), MILLIMETRE);
        }
        require(mover_of(h)->grounded);
        itg_engine_close(engine);
    }
}

HERO_TEST(it_gets_out_of_what_an_edit_puts_round_it) {
    itg_node left = block(engine, itg_v2(-9, -9), itg_v2(0, 0), "");
    itg_node right = block(engine, itg_v2(0, -9), itg_v2(9, 0), "");
    hero h = add_hero(engine, build | BUILD_PLANE, 0.05f, 0);
    land(h);

    set_fields(engine, left, &itg_box_collider_type, "{'size': [9, 15, 4]}");
    set_fields(engine, right, &itg_box_collider_type, "{'size': [9, 15, 4]}");
    test_step(engine, 1);
    assert_vec3_near(feet(h), itg_v3(0.05f, 3, 0), MILLIMETRE);
    require(mover_of(h)->grounded && !mover_of(h)->crushed);
}

HERO_TEST(a_random_walk_never_ends_inside_anything) {
    enum { SOLIDS = 40 };
    itg_random random = {build + 7};
    itg_node solids[SOLIDS] = {solid_outline(engine, itg_v2(0, 0),
                                             "[[-9, 30], [-9, -1], [9, -1], [9, 30], [8, 30], "
                                             "[8, 2], [3, 0], [-2, 1], [-8, 0], [-8, 30]]")};
    const char *kinds[] = {"'box_collider': {}", "'sphere_collider': {}", "'capsule_collider': {'radius': 0.2}",
                           "'hull_collider': {'points': [[0, 0, -1], [1, 0, 1], [0, 1, 0], [-1, 0, 1]]}"};
    for (int i = 1; i < SOLIDS; i++) {
        float x = itg_random_range(&random, -8, 8), y = itg_random_range(&random, 0, 9);
        solids[i] = test_spawn(engine, ITG_NO_NODE, "{'position': [%g, %g], 'angle': %d, 'scale': [%g, 0.6, 3], %s}", x,
                               y, itg_random_below(&random, 360), 0.3 + i % 5 * 0.3, kinds[i % 4]);
    }

    hero h = add_hero(engine, build, 0, 12);
    float speed = 0;
    for (int tick = 0; tick < 1500; tick++) {
        if (tick % 20 == 0)
            speed = itg_random_range(&random, -15, 15);
        if (tick % 45 == 0 && feet(h).y < 12)
            mover_of(h)->velocity.y = itg_random_range(&random, -30, 14);
        if (fabsf(feet(h).z) > 1)
            itg_set_position(engine->world, h.node, itg_v3(0, 12, 0));
        run(h, speed, 1);
        for (int i = 0; i < SOLIDS; i++)
            require(distance_between(engine, h.node, solids[i]) > -MILLIMETRE);
        require(!mover_of(h)->crushed && feet(h).y > -1);
    }
}
