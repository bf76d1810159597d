/* Drawing a bed: the plants in view, bent by the wind and by what has brushed them, and the leaves that they drop. */
#include "core/draw/canvas.h"
#include "integral/physics.h"
#include "sim/weather/state.h"
#include "sim/weather/wind.h"

#define STRONGEST_PUSH 14.0f /* in metres a second of wind; more would wind a plant round on itself */
#define SPRING_SECONDS 2.5f  /* how long a plant rings for once it is let go */
#define STIR_REACH 0.4f
#define LEAF_FALL 0.9f /* metres a second */

typedef struct {
    const itg_world *world;
    itg_weather_state *state;
    const itg_foliage *foliage;
    const itg_growth *growth;
    itg_affine pose, into_bed;
    itg_wind wind;
    double time;
} swaying;

static float age_of(const swaying *s, const itg_stir *stir) {
    return (float)(s->time - (double)stir->tick / itg_world_settings(s->world)->tick_rate);
}

/* 1 for a plant that the toucher reached into, down to 0 for one that it missed. */
static float closeness(const itg_plant *plant, const itg_stir *stir) {
    float across = itg_max(plant->bounds.min.x - stir->high.x, stir->low.x - plant->bounds.max.x);
    float along = itg_max(plant->bounds.min.y - stir->high.y, stir->low.y - plant->bounds.max.y);
    return itg_ease(1 - itg_max(across, along) / STIR_REACH);
}

/* The wind that would bend it as its stirs do. Each sets it swinging the way that the toucher went, and what comes
 * down on it parts it. */
static float push_of_stirs(const swaying *s, const itg_plant *plant) {
    float push = 0;
    itg_each (stir, &s->state->own_stirs) {
        float age = age_of(s, stir), near = age < SPRING_SECONDS ? closeness(plant, stir) : 0;
        if (near == 0)
            continue;

        float away = plant->root.position.x < (stir->low.x + stir->high.x) / 2 ? -1 : 1;
        float speed = itg_clamp(2 * stir->velocity.x + away * fabsf(stir->velocity.y), -6, 6);
        float left = 1 - age / SPRING_SECONDS, ringing = left * left * left * left;
        push += 2 * near * speed * ringing * itg_wave(1.3 * plant->pace * age) * (float)itg_exp(-plant->pace * age);
    }
    return push;
}

static itg_vec2 wind_on(const swaying *s, const itg_plant *plant) {
    itg_vec3 root = itg_affine_point(&s->pose, itg_v3(plant->root.position.x, plant->root.position.y, 0));
    if (itg_interior_at(&s->state->shelter, root))
        return itg_v2(0, 0);

    itg_vec3 wind = itg_wind_blowing(&s->wind, root, s->time);
    return itg_xy(itg_scale(itg_normalize(itg_affine_vector(&s->into_bed, wind)), itg_length(wind)));
}

static itg_vec2 unit_or_right(itg_vec2 vector) {
    float length = itg_length2(vector);
    return length > 0 ? itg_scale2(vector, 1 / length) : itg_v2(1, 0);
}

/* Each joint turns towards the force, and flutters the more the stronger that is. */
static void pose_joints(const swaying *s, const itg_plant *plant, itg_vec2 force) {
    float strength = itg_length2(force);
    force = itg_scale2(force, STRONGEST_PUSH / (STRONGEST_PUSH + strength));
    float flutter = 1.8f * strength / (3 + strength);

    itg_reserve(&s->state->poses, plant->joint_count);
    itg_joint_pose *poses = s->state->poses.items;
    const itg_plant_joint *joints = &s->growth->joints.items[plant->first_joint];
    poses[0] = (itg_joint_pose){plant->root.position, {1, 0}};
    for (int i = 1; i < plant->joint_count; i++) {
        const itg_plant_joint *joint = &joints[i];
        itg_joint_pose parent = poses[joint->parent];
        itg_vec2 heading = unit_or_right(itg_turn(joint->offset, parent.turn));
        float bend = itg_cross2(heading, force) + flutter * itg_wave(s->time * plant->pace + joint->phase);

        itg_vec2 turn = itg_turn(parent.turn, unit_or_right(itg_v2(1, joint->give * bend)));
        poses[i] = (itg_joint_pose){itg_add2(parent.position, itg_turn(joint->offset, turn)), turn};
    }
}

static void add_posed_plant(const swaying *s, const itg_plant *plant) {
    itg_weather_state *state = s->state;
    for (int i = 0; i < plant->index_count; i++)
        itg_push(&state->indices, (uint32_t)state->vertices.count + s->growth->indices.items[plant->first_index + i]);

    for (int i = 0; i < plant->vertex_count; i++) {
        const itg_plant_vertex *vertex = &s->growth->vertices.items[plant->first_vertex + i];
        itg_joint_pose pose = state->poses.items[vertex->joint];
        itg_vec2 point = itg_add2(pose.position, itg_turn(vertex->offset, pose.turn));
        itg_push(&state->vertices, (itg_vertex){{point.x, point.y, 0}, vertex->uv, vertex->color});
    }
}

/* ---- Falling leaves ---- */

static void add_loose_leaf(const swaying *s, itg_vec2 centre, itg_vec2 reach, float width, itg_color color) {
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < ITG_COUNT(order); i++)
        itg_push(&s->state->indices, (uint32_t)s->state->vertices.count + order[i]);

    itg_vec2 corners[4], uvs[4], stalk = itg_add2(centre, itg_scale2(reach, -0.5f));
    itg_leaf_corners(reach, width, corners, uvs);
    for (int i = 0; i < 4; i++)
        itg_push(&s->state->vertices, (itg_vertex){{stalk.x + corners[i].x, stalk.y + corners[i].y, 0}, uvs[i], color});
}

/* One of its leafy joints, or its tip if it has none. */
static itg_vec2 place_of_a_leaf(const swaying *s, const itg_plant *plant, itg_random *random) {
    const itg_plant_joint *joints = &s->growth->joints.items[plant->first_joint];
    int index = itg_random_below(random, plant->joint_count);
    while (index < plant->joint_count - 1 && !joints[index].leafy)
        index++;
    return joints[index].rest;
}

/* The seconds until it meets the ground. */
static float time_aloft(const swaying *s, const itg_stir *stir, itg_vec2 from, itg_vec2 velocity) {
    itg_vec3 origin = itg_affine_point(&s->pose, itg_v3(from.x, from.y, 0));
    itg_vec3 motion = itg_affine_vector(&s->pose, itg_v3(velocity.x, velocity.y, 0));
    float speed = itg_length(motion);
    itg_hit hit;
    bool lands =
        itg_raycast(s->world, origin, motion, speed * ITG_STIR_SECONDS, (itg_filter){.ignore = stir->toucher}, &hit);
    return lands ? hit.distance / speed : INFINITY;
}

/* It is tossed a little way by the toucher, and then rocks and tumbles down the wind. */
static void add_falling_leaf(const swaying *s, const itg_plant *plant, const itg_stir *stir, itg_random random) {
    float age = age_of(s, stir), phase = itg_random_signed(&random), pace = itg_random_range(&random, 0.5f, 0.9f);
    itg_vec2 start = place_of_a_leaf(s, plant, &random);
    itg_vec2 toss = {0.06f * itg_clamp(stir->velocity.x, -8, 8) + 0.3f * itg_random_signed(&random)};
    toss.y = plant->root.position.y < start.y ? itg_random_range(&random, 0.2f, 0.8f) : 0;

    itg_vec2 drift = itg_v2(0.25f * itg_affine_vector(&s->into_bed, s->wind.velocity).x, -LEAF_FALL);
    float aloft = time_aloft(s, stir, itg_add2(start, toss), drift), flown = itg_min(age, aloft);
    float rocking = itg_ease(2 * age) * itg_ease(2 * (aloft - age)), swing = itg_wave(pace * flown + phase);
    itg_vec2 centre = itg_add2(itg_add2(start, itg_scale2(toss, 7 * itg_coast(7, age))), itg_scale2(drift, flown));
    centre.x += 0.2f * rocking * swing;

    itg_color color = itg_mix_colors(s->foliage->color, s->foliage->tip_color, itg_random_range(&random, 0.6f, 1));
    float facing = 0.32f + 0.2f * itg_wave(1.7 * pace * flown - phase);
    add_loose_leaf(s, centre, itg_reach(50 * rocking * swing + 20 * phase, plant->leaf_size), facing * plant->leaf_size,
                   itg_fade(color, itg_ease(ITG_STIR_SECONDS - age) * itg_ease(aloft + 1.2f - age)));
}

static void add_fallen_leaves(const swaying *s, const itg_plant *plant) {
    itg_each (stir, &s->state->own_stirs) {
        if (closeness(plant, stir) < 1)
            continue;

        itg_random random = {itg_hash_pair(plant->root.seed, (uint64_t)stir->tick)};
        int count = (int)(plant->leaves * s->foliage->shedding + itg_random_unit(&random));
        for (int i = 0; i < count; i++)
            add_falling_leaf(s, plant, stir, (itg_random){itg_random_bits(&random)});
    }
}

/* ---- The whole bed ---- */

static void gather_stirs(const swaying *s, itg_node node, itg_foliage_kind kind) {
    s->state->own_stirs.count = 0;
    itg_each (stir, &s->state->stirs)
        if (itg_same_node(stir->bed, node) && stir->kind == (int32_t)kind && age_of(s, stir) >= 0)
            itg_push(&s->state->own_stirs, *stir);
}

static void add_plants(const swaying *s, const itg_canvas *canvas) {
    itg_aabb seen;
    if (!itg_canvas_seen_area(canvas, &seen))
        return;

    itg_each (plant, &s->growth->plants) {
        if (!itg_aabb_overlap(seen, itg_aabb_grow(plant->bounds, plant->root.height / 2)))
            continue;

        itg_vec2 force = itg_scale2(wind_on(s, plant), s->foliage->sway);
        force.x += push_of_stirs(s, plant);
        pose_joints(s, plant, force);
        add_posed_plant(s, plant);
    }
    itg_each (plant, &s->growth->plants)
        add_fallen_leaves(s, plant);
}

void itg_draw_bed(const itg_world *world, itg_node node, itg_foliage_kind kind, itg_canvas *canvas) {
    itg_bed bed;
    itg_weather_state *state = itg_weather_state_of(world);
    if (!itg_bed_of(world, node, kind, &bed))
        return;

    swaying s = {world, state, bed.foliage, .pose = itg_world_matrix(world, node), .time = itg_canvas_time(canvas)};
    gather_stirs(&s, node, kind);
    bool seen = state->own_stirs.count > 0 || itg_canvas_sees(canvas, itg_bed_bounds(&bed));
    if (!seen || !itg_affine_invert(&s.pose, &s.into_bed))
        return;

    itg_sync_beds(world, state);
    itg_shelter_survey(&state->shelter, world, itg_v3(0, 0, 0));
    s.growth = itg_growth_of(state, node, &bed);
    s.wind = itg_world_wind(world);
    state->vertices.count = state->indices.count = 0;
    add_plants(&s, canvas);

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->shader = "foliage";
    itg_draw_triangles(canvas, NULL, state->vertices.items, state->vertices.count, state->indices.items,
                       state->indices.count);
    *pen = before;
}
