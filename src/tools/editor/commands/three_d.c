/* The commands of a 3D view. */
#include "tools/editor/commands.h"
#include "tools/editor/flight.h"
#include "tools/editor/placing.h"
#include "tools/editor/transform.h"

static itg_vec2 middle_of(const itg_editor *editor) {
    return itg_scale2(editor->frame, 0.5f);
}

static bool is_3d(const itg_editor *editor, int unused) {
    (void)unused;
    return itg_editor_in_3d(editor);
}

/* The view goes on being about the same place. */
static void look(itg_editor *editor, itg_quat rotation, bool perspective) {
    if (itg_editor_in_3d(editor))
        itg_editor_focus_at(editor, middle_of(editor));
    itg_viewport_look(&editor->viewport, rotation, perspective);
    editor->viewport.now.in_3d = true;
    editor->following = false;
}

static void toggle_3d(itg_editor *editor, int unused) {
    (void)unused;
    bool was_3d = itg_editor_in_3d(editor);
    look(editor, was_3d ? ITG_QUAT_IDENTITY : itg_heading(25, -25), !was_3d);
    editor->viewport.now.in_3d = !was_3d;
}

enum { FRONT, BACK, RIGHT, LEFT, TOP, BOTTOM };

static void look_along(itg_editor *editor, int side) {
    static const itg_vec2 headings[] = {{0, 0}, {180, 0}, {90, 0}, {-90, 0}, {0, -90}, {0, 90}};
    look(editor, itg_heading(headings[side].x, headings[side].y), false);
}

static bool has_perspective(const itg_editor *editor, int unused) {
    (void)unused;
    return editor->viewport.now.view.fov > 0;
}

static void toggle_perspective(itg_editor *editor, int unused) {
    look(editor, editor->viewport.now.view.rotation, !has_perspective(editor, unused));
}

static bool has_local_axes(const itg_editor *editor, int unused) {
    (void)unused;
    return editor->preferences.local_axes;
}

static void toggle_axes(itg_editor *editor, int unused) {
    editor->preferences.local_axes = !has_local_axes(editor, unused);
    itg_editor_say(editor, ITG_NOTE, "The gizmo has %s axes", editor->preferences.local_axes ? "local" : "the world's");
}

static void drop(itg_editor *editor, int unused) {
    (void)unused;
    itg_aabb bounds;
    const itg_piece *first;
    if (!itg_editor_selection_bounds(editor, &bounds, &first))
        return;

    itg_surface_hit hit = itg_editor_cast(editor, (itg_sight){itg_mix(bounds.min, bounds.max, 0.5f), {0, -1, 0}}, true);
    itg_change change = ITG_NO_CHANGE;
    change.move.y = (hit.id ? hit.point.y : 0) - bounds.min.y;
    itg_editor_transform(editor, "Drop", change);
}

#define SIDE(name, keys, side) {name, "View/Look", NULL, keys, look_along, side, .passive = true}

const itg_editor_command itg_3d_commands[] = {
    {"3D view", "View", ITG_ICON_GLOBE, "F3", toggle_3d, 0, NULL, is_3d, .starts_group = true},
    SIDE("Look from the front", "Keypad_1 Alt+1", FRONT),
    SIDE("Look from behind", "Ctrl+Keypad_1 Alt+Shift+1", BACK),
    SIDE("Look from the right", "Keypad_3 Alt+3", RIGHT),
    SIDE("Look from the left", "Ctrl+Keypad_3 Alt+Shift+3", LEFT),
    SIDE("Look from above", "Keypad_7 Alt+7", TOP),
    SIDE("Look from below", "Ctrl+Keypad_7 Alt+Shift+7", BOTTOM),
    {"Perspective", "View/Look", NULL, "Keypad_5 Alt+5", toggle_perspective, 0, NULL, has_perspective,
     .starts_group = true, .passive = true},
    {"Local axes", "View", NULL, "Alt+L", toggle_axes, 0, NULL, has_local_axes, .passive = true},
    {"Drop to the floor", "Node", NULL, "End", drop, 0, itg_any_node_selected, .starts_group = true},
    {0},
};
