/* The tools that select, and whose drags move, turn or scale the selection. */
#include "tools/editor/commands.h"
#include "tools/editor/dials/dials.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/gizmo.h"
#include "tools/editor/tools/tools.h"
#include "tools/editor/transform.h"

/* A heavier drag would not keep up with the mouse, so it is only previewed until the button comes up. */
enum { HEAVIEST_LIVE_DRAG = 2500 };

typedef struct {
    bool dragging;
    itg_gizmo gizmo; /* while dragging, as it was at the start */
    itg_grip grip;
    itg_piece grabbed; /* a copy, for its lens */
    itg_vec3 start;    /* under the press, in the grabbed node's world */
    itg_vec3 anchor;   /* the point that snaps */
    itg_knob knob;
    itg_vec2 last_arm;
    double degrees; /* summed step by step, so that it goes on past a half turn */
    itg_change change;
} drag_state;

static void release(void *state) {
    itg_grip_release(&((drag_state *)state)->grip);
}

static const itg_editor_part part = {sizeof(drag_state), release};

static itg_gizmo_kind gizmo_kind(const itg_editor *editor) {
    if (editor->tool == &itg_box_tool)
        return ITG_NO_GIZMO;
    return editor->tool == &itg_rotate_tool  ? ITG_RING_GIZMO
           : editor->tool == &itg_scale_tool ? ITG_KNOB_GIZMO
                                             : ITG_CROSS_GIZMO;
}

/* A brush snaps by the nearest of the corners that were grabbed; anything else by its origin. */
static itg_vec3 find_anchor(const itg_piece *piece, itg_handle_key key, itg_vec3 near) {
    itg_vec3 anchor = piece->matrix.origin;
    int count = !piece->mesh ? 0 : key.kind == ITG_NODE_HANDLE ? piece->mesh->vertex_count : (int)key.kind;
    float nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        int index = key.kind == ITG_NODE_HANDLE ? i : itg_mesh_vertex(piece->mesh, key.vertices[i]);
        itg_vec3 corner = itg_affine_point(&piece->matrix, piece->mesh->vertices[itg_maxi(index, 0)].position);
        if (itg_length(itg_sub(corner, near)) < nearest) {
            nearest = itg_length(itg_sub(corner, near));
            anchor = corner;
        }
    }
    return anchor;
}

/* From the pivot to what is under a pixel. */
static itg_vec2 arm_to(const itg_editor *editor, const drag_state *drag, itg_vec2 pixel) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, &drag->grabbed);
    return itg_xy(itg_sub(itg_add(itg_lens_point(&lens, pixel, drag->start.z), lens.offset), drag->gizmo.pivot));
}

static void begin(itg_editor *editor, drag_state *drag) {
    const itg_gesture *gesture = &editor->gesture;
    const itg_piece *piece = itg_stage_piece(&editor->stage, gesture->hovered.key.owner);
    if (!piece) {
        itg_gesture_reset(&editor->gesture);
        itg_editor_commit_selection(editor);
        return;
    }

    itg_document_begin(editor->document, editor->tool->name);
    itg_editor_commit_selection(editor);
    itg_grip_take(&drag->grip, editor, piece->flags & ITG_ON_SCREEN);

    itg_lens lens = itg_viewport_lens(&editor->viewport, piece);
    drag->dragging = true;
    drag->grabbed = *piece;
    drag->gizmo = itg_gizmo_at_selection(editor, gizmo_kind(editor));
    drag->start = itg_lens_point(&lens, gesture->pressed_at, piece->matrix.origin.z);
    drag->anchor = find_anchor(piece, gesture->hovered.key, drag->start);
    drag->knob = itg_gizmo_knob_at(&drag->gizmo, gesture->pressed_at, gesture->reach);
    drag->last_arm = arm_to(editor, drag, gesture->pressed_at);
    drag->degrees = 0;
    drag->change = ITG_NO_CHANGE;
}

static itg_vec3 movement(const itg_editor *editor, const drag_state *drag) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, &drag->grabbed);
    itg_vec3 move = itg_sub(itg_lens_point(&lens, editor->gesture.position, drag->start.z), drag->start);
    if (!itg_editor_snapping(editor))
        return move;

    float step = lens.screen_scale > 0 ? 1 : itg_grid_step(itg_editor_grid(editor), lens.view);
    return itg_sub(itg_snap_point(itg_add(drag->anchor, move), step), drag->anchor);
}

static float turning(const itg_editor *editor, drag_state *drag) {
    itg_vec2 arm = arm_to(editor, drag, editor->gesture.position);
    if (itg_length2(arm) > 0) {
        drag->degrees += itg_degrees(itg_atan2(itg_cross2(drag->last_arm, arm), itg_dot2(drag->last_arm, arm)));
        drag->last_arm = arm;
    }
    return itg_snap((float)drag->degrees, itg_editor_snapping(editor) ? 15 : 0.1f);
}

static itg_vec2 scaling(const itg_editor *editor, const drag_state *drag) {
    itg_vec2 before = drag->last_arm, now = arm_to(editor, drag, editor->gesture.position);
    float square = itg_dot2(before, before), factor = square > 0 ? itg_dot2(now, before) / square : 1;
    float step = itg_editor_snapping(editor) ? 0.25f : 0.01f;

    /* It may mirror, but never flatten. */
    factor = copysignf(itg_max(itg_snap(fabsf(factor), step), step), factor);
    return itg_v2(drag->knob == ITG_Y_KNOB ? 1 : factor, drag->knob == ITG_X_KNOB ? 1 : factor);
}

static bool same_change(itg_change a, itg_change b) {
    return itg_vec3_equal(a.move, b.move) && a.degrees == b.degrees && a.scale.x == b.scale.x && a.scale.y == b.scale.y;
}

static void apply(itg_editor *editor, const drag_state *drag) {
    itg_error error;
    if (itg_grip_apply(&drag->grip, editor, drag->change, &error))
        editor->notice.until = 0;
    else
        itg_editor_say(editor, ITG_WARNING, "Keeping the last valid shape: %s", error.message);
    itg_engine_sync(editor->engine);
}

static void follow(itg_editor *editor, drag_state *drag) {
    itg_change change = {.pivot = itg_xy(drag->gizmo.pivot), .axis = drag->gizmo.axis, .scale = {1, 1}};
    if (drag->gizmo.kind == ITG_RING_GIZMO)
        change.degrees = turning(editor, drag);
    else if (drag->gizmo.kind == ITG_KNOB_GIZMO)
        change.scale = scaling(editor, drag);
    else
        change.move = movement(editor, drag);

    bool changed = !same_change(change, drag->change);
    drag->change = change;
    if (changed && drag->grip.weight <= HEAVIEST_LIVE_DRAG)
        apply(editor, drag);
}

static void end(itg_editor *editor, drag_state *drag, bool keep) {
    if (!drag->dragging)
        return;

    drag->dragging = false;
    if (keep && drag->grip.weight > HEAVIEST_LIVE_DRAG)
        apply(editor, drag);
    itg_grip_release(&drag->grip);
    if (keep)
        itg_document_end(editor->document);
    else
        itg_document_cancel(editor->document);
}

static void interrupt(itg_editor *editor) {
    itg_dials_interrupt(editor);
    end(editor, itg_editor_state(editor, &part), true);
    itg_gizmo_offer(&(itg_gizmo){0}, editor);
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    drag_state *drag = itg_editor_state(editor, &part);
    if (!drag->dragging) {
        /* A box would take the gizmo for what it stands for. */
        bool boxing = editor->gesture.state == ITG_BOXING;
        drag->gizmo = itg_gizmo_at_selection(editor, boxing ? ITG_NO_GIZMO : gizmo_kind(editor));
        itg_gizmo_offer(&drag->gizmo, editor);
    }

    pointer.box_only = editor->tool == &itg_box_tool;
    if (editor->tool == &itg_move_tool && itg_dials_pointer(editor, pointer))
        pointer.away = true;
    itg_gesture_event event =
        itg_gesture_update(&editor->gesture, &editor->viewport.handles, &editor->selection, pointer);
    if (event == ITG_SELECTION_MADE)
        itg_editor_commit_selection(editor);
    if (event == ITG_DRAG_BEGAN)
        begin(editor, drag);

    /* Even under a still mouse, as the view or the Ctrl key may have changed. */
    if (drag->dragging && event != ITG_DRAG_CANCELLED)
        follow(editor, drag);
    if (event == ITG_DRAG_ENDED || event == ITG_DRAG_CANCELLED)
        end(editor, drag, event == ITG_DRAG_ENDED);
}

static void draw_readout(const itg_editor *editor, const drag_state *drag, itg_canvas *canvas) {
    char text[64];
    itg_change change = drag->change;
    if (drag->gizmo.kind == ITG_RING_GIZMO)
        snprintf(text, sizeof text, "%g\u00b0", change.degrees + 0.0);
    else if (drag->gizmo.kind == ITG_KNOB_GIZMO)
        snprintf(text, sizeof text, "\u00d7 %g, %g", change.scale.x, change.scale.y);
    else
        snprintf(text, sizeof text, "%+.2f, %+.2f", change.move.x + 0.0, change.move.y + 0.0);
    itg_editor_draw_tag(editor, canvas, text);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const drag_state *drag = itg_editor_state(editor, &part);
    if (!drag->dragging || drag->gizmo.kind != ITG_CROSS_GIZMO)
        itg_gizmo_draw(&drag->gizmo, editor, canvas);
    if (drag->dragging && drag->grip.weight > HEAVIEST_LIVE_DRAG)
        itg_grip_preview(&drag->grip, editor, canvas, drag->change);
    if (drag->dragging)
        draw_readout(editor, drag, canvas);
    else if (editor->tool == &itg_move_tool)
        itg_dials_draw(editor, canvas);
}

#define SELECTING .shows_handles = true, .pointer = on_pointer, .interrupt = interrupt, .draw = draw

const itg_viewport_tool itg_move_tool = {
    "Move",    ITG_ICON_POINTER,
    "V",       "Drag things, or a brush's corners. Shift adds. Right-drag pans; the wheel zooms.",
    SELECTING,
};

const itg_viewport_tool itg_rotate_tool = {
    "Rotate",  ITG_ICON_REDO, "R", "Drag the ring, or the selection, to turn it. Ctrl turns snapping on or off.",
    SELECTING,
};

const itg_viewport_tool itg_scale_tool = {
    "Scale",   ITG_ICON_SCALE, "E", "Drag a knob, or the selection, to scale it. Ctrl turns snapping on or off.",
    SELECTING,
};

const itg_viewport_tool itg_box_tool = {
    "Box select", ITG_ICON_BOX_SELECT, "X", "Drag a box from anywhere. Shift adds to the selection.", SELECTING,
};
