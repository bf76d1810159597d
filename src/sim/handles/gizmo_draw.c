#include "sim/handles/gizmo_shape.h"
#include "sim/handles/grid.h"
#include "sim/handles/handle_draw.h"
#include "sim/handles/sight.h"

#include <stdio.h>

static const itg_color rim = {0.04f, 0.05f, 0.07f, 0.5f}, lit = {1, 0.9f, 0.35f, 1};

static itg_color color_of(int part) {
    return part == ITG_VIEW_PART ? (itg_color){0.93f, 0.95f, 0.98f, 0.9f} : itg_axis_color(itg_part_axis(part));
}

/* `unit` is the width of a thin line. */
typedef struct {
    itg_canvas *canvas;
    float unit;
} painter;

static void stroke(painter paint, const itg_vec2 *points, int count, float width, itg_color color) {
    itg_vec3 path[ITG_RING_SIDES + 1];
    for (int i = 0; i < count; i++)
        path[i] = itg_at_pixel(points[i]);
    itg_draw_path(paint.canvas, path, count, false, (width + 1.5f) * paint.unit, itg_fade(rim, color.a));
    itg_draw_path(paint.canvas, path, count, false, width * paint.unit, color);
}

static void fill(painter paint, const itg_vec2 *points, int count, itg_color color) {
    for (int i = 2; i < count; i++)
        itg_draw_triangle(paint.canvas, itg_at_pixel(points[0]), itg_at_pixel(points[i - 1]), itg_at_pixel(points[i]),
                          color);
}

static void draw_arrow(painter paint, itg_vec2 foot, itg_vec2 tip, itg_color color) {
    float length = itg_length2(itg_sub2(tip, foot));
    itg_vec2 along = itg_scale2(itg_sub2(tip, foot), paint.unit / itg_max(length, 1e-3f));
    itg_vec2 base = itg_sub2(tip, itg_scale2(along, 10)), side = {-5 * along.y, 5 * along.x};
    itg_vec2 head[] = {itg_add2(tip, itg_scale2(along, 4)), itg_add2(base, side), itg_sub2(base, side), {0}};
    head[3] = head[0];
    stroke(paint, (itg_vec2[]){foot, base}, 2, 2.5f, color);
    stroke(paint, head, 4, 1, color);
    fill(paint, head, 3, color);
}

static void draw_shape(painter paint, const itg_gizmo_shape *shape, itg_color color, float width) {
    color = itg_fade(color, itg_lerp(0.3f, 1, shape->strength));
    if (shape->form == ITG_ARROW_FORM) {
        draw_arrow(paint, shape->points[0], shape->points[1], color);
    } else if (shape->form == ITG_KNOB_FORM) {
        stroke(paint, shape->points, 2, width, color);
        itg_draw_dot(paint.canvas, shape->points[1], 10 * paint.unit, color);
    } else if (shape->form == ITG_RING_FORM) {
        stroke(paint, shape->points, shape->count, width, color);
    } else if (shape->form != ITG_NO_FORM) {
        fill(paint, shape->points, shape->count, itg_fade(color, shape->form == ITG_DISC_FORM ? 0.15f : 0.45f));
        stroke(paint, shape->points, shape->count, 1.25f, color);
    }
}

/* The lines that a drag keeps to. */
static void draw_guides(painter paint, const itg_gizmo_state *state, const itg_gizmo_rig *rig) {
    for (int axis = 0; axis < 3 && state->held != ITG_VIEW_PART; axis++) {
        itg_vec3 reach = itg_scale(itg_axis_of(rig->axes, axis), 40 * itg_gizmo_radius(rig));
        itg_vec2 ends[2];
        if (itg_is_axis_part(state->held) == (itg_part_axis(state->held) == axis) &&
            itg_project_line(&rig->view, itg_sub(rig->pivot, reach), itg_add(rig->pivot, reach), ends))
            itg_draw_line(paint.canvas, itg_at_pixel(ends[0]), itg_at_pixel(ends[1]), paint.unit,
                          itg_fade(itg_axis_color(axis), 0.75f));
    }
}

/* The slice of the ring that has been turned through. */
static void draw_wedge(painter paint, const itg_gizmo_state *state, const itg_gizmo_rig *rig) {
    itg_vec3 arm = itg_scale(itg_normalize(itg_sub(state->grabbed, rig->pivot)), itg_gizmo_radius(rig));
    itg_vec2 points[ITG_RING_SIDES + 2];
    float degrees = fmodf(state->change.degrees, 360);
    bool seen = itg_view_project(&rig->view, rig->pivot, &points[0]);
    for (int i = 0; i <= ITG_RING_SIDES; i++) {
        itg_vec3 turned = itg_rotate(itg_quat_from_axis(state->normal, (double)degrees * i / ITG_RING_SIDES), arm);
        seen &= itg_view_project(&rig->view, itg_add(rig->pivot, turned), &points[i + 1]);
    }
    if (!seen)
        return;

    fill(paint, points, ITG_RING_SIDES + 2, itg_fade(color_of(state->held), 0.3f));
    stroke(paint, (itg_vec2[]){points[1], points[0], points[ITG_RING_SIDES + 1]}, 3, 1, color_of(state->held));
}

static void draw_drag(painter paint, const itg_gizmo_state *state, itg_gizmo_rig rig) {
    rig.mode = (itg_gizmo_mode)state->mode;
    rig.pivot = itg_add(state->change.pivot, state->change.move);
    rig.axes = state->change.axes;
    draw_guides(paint, state, &rig);
    if (rig.mode == ITG_GIZMO_ROTATE)
        draw_wedge(paint, state, &rig);

    /* A knob goes out with the pointer. */
    itg_vec3 factors = itg_abs(state->change.scale);
    float least = itg_min(factors.x, itg_min(factors.y, factors.z));
    rig.size *= least < 1 ? least : itg_max(factors.x, itg_max(factors.y, factors.z));
    itg_gizmo_shape shape = itg_gizmo_shape_of(&rig, (itg_gizmo_part)state->held, true);
    draw_shape(paint, &shape, lit, 2.5f);
}

void itg_draw_gizmo(itg_canvas *canvas, const itg_gizmo_state *state, const itg_gizmo_rig *rig) {
    painter paint = {canvas, itg_max(rig->size / 80, 1)};
    if (state->held) {
        draw_drag(paint, state, *rig);
        return;
    }

    for (int part = ITG_VIEW_PART; part >= ITG_X_PART; part--) {
        itg_gizmo_shape shape = itg_gizmo_shape_of(rig, (itg_gizmo_part)part, false);
        bool hovered = part == state->hovered;
        draw_shape(paint, &shape, hovered ? lit : color_of(part), hovered ? 3.5f : part == ITG_VIEW_PART ? 1.5f : 2.5f);
    }
}

void itg_gizmo_describe(const itg_gizmo_state *state, char *text, size_t size) {
    static const char *const names[] = {"", "X ", "Y ", "Z ", "", "", "", ""};
    static const char *const units[] = {" m", "\u00b0", " \u00d7"};
    const itg_change *change = &state->change;
    const char *name = names[state->held], *unit = units[state->mode];
    itg_vec3 move = itg_add(change->move, itg_v3(0, 0, 0)), scale = change->scale;

    if (*state->typed)
        snprintf(text, size, "%s[%s]%s", name, state->typed, unit);
    else if (state->mode == ITG_GIZMO_ROTATE)
        snprintf(text, size, "%s%g%s", name, itg_snap(change->degrees, 0.1f) + 0.0, unit);
    else if (state->mode == ITG_GIZMO_SCALE)
        snprintf(text, size, "%s%.2f%s", name, scale.x != 1 ? scale.x : scale.y != 1 ? scale.y : scale.z, unit);
    else if (*name)
        snprintf(text, size, "%s%+.2f%s", name, itg_dot(move, state->normal) + 0.0, unit);
    else if (move.z == 0)
        snprintf(text, size, "%+.2f, %+.2f", move.x, move.y);
    else
        snprintf(text, size, "%+.2f, %+.2f, %+.2f", move.x, move.y, move.z);
}
