/* Solves each joint's locks together and exactly. A push on its free freedom brings along what the locks must add to
 * it, so a motor or a limit feels the whole inertia of a long arm, and holds as firmly as the locks do. */
#include "sim/physics/dynamics/joints.h"

/* A joint's spring, as a share of the substeps' rate. */
#define JOINT_FREQUENCY 0.5f
#define JOINT_DAMPING_RATIO 5.0f
/* The largest error that a joint tries to mend at once, in metres or radians. */
#define MOST_ERROR 0.1f
/* A freedom that gives less than this share of what its bodies could is already locked, by the plane or otherwise. */
#define LEAST_PIVOT 1e-9

static double dot(itg_vec3 a, const double b[3]) {
    return a.x * b[0] + a.y * b[1] + a.z * b[2];
}

/* The velocities that a unit push on a freedom gives. In doubles, as a small bob on a long arm nearly cancels them. */
typedef struct {
    double linear[3], angular[2][3];
} effect;

static effect effect_of(const itg_response *const responses[2], const itg_freedom *freedom) {
    double mass = (double)responses[0]->inverse_mass + responses[1]->inverse_mass;
    double mass_z = (double)responses[0]->inverse_mass_z + responses[1]->inverse_mass_z;
    effect e = {{freedom->linear.x * mass, freedom->linear.y * mass, freedom->linear.z * mass_z}};
    for (int end = 0; end < 2; end++) {
        const itg_tensor *t = &responses[end]->inverse_inertia;
        double v[3] = {freedom->angular[end].x, freedom->angular[end].y, freedom->angular[end].z};
        e.angular[end][0] = dot(itg_v3(t->xx, t->xy, t->xz), v);
        e.angular[end][1] = dot(itg_v3(t->xy, t->yy, t->yz), v);
        e.angular[end][2] = dot(itg_v3(t->xz, t->yz, t->zz), v);
    }
    return e;
}

static double give(const itg_freedom *freedom, const effect *e) {
    return dot(freedom->linear, e->linear) + dot(freedom->angular[0], e->angular[0]) +
           dot(freedom->angular[1], e->angular[1]);
}

static double mass_of(const itg_response *const responses[2], const itg_freedom *freedom, double pivot) {
    double most = itg_vec3_zero(freedom->linear) ? itg_tensor_trace(&responses[0]->inverse_inertia) +
                                                       itg_tensor_trace(&responses[1]->inverse_inertia)
                                                 : responses[0]->inverse_mass + responses[1]->inverse_mass;
    return pivot > LEAST_PIVOT * most ? 1 / pivot : 0;
}

/* Fills one row of L from the rows above it, and returns the mass that the freedom has while those are held. */
static double factor_row(const itg_joint_link *joint, const itg_response *const responses[2],
                         const itg_freedom *freedom, int above, double row[]) {
    effect e = effect_of(responses, freedom);
    double pivot = give(freedom, &e), scaled[ITG_MOST_LOCKS];
    for (int i = 0; i < above; i++) {
        scaled[i] = give(&joint->locks[i], &e);
        for (int k = 0; k < i; k++)
            scaled[i] -= scaled[k] * joint->factors[i][k];
        row[i] = scaled[i] * joint->factors[i][i];
        pivot -= row[i] * scaled[i];
    }
    return mass_of(responses, freedom, pivot);
}

static void substitute_back(const itg_joint_link *joint, double x[]) {
    for (int i = joint->lock_count - 1; i >= 0; i--)
        for (int k = i + 1; k < joint->lock_count; k++)
            x[i] -= joint->factors[k][i] * x[k];
}

static bool has_spring(const itg_joint_link *joint) {
    return joint->kind == ITG_DISTANCE_JOINT && joint->state->distance.frequency > 0;
}

static bool drives_free_freedom(const itg_joint_link *joint) {
    return joint->state->fields.limited || joint->state->fields.motor_force > 0 || has_spring(joint);
}

static void refresh(const itg_dynamics *dynamics, itg_joint_link *joint) {
    const itg_response *const responses[2] = {&dynamics->responses.items[joint->ends[0].body],
                                              &dynamics->responses.items[joint->ends[1].body]};
    itg_measure_joint(dynamics, joint);
    for (int i = 0; i < joint->lock_count; i++)
        joint->factors[i][i] = factor_row(joint, responses, &joint->locks[i], i, joint->factors[i]);
    if (!drives_free_freedom(joint))
        return;

    double row[ITG_MOST_LOCKS] = {0};
    joint->free_mass = (float)factor_row(joint, responses, &joint->free, joint->lock_count, row);
    substitute_back(joint, row);
    for (int i = 0; i < joint->lock_count; i++)
        joint->coupling[i] = (float)-row[i];
}

static float speed_of(const itg_dynamics *dynamics, const itg_joint_link *joint, const itg_freedom *freedom) {
    const itg_motion *a = &dynamics->motions.items[joint->ends[0].body];
    const itg_motion *b = &dynamics->motions.items[joint->ends[1].body];
    return itg_dot(freedom->linear, itg_sub(b->velocity, a->velocity)) + itg_dot(freedom->angular[1], b->spin) -
           itg_dot(freedom->angular[0], a->spin);
}

/* Applies forces on the locks and on the free freedom for one substep. */
static void apply(const itg_solver *solver, const itg_joint_link *joint, const float on_locks[], float on_free) {
    itg_vec3 linear = {0}, angular[2] = {{0}};
    for (int i = 0; i <= joint->lock_count; i++) {
        const itg_freedom *freedom = i < joint->lock_count ? &joint->locks[i] : &joint->free;
        float impulse = (i < joint->lock_count ? on_locks[i] : on_free) * solver->h;
        linear = itg_add_scaled(linear, freedom->linear, impulse);
        angular[0] = itg_add_scaled(angular[0], freedom->angular[0], impulse);
        angular[1] = itg_add_scaled(angular[1], freedom->angular[1], impulse);
    }
    itg_kick(solver->dynamics, joint->ends[0].body, itg_negate(linear), itg_negate(angular[0]));
    itg_kick(solver->dynamics, joint->ends[1].body, linear, angular[1]);
}

static float bias_of(itg_softness soft, float error) {
    return soft.bias_rate * itg_clamp(error, -MOST_ERROR, MOST_ERROR);
}

static void solve_locks(const itg_solver *solver, itg_joint_link *joint, itg_softness soft) {
    double x[ITG_MOST_LOCKS] = {0};
    for (int i = 0; i < joint->lock_count; i++) {
        x[i] = speed_of(solver->dynamics, joint, &joint->locks[i]) + bias_of(soft, joint->locks[i].value);
        for (int k = 0; k < i; k++)
            x[i] -= joint->factors[i][k] * x[k];
    }
    for (int i = 0; i < joint->lock_count; i++)
        x[i] *= joint->factors[i][i];
    substitute_back(joint, x);

    float *forces = joint->state->forces.locks, changes[ITG_MOST_LOCKS] = {0};
    for (int i = 0; i < joint->lock_count; i++) {
        changes[i] = -soft.mass_scale * (float)x[i] / solver->h - soft.impulse_scale * forces[i];
        forces[i] += changes[i];
    }
    apply(solver, joint, changes, 0);
}

/* One thing that acts on the free freedom. */
typedef struct {
    float *force;
    float least, most;
    float speed; /* that it aims for */
    itg_softness soft;
} drive;

static void solve_drive(const itg_solver *solver, itg_joint_link *joint, drive d) {
    float excess = speed_of(solver->dynamics, joint, &joint->free) - d.speed;
    float wanted = *d.force * (1 - d.soft.impulse_scale) - d.soft.mass_scale * joint->free_mass * excess / solver->h;
    float change = itg_clamp(wanted, d.least, d.most) - *d.force;
    if (change == 0)
        return;

    float changes[ITG_MOST_LOCKS] = {0};
    for (int i = 0; i < joint->lock_count; i++) {
        changes[i] = joint->coupling[i] * change;
        joint->state->forces.locks[i] += changes[i];
    }
    *d.force += change;
    apply(solver, joint, changes, change);
}

/* `side` is 1 for the lower limit and -1 for the upper. Short of it, the joint may close just the gap that is left. */
static void solve_limit(const itg_solver *solver, itg_joint_link *joint, float limit, float side, itg_softness soft) {
    itg_joint_forces *forces = &joint->state->forces;
    float error = joint->free.value - limit;
    drive d = side > 0 ? (drive){&forces->lower, 0, FLT_MAX} : (drive){&forces->upper, -FLT_MAX, 0};
    d.soft = error * side > 0 ? ITG_RIGID : soft;
    d.speed = error * side > 0 ? -error / solver->h : -bias_of(soft, error);
    solve_drive(solver, joint, d);
}

static void solve_spring(const itg_solver *solver, itg_joint_link *joint) {
    itg_joint_state *state = joint->state;
    itg_softness soft = itg_soften(state->distance.frequency, state->distance.damping_ratio, solver->h);
    float speed = -soft.bias_rate * (joint->free.value - itg_rest_length(state));
    solve_drive(solver, joint, (drive){&state->forces.spring, -FLT_MAX, FLT_MAX, speed, soft});
}

static void solve_joint(const itg_solver *solver, itg_joint_link *joint, itg_softness soft) {
    const itg_joint *fields = &joint->state->fields;
    float unit = joint->kind == ITG_HINGE_JOINT ? (float)itg_radians(1) : 1;
    solve_locks(solver, joint, soft);
    if (fields->motor_force > 0)
        solve_drive(solver, joint,
                    (drive){&joint->state->forces.motor, -fields->motor_force, fields->motor_force,
                            fields->motor_speed * unit, ITG_RIGID});
    if (fields->limited) {
        solve_limit(solver, joint, fields->min * unit, 1, soft);
        solve_limit(solver, joint, fields->max * unit, -1, soft);
    }
}

static bool is_solved(const itg_solver *solver, const itg_joint_link *joint) {
    const itg_rigid *bodies = solver->dynamics->bodies.items;
    return bodies[joint->ends[0].body].effort == solver->effort || bodies[joint->ends[1].body].effort == solver->effort;
}

/* What has been switched off must not go on pulling. */
static void drop_unused_forces(itg_joint_link *joint) {
    itg_joint_forces *forces = &joint->state->forces;
    forces->motor = itg_clamp(forces->motor, -joint->state->fields.motor_force, joint->state->fields.motor_force);
    if (!joint->state->fields.limited)
        forces->lower = forces->upper = 0;
    if (!has_spring(joint))
        forces->spring = 0;
    for (int i = joint->lock_count; i < ITG_MOST_LOCKS; i++)
        forces->locks[i] = 0;
}

void itg_prepare_joints(itg_solver *solver) {
    itg_each (joint, &solver->dynamics->joints) {
        if (is_solved(solver, joint)) {
            refresh(solver->dynamics, joint);
            drop_unused_forces(joint);
        }
    }
}

void itg_warm_start_joints(itg_solver *solver) {
    itg_each (joint, &solver->dynamics->joints) {
        const itg_joint_forces *forces = &joint->state->forces;
        if (is_solved(solver, joint))
            apply(solver, joint, forces->locks, forces->spring + forces->motor + forces->lower + forces->upper);
    }
}

void itg_push_joints(itg_solver *solver) {
    itg_softness soft = itg_soften(JOINT_FREQUENCY / solver->h, JOINT_DAMPING_RATIO, solver->h);
    itg_each (joint, &solver->dynamics->joints) {
        if (!is_solved(solver, joint))
            continue;
        if (has_spring(joint))
            solve_spring(solver, joint);
        solve_joint(solver, joint, soft);
    }
}

/* It goes the other way along a chain than pushing does, so a pull reaches both ends sooner. */
void itg_relax_joints(itg_solver *solver) {
    for (int i = solver->dynamics->joints.count - 1; i >= 0; i--) {
        itg_joint_link *joint = &solver->dynamics->joints.items[i];
        if (is_solved(solver, joint)) {
            refresh(solver->dynamics, joint);
            solve_joint(solver, joint, ITG_RIGID);
        }
    }
}
