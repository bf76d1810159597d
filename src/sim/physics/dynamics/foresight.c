#include "sim/physics/dynamics/foresight.h"

/* How many steps ahead to look. */
#define HORIZON 2.0f
enum { MOST_ADVANCES = 8 };

/* Replaces `manifold` with the one that faces most nearly its way once a has moved by `shift`, if there is any. */
static bool collide_shifted(const itg_approach *approach, itg_vec3 shift, itg_manifold *manifold) {
    itg_proxy a = *approach->a;
    a.shape.frame.origin = itg_add(a.shape.frame.origin, shift);
    a.bounds = (itg_aabb){itg_add(a.bounds.min, shift), itg_add(a.bounds.max, shift)};

    itg_manifold found[ITG_MAX_MANIFOLDS];
    int count = itg_proxies_collide(&a, approach->b, approach->margin, found, ITG_MAX_MANIFOLDS);
    itg_vec3 normal = manifold->normal;
    float best = -0.5f;
    for (int i = 0; i < count; i++) {
        float alike = itg_dot(found[i].normal, normal);
        if (alike > best) {
            best = alike;
            *manifold = found[i];
        }
    }
    return best > -0.5f;
}

/* How many steps it takes to pass through the manifold's plane by the depth of a graze. */
static float steps_to_hit(const itg_approach *approach, const itg_manifold *manifold) {
    float closing = itg_dot(approach->travel, manifold->normal);
    return closing > 0 ? (itg_least_separation(manifold) + approach->graze) / closing : INFINITY;
}

bool itg_foresee(const itg_approach *approach, itg_manifold *manifold, itg_vec3 *shift) {
    *shift = (itg_vec3){0};
    if (itg_least_separation(manifold) <= -approach->graze)
        return true;

    float steps = steps_to_hit(approach, manifold);
    if (steps > HORIZON)
        return true;

    /* Distance is convex along a line, so advancing to each plane in turn never passes the hit. */
    for (int i = 0; i < MOST_ADVANCES && steps <= HORIZON; i++) {
        *shift = itg_scale(approach->travel, steps);
        if (!collide_shifted(approach, *shift, manifold))
            return false;
        if (itg_least_separation(manifold) < -0.75f * approach->graze)
            return true;
        steps += steps_to_hit(approach, manifold);
    }
    return steps <= HORIZON;
}
