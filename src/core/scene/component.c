/* Components, kept in one dense pool a type. */
#include "core/scene/state.h"

/* The index of the node's component of that type, or else of the first derived from it; or -1. */
static int index_on(const itg_world *world, itg_node node, const itg_component_type *type) {
    int index = itg_type_index(world->registry, type);
    if (index < 0 || !itg_lives(world, node))
        return -1;

    itg_type_set kin =
        itg_types_both(world->details.items[node.slot].types, world->registry->types.items[index].family);
    return itg_types_pop(&kin);
}

void *itg_get(const itg_world *world, itg_node node, const itg_component_type *type) {
    int index = index_on(world, node, type);
    return index < 0 ? NULL : itg_component_in(world, node.slot, index);
}

const itg_component_type *itg_type_on(const itg_world *world, itg_node node, const itg_component_type *type) {
    int index = index_on(world, node, type);
    return index < 0 ? NULL : itg_type_at(world->registry, index);
}

int itg_types_on(const itg_world *world, itg_node node, const itg_component_type *types[ITG_MAX_TYPES]) {
    itg_type_set set = itg_lives(world, node) ? world->details.items[node.slot].types : (itg_type_set){0};
    int count = 0;
    for (int index; (index = itg_types_pop(&set)) >= 0;)
        types[count++] = itg_type_at(world->registry, index);
    return count;
}

itg_components itg_all(const itg_world *world, const itg_component_type *type) {
    int index = itg_type_index(world->registry, type);
    if (index < 0)
        return (itg_components){0};
    const itg_component_pool *pool = &world->pools[index];
    return (itg_components){pool->items.items, pool->nodes.items, pool->nodes.count};
}

static void index_component(itg_world *world, itg_component_pool *pool, int position) {
    uint32_t slot = pool->nodes.items[position].slot;
    if (slot >= (uint32_t)pool->index_by_slot.count)
        itg_set_count(&pool->index_by_slot, (int)slot + 1);
    pool->index_by_slot.items[slot] = position;
    world->marks.items[slot].watches |= pool->watches;
}

void itg_index_pool(itg_world *world, int type) {
    itg_component_pool *pool = &world->pools[type];
    for (int i = 0; i < pool->nodes.count; i++) {
        index_component(world, pool, i);
        if (pool->watches)
            itg_fresh_matrix(world, pool->nodes.items[i].slot);
    }
}

void *itg_attach_as(itg_world *world, itg_node node, int type, const void *component) {
    if (!itg_lives(world, node))
        return NULL;

    itg_component_pool *pool = &world->pools[type];
    const itg_component_type *hooks = itg_hooks_of(world, type);
    if (pool->items.count == pool->items.capacity)
        pool->items.items =
            itg_grow(ITG_OWNER, pool->items.items, &pool->items.capacity, pool->items.count + 1, hooks->size);
    itg_push(&pool->nodes, node);
    index_component(world, pool, pool->items.count++);
    memcpy(itg_component_in(world, node.slot, type), component, hooks->size);
    itg_types_add(&world->details.items[node.slot].types, type);

    itg_notify_watches(world, node.slot, pool->watches);
    itg_note_write(world);
    if (itg_types_has(world->registry->lively, type))
        world->lively_stale = world->starts_owed = true;
    if (hooks->activated && itg_active(world, node))
        hooks->activated(world, node);
    return itg_has_exactly(world, node, type) ? itg_component_in(world, node.slot, type) : NULL;
}

void *itg_attach(itg_world *world, itg_node node, const itg_component_type *type) {
    int index = itg_type_index(world->registry, type);
    assert(index >= 0);
    if (itg_has_exactly(world, node, index))
        return itg_component_in(world, node.slot, index);

    itg_any_component component;
    itg_type_defaults(type, &component);
    return itg_attach_as(world, node, index, &component);
}

static void remove_from_pool(itg_world *world, uint32_t slot, int type) {
    itg_component_pool *pool = &world->pools[type];
    itg_node last = itg_last(&pool->nodes);
    memmove(itg_component_in(world, slot, type), itg_component_in(world, last.slot, type),
            itg_hooks_of(world, type)->size);
    pool->nodes.items[pool->index_by_slot.items[slot]] = last;
    pool->index_by_slot.items[last.slot] = pool->index_by_slot.items[slot];
    pool->nodes.count--;
    pool->items.count--;

    itg_types_drop(&world->details.items[slot].types, type);
    itg_types_drop(&world->details.items[slot].started, type);
    itg_notify_watches(world, slot, pool->watches);
    world->marks.items[slot].watches = 0;
    itg_type_set rest = world->details.items[slot].types;
    for (int index; (index = itg_types_pop(&rest)) >= 0;)
        world->marks.items[slot].watches |= world->pools[index].watches;
}

/* Each hook may itself remove the component, or the node. */
static void detach(itg_world *world, itg_node node, int type) {
    itg_run_exit(world, node, type);
    if (itg_hooks_of(world, type)->removed && itg_has_exactly(world, node, type))
        itg_hooks_of(world, type)->removed(world, node);
    if (!itg_has_exactly(world, node, type))
        return;

    itg_end_subscriptions(world, node, type);
    remove_from_pool(world, node.slot, type);
    itg_note_write(world);
}

void itg_detach(itg_world *world, itg_node node, const itg_component_type *type) {
    int index = index_on(world, node, type);
    if (index >= 0)
        detach(world, node, index);
}

void itg_detach_all(itg_world *world, itg_node node) {
    for (;;) {
        itg_type_set types = world->details.items[node.slot].types;
        int index = itg_types_pop(&types);
        if (index < 0)
            return;
        detach(world, node, index);
    }
}

void itg_mark_changed(itg_world *world, itg_node node, const itg_component_type *type) {
    int index = index_on(world, node, type);
    if (index >= 0)
        itg_notify_watches(world, node.slot, world->pools[index].watches);
    itg_note_write(world);
}

void itg_commit_component(itg_world *world, itg_node node, const itg_component_type *type, const void *component) {
    int index = itg_type_index(world->registry, type);
    void *stored = itg_component_in(world, node.slot, index);
    itg_any_component before;
    memcpy(&before, stored, type->size);
    memcpy(stored, component, type->size);

    itg_notify_watches(world, node.slot, world->pools[index].watches);
    itg_note_write(world);
    if (itg_hooks_of(world, index)->changed)
        itg_hooks_of(world, index)->changed(world, node, &before);
}

void itg_draw_node(const itg_world *world, itg_node node, itg_canvas *canvas) {
    if (!itg_lives(world, node))
        return;
    itg_type_set types = itg_types_both(world->details.items[node.slot].types, world->registry->drawing);
    for (int index; (index = itg_types_pop(&types)) >= 0;)
        itg_hooks_of(world, index)->draw(world, node, canvas);
}
