/* The solver: soft constraints, solved once in each of several substeps, and warm-started from the last step.
 *
 * Contacts are coloured so that no two of a colour share a dynamic body. Those of one colour can then be solved in any
 * order, side by side in the lanes of a vector, or on several threads, and give the same bits. */
#pragma once

#include "sim/physics/dynamics/state.h"

/* A constraint as a damped spring, in the terms of one substep. */
typedef struct {
    float bias_rate;     /* the speed that it asks for, for each unit of error */
    float mass_scale;    /* the share of the rigid impulse that it applies */
    float impulse_scale; /* the share of its impulse so far that it lets go */
} itg_softness;

#define ITG_RIGID ((itg_softness){0, 1, 0})

static inline itg_softness itg_soften(float frequency, float damping_ratio, float h) {
    float omega = 2 * (float)ITG_PI * frequency;
    float damping = 2 * damping_ratio + h * omega, stiffness = h * omega * damping;
    return (itg_softness){omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

enum { ITG_COLOURS = 24 };

/* Contacts of one colour that have the same number of points. Those that found no colour have a run each. */
typedef struct {
    int first, count; /* in `ordered` */
    int points;
    bool opens_colour; /* it may share bodies with the run before */
} itg_run;

/* As many contacts of a run as the kernel has lanes. */
typedef struct {
    void *memory;
    itg_body_contact *const *contacts;
    int count, points;
} itg_batch_plan;

/* A body that the solver moves. */
typedef struct {
    itg_motion *motion;
    itg_vec3 gain, spin_gain; /* in each substep */
    float decay, spin_decay;
} itg_mobile;

typedef struct itg_kernel itg_kernel;
typedef struct itg_rigging itg_rigging;

struct itg_solver {
    itg_dynamics *dynamics;
    const itg_kernel *kernel;
    itg_effort effort;
    float h; /* the length of a substep */
    itg_softness softness;

    ITG_ARRAY(itg_mobile) mobiles;
    ITG_ARRAY(uint32_t) colours_used; /* by body */
    ITG_ARRAY(uint8_t) run_of;        /* by contact */
    ITG_ARRAY(itg_body_contact *) ordered;
    ITG_ARRAY(itg_run) runs;

    itg_rigging *rigging;

    /* The kernel's. */
    ITG_ARRAY(uint64_t) memory;
    ITG_ARRAY(itg_batch_plan) batches;
    ITG_ARRAY(int) colour_ends; /* in `batches` */
    void *batches_end;          /* in `memory` */
    itg_body_contact blank;     /* fills the lanes that are left over; it is only read */
};

/* Does something for the batches from `first` up to, but not, `end`. */
typedef void itg_solver_pass(itg_solver *solver, int first, int end);

/* The contact solver, for one width of vector. kernel.h is the source of them all. */
struct itg_kernel {
    /* Fills `batches` and `colour_ends`. */
    void (*plan)(itg_solver *solver);
    itg_solver_pass *prepare, *warm_start;
    /* Stops the contacts from closing, and pushes out those that overlap. */
    itg_solver_pass *push;
    /* After the bodies have moved: takes back the speed that pushing out gave them, and applies friction. */
    itg_solver_pass *relax;
    itg_solver_pass *store;
};

/* MinGW does not align the stack for AVX. */
#if defined(__x86_64__) && !defined(_WIN32)
#define ITG_HAS_AVX2_KERNEL
#endif

extern const itg_kernel itg_scalar_kernel, itg_portable_kernel, itg_avx2_kernel;

itg_solver *itg_solver_new(itg_dynamics *dynamics);
void itg_solver_free(itg_solver *solver);
void itg_solver_use_width(itg_solver *solver, itg_solver_width width);

/* Fills `ordered` and `runs` with the contacts of the islands that have the solver's effort. */
void itg_colour_contacts(itg_solver *solver);

/* A whole number of them makes a step. */
float itg_substep_length(const itg_dynamics *dynamics, itg_effort effort);
