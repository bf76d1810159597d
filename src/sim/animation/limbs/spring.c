/* `spring_bone`. The far end of each bone is a weight, drawn to where the pose would have it. */
#include "integral/weather.h"
#include "sim/animation/limbs/feeler.h"
#include "sim/animation/limbs/state.h"
#include "sim/weather/curves.h"

#define LEAD 0.25f
#define TELEPORT 2.0f /* metres in a tick, or the chain's length if that is more */

typedef struct {
    itg_world *world;
    itg_limbs *limbs;
    itg_spring_bone *spring;
    itg_feeler feeler;
    itg_node bones[ITG_MAX_SPRING_BONES];
    itg_vec3 tips[ITG_MAX_SPRING_BONES]; /* each in its bone's space */
    int count;
    float dt;
    itg_vec3 wind, gravity;
} strand;

static void read_strand(strand *chain, itg_node node) {
    while (node.slot && chain->count < ITG_MAX_SPRING_BONES) {
        itg_node child = itg_first_child(chain->world, node);
        if (itg_get(chain->world, child, &itg_spring_bone_type))
            child = ITG_NO_NODE;
        itg_vec3 tip = child.slot ? itg_local(chain->world, child).position : chain->spring->tip;
        if (itg_length(chain->spring->plane ? itg_flattened(tip) : tip) > 0) {
            chain->bones[chain->count] = node;
            chain->tips[chain->count++] = tip;
        }
        node = child;
    }
}

static itg_vec3 end_of(const strand *chain, int index) {
    itg_affine pose = itg_world_matrix(chain->world, chain->bones[index]);
    return itg_affine_point(&pose, chain->tips[index]);
}

/* A teleport or a flip is no motion to swing from, so the chain goes along as it is. Returns how fast its root goes. */
static itg_vec3 follow_frame(const strand *chain, const itg_affine *frame) {
    itg_spring_bone *spring = chain->spring;
    itg_vec3 root = itg_local(chain->world, chain->bones[0]).position;
    itg_vec3 moved = itg_sub(itg_affine_point(frame, root), itg_affine_point(&spring->frame, root));
    float length = itg_span(itg_world_position(chain->world, chain->bones[0]), end_of(chain, chain->count - 1));
    bool fresh = spring->count != chain->count;
    bool jumped =
        itg_is_mirrored(frame) != itg_is_mirrored(&spring->frame) || itg_length(moved) > itg_max(TELEPORT, length);

    for (int i = 0; i < chain->count && (fresh || jumped); i++) {
        spring->ends[i] =
            fresh ? end_of(chain, i) : itg_affine_point(frame, itg_point_into(&spring->frame, spring->ends[i]));
        spring->velocities[i] = itg_v3(0, 0, 0);
    }
    spring->count = chain->count;
    spring->frame = *frame;
    return fresh || jumped ? itg_v3(0, 0, 0) : itg_scale(moved, 1 / chain->dt);
}

/* Moving air is never smooth: ripples run down the chain, across the flow. */
static itg_vec3 air_at(const strand *chain, int index, itg_vec3 along) {
    const itg_spring_bone *spring = chain->spring;
    double time = (double)itg_world_tick(chain->world) * chain->dt;
    double turns = 3.1 * time - 0.21 * index + 0.37 * chain->bones[0].slot;
    float ripple = itg_wave(turns) + 0.6f * itg_noise(1.3 * turns, chain->bones[0].slot);
    itg_vec3 flow = itg_sub(chain->wind, spring->velocities[index]);
    itg_vec3 side = itg_square_to(along, itg_cross(itg_v3(0, 0, 1), along));
    return itg_add_scaled(chain->wind, side, spring->flutter * ripple * itg_length(flow));
}

/* An implicit step, which is stable however stiff the spring. */
static itg_vec3 swung(const strand *chain, int index, itg_vec3 joint, itg_vec3 posed, itg_vec3 carried) {
    const itg_spring_bone *spring = chain->spring;
    float dt = chain->dt, rate = 2 * (float)ITG_PI * spring->frequency;
    float pull = rate * rate * dt, damping = 2 * spring->damping * rate * dt, drag = spring->drag * dt;

    itg_vec3 velocity = itg_add_scaled(spring->velocities[index], chain->gravity, dt);
    velocity = itg_add_scaled(velocity, itg_sub(posed, spring->ends[index]), pull);
    velocity = itg_add_scaled(velocity, carried, damping);
    velocity = itg_add_scaled(velocity, air_at(chain, index, itg_normalize(itg_sub(posed, joint))), drag);
    return itg_add_scaled(spring->ends[index], velocity, dt / (1 + pull * dt + damping + drag));
}

static itg_vec3 kept_outside(const strand *chain, itg_vec3 point) {
    itg_vec3 probe = point;
    if (chain->spring->plane)
        probe.z = itg_world_position(chain->world, chain->feeler.carrier).z;

    itg_hit hit;
    float radius = chain->spring->radius;
    if (radius > 0 &&
        itg_closest_point(chain->world, probe, radius, (itg_filter){.ignore = chain->feeler.carrier}, &hit) &&
        !itg_get(chain->world, hit.node, &itg_mover_type))
        return itg_add_scaled(point, hit.normal, radius - hit.distance);
    return point;
}

static void aim(const strand *chain, int index, itg_vec3 point) {
    itg_node bone = chain->bones[index];
    itg_transform local = itg_local(chain->world, bone);
    itg_affine frame = itg_world_matrix(chain->world, itg_parent(chain->world, bone));
    itg_vec3 from = itg_rotate(local.rotation, itg_mul(chain->tips[index], local.scale));
    itg_vec3 to = itg_sub(itg_point_into(&frame, point), local.position);
    itg_quat turn = chain->spring->plane ? itg_arc(itg_flattened(from), itg_flattened(to)) : itg_arc(from, to);
    turn = itg_turn_at_most(turn, chain->spring->max_angle * chain->spring->weight);

    const itg_bone_limit *limit = itg_get(chain->world, bone, &itg_bone_limit_type);
    itg_quat rotation = itg_quat_mul(turn, local.rotation);
    itg_bend_rotation(chain->world, chain->limbs, bone, limit ? itg_limit_rotation(limit, rotation) : rotation);
}

void itg_step_spring(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    itg_spring_bone *spring = itg_get(world, node, &itg_spring_bone_type);
    strand chain = {world,
                    limbs,
                    spring,
                    itg_feeler_of(world, node, spring->plane),
                    .dt = dt,
                    .wind = itg_wind_at(world, itg_world_position(world, node)),
                    .gravity = itg_scale(itg_world_settings(world)->gravity, spring->gravity_scale)};
    read_strand(&chain, node);
    if (chain.count == 0)
        return;

    itg_affine frame = itg_world_matrix(world, itg_parent(world, chain.bones[0]));
    itg_vec3 carried = follow_frame(&chain, &frame);
    itg_vec3 spans[ITG_MAX_SPRING_BONES];
    for (int i = 0; i < chain.count; i++)
        spans[i] = itg_sub(end_of(&chain, i), itg_world_position(world, chain.bones[i]));

    for (int i = 0; i < chain.count; i++) {
        /* A bone that took its lead only from the one before would curl the chain up. */
        itg_vec3 joint = itg_world_position(world, chain.bones[i]);
        itg_vec3 posed = itg_mix(itg_add(joint, spans[i]), end_of(&chain, i), LEAD);
        itg_vec3 way = itg_normalize(itg_sub(swung(&chain, i, joint, posed, carried), joint));
        aim(&chain, i, kept_outside(&chain, itg_add_scaled(joint, way, itg_length(spans[i]))));

        itg_vec3 end = end_of(&chain, i);
        carried = spring->velocities[i] = itg_scale(itg_sub(end, spring->ends[i]), 1 / dt);
        spring->ends[i] = end;
    }
}

static void activated(itg_world *world, itg_node node) {
    ((itg_spring_bone *)itg_get(world, node, &itg_spring_bone_type))->count = 0;
}

static const itg_field fields[] = {
    ITG_FIELD(itg_spring_bone, frequency, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How stiff it is, in swings a second. At zero it hangs limp."),
    ITG_FIELD(itg_spring_bone, damping, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "How soon a swing dies: 1 settles soonest."),
    ITG_FIELD(itg_spring_bone, gravity_scale, ITG_FLOAT, .min = -100, .max = 100,
              .doc = "Multiplies the game's gravity."),
    ITG_FIELD(itg_spring_bone, drag, ITG_FLOAT, .min = 0, .max = 1000,
              .doc = "How strongly the air takes it along, each second: the wind, and the air that it moves through."),
    ITG_FIELD(itg_spring_bone, flutter, ITG_FLOAT, .min = 0, .max = 2, .doc = "How much it ripples in moving air."),
    ITG_FIELD(itg_spring_bone, max_angle, ITG_FLOAT, .min = 0, .max = 180,
              .doc = "The most that each bone turns from its pose, in degrees."),
    ITG_FIELD(itg_spring_bone, radius, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How far it stays off the level's colliders. At zero it passes through them."),
    ITG_FIELD(itg_spring_bone, tip, ITG_VEC3,
              .doc = "The far end of the last bone, in that bone's space. At zero the last node only marks an end."),
    ITG_FIELD(itg_spring_bone, weight, ITG_FLOAT, .min = 0, .max = 1, .doc = "Multiplies `max_angle`, to fade it out."),
    ITG_FIELD(itg_spring_bone, plane, ITG_BOOL, .doc = "Turns the bones only about Z."),
};

const itg_component_type itg_spring_bone_type = {
    .name = "spring_bone",
    .doc = "Makes its node and the line of first children below it swing with motion, gravity and the wind.",
    .size = sizeof(itg_spring_bone),
    .defaults = &(const itg_spring_bone){.frequency = 2,
                                         .damping = 0.3f,
                                         .gravity_scale = 0.5f,
                                         .drag = 2,
                                         .flutter = 0.3f,
                                         .max_angle = 90,
                                         .weight = 1},
    ITG_FIELDS(fields),
    .activated = activated,
};
