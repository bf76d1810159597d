#include "core/input/touch.h"

/* Thumbs miss, so a control takes them from this many of its radii away. */
#define BUTTON_REACH 1.3f
#define STICK_REACH 2.0f
#define FULL_TILT 0.7f /* of a stick's radius */
#define STICK_DEAD_ZONE 0.15f
#define LOOK_POINTS 8.0f /* of a mouse's motion, for each unit that a finger is dragged */

float itg_touch_unit(const itg_touch *touch) {
    return itg_max(itg_min(touch->frame.x, touch->frame.y), 1) / 100;
}

itg_vec2 itg_touch_centre(const itg_touch *touch, const itg_touch_control *control) {
    itg_vec2 anchor = {control->anchor.x * touch->frame.x, control->anchor.y * touch->frame.y};
    return itg_add2(anchor, itg_scale2(control->offset, itg_touch_unit(touch)));
}

/* From its centre, in its radii. */
static itg_vec2 place_on(const itg_touch *touch, const itg_touch_control *control, itg_vec2 point) {
    return itg_scale2(itg_sub2(point, itg_touch_centre(touch, control)), 1 / (control->radius * itg_touch_unit(touch)));
}

static itg_touch_control *control_under(itg_touch *touch, itg_vec2 point) {
    itg_touch_control *nearest = NULL;
    float least = INFINITY;
    for (itg_touch_control *control = touch->controls; control < touch->controls + touch->count; control++) {
        float distance = itg_length2(place_on(touch, control, point));
        if (!control->held && distance < least && distance < (control->is_stick ? STICK_REACH : BUTTON_REACH)) {
            nearest = control;
            least = distance;
        }
    }
    return nearest;
}

static itg_touch_control *control_held_by(itg_touch *touch, int64_t finger) {
    for (itg_touch_control *control = touch->controls; control < touch->controls + touch->count; control++)
        if (control->held && control->finger == finger)
            return control;
    return NULL;
}

static void tilt_stick(const itg_touch *touch, itg_touch_control *stick, itg_vec2 point) {
    itg_vec2 place = place_on(touch, stick, point);
    float reach = itg_length2(place), tilt = itg_clamp((reach - STICK_DEAD_ZONE) / (FULL_TILT - STICK_DEAD_ZONE), 0, 1);
    stick->tilt = tilt > 0 ? itg_scale2(itg_v2(place.x, -place.y), tilt / reach) : itg_v2(0, 0);
}

static void tell_actions(const itg_touch *touch, itg_mapper *mapper) {
    float actions[ITG_MAX_ACTIONS] = {0};
    for (const itg_touch_control *control = touch->controls; control < touch->controls + touch->count; control++) {
        const float values[] = {control->is_stick ? control->tilt.x : 1, control->tilt.y};
        for (int axis = 0; axis < 2 && control->held; axis++)
            if (control->actions[axis] >= 0)
                actions[control->actions[axis]] = values[axis];
    }
    itg_mapper_touch(mapper, actions);
}

static void let_go(itg_touch *touch, itg_mapper *mapper) {
    for (int i = 0; i < touch->count; i++)
        touch->controls[i].held = false;
    tell_actions(touch, mapper);
}

void itg_touch_cover(itg_touch *touch, itg_mapper *mapper, bool covered) {
    if (covered && !touch->covered)
        let_go(touch, mapper);
    touch->covered = covered;
}

static void point(itg_touch *touch, itg_mapper *mapper, const itg_device_event *event) {
    bool moved = event->kind == ITG_FINGER_MOVED;
    if (!moved && event->down && !touch->pointing) {
        touch->pointing = true;
        touch->pointing_finger = event->finger;
        touch->dragging_view = touch->looking && !touch->covered;
        touch->point = event->position;
    }
    if (!touch->pointing || touch->pointing_finger != event->finger)
        return;

    itg_vec2 motion = itg_scale2(itg_sub2(event->position, touch->point), LOOK_POINTS / itg_touch_unit(touch));
    itg_device_event mouse = {moved ? ITG_MOUSE_MOVED : ITG_MOUSE_EVENT, .down = event->down,
                              .position = event->position, .by_finger = true};
    if (touch->dragging_view)
        itg_mapper_move_mouse(mapper, motion, touch->tick_rate);
    else
        itg_mapper_handle(mapper, &mouse);
    touch->point = event->position;
    touch->pointing = moved || event->down;
}

void itg_touch_handle(itg_touch *touch, itg_mapper *mapper, const itg_device_event *event) {
    if (event->kind == ITG_FOCUS_LOST) {
        let_go(touch, mapper);
        touch->pointing = false;
    }
    if (event->kind != ITG_FINGER_EVENT && event->kind != ITG_FINGER_MOVED)
        return;

    bool landed = event->kind == ITG_FINGER_EVENT && event->down;
    itg_touch_control *control =
        landed && !touch->covered ? control_under(touch, event->position) : control_held_by(touch, event->finger);
    if (landed)
        itg_mapper_seats(mapper)->seats[0].style = ITG_STYLE_TOUCH;
    if (!control) {
        point(touch, mapper, event);
        return;
    }

    control->held = landed || event->kind == ITG_FINGER_MOVED;
    control->finger = event->finger;
    tilt_stick(touch, control, event->position);
    tell_actions(touch, mapper);
}
