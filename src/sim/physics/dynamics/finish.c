/* The end of a step: mends what substeps get wrong in free flight, and writes the bodies back to their nodes. */
#include "sim/physics/dynamics/joints.h"
#include "sim/physics/dynamics/pose.h"

/* A body is still while no point of it moves faster than this, in metres a second. One that nothing holds would drift
 * for ever, so it must be stiller. */
#define STILL_SPEED 0.01f
#define STILL_DRIFT 1e-4f

/* A body whose inertia differs between axes keeps its angular momentum, not its spin. That would gain energy at this
 * length of step, so the energy is kept too. */
static itg_vec3 tumbled_spin(const itg_body_state *state, itg_vec3 spin, itg_vec3 turn) {
    itg_vec3 own_spin = itg_rotate(itg_quat_inverse(state->rotation), spin);
    itg_vec3 own_momentum = itg_tensor_apply(&state->inertia, own_spin);
    itg_quat after = itg_quat_turned(state->rotation, turn);

    itg_vec3 momentum = itg_rotate(itg_quat_inverse(after), itg_rotate(state->rotation, own_momentum));
    itg_vec3 tumbled = itg_tensor_apply(&state->inverse_inertia, momentum);
    float energy = itg_dot(own_spin, own_momentum), new_energy = itg_dot(tumbled, momentum);
    if (!(new_energy > 0))
        return spin;
    return itg_scale(itg_rotate(after, tumbled), sqrtf(itg_min(energy / new_energy, 1)));
}

static bool tumbles(const itg_body_state *state, const itg_motion *motion) {
    const itg_tensor *t = &state->inertia;
    float uneven = fabsf(t->xx - t->yy) + fabsf(t->yy - t->zz) + fabsf(t->xy) + fabsf(t->xz) + fabsf(t->yz);
    return !state->fields.plane && !itg_vec3_zero(motion->spin) && uneven > 1e-4f * t->xx;
}

/* Turning at the spin of the step's middle keeps the energy nearly as it is. */
static void tumble(const itg_body_state *state, itg_motion *motion, float dt) {
    itg_vec3 midway = tumbled_spin(state, motion->spin, itg_scale(motion->turn, 0.5f));
    motion->turn = itg_add_scaled(motion->turn, itg_sub(midway, motion->spin), dt);
    motion->spin = tumbled_spin(state, motion->spin, motion->turn);
}

/* Each substep moves at the speed of its end. Taking off the excess leaves the exact parabola. */
void itg_fly_free_bodies(itg_dynamics *dynamics) {
    for (int i = 1; i < dynamics->bodies.count; i++) {
        const itg_rigid *body = &dynamics->bodies.items[i];
        itg_motion *motion = &dynamics->motions.items[i];
        if (body->effort == ITG_UNSOLVED || body->held)
            continue;

        float excess = itg_substep_length(dynamics, body->effort) * dynamics->dt / 2;
        if (body->state->fields.damping == 0)
            motion->shift = itg_add_scaled(motion->shift, body->acceleration, -excess);
        if (body->state->fields.angular_damping == 0)
            motion->turn = itg_add_scaled(motion->turn, body->spin_acceleration, -excess);
        if (tumbles(body->state, motion))
            tumble(body->state, motion, dynamics->dt);
    }
}

static bool is_finite(const itg_motion *motion) {
    return isfinite(itg_dot(motion->velocity, motion->velocity) + itg_dot(motion->spin, motion->spin) +
                    itg_dot(motion->shift, motion->shift) + itg_dot(motion->turn, motion->turn));
}

static void take_motion(const itg_rigid *body, const itg_motion *motion, float dt) {
    itg_body_state *state = body->state;
    state->centre = itg_add(state->centre, motion->shift);
    state->rotation = itg_quat_turned(state->rotation, motion->turn);
    state->moved = itg_length(motion->shift) + itg_length(motion->turn) * state->radius;
    if (body->effort == ITG_UNSOLVED)
        return;

    state->fields.velocity = itg_limit_length(motion->velocity, ITG_MAX_SPEED);
    state->fields.angular_velocity = itg_scale(itg_limit_length(motion->spin, ITG_MAX_SPIN), (float)itg_degrees(1));

    float swept = itg_length(motion->shift) + itg_length(motion->turn) * itg_max(state->radius, 0.1f);
    bool still = swept < (body->held ? STILL_SPEED : STILL_DRIFT) * dt;
    state->rested = still ? itg_min(state->rested + dt, 1) : 0;
}

static void place_body(itg_dynamics *dynamics, int index) {
    const itg_rigid *body = &dynamics->bodies.items[index];
    itg_body_state *state = body->state;
    const itg_motion *motion = &dynamics->motions.items[index];
    take_motion(body, motion, dynamics->dt);

    /* One that stayed where it was may still have been dragged along by a body above it. */
    if (itg_vec3_zero(motion->shift) && itg_vec3_zero(motion->turn)) {
        itg_affine pose = body->depth > 0 ? itg_world_matrix(dynamics->world, body->node) : state->pose;
        if (itg_same_pose(&pose, &state->pose))
            return;
    }

    itg_vec3 position = itg_add(state->centre, itg_rotate(state->rotation, state->origin));
    if (state->fields.plane)
        position.z = state->pose.origin.z;
    itg_set_world_pose(dynamics->world, body->node, position, state->rotation);
    state->pose = itg_world_matrix(dynamics->world, body->node);
    itg_physics_travelled(dynamics->physics, body->node, motion->shift);
}

/* Content can ask for more than a float holds. Then the bodies concerned stop, and the forces on them are forgotten. */
void itg_drop_overflows(itg_dynamics *dynamics) {
    bool overflowed = false;
    for (int i = 0; i < dynamics->bodies.count; i++) {
        if (!is_finite(&dynamics->motions.items[i])) {
            dynamics->motions.items[i] = (itg_motion){0};
            overflowed = true;
        }
    }
    if (!overflowed)
        return;

    dynamics->pairs.count = dynamics->contacts.count = 0;
    itg_forget_joint_forces(dynamics);
}

void itg_place_bodies(itg_dynamics *dynamics) {
    for (int depth = 0, deepest = 0; depth <= deepest; depth++) {
        for (int i = 1; i < dynamics->bodies.count; i++) {
            deepest = itg_maxi(deepest, dynamics->bodies.items[i].depth);
            if (dynamics->bodies.items[i].depth == depth)
                place_body(dynamics, i);
        }
    }
}
