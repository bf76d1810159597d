/* Stored transforms, the world matrices derived from them, and the watches that hear of their changes. */
#include "core/geometry/wide_affine.h"
#include "core/scene/state.h"

void itg_notify_watches(itg_world *world, uint32_t slot, uint8_t watches) {
    itg_node_marks *marks = &world->marks.items[slot];
    for (unsigned fresh = watches & ~marks->pending; fresh; fresh &= fresh - 1)
        itg_push(&world->watched[__builtin_ctz(fresh)], slot);
    marks->pending |= watches;
}

/* A stale node's watches have heard already, since taking a watch's list makes its nodes fresh. */
void itg_invalidate(itg_world *world, uint32_t slot) {
    itg_node_marks *marks = &world->marks.items[slot];
    if (marks->stale)
        return;

    marks->stale = true;
    if (marks->watches)
        itg_notify_watches(world, slot, marks->watches & world->motion_watches);
    for (uint32_t child = world->links.items[slot].first_child; child; child = world->links.items[child].next)
        itg_invalidate(world, child);
}

static uint32_t frame_of(const itg_world *world, uint32_t slot) {
    const itg_node_links *links = &world->links.items[slot];
    return links->flags & ITG_NODE_SCREEN ? 0 : links->parent;
}

const itg_affine *itg_fresh_matrix(const itg_world *world, uint32_t slot) {
    itg_affine *matrix = &world->matrices.items[slot];
    if (!world->marks.items[slot].stale)
        return matrix;

    uint32_t frame = frame_of(world, slot);
    if (frame && world->marks.items[frame].stale)
        itg_fresh_matrix(world, frame);
    itg_wide_affine own = itg_wide_affine_from(&world->locals.items[slot]);
    if (frame)
        own = itg_wide_affine_mul(itg_wide_affine_load(&world->matrices.items[frame]), own);
    itg_wide_affine_store(matrix, own);
    world->marks.items[slot].stale = false;
    return matrix;
}

itg_affine itg_world_matrix(const itg_world *world, itg_node node) {
    return itg_lives(world, node) ? *itg_fresh_matrix(world, node.slot) : ITG_AFFINE_IDENTITY;
}
itg_vec3 itg_world_position(const itg_world *world, itg_node node) {
    return itg_lives(world, node) ? itg_fresh_matrix(world, node.slot)->origin : itg_v3(0, 0, 0);
}
itg_transform itg_local(const itg_world *world, itg_node node) {
    return itg_lives(world, node) ? world->locals.items[node.slot] : ITG_TRANSFORM_IDENTITY;
}

static uint32_t tick_under_way(const itg_world *world) {
    return (uint32_t)world->globals.tick + 1;
}

/* Returns the transform, ready to be written. */
static inline itg_transform *begin_move(itg_world *world, uint32_t slot) {
    itg_node_motion *motion = &world->motions.items[slot];
    if (!world->ticking) {
        motion->tick = 0;
        world->touched = true;
    } else if (motion->tick != tick_under_way(world)) {
        motion->before = world->locals.items[slot];
        motion->tick = tick_under_way(world);
        motion->skipped = false;
    }
    if (!world->marks.items[slot].stale)
        itg_invalidate(world, slot);
    return &world->locals.items[slot];
}

void itg_set_local(itg_world *world, itg_node node, itg_transform transform) {
    if (itg_lives(world, node))
        *begin_move(world, node.slot) = transform;
}

void itg_set_position(itg_world *world, itg_node node, itg_vec3 position) {
    if (itg_lives(world, node))
        begin_move(world, node.slot)->position = position;
}

void itg_set_rotation(itg_world *world, itg_node node, itg_quat rotation) {
    if (!itg_lives(world, node))
        return;

    /* It arrives in halves, and a compiler that joins them on the stack stalls the processor. */
    volatile itg_quat *stored = &begin_move(world, node.slot)->rotation;
    stored->x = rotation.x;
    stored->y = rotation.y;
    stored->z = rotation.z;
    stored->w = rotation.w;
}

void itg_set_scale(itg_world *world, itg_node node, itg_vec3 scale) {
    if (itg_lives(world, node))
        begin_move(world, node.slot)->scale = scale;
}

void itg_set_world_position(itg_world *world, itg_node node, itg_vec3 position) {
    uint32_t frame = itg_lives(world, node) ? frame_of(world, node.slot) : 0;
    itg_affine inverse;
    if (!frame)
        itg_set_position(world, node, position);
    else if (itg_affine_invert(itg_fresh_matrix(world, frame), &inverse))
        itg_set_position(world, node,
                         itg_affine_vector(&inverse, itg_sub(position, itg_fresh_matrix(world, frame)->origin)));
}

void itg_set_world_pose(itg_world *world, itg_node node, itg_vec3 position, itg_quat rotation) {
    uint32_t frame = itg_lives(world, node) ? frame_of(world, node.slot) : 0;
    if (frame) {
        itg_transform outer = itg_affine_decompose(itg_fresh_matrix(world, frame));
        rotation = itg_quat_normalize(itg_quat_mul(itg_quat_inverse(outer.rotation), rotation));
        if (outer.scale.x < 0) /* in a mirror, turns about the other two axes run backwards */
            rotation = (itg_quat){rotation.x, -rotation.y, -rotation.z, rotation.w};
    }
    itg_set_world_position(world, node, position);
    itg_set_rotation(world, node, rotation);
}

void itg_skip_interpolation(itg_world *world, itg_node node) {
    if (itg_lives(world, node))
        world->motions.items[node.slot] =
            (itg_node_motion){.tick = world->ticking ? tick_under_way(world) : 0, .skipped = true};
}

/* A change of sign is a flip, and sliding through zero would flatten the node for a frame. */
static float scale_between(float before, float now, float alpha) {
    return before * now > 0 ? itg_lerp(before, now, alpha) : now;
}

itg_transform itg_local_between(const itg_world *world, itg_node node, float alpha) {
    itg_transform now = itg_local(world, node);
    const itg_node_motion *motion = &world->motions.items[itg_lives(world, node) ? node.slot : 0];
    if (alpha >= 1 || motion->skipped || motion->tick == 0 || motion->tick != (uint32_t)world->globals.tick)
        return now;

    const itg_transform *before = &motion->before;
    return (itg_transform){
        itg_mix(before->position, now.position, alpha),
        itg_slerp(before->rotation, now.rotation, alpha),
        {scale_between(before->scale.x, now.scale.x, alpha), scale_between(before->scale.y, now.scale.y, alpha),
         scale_between(before->scale.z, now.scale.z, alpha)},
    };
}

itg_affine itg_world_matrix_between(const itg_world *world, itg_node node, float alpha) {
    itg_affine local = itg_affine_from(itg_local_between(world, node, alpha));
    uint32_t frame = itg_lives(world, node) ? frame_of(world, node.slot) : 0;
    if (!frame)
        return local;
    itg_affine outer = itg_world_matrix_between(world, itg_handle_of(world, frame), alpha);
    return itg_affine_mul(&outer, &local);
}

itg_watch itg_watch_new_still(itg_world *world) {
    assert(world->watch_count < ITG_MAX_WATCHES);
    return world->watch_count++;
}

itg_watch itg_watch_new(itg_world *world) {
    world->motion_watches |= (uint8_t)(1 << world->watch_count);
    return itg_watch_new_still(world);
}

void itg_watch_type(itg_world *world, itg_watch watch, const itg_component_type *type) {
    for (int index = 0; index < itg_type_count(world->registry); index++) {
        if (itg_type_is(itg_type_at(world->registry, index), type)) {
            world->pools[index].watches |= (uint8_t)(1 << watch);
            itg_index_pool(world, index);
        }
    }
}

const uint32_t *itg_watch_take(const itg_world *world, itg_watch watch, int *count) {
    itg_each (slot, &world->watched[watch]) {
        world->marks.items[*slot].pending &= (uint8_t)~(1 << watch);
        itg_fresh_matrix(world, *slot);
    }
    *count = world->watched[watch].count;
    ((itg_world *)world)->watched[watch].count = 0;
    return world->watched[watch].items;
}
