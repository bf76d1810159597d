#include "sim/handles/gizmo_shape.h"

#include "sim/handles/sight.h"

/* As shares of an arrow's length. */
static const float disc_radius = 0.13f, outer_radius = 1.22f, square_from = 0.36f, square_to = 0.58f, reach = 0.11f;

bool itg_gizmo_offers(const itg_gizmo_rig *rig, itg_gizmo_part part) {
    if (rig->mode == ITG_GIZMO_ROTATE)
        return rig->flat ? part == ITG_Z_PART : itg_is_axis_part(part) || part == ITG_VIEW_PART;
    if (itg_is_axis_part(part))
        return !rig->flat || part != ITG_Z_PART;
    return part == ITG_VIEW_PART || (!rig->flat && (rig->mode == ITG_GIZMO_TRANSLATE || rig->per_axis));
}

/* By the sine of its angle to the line of sight: gone within 10 degrees, and whole beyond 20. */
static float strength_at(float slant) {
    return itg_clamp((slant - 0.17f) / 0.17f, 0, 1);
}

static void add_point(itg_gizmo_shape *shape, const itg_gizmo_rig *rig, itg_vec3 arm) {
    itg_vec3 point = itg_add_scaled(rig->pivot, arm, itg_gizmo_radius(rig));
    if (!itg_view_project(&rig->view, point, &shape->points[shape->count++]))
        shape->form = ITG_NO_FORM;
}

static void add_arc(itg_gizmo_shape *shape, const itg_gizmo_rig *rig, itg_vec3 middle, itg_vec3 side, float degrees) {
    for (int i = 0; i <= ITG_RING_SIDES; i++) {
        itg_vec2 way = itg_direction(degrees * (2.0 * i / ITG_RING_SIDES - 1));
        add_point(shape, rig, itg_add(itg_scale(middle, way.x), itg_scale(side, way.y)));
    }
}

/* The more squarely a ring faces the eye, the more of it shows. */
static void add_ring(itg_gizmo_shape *shape, const itg_gizmo_rig *rig, int axis, bool whole) {
    itg_vec3 normal = itg_axis_of(rig->axes, axis), sight = itg_sight_to(&rig->view, rig->pivot);
    float facing = fabsf(itg_dot(normal, sight));
    itg_vec3 side = facing > 0.999f ? itg_axis_of(rig->axes, axis + 1) : itg_normalize(itg_cross(sight, normal));
    float degrees = whole || rig->flat ? 180 : itg_lerp(95, 180, itg_clamp((facing - 0.85f) / 0.12f, 0, 1));
    add_arc(shape, rig, itg_cross(side, normal), side, degrees);
}

/* It lies in the corner that is towards the eye. */
static void add_square(itg_gizmo_shape *shape, const itg_gizmo_rig *rig, int axis) {
    itg_vec3 sight = itg_sight_to(&rig->view, rig->pivot);
    itg_vec3 u = itg_axis_of(rig->axes, axis + 1), v = itg_axis_of(rig->axes, axis + 2);
    shape->strength = strength_at(fabsf(itg_dot(itg_axis_of(rig->axes, axis), sight)));
    u = itg_dot(u, sight) > 0.3f ? itg_negate(u) : u;
    v = itg_dot(v, sight) > 0.3f ? itg_negate(v) : v;
    for (int i = 0; i <= 4; i++)
        add_point(shape, rig,
                  itg_add(itg_scale(u, i == 1 || i == 2 ? square_to : square_from),
                          itg_scale(v, i == 2 || i == 3 ? square_to : square_from)));
}

itg_gizmo_shape itg_gizmo_shape_of(const itg_gizmo_rig *rig, itg_gizmo_part part, bool whole) {
    itg_gizmo_shape shape = {.strength = 1};
    if (part == ITG_NO_PART || !itg_gizmo_offers(rig, part) || !(itg_gizmo_radius(rig) > 0))
        return shape;

    bool moves = rig->mode == ITG_GIZMO_TRANSLATE;
    if (part == ITG_VIEW_PART) {
        float radius = moves ? disc_radius : outer_radius;
        shape.form = moves ? ITG_DISC_FORM : ITG_RING_FORM;
        add_arc(&shape, rig, itg_scale(itg_axis_of(rig->view.rotation, 0), radius),
                itg_scale(itg_axis_of(rig->view.rotation, 1), radius), 180);
    } else if (rig->mode == ITG_GIZMO_ROTATE) {
        shape.form = ITG_RING_FORM;
        add_ring(&shape, rig, itg_part_axis(part), whole);
    } else if (itg_is_axis_part(part)) {
        itg_vec3 axis = itg_axis_of(rig->axes, itg_part_axis(part));
        shape.form = moves ? ITG_ARROW_FORM : ITG_KNOB_FORM;
        shape.strength = strength_at(itg_length(itg_cross(axis, itg_sight_to(&rig->view, rig->pivot))));
        add_point(&shape, rig, itg_scale(axis, 0.22f));
        add_point(&shape, rig, axis);
    } else {
        shape.form = ITG_SQUARE_FORM;
        add_square(&shape, rig, itg_part_axis(part));
    }

    if (shape.strength == 0)
        shape.form = ITG_NO_FORM;
    return shape;
}

static float distance_to(const itg_gizmo_shape *shape, itg_vec2 pixel) {
    float nearest = INFINITY;
    bool left = false, right = false;
    for (int i = 1; i < shape->count; i++) {
        itg_vec2 along = itg_sub2(shape->points[i], shape->points[i - 1]);
        itg_vec2 offset = itg_sub2(pixel, shape->points[i - 1]);
        float square = itg_dot2(along, along);
        float share = square > 0 ? itg_clamp(itg_dot2(offset, along) / square, 0, 1) : 0;
        nearest = itg_min(nearest, itg_length2(itg_sub2(offset, itg_scale2(along, share))));
        left |= itg_cross2(along, offset) > 0;
        right |= itg_cross2(along, offset) < 0;
    }

    bool filled = shape->form == ITG_SQUARE_FORM || shape->form == ITG_DISC_FORM;
    return !filled ? nearest : left != right ? 0 : 3 * nearest;
}

itg_gizmo_part itg_gizmo_part_at(const itg_gizmo_rig *rig, itg_vec2 pixel) {
    itg_gizmo_part found = ITG_NO_PART;
    float nearest = reach * rig->size;
    for (int part = ITG_X_PART; part <= ITG_VIEW_PART; part++) {
        itg_gizmo_shape shape = itg_gizmo_shape_of(rig, (itg_gizmo_part)part, false);
        float distance = shape.form != ITG_NO_FORM ? distance_to(&shape, pixel) : INFINITY;
        if (distance <= nearest) {
            nearest = distance;
            found = (itg_gizmo_part)part;
        }
    }
    return found;
}
