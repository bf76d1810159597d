#include "yard.h"

static itg_joint *joint_of(const itg_engine *engine, itg_node node) {
    itg_joint *joint = itg_get(engine->world, node, &itg_joint_type);
    require(joint);
    return joint;
}

static void join(itg_engine *engine, itg_node node, itg_node other) {
    joint_of(engine, node)->other = itg_link_to(engine->world, other);
}

/* The mean time between crossings of `middle` along an axis, doubled, over ten seconds. */
static double period_of(itg_engine *engine, itg_node node, itg_vec3 axis, double middle) {
    double first = 0, last = 0, before = itg_dot(position_of(engine, node), axis) - middle;
    int crossings = 0;
    for (int tick = 1; tick <= 600; tick++) {
        test_step(engine, 1);
        double now = itg_dot(position_of(engine, node), axis) - middle;
        if (now * before < 0) {
            last = (tick - now / (now - before)) * TICK;
            first = crossings++ ? first : last;
        }
        before = now;
    }
    require(crossings > 4);
    return 2 * (last - first) / (crossings - 1);
}

TEST(a_pendulum_has_the_period_of_its_length) {
    const char *const joints[] = {
        "'distance_joint': {}, 'body': {}",
        "'hinge_joint': {'anchor': [-0.2, 1.99, 0]}, 'body': {}",
        "'hinge_joint': {'anchor': [-0.2, 1.99, 0]}, 'body': {'plane': true}",
    };
    double swing = asin(0.1), period = 2 * ITG_PI * sqrt(2 / GRAVITY) * (1 + swing * swing / 16);
    for (int i = 0; i < ITG_COUNT(joints); i++) {
        itg_engine *engine = test_engine(NULL);
        itg_node bob = put(engine, "{'position': [0.2, -1.99, 0], 'sphere_collider': {'radius': 0.03}, %s}", joints[i]);
        assert_near(period_of(engine, bob, itg_v3(1, 0, 0), 0), period, 1e-3);
        assert_near(itg_length(position_of(engine, bob)), 2, 1e-4);
        itg_engine_close(engine);
    }
}

TEST(a_wide_swing_keeps_its_energy) {
    itg_engine *engine = test_engine(NULL);
    itg_node bob = put(engine, "{'position': [2, 0, 0], 'sphere_collider': {}, 'body': {}, 'distance_joint': {}}");
    test_step(engine, 300);
    double speed = itg_length(body_of(engine, bob)->velocity);
    assert_near(position_of(engine, bob).y + speed * speed / (2 * GRAVITY), 0, 0.06);
    itg_engine_close(engine);
}

TEST(a_spring_swings_at_its_frequency_about_its_sag) {
    itg_engine *engine = test_engine(NULL);
    itg_node bob = put(engine, "{'position': [0, -2, 0], 'body': {'mass': 5}, 'distance_joint': {'frequency': 1}}");
    double rest = -2 - GRAVITY / (4 * ITG_PI * ITG_PI);
    assert_near(period_of(engine, bob, itg_v3(0, 1, 0), rest), 1, 2e-3);

    set_fields(engine, bob, &itg_distance_joint_type, test_json("{'damping_ratio': 1}"));
    test_step(engine, 180);
    assert_near(position_of(engine, bob).y, rest, 1e-3);
    itg_engine_close(engine);
}

TEST(a_rope_is_slack_until_its_limit_and_a_motor_winds_it_in) {
    itg_engine *engine = test_engine(NULL);
    itg_node bob = put(engine, "{'position': [0, -1, 0], 'body': {}, 'distance_joint': {'limited': true, 'max': 4}}");
    test_step(engine, 30);
    assert_near(position_of(engine, bob).y, -1 - GRAVITY / 8, 0.005);
    test_step(engine, 90);
    assert_near(position_of(engine, bob).y, -4, 1e-3);

    set_fields(engine, bob, &itg_distance_joint_type, test_json("{'motor_speed': -1, 'motor_force': 1000}"));
    test_step(engine, 120);
    assert_near(joint_of(engine, bob)->position, 2, 0.005);
    itg_engine_close(engine);
}

TEST(a_hinge_turns_only_about_its_axis_and_stops_at_its_limits) {
    itg_engine *engine = test_engine(NULL);
    itg_node door = put(engine, "{'position': [0.5, 0, 0], 'box_collider': {'size': [1, 2, 0.1]}, 'body': {'mass': 20},"
                                " 'hinge_joint': {'anchor': [-0.5, 0, 0], 'axis': [0, 1, 0],"
                                " 'limited': true, 'min': -30, 'max': 90}}");
    itg_apply_impulse_at(engine->world, door, itg_v3(10, 30, -40), itg_v3(1, 0.8f, 0));
    test_step(engine, 90);
    assert_near(joint_of(engine, door)->position, 90, 0.1);
    assert_vec3_near(position_of(engine, door), itg_v3(0, 0, -0.5f), 1e-3);

    itg_apply_angular_impulse(engine->world, door, itg_v3(0, -100, 0));
    for (int tick = 0; tick < 60; tick++) {
        test_step(engine, 1);
        require(joint_of(engine, door)->position > -30.1);
    }
    assert_near(joint_of(engine, door)->position, -30, 0.1);
    itg_engine_close(engine);
}

TEST(a_hinge_motor_counts_whole_turns_and_uses_no_more_than_its_torque) {
    itg_engine *engine = test_engine(NULL);
    const char *arm = "{'position': [2, 0, %d], 'sphere_collider': {'radius': 0.1}, 'body': {'mass': 1},"
                      " 'hinge_joint': {'anchor': [-2, 0, 0], 'motor_speed': %d, 'motor_force': %f}}";
    itg_node strong = put(engine, arm, 0, 180, 1e5);
    itg_node holding = put(engine, arm, 5, 0, 2.02 * GRAVITY), failing = put(engine, arm, 10, 0, 1.9 * GRAVITY);

    test_step(engine, 270);
    assert_near(joint_of(engine, strong)->position, 810, 0.2);
    assert_vec3_near(position_of(engine, strong), itg_v3(0, 2, 0), 0.01);
    assert_near(joint_of(engine, holding)->position, 0, 0.01);
    require(joint_of(engine, failing)->position < -15);
    itg_engine_close(engine);
}

TEST(a_slider_runs_down_its_rail_to_the_limit_and_its_motor_brings_it_back) {
    for (int plane = 0; plane < 2; plane++) {
        itg_engine *engine = test_engine(NULL);
        itg_node cart = put(engine, "{'box_collider': {}, 'body': {'angular_velocity': [50, 60, 70]},"
                                    " 'slider_joint': {'axis': [4, -3, 0], 'limited': true, 'max': 5}}");
        body_of(engine, cart)->plane = plane;
        test_step(engine, 60);
        assert_near(joint_of(engine, cart)->position, 0.6 * GRAVITY / 2, 0.005);
        test_step(engine, 60);
        assert_vec3_near(position_of(engine, cart), itg_v3(4, -3, 0), 1e-3);
        assert_near(angle_of(engine, cart), 0, 0.01);

        set_fields(engine, cart, &itg_slider_joint_type, test_json("{'motor_speed': -2, 'motor_force': 1e4}"));
        test_step(engine, 60);
        assert_near(joint_of(engine, cart)->position, 3, 0.005);
        itg_engine_close(engine);
    }
}

TEST(joined_bodies_share_momentum_and_collide_only_if_asked) {
    itg_engine *engine = test_engine(NULL);
    const char *ball = "{'position': [%f, 0, 0], 'sphere_collider': {}, 'body': {'mass': %d, 'gravity_scale': 0}}";
    itg_node a = put(engine, ball, 0.0, 1), b = put(engine, ball, 0.6, 3);
    set_fields(engine, b, &itg_slider_joint_type, test_json("{}"));
    join(engine, b, a);

    itg_apply_impulse_at(engine->world, a, itg_v3(0, 4, 0), itg_v3(0.45f, 0, 0));
    test_step(engine, 60);
    assert_vec3_near(position_of(engine, a), itg_v3(0, 1, 0), 1e-3);
    assert_vec3_near(position_of(engine, b), itg_v3(0.6f, 1, 0), 1e-3);

    set_fields(engine, b, &itg_slider_joint_type, test_json("{'collide': true}"));
    test_step(engine, 60);
    assert_near(joint_of(engine, b)->position, 0.4, 0.01);
    itg_engine_close(engine);
}

TEST(a_sleeper_follows_its_hook_and_falls_when_that_is_gone) {
    itg_engine *engine = test_engine(NULL);
    itg_node hook = put(engine, "{}"), lamp = put(engine, "{'position': [0, -1, 0], 'body': {}, 'distance_joint': {}}");
    join(engine, lamp, hook);
    test_step(engine, 60);
    require(body_of(engine, lamp)->sleeping);

    itg_set_position(engine->world, hook, itg_v3(0, 1, 0));
    test_step(engine, 60);
    assert_near(position_of(engine, lamp).y, 0, 1e-3);
    require(body_of(engine, lamp)->sleeping);

    itg_destroy(engine->world, hook);
    test_step(engine, 60);
    assert_near(position_of(engine, lamp).y, -GRAVITY / 2, 1e-3);
    itg_engine_close(engine);
}

enum { PLANKS = 12 };

/* Planks half a metre long, hinged end to end, from x = 0 to x = 6 in a shallow V. */
static void build_bridge(itg_engine *engine, bool plane, itg_node planks[PLANKS]) {
    for (int i = 0; i < PLANKS; i++) {
        bool left = i < PLANKS / 2;
        planks[i] =
            put(engine,
                "{'position': [%f, %f, 0], 'angle': %f, 'box_collider': {'size': [0.5, 0.1, 2]},"
                " 'body': {'mass': 2, 'damping': 1}, 'hinge_joint': {'anchor': [-0.25125, 0, 0]}}",
                0.25 + 0.5 * i, -0.05 * (0.5 + (left ? i : PLANKS - 1 - i)), itg_degrees(atan(left ? -0.1 : 0.1)));
        body_of(engine, planks[i])->plane = plane;
        if (i > 0)
            join(engine, planks[i], planks[i - 1]);
    }
    test_spawn(engine, planks[PLANKS - 1], "{'position': [0.25125, 0, 0], 'hinge_joint': {}}");
}

static double widest_gap(const itg_engine *engine, const itg_node planks[PLANKS]) {
    double widest = 0;
    for (int i = 1; i < PLANKS; i++) {
        itg_affine a = itg_world_matrix(engine->world, planks[i - 1]), b = itg_world_matrix(engine->world, planks[i]);
        itg_vec3 end = itg_affine_point(&a, itg_v3(0.25125f, 0, 0)),
                 start = itg_affine_point(&b, itg_v3(-0.25125f, 0, 0));
        widest = fmax(widest, itg_length(itg_sub(end, start)));
    }
    return widest;
}

TEST(a_rope_bridge_bears_a_heavy_crate) {
    for (int plane = 0; plane < 2; plane++) {
        itg_engine *engine = test_engine(NULL);
        itg_node planks[PLANKS];
        build_bridge(engine, plane, planks);
        itg_node crate = put_crate(engine, 2.8, 1);
        body_of(engine, crate)->mass = 80;
        body_of(engine, crate)->damping = 1;

        test_step(engine, 600);
        assert_near(widest_gap(engine, planks), 0, 0.003);
        assert_near(position_of(engine, crate).y, 0.25, 0.1);
        assert_near(itg_length(body_of(engine, crate)->velocity), 0, 0.02);
        itg_engine_close(engine);
    }
}

TEST(a_chain_does_not_stretch_under_a_load_three_hundred_times_its_links) {
    itg_engine *engine = test_engine(NULL);
    itg_node links[PLANKS];
    for (int i = 0; i < PLANKS; i++) {
        links[i] = put(engine,
                       "{'position': [%f, 0, 0], 'box_collider': {'size': [0.5, 0.1, 0.1]}, 'body': {'mass': %d},"
                       " 'hinge_joint': {'anchor': [-0.25125, 0, 0]}}",
                       0.5025 * i, i == PLANKS - 1 ? 300 : 1);
        if (i > 0)
            join(engine, links[i], links[i - 1]);
    }

    for (int tick = 0; tick < 300; tick++) {
        test_step(engine, 1);
        assert_near(widest_gap(engine, links), 0, 0.003);
        require(position_of(engine, links[PLANKS - 1]).y < 0.02);
    }
    itg_engine_close(engine);
}

TEST(a_net_too_wide_for_one_rig_hangs_together) {
    enum { SIDE = 14 };
    itg_engine *engine = test_engine(NULL);
    itg_node knots[SIDE][SIDE];
    for (int x = 0; x < SIDE; x++) {
        for (int z = 0; z < SIDE; z++) {
            knots[x][z] = put(engine, "{'position': [%d, 0, %d], 'body': {'damping': 2}}", x, z);
            body_of(engine, knots[x][z])->kinematic = x == 0;
            if (x > 0)
                join(engine, test_spawn(engine, knots[x][z], "{'hinge_joint': {'anchor': [-0.5, 0, 0]}}"),
                     knots[x - 1][z]);
            if (z > 0)
                join(engine, test_spawn(engine, knots[x][z], "{'distance_joint': {}}"), knots[x][z - 1]);
        }
    }

    test_step(engine, 45);
    for (int z = 0; z < SIDE; z++)
        assert_vec3_near(position_of(engine, knots[SIDE - 1][z]),
                         itg_add(position_of(engine, knots[SIDE - 1][0]), itg_v3(0, 0, (float)z)), 0.005);
    require(position_of(engine, knots[SIDE - 1][0]).y < -1 &&
            itg_length(position_of(engine, knots[SIDE - 1][0])) < SIDE - 1);
    itg_engine_close(engine);
}

TEST(two_hinges_share_one_door) {
    itg_engine *engine = test_engine(NULL);
    itg_node door =
        put(engine, "{'position': [0.5, 0, 0], 'box_collider': {'size': [1, 2, 0.1]}, 'body': {'mass': 12}}");
    for (int y = -1; y <= 1; y += 2)
        test_spawn(engine, door, "{'position': [-0.5, %d, 0], 'hinge_joint': {'axis': [0, 1, 0]}}", y);

    itg_apply_angular_impulse(engine->world, door, itg_v3(0, 4.01f * (float)ITG_PI / 2, 0));
    test_step(engine, 120);
    assert_vec3_near(position_of(engine, door), itg_v3(-0.5f, 0, 0), 0.005);
    itg_engine_close(engine);
}

TEST(a_mover_walks_across_a_rope_bridge) {
    for (int plane = 0; plane < 2; plane++) {
        itg_engine *engine = test_engine(NULL);
        itg_node planks[PLANKS];
        build_bridge(engine, plane, planks);
        put(engine, "{'position': [-2.05, -0.45, 0], 'box_collider': {'size': [4, 1, 2]}}");
        put(engine, "{'position': [8.05, -0.45, 0], 'box_collider': {'size': [4, 1, 2]}}");
        itg_node hero = put(engine, "{'position': [-1, 0.81, 0], '%s, 'mover': {'weight': 700}}",
                            plane ? "box_collider': {'size': [0.75, 1.5, 0.75]}"
                                  : "capsule_collider': {'radius': 0.375, 'height': 1.5}");
        test_step(engine, 60);

        for (int tick = 0; tick < 240; tick++) {
            itg_mover *mover = itg_get(engine->world, hero, &itg_mover_type);
            require(mover->grounded);
            mover->velocity.x = 2;
            test_step(engine, 1);
            assert_near(widest_gap(engine, planks), 0, 0.005);
            assert_near(body_of(engine, planks[PLANKS / 2])->velocity.y, 0, 4);
        }
        assert_near(position_of(engine, hero).x, 7, 0.4);

        ((itg_mover *)itg_get(engine->world, hero, &itg_mover_type))->velocity.x = 0;
        itg_set_position(engine->world, hero, itg_v3(2.85f, 3, 0));
        test_step(engine, 480);
        for (int i = 0; i < PLANKS; i++)
            assert_near(itg_length(body_of(engine, planks[i])->velocity), 0, 0.2);
        itg_engine_close(engine);
    }
}

TEST(bad_joints_are_refused_by_name) {
    itg_engine *engine = test_engine(NULL);
    assert_refused(engine, test_json("{'hinge_joint': {'axis': [0, 0, 0]}}"), "hinge_joint.axis");
    assert_refused(engine, test_json("{'slider_joint': {'limited': true, 'min': 1}}"), "slider_joint.min");
    assert_refused(engine, test_json("{'distance_joint': {'limited': true, 'min': 1}}"), "distance_joint.min");
    assert_refused(engine, test_json("{'distance_joint': {'length': -1}}"), "distance_joint.length");
    itg_engine_close(engine);
}
