/* What is in a trigger, and what has gone right through one within a tick. */
#include "core/geometry/distance.h"
#include "sim/physics/state.h"

/* A trigger is entered by more than a touch, so that one flush with the floor or beside a wall stays quiet. It is left
 * only when the two are apart, so that nothing flickers in between. */
#define ENTERING_DEPTH 1e-4f

static bool keep_deepest(void *context, const itg_piece *a, const itg_piece *b) {
    itg_separation *deepest = context;
    if (!itg_shapes_touch(&a->shape, &b->shape, 0))
        return true;

    itg_separation found = itg_shape_distance(&a->shape, &b->shape);
    if (found.distance < deepest->distance)
        *deepest = found;
    return deepest->distance > -ENTERING_DEPTH;
}

static void find_inside(itg_physics *physics) {
    const itg_value_pairs *pairs = itg_physics_trigger_pairs(physics);
    itg_each (pair, pairs) {
        const itg_proxy *a = &physics->proxies.items[pair->a], *b = &physics->proxies.items[pair->b];
        itg_separation deepest = {.distance = INFINITY};
        itg_proxy_piece_pairs(a, b, itg_v3(0, 0, 0), 0, keep_deepest, &deepest);
        if (deepest.distance <= -ENTERING_DEPTH || (deepest.distance <= 0 && itg_were_touching(physics, a, b)))
            itg_physics_touch(physics, a, b, itg_mix(deepest.on_a, deepest.on_b, 0.5f), deepest.normal);
    }
}

/* ---- Going through ---- */

void itg_physics_travelled(itg_physics *physics, itg_node owner, itg_vec3 motion) {
    if (physics->trigger_count > 0 && itg_length(motion) > 0)
        itg_push(&physics->journeys, (itg_journey){owner, motion});
}

typedef struct {
    itg_physics *physics;
    const itg_proxy *traveller;
    itg_vec3 travelled;

    /* As the proxy at hand sees it. */
    itg_shape start;
    itg_vec3 motion;
    itg_sweep_hit first;
} crossing;

static bool cross_piece(void *context, const itg_piece *piece) {
    crossing *c = context;
    itg_sweep_hit hit;
    if (itg_cast_shape(&c->start, c->motion, 0, &piece->shape, &hit) && hit.fraction < c->first.fraction)
        c->first = hit;
    return true;
}

static bool cross_proxy(void *context, const itg_proxy *proxy) {
    crossing *c = context;
    if (!(proxy->collider.trigger || c->traveller->collider.trigger) ||
        !itg_physics_may_collide(c->physics, proxy, c->traveller) || itg_were_touching(c->physics, proxy, c->traveller))
        return true;

    /* What moved alongside, as a platform's trigger does with its rider, was never in the way. What moved
     * much farther was teleported. */
    itg_vec3 shift = itg_sub(itg_world_position(c->physics->world, proxy->node),
                             itg_physics_last_pose(c->physics, proxy->node).origin);
    c->motion = itg_length(shift) <= 2 * itg_length(c->travelled) ? itg_sub(c->travelled, shift) : c->travelled;
    c->start = itg_shape_shifted(c->traveller->shape, itg_negate(c->motion));
    c->first.fraction = 1;
    itg_proxy_pieces(proxy, itg_aabb_union(itg_shape_bounds(&c->start), c->traveller->bounds), cross_piece, c);

    if (c->first.fraction < 1)
        itg_physics_touch(c->physics, proxy, c->traveller, c->first.point, c->first.normal);
    return true;
}

/* What moves less than half its own width leaves no gap between one tick's place and the next. */
static void find_crossed_by(itg_physics *physics, const itg_proxy *part, itg_vec3 motion) {
    itg_vec3 size = itg_sub(part->bounds.max, part->bounds.min);
    if (!part->convex || 2 * itg_length(motion) < itg_min(size.x, itg_min(size.y, size.z)))
        return;

    itg_aabb path = itg_aabb_union(part->bounds, itg_aabb_shift(part->bounds, itg_negate(motion)));
    crossing c = {.physics = physics, .traveller = part, .travelled = motion};
    itg_physics_visit(physics, path, &(itg_filter){.triggers = true}, cross_proxy, &c);
}

static void find_crossed(itg_physics *physics, const itg_journey *journey) {
    itg_node owner = journey->owner;
    for (itg_node node = owner; node.slot; node = itg_next_below(physics->world, node, owner))
        for (const itg_proxy *part = NULL; (part = itg_physics_next_on(physics, node, part));)
            if (itg_same_node(part->owner, owner))
                find_crossed_by(physics, part, journey->motion);
}

void itg_triggers_touch(itg_physics *physics) {
    find_inside(physics);
    itg_each (journey, &physics->journeys)
        find_crossed(physics, journey);
    physics->journeys.count = 0;
}
