/* Resting, stacking, friction and bouncing, against the formulas. */
#include "yard.h"

#define CUBE_POINTS                                                                                                    \
    "[[-0.5, -0.5, -0.5], [0.5, -0.5, -0.5], [0.5, 0.5, -0.5], [-0.5, 0.5, -0.5],"                                     \
    " [-0.5, -0.5, 0.5], [0.5, -0.5, 0.5], [0.5, 0.5, 0.5], [-0.5, 0.5, 0.5]]"

static const char *const floors[] = {
    "'position': [0, -1, 0], 'box_collider': {'size': [40, 2, 40]}",
    "'mesh_collider': {'points': [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]], 'triangles': [[1, 3, 2], [1, 4, "
    "3]]}",
    "'brush': {'points': [[-9, -1], [9, -1], [9, 0], [-9, 0]], 'solid': true, 'depth': 4}",
};

TEST(every_shape_comes_to_rest_where_it_was_dropped) {
    const char *const shapes[] = {
        "'box_collider': {'size': 1}",
        "'sphere_collider': {'radius': 0.5}",
        "'capsule_collider': {'radius': 0.5, 'height': 3}, 'angle': 90",
        "'hull_collider': {'points': " CUBE_POINTS "}",
    };
    for (int i = 0; i < ITG_COUNT(shapes) * ITG_COUNT(floors); i++) {
        itg_engine *engine = test_engine(NULL);
        put(engine, "{%s}", floors[i % ITG_COUNT(floors)]);
        itg_node node = put(engine, "{'position': [0, 5, 0], %s, 'body': {}}", shapes[i / ITG_COUNT(floors)]);
        for (int tick = 0; tick < 150; tick++) {
            test_step(engine, 1);
            require(position_of(engine, node).y > 0.497);
        }
        assert_vec3_near(position_of(engine, node), itg_v3(0, 0.5f, 0), 1e-3);
        require(body_of(engine, node)->sleeping);
        itg_engine_close(engine);
    }
}

TEST(a_tall_stack_stands) {
    for (int plane = 0; plane < 2; plane++) {
        itg_engine *engine = test_engine(NULL);
        put_floor(engine);
        itg_node top = ITG_NO_NODE;
        for (int i = 0; i < 20; i++) {
            top = put_crate(engine, 0, 0.5 + i * 1.01);
            body_of(engine, top)->can_sleep = false;
            body_of(engine, top)->plane = plane;
        }

        test_step(engine, 900);
        assert_vec3_near(position_of(engine, top), itg_v3(0, 19.5f, 0), 0.01);
        assert_near(itg_length(body_of(engine, top)->velocity), 0, 0.005);
        itg_engine_close(engine);
    }
}

TEST(a_light_crate_bears_one_a_hundred_times_heavier) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    put_crate(engine, 0, 0.5);
    itg_node heavy = put_crate(engine, 0, 2);
    body_of(engine, heavy)->mass = 100;

    test_step(engine, 240);
    assert_vec3_near(position_of(engine, heavy), itg_v3(0, 1.5f, 0), 0.004);
    require(body_of(engine, heavy)->sleeping);
    itg_engine_close(engine);
}

TEST(a_crate_dropped_off_centre_on_lighter_ones_stays_there) {
    for (int mass = 1; mass <= 1000; mass *= 10) {
        for (int below = 1; below <= (mass < 1000 ? 3 : 1); below += 2) {
            itg_engine *engine = test_engine(NULL);
            put_floor(engine);
            itg_node light = ITG_NO_NODE;
            for (int i = 0; i < below; i++)
                light = put_crate(engine, 0, 0.5 + i);
            itg_node heavy = put(engine, "{'position': [0.2, %f, 0.1], 'box_collider': {}, 'body': {'mass': %d}}",
                                 below + 2.5, mass);

            test_step(engine, 300);
            assert_vec3_near(position_of(engine, light), itg_v3(0, below - 0.5f, 0), 0.01);
            assert_vec3_near(position_of(engine, heavy), itg_v3(0.2f, below + 0.5f, 0.1f), 0.01);
            require(body_of(engine, heavy)->sleeping);
            itg_engine_close(engine);
        }
    }
}

TEST(a_closed_mesh_weighs_and_turns_as_the_solid_that_it_bounds) {
    itg_engine *engine = test_engine(NULL);
    const char *body = "{'position': [%d, 0, 0], 'angle': 20, 'body': {'gravity_scale': 0},"
                       " '%s': {'points': [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]%s}}";
    itg_node hull = put(engine, body, 0, "hull_collider", "");
    itg_node mesh =
        put(engine, body, 9, "mesh_collider", ", 'triangles': [[1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]]");
    itg_apply_impulse_at(engine->world, hull, itg_v3(0.1f, 0.2f, 0.3f), position_of(engine, hull));
    itg_apply_impulse_at(engine->world, mesh, itg_v3(0.1f, 0.2f, 0.3f), position_of(engine, mesh));

    assert_vec3_near(body_of(engine, mesh)->velocity, itg_v3(0.1f, 0.2f, 0.3f), 1e-4);
    assert_vec3_near(body_of(engine, mesh)->angular_velocity, body_of(engine, hull)->angular_velocity, 0.01);
    itg_engine_close(engine);
}

TEST(a_heavy_ball_is_barely_slowed_by_a_crate_that_has_room_to_go) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    put_crate(engine, 0, 0.5);
    itg_node ball = put(engine, "{'position': [-3, 0.5, 0], 'sphere_collider': {'friction': 0},"
                                " 'body': {'mass': 99, 'velocity': [10, 0, 0]}}");

    test_step(engine, 15);
    assert_near(body_of(engine, ball)->velocity.x, 9.9, 0.02);
    itg_engine_close(engine);
}

/* How far something on a slope goes down it in two seconds. */
static double slide_down(double degrees, const char *shape, double friction) {
    itg_engine *engine = test_engine(NULL);
    itg_node slope = put(engine, "{'angle': %f}", -degrees);
    test_spawn(engine, slope, "{'position': [0, -1, 0], 'box_collider': {'size': [80, 2, 8], 'friction': %f}}",
               friction);
    itg_node node =
        test_spawn(engine, slope, "{'position': [0, 0.5, 0], '%s': {'friction': %f}, 'body': {}}", shape, friction);

    test_step(engine, 120);
    double distance = itg_local(engine->world, node).position.x;
    itg_engine_close(engine);
    return distance;
}

TEST(friction_holds_up_to_its_angle_and_then_slides) {
    double sine = sin(itg_radians(35)), cosine = cos(itg_radians(35));
    assert_near(slide_down(26, "box_collider", 0.5), 0, 1e-3);
    assert_near(slide_down(35, "box_collider", 0.5), 2 * GRAVITY * (sine - 0.5 * cosine), 0.03);
    assert_near(slide_down(35, "box_collider", 0), 2 * GRAVITY * sine, 0.03);
    assert_near(slide_down(35, "sphere_collider", 0.5), 2 * GRAVITY * sine * 5 / 7, 0.03);
}

TEST(a_shoved_crate_stops_in_the_distance_that_friction_gives) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node crate = put_crate(engine, 0, 0.5);
    test_step(engine, 10);
    itg_apply_impulse(engine->world, crate, itg_v3(3, 0, 4));

    test_step(engine, 120);
    float distance = (float)(25 / (2 * 0.5 * GRAVITY));
    assert_vec3_near(position_of(engine, crate), itg_v3(0.6f * distance, 0.5f, 0.8f * distance), 0.015);
    itg_engine_close(engine);
}

TEST(a_spinning_crate_is_stopped_by_friction) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node crate = put_crate(engine, 0, 0.5);
    body_of(engine, crate)->angular_velocity.y = 720;

    test_step(engine, 15);
    double mean_lever = (sqrt(2) + asinh(1)) / 6, braking = 0.5 * GRAVITY * mean_lever * 6;
    assert_near(body_of(engine, crate)->angular_velocity.y, 720 - itg_degrees(braking) / 4, 10);
    test_step(engine, 90);
    require(body_of(engine, crate)->sleeping);
    itg_engine_close(engine);
}

/* Steps through the next bounce, and returns the height of the top of the arc that follows. */
static double next_peak(itg_engine *engine, itg_node node) {
    for (int tick = 0; tick < 300 && body_of(engine, node)->velocity.y >= 0; tick++)
        test_step(engine, 1);
    for (int tick = 0; tick < 300 && body_of(engine, node)->velocity.y <= 0; tick++)
        test_step(engine, 1);

    test_step(engine, 2);
    double speed = body_of(engine, node)->velocity.y;
    return position_of(engine, node).y + speed * speed / (2 * GRAVITY);
}

TEST(each_bounce_keeps_the_square_of_the_restitution) {
    const char *const shapes[] = {"sphere_collider", "box_collider"};
    const double restitutions[] = {0.5, 0.8, 1};
    for (int i = 0; i < 18; i++) {
        itg_engine *engine = test_engine(NULL);
        double restitution = restitutions[i % 3], height = 2 + 0.37 * i;
        put_floor(engine);
        itg_node node = put(engine, "{'position': [0, %f, 0], '%s': {'restitution': %f}, 'body': {}}", height + 0.5,
                            shapes[i % 2], restitution);
        for (int bounce = 0; bounce < 2; bounce++) {
            height *= restitution * restitution;
            assert_near(next_peak(engine, node) - 0.5, height, 0.005 * height);
        }
        itg_engine_close(engine);
    }
}

TEST(a_bouncy_ball_settles) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node ball = put(engine, "{'position': [0, 2, 0], 'sphere_collider': {'restitution': 0.7}, 'body': {}}");
    test_step(engine, 360);
    require(body_of(engine, ball)->sleeping);
    itg_engine_close(engine);
}

TEST(collisions_keep_momentum_and_part_as_restitution_says) {
    for (int i = 0; i < 6; i++) {
        itg_engine *engine = test_engine(NULL);
        double restitution = 0.5 * (i % 3), speed = i < 3 ? 4 : 200;
        const char *ball = "{'position': [%d, 0, 0], 'sphere_collider': {'restitution': %f},"
                           " 'body': {'mass': %d, 'gravity_scale': 0, 'velocity': [%f, 0, 0]}}";
        itg_node light = put(engine, ball, 0, restitution, 1, speed), heavy = put(engine, ball, 3, restitution, 3, 0.0);

        test_step(engine, 60);
        assert_near(body_of(engine, light)->velocity.x, speed * (1 - 3 * restitution) / 4, 1e-3 * speed);
        assert_near(body_of(engine, heavy)->velocity.x, speed * (1 + restitution) / 4, 1e-3 * speed);
        itg_engine_close(engine);
    }
}

TEST(a_glancing_ball_sends_another_along_the_line_of_their_centres) {
    itg_engine *engine = test_engine(NULL);
    const char *ball = "{'position': [%f, %f, 0], 'sphere_collider': {'radius': 0.03, 'restitution': 1, 'friction': 0},"
                       " 'body': {'gravity_scale': 0, 'velocity': [%d, 0, 0]}}";
    put(engine, ball, 0.0, 0.0, 8);
    itg_node struck = put(engine, ball, 1.0, 0.03, 0);

    test_step(engine, 30);
    assert_vec3_near(body_of(engine, struck)->velocity, itg_v3(6, 2 * sqrtf(3), 0), 0.1);
    itg_engine_close(engine);
}

TEST(a_kinematic_body_carries_and_pushes) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node lift =
        put(engine, "{'position': [0, 5, 0], 'box_collider': {'size': [8, 1, 8]}, 'body': {'kinematic': true}}");
    itg_node ram = put(engine, "{'position': [20, 0.6, 0], 'box_collider': {'size': 1}, 'body': {'kinematic': true}}");
    itg_node rider = put_crate(engine, 0, 6), pushed = put_crate(engine, 22, 0.5);
    test_step(engine, 60);
    require(body_of(engine, rider)->sleeping && body_of(engine, pushed)->sleeping);

    body_of(engine, lift)->velocity = itg_v3(1, 2, 0);
    body_of(engine, ram)->velocity.x = 2;
    test_step(engine, 60);
    itg_vec3 seat = itg_sub(position_of(engine, rider), position_of(engine, lift));
    test_step(engine, 120);
    assert_near(seat.y, 1, 1e-3);
    assert_vec3_near(itg_sub(position_of(engine, rider), position_of(engine, lift)), seat, 1e-3);
    assert_near(position_of(engine, pushed).x, 27, 2e-3);
    itg_engine_close(engine);
}

TEST(locks_hold_whatever_a_body_meets) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    put(engine, "{'position': [0.3, 0, 0.4], 'sphere_collider': {'radius': 1.5}}");
    itg_node flat =
        put(engine, "{'position': [0, 4, 0.25], 'box_collider': {}, 'body': {'plane': true, 'velocity': [0, 0, 5]}}");
    itg_node upright = put(engine, "{'position': [1.5, 8, 0], 'box_collider': {}, 'body': {'lock_rotation': true}}");

    test_step(engine, 240);
    itg_transform pose = itg_local(engine->world, flat);
    require(pose.position.z == 0.25f && pose.rotation.x == 0 && pose.rotation.y == 0 && pose.rotation.z != 0);
    assert_near(pose.position.y, 0.5, 1e-3);
    require(itg_local(engine->world, upright).rotation.w == 1);
    itg_engine_close(engine);
}

TEST(thin_bodies_that_overlap_in_the_plane_part_sideways) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    const char *card = "{'position': [%f, 0.5, 0], 'box_collider': {'size': [1, 1, 0.2]}, 'body': {'plane': true}}";
    itg_node left = put(engine, card, -0.25), right = put(engine, card, 0.25);

    test_step(engine, 120);
    assert_vec3_near(position_of(engine, left), itg_v3(-0.5f, 0.5f, 0), 0.01);
    assert_vec3_near(position_of(engine, right), itg_v3(0.5f, 0.5f, 0), 0.01);
    itg_engine_close(engine);
}

TEST(a_crate_that_lands_flat_on_a_narrow_post_stays_there) {
    for (int plane = 0; plane < 2; plane++) {
        itg_engine *engine = test_engine(NULL);
        put(engine, "{'position': [0, 0.75, 0], 'box_collider': {'size': [0.75, 1.5, 0.75]}}");
        itg_node crate = put_crate(engine, 0, 4);
        body_of(engine, crate)->plane = plane;

        test_step(engine, 120);
        assert_vec3_near(position_of(engine, crate), itg_v3(0, 2, 0), 1e-3);
        itg_engine_close(engine);
    }
}

TEST(a_body_rises_through_a_one_way_platform_and_lands_on_it) {
    itg_engine *engine = test_engine(NULL);
    put(engine, "{'position': [0, 2, 0], 'box_collider': {'size': [4, 0.5, 4], 'one_way': true}}");
    itg_node crate = put_crate(engine, 0, 0);
    body_of(engine, crate)->velocity.y = 9;

    test_step(engine, 54);
    assert_near(position_of(engine, crate).y, 9 * 0.9 - GRAVITY * 0.81 / 2, 1e-3);
    test_step(engine, 120);
    assert_vec3_near(position_of(engine, crate), itg_v3(0, 2.75f, 0), 1e-3);
    itg_engine_close(engine);
}

TEST(a_landing_is_one_enter_and_sleep_is_no_exit) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node crate = put_crate(engine, 0, 2);

    int seen[3] = {0};
    for (int tick = 0; tick < 180; tick++) {
        test_step(engine, 1);
        int count;
        const itg_contact *contacts = itg_contacts(engine->world, &count);
        for (int i = 0; i < count; i++)
            seen[contacts[i].phase]++;
    }
    require(body_of(engine, crate)->sleeping);
    assert_int_equal(seen[ITG_ENTER], 1);
    assert_int_equal(seen[ITG_STAY], 180 - (int)ceil(sqrt(3 / GRAVITY) / TICK));
    assert_int_equal(seen[ITG_EXIT], 0);
    itg_engine_close(engine);
}
