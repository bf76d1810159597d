/* One tick of a character's legs: legs.c reads the pose and bends it, footing.c finds the ground, and steps.c decides
 * where each foot goes. All is in world space. */
#pragma once

#include "sim/animation/limbs/feeler.h"
#include "sim/animation/limbs/turns.h"

typedef struct {
    itg_node node, top; /* the foot, and the first bone of its leg */
    itg_foot *foot;
    itg_affine pose;
    itg_vec3 hip;
    float length, sole, phase;

    /* As the pose has it. */
    itg_vec3 middle;  /* on the floor, under the middle of the sole */
    itg_vec3 heading; /* level, from heel to toe */
    float lowest;     /* the height of the sole's lowest point above the floor */

    /* As it will be. */
    itg_vec3 home; /* `middle`, with the stride changed for the slope */
    itg_hold place;
    float lift;
    float descent; /* how much lower than `place` it is about to land */
} itg_leg;

typedef struct {
    itg_world *world;
    itg_node node;
    itg_legs *legs;
    itg_feeler feeler;
    float dt, scale;
    itg_vec3 floor, up;
    itg_node ground;
    bool grounded, fresh; /* fresh: the last tick's holds mean nothing */
    itg_vec3 velocity;    /* level, and relative to the ground */
    float speed;
    float length, reach; /* of an average leg, and how far from the floor the ground may be */
    float stride_share;  /* what the slope leaves of a stride */
    itg_leg items[ITG_MAX_FEET];
    int count;
} itg_walk;

static inline float itg_height_of(const itg_walk *walk, itg_vec3 point) {
    return itg_dot(itg_sub(point, walk->floor), walk->up);
}

/* ---- footing.c ---- */

/* The ground above or below a point. Where there is none, it gives the floor and false. */
bool itg_ground_at(const itg_walk *walk, itg_vec3 point, itg_hold *ground);
/* The height above the floor of a hold's plane, over a point. */
float itg_plane_height(const itg_walk *walk, itg_hold plane, itg_vec3 point);
/* How a sole lies with its middle over a point. False where it straddles an edge; it then rests on the higher side. */
bool itg_footing(const itg_walk *walk, const itg_leg *leg, itg_vec3 point, itg_hold *footing);
/* The same, moved along the foot if that puts all of it on one stair. */
itg_hold itg_best_footing(const itg_walk *walk, const itg_leg *leg, itg_vec3 point);
/* How much the ground around the character rises for each metre, as a vector that points uphill. */
itg_vec3 itg_ground_gradient(const itg_walk *walk);

/* ---- steps.c ---- */

/* Sets each leg's `place` and `lift`. */
void itg_take_steps(itg_walk *walk);
