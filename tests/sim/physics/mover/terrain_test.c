/* The same promises with random numbers: sizes, slopes, speeds, places, and what the ground is made of. */
#include "core/base/hash.h"
#include "hero.h"

enum { TRIALS = 120, SEGMENTS = 14, MATERIALS = 4 };

static float between(itg_random *random, float low, float high) {
    return itg_random_range(random, low, high);
}

static itg_vec2 somewhere(itg_random *random, int trial) {
    float range = trial % 3 == 0 ? 0 : trial % 3 == 1 ? 100 : 2000;
    float x = between(random, -range, range);
    return itg_v2(x, between(random, -range, range));
}

static hero random_hero(itg_engine *engine, itg_random *random, itg_vec2 at) {
    hero h = add_hero(engine, itg_random_below(random, BUILD_COUNT), at.x, at.y);
    float size = between(random, 0.3f, 2);
    itg_set_scale(engine->world, h.node, itg_v3(size, size, size));
    return h;
}

/* Ground under the line from `from` to `from + run`: a brush, a hull, a mesh or a turned box. */
static void add_segment(itg_engine *engine, itg_node parent, int material, itg_vec2 from, itg_vec2 run) {
    const char *formats[MATERIALS] = {
        "{'position': [%.9g, %.9g], 'brush': {'solid': true, 'points': [[0, 0], [%.9g, %.9g], [%.9g, -9], [0, -9]]}}",
        "{'position': [%.9g, %.9g], 'hull_collider': {'points': [[0, 0, -3], [0, 0, 3], [%.9g, %.9g, -3],"
        "[%.9g, %.9g, 3], [0, -9, 0]]}}",
        "{'position': [%.9g, %.9g], 'mesh_collider': {'points': [[0, 0, -3], [0, 0, 3], [%.9g, %.9g, -3],"
        "[%.9g, %.9g, 3]], 'triangles': [[1, 2, 3], [2, 3, 4]]}}",
    };
    if (formats[material])
        test_spawn(engine, parent, formats[material], from.x, from.y, run.x, run.y, run.x, run.y);
    else
        test_spawn(engine, parent,
                   "{'position': [%.9g, %.9g], 'angle': %.9g, 'box_collider': {'size': [%.9g, 0.125, 6],"
                   "'offset': [%.9g, -0.0625]}}",
                   from.x, from.y, itg_degrees(itg_atan2(run.y, run.x)), itg_length2(run), itg_length2(run) / 2);
}

TEST(any_walkable_ground_is_crossed_at_full_speed) {
    itg_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        itg_engine *engine = test_engine(NULL);
        itg_vec2 at = somewhere(&random, trial), end = {0};
        itg_node land_node = test_spawn(engine, ITG_NO_NODE, "{'position': [%.9g, %.9g]}", at.x, at.y);
        float limit = trial % 2 ? 45 : between(&random, 10, 45);
        for (int i = 0; i < SEGMENTS; i++) {
            float slopes[] = {0, limit, -limit, between(&random, -limit, limit)};
            itg_vec2 run = itg_direction(slopes[i ? itg_random_below(&random, 4) : 0]);
            run = itg_scale2(run, i ? between(&random, 0.3f, 6) : 4);
            add_segment(engine, land_node, trial / 3 % MATERIALS, end, run);
            end = itg_add2(end, run);
        }

        hero h = random_hero(engine, &random, itg_add2(at, itg_v2(1, 0.1f)));
        mover_of(h)->max_slope = limit;
        mover_of(h)->step_height = trial % 5 ? 0.3f : 0;
        land(h);
        for (float speed = trial % 7 ? between(&random, 2, 40) : 1; feet(h).x + speed / 60 < at.x + end.x - 0.1f;) {
            itg_vec3 before = feet(h);
            run(h, speed, 1);
            if (fabsf(feet(h).x - before.x - speed / 60) > MILLIMETRE || !mover_of(h)->grounded)
                test_fail("trial %d: at %g m/s it went from x = %g to %g, %s", trial, speed, before.x - at.x,
                          feet(h).x - at.x, mover_of(h)->grounded ? "grounded" : "in the air");
        }
        itg_engine_close(engine);
    }
}

static itg_node add_hills(itg_engine *engine, itg_random *random, itg_vec2 at) {
    enum { SIDE = 13 };
    itg_vec3 points[SIDE * SIDE];
    uint32_t triangles[SIDE - 1][SIDE - 1][6];
    for (uint32_t z = 0, i = 0; z < SIDE; z++) {
        for (uint32_t x = 0; x < SIDE; x++, i++) {
            points[i] = itg_v3(x - 6.0f, between(random, -0.7f, 0), z - 6.0f);
            if (x < SIDE - 1 && z < SIDE - 1)
                memcpy(triangles[z][x], (uint32_t[]){i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1},
                       sizeof **triangles);
        }
    }

    itg_node hills = test_spawn(engine, ITG_NO_NODE, "{'position': [%.9g, %.9g]}", at.x, at.y);
    itg_mesh_collider *mesh = itg_attach(engine->world, hills, &itg_mesh_collider_type);
    mesh->points = itg_store_put(itg_world_store(engine->world), points, sizeof points);
    mesh->triangles = itg_store_put(itg_world_store(engine->world), triangles, sizeof triangles);
    return hills;
}

TEST(any_way_over_a_bumpy_mesh_is_walked_at_full_speed) {
    itg_random random = {5};
    for (int trial = 0; trial < TRIALS / 2; trial++) {
        itg_engine *engine = test_engine(NULL);
        itg_vec2 at = somewhere(&random, trial), way = itg_direction(between(&random, 0, 360));
        itg_node hills = add_hills(engine, &random, at);
        hero h = random_hero(engine, &random, at);
        mover_of(h)->plane = false;
        land(h);

        float speed = between(&random, 2, 25);
        mover_of(h)->velocity = itg_v3(speed * way.x, 0, speed * way.y);
        for (int tick = 0; tick < 5 * 60 / speed; tick++) {
            itg_vec3 expected = itg_add_scaled(feet(h), mover_of(h)->velocity, 1 / 60.0f);
            test_step(engine, 1);
            expected.y = feet(h).y;
            if (itg_length(itg_sub(feet(h), expected)) > MILLIMETRE || !mover_of(h)->grounded ||
                fabsf(distance_between(engine, h.node, hills)) > MILLIMETRE)
                test_fail("trial %d: it stumbles in tick %d", trial, tick);
        }
        itg_engine_close(engine);
    }
}

TEST(any_wall_is_fallen_past_freely) {
    itg_random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        itg_engine *engine = test_engine(NULL);
        itg_vec2 at = somewhere(&random, trial);
        float side = trial % 2 ? 1 : -1, height = between(&random, 0.2f, 2), push = between(&random, 0.1f, 30);
        for (int i = -25; i < 15; i++)
            test_spawn(engine, ITG_NO_NODE, "{'position': [%.9g, %.9g], 'box_collider': {'size': [1, %.9g, 1]}}",
                       at.x + 1.3f * side, at.y + i * height, height);

        hero h = random_hero(engine, &random, at), free = add_hero(engine, 0, at.x - 9 * side, at.y);
        while (feet(h).y > at.y - 24 * height) {
            run(h, push * side, 1);
            if (fabsf(feet(h).y - feet(free).y) > MILLIMETRE || mover_of(h)->grounded)
                test_fail("trial %d: it is at y = %g, not %g", trial, feet(h).y - at.y, feet(free).y - at.y);
        }
        itg_engine_close(engine);
    }
}

TEST(any_walkable_slope_is_rested_on_without_creeping) {
    itg_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        itg_engine *engine = test_engine(NULL);
        itg_vec2 at = somewhere(&random, trial), run = itg_scale2(itg_direction(between(&random, -45, 45)), 8);
        add_segment(engine, ITG_NO_NODE, trial / 3 % MATERIALS, itg_sub2(at, itg_scale2(run, 0.5f)), run);
        hero h = random_hero(engine, &random, itg_add2(at, itg_v2(0, between(&random, 1, 20))));
        land(h);

        itg_vec3 rest = feet(h);
        for (int tick = 0; tick < 60; tick++) {
            test_step(engine, 1);
            assert_vec3_near(feet(h), itg_v3(at.x, rest.y, 0), 0.3 * MILLIMETRE);
            require(mover_of(h)->grounded);
        }
        itg_engine_close(engine);
    }
}

TEST(any_stairs_within_the_limit_are_climbed) {
    itg_random random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        itg_engine *engine = test_engine(NULL);
        itg_vec2 at = somewhere(&random, trial);
        float limit = between(&random, 0.05f, 0.6f), rise = trial % 2 ? limit : between(&random, 0.01f, limit);
        float tread = between(&random, 0.2f, 1), speed = between(&random, 0.5f, 55 * tread);
        for (int i = 0; i <= 8; i++)
            block(engine, itg_v2(at.x + (i ? i * tread : -5), at.y - 1), itg_v2(at.x + 20, at.y + i * rise), "");

        hero h = random_hero(engine, &random, itg_add2(at, itg_v2(-1, 0.1f)));
        mover_of(h)->step_height = limit;
        land(h);
        int ticks = (int)((2 + 8 * tread) * 60 / speed) + 1;
        for (int tick = 0; tick < 2 * ticks; tick++) {
            float before = feet(h).x, way = tick < ticks ? 1 : -1;
            run(h, way * speed, 1);
            if (fabsf(feet(h).x - before - way * speed / 60) > MILLIMETRE || !mover_of(h)->grounded)
                test_fail("trial %d: steps of %g by %g stop it at x = %g going %g, %s", trial, tread, rise,
                          feet(h).x - at.x, way * speed, mover_of(h)->grounded ? "grounded" : "in the air");
        }
        assert_near(feet(h).y, at.y, MILLIMETRE);
        itg_engine_close(engine);
    }
}

HERO_TEST(without_gravity_every_surface_is_a_wall) {
    itg_settings settings = *itg_world_settings(engine->world);
    settings.gravity = itg_v3(0, 0, 0);
    itg_world_set_settings(engine->world, &settings);
    block(engine, itg_v2(-9, -1), itg_v2(9, 0), "");

    hero h = add_hero(engine, build, 0, 1);
    mover_of(h)->velocity = itg_v3(3, -4, 0);
    test_step(engine, 60);
    assert_vec3_near(feet(h), itg_v3(3, 0, 0), MILLIMETRE);
    require(!mover_of(h)->grounded);
}

HERO_TEST(movers_block_each_other_and_carry_each_other) {
    block(engine, itg_v2(-9, -1), itg_v2(9, 0), "");
    hero rider = add_hero(engine, build, 3, 1.6f), carrier = add_hero(engine, 0, 3, 0),
         h = add_hero(engine, build, 0, 0);
    run(h, 4, 60);
    assert_near(feet(h).x, 2.25, MILLIMETRE);

    run(carrier, 2, 60);
    run(carrier, 0, 1);
    assert_vec3_near(feet(rider), itg_v3(5, 1.5f, 0), MILLIMETRE);
}
