/* Where events go: to the camera, to the tool, or to a command. */
#include "tools/editor/commands.h"
#include "tools/editor/flight.h"
#include "tools/editor/tools/tools.h"

static void point(itg_editor *editor) {
    itg_editor_refresh(editor);
    editor->tool->pointer(editor, editor->pointer);
}

static void move_to(itg_editor *editor, itg_vec2 position) {
    if (editor->panning && !itg_editor_in_3d(editor)) {
        editor->panned |= itg_length2(itg_sub2(position, editor->pan_start)) > editor->gesture.tremble;
        if (editor->panned) {
            itg_viewport_pan(&editor->viewport, editor->pan_start, position);
            editor->pan_start = position;
            editor->following = false;
        }
    }

    /* The tool hears of plain movement once a frame, but a press that wanders off and back is no click. */
    editor->pointer.position = position;
    if (editor->gesture.state == ITG_PRESSING)
        point(editor);
}

static void left_button(itg_editor *editor, const itg_device_event *event) {
    if (editor->pointer.down)
        point(editor);
    editor->pointer.down = event->down;
    editor->clicks = event->down ? event->clicks : editor->clicks;
    point(editor);
}

static void pan_button(itg_editor *editor, const itg_device_event *event) {
    if (event->down) {
        editor->panning = !editor->pointer.away;
        editor->panned = false;
        editor->pan_start = event->position;
        return;
    }

    if (editor->panning && !editor->panned && event->button == ITG_MOUSE_RIGHT && !editor->pointer.down) {
        point(editor);
        editor->wants_menu = true;
    }
    editor->panning = false;
}

static bool key_event(itg_editor *editor, const itg_device_event *event) {
    if (!event->down)
        return false;
    if (editor->tool->key && editor->tool->key(editor, event))
        return true;

    if (event->label == ITG_KEY_ESCAPE && editor->pointer.down) {
        itg_pointer cancelling = editor->pointer;
        cancelling.cancel = true;
        editor->tool->pointer(editor, cancelling);
        return true;
    }
    return itg_editor_press(editor, event);
}

bool itg_editor_event(itg_editor *editor, const itg_device_event *event, bool over_panels) {
    editor->modifiers = event->modifiers;
    editor->pointer.shift = event->modifiers & ITG_SHIFT;
    if (itg_editor_in_3d(editor) && itg_flight_event(editor, event, over_panels))
        return true;

    switch (event->kind) {
    case ITG_KEY_EVENT:
        return key_event(editor, event);
    case ITG_MOUSE_MOVED:
    case ITG_MOUSE_EVENT:
        editor->pointer.away = over_panels;
        move_to(editor, event->position);
        if (event->kind == ITG_MOUSE_EVENT && event->button == ITG_MOUSE_LEFT)
            left_button(editor, event);
        else if (event->kind == ITG_MOUSE_EVENT && event->button <= ITG_MOUSE_MIDDLE)
            pan_button(editor, event);
        return true;
    case ITG_WHEEL_TURNED:
        if (!over_panels) {
            itg_viewport_zoom(&editor->viewport, event->position,
                              (float)itg_pow(1.2, itg_clamp(event->motion.y, -20, 20)));
            editor->following = false;
        }
        return true;
    case ITG_MOUSE_EXITED:
        editor->pointer.away = true;
        return false;
    case ITG_FOCUS_LOST:
        itg_editor_settle(editor);
        editor->pointer.down = editor->panning = false;
        return false;
    default:
        return false;
    }
}
