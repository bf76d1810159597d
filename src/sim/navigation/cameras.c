/* First-person, flight and orbit cameras. They live here rather than beside `camera`, as they need collision. */
#include "integral/cameras.h"

#include "integral/physics.h"
#include "sim/content/camera.h"

#define ZOOM_RATE 8.0f         /* of the logarithm of the distance, a second: a notch of the wheel is about an eighth */
#define RECOVERY_SECONDS 0.25f /* for an orbit to ease back out once a wall has passed */

static const itg_vec3 right = {1, 0, 0}, up = {0, 1, 0}, back = {0, 0, 1};

/* ---- What they share ---- */

static bool is_heeded(const itg_world *world, itg_node node) {
    itg_node showing[ITG_MAX_VIEWS];
    for (int i = itg_showing_cameras(world, showing) - 1; i >= 0; i--)
        if (itg_same_node(showing[i], node))
            return true;
    return !itg_get(world, node, &itg_camera_type);
}

static float action(const itg_world *world, const itg_camera_control *control, const char *name) {
    return itg_action_value(world, control->player, itg_action_find(world, name, NULL));
}

/* Degrees to the right, and up. */
static itg_vec2 look(const itg_world *world, const itg_camera_control *control, float dt) {
    itg_vec2 wish = {action(world, control, "look_x"), action(world, control, "look_y")};
    return itg_scale2(wish, control->turn_speed * dt);
}

/* The share of a difference that is left after a tick. */
static float decay(float dt, float seconds) {
    return seconds > 0 ? (float)itg_exp(-(double)dt / seconds) : 0;
}

static const itg_field control_fields[] = {
    ITG_FIELD(itg_camera_control, player, ITG_INT, .min = 0, .max = ITG_MAX_PLAYERS,
              .doc = "Whose actions steer it. With zero, nobody's do."),
    ITG_FIELD(itg_camera_control, turn_speed, ITG_FLOAT, .min = 0, .max = 1e4f,
              .doc = "Degrees a second with a stick at full tilt, and degrees for 1000 points of the mouse."),
};

const itg_component_type itg_camera_control_type = {
    .name = "camera_control",
    .doc = "What the first-person, flight and orbit cameras share. Bare, it does nothing.",
    .size = sizeof(itg_camera_control),
    .defaults = &(const itg_camera_control){.player = 1, .turn_speed = 150},
    ITG_FIELDS(control_fields),
};

/* ---- First person ---- */

/* The nodes' rotations are the only state, so a script or a turning platform may turn them too. */
static void look_around(itg_world *world, itg_node node, float dt) {
    const itg_first_person_camera *camera = itg_get(world, node, &itg_first_person_camera_type);
    itg_vec2 turn = is_heeded(world, node) ? look(world, &camera->control, dt) : itg_v2(0, 0);

    if (turn.y != 0) {
        itg_quat rotation = itg_local(world, node).rotation;
        float pitch = (float)itg_degrees(itg_atan2(-itg_rotate(rotation, back).y, itg_rotate(rotation, up).y));
        float change = itg_clamp(pitch + turn.y, -camera->max_pitch, camera->max_pitch) - pitch;
        itg_set_rotation(world, node, itg_quat_normalize(itg_quat_mul(rotation, itg_quat_from_axis(right, change))));
    }
    if (turn.x != 0) {
        itg_node parent = itg_parent(world, node), body = itg_get(world, parent, &itg_mover_type) ? parent : node;
        itg_quat turned = itg_quat_mul(itg_quat_from_axis(up, -turn.x), itg_local(world, body).rotation);
        itg_set_rotation(world, body, itg_quat_normalize(turned));
    }
}

static const itg_field first_person_fields[] = {
    ITG_FIELD(itg_first_person_camera, max_pitch, ITG_FLOAT, .min = 0, .max = 90,
              .doc = "How many degrees it can look up or down."),
};

const itg_component_type itg_first_person_camera_type = {
    .name = "first_person_camera",
    .doc = "Looks around with `look_x` and `look_y`. A parent that has a mover takes the turn to left and right.",
    .size = sizeof(itg_first_person_camera),
    .base = &itg_camera_control_type,
    .defaults = &(const itg_first_person_camera){.max_pitch = 89},
    ITG_FIELDS(first_person_fields),
    .update = look_around,
};

/* ---- Flight ---- */

/* One turn about one of its own axes, so no attitude is special. */
static void steer(itg_world *world, itg_node node, const itg_flight_camera *camera, float dt) {
    itg_vec2 turn = look(world, &camera->control, dt);
    itg_vec3 spin = {turn.y, -turn.x, -action(world, &camera->control, "roll") * camera->roll_speed * dt};
    if (itg_length(spin) == 0)
        return;

    itg_quat change = itg_quat_from_axis(itg_normalize(spin), itg_length(spin));
    itg_set_rotation(world, node, itg_quat_normalize(itg_quat_mul(itg_local(world, node).rotation, change)));
}

static itg_vec3 thrust(const itg_world *world, itg_node node, const itg_flight_camera *camera) {
    const itg_camera_control *control = &camera->control;
    itg_vec3 wish = {action(world, control, "move_x"), action(world, control, "rise"),
                     -action(world, control, "move_y")};
    itg_affine pose = itg_world_matrix(world, node);
    return itg_rotate(itg_affine_decompose(&pose).rotation,
                      itg_scale(wish, camera->speed / itg_max(itg_length(wish), 1)));
}

static void fly(itg_world *world, itg_node node, float dt) {
    itg_flight_camera *camera = itg_get(world, node, &itg_flight_camera_type);
    itg_vec3 goal = {0, 0, 0};
    if (is_heeded(world, node)) {
        steer(world, node, camera, dt);
        goal = thrust(world, node, camera);
    }

    camera->velocity = itg_mix(goal, camera->velocity, decay(dt, camera->smoothing));
    if (itg_length(itg_sub(camera->velocity, goal)) < 1e-3f)
        camera->velocity = goal;

    itg_mover *mover = itg_get(world, node, &itg_mover_type);
    if (mover)
        mover->velocity = camera->velocity;
    else if (itg_length(camera->velocity) > 0)
        itg_set_world_position(world, node, itg_add_scaled(itg_world_position(world, node), camera->velocity, dt));
}

static const itg_field flight_fields[] = {
    ITG_FIELD(itg_flight_camera, speed, ITG_FLOAT, .min = 0, .max = 1e6f, .doc = "Its top speed, in metres a second."),
    ITG_FIELD(itg_flight_camera, roll_speed, ITG_FLOAT, .min = 0, .max = 1e4f, .doc = "In degrees a second."),
    ITG_FIELD(itg_flight_camera, smoothing, ITG_FLOAT, .min = 0,
              .doc = "The seconds in which it gains 63% of the speed asked for. Zero starts and stops at once."),
    ITG_FIELD(itg_flight_camera, velocity, ITG_VEC3, .read_only = true, .doc = "In metres a second."),
};

const itg_component_type itg_flight_camera_type = {
    .name = "flight_camera",
    .doc = "Flies along and about all three of its own axes. With a mover on its node, it collides.",
    .size = sizeof(itg_flight_camera),
    .base = &itg_camera_control_type,
    .defaults = &(const itg_flight_camera){.speed = 8, .roll_speed = 90, .smoothing = 0.15f},
    ITG_FIELDS(flight_fields),
    .update = fly,
};

/* ---- Orbit ---- */

static void turn_orbit(itg_world *world, itg_node node, float dt) {
    itg_orbit_camera *camera = itg_get(world, node, &itg_orbit_camera_type);
    if (!is_heeded(world, node))
        return;

    itg_vec2 turn = look(world, &camera->control, dt);
    float zoom = (float)itg_exp(-action(world, &camera->control, "zoom") * ZOOM_RATE * dt);
    camera->yaw = remainderf(camera->yaw - turn.x, 360);
    camera->pitch = itg_clamp(camera->pitch + turn.y, camera->min_pitch, camera->max_pitch);
    if (zoom != 1)
        camera->distance = itg_clamp(camera->distance * zoom, camera->min_distance, camera->max_distance);
}

/* A wall pulls it in at once, as it must never see through one. */
static void place_orbit(itg_world *world, itg_node node, float dt) {
    itg_orbit_camera *camera = itg_get(world, node, &itg_orbit_camera_type);
    itg_node target = itg_follow(world, camera->target);
    itg_vec3 pivot = itg_add(itg_world_position(world, target), camera->offset);
    itg_quat rotation = itg_quat_mul(itg_quat_from_axis(up, camera->yaw), itg_quat_from_axis(right, camera->pitch));
    itg_vec3 away = itg_rotate(rotation, back);

    itg_hit wall = {.distance = camera->distance};
    if (camera->clearance > 0)
        itg_shapecast(world, (itg_probe){.position = pivot, .radius = camera->clearance}, away, camera->distance,
                      (itg_filter){.ignore = target}, &wall);

    float easing = camera->pulled_in > 1e-3f ? camera->pulled_in * decay(dt, RECOVERY_SECONDS) : 0;
    camera->pulled_in = itg_clamp(easing, camera->distance - wall.distance, camera->distance);
    itg_set_world_pose(world, node, itg_add_scaled(pivot, away, camera->distance - camera->pulled_in), rotation);
}

static void start_orbit(itg_world *world, itg_node node) {
    place_orbit(world, node, 0);
    itg_skip_interpolation(world, node);
}

static bool check_orbit(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_orbit_camera *camera = component;
    if (camera->max_pitch < camera->min_pitch)
        return itg_fail(error, "max_pitch: it cannot be below min_pitch");
    if (camera->max_distance < camera->min_distance)
        return itg_fail(error, "max_distance: it cannot be below min_distance");
    return true;
}

static const itg_field orbit_fields[] = {
    ITG_FIELD(itg_orbit_camera, target, ITG_LINK, .doc = "The node that it circles, or else the origin."),
    ITG_FIELD(itg_orbit_camera, offset, ITG_VEC3, .min = -1e6f, .max = 1e6f,
              .doc = "Where it looks, in metres from the target along the world's axes."),
    ITG_FIELD(itg_orbit_camera, yaw, ITG_FLOAT, .doc = "Degrees about Y. At zero it looks down -Z."),
    ITG_FIELD(itg_orbit_camera, pitch, ITG_FLOAT, .min = -90, .max = 90, .doc = "Degrees that it looks up."),
    ITG_FIELD(itg_orbit_camera, min_pitch, ITG_FLOAT, .min = -90, .max = 90, .doc = "The least `pitch`."),
    ITG_FIELD(itg_orbit_camera, max_pitch, ITG_FLOAT, .min = -90, .max = 90, .doc = "The most `pitch`."),
    ITG_FIELD(itg_orbit_camera, distance, ITG_FLOAT, .positive = true, .max = 1e6f,
              .doc = "How far back it stays when nothing is in the way."),
    ITG_FIELD(itg_orbit_camera, min_distance, ITG_FLOAT, .positive = true, .max = 1e6f,
              .doc = "The nearest that `zoom` takes it."),
    ITG_FIELD(itg_orbit_camera, max_distance, ITG_FLOAT, .positive = true, .max = 1e6f,
              .doc = "The farthest that `zoom` takes it."),
    ITG_FIELD(itg_orbit_camera, clearance, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How far it keeps from walls. With zero it goes through them."),
};

const itg_component_type itg_orbit_camera_type = {
    .name = "orbit_camera",
    .doc = "Circles a target with `look_x` and `look_y`, and comes in front of whatever would hide it.",
    .size = sizeof(itg_orbit_camera),
    .base = &itg_camera_control_type,
    .defaults = &(const itg_orbit_camera){.pitch = -20,
                                          .min_pitch = -85,
                                          .max_pitch = 60,
                                          .distance = 6,
                                          .min_distance = 1,
                                          .max_distance = 30,
                                          .clearance = 0.2f},
    ITG_FIELDS(orbit_fields),
    .check = check_orbit,
    .start = start_orbit,
    .update = turn_orbit,
    .late_update = place_orbit,
};
