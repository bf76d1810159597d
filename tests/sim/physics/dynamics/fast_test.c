/* Fast bodies neither pass through walls nor catch on what they should miss. */
#include "core/base/hash.h"
#include "yard.h"

static const char *const walls[] = {
    "'box_collider': {'size': [0.05, 4000, 4000]}",
    "'box_collider': {'size': [0.05, 4000, 4000]}, 'body': {'kinematic': true, 'velocity': [-0.01, 0.3, 0]}",
    "'mesh_collider': {'points': [[0, -2e3, -2e3], [0, 2e3, -2e3], [0, 2e3, 2e3], [0, -2e3, 2e3]],"
    " 'triangles': [[1, 2, 3], [1, 3, 4]]}",
    "'brush': {'points': [[0, -2e3], [0.05, -2e3], [0.05, 2e3], [0, 2e3]], 'solid': true, 'depth': 4000}",
};

static const char *const missiles[] = {
    "'sphere_collider': {'radius': 0.1",
    "'box_collider': {'size': 0.2",
    "'box_collider': {'size': [1.5, 0.05, 0.1]",
    "'capsule_collider': {'radius': 0.05, 'height': 1",
};

static itg_vec3 random_vector(itg_random *random, float most) {
    float x = itg_random_range(random, -most, most), y = itg_random_range(random, -most, most);
    return itg_v3(x, y, itg_random_range(random, -most, most));
}

TEST(nothing_passes_through_a_thin_wall) {
    itg_random random = {7};
    for (int wall = 0; wall < ITG_COUNT(walls); wall++) {
        itg_engine *engine = test_engine(NULL);
        put(engine, "{%s}", walls[wall]);
        for (int shot = 0; shot < 80; shot++) {
            itg_node node = put(engine, "{'position': [%f, 0, 0], %s, 'restitution': %d}, 'body': {}}",
                                itg_random_range(&random, -12, -1), missiles[shot % ITG_COUNT(missiles)], shot % 3 / 2);
            itg_set_rotation(engine->world, node, itg_quat_from_axis(random_vector(&random, 1), shot * 17));
            body_of(engine, node)->velocity = itg_add(itg_v3(400, 0, 0), random_vector(&random, shot % 5 * 60.0f));
            body_of(engine, node)->angular_velocity = random_vector(&random, shot % 7 * 500.0f);
            for (int tick = 0; tick < 20; tick++) {
                test_step(engine, 1);
                require(position_of(engine, node).x < 0);
            }
            itg_destroy(engine->world, node);
        }
        itg_engine_close(engine);
    }
}

TEST(no_mesh_or_brush_passes_through_a_wall_of_blocks) {
    static const char *const concave[] = {
        "'brush': {'points': [[-0.1, -0.1], [0.1, -0.1], [0.1, 0.1], [0, 0], [-0.1, 0.1]], 'depth': 0.2}",
        "'mesh_collider': {'points': [[0.1, 0.1, 0.1], [-0.1, -0.1, 0.1], [-0.1, 0.1, -0.1], [0.1, -0.1, -0.1]],"
        " 'triangles': [[1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]]}",
    };
    itg_engine *engine = test_engine(NULL);
    for (int y = -12; y <= 12; y++)
        for (int z = -12; z <= 12; z++)
            put(engine, "{'position': [0, %d, %d], 'box_collider': {'size': [0.05, 1, 1]}}", y, z);

    itg_random random = {11};
    for (int shot = 0; shot < 120; shot++) {
        itg_node node = put(engine, "{'position': [%f, 0, 0], %s, 'body': {}}", itg_random_range(&random, -12, -1),
                            concave[shot % 2]);
        itg_set_rotation(engine->world, node, itg_quat_from_axis(random_vector(&random, 1), shot * 17));
        body_of(engine, node)->velocity = itg_add(itg_v3(400, 0, 0), random_vector(&random, 30));
        body_of(engine, node)->angular_velocity = random_vector(&random, 900);
        test_step(engine, 4);
        require(position_of(engine, node).x < 0);
        itg_destroy(engine->world, node);
    }
    itg_engine_close(engine);
}

TEST(a_fast_fork_passes_round_a_post_as_far_as_its_gap_goes) {
    itg_engine *engine = test_engine(NULL);
    put(engine, "{'box_collider': {'size': [0.2, 0.2, 4]}}");
    itg_node fork =
        put(engine, "{'position': [-3, 0, 0], 'body': {'gravity_scale': 0, 'velocity': [400, 0, 0]},"
                    " 'brush': {'points': [[-2, -1], [2, -1], [2, -0.5], [-1.5, -0.5], [-1.5, 0.5], [2, 0.5],"
                    " [2, 1], [-2, 1]]}}");

    test_step(engine, 1);
    assert_near(position_of(engine, fork).x, 1.4, 0.02);
    itg_engine_close(engine);
}

TEST(a_ball_stays_in_a_closed_room) {
    itg_engine *engine = test_engine(NULL);
    for (int side = -1; side <= 1; side += 2) {
        put(engine, "{'position': [%d, 0, 0], 'box_collider': {'size': [0.05, 2, 2]}}", side);
        put(engine, "{'position': [0, %d, 0], 'box_collider': {'size': [2, 0.05, 2]}}", side);
        put(engine, "{'position': [0, 0, %d], 'box_collider': {'size': [2, 2, 0.05]}}", side);
    }
    itg_node ball =
        put(engine, "{'sphere_collider': {'radius': 0.1, 'restitution': 1}, 'body': {'velocity': [400, 230, -90]}}");

    for (int tick = 0; tick < 300; tick++) {
        test_step(engine, 1);
        assert_vec3_near(position_of(engine, ball), itg_v3(0, 0, 0), 0.95 * sqrt(3));
    }
    itg_engine_close(engine);
}

TEST(a_ball_that_is_struck_does_not_pass_through_the_wall_behind_it) {
    itg_engine *engine = test_engine(NULL);
    put(engine, "{%s}", walls[0]);
    itg_node ball = put(engine, "{'position': [-0.5, 0, 0], 'sphere_collider': {'radius': 0.1}, 'body': {'mass': 1}}");
    put(engine, "{'position': [-3, 0, 0], 'sphere_collider': {}, 'body': {'mass': 10, 'velocity': [300, 0, 0]}}");

    test_step(engine, 30);
    require(position_of(engine, ball).x < 0);
    itg_engine_close(engine);
}

TEST(a_tumbling_rock_never_sinks_into_the_floor) {
    itg_random random = {11};
    itg_engine *engine = test_engine(NULL);
    itg_node floor = put_floor(engine);
    for (int drop = 0; drop < 12; drop++) {
        itg_node rock = put(engine, "{'position': [0, 9, 0], 'body': {}, 'hull_collider': {'points': [[0.6, 0, 0.1],"
                                    " [-0.5, 0.1, 0], [0, 0.4, 0], [0.1, -0.5, 0], [0, 0.1, 0.5], [0.2, 0, -0.4],"
                                    " [0.35, 0.3, 0.3], [-0.3, -0.3, -0.25]]}}");
        body_of(engine, rock)->angular_velocity = random_vector(&random, 400);
        for (int tick = 0; tick < 180; tick++) {
            test_step(engine, 1);
            itg_gap gap;
            require(itg_distance(engine->world, floor, rock, &gap, NULL) && gap.distance > -0.01);
        }
        itg_destroy(engine->world, rock);
    }
    itg_engine_close(engine);
}

TEST(a_near_miss_is_a_miss) {
    itg_engine *engine = test_engine(NULL);
    put(engine, "{'position': [10, -0.61, 0], 'box_collider': {'size': 1}}");
    itg_node ball =
        put(engine, "{'sphere_collider': {'radius': 0.1}, 'body': {'gravity_scale': 0, 'velocity': [130, 0, 0]}}");

    test_step(engine, 10);
    assert_vec3_near(body_of(engine, ball)->velocity, itg_v3(130, 0, 0), 0);
    itg_engine_close(engine);
}

static void slide_over_seams(const char *tile, const char *shape, double speed) {
    itg_engine *engine = test_engine(NULL);
    for (int x = -1; x < 3 * speed + 2; x++)
        put(engine, "{'position': [%d, -0.5, 0], %s}", x, tile);
    itg_node node =
        put(engine, "{'position': [-0.2, 0.5, 0], %s, 'friction': 0}, 'body': {'velocity': [%f, 0, 0]}}", shape, speed);

    for (int tick = 0; tick < 180; tick++) {
        test_step(engine, 1);
        assert_near(body_of(engine, node)->velocity.x, speed, 1e-3 * speed + 0.002);
        assert_near(position_of(engine, node).y, 0.5, 1e-3);
    }
    itg_engine_close(engine);
}

TEST(nothing_snags_on_the_seams_of_a_floor) {
    const char *const tiles[] = {
        "'box_collider': {'size': 1}",
        "'brush': {'points': [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], 'solid': true}",
    };
    const char *const shapes[] = {
        "'box_collider': {'size': 1",
        "'sphere_collider': {'radius': 0.5",
        "'angle': 90, 'capsule_collider': {'radius': 0.5, 'height': 2",
    };
    const double speeds[] = {0.3, 2, 7.7, 25};
    for (int tile = 0; tile < ITG_COUNT(tiles); tile++)
        for (int shape = 0; shape < ITG_COUNT(shapes); shape++)
            for (int speed = 0; speed < ITG_COUNT(speeds); speed++)
                slide_over_seams(tiles[tile], shapes[shape], speeds[speed]);
}

TEST(a_crate_slides_over_a_tile_map_to_its_wall) {
    const char tileset[] = "{\"format\": 1, \"image\": \"t.png\", \"tile_size\": 16, \"columns\": 1, \"count\": 1}";
    itg_engine *engine = test_engine(NULL);
    itg_library_provide(engine->library, "t.tileset.json", tileset, sizeof tileset - 1);
    put(engine, "{'tilemap': {'tilesets': ['t.tileset.json'], 'solid': true,"
                " 'tiles': {'rows': [[11, 0, '0'], [0, -1, '0 0 0 0 0 0 0 0 0 0 0 0']]}}}");
    itg_node crate = put(engine, "{'position': [0.5, 0.5, 0], 'box_collider': {'friction': 0},"
                                 " 'body': {'plane': true, 'velocity': [3, 0, 0]}}");

    test_step(engine, 180);
    assert_vec3_near(position_of(engine, crate), itg_v3(9.5f, 0.5f, 0), 0.002);
    test_step(engine, 60);
    assert_vec3_near(position_of(engine, crate), itg_v3(10.5f, 0.5f, 0), 0.002);
    itg_engine_close(engine);
}

TEST(a_crate_at_a_seam_can_be_pushed_across_it) {
    itg_engine *engine = test_engine(NULL);
    for (int x = 0; x < 8; x++)
        put(engine, "{'position': [%d, -0.5, 0], 'box_collider': {'size': [1, 1, 3], 'friction': 0.5}}", x);
    itg_node crate = put_crate(engine, 0, 0.5);
    test_step(engine, 60);

    for (int tick = 0; tick < 180; tick++) {
        itg_apply_force(engine->world, crate, itg_v3(0.5f * (float)GRAVITY + 1, 0, 0));
        test_step(engine, 1);
    }
    assert_near(position_of(engine, crate).x, 4.5, 0.05);
    itg_engine_close(engine);
}

TEST(a_crate_pressed_to_a_wall_of_boxes_falls_freely) {
    itg_engine *engine = test_engine(NULL);
    for (int y = 0; y < 24; y++)
        put(engine, "{'position': [1, %d, 0], 'box_collider': {'size': 1, 'friction': 0}}", -y);
    itg_node crate = put_crate(engine, 0, 0);

    for (int tick = 0; tick < 120; tick++) {
        itg_apply_force(engine->world, crate, itg_v3(10, 0, 0));
        test_step(engine, 1);
    }
    assert_vec3_near(body_of(engine, crate)->velocity, itg_v3(0, -2 * GRAVITY, 0), 0.02);
    itg_engine_close(engine);
}
