#include "core/base/hash.h"
#include "core/base/memory.h"
#include "sim/navigation/navigation.h"
#include "support/engine.h"

enum { MOST_POINTS = 128 };

typedef struct {
    itg_vec3 points[MOST_POINTS];
    int count;
    bool complete;
    float length;
} kept_route;

static itg_node slab(itg_engine *engine, itg_vec3 centre, itg_vec3 size, itg_quat rotation) {
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'box_collider': {'size': [%f, %f, %f]}}", size.x, size.y, size.z);
    itg_set_world_pose(engine->world, node, centre, rotation);
    return node;
}

static itg_node block(itg_engine *engine, itg_vec3 least, itg_vec3 most) {
    return slab(engine, itg_mix(least, most, 0.5f), itg_sub(most, least), ITG_QUAT_IDENTITY);
}

/* A floor at y = 0, of that half width. */
static itg_engine *yard(float half) {
    itg_engine *engine = test_engine(NULL);
    block(engine, itg_v3(-half, -1, -half), itg_v3(half, 0, half));
    return engine;
}

static kept_route find(const itg_engine *engine, itg_walker walker, itg_vec3 from, itg_vec3 to) {
    itg_walker_path route = itg_find_path(engine->world, &walker, from, to);
    require(route.count <= MOST_POINTS);
    kept_route kept = {.count = route.count, .complete = route.complete, .length = route.length};
    for (int i = 0; i < route.count; i++)
        kept.points[i] = route.points[i];
    return kept;
}

static bool crosses(const itg_engine *engine, itg_walker walker) {
    return find(engine, walker, itg_v3(-4, 0, 0), itg_v3(4, 0, 0)).complete;
}

/* A real mover of the walker's size follows the route, and must arrive in little more than the time that it should. */
static void assert_walkable(itg_engine *engine, itg_walker walker, const kept_route *route) {
    const float speed = 4;
    itg_node node = test_spawn(engine, ITG_NO_NODE,
                               "{'capsule_collider': {'radius': %f, 'height': %f, 'offset': [0, %f, 0]}, "
                               "'mover': {'step_height': %f, 'max_slope': %f}}",
                               walker.radius, walker.height, walker.height / 2, walker.step_height, walker.max_slope);
    itg_set_position(engine->world, node, itg_add(route->points[0], itg_v3(0, 0.01f, 0)));

    int next = 1;
    for (int ticks = (int)(route->length / speed * 60 * 1.3f) + 30; next < route->count && ticks > 0; ticks--) {
        itg_vec3 way = itg_mul(itg_sub(route->points[next], itg_feet_of(engine->world, node)), itg_v3(1, 0, 1));
        next += itg_length(way) < 0.1f;
        itg_mover *mover = itg_get(engine->world, node, &itg_mover_type);
        mover->velocity = itg_add(itg_scale(itg_normalize(way), speed), itg_v3(0, itg_min(mover->velocity.y, 0), 0));
        test_step(engine, 1);
    }
    assert_vec3_near(itg_feet_of(engine->world, node), route->points[route->count - 1], 0.35);
    itg_destroy(engine->world, node);
}

TEST(open_ground_gives_a_straight_line_between_the_very_points) {
    itg_engine *engine = yard(30);
    kept_route route = find(engine, ITG_DEFAULT_WALKER, itg_v3(-21.33f, 1, 7.77f), itg_v3(18.01f, 0, -11.5f));
    assert_true(route.complete && route.count == 2);
    assert_vec3_near(route.points[0], itg_v3(-21.33f, 0, 7.77f), 1e-4);
    assert_vec3_near(route.points[1], itg_v3(18.01f, 0, -11.5f), 1e-4);

    assert_int_equal(find(engine, ITG_DEFAULT_WALKER, itg_v3(99, 0, 0), itg_v3(0, 0, 0)).count, 0);
    assert_int_equal(find(engine, ITG_DEFAULT_WALKER, itg_v3(NAN, 0, 0), itg_v3(0, 0, 0)).count, 0);
    assert_int_equal(find(engine, (itg_walker){0}, itg_v3(1, 0, 0), itg_v3(0, 0, 0)).count, 0);
    assert_false(find(engine, ITG_DEFAULT_WALKER, itg_v3(0, 0, 0), itg_v3(1e30f, 0, 0)).complete);
    itg_engine_close(engine);
}

TEST(a_path_round_a_wall_is_taut) {
    itg_engine *engine = yard(10);
    block(engine, itg_v3(-0.1f, 0, -10), itg_v3(0.1f, 3, 3));
    kept_route route = find(engine, ITG_DEFAULT_WALKER, itg_v3(-4, 0, 0), itg_v3(4, 0, 0));
    assert_true(route.complete && route.count <= 5);
    assert_true(route.length > 10.6f && route.length < 10.6f * 1.04f); /* two tangents and the arcs between */
    assert_walkable(engine, ITG_DEFAULT_WALKER, &route);
    itg_engine_close(engine);
}

TEST(a_door_must_be_wide_and_tall_enough_wherever_it_lies_on_the_grid) {
    for (int i = 0; i < 8; i++) {
        itg_engine *engine = yard(6);
        float side = 2 + (float)i * 0.029f;
        block(engine, itg_v3(-0.1f, 0, -6), itg_v3(0.1f, 3, side));
        block(engine, itg_v3(-0.1f, 0, side + 1), itg_v3(0.1f, 3, 6));
        block(engine, itg_v3(-0.1f, 1.9f, side), itg_v3(0.1f, 3, side + 1));

        itg_walker usual = ITG_DEFAULT_WALKER, stout = usual, tall = usual;
        stout.radius = 0.52f;
        tall.height = 1.95f;
        assert_true(crosses(engine, usual) && !crosses(engine, stout) && !crosses(engine, tall));
        kept_route route = find(engine, usual, itg_v3(-4, 0, 0), itg_v3(4, 0, 0));
        assert_walkable(engine, usual, &route);
        itg_engine_close(engine);
    }
}

TEST(a_kerb_and_a_crack_are_crossed_but_not_a_low_wall_or_a_pit) {
    const struct {
        float gap, height;
        bool crossed;
    } cases[] = {{0, 0.29f, true}, {0, 0.33f, false}, {0.08f, 0, true}, {0.9f, 0, false}};
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_engine *engine = test_engine(NULL);
        block(engine, itg_v3(-6, -1, -3), itg_v3(0.06f, 0, 3));
        block(engine, itg_v3(0.06f + cases[i].gap, -1, -3), itg_v3(6, 0, 3));
        block(engine, itg_v3(2, -1, -3), itg_v3(2.5f, cases[i].height, 3));
        assert_int_equal(crosses(engine, ITG_DEFAULT_WALKER), cases[i].crossed);
        itg_engine_close(engine);
    }
}

TEST(a_slope_is_climbed_up_to_the_limit) {
    for (int degrees = 24; degrees <= 54; degrees += 10) {
        itg_engine *engine = yard(12);
        itg_vec2 slope = itg_direction(degrees);
        float run = 2 * slope.x / slope.y;
        test_spawn(engine, ITG_NO_NODE,
                   "{'mesh_collider': {'points': [[0, 0, -2], [0, 0, 2], [%f, 2, 2], [%f, 2, -2]], "
                   "'triangles': [[1, 2, 3], [1, 3, 4]]}}",
                   run, run);
        block(engine, itg_v3(run, 0, -2), itg_v3(10, 2, 2));
        kept_route route = find(engine, ITG_DEFAULT_WALKER, itg_v3(8, 0, 6), itg_v3(8, 2, 0));
        assert_int_equal(route.complete, degrees <= 45);
        assert_walkable(engine, ITG_DEFAULT_WALKER, &route);
        itg_engine_close(engine);
    }
}

/* Flights of stairs go to and fro beside three floors, one above another. The whole house is turned. */
static void build_house(itg_engine *engine, itg_quat turn) {
    for (int storey = 0; storey < 3; storey++) {
        float way = storey % 2 ? -1 : 1, y = (float)storey * 3;
        slab(engine, itg_rotate(turn, itg_v3(0, y + 2.9f, 0)), itg_v3(9, 0.2f, 4), turn);
        slab(engine, itg_rotate(turn, itg_v3(way * 3.25f, y + 2.9f, way * 3)), itg_v3(2.5f, 0.2f, 2), turn);
        slab(engine, itg_rotate(turn, itg_v3(-way * 3.25f, y - 0.1f, way * 3)), itg_v3(2.5f, 0.2f, 2), turn);
        for (int step = 0; step < 16; step++) {
            itg_vec3 centre = {way * (-1.875f + 0.25f * (float)step), y + 0.1875f * ((float)step + 0.5f), way * 3};
            slab(engine, itg_rotate(turn, centre), itg_v3(0.25f, 0.1875f, 2), turn);
        }
    }
}

TEST(stairs_join_storeys_at_any_angle) {
    for (int degrees = 0; degrees < 90; degrees += 22) {
        itg_engine *engine = yard(9);
        build_house(engine, itg_quat_from_axis(itg_v3(0, 1, 0), degrees));
        for (int down = 0; down < 2; down++) {
            kept_route route = find(engine, ITG_DEFAULT_WALKER, itg_v3(0, down ? 9 : 0, 0), itg_v3(0, down ? 0 : 9, 0));
            assert_true(route.complete && route.length > 25);
            assert_walkable(engine, ITG_DEFAULT_WALKER, &route);
        }
        itg_engine_close(engine);
    }
}

TEST(an_unreachable_goal_gives_the_way_to_the_nearest_place) {
    itg_engine *engine = yard(8);
    block(engine, itg_v3(0, 0, -8), itg_v3(0.2f, 3, 8));
    kept_route route = find(engine, ITG_DEFAULT_WALKER, itg_v3(-6, 0, -5), itg_v3(4, 0, 3));
    assert_false(route.complete);
    assert_vec3_near(route.points[route.count - 1], itg_v3(-0.5f, 0, 3), 0.15);

    itg_walker hasty = ITG_DEFAULT_WALKER;
    hasty.search_area = 1;
    assert_false(find(engine, hasty, itg_v3(-6, 0, -7), itg_v3(-6, 0, 7)).complete);
    itg_engine_close(engine);
}

TEST(layers_bodies_movers_and_triggers_are_in_the_way_only_as_they_should_be) {
    const struct {
        const char *extra;
        bool usual, passing, avoiding;
    } cases[] = {
        {"}", false, false, false},
        {", 'layer': 'door'}", false, true, false},
        {", 'trigger': true}", true, true, true},
        {"}, 'body': {}", true, true, false},
        {"}, 'body': {'kinematic': true}", false, false, false},
        {"}, 'mover': {}", true, true, true},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_engine *engine = yard(6);
        test_spawn(engine, ITG_NO_NODE, "{'position': [0, 1], 'box_collider': {'size': [1, 2, 12]%s}", cases[i].extra);
        itg_walker passing = ITG_DEFAULT_WALKER, avoiding = ITG_DEFAULT_WALKER;
        passing.through.names[0] = itg_name("door");
        avoiding.avoids_bodies = true;
        assert_int_equal(crosses(engine, ITG_DEFAULT_WALKER), cases[i].usual);
        assert_int_equal(crosses(engine, passing), cases[i].passing);
        assert_int_equal(crosses(engine, avoiding), cases[i].avoiding);
        itg_engine_close(engine);
    }
}

TEST(an_edit_is_followed_at_once_and_costs_only_its_own_tiles) {
    itg_engine *engine = yard(100);
    itg_vec3 from = {-90, 0, 3}, to = {90, 0, 3};
    itg_node pillar = block(engine, itg_v3(2, 0, 50), itg_v3(4, 3, 52));
    uint64_t hash = test_hash(engine->world);
    assert_int_equal(find(engine, ITG_DEFAULT_WALKER, from, to).count, 2);
    assert_true(test_hash(engine->world) == hash);

    int64_t built = itg_navigation_tiles_built(engine->world), calls = itg_memory_total().calls;
    find(engine, ITG_DEFAULT_WALKER, from, to);
    assert_true(built < 40 && itg_navigation_tiles_built(engine->world) == built && itg_memory_total().calls == calls);

    itg_set_position(engine->world, pillar, itg_v3(3, 1.5f, 3));
    assert_true(find(engine, ITG_DEFAULT_WALKER, from, to).count > 2);
    assert_int_equal(itg_navigation_tiles_built(engine->world), built + 1);
    itg_engine_close(engine);
}

/* ---- Random yards ---- */

enum { CLUTTER = 26 };

static itg_vec3 somewhere(itg_random *random) {
    float x = itg_random_range(random, -9, 9), z = itg_random_range(random, -9, 9);
    return itg_v3(x, 0, z);
}

/* Walls, kerbs, crates, beams overhead and tilted slabs, at all angles. */
static void scatter(itg_engine *engine, itg_random random, itg_node nodes[CLUTTER]) {
    for (int i = 0; i < CLUTTER; i++) {
        const itg_vec3 sizes[] = {{5, 6, 0.1f}, {3, 0.3f, 2}, {1, 1.4f, 1}, {4, 0.3f, 0.4f}, {4, 0.2f, 2}};
        itg_vec3 centre = somewhere(&random);
        centre.y = i % 5 == 3 ? itg_random_range(&random, 1, 2.5f) : 0;
        itg_quat turn = itg_quat_from_axis(itg_v3(0, 1, 0), itg_random_range(&random, 0, 360));
        if (i % 5 == 4)
            turn = itg_quat_mul(turn, itg_quat_from_axis(itg_v3(0, 0, 1), itg_random_range(&random, 10, 70)));
        nodes[i] = slab(engine, centre, sizes[i % 5], turn);
    }
}

TEST(a_mover_can_walk_every_path_through_random_clutter) {
    int complete = 0, tried = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        itg_random random = {seed * 977};
        itg_engine *engine = yard(10);
        scatter(engine, (itg_random){seed}, (itg_node[CLUTTER]){{0}});
        itg_walker walker = ITG_DEFAULT_WALKER;
        walker.radius = itg_random_range(&random, 0.25f, 0.55f);
        walker.height = itg_random_range(&random, 1.3f, 2);

        for (int i = 0; i < 6; i++, tried++) {
            itg_vec3 from = somewhere(&random), to = somewhere(&random);
            kept_route route = find(engine, walker, from, to);
            complete += route.complete;
            if (route.count > 0)
                assert_walkable(engine, walker, &route);
        }
        itg_engine_close(engine);
    }
    assert_true(complete > tried * 3 / 4);
}

TEST(a_cache_with_a_history_gives_the_same_bits_as_a_fresh_one) {
    itg_engine *used = yard(10);
    for (uint64_t seed = 1; seed <= 6; seed++) {
        itg_node nodes[CLUTTER];
        itg_engine *fresh = yard(10);
        scatter(fresh, (itg_random){seed}, nodes);
        scatter(used, (itg_random){seed}, nodes);

        itg_random random = {seed};
        for (int i = 0; i < 5; i++) {
            itg_vec3 from = somewhere(&random), to = somewhere(&random),
                     home = itg_world_position(used->world, nodes[i]);
            itg_set_position(used->world, nodes[i], itg_mix(from, to, 0.5f));
            find(used, ITG_DEFAULT_WALKER, to, from);
            itg_set_position(used->world, nodes[i], home);

            kept_route a = find(used, ITG_DEFAULT_WALKER, from, to), b = find(fresh, ITG_DEFAULT_WALKER, from, to);
            assert_true(a.count == b.count && a.complete == b.complete);
            assert_memory_equal(a.points, b.points, sizeof a.points);
        }
        for (int i = 0; i < CLUTTER; i++)
            itg_destroy(used->world, nodes[i]);
        itg_engine_close(fresh);
    }
    itg_engine_close(used);
}
