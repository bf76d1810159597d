/* What the phases of a step share. dynamics.c runs them in the order in which they are declared here.
 *
 * The World's state is the components, the pairs, the contacts and the gravity. All else is rebuilt in every step. */
#pragma once

#include "core/base/jobs.h"
#include "core/base/map.h"
#include "core/scene/world.h"
#include "sim/physics/dynamics/dynamics.h"
#include "sim/physics/dynamics/mass.h"

/* Shapes this near have a contact even at rest, in metres. */
#define ITG_CONTACT_MARGIN 0.02f
/* In metres a second, and radians a second. */
#define ITG_MAX_SPEED 2000.0f
#define ITG_MAX_SPIN 400.0f
/* Where locks leave two bodies less than this share of their freedom to move along a normal, it does not push. */
#define ITG_LEAST_GIVE 0.01f

/* ---- Bodies ---- */

/* The whole `body` component. */
typedef struct {
    itg_body fields;
    uint64_t makeup;        /* a hash of what the mass was measured from */
    uint64_t joints;        /* a hash of what held it in the last step */
    itg_vec3 force, torque; /* applied since the last step */

    itg_affine pose; /* of its node, as the last step left it */
    itg_quat rotation;
    itg_vec3 centre;
    itg_vec3 origin;                     /* of its node: from the centre, along its own axes */
    itg_tensor inertia, inverse_inertia; /* along its own axes */
    float mass, radius, thickness;       /* as in itg_mass */

    float moved;       /* no point of it went farther than this in the last step */
    float rested;      /* for how many seconds it has been still */
    uint32_t revision; /* counts the times that something else has moved or reshaped it */
} itg_body_state;

/* A body's velocity, and how far it has come since the step began. Vector code loads it in rows of eight floats. */
typedef struct {
    itg_vec3 velocity;
    float unused_1;
    itg_vec3 spin; /* radians a second */
    float unused_2;
    itg_vec3 shift;
    float unused_3;
    itg_vec3 turn; /* an axis times an angle */
    float unused_4;
} itg_motion;

/* How finely an island is solved. */
typedef enum { ITG_UNSOLVED, ITG_COARSE, ITG_FINE, ITG_THOROUGH } itg_effort;

/* The heaviest thing that bears on a body at rest in this step, directly or through others. */
typedef struct {
    itg_vec3 way;
    float mass;   /* zero for none */
    bool violent; /* it is landing, and not just lying there */
    bool braced;  /* something immovable is behind the body */
} itg_blow;

/* An active body during a step. The first of them stands for all that is no body, and has no state. */
typedef struct {
    itg_body_state *state;
    itg_node node;
    itg_vec3 acceleration, spin_acceleration;
    int first_part, part_count;
    int depth; /* how many bodies are above it */
    uint64_t joints;

    int assembly; /* the lowest of the bodies that joints alone tie it to */
    int island;   /* another body of its island; once they are all found, its root */
    int members;  /* of a root: how many bodies its island has */
    itg_effort effort;
    itg_blow blow;
    bool dynamic;
    bool held;               /* a contact or a joint has acted on it */
    bool restless, delicate; /* a root gathers these for its island */
} itg_rigid;

/* ---- Contacts. Vector code loads these, too, in rows of eight floats. ---- */

typedef struct {
    itg_vec3 arm; /* from a's centre */
    float separation;
    float force;  /* along the normal, at the end of the last step */
    float pushed; /* above zero if it pushed at any time in that step */
    uint32_t feature, unused;
} itg_contact_point;

/* One manifold of two colliders. */
typedef struct {
    itg_vec3 normal; /* from a to b */
    float friction;
    itg_vec3 offset; /* added to an arm from a's centre, it gives the arm from b's */
    float restitution;

    itg_vec3 grip; /* the arm at which friction acts */
    float twist;   /* the torque of friction about the normal */
    itg_vec3 drag; /* the force of friction on b */
    int32_t count;

    itg_contact_point points[ITG_MANIFOLD_POINTS];

    int32_t a, b; /* the bodies, in this step */
    int32_t piece;
    bool touching;
    bool hidden; /* by a neighbour's surface, and so not solved */
    bool unused[2];
} itg_body_contact;

/* Two colliders whose bounds touch. Their contacts follow those of the pair before. */
typedef struct {
    uint64_t keys;  /* a's in the upper half */
    uint64_t stamp; /* changes when anything but the solver moves or reshapes either */
    /* With no contacts, they are at least this far apart. With some, they may move this far before those are stale. */
    float slack;
    int32_t count;
} itg_body_pair;

typedef ITG_ARRAY(itg_body_pair) itg_body_pairs;
typedef ITG_ARRAY(itg_body_contact) itg_body_contacts;

/* What the pairs need to know of one proxy, packed tight. */
typedef struct {
    uint64_t step; /* in which it was filled in */
    uint64_t stamp;
    uint32_t key;
    int body;
    int ground;        /* of a mover: the body that it stands on */
    int first_footing; /* one more than the index of a contact with what its body cannot move, or 0 */
    float moved;
    float swing;     /* how far turning may take a point of it in this step */
    itg_vec3 travel; /* how far its centre may go */
    itg_vec3 centre;
    float thickness;
    bool jointed, leaves_plane;
} itg_side;

/* What two convex proxies that are near were found to have, by whichever thread, before their turn came. */
typedef struct {
    bool found;
    int count;
    itg_manifold manifold;
} itg_early_manifold;

/* A contact that may bounce, with its points as they were before the solver. */
typedef struct {
    itg_body_contact *contact;
    float
        impact_squared[ITG_MANIFOLD_POINTS]; /* the square of the speed at which each would land; zero for a slow one */
    float acceleration;                      /* at which they close */
} itg_bounce;

/* ---- The system ---- */

typedef struct itg_joint_link itg_joint_link;
typedef struct itg_solver itg_solver;

typedef struct {
    itg_world *world;
    itg_physics *physics;
    itg_jobs *jobs;
    float dt;
    uint64_t step;

    itg_body_pairs pairs, old_pairs;
    itg_body_contacts contacts, old_contacts;
    ITG_ARRAY(itg_vec3) gravity; /* one item: that of the last step */

    /* Indexed alike. */
    ITG_ARRAY(itg_rigid) bodies;
    ITG_ARRAY(itg_motion) motions;
    ITG_ARRAY(itg_response) responses;

    ITG_ARRAY(int) body_in_slot;
    ITG_ARRAY(const itg_proxy *) parts;
    ITG_ARRAY(itg_side) sides;            /* by proxy */
    ITG_ARRAY(itg_value_pair) contact_of; /* each contact's proxies */
    ITG_ARRAY(int) next_footing;          /* by contact: the same proxy's next, counted as first_footing is */
    ITG_ARRAY(itg_early_manifold) early;  /* by near pair; empty with one thread */
    ITG_ARRAY(itg_bounce) bounces;
    ITG_ARRAY(itg_joint_link) joints;
    itg_map joined; /* the pairs of slots that joints keep from colliding */

    itg_solver *solver;
} itg_dynamics;

/* The index of the active body on a node, or 0. */
static inline int itg_body_index(const itg_dynamics *dynamics, itg_node node) {
    return dynamics->body_in_slot.items[node.slot];
}

/* Starts its time at rest afresh, which wakes its island. */
static inline void itg_rouse(itg_body_state *state) {
    state->rested = 0;
}

/* The origin, for what is no body. */
static inline itg_vec3 itg_centre_of(const itg_rigid *body) {
    return body->state ? body->state->centre : (itg_vec3){0};
}

static inline itg_vec3 itg_velocity_at(const itg_motion *motion, itg_vec3 arm) {
    return itg_add(motion->velocity, itg_cross(motion->spin, arm));
}

/* An impulse, and its moment about the centre. */
static inline void itg_kick(itg_dynamics *dynamics, int body, itg_vec3 linear, itg_vec3 angular) {
    const itg_response *response = &dynamics->responses.items[body];
    itg_motion *motion = &dynamics->motions.items[body];
    motion->velocity = itg_add(motion->velocity, itg_respond(response, linear));
    motion->spin = itg_add(motion->spin, itg_tensor_apply(&response->inverse_inertia, angular));
}

/* ---- The phases ---- */

void itg_gather_bodies(itg_dynamics *dynamics);
void itg_gather_joints(itg_dynamics *dynamics);
void itg_find_assemblies(itg_dynamics *dynamics);
void itg_find_contacts(itg_dynamics *dynamics);
void itg_find_islands(itg_dynamics *dynamics);
void itg_hide_seams(itg_dynamics *dynamics);
void itg_expect_bounces(itg_dynamics *dynamics);
void itg_brace_for_blows(itg_dynamics *dynamics);
void itg_solve(itg_dynamics *dynamics);
void itg_bounce_contacts(itg_dynamics *dynamics);
void itg_drop_overflows(itg_dynamics *dynamics);
void itg_report_contacts(itg_dynamics *dynamics);
void itg_fly_free_bodies(itg_dynamics *dynamics);
void itg_stop_at_walls(itg_dynamics *dynamics);
void itg_lift_sunk_corners(itg_dynamics *dynamics);
void itg_place_bodies(itg_dynamics *dynamics);
