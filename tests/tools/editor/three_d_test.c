/* The editor in a 3D view, driven by mouse and keys. */
#include "integral/physics.h"
#include "sim/handles/gizmo_shape.h"
#include "support/editor.h"
#include "tools/editor/drawer/thumbnails.h"
#include "tools/editor/placing.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/gizmo.h"
#include "tools/editor/tools/tools.h"

/* It looks at the origin from above, in front and a little to the right. */
static test_editor open_in_3d(void) {
    test_editor t = test_editor_open(NULL, false);
    itg_quat turn = itg_heading(20, -50);
    itg_vec3 eye = itg_rotate(turn, itg_v3(0, 0, 20));
    test_add(t.engine, 0, "{'position': [%f, %f, %f], 'rotation': [%f, %f, %f, %f], 'camera': {'fov': 60}}", eye.x,
             eye.y, eye.z, turn.x, turn.y, turn.z, turn.w);
    test_key(&t, 0, ITG_KEY_HOME);
    require(itg_editor_in_3d(t.editor));
    return t;
}

static itg_vec2 pixel_of(const test_editor *t, itg_vec3 point) {
    itg_vec2 pixel;
    require(itg_view_project(&t->editor->viewport.now.view, point, &pixel));
    return pixel;
}

#define AT(x, y, z) pixel_of(&t, itg_v3(x, y, z))

static itg_id add_box(test_editor *t, itg_vec3 at, itg_vec3 size) {
    itg_id id = test_add(t->engine, 0, "{'position': [%f, %f, %f], 'model': {'size': [%f, %f, %f]}}", at.x, at.y, at.z,
                         size.x, size.y, size.z);
    test_frame(t);
    return id;
}

static itg_id add_crate(test_editor *t, float x, float z) {
    return add_box(t, itg_v3(x, 0.5f, z), itg_v3(1, 1, 1));
}

static itg_id selected(const test_editor *t) {
    assert_int_equal(t->editor->owners.count, 1);
    return t->editor->owners.items[0];
}

static float arrow_length(const test_editor *t) {
    itg_gizmo_rig rig = itg_selection_rig(t->editor, ITG_GIZMO_TRANSLATE);
    return itg_gizmo_radius(&rig);
}

static float height_at(const test_editor *t, float x, float z) {
    itg_hit hit;
    return itg_raycast(t->engine->world, itg_v3(x, 10, z), itg_v3(0, -1, 0), 20, ITG_ANY_SOLID, &hit) ? hit.point.y
                                                                                                      : -9;
}

TEST(a_click_takes_the_nearest_thing_on_the_ray_and_again_the_next) {
    test_editor t = open_in_3d();
    itg_id floor = add_box(&t, itg_v3(0, -0.5f, 0), itg_v3(60, 1, 60)), crate = add_crate(&t, 2, 1);
    itg_id lamp = test_add(t.engine, 0, "{'position': [-3, 2, 0], 'light': {}}");
    test_click(&t, AT(2, 1, 1));
    assert_int_equal(selected(&t), crate);
    test_click(&t, AT(2, 1, 1));
    assert_int_equal(selected(&t), floor);
    test_click(&t, AT(-3, 2, 0));
    assert_int_equal(selected(&t), lamp);
    test_editor_close(&t);
}

TEST(a_shape_is_picked_by_its_triangles_and_not_by_its_bounds) {
    test_editor t = open_in_3d();
    itg_id ramp = test_add(t.engine, 0, "{'position': [0, 2, 0], 'model': {'shape': 'ramp', 'size': 4}}");
    test_frame(&t);
    itg_surface_hit hit = itg_editor_surface_at(t.editor, AT(1, 1, 1), false);
    assert_int_equal(hit.id, ramp);
    assert_vec3_near(hit.point, itg_v3(1, 1, 1), 1e-3);
    assert_vec3_near(hit.normal, itg_normalize(itg_v3(0, 1, 1)), 1e-3);
    test_editor_close(&t);
}

TEST(a_box_from_the_floor_takes_the_props_and_leaves_the_floor) {
    test_editor t = open_in_3d();
    itg_id floor = add_box(&t, itg_v3(0, -0.5f, 0), itg_v3(60, 1, 60)), left = add_crate(&t, 3, 2);
    itg_id right = add_crate(&t, 6, 2);
    add_crate(&t, -6, 0);
    test_drag(&t, AT(1, 0, 0), AT(9, 0, 4));
    assert_int_equal(t.editor->owners.count, 2);
    assert_true(itg_editor_has_node(t.editor, left) && itg_editor_has_node(t.editor, right));
    assert_vec3_near(test_origin(&t, floor), itg_v3(0, -0.5f, 0), 0);
    test_editor_close(&t);
}

TEST(a_prop_slides_under_the_mouse_with_no_double_and_escape_puts_it_back) {
    test_editor t = open_in_3d();
    itg_id crate = add_crate(&t, 0, 0);
    uint64_t before = test_saved_bytes(&t);
    test_press(&t, AT(0.3f, 1, 0.3f));
    test_move(&t, AT(4.3f, 1, -2.7f));
    itg_affine drawn = itg_world_matrix_between(t.engine->world, itg_node_with_id(t.engine->world, crate), 0.3f);
    assert_vec3_near(test_origin(&t, crate), itg_v3(4, 0.5f, -3), 1e-3);
    assert_vec3_near(drawn.origin, itg_v3(4, 0.5f, -3), 1e-3);
    assert_false(itg_stage_piece(&t.editor->stage, crate)->strayed);

    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_release(&t);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(an_arrow_drags_along_its_axis_and_keys_change_the_axis_and_the_amount) {
    test_editor t = open_in_3d();
    itg_id crate = add_crate(&t, 0, 0);
    test_click(&t, AT(0, 1, 0));
    float reach = 0.8f * arrow_length(&t);
    test_drag(&t, AT(0, 0.5f + reach, 0), AT(0, 2.5f + reach, 0));
    assert_vec3_near(test_origin(&t, crate), itg_v3(0, 2.5f, 0), 1e-3);

    test_press(&t, AT(reach, 2.5f, 0));
    test_move(&t, AT(reach + 1, 2.5f, 0));
    static const itg_key keys[] = {ITG_KEY_Z, ITG_KEY_1, ITG_KEY_PERIOD, ITG_KEY_5, ITG_KEY_MINUS, ITG_KEY_ENTER};
    for (int i = 0; i < ITG_COUNT(keys); i++)
        test_key(&t, 0, keys[i]);
    test_move(&t, AT(5, 5, 5));
    test_release(&t);
    assert_vec3_near(test_origin(&t, crate), itg_v3(0, 2.5f, -1.5f), 1e-3);

    test_key(&t, 0, ITG_KEY_END);
    assert_vec3_near(test_origin(&t, crate), itg_v3(0, 0.5f, -1.5f), 1e-3);
    test_editor_close(&t);
}

TEST(a_ring_turns_by_single_degrees_past_two_turns_and_one_undo_restores_it) {
    test_editor t = open_in_3d();
    itg_id crate = add_crate(&t, 0, 0);
    test_click(&t, AT(0, 1, 0));
    test_key(&t, 0, ITG_KEY_R);
    uint64_t before = test_saved_bytes(&t);

    /* The ring's angles count from wherever puts 170 on its near side. */
    itg_vec3 middle = {0, 0.5f, 0}, start = itg_scale(itg_normalize(itg_v3(1, 0, 1)), arrow_length(&t));
    test_press(&t, pixel_of(&t, itg_add(middle, start)));
    for (int degrees = 1; degrees <= 740; degrees++) {
        itg_quat turn = itg_quat_from_axis(itg_v3(0, 1, 0), degrees);
        test_move(&t, pixel_of(&t, itg_add(middle, itg_rotate(turn, start))));
        assert_vec3_near(itg_document_matrix(t.engine->document, crate).x, itg_rotate(turn, itg_v3(1, 0, 0)), 1e-3);
    }
    test_release(&t);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(a_new_thing_follows_the_mouse_over_surfaces_until_a_click_or_escape) {
    test_editor t = open_in_3d();
    add_box(&t, itg_v3(4, 1, 0), itg_v3(4, 2, 4));
    uint64_t before = test_saved_bytes(&t);
    for (int keep = 0; keep < 2; keep++) {
        test_move(&t, AT(-3, 0, 2));
        itg_editor_run(t.editor, "Add a crate");
        assert_vec3_near(test_origin(&t, selected(&t)), itg_v3(-3, 0.5f, 2), 1e-3);
        test_move(&t, AT(4, 1, 2));
        assert_vec3_near(test_origin(&t, selected(&t)), itg_v3(4, 1, 2.5f), 1e-3);
        if (keep) {
            test_click(&t, AT(5, 2, 1));
            test_move(&t, AT(0, 0, 0));
            assert_vec3_near(test_origin(&t, selected(&t)), itg_v3(5, 2.5f, 1), 1e-3);
        }
        test_key(&t, keep ? ITG_CTRL : 0, keep ? ITG_KEY_Z : ITG_KEY_ESCAPE);
        assert_ptr_equal(t.editor->tool, &itg_move_tool);
        assert_int_equal(test_saved_bytes(&t), before);
    }
    test_editor_close(&t);
}

TEST(pasting_and_playing_from_here_go_to_the_surface_under_the_mouse) {
    test_editor t = open_in_3d();
    add_box(&t, itg_v3(4, 1, 0), itg_v3(4, 2, 4));
    add_crate(&t, -3, 0);
    test_add(t.engine, 0, "{'name': 'player', 'position': [0, 0, 8], 'capsule_collider': {'height': 2}, 'mover': {}}");
    test_click(&t, AT(-3, 1, 0));
    test_key(&t, ITG_CTRL, ITG_KEY_C);
    test_move(&t, AT(3, 2, 1));
    test_key(&t, ITG_CTRL, ITG_KEY_V);
    assert_vec3_near(test_origin(&t, selected(&t)), itg_v3(3, 2.5f, 1), 1e-3);

    test_move(&t, AT(5, 2, -1));
    test_key(&t, ITG_SHIFT, ITG_KEY_F5);
    itg_node player = itg_find(t.engine->world, ITG_NO_NODE, "player");
    assert_vec3_near(itg_world_position(t.engine->world, player), itg_v3(5, 3.02f, -1), 1e-3);
    test_editor_close(&t);
}

static void drag_with(test_editor *t, itg_mouse_button button, itg_vec2 from, itg_vec2 to) {
    test_move(t, from);
    test_button(t, button, true);
    test_move(t, to);
    test_button(t, button, false);
}

TEST(orbiting_and_zooming_keep_what_is_under_the_mouse_and_panning_carries_it) {
    test_editor t = open_in_3d();
    const itg_view *view = &t.editor->viewport.now.view;
    itg_vec2 was = AT(3, 0, 2);
    itg_vec3 eye = view->position;
    drag_with(&t, ITG_MOUSE_MIDDLE, was, itg_add2(was, itg_v2(200, -40)));
    assert_true(itg_length(itg_sub(view->position, eye)) > 5);
    assert_near(itg_rotate(view->rotation, itg_v3(1, 0, 0)).y, 0, 1e-6);
    test_send(&t, (itg_device_event){ITG_WHEEL_TURNED, .position = was, .motion = {0, 3}});
    assert_near(itg_length2(itg_sub2(AT(3, 0, 2), was)), 0, 0.05);

    t.held = ITG_SHIFT;
    drag_with(&t, ITG_MOUSE_MIDDLE, was, itg_v2(300, 200));
    assert_near(itg_length2(itg_sub2(AT(3, 0, 2), itg_v2(300, 200))), 0, 0.05);
    test_editor_close(&t);
}

TEST(keys_fly_only_while_the_right_button_is_down) {
    test_editor t = open_in_3d();
    const itg_view *view = &t.editor->viewport.now.view;
    itg_vec3 goal = itg_add(view->position, itg_rotate(view->rotation, itg_v3(0, 0, -1.2f)));
    test_move(&t, itg_v2(600, 400));
    test_button(&t, ITG_MOUSE_RIGHT, true);
    test_send(&t, (itg_device_event){ITG_KEY_EVENT, .key = ITG_KEY_W, .label = ITG_KEY_W, .down = true});
    itg_editor_update(t.editor, 0.2);
    test_send(&t, (itg_device_event){ITG_MOUSE_EVENT, .position = t.mouse, .button = ITG_MOUSE_RIGHT});
    itg_editor_update(t.editor, 0.2);
    assert_vec3_near(view->position, goal, 1e-3);
    assert_false(t.editor->wants_menu);
    test_editor_close(&t);
}

TEST(framing_axis_views_and_the_2d_view_all_keep_the_subject_in_sight) {
    test_editor t = open_in_3d();
    itg_id crate = add_crate(&t, 40, 30);
    itg_editor_select_nodes(t.editor, &crate, 1);
    static const itg_key keys[] = {ITG_KEY_F,        ITG_KEY_KEYPAD_7, ITG_KEY_KEYPAD_3,
                                   ITG_KEY_KEYPAD_5, ITG_KEY_F3,       ITG_KEY_F3};
    for (int i = 0; i < ITG_COUNT(keys); i++) {
        test_key(&t, 0, keys[i]);
        assert_true(itg_editor_sees_pixel(t.editor, AT(40, 0.5f, i < 5 ? 30 : 0)));
        assert_int_equal(itg_editor_in_3d(t.editor), i != 4);
    }
    test_editor_close(&t);
}

static void block_out(test_editor *t, itg_key kind, itg_vec3 from, itg_vec3 to) {
    test_key(t, 0, kind);
    test_drag(t, pixel_of(t, from), pixel_of(t, to));
}

static itg_vec3 walk(test_editor *t, itg_vec3 from, itg_vec3 velocity, int ticks) {
    itg_world *world = t->engine->world;
    itg_node walker = test_spawn(t->engine, ITG_NO_NODE,
                                 "{'position': [%f, 0.95, %f], 'mover': {}, 'capsule_collider': {'radius': 0.35, "
                                 "'height': 1.8}}",
                                 from.x, from.z);
    for (int i = 0; i < ticks; i++) {
        itg_mover *mover = itg_get(world, walker, &itg_mover_type);
        mover->velocity = itg_v3(velocity.x, mover->velocity.y, velocity.z);
        test_step(t->engine, 1);
    }
    itg_vec3 feet = itg_sub(itg_world_position(world, walker), itg_v3(0, 0.9f, 0));
    itg_destroy(world, walker);
    return feet;
}

TEST(two_rooms_with_a_doorway_stairs_and_a_ramp_can_be_walked) {
    test_editor t = open_in_3d();
    t.editor->preferences.snap = true;
    test_key(&t, ITG_SHIFT, ITG_KEY_B);
    block_out(&t, ITG_KEY_1, itg_v3(-8, 0, -5), itg_v3(0, 0, 5));
    block_out(&t, ITG_KEY_1, itg_v3(8, 0, -5), itg_v3(0, 0, 5));
    assert_near(walk(&t, itg_v3(-2, 0, 0), itg_v3(2, 0, 0), 100).x, -0.475, 0.02);

    uint64_t before = test_saved_bytes(&t);
    test_key(&t, 0, ITG_KEY_4);
    test_click(&t, AT(0.125f, 1, 0));
    assert_near(height_at(&t, 0, 0), 3, 1e-4);
    assert_near(walk(&t, itg_v3(-2, 0, 0), itg_v3(2, 0, 0), 120).x, 2, 0.05);
    assert_true(walk(&t, itg_v3(-2, 0, 2), itg_v3(2, 0, 0), 120).x < 0);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);

    block_out(&t, ITG_KEY_7, itg_v3(2, 0, -2), itg_v3(4, 0, -3.5f));
    block_out(&t, ITG_KEY_5, itg_v3(7, 0, -4.5f), itg_v3(4, 0, -2));
    block_out(&t, ITG_KEY_6, itg_v3(4.5f, 0, 1), itg_v3(6, 0, -2));
    assert_vec3_near(walk(&t, itg_v3(1, 0, -2.75f), itg_v3(2, 0, 0), 150), itg_v3(6, 1, -2.75f), 0.9);
    assert_near(walk(&t, itg_v3(1, 0, -2.75f), itg_v3(2, 0, 0), 150).y, 1, 0.02);
    assert_near(walk(&t, itg_v3(5.25f, 0, 2), itg_v3(0, 0, -2), 170).y, 1, 0.02);
    test_editor_close(&t);
}

TEST(a_blocks_collider_follows_its_faces_and_the_inspector) {
    test_editor t = open_in_3d();
    t.editor->preferences.snap = true;
    test_key(&t, ITG_SHIFT, ITG_KEY_B);
    block_out(&t, ITG_KEY_7, itg_v3(-1, 0, 3), itg_v3(1, 0, -3));
    test_key(&t, 0, ITG_KEY_V);
    test_drag(&t, AT(-1, 0.5f, 0), AT(-3, 0.5f, 0));
    assert_near(height_at(&t, -2.9f, -2.9f), 1, 1e-4);
    assert_near(height_at(&t, 0.9f, 2.9f), 0.2, 1e-4);
    assert_near(height_at(&t, 1.1f, 0), -9, 0);

    json_t *shape = json_string("box");
    itg_editor_tweak(t.editor, "Edit");
    require(itg_document_set(t.engine->document, selected(&t), "model.shape", shape, NULL));
    itg_editor_end_tweak(t.editor);
    itg_editor_refresh(t.editor);
    assert_near(height_at(&t, 0.9f, 2.9f), 1, 1e-4);
    json_decref(shape);
    test_editor_close(&t);
}

TEST(the_world_tool_lays_sectors_out_over_the_ground) {
    test_editor t = open_in_3d();
    t.editor->preferences.snap = true;
    test_key(&t, ITG_SHIFT, ITG_KEY_W);
    test_drag(&t, AT(2, 0, 1), AT(6, 0, 4));
    test_drag(&t, AT(4, 0, 2), AT(3, 0, -2));
    const itg_sector *sector = itg_atlas_find(itg_document_atlas(t.engine->document), itg_name("sector"));
    require(sector);
    assert_vec3_near(sector->bounds.min, itg_v3(1, -500, -3), 0);
    assert_vec3_near(sector->bounds.max, itg_v3(5, 500, 0), 0);
    test_editor_close(&t);
}

TEST(a_thumbnail_shows_the_nearer_of_a_prefabs_models) {
    itg_engine *engine = test_engine(NULL);
    json_t *nodes =
        test_json("{'a': {'model': {'shape': 'sphere', 'size': 4, 'color': [1, 0, 0]}, 'position': [9, 0, 0]},"
                  " 'b': {'parent': 'a', 'position': [1.5, 1.3, 2.2], 'model': {'color': [0, 1, 0]}}}");
    itg_image image = itg_paint_thumbnail(engine->world, nodes);
    const uint8_t *middle = itg_image_at(&image, ITG_THUMBNAIL_SIDE / 2, ITG_THUMBNAIL_SIDE / 2);
    const uint8_t *side = itg_image_at(&image, 10, ITG_THUMBNAIL_SIDE / 2);
    assert_true(middle[0] == 0 && middle[1] > 100 && side[0] > 100 && side[1] == 0);
    assert_int_equal(itg_image_at(&image, 5, 5)[3], 0);
    assert_null(itg_paint_thumbnail(engine->world, NULL).pixels);
    itg_image_free(&image);
    json_decref(nodes);
    itg_engine_close(engine);
}
