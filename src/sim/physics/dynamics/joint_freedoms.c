/* What each kind of joint locks, and what it leaves free. Turns are locked before slides, which keeps the solver's
 * pivots large. */
#include "sim/physics/dynamics/joints.h"

/* Where a joint's ends are now. */
typedef struct {
    itg_vec3 arms[2];
    itg_vec3 gap;     /* from the first anchor to the second */
    itg_vec3 axes[3]; /* of the first frame */
    itg_quat twist;   /* of the second frame, along those axes */
} placement;

static const itg_vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static placement place(const itg_dynamics *dynamics, const itg_joint_link *joint) {
    const itg_motion *motions[2];
    itg_quat frames[2];
    placement p;
    for (int end = 0; end < 2; end++) {
        motions[end] = &dynamics->motions.items[joint->ends[end].body];
        itg_quat turn = itg_quat_turned(ITG_QUAT_IDENTITY, motions[end]->turn);
        p.arms[end] = itg_rotate(turn, joint->ends[end].arm);
        frames[end] = itg_quat_mul(turn, joint->ends[end].frame);
    }

    itg_vec3 drawn_apart = itg_sub(motions[1]->shift, motions[0]->shift);
    p.gap = itg_add(itg_add(joint->span, itg_sub(p.arms[1], p.arms[0])), drawn_apart);
    for (int axis = 0; axis < 3; axis++)
        p.axes[axis] = itg_rotate(frames[0], world_axes[axis]);
    p.twist = itg_quat_mul(itg_quat_inverse(frames[0]), frames[1]);
    return p;
}

static itg_freedom slide(const placement *p, itg_vec3 along) {
    return (itg_freedom){along, {itg_cross(p->arms[0], along), itg_cross(p->arms[1], along)}, itg_dot(p->gap, along)};
}

static itg_freedom turn(itg_vec3 about, float angle) {
    return (itg_freedom){.angular = {about, about}, .value = angle};
}

static void lock(itg_joint_link *joint, itg_freedom freedom) {
    joint->locks[joint->lock_count++] = freedom;
}

static void measure_distance(itg_joint_link *joint, const placement *p) {
    joint->free = slide(p, itg_length(p->gap) > 1e-6f ? itg_normalize(p->gap) : world_axes[1]);
    joint->state->fields.position = joint->free.value;
    if (itg_joint_is_driven(joint))
        return;

    lock(joint, joint->free);
    joint->locks[0].value -= itg_rest_length(joint->state);
}

static void measure_hinge(itg_joint_link *joint, const placement *p) {
    itg_vec3 tilted = itg_rotate(p->twist, world_axes[2]);
    lock(joint, turn(p->axes[0], -tilted.y));
    lock(joint, turn(p->axes[1], tilted.x));
    for (int axis = 0; axis < 3; axis++)
        lock(joint, slide(p, world_axes[axis]));

    /* The angle counts whole turns, by staying as near as it can to what it was. */
    float *position = &joint->state->fields.position;
    double degrees = itg_degrees(2 * itg_atan2(p->twist.z, p->twist.w));
    *position = (float)(degrees + 360 * floor((*position - degrees) / 360 + 0.5));
    joint->free = turn(p->axes[2], (float)itg_radians(*position));
}

static void measure_slider(itg_joint_link *joint, placement *p) {
    float twice = p->twist.w < 0 ? -2.0f : 2.0f;
    lock(joint, turn(p->axes[0], twice * p->twist.x));
    lock(joint, turn(p->axes[1], twice * p->twist.y));
    lock(joint, turn(p->axes[2], twice * p->twist.z));

    /* The rail is pushed where the slider now is. */
    p->arms[0] = itg_add(p->arms[0], p->gap);
    lock(joint, slide(p, p->axes[0]));
    lock(joint, slide(p, p->axes[1]));
    joint->free = slide(p, p->axes[2]);
    joint->state->fields.position = joint->free.value;
}

void itg_measure_joint(const itg_dynamics *dynamics, itg_joint_link *joint) {
    placement p = place(dynamics, joint);
    joint->lock_count = 0;
    if (joint->kind == ITG_DISTANCE_JOINT)
        measure_distance(joint, &p);
    else if (joint->kind == ITG_HINGE_JOINT)
        measure_hinge(joint, &p);
    else
        measure_slider(joint, &p);
}
