/* One mover's move in one tick.
 *
 * Everything is measured from where its node began the tick, so a stride is as exact far from the origin as near it.
 * The shape is made thinner by ITG_SKIN and kept that far from everything: sweeps then never begin overlapping, and
 * the true shape rests right on the ground and fits a gap of just its size. */
#pragma once

#include "sim/physics/physics.h"

#define ITG_SKIN 5e-4f

/* What a sweep met. */
typedef struct {
    const itg_proxy *proxy; /* NULL for nothing */
    float fraction;
    float distance; /* at that moment: the skin, or less if it began nearer */
    itg_vec3 point, normal;
    bool one_way;
} itg_obstacle;

typedef struct {
    itg_world *world;
    itg_physics *physics;
    itg_node node;
    itg_mover *mover;
    float dt;

    const itg_proxy *proxy; /* its collider; with none, it meets nothing */
    itg_shape shape;
    itg_aabb bounds; /* of the true shape */
    itg_vec3 origin; /* in the world */
    itg_vec3 moved;

    itg_vec3 up;      /* against gravity; zero if there is none, and then nothing is ground */
    float least_rise; /* the least dot(normal, up) of ground */
    float slack;      /* how far rounding may have left it from where it should be */

    itg_obstacle ground;
    itg_vec3 shoved;    /* how far something moving has pushed it already */
    itg_node press;     /* what pushed it when it could not give way, or none */
    bool dropping;      /* it passes through what is one-way */
    bool passes_moving; /* it passes through whatever has moved in this tick */
    const itg_proxy *passed;
} itg_stride;

static inline float itg_height(const itg_stride *stride, itg_vec3 v) {
    return itg_dot(v, stride->up);
}

static inline itg_vec3 itg_level(const itg_stride *stride, itg_vec3 v) {
    return itg_add_scaled(v, stride->up, -itg_height(stride, v));
}

static inline bool itg_walkable(const itg_stride *stride, itg_vec3 normal) {
    return itg_height(stride, normal) >= stride->least_rise;
}

/* Takes out whatever part of `v` heads into a surface. */
static inline itg_vec3 itg_clip(itg_vec3 v, itg_vec3 normal) {
    return itg_add_scaled(v, normal, -itg_min(itg_dot(v, normal), 0));
}

/* ---- sweep.c: feeling the surroundings ---- */

/* Whether the proxy belongs to a body that is not kinematic. */
bool itg_is_loose(const itg_stride *stride, const itg_proxy *proxy);

/* Return false to stop. The piece is measured from the stride's origin. */
typedef bool itg_obstacle_visitor(void *context, const itg_proxy *proxy, const itg_piece *piece);

/* Visits the pieces of what it collides with near a box, in no repeatable order. */
void itg_stride_visit(const itg_stride *stride, itg_aabb box, itg_obstacle_visitor *visit, void *context);
/* The first thing in the way of a motion from `from`, among all or in just one proxy. */
itg_obstacle itg_stride_sweep(const itg_stride *stride, itg_vec3 from, itg_vec3 motion, const itg_proxy *only);
/* Moves as far as it can, and returns what stopped it. */
itg_obstacle itg_stride_advance(itg_stride *stride, itg_vec3 motion);
/* Whether it is the edge of a step, which holds a round foot however steeply the two meet. */
bool itg_is_stair_edge(const itg_stride *stride, const itg_obstacle *obstacle);

/* ---- displace.c: being moved by the world ---- */

/* Keeps up with the ground. `inherited` is how far its parent has taken it already. */
void itg_stride_ride(itg_stride *stride, itg_vec3 inherited);
/* Gives way to whatever else has run into it, and gets out of anything that it is in. Returns false if it cannot. */
bool itg_stride_make_room(itg_stride *stride);

/* ---- turn.c: facing the way that the ground turns ---- */

static inline bool itg_turns_with_ground(const itg_mover *mover) {
    return mover->turns_with_ground && !mover->plane;
}

/* Remembers how its ground lies, for the next tick. */
void itg_stride_note_heading(const itg_stride *stride);
/* Turns the node about the vertical as far as its ground has turned since. It comes before the stride sets out. */
void itg_turn_with_ground(itg_world *world, itg_node node, const itg_mover *mover);

/* ---- slide.c: moving by itself ---- */

/* Both leave in stride->ground what it ends up standing on. A walk's motion is level. */
void itg_stride_walk(itg_stride *stride, itg_vec3 motion);
void itg_stride_fly(itg_stride *stride, itg_vec3 motion);
