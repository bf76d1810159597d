/* What bends a pose after its clips and after physics: legs, hands, inverse kinematics, springs and ragdolls. Bones are
 * ordinary nodes.
 *
 * Every tick starts again from the pose that clips and scripts left, so nothing here builds up. */
#pragma once

#include "integral/component.h"

/* ---- Inverse kinematics ---- */

enum { ITG_MAX_CHAIN_BONES = 64 };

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
    itg_affine frame;                         /* the world matrix of the first bone's parent */
    itg_transform bones[ITG_MAX_CHAIN_BONES]; /* each is the child of the one before */
    itg_vec3 tip;                             /* in the last bone's space */
    /* NULL for a free bone. */
    const itg_bone_limit *limits[ITG_MAX_CHAIN_BONES];
    itg_node nodes[ITG_MAX_CHAIN_BONES];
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

/* ---- Legs and hands ---- */

enum { ITG_MAX_FEET = 32 };

/* A place on a surface, in the space of the surface's node, so that it moves with it. */
typedef struct {
    itg_node surface; /* none for world space */
    itg_vec3 point, normal, heading;
} itg_hold;

typedef enum { ITG_GAIT_CLIP, ITG_GAIT_PROCEDURAL } itg_gait;

/* Sends "stepped" to its node as a foot lands: `own` is the foot, and `other` the ground. */
typedef struct {
    itg_link hips;
    int32_t gait; /* itg_gait */
    float floor, reach, contact, stride, lift, duty, lean, tilt, weight;
    float slope, cadence, phase; /* the engine's to write */
    bool plane;

    /* Private. */
    bool begun, mirrored, grounded;
    itg_hold stand;    /* where it stood in the last tick */
    itg_vec3 gradient; /* of the ground around it, smoothed */
    itg_vec3 travel;   /* the way that it goes, smoothed; zero when it stands */
    float rise;        /* of the hips above their pose */
    uint32_t unused;
} itg_legs;

typedef struct {
    itg_link pole;
    itg_vec3 heel, toe;
    int32_t bones;
    float phase;
    bool planted; /* the engine's to write */

    /* Private. */
    bool stepping, unused[2];
    itg_hold hold; /* under the middle of its sole */
    itg_vec3 slip; /* from where its clip has it */
    float progress, hurry;
} itg_foot;

typedef enum { ITG_TAKES_BOTH, ITG_TAKES_LEDGES, ITG_TAKES_WALLS } itg_hand_takes;
typedef enum { ITG_HOLDS_NOTHING, ITG_HOLDS_LEDGE, ITG_HOLDS_WALL } itg_hand_holds;

typedef struct {
    itg_link pole;
    itg_vec3 facing;
    int32_t bones;
    int32_t takes; /* itg_hand_takes */
    float palm, weight;
    int32_t holds; /* itg_hand_holds; the engine's to write */
    bool plane, unused[3];

    /* Private. */
    itg_hold hold;
    itg_vec3 last; /* where it last held, in the space of the arm's parent */
    float grip;
    uint32_t spare;
} itg_hand;

extern const itg_component_type itg_legs_type, itg_foot_type, itg_hand_type;

/* ---- Springs, fur and ragdolls ---- */

enum { ITG_MAX_SPRING_BONES = 24, ITG_FUR_HITS = 4 };

typedef struct {
    itg_vec3 tip;
    float frequency, damping, gravity_scale, drag, flutter, max_angle, radius, weight;
    bool plane;

    /* Private: the far end of each bone, in world space. */
    bool unused[3];
    int32_t count;
    itg_affine frame; /* of its node's parent, in the last tick */
    itg_vec3 ends[ITG_MAX_SPRING_BONES], velocities[ITG_MAX_SPRING_BONES];
} itg_spring_bone;

typedef struct {
    itg_vec3 point, velocity; /* in world space */
    itg_vec3 spot;            /* the point, in the node's space */
    uint32_t tick;            /* its low bits, plus one; zero for no hit */
} itg_fur_hit;

typedef struct {
    itg_color color, tip_color;
    itg_vec3 comb;
    int32_t count, seed;
    float length, width, variety, sway, shedding;

    /* Private. */
    itg_vec3 last_position, bend, bend_speed;
    bool begun, unused[3];
    itg_fur_hit hits[ITG_FUR_HITS]; /* the newest first */
} itg_fur;

typedef struct {
    float mass, radius, max_angle, recovery;
    bool active, plane;

    /* Private. */
    bool limp, unused;
    float hold; /* how much of the fallen pose still shows */
} itg_ragdoll;

extern const itg_component_type itg_spring_bone_type, itg_fur_type, itg_ragdoll_type;

/* Hits a node's fur at a point: it parts there, and sheds strands that fly off at about `velocity`. */
void itg_ruffle(itg_world *world, itg_node node, itg_vec3 point, itg_vec3 velocity);
/* The node with the `body` that carries a bone while its ragdoll is active, to push it; or ITG_NO_NODE. The bodies
 * appear in the tick in which `active` is set. */
itg_node itg_ragdoll_body(const itg_world *world, itg_node bone);
