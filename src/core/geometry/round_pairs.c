/* Closed forms for a sphere or a capsule against another, a box or a triangle. Each measures from the round shape's
 * core, and leaves to the general path the rare poses in which that is too near to give a direction. */
#include "core/geometry/convex.h"
#include "core/geometry/lanes.h"
#include "core/geometry/pairs.h"

typedef struct {
    vec start, span;
} segment;

typedef struct {
    vec on_a, on_b;
} closest_points;

static segment core_of(const itg_shape *round, itg_vec3 origin) {
    vec half = vec_scale(vec_from(round->frame.y), round->half_segment);
    return (segment){vec_sub(vec_between(origin, round->frame.origin), half), vec_scale(half, 2)};
}

static double squared_gap(closest_points points) {
    return vec_square(vec_sub(points.on_b, points.on_a));
}

static closest_points between_segments(segment a, segment b) {
    vec offset = vec_sub(b.start, a.start);
    double aa = vec_square(a.span), bb = vec_square(b.span), ab = vec_dot(a.span, b.span);
    double along_a = vec_dot(a.span, offset), along_b = vec_dot(b.span, offset);
    double skew = aa * bb - ab * ab;

    double s = skew > 1e-14 * aa * bb ? clamped((along_a * bb - along_b * ab) / skew, 0, 1) : 0;
    double t = bb > 0 ? clamped((s * ab - along_b) / bb, 0, 1) : 0;
    s = aa > 0 ? clamped((t * ab + along_a) / aa, 0, 1) : 0;
    return (closest_points){vec_add_scaled(a.start, a.span, s), vec_add_scaled(b.start, b.span, t)};
}

/* From the closest points of the two cores, measured from a's origin. */
static itg_separation around_cores(const itg_shape *a, const itg_shape *b, closest_points points, float limit) {
    double distance = sqrt(squared_gap(points));
    if (distance < 1e-6)
        return itg_separate_generally(a, b, limit);

    double radius_a = itg_shape_is_round(a) ? a->radius : 0;
    vec normal = vec_scale(vec_sub(points.on_b, points.on_a), 1 / distance);
    itg_clearance gap = {distance - radius_a - b->radius, normal, vec_add_scaled(points.on_a, normal, radius_a)};
    return itg_gap_separation(gap, a->frame.origin);
}

static itg_separation round_and_round(const itg_shape *a, const itg_shape *b, float limit) {
    itg_vec3 origin = a->frame.origin;
    return around_cores(a, b, between_segments(core_of(a, origin), core_of(b, origin)), limit);
}

static closest_points nearest_edge(const vec corners[3], segment core) {
    closest_points best = between_segments((segment){corners[2], vec_sub(corners[0], corners[2])}, core);
    for (int i = 0; i < 2; i++) {
        closest_points points = between_segments((segment){corners[i], vec_sub(corners[i + 1], corners[i])}, core);
        if (squared_gap(points) < squared_gap(best))
            best = points;
    }
    return best;
}

static itg_separation triangle_and_round(const itg_shape *triangle, const itg_shape *round, float limit) {
    vec corners[3] = {vec_from(triangle->corners[0]), vec_from(triangle->corners[1]), vec_from(triangle->corners[2])};
    vec normal = itg_triangle_normal(triangle);
    segment core = core_of(round, triangle->frame.origin);

    /* If the point of the core that is nearest the plane is not over the triangle, an edge is nearest. */
    double height = vec_dot(vec_sub(core.start, corners[0]), normal), rise = vec_dot(core.span, normal);
    double t = rise != 0 ? clamped(-height / rise, 0, 1) : 0;
    vec lowest = vec_add_scaled(core.start, core.span, t);
    height += rise * t;

    float above_plane = (float)(fabs(height) - round->radius);
    if (above_plane > limit && fabs(height) > 1e-6)
        return (itg_separation){.distance = above_plane};
    if (itg_lies_over(triangle, lowest))
        return around_cores(triangle, round, (closest_points){vec_add_scaled(lowest, normal, -height), lowest}, limit);
    return around_cores(triangle, round, nearest_edge(corners, core), limit);
}

/* A round shape's core, in the space of a box. */
typedef struct {
    itg_lanes half;         /* of the box */
    itg_lanes centre, axis; /* of the core, which runs from centre - axis to centre + axis */
} boxed_core;

static inline itg_lanes into_frame(const itg_affine *frame, itg_vec3 v) {
    return itg_lanes_from(itg_along_axes(frame, v));
}

/* The derivative of half the squared distance from the box, at four places along the core. */
static itg_lanes distance_slopes(const boxed_core *core, itg_lanes t) {
    itg_lanes slopes = {0};
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        itg_lanes place = core->centre[k] + core->axis[k] * t, half = itg_lanes_all(core->half[k]);
        slopes += (place - itg_lanes_clamp(place, -half, half)) * core->axis[k];
    }
    return slopes;
}

/* The point of the core that is nearest the box. The slope of the squared distance only rises, and is straight
 * between the places where the core crosses the planes of the box, so its zero lies between two of those. */
static itg_lanes nearest_on_core(const boxed_core *core) {
    const itg_lanes one = itg_lanes_all(1), far = itg_lanes_all(INFINITY);
    itg_lanes axis = itg_lanes_choose(core->axis != 0, core->axis, one);
    itg_lanes reach = core->half + (itg_lanes){0, 0, 0, 1}; /* the fourth lane stands for the core's two ends */
    itg_lanes s = itg_lanes_clamp((-reach - core->centre) / axis, -one, one);
    itg_lanes t = itg_lanes_clamp((reach - core->centre) / axis, -one, one);
    itg_lanes at_s = distance_slopes(core, s), at_t = distance_slopes(core, t);

    itg_lane_flags s_falls = at_s < 0, t_falls = at_t < 0;
    float low =
        itg_lanes_greatest(itg_lanes_max(itg_lanes_choose(s_falls, s, -one), itg_lanes_choose(t_falls, t, -one)));
    float high = itg_lanes_least(itg_lanes_min(itg_lanes_choose(s_falls, one, s), itg_lanes_choose(t_falls, one, t)));
    float fall =
        itg_lanes_greatest(itg_lanes_max(itg_lanes_choose(s_falls, at_s, -far), itg_lanes_choose(t_falls, at_t, -far)));
    float rise =
        itg_lanes_least(itg_lanes_min(itg_lanes_choose(s_falls, far, at_s), itg_lanes_choose(t_falls, far, at_t)));

    fall = itg_max(fall, -1e30f);
    return core->centre + core->axis * itg_lerp(low, high, fall / (fall - rise));
}

static itg_lanes next_axes(itg_lanes v) {
    return itg_lanes_shuffle(v, 1, 2, 0, 3);
}

static itg_lanes previous_axes(itg_lanes v) {
    return itg_lanes_shuffle(v, 2, 0, 1, 3);
}

/* The gaps along the box's three axes, and along the cross product of each with the core. */
typedef struct {
    itg_lanes faces, edges;
    itg_lanes sides; /* for each of `edges`, its sign is the side that the core is on */
    float widest;
} core_gaps;

static core_gaps gaps_of(const boxed_core *core) {
    itg_lanes u = next_axes(core->axis), v = previous_axes(core->axis);
    itg_lanes squares = u * u + v * v;

    core_gaps gaps;
    gaps.faces = itg_lanes_abs(core->centre) - itg_lanes_abs(core->axis) - core->half - (itg_lanes){0, 0, 0, INFINITY};
    gaps.sides = previous_axes(core->centre) * u - next_axes(core->centre) * v;
    itg_lanes reach = next_axes(core->half) * itg_lanes_abs(v) + previous_axes(core->half) * itg_lanes_abs(u);
    itg_lanes lengths = itg_lanes_sqrt(itg_lanes_max(squares, itg_lanes_all(1e-20f)));
    gaps.edges =
        itg_lanes_choose(squares > 1e-20f, (itg_lanes_abs(gaps.sides) - reach) / lengths, itg_lanes_all(-INFINITY));
    gaps.widest = itg_lanes_greatest(itg_lanes_max(gaps.faces, gaps.edges));
    return gaps;
}

static itg_lanes way_out(const boxed_core *core, const core_gaps *gaps) {
    static const itg_lanes units[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    unsigned faces = itg_lanes_bits(gaps->faces >= gaps->widest);
    if (faces)
        return itg_lanes_times_sign(units[itg_take_bit(&faces)], core->centre) + 0.0f;

    unsigned edges = itg_lanes_bits(gaps->edges >= gaps->widest) | 8;
    int k = itg_take_bit(&edges);
    itg_vec3 across = itg_normalize(itg_cross(itg_lanes_vec3(units[k]), itg_lanes_vec3(core->axis)));
    return itg_lanes_times_sign(itg_lanes_from(across), itg_lanes_all(gaps->sides[k]));
}

static itg_separation out_of_box(const itg_shape *box, itg_lanes on_box, itg_lanes own_normal, float distance) {
    itg_vec3 normal = itg_affine_vector(&box->frame, itg_lanes_vec3(own_normal));
    itg_vec3 on_a = itg_affine_point(&box->frame, itg_lanes_vec3(on_box));
    return (itg_separation){distance, normal, on_a, itg_add_scaled(on_a, normal, distance), -1};
}

static itg_separation box_and_round(const itg_shape *box, const itg_shape *round, float limit) {
    boxed_core core = {itg_lanes_from(box->half),
                       into_frame(&box->frame, itg_sub(round->frame.origin, box->frame.origin)),
                       into_frame(&box->frame, round->frame.y) * round->half_segment};
    core_gaps gaps = gaps_of(&core);
    if (gaps.widest - round->radius > limit)
        return (itg_separation){.distance = gaps.widest - round->radius};

    if (gaps.widest <= 0) {
        /* Moved just out of the box, the core touches it at the witness. */
        itg_lanes normal = way_out(&core, &gaps);
        core.centre -= normal * gaps.widest;
        itg_lanes on_box = itg_lanes_clamp(nearest_on_core(&core), -core.half, core.half);
        return out_of_box(box, on_box, normal, gaps.widest - round->radius);
    }

    itg_lanes on_core = round->half_segment > 0 ? nearest_on_core(&core) : core.centre;
    itg_lanes on_box = itg_lanes_clamp(on_core, -core.half, core.half);
    float distance = itg_length(itg_lanes_vec3(on_core - on_box));
    if (distance <= 1e-3f * itg_lanes_greatest(itg_lanes_abs(core.centre) + itg_lanes_abs(core.axis)))
        return itg_separate_generally(box, round, limit);
    return out_of_box(box, on_box, (on_core - on_box) / distance, distance - round->radius);
}

static bool has_closed_form(const itg_shape *any, const itg_shape *round) {
    return itg_shape_is_round(round) && !any->distorted && any->kind != ITG_SHAPE_HULL;
}

static itg_separation closed_form(const itg_shape *any, const itg_shape *round, float limit) {
    if (any->kind == ITG_SHAPE_BOX)
        return box_and_round(any, round, limit);
    if (any->kind == ITG_SHAPE_TRIANGLE)
        return triangle_and_round(any, round, limit);
    return round_and_round(any, round, limit);
}

itg_separation itg_separate(const itg_shape *a, const itg_shape *b, float limit) {
    if (has_closed_form(a, b))
        return closed_form(a, b, limit);
    if (has_closed_form(b, a))
        return itg_separation_flipped(closed_form(b, a, limit));
    return itg_separate_generally(a, b, limit);
}
