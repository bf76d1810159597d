/* Volume and inertia. Each shape is measured in its own space, by its second moments, which any pose then carries. */
#include "core/geometry/hull.h"
#include "core/geometry/precise.h"

typedef struct {
    double volume;
    vec centre;
    basis spread; /* the integral of r r^T over the solid, with r measured from the centre */
} moments;

static moments symmetric_moments(double volume, vec spread) {
    return (moments){.volume = volume, .spread = {{spread.x, 0, 0}, {0, spread.y, 0}, {0, 0, spread.z}}};
}

static moments box_moments(vec half) {
    double volume = 8 * half.x * half.y * half.z;
    return symmetric_moments(volume, vec_scale((vec){half.x * half.x, half.y * half.y, half.z * half.z}, volume / 3));
}

static moments capsule_moments(double radius, double half) {
    double square = radius * radius;
    double tube = 2 * ITG_PI * square * half;
    double caps = 4 * ITG_PI * square * radius / 3;

    double across = tube * square / 4 + caps * square / 5;
    double along = tube * half * half / 3 + caps * (square / 5 + half * half + 0.75 * half * radius);
    return symmetric_moments(tube + caps, (vec){across, along, across});
}

/* Adds weight * v v^T. */
static void add_spread(basis *spread, vec v, double weight) {
    spread->x = vec_add_scaled(spread->x, v, weight * v.x);
    spread->y = vec_add_scaled(spread->y, v, weight * v.y);
    spread->z = vec_add_scaled(spread->z, v, weight * v.z);
}

/* Of the tetrahedron between the origin and a triangle. Until the sums are finished, `centre` is weighted by volume. */
static void add_tetrahedron(moments *sums, vec a, vec b, vec c) {
    double volume = vec_dot(a, vec_cross(b, c)) / 6;
    vec total = vec_add(vec_add(a, b), c);

    sums->volume += volume;
    sums->centre = vec_add_scaled(sums->centre, total, volume / 4);
    add_spread(&sums->spread, a, volume / 20);
    add_spread(&sums->spread, b, volume / 20);
    add_spread(&sums->spread, c, volume / 20);
    add_spread(&sums->spread, total, volume / 20);
}

static moments hull_moments(const itg_hull *hull) {
    itg_vec3 apex = hull->vertices[0];
    moments sums = {0};
    for (const itg_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const int *corners = hull->corners + face->first;
        for (int i = 2; i < face->count; i++)
            add_tetrahedron(&sums, vec_between(apex, hull->vertices[corners[0]]),
                            vec_between(apex, hull->vertices[corners[i - 1]]),
                            vec_between(apex, hull->vertices[corners[i]]));
    }
    if (!(sums.volume > 0))
        return (moments){0};

    vec centre = vec_scale(sums.centre, 1 / sums.volume);
    add_spread(&sums.spread, centre, -sums.volume);
    sums.centre = vec_add(centre, vec_from(apex));
    return sums;
}

static moments own_moments(const itg_shape *shape) {
    if (shape->kind == ITG_SHAPE_SPHERE || shape->kind == ITG_SHAPE_CAPSULE)
        return capsule_moments(shape->radius, shape->half_segment);
    if (shape->kind == ITG_SHAPE_BOX)
        return box_moments(vec_from(shape->half));
    if (shape->kind == ITG_SHAPE_HULL && shape->hull->face_count > 2)
        return hull_moments(shape->hull);
    return (moments){0};
}

/* One row of M S M^T, given that row of M. */
static vec carried_row(const basis *m, const basis *spread, vec row, double growth) {
    return vec_scale(basis_apply(m, basis_apply(spread, row)), growth);
}

itg_solid itg_shape_solid(const itg_shape *shape) {
    moments own = own_moments(shape);
    basis m = basis_from(&shape->frame);
    double growth = fabs(basis_determinant(&m));
    if (own.volume * growth == 0) {
        itg_aabb bounds = itg_shape_bounds(shape);
        return (itg_solid){.centre = itg_mix(bounds.min, bounds.max, 0.5f)};
    }

    vec x = carried_row(&m, &own.spread, (vec){m.x.x, m.y.x, m.z.x}, growth);
    vec y = carried_row(&m, &own.spread, (vec){m.x.y, m.y.y, m.z.y}, growth);
    vec z = carried_row(&m, &own.spread, (vec){m.x.z, m.y.z, m.z.z}, growth);
    return (itg_solid){
        .volume = (float)(own.volume * growth),
        .centre = vec_rounded(vec_add(basis_apply(&m, own.centre), vec_from(shape->frame.origin))),
        .inertia = {vec_rounded((vec){y.y + z.z, -x.y, -x.z}), vec_rounded((vec){-x.y, x.x + z.z, -y.z}),
                    vec_rounded((vec){-x.z, -y.z, x.x + y.y})},
    };
}
