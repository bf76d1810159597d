/* Bodies that touch nothing, against the formulas. */
#include "yard.h"

TEST(a_thrown_body_follows_the_parabola) {
    itg_engine *engine = test_engine(NULL);
    itg_node ball = put(engine, "{'sphere_collider': {}, 'body': {'velocity': [3, 10, -1]}}");
    itg_node light = put(engine, "{'body': {'gravity_scale': 0.25}}");

    test_step(engine, 120);
    assert_vec3_near(position_of(engine, ball), itg_v3(6, 20 - 2 * GRAVITY, -2), 2e-4);
    assert_vec3_near(body_of(engine, ball)->velocity, itg_v3(3, 10 - 2 * GRAVITY, -1), 2e-4);
    assert_near(position_of(engine, light).y, -GRAVITY / 2, 2e-4);
    itg_engine_close(engine);
}

TEST(damping_is_exponential) {
    itg_engine *engine = test_engine(NULL);
    itg_node ball = put(engine, "{'body': {'gravity_scale': 0, 'velocity': [4, 0, 0], 'damping': 0.5,"
                                " 'angular_velocity': [0, 90, 0], 'angular_damping': 2}}");
    test_step(engine, 60);
    assert_near(body_of(engine, ball)->velocity.x, 4 * exp(-0.5), 1e-4);
    assert_near(body_of(engine, ball)->angular_velocity.y, 90 * exp(-2), 1e-2);
    itg_engine_close(engine);
}

TEST(mass_comes_from_the_shapes_unless_it_is_given) {
    itg_engine *engine = test_engine(NULL);
    itg_world *world = engine->world;
    itg_node box = put(engine, "{'scale': [2, 1, 1], 'box_collider': {'size': [1, 2, 3]}, 'body': {'density': 10}}");
    itg_node ball = put(engine, "{'sphere_collider': {'radius': 2}, 'body': {}}");
    itg_node given = put(engine, "{'sphere_collider': {'radius': 2}, 'body': {'mass': 7}}");

    assert_near(itg_body_mass(world, box), 120, 1e-3);
    assert_near(itg_body_mass(world, ball), 4 * ITG_PI * 8 / 3, 1e-3);
    assert_near(itg_body_mass(world, given), 7, 0);
    itg_engine_close(engine);
}

TEST(a_compound_turns_about_its_centre_of_mass) {
    itg_engine *engine = test_engine(NULL);
    itg_world *world = engine->world;
    itg_node body = put(engine, "{'box_collider': {'size': 1}, 'body': {'gravity_scale': 0}}");
    test_spawn(engine, body, "{'position': [4, 0, 0], 'box_collider': {'size': [1, 3, 1]}}");
    test_spawn(engine, body, "{'position': [0, 9, 0], 'box_collider': {'size': 5, 'trigger': true}}");
    assert_near(itg_body_mass(world, body), 4, 1e-5);
    assert_vec3_near(itg_body_centre(world, body), itg_v3(3, 0, 0), 1e-5);

    /* Each box about its own centre, and then about the common one. Half a turn a second. */
    double inertia = 1.0 * 2 / 12 + 3.0 * 10 / 12 + 1 * 9 + 3 * 1;
    itg_apply_angular_impulse(world, body, itg_v3(0, 0, (float)(inertia * ITG_PI)));
    test_step(engine, 60);
    assert_vec3_near(position_of(engine, body), itg_v3(6, 0, 0), 1e-3);
    itg_engine_close(engine);
}

TEST(forces_last_one_step_and_impulses_act_at_once) {
    itg_engine *engine = test_engine(NULL);
    itg_world *world = engine->world;
    itg_node box = put(engine, "{'box_collider': {'size': 1}, 'body': {'mass': 2, 'gravity_scale': 0}}");
    for (int tick = 0; tick < 60; tick++) {
        itg_apply_force(world, box, itg_v3(4, 0, 0));
        itg_apply_torque(world, box, itg_v3(0, 0, 0.5f));
        test_step(engine, 1);
    }
    assert_near(position_of(engine, box).x, 1, 1e-4);
    assert_near(angle_of(engine, box), itg_degrees(0.75), 0.01);

    test_step(engine, 30);
    assert_near(body_of(engine, box)->velocity.x, 2, 1e-4);

    itg_apply_impulse_at(world, box, itg_v3(-4, 0, 0), itg_add(position_of(engine, box), itg_v3(0, -0.125f, 0)));
    assert_vec3_near(body_of(engine, box)->velocity, itg_v3(0, 0, 0), 1e-4);
    assert_vec3_near(body_of(engine, box)->angular_velocity, itg_v3(0, 0, 0), 0.01);
    itg_engine_close(engine);
}

TEST(a_tumbling_body_keeps_its_angular_momentum) {
    itg_engine *engine = test_engine(NULL);
    itg_node slab = put(engine, "{'box_collider': {'size': [1, 2, 3]},"
                                " 'body': {'mass': 12, 'gravity_scale': 0, 'angular_velocity': [20, 180, 20]}}");
    itg_vec3 inertia = {13, 10, 5}, before = itg_mul(inertia, body_of(engine, slab)->angular_velocity);

    test_step(engine, 600);
    itg_quat rotation = itg_local(engine->world, slab).rotation;
    itg_vec3 own_spin = itg_rotate(itg_quat_inverse(rotation), body_of(engine, slab)->angular_velocity);
    assert_vec3_near(itg_rotate(rotation, itg_mul(inertia, own_spin)), before, 0.005 * itg_length(before));
    itg_engine_close(engine);
}

TEST(a_kinematic_body_moves_by_its_velocity_alone) {
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node lift = put(engine, "{'position': [0, 1, 0], 'box_collider': {}, 'body': {'kinematic': true,"
                                " 'velocity': [1, -2, 0], 'angular_velocity': [0, 0, 45], 'damping': 5}}");
    itg_apply_impulse(engine->world, lift, itg_v3(100, 0, 0));

    test_step(engine, 120);
    assert_vec3_near(position_of(engine, lift), itg_v3(2, -3, 0), 1e-4);
    assert_near(angle_of(engine, lift), 90, 1e-3);
    itg_engine_close(engine);
}

TEST(a_body_moves_in_world_space_under_any_parent) {
    const char *const parents[] = {
        "{'position': [5, 5, 0], 'angle': 30, 'scale': 2}",
        "{'position': [5, 5, 0], 'angle': 30, 'scale': [1, -1, 1]}",
        "{'position': [5, 5, 0], 'body': {'velocity': [9, 9, 9], 'angular_velocity': [10, 20, 30]}}",
    };
    for (int i = 0; i < ITG_COUNT(parents); i++) {
        itg_engine *engine = test_engine(NULL);
        itg_node child = test_spawn(engine, put(engine, "%s", parents[i]),
                                    "{'position': [1, 2, 0], 'box_collider': {'size': 1},"
                                    " 'body': {'velocity': [1, 0, 0], 'angular_velocity': [0, 0, 90]}}");
        itg_affine before = itg_world_matrix(engine->world, child);

        test_step(engine, 60);
        itg_affine after = itg_world_matrix(engine->world, child);
        assert_vec3_near(after.origin, itg_add(before.origin, itg_v3(1, -GRAVITY / 2, 0)), 1e-3);
        assert_vec3_near(after.x, itg_v3(-before.x.y, before.x.x, 0), 1e-3);
        assert_vec3_near(after.y, itg_v3(-before.y.y, before.y.x, 0), 1e-3);
        itg_engine_close(engine);
    }
}

TEST(bad_values_are_refused_by_name) {
    itg_engine *engine = test_engine(NULL);
    assert_refused(engine, test_json("{'body': {'mass': -1}}"), "body.mass");
    assert_refused(engine, test_json("{'body': {'density': 0}}"), "body.density");
    assert_refused(engine, test_json("{'body': {'damping': -1}}"), "body.damping");
    assert_refused(engine, test_json("{'body': {'velocity': [1e30, 0, 0]}}"), "body.velocity");
    itg_engine_close(engine);
}

TEST(absurd_bodies_put_no_nan_in_the_world) {
    const char *const absurd[] = {
        "'box_collider': {'size': 1e-6}, 'body': {'velocity': [1e9, -1e9, 0], 'angular_velocity': 1e9}",
        "'box_collider': {'size': [1e4, 1e-4, 1]}, 'body': {'mass': 1e9, 'gravity_scale': 1e6}",
        "'sphere_collider': {}, 'body': {'mass': 1e-30}",
        "'sphere_collider': {'restitution': 1}, 'body': {}, 'scale': [1, 0, 1]",
        "'hull_collider': {'points': [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}, 'body': {'plane': true}",
        "'hull_collider': {'points': [[0, 0, 0]]}, 'body': {}",
        "'mesh_collider': {'points': [[0, 0, 0], [1, 0, 0], [2, 0, 0]], 'triangles': [[1, 2, 3]]}, 'body': {}",
    };
    itg_engine *engine = test_engine(NULL);
    put_floor(engine);
    itg_node nodes[ITG_COUNT(absurd)];
    for (int i = 0; i < ITG_COUNT(absurd); i++)
        nodes[i] = put(engine, "{'position': [0, 0.2, 0], %s}", absurd[i]);

    for (int tick = 0; tick < 60; tick++) {
        itg_apply_impulse_at(engine->world, nodes[tick % 3], itg_v3(FLT_MAX, 0, -FLT_MAX), itg_v3(0, 0.5f, 0));
        itg_apply_force(engine->world, nodes[tick % 4], itg_v3(tick % 2 ? NAN : FLT_MAX, 0, 0));
        test_step(engine, 1);
        for (int i = 0; i < ITG_COUNT(absurd); i++) {
            require(itg_vec3_finite(position_of(engine, nodes[i])) && isfinite(angle_of(engine, nodes[i])));
            require(itg_vec3_finite(body_of(engine, nodes[i])->velocity));
            require(itg_vec3_finite(body_of(engine, nodes[i])->angular_velocity));
        }
    }
    itg_engine_close(engine);
}
