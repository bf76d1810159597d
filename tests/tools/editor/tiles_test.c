#include "core/assets/image.h"
#include "core/base/hash.h"
#include "integral/physics.h"
#include "support/document.h"
#include "support/editor.h"
#include "tools/editor/tiles/stroke.h"

#define CELL(x, y) test_pixel_at(&t, (float)(x) + 0.5f, (float)(y) + 0.5f)

/* A game that had only an image of four tiles by three, which has been made a tileset. */
static test_editor with_a_tileset(void) {
    itg_error error;
    itg_path folder = test_game();
    itg_image image = itg_image_new(64, 48);
    assert_ok(itg_image_save(&image, itg_path_join(folder.text, "cave.png").text, &error), error);
    itg_image_free(&image);

    test_editor t = test_editor_open(folder.text, false);
    itg_editor_run(t.editor, "New tileset\u2026");
    test_frame(&t);
    test_frame(&t);
    test_key(&t, 0, ITG_KEY_ENTER);
    require(itg_palette_tileset(t.editor));
    test_frame(&t);
    return t;
}

static const itg_tile_grid *grid_of(const test_editor *t) {
    return itg_map_grid(t->editor, itg_palette_map(t->editor));
}

static int tile_at(const test_editor *t, int x, int y) {
    return itg_cell_tile(itg_tile_grid_cell(grid_of(t), x, y));
}

static float ground(const test_editor *t, float x) {
    itg_hit hit;
    bool found = itg_raycast(t->engine->world, itg_v3(x, 20, 0), itg_v3(0, -1, 0), 100, ITG_ANY_SOLID, &hit);
    return found ? hit.point.y : -100;
}

/* A pixel of the drawer, from its top left. */
static itg_vec2 in_drawer(const test_editor *t, float x, float y) {
    return itg_v2(x, t->editor->room.y + t->editor->room.height + y);
}

/* In tiles from the top left of the sheet. */
static itg_vec2 on_sheet(const test_editor *t, float column, float row) {
    return in_drawer(t, 253 + 59 * column, 34 + 59 * row);
}

TEST(a_stroke_is_one_step_and_undoing_it_keeps_the_link_made_before) {
    test_editor t = with_a_tileset();
    test_click(&t, CELL(-5, 0));
    itg_id door = test_add(t.engine, 0, "{'name': 'door'}"), lever = test_add(t.engine, 0, "{'name': 'lever'}");
    uint64_t before = test_saved_bytes(&t);
    char link[64];
    snprintf(link, sizeof link, "{'target': {'node': '%s'}}", itg_id_print(door).text);
    test_set(t.engine, lever, "camera", link);

    test_press(&t, CELL(0, 0));
    assert_near(ground(&t, 0.5f), 1, 1e-4);
    test_move(&t, CELL(2, 0));
    test_release(&t);
    assert_int_equal(grid_of(&t)->cell_count, 4);

    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(grid_of(&t)->cell_count, 1);
    assert_near(ground(&t, 0.5f), -100, 0);
    assert_non_null(
        json_object_get(json_object_get(itg_document_node(t.engine->document, lever)->data, "camera"), "target"));
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

TEST(the_games_tileset_is_in_hand_in_a_level_with_no_map) {
    test_editor t = with_a_tileset();
    test_saved_bytes(&t);
    itg_path folder = t.folder;
    test_editor_close(&t);

    t = test_editor_open(folder.text, false);
    test_key(&t, 0, ITG_KEY_T);
    test_click(&t, CELL(0, 0));
    assert_near(ground(&t, 0.5f), 1, 1e-4);
    test_editor_close(&t);
}

TEST(a_wide_map_that_is_not_solid_gives_way_to_a_selection_box) {
    test_editor t = with_a_tileset();
    test_key(&t, 0, ITG_KEY_R);
    test_drag(&t, CELL(-8, 0), CELL(8, 6));
    itg_id wall = itg_palette_map(t.editor)->id, block = test_block(&t, 0, 2, 1, 1);
    test_set(t.engine, wall, "tilemap.solid", "false");
    test_key(&t, 0, ITG_KEY_V);
    test_key(&t, 0, ITG_KEY_ESCAPE);

    test_drag(&t, CELL(-3, 5), CELL(3, 1));
    assert_vec3_near(test_origin(&t, wall), itg_v3(0, 0, 0), 0);
    assert_true(t.editor->owners.count == 1 && t.editor->owners.items[0] == block);
    test_editor_close(&t);
}

TEST(rectangles_erasing_filling_and_escape) {
    test_editor t = with_a_tileset();
    test_key(&t, 0, ITG_KEY_R);
    test_drag(&t, CELL(0, 0), CELL(4, 3));
    t.held = ITG_SHIFT;
    test_drag(&t, CELL(3, 2), CELL(1, 1));
    t.held = 0;
    assert_int_equal(grid_of(&t)->cell_count, 14);

    test_click(&t, on_sheet(&t, 2.5f, 1.5f));
    test_key(&t, 0, ITG_KEY_F);
    test_click(&t, CELL(2, 2));
    assert_int_equal(grid_of(&t)->cell_count, 20);
    assert_int_equal(tile_at(&t, 1, 1), 6);

    test_click(&t, CELL(-3, 0));
    assert_true(grid_of(&t)->min_x == -16 && grid_of(&t)->max_x == 15);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);

    test_key(&t, 0, ITG_KEY_E);
    test_press(&t, CELL(0, 0));
    test_move(&t, CELL(4, 0));
    assert_int_equal(grid_of(&t)->cell_count, 15);
    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_release(&t);
    assert_int_equal(grid_of(&t)->cell_count, 20);
    test_editor_close(&t);
}

TEST(a_block_of_tiles_is_stamped_flipped_and_picked) {
    test_editor t = with_a_tileset();
    test_drag(&t, on_sheet(&t, 1.5f, 0.5f), on_sheet(&t, 2.5f, 1.5f));
    test_click(&t, CELL(0, 1));
    assert_true(tile_at(&t, 0, 1) == 1 && tile_at(&t, 1, 0) == 6);

    test_key(&t, 0, ITG_KEY_X);
    test_click(&t, CELL(4, 1));
    assert_int_equal(itg_tile_grid_cell(grid_of(&t), 4, 1), itg_cell_of(0, 2, ITG_FLIP_X));

    t.held = ITG_ALT;
    test_click(&t, CELL(5, 0));
    t.held = 0;
    test_key(&t, 0, ITG_KEY_Y);
    test_click(&t, CELL(8, 0));
    assert_int_equal(itg_tile_grid_cell(grid_of(&t), 8, 0), itg_cell_of(0, 5, ITG_FLIP_X | ITG_FLIP_Y));
    assert_int_equal(grid_of(&t)->cell_count, 9);
    test_editor_close(&t);
}

TEST(terrain_is_marked_in_the_panel_and_chooses_its_edges) {
    test_editor t = with_a_tileset();
    test_drag(&t, on_sheet(&t, 0.5f, 0.5f), on_sheet(&t, 2.5f, 2.5f));
    itg_palette_of(t.editor)->page = ITG_TERRAIN_PAGE;
    test_click(&t, in_drawer(&t, 50, 134));
    assert_memory_equal(itg_palette_tileset(t.editor)->tiles[0].terrain, ((uint8_t[]){0, 0, 1, 1, 1, 0, 0, 0}), 8);

    uint64_t before = test_saved_bytes(&t);
    test_click(&t, on_sheet(&t, 3.5f, 0.5f));
    test_drag(&t, on_sheet(&t, 3.15f, 0.15f), on_sheet(&t, 3.85f, 0.15f));
    assert_memory_equal(itg_palette_tileset(t.editor)->tiles[3].terrain, ((uint8_t[]){0, 0, 1, 1, 1, 1, 1, 0}), 8);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(&t), before);

    itg_palette_of(t.editor)->page = ITG_PAINT_PAGE;
    test_click(&t, in_drawer(&t, 50, 106));
    test_key(&t, 0, ITG_KEY_R);
    test_drag(&t, CELL(0, 0), CELL(3, 3));
    assert_true(tile_at(&t, 0, 3) == 0 && tile_at(&t, 2, 3) == 1 && tile_at(&t, 2, 2) == 5 && tile_at(&t, 3, 0) == 10);

    t.held = ITG_SHIFT;
    test_drag(&t, CELL(0, 3), CELL(3, 3));
    assert_true(tile_at(&t, 2, 3) == -1 && tile_at(&t, 2, 2) == 1);
    test_editor_close(&t);
}

TEST(a_tile_s_collision_is_shaped_in_the_panel) {
    test_editor t = with_a_tileset();
    test_click(&t, CELL(0, 0));
    uint64_t before = test_saved_bytes(&t);
    itg_palette_of(t.editor)->page = ITG_COLLISION_PAGE;

    test_drag(&t, in_drawer(&t, 264, 48), in_drawer(&t, 264, 125));
    assert_near(ground(&t, 0.5f), 0.75, 1e-3);
    test_click(&t, in_drawer(&t, 50, 106));
    assert_near(ground(&t, 0.9f), 0.5, 1e-3);
    test_click(&t, in_drawer(&t, 18, 134));
    assert_true(itg_palette_tileset(t.editor)->tiles[0].one_way);

    for (int i = 0; i < 3; i++)
        test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_near(ground(&t, 0.5f), 1, 1e-3);
    assert_int_equal(test_saved_bytes(&t), before);
    test_editor_close(&t);
}

static void do_something(test_editor *t, itg_random *random) {
    static const struct {
        unsigned modifiers;
        itg_key key;
    } keys[] = {{0, ITG_KEY_T},         {0, ITG_KEY_Y},       {0, ITG_KEY_J},        {0, ITG_KEY_O},
                {0, ITG_KEY_M},         {0, ITG_KEY_V},       {0, ITG_KEY_V},        {0, ITG_KEY_F},
                {0, ITG_KEY_R},         {0, ITG_KEY_Z},       {0, ITG_KEY_1},        {0, ITG_KEY_2},
                {0, ITG_KEY_3},         {0, ITG_KEY_4},       {0, ITG_KEY_ESCAPE},   {0, ITG_KEY_DELETE},
                {ITG_SHIFT, ITG_KEY_M}, {ITG_ALT, ITG_KEY_S}, {ITG_ALT, ITG_KEY_W},  {ITG_ALT, ITG_KEY_T},
                {ITG_ALT, ITG_KEY_C},   {ITG_ALT, ITG_KEY_U}, {ITG_CTRL, ITG_KEY_Z}, {ITG_CTRL, ITG_KEY_Y}};
    int what = itg_random_below(random, 10), key = itg_random_below(random, ITG_COUNT(keys));
    itg_vec2 level = {itg_random_range(random, 440, 840), itg_random_range(random, 160, 460)};
    itg_vec2 drawer = {itg_random_range(random, 256, 800), itg_random_range(random, 520, 680)};
    t->held = itg_random_below(random, 6) == 0 && what >= 3 ? ITG_SHIFT : 0;

    if (what < 3)
        test_key(t, keys[key].modifiers, keys[key].key);
    else if (what < 7)
        test_move(t, what == 3 ? drawer : level);
    else
        test_button(t, ITG_MOUSE_LEFT, !t->editor->pointer.down);
    if (what == 3)
        itg_palette_of(t->editor)->page = (itg_palette_page)itg_random_below(random, 3);
}

TEST(random_gestures_with_the_mesh_and_tile_tools_undo_to_the_original_bytes) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        test_editor t = with_a_tileset();
        for (int i = 0; i < 3; i++)
            test_add(t.engine, 0,
                     "{'position': [%d, -2], 'brush': {'points': [[0, 0], [3, 0], [3, 6], [0, 6]], "
                     "'texture': 'cave.png'}}",
                     3 * i - 5);
        uint64_t before = test_saved_bytes(&t);
        test_editor_close(&t);
        t = test_editor_open(t.folder.text, false);
        itg_palette_show(t.editor, "cave.tileset.json");

        itg_random random = {seed};
        for (int i = 0; i < 500; i++)
            do_something(&t, &random);
        test_release(&t);

        assert_int_not_equal(test_saved_bytes(&t), before);
        while (itg_document_undo(t.engine->document))
            continue;
        assert_int_equal(test_saved_bytes(&t), before);
        test_editor_close(&t);
    }
}

TEST(the_tool_paints_the_diamond_under_the_mouse_on_an_isometric_map) {
    test_editor t = with_a_tileset();
    test_click(&t, CELL(0, 0));
    itg_error error;
    json_t *layout = json_string("isometric");
    assert_ok(itg_document_set(t.engine->document, itg_palette_of(t.editor)->map, "tilemap.layout", layout, &error),
              error);
    json_decref(layout);
    test_frame(&t);

    test_click(&t, test_pixel_at(&t, 3.5f, -1.2f));
    assert_int_equal(tile_at(&t, 4, 2), 0);
    assert_int_equal(grid_of(&t)->cell_count, 2);
    assert_near(ground(&t, 3.25f), -0.75, 1e-3);
    test_editor_close(&t);
}
