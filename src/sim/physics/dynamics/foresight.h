/* Looking ahead along two colliders' motion, to tell the contacts that they will make from those that only seem near.
 *
 * The solver treats a contact as a whole plane. So a corner would turn aside a ball that was going to miss it, and a
 * fast ball would strike another where they are nearest now, rather than where they will meet. */
#pragma once

#include "sim/physics/proxy.h"

enum { ITG_MAX_MANIFOLDS = 12 };

typedef struct {
    const itg_proxy *a, *b;
    itg_vec3 travel; /* of a, as b sees it, in this step */
    float margin;    /* as for itg_proxies_collide */
    float graze;     /* an overlap that stays shallower than this is no hit */
} itg_approach;

/* False if the contact is a ghost. If they will hit, `manifold` becomes the one that they will have then, with a moved
 * by `shift`; otherwise it stays, and `shift` is zero. */
bool itg_foresee(const itg_approach *approach, itg_manifold *manifold, itg_vec3 *shift);

static inline float itg_least_separation(const itg_manifold *manifold) {
    float least = manifold->points[0].separation;
    for (int i = 1; i < manifold->count; i++)
        least = itg_min(least, manifold->points[i].separation);
    return least;
}
