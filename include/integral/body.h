/* Rigid bodies, and the joints between them.
 *
 * A body is made of the solid colliders on its node and below it, down to the next body or mover. Vectors here are in
 * world space unless they say otherwise. Each component is longer than its struct here: the solver's state follows. */
#pragma once

#include "integral/component.h"

typedef struct {
    float mass;                /* kilograms; zero takes it from the shapes and the density */
    float density;             /* kilograms a cubic metre */
    itg_vec3 velocity;         /* of the centre of mass */
    itg_vec3 angular_velocity; /* degrees a second, about each axis */
    float gravity_scale;
    float damping, angular_damping; /* speed decays as exp(-damping * seconds) */
    bool kinematic;                 /* moves by its velocity alone */
    bool plane;                     /* keeps to XY */
    bool lock_rotation;
    bool can_sleep;
    bool sleeping; /* the engine's to write */
    bool unused[7];
} itg_body;

extern const itg_component_type itg_body_type;

/* A force or torque acts through the next step of physics, and an impulse acts at once. Each wakes the body. They do
 * nothing to a node that has no body or a kinematic one, or if a number is not finite. Units are newtons, metres and
 * seconds; a `point` is where it acts, and without one it acts at the centre of mass. */
void itg_apply_force(itg_world *world, itg_node body, itg_vec3 force);
void itg_apply_force_at(itg_world *world, itg_node body, itg_vec3 force, itg_vec3 point);
void itg_apply_torque(itg_world *world, itg_node body, itg_vec3 torque);
void itg_apply_impulse(itg_world *world, itg_node body, itg_vec3 impulse);
void itg_apply_impulse_at(itg_world *world, itg_node body, itg_vec3 impulse, itg_vec3 point);
void itg_apply_angular_impulse(itg_world *world, itg_node body, itg_vec3 impulse);
void itg_wake(itg_world *world, itg_node body);

/* These are zero for a node that has no body. The mass is the one in use: the field's, or else that of the shapes. */
float itg_body_mass(itg_world *world, itg_node body);
itg_vec3 itg_body_centre(itg_world *world, itg_node body);
/* How fast the point of the body that is now at `point` moves. */
itg_vec3 itg_body_velocity_at(itg_world *world, itg_node body, itg_vec3 point);

/* What every joint has. A joint holds the body on its node, or the nearest above it, to `other`. So a body with several
 * joints carries them on children. The two take hold as they lie when the joint first acts. */
typedef struct {
    itg_link other;  /* a node of the other body, or any node to follow; none for the world */
    itg_vec3 anchor; /* in the space of the joint's node */
    float min, max;  /* the limits: degrees for a hinge, otherwise metres */
    float motor_speed;
    float motor_force; /* the most that the motor may use: newton metres for a hinge, otherwise newtons. Zero is off */
    float position;    /* the engine's to write: the angle, the slide or the length */
    bool limited;
    bool collide; /* whether the two bodies still collide with each other */
    bool unused[6];
} itg_joint;

/* Keeps two anchors a distance apart: `length`, or anywhere from `min` to `max` if it is limited. */
typedef struct {
    itg_joint joint;
    itg_vec3 other_anchor; /* in the space of `other`, or of the world */
    float length;          /* zero for the distance at which it takes hold */
    float frequency;       /* above zero, it is a spring that swings this many times a second */
    float damping_ratio;   /* of that spring: 1 settles soonest */
} itg_distance_joint;

/* A hinge turns about `axis` through the anchor, and a slider slides along it. */
typedef struct {
    itg_joint joint;
    itg_vec3 axis; /* in the space of the joint's node */
    float unused;
} itg_axis_joint;

extern const itg_component_type itg_joint_type, itg_distance_joint_type, itg_hinge_joint_type, itg_slider_joint_type;
