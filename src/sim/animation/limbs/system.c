#include "sim/animation/limbs/system.h"

#include "sim/animation/limbs/state.h"

typedef void stepper(itg_world *world, itg_limbs *limbs, itg_node node, float dt);

static bool same_rotation(itg_quat a, itg_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void bend(itg_world *world, itg_limbs *limbs, itg_node bone, itg_vec3 position, itg_quat rotation) {
    if (!itg_vec3_finite(position) || !isfinite(rotation.x + rotation.y + rotation.z + rotation.w))
        return;

    itg_transform local = itg_local(world, bone);
    itg_push(&limbs->bends, (itg_bend){bone, local.position, position, local.rotation, rotation});
    itg_set_local(world, bone, (itg_transform){position, rotation, local.scale});
}

void itg_bend_rotation(itg_world *world, itg_limbs *limbs, itg_node bone, itg_quat rotation) {
    bend(world, limbs, bone, itg_local(world, bone).position, itg_quat_normalize(rotation));
}

void itg_bend_position(itg_world *world, itg_limbs *limbs, itg_node bone, itg_vec3 world_position) {
    itg_affine frame = itg_world_matrix(world, itg_parent(world, bone));
    bend(world, limbs, bone, itg_point_into(&frame, world_position), itg_local(world, bone).rotation);
}

void itg_bend_like(itg_world *world, itg_limbs *limbs, itg_node bone, const itg_affine *pose, itg_quat turn) {
    itg_affine frame = itg_world_matrix(world, itg_parent(world, bone)), into;
    itg_vec3 scale = itg_local(world, bone).scale;
    if (!itg_affine_invert(&frame, &into) || scale.x * scale.y * scale.z == 0)
        return;

    itg_affine axes = {itg_scale(itg_affine_vector(&into, itg_rotate(turn, pose->x)), 1 / scale.x),
                       itg_scale(itg_affine_vector(&into, itg_rotate(turn, pose->y)), 1 / scale.y),
                       itg_scale(itg_affine_vector(&into, itg_rotate(turn, pose->z)), 1 / scale.z)};
    itg_bend_rotation(world, limbs, bone, itg_affine_decompose(&axes).rotation);
}

/* What a clip or a script has written since is the new pose, and stays. */
static void unbend(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    itg_limbs *limbs = itg_service(world, itg_limbs_system.name);
    while (limbs->bends.count > 0) {
        const itg_bend *last = &limbs->bends.items[--limbs->bends.count];
        itg_transform local = itg_local(world, last->node);
        if (itg_vec3_equal(local.position, last->position_after))
            local.position = last->position_before;
        if (same_rotation(local.rotation, last->rotation_after))
            local.rotation = last->rotation_before;
        itg_set_local(world, last->node, local);
    }
}

static int by_depth(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_limb_turn *)a)->depth, ((const itg_limb_turn *)b)->depth);
}

/* Parents come first, as bending one moves all below it. */
static void step_each(itg_world *world, itg_limbs *limbs, const itg_component_type *type, stepper *step, float dt) {
    itg_components all = itg_all(world, type);
    limbs->turns.count = 0;
    for (int i = 0; i < all.count; i++) {
        if (!itg_active(world, all.nodes[i]))
            continue;
        itg_limb_turn turn = {all.nodes[i], 0};
        for (itg_node above = turn.node; above.slot; above = itg_parent(world, above))
            turn.depth++;
        itg_push(&limbs->turns, turn);
    }

    itg_sort_array(&limbs->turns, by_depth);
    itg_each (turn, &limbs->turns)
        step(world, limbs, turn->node, dt);
}

static void step(itg_world *world, void *state, float dt) {
    step_each(world, state, &itg_legs_type, itg_step_legs, dt);
    step_each(world, state, &itg_hand_type, itg_step_hand, dt);
    step_each(world, state, &itg_look_at_type, itg_step_look_at, dt);
    step_each(world, state, &itg_ik_type, itg_step_ik, dt);
    itg_sweep_ragdolls(world, state);
    step_each(world, state, &itg_ragdoll_type, itg_step_ragdoll, dt);
    step_each(world, state, &itg_spring_bone_type, itg_step_spring, dt);
    step_each(world, state, &itg_fur_type, itg_step_fur, dt);
}

static void *create(itg_world *world) {
    itg_limbs *limbs = itg_new(itg_limbs);
    itg_world_track(world, "bends", &limbs->bends);
    itg_world_track(world, "ragdolls", &limbs->parts);
    return limbs;
}

static void destroy(void *state) {
    itg_limbs *limbs = state;
    itg_array_free(&limbs->bends);
    itg_array_free(&limbs->parts);
    itg_array_free(&limbs->turns);
    itg_free(limbs);
}

const itg_system itg_limbs_system = {.name = "limbs", .create = create, .destroy = destroy, .step = step};
const itg_system itg_unbending_system = {.name = "unbending", .step = unbend};
