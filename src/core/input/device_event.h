/* What the window and the devices report, as plain data that a test can write by hand. */
#pragma once

#include "core/input/controls.h"
#include "integral/math.h"

#include <stdint.h>

typedef enum {
    ITG_KEY_EVENT,     /* key, label, down, repeat */
    ITG_TEXT_TYPED,    /* text */
    ITG_MOUSE_MOVED,   /* position, motion */
    ITG_MOUSE_EVENT,   /* position, button, down, clicks */
    ITG_WHEEL_TURNED,  /* position, motion: in notches, right and away from the hand */
    ITG_MOUSE_EXITED,  /* the pointer left the window */
    ITG_PAD_PLUGGED,   /* pad, style, identity */
    ITG_PAD_UNPLUGGED, /* pad */
    ITG_PAD_EVENT,     /* pad, control, value */
    ITG_FINGER_EVENT,  /* finger, position, down */
    ITG_FINGER_MOVED,  /* finger, position */
    ITG_FOCUS_GAINED,
    ITG_FOCUS_LOST,
    ITG_WINDOW_CHANGED,  /* resized or uncovered: it needs drawing */
    ITG_FILE_DROPPED,    /* position, text: the file's path */
    ITG_CLOSE_REQUESTED, /* the window's close button */
    ITG_INTERRUPTED,     /* SIGINT or SIGTERM */
} itg_device_event_kind;

enum { ITG_SHIFT = 1, ITG_CTRL = 2, ITG_ALT = 4, ITG_SUPER = 8 };

typedef struct {
    itg_device_event_kind kind;
    unsigned modifiers; /* those held once this event has happened */

    itg_key key;   /* by its place on the keyboard: for controls */
    itg_key label; /* by what this keyboard's layout prints on it: for shortcuts */
    bool down, repeat;

    itg_vec2 position, motion; /* in pixels, from the window's top left */
    itg_mouse_button button;
    int clicks;     /* 2 for the second of a double click */
    bool by_finger; /* a finger's own event tells of it too */
    int64_t finger;

    int pad; /* new each time that a pad is plugged in */
    itg_device_style style;
    uint64_t identity; /* the same each time, and for pads of one make that have no serial number */
    itg_pad_control control;
    float value;

    const char *text; /* UTF-8, good until the next event is read */
} itg_device_event;
