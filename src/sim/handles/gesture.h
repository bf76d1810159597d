/* What the mouse means: hovering, clicking, boxing and dragging, as a state machine over plain data. It changes the
 * selection itself; moving things is left to the caller.
 *
 *     click         selects one handle; again on the same spot, the next one there; on nothing, nothing
 *     shift+click   toggles a handle
 *     drag          moves the selection, which first becomes the handle if that was not selected
 *     shift+drag    adds the handle, and moves them all
 *     either, from empty space, draws a box, which replaces the selection or (with shift) adds to it */
#pragma once

#include "sim/handles/handle_set.h"

/* The mouse and keys as they are now. Pass every change of `down`, or a quick click is lost. */
typedef struct {
    itg_vec2 position; /* in pixels */
    bool down, shift;
    bool cancel;   /* Escape was just pressed */
    bool away;     /* it is over something else, such as a panel: nothing is hovered, and a press begins nothing */
    bool box_only; /* a drag draws a box even from a handle */
} itg_pointer;

typedef enum {
    ITG_HOVERING,
    ITG_PRESSING, /* down, but still within a tremble of where it was pressed */
    ITG_BOXING,
    ITG_DRAGGING,
    ITG_WAITING, /* for the button to come up, after a cancel or a press elsewhere */
} itg_gesture_state;

typedef enum {
    ITG_NO_GESTURE,
    ITG_SELECTION_MADE, /* by a click or a box */
    ITG_DRAG_BEGAN,     /* the selection may have changed too. The drag has already moved */
    ITG_DRAG_MOVED,
    ITG_DRAG_ENDED,     /* at `position`, which may be new */
    ITG_DRAG_CANCELLED, /* the selection is back as it was before the drag */
} itg_gesture_event;

/* A zeroed one is ready, once `reach` and `tremble` are set. The rest is for reading. */
typedef struct {
    float reach;   /* how far from a dot or a line still grabs it, in pixels */
    float tremble; /* how far a click may wander */

    itg_gesture_state state;
    itg_vec2 position, pressed_at;
    itg_handle_hit hovered; /* what a press would grab, or has grabbed; its key's owner is zero for nothing */

    bool pressed_with_shift, has_clicked;
    itg_vec2 clicked_at;
    itg_handle_hits hits;
    itg_selection before_drag;
} itg_gesture;

/* Call it whenever the pointer or the handles change. */
itg_gesture_event itg_gesture_update(itg_gesture *gesture, const itg_handle_set *set, itg_selection *selection,
                                     itg_pointer pointer);
/* Drops whatever is under way, with no event: for when the handles that it began with are gone. */
void itg_gesture_reset(itg_gesture *gesture);
void itg_gesture_free(itg_gesture *gesture);

/* Meaningful while boxing. */
itg_screen_box itg_gesture_box(const itg_gesture *gesture);
