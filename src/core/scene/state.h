/* The insides of the World and the registry, for this folder alone. */
#pragma once

#include "core/base/hash.h"
#include "core/scene/world.h"

/* A set of types, by their index in the registry. */
typedef struct {
    uint64_t bits[ITG_MAX_TYPES / 64];
} itg_type_set;

static inline bool itg_types_has(itg_type_set set, int index) {
    return index >= 0 && set.bits[index / 64] >> (index % 64) & 1;
}
static inline void itg_types_add(itg_type_set *set, int index) {
    set->bits[index / 64] |= 1ull << (index % 64);
}
static inline void itg_types_drop(itg_type_set *set, int index) {
    set->bits[index / 64] &= ~(1ull << (index % 64));
}
static inline itg_type_set itg_types_both(itg_type_set a, itg_type_set b) {
    return (itg_type_set){{a.bits[0] & b.bits[0], a.bits[1] & b.bits[1]}};
}

/* Removes and returns the lowest index, or -1. */
static inline int itg_types_pop(itg_type_set *set) {
    for (int word = 0; word < ITG_COUNT(set->bits); word++) {
        if (set->bits[word]) {
            int index = word * 64 + __builtin_ctzll(set->bits[word]);
            itg_types_drop(set, index);
            return index;
        }
    }
    return -1;
}

typedef struct {
    const itg_component_type *type;
    itg_component_type hooks; /* the type, with inherited hooks filled in */
    itg_type_set family;      /* itself and the types derived from it */
} itg_registered_type;

struct itg_registry {
    ITG_ARRAY(itg_registered_type) types;
    ITG_ARRAY(const itg_system *) systems;
    itg_map index_by_address, index_by_name;
    int engine_types;              /* how many of the first are the engine's own */
    itg_type_set lively;           /* with any hook that needs starting */
    itg_type_set drawing, hearing; /* with `draw`; with `event` */
};

static inline int itg_type_index(const itg_registry *registry, const itg_component_type *type) {
    return itg_map_number(&registry->index_by_address, (uintptr_t)type, -1);
}

enum {
    ITG_NODE_ENABLED = 1,
    ITG_NODE_ACTIVE = 2,
    ITG_NODE_SCREEN = 4,
    ITG_NODE_ON_SCREEN = 8,
    ITG_NODE_DYING = 16,
    ITG_NODE_SUBSCRIBED = 32, /* it has been a subscription's source or listener */
};

/* Slot 0 is the root, which is no node. */
typedef struct {
    uint32_t serial; /* odd while alive */
    uint32_t flags, depth;
    uint32_t parent, first_child, last_child, previous;
    uint32_t next; /* for a free slot, the next free one */
} itg_node_links;

typedef struct {
    itg_blob name;
    itg_origin origin;
    itg_type_set types, started;
} itg_node_details;

typedef struct {
    bool stale;               /* its matrix is; and then so is every matrix that is derived from it */
    uint8_t watches, pending; /* a bit for each watch that it concerns; for each whose list holds it */
} itg_node_marks;

typedef struct {
    itg_transform before;
    uint32_t tick; /* the tick that moved it from `before`, counting from 1 */
    bool skipped;
} itg_node_motion;

typedef struct {
    ITG_ARRAY(char) items; /* counted in components */
    ITG_ARRAY(itg_node) nodes;
    ITG_ARRAY(int) index_by_slot; /* derived */
    uint8_t watches;
} itg_component_pool;

typedef struct {
    itg_blob name, method;
    itg_node source, listener;
    int64_t type;
} itg_stored_subscription;

typedef struct {
    itg_node node;
    itg_blob name;
    int64_t tick;
} itg_departed_node;

typedef struct {
    int64_t tick;
    itg_random random;
    itg_blob level, next_level, parameters, home;
    itg_settings settings;
    uint32_t free_slot, newest_top;         /* the slot last put among the top nodes */
    int32_t node_count, open_subscriptions; /* open ones hear every node */
    float actions[ITG_MAX_PLAYERS][ITG_MAX_ACTIONS], actions_before[ITG_MAX_PLAYERS][ITG_MAX_ACTIONS];
} itg_world_globals;

typedef struct {
    const char *name;
    itg_owner owner;
    void *array;
    size_t stride;
} itg_tracked_array;

enum { ITG_MAX_WATCHES = 8 };

struct itg_world {
    itg_store_root root;
    const itg_registry *registry;
    itg_library *library;
    itg_store *store;

    /* What snapshots hold. */
    itg_world_globals globals;
    ITG_ARRAY(itg_node_links) links;
    ITG_ARRAY(itg_transform) locals;
    ITG_ARRAY(itg_node_details) details;
    itg_component_pool pools[ITG_MAX_TYPES];
    ITG_ARRAY(itg_event) queue;
    ITG_ARRAY(itg_stored_subscription) subscriptions;
    ITG_ARRAY(itg_departed_node) departed;
    itg_file_versions files;
    ITG_ARRAY(itg_tracked_array) tracked;

    /* Derived from that. Reading may bring these up to date, so they change through a const World. */
    ITG_ARRAY(itg_affine) matrices;
    ITG_ARRAY(itg_node_marks) marks;
    ITG_ARRAY(itg_node_motion) motions;
    itg_map slot_by_id;
    ITG_ARRAY(itg_node) lively; /* in tree order; may hold dead nodes */
    bool lively_stale, starts_owed;
    ITG_ARRAY(uint32_t) watched[ITG_MAX_WATCHES];
    int watch_count;
    uint8_t motion_watches;

    /* Stacks of what is being visited, as hooks may change the tree meanwhile. */
    ITG_ARRAY(itg_node) visits;
    ITG_ARRAY(itg_stored_subscription) hearers;
    int event_depth;
    uint64_t subscription_endings;
    itg_sections hashed;

    itg_input input;
    itg_outbox outbox;
    itg_tick_observer *observer;
    itg_map services;
    ITG_ARRAY(void *) system_states;
    bool ticking, touched, failed;
    itg_error failure;
};

static inline bool itg_lives(const itg_world *world, itg_node node) {
    return node.slot < (uint32_t)world->links.count && world->links.items[node.slot].serial == node.serial &&
           node.serial & 1;
}

static inline itg_node itg_handle_of(const itg_world *world, uint32_t slot) {
    return (itg_node){slot, world->links.items[slot].serial};
}
static inline bool itg_flagged(const itg_world *world, itg_node node, uint32_t flag) {
    return itg_lives(world, node) && world->links.items[node.slot].flags & flag;
}
static inline void itg_note_write(itg_world *world) {
    world->touched |= !world->ticking;
}

static inline const itg_component_type *itg_hooks_of(const itg_world *world, int type) {
    return &world->registry->types.items[type].hooks;
}

static inline void *itg_component_in(const itg_world *world, uint32_t slot, int type) {
    const itg_component_pool *pool = &world->pools[type];
    return pool->items.items + (size_t)pool->index_by_slot.items[slot] * world->registry->types.items[type].type->size;
}

static inline bool itg_has_exactly(const itg_world *world, itg_node node, int type) {
    return itg_lives(world, node) && itg_types_has(world->details.items[node.slot].types, type);
}
static inline bool itg_is_started(const itg_world *world, itg_node node, int type) {
    return itg_lives(world, node) && itg_types_has(world->details.items[node.slot].started, type);
}
static inline itg_type_set itg_lively_types(const itg_world *world, itg_node node) {
    return itg_types_both(world->details.items[itg_lives(world, node) ? node.slot : 0].types, world->registry->lively);
}

/* registry.c: true of a type that leaves its base's part of the defaults at zero. */
bool itg_inherits_defaults(const itg_component_type *type);

/* node.c */
bool itg_can_hold_children(const itg_world *world, itg_node parent, uint32_t generations, itg_error *error);
void itg_resize_derived(itg_world *world);
itg_node itg_spawn_at(itg_world *world, itg_node parent, itg_node_fields fields, itg_origin origin);

/* transform.c */
const itg_affine *itg_fresh_matrix(const itg_world *world, uint32_t slot);
void itg_invalidate(itg_world *world, uint32_t slot);
void itg_notify_watches(itg_world *world, uint32_t slot, uint8_t watches);

/* component.c */
void *itg_attach_as(itg_world *world, itg_node node, int type, const void *component);
void itg_detach_all(itg_world *world, itg_node node);
/* Replaces a component's values and calls its `changed` hook. */
void itg_commit_component(itg_world *world, itg_node node, const itg_component_type *type, const void *component);
void itg_index_pool(itg_world *world, int type);

/* tick.c */
void itg_run_exit(itg_world *world, itg_node node, int type);
void itg_run_exits(itg_world *world, itg_node node);
/* Pushes onto `visits` every node that has a lively component. Returns where they begin, for the caller to pop to. */
int itg_visit_lively(itg_world *world);

/* event.c */
void itg_flush_events(itg_world *world);
/* Ends those of one listening component; or, for a type of -1, all that the node has a part in. */
void itg_end_subscriptions(itg_world *world, itg_node node, int type);

/* field.c: runs the `check` hooks of the type and its bases. */
bool itg_component_check(itg_store *store, const itg_component_type *type, const void *component, itg_error *error);
void itg_set_own_field(itg_world *world, itg_node node, const itg_field *field, itg_value value);

/* description.c */
bool itg_component_overlay(itg_store *store, const itg_component_type *type, const json_t *fields,
                           itg_leniency leniency, void *component, itg_error *error);
bool itg_field_differs(const itg_field *field, const void *a, const void *b);

/* sections.c */
void itg_mark_world(itg_store_root *root, itg_store *store);
