/* The mover component, and the order of its tick. */
#include "sim/physics/mover/mover.h"
#include "sim/physics/dynamics/pose.h"

#include "core/geometry/distance.h"
#include "core/scene/world.h"
#include "integral/body.h"
#include "sim/physics/mover/stride.h"

#define FASTEST 1e4f     /* metres a second */
#define TELEPORT 0.5f    /* a script that moves it farther than this takes it off the ground */
#define SLOPE_GRACE 0.05 /* degrees, so that a slope of just max_slope is ground whatever the rounding */
#define DROP_START 0.01f /* how far it sinks at once to get through a one-way top */

static const itg_field fields[] = {
    ITG_FIELD(itg_mover, velocity, ITG_VEC3, .min = -FASTEST, .max = FASTEST,
              .doc =
                  "In metres a second. On the ground it is the level speed over that ground; a positive y leaves it."),
    ITG_FIELD(itg_mover, max_slope, ITG_FLOAT, .min = 0, .max = 89, .doc = "The steepest ground, in degrees."),
    ITG_FIELD(itg_mover, step_height, ITG_FLOAT, .min = 0, .max = 100,
              .doc = "The highest step that it walks up or down."),
    ITG_FIELD(itg_mover, plane, ITG_BOOL, .doc = "Keeps it to the XY plane."),
    ITG_FIELD(itg_mover, gravity_scale, ITG_FLOAT, .min = -1000, .max = 1000, .doc = "Multiplies the game's gravity."),
    ITG_FIELD(itg_mover, push_force, ITG_FLOAT, .min = 0, .max = 1e9f,
              .doc = "The most that it pushes a body with, in newtons."),
    ITG_FIELD(itg_mover, weight, ITG_FLOAT, .min = 0, .max = 1e9f,
              .doc = "How hard it presses on a body that it stands on, in newtons."),
    ITG_FIELD(itg_mover, drop_through, ITG_BOOL, .doc = "Set it to fall through one-way ground. It lasts one tick."),
    ITG_FIELD(itg_mover, turns_with_ground, ITG_BOOL,
              .doc = "Whether ground that turns about the vertical turns its node too. Never with `plane`."),
    ITG_FIELD(itg_mover, grounded, ITG_BOOL, .read_only = true, .doc = "Whether it stands on something."),
    ITG_FIELD(itg_mover, ground, ITG_LINK, .read_only = true, .doc = "The node that it stands on."),
    ITG_FIELD(itg_mover, ground_normal, ITG_VEC3, .read_only = true, .doc = "The way that the ground faces, or zero."),
    ITG_FIELD(itg_mover, ground_velocity, ITG_VEC3, .read_only = true, .doc = "How fast the ground carries it."),
    ITG_FIELD(itg_mover, on_wall, ITG_BOOL, .read_only = true, .doc = "Whether it ran into a wall in the last tick."),
    ITG_FIELD(itg_mover, wall_normal, ITG_VEC3, .read_only = true, .doc = "The way that that wall faces, or zero."),
    ITG_FIELD(itg_mover, on_ceiling, ITG_BOOL, .read_only = true, .doc = "Whether it hit a ceiling in the last tick."),
    ITG_FIELD(itg_mover, crushed, ITG_BOOL, .read_only = true, .doc = "Whether it is caught with no room left."),
};

/* Its ground may have gone anywhere while it was disabled. */
static void activated(itg_world *world, itg_node node) {
    itg_mover *mover = itg_get(world, node, &itg_mover_type);
    mover->grounded = mover->crushed = false;
}

const itg_component_type itg_mover_type = {
    .name = "mover",
    .doc = "A character. Each tick it adds gravity, moves its node's collider and slides along what it meets.",
    .size = sizeof(itg_mover),
    .travels = true,
    .defaults =
        &(const itg_mover){
            .max_slope = 45, .step_height = 0.3f, .gravity_scale = 1, .push_force = 1000, .turns_with_ground = true},
    ITG_FIELDS(fields),
    .activated = activated,
};

/* ---- Setting out ---- */

static const itg_proxy *collider_of(const itg_physics *physics, itg_node node) {
    const itg_proxy *proxy = itg_physics_next_on(physics, node, NULL);
    while (proxy && (!proxy->convex || proxy->collider.trigger))
        proxy = itg_physics_next_on(physics, node, proxy);
    return proxy;
}

static float thinner(float extent) {
    return itg_max(extent - ITG_SKIN, 0);
}

static void take_shape(itg_stride *stride) {
    itg_shape shape = stride->proxy->shape;
    shape.frame.origin = stride->proxy->stance.origin;
    stride->bounds = stride->proxy->stance.bounds;

    if (!shape.distorted && shape.kind == ITG_SHAPE_BOX)
        shape.half = itg_v3(thinner(shape.half.x), thinner(shape.half.y), thinner(shape.half.z));
    if (!shape.distorted && (shape.kind == ITG_SHAPE_SPHERE || shape.kind == ITG_SHAPE_CAPSULE))
        shape.radius = thinner(shape.radius);
    stride->shape = shape;
}

static itg_stride stride_of(itg_world *world, itg_node node, itg_mover *mover) {
    itg_physics *physics = itg_physics_of(world);
    itg_vec3 origin = itg_world_position(world, node);
    itg_vec3 gravity = itg_world_settings(world)->gravity, far = itg_abs(origin);
    itg_stride stride = {
        .world = world,
        .physics = physics,
        .node = node,
        .mover = mover,
        .dt = itg_world_dt(world),
        .proxy = collider_of(physics, node),
        .origin = origin,
        .up = itg_normalize(itg_v3(0 - gravity.x, 0 - gravity.y, mover->plane ? 0 : 0 - gravity.z)),
        .least_rise = itg_max(itg_direction(mover->max_slope + SLOPE_GRACE).x, 0.01f),
        .slack = 1e-3f + FLT_EPSILON * itg_max(far.x, itg_max(far.y, far.z)),
        .ground.normal = mover->ground_normal,
    };
    if (stride.proxy)
        take_shape(&stride);
    return stride;
}

/* C may have written anything, and gravity adds for ever. */
static itg_vec3 tamed(itg_vec3 velocity, bool plane) {
    if (!itg_vec3_finite(velocity))
        return itg_v3(0, 0, 0);
    itg_vec3 most = {FASTEST, FASTEST, plane ? 0 : FASTEST};
    return itg_lower(itg_upper(velocity, itg_sub(itg_v3(0, 0, 0), most)), most);
}

/* ---- The phases ---- */

static void follow_ground(itg_stride *stride) {
    itg_mover *mover = stride->mover;
    itg_vec3 jump = itg_sub(stride->origin, itg_physics_last_pose(stride->physics, stride->node).origin);
    bool placed = !itg_vec3_equal(itg_local(stride->world, stride->node).position, mover->left_at);
    if (placed && (itg_length(jump) > TELEPORT || itg_height(stride, jump) > stride->slack)) {
        mover->grounded = mover->crushed = false;
        mover->drift = itg_v3(0, 0, 0);
    }

    mover->ground_velocity = itg_v3(0, 0, 0);
    if (mover->grounded)
        itg_stride_ride(stride, placed ? itg_v3(0, 0, 0) : jump);
}

static void make_room(itg_stride *stride) {
    bool crushed = !itg_stride_make_room(stride);
    if (crushed && !stride->mover->crushed) {
        itg_node own = stride->node, handler = stride->proxy->handler;
        itg_queue(stride->world, (itg_event){.name = itg_intern(stride->world, "crushed"),
                                             .target = handler.slot ? handler : own,
                                             .own = own,
                                             .other = stride->press,
                                             .point = itg_add(stride->origin, stride->moved)});
    }
    stride->mover->crushed = crushed;
}

/* What a shove has moved it counts towards its own motion the same way. */
static itg_vec3 motion_at(const itg_stride *stride, itg_vec3 velocity) {
    itg_vec3 motion = itg_scale(velocity, stride->dt), way = itg_normalize(stride->shoved);
    return itg_add_scaled(motion, way, -itg_clamp(itg_dot(motion, way), 0, itg_length(stride->shoved)));
}

static void travel(itg_stride *stride) {
    itg_mover *mover = stride->mover;
    itg_vec3 pull = itg_scale(itg_world_settings(stride->world)->gravity, mover->gravity_scale * stride->dt);
    bool was_grounded = mover->grounded;
    bool walks = was_grounded && itg_height(stride, mover->velocity) <= 0 && itg_height(stride, pull) <= 0;
    if (was_grounded)
        mover->drift = itg_v3(0, 0, 0);
    if (was_grounded && stride->dropping)
        itg_stride_advance(stride, itg_scale(stride->up, -DROP_START - stride->slack));

    if (walks) {
        mover->velocity = itg_level(stride, mover->velocity);
        itg_stride_walk(stride, itg_level(stride, motion_at(stride, mover->velocity)));
    }
    if (!walks || !stride->ground.proxy) {
        mover->velocity = tamed(itg_add(mover->velocity, pull), mover->plane);
        itg_vec3 motion = motion_at(stride, itg_add(mover->velocity, mover->drift));
        itg_stride_fly(stride, walks ? itg_sub(motion, itg_level(stride, motion)) : motion);
    }

    if (stride->ground.proxy) {
        mover->velocity = itg_level(stride, mover->velocity);
    } else if (was_grounded) {
        itg_vec3 carried = tamed(mover->ground_velocity, mover->plane);
        mover->drift = itg_level(stride, carried);
        mover->velocity = itg_add_scaled(mover->velocity, stride->up, itg_height(stride, carried));
    }
}

/* On what lies right under its middle, if that is near. A box stands on whichever plank of a bridge is highest, so
 * pressing on that would rock them in turn for ever. */
static void press_on_ground(const itg_stride *stride) {
    itg_aabb bounds = stride->proxy->bounds;
    itg_vec3 middle = itg_mix(bounds.min, bounds.max, 0.5f), down = itg_negate(stride->up);
    float reach = itg_dot(itg_sub(bounds.max, middle), itg_abs(down)) + itg_length(itg_sub(bounds.max, middle)) / 2;

    itg_hit hit = {stride->ground.proxy->node, .point = itg_add(stride->ground.point, stride->origin)}, below;
    if (itg_raycast(stride->world, middle, down, reach, (itg_filter){.ignore = stride->node}, &below) &&
        itg_nearest_body(stride->world, below.node).slot)
        hit = below;
    itg_apply_force_at(stride->world, itg_nearest_body(stride->world, hit.node), itg_scale(down, stride->mover->weight),
                       hit.point);
}

static void stand(itg_stride *stride) {
    itg_mover *mover = stride->mover;
    const itg_obstacle *ground = &stride->ground;
    mover->grounded = ground->proxy != NULL;
    if (!ground->proxy) {
        mover->ground = (itg_link){0};
        mover->ground_normal = mover->ground_velocity = itg_v3(0, 0, 0);
        return;
    }

    itg_vec3 point = itg_add(ground->point, stride->origin);
    mover->ground = itg_link_to(stride->world, ground->proxy->node);
    mover->ground_pose = itg_world_matrix(stride->world, ground->proxy->node);
    itg_stride_note_heading(stride);
    mover->ground_normal = itg_walkable(stride, ground->normal) ? ground->normal : stride->up;
    itg_physics_touch(stride->physics, ground->proxy, stride->proxy, point, ground->normal);
    if (mover->weight > 0 && itg_is_loose(stride, ground->proxy))
        press_on_ground(stride);

    /* One-way ground has no inside to be pushed out of, so rounding would sink it bit by bit. */
    float sunk = ITG_SKIN - ground->distance;
    if (ground->one_way && sunk > ITG_GRAZE / 2)
        stride->moved = itg_add_scaled(stride->moved, stride->up, sunk);
}

/* Adds to the node's own position, so that a parent's rounding cannot make it creep. */
static void arrive(const itg_stride *stride) {
    itg_node parent = itg_parent(stride->world, stride->node);
    itg_affine above = parent.slot ? itg_world_matrix(stride->world, parent) : ITG_AFFINE_IDENTITY, inverse;
    itg_vec3 position = itg_local(stride->world, stride->node).position;
    stride->mover->left_at = position;
    if (itg_length(stride->moved) < 1e-6f || !itg_affine_invert(&above, &inverse))
        return;

    position = itg_add(position, itg_affine_vector(&inverse, stride->moved));
    if (itg_vec3_finite(position)) {
        stride->mover->left_at = position;
        itg_set_position(stride->world, stride->node, position);
        itg_physics_travelled(stride->physics, stride->node, stride->moved);
    }
}

static void move(itg_world *world, itg_node node, itg_mover *mover) {
    itg_turn_with_ground(world, node, mover);

    itg_stride stride = stride_of(world, node, mover);
    stride.dropping = mover->drop_through;
    mover->velocity = tamed(mover->velocity, mover->plane);
    mover->drop_through = mover->on_wall = mover->on_ceiling = false;
    mover->wall_normal = itg_v3(0, 0, 0);

    follow_ground(&stride);
    make_room(&stride);
    travel(&stride);
    stand(&stride);
    arrive(&stride);
}

static void each_mover(itg_world *world, void (*act)(itg_world *world, itg_node node, itg_mover *mover)) {
    itg_components all = itg_all(world, &itg_mover_type);
    for (int i = 0; i < all.count; i++)
        if (itg_active(world, all.nodes[i]) && !itg_on_screen(world, all.nodes[i]))
            act(world, all.nodes[i], (itg_mover *)all.items + i);
}

void itg_movers_move(itg_world *world) {
    each_mover(world, move);
}

/* ---- Resting contacts ---- */

static bool touch_piece(void *context, const itg_proxy *proxy, const itg_piece *piece) {
    const itg_stride *stride = context;
    if (piece->one_way || !itg_shapes_touch(&piece->shape, &stride->shape, ITG_SKIN + stride->slack))
        return true;

    itg_separation gap = itg_shape_distance(&piece->shape, &stride->shape);
    itg_physics_touch(stride->physics, proxy, stride->proxy, itg_add(gap.on_a, stride->origin), gap.normal);
    return true;
}

static void touch(itg_world *world, itg_node node, itg_mover *mover) {
    itg_stride stride = stride_of(world, node, mover);
    itg_stride_visit(&stride, stride.bounds, touch_piece, &stride);
}

void itg_movers_touch(itg_world *world) {
    each_mover(world, touch);
}
