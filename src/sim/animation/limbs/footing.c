#include "sim/animation/limbs/walk.h"

#define STEEPEST 0.4f /* the cosine of the steepest ground that a foot lies on */
#define EVEN 0.15f    /* the sine of the most that the line from heel to toe strays from even ground */

bool itg_ground_at(const itg_walk *walk, itg_vec3 point, itg_hold *ground) {
    itg_vec3 level = itg_add_scaled(point, walk->up, -itg_height_of(walk, point));
    itg_hit hit;
    bool found = walk->grounded &&
                 itg_feel(&walk->feeler, itg_add_scaled(level, walk->up, walk->reach), itg_negate(walk->up),
                          2 * walk->reach, &hit) &&
                 itg_dot(hit.normal, walk->up) > STEEPEST;
    *ground = found ? (itg_hold){hit.node, hit.point, hit.normal} : (itg_hold){walk->ground, level, walk->up};
    return found;
}

float itg_plane_height(const itg_walk *walk, itg_hold plane, itg_vec3 point) {
    itg_vec3 away = itg_across(itg_sub(point, plane.point), walk->up);
    return itg_height_of(walk, plane.point) -
           itg_dot(away, plane.normal) / itg_max(itg_dot(plane.normal, walk->up), STEEPEST);
}

bool itg_footing(const itg_walk *walk, const itg_leg *leg, itg_vec3 point, itg_hold *footing) {
    itg_hold heel, toe;
    bool under_heel = itg_ground_at(walk, itg_add_scaled(point, leg->heading, -leg->sole / 2), &heel), even = true;
    *footing = heel;
    if (leg->sole > 0) {
        bool under_toe = itg_ground_at(walk, itg_add_scaled(point, leg->heading, leg->sole / 2), &toe);
        itg_vec3 along = itg_normalize(itg_sub(toe.point, heel.point));
        itg_vec3 normal = itg_normalize(itg_add(heel.normal, toe.normal));
        even = under_heel == under_toe && fabsf(itg_dot(along, normal)) < EVEN + itg_span(heel.normal, toe.normal) / 2;
        if (even)
            footing->normal = itg_normalize(itg_across(normal, along));
        else if (under_toe && (!under_heel || itg_dot(along, walk->up) > 0))
            *footing = toe;
    }

    footing->point =
        itg_add_scaled(point, walk->up, itg_plane_height(walk, *footing, point) - itg_height_of(walk, point));
    footing->heading = itg_rotate(itg_arc(walk->up, footing->normal), leg->heading);
    return even;
}

itg_hold itg_best_footing(const itg_walk *walk, const itg_leg *leg, itg_vec3 point) {
    static const float shifts[] = {0.15f, -0.15f, 0.3f, -0.3f, 0.45f, -0.45f, 0.6f, -0.6f}; /* in soles */
    itg_hold footing, other;
    if (itg_footing(walk, leg, point, &footing))
        return footing;

    for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++)
        if (itg_footing(walk, leg, itg_add_scaled(point, leg->heading, shifts[i] * leg->sole), &other))
            return other;
    return footing;
}

itg_vec3 itg_ground_gradient(const itg_walk *walk) {
    itg_vec3 gradient = {0, 0, 0}, axis = itg_square_to(walk->up, itg_v3(1, 0, 0));
    float span = walk->length / 2;
    for (int i = 0; i < (walk->feeler.plane ? 1 : 2); i++, axis = itg_cross(axis, walk->up)) {
        itg_hold ahead, behind;
        if (itg_ground_at(walk, itg_add_scaled(walk->floor, axis, span), &ahead) &&
            itg_ground_at(walk, itg_add_scaled(walk->floor, axis, -span), &behind))
            gradient =
                itg_add_scaled(gradient, axis, itg_dot(itg_sub(ahead.point, behind.point), walk->up) / (2 * span));
    }
    return gradient;
}
