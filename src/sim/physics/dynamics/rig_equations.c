/* Factors a rig's equations as L D L', and solves them. In doubles, as a small bob on a long arm nearly cancels them.
 */
#include "sim/physics/dynamics/rigs.h"

/* How far a lock yields, as a share of what its bodies would if it were not there. This little lets a taut chain sag,
 * and lets two hinges on one door share the load. */
#define COMPLIANCE 0.003
/* A freedom that gives less than this share of what its bodies could is already locked, by the plane or otherwise. */
#define LEAST_GIVE 1e-9

static double dot(itg_vec3 a, const double b[3]) {
    return a.x * b[0] + a.y * b[1] + a.z * b[2];
}

/* What a unit push on a freedom does to the velocities of its joint's ends, each counted the way that it is pushed. */
typedef struct {
    int body;
    double linear[3], angular[3];
} effect;

static void find_effects(const itg_dynamics *dynamics, const itg_joint_link *joint, const itg_freedom *freedom,
                         effect effects[2]) {
    for (int end = 0; end < 2; end++) {
        const itg_response *r = &dynamics->responses.items[joint->ends[end].body];
        const itg_tensor *t = &r->inverse_inertia;
        double v[3] = {freedom->angular[end].x, freedom->angular[end].y, freedom->angular[end].z};
        effects[end] = (effect){
            joint->ends[end].body,
            {(double)freedom->linear.x * r->inverse_mass, (double)freedom->linear.y * r->inverse_mass,
             (double)freedom->linear.z * r->inverse_mass_z},
            {dot(itg_v3(t->xx, t->xy, t->xz), v), dot(itg_v3(t->xy, t->yy, t->yz), v),
             dot(itg_v3(t->xz, t->yz, t->zz), v)},
        };
    }
}

/* How fast those effects move a freedom of any joint. */
static double give(const itg_joint_link *joint, const itg_freedom *freedom, const effect effects[2]) {
    double sum = 0;
    for (int end = 0; end < 2; end++) {
        for (int pushed = 0; pushed < 2; pushed++) {
            const effect *e = &effects[pushed];
            if (e->body == joint->ends[end].body)
                sum += (end == pushed ? 1 : -1) *
                       (dot(freedom->linear, e->linear) + dot(freedom->angular[end], e->angular));
        }
    }
    return sum;
}

static double inverse_masses(const itg_dynamics *dynamics, const itg_joint_link *joint) {
    const itg_response *responses = dynamics->responses.items;
    return (double)responses[joint->ends[0].body].inverse_mass + responses[joint->ends[1].body].inverse_mass;
}

/* Indexed by column, less the row's `from`. */
static double *factors_of(const itg_rigging *rigging, int row) {
    return rigging->factors.items + rigging->rows.items[row].factors;
}

static double inverse_pivot(const itg_rigging *rigging, int row) {
    return factors_of(rigging, row)[row - rigging->rows.items[row].from];
}

/* Takes from x[row] what the rows from `start` up to it account for. */
static double eliminated(const itg_rigging *rigging, int row, int start, const double *x) {
    const double *factors = factors_of(rigging, row);
    int from = rigging->rows.items[row].from;
    double sum = x[row];
    for (int k = itg_maxi(from, start); k < row; k++)
        sum -= factors[k - from] * x[k];
    return sum;
}

static void factor_row(const itg_dynamics *dynamics, itg_rigging *rigging, int index) {
    itg_row *row = &rigging->rows.items[index];
    double *factors = factors_of(rigging, index), *scaled = rigging->unknowns.items;
    effect effects[2];
    find_effects(dynamics, row->joint, row->freedom, effects);

    double own = give(row->joint, row->freedom, effects), masses = inverse_masses(dynamics, row->joint);
    row->compliance = COMPLIANCE * (own < masses ? own : masses);
    double pivot = own > LEAST_GIVE * masses ? own + row->compliance : 0;
    bool locked_already = pivot == 0;
    for (int k = row->from; k < index; k++) {
        /* In a plane, three of a hinge's five rows are idle. */
        if (locked_already || inverse_pivot(rigging, k) == 0) {
            scaled[k] = factors[k - row->from] = 0;
            continue;
        }
        scaled[k] = give(rigging->rows.items[k].joint, rigging->rows.items[k].freedom, effects);
        scaled[k] = eliminated(rigging, k, row->from, scaled);
        factors[k - row->from] = scaled[k] * inverse_pivot(rigging, k);
        pivot -= factors[k - row->from] * scaled[k];
    }
    factors[index - row->from] = pivot > 0 ? 1 / pivot : 0;
}

void itg_factor_rig(const itg_solver *solver, const itg_rig *rig) {
    for (int row = rig->first_row; row < rig->end_row; row++)
        factor_row(solver->dynamics, solver->rigging, row);
}

/* Returns the product of the speeds with the impulses. */
static double solve(itg_rigging *rigging, const itg_rig *rig) {
    double *x = rigging->unknowns.items, product = 0;
    for (int row = rig->first_row; row < rig->end_row; row++)
        x[row] = eliminated(rigging, row, 0, x);

    for (int row = rig->first_row; row < rig->end_row; row++) {
        product += x[row] * x[row] * inverse_pivot(rigging, row);
        x[row] *= inverse_pivot(rigging, row);
    }

    for (int row = rig->end_row - 1; row >= rig->first_row; row--) {
        const double *factors = factors_of(rigging, row);
        for (int from = rigging->rows.items[row].from, k = from; k < row; k++)
            x[k] -= factors[k - from] * x[row];
    }
    return product;
}

void itg_solve_rig(itg_rigging *rigging, const itg_rig *rig) {
    solve(rigging, rig);
}

float itg_free_mass(const itg_solver *solver, const itg_rig *rig, const itg_joint_link *joint) {
    itg_rigging *rigging = solver->rigging;
    effect effects[2];
    find_effects(solver->dynamics, joint, &joint->free, effects);
    for (int row = rig->first_row; row < rig->end_row; row++)
        rigging->unknowns.items[row] = give(rigging->rows.items[row].joint, rigging->rows.items[row].freedom, effects);

    double left = give(joint, &joint->free, effects) - solve(rigging, rig);
    return left > LEAST_GIVE * inverse_masses(solver->dynamics, joint) ? (float)(1 / left) : 0;
}
