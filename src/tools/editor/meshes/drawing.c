/* The tools that draw on a brush: triangles that add to it, and holes that take from it. */
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/sketch.h"

static itg_id drawn_on(const itg_editor *editor) {
    const itg_piece *piece = itg_selected_brush(editor);
    return piece ? piece->id : itg_editor_home(editor);
}

/* A vertex of the selected brush draws the corner to itself. */
static itg_vec3 attract(const itg_editor *editor, itg_vec3 corner) {
    const itg_piece *piece = itg_selected_brush(editor);
    float nearest = editor->gesture.reach;
    for (int i = 0; piece && i < piece->mesh->vertex_count; i++) {
        itg_vec3 local = piece->mesh->vertices[i].position;
        float distance = itg_length2(itg_sub2(itg_piece_pixel(editor, piece, local), editor->pointer.position));
        if (distance <= nearest) {
            nearest = distance;
            corner = itg_affine_point(&piece->matrix, local);
        }
    }
    return corner;
}

/* A dragged rectangle is two. */
static bool add_triangle(itg_editor *editor, const itg_vec3 *corners, int count) {
    const itg_piece *piece = itg_selected_brush(editor);
    if (!piece)
        return itg_editor_add_brush(editor, corners, count) != 0;

    itg_error error;
    itg_document_begin(editor->document, "Draw a triangle");
    itg_reshaping shape = itg_reshape_begin(editor, piece);
    bool added = true;
    for (int last = 2; added && last < count; last++) {
        itg_vec2 local[] = {itg_xy(itg_piece_local(piece, corners[0])),
                            itg_xy(itg_piece_local(piece, corners[last - 1])),
                            itg_xy(itg_piece_local(piece, corners[last]))};
        added = itg_draft_add_triangle(&shape.draft, local, &error);
    }
    return itg_editor_finish(editor, itg_reshape_end(editor, &shape, added, &error), &error);
}

/* Looks under the middle of the outline, and then under its corners. */
static const itg_piece *brush_to_cut(const itg_editor *editor, const itg_lens *lens, const itg_vec3 *corners,
                                     int count) {
    itg_vec3 middle = {0};
    for (int i = 0; i < count; i++)
        middle = itg_add_scaled(middle, corners[i], 1 / (float)count);

    const itg_piece *selected = itg_selected_brush(editor), *found = NULL;
    for (int i = -1; i < count; i++) {
        const itg_piece *piece = itg_brush_at(editor, itg_lens_pixel(lens, i < 0 ? middle : corners[i]));
        found = piece && (!found || piece == selected) ? piece : found;
    }
    return found ? found : selected;
}

static bool cut_hole(itg_editor *editor, const itg_vec3 *corners, int count) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, drawn_on(editor)));
    const itg_piece *piece = brush_to_cut(editor, &lens, corners, count);
    if (!piece) {
        itg_editor_say(editor, ITG_WARNING, "There is no brush here to cut");
        return true;
    }

    itg_vec3 *outline = itg_new_array(itg_vec3, count);
    for (int i = 0; i < count; i++)
        outline[i] = itg_piece_point(editor, piece, itg_lens_pixel(&lens, corners[i]));

    itg_error error;
    itg_reshaping shape = itg_reshape_begin(editor, piece);
    bool cut = itg_draft_cut(&shape.draft, outline, count, &error);
    itg_free(outline);

    itg_document_begin(editor->document, itg_hole_tool.name);
    if (shape.parts.count == 0 && editor->viewport.now.mode == ITG_NODE_HANDLE) {
        editor->selection.count = 0;
        itg_push(&shape.parts, itg_node_key(shape.id));
    }
    itg_editor_finish(editor, itg_reshape_end(editor, &shape, cut, &error), &error);
    return true;
}

static void point_triangle(itg_editor *editor, itg_pointer pointer) {
    static const itg_sketch_use use = {add_triangle, drawn_on, attract, .corners = 3};
    itg_sketch_pointer(editor, pointer, &use);
}

static void point_hole(itg_editor *editor, itg_pointer pointer) {
    static const itg_sketch_use use = {cut_hole, drawn_on, attract};
    itg_sketch_pointer(editor, pointer, &use);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const itg_piece *piece = itg_selected_brush(editor);
    if (piece)
        itg_draw_brush_wires(editor, canvas, piece);
    itg_sketch_draw(editor, canvas);
}

const itg_viewport_tool itg_triangle_tool = {
    "Draw triangles",
    ITG_ICON_TRIANGLE,
    "Y",
    "Click three corners. They join the selected brush, or begin a new one.",
    .pointer = point_triangle,
    .key = itg_sketch_key,
    .interrupt = itg_sketch_interrupt,
    .draw = draw,
    .commands = itg_mesh_commands,
};

const itg_viewport_tool itg_hole_tool = {
    "Cut a hole",
    ITG_ICON_CUT,
    "O",
    "Drag a rectangle over a brush, or click corner by corner. It may reach past the edge.",
    .pointer = point_hole,
    .key = itg_sketch_key,
    .interrupt = itg_sketch_interrupt,
    .draw = draw,
};
