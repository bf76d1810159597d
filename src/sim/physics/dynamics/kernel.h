/* The contact solver, written once for any number of lanes. Each kernel_*.c says what a lane is (see wide.h), and then
 * includes this. No lane ever sees another, so a contact gets the same bits whatever the width.
 *
 * A contact's arms and normal are fixed for the step. Each point pushes along the normal; friction acts once for the
 * whole contact, as a drag at its grip and a twist about its normal. */
#pragma once

#include "sim/physics/dynamics/wide.h"

/* The fastest that an overlap is pushed out, in metres a second. */
#define MOST_PUSH_OUT 3.0f
/* Relaxing leaves a gap open to closing this much faster than pushing does, so that it stops nothing in mid-air. */
#define RELAXED_GAP 16.0f

typedef struct {
    wide3 lever_a, lever_b; /* each arm, crossed with the normal */
    wide3 spin_a, spin_b;   /* what a unit of impulse adds to each spin */
    wide mass;
    wide start, separation; /* at the start of the step, and now */
    wide impulse, pushed;
    wide lever; /* for the twist */
} wide_point;

/* LANES contacts that have the same number of points. The next batch follows the last of them. */
typedef struct {
    void *from_a[LANES], *from_b[LANES]; /* motions */
    void *to_a[LANES], *to_b[LANES];     /* the same, or the spare one for a body that must not change */
    void *contacts[LANES];
    int count;

    wide_response a, b;
    wide3 normal;
    wide3 grip_a, grip_b, drag;
    wide friction, drag_mass;
    wide twist, twist_mass;
    wide_point points[];
} batch;

/* Two bodies' velocities and spins, or their shifts and turns. */
typedef struct {
    wide3 linear_a, angular_a, linear_b, angular_b;
} wide_motions;

INLINE batch *next_batch(batch *b) {
    return (batch *)(b->points + b->count);
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define each_batch(b, solver) for (batch *b = (solver)->batches; b != (solver)->batches_end; b = next_batch(b))

INLINE wide_motions load_motions(const batch *b, size_t offset) {
    wide of_a[8], of_b[8];
    load_rows(b->from_a, offset, of_a);
    load_rows(b->from_b, offset, of_b);
    return (wide_motions){vector_at(of_a), vector_at(of_a + 4), vector_at(of_b), vector_at(of_b + 4)};
}

INLINE void store_motion(void *const to[LANES], wide3 linear, wide3 angular) {
    wide columns[8] = {linear.x, linear.y, linear.z, splat(0), angular.x, angular.y, angular.z, splat(0)};
    store_rows(to, offsetof(itg_motion, velocity), columns);
}

INLINE void store_motions(const batch *b, const wide_motions *m) {
    store_motion(b->to_a, m->linear_a, m->angular_a);
    store_motion(b->to_b, m->linear_b, m->angular_b);
}

/* ---- Preparing ---- */

INLINE wide_response load_response(void *const rows[LANES]) {
    wide c[8];
    load_rows(rows, 0, c);
    return (wide_response){c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
}

static void fill_lanes(itg_solver *solver, batch *b, itg_body_contact *const *contacts, int count) {
    itg_dynamics *dynamics = solver->dynamics;
    itg_motion *motions = dynamics->motions.items, *spare = &itg_last(&dynamics->motions);
    itg_response *responses = dynamics->responses.items;
    void *response_a[LANES], *response_b[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        itg_body_contact *contact = lane < count ? contacts[lane] : &solver->blank;
        b->contacts[lane] = contact;
        b->from_a[lane] = &motions[contact->a];
        b->from_b[lane] = &motions[contact->b];
        b->to_a[lane] = responses[contact->a].inverse_mass > 0 ? &motions[contact->a] : spare;
        b->to_b[lane] = responses[contact->b].inverse_mass > 0 ? &motions[contact->b] : spare;
        response_a[lane] = &responses[contact->a];
        response_b[lane] = &responses[contact->b];
    }
    b->a = load_response(response_a);
    b->b = load_response(response_b);
}

INLINE wide linear_give(const batch *b, wide3 along, wide3 impulse) {
    return dot(along, add(linear_response(&b->a, impulse), linear_response(&b->b, impulse)));
}

/* How fast the grips slip along `along` for a unit of impulse. */
INLINE wide grip_give(const batch *b, wide3 along, wide3 impulse) {
    wide of_a = dot(cross(b->grip_a, along), angular_response(&b->a, cross(b->grip_a, impulse)));
    wide of_b = dot(cross(b->grip_b, along), angular_response(&b->b, cross(b->grip_b, impulse)));
    return linear_give(b, along, impulse) + of_a + of_b;
}

/* One mass serves every direction of slip, so that the drag comes to oppose the slip exactly. It is that of the
 * direction that gives most, so none overshoots. */
INLINE wide drag_mass(const batch *b) {
    wide3 n = b->normal;
    wide sign = if_above(n.z, splat(0), splat(1), splat(-1));
    wide bend = -1.0f / (sign + n.z), shared = n.x * n.y * bend;
    wide3 u = {1.0f + sign * n.x * n.x * bend, sign * shared, -sign * n.x};
    wide3 v = {shared, sign + n.y * n.y * bend, -n.y};

    wide uu = grip_give(b, u, u), vv = grip_give(b, v, v), uv = grip_give(b, u, v);
    wide half_difference = (uu - vv) * 0.5f;
    return mass_of((uu + vv) * 0.5f + root(half_difference * half_difference + uv * uv), splat(0));
}

/* Bodies that are held to a plane have next to no freedom to twist, and then none is asked of them. */
INLINE wide twist_mass(const batch *b) {
    wide give = dot(b->normal, add(angular_response(&b->a, b->normal), angular_response(&b->b, b->normal)));
    return mass_of(give, (b->a.zz + b->b.zz) * 1e-6f);
}

INLINE void prepare_point(batch *b, int index, wide3 offset, float h) {
    wide row[8];
    load_rows(b->contacts, offsetof(itg_body_contact, points) + (size_t)index * sizeof(itg_contact_point), row);

    wide_point *p = &b->points[index];
    p->lever_a = cross(vector_at(row), b->normal);
    p->lever_b = cross(add(vector_at(row), offset), b->normal);
    p->spin_a = angular_response(&b->a, p->lever_a);
    p->spin_b = angular_response(&b->b, p->lever_b);

    wide give = linear_give(b, b->normal, b->normal) + dot(p->lever_a, p->spin_a) + dot(p->lever_b, p->spin_b);
    p->mass = mass_of(give, (b->a.inverse_mass + b->b.inverse_mass) * ITG_LEAST_GIVE);
    p->start = p->separation = row[3];
    p->impulse = row[4] * h;
    p->pushed = splat(0);
    p->lever = row[6];
}

static void prepare_batch(batch *b, float h) {
    wide surface[8], grip[8];
    load_rows(b->contacts, offsetof(itg_body_contact, normal), surface);
    load_rows(b->contacts, offsetof(itg_body_contact, grip), grip);
    wide3 offset = vector_at(surface + 4);

    b->normal = vector_at(surface);
    b->friction = surface[3];
    b->grip_a = vector_at(grip);
    b->grip_b = add(b->grip_a, offset);
    b->twist = grip[3] * h;
    b->drag = scale(vector_at(grip + 4), splat(h));
    b->drag_mass = drag_mass(b);
    b->twist_mass = twist_mass(b);
    for (int i = 0; i < b->count; i++)
        prepare_point(b, i, offset, h);
}

static batch *make_room(itg_solver *solver) {
    size_t size = _Alignof(batch);
    itg_each (run, &solver->runs)
        size += (size_t)((run->count + LANES - 1) / LANES) * (sizeof(batch) + (size_t)run->points * sizeof(wide_point));
    itg_reserve(&solver->memory, (int)(size / sizeof *solver->memory.items) + 1);

    unsigned char *start = (unsigned char *)solver->memory.items;
    return (batch *)(start + (-(uintptr_t)start & (_Alignof(batch) - 1)));
}

static void prepare(itg_solver *solver) {
    batch *b = solver->batches = make_room(solver);
    itg_each (run, &solver->runs) {
        for (int done = 0; done < run->count; done += LANES, b = next_batch(b)) {
            b->count = run->points;
            fill_lanes(solver, b, solver->ordered.items + run->first + done, run->count - done);
            prepare_batch(b, solver->h);
        }
    }
    solver->batches_end = b;
}

/* ---- Solving ---- */

/* From velocities, how fast the point parts; from shifts, how far it has. */
INLINE wide parting(const batch *b, const wide_point *p, const wide_motions *m) {
    return dot(b->normal, sub(m->linear_b, m->linear_a)) +
           (dot(p->lever_b, m->angular_b) - dot(p->lever_a, m->angular_a));
}

INLINE void apply_linear(const batch *b, wide_motions *m, wide3 impulse) {
    m->linear_a = sub(m->linear_a, linear_response(&b->a, impulse));
    m->linear_b = add(m->linear_b, linear_response(&b->b, impulse));
}

INLINE void apply_angular(const batch *b, wide_motions *m, wide3 on_a, wide3 on_b) {
    m->angular_a = sub(m->angular_a, angular_response(&b->a, on_a));
    m->angular_b = add(m->angular_b, angular_response(&b->b, on_b));
}

INLINE void apply_push(const batch *b, const wide_point *p, wide_motions *m, wide impulse) {
    apply_linear(b, m, scale(b->normal, impulse));
    m->angular_a = sub(m->angular_a, scale(p->spin_a, impulse));
    m->angular_b = add(m->angular_b, scale(p->spin_b, impulse));
}

/* Makes the point's impulse `wanted`, unless that would pull. */
INLINE void set_push(const batch *b, wide_point *p, wide_motions *m, wide wanted) {
    wide impulse = larger(wanted, splat(0));
    apply_push(b, p, m, impulse - p->impulse);
    p->impulse = impulse;
}

static void warm_start(itg_solver *solver) {
    each_batch(b, solver) {
        wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
        for (const wide_point *p = b->points; p < b->points + b->count; p++)
            apply_push(b, p, &m, p->impulse);

        wide3 twist = scale(b->normal, b->twist);
        apply_linear(b, &m, b->drag);
        apply_angular(b, &m, add(cross(b->grip_a, b->drag), twist), add(cross(b->grip_b, b->drag), twist));
        store_motions(b, &m);
    }
}

/* A point with a gap is rigid, and lets just that gap close. One that overlaps is a spring. */
static void push(itg_solver *solver) {
    const itg_softness soft = solver->softness;
    const wide zero = splat(0), one = splat(1), rate = splat(1 / solver->h);
    each_batch(b, solver) {
        wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
        for (wide_point *p = b->points; p < b->points + b->count; p++) {
            wide push_out = larger(p->separation * soft.bias_rate, splat(-MOST_PUSH_OUT));
            wide bias = if_above(p->separation, zero, p->separation * rate, push_out);
            wide mass = p->mass * if_above(p->separation, zero, one, splat(soft.mass_scale));
            wide kept = p->impulse * if_above(p->separation, zero, one, splat(1 - soft.impulse_scale));
            set_push(b, p, &m, kept - mass * (parting(b, p, &m) + bias));
            p->pushed += p->impulse;
        }
        store_motions(b, &m);
    }
}

INLINE void solve_twist(batch *b, wide_motions *m, wide most) {
    wide wanted = b->twist - b->twist_mass * dot(b->normal, sub(m->angular_b, m->angular_a));
    wide twist = larger(smaller(wanted, most), -most);
    wide3 change = scale(b->normal, twist - b->twist);
    apply_angular(b, m, change, change);
    b->twist = twist;
}

INLINE void solve_drag(batch *b, wide_motions *m, wide most) {
    wide3 of_a = add(m->linear_a, cross(m->angular_a, b->grip_a));
    wide3 of_b = add(m->linear_b, cross(m->angular_b, b->grip_b));
    wide3 wanted = sub(b->drag, scale(sub(of_b, of_a), b->drag_mass));
    wanted = sub(wanted, scale(b->normal, dot(wanted, b->normal)));

    wide size = root(dot(wanted, wanted));
    wide3 drag = scale(wanted, if_above(size, most, most / larger(size, splat(FLT_MIN)), splat(1)));
    wide3 change = sub(drag, b->drag);
    apply_linear(b, m, change);
    apply_angular(b, m, cross(b->grip_a, change), cross(b->grip_b, change));
    b->drag = drag;
}

INLINE void measure_gaps(batch *b) {
    wide_motions moved = load_motions(b, offsetof(itg_motion, shift));
    for (wide_point *p = b->points; p < b->points + b->count; p++)
        p->separation = p->start + parting(b, p, &moved);
}

static void relax(itg_solver *solver) {
    const wide zero = splat(0), rate = splat(RELAXED_GAP / solver->h);
    each_batch(b, solver) {
        measure_gaps(b);
        wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
        wide load = zero, leverage = zero;
        for (wide_point *p = b->points; p < b->points + b->count; p++) {
            set_push(b, p, &m, p->impulse - p->mass * (parting(b, p, &m) + larger(p->separation, zero) * rate));
            p->pushed += p->impulse;
            load += p->impulse;
            leverage += p->impulse * p->lever;
        }

        if (b->count > 1)
            solve_twist(b, &m, b->friction * leverage);
        solve_drag(b, &m, b->friction * load);
        store_motions(b, &m);
    }
}

/* Impulses are kept as forces, as the next step's substeps may be of another length. */
static void store(itg_solver *solver) {
    const wide rate = splat(1 / solver->h);
    each_batch(b, solver) {
        wide row[8];
        load_rows(b->contacts, offsetof(itg_body_contact, grip), row);
        row[3] = b->twist * rate;
        row[4] = b->drag.x * rate;
        row[5] = b->drag.y * rate;
        row[6] = b->drag.z * rate;
        store_rows(b->contacts, offsetof(itg_body_contact, grip), row);

        for (int i = 0; i < b->count; i++) {
            size_t offset = offsetof(itg_body_contact, points) + (size_t)i * sizeof(itg_contact_point);
            load_rows(b->contacts, offset, row);
            row[3] = b->points[i].separation;
            row[4] = b->points[i].impulse * rate;
            row[5] = b->points[i].pushed;
            store_rows(b->contacts, offset, row);
        }
    }
    solver->blank = (itg_body_contact){0};
}

#define KERNEL {prepare, warm_start, push, relax, store}
