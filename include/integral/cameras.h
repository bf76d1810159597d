/* Three ways for a player to steer a camera. Each is a component for the camera's node, and heeds the player only while
 * that camera shows, so a game switches between them by enabling their nodes.
 *
 * They read the actions look_x, look_y, move_x, move_y, rise, roll and zoom. One that the game lacks reads as zero. */
#pragma once

#include "integral/component.h"

/* What the three begin with. */
typedef struct {
    int32_t player;
    float turn_speed; /* degrees a second, for an action at 1 */
} itg_camera_control;

typedef struct {
    itg_camera_control control;
    float max_pitch;
} itg_first_person_camera;

typedef struct {
    itg_camera_control control;
    float speed, roll_speed, smoothing;
    itg_vec3 velocity;
} itg_flight_camera;

typedef struct {
    itg_camera_control control;
    itg_link target;
    itg_vec3 offset;
    float yaw, pitch, min_pitch, max_pitch;
    float distance, min_distance, max_distance;
    float clearance;
    float pulled_in; /* how many metres of `distance` the walls have taken */
} itg_orbit_camera;

extern const itg_component_type itg_camera_control_type, itg_first_person_camera_type, itg_flight_camera_type,
    itg_orbit_camera_type;
