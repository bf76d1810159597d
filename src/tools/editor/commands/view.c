#include "tools/editor/commands.h"

#include "tools/editor/transform.h"

static void frame_all(itg_editor *editor, int unused) {
    (void)unused;
    itg_aabb bounds = ITG_AABB_EMPTY;
    itg_each (piece, &editor->stage.pieces)
        if (!itg_piece_has_parallax(piece) && !(piece->flags & (ITG_ON_SCREEN | ITG_HIDDEN)) && !piece->has_children)
            bounds = itg_aabb_union(bounds, piece->extent);

    editor->following = false;
    if (bounds.min.x <= bounds.max.x)
        itg_viewport_frame(&editor->viewport, bounds, itg_v2(1, 1), editor->room);
}

static void frame_selection(itg_editor *editor, int unused) {
    itg_aabb bounds;
    const itg_piece *first;
    if (!itg_editor_selection_bounds(editor, &bounds, &first)) {
        frame_all(editor, unused);
    } else if (!(first->flags & ITG_ON_SCREEN)) {
        itg_vec3 offset = itg_viewport_lens(&editor->viewport, first).offset;
        bounds = (itg_aabb){itg_sub(bounds.min, offset), itg_sub(bounds.max, offset)};
        editor->following = false;
        itg_viewport_frame(&editor->viewport, bounds, first->parallax, editor->room);
    }
}

static void zoom(itg_editor *editor, int in) {
    editor->following = false;
    itg_viewport_zoom(&editor->viewport, itg_editor_spot(editor), in ? 1.5f : 1 / 1.5f);
}

static void match_game(itg_editor *editor, int and_follow) {
    editor->following = and_follow && !editor->following;
    itg_viewport_match_game(&editor->viewport, editor->world, editor->frame, editor->alpha);
}

static bool is_following(const itg_editor *editor, int unused) {
    (void)unused;
    return editor->following;
}

static bool is_on(const itg_editor *editor, int offset) {
    return *((const bool *)&editor->preferences + offset);
}

static void toggle(itg_editor *editor, int offset) {
    *((bool *)&editor->preferences + offset) = !is_on(editor, offset);
}

static void toggle_sides(itg_editor *editor, int unused) {
    (void)unused;
    itg_preferences *preferences = &editor->preferences;
    preferences->outliner = preferences->inspector = !(preferences->outliner || preferences->inspector);
}

static void change_grid(itg_editor *editor, int coarser) {
    float *spacing = &editor->preferences.grid_spacing, wanted = *spacing * (coarser ? 2 : 0.5f);
    if (wanted >= 0.001f && wanted <= 1000)
        *spacing = wanted;
    itg_editor_say(editor, ITG_NOTE, "Grid: %g m", *spacing);
}

enum { NEXT_WIRES = -1 };

static void set_wireframe(itg_editor *editor, int wires) {
    editor->preferences.wireframe =
        wires == NEXT_WIRES ? (editor->preferences.wireframe + 1) % (ITG_ALL_WIRES + 1) : wires;
}

static bool has_wireframe(const itg_editor *editor, int wires) {
    return editor->preferences.wireframe == wires;
}

static void set_shading(itg_editor *editor, int shading) {
    editor->preferences.shading = shading;
}

static bool has_shading(const itg_editor *editor, int shading) {
    return editor->preferences.shading == shading;
}

#define TOGGLE(preference) toggle, offsetof(itg_preferences, preference), NULL, is_on, .passive = true
#define WIRES(which) "View/Wireframe", NULL, NULL, set_wireframe, which, NULL, has_wireframe, .passive = true
#define SHADING(which) "View/Shading", NULL, NULL, set_shading, which, NULL, has_shading, .passive = true

const itg_editor_command itg_view_commands[] = {
    {"Frame the selection", "View", ITG_ICON_CROSSHAIRS, "F", frame_selection},
    {"Frame the level", "View", ITG_ICON_FIT, "Shift+F", frame_all},
    {"Zoom in", "View", ITG_ICON_ZOOM_IN, "Equals Keypad_Plus", zoom, true, .repeats = true, .passive = true},
    {"Zoom out", "View", ITG_ICON_ZOOM_OUT, "Minus Keypad_Minus", zoom, false, .repeats = true, .passive = true},
    {"Go to the game's camera", "View", ITG_ICON_CAMERA, "Home", match_game, false},
    {"Follow the game's camera", "View", NULL, "Shift+Home", match_game, true, NULL, is_following},
    {"Grid", "View", ITG_ICON_GRID, "G", TOGGLE(grid), .starts_group = true},
    {"Snap to the grid", "View", ITG_ICON_MAGNET, "Shift+G", TOGGLE(snap)},
    {"Finer grid", "View", NULL, "Page_Down", change_grid, false, .passive = true},
    {"Coarser grid", "View", NULL, "Page_Up", change_grid, true, .passive = true},
    {"Colliders", "View", ITG_ICON_BUG, "C", TOGGLE(colliders), .starts_group = true},
    {"No wireframe", WIRES(ITG_NO_WIRES)},
    {"Silhouette edges", WIRES(ITG_SILHOUETTE_WIRES)},
    {"Interior edges", WIRES(ITG_INTERIOR_WIRES)},
    {"All edges", WIRES(ITG_ALL_WIRES)},
    {"Next wireframe", "View/Wireframe", NULL, "Z", set_wireframe, NEXT_WIRES, .starts_group = true, .passive = true},
    {"No shading", SHADING(ITG_NO_SHADING)},
    {"Flat shading", SHADING(ITG_FLAT_SHADING)},
    {"Lit shading", SHADING(ITG_LIT_SHADING)},
    {"Outliner", "View", ITG_ICON_TREE, NULL, TOGGLE(outliner), .starts_group = true},
    {"Inspector", "View", ITG_ICON_SLIDERS, NULL, TOGGLE(inspector)},
    {"Both side panels", "View", NULL, "Tab", toggle_sides, .passive = true},
    {0},
};
