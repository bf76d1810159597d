/* The drawer's UV editor: the selected brush's mesh, laid over its texture. It shares the viewport's selection and its
 * gestures. */
#include "core/assets/image.h"
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/parts.h"
#include "tools/editor/selecting.h"

enum { SIDEBAR = 170, PADDING = 14 };

typedef struct {
    itg_id id; /* stays when the selection is cleared */
    itg_gesture gesture;
    itg_handle_set handles;
    ITG_ARRAY(itg_handle) scratch;
    ITG_ARRAY(itg_vec2) uvs; /* of each vertex; while dragging, as they were at the start */

    itg_vec2 texels;       /* the image's size */
    itg_vec2 origin, size; /* of the image, on the screen */
    itg_vec2 moved;
    bool dragging;
} uv_view;

static void release(void *state) {
    uv_view *view = state;
    itg_gesture_free(&view->gesture);
    itg_handle_set_free(&view->handles);
    itg_array_free(&view->scratch);
    itg_array_free(&view->uvs);
}

static const itg_editor_part part = {sizeof(uv_view), release};

static const char *texture_of(const itg_piece *piece) {
    const char *path = json_string_value(json_object_get(json_object_get(piece->data, "brush"), "texture"));
    return path ? path : "";
}

static itg_vec2 on_screen(const uv_view *view, itg_vec2 uv) {
    return itg_v2(view->origin.x + uv.x * view->size.x, view->origin.y + uv.y * view->size.y);
}

static void read_uvs(itg_editor *editor, uv_view *view, const itg_piece *piece) {
    itg_reshaping shape = itg_reshape_begin(editor, piece);
    itg_reshape_pin_uvs(editor, &shape);
    view->uvs.count = 0;
    itg_each (each, &shape.draft.vertices)
        itg_push(&view->uvs, each->vertex.uv);
    itg_draft_free(&shape.draft);
    itg_array_free(&shape.parts);

    int width = 1, height = 1;
    itg_blob version = *texture_of(piece) ? itg_library_latest(editor->engine->library, texture_of(piece), NULL) : 0;
    bool measured = itg_image_measure(itg_store_get(editor->store, version), &width, &height, NULL);
    view->texels = measured ? itg_v2((float)width, (float)height) : itg_v2(64, 64);
}

/* Shows the image and all the UVs. */
static void fit_view(uv_view *view, itg_rect area) {
    itg_aabb box = {{0, 0, 0}, {1, 1, 0}};
    itg_each (uv, &view->uvs)
        box = itg_aabb_include(box, itg_v3(uv->x, uv->y, 0));

    itg_vec3 span = itg_sub(box.max, box.min), middle = itg_mix(box.min, box.max, 0.5f);
    float zoom = itg_min((area.width - 2 * PADDING) / (span.x * view->texels.x),
                         (area.height - 2 * PADDING) / (span.y * view->texels.y));
    view->size = itg_scale2(view->texels, itg_max(zoom, 1e-6f));
    view->origin =
        itg_v2(area.x + area.width / 2 - middle.x * view->size.x, area.y + area.height / 2 - middle.y * view->size.y);
}

static void add_handle(void *context, itg_handle_key key, const uint32_t indices[3]) {
    uv_view *view = context;
    itg_handle handle = {key, .shape = (uint8_t)key.kind};
    for (uint32_t i = 0; i < key.kind; i++)
        handle.points[i] = on_screen(view, view->uvs.items[indices[i]]);
    itg_push(&view->scratch, handle);
}

static itg_handle_kind kind_to_grab(const itg_editor *editor) {
    return editor->viewport.now.mode == ITG_NODE_HANDLE ? ITG_VERTEX_HANDLE : editor->viewport.now.mode;
}

static void list_handles(const itg_editor *editor, uv_view *view, const itg_piece *piece) {
    view->scratch.count = 0;
    itg_visit_parts(piece->mesh, piece->id, kind_to_grab(editor), add_handle, view);
    itg_handle_set_clear(&view->handles);
    itg_handle_set_put(&view->handles, piece->id, 0, view->scratch.items, view->scratch.count);
}

/* With snapping, to whole texels. */
static float shifted(const itg_editor *editor, float uv, float by, float texels) {
    return itg_editor_snapping(editor) ? floorf((uv + by) * texels + 0.5f) / texels : itg_tidy(uv + by);
}

static void move_uvs(itg_editor *editor, uv_view *view, const itg_piece *piece, itg_vec2 by) {
    if ((by.x == view->moved.x && by.y == view->moved.y) || piece->mesh->vertex_count != view->uvs.count)
        return;

    itg_reshaping shape = itg_reshape_begin(editor, piece);
    itg_reshape_pin_uvs(editor, &shape);
    itg_draft_indices vertices = itg_reshape_vertices(&shape);
    itg_each (vertex, &vertices) {
        itg_vec2 uv = view->uvs.items[*vertex];
        shape.draft.vertices.items[*vertex].vertex.uv =
            itg_v2(shifted(editor, uv.x, by.x / view->size.x, view->texels.x),
                   shifted(editor, uv.y, by.y / view->size.y, view->texels.y));
    }
    itg_array_free(&vertices);

    itg_error error;
    view->moved = by;
    itg_editor_check(editor, itg_reshape_end(editor, &shape, true, &error), &error);
}

static void follow_mouse(itg_editor *editor, uv_view *view, const itg_piece *piece, itg_gui_item item) {
    itg_pointer pointer = {itg_gui_mouse(), item.active, editor->modifiers & ITG_SHIFT,
                           itg_gui_key_pressed(ITG_KEY_ESCAPE), !item.hovered};
    view->gesture.reach = 8;
    view->gesture.tremble = 3;
    itg_gesture_event event = itg_gesture_update(&view->gesture, &view->handles, &editor->selection, pointer);
    if (event == ITG_DRAG_BEGAN) {
        itg_editor_tweak(editor, "Move UVs");
        view->dragging = true;
        view->moved = (itg_vec2){0};
    }
    if (event == ITG_SELECTION_MADE || event == ITG_DRAG_BEGAN)
        itg_editor_commit_selection(editor);

    /* A command may have ended the step. */
    view->dragging &= editor->tweaking;
    if (view->dragging && event == ITG_DRAG_CANCELLED) {
        itg_document_cancel(editor->document);
        editor->tweaking = view->dragging = false;
    }
    if (view->dragging)
        move_uvs(editor, view, piece, itg_sub2(pointer.position, view->gesture.pressed_at));
    view->dragging &= event != ITG_DRAG_ENDED;
}

static void paint_texture(itg_editor *editor, const uv_view *view, const char *texture, itg_rect area) {
    itg_rect whole = {view->origin.x, view->origin.y, view->size.x, view->size.y};
    itg_rect source = {(area.x - whole.x) / whole.width, (area.y - whole.y) / whole.height, area.width / whole.width,
                       area.height / whole.height};
    itg_gui_paint_box(area, (itg_color){0, 0, 0, 0.35f}, 0);
    if (*texture) {
        itg_gui_image(itg_editor_texture(editor, texture), area, source);
        itg_gui_paint_box(area, (itg_color){0.06f, 0.07f, 0.09f, 0.65f}, 0);
        itg_gui_image(itg_editor_texture(editor, texture), whole, (itg_rect){0, 0, 1, 1});
    }
    itg_gui_paint_frame(whole, itg_gui_tone(ITG_TONE_FAINT), 0);
}

typedef struct {
    const itg_editor *editor;
    const uv_view *view;
    const itg_brush_mesh *mesh;
} painter;

static void paint_part(void *context, itg_handle_key key, const uint32_t indices[3]) {
    const painter *p = context;
    const itg_preferences *preferences = &p->editor->preferences;
    bool selected = itg_selection_has(&p->editor->selection, key);
    bool hovered = itg_same_key(key, p->view->gesture.hovered.key);
    itg_color color = hovered    ? preferences->hover_color
                      : selected ? preferences->selected_color
                                 : preferences->handle_color;

    itg_vec2 at[3] = {0};
    for (uint32_t i = 0; i < key.kind; i++)
        at[i] =
            on_screen(p->view, p->mesh->has_uvs ? p->mesh->vertices[indices[i]].uv : p->view->uvs.items[indices[i]]);
    if (key.kind == ITG_VERTEX_HANDLE)
        itg_gui_paint_handle(at[0], color);
    else if (key.kind == ITG_EDGE_HANDLE)
        itg_gui_paint_line(at[0], at[1], itg_fade(color, 0.8f), selected || hovered ? 2.5f : 1);
    else if (selected || hovered)
        itg_gui_paint_triangle(at[0], at[1], at[2], itg_fade(color, 0.35f));
}

static void paint_mesh(const itg_editor *editor, const uv_view *view, const itg_piece *piece) {
    painter p = {editor, view, piece->mesh};
    itg_visit_parts(piece->mesh, piece->id, ITG_EDGE_HANDLE, paint_part, &p);
    if (kind_to_grab(editor) != ITG_EDGE_HANDLE)
        itg_visit_parts(piece->mesh, piece->id, kind_to_grab(editor), paint_part, &p);

    itg_screen_box box = itg_gesture_box(&view->gesture);
    if (view->gesture.state == ITG_BOXING)
        itg_gui_paint_box((itg_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y},
                          itg_fade(editor->preferences.selected_color, 0.2f), 0);
}

/* ---- Commands, on the selected vertices or else the whole brush ---- */

typedef enum { FIT, FLIP_ACROSS, FLIP_DOWN, TURN, TILE } uv_command;

static itg_vec2 changed_uv(uv_command command, itg_vec2 uv, itg_aabb box) {
    itg_vec3 span = itg_sub(box.max, box.min), middle = itg_mix(box.min, box.max, 0.5f);
    if (command == FIT)
        return itg_v2(span.x > 0 ? (uv.x - box.min.x) / span.x : uv.x, span.y > 0 ? (uv.y - box.min.y) / span.y : uv.y);
    if (command == TURN)
        return itg_v2(middle.x - (uv.y - middle.y), middle.y + (uv.x - middle.x));
    return command == FLIP_ACROSS ? itg_v2(2 * middle.x - uv.x, uv.y) : itg_v2(uv.x, 2 * middle.y - uv.y);
}

static bool change_uvs(itg_editor *editor, itg_reshaping *shape, int command, itg_error *error) {
    (void)error;
    itg_reshape_pin_uvs(editor, shape);
    shape->draft.has_uvs = command != TILE;

    itg_draft_indices vertices = itg_reshape_vertices(shape);
    itg_draft_vertex *all = shape->draft.vertices.items;
    itg_aabb box = ITG_AABB_EMPTY;
    itg_each (vertex, &vertices)
        box = itg_aabb_include(box, itg_v3(all[*vertex].vertex.uv.x, all[*vertex].vertex.uv.y, 0));
    itg_each (vertex, &vertices) {
        itg_vec2 uv = changed_uv(command, all[*vertex].vertex.uv, box);
        all[*vertex].vertex.uv = itg_v2(itg_tidy(uv.x), itg_tidy(uv.y));
    }
    itg_array_free(&vertices);
    return true;
}

static void run(itg_editor *editor, int command) {
    itg_reshape_selected(editor, "Change UVs", change_uvs, command);
}

static const itg_editor_command commands[] = {
    {"Fit the UVs to the image", "Edit/UVs", ITG_ICON_FIT, NULL, run, FIT, itg_any_brush_selected},
    {"Flip the UVs across", "Edit/UVs", ITG_ICON_FLIP_X, NULL, run, FLIP_ACROSS, itg_any_brush_selected},
    {"Flip the UVs down", "Edit/UVs", ITG_ICON_FLIP_Y, NULL, run, FLIP_DOWN, itg_any_brush_selected},
    {"Turn the UVs", "Edit/UVs", ITG_ICON_REDO, NULL, run, TURN, itg_any_brush_selected},
    {"Drop the UVs and tile", "Edit/UVs", ITG_ICON_GRID, NULL, run, TILE, itg_any_brush_selected},
    {0},
};

static void show_sidebar(itg_editor *editor, const itg_piece *piece) {
    itg_gui_scroll_begin("sidebar", itg_v2(SIDEBAR, 0));
    itg_gui_paragraph(ITG_TONE_PLAIN, "%s", itg_editor_name(editor, piece->id));
    itg_gui_paragraph(ITG_TONE_DIM, piece->mesh->has_uvs ? "Select and drag as in the level. Snapping keeps to texels."
                                                         : "Its texture is tiled. Dragging a vertex gives it UVs.");
    for (const itg_editor_command *command = commands; command->name; command++) {
        if (command > commands)
            itg_gui_same_line();
        itg_command_button(editor, command->name);
    }
    itg_gui_scroll_end();
    itg_gui_same_line();
}

static const itg_piece *shown_brush(const itg_editor *editor, const uv_view *view) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, view->id);
    return piece && piece->mesh && piece->mesh->face_count > 0 && !(piece->flags & ITG_LOCKED) ? piece : NULL;
}

static void show(itg_editor *editor) {
    uv_view *view = itg_editor_state(editor, &part);
    if (itg_selected_brush(editor))
        view->id = itg_selected_brush(editor)->id;
    if (!shown_brush(editor, view)) {
        itg_gui_paragraph(ITG_TONE_DIM, "Select a brush to see where its vertices lie on its texture.");
        return;
    }

    show_sidebar(editor, shown_brush(editor, view));
    itg_gui_scroll_begin("view", itg_v2(0, 0));
    itg_gui_area("uvs", itg_v2(0, 0));
    itg_gui_item item = itg_gui_last_item();
    const itg_piece *piece = shown_brush(editor, view);
    if (!view->dragging || piece->mesh->vertex_count != view->uvs.count) {
        read_uvs(editor, view, piece);
        fit_view(view, item.area);
        list_handles(editor, view, piece);
    }

    paint_texture(editor, view, texture_of(piece), item.area);
    paint_mesh(editor, view, piece);
    follow_mouse(editor, view, piece, item);
    itg_gui_scroll_end();
}

const itg_drawer_panel itg_uv_panel = {"UVs", ITG_ICON_WIREFRAME, "Alt+U", show, .commands = commands};
