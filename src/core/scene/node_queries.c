/* Reading the tree. */
#include "core/scene/state.h"

/* The root's for ITG_NO_NODE, and empty ones for a stale handle. */
static const itg_node_links *links_of(const itg_world *world, itg_node node) {
    static const itg_node_links none;
    return node.slot == 0 || itg_lives(world, node) ? &world->links.items[node.slot] : &none;
}

static const itg_node_details *details_of(const itg_world *world, itg_node node) {
    return &world->details.items[itg_lives(world, node) ? node.slot : 0];
}

bool itg_alive(const itg_world *world, itg_node node) {
    return itg_lives(world, node);
}
bool itg_enabled(const itg_world *world, itg_node node) {
    return itg_flagged(world, node, ITG_NODE_ENABLED);
}
bool itg_active(const itg_world *world, itg_node node) {
    return itg_flagged(world, node, ITG_NODE_ACTIVE);
}
bool itg_is_screen_node(const itg_world *world, itg_node node) {
    return itg_flagged(world, node, ITG_NODE_SCREEN);
}
bool itg_on_screen(const itg_world *world, itg_node node) {
    return itg_flagged(world, node, ITG_NODE_ON_SCREEN);
}

int itg_node_count(const itg_world *world) {
    return world->globals.node_count;
}
int itg_slot_limit(const itg_world *world) {
    return world->links.count;
}

itg_node itg_node_in_slot(const itg_world *world, uint32_t slot) {
    return slot < (uint32_t)world->links.count && world->links.items[slot].serial & 1 ? itg_handle_of(world, slot)
                                                                                      : ITG_NO_NODE;
}

const char *itg_node_name(const itg_world *world, itg_node node) {
    if (itg_lives(world, node))
        return itg_text(world, details_of(world, node)->name);
    itg_each (departed, &world->departed)
        if (itg_same_node(departed->node, node))
            return itg_text(world, departed->name);
    return "";
}
itg_origin itg_node_origin(const itg_world *world, itg_node node) {
    return details_of(world, node)->origin;
}
itg_id itg_node_id(const itg_world *world, itg_node node) {
    return details_of(world, node)->origin.id;
}
itg_node itg_node_with_id(const itg_world *world, itg_id id) {
    return itg_handle_of(world, (uint32_t)itg_map_number(&world->slot_by_id, id, 0));
}

itg_link itg_link_to(const itg_world *world, itg_node node) {
    itg_id id = itg_node_id(world, node);
    return (itg_link){id, id || !itg_lives(world, node) ? ITG_NO_NODE : node};
}

itg_node itg_follow(const itg_world *world, itg_link link) {
    if (link.id)
        return itg_node_with_id(world, link.id);
    return itg_lives(world, link.node) ? link.node : ITG_NO_NODE;
}

itg_node itg_parent(const itg_world *world, itg_node node) {
    return itg_handle_of(world, links_of(world, node)->parent);
}
itg_node itg_first_child(const itg_world *world, itg_node node) {
    return itg_handle_of(world, links_of(world, node)->first_child);
}
itg_node itg_next_sibling(const itg_world *world, itg_node node) {
    return itg_handle_of(world, links_of(world, node)->next);
}

itg_node itg_next_below(const itg_world *world, itg_node node, itg_node under) {
    const itg_node_links *links = links_of(world, node);
    if (links->first_child)
        return itg_handle_of(world, links->first_child);

    for (uint32_t slot = node.slot; slot && slot != under.slot; slot = links->parent, links = &world->links.items[slot])
        if (links->next)
            return itg_handle_of(world, links->next);
    return ITG_NO_NODE;
}

bool itg_is_below(const itg_world *world, itg_node node, itg_node ancestor) {
    while (itg_lives(world, node)) {
        node = itg_parent(world, node);
        if (itg_same_node(node, ancestor))
            return true;
    }
    return false;
}

bool itg_is_within(const itg_world *world, itg_node node, itg_node top) {
    return itg_same_node(node, top) || itg_is_below(world, node, top);
}

/* Whether the node's ancestors spell the parts of `path` before `end`. */
static bool has_path(const itg_world *world, itg_node node, itg_node under, const char *path, size_t end) {
    for (; node.slot != under.slot; node = itg_parent(world, node)) {
        itg_bytes name = itg_store_get(world->store, details_of(world, node)->name);
        if (name.size > end || memcmp(path + end - name.size, name.data, name.size) != 0)
            return false;
        end -= name.size;
        if (end == 0)
            return true;
        if (path[--end] != '/')
            return false;
    }
    return false;
}

itg_node itg_find(const itg_world *world, itg_node under, const char *path) {
    const char *slash = strrchr(path, '/');
    itg_blob whole = itg_name(path), last = slash ? itg_name(slash + 1) : whole;
    for (itg_node node = itg_next_below(world, under, under); whole && node.slot;
         node = itg_next_below(world, node, under)) {
        itg_blob name = world->details.items[node.slot].name;
        if (name == whole || (name == last && has_path(world, node, under, path, strlen(path))))
            return node;
    }
    return ITG_NO_NODE;
}
