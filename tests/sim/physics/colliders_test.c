#include "scenery.h"
#include "sim/physics/physics.h"

TEST(bad_fields_are_refused_by_name) {
    const char *cases[][2] = {
        {"{'box_collider': {'size': [1, 0, 1]}}", "box_collider.size"},
        {"{'sphere_collider': {'radius': -1}}", "sphere_collider.radius"},
        {"{'capsule_collider': {'height': 0}}", "capsule_collider.height"},
        {"{'box_collider': {'friction': -1}}", "box_collider.friction"},
        {"{'box_collider': {'layer': 3}}", "box_collider.layer"},
        {"{'hull_collider': {'points': [[0, 1e30, 0]]}}", "hull_collider.points"},
        {"{'mesh_collider': {'points': [[0, 0], [1, 0], [0, 1]], 'triangles': [[1, 2, 4]]}}",
         "mesh_collider.triangles"},
        {"{'mesh_collider': {'points': [[0, 0], [1, 0], [0, 1]], 'triangles': [[0, 1, 2]]}}",
         "mesh_collider.triangles"},
        {"{'mover': {'max_slope': 120}}", "mover.max_slope"},
        {"{'mover': {'grounded': true}}", "grounded"},
    };
    itg_engine *engine = test_engine(NULL);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        json_t *description = test_json("%s", cases[i][0]);
        itg_error error;
        require(!itg_spawn_described(engine->world, ITG_NO_NODE, description, &error).slot);
        assert_contains(error.message, cases[i][1]);
        json_decref(description);
    }
    itg_engine_close(engine);
}

TEST(odd_shapes_and_poses_put_no_nan_in_the_world) {
    const char *shapes[] = {
        "'box_collider': {}",
        "'capsule_collider': {'height': 0.1}",
        "'hull_collider': {}",
        "'mesh_collider': {}",
        "'hull_collider': {'points': [[-1, 0, -1], [1, 0, -1], [0, 0, 1]]}",
        "'hull_collider': {'points': [[0, 0, 0]]}",
        "'mesh_collider': {'points': [[0, 0], [1, 0], [2, 0]], 'triangles': [[1, 2, 3]]}",
        "'brush': {'solid': true, 'points': [[-2, 0], [0, -1], [2, 0], [0, -2]]}",
    };
    const char *scales[] = {"1", "0", "[1, 0, 1]", "[-2, 0.001, 9]", "1e6"};
    for (int i = 0; i < ITG_COUNT(shapes) * ITG_COUNT(scales); i++) {
        itg_engine *engine = test_engine(NULL);
        const char *shape = shapes[i / ITG_COUNT(scales)], *scale = scales[i % ITG_COUNT(scales)];
        test_spawn(engine, ITG_NO_NODE, "{'scale': %s, %s}", scale, shape);
        itg_node odd =
            test_spawn(engine, ITG_NO_NODE, "{'position': [0, 0.1], 'scale': %s, %s, 'mover': {}}", scale, shape);
        itg_node ball = test_spawn(engine, ITG_NO_NODE, "{'position': [0, 0.3], 'sphere_collider': {}, 'mover': {}}");
        ((itg_mover *)itg_get(engine->world, ball, &itg_mover_type))->velocity.x = NAN;

        test_step(engine, 20);
        require(itg_vec3_finite(place_of(engine, odd)) && itg_vec3_finite(place_of(engine, ball)));
        itg_gap gap;
        if (itg_distance(engine->world, odd, ball, &gap, NULL))
            require(isfinite(gap.distance) && itg_vec3_finite(gap.normal));
        itg_engine_close(engine);
    }
}

TEST(a_brush_follows_an_edit_and_takes_a_bare_colliders_properties) {
    itg_engine *engine = test_engine(NULL);
    itg_id id = test_add(engine, 0,
                         "{'brush': {'solid': true, 'points': [[0, 0], [4, 0], [4, 1], [0, 1]]},"
                         "'collider': {'friction': 0, 'layer': 'ice'}}");
    itg_node ledge = itg_node_with_id(engine->world, id);
    itg_node ball = test_spawn(engine, ITG_NO_NODE, "{'position': [2, 5], 'sphere_collider': {}}");
    assert_near(distance_between(engine, ledge, ball), 3.5, 1e-5);
    const itg_proxy *proxy = itg_physics_next_on(itg_physics_of(engine->world), ledge, NULL);
    require(proxy && proxy->convex && proxy->collider.friction == 0 && proxy->collider.layer == itg_name("ice"));

    json_t *points = test_json("[[0, 0], [4, 0], [4, 1], [3, 1], [2, 3], [1, 1], [0, 1]]");
    itg_error error;
    assert_ok(itg_document_set(engine->document, id, "brush.points", points, &error), error);
    json_decref(points);
    itg_engine_sync(engine);
    assert_near(distance_between(engine, ledge, ball), 1.5, 1e-5);
    itg_engine_close(engine);
}

TEST(the_seams_of_a_brush_never_push_sideways) {
    itg_engine *engine = test_engine(NULL);
    itg_node comb =
        test_spawn(engine, ITG_NO_NODE,
                   "{'brush': {'solid': true, 'depth': 9, 'points': [[9, 0], [6, 0], [4, 0], [2, 0], [-1, 0],"
                   "[-1, -3], [2, -0.5], [3, -3], [4, -0.5], [5, -3], [6, -0.5], [9, -3]]}}");
    const char *kinds[] = {"box", "sphere"};
    for (int i = 0; i < 2 * 700; i++) {
        itg_node thing =
            test_spawn(engine, ITG_NO_NODE, "{'position': [%g, 0.495], '%s_collider': {}}", i * 0.00505, kinds[i % 2]);
        const itg_physics *physics = itg_physics_of(engine->world);
        itg_manifold manifolds[8];
        int count =
            itg_proxies_collide(itg_physics_next_on(physics, comb, NULL), itg_physics_next_on(physics, thing, NULL),
                                0.1f, manifolds, ITG_COUNT(manifolds));
        require(count > 0);
        for (int k = 0; k < count; k++)
            assert_vec3_near(manifolds[k].normal, itg_v3(0, 1, 0), 0.015);
        itg_destroy(engine->world, thing);
    }
    itg_engine_close(engine);
}

static int64_t allocations_but_for_history(void) {
    return itg_memory_total().calls - itg_memory_of(ITG_OWNER_GAME).calls;
}

TEST(a_warmed_up_tick_allocates_nothing) {
    itg_engine *engine = test_engine(NULL);
    test_spawn(engine, ITG_NO_NODE,
               "{'brush': {'solid': true, 'points': [[-9, 0], [0, 0], [9, 3], [9, -1], [-9, -1]]}}");
    itg_node lift = block(engine, itg_v2(-20, -1), itg_v2(-15, 0), "");
    block(engine, itg_v2(1, 0), itg_v2(2, 9), ", 'trigger': true");
    test_spawn(engine, ITG_NO_NODE, "{'position': [-17, 1], 'box_collider': {}, 'mover': {}}");
    itg_node hero = test_spawn(engine, ITG_NO_NODE, "{'position': [-3, 1], 'capsule_collider': {}, 'mover': {}}");

    int64_t before = 0;
    for (int tick = 0; tick < 480; tick++) {
        before = tick == 240 ? allocations_but_for_history() : before;
        float way = tick / 60 % 2 ? -1 : 1;
        ((itg_mover *)itg_get(engine->world, hero, &itg_mover_type))->velocity.x = 8 * way;
        shift(engine, lift, 0, 0.1f * way);
        test_step(engine, 1);
    }
    assert_int_equal(allocations_but_for_history(), before);
    itg_engine_close(engine);
}
