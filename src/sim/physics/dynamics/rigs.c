#include "sim/physics/dynamics/rigs.h"

/* A rig is cut short where it would grow costly: at a joint that meets one this many rows back, as in a net, or when
 * its rows times its driven joints pass this. The parts are then solved in turn. */
enum { MOST_ROWS_BACK = 60, MOST_DRIVEN_ROWS = 1500 };

void itg_rigging_free(itg_rigging *rigging) {
    itg_array_free(&rigging->rigs);
    itg_array_free(&rigging->joints);
    itg_array_free(&rigging->rows);
    itg_array_free(&rigging->factors);
    itg_array_free(&rigging->unknowns);
    itg_array_free(&rigging->first_end);
    itg_array_free(&rigging->next_end);
    itg_array_free(&rigging->first_met);
    itg_array_free(&rigging->listed);
    itg_free(rigging);
}

static void link_ends(const itg_dynamics *dynamics, itg_rigging *rigging) {
    rigging->first_end.count = rigging->first_met.count = rigging->listed.count = 0;
    itg_set_count(&rigging->first_end, dynamics->bodies.count);
    itg_set_count(&rigging->first_met, dynamics->bodies.count);
    itg_set_count(&rigging->listed, dynamics->joints.count);
    itg_set_count(&rigging->next_end, 2 * dynamics->joints.count + 1);

    for (int end = 2 * dynamics->joints.count; end > 0; end--) {
        int body = dynamics->joints.items[(end - 1) / 2].ends[(end - 1) % 2].body;
        if (dynamics->bodies.items[body].dynamic) {
            rigging->next_end.items[end] = rigging->first_end.items[body];
            rigging->first_end.items[body] = end;
        }
    }
}

static void list_joint(const itg_dynamics *dynamics, itg_rigging *rigging, int index) {
    if (!rigging->listed.items[index])
        itg_push(&rigging->joints, (itg_rig_joint){&dynamics->joints.items[index]});
    rigging->listed.items[index] = true;
}

/* Lists the joints at a body, once. */
static void list_neighbours(const itg_dynamics *dynamics, itg_rigging *rigging, int body) {
    for (int end = rigging->first_end.items[body]; end; end = rigging->next_end.items[end])
        list_joint(dynamics, rigging, (end - 1) / 2);
    rigging->first_end.items[body] = 0;
}

static void start_rig(itg_rigging *rigging, int place) {
    itg_push(&rigging->rigs, (itg_rig){place, place, rigging->rows.count, rigging->rows.count});
}

/* The first row of the last rig that shares a dynamic body with the joint at `place`. */
static int first_row_met(const itg_dynamics *dynamics, itg_rigging *rigging, int place) {
    int first = place;
    for (int end = 0; end < 2; end++) {
        int body = rigging->joints.items[place].joint->ends[end].body, *met = &rigging->first_met.items[body];
        if (*met <= itg_last(&rigging->rigs).first_joint || !dynamics->bodies.items[body].dynamic)
            *met = place + 1;
        first = itg_mini(first, *met - 1);
    }
    return rigging->joints.items[first].first_row;
}

static void add_rows(itg_rigging *rigging, const itg_rig_joint *member) {
    itg_joint_link *joint = member->joint;
    for (int i = 0; i < joint->lock_count; i++) {
        itg_push(&rigging->rows, (itg_row){joint, &joint->locks[i], &joint->state->forces.locks[i],
                                           .from = member->from, .factors = rigging->factors.count});
        itg_set_count(&rigging->factors, rigging->factors.count + rigging->rows.count - member->from);
    }
}

static void add_to_rig(const itg_dynamics *dynamics, itg_rigging *rigging, int place) {
    itg_rig_joint *member = &rigging->joints.items[place];
    itg_measure_joint(dynamics, member->joint);
    member->first_row = rigging->rows.count;
    member->from = first_row_met(dynamics, rigging, place);

    itg_rig *rig = &itg_last(&rigging->rigs);
    if (member->first_row - member->from > MOST_ROWS_BACK ||
        (rig->end_row - rig->first_row) * rig->driven > MOST_DRIVEN_ROWS) {
        start_rig(rigging, place);
        rig = &itg_last(&rigging->rigs);
        member->from = first_row_met(dynamics, rigging, place);
    }

    add_rows(rigging, member);
    rig->end_joint = place + 1;
    rig->end_row = rigging->rows.count;
    rig->driven += itg_joint_is_driven(member->joint);
}

static bool is_solved(const itg_solver *solver, const itg_joint_link *joint) {
    const itg_rigid *bodies = solver->dynamics->bodies.items;
    return bodies[joint->ends[0].body].effort == solver->effort || bodies[joint->ends[1].body].effort == solver->effort;
}

/* Breadth first from each joint that no earlier rig has reached. */
void itg_build_rigs(itg_solver *solver) {
    const itg_dynamics *dynamics = solver->dynamics;
    itg_rigging *rigging = solver->rigging;
    rigging->rigs.count = rigging->joints.count = rigging->rows.count = rigging->factors.count = 0;
    if (dynamics->joints.count == 0)
        return;

    link_ends(dynamics, rigging);
    for (int i = 0; i < dynamics->joints.count; i++) {
        if (rigging->listed.items[i] || !is_solved(solver, &dynamics->joints.items[i]))
            continue;

        int place = rigging->joints.count;
        start_rig(rigging, place);
        for (list_joint(dynamics, rigging, i); place < rigging->joints.count; place++) {
            add_to_rig(dynamics, rigging, place);
            for (int end = 0; end < 2; end++)
                list_neighbours(dynamics, rigging, rigging->joints.items[place].joint->ends[end].body);
        }
    }
    itg_set_count(&rigging->unknowns, rigging->rows.count);
}
