/* The inside of the limbs system, for the files of this folder. */
#pragma once

#include "core/scene/world.h"
#include "integral/limbs.h"
#include "sim/animation/limbs/turns.h"

/* A bone that was bent in the last tick. What still has its `after` value goes back to `before`. */
typedef struct {
    itg_node node;
    itg_vec3 position_before, position_after;
    itg_quat rotation_before, rotation_after;
} itg_bend;

/* A bone of a ragdoll. */
typedef struct {
    itg_node owner, bone, body;
    itg_affine pose;  /* in the last tick, or as the body took over */
    itg_quat taken;   /* the body's rotation then */
    itg_quat fallen;  /* the bone's own rotation when it last followed the body */
    itg_affine lying; /* and its world matrix */
} itg_ragdoll_part;

typedef struct {
    itg_node node;
    int depth;
} itg_limb_turn;

typedef struct {
    /* ---- Part of the World ---- */
    ITG_ARRAY(itg_bend) bends;         /* in the order that they were made */
    ITG_ARRAY(itg_ragdoll_part) parts; /* each ragdoll's together, parents first */

    /* ---- Scratch ---- */
    ITG_ARRAY(itg_limb_turn) turns;
} itg_limbs;

/* ---- system.c ---- */

/* These write a bone's local transform until the next tick. They pass over a value that is not finite. */
void itg_bend_rotation(itg_world *world, itg_limbs *limbs, itg_node bone, itg_quat rotation);
void itg_bend_position(itg_world *world, itg_limbs *limbs, itg_node bone, itg_vec3 world_position);
/* Turns a bone so that its axes are those of `pose`, turned by `turn`, all in world space. */
void itg_bend_like(itg_world *world, itg_limbs *limbs, itg_node bone, const itg_affine *pose, itg_quat turn);

/* ---- ik.c ---- */

void itg_bend_chain(itg_world *world, itg_limbs *limbs, itg_node tip, int bones, itg_chain_goal goal, float weight);
void itg_step_ik(itg_world *world, itg_limbs *limbs, itg_node node, float dt);
void itg_step_look_at(itg_world *world, itg_limbs *limbs, itg_node node, float dt);

/* ---- legs.c, hand.c, spring.c and fur.c ---- */

void itg_step_legs(itg_world *world, itg_limbs *limbs, itg_node node, float dt);
void itg_step_hand(itg_world *world, itg_limbs *limbs, itg_node node, float dt);
void itg_step_spring(itg_world *world, itg_limbs *limbs, itg_node node, float dt);
void itg_step_fur(itg_world *world, itg_limbs *limbs, itg_node node, float dt);

/* ---- ragdoll.c ---- */

void itg_step_ragdoll(itg_world *world, itg_limbs *limbs, itg_node node, float dt);
/* Destroys the bodies of ragdolls that are gone or disabled. */
void itg_sweep_ragdolls(itg_world *world, itg_limbs *limbs);

/* ---- fur_drawing.c ---- */

void itg_draw_fur(const itg_world *world, itg_node node, itg_canvas *canvas);
