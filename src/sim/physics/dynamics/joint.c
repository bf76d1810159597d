/* The joint components. */
#include "sim/physics/dynamics/joints.h"

_Static_assert(sizeof(itg_joint) == offsetof(itg_joint, unused) + sizeof((itg_joint *)0)->unused &&
                   sizeof(itg_joint_state) == offsetof(itg_joint_state, unused) + sizeof(float),
               "a component has no padding");

#define FAR 1e6f

static const itg_field joint_fields[] = {
    ITG_FIELD(itg_joint, other, ITG_LINK,
              .doc = "A node of the other body, or any node to hold on to. With none, it holds on to the world."),
    ITG_FIELD(itg_joint, anchor, ITG_VEC3, .min = -FAR, .max = FAR, .doc = "Where it holds, in its node's space."),
    ITG_FIELD(itg_joint, limited, ITG_BOOL, .doc = "Keeps its position between min and max."),
    ITG_FIELD(itg_joint, min, ITG_FLOAT, .min = -FAR, .max = FAR,
              .doc = "The lower limit: degrees for a hinge, and otherwise metres."),
    ITG_FIELD(itg_joint, max, ITG_FLOAT, .min = -FAR, .max = FAR, .doc = "The upper limit."),
    ITG_FIELD(itg_joint, motor_speed, ITG_FLOAT, .min = -FAR, .max = FAR,
              .doc = "The speed that its motor aims for: degrees or metres a second."),
    ITG_FIELD(itg_joint, motor_force, ITG_FLOAT, .min = 0, .max = 1e15f,
              .doc = "The most that its motor may use: newton metres for a hinge, and otherwise newtons. Zero is off."),
    ITG_FIELD(itg_joint, collide, ITG_BOOL, .doc = "Lets the two that it joins collide with each other."),
    ITG_FIELD(itg_joint, position, ITG_FLOAT, .read_only = true,
              .doc = "A hinge's angle or a slider's slide since it took hold; a distance joint's length."),
};

static const itg_field distance_fields[] = {
    ITG_FIELD(itg_distance_joint, other_anchor, ITG_VEC3, .min = -FAR, .max = FAR,
              .doc = "Where its far end holds, in the space of the other node or of the world."),
    ITG_FIELD(itg_distance_joint, length, ITG_FLOAT, .min = 0, .max = FAR,
              .doc = "In metres. Zero takes the distance at which it takes hold."),
    ITG_FIELD(itg_distance_joint, frequency, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "Above zero, it is a spring that swings this many times a second."),
    ITG_FIELD(itg_distance_joint, damping_ratio, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "Of that spring: 0 swings on, and 1 settles soonest."),
};

static const itg_field axis_fields[] = {
    ITG_FIELD(itg_axis_joint, axis, ITG_VEC3, .min = -FAR, .max = FAR, .doc = "In its node's space."),
};

static bool check_limits(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_joint *joint = component;
    if (joint->limited && joint->min > joint->max)
        return itg_fail(error, "min: %g is above max, which is %g", joint->min, joint->max);
    return true;
}

static bool check_axis(itg_store *store, const void *component, itg_error *error) {
    const itg_axis_joint *joint = component;
    if (itg_length(joint->axis) == 0)
        return itg_fail(error, "axis: it must not be zero");
    return check_limits(store, component, error);
}

const itg_component_type itg_joint_type = {
    .name = "joint",
    .doc = "What every joint has. A joint holds the body on its node, or the nearest above it, to another.",
    .size = sizeof(itg_joint),
    ITG_FIELDS(joint_fields),
    .check = check_limits,
};

const itg_component_type itg_distance_joint_type = {
    .name = "distance_joint",
    .doc = "A rod between two anchors. With limits it is a rope, with a frequency a spring, and with a motor a winch.",
    .size = sizeof(itg_joint_state),
    .base = &itg_joint_type,
    ITG_FIELDS(distance_fields),
};

const itg_component_type itg_hinge_joint_type = {
    .name = "hinge_joint",
    .doc = "Lets a body only turn about an axis through the anchor.",
    .size = sizeof(itg_joint_state),
    .base = &itg_joint_type,
    .defaults = &(const itg_joint_state){.axial = {.axis = {0, 0, 1}}},
    ITG_FIELDS(axis_fields),
    .check = check_axis,
};

const itg_component_type itg_slider_joint_type = {
    .name = "slider_joint",
    .doc = "Lets a body only slide along an axis.",
    .size = sizeof(itg_joint_state),
    .base = &itg_joint_type,
    .defaults = &(const itg_joint_state){.axial = {.axis = {1, 0, 0}}},
    ITG_FIELDS(axis_fields),
    .check = check_axis,
};
