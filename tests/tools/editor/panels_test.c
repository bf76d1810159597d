/* The real widgets, by mouse and keys. Places are those of the default layout. */
#include "core/draw/draw_list.h"
#include "support/editor.h"
#include "tools/editor/panels/dialogs.h"
#include "tools/editor/selecting.h"
#include "tools/editor/shell.h"

static const itg_vec2 name_field = {1150, 52};

/* The position's X, below the heading and, for several nodes, their count. */
static itg_vec2 x_field(int nodes) {
    return itg_v2(1130, nodes > 1 ? 136 : 108);
}

/* `share` is how far down the row. */
static itg_vec2 outliner_row(int row, float share) {
    return itg_v2(100, 68 + 24 * ((float)row + share));
}

TEST(dragging_a_number_sets_it_on_every_selected_node_as_one_step) {
    test_editor t = test_editor_open(NULL, true);
    itg_id first = test_block(&t, 1, 2, 1, 1), second = test_block(&t, 1, 7, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    uint64_t before = test_saved_bytes(&t);

    test_press(&t, x_field(2));
    for (int i = 1; i <= 10; i++)
        test_move(&t, itg_add2(x_field(2), itg_v2(-10.0f * (float)i, 0)));
    test_release(&t);
    assert_vec3_near(test_origin(&t, first), itg_v3(-1, 2, 0), 0.01);
    assert_vec3_near(test_origin(&t, second), itg_v3(-1, 7, 0), 0.01);

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(t.editor->selection.count, 2);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(a_typed_number_is_exact_and_its_keys_are_no_shortcuts) {
    test_editor t = test_editor_open(NULL, true);
    itg_id block = test_block(&t, 1, 2, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_click(&t, x_field(1));
    test_key(&t, 0, ITG_KEY_2);
    test_type(&t, "2.0625");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_vec3_near(test_origin(&t, block), itg_v3(2.0625f, 2, 0), 0);
    assert_int_equal(t.editor->viewport.now.mode, ITG_NODE_HANDLE);

    /* Typing begins from all its digits. */
    test_click(&t, itg_add2(x_field(1), itg_v2(15, 0)));
    test_key(&t, 0, ITG_KEY_END);
    test_type(&t, "1");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_vec3_near(test_origin(&t, block), itg_v3(2.06251f, 2, 0), 0);
    test_editor_close(&t);
}

TEST(what_is_typed_goes_to_the_node_that_was_selected_when_the_field_is_left) {
    test_editor t = test_editor_open(NULL, true);
    itg_id first = test_block(&t, 0, 0, 2, 2), second = test_block(&t, 4, 0, 2, 2);
    test_click(&t, outliner_row(0, 0.5f));
    test_click(&t, name_field);
    test_type(&t, "ledge");
    test_click(&t, test_pixel_at(&t, 5, 1));
    assert_string_equal(itg_editor_name(t.editor, first), "ledge");
    assert_true(itg_editor_has_node(t.editor, second));

    test_click(&t, name_field);
    test_type(&t, "oops");
    test_key(&t, 0, ITG_KEY_ESCAPE);
    assert_string_equal(itg_editor_name(t.editor, second), "brush");

    test_move(&t, test_pixel_at(&t, 0, 5));
    test_click(&t, itg_add2(name_field, itg_v2(20, 0)));
    test_type(&t, "wall");
    test_key(&t, ITG_CTRL, ITG_KEY_S);
    assert_string_equal(itg_editor_name(t.editor, second), "wall");
    assert_false(itg_document_unsaved(t.engine->document));
    test_editor_close(&t);
}

TEST(the_hero_has_the_keys_except_while_a_field_does) {
    itg_path folder = test_game();
    test_write(folder.text, "game.json", "{\"format\": 1, \"actions\": {\"jump\": [\"key:space\"]}}");
    test_editor t = test_editor_open(folder.text, true);
    itg_app_set_paused(t.app, false);

    for (int typing = 0; typing < 2; typing++) {
        test_send(&t, (itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_SPACE, ITG_KEY_SPACE, .down = true});
        test_frame(&t);
        assert_int_equal(itg_action_down(t.engine->world, 1, 0), !typing);
        test_send(&t, (itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_SPACE, ITG_KEY_SPACE});
        test_click(&t, outliner_row(-1, 0.3f));
    }
    test_editor_close(&t);
}

TEST(outliner_rows_are_dragged_before_into_and_out_of_others) {
    test_editor t = test_editor_open(NULL, true);
    itg_id first = test_add(t.engine, 0, "{}"), second = test_add(t.engine, 0, "{}");
    test_drag(&t, outliner_row(1, 0.5f), outliner_row(0, 0.1f));
    assert_int_equal(t.editor->stage.pieces.items[0].id, second);

    test_drag(&t, outliner_row(0, 0.5f), outliner_row(1, 0.5f));
    assert_int_equal(itg_document_node(t.engine->document, second)->parent, first);
    test_drag(&t, outliner_row(1, 0.5f), outliner_row(9, 0));
    assert_int_equal(itg_document_node(t.engine->document, second)->parent, 0);
    test_editor_close(&t);
}

TEST(the_palette_runs_what_is_typed_even_between_two_frames) {
    test_editor t = test_editor_open(NULL, true);
    test_send(&t, (itg_device_event){ITG_KEY_EVENT, ITG_CTRL, ITG_KEY_P, ITG_KEY_P, .down = true});
    test_send(&t, (itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_P, ITG_KEY_P});
    test_send(&t, (itg_device_event){ITG_TEXT_TYPED, .text = "add blk"});
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_int_equal(t.editor->stage.pieces.count, 1);
    assert_non_null(t.editor->stage.pieces.items[0].mesh);
    test_editor_close(&t);
}

TEST(a_dialog_waits_for_its_own_enter_when_the_palette_opens_it) {
    test_editor t = test_editor_open(NULL, true);
    test_key(&t, ITG_CTRL, ITG_KEY_P);
    test_type(&t, "new level");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_ptr_equal(t.editor->dialog, itg_new_level_dialog);
    test_type(&t, "cave");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(itg_world_level(t.engine->world), "cave");
    test_editor_close(&t);
}

TEST(renaming_replaces_the_name_each_time_and_a_shortcuts_letter_is_not_typed) {
    test_editor t = test_editor_open(NULL, true);
    itg_id block = test_block(&t, 0, 0, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    for (int i = 0; i < 2; i++) {
        test_send(&t, (itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_F2, ITG_KEY_F2, .down = true});
        test_type(&t, "x");
        test_send(&t, (itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_F2, ITG_KEY_F2});
        test_type(&t, "ledge");
        test_key(&t, 0, ITG_KEY_ENTER);
        assert_string_equal(itg_editor_name(t.editor, block), "ledge");
    }
    test_editor_close(&t);
}

static double speed_of(const test_editor *t, itg_id id) {
    const json_t *script = json_object_get(itg_document_node(t->engine->document, id)->data, "script");
    return json_number_value(json_object_get(json_object_get(script, "props"), "speed"));
}

TEST(a_prop_of_an_instance_is_overridden_and_reverted_from_its_label) {
    itg_path folder = test_game();
    test_write(folder.text, "scripts/bat.lua", "return {props = {speed = 2.5}}\n");
    test_editor t = test_editor_open(folder.text, true);
    itg_id bat = test_add(t.engine, 0, "{'script': {'file': 'scripts/bat.lua', 'props': {'speed': 4}}}");
    require(itg_document_make_prefab(t.engine->document, bat, "prefabs/bat.json", NULL));
    test_key(&t, ITG_CTRL, ITG_KEY_A);

    const float row = 310;
    test_drag(&t, itg_v2(1200, row), itg_v2(1100, row));
    assert_near(speed_of(&t, bat), 2, 0.01);
    assert_true(itg_document_overridden(t.engine->document, bat, "script.props.speed"));

    test_move(&t, itg_v2(1010, row));
    test_button(&t, ITG_MOUSE_RIGHT, true);
    test_button(&t, ITG_MOUSE_RIGHT, false);
    test_click(&t, itg_v2(1060, row + 16));
    assert_near(speed_of(&t, bat), 4, 0);
    test_editor_close(&t);
}

TEST(a_group_made_a_prefab_takes_its_name) {
    test_editor t = test_editor_open(NULL, true);
    test_block(&t, 0, 0, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_key(&t, ITG_CTRL, ITG_KEY_G);
    uint64_t before = test_saved_bytes(&t);

    t.editor->dialog = itg_make_prefab_dialog;
    test_frame(&t);
    test_frame(&t);
    test_type(&t, "arch");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(itg_editor_name(t.editor, t.editor->owners.items[0]), "arch");

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

static const json_t *component_of(const test_editor *t, itg_id id, const char *name) {
    return json_object_get(itg_document_node(t->engine->document, id)->data, name);
}

static void choose_by_typing(test_editor *t, itg_vec2 button, const char *text) {
    test_click(t, button);
    test_type(t, text);
    test_key(t, 0, ITG_KEY_ENTER);
}

TEST(a_component_and_a_file_are_found_by_typing) {
    itg_path folder = test_game();
    test_write(folder.text, "scripts/combat.lua", "return {}\n");
    test_write(folder.text, "scripts/foes/bat.lua", "return {}\n");
    test_editor t = test_editor_open(folder.text, true);
    itg_id node = test_add(t.engine, 0, "{}");
    test_click(&t, outliner_row(0, 0.5f));

    choose_by_typing(&t, itg_v2(1135, 200), "scri");
    assert_non_null(component_of(&t, node, "script"));

    choose_by_typing(&t, itg_v2(1259, 226), "bat");
    assert_string_equal(json_string_value(json_object_get(component_of(&t, node, "script"), "file")),
                        "scripts/foes/bat.lua");
    assert_int_equal(t.editor->stage.pieces.count, 1);
    test_editor_close(&t);
}

TEST(a_list_opens_under_its_field_wherever_that_is_clicked) {
    test_editor t = test_editor_open(NULL, true);
    itg_id lamp = test_add(t.engine, 0, "{'light': {}}");
    test_click(&t, outliner_row(0, 0.5f));
    test_click(&t, itg_v2(1260, 216));
    test_click(&t, itg_v2(1130, 280));
    assert_string_equal(json_string_value(json_object_get(component_of(&t, lamp, "light"), "kind")), "spot");
    test_editor_close(&t);
}

TEST(a_rectangle_takes_two_rows_so_that_its_digits_show) {
    test_editor t = test_editor_open(NULL, true);
    itg_id camera = test_add(t.engine, 0, "{'camera': {}}");
    test_click(&t, outliner_row(0, 0.5f));
    choose_by_typing(&t, itg_v2(1230, 366), "0.25");
    const json_t *viewport = json_object_get(component_of(&t, camera, "camera"), "viewport");
    assert_near(json_number_value(json_array_get(viewport, 3)), 0.25, 0);
    test_editor_close(&t);
}

static int vertices_of_the_game(test_editor *t) {
    test_frame(t);
    itg_canvas_begin_frame(t->canvas, 1280, 720);
    itg_editor_draw_game(t->editor, t->canvas);
    return itg_canvas_finish(t->canvas).vertex_count;
}

TEST(what_a_script_draws_shows_when_it_is_placed_in_a_paused_game) {
    itg_path folder = test_game();
    test_write(folder.text, "spark.lua",
               "return {props = {size = 1}, draw = function(self, canvas)\n"
               "canvas:circle(self.node.position, self.size) end}\n");
    test_write(folder.text, "needy.lua",
               "return {start = function(self) self.size = 1 end,\n"
               "draw = function(self, canvas) canvas:circle({0, 0}, self.size * 1) end}\n");
    test_editor t = test_editor_open(folder.text, true);
    test_add(t.engine, 0, "{'script': {'file': 'spark.lua'}}");
    test_add(t.engine, 0, "{'script': {'file': 'needy.lua'}}");
    test_key(&t, 0, ITG_KEY_PERIOD);
    int two = vertices_of_the_game(&t);
    require(two > 0);

    test_add(t.engine, 0, "{'script': {'file': 'spark.lua'}}");
    test_add(t.engine, 0, "{'script': {'file': 'needy.lua'}}");
    itg_editor_refresh(t.editor);
    uint64_t before = test_hash(t.engine->world);
    assert_int_equal(vertices_of_the_game(&t), two / 2 * 3);
    assert_int_equal(test_hash(t.engine->world), before);

    test_key(&t, 0, ITG_KEY_PERIOD);
    assert_int_equal(vertices_of_the_game(&t), two * 2);
    test_editor_close(&t);
}

TEST(a_panel_is_resized_by_its_edge) {
    test_editor t = test_editor_open(NULL, true);
    test_drag(&t, itg_v2(990, 400), itg_v2(900, 400));
    assert_near(t.editor->preferences.inspector_width, 380, 0);
    assert_near(t.editor->room.x + t.editor->room.width, 900, 0);
    test_editor_close(&t);
}

TEST(the_middle_stays_free_in_a_small_window) {
    test_editor t = test_editor_open(NULL, true);
    itg_app_free(t.app);
    t.app = itg_app_new(
        t.engine,
        (itg_app_def){.headless = true, .width = 640, .height = 360, .editor = &itg_standard_editor, .edit = true},
        NULL);
    t.editor = itg_shell_editor(itg_app_editor(t.app));
    test_frame(&t);

    itg_rect room = t.editor->room;
    require(room.x < 160 && room.x + room.width > 460 && room.y < 40 && room.y + room.height > 330);
    test_editor_close(&t);
}

TEST(closing_with_unsaved_work_asks_even_when_the_editor_is_shut) {
    test_editor t = test_editor_open(NULL, true);
    test_block(&t, 0, 0, 1, 1);
    test_key(&t, 0, ITG_KEY_F1);
    for (int saving = 0; saving < 2; saving++) {
        test_send(&t, (itg_device_event){ITG_CLOSE_REQUESTED});
        assert_true(itg_app_frame(t.app));
        assert_ptr_equal(t.editor->dialog, itg_unsaved_dialog);
        test_key(&t, 0, saving ? ITG_KEY_ENTER : ITG_KEY_ESCAPE);
        assert_int_equal(itg_document_unsaved(t.engine->document), !saving);
        assert_int_equal(itg_app_frame(t.app), !saving);
    }
    test_editor_close(&t);
}

TEST(unsaved_work_is_offered_back_and_never_applied_unasked) {
    test_editor t = test_editor_open(NULL, true);
    itg_id block = test_block(&t, 0, 0, 1, 1);
    itg_path folder = t.folder;
    test_editor_close(&t);

    for (int accepting = 0; accepting < 2; accepting++) {
        t = test_editor_open(folder.text, true);
        assert_ptr_equal(t.editor->dialog, itg_recovery_dialog);
        test_key(&t, 0, accepting ? ITG_KEY_ENTER : ITG_KEY_ESCAPE);
        assert_int_equal(itg_document_node(t.engine->document, block) != NULL, accepting);
        test_editor_close(&t);
    }
}

TEST(recovering_goes_to_the_level_that_the_work_is_in) {
    test_editor t = test_editor_open(NULL, true);
    require(itg_editor_create_level(t.editor, "cave", false, NULL));
    itg_id block = test_block(&t, 0, 0, 1, 1);
    itg_path folder = t.folder;
    test_editor_close(&t);

    t = test_editor_open(folder.text, true);
    assert_string_equal(itg_world_level(t.engine->world), "main");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(itg_world_level(t.engine->world), "cave");
    assert_non_null(itg_document_node(t.engine->document, block));
    test_editor_close(&t);
}

TEST(a_change_on_disk_over_unsaved_edits_is_a_question) {
    test_editor t = test_editor_open(NULL, true);
    test_block(&t, 0, 0, 1, 1);
    test_write(t.folder.text, "levels/main/sectors/main.json",
               "{\"format\": 1, \"rooms\": {\"main\": {}}, \"nodes\": {\"00000000000000aa\": {\"name\": \"theirs\"}}}");
    itg_engine_poll(t.engine);
    test_frame(&t);
    assert_ptr_equal(t.editor->dialog, itg_conflict_dialog);
    assert_int_equal(t.editor->stage.pieces.count, 1);

    /* Putting it off does not let a save decide it. */
    test_key(&t, 0, ITG_KEY_ESCAPE);
    assert_null(t.editor->dialog);
    test_key(&t, ITG_CTRL, ITG_KEY_S);
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_int_equal(t.editor->stage.pieces.count, 2);
    test_editor_close(&t);
}

TEST(a_script_that_stops_compiling_is_shown_with_its_file_and_line) {
    itg_path folder = test_game();
    test_write(folder.text, "scripts/bat.lua", "return {props = {speed = 2.5}}\n");
    test_editor t = test_editor_open(folder.text, true);
    test_add(t.engine, 0, "{'script': {'file': 'scripts/bat.lua'}}");
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_step(t.engine, 1);

    test_write(folder.text, "scripts/bat.lua", "local bat = {}\nfunction bat:update( end\nreturn bat\n");
    itg_engine_poll(t.engine);
    test_key(&t, 0, ITG_KEY_PERIOD);
    test_frame(&t);
    assert_int_equal(t.editor->notice.severity, ITG_PROBLEM);
    assert_contains(t.editor->notice.text.message, "scripts/bat.lua:2:");
    test_editor_close(&t);
}

TEST(showing_every_component_and_table_changes_nothing) {
    test_editor t = test_editor_open(NULL, true);
    for (int i = 0; i < itg_type_count(t.engine->registry); i++) {
        itg_id id = test_add(t.engine, 0, "{}");
        json_t *fields = json_object();
        itg_error error;
        assert_ok(itg_document_set(t.engine->document, id, itg_type_at(t.engine->registry, i)->name, fields, &error),
                  error);
        json_decref(fields);

        int revision = itg_document_revision(t.engine->document);
        itg_editor_select_nodes(t.editor, &id, 1);
        t.editor->dialog = i == 1 ? itg_settings_dialog : i == 3 ? itg_preferences_dialog : NULL;
        test_frame(&t);
        assert_int_equal(itg_document_revision(t.engine->document), revision);
    }
    test_editor_close(&t);
}

TEST(a_closed_editor_allocates_nothing) {
    itg_engine *engine = test_engine(NULL);
    test_add(engine, 0, "{}");
    itg_app *app = itg_app_new(engine, (itg_app_def){.headless = true, .editor = &itg_standard_editor}, NULL);
    itg_app_frame(app);

    itg_memory_use before = itg_memory_of(ITG_OWNER_EDITOR);
    for (int i = 0; i < 20; i++) {
        itg_app_send(app, &(itg_device_event){ITG_KEY_EVENT, 0, ITG_KEY_B, ITG_KEY_B, i % 2});
        itg_app_frame(app);
    }
    assert_int_equal(itg_memory_of(ITG_OWNER_EDITOR).calls, before.calls);
    require(before.bytes < 100000);
    itg_app_free(app);
    itg_engine_close(engine);
}
