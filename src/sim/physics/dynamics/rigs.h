/* A rig is joints that share bodies: a chain, a bridge, a cart. All of its locks are solved at once and exactly, as one
 * system of equations, so a long chain does not stretch under a heavy load. Joints are put in an order in which each
 * meets only its near neighbours, and so the work grows in step with their number. */
#pragma once

#include "sim/physics/dynamics/joints.h"

/* One equation: a joint's lock. */
typedef struct {
    const itg_joint_link *joint;
    const itg_freedom *freedom;
    float *force;
    double compliance; /* the speed at which it yields to each unit of its impulse */
    int from;          /* no row before this one shares a body with it */
    int factors;       /* where its row of L D L' is: the columns from `from`, and then one over D */
} itg_row;

typedef struct {
    itg_joint_link *joint;
    int first_row;
    int from; /* as for its rows */
} itg_rig_joint;

typedef struct {
    int first_joint, end_joint;
    int first_row, end_row;
    int driven; /* how many of its joints are */
} itg_rig;

struct itg_rigging {
    ITG_ARRAY(itg_rig) rigs;
    ITG_ARRAY(itg_rig_joint) joints;
    ITG_ARRAY(itg_row) rows;
    ITG_ARRAY(double) factors;
    ITG_ARRAY(double) unknowns; /* by row */

    /* For putting the joints in order. A joint's end is twice its index, plus 1 or 2, so that 0 is none. */
    ITG_ARRAY(int) first_end; /* by body */
    ITG_ARRAY(int) next_end;  /* at the same body */
    ITG_ARRAY(int) first_met; /* by body: one more than the place of the rig's first joint that holds it */
    ITG_ARRAY(bool) listed;   /* by joint */
};

void itg_rigging_free(itg_rigging *rigging);

/* Makes rigs of the joints in the islands that have the solver's effort. */
void itg_build_rigs(itg_solver *solver);

/* After the rig's joints have been measured. */
void itg_factor_rig(const itg_solver *solver, const itg_rig *rig);
/* `unknowns` goes in as the speeds of the rig's locks, and comes out as the impulses that would give them those. */
void itg_solve_rig(itg_rigging *rigging, const itg_rig *rig);
/* The mass of a joint's free freedom while all the rig's locks hold. It leaves in `unknowns` the impulse that each of
 * them would feel from a unit push there. */
float itg_free_mass(const itg_solver *solver, const itg_rig *rig, const itg_joint_link *joint);
