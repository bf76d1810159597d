#include "core/geometry/manifold.h"

#include "core/geometry/pairs.h"
#include "core/geometry/patch.h"

/* How much shallower than the true distance the deepest clipped point may be. */
static const float shortfall = 3e-4f;

/* The feature of a point that is known only as the place where two shapes come nearest. */
enum { NEAREST_POINT = 1 };

/* Whether the candidates include the place where the shapes come nearest. Rounding may not make any of them nearer. */
static bool reach(itg_candidates *found, float distance) {
    float deepest = INFINITY;
    for (itg_manifold_point *point = found->points; point < found->points + found->count; point++) {
        point->separation = itg_max(point->separation, distance);
        deepest = itg_min(deepest, point->separation);
    }
    return deepest <= distance + shortfall;
}

static bool collide_by_distance(const itg_shape *a, const itg_shape *b, float margin, itg_manifold *manifold) {
    itg_separation nearest = itg_separate(a, b, margin);
    if (!(nearest.distance <= margin))
        return false;

    itg_candidates found;
    found.count = 0;
    if (a->kind != ITG_SHAPE_SPHERE && b->kind != ITG_SHAPE_SPHERE)
        itg_clip_patches(a, b, nearest.normal, margin, &found);
    if (!reach(&found, nearest.distance))
        found.points[found.count++] =
            (itg_manifold_point){itg_mix(nearest.on_a, nearest.on_b, 0.5f), nearest.distance, NEAREST_POINT};

    itg_choose_points(&found, nearest.normal, manifold);
    return true;
}

/* An axis gives only a bound for shapes that are apart. It is their true distance if some clipped point attains it. */
static bool collide_by_axis(const itg_shape *a, const itg_shape *b, itg_axis axis, float margin,
                            itg_manifold *manifold) {
    if (!(axis.gap <= margin))
        return false;

    itg_candidates found;
    if (a->kind == b->kind)
        itg_clip_boxes(a, b, axis.normal, margin, &found);
    else
        itg_clip_patches(a, b, axis.normal, margin, &found);
    if (!reach(&found, axis.gap))
        return collide_by_distance(a, b, margin, manifold);

    itg_choose_points(&found, axis.normal, manifold);
    return true;
}

static bool is_true_box(const itg_shape *shape) {
    return shape->kind == ITG_SHAPE_BOX && !shape->distorted;
}

bool itg_collide(const itg_shape *a, const itg_shape *b, float margin, itg_manifold *manifold) {
    manifold->count = 0;
    manifold->triangle = -1;

    if (is_true_box(a) && is_true_box(b))
        return collide_by_axis(a, b, itg_box_box_axis(a, b, margin), margin, manifold);
    if (is_true_box(a) && b->kind == ITG_SHAPE_TRIANGLE)
        return collide_by_axis(a, b, itg_box_triangle_axis(a, b, margin), margin, manifold);
    if (a->kind == ITG_SHAPE_TRIANGLE && is_true_box(b)) {
        itg_axis axis = itg_box_triangle_axis(b, a, margin);
        return collide_by_axis(a, b, (itg_axis){axis.gap, itg_negate(axis.normal)}, margin, manifold);
    }
    return collide_by_distance(a, b, margin, manifold);
}
