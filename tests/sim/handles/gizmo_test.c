#include "integral/gizmo.h"

#include "sim/handles/gizmo_shape.h"
#include "support/test.h"

static float between(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return itg_lerp(low, high, (float)(*seed >> 40) / (1 << 24));
}

static itg_vec3 any_vector(uint64_t *seed, float low, float high) {
    float x = between(seed, low, high), y = between(seed, low, high);
    return itg_v3(x, y, between(seed, low, high));
}

static itg_quat any_rotation(uint64_t *seed) {
    itg_vec3 axis = itg_normalize(any_vector(seed, -1, 1));
    return itg_quat_from_axis(axis, between(seed, 0, 360));
}

/* At the origin, seen from ten metres. */
static itg_gizmo_rig rig_from(itg_gizmo_mode mode, itg_quat rotation, float fov) {
    itg_view view = {itg_rotate(rotation, itg_v3(0, 0, 10)), rotation, 12, fov, 0.05f, 1000, {0, 0, 1280, 720}};
    return (itg_gizmo_rig){view, mode, .axes = ITG_QUAT_IDENTITY, .size = 90};
}

static itg_quat from_above(float yaw, float pitch) {
    return itg_quat_mul(itg_quat_from_axis(itg_v3(0, 1, 0), yaw), itg_quat_from_axis(itg_v3(1, 0, 0), -pitch));
}

static itg_vec2 pixel_of(const itg_gizmo_rig *rig, itg_vec3 point) {
    itg_vec2 pixel;
    require(itg_view_project(&rig->view, point, &pixel));
    return pixel;
}

static itg_gizmo_event point_at(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_vec3 point, bool down) {
    return itg_gizmo_update(state, rig, (itg_gizmo_input){pixel_of(rig, point), down});
}

static itg_vec3 on_z_ring(const itg_gizmo_rig *rig, int degrees) {
    itg_vec2 way = itg_scale2(itg_direction(degrees), itg_gizmo_radius(rig));
    return itg_v3(way.x, way.y, 0);
}

TEST(a_ring_goes_past_a_half_turn_and_on_by_single_degrees) {
    for (int slant = 0; slant <= 60; slant += 20) {
        itg_gizmo_rig rig = rig_from(ITG_GIZMO_ROTATE, from_above((float)-slant, 0), slant == 20 ? 0 : 60);
        itg_gizmo_state drag = {0};
        assert_int_equal(point_at(&drag, &rig, on_z_ring(&rig, 170), true), ITG_GIZMO_STARTED);
        assert_int_equal(drag.held, ITG_Z_PART);
        for (int turned = 1; turned <= 740; turned++) {
            float before = drag.change.degrees;
            assert_int_equal(point_at(&drag, &rig, on_z_ring(&rig, 170 + turned), true), ITG_GIZMO_CHANGED);
            assert_near(drag.change.degrees - before, 1, 0.01);
        }
        assert_near(drag.change.degrees, 740, 0.01);
    }
}

TEST(a_pointer_that_crosses_the_middle_of_a_ring_does_not_flip_it) {
    itg_gizmo_rig rig = rig_from(ITG_GIZMO_ROTATE, ITG_QUAT_IDENTITY, 60);
    for (int stride = 1; stride <= 180; stride += 7) {
        itg_gizmo_state drag = {0};
        itg_gizmo_grab(&drag, &rig, ITG_Z_PART, itg_v2(730, 360), rig.pivot);
        for (int x = 730; x >= 550; x -= stride)
            itg_gizmo_update(&drag, &rig, (itg_gizmo_input){{(float)x, 360}, true});
        assert_near(drag.change.degrees, 0, 0.01);
    }
}

TEST(a_ring_seen_edge_on_turns_evenly_with_its_near_side) {
    itg_gizmo_rig rig = rig_from(ITG_GIZMO_ROTATE, from_above(0, 0.1f), 60);
    itg_gizmo_state drag = {0};
    itg_gizmo_update(&drag, &rig, (itg_gizmo_input){{600, 360}, true});
    assert_int_equal(drag.held, ITG_Y_PART);
    for (int x = 1; x < 400; x++) {
        itg_gizmo_update(&drag, &rig, (itg_gizmo_input){{600 + (float)x, 360 + (float)(x % 7)}, true});
        assert_near(drag.change.degrees, itg_degrees(x / 90.0), 0.05);
    }
}

TEST(an_axis_seen_end_on_is_disabled_and_stays_put_if_it_is_chosen_by_key) {
    for (int i = 0; i < 8; i++) {
        itg_gizmo_rig rig =
            rig_from(i & 4 ? ITG_GIZMO_SCALE : ITG_GIZMO_TRANSLATE, from_above(i & 1 ? 0.1f : 0, 0), i & 2 ? 60 : 0);
        for (int x = 600; x < 680; x++)
            assert_int_not_equal(itg_gizmo_part_at(&rig, itg_v2((float)x, 360)), ITG_Z_PART);

        itg_gizmo_state drag = {0};
        itg_gizmo_grab(&drag, &rig, ITG_VIEW_PART, itg_v2(640, 360), rig.pivot);
        itg_gizmo_key(&drag, &rig, 'z');
        for (int x = -300; x <= 300; x += 5) {
            itg_gizmo_update(&drag, &rig, (itg_gizmo_input){{640 + (float)x, 360}, true});
            assert_true(itg_same_change(&drag.change, &ITG_NO_CHANGE));
        }
    }
}

TEST(a_drag_past_the_vanishing_point_or_the_horizon_stops_far_off_and_never_reverses) {
    for (int i = 0; i < 8; i++) {
        itg_gizmo_rig rig = rig_from(ITG_GIZMO_TRANSLATE, from_above(0, 11 + 6 * (float)(i >> 1)), 60);
        itg_gizmo_state drag = {0};
        itg_gizmo_grab(&drag, &rig, i & 1 ? ITG_Z_PART : ITG_XZ_PART, itg_v2(640, 360), rig.pivot);
        for (int y = 355; y > -2000; y -= 5) {
            float before = drag.change.move.z;
            itg_gizmo_update(&drag, &rig, (itg_gizmo_input){{640, (float)y}, true});
            assert_true(drag.change.move.z <= before + 0.05f && drag.change.move.z > (y == 355 ? -1 : -600));
        }
        assert_true(drag.change.move.z < -100);
    }
}

static itg_transform any_transform(uint64_t *seed, bool even) {
    itg_transform made = {any_vector(seed, -1, 1)};
    made.rotation = any_rotation(seed);
    made.scale = even ? itg_scale(itg_v3(1, 1, 1), between(seed, 0.3f, 2)) : any_vector(seed, 0.3f, 2);
    made.scale.x *= between(seed, 0, 1) < 0.3f ? -1 : 1;
    return made;
}

static itg_affine placed(const itg_affine *parent, itg_transform local) {
    itg_affine own = itg_affine_from(local);
    return itg_affine_mul(parent, &own);
}

TEST(the_grabbed_point_stays_under_the_pointer_in_any_view_below_any_parent) {
    uint64_t seed = 1;
    int dragged = 0;
    for (int i = 0; i < 3000; i++) {
        itg_gizmo_mode mode = (itg_gizmo_mode)(i % 3);
        itg_affine parent = itg_affine_from(any_transform(&seed, mode != ITG_GIZMO_TRANSLATE)), inverse;
        itg_transform local = any_transform(&seed, false);
        itg_affine matrix = placed(&parent, local);
        itg_gizmo_rig rig = rig_from(mode, any_rotation(&seed), i & 1 ? 60 : 0);
        rig.pivot = matrix.origin;
        rig.axes = mode == ITG_GIZMO_SCALE ? itg_affine_decompose(&matrix).rotation : any_rotation(&seed);
        rig.per_axis = true;

        /* A point of the part, and somewhere else that the part can take it to. */
        int part = ITG_X_PART + i / 6 % (mode == ITG_GIZMO_TRANSLATE ? 6 : 3), axis = itg_part_axis(part);
        bool along = itg_is_axis_part(part) && mode != ITG_GIZMO_ROTATE;
        itg_vec3 normal = itg_axis_of(rig.axes, axis), arm = itg_axis_of(rig.axes, axis + !along);
        itg_vec3 from = itg_add(rig.pivot, arm);
        itg_vec3 turned = itg_rotate(itg_quat_from_axis(normal, between(&seed, -150, 150)), arm);
        itg_vec3 to = itg_add_scaled(rig.pivot, turned, mode == ITG_GIZMO_ROTATE ? 1 : between(&seed, 0.2f, 3));

        itg_gizmo_state drag = {0};
        itg_gizmo_grab(&drag, &rig, (itg_gizmo_part)part, pixel_of(&rig, from), rig.pivot);
        if (drag.sliding || itg_gizmo_shape_of(&rig, (itg_gizmo_part)part, false).form == ITG_NO_FORM)
            continue;

        point_at(&drag, &rig, to, true);
        require(itg_affine_invert(&matrix, &inverse));
        itg_affine after = placed(&parent, itg_change_transform(&drag.change, &parent, local));
        assert_vec3_near(itg_affine_point(&after, itg_affine_point(&inverse, from)), to, 0.002);
        dragged++;
    }
    assert_true(dragged > 2000);
}

TEST(it_keeps_its_size_and_its_parts_light_up_at_any_distance) {
    for (int i = 0; i < 5; i++) {
        itg_gizmo_rig rig = rig_from(ITG_GIZMO_TRANSLATE, ITG_QUAT_IDENTITY, 60);
        rig.view.position.z = ldexpf(0.5f, 3 * i);
        itg_gizmo_state drag = {0};
        static const struct {
            itg_vec2 at;
            itg_gizmo_part part;
        } spots[] = {{{728, 362}, ITG_X_PART},  {{640, 275}, ITG_Y_PART},    {{682, 318}, ITG_XY_PART},
                     {{745, 360}, ITG_NO_PART}, {{641, 361}, ITG_VIEW_PART}, {{560, 360}, ITG_NO_PART}};
        for (int spot = 0; spot < (int)(sizeof spots / sizeof *spots); spot++) {
            assert_int_equal(itg_gizmo_update(&drag, &rig, (itg_gizmo_input){spots[spot].at}), ITG_GIZMO_IDLE);
            assert_int_equal(drag.hovered, spots[spot].part);
        }
    }
}

TEST(a_move_snaps_to_the_grid_along_the_worlds_axes_and_by_steps_along_others) {
    itg_gizmo_rig rig = rig_from(ITG_GIZMO_TRANSLATE, ITG_QUAT_IDENTITY, 60);
    rig.step = 0.5f;
    rig.anchor = itg_v3(0.1f, 0.1f, 0.1f);
    itg_gizmo_state drag = {0};
    point_at(&drag, &rig, itg_v3(1, 0, 0), true);
    point_at(&drag, &rig, itg_v3(2.1f, 3, 0), false);
    assert_vec3_near(drag.change.move, itg_v3(0.9f, 0, 0), 1e-6);

    rig.axes = itg_quat_from_axis(itg_v3(0, 0, 1), 90);
    point_at(&drag, &rig, itg_v3(0, 1, 0), true);
    point_at(&drag, &rig, itg_v3(3, 2.1f, 0), false);
    assert_vec3_near(drag.change.move, itg_v3(0, 1, 0), 1e-6);
}

TEST(a_scale_is_even_without_the_flag_and_never_flattens) {
    itg_gizmo_rig rig = rig_from(ITG_GIZMO_SCALE, ITG_QUAT_IDENTITY, 60);
    itg_gizmo_state drag = {0};
    point_at(&drag, &rig, itg_v3(1, 0, 0), true);
    point_at(&drag, &rig, itg_v3(2, 0, 0), true);
    assert_vec3_near(drag.change.scale, itg_v3(2, 2, 2), 1e-4);
    rig.per_axis = true;
    point_at(&drag, &rig, itg_v3(-2, 0, 0), true);
    assert_vec3_near(drag.change.scale, itg_v3(0.01f, 1, 1), 0);
    rig.mirrors = true;
    point_at(&drag, &rig, itg_v3(-2, 0, 0), true);
    assert_vec3_near(drag.change.scale, itg_v3(-2, 1, 1), 1e-4);
}

TEST(what_is_typed_overrides_the_pointer_until_it_is_taken_back) {
    itg_gizmo_rig rig = rig_from(ITG_GIZMO_TRANSLATE, from_above(30, 30), 60);
    itg_gizmo_state drag = {0};
    itg_vec2 pointer = pixel_of(&rig, itg_v3(2, 0, 0));
    char text[32];
    point_at(&drag, &rig, itg_v3(1, 0, 0), true);
    itg_gizmo_update(&drag, &rig, (itg_gizmo_input){pointer, true, .text = "2..5q-"});
    assert_vec3_near(drag.change.move, itg_v3(-2.5f, 0, 0), 0);
    itg_gizmo_update(&drag, &rig, (itg_gizmo_input){pointer, true, .text = "z-"});
    assert_vec3_near(drag.change.move, itg_v3(0, 0, 2.5f), 0);
    itg_gizmo_describe(&drag, text, sizeof text);
    assert_string_equal(text, "Z [2.5] m");

    itg_gizmo_update(&drag, &rig, (itg_gizmo_input){pointer, true, .text = "9999999999999999999999-"});
    itg_gizmo_update(&drag, &rig, (itg_gizmo_input){pointer, true, .text = "\b\b\b\b\b\b\b\b\b\b\b\bx"});
    assert_vec3_near(drag.change.move, itg_v3(1, 0, 0), 1e-3);
    assert_int_equal(itg_gizmo_update(&drag, &rig, (itg_gizmo_input){pointer, true, true}), ITG_GIZMO_CANCELLED);
    assert_true(itg_same_change(&drag.change, &ITG_NO_CHANGE));
    assert_int_equal(point_at(&drag, &rig, itg_v3(1, 0, 0), true), ITG_GIZMO_IDLE);
}
