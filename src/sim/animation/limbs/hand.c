/* `hand`. */
#include "sim/animation/limbs/feeler.h"
#include "sim/animation/limbs/state.h"
#include "sim/weather/curves.h"

#define GRIP_TIME 0.15f /* seconds to take hold or let go */
#define TAKING 0.95f    /* it takes what lies within this share of its arm, and lets go at the whole */

typedef struct {
    const itg_hand *hand;
    itg_feeler feeler;
    itg_vec3 shoulder, facing, up;
    itg_affine frame; /* of the shoulder's parent */
    float length, palm;
} arm;

/* The character faces as its `legs` do, however the chest twists. */
static itg_node body_of(const itg_world *world, itg_node chest) {
    for (itg_node node = chest; node.slot; node = itg_parent(world, node))
        if (itg_get(world, node, &itg_legs_type))
            return node;
    return chest;
}

static arm read_arm(const itg_world *world, itg_node node, const itg_hand *hand) {
    arm limb = {hand, .shoulder = itg_world_position(world, node)};
    for (int i = 0; i < hand->bones && itg_parent(world, node).slot; i++) {
        node = itg_parent(world, node);
        itg_vec3 joint = itg_world_position(world, node), bone = itg_sub(joint, limb.shoulder);
        limb.length += itg_length(hand->plane ? itg_flattened(bone) : bone);
        limb.shoulder = joint;
    }

    itg_node body = body_of(world, itg_parent(world, node));
    itg_affine axes = itg_world_matrix(world, body);
    limb.feeler = itg_feeler_of(world, body.slot ? body : node, hand->plane);
    limb.frame = itg_world_matrix(world, itg_parent(world, node));
    limb.facing = itg_normalize(itg_affine_vector(&axes, hand->facing));
    limb.up = itg_normalize(axes.y);
    limb.palm = hand->palm * itg_length(axes.y);
    return limb;
}

static bool feel_wall(const arm *limb, float height, itg_hit *wall) {
    itg_vec3 from = itg_add_scaled(limb->shoulder, limb->up, height);
    return itg_feel(&limb->feeler, from, limb->facing, limb->length + limb->palm, wall) &&
           itg_dot(wall->normal, limb->facing) < -0.5f;
}

static bool take(const arm *limb, itg_hit hit, itg_hold *hold) {
    *hold = (itg_hold){hit.node, itg_add_scaled(hit.point, hit.normal, limb->palm), hit.normal};
    return itg_span(limb->shoulder, hold->point) <= TAKING * limb->length;
}

/* A ledge is the top of a wall, so it looks down just behind the wall's face. */
static bool find_ledge(const arm *limb, itg_hold *hold) {
    itg_hit wall, top;
    for (int rung = 2; rung >= -3; rung--) {
        float height = (float)rung * limb->length / 4, above = limb->length - height;
        if (!feel_wall(limb, height, &wall))
            continue;
        itg_vec3 behind = itg_add_scaled(wall.point, wall.normal, -0.04f * limb->length);
        return itg_feel(&limb->feeler, itg_add_scaled(behind, limb->up, above), itg_negate(limb->up), above, &top) &&
               itg_dot(top.normal, limb->up) > 0.7f && take(limb, top, hold);
    }
    return false;
}

static bool still_holds(const arm *limb, const itg_world *world) {
    itg_vec3 gap = itg_sub(itg_hold_now(world, limb->hand->hold).point, limb->shoulder);
    int32_t refused = limb->hand->holds == ITG_HOLDS_LEDGE ? ITG_TAKES_WALLS : ITG_TAKES_LEDGES;
    return itg_hold_lasts(world, limb->hand->hold) && itg_length(gap) <= limb->length &&
           itg_dot(gap, limb->facing) > -0.25f * limb->length && limb->hand->takes != refused && limb->hand->weight > 0;
}

static void look_for_hold(const arm *limb, const itg_world *world, itg_hand *hand) {
    itg_hold hold;
    itg_hit wall;
    if (hand->takes != ITG_TAKES_WALLS && find_ledge(limb, &hold))
        hand->holds = ITG_HOLDS_LEDGE;
    else if (hand->takes != ITG_TAKES_LEDGES && feel_wall(limb, 0, &wall) && take(limb, wall, &hold))
        hand->holds = ITG_HOLDS_WALL;
    else
        return;
    hand->hold = itg_hold_kept(world, hold);
}

void itg_step_hand(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    itg_hand *hand = itg_get(world, node, &itg_hand_type);
    arm limb = read_arm(world, node, hand);
    if (hand->holds && !still_holds(&limb, world))
        hand->holds = ITG_HOLDS_NOTHING;
    if (!hand->holds && hand->grip < 0.3f && hand->weight > 0)
        look_for_hold(&limb, world, hand);

    if (hand->holds)
        hand->last = itg_point_into(&limb.frame, itg_hold_now(world, hand->hold).point);
    hand->grip = itg_clamp(hand->grip + (hand->holds ? dt : -dt) / GRIP_TIME, 0, 1);

    itg_node pole = itg_follow(world, hand->pole);
    itg_chain_goal goal = {itg_affine_point(&limb.frame, hand->last), itg_world_position(world, pole),
                           itg_negate(itg_add(limb.up, limb.facing)), pole.slot != 0, hand->plane};
    itg_bend_chain(world, limbs, node, hand->bones, goal, itg_ease(hand->grip) * hand->weight);
}

static const char *const takes_names[] = {"both", "ledges", "walls", NULL};
static const char *const holds_names[] = {"nothing", "ledge", "wall", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_hand, takes, ITG_CHOICE, .choices = takes_names, .doc = "What it reaches for. A ledge comes first."),
    ITG_FIELD(itg_hand, facing, ITG_VEC3,
              .doc = "The way that it feels, in the space of the `legs` above it, or else of the arm's parent."),
    ITG_FIELD(itg_hand, bones, ITG_INT, .min = 1, .max = ITG_MAX_CHAIN_BONES,
              .doc = "How many of its ancestors are its arm."),
    ITG_FIELD(itg_hand, pole, ITG_LINK, .doc = "A node that the elbow points towards."),
    ITG_FIELD(itg_hand, palm, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How far the wrist stays off the surface, in metres."),
    ITG_FIELD(itg_hand, weight, ITG_FLOAT, .min = 0, .max = 1, .doc = "How much of the reach is used. Zero lets go."),
    ITG_FIELD(itg_hand, plane, ITG_BOOL, .doc = "Keeps the arm to the XY plane, and feels at the mover's z."),
    ITG_FIELD(itg_hand, holds, ITG_CHOICE, .choices = holds_names, .read_only = true, .doc = "What it has hold of."),
};

const itg_component_type itg_hand_type = {
    .name = "hand",
    .doc = "Marks a wrist. It takes a ledge or a wall that comes within reach, and keeps its place there.",
    .size = sizeof(itg_hand),
    .defaults = &(const itg_hand){.facing = {1, 0, 0}, .bones = 2, .palm = 0.03f, .weight = 1},
    ITG_FIELDS(fields),
};
