#include "core/base/hash.h"
#include "scenery.h"

#define CUP                                                                                                            \
    "'brush': {'solid': true, 'depth': 50, 'points': [[0, 0], [9, 0], [9, 9], [7, 9], [7, 2], [2, 2], [2, 9], [0, "    \
    "9]]}"

static itg_hit ray(const itg_engine *engine, itg_vec3 origin, itg_vec3 direction, itg_filter filter) {
    itg_hit hit = {.distance = -1};
    itg_raycast(engine->world, origin, direction, INFINITY, filter, &hit);
    return hit;
}

static void assert_gap(const itg_engine *engine, itg_node a, itg_node b, float distance, itg_vec3 normal) {
    itg_gap gap, back;
    require(itg_distance(engine->world, a, b, &gap, NULL) && itg_distance(engine->world, b, a, &back, NULL));
    assert_near(gap.distance, distance, MILLIMETRE);
    assert_near(back.distance, distance, MILLIMETRE);
    assert_vec3_near(gap.normal, normal, 1e-2);
    assert_vec3_near(back.normal, itg_negate(normal), 1e-2);
    assert_vec3_near(itg_add_scaled(gap.on_a, gap.normal, gap.distance), gap.on_b, MILLIMETRE);
}

TEST(distance_follows_every_change_at_once) {
    itg_engine *engine = test_engine(NULL);
    itg_node parent = test_spawn(engine, ITG_NO_NODE, "{}");
    itg_node box = test_spawn(engine, parent, "{'box_collider': {'size': [2, 4, 2]}}");
    itg_node ball = test_spawn(engine, ITG_NO_NODE, "{'position': [5, 0], 'sphere_collider': {'radius': 1}}");
    assert_gap(engine, box, ball, 3, itg_v3(1, 0, 0));

    itg_set_rotation(engine->world, parent, itg_quat_from_axis(itg_v3(0, 0, 1), 90));
    assert_gap(engine, box, ball, 2, itg_v3(1, 0, 0));
    itg_set_scale(engine->world, ball, itg_v3(-2.5f, 2, 2));
    assert_gap(engine, box, ball, 0.5f, itg_v3(1, 0, 0));
    set_fields(engine, box, &itg_box_collider_type, "{'offset': [0, -1]}");
    assert_gap(engine, box, ball, -0.5f, itg_v3(1, 0, 0));

    itg_gap gap;
    itg_error error;
    require(!itg_distance(engine->world, parent, ball, &gap, &error));
    assert_contains(error.message, "has no active collider");
    itg_engine_close(engine);
}

TEST(an_overlap_with_something_concave_is_the_shortest_way_out) {
    itg_engine *engine = test_engine(NULL);
    itg_node cup = test_spawn(engine, ITG_NO_NODE, "{" CUP "}");
    itg_node box = test_spawn(engine, ITG_NO_NODE, "{'position': [4, 6], 'box_collider': {}}");
    assert_gap(engine, cup, box, 1.5f, itg_v3(1, 0, 0));

    itg_set_position(engine->world, box, itg_v3(2.2f, 2.1f, 0));
    assert_gap(engine, cup, box, -0.5f, itg_v3(0.6f, 0.8f, 0));
    itg_set_position(engine->world, box, itg_v3(1, 1.2f, 0));
    assert_gap(engine, cup, box, -1.5f, itg_v3(-1, 0, 0));

    itg_node fold = test_spawn(engine, ITG_NO_NODE,
                               "{'mesh_collider': {'points': [[0, 0, -9], [0, 0, 9], [9, 0, 0], [0, 9, 0]],"
                               "'triangles': [[1, 2, 3], [1, 2, 4]]}}");
    itg_node ball = test_spawn(engine, ITG_NO_NODE, "{'position': [0.7, 0.6], 'sphere_collider': {'radius': 1}}");
    assert_gap(engine, fold, ball, -0.5f, itg_v3(0.6f, 0.8f, 0));
    itg_engine_close(engine);
}

/* The oracle walks outwards in every direction of the plane until the two are clear. */
static float shortest_way_out(itg_engine *engine, itg_node solid, itg_probe probe, float longest) {
    itg_node found;
    for (int half_degrees = 0; half_degrees < 720; half_degrees++) {
        itg_vec2 way = itg_direction(half_degrees / 2.0);
        itg_probe moved = probe;
        for (int steps = 0; steps < 1000; steps++) {
            float length = longest - 0.002f;
            moved.position = itg_add_scaled(probe.position, itg_v3(way.x, way.y, 0), length);
            if (length < 0 || itg_overlap(engine->world, moved, (itg_filter){.ignore = solid}, &found, 1))
                break;
            longest = length;
        }
    }
    return longest;
}

TEST(no_way_out_of_a_jagged_brush_is_shorter) {
    itg_engine *engine = test_engine(NULL);
    itg_node star =
        test_spawn(engine, ITG_NO_NODE,
                   "{'angle': 17, 'brush': {'solid': true, 'depth': 50, 'points': [[4, 0], [1, 0.7], [2, 3.5],"
                   "[-0.3, 1.2], [-3, 3], [-1.5, 0], [-3.5, -2], [-0.4, -1], [1, -4], [1.1, -0.9]]}}");
    itg_random random = {3};
    for (int i = 0; i < 40; i++) {
        itg_probe probe = {.position.x = itg_random_range(&random, -2, 2), .radius = 0.6f};
        probe.position.y = itg_random_range(&random, -2, 2);
        probe.size = i % 2 ? itg_v3(1.5f, 0.5f, 1) : itg_v3(0, 0, 0);
        itg_node thing =
            test_spawn(engine, ITG_NO_NODE, "{'position': [%.9g, %.9g], %s}", probe.position.x, probe.position.y,
                       i % 2 ? "'box_collider': {'size': [1.5, 0.5, 1]}" : "'sphere_collider': {'radius': 0.6}");
        itg_gap gap;
        require(itg_distance(engine->world, star, thing, &gap, NULL));
        if (gap.distance < 0) {
            assert_near(shortest_way_out(engine, thing, probe, -gap.distance), -gap.distance, MILLIMETRE);
            shift(engine, thing, -gap.distance * gap.normal.x, -gap.distance * gap.normal.y);
            assert_near(distance_between(engine, star, thing), 0, MILLIMETRE);
        }
        itg_destroy(engine->world, thing);
    }
    itg_engine_close(engine);
}

TEST(rays_obey_filters_and_break_ties_by_slot) {
    itg_engine *engine = test_engine(NULL);
    itg_node self = test_spawn(engine, ITG_NO_NODE, "{'sphere_collider': {}}");
    itg_node shield = test_spawn(engine, self, "{'position': [1.5, 0], 'box_collider': {}}");
    itg_node zone = block(engine, itg_v2(3, -1), itg_v2(4, 1), ", 'trigger': true");
    itg_node first = block(engine, itg_v2(5, -1), itg_v2(6, 1), ", 'layer': 'stone'");
    itg_node second = block(engine, itg_v2(5, -2), itg_v2(7, 2), ", 'layer': 'wood'");
    itg_vec3 origin = {0}, right = {7, 0, 0};

    itg_hit hit = ray(engine, origin, right, ITG_ANY_SOLID);
    require(itg_same_node(hit.node, shield) && hit.distance == 1);
    assert_vec3_near(hit.normal, itg_v3(-1, 0, 0), 0);
    require(itg_same_node(ray(engine, origin, right, (itg_filter){.ignore = self}).node, first));
    require(itg_same_node(ray(engine, origin, right, (itg_filter){.ignore = self, .triggers = true}).node, zone));
    require(itg_same_node(ray(engine, origin, right, (itg_filter){(itg_blob[]){itg_name("wood")}, 1}).node, second));
    require(!ray(engine, origin, right, (itg_filter){(itg_blob[]){itg_name("glass")}, 1}).node.slot);

    require(ray(engine, itg_v3(6.5f, 2, 0), itg_v3(0, -1, 0), ITG_ANY_SOLID).distance == 0);
    require(!ray(engine, itg_v3(6.5f, 2, 0), itg_v3(0, 1, 0), ITG_ANY_SOLID).node.slot);
    require(!ray(engine, itg_v3(NAN, 0, 0), right, ITG_ANY_SOLID).node.slot);
    require(!ray(engine, origin, origin, ITG_ANY_SOLID).node.slot);
    itg_engine_close(engine);
}

TEST(queries_see_a_brush_as_one_solid) {
    itg_engine *engine = test_engine(NULL);
    itg_node cup = test_spawn(engine, ITG_NO_NODE, "{" CUP "}"), found;
    assert_near(ray(engine, itg_v3(1, 1, 0), itg_v3(1, 0.5f, 0), ITG_ANY_SOLID).point.x, 7, MILLIMETRE);
    require(!ray(engine, itg_v3(0.5f, 1, 0), itg_v3(1, 0, 0), ITG_ANY_SOLID).node.slot);

    itg_hit hit;
    itg_probe pill = {.position = {4, 20, 0}, .radius = 1, .height = 4};
    require(itg_shapecast(engine->world, pill, itg_v3(0, -1, 0), INFINITY, ITG_ANY_SOLID, &hit));
    assert_near(hit.distance, 16, MILLIMETRE);
    assert_vec3_near(hit.point, itg_v3(4, 2, 0), MILLIMETRE);
    require(!itg_shapecast(engine->world, pill, itg_v3(0, -1, 0), 15.9f, ITG_ANY_SOLID, &hit));

    assert_int_equal(itg_overlap(engine->world, (itg_probe){{4, 5, 0}, .size = {3, 3, 3}}, ITG_ANY_SOLID, &found, 1),
                     0);
    assert_int_equal(itg_overlap(engine->world, (itg_probe){{4, 5, 0}, .size = {7, 7, 3}}, ITG_ANY_SOLID, &found, 1),
                     1);
    require(itg_same_node(found, cup));

    require(itg_closest_point(engine->world, itg_v3(4, 500, 0), INFINITY, ITG_ANY_SOLID, &hit));
    assert_vec3_near(hit.point, itg_v3(2, 9, 0), MILLIMETRE);
    require(itg_closest_point(engine->world, itg_v3(1.1f, 1.2f, 0), 0, ITG_ANY_SOLID, &hit));
    assert_near(hit.distance, -1.1, MILLIMETRE);
    assert_vec3_near(hit.point, itg_v3(0, 1.2f, 0), MILLIMETRE);
    require(!itg_closest_point(engine->world, itg_v3(4, 6, 0), 1.9f, ITG_ANY_SOLID, &hit));
    itg_engine_close(engine);
}

TEST(an_overlap_counts_each_node_once_in_slot_order) {
    itg_engine *engine = test_engine(NULL);
    itg_node nodes[20], found[8];
    for (int i = 0; i < ITG_COUNT(nodes); i++)
        nodes[i] =
            test_spawn(engine, ITG_NO_NODE, "{'position': [%d, 0], 'box_collider': {}, 'sphere_collider': {}}", -i);

    assert_int_equal(itg_overlap(engine->world, (itg_probe){.radius = 9}, ITG_ANY_SOLID, found, ITG_COUNT(found)), 10);
    assert_memory_equal(found, nodes, sizeof found);
    itg_engine_close(engine);
}
