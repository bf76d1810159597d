/* The tools that select, and whose drags move, turn or scale the selection. */
#include "sim/handles/sight.h"
#include "tools/editor/commands.h"
#include "tools/editor/dials/dials.h"
#include "tools/editor/placing.h"
#include "tools/editor/selecting.h"
#include "tools/editor/tools/gizmo.h"
#include "tools/editor/tools/tools.h"
#include "tools/editor/transform.h"

/* A heavier drag would not keep up with the mouse, so it is only previewed until the button comes up. */
enum { HEAVIEST_LIVE_DRAG = 2500 };

typedef struct {
    bool dragging;
    itg_gizmo_rig rig; /* while dragging, as it was at the start */
    itg_gizmo_state gizmo;
    itg_grip grip;
    itg_piece grabbed; /* a copy, for its lens */
    itg_vec3 offset;   /* that lens's, at the start */
    itg_change change; /* as last applied */
} drag_state;

static void release(void *state) {
    itg_grip_release(&((drag_state *)state)->grip);
}

static const itg_editor_part part = {sizeof(drag_state), release};

static itg_gizmo_mode gizmo_mode(const itg_editor *editor) {
    return editor->tool == &itg_rotate_tool  ? ITG_GIZMO_ROTATE
           : editor->tool == &itg_scale_tool ? ITG_GIZMO_SCALE
                                             : ITG_GIZMO_TRANSLATE;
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

/* In 3D a thing that is dragged by its body slides over the ground, unless that is seen edge-on. */
static void grab_body(itg_editor *editor, drag_state *drag, itg_vec3 point) {
    itg_gizmo_rig *rig = &drag->rig;
    itg_gizmo_part handle = ITG_VIEW_PART;
    if (!rig->flat) {
        itg_surface_hit hit = itg_editor_surface_at(editor, editor->gesture.pressed_at, false);
        point = hit.id && editor->gesture.hovered.shape == ITG_AREA ? hit.point : rig->pivot;
        if (rig->mode != ITG_GIZMO_SCALE && fabsf(itg_sight_to(&rig->view, point).y) > 0.05f)
            handle = rig->mode == ITG_GIZMO_ROTATE ? ITG_Y_PART : ITG_XZ_PART;
    }
    if (rig->mode != ITG_GIZMO_SCALE)
        rig->axes = ITG_QUAT_IDENTITY;
    itg_gizmo_grab(&drag->gizmo, rig, handle, editor->gesture.pressed_at, point);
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
    itg_vec3 start = itg_lens_point(&lens, gesture->pressed_at, piece->matrix.origin.z);
    drag->dragging = true;
    drag->grabbed = *piece;
    drag->offset = lens.offset;
    drag->change = ITG_NO_CHANGE;
    drag->rig = itg_selection_rig(editor, gizmo_mode(editor));
    drag->rig.view = itg_lens_view(&lens);

    /* In 3D things go by whole steps, so that what stood flush with another still can. */
    if (drag->rig.flat)
        drag->rig.anchor = find_anchor(piece, gesture->hovered.key, start);
    if (drag->gizmo.hovered)
        itg_gizmo_grab(&drag->gizmo, &drag->rig, (itg_gizmo_part)drag->gizmo.hovered, gesture->pressed_at,
                       drag->rig.pivot);
    else
        grab_body(editor, drag, itg_add(start, lens.offset));
}

static float step_for(const itg_editor *editor, const drag_state *drag) {
    bool snapping = itg_editor_snapping(editor);
    if (drag->rig.mode == ITG_GIZMO_ROTATE)
        return snapping ? 15 : 0.1f;
    if (drag->rig.mode == ITG_GIZMO_SCALE)
        return snapping ? 0.25f : 0.01f;
    return !snapping ? 0 : drag->grabbed.flags & ITG_ON_SCREEN ? 1 : itg_editor_grid_step(editor);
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
    /* A layer's drift since the start is made up for by moving the view the other way. */
    itg_lens lens = itg_viewport_lens(&editor->viewport, &drag->grabbed);
    drag->rig.view = itg_lens_view(&lens);
    drag->rig.view.position = itg_add(drag->rig.view.position, itg_sub(drag->offset, lens.offset));
    drag->rig.step = step_for(editor, drag);
    itg_gizmo_update(&drag->gizmo, &drag->rig, (itg_gizmo_input){editor->gesture.position, true});

    bool changed = !itg_same_change(&drag->gizmo.change, &drag->change);
    drag->change = drag->gizmo.change;
    if (changed && drag->grip.weight <= HEAVIEST_LIVE_DRAG)
        apply(editor, drag);
}

static void end(itg_editor *editor, drag_state *drag, bool keep) {
    if (!drag->dragging)
        return;

    drag->dragging = false;
    drag->gizmo = (itg_gizmo_state){0};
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
    itg_offer_gizmo(editor, false);
}

/* A dot, which is small, wins over an arrow that passes it. */
static bool is_on_a_corner(itg_editor *editor) {
    itg_handle_hits *hits = &editor->gesture.hits;
    itg_handles_at(&editor->viewport.handles, editor->pointer.position, editor->gesture.reach, hits);
    return hits->count > 0 && hits->items[0].key.kind == ITG_VERTEX_HANDLE;
}

static void hover_gizmo(itg_editor *editor, drag_state *drag, itg_pointer pointer) {
    itg_gizmo_mode mode = gizmo_mode(editor);
    bool wanted = editor->tool != &itg_box_tool && (mode != ITG_GIZMO_TRANSLATE || itg_any_node_selected(editor));
    drag->rig = wanted && editor->gesture.state != ITG_BOXING ? itg_selection_rig(editor, mode) : (itg_gizmo_rig){0};
    if (editor->gesture.state == ITG_PRESSING)
        return;

    itg_offer_gizmo(editor, false);
    bool free = !pointer.away && drag->rig.size > 0 && !(mode == ITG_GIZMO_TRANSLATE && is_on_a_corner(editor));
    drag->gizmo.hovered = free ? itg_gizmo_part_at(&drag->rig, pointer.position) : ITG_NO_PART;
    itg_offer_gizmo(editor, drag->gizmo.hovered);
}

static itg_gesture_event gesture(itg_editor *editor, itg_pointer pointer) {
    return itg_gesture_update(&editor->gesture, &editor->viewport.handles, &editor->selection, pointer);
}

/* A press on the gizmo drags from the first pixel. One that never moves is a click on what lies beneath. */
static void press_gizmo(itg_editor *editor, drag_state *drag, itg_pointer pointer) {
    if (pointer.down) {
        editor->gesture.tremble = 0;
        return;
    }

    drag->gizmo.hovered = ITG_NO_PART;
    itg_offer_gizmo(editor, false);
    editor->gesture.state = ITG_HOVERING;
    pointer.down = true;
    gesture(editor, pointer);
}

/* Indoors there is no empty space to begin a box from, so floors and walls stand in for it until they are selected. */
static bool is_on_scenery(const itg_editor *editor) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, editor->gesture.hovered.key.owner);
    return itg_editor_in_3d(editor) && piece && itg_piece_is_scenery(piece) &&
           !itg_selection_has(&editor->selection, editor->gesture.hovered.key) &&
           editor->gesture.hovered.key.kind == ITG_NODE_HANDLE;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    drag_state *drag = itg_editor_state(editor, &part);
    if (editor->tool == &itg_move_tool && itg_dials_pointer(editor, pointer))
        pointer.away = true;
    if (!drag->dragging)
        hover_gizmo(editor, drag, pointer);
    if (editor->gesture.state == ITG_PRESSING && drag->gizmo.hovered && !pointer.cancel)
        press_gizmo(editor, drag, pointer);

    pointer.box_only = editor->tool == &itg_box_tool || is_on_scenery(editor);
    itg_gesture_event event = gesture(editor, pointer);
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

static char character_of(const itg_device_event *event) {
    itg_key key = event->label;
    if (key >= ITG_KEY_X && key <= ITG_KEY_Z)
        return (char)((event->modifiers & ITG_SHIFT ? 'X' : 'x') + key - ITG_KEY_X);
    if (event->key >= ITG_KEY_1 && event->key <= ITG_KEY_0)
        return "1234567890"[event->key - ITG_KEY_1];
    if (key >= ITG_KEY_KEYPAD_1 && key <= ITG_KEY_KEYPAD_PERIOD)
        return "1234567890."[key - ITG_KEY_KEYPAD_1];
    if (key == ITG_KEY_MINUS || key == ITG_KEY_KEYPAD_MINUS)
        return '-';
    return (char)(key == ITG_KEY_PERIOD || key == ITG_KEY_COMMA ? '.' : key == ITG_KEY_BACKSPACE ? '\b' : 0);
}

/* During a drag, keys choose its axis and give its amount, and Enter ends it. */
static bool on_key(itg_editor *editor, const itg_device_event *event) {
    drag_state *drag = itg_editor_state(editor, &part);
    if (!drag->dragging || (event->modifiers & ITG_CTRL && event->label == ITG_KEY_Z))
        return false;

    bool enters = event->label == ITG_KEY_ENTER || event->label == ITG_KEY_KEYPAD_ENTER;
    if (!enters && !itg_gizmo_key(&drag->gizmo, &drag->rig, character_of(event)))
        return false;
    follow(editor, drag);
    if (enters)
        itg_editor_settle(editor);
    return true;
}

static void draw_readout(const itg_editor *editor, const drag_state *drag, itg_canvas *canvas) {
    char text[96];
    itg_gizmo_describe(&drag->gizmo, text, sizeof text);
    itg_editor_draw_tag(editor, canvas, text);
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const drag_state *drag = itg_editor_state(editor, &part);
    if (drag->rig.size > 0)
        itg_draw_gizmo(canvas, &drag->gizmo, &drag->rig);
    if (drag->dragging && drag->grip.weight > HEAVIEST_LIVE_DRAG)
        itg_grip_preview(&drag->grip, editor, canvas, drag->change);
    if (drag->dragging)
        draw_readout(editor, drag, canvas);
    else if (editor->tool == &itg_move_tool)
        itg_dials_draw(editor, canvas);
}

#define SELECTING .shows_handles = true, .pointer = on_pointer, .key = on_key, .interrupt = interrupt, .draw = draw

const itg_viewport_tool itg_move_tool = {
    "Move",    ITG_ICON_POINTER,
    "V",       "Drag things, or a brush's corners. Shift adds. While dragging, type X, Y, Z or a number.",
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
