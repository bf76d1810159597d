/* The tool that adds a vertex on an edge or in a face, and drags it away in the same stroke. */
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/selecting.h"
#include "tools/editor/transform.h"

typedef struct {
    bool down, adding, dragging;
    itg_id id;
    itg_vec2 pressed_at;
    itg_vec3 start, moved; /* in world space */
    itg_grip grip;
} adding;

static void release(void *state) {
    itg_grip_release(&((adding *)state)->grip);
}

static const itg_editor_part part = {sizeof(adding), release};

/* Where a click would add one, in the brush's own space: on an edge within reach, or else under the mouse. */
static itg_vec3 find_place(const itg_editor *editor, const itg_piece *piece) {
    const itg_brush_mesh *mesh = piece->mesh;
    itg_vec2 mouse = editor->pointer.position;
    itg_vec3 snapped = itg_piece_local(piece, itg_editor_point(editor, piece->id, mouse)), place = snapped;
    float nearest = editor->gesture.reach;
    for (int side = 0; side < 3 * mesh->face_count; side++) {
        itg_vec3 from = mesh->vertices[mesh->faces[side / 3][side % 3]].position;
        itg_vec3 to = mesh->vertices[mesh->faces[side / 3][(side + 1) % 3]].position;
        itg_vec2 start = itg_piece_pixel(editor, piece, from), end = itg_piece_pixel(editor, piece, to);
        itg_vec2 foot = itg_add2(start, itg_scale2(itg_sub2(end, start), itg_share_along(start, end, mouse)));
        if (itg_length2(itg_sub2(foot, mouse)) <= nearest) {
            nearest = itg_length2(itg_sub2(foot, mouse));
            place = itg_add_scaled(from, itg_sub(to, from), itg_share_along(itg_xy(from), itg_xy(to), itg_xy(snapped)));
        }
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        if (itg_length2(itg_sub2(itg_piece_pixel(editor, piece, mesh->vertices[i].position), mouse)) <=
            editor->gesture.reach)
            place = mesh->vertices[i].position;
    return place;
}

/* On a vertex that is there already, it takes hold of that one. */
static bool add_vertex(itg_editor *editor, const itg_piece *piece, itg_vec3 place, itg_error *error) {
    itg_reshaping shape = itg_reshape_begin(editor, piece);
    int vertex = itg_draft_insert(&shape.draft, itg_xy(place));
    if (vertex >= piece->mesh->vertex_count) {
        itg_vec3 *position = &shape.draft.vertices.items[vertex].vertex.position;
        *position = itg_v3(itg_tidy(position->x), itg_tidy(position->y), position->z);
    }

    shape.parts.count = editor->selection.count = 0;
    if (editor->viewport.now.mode != ITG_NODE_HANDLE)
        editor->viewport.now.mode = ITG_VERTEX_HANDLE;
    if (vertex >= 0)
        itg_reshape_select(&shape, vertex);
    return itg_reshape_end(editor, &shape, vertex >= 0 || itg_fail(error, "the grid's nearest point is off the brush"),
                           error);
}

static void press(itg_editor *editor, adding *state) {
    const itg_piece *piece = itg_brush_at(editor, editor->pointer.position);
    if (!piece)
        return;

    itg_vec3 place = find_place(editor, piece);
    bool on_screen = piece->flags & ITG_ON_SCREEN;
    state->id = piece->id;
    state->pressed_at = editor->pointer.position;
    state->start = itg_affine_point(&piece->matrix, place);
    state->moved = (itg_vec3){0};

    itg_error error;
    itg_document_begin(editor->document, "Add a vertex");
    state->adding = add_vertex(editor, piece, place, &error) || itg_editor_finish(editor, false, &error);
    if (state->adding)
        itg_grip_take(&state->grip, editor, on_screen);
}

static void follow(itg_editor *editor, adding *state) {
    state->dragging |= itg_length2(itg_sub2(editor->pointer.position, state->pressed_at)) > editor->gesture.tremble;
    itg_change change = ITG_NO_CHANGE;
    change.move = itg_sub(itg_editor_point(editor, state->id, editor->pointer.position), state->start);
    change.move.z = 0;
    if (!state->dragging || itg_vec3_equal(change.move, state->moved))
        return;

    itg_error error;
    state->moved = change.move;
    if (!itg_grip_apply(&state->grip, editor, change, &error))
        itg_editor_say(editor, ITG_WARNING, "Keeping the last valid shape: %s", error.message);
}

static void end(itg_editor *editor, adding *state, bool keep) {
    if (state->adding)
        (keep ? itg_document_end : itg_document_cancel)(editor->document);
    itg_grip_release(&state->grip);
    state->adding = state->dragging = false;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    adding *state = itg_editor_state(editor, &part);
    bool pressed = pointer.down && !state->down && !pointer.away;
    state->down = pointer.down;
    if (pressed)
        press(editor, state);
    else if (state->adding)
        follow(editor, state);
    if (!pointer.down || pointer.cancel)
        end(editor, state, !pointer.cancel);
}

static void interrupt(itg_editor *editor) {
    end(editor, itg_editor_state(editor, &part), true);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const adding *state = itg_editor_state(editor, &part);
    const itg_piece *piece = state->adding          ? itg_stage_piece(&editor->stage, state->id)
                             : editor->pointer.away ? NULL
                                                    : itg_brush_at(editor, editor->pointer.position);
    if (!piece || !piece->mesh)
        return;

    itg_draw_brush_wires(editor, canvas, piece);
    itg_draw_dot(canvas, itg_piece_pixel(editor, piece, find_place(editor, piece)), editor->viewport.now.handle_size,
                 state->adding ? editor->preferences.selected_color : editor->preferences.hover_color);
}

const itg_viewport_tool itg_vertex_tool = {
    "Add vertices",
    ITG_ICON_DOT,
    "J",
    "Click an edge or the inside of a brush to add a vertex. Drag to place it.",
    .pointer = on_pointer,
    .interrupt = interrupt,
    .draw = draw,
};
