/* Solves each rig's locks, and then its springs, motors and limits. A push by one of those brings along what the locks
 * must add to it, so it feels the whole inertia of a long arm and leaves the locks as it found them. */
#include "sim/physics/dynamics/rigs.h"

/* The share of a lock's error that each substep mends. */
#define MENDING 0.2f
/* The largest error that a joint tries to mend at once, in metres or radians. */
#define MOST_ERROR 0.5f

static float speed_of(const itg_dynamics *dynamics, const itg_joint_link *joint, const itg_freedom *freedom) {
    const itg_motion *a = &dynamics->motions.items[joint->ends[0].body];
    const itg_motion *b = &dynamics->motions.items[joint->ends[1].body];
    return itg_dot(freedom->linear, itg_sub(b->velocity, a->velocity)) + itg_dot(freedom->angular[1], b->spin) -
           itg_dot(freedom->angular[0], a->spin);
}

/* Impulses on a joint's freedoms, summed. */
typedef struct {
    itg_vec3 linear, angular[2];
} kick;

static void add_to_kick(kick *k, const itg_freedom *freedom, float impulse) {
    k->linear = itg_add_scaled(k->linear, freedom->linear, impulse);
    k->angular[0] = itg_add_scaled(k->angular[0], freedom->angular[0], impulse);
    k->angular[1] = itg_add_scaled(k->angular[1], freedom->angular[1], impulse);
}

static void apply(const itg_solver *solver, const itg_joint_link *joint, const kick *k) {
    itg_kick(solver->dynamics, joint->ends[0].body, itg_negate(k->linear), itg_negate(k->angular[0]));
    itg_kick(solver->dynamics, joint->ends[1].body, k->linear, k->angular[1]);
}

/* Adds to each lock its unknown, times `factor`, as an impulse. */
static void push_locks(const itg_solver *solver, const itg_rig *rig, float factor) {
    const itg_rigging *rigging = solver->rigging;
    for (int i = rig->first_joint; i < rig->end_joint; i++) {
        const itg_rig_joint *member = &rigging->joints.items[i];
        kick k = {0};
        for (int row = member->first_row; row < member->first_row + member->joint->lock_count; row++) {
            float impulse = (float)(rigging->unknowns.items[row] * factor);
            *rigging->rows.items[row].force += impulse / solver->h;
            add_to_kick(&k, rigging->rows.items[row].freedom, impulse);
        }
        apply(solver, member->joint, &k);
    }
}

static float limited_error(float error) {
    return itg_clamp(error, -MOST_ERROR, MOST_ERROR);
}

static void solve_locks(const itg_solver *solver, const itg_rig *rig, bool mending) {
    itg_rigging *rigging = solver->rigging;
    for (int i = rig->first_row; i < rig->end_row; i++) {
        const itg_row *row = &rigging->rows.items[i];
        double excess = speed_of(solver->dynamics, row->joint, row->freedom);
        if (mending)
            excess +=
                limited_error(row->freedom->value) * MENDING / solver->h + row->compliance * *row->force * solver->h;
        rigging->unknowns.items[i] = excess;
    }
    itg_solve_rig(rigging, rig);
    push_locks(solver, rig, -1);
}

/* One thing that acts on a joint's free freedom. */
typedef struct {
    float *force;
    float least, most;
    float speed; /* that it aims for */
    itg_softness soft;
} drive;

static void solve_drive(const itg_solver *solver, const itg_rig *rig, const itg_joint_link *joint, drive d) {
    float excess = speed_of(solver->dynamics, joint, &joint->free) - d.speed;
    if (d.soft.impulse_scale * *d.force == 0 && *d.force == (excess > 0 ? d.least : d.most))
        return;

    float mass = itg_free_mass(solver, rig, joint);
    float wanted = *d.force * (1 - d.soft.impulse_scale) - d.soft.mass_scale * mass * excess / solver->h;
    float force = itg_clamp(wanted, d.least, d.most), impulse = (force - *d.force) * solver->h;
    *d.force = force;

    kick k = {0};
    add_to_kick(&k, &joint->free, impulse);
    apply(solver, joint, &k);
    push_locks(solver, rig, -impulse);
}

static float unit_of(const itg_joint_link *joint) {
    return joint->kind == ITG_HINGE_JOINT ? (float)itg_radians(1) : 1;
}

static drive spring_of(const itg_solver *solver, const itg_joint_link *joint) {
    itg_joint_state *state = joint->state;
    itg_softness soft = itg_soften(state->distance.frequency, state->distance.damping_ratio, solver->h);
    float speed = -soft.bias_rate * (joint->free.value - itg_rest_length(state));
    return (drive){&state->forces.spring, -FLT_MAX, FLT_MAX, speed, soft};
}

static drive motor_of(const itg_joint_link *joint) {
    const itg_joint *fields = &joint->state->fields;
    float speed = fields->motor_speed * unit_of(joint);
    return (drive){&joint->state->forces.motor, -fields->motor_force, fields->motor_force, speed, ITG_RIGID};
}

/* Short of a limit, the joint may close just the gap that is left. Past it, it is pushed back as a contact is. */
static drive limit_of(const itg_solver *solver, const itg_joint_link *joint, bool upper, bool mending) {
    itg_joint_state *state = joint->state;
    float error = joint->free.value - (upper ? state->fields.max : state->fields.min) * unit_of(joint);
    bool within = upper ? error < 0 : error > 0;

    drive d = upper ? (drive){&state->forces.upper, -FLT_MAX, 0} : (drive){&state->forces.lower, 0, FLT_MAX};
    d.soft = mending && !within ? solver->softness : ITG_RIGID;
    d.speed = within ? -error / solver->h : -d.soft.bias_rate * limited_error(error);
    return d;
}

static void solve_rig(const itg_solver *solver, const itg_rig *rig, bool mending) {
    solve_locks(solver, rig, mending);
    for (int i = rig->first_joint; i < rig->end_joint; i++) {
        const itg_joint_link *joint = solver->rigging->joints.items[i].joint;
        if (mending && itg_joint_has_spring(joint))
            solve_drive(solver, rig, joint, spring_of(solver, joint));
        if (joint->state->fields.motor_force > 0)
            solve_drive(solver, rig, joint, motor_of(joint));
        if (joint->state->fields.limited) {
            solve_drive(solver, rig, joint, limit_of(solver, joint, false, mending));
            solve_drive(solver, rig, joint, limit_of(solver, joint, true, mending));
        }
    }
}

/* What has been switched off must not go on pulling. */
static void drop_unused_forces(const itg_joint_link *joint) {
    itg_joint_forces *forces = &joint->state->forces;
    forces->motor = itg_clamp(forces->motor, -joint->state->fields.motor_force, joint->state->fields.motor_force);
    if (!joint->state->fields.limited)
        forces->lower = forces->upper = 0;
    if (!itg_joint_has_spring(joint))
        forces->spring = 0;
    if (joint->lock_count == 0)
        forces->locks[0] = 0;
}

void itg_prepare_joints(itg_solver *solver) {
    itg_build_rigs(solver);
    itg_each (member, &solver->rigging->joints)
        drop_unused_forces(member->joint);
    itg_each (rig, &solver->rigging->rigs)
        itg_factor_rig(solver, rig);
}

void itg_warm_start_joints(itg_solver *solver) {
    itg_each (member, &solver->rigging->joints) {
        const itg_joint_link *joint = member->joint;
        const itg_joint_forces *forces = &joint->state->forces;
        kick k = {0};
        for (int i = 0; i < joint->lock_count; i++)
            add_to_kick(&k, &joint->locks[i], forces->locks[i] * solver->h);
        add_to_kick(&k, &joint->free, (forces->spring + forces->motor + forces->lower + forces->upper) * solver->h);
        apply(solver, joint, &k);
    }
}

void itg_push_joints(itg_solver *solver) {
    itg_each (rig, &solver->rigging->rigs)
        solve_rig(solver, rig, true);
}

void itg_relax_joints(itg_solver *solver) {
    itg_each (member, &solver->rigging->joints)
        itg_measure_joint(solver->dynamics, member->joint);
    itg_each (rig, &solver->rigging->rigs) {
        itg_factor_rig(solver, rig);
        solve_rig(solver, rig, false);
    }
}
