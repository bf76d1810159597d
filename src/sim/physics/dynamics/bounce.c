/* Restitution. The solver stops bodies dead where they meet; afterwards they are given the speed to part at. That comes
 * from the energy that they met with, so a ball rises to the right height wherever in a step it lands. */
#include "sim/physics/dynamics/contacts.h"

/* What lands slower than this stays down, in metres a second. */
#define LEAST_BOUNCE 0.3f
enum { ITERATIONS = 16 };

static float closing_speed(const itg_dynamics *dynamics, const itg_body_contact *contact, itg_vec3 arm) {
    itg_vec3 of_a = itg_velocity_at(&dynamics->motions.items[contact->a], arm);
    itg_vec3 of_b = itg_velocity_at(&dynamics->motions.items[contact->b], itg_add(arm, contact->offset));
    return itg_dot(itg_sub(of_a, of_b), contact->normal);
}

static void expect_bounce(itg_dynamics *dynamics, itg_body_contact *contact) {
    const itg_rigid *a = &dynamics->bodies.items[contact->a], *b = &dynamics->bodies.items[contact->b];
    itg_bounce bounce = {contact, .acceleration = itg_dot(itg_sub(a->acceleration, b->acceleration), contact->normal)};
    bool fast = false;
    for (int i = 0; i < contact->count; i++) {
        float speed = closing_speed(dynamics, contact, contact->points[i].arm);
        float squared = speed * speed + 2 * bounce.acceleration * contact->points[i].separation;
        if (speed > 0 && squared > LEAST_BOUNCE * LEAST_BOUNCE) {
            bounce.impact_squared[i] = squared;
            fast = true;
        }
    }
    if (fast)
        itg_push(&dynamics->bounces, bounce);
}

void itg_expect_bounces(itg_dynamics *dynamics) {
    dynamics->bounces.count = 0;
    itg_each (contact, &dynamics->contacts)
        if (contact->restitution > 0 && itg_contact_body(dynamics, contact)->effort != ITG_UNSOLVED)
            expect_bounce(dynamics, contact);
}

/* How fast one body's point moves along `normal` for each unit of impulse there. */
static float give(const itg_response *response, itg_vec3 arm, itg_vec3 normal) {
    itg_vec3 lever = itg_cross(arm, normal);
    return itg_dot(normal, itg_respond(response, normal)) +
           itg_dot(lever, itg_tensor_apply(&response->inverse_inertia, lever));
}

/* Returns the impulse that it applied, which is at least `least`. */
static float part_at(itg_dynamics *dynamics, const itg_body_contact *contact, itg_vec3 arm, float speed, float least) {
    const itg_response *a = &dynamics->responses.items[contact->a], *b = &dynamics->responses.items[contact->b];
    itg_vec3 arm_b = itg_add(arm, contact->offset);
    float both = give(a, arm, contact->normal) + give(b, arm_b, contact->normal);
    if (!(both > ITG_LEAST_GIVE * (a->inverse_mass + b->inverse_mass)))
        return 0;

    float impulse = itg_max((closing_speed(dynamics, contact, arm) + speed) / both, least);
    itg_vec3 push = itg_scale(contact->normal, impulse);
    itg_kick(dynamics, contact->a, itg_negate(push), itg_cross(push, arm));
    itg_kick(dynamics, contact->b, push, itg_cross(arm_b, push));
    return impulse;
}

/* A point that ends the step short of the surface needs less speed to reach the same height. */
static float rebound_speed(const itg_bounce *bounce, int point) {
    float restitution = bounce->contact->restitution, gap = bounce->contact->points[point].separation;
    return sqrtf(
        itg_max(restitution * restitution * bounce->impact_squared[point] - 2 * bounce->acceleration * gap, 0));
}

static void bounce_contact(itg_dynamics *dynamics, const itg_bounce *bounce) {
    itg_body_contact *contact = bounce->contact;
    float impulses[ITG_MANIFOLD_POINTS] = {0};
    for (int pass = 0; pass < (contact->count > 1 ? ITERATIONS : 1); pass++) {
        for (int i = 0; i < contact->count; i++) {
            const itg_contact_point *point = &contact->points[i];
            if (bounce->impact_squared[i] > 0 && (point->pushed > 0 || point->separation < ITG_GRAZE))
                impulses[i] += part_at(dynamics, contact, point->arm, rebound_speed(bounce, i), -impulses[i]);
        }
    }

    /* They are parting, so the next step must not begin by pushing them again. */
    for (int i = 0; i < contact->count; i++)
        contact->points[i].force = 0;
    contact->drag = (itg_vec3){0};
    contact->twist = 0;
}

void itg_bounce_contacts(itg_dynamics *dynamics) {
    itg_each (bounce, &dynamics->bounces)
        if (itg_contact_pushed(bounce->contact))
            bounce_contact(dynamics, bounce);
}
