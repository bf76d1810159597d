/* A rider turns with its ground. The ground's rotation is kept relative to the rider's parent, so that a turn which the
 * rider has inherited already is not made twice. */
#include "sim/physics/dynamics/pose.h"
#include "sim/physics/mover/stride.h"

/* The sine of half of a turn that is no more than rounding. */
#define LEAST_TURN 1e-6f

static itg_quat rotation_above(const itg_world *world, itg_node node) {
    itg_node parent = itg_parent(world, node);
    return parent.slot ? itg_rigid_rotation(world, parent) : ITG_QUAT_IDENTITY;
}

void itg_stride_note_heading(const itg_stride *stride) {
    itg_quat above = rotation_above(stride->world, stride->node);
    itg_quat ground = itg_rigid_rotation(stride->world, stride->ground.proxy->node);
    stride->mover->ground_rotation = itg_quat_mul(itg_quat_inverse(above), ground);
    stride->mover->parent_serial = itg_parent(stride->world, stride->node).serial;
}

void itg_turn_with_ground(itg_world *world, itg_node node, const itg_mover *mover) {
    itg_node ground = itg_follow(world, mover->ground);
    if (!mover->grounded || !itg_turns_with_ground(mover) || mover->parent_serial != itg_parent(world, node).serial ||
        !itg_physics_next_on(itg_physics_of(world), ground, NULL))
        return;

    itg_quat unturned = itg_quat_mul(rotation_above(world, node), mover->ground_rotation);
    itg_quat turn = itg_quat_mul(itg_rigid_rotation(world, ground), itg_quat_inverse(unturned));
    itg_vec3 vertical = itg_normalize(itg_world_settings(world)->gravity);
    float about = itg_dot(itg_v3(turn.x, turn.y, turn.z), vertical);
    if (fabsf(about) < LEAST_TURN)
        return;

    /* The way through world space rounds the position, which would count as being placed by a script. */
    itg_vec3 position = itg_local(world, node).position, axis = itg_scale(vertical, about);
    turn = itg_quat_normalize((itg_quat){axis.x, axis.y, axis.z, turn.w});
    itg_set_world_pose(world, node, itg_world_position(world, node),
                       itg_quat_mul(turn, itg_rigid_rotation(world, node)));
    itg_set_position(world, node, position);
}
