/* What shell.c and shell_events.c share. */
#pragma once

#include "tools/editor/fingers.h"

typedef struct {
    itg_editor *editor;
    itg_platform *platform;
    itg_gui *gui; /* NULL until the editor first opens */
    float gui_scale;
    bool was_open, touch_screen;
    itg_fingers fingers;
    itg_device_event last_move; /* so that it knows where the mouse is as it opens */
    bool key_spent;             /* a command took the last key, so the letter that follows it is not typing */
    bool mouse_moved;           /* since the last pass */
    uint32_t tweaker;           /* the widget whose changes are the open undo step */
    int problems_seen;
    itg_blob conflict; /* the one that has been asked about */

    itg_path preferences_path; /* empty with no window, so that tests leave the user's alone */
    itg_preferences saved_preferences;
    char title[256];
} itg_shell;

void itg_shell_measure_window(itg_shell *self);
/* Shows every panel to the widgets once, which is when they act on what they have been fed. */
void itg_shell_run_pass(itg_shell *self);
/* Follows whatever opened or closed the editor. */
void itg_shell_notice_opening(itg_shell *self);

/* The `event` hook, and the fingers' `send`. */
bool itg_shell_event(void *state, const itg_device_event *event);
void itg_shell_take_from_fingers(void *state, const itg_device_event *event);
/* Whether keys go to a field, a menu or a dialog. */
bool itg_shell_has_keyboard(const itg_shell *self);
