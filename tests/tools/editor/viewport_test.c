#include "integral/physics.h"
#include "sim/content/camera.h"
#include "support/editor.h"
#include "tools/editor/selecting.h"

#define AT(x, y) test_pixel_at(&t, x, y)
#define assert_at(point, x, y) assert_vec3_near(point, itg_v3(x, y, 0), 1e-3)

static float ground_height(const test_editor *t, float x) {
    itg_hit hit;
    require(itg_raycast(t->engine->world, itg_v3(x, 20, 0), itg_v3(0, -1, 0), 100, ITG_ANY_SOLID, &hit));
    return hit.point.y;
}

TEST(a_corner_is_dragged_with_no_mode_chosen_and_collision_follows_each_frame) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 1);
    uint64_t before = test_saved_bytes(&t);

    test_press(&t, AT(4, 1));
    for (int height = 2; height <= 5; height++) {
        test_move(&t, AT(4, (float)height));
        assert_near(ground_height(&t, 2), (1 + height) / 2.0, 1e-3);
    }
    test_release(&t);
    assert_at(test_vertex(&t, ledge, 3), 4, 5);

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_near(ground_height(&t, 2), 1, 1e-3);
    assert_int_equal(t.editor->selection.count, 0);
    assert_int_equal(test_saved_bytes(&t), before);
    test_key(&t, ITG_CTRL, ITG_KEY_Y);
    assert_near(ground_height(&t, 2), 3, 1e-3);
    assert_true(itg_selection_has(&t.editor->selection, itg_vertex_key(ledge, 3)));
    test_editor_close(&t);
}

TEST(a_whole_drag_between_two_frames_is_not_lost) {
    test_editor t = test_editor_open(NULL, true);
    itg_id ledge = test_block(&t, 0, 0, 4, 1);
    test_send(&t, (itg_device_event){ITG_MOUSE_EVENT, .position = AT(4, 1), .down = true});
    test_send(&t, (itg_device_event){ITG_MOUSE_EVENT, .position = AT(5, 3)});
    assert_at(test_vertex(&t, ledge, 3), 5, 3);
    test_editor_close(&t);
}

TEST(a_drag_that_would_cross_the_outline_keeps_the_last_valid_shape) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 2);
    test_press(&t, AT(4, 2));
    test_move(&t, AT(2, 1.5f));
    test_move(&t, AT(-3, 1));
    test_release(&t);
    assert_at(test_vertex(&t, ledge, 3), 2, 1.5f);
    assert_contains(t.editor->notice.text.message, "last valid shape");
    test_editor_close(&t);
}

TEST(drags_snap_to_the_grid_and_ctrl_does_the_opposite) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0.1f, 0, 4, 1);
    t.editor->preferences.snap = true;
    test_drag(&t, AT(4.1f, 1), AT(5.4f, 2.1f));
    assert_at(test_vertex(&t, ledge, 3), 5.5f, 2);

    t.held = ITG_CTRL;
    test_drag(&t, AT(5.5f, 2), AT(5.8f, 2.4f));
    assert_at(test_vertex(&t, ledge, 3), 5.8f, 2.4f);
    test_editor_close(&t);
}

TEST(escape_takes_a_drag_back_and_leaves_no_step) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 2);
    uint64_t before = test_saved_bytes(&t);
    test_press(&t, AT(1, 1));
    test_move(&t, AT(3, 4));
    assert_at(test_origin(&t, ledge), 2, 3);

    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_move(&t, AT(5, 5));
    test_release(&t);
    assert_int_equal(t.editor->selection.count, 0);
    assert_string_not_equal(itg_document_undo_label(t.engine->document), "Move");
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(each_selection_change_is_one_step_that_leaves_the_game_saved) {
    test_editor t = test_editor_open(NULL, false);
    itg_id first = test_block(&t, 0, 0, 2, 2), second = test_block(&t, 4, 0, 2, 2);
    test_saved_bytes(&t);
    test_click(&t, AT(0.5f, 0.5f));
    t.held = ITG_SHIFT;
    test_click(&t, AT(5, 1));
    t.held = 0;
    test_key(&t, 0, ITG_KEY_2);
    assert_int_equal(t.editor->selection.count, 0);
    assert_false(itg_document_unsaved(t.engine->document));

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(t.editor->viewport.now.mode, ITG_NODE_HANDLE);
    assert_true(itg_editor_has_node(t.editor, first) && itg_editor_has_node(t.editor, second));
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_true(itg_editor_has_node(t.editor, first) && !itg_editor_has_node(t.editor, second));
    test_key(&t, ITG_CTRL | ITG_SHIFT, ITG_KEY_Z);
    assert_true(itg_editor_has_node(t.editor, second));
    test_editor_close(&t);
}

TEST(a_vertex_shared_by_selected_edges_or_triangles_moves_once) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 4);
    test_key(&t, 0, ITG_KEY_3);
    test_click(&t, AT(2, 4));
    t.held = ITG_SHIFT;
    test_drag(&t, AT(4, 2), AT(5, 3));
    assert_at(test_vertex(&t, ledge, 1), 0, 0);
    assert_at(test_vertex(&t, ledge, 2), 5, 1);
    assert_at(test_vertex(&t, ledge, 3), 5, 5);
    assert_at(test_vertex(&t, ledge, 4), 1, 5);

    t.held = 0;
    test_key(&t, 0, ITG_KEY_4);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_drag(&t, AT(3, 2), AT(1, 2));
    assert_at(test_vertex(&t, ledge, 1), -2, 0);
    assert_at(test_vertex(&t, ledge, 2), 3, 1);
    assert_at(test_vertex(&t, ledge, 3), 3, 5);
    test_editor_close(&t);
}

TEST(a_mesh_keeps_its_ids_and_colours_when_a_vertex_moves) {
    test_editor t = test_editor_open(NULL, false);
    itg_id mesh =
        test_add(t.engine, 0,
                 "{'angle': 90, 'scale': 2, 'brush': {'mesh': {'vertices': [{'id': 9, 'position': [0, 0]}, {'id': 4, "
                 "'position': [2, 0], 'color': [1, 0, 0]}, {'id': 70, 'position': [0, 2]}], 'faces': [{'id': 5, "
                 "'corners': [9, 4, 70]}]}}}");
    test_drag(&t, AT(0, 4), AT(1, 6));
    assert_at(test_vertex(&t, mesh, 4), 1, 6);
    assert_at(test_vertex(&t, mesh, 70), -4, 0);
    assert_near(itg_stage_piece(&t.editor->stage, mesh)->mesh->vertices[1].color.g, 0, 0);
    test_editor_close(&t);
}

TEST(a_deleted_selection_cannot_be_dragged) {
    test_editor t = test_editor_open(NULL, false);
    itg_id ledge = test_block(&t, 0, 0, 4, 4);
    test_key(&t, 0, ITG_KEY_2);
    test_click(&t, AT(4, 4));
    test_key(&t, 0, ITG_KEY_DELETE);
    assert_int_equal(itg_stage_piece(&t.editor->stage, ledge)->mesh->vertex_count, 3);

    uint64_t deleted = test_saved_bytes(&t);
    test_drag(&t, AT(4, 4), AT(6, 6));
    test_key(&t, 0, ITG_KEY_RIGHT);
    assert_int_equal(t.editor->selection.count, 0);
    assert_int_equal(test_saved_bytes(&t), deleted);
    test_editor_close(&t);
}

TEST(changing_mode_or_deleting_in_the_middle_of_a_drag_ends_it) {
    static const char *const commands[] = {"Edge mode", "Delete"};
    for (int i = 0; i < ITG_COUNT(commands); i++) {
        test_editor t = test_editor_open(NULL, false);
        test_block(&t, 0, 0, 4, 4);
        test_press(&t, AT(4, 4));
        test_move(&t, AT(5, 5));
        itg_editor_run(t.editor, commands[i]);

        uint64_t interrupted = test_saved_bytes(&t);
        test_move(&t, AT(7, 7));
        test_release(&t);
        assert_int_equal(t.editor->selection.count, 0);
        assert_int_equal(test_saved_bytes(&t), interrupted);
        assert_non_null(itg_document_undo_label(t.engine->document));
        test_editor_close(&t);
    }
}

TEST(a_node_that_dies_or_is_removed_in_the_middle_of_a_drag_leaves_the_rest_moving) {
    test_editor t = test_editor_open(NULL, false);
    itg_id dies = test_block(&t, 0, 0, 2, 2), goes = test_block(&t, 4, 0, 2, 2), stays = test_block(&t, 8, 0, 2, 2);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_press(&t, AT(4.5f, 0.5f));
    test_move(&t, AT(4.5f, 1.5f));

    itg_destroy(t.engine->world, itg_node_with_id(t.engine->world, dies));
    require(itg_document_remove(t.engine->document, goes, NULL));
    test_move(&t, AT(4.5f, 3.5f));
    test_release(&t);
    assert_at(test_origin(&t, dies), 0, 3);
    assert_at(test_origin(&t, stays), 8, 3);
    assert_int_equal(t.editor->selection.count, 2);
    test_editor_close(&t);
}

TEST(a_child_that_is_selected_with_its_parent_moves_once) {
    test_editor t = test_editor_open(NULL, false);
    itg_id parent = test_block(&t, 0, 0, 3, 3), child = test_add(t.engine, parent, "{'position': [5, 0]}");
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_drag(&t, AT(1, 1), AT(2, 1));
    assert_at(test_origin(&t, child), 6, 0);
    test_editor_close(&t);
}

TEST(a_part_of_a_prefab_stands_for_its_instance_until_it_is_clicked_again) {
    test_editor t = test_editor_open(NULL, false);
    itg_id lamp = test_add(t.engine, 0, "{}");
    test_add(t.engine, lamp, "{'name': 'shade', 'brush': {'points': [[0, 0], [5, 0], [0, 5]]}}");
    require(itg_document_make_prefab(t.engine->document, lamp, "prefabs/lamp.json", NULL));

    test_drag(&t, AT(1, 1), AT(2, 1));
    assert_at(test_origin(&t, lamp), 1, 0);
    test_click(&t, AT(2, 1));
    assert_true(itg_editor_has_node(t.editor, lamp));
    test_click(&t, AT(2, 1));
    assert_string_equal(itg_editor_name(t.editor, t.editor->owners.items[0]), "shade");
    test_editor_close(&t);
}

TEST(a_click_goes_through_the_clear_part_of_a_sprite) {
    test_editor t = test_editor_open(NULL, false);
    itg_image image = itg_image_new(2, 2);
    itg_image_at(&image, 1, 0)[3] = 255;
    require(itg_image_save(&image, itg_path_join(t.folder.text, "tree.png").text, NULL));
    itg_image_free(&image);

    itg_id ground = test_block(&t, -9, -5, 18, 10),
           tree = test_add(t.engine, 0, "{'sprite': {'image': 'tree.png', 'size': 8}}");
    static const itg_vec2 quarters[] = {{-2, 2}, {2, 2}, {2, -2}, {-2, -2}};
    for (int i = 0; i < ITG_COUNT(quarters); i++) {
        test_click(&t, AT(quarters[i].x, quarters[i].y));
        assert_true(itg_editor_has_node(t.editor, i == 1 ? tree : ground));
    }
    test_editor_close(&t);
}

TEST(a_drag_too_heavy_to_follow_live_lands_on_release) {
    test_editor t = test_editor_open(NULL, false);
    itg_id first = test_block(&t, 0, 0, 3, 3), last = 0;
    for (int i = 0; i < 300; i++)
        last = test_add(t.engine, 0, "{'position': [%d, -5]}", i);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_press(&t, AT(1, 1));
    test_move(&t, AT(2, 3));
    assert_at(test_origin(&t, first), 0, 0);
    test_release(&t);
    assert_at(test_origin(&t, last), 300, -3);
    test_editor_close(&t);
}

TEST(the_ring_turns_on_past_a_half_turn_and_one_undo_restores_it) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, -1, -1, 2, 2);
    uint64_t before = test_saved_bytes(&t);
    test_click(&t, AT(0.4f, 0.4f));
    test_key(&t, 0, ITG_KEY_R);

    test_press(&t, AT(1.6f, 0));
    for (int degrees = 10; degrees <= 740; degrees += 10) {
        itg_vec2 way = itg_direction(degrees);
        test_move(&t, AT(1.6f * way.x, 1.6f * way.y));
        assert_at(test_vertex(&t, block, 3), way.x - way.y, way.x + way.y);
    }
    test_release(&t);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(several_nodes_scale_about_their_middle_along_one_knob) {
    test_editor t = test_editor_open(NULL, false);
    itg_id left = test_block(&t, -5, -1, 1, 2), right = test_block(&t, 4, -1, 1, 2);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_key(&t, 0, ITG_KEY_E);
    test_drag(&t, AT(1.6f, 0), AT(3.2f, 0));
    assert_at(test_vertex(&t, left, 1), -10, -1);
    assert_at(test_vertex(&t, right, 4), 8, 1);
    test_editor_close(&t);
}

TEST(a_thing_on_a_parallax_layer_is_edited_where_it_appears_at_any_zoom) {
    for (int zoom = -1; zoom <= 1; zoom++) {
        test_editor t = test_editor_open(NULL, false);
        itg_id layer = test_add(t.engine, 0, "{'layer': {'parallax': 0.5}}");
        itg_id marker =
            test_add(t.engine, layer, "{'position': [30, 0], 'brush': {'points': [[0, 0], [4, 0], [0, 4]]}}");
        t.editor->viewport.now.view = itg_flat_view(itg_v2(60, 0), ldexpf(18, zoom), t.editor->frame);

        test_drag(&t, itg_v2(640, 360), AT(59, -1));
        assert_at(test_vertex(&t, marker, 1), 29, -1);
        test_editor_close(&t);
    }
}

TEST(the_filter_hiding_and_locking_keep_the_mouse_off_and_change_no_file) {
    test_editor t = test_editor_open(NULL, false);
    itg_id layer = test_add(t.engine, 0, "{'position': [0, 0, -1], 'layer': {}}");
    itg_id back = test_add(t.engine, layer, "{'brush': {'points': [[-5, -5], [9, -5], [0, 9]]}}"),
           front = test_block(&t, 0, 0, 3, 3);
    test_saved_bytes(&t);

    static const itg_key marks[] = {ITG_KEY_H, ITG_KEY_L};
    for (int i = 0; i < ITG_COUNT(marks); i++) {
        test_click(&t, AT(1, 1));
        assert_true(itg_editor_has_node(t.editor, front));
        test_key(&t, 0, marks[i]);
        test_click(&t, AT(2, 1));
        assert_true(itg_editor_has_node(t.editor, back));
        test_key(&t, ITG_SHIFT, marks[i]);
    }

    t.editor->viewport.now.layer = layer;
    test_click(&t, AT(1, 2));
    assert_true(itg_editor_has_node(t.editor, back));
    t.editor->viewport.now.without_kinds = 1 << ITG_BRUSH_PIECE;
    test_click(&t, AT(1, 0.5f));
    assert_int_equal(t.editor->selection.count, 0);
    assert_false(itg_document_unsaved(t.engine->document));
    test_editor_close(&t);
}

TEST(handles_keep_their_size_on_screen_and_follow_the_preference_at_once) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, 0, 0, 40, 40);
    for (int height = 2; height < 200; height *= 3) {
        t.editor->viewport.now.view.height = (float)height;
        t.editor->preferences.handle_size = 8;
        test_move(&t, itg_v2(640 - 12, 360));
        assert_int_equal(t.editor->gesture.hovered.key.owner, 0);
        t.editor->preferences.handle_size = 20;
        test_frame(&t);
        assert_int_equal(t.editor->gesture.hovered.key.kind, ITG_VERTEX_HANDLE);
    }
    test_editor_close(&t);
}

TEST(zooming_keeps_what_is_under_the_cursor_and_panning_carries_it) {
    test_editor t = test_editor_open(NULL, false);
    itg_vec2 spot = AT(7, -3);
    test_move(&t, spot);
    test_send(&t, (itg_device_event){ITG_WHEEL_TURNED, .position = spot, .motion = {0, 3}});
    require(t.editor->viewport.now.view.height < 12);
    assert_near(itg_length2(itg_sub2(AT(7, -3), spot)), 0, 0.01);

    for (itg_mouse_button button = ITG_MOUSE_RIGHT; button <= ITG_MOUSE_MIDDLE; button++) {
        test_button(&t, button, true);
        test_move(&t, itg_add2(t.mouse, itg_v2(-130, -55)));
        test_button(&t, button, false);
        assert_near(itg_length2(itg_sub2(AT(7, -3), t.mouse)), 0, 0.01);
    }
    test_editor_close(&t);
}

TEST(a_corner_stays_under_the_mouse_in_a_turned_view_and_in_perspective) {
    static const char *const cameras[] = {"'angle': 30, 'camera': {'height': 20}", "'camera': {'fov': 70}"};
    for (int i = 0; i < ITG_COUNT(cameras); i++) {
        test_editor t = test_editor_open(NULL, false);
        itg_id ledge = test_block(&t, 0, 0, 4, 2);
        test_add(t.engine, 0, "{'position': [1, 1, 12], %s}", cameras[i]);
        test_key(&t, 0, ITG_KEY_HOME);
        test_drag(&t, AT(4, 2), AT(6, 3));
        assert_at(test_vertex(&t, ledge, 3), 6, 3);

        /* To both ends of the zoom, and back. */
        for (int turn = 0; turn < 24; turn++) {
            test_send(&t,
                      (itg_device_event){ITG_WHEEL_TURNED, .position = t.mouse, .motion = {0, turn < 12 ? -20 : 20}});
            test_frame(&t);
        }
        test_key(&t, 0, ITG_KEY_F);
        assert_near(itg_length2(itg_sub2(AT(6, 3), itg_v2(640, 365))), 0, 1);
        test_editor_close(&t);
    }
}

TEST(opening_leaves_everything_where_the_games_camera_had_it) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_F1);
    assert_false(t.editor->open);
    test_add(t.engine, 0, "{'position': [31, 7, 10], 'camera': {'height': 5, 'viewport': [0.5, 0.1, 0.5, 0.6]}}");
    test_key(&t, 0, ITG_KEY_F1);

    itg_vec2 in_game;
    itg_view view = itg_camera_view(t.engine->world, itg_active_camera(t.engine->world), itg_v2(1280, 720), 1);
    require(itg_view_project(&view, itg_v3(33, 8, 0), &in_game));
    assert_near(itg_length2(itg_sub2(AT(33, 8), in_game)), 0, 0.01);
    test_editor_close(&t);
}

TEST(a_brush_is_drawn_corner_by_corner_or_as_a_rectangle) {
    test_editor t = test_editor_open(NULL, false);
    t.editor->preferences.snap = true;
    test_key(&t, 0, ITG_KEY_B);
    static const itg_vec2 corners[] = {{1.1f, 1}, {5, 0.9f}, {9, 8}, {3, 3}, {1, 1}};
    for (int i = 0; i < ITG_COUNT(corners); i++) {
        test_click(&t, AT(corners[i].x, corners[i].y));
        if (i == 2)
            test_key(&t, 0, ITG_KEY_BACKSPACE);
    }
    assert_int_equal(t.editor->stage.pieces.count, 1);
    assert_near(ground_height(&t, 4), 2, 1e-3);

    test_key(&t, 0, ITG_KEY_B);
    test_drag(&t, AT(-2, 2.1f), AT(-6, -1));
    assert_near(ground_height(&t, -5.9f), 2, 1e-3);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(t.editor->stage.pieces.count, 1);
    test_editor_close(&t);
}

TEST(a_fallen_crate_has_a_ghost_which_is_what_moves_and_is_saved) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, -8, -3, 16, 1);
    itg_id crate = test_add(t.engine, 0, "{'position': [0, 5], 'body': {'plane': true}, 'box_collider': {'size': 2}}");
    itg_world *world = t.engine->world;
    test_step(t.engine, 200);
    test_frame(&t);
    assert_true(itg_stage_piece(&t.editor->stage, crate)->strayed);

    test_click(&t, AT(0.5f, -0.5f));
    assert_true(itg_editor_has_node(t.editor, crate));
    test_key(&t, ITG_SHIFT, ITG_KEY_K);
    assert_at(itg_world_position(world, itg_node_with_id(world, crate)), 0, 5);

    test_step(t.engine, 200);
    test_drag(&t, AT(0.5f, 5.5f), AT(3.5f, 5.5f));
    assert_at(test_origin(&t, crate), 3, 5);
    test_step(t.engine, 200);
    test_key(&t, 0, ITG_KEY_K);
    assert_vec3_near(test_origin(&t, crate), itg_v3(3, -1, 0), 0.05);
    test_editor_close(&t);
}
