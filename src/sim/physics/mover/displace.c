/* How the world moves a mover: ground that carries it, things that run into it, and edits that bury it. */
#include "core/geometry/distance.h"
#include "integral/body.h"
#include "sim/physics/escape.h"
#include "sim/physics/mover/stride.h"

#define FASTEST_SHOVE 2.0f /* metres a tick. What moves farther has been teleported, and met nothing on the way */
#define FARTHEST_ESCAPE 100.0f

enum { MOST_SLIDES = 4, MOST_NUDGES = 4 };

/* How far the point of a thing that lay at `point` has moved with it. A plain shift comes out exact. */
static itg_vec3 displacement(const itg_stride *stride, const itg_affine *before, itg_node node, itg_vec3 point) {
    itg_affine now = itg_world_matrix(stride->world, node), inverse;
    if (!itg_affine_invert(before, &inverse))
        return itg_v3(0, 0, 0);

    itg_vec3 local = itg_affine_vector(&inverse, itg_add(itg_sub(stride->origin, before->origin), point));
    itg_affine change = {itg_sub(now.x, before->x), itg_sub(now.y, before->y), itg_sub(now.z, before->z),
                         itg_sub(now.origin, before->origin)};
    itg_vec3 shift = itg_affine_point(&change, local);
    shift.z = stride->mover->plane ? 0 : shift.z;
    return itg_vec3_finite(shift) ? shift : itg_v3(0, 0, 0);
}

/* The middle of its sole. */
static itg_vec3 foot_of(const itg_stride *stride) {
    itg_vec3 lowest = itg_shape_farthest(&stride->shape, itg_negate(stride->up)), middle = stride->shape.frame.origin;
    return itg_add_scaled(middle, stride->up, itg_height(stride, itg_sub(lowest, middle)) - ITG_SKIN);
}

static void give_way(itg_stride *stride, itg_node to, itg_vec3 motion) {
    for (int i = 0; i < MOST_SLIDES && itg_length(motion) > 0; i++) {
        itg_obstacle obstacle = itg_stride_advance(stride, motion);
        if (!obstacle.proxy)
            return;
        stride->press = to;
        motion = itg_clip(itg_scale(motion, 1 - obstacle.fraction), obstacle.normal);
    }
}

void itg_stride_ride(itg_stride *stride, itg_vec3 inherited) {
    itg_mover *mover = stride->mover;
    itg_node ground = itg_follow(stride->world, mover->ground);
    if (!itg_physics_next_on(stride->physics, ground, NULL))
        return;

    /* One that turns does so about its node, so that is what must keep its place on the ground. */
    itg_vec3 foot = foot_of(stride);
    if (itg_turns_with_ground(mover))
        foot = itg_scale(stride->up, itg_height(stride, foot));

    itg_vec3 shift = displacement(stride, &mover->ground_pose, ground, itg_sub(foot, inherited));
    mover->ground_velocity = itg_scale(shift, 1 / stride->dt);
    if (itg_is_below(stride->world, stride->node, ground))
        return;

    /* The rest of a lift has made the same move, and is already where this one ends. */
    stride->passes_moving = true;
    give_way(stride, ground, itg_sub(shift, inherited));
    stride->passes_moving = false;
}

/* ---- Being run into ---- */

typedef struct {
    const itg_stride *stride;
    itg_obstacle by;
    itg_vec3 shift; /* of what pushes hardest */
    float depth;
} shove;

static itg_vec3 shift_of(const itg_stride *stride, const itg_proxy *proxy) {
    itg_affine before = itg_physics_last_pose(stride->physics, proxy->node);

    /* A kinematic body in its first tick has moved, but has no last pose. */
    const itg_body *body = itg_get(stride->world, proxy->owner, &itg_body_type);
    if (body && itg_vec3_equal(before.origin, itg_world_position(stride->world, proxy->node)))
        before.origin = itg_add_scaled(before.origin, body->velocity, -stride->dt);
    return displacement(stride, &before, proxy->node, foot_of(stride));
}

/* Sweeps the mover as the moving thing sees it: from where it was, to where it is. */
static bool feel_shove(void *context, const itg_proxy *proxy) {
    shove *hardest = context;
    const itg_stride *stride = hardest->stride;
    if (!itg_physics_disturbed(stride->physics, proxy) || proxy->driver == ITG_BY_MOVER ||
        itg_is_loose(stride, proxy) ||
        (stride->mover->grounded && itg_same_node(proxy->node, itg_follow(stride->world, stride->mover->ground))))
        return true;

    itg_vec3 shift = shift_of(stride, proxy);
    itg_vec3 closing = itg_sub(shift, stride->moved);
    if (itg_length(shift) > FASTEST_SHOVE || itg_length(closing) == 0)
        return true;

    itg_obstacle by = itg_stride_sweep(stride, shift, itg_negate(closing), proxy);
    float depth = itg_dot(closing, by.normal) * (1 - by.fraction);
    if (depth > hardest->depth || (depth > 0 && depth == hardest->depth && proxy->key < hardest->by.proxy->key))
        *hardest = (shove){stride, by, shift, depth};
    return true;
}

static void take_shove(itg_stride *stride) {
    shove hardest = {.stride = stride};
    itg_aabb near =
        itg_aabb_grow(itg_aabb_shift(stride->bounds, itg_add(stride->origin, stride->moved)), FASTEST_SHOVE);
    itg_physics_visit(stride->physics, near, &ITG_ANY_SOLID, feel_shove, &hardest);
    if (!hardest.by.proxy)
        return;

    bool lifted = itg_walkable(stride, hardest.by.normal);
    stride->shoved = lifted ? itg_scale(stride->up, hardest.depth / itg_height(stride, hardest.by.normal))
                            : itg_scale(hardest.by.normal, hardest.depth);
    stride->passed = hardest.by.proxy;
    give_way(stride, hardest.by.proxy->node, stride->shoved);
    stride->passed = NULL;
    itg_physics_touch(stride->physics, hardest.by.proxy, stride->proxy, itg_add(hardest.by.point, stride->origin),
                      hardest.by.normal);

    /* Ground that rises faster than the mover has caught it. */
    itg_mover *mover = stride->mover;
    itg_vec3 speed = itg_scale(hardest.shift, 1 / stride->dt);
    if (lifted && !mover->grounded && itg_height(stride, mover->velocity) <= itg_height(stride, speed)) {
        mover->velocity = itg_level(stride, mover->velocity);
        mover->ground_velocity = speed;
        mover->grounded = true;
        stride->ground = hardest.by;
    }
}

/* ---- Getting out ---- */

/* Bodies and other movers are left to get out of its way, and what is one-way has no inside. */
static bool is_firm(const itg_stride *stride, const itg_proxy *proxy, const itg_piece *piece) {
    return !piece->one_way && proxy->driver != ITG_BY_MOVER && !itg_is_loose(stride, proxy);
}

typedef struct {
    const itg_stride *stride;
    itg_piece own;
    itg_piece_pair_visitor *visit;
    void *context;
} firm_search;

static bool visit_if_firm(void *context, const itg_proxy *proxy, const itg_piece *piece) {
    const firm_search *search = context;
    return !is_firm(search->stride, proxy, piece) || search->visit(search->context, piece, &search->own);
}

static void visit_firm(const void *source, itg_vec3 move, itg_piece_pair_visitor *visit, void *context) {
    const itg_stride *stride = source;
    itg_vec3 place = itg_add(stride->moved, move);
    firm_search search = {stride, {.shape = itg_shape_shifted(stride->shape, place)}, visit, context};
    itg_stride_visit(stride, itg_aabb_shift(stride->bounds, place), visit_if_firm, &search);
}

/* The offset is how far the deepest firm thing is inside the skin. */
static itg_wall deepest_overlap(const itg_stride *stride) {
    itg_wall deepest = itg_trap_deepest(&(itg_trap){visit_firm, stride}, itg_v3(0, 0, 0), ITG_SKIN);
    deepest.offset += ITG_SKIN;
    return deepest;
}

/* Pushes it out of shallow overlaps; straight up from ground, so that it never creeps down a slope. Returns the depth
 * that is left. */
static float nudge_out(itg_stride *stride, float deepest) {
    for (int i = 0;; i++) {
        itg_wall overlap = deepest_overlap(stride);
        bool sideways = stride->mover->plane && fabsf(overlap.normal.z) > 0.5f;
        if (overlap.offset <= ITG_GRAZE / 2 || overlap.offset > deepest || sideways || i == MOST_NUDGES)
            return overlap.offset;

        itg_vec3 way = itg_walkable(stride, overlap.normal) ? stride->up : overlap.normal;
        way.z = stride->mover->plane ? 0 : way.z;
        stride->moved = itg_add_scaled(stride->moved, way, overlap.offset / itg_dot(way, overlap.normal));
    }
}

bool itg_stride_make_room(itg_stride *stride) {
    if (!stride->proxy)
        return true;
    take_shove(stride);

    itg_vec3 size = itg_sub(stride->bounds.max, stride->bounds.min), start = stride->moved;
    float shallow = itg_min(size.x, size.y) / 4;
    if (nudge_out(stride, shallow) <= 2 * stride->slack)
        return true;

    /* Between a press and a wall it may slip off an edge, but does not jump to the nearest open space. */
    stride->moved = start;
    bool squeezed = stride->press.slot || stride->mover->crushed;
    itg_trap trap = {visit_firm, stride, stride->mover->plane, squeezed ? shallow : FARTHEST_ESCAPE};
    itg_vec3 way_out;
    if (!itg_escape(&trap, &way_out))
        return false;

    stride->moved = itg_add(stride->moved, way_out);
    nudge_out(stride, shallow);
    return true;
}
