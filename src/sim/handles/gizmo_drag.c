/* A gizmo's state machine. A drag has a raw `amount`, which follows the pointer where that can be done calmly and
 * otherwise holds; its change is made afresh from that, or from what was typed. */
#include "sim/handles/gizmo_shape.h"
#include "sim/handles/grid.h"
#include "sim/handles/sight.h"

#include <string.h>

/* The cosine to the line of sight below which a ring is too thin to go round, and is slid along instead. */
static const float thinnest_ring = 0.3f;
/* The share of a ring's radius within which the pointer has no angle to speak of. */
static const float hub = 0.08f;
static const float least_factor = 0.01f;

/* Relative to the pivot, so that the view may move too. */
static bool from_pivot(const itg_gizmo_state *state, const itg_view *view, itg_vec2 pixel, itg_vec2 *offset) {
    itg_vec2 centre;
    if (!itg_view_project(view, state->change.pivot, &centre))
        return false;
    *offset = itg_sub2(pixel, centre);
    return true;
}

/* ---- Following the pointer ---- */

static void follow_move(itg_gizmo_state *state, const itg_view *view, itg_vec2 pixel) {
    float distance;
    itg_vec3 point;
    if (itg_is_axis_part(state->held)) {
        if (itg_pixel_on_line(view, pixel, state->grabbed, state->normal, &distance))
            state->amount = itg_scale(state->normal, distance);
    } else if (itg_pixel_on_plane(view, pixel, state->grabbed, state->normal, &point)) {
        state->amount = itg_sub(point, state->grabbed);
    }
}

static float distance_from_hub(itg_vec3 from, itg_vec3 to) {
    itg_vec3 along = itg_sub(to, from);
    float square = itg_dot(along, along);
    return itg_length(itg_mix(from, to, square > 0 ? itg_clamp(-itg_dot(from, along) / square, 0, 1) : 0));
}

/* The turn is summed step by step, so that it goes on past a half turn; a step through the hub counts for nothing. */
static void follow_turn(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_vec2 pixel) {
    itg_vec3 pivot = state->change.pivot, point;
    itg_vec2 offset;
    if (state->sliding) {
        if (from_pivot(state, &rig->view, pixel, &offset))
            state->amount.x =
                (float)itg_degrees(itg_dot2(itg_sub2(offset, state->pressed), state->tangent) / rig->size);
    } else if (itg_pixel_on_plane(&rig->view, pixel, pivot, state->normal, &point)) {
        itg_vec3 last = state->arm, arm = itg_sub(point, pivot);
        if (distance_from_hub(last, arm) > hub * rig->size * itg_view_pixel_size(&rig->view, pivot))
            state->amount.x +=
                (float)itg_degrees(itg_atan2(itg_dot(itg_cross(last, arm), state->normal), itg_dot(last, arm)));
        state->arm = arm;
    }
}

/* What is grabbed very near the pivot would grow wildly, so it is taken to be a little way out. */
static void follow_scale(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_vec2 pixel) {
    const float shortest = 0.2f * rig->size;
    float distance, start = itg_dot(itg_sub(state->grabbed, state->change.pivot), state->normal);
    itg_vec2 offset;
    if (itg_is_axis_part(state->held)) {
        float lever = itg_max(fabsf(start), shortest * itg_view_pixel_size(&rig->view, state->change.pivot));
        if (lever > 0 && itg_pixel_on_line(&rig->view, pixel, state->grabbed, state->normal, &distance))
            state->amount.x = distance / copysignf(lever, start);
    } else if (from_pivot(state, &rig->view, pixel, &offset)) {
        float lever = itg_length2(state->pressed);
        itg_vec2 outwards = lever > 1 ? itg_scale2(state->pressed, 1 / lever) : itg_v2(1, 0);
        state->amount.x = itg_dot2(itg_sub2(offset, state->pressed), outwards) / itg_max(lever, shortest);
    }
}

/* ---- From the amount to the change ---- */

/* By hand, as strtod goes by the locale. */
static bool typed_number(const char *text, float *number) {
    double value = 0, divisor = 1;
    bool any = false, fraction = false;
    for (const char *at = text; *at; at++) {
        fraction |= *at == '.';
        if (*at >= '0' && *at <= '9') {
            value = value * 10 + (*at - '0');
            divisor *= fraction ? 10 : 1;
            any = true;
        }
    }
    *number = (float)((*text == '-' ? -value : value) / divisor);
    return any;
}

static bool acts_along(const itg_gizmo_state *state, const itg_gizmo_rig *rig, int axis) {
    if (rig->flat && axis == 2)
        return false;
    return state->held == ITG_VIEW_PART || itg_is_axis_part(state->held) == (itg_part_axis(state->held) == axis);
}

static itg_vec3 settled_move(const itg_gizmo_state *state, const itg_gizmo_rig *rig) {
    itg_quat axes = state->change.axes;
    float typed;
    if (typed_number(state->typed, &typed))
        return itg_scale(itg_axis_of(axes, acts_along(state, rig, 0) ? 0 : acts_along(state, rig, 1) ? 1 : 2), typed);
    if (!(rig->step > 0))
        return state->amount;

    bool on_grid = axes.x == 0 && axes.y == 0 && axes.z == 0;
    itg_vec3 move = {0};
    for (int i = 0; i < 3; i++) {
        itg_vec3 axis = itg_axis_of(axes, i);
        float start = on_grid ? itg_dot(state->anchor, axis) : 0;
        if (acts_along(state, rig, i))
            move = itg_add_scaled(move, axis, itg_snap(start + itg_dot(state->amount, axis), rig->step) - start);
    }
    return move;
}

/* It never flattens. */
static itg_vec3 settled_scale(const itg_gizmo_state *state, const itg_gizmo_rig *rig) {
    float factor, factors[3];
    if (!typed_number(state->typed, &factor)) {
        factor = 1 + state->amount.x;
        if (rig->step > 0)
            factor = copysignf(itg_max(itg_snap(fabsf(factor), rig->step), rig->step), factor);
    }
    if (factor < 0 && !rig->mirrors)
        factor = itg_max(rig->step, least_factor);
    factor = copysignf(itg_max(fabsf(factor), least_factor), factor);

    for (int i = 0; i < 3; i++)
        factors[i] = acts_along(state, rig, i) || (!rig->per_axis && !(rig->flat && i == 2)) ? factor : 1;
    return itg_v3(factors[0], factors[1], factors[2]);
}

static void follow(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_vec2 pixel) {
    itg_change *change = &state->change;
    if (state->mode == ITG_GIZMO_TRANSLATE) {
        follow_move(state, &rig->view, pixel);
        change->move = settled_move(state, rig);
    } else if (state->mode == ITG_GIZMO_SCALE) {
        follow_scale(state, rig, pixel);
        change->scale = settled_scale(state, rig);
    } else {
        follow_turn(state, rig, pixel);
        change->axis = state->normal;
        if (!typed_number(state->typed, &change->degrees))
            change->degrees = rig->step > 0 ? itg_snap(state->amount.x, rig->step) : state->amount.x;
    }
}

/* ---- Taking hold ---- */

/* The near side of a thin ring goes with the pointer. */
static void hold_ring(itg_gizmo_state *state, const itg_view *view, itg_vec2 pixel) {
    itg_vec3 pivot = state->change.pivot, sight = itg_sight_to(view, pivot), point = pivot;
    itg_vec3 along = itg_rotate(itg_quat_inverse(view->rotation), itg_normalize(itg_cross(sight, state->normal)));
    state->tangent = itg_v2(along.x, -along.y);
    state->sliding = fabsf(itg_dot(sight, state->normal)) < thinnest_ring;
    if (state->sliding)
        point = itg_sub(pivot, itg_add_scaled(sight, state->normal, -itg_dot(sight, state->normal)));
    else
        itg_pixel_on_plane(view, pixel, pivot, state->normal, &point);
    state->arm = itg_sub(point, pivot);
    state->grabbed = point;
}

/* `normal` is also the direction of an axis. */
static void hold(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_part part, itg_vec2 pixel) {
    const itg_view *view = &rig->view;
    if (rig->flat && state->mode == ITG_GIZMO_ROTATE)
        part = ITG_Z_PART;
    state->held = state->hovered = part;
    state->amount = itg_v3(0, 0, 0);
    state->normal = part != ITG_VIEW_PART ? itg_axis_of(state->change.axes, itg_part_axis(part))
                                          : itg_axis_of(rig->flat ? state->change.axes : view->rotation, 2);

    float distance;
    itg_vec3 point;
    if (state->mode == ITG_GIZMO_ROTATE)
        hold_ring(state, view, pixel);
    else if (!itg_is_axis_part(part) && itg_pixel_on_plane(view, pixel, state->grabbed, state->normal, &point))
        state->grabbed = point;
    else if (itg_is_axis_part(part) && itg_pixel_on_line(view, pixel, state->grabbed, state->normal, &distance))
        state->grabbed = itg_add_scaled(state->grabbed, state->normal, distance);
}

void itg_gizmo_grab(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_part part, itg_vec2 pixel,
                    itg_vec3 grabbed) {
    *state = (itg_gizmo_state){
        .change = ITG_NO_CHANGE, .mode = rig->mode, .grabbed = grabbed, .anchor = rig->anchor, .down = true};
    state->change.pivot = rig->pivot;
    state->change.axes = rig->axes;
    from_pivot(state, &rig->view, pixel, &state->pressed);
    hold(state, rig, part, pixel);
}

static bool choose_part(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_part part) {
    itg_gizmo_rig begun = *rig;
    itg_vec2 centre;
    begun.mode = (itg_gizmo_mode)state->mode;
    if (itg_gizmo_offers(&begun, part) && itg_view_project(&rig->view, state->change.pivot, &centre))
        hold(state, rig, part, itg_add2(centre, state->pressed));
    return true;
}

bool itg_gizmo_key(itg_gizmo_state *state, const itg_gizmo_rig *rig, char character) {
    char *typed = state->typed;
    size_t length = strlen(typed), longest = 9;
    if (!state->held)
        return false;
    if (character >= 'x' && character <= 'z')
        return choose_part(state, rig, (itg_gizmo_part)(ITG_X_PART + character - 'x'));
    if (character >= 'X' && character <= 'Z')
        return choose_part(state, rig, (itg_gizmo_part)(ITG_YZ_PART + character - 'X'));

    if (character == '\b') {
        typed[length - (length > 0)] = 0;
    } else if (character == '-' && *typed == '-') {
        memmove(typed, typed + 1, length);
    } else if (character == '-') {
        memmove(typed + 1, typed, length);
        *typed = '-';
    } else if (character != '.' && (character < '0' || character > '9')) {
        return false;
    } else if (length < longest && (character != '.' || !strchr(typed, '.'))) {
        typed[length] = character;
    }
    return true;
}

itg_gizmo_event itg_gizmo_update(itg_gizmo_state *state, const itg_gizmo_rig *rig, itg_gizmo_input input) {
    bool pressed = input.down && !state->down;
    state->down = input.down;
    if (!state->held) {
        state->hovered = input.down && !pressed ? ITG_NO_PART : itg_gizmo_part_at(rig, input.pointer);
        if (!pressed || !state->hovered)
            return ITG_GIZMO_IDLE;
        itg_gizmo_grab(state, rig, (itg_gizmo_part)state->hovered, input.pointer, rig->pivot);
        return ITG_GIZMO_STARTED;
    }

    if (input.cancel) {
        *state = (itg_gizmo_state){.change = ITG_NO_CHANGE, .down = input.down};
        return ITG_GIZMO_CANCELLED;
    }

    itg_change before = state->change;
    for (const char *at = input.text; at && *at; at++)
        itg_gizmo_key(state, rig, *at);
    follow(state, rig, input.pointer);
    if (input.down)
        return itg_same_change(&before, &state->change) ? ITG_GIZMO_IDLE : ITG_GIZMO_CHANGED;

    state->held = ITG_NO_PART;
    return ITG_GIZMO_FINISHED;
}
