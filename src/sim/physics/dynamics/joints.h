/* Joints, as the solver sees them. Each is a few locked freedoms, and one free one that limits and motors act on. */
#pragma once

#include "sim/physics/dynamics/solver.h"

typedef enum { ITG_DISTANCE_JOINT, ITG_HINGE_JOINT, ITG_SLIDER_JOINT } itg_joint_kind;

enum { ITG_MAX_LOCKS = 5 };

/* What a joint pulled with at the end of the last substep, in newtons or newton metres. */
typedef struct {
    float locks[ITG_MAX_LOCKS];
    float spring, motor, lower, upper;
} itg_joint_forces;

/* The whole component, of every kind. */
typedef struct {
    union {
        itg_joint fields;
        itg_distance_joint distance;
        itg_axis_joint axial;
    };
    uint64_t hold;         /* a hash of what it took hold with; zero until then */
    itg_vec3 other_anchor; /* in the space of the other node */
    itg_quat frames[2];    /* in each end's own axes. Z is the joint's axis, and they met when it took hold */
    float length;          /* of a distance joint, at rest */
    itg_joint_forces forces;
    float unused;
} itg_joint_state;

/* One freedom. It moves at linear . (vb - va) + angular[1] . wb - angular[0] . wa. */
typedef struct {
    itg_vec3 linear, angular[2];
    float value;
} itg_freedom;

/* As it lies at the start of the step. */
typedef struct {
    int body;
    itg_vec3 arm; /* from the body's centre to the anchor */
    itg_quat frame;
} itg_joint_end;

struct itg_joint_link {
    itg_joint_state *state;
    itg_joint_kind kind;
    itg_joint_end ends[2]; /* the other, and then its own */
    itg_vec3 span;         /* from the first centre to the second */

    /* Worked out again whenever the bodies have moved. */
    int lock_count;
    itg_freedom locks[ITG_MAX_LOCKS], free;
};

static inline float itg_rest_length(const itg_joint_state *state) {
    return state->distance.length > 0 ? state->distance.length : state->length;
}

/* Whether a joint keeps these two from colliding. */
bool itg_joined(const itg_dynamics *dynamics, const itg_proxy *a, const itg_proxy *b);
void itg_forget_joint_forces(itg_dynamics *dynamics);

static inline bool itg_joint_has_spring(const itg_joint_link *joint) {
    return joint->kind == ITG_DISTANCE_JOINT && joint->state->distance.frequency > 0;
}

/* Whether anything acts on its free freedom. */
static inline bool itg_joint_is_driven(const itg_joint_link *joint) {
    return joint->state->fields.limited || joint->state->fields.motor_force > 0 || itg_joint_has_spring(joint);
}

/* Fills in the locks and the free freedom from where the bodies have got to. */
void itg_measure_joint(const itg_dynamics *dynamics, itg_joint_link *joint);

/* As the calls of itg_kernel. */
void itg_prepare_joints(itg_solver *solver);
void itg_warm_start_joints(itg_solver *solver);
void itg_push_joints(itg_solver *solver);
void itg_relax_joints(itg_solver *solver);
