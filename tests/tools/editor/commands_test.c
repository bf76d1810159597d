#include "sim/content/camera.h"
#include "support/editor.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/tools.h"
#include "tools/editor/tree.h"

#define AT(x, y) test_pixel_at(&t, x, y)
#define assert_at(point, x, y) assert_vec3_near(point, itg_v3(x, y, 0), 1e-3)

static itg_id target_of(const test_editor *t, itg_id id) {
    itg_camera camera;
    require(itg_document_component(t->engine->document, id, &itg_camera_type, &camera));
    return camera.target.id;
}

TEST(no_two_commands_share_a_name_or_a_key_and_none_takes_the_heros) {
    test_editor t = test_editor_open(NULL, false);
    itg_each (command, &t.editor->commands) {
        assert_ptr_equal(itg_editor_find(t.editor, command->name), command);
        for (const itg_editor_command *other = t.editor->commands.items; other < command; other++)
            if (command->keys && !command->enabled && !other->enabled)
                assert_string_not_equal(itg_command_shortcut(command).text, itg_command_shortcut(other).text);
    }

    static const itg_key heros[] = {ITG_KEY_A,     ITG_KEY_D,    ITG_KEY_W,    ITG_KEY_S,
                                    ITG_KEY_SPACE, ITG_KEY_LEFT, ITG_KEY_RIGHT};
    test_block(&t, 0, 0, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    itg_app_set_paused(t.app, false);
    for (int i = 0; i < ITG_COUNT(heros); i++)
        assert_null(itg_editor_command_for(t.editor, &(itg_device_event){ITG_KEY_EVENT, 0, heros[i], heros[i], true}));
    test_editor_close(&t);
}

TEST(the_game_goes_on_until_it_is_paused_and_then_steps_a_tick_at_a_time) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_PERIOD);
    test_frame(&t);
    assert_int_equal(itg_world_tick(t.engine->world), 1);
    test_key(&t, 0, ITG_KEY_P);
    test_frame(&t);
    require(itg_world_tick(t.engine->world) > 1);

    test_key(&t, 0, ITG_KEY_P);
    test_key(&t, 0, ITG_KEY_F1);
    assert_false(itg_app_paused(t.app));
    test_editor_close(&t);
}

TEST(arrows_nudge_while_paused_and_with_ctrl_while_the_game_runs) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, 0, 0, 1, 1);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_key(&t, 0, ITG_KEY_RIGHT);
    test_key(&t, ITG_SHIFT, ITG_KEY_DOWN);
    assert_at(test_origin(&t, block), 0.5f, -0.05f);

    itg_app_set_paused(t.app, false);
    test_key(&t, 0, ITG_KEY_RIGHT);
    test_key(&t, ITG_CTRL, ITG_KEY_UP);
    assert_at(test_origin(&t, block), 0.5f, 0.45f);
    test_editor_close(&t);
}

TEST(a_link_is_picked_with_the_mouse_and_survives_renaming_and_duplication) {
    test_editor t = test_editor_open(NULL, false);
    itg_id door = test_block(&t, 2, 0, 2, 3), group = test_add(t.engine, 0, "{}");
    itg_id watcher = test_add(t.engine, group, "{'position': [-3, 0], 'camera': {}}");
    test_click(&t, AT(-3, 0));
    itg_editor_begin_pick(t.editor, "camera.target");
    test_click(&t, AT(3, 1));
    assert_int_equal(target_of(&t, watcher), door);

    test_key(&t, 0, ITG_KEY_F2);
    test_type(&t, "größe");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(itg_editor_name(t.editor, watcher), "größe");

    itg_editor_toggle_node(t.editor, door);
    test_key(&t, ITG_CTRL, ITG_KEY_D);
    itg_ids copies = itg_editor_top_nodes(t.editor);
    assert_int_equal(copies.count, 2);
    assert_int_equal(itg_document_node(t.engine->document, copies.items[0])->parent, group);
    assert_int_equal(target_of(&t, copies.items[0]), copies.items[1]);
    assert_int_equal(target_of(&t, watcher), door);
    itg_array_free(&copies);
    test_editor_close(&t);
}

TEST(undo_takes_back_a_whole_stroke_and_keeps_the_link_made_before_it) {
    test_editor t = test_editor_open(NULL, false);
    itg_id door = test_block(&t, 2, 0, 2, 3), lever = test_add(t.engine, 0, "{'position': [-3, 0], 'camera': {}}");
    itg_id map = test_add(t.engine, 0, "{'tilemap': {'tilesets': ['cave.tileset.json']}}");
    uint64_t original = test_saved_bytes(&t);

    test_click(&t, AT(-3, 0));
    itg_editor_begin_pick(t.editor, "camera.target");
    test_click(&t, AT(3, 1));
    for (int painted = 1; painted <= 3; painted++) {
        json_t *tiles = test_json("{'rows': [[0, -4, '%.*s']]}", 2 * painted - 1, "0 0 0");
        itg_editor_tweak(t.editor, "Paint");
        require(itg_document_set(t.engine->document, map, "tilemap.tiles", tiles, NULL));
        json_decref(tiles);
    }

    itg_editor_run(t.editor, "Undo");
    assert_int_equal(itg_stage_piece(&t.editor->stage, map)->shape, 0);
    assert_int_equal(target_of(&t, lever), door);
    for (int step = 0; step < 2; step++)
        test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), original);
    test_editor_close(&t);
}

TEST(what_is_cut_is_pasted_at_the_mouse_or_in_place) {
    test_editor t = test_editor_open(NULL, false);
    test_block(&t, 0, 0, 2, 2);
    test_key(&t, ITG_CTRL, ITG_KEY_A);
    test_key(&t, ITG_CTRL, ITG_KEY_X);
    assert_int_equal(t.editor->stage.pieces.count, 0);

    test_move(&t, AT(6.1f, 4));
    test_key(&t, ITG_CTRL, ITG_KEY_V);
    assert_at(test_origin(&t, t.editor->owners.items[0]), 5, 3);
    test_key(&t, ITG_CTRL | ITG_SHIFT, ITG_KEY_V);
    assert_at(test_origin(&t, t.editor->owners.items[0]), 0, 0);

    static const char *const rubbish[] = {"", "hello", "{}", "{\"format\": 1, \"nodes\": 3}"};
    for (int i = 0; i < ITG_COUNT(rubbish); i++) {
        itg_platform_set_clipboard(itg_app_platform(t.app), rubbish[i]);
        test_key(&t, ITG_CTRL, ITG_KEY_V);
        assert_int_equal(t.editor->stage.pieces.count, 2);
    }
    test_editor_close(&t);
}

TEST(everything_in_the_add_menu_can_be_added_and_played) {
    test_editor t = test_editor_open(NULL, true);
    test_write(t.folder.text, "prefabs/bat.json", "{\"format\": 1, \"nodes\": {\"00000000000000aa\": {}}}");
    int count = 0;
    for (const itg_editor_command *command = itg_add_commands; command->name; command++) {
        assert_true(itg_editor_run(t.editor, command->name));
        for (int settling = 0; settling < 3; settling++)
            test_frame(&t);
        if (t.editor->dialog)
            test_key(&t, 0, ITG_KEY_ENTER);
        test_key(&t, 0, ITG_KEY_PERIOD);
        assert_int_equal(t.editor->stage.pieces.count, ++count);
    }
    assert_null(itg_app_error(t.app));
    test_editor_close(&t);
}

TEST(a_new_level_is_furnished_and_edits_to_the_old_one_are_kept) {
    test_editor t = test_editor_open(NULL, false);
    itg_id player =
        test_add(t.engine, 0, "{'name': 'player', 'position': [3, 1], 'box_collider': {'size': 2}, 'mover': {}}");
    test_add(t.engine, 0, "{'camera': {'target': {'node': '%s'}}}", itg_id_print(player).text);
    test_frame(&t);

    itg_error error;
    assert_false(itg_editor_create_level(t.editor, "../out", true, &error));
    assert_false(itg_editor_create_level(t.editor, "MAIN", true, &error));
    assert_ok(itg_editor_create_level(t.editor, "洞窟 1", true, &error), error);
    test_step(t.engine, 60);
    assert_string_equal(itg_world_level(t.engine->world), "洞窟 1");
    assert_vec3_near(itg_world_position(t.engine->world, itg_find(t.engine->world, ITG_NO_NODE, "player")),
                     itg_v3(3, 1, 0), 0.02);

    test_key(&t, ITG_CTRL, ITG_KEY_O);
    test_type(&t, "mai");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_int_equal(t.editor->stage.pieces.count, 2);
    assert_non_null(itg_stage_piece(&t.editor->stage, player));
    test_editor_close(&t);
}

TEST(play_from_here_moves_the_live_player_and_not_the_authored_one) {
    test_editor t = test_editor_open(NULL, false);
    itg_id player = test_add(t.engine, 0, "{'name': 'player'}");
    test_move(&t, AT(6, 2));
    test_key(&t, 0, ITG_KEY_F5);
    assert_false(t.editor->open);
    assert_at(itg_world_position(t.engine->world, itg_node_with_id(t.engine->world, player)), 6, 2);
    assert_at(test_origin(&t, player), 0, 0);
    test_editor_close(&t);
}

static void expect_rows(const test_editor *t, itg_tree *tree, const char *wanted) {
    itg_editor_refresh(t->editor);
    itg_tree_refresh(tree, &t->editor->stage);
    itg_buffer text = {0};
    itg_each (row, &tree->rows)
        itg_append_format(&text, "%.*s%s ", row->depth, "...",
                          itg_editor_name(t->editor, t->editor->stage.pieces.items[row->piece].id));
    assert_string_equal(itg_buffer_text(&text), wanted);
    itg_array_free(&text);
}

TEST(the_tree_folds_reveals_searches_and_follows_rearranging) {
    test_editor t = test_editor_open(NULL, false);
    itg_id cave = test_add(t.engine, 0, "{'name': 'cave', 'position': [5, 0]}"),
           bat = test_add(t.engine, cave, "{'name': 'bat'}");
    itg_id wing = test_add(t.engine, bat, "{'name': 'Wing'}"),
           sign = test_add(t.engine, 0, "{'name': 'sign', 'text': {}}");

    itg_tree tree = {0};
    expect_rows(&t, &tree, "cave .bat sign ");
    assert_int_equal(itg_tree_reveal(&tree, &t.editor->stage, wing), 2);
    itg_editor_select_nodes(t.editor, &sign, 1);
    itg_editor_reparent(t.editor, cave, bat);
    expect_rows(&t, &tree, "cave .sign .bat ..Wing ");
    assert_at(test_origin(&t, sign), 0, 0);

    itg_editor_select_nodes(t.editor, &cave, 1);
    itg_editor_reparent(t.editor, wing, 0);
    expect_rows(&t, &tree, "cave .sign .bat ..Wing ");

    static const char *const searches[][2] = {{"wI", "Wing "}, {"text", "sign "}, {"a", "cave bat "}};
    for (int i = 0; i < ITG_COUNT(searches); i++) {
        snprintf(tree.search, sizeof tree.search, "%s", searches[i][0]);
        tree.stale = true;
        expect_rows(&t, &tree, searches[i][1]);
    }
    itg_tree_free(&tree);
    test_editor_close(&t);
}

TEST(preferences_come_back_and_a_bad_file_gives_the_defaults) {
    test_editor t = test_editor_open(NULL, false);
    itg_path folder = test_folder(), path = itg_path_join(folder.text, "a/b/editor.json");
    itg_preferences mine = t.editor->preferences;
    mine.outliner_width = 333;
    mine.wireframe = ITG_INTERIOR_WIRES;

    itg_error error;
    assert_ok(itg_preferences_save(&mine, path.text, t.editor->store, &error), error);
    itg_preferences loaded = itg_preferences_load(path.text, t.editor->store, NULL);
    assert_memory_equal(&loaded, &mine, sizeof mine);

    static const char *const bad[] = {"{", "{\"format\": 2}", "{\"format\": 1, \"handle_size\": 0}"};
    for (int i = 0; i < ITG_COUNT(bad); i++) {
        path = test_write(folder.text, "editor.json", bad[i]);
        assert_near(itg_preferences_load(path.text, t.editor->store, &t.engine->log).handle_size, 8, 0);
        assert_contains(itg_last(&t.engine->log.entries).text, "editor.json");
    }
    test_editor_close(&t);
}
