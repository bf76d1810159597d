/* Keeps the proxies and their trees in step with the World. */
#include "core/base/hash.h"
#include "integral/body.h"
#include "sim/content/brush.h"
#include "sim/content/layer.h"
#include "sim/content/tilemap.h"
#include "sim/physics/state.h"

enum { HAS_BODY = 1, HAS_MOVER = 2, HAS_HANDLER = 4, IS_APART = 8 };
enum { CHANGES_WORTH_TIDYING = 64 };

/* Keeps sums of squared lengths finite. */
#define EDGE_OF_SPACE 1e12f

static const itg_slot_record *record_of(const itg_physics *physics, uint32_t slot) {
    static const itg_slot_record nothing = {0};
    return slot < (uint32_t)physics->slots.count ? &physics->slots.items[slot] : &nothing;
}

static const itg_trace *trace_of(const itg_physics *physics, itg_node node) {
    const itg_trace *trace = node.slot < (uint32_t)physics->traces.count ? &physics->traces.items[node.slot] : NULL;
    return trace && node.slot && trace->serial == node.serial ? trace : NULL;
}

/* ---- The trees ---- */

static void uproot(itg_physics *physics, itg_proxy *proxy) {
    if (proxy->leaf)
        itg_box_tree_remove(physics->trees[proxy->tree], proxy->leaf);
    proxy->leaf = 0;
}

static bool in_space(itg_aabb box) {
    return box.min.x > -EDGE_OF_SPACE && box.min.y > -EDGE_OF_SPACE && box.min.z > -EDGE_OF_SPACE &&
           box.max.x < EDGE_OF_SPACE && box.max.y < EDGE_OF_SPACE && box.max.z < EDGE_OF_SPACE;
}

static void plant(itg_physics *physics, itg_proxy *proxy) {
    if (!in_space(proxy->bounds)) {
        uproot(physics, proxy);
    } else if (proxy->leaf) {
        itg_box_tree_move(physics->trees[proxy->tree], proxy->leaf, proxy->bounds);
    } else {
        proxy->tree = (proxy->roams ? ITG_TREE_ROAMING : 0) + (proxy->collider.trigger ? ITG_TREE_TRIGGER : 0);
        proxy->leaf = itg_box_tree_add(physics->trees[proxy->tree], proxy->bounds, itg_layer_bit(proxy->collider.layer),
                                       (uint32_t)(proxy - physics->proxies.items));
    }
}

/* ---- One slot ---- */

static void stir(itg_physics *physics, uint32_t slot) {
    if (physics->slots.items[slot].stirred)
        return;
    physics->slots.items[slot].stirred = true;
    itg_push(&physics->stirred, slot);
}

static void move_slot(itg_physics *physics, uint32_t slot) {
    int index = physics->slots.items[slot].first;
    if (!index)
        return;

    itg_affine pose = itg_world_matrix(physics->world, physics->proxies.items[index].node);
    for (; index; index = physics->proxies.items[index].next) {
        itg_proxy_place(&physics->proxies.items[index], &pose);
        plant(physics, &physics->proxies.items[index]);
    }
    stir(physics, slot);
}

static void empty_slot(itg_physics *physics, uint32_t slot) {
    itg_slot_record *record = &physics->slots.items[slot];
    while (record->first) {
        int index = record->first;
        itg_proxy *proxy = &physics->proxies.items[index];
        uproot(physics, proxy);
        itg_source_release(physics, proxy);
        physics->trigger_count -= proxy->collider.trigger;
        record->first = proxy->next;
        *proxy = (itg_proxy){.next = physics->free_proxy};
        physics->free_proxy = index;
    }
    record->form = 0;
}

/* Finds the nearest body or mover, the nearest handler and the nearest layer apart, at or above the node. */
static void bind(const itg_physics *physics, itg_proxy *proxy) {
    for (itg_node above = proxy->node; above.slot; above = itg_parent(physics->world, above)) {
        uint8_t roles = physics->slots.items[above.slot].roles;
        if (!proxy->driver && (roles & (HAS_BODY | HAS_MOVER))) {
            proxy->driver = roles & HAS_MOVER ? ITG_BY_MOVER : ITG_BY_BODY;
            proxy->owner = above;
        }
        if (!proxy->handler.slot && (roles & HAS_HANDLER))
            proxy->handler = above;
        if (!proxy->stratum && (roles & IS_APART))
            proxy->stratum = above.slot;
    }

    const itg_trace *trace = trace_of(physics, proxy->node);
    proxy->roams = proxy->driver || (trace && trace->roams);
}

static void add_proxy(itg_physics *physics, itg_proxy *proxy) {
    int index = physics->free_proxy ? physics->free_proxy : physics->proxies.count;
    if (physics->free_proxy)
        physics->free_proxy = physics->proxies.items[index].next;
    else
        itg_set_count(&physics->proxies, index + 1);

    itg_slot_record *record = &physics->slots.items[proxy->node.slot];
    uint64_t filter = proxy->collider.layer + 2u * proxy->collider.trigger + proxy->collider.one_way +
                      4u * proxy->collider.across_layers + 8ull * proxy->stratum;
    record->form = itg_hash_pair(record->form + proxy->form, filter) | 1;
    proxy->next = record->first;
    record->first = index;
    physics->proxies.items[index] = *proxy;
    physics->trigger_count += proxy->collider.trigger;
}

/* Returns how many proxies the slot should have. */
static int read_proxies(itg_physics *physics, uint32_t slot, itg_proxy proxies[ITG_SOURCE_LIMIT]) {
    itg_node node = itg_node_in_slot(physics->world, slot);
    if (!node.slot || !itg_active(physics->world, node) || itg_on_screen(physics->world, node))
        return 0;

    int count = 0;
    for (int source = 0; source < ITG_SOURCE_LIMIT; source++)
        if (itg_source_read(physics, node, source, &proxies[count]))
            bind(physics, &proxies[count++]);
    return count;
}

static bool same_surface(const itg_collider *a, const itg_collider *b) {
    return a->layer == b->layer && a->trigger == b->trigger && a->across_layers == b->across_layers &&
           a->one_way == b->one_way && a->friction == b->friction && a->restitution == b->restitution;
}

static bool differs_only_in_pose(const itg_proxy *a, const itg_proxy *b) {
    return a->key == b->key && a->form == b->form && a->grid == b->grid && itg_same_node(a->node, b->node) &&
           itg_same_node(a->owner, b->owner) && itg_same_node(a->handler, b->handler) && a->stratum == b->stratum &&
           a->driver == b->driver && a->roams == b->roams && same_surface(&a->collider, &b->collider);
}

static bool slot_holds(const itg_physics *physics, uint32_t slot, const itg_proxy *proxies, int count) {
    int index = physics->slots.items[slot].first;
    for (int i = 0; i < count; i++, index = physics->proxies.items[index].next)
        if (!index || !differs_only_in_pose(&physics->proxies.items[index], &proxies[i]))
            return false;
    return !index;
}

/* A restore reads every slot. Most are as they were, and those keep their places in the trees. */
static void read_slot(itg_physics *physics, uint32_t slot) {
    itg_proxy proxies[ITG_SOURCE_LIMIT];
    int count = read_proxies(physics, slot, proxies);
    if (slot_holds(physics, slot, proxies, count)) {
        for (int i = 0; i < count; i++)
            itg_source_release(physics, &proxies[i]);
    } else {
        empty_slot(physics, slot);
        while (count > 0) /* backwards, as each goes to the front of the list */
            add_proxy(physics, &proxies[--count]);
    }

    stir(physics, slot);
    move_slot(physics, slot);
}

/* ---- The whole World ---- */

static uint8_t roles_of(const itg_world *world, itg_node node) {
    const itg_collision_handler *handler = itg_get(world, node, &itg_collision_handler_type);
    const itg_layer *layer = itg_get(world, node, &itg_layer_type);
    return (itg_get(world, node, &itg_body_type) ? HAS_BODY : 0) | (layer && itg_layer_is_apart(layer) ? IS_APART : 0) |
           (itg_get(world, node, &itg_mover_type) ? HAS_MOVER : 0) | (handler && handler->enabled ? HAS_HANDLER : 0);
}

static void read_roles(itg_physics *physics, uint32_t slot) {
    itg_node top = itg_node_in_slot(physics->world, slot);
    uint8_t roles = roles_of(physics->world, top);
    if (roles == physics->slots.items[slot].roles)
        return;

    physics->slots.items[slot].roles = roles;
    for (itg_node node = top; node.slot; node = itg_next_below(physics->world, node, top))
        if (physics->slots.items[node.slot].first)
            read_slot(physics, node.slot);
}

static int read_everything(itg_physics *physics) {
    for (uint32_t slot = 1; slot < (uint32_t)physics->slots.count; slot++)
        physics->slots.items[slot].roles = roles_of(physics->world, itg_node_in_slot(physics->world, slot));
    for (uint32_t slot = 1; slot < (uint32_t)physics->slots.count; slot++)
        read_slot(physics, slot);

    itg_filters_read_layers(physics);
    physics->stale = false;
    return physics->slots.count;
}

static int read_changes(itg_physics *physics) {
    int count;
    const uint32_t *changes = itg_watch_take(physics->world, physics->role_watch, &count);
    for (int i = 0; i < count; i++)
        read_roles(physics, changes[i]);

    changes = itg_watch_take(physics->world, physics->shape_watch, &count);
    for (int i = 0; i < count; i++)
        read_slot(physics, changes[i]);

    changes = itg_watch_take(physics->world, physics->motion_watch, &count);
    for (int i = 0; i < count; i++)
        move_slot(physics, changes[i]);
    return count;
}

void itg_cache_sync(itg_physics *physics) {
    int limit = itg_slot_limit(physics->world);
    if (limit > physics->slots.count)
        itg_set_count(&physics->slots, limit);
    if (itg_world_settings(physics->world)->collision_layers != physics->layer_settings)
        itg_filters_read_layers(physics);

    int changes = physics->stale ? read_everything(physics) : 0;
    changes += read_changes(physics);
    if (physics->unused_shared.count)
        itg_sources_collect(physics);
    for (int i = 0; i < ITG_TREE_COUNT && changes >= CHANGES_WORTH_TIDYING; i++)
        itg_box_tree_tidy(physics->trees[i]);
}

static itg_watch watch_shapes(itg_world *world, itg_watch watch) {
    itg_watch_type(world, watch, &itg_collider_type);
    itg_watch_type(world, watch, &itg_brush_type);
    itg_watch_type(world, watch, &itg_tilemap_type);
    return watch;
}

void itg_cache_open(itg_physics *physics) {
    itg_world *world = physics->world;
    physics->shape_watch = watch_shapes(world, itg_watch_new_still(world));
    physics->motion_watch = watch_shapes(world, itg_watch_new(world));
    physics->role_watch = itg_watch_new_still(world);
    itg_watch_type(world, physics->role_watch, &itg_body_type);
    itg_watch_type(world, physics->role_watch, &itg_mover_type);
    itg_watch_type(world, physics->role_watch, &itg_layer_type);
    itg_watch_type(world, physics->role_watch, &itg_collision_handler_type);

    for (int i = 0; i < ITG_TREE_COUNT; i++)
        physics->trees[i] = itg_box_tree_new();
    itg_set_count(&physics->proxies, 1);
    physics->default_layer = itg_name("default");
}

void itg_cache_close(itg_physics *physics) {
    itg_each (proxy, &physics->proxies)
        itg_source_release(physics, proxy);
    itg_sources_collect(physics);
    for (int i = 0; i < ITG_TREE_COUNT; i++)
        itg_box_tree_free(physics->trees[i]);

    itg_array_free(&physics->proxies);
    itg_array_free(&physics->slots);
    itg_array_free(&physics->stirred);
    itg_array_free(&physics->unused_shared);
    itg_map_free(&physics->shared);
}

/* ---- Traces ---- */

static bool has_moved(const itg_physics *physics, itg_node node, const itg_trace *trace) {
    itg_affine now = itg_world_matrix(physics->world, node);
    return !itg_vec3_equal(now.origin, trace->pose.origin) || !itg_vec3_equal(now.x, trace->pose.x) ||
           !itg_vec3_equal(now.y, trace->pose.y) || !itg_vec3_equal(now.z, trace->pose.z);
}

void itg_cache_note_motion(itg_physics *physics) {
    itg_each (slot, &physics->stirred) {
        int index = physics->slots.items[*slot].first;
        itg_node node = physics->proxies.items[index].node;
        const itg_trace *trace = trace_of(physics, node);
        if (!trace || trace->roams || !has_moved(physics, node, trace))
            continue;

        physics->traces.items[*slot].roams = true;
        for (; index; index = physics->proxies.items[index].next) {
            physics->proxies.items[index].roams = true;
            uproot(physics, &physics->proxies.items[index]);
            plant(physics, &physics->proxies.items[index]);
        }
    }
}

/* Writing a slot that has not changed must change nothing, as a restore stirs every slot. */
void itg_cache_write_traces(itg_physics *physics) {
    itg_each (slot, &physics->stirred) {
        itg_slot_record *record = &physics->slots.items[*slot];
        record->stirred = false;
        if (!record->first) {
            if (*slot < (uint32_t)physics->traces.count)
                physics->traces.items[*slot].form = 0;
            continue;
        }

        itg_node node = physics->proxies.items[record->first].node;
        const itg_trace *before = trace_of(physics, node);
        itg_trace trace = {itg_world_matrix(physics->world, node), record->form, node.serial, before && before->roams};
        if (*slot >= (uint32_t)physics->traces.count)
            itg_set_count(&physics->traces, (int)*slot + 1);
        physics->traces.items[*slot] = trace;
    }
    physics->stirred.count = 0;
}

itg_affine itg_physics_last_pose(const itg_physics *physics, itg_node node) {
    const itg_trace *trace = trace_of(physics, node);
    return trace && trace->form ? trace->pose : itg_world_matrix(physics->world, node);
}

bool itg_physics_disturbed(const itg_physics *physics, const itg_proxy *proxy) {
    const itg_slot_record *record = record_of(physics, proxy->node.slot);
    if (!record->stirred)
        return false;
    const itg_trace *trace = trace_of(physics, proxy->node);
    return !trace || trace->form != record->form || has_moved(physics, proxy->node, trace);
}

/* ---- Finding proxies ---- */

const itg_proxy *itg_physics_proxies(const itg_physics *physics) {
    return physics->proxies.items;
}

const itg_proxy *itg_physics_next_on(const itg_physics *physics, itg_node node, const itg_proxy *previous) {
    int index = previous ? previous->next : record_of(physics, node.slot)->first;
    while (index && !physics->proxies.items[index].leaf)
        index = physics->proxies.items[index].next;
    return index && itg_same_node(physics->proxies.items[index].node, node) ? &physics->proxies.items[index] : NULL;
}

const itg_proxy *itg_physics_find(const itg_physics *physics, uint32_t key) {
    for (int index = record_of(physics, key / ITG_SOURCE_LIMIT)->first; index;) {
        const itg_proxy *proxy = &physics->proxies.items[index];
        if (proxy->key == key)
            return proxy->leaf ? proxy : NULL;
        index = proxy->next;
    }
    return NULL;
}
