/* The `body` component, and what games do to it between steps. */
#include "sim/physics/dynamics/state.h"

#define MOST_FORCE 1e15f

_Static_assert(offsetof(itg_body_state, makeup) == sizeof(itg_body) &&
                   sizeof(itg_body_state) == offsetof(itg_body_state, revision) + sizeof(uint32_t),
               "a component has no padding");

static const itg_field body_fields[] = {
    ITG_FIELD(itg_body, mass, ITG_FLOAT, .min = 0, .max = 1e9f,
              .doc = "In kilograms. Zero takes it from the colliders' volume and the density."),
    ITG_FIELD(itg_body, density, ITG_FLOAT, .positive = true, .max = 1e9f,
              .doc = "Kilograms a cubic metre. It counts only while the mass is zero."),
    ITG_FIELD(itg_body, velocity, ITG_VEC3, .min = -1e9f, .max = 1e9f,
              .doc = "Of its centre of mass, in metres a second."),
    ITG_FIELD(itg_body, angular_velocity, ITG_VEC3, .min = -1e9f, .max = 1e9f,
              .doc = "Degrees a second about each of the world's axes."),
    ITG_FIELD(itg_body, gravity_scale, ITG_FLOAT, .min = -1e6f, .max = 1e6f, .doc = "Multiplies the game's gravity."),
    ITG_FIELD(itg_body, damping, ITG_FLOAT, .min = 0, .max = 1e6f,
              .doc = "Slows it: speed decays as exp(-damping * seconds)."),
    ITG_FIELD(itg_body, angular_damping, ITG_FLOAT, .min = 0, .max = 1e6f, .doc = "Slows its turning likewise."),
    ITG_FIELD(itg_body, kinematic, ITG_BOOL,
              .doc = "Moves by its velocity alone. It carries and pushes other bodies, and nothing stops it."),
    ITG_FIELD(itg_body, plane, ITG_BOOL, .doc = "Keeps it to the XY plane, turning only about Z."),
    ITG_FIELD(itg_body, lock_rotation, ITG_BOOL, .doc = "Keeps it from turning."),
    ITG_FIELD(itg_body, can_sleep, ITG_BOOL, .doc = "Lets it stop being simulated while it lies still."),
    ITG_FIELD(itg_body, sleeping, ITG_BOOL, .read_only = true, .doc = "Whether it is asleep."),
};

static void wake(itg_body_state *state) {
    state->fields.sleeping = false;
    itg_rouse(state);
}

static void body_activated(itg_world *world, itg_node node) {
    wake(itg_get(world, node, &itg_body_type));
}

static void body_changed(itg_world *world, itg_node node, const void *before) {
    (void)before;
    body_activated(world, node);
}

const itg_component_type itg_body_type = {
    .name = "body",
    .doc = "A rigid body, made of the solid colliders on its node and below. It falls, slides, rolls and bounces.",
    .size = sizeof(itg_body_state),
    .travels = true,
    .defaults = &(const itg_body_state){.fields = {.density = 1, .gravity_scale = 1, .can_sleep = true}},
    ITG_FIELDS(body_fields),
    .activated = body_activated,
    .changed = body_changed,
};

/* Afresh, rather than from the last step: the body may have been edited since, and reading must change nothing. */
static itg_mass measure(itg_world *world, itg_node node) {
    const itg_body *body = itg_get(world, node, &itg_body_type);
    return body ? itg_measure_body(world, itg_physics_of(world), node, body) : (itg_mass){0};
}

float itg_body_mass(itg_world *world, itg_node body) {
    return measure(world, body).mass;
}

itg_vec3 itg_body_centre(itg_world *world, itg_node body) {
    return measure(world, body).centre;
}

itg_vec3 itg_body_velocity_at(itg_world *world, itg_node body, itg_vec3 point) {
    const itg_body *fields = itg_get(world, body, &itg_body_type);
    if (!fields)
        return (itg_vec3){0};

    itg_vec3 spin = itg_scale(fields->angular_velocity, (float)itg_radians(1));
    return itg_add(fields->velocity, itg_cross(spin, itg_sub(point, itg_body_centre(world, body))));
}

void itg_wake(itg_world *world, itg_node body) {
    itg_body_state *state = itg_get(world, body, &itg_body_type);
    if (!state)
        return;
    wake(state);
    itg_world_touch(world);
}

/* The body, woken, if it can be pushed so. */
static itg_body_state *ready_to_push(itg_world *world, itg_node node, itg_vec3 linear, itg_vec3 angular) {
    itg_body_state *state = itg_get(world, node, &itg_body_type);
    if (!state || state->fields.kinematic || !itg_vec3_finite(linear) || !itg_vec3_finite(angular))
        return NULL;
    itg_wake(world, node);
    return state;
}

/* Each part is held below a size whose square would overflow. */
static itg_vec3 bounded(itg_vec3 v) {
    itg_vec3 most = {MOST_FORCE, MOST_FORCE, MOST_FORCE};
    return itg_lower(itg_upper(v, itg_negate(most)), most);
}

static void add_force(itg_world *world, itg_node node, itg_vec3 force, itg_vec3 torque) {
    itg_body_state *state = ready_to_push(world, node, force, torque);
    if (!state)
        return;
    state->force = bounded(itg_add(state->force, force));
    state->torque = bounded(itg_add(state->torque, torque));
}

static void add_impulse(itg_world *world, itg_node node, const itg_mass *mass, itg_vec3 linear, itg_vec3 angular) {
    itg_body_state *state = ready_to_push(world, node, linear, angular);
    if (!state)
        return;

    itg_body *body = &state->fields;
    itg_tensor inverse_inertia = itg_tensor_inverse(&mass->inertia);
    itg_response response = itg_response_of(body, mass->mass, &inverse_inertia);
    itg_vec3 spin = bounded(itg_tensor_apply(&response.inverse_inertia, bounded(angular)));
    body->velocity = itg_limit_length(bounded(itg_add(body->velocity, itg_respond(&response, linear))), ITG_MAX_SPEED);
    body->angular_velocity = itg_limit_length(itg_add_scaled(body->angular_velocity, spin, (float)itg_degrees(1)),
                                              (float)itg_degrees(ITG_MAX_SPIN));
}

void itg_apply_force(itg_world *world, itg_node body, itg_vec3 force) {
    add_force(world, body, force, (itg_vec3){0});
}

void itg_apply_force_at(itg_world *world, itg_node body, itg_vec3 force, itg_vec3 point) {
    add_force(world, body, force, itg_cross(itg_sub(point, itg_body_centre(world, body)), force));
}

void itg_apply_torque(itg_world *world, itg_node body, itg_vec3 torque) {
    add_force(world, body, (itg_vec3){0}, torque);
}

void itg_apply_impulse(itg_world *world, itg_node body, itg_vec3 impulse) {
    itg_mass mass = measure(world, body);
    add_impulse(world, body, &mass, impulse, (itg_vec3){0});
}

void itg_apply_impulse_at(itg_world *world, itg_node body, itg_vec3 impulse, itg_vec3 point) {
    itg_mass mass = measure(world, body);
    add_impulse(world, body, &mass, impulse, itg_cross(itg_sub(point, mass.centre), impulse));
}

void itg_apply_angular_impulse(itg_world *world, itg_node body, itg_vec3 impulse) {
    itg_mass mass = measure(world, body);
    add_impulse(world, body, &mass, (itg_vec3){0}, impulse);
}
