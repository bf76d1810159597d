/* What fingers mean in the editor. One stands in for the mouse, and two for what it cannot do at once.
 *
 *     tap, double tap     a click, a double click
 *     hold                a right click
 *     drag                a drag; in a panel that can scroll that way, scrolling; from the 3D view's axes, orbiting
 *     two fingers         panning and zooming. The second takes back a drag that the first has begun */
#pragma once

#include "tools/editor/editor.h"
#include "tools/editor/gui/gui.h"

typedef enum {
    ITG_NO_FINGER,
    ITG_FINGER_RESTING, /* nothing is pressed until it is known what it means */
    ITG_FINGER_DRAGGING,
    ITG_FINGER_SCROLLING,
    ITG_FINGER_ORBITING,
    ITG_FINGERS_PINCHING,
    ITG_FINGERS_SPENT, /* until all are lifted */
} itg_finger_state;

/* Zero the rest. */
typedef struct {
    itg_editor *editor;
    itg_gui *gui;
    void (*send)(void *context, const itg_device_event *event); /* takes what the mouse and keys would have done */
    void *context;

    itg_finger_state state;
    int count;
    struct {
        int64_t id;
        itg_vec2 at;
    } down[2];
    itg_vec2 landed_at, tapped_at;
    double rested, tapped_until;
    bool on_panel;
} itg_fingers;

/* An ITG_FINGER_EVENT or ITG_FINGER_MOVED. */
void itg_fingers_event(itg_fingers *self, const itg_device_event *event);
/* Once a frame. */
void itg_fingers_update(itg_fingers *self, double seconds);
/* For when they will not be heard to lift. */
void itg_fingers_forget(itg_fingers *self);
