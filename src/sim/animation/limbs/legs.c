/* Reads a character's pose, and bends it to where its feet go. */
#include "sim/animation/limbs/state.h"
#include "sim/animation/limbs/walk.h"

#define HIP_TIME 0.07f      /* seconds for the hips to follow the ground */
#define LEAN_TIME 0.15f     /* likewise for the lean */
#define NEAR_STRAIGHT 0.99f /* a knee pops as its leg passes this share of its length */
#define TELEPORT 2.0f       /* leg lengths in a tick */

static void read_leg(itg_walk *walk, itg_node node, itg_foot *foot) {
    itg_leg leg = {node, node, foot, itg_world_matrix(walk->world, node), .phase = foot->phase};
    leg.hip = leg.pose.origin;
    for (int i = 0; i < foot->bones && itg_is_below(walk->world, itg_parent(walk->world, leg.top), walk->node); i++) {
        leg.top = itg_parent(walk->world, leg.top);
        itg_vec3 joint = itg_world_position(walk->world, leg.top), bone = itg_sub(joint, leg.hip);
        leg.length += itg_length(walk->feeler.plane ? itg_flattened(bone) : bone);
        leg.hip = joint;
    }

    itg_vec3 heel = itg_affine_point(&leg.pose, foot->heel), toe = itg_affine_point(&leg.pose, foot->toe);
    leg.sole = itg_span(heel, toe);
    leg.heading =
        itg_square_to(walk->up, leg.sole > 0 ? itg_sub(toe, heel) : itg_world_matrix(walk->world, walk->node).x);

    /* The foot rolls about whichever end is lower. */
    bool on_toe = itg_height_of(walk, toe) < itg_height_of(walk, heel);
    leg.lowest = itg_height_of(walk, on_toe ? toe : heel);
    leg.middle = itg_add_scaled(on_toe ? toe : heel, leg.heading, (on_toe ? -leg.sole : leg.sole) / 2);
    leg.middle = itg_add_scaled(leg.middle, walk->up, -leg.lowest);
    if (leg.length > 0 && isfinite(leg.length + leg.sole + leg.lowest))
        walk->items[walk->count++] = leg;
}

static bool belongs_to(const itg_world *world, itg_node foot, itg_node owner) {
    while (!itg_get(world, foot, &itg_legs_type))
        foot = itg_parent(world, foot);
    return itg_same_node(foot, owner);
}

static void read_legs(itg_walk *walk) {
    const itg_world *world = walk->world;
    for (itg_node node = walk->node; (node = itg_next_below(world, node, walk->node)).slot;) {
        itg_foot *foot = itg_get(world, node, &itg_foot_type);
        if (foot && walk->count < ITG_MAX_FEET && itg_active(world, node) && belongs_to(world, node, walk->node))
            read_leg(walk, node, foot);
    }

    bool phased = false;
    for (int i = 0; i < walk->count; i++) {
        walk->length += walk->items[i].length / (float)walk->count;
        phased |= walk->items[i].phase != 0;
    }
    for (int i = 1; i < walk->count && !phased; i += 2)
        walk->items[i].phase = 0.5f;
    walk->reach = walk->legs->reach > 0 ? walk->legs->reach * walk->scale : 0.75f * walk->length;
}

/* Returns how far the character has moved over its ground. */
static itg_vec3 read_motion(itg_walk *walk, bool mirrored) {
    itg_legs *legs = walk->legs;
    const itg_mover *mover = itg_get(walk->world, walk->feeler.carrier, &itg_mover_type);
    itg_hold under;
    walk->grounded = true;
    walk->grounded = mover ? mover->grounded : itg_ground_at(walk, walk->floor, &under);
    if (walk->grounded)
        walk->ground = mover ? itg_follow(walk->world, mover->ground) : under.surface;

    bool known = legs->begun && itg_hold_lasts(walk->world, legs->stand);
    itg_vec3 moved = known ? itg_sub(walk->floor, itg_hold_now(walk->world, legs->stand).point) : itg_v3(0, 0, 0);
    if (!known || itg_length(moved) > TELEPORT * walk->length) {
        moved = legs->gradient = legs->travel = itg_v3(0, 0, 0);
        legs->rise = 0;
        walk->fresh = true;
    }
    walk->fresh |= mirrored != legs->mirrored;
    walk->velocity = itg_scale(itg_across(moved, walk->up), 1 / walk->dt);
    walk->speed = itg_length(walk->velocity);

    legs->begun = true;
    legs->mirrored = mirrored;
    legs->stand = itg_hold_kept(walk->world, (itg_hold){walk->ground, walk->floor});
    return moved;
}

/* Steps shorten on a slope, and more so uphill. */
static void read_slope(itg_walk *walk, itg_vec3 centre) {
    itg_legs *legs = walk->legs;
    float share = walk->fresh ? 1 : itg_closing(walk->dt, LEAN_TIME);
    itg_vec3 travel = itg_scale(walk->velocity, 1 / itg_max(walk->speed, walk->length / 2));
    legs->gradient = itg_mix(legs->gradient, itg_ground_gradient(walk), share);
    legs->travel = itg_mix(legs->travel, travel, share);

    float slope = itg_dot(legs->gradient, legs->travel);
    legs->slope = (float)itg_degrees(itg_atan2(slope, 1));
    legs->cadence = 1 + (slope > 0 ? 0.8f * slope : -0.4f * slope);
    walk->stride_share = 1 / legs->cadence;

    itg_vec3 way = itg_normalize(legs->travel);
    float shortening = legs->gait == ITG_GAIT_CLIP ? walk->stride_share - 1 : 0;
    for (itg_leg *leg = walk->items; leg < walk->items + walk->count; leg++)
        leg->home = itg_add_scaled(leg->middle, way, shortening * itg_dot(itg_sub(leg->middle, centre), way));
}

/* From the pose's foot to the placed one. */
static itg_quat foot_turn(const itg_walk *walk, const itg_leg *leg) {
    itg_quat tilt = itg_arc(walk->up, leg->place.normal);
    if (walk->feeler.plane || leg->sole == 0)
        return tilt;
    float yaw = itg_angle_about(leg->place.normal, itg_rotate(tilt, leg->heading), leg->place.heading);
    return itg_quat_mul(itg_quat_from_axis(leg->place.normal, yaw), tilt);
}

static itg_vec3 ankle_goal(const itg_walk *walk, const itg_leg *leg) {
    itg_vec3 from_sole = itg_add_scaled(itg_sub(leg->pose.origin, leg->middle), walk->up, -leg->lowest);
    float lift = walk->grounded ? leg->lift : leg->lowest;
    return itg_add_scaled(itg_add(leg->place.point, itg_rotate(foot_turn(walk, leg), from_sole)), walk->up, lift);
}

static void lean_hips(const itg_walk *walk, itg_limbs *limbs, itg_node hips) {
    const itg_legs *legs = walk->legs;
    itg_quat tilt = itg_arc(walk->up, itg_add_scaled(walk->up, legs->gradient, -legs->tilt));
    itg_quat lean = itg_quat_from_axis(itg_cross(walk->up, legs->travel), legs->lean * legs->slope);
    itg_affine pose = itg_world_matrix(walk->world, hips);
    itg_bend_like(walk->world, limbs, hips, &pose,
                  itg_slerp(ITG_QUAT_IDENTITY, itg_quat_mul(lean, tilt), legs->weight));
}

/* The highest that the hips can be with this foot in reach. */
static float highest_for(const itg_walk *walk, const itg_leg *leg) {
    itg_vec3 gap = itg_sub(itg_world_position(walk->world, leg->top), ankle_goal(walk, leg));
    itg_vec3 posed = itg_sub(leg->hip, leg->pose.origin);
    if (walk->feeler.plane)
        gap.z = posed.z = 0;
    float length = itg_max(NEAR_STRAIGHT * leg->length, itg_length(posed));
    float out = itg_length(itg_across(gap, walk->up));
    return sqrtf(itg_max(length * length - out * out, 0)) - itg_dot(gap, walk->up);
}

/* A collider goes up a stair in one tick. The hips stay behind, and follow the feet. */
static void raise_hips(const itg_walk *walk, itg_limbs *limbs, itg_node hips, itg_vec3 moved) {
    itg_legs *legs = walk->legs;
    float wanted = 0, highest = INFINITY, soon = INFINITY;
    for (const itg_leg *leg = walk->items; walk->grounded && leg < walk->items + walk->count; leg++) {
        wanted += itg_height_of(walk, leg->place.point) / (float)walk->count;
        float most = highest_for(walk, leg);
        highest = itg_min(highest, most + leg->lift);
        soon = itg_min(soon, most - leg->lift - leg->descent);
    }
    wanted = itg_min(wanted, soon);

    if (walk->grounded && legs->grounded)
        legs->rise -= itg_dot(moved, walk->up) - itg_dot(moved, legs->gradient);
    legs->grounded = walk->grounded;
    legs->rise = itg_lerp(legs->rise, wanted, walk->fresh ? 1 : itg_closing(walk->dt, HIP_TIME));
    legs->rise = itg_clamp(itg_min(legs->rise, highest), -walk->reach - walk->length / 2, walk->reach);
    itg_vec3 position = itg_world_position(walk->world, hips);
    itg_bend_position(walk->world, limbs, hips, itg_add_scaled(position, walk->up, legs->rise * legs->weight));
}

static void bend_leg(const itg_walk *walk, itg_limbs *limbs, const itg_leg *leg) {
    float weight = walk->legs->weight;
    itg_node pole = itg_follow(walk->world, leg->foot->pole);
    itg_chain_goal goal = {itg_mix(leg->pose.origin, ankle_goal(walk, leg), weight),
                           itg_world_position(walk->world, pole), leg->heading, pole.slot != 0, walk->feeler.plane};
    int bones = 1;
    for (itg_node bone = itg_parent(walk->world, leg->node); !itg_same_node(bone, leg->top); bones++)
        bone = itg_parent(walk->world, bone);

    itg_bend_chain(walk->world, limbs, leg->node, bones, goal, 1);
    itg_bend_like(walk->world, limbs, leg->node, &leg->pose,
                  itg_slerp(ITG_QUAT_IDENTITY, foot_turn(walk, leg), weight));
}

void itg_step_legs(itg_world *world, itg_limbs *limbs, itg_node node, float dt) {
    itg_legs *legs = itg_get(world, node, &itg_legs_type);
    itg_affine frame = itg_world_matrix(world, node);
    itg_walk walk = {world,
                     node,
                     legs,
                     itg_feeler_of(world, node, legs->plane),
                     dt,
                     itg_length(frame.y),
                     .floor = itg_affine_point(&frame, itg_v3(0, legs->floor, 0)),
                     .up = itg_normalize(frame.y)};
    if (legs->weight > 0 && walk.scale > 0)
        read_legs(&walk);
    if (walk.count == 0) {
        legs->begun = false;
        return;
    }

    itg_node hips = itg_follow(world, legs->hips);
    if (!hips.slot)
        hips = itg_parent(world, walk.items[0].top);
    itg_vec3 moved = read_motion(&walk, itg_is_mirrored(&frame));
    read_slope(&walk, itg_world_position(world, hips));
    itg_take_steps(&walk);

    if (itg_is_below(world, hips, node)) {
        lean_hips(&walk, limbs, hips);
        raise_hips(&walk, limbs, hips, moved);
    }
    for (int i = 0; i < walk.count; i++)
        bend_leg(&walk, limbs, &walk.items[i]);
}
