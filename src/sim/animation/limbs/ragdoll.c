/* `ragdoll`. While it is active, each bone has a rigid body, at the top of the tree, and follows it. */
#include "integral/body.h"
#include "sim/animation/limbs/chain.h"
#include "sim/animation/limbs/feeler.h"
#include "sim/animation/limbs/state.h"
#include "sim/animation/limbs/system.h"
#include "sim/weather/curves.h"

#define LAYER "ragdolls"
#define FASTEST 50.0f /* metres a second; anything more was a teleport */

enum { MOST_PARTS = 64 };

typedef struct {
    itg_world *world;
    itg_limbs *limbs;
    itg_node node;
    itg_ragdoll settings; /* a copy, as adding components may move the original */
    itg_ragdoll_part *parts;
    int count;
    float dt;
} doll;

static void drop_body(itg_world *world, itg_ragdoll_part *part) {
    itg_destroy(world, part->body);
    part->body = ITG_NO_NODE;
}

void itg_sweep_ragdolls(itg_world *world, itg_limbs *limbs) {
    int kept = 0;
    itg_each (part, &limbs->parts) {
        if (itg_active(world, part->owner) && itg_get(world, part->owner, &itg_ragdoll_type))
            limbs->parts.items[kept++] = *part;
        else
            drop_body(world, part);
    }
    limbs->parts.count = kept;
}

itg_node itg_ragdoll_body(const itg_world *world, itg_node bone) {
    const itg_limbs *limbs = itg_service(world, itg_limbs_system.name);
    for (; bone.slot; bone = itg_parent(world, bone))
        itg_each (part, &limbs->parts)
            if (itg_same_node(part->bone, bone))
                return part->body;
    return ITG_NO_NODE;
}

/* A node with no children is only an end, and springs go on swinging by themselves. */
static bool is_a_part(const itg_world *world, itg_node node, itg_node top) {
    for (itg_node above = node; !itg_same_node(above, top); above = itg_parent(world, above))
        if (itg_get(world, above, &itg_spring_bone_type) || itg_get(world, above, &itg_ragdoll_type))
            return false;
    return itg_same_node(node, top) || itg_first_child(world, node).slot;
}

static void find_parts(doll *it) {
    itg_limbs *limbs = it->limbs;
    int first = 0;
    while (first < limbs->parts.count && !itg_same_node(limbs->parts.items[first].owner, it->node))
        first++;
    if (first == limbs->parts.count)
        for (itg_node bone = it->node; bone.slot && limbs->parts.count - first < MOST_PARTS;
             bone = itg_next_below(it->world, bone, it->node))
            if (is_a_part(it->world, bone, it->node))
                itg_push(&limbs->parts, (itg_ragdoll_part){it->node, bone, .pose = itg_world_matrix(it->world, bone)});

    it->parts = limbs->parts.items + first;
    while (first + it->count < limbs->parts.count && itg_same_node(it->parts[it->count].owner, it->node))
        it->count++;
}

/* From a bone to the middle of its children. */
static itg_vec3 span_of(const doll *it, itg_node bone) {
    itg_vec3 sum = {0, 0, 0}, origin = itg_world_position(it->world, bone);
    float count = 0;
    itg_each_child (child, it->world, bone) {
        sum = itg_add(sum, itg_sub(itg_world_position(it->world, child), origin));
        count++;
    }
    return itg_scale(it->settings.plane ? itg_flattened(sum) : sum, 1 / itg_max(count, 1));
}

static void give_motion(const doll *it, const itg_ragdoll_part *part, const itg_affine *now, itg_vec3 centre,
                        itg_body *body) {
    itg_vec3 was = itg_affine_point(&part->pose, itg_point_into(now, centre));
    itg_quat turn =
        itg_quat_mul(itg_affine_decompose(now).rotation, itg_quat_inverse(itg_affine_decompose(&part->pose).rotation));
    if (itg_span(was, centre) > FASTEST * it->dt || itg_is_mirrored(now) != itg_is_mirrored(&part->pose))
        return;

    body->velocity = itg_scale(itg_sub(centre, was), 1 / it->dt);
    body->angular_velocity = itg_scale(itg_normalize(itg_v3(turn.x, turn.y, turn.z)),
                                       (turn.w < 0 ? -1.0f : 1.0f) * itg_turn_size(turn) / it->dt);
}

/* Its node lies at the joint, with Y along the bone. */
static void make_body(const doll *it, itg_ragdoll_part *part, itg_node carrier) {
    itg_world *world = it->world;
    itg_affine now = itg_world_matrix(world, part->bone);
    itg_vec3 span = span_of(it, part->bone), joint = now.origin;
    if (it->settings.plane)
        joint.z = itg_world_position(world, carrier).z;
    part->body = itg_spawn(world, ITG_NO_NODE, itg_node_name(world, part->bone));
    part->taken = itg_arc(itg_v3(0, 1, 0), span);
    itg_set_world_pose(world, part->body, joint, part->taken);

    itg_capsule_collider *capsule = itg_attach(world, part->body, &itg_capsule_collider_type);
    capsule->radius = it->settings.radius;
    capsule->height = itg_length(span) + 2 * capsule->radius;
    capsule->collider.offset = itg_v3(0, itg_length(span) / 2, 0);
    capsule->collider.layer = itg_intern(world, LAYER);
    itg_mark_changed(world, part->body, &itg_capsule_collider_type);

    itg_body *body = itg_attach(world, part->body, &itg_body_type);
    body->mass = it->settings.mass / (float)it->count;
    body->plane = it->settings.plane;
    body->angular_damping = 2;
    give_motion(it, part, &now, itg_add_scaled(now.origin, span, 0.5f), body);
    itg_mark_changed(world, part->body, &itg_body_type);
    itg_ignore_pair(world, part->body, carrier, true);
    part->pose = now;
}

/* A hinge's angles count from where it takes hold, and run backwards in a mirror. */
static void make_hinge(const doll *it, const itg_ragdoll_part *part, itg_node other, const itg_bone_limit *limit) {
    itg_vec3 axis = {0, 0, 1};
    float min = -it->settings.max_angle, max = it->settings.max_angle;
    if (limit) {
        itg_quat rotation = itg_limit_rotation(limit, itg_local(it->world, part->bone).rotation);
        itg_affine frame = itg_world_matrix(it->world, itg_parent(it->world, part->bone));
        axis = itg_affine_vector(&frame, itg_rotate(limit->rest, limit->axis));
        axis = itg_scale(itg_normalize(axis), itg_is_mirrored(&frame) ? -1 : 1);
        min = limit->min - itg_limit_twist(limit, rotation);
        max = limit->max - itg_limit_twist(limit, rotation);
    }

    itg_axis_joint *hinge = itg_attach(it->world, part->body, &itg_hinge_joint_type);
    hinge->axis = itg_rotate(itg_quat_inverse(part->taken), axis);
    hinge->joint = (itg_joint){itg_link_to(it->world, other), .min = min, .max = max, .limited = true};
    itg_mark_changed(it->world, part->body, &itg_hinge_joint_type);
}

/* Keeps a point of the bone, `along` its length, within `slack` of where the other body has that point now. */
static void make_tether(const doll *it, itg_node body, itg_node other, float along, float slack) {
    itg_affine own = itg_world_matrix(it->world, body), frame = itg_world_matrix(it->world, other);
    itg_node node = itg_spawn(it->world, body, "joint");
    itg_distance_joint *tether = itg_attach(it->world, node, &itg_distance_joint_type);
    tether->joint = (itg_joint){itg_link_to(it->world, other), {0, along, 0}, .max = slack, .limited = true};
    tether->other_anchor = itg_point_into(&frame, itg_affine_point(&own, tether->joint.anchor));
    itg_mark_changed(it->world, node, &itg_distance_joint_type);
}

static void join(const doll *it, const itg_ragdoll_part *part) {
    itg_node other = itg_ragdoll_body(it->world, itg_parent(it->world, part->bone));
    const itg_bone_limit *limit = itg_get(it->world, part->bone, &itg_bone_limit_type);
    if (it->settings.plane || (limit && limit->swing == 0)) {
        make_hinge(it, part, other, limit);
        return;
    }

    /* A ball joint, and a cone for it. */
    float length = itg_max(itg_length(span_of(it, part->bone)), it->settings.radius);
    make_tether(it, part->body, other, 0, 0.1f * it->settings.radius);
    make_tether(it, part->body, other, length,
                2 * length * itg_direction((limit ? limit->swing : it->settings.max_angle) / 2).y);
}

static void go_limp(const doll *it) {
    itg_node carrier = itg_feeler_of(it->world, it->node, false).carrier;
    itg_ignore_layers(it->world, LAYER, LAYER, true);
    for (int i = 0; i < it->count; i++) {
        if (!itg_alive(it->world, it->parts[i].bone))
            continue;
        make_body(it, &it->parts[i], carrier);
        if (i > 0)
            join(it, &it->parts[i]);
    }
}

/* Only the top bone is moved. The others just turn, so a joint that gives cannot stretch the skin. */
static void follow_bodies(const doll *it) {
    for (itg_ragdoll_part *part = it->parts; part < it->parts + it->count; part++) {
        itg_transform body = itg_local(it->world, part->body);
        if (it->settings.plane)
            body.position.z = part->pose.origin.z;
        if (itg_alive(it->world, part->body)) {
            if (part == it->parts)
                itg_bend_position(it->world, it->limbs, part->bone, body.position);
            itg_bend_like(it->world, it->limbs, part->bone, &part->pose,
                          itg_quat_mul(body.rotation, itg_quat_inverse(part->taken)));
        }
        part->fallen = itg_local(it->world, part->bone).rotation;
        part->lying = itg_world_matrix(it->world, part->bone);
    }
}

/* The top bone starts from its place in the world, so the character can be moved there meanwhile. */
static void get_up(const doll *it, float share) {
    for (const itg_ragdoll_part *part = it->parts; part < it->parts + it->count; part++) {
        itg_quat posed = itg_local(it->world, part->bone).rotation, fallen = part->fallen;
        if (part == it->parts) {
            itg_vec3 position = itg_mix(itg_world_position(it->world, part->bone), part->lying.origin, share);
            itg_bend_position(it->world, it->limbs, part->bone, position);
            itg_bend_like(it->world, it->limbs, part->bone, &part->lying, ITG_QUAT_IDENTITY);
            fallen = itg_local(it->world, part->bone).rotation;
        }
        itg_bend_rotation(it->world, it->limbs, part->bone, itg_slerp(posed, fallen, share));
    }
}

void itg_step_ragdoll(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    itg_ragdoll *ragdoll = itg_get(world, node, &itg_ragdoll_type);
    doll it = {world, limbs, node, *ragdoll, .dt = dt};
    find_parts(&it);
    ragdoll->limp = ragdoll->active;
    if (ragdoll->active)
        ragdoll->hold = 1;
    else
        ragdoll->hold = ragdoll->recovery > 0 ? itg_max(ragdoll->hold - dt / ragdoll->recovery, 0) : 0;

    if (ragdoll->active) {
        if (!it.settings.limp)
            go_limp(&it);
        follow_bodies(&it);
        return;
    }

    if (ragdoll->hold > 0)
        get_up(&it, itg_ease(ragdoll->hold));
    for (int i = 0; i < it.count; i++) {
        drop_body(world, &it.parts[i]);
        it.parts[i].pose = itg_world_matrix(world, it.parts[i].bone);
    }
}

static void activated(itg_world *world, itg_node node) {
    itg_ragdoll *ragdoll = itg_get(world, node, &itg_ragdoll_type);
    itg_limbs *limbs = itg_service(world, itg_limbs_system.name);
    ragdoll->limp = false;
    ragdoll->hold = 0;
    itg_each (part, &limbs->parts)
        if (itg_same_node(part->owner, node))
            part->owner = ITG_NO_NODE;
}

static const itg_field fields[] = {
    ITG_FIELD(itg_ragdoll, active, ITG_BOOL, .doc = "Set it to go limp, and clear it to give the pose back."),
    ITG_FIELD(itg_ragdoll, mass, ITG_FLOAT, .positive = true, .max = 1e6f, .doc = "Of all its bones, in kilograms."),
    ITG_FIELD(itg_ragdoll, radius, ITG_FLOAT, .min = 0.005f, .max = 100, .doc = "Of each bone's capsule, in metres."),
    ITG_FIELD(itg_ragdoll, max_angle, ITG_FLOAT, .min = 1, .max = 180,
              .doc = "How far a joint with no `bone_limit` turns from the pose that it fell in, in degrees."),
    ITG_FIELD(itg_ragdoll, recovery, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "How long giving the pose back takes, in seconds."),
    ITG_FIELD(itg_ragdoll, plane, ITG_BOOL, .doc = "Keeps it to the XY plane."),
};

const itg_component_type itg_ragdoll_type = {
    .name = "ragdoll",
    .doc = "Hands its node and the bones below to physics, from the pose and the speed that they have.",
    .size = sizeof(itg_ragdoll),
    .defaults = &(const itg_ragdoll){.mass = 60, .radius = 0.07f, .max_angle = 60, .recovery = 0.4f},
    ITG_FIELDS(fields),
    .activated = activated,
};
