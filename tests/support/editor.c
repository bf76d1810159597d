#include "support/editor.h"

#include "core/base/hash.h"
#include "tools/editor/shell.h"

test_editor test_editor_open(const char *folder, bool panels) {
    test_editor t = {.folder = folder ? itg_path_join(folder, ".") : test_game()};
    t.engine = test_engine(t.folder.text);
    t.canvas = itg_canvas_new(t.engine->library);

    itg_error error;
    itg_app_def def = {.headless = true, .width = 1280, .height = 720, .editor = &itg_standard_editor, .edit = true};
    t.app = itg_app_new(t.engine, def, &error);
    assert_ok(t.app, error);
    itg_app_set_paused(t.app, true);

    t.editor = itg_shell_editor(itg_app_editor(t.app));
    t.editor->viewport.now.view = itg_flat_view(itg_v2(0, 0), 18, t.editor->frame);
    t.editor->preferences.snap = false;
    t.editor->preferences.outliner = t.editor->preferences.inspector = panels;
    test_frame(&t);
    return t;
}

void test_editor_close(test_editor *t) {
    itg_app_free(t->app);
    itg_canvas_free(t->canvas);
    itg_engine_close(t->engine);
}

itg_id test_block(test_editor *t, float x, float y, float width, float height) {
    itg_id id =
        test_add(t->engine, 0, "{'position': [%g, %g], 'brush': {'points': [[0, 0], [%g, 0], [%g, %g], [0, %g]]}}", x,
                 y, width, width, height, height);
    itg_editor_refresh(t->editor);
    return id;
}

void test_frame(test_editor *t) {
    itg_app_frame(t->app);
    itg_canvas_begin_frame(t->canvas, (int)t->editor->frame.x, (int)t->editor->frame.y);
    itg_standard_editor.draw(itg_app_editor(t->app), t->canvas, 1);
}

void test_send(test_editor *t, itg_device_event event) {
    event.modifiers |= t->held;
    itg_app_send(t->app, &event);
}

itg_vec2 test_pixel_at(const test_editor *t, float x, float y) {
    itg_lens lens = itg_viewport_lens(&t->editor->viewport, NULL);
    return itg_lens_pixel(&lens, itg_v3(x, y, 0));
}

void test_move(test_editor *t, itg_vec2 to) {
    t->mouse = to;
    test_send(t, (itg_device_event){ITG_MOUSE_MOVED, .position = to});
    test_frame(t);
}

void test_button(test_editor *t, itg_mouse_button button, bool down) {
    test_send(t,
              (itg_device_event){ITG_MOUSE_EVENT, .position = t->mouse, .button = button, .down = down, .clicks = 1});
    test_frame(t);
}

void test_press(test_editor *t, itg_vec2 at) {
    test_move(t, at);
    test_button(t, ITG_MOUSE_LEFT, true);
}

void test_release(test_editor *t) {
    test_button(t, ITG_MOUSE_LEFT, false);
}

void test_click(test_editor *t, itg_vec2 at) {
    test_press(t, at);
    test_release(t);
}

void test_drag(test_editor *t, itg_vec2 from, itg_vec2 to) {
    test_press(t, from);
    test_move(t, itg_scale2(itg_add2(from, to), 0.5f));
    test_move(t, to);
    test_release(t);
}

void test_key(test_editor *t, unsigned modifiers, itg_key key) {
    test_send(t, (itg_device_event){ITG_KEY_EVENT, modifiers, key, key, .down = true});
    test_send(t, (itg_device_event){ITG_KEY_EVENT, 0, key, key});
    test_frame(t);
}

void test_type(test_editor *t, const char *text) {
    test_send(t, (itg_device_event){ITG_TEXT_TYPED, .text = text});
    test_frame(t);
}

itg_vec3 test_origin(const test_editor *t, itg_id id) {
    require(itg_document_node(t->engine->document, id));
    return itg_document_matrix(t->engine->document, id).origin;
}

itg_vec3 test_vertex(const test_editor *t, itg_id id, uint32_t vertex) {
    itg_editor_refresh(t->editor);
    const itg_piece *piece = itg_stage_piece(&t->editor->stage, id);
    require(piece && piece->mesh && itg_mesh_vertex(piece->mesh, vertex) >= 0);
    return itg_affine_point(&piece->matrix, piece->mesh->vertices[itg_mesh_vertex(piece->mesh, vertex)].position);
}

uint64_t test_saved_bytes(test_editor *t) {
    itg_error error;
    assert_ok(itg_document_save(t->engine->document, &error), error);

    uint64_t hash = 0;
    itg_buffer bytes = {0};
    itg_file_list files = itg_folder_list(t->folder.text);
    itg_each (name, &files) {
        assert_ok(itg_file_read(itg_path_join(t->folder.text, *name).text, &bytes, &error), error);
        hash = itg_hash(bytes.items, (size_t)bytes.count, hash ^ itg_name(*name));
    }
    itg_file_list_free(&files);
    itg_array_free(&bytes);
    return hash;
}
