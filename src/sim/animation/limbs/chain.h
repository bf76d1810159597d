/* The two halves of the chain solver. Both work in the space of the chain's frame, which hides any mirror or scale
 * above it. */
#pragma once

#include "integral/limbs.h"
#include "sim/animation/limbs/turns.h"

typedef struct {
    itg_affine frames[ITG_MAX_CHAIN_BONES + 1]; /* each bone's parent, and then the last bone */
    itg_vec3 points[ITG_MAX_CHAIN_BONES + 1];   /* each bone, and then the tip. With `plane`, their z is zero */
} itg_chain_layout;

void itg_chain_lay_out(const itg_chain *chain, bool plane, itg_chain_layout *layout);
/* Moves the chain within its limits, and then closer to the target step by step. Returns how far it is left. */
float itg_chain_refine(itg_chain *chain, itg_vec3 target, bool plane, float near_enough);
/* The rotation `share` of the way from a limit's `min` to its `max`. */
itg_quat itg_limit_between(const itg_bone_limit *limit, float share);
/* A rotation's degrees about the limit's axis, within half a turn of the middle of its range. */
float itg_limit_twist(const itg_bone_limit *limit, itg_quat rotation);
