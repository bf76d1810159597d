/* Walking, climbing steps, flying, and sliding along what is in the way. */
#include "integral/body.h"
#include "sim/physics/mover/stride.h"

#define NEGLIGIBLE 1e-6f
#define CEILING (-0.7f)   /* the most dot(normal, up) of a ceiling */
#define LONGEST_STEP 0.1f /* a step is climbed in strides no longer than this, so that each is measured alone */

enum { MOST_WALKING_HITS = 32, MOST_FLYING_HITS = 8 };

static bool is_ground(const itg_stride *stride, const itg_obstacle *obstacle) {
    return obstacle->proxy && (itg_walkable(stride, obstacle->normal) || itg_is_stair_edge(stride, obstacle));
}

/* The level motion, raised or lowered on to a plane. */
static itg_vec3 along_ground(const itg_stride *stride, itg_vec3 level, itg_vec3 normal) {
    return itg_add_scaled(level, stride->up, -itg_dot(level, normal) / itg_height(stride, normal));
}

/* ---- Bumping into things ---- */

static void push_body(const itg_stride *stride, const itg_obstacle *obstacle) {
    itg_node body = obstacle->proxy->owner;
    itg_vec3 direction = itg_normalize(itg_level(stride, itg_negate(obstacle->normal)));
    itg_vec3 own = itg_add(stride->mover->velocity, stride->mover->ground_velocity);
    itg_vec3 its = itg_body_velocity_at(stride->world, body, itg_body_centre(stride->world, body));

    float needed = itg_body_mass(stride->world, body) * itg_dot(itg_sub(own, its), direction);
    float impulse = itg_min(needed, stride->mover->push_force * stride->dt);
    if (impulse > 0)
        itg_apply_impulse(stride->world, body, itg_scale(direction, impulse));
}

/* Notes a wall or a ceiling. Returns whether it should take away speed, which a body that is being pushed does not. */
static bool bump(itg_stride *stride, const itg_obstacle *obstacle) {
    itg_physics_touch(stride->physics, obstacle->proxy, stride->proxy, itg_add(obstacle->point, stride->origin),
                      obstacle->normal);
    if (itg_height(stride, obstacle->normal) <= CEILING) {
        stride->mover->on_ceiling = true;
        return true;
    }

    bool first = !stride->mover->on_wall, loose = itg_is_loose(stride, obstacle->proxy);
    stride->mover->on_wall = true;
    stride->mover->wall_normal = obstacle->normal;
    if (loose && first)
        push_body(stride, obstacle);
    return !loose;
}

/* ---- Walking ---- */

static float foot_height(const itg_stride *stride) {
    itg_vec3 foot = itg_shape_farthest(&stride->shape, itg_negate(stride->up));
    return itg_height(stride, itg_add(foot, stride->moved)) - ITG_SKIN;
}

/* Goes up, forwards and down again. Returns the share of the motion that it made; with none, it has not moved. */
static float climb(itg_stride *stride, itg_vec3 motion) {
    /* Even with no steps, rounding can leave a lip at a seam. */
    float step = itg_max(stride->mover->step_height, stride->slack);
    float highest = foot_height(stride) + step + stride->slack;
    float share = itg_min(1, LONGEST_STEP / itg_length(motion));
    itg_vec3 start = stride->moved;

    float raised = (step + ITG_SKIN) * itg_stride_advance(stride, itg_scale(stride->up, step + ITG_SKIN)).fraction;
    share *= itg_stride_advance(stride, itg_scale(motion, share)).fraction;
    if (share == 1 || share * itg_length(motion) > ITG_GRAZE) {
        itg_obstacle top = itg_stride_advance(stride, itg_scale(stride->up, -raised - stride->slack));
        bool low_enough = itg_walkable(stride, top.normal) && itg_height(stride, top.point) <= highest;
        if (top.proxy && (low_enough || itg_is_stair_edge(stride, &top)))
            return share;
    }
    stride->moved = start;
    return 0;
}

/* The level direction in which a motion along the ground gets clear of a wall. */
static itg_vec3 wall_on_ground(const itg_stride *stride, itg_vec3 wall, itg_vec3 ground) {
    float lean = itg_height(stride, wall) / itg_height(stride, ground);
    return itg_normalize(itg_add_scaled(itg_level(stride, wall), itg_level(stride, ground), -lean));
}

static void cross_ground(itg_stride *stride, itg_vec3 motion, itg_vec3 ground) {
    itg_vec3 last_wall = {0};
    for (int i = 0; i < MOST_WALKING_HITS && itg_length(motion) > NEGLIGIBLE; i++) {
        itg_obstacle obstacle = itg_stride_advance(stride, along_ground(stride, motion, ground));
        motion = itg_scale(motion, 1 - obstacle.fraction);
        if (!obstacle.proxy || itg_length(motion) <= NEGLIGIBLE)
            return;
        if (itg_walkable(stride, obstacle.normal)) {
            ground = obstacle.normal;
            continue;
        }

        float climbed = climb(stride, motion);
        if (climbed > 0) {
            motion = itg_scale(motion, 1 - climbed);
            ground = stride->up;
            continue;
        }

        itg_vec3 wall = wall_on_ground(stride, obstacle.normal, ground);
        motion = itg_clip(motion, wall);
        bool cornered = itg_dot(motion, last_wall) < -NEGLIGIBLE || itg_dot(wall, wall) == 0;
        if (bump(stride, &obstacle))
            stride->mover->velocity = cornered ? itg_v3(0, 0, 0) : itg_clip(stride->mover->velocity, wall);
        if (cornered)
            return;
        last_wall = wall;
    }
}

/* Comes down on to ground that is no more than `depth` below. */
static void snap_down(itg_stride *stride, float depth) {
    itg_vec3 down = itg_scale(stride->up, -depth);
    itg_obstacle below = itg_stride_sweep(stride, stride->moved, down, NULL);
    stride->ground = is_ground(stride, &below) ? below : (itg_obstacle){0};
    if (stride->ground.proxy)
        stride->moved = itg_add_scaled(stride->moved, down, below.fraction);
}

void itg_stride_walk(itg_stride *stride, itg_vec3 motion) {
    float start = itg_height(stride, stride->moved);
    cross_ground(stride, motion, itg_walkable(stride, stride->ground.normal) ? stride->ground.normal : stride->up);

    /* Far enough to undo a run past a crest, and then to follow the steepest slope down or take a step. */
    float rise = itg_max(stride->least_rise, 0.1f), steepest = sqrtf(1 - rise * rise) / rise;
    float risen = itg_max(itg_height(stride, stride->moved) - start, 0);
    snap_down(stride, risen + itg_max(stride->mover->step_height, itg_length(motion) * steepest) + 2 * stride->slack);
}

/* ---- Flying ---- */

/* A slope too steep to stand on is a wall to a level motion, or running at it would climb it. */
static itg_vec3 deflect(const itg_stride *stride, itg_vec3 v, itg_vec3 normal) {
    if (itg_height(stride, normal) > 0)
        v = itg_clip(v, itg_normalize(itg_level(stride, normal)));
    return itg_clip(v, normal);
}

/* Slides along a surface, or along its crease with the one before. */
static itg_vec3 slide(const itg_stride *stride, itg_vec3 v, itg_vec3 normal, itg_vec3 before) {
    v = deflect(stride, v, normal);
    if (itg_dot(v, before) >= -NEGLIGIBLE)
        return v;

    itg_vec3 crease = itg_normalize(itg_cross(before, normal));
    return itg_scale(crease, itg_dot(v, crease));
}

/* Whether two steep slopes hold it up between them. */
static bool is_wedged(const itg_stride *stride, itg_vec3 normal, itg_vec3 before) {
    itg_vec3 down = itg_negate(stride->up), crease = itg_normalize(itg_cross(before, normal));
    return itg_height(stride, normal) > 0.01f && itg_dot(itg_clip(down, normal), before) < -0.01f &&
           itg_walkable(stride, itg_normalize(itg_add_scaled(stride->up, crease, -itg_height(stride, crease))));
}

void itg_stride_fly(itg_stride *stride, itg_vec3 motion) {
    itg_mover *mover = stride->mover;
    itg_vec3 before = {0};
    stride->ground = (itg_obstacle){0};
    for (int i = 0; i < MOST_FLYING_HITS && itg_length(motion) > NEGLIGIBLE; i++) {
        itg_obstacle obstacle = itg_stride_advance(stride, motion);
        if (!obstacle.proxy)
            return;

        motion = itg_scale(motion, 1 - obstacle.fraction);
        bool falling = itg_height(stride, mover->velocity) <= 0;
        if (falling && (is_ground(stride, &obstacle) || is_wedged(stride, obstacle.normal, before))) {
            stride->ground = obstacle;
            if (itg_length(itg_level(stride, motion)) > NEGLIGIBLE && is_ground(stride, &obstacle))
                itg_stride_walk(stride, itg_level(stride, motion));
            return;
        }

        /* A jump into rising ground keeps its speed, so that running uphill neither eats it nor adds to it. */
        if (itg_walkable(stride, obstacle.normal)) {
            motion = along_ground(stride, itg_level(stride, motion), obstacle.normal);
            continue;
        }

        motion = slide(stride, motion, obstacle.normal, before);
        mover->drift = itg_level(stride, itg_clip(mover->drift, obstacle.normal));
        if (bump(stride, &obstacle))
            mover->velocity = slide(stride, mover->velocity, obstacle.normal, before);
        before = obstacle.normal;
    }
}
