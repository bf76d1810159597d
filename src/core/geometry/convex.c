#include "core/geometry/convex.h"

#include "core/geometry/hull.h"
#include "core/geometry/simplex.h"

#include <assert.h>

/* Flat-sided shapes need a handful. Only distorted spheres and capsules are approached without ever being reached. */
enum { MOST_STEPS = 128 };

/* Both are shares of the size of the difference. */
static const double touching = 1e-10, converged = 1e-12;

itg_convex itg_convex_from(const itg_shape *shape, itg_vec3 origin) {
    assert(shape->kind != ITG_SHAPE_MESH);
    return (itg_convex){shape, basis_from(&shape->frame), vec_between(origin, shape->frame.origin),
                        itg_shape_is_round(shape) ? shape->radius : 0};
}

static int farthest_point(const itg_vec3 *points, int count, vec direction) {
    int best = 0;
    double best_height = -INFINITY;
    for (int i = 0; i < count; i++) {
        double height = vec_dot(vec_from(points[i]), direction);
        best = height > best_height ? i : best;
        best_height = greater(height, best_height);
    }
    return best;
}

int itg_hull_support(const itg_hull *hull, vec direction) {
    return farthest_point(hull->vertices, hull->vertex_count, direction);
}

static vec own_support(const itg_shape *shape, vec direction) {
    if (shape->kind == ITG_SHAPE_BOX)
        return (vec){copysign(shape->half.x, direction.x), copysign(shape->half.y, direction.y),
                     copysign(shape->half.z, direction.z)};
    if (shape->kind == ITG_SHAPE_HULL)
        return vec_from(shape->hull->vertices[itg_hull_support(shape->hull, direction)]);

    vec end = {0, copysign(shape->half_segment, direction.y), 0};
    return shape->distorted ? vec_add_scaled(end, vec_unit(direction), shape->radius) : end;
}

vec itg_convex_support(const itg_convex *convex, vec direction) {
    const itg_shape *shape = convex->shape;
    if (shape->kind == ITG_SHAPE_TRIANGLE)
        return vec_add(convex->origin, vec_from(shape->corners[farthest_point(shape->corners, 3, direction)]));

    vec own = own_support(shape, basis_project(&convex->axes, direction));
    return vec_add(convex->origin, basis_apply(&convex->axes, own));
}

double itg_convex_gap_along(const itg_convex *a, const itg_convex *b, vec direction) {
    return -vec_dot(itg_difference_support(a, b, direction).point, direction) - a->radius - b->radius;
}

/* GJK: walks a simplex of the difference toward the origin. */
static itg_clearance core_gap(const itg_convex *a, const itg_convex *b, double limit) {
    itg_simplex_vertex first = itg_difference_support(a, b, vec_sub(b->origin, a->origin));
    itg_simplex simplex = {.vertices = {first}, .count = 1, .weights = {1}, .nearest = first.point};
    double size_squared = vec_square(first.point) + vec_square(first.on_a) + 1e-12;

    for (int step = 0;; step++) {
        double distance = vec_length(simplex.nearest), size = sqrt(size_squared);
        if (distance <= touching * size)
            return itg_expand_simplex(a, b, &simplex, touching * size);

        vec normal = vec_scale(simplex.nearest, -1 / distance);
        itg_simplex_vertex next = itg_difference_support(a, b, normal);
        double at_least = -vec_dot(next.point, normal);
        if (at_least > limit)
            return (itg_clearance){at_least, normal, next.on_a};

        itg_clearance gap = {distance, normal, itg_simplex_witness(&simplex)};
        if (distance - at_least <= converged * size || step == MOST_STEPS)
            return gap;

        double before = vec_square(simplex.nearest);
        size_squared = greater(size_squared, vec_square(next.point));
        simplex.vertices[simplex.count++] = next;
        itg_simplex_reduce(&simplex);
        if (!(vec_square(simplex.nearest) < before))
            return gap;
    }
}

itg_clearance itg_convex_gap(const itg_convex *a, const itg_convex *b, double limit) {
    /* The slack keeps a mere bound above the limit once it is rounded to a float. */
    double radii = a->radius + b->radius;
    itg_clearance gap = core_gap(a, b, limit + radii + 1e-6 * (1 + fabs(limit)));
    gap.distance -= radii;
    gap.on_a = vec_add_scaled(gap.on_a, gap.normal, a->radius);
    return gap;
}

itg_separation itg_gap_separation(itg_clearance gap, itg_vec3 origin) {
    vec on_a = vec_add(gap.on_a, vec_from(origin));
    return (itg_separation){(float)gap.distance, vec_rounded_normal(gap.normal), vec_rounded(on_a),
                            vec_rounded(vec_add_scaled(on_a, gap.normal, gap.distance)), -1};
}

itg_separation itg_separate_generally(const itg_shape *a, const itg_shape *b, float limit) {
    itg_vec3 origin = a->frame.origin;
    itg_convex first = itg_convex_from(a, origin), second = itg_convex_from(b, origin);
    return itg_gap_separation(itg_convex_gap(&first, &second, limit), origin);
}
