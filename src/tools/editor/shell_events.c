/* Who gets each event: the widgets, the viewport or the game. Widgets act only during a pass, so passes are run around
 * events as well as once a frame, and a slow frame loses no click and no key. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/shell_state.h"

/* Enough for one dialog to close, the next to appear and its field to take the keyboard, before the next key comes. */
enum { SETTLING_PASSES = 5 };

static void run_passes(itg_shell *self, int count) {
    for (int i = 0; i < count && self->editor->open; i++)
        itg_shell_run_pass(self);
}

bool itg_shell_has_keyboard(const itg_shell *self) {
    itg_gui_state gui = itg_gui_status(self->gui);
    return gui.typing || gui.popup_open || self->editor->dialog;
}

static bool key_event(itg_shell *self, const itg_device_event *event) {
    itg_editor *editor = self->editor;
    itg_gui_state before = itg_gui_status(self->gui);
    bool for_gui = itg_shell_has_keyboard(self) || (before.active && before.has_mouse);
    const itg_editor_command *command = itg_editor_command_for(editor, event);

    editor->modifiers = event->modifiers;
    if (for_gui && command && command->while_typing) {
        itg_gui_leave_field(self->gui);
        itg_shell_run_pass(self);
        for_gui = false;
    }

    /* A key that a command takes must not also be typed, or move the focus as Tab does. */
    itg_device_event modifiers_alone = {.kind = ITG_WINDOW_CHANGED, .modifiers = event->modifiers};
    itg_gui_feed(self->gui, for_gui || !event->down ? event : &modifiers_alone);
    bool taken = for_gui || itg_editor_event(editor, event, false);
    self->key_spent = taken && !for_gui;
    run_passes(self, !taken ? 0 : event->down ? SETTLING_PASSES : 1);
    return taken;
}

static bool mouse_event(itg_shell *self, const itg_device_event *event) {
    itg_editor *editor = self->editor;
    editor->modifiers = event->modifiers;
    if (event->kind == ITG_MOUSE_MOVED) {
        itg_gui_feed(self->gui, event);
        self->mouse_moved = true;
        return itg_editor_event(editor, event, editor->pointer.away);
    }

    /* The widgets must know what the mouse has come to before it is pressed or let go there. */
    itg_gui_feed(self->gui, &(itg_device_event){ITG_MOUSE_MOVED, event->modifiers, .position = event->position});
    run_passes(self, self->mouse_moved ? 2 : 1);
    bool over_panels = itg_gui_status(self->gui).has_mouse;

    itg_gui_feed(self->gui, event);
    run_passes(self, 1);
    itg_editor_event(editor, event, over_panels);
    run_passes(self, 2);
    return true;
}

static bool dispatch(itg_shell *self, const itg_device_event *event) {
    switch (event->kind) {
    case ITG_KEY_EVENT:
        return key_event(self, event);
    case ITG_TEXT_TYPED:
        if (self->key_spent)
            return true;
        if (!itg_gui_status(self->gui).typing)
            return itg_shell_has_keyboard(self);
        itg_gui_feed(self->gui, event);
        itg_shell_run_pass(self);
        return true;
    case ITG_MOUSE_MOVED:
    case ITG_MOUSE_EVENT:
    case ITG_WHEEL_TURNED:
        return mouse_event(self, event);
    default:
        itg_gui_feed(self->gui, event);
        return itg_editor_event(self->editor, event, false);
    }
}

void itg_shell_take_from_fingers(void *state, const itg_device_event *event) {
    itg_shell *self = state;
    if (self->editor->open)
        dispatch(self, event);
}

/* What the window system makes of a finger as a mouse is passed over. */
static bool dispatch_from_device(itg_shell *self, const itg_device_event *event) {
    bool of_finger = event->kind == ITG_FINGER_EVENT || event->kind == ITG_FINGER_MOVED;
    if (event->by_finger)
        return true;
    if (event->kind == ITG_FINGER_EVENT || event->kind == ITG_MOUSE_EVENT)
        self->editor->by_finger = of_finger;
    if (event->kind == ITG_FOCUS_LOST)
        itg_fingers_forget(&self->fingers);
    if (!of_finger)
        return dispatch(self, event);

    itg_fingers_event(&self->fingers, event);
    return true;
}

bool itg_shell_event(void *state, const itg_device_event *event) {
    itg_shell *self = state;
    itg_editor *editor = self->editor;
    for (int i = 0; itg_drawer_panels[i]; i++)
        if (itg_drawer_panels[i]->event && itg_drawer_panels[i]->event(editor, event))
            return true;

    itg_shell_notice_opening(self);
    if (event->kind == ITG_MOUSE_MOVED || event->kind == ITG_MOUSE_EXITED)
        self->last_move = *event;
    if (!editor->open && event->kind == ITG_KEY_EVENT)
        itg_shell_measure_window(self);
    bool was_open = editor->open,
         taken = was_open ? dispatch_from_device(self, event) : itg_editor_press(editor, event);
    itg_shell_notice_opening(self);
    run_passes(self, was_open ? 0 : SETTLING_PASSES);
    return taken;
}
