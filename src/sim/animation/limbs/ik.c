/* `ik`, `look_at` and `bone_limit`. */
#include "sim/animation/limbs/state.h"

void itg_bend_chain(itg_world *world, itg_limbs *limbs, itg_node tip, int bones, itg_chain_goal goal, float weight) {
    if (!(weight > 0))
        return;

    itg_chain chain;
    itg_chain_read(world, tip, bones, &chain);
    itg_chain_solve(&chain, goal);
    for (int i = 0; i < chain.count; i++) {
        itg_quat solved = chain.bones[i].rotation;
        itg_bend_rotation(world, limbs, chain.nodes[i],
                          weight < 1 ? itg_slerp(itg_local(world, chain.nodes[i]).rotation, solved, weight) : solved);
    }
}

void itg_step_ik(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    (void)dt;
    const itg_ik *ik = itg_get(world, node, &itg_ik_type);
    itg_node target = itg_follow(world, ik->target), pole = itg_follow(world, ik->pole);
    itg_chain_goal goal = {itg_world_position(world, target), itg_world_position(world, pole),
                           .has_pole = pole.slot != 0, .plane = ik->plane};
    if (target.slot)
        itg_bend_chain(world, limbs, node, ik->bones, goal, ik->weight);
}

static itg_quat turn_to_see(const itg_world *world, itg_node node, const itg_look_at *look) {
    itg_node target = itg_follow(world, look->target);
    itg_transform local = itg_local(world, node);
    itg_affine frame = itg_world_matrix(world, itg_parent(world, node));
    itg_vec3 from = itg_rotate(local.rotation, itg_mul(look->forward, local.scale));
    itg_vec3 to = itg_sub(itg_point_into(&frame, itg_world_position(world, target)), local.position);
    if (!target.slot || !isfinite(itg_length(from) + itg_length(to)))
        return ITG_QUAT_IDENTITY;

    itg_quat turn = look->plane ? itg_arc(itg_flattened(from), itg_flattened(to)) : itg_arc(from, to);
    return itg_turn_at_most(turn, itg_min(itg_turn_size(turn), look->max_angle) * look->weight);
}

void itg_step_look_at(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    itg_look_at *look = itg_get(world, node, &itg_look_at_type);
    itg_quat wanted = turn_to_see(world, node, look), change = itg_quat_mul(wanted, itg_quat_inverse(look->turn));
    if (look->speed > 0)
        wanted = itg_quat_normalize(itg_quat_mul(itg_turn_at_most(change, look->speed * dt), look->turn));
    look->turn = wanted;

    const itg_bone_limit *limit = itg_get(world, node, &itg_bone_limit_type);
    itg_quat rotation = itg_quat_mul(look->turn, itg_local(world, node).rotation);
    itg_bend_rotation(world, limbs, node, limit ? itg_limit_rotation(limit, rotation) : rotation);
}

static const itg_field ik_fields[] = {
    ITG_FIELD(itg_ik, target, ITG_LINK, .doc = "The node to reach for. With none, it does nothing."),
    ITG_FIELD(itg_ik, bones, ITG_INT, .min = 1, .max = ITG_MAX_CHAIN_BONES, .doc = "How many of its ancestors bend."),
    ITG_FIELD(itg_ik, pole, ITG_LINK,
              .doc = "A node that the knee points towards. With none, it bends to the side that the pose does."),
    ITG_FIELD(itg_ik, weight, ITG_FLOAT, .min = 0, .max = 1, .doc = "How much of the bend is used."),
    ITG_FIELD(itg_ik, plane, ITG_BOOL, .doc = "Turns the bones only about Z, whatever the z of the target."),
};

const itg_component_type itg_ik_type = {
    .name = "ik",
    .doc = "Bends its node's ancestors each tick, to bring the node to a target or as near as they reach.",
    .size = sizeof(itg_ik),
    .defaults = &(const itg_ik){.bones = 2, .weight = 1},
    ITG_FIELDS(ik_fields),
};

static const itg_field look_fields[] = {
    ITG_FIELD(itg_look_at, target, ITG_LINK, .doc = "The node to face. With none, it turns back to its pose."),
    ITG_FIELD(itg_look_at, forward, ITG_VEC3, .doc = "The way that it looks, in its own space."),
    ITG_FIELD(itg_look_at, max_angle, ITG_FLOAT, .min = 0, .max = 180,
              .doc = "The most that it turns from its pose, in degrees."),
    ITG_FIELD(itg_look_at, speed, ITG_FLOAT, .min = 0,
              .doc = "How fast it turns, in degrees a second. Zero is at once."),
    ITG_FIELD(itg_look_at, weight, ITG_FLOAT, .min = 0, .max = 1, .doc = "How much of the turn is used."),
    ITG_FIELD(itg_look_at, plane, ITG_BOOL, .doc = "Turns it only about Z."),
};

const itg_component_type itg_look_at_type = {
    .name = "look_at",
    .doc = "Turns its node to face a target: a head, an eye or a turret.",
    .size = sizeof(itg_look_at),
    .defaults = &(const itg_look_at){.forward = {1, 0, 0}, .max_angle = 180, .weight = 1, .turn = {0, 0, 0, 1}},
    ITG_FIELDS(look_fields),
};

static bool check_limit(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_bone_limit *limit = component;
    if (itg_length(limit->axis) == 0)
        return itg_fail(error, "axis: it cannot be zero");
    return limit->min <= limit->max || itg_fail(error, "min: %g is above max, which is %g", limit->min, limit->max);
}

static const itg_field limit_fields[] = {
    ITG_FIELD(itg_bone_limit, min, ITG_FLOAT, .min = -360, .max = 360,
              .doc = "The least turn about `axis`, in degrees."),
    ITG_FIELD(itg_bone_limit, max, ITG_FLOAT, .min = -360, .max = 360, .doc = "The most."),
    ITG_FIELD(itg_bone_limit, axis, ITG_VEC3, .doc = "What it turns about, in its own space."),
    ITG_FIELD(itg_bone_limit, swing, ITG_FLOAT, .min = 0, .max = 180,
              .doc = "How far the axis itself may tilt, in degrees. Zero makes a hinge."),
    ITG_FIELD(itg_bone_limit, rest, ITG_QUAT, .doc = "The node's rotation that the angles count from."),
};

const itg_component_type itg_bone_limit_type = {
    .name = "bone_limit",
    .doc = "How far IK, feet, springs and a ragdoll may turn this bone.",
    .size = sizeof(itg_bone_limit),
    .defaults = &(const itg_bone_limit){.rest = {0, 0, 0, 1}, .axis = {0, 0, 1}, .min = -180, .max = 180},
    ITG_FIELDS(limit_fields),
    .check = check_limit,
};
