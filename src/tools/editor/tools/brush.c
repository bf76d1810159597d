/* The tool that draws a new brush. */
#include "tools/editor/commands.h"
#include "tools/editor/tools/sketch.h"

itg_id itg_editor_add_brush(itg_editor *editor, const itg_vec3 *corners, int count) {
    itg_id home = itg_editor_home(editor);
    itg_affine matrix = itg_document_matrix(editor->document, home), to_local;
    itg_affine_invert(&matrix, &to_local);

    json_t *points = json_array(), *description = itg_editor_new_brush(editor, "brush");
    for (int i = 0; i < count; i++)
        json_array_append_new(points, itg_point_json(itg_affine_vector(&to_local, itg_sub(corners[i], corners[0]))));
    json_object_set_new(json_object_get(description, "brush"), "points", points);
    return itg_editor_add(editor, home, description, corners[0]);
}

static bool finish(itg_editor *editor, const itg_vec3 *corners, int count) {
    bool added = itg_editor_add_brush(editor, corners, count) != 0;
    if (added)
        itg_editor_set_tool(editor, &itg_move_tool);
    return added;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    static const itg_sketch_use use = {finish, itg_editor_home};
    itg_sketch_pointer(editor, pointer, &use);
}

const itg_viewport_tool itg_brush_tool = {
    "Draw a brush",
    ITG_ICON_PENCIL,
    "B",
    "Drag a rectangle, or click corner by corner and end on the first, or with Enter. Backspace takes one back.",
    .pointer = on_pointer,
    .key = itg_sketch_key,
    .interrupt = itg_sketch_interrupt,
    .draw = itg_sketch_draw,
};
