#include "sim/physics/dynamics/solver.h"

#include "sim/physics/dynamics/rigs.h"

/* Substeps in a second, at least. */
#define COARSE_RATE 240
#define FINE_RATE 960
/* How often a thorough substep goes over its contacts. */
enum { THOROUGH_PASSES = 12 };
/* Fewer batches are done sooner than another thread can hear of them. */
enum { LEAST_SHARED_BATCHES = 8 };
/* A contact's spring, as a share of the substeps' rate. Above one in two pi, a tall stack shakes itself apart. */
#define CONTACT_FREQUENCY 0.14f
#define CONTACT_DAMPING_RATIO 8.0f

itg_solver *itg_solver_new(itg_dynamics *dynamics) {
    itg_solver *solver = itg_new(itg_solver);
    solver->dynamics = dynamics;
    solver->rigging = itg_new(itg_rigging);
    itg_solver_use_width(solver, ITG_WIDEST);
    return solver;
}

void itg_solver_free(itg_solver *solver) {
    itg_array_free(&solver->mobiles);
    itg_array_free(&solver->colours_used);
    itg_array_free(&solver->run_of);
    itg_array_free(&solver->ordered);
    itg_array_free(&solver->runs);
    itg_array_free(&solver->memory);
    itg_array_free(&solver->batches);
    itg_array_free(&solver->colour_ends);
    itg_rigging_free(solver->rigging);
    itg_free(solver);
}

void itg_solver_use_width(itg_solver *solver, itg_solver_width width) {
    solver->kernel = width == ITG_SCALAR ? &itg_scalar_kernel : &itg_portable_kernel;
#ifdef ITG_HAS_AVX2_KERNEL
    if (width == ITG_WIDEST && __builtin_cpu_supports("avx2"))
        solver->kernel = &itg_avx2_kernel;
#endif
}

static float decay_of(float damping, float h) {
    return damping > 0 ? (float)itg_exp(-(double)damping * h) : 1;
}

/* Kinematic bodies move along with every island. Returns whether there is a dynamic body to solve. */
static bool list_mobiles(itg_solver *solver) {
    itg_dynamics *dynamics = solver->dynamics;
    bool any = false;
    solver->mobiles.count = 0;
    for (int i = 1; i < dynamics->bodies.count; i++) {
        const itg_rigid *body = &dynamics->bodies.items[i];
        itg_mobile mobile = {&dynamics->motions.items[i], .decay = 1, .spin_decay = 1};
        if (body->effort == solver->effort) {
            mobile.gain = itg_scale(body->acceleration, solver->h);
            mobile.spin_gain = itg_scale(body->spin_acceleration, solver->h);
            mobile.decay = decay_of(body->state->fields.damping, solver->h);
            mobile.spin_decay = decay_of(body->state->fields.angular_damping, solver->h);
            any = true;
        } else if (body->dynamic) {
            continue;
        }

        mobile.motion->shift = mobile.motion->turn = (itg_vec3){0};
        itg_push(&solver->mobiles, mobile);
    }
    return any;
}

static void apply_forces(itg_solver *solver) {
    itg_each (mobile, &solver->mobiles) {
        itg_motion *motion = mobile->motion;
        motion->velocity = itg_scale(itg_add(motion->velocity, mobile->gain), mobile->decay);
        motion->spin = itg_scale(itg_add(motion->spin, mobile->spin_gain), mobile->spin_decay);
    }
}

static void move_bodies(itg_solver *solver) {
    float h = solver->h;
    itg_each (mobile, &solver->mobiles) {
        itg_motion *motion = mobile->motion;
        motion->shift = itg_add_scaled(motion->shift, motion->velocity, h);
        motion->turn = itg_add_scaled(motion->turn, motion->spin, h);
    }
}

typedef struct {
    itg_solver *solver;
    itg_solver_pass *pass;
    int first;
} shared_pass;

static void do_stretch(void *context, int first, int end) {
    const shared_pass *shared = context;
    shared->pass(shared->solver, shared->first + first, shared->first + end);
}

static void share_batches(itg_solver *solver, itg_solver_pass *pass, int first, int end) {
    itg_jobs_share(solver->dynamics->jobs, end - first, LEAST_SHARED_BATCHES, do_stretch,
                   &(shared_pass){solver, pass, first});
}

static void colour_by_colour(itg_solver *solver, itg_solver_pass *pass) {
    if (!solver->dynamics->jobs) {
        pass(solver, 0, solver->batches.count);
        return;
    }
    for (int i = 0; i < solver->colour_ends.count; i++)
        share_batches(solver, pass, i > 0 ? solver->colour_ends.items[i - 1] : 0, solver->colour_ends.items[i]);
}

static void substep(itg_solver *solver) {
    int passes = solver->effort == ITG_THOROUGH ? THOROUGH_PASSES : 1;
    apply_forces(solver);
    itg_warm_start_joints(solver);
    colour_by_colour(solver, solver->kernel->warm_start);
    itg_push_joints(solver);
    for (int i = 0; i < passes; i++)
        colour_by_colour(solver, solver->kernel->push);

    move_bodies(solver);
    itg_relax_joints(solver);
    for (int i = 0; i < passes; i++)
        colour_by_colour(solver, solver->kernel->relax);
}

float itg_substep_length(const itg_dynamics *dynamics, itg_effort effort) {
    float rate = effort == ITG_COARSE ? COARSE_RATE : FINE_RATE;
    return dynamics->dt / itg_max(ceilf(dynamics->dt * rate - 0.01f), 2);
}

static void solve_islands(itg_solver *solver, itg_effort effort) {
    solver->effort = effort;
    solver->h = itg_substep_length(solver->dynamics, effort);
    solver->softness = itg_soften(CONTACT_FREQUENCY / solver->h, CONTACT_DAMPING_RATIO, solver->h);
    if (!list_mobiles(solver))
        return;

    itg_colour_contacts(solver);
    solver->kernel->plan(solver);
    share_batches(solver, solver->kernel->prepare, 0, solver->batches.count);
    itg_prepare_joints(solver);
    for (int left = (int)(solver->dynamics->dt / solver->h + 0.5f); left > 0; left--)
        substep(solver);
    share_batches(solver, solver->kernel->store, 0, solver->batches.count);
}

void itg_solve(itg_dynamics *dynamics) {
    solve_islands(dynamics->solver, ITG_COARSE);
    solve_islands(dynamics->solver, ITG_FINE);
    solve_islands(dynamics->solver, ITG_THOROUGH);

    for (int i = 1; i < dynamics->bodies.count; i++) {
        itg_motion *motion = &dynamics->motions.items[i];
        if (!dynamics->bodies.items[i].dynamic) {
            motion->shift = itg_scale(motion->velocity, dynamics->dt);
            motion->turn = itg_scale(motion->spin, dynamics->dt);
        }
    }
}
