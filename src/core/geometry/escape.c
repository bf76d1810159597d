/* The shortest move that parts a convex shape from a whole mesh. Leaving one triangle may mean entering the next, and
 * the free places are not a convex set, so this looks for a way out in many directions and then pulls each one tight.
 */
#include "core/geometry/mesh_parts.h"
#include "core/geometry/pairs.h"

enum { MOST_STEPS = 64, MOST_PLANES = 24 };

/* An overlap this shallow counts as free, in metres. */
static const float tolerance = 1e-4f;

typedef struct {
    const itg_shape *convex, *mesh;
    vec best; /* the shortest move that is known to work */
} escape;

/* Allows the moves for which dot(normal, move) <= offset. */
typedef struct {
    vec normal;
    double offset;
} plane;

static itg_shape moved_by(const escape *e, vec move) {
    itg_shape moved = *e->convex;
    moved.frame.origin = vec_rounded(vec_add(vec_from(moved.frame.origin), move));
    return moved;
}

/* The result has no triangle if the move frees the shape. */
static itg_separation overlap_after(const escape *e, vec move) {
    itg_shape moved = moved_by(e, move);
    return itg_nearest_triangle(&moved, e->mesh, -tolerance);
}

/* The allowed move that is nearest `start`, keeping at right angles to some unit vectors. Whenever a plane rules out
 * the answer so far, the new answer lies on that plane, which leaves one dimension fewer to search. */
static vec nearest_allowed(const plane *planes, int count, vec start, vec held[3], int held_count) {
    vec move = start;
    for (int i = 0; i < count && held_count < 3; i++) {
        vec across = vec_remainder(planes[i].normal, held, held_count);
        if (vec_dot(planes[i].normal, move) <= planes[i].offset + 1e-9 || vec_square(across) < 1e-12)
            continue;

        double shortfall = planes[i].offset - vec_dot(planes[i].normal, start);
        held[held_count] = vec_unit(across);
        move = nearest_allowed(planes, i, vec_add_scaled(start, across, shortfall / vec_square(across)), held,
                               held_count + 1);
    }
    return move;
}

/* From a move that works, each triangle is seen to lie beyond a plane. Finds the shortest move within those planes. */
static vec shortened(const escape *e, vec working) {
    itg_shape freed = moved_by(e, working);
    plane planes[MOST_PLANES];
    vec move = {0, 0, 0}, held[3];
    for (int count = 0; count < MOST_PLANES; count++) {
        int in_the_way = overlap_after(e, move).triangle;
        if (in_the_way < 0)
            return move;

        itg_shape triangle = itg_mesh_triangle(e->mesh, in_the_way);
        itg_separation seen = itg_separate(&freed, &triangle, INFINITY);
        planes[count] = (plane){vec_from(seen.normal), vec_dot(vec_from(seen.normal), working) + seen.distance};
        move = nearest_allowed(planes, count + 1, (vec){0, 0, 0}, held, 0);
    }
    return working;
}

static void pull_tight(escape *e, vec move) {
    for (int step = 0; step < MOST_STEPS; step++) {
        vec shorter = shortened(e, move);
        double gain = vec_length(move) - vec_length(shorter);
        move = gain > 0 ? shorter : move;
        if (gain < 0.02 * tolerance)
            break;
    }
    if (vec_square(move) < vec_square(e->best))
        e->best = move;
}

/* Lets the deepest triangle push, again and again. This finds its way into narrow gaps. */
static void try_pushes(escape *e) {
    vec move = {0, 0, 0};
    for (int step = 0; step < MOST_STEPS; step++) {
        itg_separation overlap = overlap_after(e, move);
        if (overlap.triangle < 0) {
            pull_tight(e, move);
            return;
        }
        move = vec_add_scaled(move, vec_from(overlap.normal), overlap.distance);
    }
}

/* A step as long as the overlap is deep cannot jump over a free place. Longer ones keep the search short. */
static void try_direction(escape *e, vec direction) {
    double length = 0;
    for (int step = 0; step < MOST_STEPS && length < 1.5 * vec_length(e->best); step++) {
        itg_separation overlap = overlap_after(e, vec_scale(direction, length));
        if (overlap.triangle < 0) {
            pull_tight(e, vec_scale(direction, length));
            return;
        }
        length += greater(-overlap.distance, 0.01 * step * length);
    }
}

itg_separation itg_escape_mesh(const itg_shape *convex, const itg_shape *mesh, itg_separation deepest) {
    itg_aabb own = itg_shape_bounds(convex);
    escape e = {convex, mesh, {0, itg_shape_bounds(mesh).max.y - own.min.y + tolerance, 0}};
    if (overlap_after(&e, vec_scale(vec_from(deepest.normal), deepest.distance)).triangle < 0)
        return deepest;

    itg_shape triangle = itg_mesh_triangle(mesh, deepest.triangle);
    vec face = itg_triangle_normal(&triangle);
    try_pushes(&e);
    try_direction(&e, face);
    try_direction(&e, vec_negate(face));
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            for (int z = -1; z <= 1; z++)
                if (x || y || z)
                    try_direction(&e, vec_unit((vec){x, y, z}));

    itg_shape freed = moved_by(&e, e.best);
    itg_separation touch = itg_nearest_triangle(&freed, mesh, INFINITY);
    return (itg_separation){(float)-vec_length(e.best), vec_rounded_normal(vec_unit(vec_negate(e.best))),
                            itg_sub(touch.on_b, vec_rounded(e.best)), touch.on_b, touch.triangle};
}
