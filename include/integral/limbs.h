/* What bends a pose after its clips and after physics: legs, hands, inverse kinematics, springs and ragdolls. Bones are
 * ordinary nodes.
 *
 * Every tick starts again from the pose that clips and scripts left, so nothing here builds up. */
#pragma once

#include "integral/component.h"

/* ---- Inverse kinematics ---- */

enum { ITG_LONGEST_CHAIN = 64 };

typedef struct {
    itg_link target, pole;
    int32_t bones; /* how many ancestors bend */
    float weight;
    bool plane, unused[7];
} itg_ik;

/* A bone's rotation is `rest`, tilted by up to `swing` degrees, and turned about `axis` by `min` to `max` degrees. */
typedef struct {
    itg_quat rest;
    itg_vec3 axis;
    float min, max, swing;
} itg_bone_limit;

typedef struct {
    itg_link target;
    itg_vec3 forward;
    float max_angle, speed, weight;
    bool plane, unused[7];

    itg_quat turn; /* private: how far it has turned from its pose */
} itg_look_at;

extern const itg_component_type itg_ik_type, itg_bone_limit_type, itg_look_at_type;

/* A copy of some bones, to solve without touching a World. */
typedef struct {
    int count;
    itg_affine frame;                       /* the world matrix of the first bone's parent */
    itg_transform bones[ITG_LONGEST_CHAIN]; /* each is the child of the one before */
    itg_vec3 tip;                           /* in the last bone's space */
    /* NULL for a free bone. */
    const itg_bone_limit *limits[ITG_LONGEST_CHAIN];
    itg_node nodes[ITG_LONGEST_CHAIN];
} itg_chain;

/* In world space. */
typedef struct {
    itg_vec3 target, pole;
    itg_vec3 side; /* which way a straight chain with no pole bends; zero leaves it to the solver */
    bool has_pole;
    bool plane; /* bones turn only about Z, and the target's z does not matter */
} itg_chain_goal;

/* Copies up to `bones` ancestors of `tip`. The limits are good until a component is next added or removed. */
void itg_chain_read(const itg_world *world, itg_node tip, int bones, itg_chain *chain);
/* Changes only the bones' rotations. Returns how far the tip is left from the target. With no pole, the chain bends to
 * the side that it is bent to already. */
float itg_chain_solve(itg_chain *chain, itg_chain_goal goal);
/* The allowed rotation that is nearest. */
itg_quat itg_limit_rotation(const itg_bone_limit *limit, itg_quat rotation);
