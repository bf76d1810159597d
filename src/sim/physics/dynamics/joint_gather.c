/* Lists the joints that act in this step, and lets new ones take hold. */
#include "core/base/hash.h"
#include "sim/physics/dynamics/joints.h"
#include "sim/physics/dynamics/pose.h"

/* One end of a joint: a node, and the body that it is part of. Either may be none. */
typedef struct {
    itg_node node;
    int body;
    itg_affine pose;
    itg_vec3 centre;
    itg_quat rotation;
} mount;

static mount mount_on(const itg_dynamics *dynamics, itg_node node) {
    const itg_world *world = dynamics->world;
    if (!node.slot)
        return (mount){.pose = ITG_AFFINE_IDENTITY, .rotation = ITG_QUAT_IDENTITY};

    mount m = {node, itg_body_index(dynamics, itg_nearest_body(world, node)), itg_world_matrix(world, node)};
    const itg_body_state *state = dynamics->bodies.items[m.body].state;
    m.centre = state ? state->centre : m.pose.origin;
    m.rotation = state ? state->rotation : itg_rigid_rotation(world, node);
    return m;
}

/* The shortest turn that brings Z to `axis`. */
static itg_quat frame_along(itg_vec3 axis) {
    return axis.z < -0.999999f ? (itg_quat){1, 0, 0, 0}
                               : itg_quat_normalize((itg_quat){-axis.y, axis.x, 0, 1 + axis.z});
}

static void take_hold(itg_joint_state *state, itg_joint_kind kind, const mount mounts[2]) {
    itg_vec3 anchor = itg_affine_point(&mounts[1].pose, state->fields.anchor);
    state->forces = (itg_joint_forces){0};
    state->fields.position = 0;
    if (kind == ITG_DISTANCE_JOINT) {
        state->other_anchor = state->distance.other_anchor;
        state->length = itg_length(itg_sub(anchor, itg_affine_point(&mounts[0].pose, state->other_anchor)));
        state->frames[0] = state->frames[1] = ITG_QUAT_IDENTITY;
        return;
    }

    itg_affine to_other;
    itg_affine_invert(&mounts[0].pose, &to_other);
    state->other_anchor = itg_affine_vector(&to_other, itg_sub(anchor, mounts[0].pose.origin));

    itg_quat frame = frame_along(itg_normalize(itg_affine_vector(&mounts[1].pose, state->axial.axis)));
    for (int end = 0; end < 2; end++)
        state->frames[end] = itg_quat_mul(itg_quat_inverse(mounts[end].rotation), frame);
}

/* A joint takes hold again when any of this changes. */
static uint64_t hold_of(const itg_dynamics *dynamics, const itg_joint_link *joint, const mount mounts[2]) {
    const itg_joint_state *state = joint->state;
    struct {
        itg_node nodes[3];
        itg_vec3 anchor, other;
    } hold = {
        {mounts[0].node, dynamics->bodies.items[mounts[0].body].node, dynamics->bodies.items[mounts[1].body].node},
        state->fields.anchor,
        joint->kind == ITG_DISTANCE_JOINT ? state->distance.other_anchor : state->axial.axis,
    };
    return itg_hash(&hold, sizeof hold, 0) | 1;
}

/* A body wakes when the sum of these over its joints changes: when one is edited, lets go, or has its post moved. */
static uint64_t mark_of(const itg_joint_state *state, const mount mounts[2]) {
    itg_distance_joint settings = state->distance;
    settings.joint.position = 0;
    uint64_t mark = itg_hash(&settings, sizeof settings, state->hold);
    for (int end = 0; end < 2; end++)
        if (!mounts[end].body)
            mark = itg_hash(&mounts[end].pose, sizeof mounts[end].pose, mark);
    return mark;
}

static uint64_t key_of(itg_node a, itg_node b) {
    return a.slot < b.slot ? (uint64_t)a.slot << 32 | b.slot : (uint64_t)b.slot << 32 | a.slot;
}

static void keep_from_colliding(itg_dynamics *dynamics, const mount mounts[2]) {
    itg_node nodes[2];
    for (int end = 0; end < 2; end++)
        nodes[end] = mounts[end].body ? dynamics->bodies.items[mounts[end].body].node : mounts[end].node;
    itg_map_put(&dynamics->joined, key_of(nodes[0], nodes[1]));
}

bool itg_joined(const itg_dynamics *dynamics, const itg_proxy *a, const itg_proxy *b) {
    return itg_map_find(&dynamics->joined,
                        key_of(a->owner.slot ? a->owner : a->node, b->owner.slot ? b->owner : b->node));
}

static void add_joint(itg_dynamics *dynamics, itg_joint_state *state, itg_joint_kind kind, const mount mounts[2]) {
    itg_joint_link joint = {state, kind, .span = itg_sub(mounts[1].centre, mounts[0].centre)};
    uint64_t hold = hold_of(dynamics, &joint, mounts);
    if (state->hold != hold)
        take_hold(state, kind, mounts);
    state->hold = hold;

    uint64_t mark = mark_of(state, mounts);
    for (int end = 0; end < 2; end++) {
        const mount *m = &mounts[end];
        itg_vec3 anchor = itg_affine_vector(&m->pose, end == 0 ? state->other_anchor : state->fields.anchor);
        joint.ends[end] = (itg_joint_end){m->body, itg_add(itg_sub(m->pose.origin, m->centre), anchor),
                                          itg_quat_mul(m->rotation, state->frames[end])};

        itg_rigid *body = &dynamics->bodies.items[m->body];
        body->joints += mark;
        body->held = true;
        body->restless |= state->fields.motor_force > 0 && state->fields.motor_speed != 0;
    }

    if (!state->fields.collide)
        keep_from_colliding(dynamics, mounts);
    itg_push(&dynamics->joints, joint);
}

/* A joint lets go while the node that it names is gone or inactive. */
static void gather_kind(itg_dynamics *dynamics, const itg_component_type *type, itg_joint_kind kind) {
    const itg_world *world = dynamics->world;
    itg_components all = itg_all(world, type);
    itg_joint_state *states = all.items;
    for (int i = 0; i < all.count; i++) {
        itg_link link = states[i].fields.other;
        itg_node other = itg_follow(world, link);
        if (!itg_active(world, all.nodes[i]) || ((link.id || link.node.slot) && !itg_active(world, other)))
            continue;

        mount mounts[2] = {mount_on(dynamics, other), mount_on(dynamics, all.nodes[i])};
        const itg_rigid *bodies = dynamics->bodies.items;
        if (mounts[0].body != mounts[1].body && (bodies[mounts[0].body].dynamic || bodies[mounts[1].body].dynamic))
            add_joint(dynamics, &states[i], kind, mounts);
    }
}

void itg_gather_joints(itg_dynamics *dynamics) {
    dynamics->joints.count = 0;
    itg_map_clear(&dynamics->joined);
    gather_kind(dynamics, &itg_hinge_joint_type, ITG_HINGE_JOINT);
    gather_kind(dynamics, &itg_slider_joint_type, ITG_SLIDER_JOINT);
    gather_kind(dynamics, &itg_distance_joint_type, ITG_DISTANCE_JOINT);

    for (int i = 1; i < dynamics->bodies.count; i++) {
        itg_rigid *body = &dynamics->bodies.items[i];
        if (body->joints != body->state->joints)
            itg_rouse(body->state);
        body->state->joints = body->joints;
    }
}

void itg_forget_joint_forces(itg_dynamics *dynamics) {
    itg_each (joint, &dynamics->joints) {
        joint->state->forces = (itg_joint_forces){0};
        if (!isfinite(joint->state->fields.position))
            joint->state->fields.position = 0;
    }
}
