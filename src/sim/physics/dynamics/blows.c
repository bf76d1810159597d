/* Bodies that are caught between a blow and something immovable. A pass of the solver moves a load one contact along,
 * and only in the ratio of the masses, so a light crate would yield under a heavy one and then spring it off. A body
 * with nowhere to go has no use for its inertia, so it borrows the striker's mass for the step. */
#include "sim/physics/dynamics/contacts.h"
#include "sim/physics/dynamics/solver.h"

/* In metres a second: what closes faster than the first is a blow, and what moves faster than the second is loose. */
#define LEAST_BLOW 0.5f
#define MOST_BRACED_SPEED 0.25f
/* A body this many times heavier than another bears on it even at rest. */
#define OVERBEARING 12.0f
/* The cosine of the angle within which a contact passes a blow on. */
#define IN_LINE 0.9f
/* A blow is followed through this many bodies, and gets extra passes in an island of at most this many. */
enum { LONGEST_LINE = 6, LARGEST_STRUCK_ISLAND = 24 };

static bool is_at_rest(const itg_dynamics *dynamics, int index) {
    const itg_rigid *body = &dynamics->bodies.items[index];
    const itg_motion *motion = &dynamics->motions.items[index];
    return body->effort == ITG_FINE && !body->joints &&
           itg_length(motion->velocity) + itg_length(motion->spin) * body->state->radius < MOST_BRACED_SPEED;
}

/* A blow that fell at the very end of the last step is still to be seen in the contact's force. */
static bool is_violent(const itg_dynamics *dynamics, const itg_body_contact *contact, float mass) {
    const itg_motion *a = &dynamics->motions.items[contact->a], *b = &dynamics->motions.items[contact->b];
    float force = 0;
    for (const itg_contact_point *point = contact->points; point < contact->points + contact->count; point++) {
        itg_vec3 closing =
            itg_sub(itg_velocity_at(a, point->arm), itg_velocity_at(b, itg_add(point->arm, contact->offset)));
        if (itg_dot(closing, contact->normal) > LEAST_BLOW)
            return true;
        force += point->force;
    }
    return force * itg_substep_length(dynamics, ITG_FINE) > LEAST_BLOW * mass;
}

/* `way` is the contact's normal, from the striker. Returns whether anything changed. */
static bool strike(itg_dynamics *dynamics, const itg_body_contact *contact, int from, int to, itg_vec3 way) {
    const itg_rigid *striker = &dynamics->bodies.items[from];
    itg_rigid *body = &dynamics->bodies.items[to];
    if (!striker->dynamic || body->effort != ITG_FINE || striker->state->mass <= body->blow.mass ||
        !is_at_rest(dynamics, to))
        return false;

    float mass = striker->state->mass;
    bool violent = is_violent(dynamics, contact, itg_max(mass, body->state->mass));
    if (!violent && mass <= OVERBEARING * body->state->mass)
        return false;

    body->blow = (itg_blow){.way = way, .mass = mass, .violent = violent};
    return true;
}

/* Hands a blow on to the next body in line, and hands back the news that the line ends at something immovable. */
static bool relay(itg_dynamics *dynamics, const itg_body_contact *contact, int from, int to, itg_vec3 way) {
    itg_blow *blow = &dynamics->bodies.items[from].blow;
    itg_rigid *next = &dynamics->bodies.items[to];
    if (blow->mass == 0 || blow->braced || !contact->touching || itg_dot(blow->way, way) < IN_LINE)
        return false;

    if (!next->dynamic || (next->blow.braced && itg_dot(next->blow.way, way) >= IN_LINE)) {
        blow->braced = true;
        return true;
    }
    if (next->blow.mass >= blow->mass || !is_at_rest(dynamics, to))
        return false;

    next->blow = *blow;
    return true;
}

typedef bool contact_rule(itg_dynamics *dynamics, const itg_body_contact *contact, int from, int to, itg_vec3 way);

static inline bool apply_both_ways(itg_dynamics *dynamics, contact_rule *rule) {
    bool changed = false;
    itg_each (contact, &dynamics->contacts) {
        changed |= rule(dynamics, contact, contact->a, contact->b, contact->normal);
        changed |= rule(dynamics, contact, contact->b, contact->a, itg_negate(contact->normal));
    }
    return changed;
}

/* The forces on it stay as they were, so it weighs no more. */
static void lend_mass(itg_rigid *body, itg_response *response) {
    float share = itg_min(body->state->mass / body->blow.mass, 1);
    response->inverse_mass *= share;
    response->inverse_mass_z *= share;
    response->inverse_inertia = itg_tensor_add_scaled((itg_tensor){0}, response->inverse_inertia, share);
    body->acceleration = itg_scale(body->acceleration, share);
    body->spin_acceleration = itg_scale(body->spin_acceleration, share);
}

void itg_brace_for_blows(itg_dynamics *dynamics) {
    if (!apply_both_ways(dynamics, strike))
        return;
    for (int round = 0; round < 2 * LONGEST_LINE && apply_both_ways(dynamics, relay);)
        round++;

    itg_rigid *bodies = dynamics->bodies.items;
    for (int i = 1; i < dynamics->bodies.count; i++) {
        if (!bodies[i].blow.braced)
            continue;

        lend_mass(&bodies[i], &dynamics->responses.items[i]);
        itg_rigid *root = &bodies[bodies[i].island];
        if (bodies[i].blow.violent && root->members <= LARGEST_STRUCK_ISLAND)
            root->effort = ITG_THOROUGH;
    }
    for (int i = 1; i < dynamics->bodies.count; i++)
        bodies[i].effort = bodies[bodies[i].island].effort;
}
