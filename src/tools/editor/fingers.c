#include "tools/editor/fingers.h"

#include "tools/editor/flight.h"

static const float tremble = 9, double_tap_reach = 24, degrees_per_point = 0.6f; /* in points */
static const double hold_seconds = 0.5, double_tap_seconds = 0.35, longest_frame = 0.1;

static void send(const itg_fingers *self, itg_device_event event) {
    self->send(self->context, &event);
}

static void press(const itg_fingers *self, itg_mouse_button button, bool down, itg_vec2 at, int clicks) {
    send(self, (itg_device_event){ITG_MOUSE_EVENT, .button = button, .down = down, .position = at, .clicks = clicks});
}

static void click(const itg_fingers *self, itg_mouse_button button, int clicks) {
    press(self, button, true, self->landed_at, clicks);
    press(self, button, false, self->landed_at, clicks);
}

static float points_between(const itg_fingers *self, itg_vec2 a, itg_vec2 b) {
    return itg_length2(itg_sub2(a, b)) / self->editor->scale;
}

static itg_vec2 middle(const itg_fingers *self) {
    return itg_scale2(itg_add2(self->down[0].at, self->down[1].at), 0.5f);
}

static int index_of(const itg_fingers *self, int64_t id) {
    for (int i = 0; i < self->count; i++)
        if (self->down[i].id == id)
            return i;
    return -1;
}

/* ---- Landing ---- */

/* A wheel that has not turned makes the panels find out what is under the pointer. */
static void land_first(itg_fingers *self, itg_vec2 at) {
    self->state = ITG_FINGER_RESTING;
    self->landed_at = at;
    self->rested = 0;
    send(self, (itg_device_event){ITG_MOUSE_MOVED, .position = at});
    send(self, (itg_device_event){ITG_WHEEL_TURNED, .position = at});
    self->on_panel = itg_gui_status(self->gui).has_mouse;
}

static void land_second(itg_fingers *self) {
    if (self->on_panel)
        return;

    if (self->state == ITG_FINGER_DRAGGING) {
        send(self, (itg_device_event){ITG_KEY_EVENT, .key = ITG_KEY_ESCAPE, .label = ITG_KEY_ESCAPE, .down = true});
        send(self, (itg_device_event){ITG_KEY_EVENT, .key = ITG_KEY_ESCAPE, .label = ITG_KEY_ESCAPE});
        press(self, ITG_MOUSE_LEFT, false, self->down[0].at, 1);
    }
    if (itg_editor_in_3d(self->editor))
        itg_editor_focus_at(self->editor, middle(self));
    self->state = ITG_FINGERS_PINCHING;
    send(self, (itg_device_event){ITG_MOUSE_EXITED});
}

static void land(itg_fingers *self, const itg_device_event *event) {
    if (self->count == ITG_COUNT(self->down))
        return;

    self->down[self->count].id = event->finger;
    self->down[self->count++].at = event->position;
    if (self->count == 1)
        land_first(self, event->position);
    else
        land_second(self);
}

/* ---- Moving ---- */

static void set_off(itg_fingers *self, itg_vec2 way) {
    if (self->on_panel && itg_gui_grab_to_scroll(self->gui, way)) {
        self->state = ITG_FINGER_SCROLLING;
    } else if (!self->on_panel && itg_flight_has_axes_at(self->editor, self->landed_at)) {
        self->state = ITG_FINGER_ORBITING;
        itg_editor_focus_at(self->editor, itg_scale2(self->editor->frame, 0.5f));
    } else {
        self->state = ITG_FINGER_DRAGGING;
        press(self, ITG_MOUSE_LEFT, true, self->landed_at, 1);
    }
}

/* What is under each finger stays under it. */
static void pinch(itg_fingers *self, int index, itg_vec2 to) {
    itg_vec2 from = middle(self);
    float span = itg_max(points_between(self, self->down[0].at, self->down[1].at), tremble);
    self->down[index].at = to;

    itg_viewport *viewport = &self->editor->viewport;
    itg_viewport_pan(viewport, from, middle(self));
    itg_viewport_zoom(viewport, middle(self),
                      itg_max(points_between(self, self->down[0].at, self->down[1].at), tremble) / span);
    self->editor->following = false;
}

static void orbit(itg_editor *editor, itg_vec2 pixels) {
    itg_vec2 turn = itg_scale2(pixels, -degrees_per_point / editor->scale);
    itg_viewport_orbit(&editor->viewport, itg_viewport_centre(&editor->viewport), turn.x, turn.y);
    editor->following = false;
}

static void move(itg_fingers *self, int index, itg_vec2 to) {
    if (self->state == ITG_FINGERS_PINCHING) {
        pinch(self, index, to);
        return;
    }

    itg_vec2 moved = itg_sub2(to, self->down[index].at);
    self->down[index].at = to;
    if (index > 0)
        return;

    if (self->state == ITG_FINGER_RESTING && points_between(self, to, self->landed_at) > tremble)
        set_off(self, itg_sub2(to, self->landed_at));
    if (self->state == ITG_FINGER_DRAGGING)
        send(self, (itg_device_event){ITG_MOUSE_MOVED, .position = to, .motion = moved});
    else if (self->state == ITG_FINGER_SCROLLING)
        itg_gui_scroll_grabbed(self->gui, moved);
    else if (self->state == ITG_FINGER_ORBITING)
        orbit(self->editor, moved);
}

/* ---- Lifting ---- */

static void tap(itg_fingers *self) {
    double now = self->editor->time;
    bool again = now < self->tapped_until && points_between(self, self->landed_at, self->tapped_at) < double_tap_reach;
    self->tapped_until = again ? 0 : now + double_tap_seconds;
    self->tapped_at = self->landed_at;
    click(self, ITG_MOUSE_LEFT, again ? 2 : 1);
}

static void lift(itg_fingers *self, int index) {
    itg_finger_state ending = index == 0 ? self->state : ITG_NO_FINGER;
    itg_vec2 at = self->down[index].at;
    self->down[index] = self->down[--self->count];
    if (index == 0 || self->state == ITG_FINGERS_PINCHING)
        self->state = self->count > 0 ? ITG_FINGERS_SPENT : ITG_NO_FINGER;

    if (ending == ITG_FINGER_RESTING)
        tap(self);
    else if (ending == ITG_FINGER_DRAGGING)
        press(self, ITG_MOUSE_LEFT, false, at, 1);
    if (self->count == 0)
        send(self, (itg_device_event){ITG_MOUSE_EXITED});
}

void itg_fingers_event(itg_fingers *self, const itg_device_event *event) {
    int index = index_of(self, event->finger);
    if (index < 0) {
        if (event->kind == ITG_FINGER_EVENT && event->down)
            land(self, event);
        return;
    }

    move(self, index, event->position);
    if (event->kind == ITG_FINGER_EVENT && !event->down)
        lift(self, index);
}

/* One slow frame must not make a hold of a tap. */
void itg_fingers_update(itg_fingers *self, double seconds) {
    self->rested += fmin(seconds, longest_frame);
    if (self->state != ITG_FINGER_RESTING || self->rested < hold_seconds)
        return;

    self->state = ITG_FINGERS_SPENT;
    click(self, ITG_MOUSE_RIGHT, 1);
}

void itg_fingers_forget(itg_fingers *self) {
    self->state = ITG_NO_FINGER;
    self->count = 0;
}
