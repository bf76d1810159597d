/* The tree: nodes' birth, death, parents and activity. */
#include "core/scene/state.h"

static itg_node_links *links_of(const itg_world *world, uint32_t slot) {
    return &world->links.items[slot];
}

static void unlink_node(itg_world *world, uint32_t slot) {
    itg_node_links *node = links_of(world, slot), *parent = links_of(world, node->parent);
    *(node->previous ? &links_of(world, node->previous)->next : &parent->first_child) = node->next;
    *(node->next ? &links_of(world, node->next)->previous : &parent->last_child) = node->previous;
}

/* Authored nodes stand in their authored order, ahead of spawned ones. */
static bool goes_before(itg_origin a, itg_origin b) {
    return a.id && (!b.id || a.order < b.order || (a.order == b.order && a.id < b.id));
}

/* The sibling that a node follows. A sector's top nodes come in order, so each is sought from the one before. */
static uint32_t place_among(const itg_world *world, uint32_t slot, uint32_t parent) {
    const itg_node_details *details = world->details.items;
    uint32_t near = parent ? 0 : world->globals.newest_top, previous = links_of(world, parent)->last_child;
    if (near && near != slot && details[slot].origin.id && links_of(world, near)->serial & 1 &&
        !links_of(world, near)->parent && goes_before(details[near].origin, details[slot].origin)) {
        while (links_of(world, near)->next &&
               goes_before(details[links_of(world, near)->next].origin, details[slot].origin))
            near = links_of(world, near)->next;
        return near;
    }
    while (previous && goes_before(details[slot].origin, details[previous].origin))
        previous = links_of(world, previous)->previous;
    return previous;
}

static void link_node(itg_world *world, uint32_t slot, uint32_t parent_slot, bool last) {
    itg_node_links *node = links_of(world, slot), *parent = links_of(world, parent_slot);
    node->parent = parent_slot;
    node->previous = last ? parent->last_child : place_among(world, slot, parent_slot);
    node->next = node->previous ? links_of(world, node->previous)->next : parent->first_child;
    if (!parent_slot)
        world->globals.newest_top = slot;
    *(node->previous ? &links_of(world, node->previous)->next : &parent->first_child) = slot;
    *(node->next ? &links_of(world, node->next)->previous : &parent->last_child) = slot;
}

/* Derives a node's depth and flags from its parent's. Returns whether it has just become active. */
static bool inherit(itg_world *world, uint32_t slot) {
    itg_node_links *node = links_of(world, slot);
    const itg_node_links *parent = links_of(world, node->parent);
    bool was_active = node->flags & ITG_NODE_ACTIVE;
    node->depth = parent->depth + 1;
    node->flags &= ~(uint32_t)(ITG_NODE_ACTIVE | ITG_NODE_ON_SCREEN);
    if (node->flags & ITG_NODE_ENABLED && parent->flags & ITG_NODE_ACTIVE)
        node->flags |= ITG_NODE_ACTIVE;
    if (node->flags & ITG_NODE_SCREEN || parent->flags & ITG_NODE_ON_SCREEN)
        node->flags |= ITG_NODE_ON_SCREEN;
    return !was_active && node->flags & ITG_NODE_ACTIVE;
}

static void announce_activation(itg_world *world, itg_node node) {
    itg_type_set types = world->details.items[node.slot].types;
    for (int index; (index = itg_types_pop(&types)) >= 0;) {
        const itg_component_type *hooks = itg_hooks_of(world, index);
        if (hooks->activated && itg_active(world, node) && itg_types_has(world->details.items[node.slot].types, index))
            hooks->activated(world, node);
    }
}

/* Follows any change to what a subtree inherits. */
static void refresh_subtree(itg_world *world, itg_node top) {
    int first = world->visits.count;
    for (itg_node node = top; node.slot; node = itg_next_below(world, node, top)) {
        if (inherit(world, node.slot))
            itg_push(&world->visits, node);
        itg_notify_watches(world, node.slot, world->marks.items[node.slot].watches);
    }
    world->starts_owed = true;
    itg_note_write(world);

    for (int i = first, end = world->visits.count; i < end; i++)
        announce_activation(world, world->visits.items[i]);
    world->visits.count = first;
}

/* Pushes the node and all below it onto `visits`. Returns where they begin, for the caller to pop to. */
static int visit_subtree(itg_world *world, itg_node top) {
    int first = world->visits.count;
    for (itg_node node = top; node.slot; node = itg_next_below(world, node, top))
        itg_push(&world->visits, node);
    return first;
}

void itg_resize_derived(itg_world *world) {
    itg_set_count(&world->matrices, world->links.count);
    itg_set_count(&world->motions, world->links.count);
    itg_set_count(&world->marks, world->links.count);
}

static uint32_t take_slot(itg_world *world) {
    uint32_t slot = world->globals.free_slot;
    if (slot) {
        world->globals.free_slot = links_of(world, slot)->next;
        return slot;
    }

    itg_set_count(&world->links, world->links.count + 1);
    itg_set_count(&world->locals, world->links.count);
    itg_set_count(&world->details, world->links.count);
    itg_resize_derived(world);
    return (uint32_t)world->links.count - 1;
}

bool itg_can_hold_children(const itg_world *world, itg_node parent, uint32_t generations, itg_error *error) {
    if (parent.slot && !itg_lives(world, parent))
        return itg_fail(error, "parent: the node has been destroyed");
    if (links_of(world, parent.slot)->depth + generations > ITG_MAX_DEPTH)
        return itg_fail(error, "parent: nodes can be nested at most %d deep", ITG_MAX_DEPTH);
    return true;
}

itg_node itg_spawn_at(itg_world *world, itg_node parent, itg_node_fields fields, itg_origin origin) {
    if (!itg_can_hold_children(world, parent, 1, NULL))
        return ITG_NO_NODE;

    uint32_t slot = take_slot(world);
    origin.file = origin.file ? origin.file : world->globals.home;
    uint32_t flags = (fields.enabled ? ITG_NODE_ENABLED : 0) | (fields.screen ? ITG_NODE_SCREEN : 0);
    *links_of(world, slot) = (itg_node_links){links_of(world, slot)->serial + 1, flags};
    world->locals.items[slot] = fields.transform;
    world->details.items[slot] = (itg_node_details){fields.name, origin};
    world->marks.items[slot].stale = true;
    if (origin.id)
        itg_map_put(&world->slot_by_id, origin.id)->number = slot;

    link_node(world, slot, parent.slot, false);
    inherit(world, slot);
    itg_skip_interpolation(world, itg_handle_of(world, slot));
    world->globals.node_count++;
    itg_note_write(world);
    return itg_handle_of(world, slot);
}

itg_node itg_spawn(itg_world *world, itg_node parent, const char *name) {
    itg_node_fields fields = {itg_intern(world, name ? name : ""), ITG_TRANSFORM_IDENTITY, .enabled = true};
    return itg_spawn_at(world, parent, fields, (itg_origin){0});
}

static void destroy_children(itg_world *world, uint32_t slot) {
    for (uint32_t child; (child = links_of(world, slot)->first_child);) {
        if (links_of(world, child)->flags & ITG_NODE_DYING) {
            /* Its own exit hook is destroying its ancestor. It finishes dying at the top of the tree. */
            unlink_node(world, child);
            link_node(world, child, 0, true);
            itg_invalidate(world, child);
        } else {
            itg_destroy(world, itg_handle_of(world, child));
        }
    }
}

static void release_slot(itg_world *world, uint32_t slot) {
    if (world->details.items[slot].name)
        itg_push(&world->departed,
                 (itg_departed_node){itg_handle_of(world, slot), world->details.items[slot].name, world->globals.tick});
    unlink_node(world, slot);
    itg_map_remove(&world->slot_by_id, world->details.items[slot].origin.id);
    *links_of(world, slot) =
        (itg_node_links){.serial = links_of(world, slot)->serial + 1, .next = world->globals.free_slot};
    world->locals.items[slot] = ITG_TRANSFORM_IDENTITY;
    world->details.items[slot] = (itg_node_details){0};
    world->globals.free_slot = slot;
    world->globals.node_count--;
}

void itg_destroy(itg_world *world, itg_node node) {
    if (!itg_lives(world, node) || itg_flagged(world, node, ITG_NODE_DYING))
        return;

    links_of(world, node.slot)->flags |= ITG_NODE_DYING;
    destroy_children(world, node.slot);
    itg_run_exits(world, node);
    itg_detach_all(world, node);
    destroy_children(world, node.slot); /* any that those hooks gave it */
    itg_end_subscriptions(world, node, -1);
    release_slot(world, node.slot);
    itg_note_write(world);
}

static bool can_move(const itg_world *world, itg_node node, itg_node parent, itg_error *error) {
    if (!itg_lives(world, node))
        return itg_fail(error, "parent: the node to move has been destroyed");
    if (itg_is_within(world, parent, node))
        return itg_fail(error, "parent: '%s' cannot be moved below itself; that would make a cycle",
                        itg_node_name(world, node));

    uint32_t deepest = 0;
    for (itg_node below = node; below.slot; below = itg_next_below(world, below, node))
        deepest = links_of(world, below.slot)->depth > deepest ? links_of(world, below.slot)->depth : deepest;
    return itg_can_hold_children(world, parent, deepest - links_of(world, node.slot)->depth + 1, error);
}

static void move_node(itg_world *world, itg_node node, itg_node parent, bool last) {
    bool same_parent = links_of(world, node.slot)->parent == parent.slot;
    unlink_node(world, node.slot);
    link_node(world, node.slot, parent.slot, last);
    world->lively_stale = true;
    itg_note_write(world);
    if (same_parent)
        return;

    itg_invalidate(world, node.slot);
    itg_skip_interpolation(world, node);
    int first = visit_subtree(world, node), end = world->visits.count;
    refresh_subtree(world, node);
    itg_blob name = itg_intern(world, "ancestors_changed");
    for (int i = first; i < end; i++)
        itg_send(world, (itg_event){.name = name, .target = world->visits.items[i], .other = node});
    world->visits.count = first;
}

bool itg_set_parent(itg_world *world, itg_node node, itg_node parent, itg_error *error) {
    if (!can_move(world, node, parent, error))
        return false;
    if (links_of(world, node.slot)->parent == parent.slot)
        return true;

    itg_affine pose = itg_world_matrix(world, node), frame = itg_world_matrix(world, parent), into_frame;
    if (!itg_is_screen_node(world, node) && itg_affine_invert(&frame, &into_frame)) {
        itg_affine local = itg_affine_mul(&into_frame, &pose);
        itg_set_local(world, node, itg_affine_decompose(&local));
    }
    move_node(world, node, parent, true);
    return true;
}

void itg_place_authored(itg_world *world, itg_node node, itg_node parent, double order) {
    if (!can_move(world, node, parent, NULL))
        return;
    world->details.items[node.slot].origin.order = order;
    move_node(world, node, parent, false);
}

static void set_flag(itg_world *world, itg_node node, uint32_t flag, bool value) {
    if (!itg_lives(world, node) || itg_flagged(world, node, flag) == value)
        return;
    links_of(world, node.slot)->flags ^= flag;
    itg_invalidate(world, node.slot);
    refresh_subtree(world, node);
}

void itg_set_enabled(itg_world *world, itg_node node, bool enabled) {
    set_flag(world, node, ITG_NODE_ENABLED, enabled);
}
void itg_set_screen_node(itg_world *world, itg_node node, bool screen) {
    set_flag(world, node, ITG_NODE_SCREEN, screen);
}

void itg_set_name(itg_world *world, itg_node node, const char *name) {
    if (itg_lives(world, node))
        world->details.items[node.slot].name = itg_intern(world, name);
    itg_note_write(world);
}
