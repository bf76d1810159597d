/* Making and reading the contacts of one pair. */
#pragma once

#include "sim/physics/dynamics/state.h"

typedef struct {
    itg_value_pair proxies;
    const itg_side *a, *b;
    float margin;                /* how far apart they may be, and still meet in this step */
    const itg_body_contact *old; /* the pair's contacts in the last step */
    int old_count;
    const itg_early_manifold *early; /* or NULL */
} itg_encounter;

/* Appends the pair's contacts, which take over the forces of the old ones. Returns the pair's slack. */
float itg_collide_pair(itg_dynamics *dynamics, const itg_encounter *encounter);
/* Does the costly part of that beforehand, if both are convex. It changes nothing else, so any thread may. */
void itg_collide_early(const itg_dynamics *dynamics, const itg_encounter *encounter, itg_early_manifold *early);

static inline bool itg_contact_pushed(const itg_body_contact *contact) {
    for (int i = 0; i < contact->count; i++)
        if (contact->points[i].pushed > 0)
            return true;
    return false;
}

/* The dynamic one of its bodies, or either if both are. */
static inline const itg_rigid *itg_contact_body(const itg_dynamics *dynamics, const itg_body_contact *contact) {
    const itg_rigid *a = &dynamics->bodies.items[contact->a];
    return a->dynamic ? a : &dynamics->bodies.items[contact->b];
}
