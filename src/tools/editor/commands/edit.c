#include "tools/editor/commands.h"

#include "tools/editor/placing.h"
#include "tools/editor/selecting.h"
#include "tools/editor/transform.h"

static void undo(itg_editor *editor, int again) {
    itg_document *document = editor->document;
    const char *label = again ? itg_document_redo_label(document) : itg_document_undo_label(document);
    if (label)
        itg_editor_say(editor, ITG_NOTE, "%s: %s", again ? "Redone" : "Undone", label);
    if (again)
        itg_document_redo(document);
    else
        itg_document_undo(document);
}

/* A drag that is under way is about to become a step. */
static bool can_undo(const itg_editor *editor) {
    return itg_document_undo_label(editor->document) || editor->gesture.state == ITG_DRAGGING;
}

static bool can_redo(const itg_editor *editor) {
    return itg_document_redo_label(editor->document) != NULL;
}

static void delete_selection(itg_editor *editor, int unused) {
    (void)unused;
    itg_ids nodes = itg_editor_top_nodes(editor);
    itg_error error;
    itg_document_begin(editor->document, "Delete");

    bool done = itg_editor_delete_parts(editor, &error);
    itg_each (id, &nodes)
        if (done && itg_document_node(editor->document, *id))
            done = itg_document_remove(editor->document, *id, &error);
    itg_editor_select_nothing(editor);
    itg_editor_finish(editor, done, &error);
    itg_array_free(&nodes);
}

static void copy(itg_editor *editor, int cutting) {
    itg_ids nodes = itg_editor_top_nodes(editor);
    json_t *copied = itg_document_copy(editor->document, nodes.items, nodes.count);
    itg_buffer text = {0};
    itg_json_print(&text, copied);
    itg_platform_set_clipboard(itg_app_platform(editor->app), itg_buffer_text(&text));

    itg_editor_say(editor, ITG_NOTE, "Copied %d node%s", nodes.count, nodes.count == 1 ? "" : "s");
    itg_array_free(&text);
    itg_array_free(&nodes);
    json_decref(copied);
    if (cutting)
        delete_selection(editor, 0);
}

static void move_selection(itg_editor *editor, itg_vec3 by) {
    itg_change change = ITG_NO_CHANGE;
    change.move = by;
    itg_editor_transform(editor, "Nudge", change);
}

/* By whole steps of the grid, so that what was on it stays on it. */
static void bring_to_spot(itg_editor *editor) {
    itg_aabb bounds;
    const itg_piece *first;
    itg_editor_refresh(editor);
    if (!itg_editor_selection_bounds(editor, &bounds, &first) || first->flags & ITG_ON_SCREEN)
        return;

    if (itg_editor_in_3d(editor)) {
        move_selection(editor, itg_editor_way_to_rest(editor, itg_editor_spot(editor)));
        return;
    }

    itg_lens lens = itg_viewport_lens(&editor->viewport, NULL);
    itg_vec3 centre = itg_mix(bounds.min, bounds.max, 0.5f);
    itg_vec3 gap = itg_sub(itg_lens_point(&lens, itg_editor_spot(editor), centre.z), centre);
    move_selection(editor, itg_snap_point(gap, itg_editor_grid_step(editor)));
}

static void paste(itg_editor *editor, int in_place) {
    const char *text = itg_platform_clipboard(itg_app_platform(editor->app));
    json_t *copied = itg_json_parse("the clipboard", text, strlen(text), NULL);
    if (!json_is_object(copied)) {
        itg_editor_say(editor, ITG_WARNING, "The clipboard holds no nodes");
        json_decref(copied);
        return;
    }

    itg_ids added = {0};
    itg_error error;
    itg_document_begin(editor->document, "Paste");
    bool done = itg_document_paste(editor->document, copied, itg_editor_home(editor), &added, &error);
    itg_editor_select_nodes(editor, added.items, added.count);
    if (done && !in_place)
        bring_to_spot(editor);
    itg_editor_finish(editor, done, &error);
    itg_array_free(&added);
    json_decref(copied);
}

/* All are copied as one, so that links among them lead to the copies; each copy then goes to its original's parent. */
static bool add_copies(itg_editor *editor, const itg_ids *nodes, itg_ids *added, itg_error *error) {
    itg_document *document = editor->document;
    itg_id home = itg_document_node(document, nodes->items[0])->parent;
    json_t *copied = itg_document_copy(document, nodes->items, nodes->count);
    bool done = itg_document_paste(document, copied, home, added, error);
    json_decref(copied);

    for (int i = 0; done && i < added->count; i++) {
        itg_id parent = itg_document_node(document, nodes->items[i])->parent;
        done = parent == home || itg_document_move(document, added->items[i], parent, 0, error);
    }
    return done;
}

static void duplicate(itg_editor *editor, int unused) {
    (void)unused;
    itg_ids nodes = itg_editor_top_nodes(editor), added = {0};
    itg_error error;
    itg_document_begin(editor->document, "Duplicate");

    bool done = add_copies(editor, &nodes, &added, &error);
    itg_editor_select_nodes(editor, added.items, added.count);
    itg_editor_refresh(editor);
    if (done)
        move_selection(editor, itg_v3(2 * itg_editor_grid_step(editor), 0, 0));
    itg_editor_finish(editor, done, &error);
    itg_array_free(&nodes);
    itg_array_free(&added);
}

enum { RIGHT, UP, LEFT, DOWN };

/* The world's level axis that is nearest to a direction. */
static itg_vec3 nearest_axis(itg_vec3 way) {
    return fabsf(way.x) >= fabsf(way.z) ? itg_v3(copysignf(1, way.x), 0, 0) : itg_v3(0, 0, copysignf(1, way.z));
}

/* In 3D the arrows go over the ground, as it is seen. */
static void nudge(itg_editor *editor, int direction) {
    const itg_piece *first = itg_stage_piece(&editor->stage, editor->owners.items[0]);
    bool on_screen = first->flags & ITG_ON_SCREEN, fine = editor->modifiers & ITG_SHIFT;
    float step = on_screen ? (fine ? 1.0f : 10.0f) : itg_editor_grid_step(editor) / (fine ? 10.0f : 1.0f);
    itg_vec2 way = itg_scale2(itg_direction(90.0 * direction), step);
    itg_vec3 right = nearest_axis(itg_rotate(editor->viewport.now.view.rotation, itg_v3(1, 0, 0)));
    if (itg_editor_in_3d(editor) && !on_screen)
        move_selection(editor, itg_add_scaled(itg_scale(right, way.x), itg_cross(itg_v3(0, 1, 0), right), way.y));
    else
        move_selection(editor, itg_v3(way.x, on_screen ? -way.y : way.y, 0));
}

/* While the game runs, the bare arrows are the hero's. */
static bool can_nudge(const itg_editor *editor) {
    return itg_any_selected(editor) &&
           (itg_app_paused(editor->app) || editor->modifiers & (ITG_CTRL | ITG_ALT) || editor->dialog);
}

static void flip(itg_editor *editor, int upside_down) {
    itg_aabb bounds;
    const itg_piece *first;
    if (!itg_editor_selection_bounds(editor, &bounds, &first))
        return;

    itg_change change = ITG_NO_CHANGE;
    change.pivot = itg_mix(bounds.min, bounds.max, 0.5f);
    change.scale = upside_down ? itg_v3(1, -1, 1) : itg_v3(-1, 1, 1);
    itg_editor_transform(editor, "Flip", change);
}

#define NUDGE(name, key, direction)                                                                                    \
    {name,  NULL,      NULL,      "Ctrl+" key " Ctrl+Shift+" key " Alt+" key " Alt+Shift+" key " " key " Shift+" key,  \
     nudge, direction, can_nudge, .repeats = true}

const itg_editor_command itg_edit_commands[] = {
    {"Undo", "Edit", ITG_ICON_UNDO, "Ctrl+Z", undo, false, can_undo, .repeats = true},
    {"Redo", "Edit", ITG_ICON_REDO, "Ctrl+Shift+Z Ctrl+Y", undo, true, can_redo, .repeats = true},
    {"Cut", "Edit", ITG_ICON_CUT, "Ctrl+X", copy, true, itg_any_node_selected, .starts_group = true},
    {"Copy", "Edit", ITG_ICON_COPY, "Ctrl+C", copy, false, itg_any_node_selected},
    {"Paste", "Edit", ITG_ICON_PASTE, "Ctrl+V", paste, false},
    {"Paste in place", "Edit", NULL, "Ctrl+Shift+V", paste, true},
    {"Duplicate", "Edit", ITG_ICON_DUPLICATE, "Ctrl+D", duplicate, 0, itg_any_node_selected},
    {"Delete", "Edit", ITG_ICON_TRASH, "Delete Backspace", delete_selection, 0, itg_any_selected},
    {"Flip left to right", "Edit", NULL, NULL, flip, false, itg_any_selected, .starts_group = true},
    {"Flip upside down", "Edit", NULL, NULL, flip, true, itg_any_selected},
    NUDGE("Nudge left", "Left", LEFT),
    NUDGE("Nudge right", "Right", RIGHT),
    NUDGE("Nudge up", "Up", UP),
    NUDGE("Nudge down", "Down", DOWN),
    {0},
};
