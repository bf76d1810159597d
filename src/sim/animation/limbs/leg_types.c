/* `legs` and `foot`. */
#include "integral/limbs.h"

static const char *const gait_names[] = {"clip", "procedural", NULL};

static const itg_field legs_fields[] = {
    ITG_FIELD(itg_legs, gait, ITG_CHOICE, .choices = gait_names,
              .doc = "Whether a clip lifts the feet, or they step by themselves as the node moves."),
    ITG_FIELD(itg_legs, hips, ITG_LINK,
              .doc = "The bone that rises, sinks and leans. With none, the parent of the first leg."),
    ITG_FIELD(itg_legs, floor, ITG_FLOAT, .min = -1000, .max = 1000,
              .doc = "The y, in its node's space, of the level ground that the pose stands on."),
    ITG_FIELD(itg_legs, plane, ITG_BOOL,
              .doc = "Keeps the legs to the XY plane, and feels for ground at the mover's z."),
    ITG_FIELD(itg_legs, reach, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "How far above or below the floor a foot finds ground. Zero is three quarters of a leg."),
    ITG_FIELD(itg_legs, contact, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "A sole that its clip holds lower than this is planted, in metres."),
    ITG_FIELD(itg_legs, stride, ITG_FLOAT, .min = 0, .max = 1000,
              .doc =
                  "How far the body passes over a planted foot in a procedural gait. Zero is three quarters of a leg."),
    ITG_FIELD(itg_legs, lift, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "How high a foot rises in a step of its own. Zero is a sixth of a leg."),
    ITG_FIELD(itg_legs, duty, ITG_FLOAT, .min = 0.1f, .max = 0.95f,
              .doc = "The share of a procedural cycle that each foot is down, at a walk."),
    ITG_FIELD(itg_legs, lean, ITG_FLOAT, .min = -2, .max = 2,
              .doc = "How far the hips lean forward uphill and back downhill, as a share of the slope."),
    ITG_FIELD(itg_legs, tilt, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "How far the hips lie along the ground: 0 for two legs, and near 1 for many."),
    ITG_FIELD(itg_legs, weight, ITG_FLOAT, .min = 0, .max = 1, .doc = "How much of all this is used."),
    ITG_FIELD(itg_legs, slope, ITG_FLOAT, .read_only = true, .doc = "How steeply it is going uphill, in degrees."),
    ITG_FIELD(itg_legs, cadence, ITG_FLOAT, .read_only = true,
              .doc = "How much faster a clip should play, as the slope has shortened its steps."),
    ITG_FIELD(itg_legs, phase, ITG_FLOAT, .read_only = true, .doc = "Where the procedural cycle is, from 0 to 1."),
};

static void activated(itg_world *world, itg_node node) {
    ((itg_legs *)itg_get(world, node, &itg_legs_type))->begun = false;
}

const itg_component_type itg_legs_type = {
    .name = "legs",
    .doc = "Plants each `foot` below its node on the ground, and makes the hips follow. Sends \"stepped\".",
    .size = sizeof(itg_legs),
    .defaults = &(const itg_legs){.contact = 0.01f, .duty = 0.6f, .lean = 0.4f, .weight = 1, .cadence = 1},
    ITG_FIELDS(legs_fields),
    .activated = activated,
};

static const itg_field foot_fields[] = {
    ITG_FIELD(itg_foot, heel, ITG_VEC3, .doc = "The back of the sole, in its own space."),
    ITG_FIELD(itg_foot, toe, ITG_VEC3, .doc = "The front of the sole. The same as `heel` for a pointed foot."),
    ITG_FIELD(itg_foot, bones, ITG_INT, .min = 1, .max = ITG_MAX_CHAIN_BONES,
              .doc = "How many of its ancestors are its leg."),
    ITG_FIELD(itg_foot, pole, ITG_LINK, .doc = "A node that the knee points towards."),
    ITG_FIELD(itg_foot, phase, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "When in a procedural cycle it lifts. If it is zero for every foot, they alternate."),
    ITG_FIELD(itg_foot, planted, ITG_BOOL, .read_only = true, .doc = "Whether it is holding its place on the ground."),
};

const itg_component_type itg_foot_type = {
    .name = "foot",
    .doc = "Marks an ankle, for the `legs` above it.",
    .size = sizeof(itg_foot),
    .defaults = &(const itg_foot){.bones = 2},
    ITG_FIELDS(foot_fields),
};
