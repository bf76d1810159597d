#include "tools/editor/flight.h"

#include "sim/handles/gizmo_shape.h"
#include "tools/editor/placing.h"
#include "tools/editor/transform.h"

static const float degrees_per_point = 0.25f, usual_speed = 6, hurry = 3, axes_reach = 44;

/* In pairs, for and against X, Y and Z. */
static const itg_key flying_keys[] = {ITG_KEY_D, ITG_KEY_A, ITG_KEY_E, ITG_KEY_Q, ITG_KEY_S, ITG_KEY_W};

typedef struct {
    enum { LOOKING, ORBITING, PANNING } manner; /* while the editor is `panning` */
    itg_mouse_button button;
    itg_vec3 pivot;
    unsigned keys;
    float notches; /* of the wheel, which set the speed */
} flight;

static const itg_editor_part part = {sizeof(flight)};

void itg_editor_focus_at(itg_editor *editor, itg_vec2 pixel) {
    const itg_view *view = &editor->viewport.now.view;
    itg_vec3 point = itg_editor_surface_at(editor, pixel, false).point;
    float ahead = itg_dot(itg_sub(point, view->position), itg_rotate(view->rotation, itg_v3(0, 0, -1)));
    editor->viewport.focus = view->fov > 0 ? itg_max(ahead, 0.1f) : ahead;
}

/* The selection if it is in view, or else what is under the mouse. */
static itg_vec3 orbit_pivot(const itg_editor *editor, itg_vec2 mouse) {
    itg_aabb bounds;
    const itg_piece *first;
    itg_vec2 pixel;
    if (itg_editor_selection_bounds(editor, &bounds, &first) && !(first->flags & ITG_ON_SCREEN) &&
        itg_view_project(&editor->viewport.now.view, itg_mix(bounds.min, bounds.max, 0.5f), &pixel) &&
        itg_editor_sees_pixel(editor, pixel))
        return itg_mix(bounds.min, bounds.max, 0.5f);
    return itg_editor_surface_at(editor, mouse, false).point;
}

static void begin(itg_editor *editor, flight *self, const itg_device_event *event) {
    bool flat = editor->viewport.now.view.fov == 0, right = event->button == ITG_MOUSE_RIGHT;
    self->manner = (right ? flat : event->modifiers & ITG_SHIFT) ? PANNING : right ? LOOKING : ORBITING;
    self->button = event->button;
    self->pivot = orbit_pivot(editor, event->position);
    self->keys = 0;
    itg_editor_focus_at(editor, event->position);

    editor->panning = true;
    editor->panned = false;
    editor->pan_start = event->position;
}

static void steer(itg_editor *editor, const flight *self, itg_vec2 position) {
    itg_viewport *viewport = &editor->viewport;
    itg_vec2 moved = itg_sub2(position, editor->pan_start),
             turn = itg_scale2(moved, -degrees_per_point / editor->scale);
    editor->panned |= itg_length2(moved) > editor->gesture.tremble;
    if (!editor->panned)
        return;

    if (self->manner == PANNING)
        itg_viewport_pan(viewport, editor->pan_start, position);
    else
        itg_viewport_orbit(viewport, self->manner == LOOKING ? viewport->now.view.position : self->pivot, turn.x,
                           turn.y);
    editor->pan_start = position;
    editor->following = false;
}

static bool press(itg_editor *editor, flight *self, const itg_device_event *event, bool over_panels) {
    bool steers = event->button == ITG_MOUSE_LEFT ? event->modifiers & ITG_ALT : event->button <= ITG_MOUSE_MIDDLE;
    if (event->down && steers && !over_panels && !editor->panning) {
        begin(editor, self, event);
        return true;
    }
    if (event->down || !editor->panning || event->button != self->button)
        return event->button != ITG_MOUSE_LEFT;

    /* A right click that went nowhere asks for a menu, as in 2D. */
    editor->panning = event->button == ITG_MOUSE_RIGHT;
    return !editor->panning;
}

static bool hold_key(itg_editor *editor, flight *self, const itg_device_event *event) {
    for (int i = 0; i < ITG_COUNT(flying_keys); i++) {
        if (event->key == flying_keys[i]) {
            self->keys = event->down ? self->keys | 1u << i : self->keys & ~(1u << i);
            editor->panned = true;
            return event->down;
        }
    }
    return false;
}

bool itg_flight_event(itg_editor *editor, const itg_device_event *event, bool over_panels) {
    flight *self = itg_editor_state(editor, &part);
    bool flying = editor->panning && self->manner == LOOKING;
    if (event->kind == ITG_KEY_EVENT)
        return flying && hold_key(editor, self, event);
    if (event->kind == ITG_MOUSE_EVENT)
        return press(editor, self, event, over_panels);
    if (event->kind == ITG_MOUSE_MOVED && editor->panning)
        steer(editor, self, event->position);
    if (event->kind != ITG_WHEEL_TURNED)
        return false;

    if (flying) {
        self->notches = itg_clamp(self->notches + event->motion.y, -12, 20);
        editor->panned = true;
        itg_editor_say(editor, ITG_NOTE, "Flying at %.1f m/s", usual_speed * itg_pow(1.25, self->notches));
    } else if (!over_panels) {
        itg_editor_focus_at(editor, event->position);
    }
    return flying;
}

void itg_flight_update(itg_editor *editor, double seconds) {
    flight *self = itg_editor_state(editor, &part);
    if (!editor->panning || !self->keys || !itg_editor_in_3d(editor))
        return;

    float push[3];
    for (int axis = 0; axis < 3; axis++)
        push[axis] = (float)(self->keys >> 2 * axis & 1) - (float)(self->keys >> (2 * axis + 1) & 1);

    itg_view *view = &editor->viewport.now.view;
    itg_vec3 way = itg_add(itg_rotate(view->rotation, itg_v3(push[0], 0, push[2])), itg_v3(0, push[1], 0));
    double speed = usual_speed * itg_pow(1.25, self->notches) * (editor->modifiers & ITG_SHIFT ? hurry : 1);
    view->position = itg_add_scaled(view->position, itg_normalize(way), (float)(speed * fmin(seconds, 0.25)));
    editor->following = false;
}

static itg_vec3 centre_of_axes(const itg_editor *editor) {
    return itg_v3(editor->room.x + editor->room.width - axes_reach * editor->scale,
                  editor->room.y + editor->room.height - axes_reach * editor->scale, 0);
}

bool itg_flight_has_axes_at(const itg_editor *editor, itg_vec2 pixel) {
    return itg_editor_in_3d(editor) &&
           itg_length2(itg_sub2(pixel, itg_xy(centre_of_axes(editor)))) < axes_reach * editor->scale;
}

void itg_flight_draw(const itg_editor *editor, itg_canvas *canvas) {
    float scale = editor->scale, arm = 24 * scale;
    itg_vec3 centre = centre_of_axes(editor);
    itg_text_style style = {.size = 10 * scale, .color = {0.04f, 0.05f, 0.07f, 1}, ITG_ALIGN_CENTER, ITG_ALIGN_MIDDLE};
    itg_quat into_view = itg_quat_inverse(editor->viewport.now.view.rotation);
    itg_draw_circle(canvas, centre, arm + 11 * scale, 0, (itg_color){0.04f, 0.05f, 0.07f, 0.3f});

    for (int nearer = 0; nearer < 2; nearer++) {
        for (int axis = 0; axis < 3; axis++) {
            itg_vec3 way = itg_axis_of(into_view, axis), tip = itg_add(centre, itg_v3(way.x * arm, -way.y * arm, 0));
            if ((way.z > 0.01f) != nearer)
                continue;
            itg_draw_line(canvas, centre, tip, 2 * scale, itg_axis_color(axis));
            itg_draw_circle(canvas, tip, 7.5f * scale, 0, itg_axis_color(axis));
            itg_draw_text(canvas, (char[]){(char)('X' + axis), 0}, tip, &style);
        }
    }
}
