/* The separating axis test for a box against a box or a triangle, worked in the first box's space. */
#include "core/geometry/lanes.h"
#include "core/geometry/pairs.h"
#include "core/geometry/precise.h"

/* Rounding must not make a resting contact flicker between axes, so a later one has to be better by this much. */
static const float stickiness = 2e-5f;

static itg_vec3 axis_of(const itg_affine *frame, int index) {
    const itg_vec3 *axes[3] = {&frame->x, &frame->y, &frame->z};
    return *axes[index];
}

static itg_lanes along_axes(const itg_lanes components[3], itg_vec3 v) {
    return components[0] * v.x + components[1] * v.y + components[2] * v.z;
}

/* Box b as box a sees it. In `turn`, row i holds the dot products of a's axis i with b's three. */
typedef struct {
    itg_lanes turn[3], spread[3]; /* spread = |turn| */
    itg_lanes half_a, half_b;
    itg_lanes offset; /* of b's centre, along a's axes */
} box_pair;

/* The gaps along a's axis i crossed with each of b's. Edges that are nearly parallel give no axis. */
static inline itg_lanes edge_gaps(const box_pair *pair, int i, int j, int k) {
    itg_lanes apart = itg_lanes_abs(pair->offset[k] * pair->turn[j] - pair->offset[j] * pair->turn[k]);
    itg_lanes reach_a = pair->half_a[j] * pair->spread[k] + pair->half_a[k] * pair->spread[j];
    itg_lanes reach_b = itg_lanes_shuffle(pair->half_b, 1, 2, 0, 3) * itg_lanes_shuffle(pair->spread[i], 2, 0, 1, 3) +
                        itg_lanes_shuffle(pair->half_b, 2, 0, 1, 3) * itg_lanes_shuffle(pair->spread[i], 1, 2, 0, 3);

    const itg_lanes parallel = itg_lanes_all(1e-6f);
    itg_lanes squares = pair->turn[j] * pair->turn[j] + pair->turn[k] * pair->turn[k];
    itg_lanes gaps = (apart - reach_a - reach_b) / itg_lanes_sqrt(itg_lanes_max(squares, parallel));
    return itg_lanes_choose(squares > parallel, gaps, itg_lanes_all(-INFINITY));
}

static int lane_holding(itg_lanes lanes, float value) {
    return __builtin_ctz(itg_lanes_bits(lanes == value) | 4);
}

static itg_axis facing(itg_vec3 offset, itg_vec3 axis, float gap) {
    return (itg_axis){gap, itg_scale(axis, copysignf(1, itg_dot(axis, offset)))};
}

itg_axis itg_box_box_axis(const itg_shape *a, const itg_shape *b, float limit) {
    const itg_affine *m = &a->frame, *n = &b->frame;
    const itg_lanes unused = {0, 0, 0, INFINITY};
    itg_vec3 offset = itg_sub(n->origin, m->origin);
    itg_lanes axes_b[3] = {{n->x.x, n->y.x, n->z.x}, {n->x.y, n->y.y, n->z.y}, {n->x.z, n->y.z, n->z.z}};

    box_pair pair = {.turn = {along_axes(axes_b, m->x), along_axes(axes_b, m->y), along_axes(axes_b, m->z)},
                     .half_a = itg_lanes_from(a->half),
                     .half_b = itg_lanes_from(b->half),
                     .offset = {itg_dot(m->x, offset), itg_dot(m->y, offset), itg_dot(m->z, offset)}};
    itg_lanes reach_b = {0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        pair.spread[i] = itg_lanes_abs(pair.turn[i]);
        reach_b[i] = itg_dot(itg_lanes_vec3(pair.spread[i]), b->half);
    }

    itg_lanes faces_a = itg_lanes_abs(pair.offset) - pair.half_a - reach_b - unused;
    itg_lanes faces_b =
        itg_lanes_abs(along_axes(axes_b, offset)) - pair.half_b - along_axes(pair.spread, a->half) - unused;
    itg_lanes edges[3] = {edge_gaps(&pair, 0, 1, 2), edge_gaps(&pair, 1, 2, 0), edge_gaps(&pair, 2, 0, 1)};

    float face_a = itg_lanes_greatest(faces_a), face_b = itg_lanes_greatest(faces_b);
    float edge = itg_lanes_greatest(itg_lanes_max(itg_lanes_max(edges[0], edges[1]), edges[2]));
    float widest = itg_max(itg_max(face_a, face_b), edge);
    if (widest > limit)
        return (itg_axis){widest};
    if (face_a + stickiness >= widest)
        return facing(offset, axis_of(m, lane_holding(faces_a, face_a)), face_a);
    if (face_b + stickiness >= widest)
        return facing(offset, axis_of(n, lane_holding(faces_b, face_b)), face_b);

    int best = __builtin_ctz(itg_lanes_bits(edges[0] == edge) | itg_lanes_bits(edges[1] == edge) << 4 |
                             itg_lanes_bits(edges[2] == edge) << 8 | 1 << 10);
    return facing(offset, itg_normalize(itg_cross(axis_of(m, best / 4), axis_of(n, best % 4))), edge);
}

typedef struct {
    vec half, corners[3];
    double gap;
    vec normal;
} triangle_search;

static void try_axis(triangle_search *search, vec axis) {
    double square = vec_square(axis);
    if (square < 1e-24)
        return;

    double a = vec_dot(search->corners[0], axis), b = vec_dot(search->corners[1], axis);
    double c = vec_dot(search->corners[2], axis);
    double ahead = lesser(lesser(a, b), c), behind = -greater(greater(a, b), c);
    double reach = vec_dot(search->half, (vec){fabs(axis.x), fabs(axis.y), fabs(axis.z)});
    double scale = 1 / sqrt(square);

    double gap = (greater(ahead, behind) - reach) * scale;
    if (gap > search->gap + stickiness) {
        search->gap = gap;
        search->normal = vec_scale(axis, ahead > behind ? scale : -scale);
    }
}

itg_axis itg_box_triangle_axis(const itg_shape *box, const itg_shape *triangle, float limit) {
    static const vec units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    basis axes = basis_from(&box->frame);
    vec offset = vec_between(box->frame.origin, triangle->frame.origin);

    triangle_search search = {.half = vec_from(box->half), .gap = -INFINITY};
    for (int i = 0; i < 3; i++)
        search.corners[i] = basis_project(&axes, vec_add(offset, vec_from(triangle->corners[i])));

    try_axis(&search, vec_area(search.corners[0], search.corners[1], search.corners[2]));
    for (int k = 0; k < 3 && search.gap <= limit; k++)
        try_axis(&search, units[k]);
    for (int i = 0; i < 3 && search.gap <= limit; i++) {
        vec edge = vec_sub(search.corners[(i + 1) % 3], search.corners[i]);
        for (int k = 0; k < 3; k++)
            try_axis(&search, vec_cross(units[k], edge));
    }
    return (itg_axis){(float)search.gap, vec_rounded_normal(basis_apply(&axes, search.normal))};
}
