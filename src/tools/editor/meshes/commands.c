/* Splitting, welding and turning the selected parts of brushes. */
#include "tools/editor/meshes/reshape.h"

static itg_handle_kind selected_kind(const itg_editor *editor) {
    return itg_any_brush_selected(editor) ? editor->selection.items[0].kind : ITG_NODE_HANDLE;
}

static bool any_part_selected(const itg_editor *editor) {
    return selected_kind(editor) != ITG_NODE_HANDLE;
}

static bool any_edge_selected(const itg_editor *editor) {
    return selected_kind(editor) == ITG_EDGE_HANDLE;
}

static uint32_t id_of(const itg_reshaping *shape, int vertex) {
    return shape->draft.vertices.items[vertex].id;
}

static itg_handle_key face_key(const itg_reshaping *shape, int face) {
    const int *corners = shape->draft.faces.items[face].corners;
    return itg_triangle_key(shape->id, id_of(shape, corners[0]), id_of(shape, corners[1]), id_of(shape, corners[2]));
}

/* Leaves nothing selected. The caller frees what was. */
static itg_selection take_parts(itg_reshaping *shape) {
    itg_selection parts = shape->parts;
    shape->parts = (itg_selection){0};
    return parts;
}

static void split_edge(itg_reshaping *shape, itg_handle_key edge) {
    int from = itg_draft_find(&shape->draft, edge.vertices[0]), to = itg_draft_find(&shape->draft, edge.vertices[1]);
    uint32_t middle = id_of(shape, itg_draft_split_edge(&shape->draft, from, to, 0.5f));
    itg_push(&shape->parts, itg_edge_key(shape->id, edge.vertices[0], middle));
    itg_push(&shape->parts, itg_edge_key(shape->id, middle, edge.vertices[1]));
}

static void split_vertex(itg_reshaping *shape, int vertex) {
    itg_reshape_select(shape, vertex);
    for (int face = 0; face < shape->draft.faces.count; face++) {
        int copy = itg_draft_detach(&shape->draft, vertex, &face, 1);
        if (copy != vertex)
            itg_reshape_select(shape, copy);
    }
}

static void split_off_faces(itg_reshaping *shape, const itg_selection *parts) {
    itg_draft_indices faces = {0};
    for (int face = 0; face < shape->draft.faces.count; face++)
        if (itg_selection_has(parts, face_key(shape, face)))
            itg_push(&faces, face);

    itg_each (face, &faces)
        for (int i = 0; i < 3; i++)
            itg_draft_detach(&shape->draft, shape->draft.faces.items[*face].corners[i], faces.items, faces.count);
    itg_each (face, &faces)
        itg_push(&shape->parts, face_key(shape, *face));
    itg_array_free(&faces);
}

static bool split(itg_reshaping *shape) {
    itg_selection parts = take_parts(shape);
    split_off_faces(shape, &parts);
    itg_each (key, &parts) {
        if (key->kind == ITG_EDGE_HANDLE)
            split_edge(shape, *key);
        else if (key->kind == ITG_VERTEX_HANDLE)
            split_vertex(shape, itg_draft_find(&shape->draft, key->vertices[0]));
    }
    itg_array_free(&parts);
    return true;
}

static float distance(const itg_draft *draft, int a, int b) {
    return itg_length(itg_sub(itg_draft_position(draft, a), itg_draft_position(draft, b)));
}

/* Returns whether any two were in one place. The list keeps one of each place. */
static bool weld_in_place(itg_draft *draft, itg_draft_indices *vertices) {
    int before = vertices->count;
    for (int first = 0; first < vertices->count; first++) {
        for (int other = vertices->count - 1; other > first; other--) {
            if (distance(draft, vertices->items[first], vertices->items[other]) <= 2 * ITG_DRAFT_TOLERANCE) {
                itg_draft_weld(draft, (int[]){vertices->items[first], vertices->items[other]}, 2);
                itg_remove(vertices, other);
            }
        }
    }
    return vertices->count < before;
}

/* Each end goes to the nearer end of the other. */
static void weld_two_edges(itg_reshaping *shape) {
    itg_draft *draft = &shape->draft;
    int ends[4];
    for (int i = 0; i < 4; i++)
        ends[i] = itg_draft_find(draft, shape->parts.items[i / 2].vertices[i % 2]);

    bool crossed = distance(draft, ends[0], ends[3]) + distance(draft, ends[1], ends[2]) <
                   distance(draft, ends[0], ends[2]) + distance(draft, ends[1], ends[3]);
    itg_draft_weld(draft, (int[]){ends[0], ends[crossed ? 3 : 2]}, 2);
    itg_draft_weld(draft, (int[]){ends[1], ends[crossed ? 2 : 3]}, 2);
}

static bool weld(itg_reshaping *shape, itg_error *error) {
    itg_draft_indices vertices = itg_reshape_vertices(shape);
    itg_handle_kind kind = shape->parts.items[0].kind;
    bool whole = kind == ITG_NODE_HANDLE, enough = vertices.count >= 2;
    if (kind == ITG_EDGE_HANDLE && shape->parts.count == 2 && vertices.count == 4)
        weld_two_edges(shape);
    else if (enough && !weld_in_place(&shape->draft, &vertices) && !whole)
        itg_draft_weld(&shape->draft, vertices.items, vertices.count);
    itg_array_free(&vertices);

    if (!enough)
        return itg_fail(error, "select two or more vertices of one brush to weld");
    return shape->draft.faces.count > 0 || itg_fail(error, "welding these would leave nothing of the brush");
}

static bool turn(itg_reshaping *shape, itg_error *error) {
    itg_draft *draft = &shape->draft;
    bool turned = false;
    itg_each (key, &shape->parts) {
        if (key->kind != ITG_EDGE_HANDLE)
            continue;

        int from = itg_draft_find(draft, key->vertices[0]), to = itg_draft_find(draft, key->vertices[1]), left, right;
        if (itg_draft_face_along(draft, from, to, &left) >= 0 && itg_draft_face_along(draft, to, from, &right) >= 0 &&
            itg_draft_turn_edge(draft, from, to)) {
            *key = itg_edge_key(shape->id, id_of(shape, left), id_of(shape, right));
            turned = true;
        }
    }
    shape->is_outline = false;
    return turned || itg_fail(error, "an edge turns only between two triangles that make a convex shape");
}

enum { SPLIT, WELD, TURN };

static bool edit(itg_editor *editor, itg_reshaping *shape, int which, itg_error *error) {
    (void)editor;
    return which == SPLIT ? split(shape) : which == WELD ? weld(shape, error) : turn(shape, error);
}

static void run(itg_editor *editor, int which) {
    itg_reshape_selected(editor, itg_mesh_commands[which].name, edit, which);
}

const itg_editor_command itg_mesh_commands[] = {
    [SPLIT] = {"Split", "Edit/Mesh", ITG_ICON_UNLINK, "Alt+S", run, SPLIT, any_part_selected},
    [WELD] = {"Weld", "Edit/Mesh", ITG_ICON_LINK, "Alt+W", run, WELD, itg_any_brush_selected},
    [TURN] = {"Turn the edge", "Edit/Mesh", ITG_ICON_RESTART, "Alt+T", run, TURN, any_edge_selected},
    {0},
};
