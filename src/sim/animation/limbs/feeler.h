/* How limbs feel for the level, and keep hold of it as it moves. */
#pragma once

#include "integral/limbs.h"
#include "integral/physics.h"

typedef struct {
    const itg_world *world;
    itg_node carrier; /* the character: the nearest mover or body at or above the limb, or else the limb's own node */
    bool plane;       /* rays run at the carrier's z, as drawings lie in front of their colliders */
} itg_feeler;

itg_feeler itg_feeler_of(const itg_world *world, itg_node node, bool plane);
/* Passes through the carrier, and through other characters unless it stands on them. */
bool itg_feel(const itg_feeler *feeler, itg_vec3 origin, itg_vec3 direction, float length, itg_hit *hit);

/* Between world space and the space of the hold's surface. */
itg_hold itg_hold_kept(const itg_world *world, itg_hold hold);
itg_hold itg_hold_now(const itg_world *world, itg_hold kept);
/* False once its surface is gone or disabled. */
bool itg_hold_lasts(const itg_world *world, itg_hold kept);
