/* Packs contacts into batches, one contact to a lane, and unpacks the results. It is part of kernel.h. */
#pragma once

#include "sim/physics/dynamics/wide.h"

/* The points are a patch's corners, but its load is spread all over it. Over a square, the mean lever is this share of
 * a corner's. */
#define SPREAD 0.541f
/* Less than these counts as none. */
#define LEAST_LOAD 1e-20f
#define LEAST_LEVER 1e-5f

typedef struct {
    wide3 lever_a, lever_b; /* each arm, crossed with the normal */
    wide3 spin_a, spin_b;   /* what a unit of impulse adds to each spin */
    wide mass;
    wide factors[ITG_MANIFOLD_POINTS]; /* its row of the points' L D L', which ends in one over D */
    wide compliance;                   /* the speed at which it yields to each unit of its impulse, as a spring */
    wide start, separation;            /* at the start of the step, and now */
    wide impulse, pushed;
    wide lever; /* for the twist */
} wide_point;

/* LANES contacts that have the same number of points. The next batch follows the last of them. */
typedef struct {
    void *from_a[LANES], *from_b[LANES]; /* motions */
    void *to_a[LANES], *to_b[LANES];     /* the same, or `spare` for a body that must not change */
    void *contacts[LANES];
    int count;
    float spare[8];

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

INLINE size_t batch_size(int points) {
    size_t size = sizeof(batch) + (size_t)points * sizeof(wide_point);
    return size + (-size & (_Alignof(batch) - 1));
}

INLINE batch *next_batch(batch *b) {
    return (batch *)((unsigned char *)b + batch_size(b->count));
}

/* A large heap's batches outgrow the cache, and each is read in an order that the processor cannot foresee. */
INLINE void fetch_next(const itg_solver *solver, batch *b) {
    const unsigned char *next = (const unsigned char *)next_batch(b), *end = solver->batches_end;
    size_t size = batch_size(b->count);
    if ((size_t)(end - next) >= size)
        for (size_t line = 0; line < size; line += 64)
            __builtin_prefetch(next + line);
}

INLINE batch *batch_at(const itg_solver *solver, int index) {
    return index < solver->batches.count ? solver->batches.items[index].memory : solver->batches_end;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define each_batch(b, solver, first, end)                                                                              \
    for (batch *b = batch_at(solver, first), *last_ = batch_at(solver, end); b != last_; b = next_batch(b))
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE size_t point_offset(int index) {
    return offsetof(itg_body_contact, points) + (size_t)index * sizeof(itg_contact_point);
}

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

INLINE wide_response load_response(void *const rows[LANES]) {
    wide c[8];
    load_rows(rows, 0, c);
    return (wide_response){c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
}

static void fill_lanes(itg_solver *solver, batch *b, itg_body_contact *const *contacts, int count) {
    itg_dynamics *dynamics = solver->dynamics;
    itg_motion *motions = dynamics->motions.items;
    itg_response *responses = dynamics->responses.items;
    void *response_a[LANES], *response_b[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        itg_body_contact *contact = lane < count ? contacts[lane] : &solver->blank;
        b->contacts[lane] = contact;
        b->from_a[lane] = &motions[contact->a];
        b->from_b[lane] = &motions[contact->b];
        b->to_a[lane] = responses[contact->a].inverse_mass > 0 ? (void *)&motions[contact->a] : b->spare;
        b->to_b[lane] = responses[contact->b].inverse_mass > 0 ? (void *)&motions[contact->b] : b->spare;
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

/* How fast one point parts for a unit of impulse at another. */
INLINE wide point_give(const batch *b, const wide_point *p, const wide_point *pushed) {
    return linear_give(b, b->normal, b->normal) + dot(p->lever_a, pushed->spin_a) + dot(p->lever_b, pushed->spin_b);
}

/* Four points on a face have only three freedoms, but their compliance keeps every pivot above zero. */
INLINE void factor_point(batch *b, int index, wide pivot) {
    wide_point *p = &b->points[index];
    wide scaled[ITG_MANIFOLD_POINTS];
    for (int i = 0; i < index; i++) {
        scaled[i] = point_give(b, &b->points[i], p);
        for (int k = 0; k < i; k++)
            scaled[i] -= scaled[k] * b->points[i].factors[k];
        p->factors[i] = scaled[i] * b->points[i].factors[i];
        pivot -= p->factors[i] * scaled[i];
    }
    p->factors[index] = if_above(p->mass, splat(0), mass_of(pivot, splat(0)), splat(0));
}

INLINE void prepare_point(const itg_solver *solver, batch *b, int index, wide3 offset) {
    wide row[8];
    load_rows(b->contacts, point_offset(index), row);

    wide_point *p = &b->points[index];
    p->lever_a = cross(vector_at(row), b->normal);
    p->lever_b = cross(add(vector_at(row), offset), b->normal);
    p->spin_a = angular_response(&b->a, p->lever_a);
    p->spin_b = angular_response(&b->b, p->lever_b);

    wide give = point_give(b, p, p);
    p->mass = mass_of(give, (b->a.inverse_mass + b->b.inverse_mass) * ITG_LEAST_GIVE);
    p->compliance = give * (solver->softness.impulse_scale / solver->softness.mass_scale);
    factor_point(b, index, give + p->compliance);

    p->start = p->separation = row[3];
    p->impulse = row[4] * solver->h;
    p->pushed = splat(0);
    wide3 from_grip = sub(vector_at(row), b->grip_a);
    p->lever = root(dot(from_grip, from_grip)) * SPREAD;
}

/* Friction acts where the load was borne, if there was any. The twist makes up for moving the drag there. */
INLINE void move_grip(batch *b) {
    wide3 moment = {splat(0), splat(0), splat(0)};
    wide load = splat(0);
    for (int i = 0; i < b->count; i++) {
        wide row[8];
        load_rows(b->contacts, point_offset(i), row);
        moment = add(moment, scale(sub(vector_at(row), b->grip_a), row[4]));
        load += row[4];
    }

    wide3 move = scale(moment, mass_of(load, splat(LEAST_LOAD)));
    b->grip_a = add(b->grip_a, move);
    b->twist -= dot(b->normal, cross(move, b->drag));
}

static void prepare_batch(const itg_solver *solver, batch *b) {
    float h = solver->h;
    wide surface[8], grip[8];
    load_rows(b->contacts, offsetof(itg_body_contact, normal), surface);
    load_rows(b->contacts, offsetof(itg_body_contact, grip), grip);
    wide3 offset = vector_at(surface + 4);

    b->normal = vector_at(surface);
    b->friction = surface[3];
    b->grip_a = vector_at(grip);
    b->twist = grip[3] * h;
    b->drag = scale(vector_at(grip + 4), splat(h));
    if (b->count > 1)
        move_grip(b);

    b->grip_b = add(b->grip_a, offset);
    b->drag_mass = drag_mass(b);
    b->twist_mass = twist_mass(b);
    for (int i = 0; i < b->count; i++)
        prepare_point(solver, b, i, offset);
}

static batch *make_room(itg_solver *solver) {
    size_t size = _Alignof(batch);
    itg_each (run, &solver->runs)
        size += (size_t)((run->count + LANES - 1) / LANES) * batch_size(run->points);
    itg_reserve(&solver->memory, (int)(size / sizeof *solver->memory.items) + 1);

    unsigned char *start = (unsigned char *)solver->memory.items;
    return (batch *)(start + (-(uintptr_t)start & (_Alignof(batch) - 1)));
}

static void plan(itg_solver *solver) {
    unsigned char *memory = (unsigned char *)make_room(solver);
    solver->batches.count = solver->colour_ends.count = 0;
    itg_each (run, &solver->runs) {
        for (int done = 0; done < run->count; done += LANES, memory += batch_size(run->points))
            itg_push(&solver->batches, (itg_batch_plan){memory, solver->ordered.items + run->first + done,
                                                        run->count - done, run->points});
        if (run->opens_colour)
            itg_push(&solver->colour_ends, 0);
        itg_last(&solver->colour_ends) = solver->batches.count;
    }
    solver->batches_end = memory;
}

static void prepare(itg_solver *solver, int first, int end) {
    for (int i = first; i < end; i++) {
        const itg_batch_plan *planned = &solver->batches.items[i];
        batch *b = planned->memory;
        b->count = planned->points;
        fill_lanes(solver, b, planned->contacts, planned->count);
        prepare_batch(solver, b);
    }
}

/* Impulses are kept as forces, as the next step's substeps may be of another length. */
static void store(itg_solver *solver, int first, int end) {
    const wide rate = splat(1 / solver->h);
    itg_body_contact discarded = {0};
    each_batch (b, solver, first, end) {
        fetch_next(solver, b);
        void *contacts[LANES];
        for (int lane = 0; lane < LANES; lane++)
            contacts[lane] = b->contacts[lane] == &solver->blank ? &discarded : b->contacts[lane];

        wide row[8];
        load_rows(contacts, offsetof(itg_body_contact, grip), row);
        row[0] = b->grip_a.x;
        row[1] = b->grip_a.y;
        row[2] = b->grip_a.z;
        row[3] = b->twist * rate;
        row[4] = b->drag.x * rate;
        row[5] = b->drag.y * rate;
        row[6] = b->drag.z * rate;
        store_rows(contacts, offsetof(itg_body_contact, grip), row);

        for (int i = 0; i < b->count; i++) {
            size_t offset = point_offset(i);
            load_rows(contacts, offset, row);
            row[3] = b->points[i].separation;
            row[4] = b->points[i].impulse * rate;
            row[5] = b->points[i].pushed;
            store_rows(contacts, offset, row);
        }
    }
}
