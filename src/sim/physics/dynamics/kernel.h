/* The contact solver, written once for any number of lanes. Each kernel_*.c says what a lane is (see wide.h), and then
 * includes this. No lane ever sees another, so a contact gets the same bits whatever the width.
 *
 * A contact's arms and normal are fixed for the step. Each point pushes along the normal; friction acts once for the
 * whole contact, as a drag at its grip and a twist about its normal. */
#pragma once

#include "sim/physics/dynamics/batch.h"

/* The fastest that an overlap is pushed out, in metres a second. */
#define MOST_PUSH_OUT 3.0f
/* Relaxing leaves a gap open to closing this much faster than pushing does, so that it stops nothing in mid-air. */
#define RELAXED_GAP 16.0f

/* From velocities, how fast the point parts; from shifts, how far it has. */
INLINE wide parting(const batch *b, const wide_point *p, const wide_motions *m) {
    return dot(b->normal, sub(m->linear_b, m->linear_a)) +
           (dot(p->lever_b, m->angular_b) - dot(p->lever_a, m->angular_a));
}

INLINE void apply_linear(const batch *b, wide_motions *m, wide3 impulse) {
    m->linear_a = sub(m->linear_a, linear_response(&b->a, impulse));
    m->linear_b = add(m->linear_b, linear_response(&b->b, impulse));
}

INLINE void apply_push(const batch *b, const wide_point *p, wide_motions *m, wide impulse) {
    apply_linear(b, m, scale(b->normal, impulse));
    m->angular_a = sub(m->angular_a, scale(p->spin_a, impulse));
    m->angular_b = add(m->angular_b, scale(p->spin_b, impulse));
}

INLINE void set_push(const batch *b, wide_point *p, wide_motions *m, wide impulse) {
    apply_push(b, p, m, impulse - p->impulse);
    p->impulse = impulse;
}

/* What a pass asks of a point: its parting speed, plus the bias, plus its impulse times the compliance, is not to be
 * below zero. `mass` is one over the sum of the point's give and that compliance. */
typedef struct {
    wide bias, compliance, mass;
} wide_goal;

INLINE wide excess(const batch *b, const wide_point *p, const wide_motions *m, const wide_goal *goal) {
    return parting(b, p, m) + (goal->bias + p->impulse * goal->compliance);
}

/* Solves the points as one, so that a crate that lands flat is not tipped by the order of its corners. That holds only
 * where all of them push, and it returns 1 in those lanes. Where all would pull, it lets go of them together. */
INLINE wide solve_together(batch *b, int count, wide_motions *m, const wide_goal goals[]) {
    wide x[ITG_MANIFOLD_POINTS], least = splat(FLT_MAX), most = splat(-FLT_MAX);
    unrolled_for (int i = 0; i < count; i++) {
        x[i] = excess(b, &b->points[i], m, &goals[i]);
        unrolled_for (int k = 0; k < i; k++)
            x[i] -= b->points[i].factors[k] * x[k];
    }
    unrolled_for (int i = count - 1; i >= 0; i--) {
        x[i] *= b->points[i].factors[i];
        unrolled_for (int k = i + 1; k < count; k++)
            x[i] -= b->points[k].factors[i] * x[k];
        least = smaller(least, b->points[i].impulse - x[i]);
        most = larger(most, b->points[i].impulse - x[i]);
    }

    wide solved = if_above(splat(0), least, splat(0), splat(1)), taken = if_above(most, splat(0), solved, splat(1));
    unrolled_for (int i = 0; i < count; i++)
        set_push(b, &b->points[i], m, larger(b->points[i].impulse - x[i] * taken, splat(0)));
    return solved;
}

INLINE void solve_points(batch *b, int count, wide_motions *m, const wide_goal goals[]) {
    wide unsolved = count > 1 ? 1.0f - solve_together(b, count, m, goals) : splat(1);
    unrolled_for (int i = 0; i < count; i++) {
        wide_point *p = &b->points[i];
        set_push(b, p, m, larger(p->impulse - unsolved * goals[i].mass * excess(b, p, m, &goals[i]), splat(0)));
        p->pushed += p->impulse;
    }
}

/* Passes the batch's number of points as a constant, so that each case is compiled with its loops unrolled. */
#define with_count(function, solver, b)                                                                                \
    ((b)->count == 1   ? function(solver, b, 1)                                                                        \
     : (b)->count == 2 ? function(solver, b, 2)                                                                        \
     : (b)->count == 3 ? function(solver, b, 3)                                                                        \
                       : function(solver, b, 4))

INLINE void apply_friction(const batch *b, wide_motions *m, wide3 drag, wide twist) {
    wide3 torque = scale(b->normal, twist);
    apply_linear(b, m, drag);
    m->angular_a = sub(m->angular_a, angular_response(&b->a, add(cross(b->grip_a, drag), torque)));
    m->angular_b = add(m->angular_b, angular_response(&b->b, add(cross(b->grip_b, drag), torque)));
}

INLINE void set_friction(batch *b, wide_motions *m, wide3 drag, wide twist) {
    apply_friction(b, m, sub(drag, b->drag), twist - b->twist);
    b->drag = drag;
    b->twist = twist;
}

static void warm_start(itg_solver *solver, int first, int end) {
    each_batch (b, solver, first, end) {
        fetch_next(solver, b);
        wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
        for (const wide_point *p = b->points; p < b->points + b->count; p++)
            apply_push(b, p, &m, p->impulse);
        apply_friction(b, &m, b->drag, b->twist);
        store_motions(b, &m);
    }
}

/* A point with a gap is rigid, and lets just that gap close. One that overlaps is a spring. */
INLINE void push_batch(const itg_solver *solver, batch *b, int count) {
    const wide zero = splat(0);
    wide_goal goals[ITG_MANIFOLD_POINTS];
    unrolled_for (int i = 0; i < count; i++) {
        const wide_point *p = &b->points[i];
        wide push_out = larger(p->separation * solver->softness.bias_rate, splat(-MOST_PUSH_OUT));
        goals[i].bias = if_above(p->separation, zero, p->separation * (1 / solver->h), push_out);
        goals[i].compliance = if_above(p->separation, zero, zero, p->compliance);
        goals[i].mass = if_above(p->separation, zero, p->mass, p->mass * solver->softness.mass_scale);
    }

    wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
    solve_points(b, count, &m, goals);
    store_motions(b, &m);
}

static void push(itg_solver *solver, int first, int end) {
    each_batch (b, solver, first, end) {
        fetch_next(solver, b);
        with_count(push_batch, solver, b);
    }
}

/* The drag that would stop the grips from slipping. */
INLINE wide3 wanted_drag(const batch *b, const wide_motions *m) {
    wide3 of_a = add(m->linear_a, cross(m->angular_a, b->grip_a));
    wide3 of_b = add(m->linear_b, cross(m->angular_b, b->grip_b));
    wide3 wanted = sub(b->drag, scale(sub(of_b, of_a), b->drag_mass));
    return sub(wanted, scale(b->normal, dot(wanted, b->normal)));
}

/* The drag and the twist draw on the same friction: a twist costs as much as the drag that would give it at the mean
 * lever of the load. */
INLINE void solve_friction(batch *b, int count, wide_motions *m) {
    wide load = splat(0), leverage = splat(0);
    unrolled_for (int i = 0; i < count; i++) {
        load += b->points[i].impulse;
        leverage += b->points[i].impulse * b->points[i].lever;
    }

    wide3 drag = wanted_drag(b, m);
    wide twist = splat(0), cost = dot(drag, drag);
    if (count > 1) {
        wide lever = leverage * mass_of(load, splat(LEAST_LOAD));
        wide slip = dot(b->normal, sub(m->angular_b, m->angular_a));
        twist = if_above(lever, splat(LEAST_LEVER), b->twist - b->twist_mass * slip, splat(0));
        wide as_drag = twist / larger(lever, splat(LEAST_LEVER));
        cost += as_drag * as_drag;
    }

    wide wanted = root(cost), most = b->friction * load;
    wide share = if_above(wanted, most, most / larger(wanted, splat(FLT_MIN)), splat(1));
    set_friction(b, m, scale(drag, share), twist * share);
}

INLINE void relax_batch(const itg_solver *solver, batch *b, int count) {
    wide_motions moved = load_motions(b, offsetof(itg_motion, shift));
    wide_goal goals[ITG_MANIFOLD_POINTS];
    unrolled_for (int i = 0; i < count; i++) {
        wide_point *p = &b->points[i];
        p->separation = p->start + parting(b, p, &moved);
        goals[i] = (wide_goal){larger(p->separation, splat(0)) * (RELAXED_GAP / solver->h), splat(0), p->mass};
    }

    wide_motions m = load_motions(b, offsetof(itg_motion, velocity));
    solve_points(b, count, &m, goals);
    solve_friction(b, count, &m);
    store_motions(b, &m);
}

static void relax(itg_solver *solver, int first, int end) {
    each_batch (b, solver, first, end) {
        fetch_next(solver, b);
        with_count(relax_batch, solver, b);
    }
}

#define KERNEL {plan, prepare, warm_start, push, relax, store}
