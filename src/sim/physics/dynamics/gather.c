/* The start of a step: lists the active bodies, and takes in whatever was done to them since the last one. */
#include "core/base/hash.h"
#include "integral/physics.h"
#include "sim/physics/dynamics/pose.h"
#include "sim/physics/dynamics/state.h"

static uint64_t bits_of(float a, float b) {
    float both[2] = {a, b};
    uint64_t bits;
    memcpy(&bits, both, sizeof bits);
    return bits;
}

/* Lists the body's parts, and returns a hash of all that its mass and its contacts depend on, but for its pose. */
static uint64_t gather_parts(itg_dynamics *dynamics, itg_rigid *body, bool *disturbed) {
    const itg_body *fields = &body->state->fields;
    uint64_t makeup = itg_scramble(bits_of(fields->mass, fields->density)) + fields->kinematic + body->node.serial * 2;

    body->first_part = dynamics->parts.count;
    for (const itg_proxy *part = NULL; (part = itg_next_part(dynamics->world, dynamics->physics, body->node, part));) {
        const itg_collider *collider = &part->collider;
        makeup = itg_scramble(makeup + part->form + part->key) + bits_of(collider->friction, collider->restitution);
        makeup = itg_scramble(makeup) + collider->one_way;
        if (!itg_same_node(part->node, body->node) && itg_physics_disturbed(dynamics->physics, part))
            *disturbed = true;
        itg_push(&dynamics->parts, part);
    }
    body->part_count = dynamics->parts.count - body->first_part;
    return makeup;
}

static void remeasure(const itg_dynamics *dynamics, itg_node node, itg_body_state *state) {
    itg_mass mass = itg_measure_body(dynamics->world, dynamics->physics, node, &state->fields);
    state->rotation = itg_rigid_rotation(dynamics->world, node);
    itg_quat back = itg_quat_inverse(state->rotation);

    state->centre = mass.centre;
    state->origin = itg_rotate(back, itg_sub(state->pose.origin, mass.centre));
    state->inertia = itg_tensor_turned(&mass.inertia, back);
    state->inverse_inertia = itg_tensor_inverse(&state->inertia);
    state->mass = mass.mass;
    state->radius = mass.radius;
    state->thickness = mass.thickness;
    state->revision++;
    itg_rouse(state);
}

static void follow_edits(itg_dynamics *dynamics, itg_rigid *body) {
    itg_body_state *state = body->state;
    bool disturbed = false;
    uint64_t makeup = gather_parts(dynamics, body, &disturbed);
    itg_affine pose = itg_world_matrix(dynamics->world, body->node);
    if (!disturbed && makeup == state->makeup && itg_same_pose(&pose, &state->pose))
        return;

    state->makeup = makeup;
    state->pose = pose;
    remeasure(dynamics, body->node, state);
}

static itg_motion motion_of(const itg_body *fields) {
    itg_vec3 velocity = itg_vec3_finite(fields->velocity) ? fields->velocity : (itg_vec3){0};
    itg_vec3 degrees = itg_vec3_finite(fields->angular_velocity) ? fields->angular_velocity : (itg_vec3){0};
    if (fields->plane)
        velocity.z = degrees.x = degrees.y = 0;
    if (fields->lock_rotation)
        degrees = (itg_vec3){0};
    return (itg_motion){.velocity = itg_limit_length(velocity, ITG_MAX_SPEED),
                        .spin = itg_limit_length(itg_scale(degrees, (float)itg_radians(1)), ITG_MAX_SPIN)};
}

/* Uses up the forces that were applied to it. */
static void accelerate(itg_rigid *body, const itg_response *response, itg_vec3 gravity, float dt) {
    itg_body_state *state = body->state;
    itg_vec3 force = itg_add_scaled(state->force, gravity, state->fields.gravity_scale * state->mass);
    body->acceleration = itg_limit_length(itg_respond(response, force), ITG_MAX_SPEED / dt);
    body->spin_acceleration =
        itg_limit_length(itg_tensor_apply(&response->inverse_inertia, state->torque), ITG_MAX_SPIN / dt);
    state->force = state->torque = (itg_vec3){0};
}

static int bodies_above(const itg_world *world, itg_node node) {
    int count = 0;
    while ((node = itg_nearest_body(world, itg_parent(world, node))).slot)
        count++;
    return count;
}

static void add_body(itg_dynamics *dynamics, itg_node node, itg_body_state *state, itg_vec3 gravity) {
    int index = dynamics->bodies.count++;
    itg_rigid *body = &dynamics->bodies.items[index];
    *body = (itg_rigid){.state = state, .node = node, .island = index, .dynamic = !state->fields.kinematic};
    body->depth = bodies_above(dynamics->world, node);
    dynamics->body_in_slot.items[node.slot] = index;
    follow_edits(dynamics, body);

    itg_motion motion = motion_of(&state->fields);
    if (state->fields.sleeping && !(itg_vec3_zero(motion.velocity) && itg_vec3_zero(motion.spin)))
        itg_rouse(state);
    dynamics->motions.items[index] = motion;

    itg_tensor inverse_inertia = itg_tensor_turned(&state->inverse_inertia, state->rotation);
    dynamics->responses.items[index] = itg_response_of(&state->fields, state->mass, &inverse_inertia);
    accelerate(body, &dynamics->responses.items[index], gravity, dynamics->dt);
}

static void forget_bodies(itg_dynamics *dynamics, int room) {
    itg_each (body, &dynamics->bodies)
        dynamics->body_in_slot.items[body->node.slot] = 0;
    itg_set_count(&dynamics->body_in_slot, itg_maxi(itg_slot_limit(dynamics->world), dynamics->body_in_slot.count));

    itg_set_count(&dynamics->motions, room + 1);
    itg_set_count(&dynamics->responses, room + 1);
    itg_set_count(&dynamics->bodies, room + 1);
    dynamics->bodies.count = 1;
    dynamics->bodies.items[0] = (itg_rigid){0};
    dynamics->parts.count = 0;
}

/* Sleeping bodies would not notice a new gravity by themselves. */
static void follow_gravity(itg_dynamics *dynamics, itg_vec3 gravity) {
    itg_set_count(&dynamics->gravity, 1);
    if (!itg_vec3_equal(dynamics->gravity.items[0], gravity))
        for (int i = 1; i < dynamics->bodies.count; i++)
            itg_rouse(dynamics->bodies.items[i].state);
    dynamics->gravity.items[0] = gravity;
}

void itg_gather_bodies(itg_dynamics *dynamics) {
    itg_world *world = dynamics->world;
    itg_components all = itg_all(world, &itg_body_type);
    itg_body_state *states = all.items;
    forget_bodies(dynamics, all.count);

    itg_vec3 gravity = itg_world_settings(world)->gravity;
    for (int i = 0; i < all.count; i++) {
        itg_node node = all.nodes[i];
        if (itg_active(world, node) && !itg_on_screen(world, node) && !itg_get(world, node, &itg_mover_type))
            add_body(dynamics, node, &states[i], gravity);
    }
    dynamics->motions.count = dynamics->bodies.count;
    follow_gravity(dynamics, gravity);
}
