/* An island is the dynamic bodies that contacts and joints tie together. It sleeps, wakes and is solved as one. */
#include "sim/physics/dynamics/joints.h"

/* How long every body of an island must lie still before it sleeps, in seconds. */
#define TIME_TO_SLEEP 0.5f
/* Few substeps do for a large heap, whose bodies prop each other up. A stack would sway on them, and joints and unequal
 * masses would give. */
#define COARSE_MASS_RATIO 12.0f
enum { SMALLEST_HEAP = 256 };

static itg_rigid *root_of(itg_rigid *bodies, int index) {
    while (bodies[index].island != index)
        index = bodies[index].island = bodies[bodies[index].island].island;
    return &bodies[index];
}

static bool is_moving(const itg_motion *motion) {
    return !itg_vec3_zero(motion->velocity) || !itg_vec3_zero(motion->spin);
}

static void tie(itg_dynamics *dynamics, int a, int b, bool delicate) {
    itg_rigid *bodies = dynamics->bodies.items;
    if (bodies[a].dynamic && bodies[b].dynamic) {
        int first = root_of(bodies, a)->island, second = root_of(bodies, b)->island;
        bodies[itg_maxi(first, second)].island = itg_mini(first, second);
    } else if (is_moving(&dynamics->motions.items[bodies[a].dynamic ? b : a])) {
        bodies[a].restless = bodies[b].restless = true;
    }

    bodies[a].delicate |= delicate;
    bodies[b].delicate |= delicate;
}

/* Islands begin as these, and contacts then tie them further. */
void itg_find_assemblies(itg_dynamics *dynamics) {
    itg_each (joint, &dynamics->joints)
        tie(dynamics, joint->ends[0].body, joint->ends[1].body, true);
    for (int i = 1; i < dynamics->bodies.count; i++)
        dynamics->bodies.items[i].assembly = root_of(dynamics->bodies.items, i)->island;
}

static bool masses_differ(const itg_dynamics *dynamics, const itg_body_contact *contact) {
    float a = dynamics->responses.items[contact->a].inverse_mass,
          b = dynamics->responses.items[contact->b].inverse_mass;
    return itg_min(a, b) > 0 && itg_max(a, b) > COARSE_MASS_RATIO * itg_min(a, b);
}

/* Gathers at each root what its island needs. */
static void poll_islands(itg_dynamics *dynamics) {
    itg_rigid *bodies = dynamics->bodies.items;
    for (int i = 1; i < dynamics->bodies.count; i++) {
        itg_rigid *root = root_of(bodies, i);
        const itg_body_state *state = bodies[i].state;
        root->restless |= bodies[i].restless || !state->fields.can_sleep || state->rested < TIME_TO_SLEEP;
        root->delicate |= bodies[i].delicate;
        root->members++;
    }
}

static itg_effort effort_for(const itg_rigid *root) {
    return root->delicate || root->members < SMALLEST_HEAP ? ITG_FINE : ITG_COARSE;
}

static void put_to_sleep(itg_body *fields, itg_motion *motion) {
    fields->velocity = fields->angular_velocity = (itg_vec3){0};
    *motion = (itg_motion){0};
}

void itg_find_islands(itg_dynamics *dynamics) {
    itg_each (contact, &dynamics->contacts)
        tie(dynamics, contact->a, contact->b, masses_differ(dynamics, contact));
    poll_islands(dynamics);

    itg_rigid *bodies = dynamics->bodies.items;
    for (int i = 1; i < dynamics->bodies.count; i++) {
        const itg_rigid *root = root_of(bodies, i);
        bodies[i].island = root->island;
        itg_body *fields = &bodies[i].state->fields;
        fields->sleeping = bodies[i].dynamic && !root->restless;
        bodies[i].effort = bodies[i].dynamic && root->restless ? effort_for(root) : ITG_UNSOLVED;
        if (fields->sleeping)
            put_to_sleep(fields, &dynamics->motions.items[i]);
    }
}
