#include "integral/physics.h"
#include "sim/content/brush.h"
#include "support/editor.h"
#include "tools/editor/selecting.h"

#define AT(x, y) test_pixel_at(&t, x, y)
#define assert_at(point, x, y) assert_vec3_near(point, itg_v3(x, y, 0), 1e-3)

static const itg_brush_mesh *mesh_of(const test_editor *t, itg_id id) {
    return itg_stage_piece(&t->editor->stage, id)->mesh;
}

static itg_brush brush_of(const test_editor *t, itg_id id) {
    itg_brush brush;
    require(itg_document_component(t->engine->document, id, &itg_brush_type, &brush));
    return brush;
}

static bool solid_at(const test_editor *t, float x, float y) {
    itg_hit hit;
    return itg_raycast(t->engine->world, itg_v3(x, y, 5), itg_v3(0, 0, -1), 10, ITG_ANY_SOLID, &hit);
}

static void undo_to(test_editor *t, uint64_t bytes) {
    assert_int_not_equal(test_saved_bytes(t), bytes);
    test_key(t, ITG_CTRL, ITG_KEY_Z);
    assert_int_equal(test_saved_bytes(t), bytes);
}

TEST(a_vertex_is_pulled_out_of_an_edge_and_the_brush_stays_an_outline) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, 0, 0, 4, 2);
    uint64_t before = test_saved_bytes(&t);

    test_key(&t, 0, ITG_KEY_J);
    test_drag(&t, AT(2, 2.05f), AT(2, 4));
    assert_true(brush_of(&t, block).points && solid_at(&t, 2, 3.5f));
    assert_at(test_vertex(&t, block, 4), 2, 4);
    assert_true(itg_selection_has(&t.editor->selection, itg_vertex_key(block, 4)));
    undo_to(&t, before);

    test_press(&t, AT(2, 0));
    test_move(&t, AT(2, -2));
    test_key(&t, 0, ITG_KEY_ESCAPE);
    test_release(&t);
    assert_int_equal(test_saved_bytes(&t), before);

    test_click(&t, AT(2, 0.4f));
    assert_false(brush_of(&t, block).points);
    assert_at(test_vertex(&t, block, 3), 4, 2);
    assert_at(test_vertex(&t, block, 5), 2, 0.4f);
    undo_to(&t, before);
    test_editor_close(&t);
}

TEST(a_hole_is_cut_and_collision_follows) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, -3, -3, 6, 6);
    uint64_t before = test_saved_bytes(&t);

    test_key(&t, 0, ITG_KEY_O);
    test_drag(&t, AT(-1, -1), AT(1, 1));
    assert_true(!solid_at(&t, 0, 0.5f) && solid_at(&t, 2, 0));
    assert_int_equal(mesh_of(&t, block)->vertex_count, 8);
    undo_to(&t, before);

    test_drag(&t, AT(-1, 4), AT(1, 1));
    assert_true(brush_of(&t, block).points && !solid_at(&t, 0, 2));
    test_drag(&t, AT(-5, -5), AT(5, 5));
    assert_null(itg_document_node(t.engine->document, block));
    test_editor_close(&t);
}

TEST(triangles_begin_a_brush_and_then_join_it) {
    test_editor t = test_editor_open(NULL, false);
    test_key(&t, 0, ITG_KEY_Y);
    static const itg_vec2 clicks[] = {{0, 0}, {3, 0}, {0, 3}, {3.05f, 0.05f}, {0.05f, 3}, {0.5f, 0.5f}, {4, 4}};
    for (int i = 0; i < ITG_COUNT(clicks); i++)
        test_click(&t, AT(clicks[i].x, clicks[i].y));

    /* The sixth click would have overlapped, so the seventh took its place. */
    assert_int_equal(t.editor->stage.pieces.count, 1);
    assert_int_equal(t.editor->stage.pieces.items[0].mesh->vertex_count, 4);
    assert_true(solid_at(&t, 3, 3));
    test_key(&t, ITG_CTRL, ITG_KEY_Z);
    assert_true(!solid_at(&t, 3, 3) && solid_at(&t, 1, 1));
    test_editor_close(&t);
}

TEST(edges_are_split_welded_and_turned) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, 0, 0, 4, 4);
    test_key(&t, 0, ITG_KEY_3);
    test_click(&t, AT(2, 0));
    uint64_t before = test_saved_bytes(&t);

    test_key(&t, ITG_ALT, ITG_KEY_S);
    assert_at(test_vertex(&t, block, 2), 2, 0);
    assert_int_equal(t.editor->selection.count, 2);
    undo_to(&t, before);

    test_key(&t, ITG_ALT, ITG_KEY_W);
    assert_int_equal(mesh_of(&t, block)->vertex_count, 3);
    assert_at(test_vertex(&t, block, 1), 2, 0);
    undo_to(&t, before);

    test_click(&t, AT(2, 2));
    itg_handle_key diagonal = t.editor->selection.items[0];
    test_key(&t, ITG_ALT, ITG_KEY_T);
    assert_int_equal(t.editor->selection.count, 1);
    assert_int_not_equal(t.editor->selection.items[0].vertices[0], diagonal.vertices[0]);
    undo_to(&t, before);
    test_editor_close(&t);
}

TEST(a_triangle_is_split_off_and_welded_back) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, 0, 0, 4, 4);
    test_key(&t, 0, ITG_KEY_4);
    test_click(&t, AT(2, 0.5f));
    test_key(&t, ITG_ALT, ITG_KEY_S);
    assert_int_equal(mesh_of(&t, block)->vertex_count, 6);
    assert_int_equal(t.editor->selection.count, 1);

    test_key(&t, 0, ITG_KEY_1);
    test_key(&t, ITG_ALT, ITG_KEY_W);
    assert_int_equal(mesh_of(&t, block)->vertex_count, 4);
    assert_int_equal(mesh_of(&t, block)->face_count, 2);
    test_editor_close(&t);
}

TEST(vertices_are_painted_by_a_stroke_or_by_the_selection) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = test_block(&t, 0, 0, 4, 4);
    uint64_t before = test_saved_bytes(&t);

    test_key(&t, 0, ITG_KEY_M);
    test_drag(&t, AT(0.1f, 0.1f), AT(4, 0));
    for (int i = 0; i < 4; i++)
        assert_near(mesh_of(&t, block)->vertices[i].color.b, i < 2 ? 0.25 : 1, 1e-4);
    undo_to(&t, before);

    test_key(&t, 0, ITG_KEY_V);
    test_click(&t, AT(4, 4));
    test_key(&t, ITG_ALT, ITG_KEY_C);
    for (int i = 0; i < 4; i++)
        assert_near(mesh_of(&t, block)->vertices[i].color.b, i == 2 ? 0.25 : 1, 1e-4);
    undo_to(&t, before);
    test_editor_close(&t);
}

static itg_id textured_block(test_editor *t) {
    itg_id id = test_add(t->engine, 0,
                         "{'position': [-1, -1], 'brush': {'points': [[0, 0], [6, 0], [6, 6], [0, 6]], "
                         "'texture': 'rock.png', 'texture_scale': [2, 2], 'texture_offset': [-1, -1]}}");
    itg_editor_select_nodes(t->editor, &id, 1);
    return id;
}

TEST(a_texture_is_slid_sized_and_turned) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = textured_block(&t);
    uint64_t before = test_saved_bytes(&t);
    test_key(&t, ITG_SHIFT, ITG_KEY_M);

    test_drag(&t, AT(3, 3), AT(3.5f, 4));
    assert_near(brush_of(&t, block).texture_offset.x, -0.5, 1e-3);
    assert_near(brush_of(&t, block).texture_offset.y, 0, 1e-3);
    undo_to(&t, before);

    test_drag(&t, AT(1, 1), AT(2, 2));
    assert_near(brush_of(&t, block).texture_scale.y, 3, 1e-3);
    undo_to(&t, before);

    test_drag(&t, AT(1.8f, -1), AT(1, 1));
    assert_near(brush_of(&t, block).texture_angle, 45, 1e-3);
    undo_to(&t, before);
    test_editor_close(&t);
}

TEST(uvs_begin_where_the_tiled_texture_was_and_are_dragged_in_their_panel) {
    test_editor t = test_editor_open(NULL, false);
    itg_id block = textured_block(&t);
    uint64_t before = test_saved_bytes(&t);
    test_key(&t, ITG_ALT, ITG_KEY_U);

    /* Selects every vertex by a box, and then looks along the panel for one to drag. */
    float top = t.editor->room.y + t.editor->room.height;
    test_drag(&t, itg_v2(300, top + 42), itg_v2(1200, 686));
    assert_int_equal(t.editor->selection.count, 4);
    test_click(&t, itg_v2(300, top + 60));
    for (int x = 560; x < 760 && t.editor->selection.count == 0; x += 6)
        test_click(&t, itg_v2((float)x, top + 52));
    assert_true(itg_selection_has(&t.editor->selection, itg_vertex_key(block, 4)));

    test_drag(&t, t.mouse, itg_add2(t.mouse, itg_v2(30, 0)));
    const itg_vertex *vertices = mesh_of(&t, block)->vertices;
    assert_true(vertices[3].uv.x > 0.3f && vertices[3].uv.y == 0);
    assert_true(vertices[1].uv.x == 3 && vertices[1].uv.y == 3);
    undo_to(&t, before);

    itg_editor_select_nodes(t.editor, &block, 1);
    itg_editor_run(t.editor, "Fit the UVs to the image");
    assert_near(mesh_of(&t, block)->vertices[1].uv.x, 1, 0);
    itg_editor_run(t.editor, "Drop the UVs and tile");
    assert_false(mesh_of(&t, block)->has_uvs);
    test_editor_close(&t);
}
