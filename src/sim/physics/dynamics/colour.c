#include "sim/physics/dynamics/contacts.h"
#include "sim/physics/dynamics/solver.h"

/* There is a run for each colour and number of points. The two after them stand for no colour, and for no solving. */
enum { COLOURED_RUNS = ITG_COLOURS * ITG_MANIFOLD_POINTS, UNCOLOURED = COLOURED_RUNS, LEFT_OUT };

/* What is solved last holds best, so contacts with the immovable take the last colours and the rest the first. */
static int choose_run(itg_solver *solver, const itg_body_contact *contact) {
    const itg_rigid *bodies = solver->dynamics->bodies.items;
    if (contact->hidden || itg_contact_body(solver->dynamics, contact)->effort != solver->effort)
        return LEFT_OUT;

    uint32_t *used = solver->colours_used.items;
    uint32_t unused = ~(used[contact->a] | used[contact->b]) & ((1u << ITG_COLOURS) - 1);
    if (!unused)
        return UNCOLOURED;

    bool moves_a = bodies[contact->a].dynamic, moves_b = bodies[contact->b].dynamic;
    int colour = moves_a && moves_b ? __builtin_ctz(unused) : 31 - __builtin_clz(unused);
    used[contact->a] |= (uint32_t)moves_a << colour;
    used[contact->b] |= (uint32_t)moves_b << colour;
    return colour * ITG_MANIFOLD_POINTS + contact->count - 1;
}

void itg_colour_contacts(itg_solver *solver) {
    const itg_body_contacts *contacts = &solver->dynamics->contacts;
    solver->colours_used.count = solver->runs.count = 0;
    itg_set_count(&solver->colours_used, solver->dynamics->bodies.count);
    itg_set_count(&solver->run_of, contacts->count);
    itg_set_count(&solver->ordered, contacts->count);
    itg_reserve(&solver->runs, COLOURED_RUNS);

    int counts[LEFT_OUT + 1] = {0}, next[LEFT_OUT + 1] = {0};
    for (int i = 0; i < contacts->count; i++) {
        solver->run_of.items[i] = (uint8_t)choose_run(solver, &contacts->items[i]);
        counts[solver->run_of.items[i]]++;
    }

    for (int run = 0, last_colour = -1; run < LEFT_OUT; run++) {
        next[run + 1] = next[run] + counts[run];
        if (run == COLOURED_RUNS || counts[run] == 0)
            continue;
        int colour = run / ITG_MANIFOLD_POINTS;
        itg_push(&solver->runs,
                 (itg_run){next[run], counts[run], run % ITG_MANIFOLD_POINTS + 1, colour != last_colour});
        last_colour = colour;
    }

    for (int i = 0; i < contacts->count; i++) {
        int run = solver->run_of.items[i];
        if (run == UNCOLOURED)
            itg_push(&solver->runs, (itg_run){next[run], 1, contacts->items[i].count, true});
        solver->ordered.items[next[run]++] = &contacts->items[i];
    }
}
