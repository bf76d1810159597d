/* Swept shapes. Along a straight motion the signed distance of two convex shapes is a convex function of time, so each
 * step of Newton's method is safe, and with flat faces the last one lands exactly. */
#include "core/geometry/sweep.h"

#include "core/geometry/mesh_parts.h"

enum { MOST_STEPS = 64 };

/* Steps stop this short of their goal, where even shapes that are about to touch still have a clear normal. */
static const double standoff = 1e-6;

itg_convex_approach itg_approach_start(const itg_shape *moving, vec motion, const itg_shape *target, double limit) {
    itg_vec3 origin = moving->frame.origin;
    itg_convex_approach approach = {itg_convex_from(moving, origin), itg_convex_from(target, origin), motion};
    approach.gap = itg_convex_gap(&approach.moving, &approach.target, limit);
    return approach;
}

bool itg_approach_until(itg_convex_approach *approach, double goal, double deadline) {
    for (int step = 0;; step++) {
        double excess = approach->gap.distance - goal, speed = vec_dot(approach->gap.normal, approach->motion);
        if (excess <= 0)
            return true;

        bool in_time = speed > 0 && excess <= speed * (deadline - approach->time);
        if (excess <= 2 * standoff || step == MOST_STEPS) {
            approach->arrival = approach->time + (in_time ? excess / speed : 0);
            return true;
        }
        if (!in_time)
            return false;

        approach->time += (excess - standoff) / speed;
        approach->arrival = approach->time;
        approach->moving.origin = vec_scale(approach->motion, approach->time);
        approach->gap = itg_convex_gap(&approach->moving, &approach->target, INFINITY);
    }
}

/* Shapes with no thickness between them, such as a point and a triangle, cross without ever overlapping. */
static bool passes_through(const itg_convex_approach *at) {
    double behind = itg_convex_gap_along(&at->moving, &at->target, vec_negate(at->gap.normal));
    return behind > -4 * ITG_GRAZE && at->time > 0 && vec_dot(at->gap.normal, at->motion) > ITG_GRAZE;
}

/* Finds a hit no later than `deadline`. */
static bool cast_at_convex(const itg_shape *moving, vec motion, double skin, const itg_shape *target, double deadline,
                           itg_sweep_hit *hit) {
    double range = skin + vec_length(motion) * deadline;
    itg_convex_approach approach = itg_approach_start(moving, motion, target, range);
    double start = approach.gap.distance, too_near = lesser(start, skin) - ITG_GRAZE;
    if (start > range || !itg_approach_until(&approach, skin, deadline))
        return false;

    itg_convex_approach onward = approach;
    if (!itg_approach_until(&onward, too_near, 1) && !(skin < ITG_GRAZE && passes_through(&approach)))
        return false;

    itg_separation at = itg_gap_separation(approach.gap, moving->frame.origin);
    *hit = (itg_sweep_hit){(float)approach.arrival, (float)lesser(start, skin), at.on_b,
                           itg_sub(itg_v3(0, 0, 0), at.normal), -1};
    return true;
}

typedef struct {
    const itg_shape *moving, *mesh;
    vec motion;
    float skin;
    float moment;    /* fractions that differ by less are at the same time */
    float clearance; /* from the whole mesh at the start, or the skin if that is less; NaN until it is needed */
    itg_sweep_hit best;
    bool best_on_face;
} mesh_sweep;

static float deadline_of(const mesh_sweep *sweep) {
    return itg_min(sweep->best.fraction + sweep->moment, 1);
}

/* Of hits at the same time, the one to slide along is the nearest, and a face rather than the edge of its neighbour. */
static bool is_better(const mesh_sweep *sweep, const itg_sweep_hit *hit, bool on_face) {
    if (fabsf(hit->fraction - sweep->best.fraction) > sweep->moment)
        return hit->fraction < sweep->best.fraction;
    if (fabsf(hit->distance - sweep->best.distance) > 2 * standoff)
        return hit->distance < sweep->best.distance;
    return on_face && !sweep->best_on_face;
}

/* A shape that slides along a mesh within the skin comes that near to each inner edge too, and must be let past. */
static bool edge_stops(mesh_sweep *sweep, const itg_shape *triangle, itg_sweep_hit *hit) {
    if (isnan(sweep->clearance))
        sweep->clearance = itg_nearest_triangle(sweep->moving, sweep->mesh, sweep->skin).distance;
    return sweep->clearance >= hit->distance ||
           cast_at_convex(sweep->moving, sweep->motion, sweep->clearance, triangle, deadline_of(sweep), hit);
}

static bool cast_at_triangle(void *context, int index) {
    mesh_sweep *sweep = context;
    itg_shape triangle = itg_mesh_triangle(sweep->mesh, index);
    itg_sweep_hit hit;
    if (!cast_at_convex(sweep->moving, sweep->motion, sweep->skin, &triangle, deadline_of(sweep), &hit))
        return true;

    bool on_face = fabs(vec_dot(itg_triangle_normal(&triangle), vec_from(hit.normal))) > 1 - 1e-6;
    if ((on_face || edge_stops(sweep, &triangle, &hit)) && is_better(sweep, &hit, on_face)) {
        sweep->best = hit;
        sweep->best.triangle = index;
        sweep->best_on_face = on_face;
    }
    return true;
}

static void cast_through_tree(mesh_sweep *sweep, const itg_way_in *way) {
    const itg_mesh_tree *tree = sweep->mesh->mesh;
    itg_aabb box = itg_bounds_within(way, sweep->moving, sweep->skin + ITG_GRAZE);
    itg_vec3 centre = itg_mix(box.min, box.max, 0.5f), heading = vec_rounded(basis_project(&way->dual, sweep->motion));

    itg_ray_query query;
    itg_ray_query_start(&query, centre, heading, itg_sub(box.max, centre));
    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &tree->wide);
    for (int leaf;
         (leaf = itg_tree_walk_next(&walk, &tree->wide, itg_score_by_ray, &query, deadline_of(sweep))) >= 0;) {
        const int32_t *triangles = itg_packet_at(tree, leaf)->triangles;
        for (int lane = 0; lane < 4 && triangles[lane] >= 0; lane++)
            cast_at_triangle(sweep, triangles[lane]);
    }
}

bool itg_cast_shape(const itg_shape *moving, itg_vec3 motion, float skin, const itg_shape *target, itg_sweep_hit *hit) {
    if (target->kind != ITG_SHAPE_MESH)
        return cast_at_convex(moving, vec_from(motion), skin, target, 1, hit);

    mesh_sweep sweep = {moving,
                        target,
                        vec_from(motion),
                        skin,
                        (float)(standoff / (vec_length(vec_from(motion)) + standoff)),
                        NAN,
                        {.fraction = 1, .distance = INFINITY, .triangle = -1}};
    itg_way_in way = itg_way_into(target);
    if (way.exists)
        cast_through_tree(&sweep, &way);
    else
        itg_mesh_visit_near(target, moving, 0, cast_at_triangle, &sweep);

    if (sweep.best.triangle >= 0)
        *hit = sweep.best;
    return sweep.best.triangle >= 0;
}
