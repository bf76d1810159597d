/* The asset browser. Places are those of the default layout, with the side panels showing. */
#include "sim/document/files.h"
#include "support/editor.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

static const itg_vec2 path_field = {900, 522};

static itg_vec2 tile(int column) {
    return itg_v2(52 + 88 * (float)column, 570);
}

static itg_path write_image(const char *folder, const char *name, int width) {
    itg_path path = test_write(folder, name, "");
    itg_image image = itg_image_new(width, 4);
    itg_error error;
    assert_ok(itg_image_save(&image, path.text, &error), error);
    itg_image_free(&image);
    return path;
}

static void drop(test_editor *t, itg_path path) {
    test_send(t, (itg_device_event){ITG_FILE_DROPPED, .text = path.text});
    test_frame(t);
    test_frame(t);
}

static bool has_file(const test_editor *t, const char *path) {
    return itg_is_file(itg_editor_locate(t->editor, path).text);
}

static const char *image_of(const test_editor *t, itg_id id) {
    const json_t *sprite = json_object_get(itg_document_node(t->engine->document, id)->data, "sprite");
    return json_string_value(json_object_get(sprite, "image"));
}

TEST(a_dropped_image_is_copied_in_and_never_over_another) {
    test_editor t = test_editor_open(NULL, true);
    itg_path outside = test_folder();
    drop(&t, write_image(outside.text, "old sky.png", 8));
    drop(&t, write_image(outside.text, "old sky.png", 8));
    assert_false(has_file(&t, "art/old sky-2.png"));

    drop(&t, write_image(outside.text, "old sky.png", 16));
    assert_near(itg_canvas_image_size(t.canvas, "art/old sky.png").x, 8, 0);
    assert_near(itg_canvas_image_size(t.canvas, "art/old sky-2.png").x, 16, 0);
    assert_true(itg_editor_panel_showing(t.editor, &itg_assets_panel));
    test_editor_close(&t);
}

TEST(a_dropped_file_that_is_no_good_changes_nothing_and_is_named) {
    test_editor t = test_editor_open(NULL, true);
    uint64_t before = test_saved_bytes(&t);
    const char *const names[] = {"torn.png", "torn.tmx", "notes.odt"};
    for (int i = 0; i < ITG_COUNT(names); i++) {
        drop(&t, test_write(test_folder().text, names[i], "nonsense"));
        assert_contains(t.editor->notice.text.message, names[i]);
        assert_int_equal(t.editor->notice.severity, ITG_PROBLEM);
    }
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(a_map_dropped_on_the_playing_game_becomes_a_level_that_opens) {
    test_editor t = test_editor_open(NULL, true);
    test_key(&t, 0, ITG_KEY_F1);
    drop(&t, test_write(test_folder().text, "cave.tmx",
                        "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>"
                        "<objectgroup id='1' name='things'><object id='1' name='chest' x='8' y='8'/></objectgroup>"
                        "</map>"));
    assert_true(has_file(&t, itg_level_path("cave").text));

    test_click(&t, itg_v2(800, 522));
    assert_string_equal(itg_document_level(t.engine->document), "cave");
    assert_true(itg_find(t.engine->world, ITG_NO_NODE, "chest").slot);
    test_editor_close(&t);
}

TEST(a_tile_is_dragged_into_the_level_and_renaming_it_keeps_its_users) {
    test_editor t = test_editor_open(NULL, true);
    drop(&t, write_image(test_folder().text, "rock.png", 8));
    test_drag(&t, tile(0), test_pixel_at(&t, 2, 3));
    require(t.editor->owners.count == 1);
    itg_id rock = t.editor->owners.items[0];
    assert_vec3_near(test_origin(&t, rock), itg_v3(2, 3, 0), 0.01);
    assert_string_equal(image_of(&t, rock), "art/rock.png");

    test_click(&t, path_field);
    test_type(&t, "art/cave/stone.png");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_string_equal(image_of(&t, rock), "art/cave/stone.png");
    assert_true(has_file(&t, "art/cave/stone.png") && !has_file(&t, "art/rock.png"));
    assert_false(itg_editor_unsaved(t.editor));
    test_editor_close(&t);
}

TEST(folders_are_entered_and_a_search_looks_through_them_all) {
    test_editor t = test_editor_open(NULL, true);
    write_image(t.folder.text, "art/deep/moss.png", 8);
    write_image(t.folder.text, "art/fern.png", 8);
    test_key(&t, ITG_CTRL, ITG_KEY_1);
    test_click(&t, tile(0));
    test_drag(&t, tile(1), test_pixel_at(&t, 0, 3));
    assert_string_equal(image_of(&t, t.editor->owners.items[0]), "art/fern.png");

    test_click(&t, itg_v2(660, 522));
    test_type(&t, "MOSS");
    test_drag(&t, tile(0), test_pixel_at(&t, 2, 3));
    assert_string_equal(image_of(&t, t.editor->owners.items[0]), "art/deep/moss.png");
    test_editor_close(&t);
}

TEST(sampling_is_written_beside_the_image_and_another_programs_change_is_seen) {
    test_editor t = test_editor_open(NULL, true);
    write_image(t.folder.text, "art/sky.png", 8);
    itg_path beside = test_write(t.folder.text, "art/sky.png.json", "{\"format\": 1, \"artist\": \"me\"}");
    assert_near(itg_canvas_image_size(t.canvas, "art/sky.png").x, 8, 0);

    itg_error error;
    itg_sampling sampling = {ITG_FILTER_MIPMAP, ITG_WRAP_MIRROR};
    assert_ok(itg_editor_set_sampling(t.editor, "art/sky.png", sampling, &error), error);
    assert_ok(itg_image_sampling(t.engine->library, "art/sky.png", &sampling, &error), error);
    assert_true(sampling.filter == ITG_FILTER_MIPMAP && sampling.wrap == ITG_WRAP_MIRROR);
    json_t *file = itg_json_load(beside.text, &error);
    assert_non_null(json_object_get(file, "artist"));
    json_decref(file);

    write_image(t.folder.text, "art/sky.png", 32);
    itg_engine_poll(t.engine);
    test_frame(&t);
    assert_near(itg_canvas_image_size(t.canvas, "art/sky.png").x, 32, 0);
    test_editor_close(&t);
}

TEST(a_new_script_works_at_once_and_replaces_no_other) {
    test_editor t = test_editor_open(NULL, true);
    itg_editor_run(t.editor, "New script\u2026");
    for (int i = 0; i < 3; i++)
        test_frame(&t);
    test_type(&t, "spinner");
    test_key(&t, 0, ITG_KEY_ENTER);
    assert_true(itg_editor_panel_showing(t.editor, &itg_script_panel));
    assert_false(itg_editor_unsaved(t.editor));

    itg_id id = itg_editor_place_asset(t.editor, "scripts/spinner.lua", test_pixel_at(&t, 0, 0));
    test_step(t.engine, 60);
    itg_affine matrix = itg_world_matrix(t.engine->world, itg_node_with_id(t.engine->world, id));
    assert_vec3_near(itg_affine_point(&matrix, itg_v3(1, 0, 0)), itg_v3(0, 1, 0), 0.01);

    itg_path path;
    itg_error error;
    assert_false(itg_editor_create_script(t.editor, "spinner.lua", false, &path, &error));
    assert_false(itg_editor_create_script(t.editor, "../spinner", false, &path, &error));
    test_editor_close(&t);
}
