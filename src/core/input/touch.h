/* Sticks and buttons on the screen, and what fingers do to them. A finger on none of them is the pointer. */
#pragma once

#include "core/input/mapper.h"

enum { ITG_MAX_TOUCH_CONTROLS = 16 };

/* Lengths are in hundredths of the frame's shorter side. */
typedef struct {
    int actions[2]; /* a stick's x and y, or a button's one; -1 for none */
    bool is_stick;
    char label[24];
    itg_vec2 anchor; /* in shares of the frame, from its top left */
    itg_vec2 offset; /* of its centre from there */
    float radius;

    bool held;
    int64_t finger;
    itg_vec2 tilt; /* right and up */
} itg_touch_control;

typedef struct {
    itg_touch_control controls[ITG_MAX_TOUCH_CONTROLS];
    int count;

    /* These are the caller's to set. */
    itg_vec2 frame; /* in pixels */
    bool looking;   /* a drag is the motion of a captured mouse, rather than the pointer's */
    int tick_rate;

    bool covered, pointing, dragging_view;
    int64_t pointing_finger;
    itg_vec2 point;
} itg_touch;

/* From game.json's `input.touch`, or for NULL from the actions. Leaves out what is wrong, and logs it. */
void itg_touch_lay_out(itg_touch *touch, const json_t *layout, const itg_bindings *bindings, itg_log *log);
/* While a menu covers them, the controls let go and take no fingers. */
void itg_touch_cover(itg_touch *touch, itg_mapper *mapper, bool covered);
/* Takes the events of fingers, and lets go of everything when the focus is lost. */
void itg_touch_handle(itg_touch *touch, itg_mapper *mapper, const itg_device_event *event);

/* In pixels. */
float itg_touch_unit(const itg_touch *touch);
itg_vec2 itg_touch_centre(const itg_touch *touch, const itg_touch_control *control);
