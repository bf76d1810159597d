/* What the files of the collision system share. */
#pragma once

#include "core/base/map.h"
#include "core/scene/world.h"
#include "sim/content/posed.h"
#include "sim/physics/debug.h"
#include "sim/physics/physics.h"

/* A proxy's tree is the sum of what is true of it. Still proxies are never paired with each other, so they are free. */
enum { ITG_TREE_ROAMING = 1, ITG_TREE_TRIGGER = 2, ITG_TREE_COUNT = 4 };

/* What the cache knows of one slot. */
typedef struct {
    int first;     /* of its proxies, or 0 */
    uint64_t form; /* of all its proxies; zero for none */
    uint8_t roles; /* whether it has a body, a mover, a handler or a layer apart */
    bool stirred;  /* it may differ from its trace */
} itg_slot_record;

/* How a slot's colliders were when the last tick's physics ended. */
typedef struct {
    itg_affine pose;
    uint64_t form;
    uint32_t serial;
    uint32_t roams;
} itg_trace;

typedef struct {
    itg_node a, b;
} itg_node_pair;

typedef struct {
    uint64_t layers; /* the pair's key */
    uint64_t ignored;
} itg_layer_rule;

typedef struct {
    itg_contact contact;
    itg_node_pair receivers; /* who was told, for a and for b */
    uint32_t key_a, key_b;   /* of the proxies that met */
} itg_touch;

typedef ITG_ARRAY(itg_touch) itg_touches;

typedef struct {
    itg_node owner;
    itg_vec3 motion;
} itg_journey;

/* A hull, a mesh tree, some prisms or a map's tile shapes, shared by the proxies that were made from the same data. */
typedef struct {
    itg_source source;
    void *data;
    int users;
} itg_shared_shape;

struct itg_physics {
    itg_world *world;
    const itg_posing_service *posing; /* found by the first ray */
    itg_blob event_names[3];          /* by phase */

    /* ---- Part of the World ---- */
    ITG_ARRAY(itg_trace) traces;      /* by slot */
    ITG_ARRAY(itg_node_pair) ignored; /* in order */
    ITG_ARRAY(itg_layer_rule) layer_rules;
    itg_touches touches; /* what is in contact, in order */
    ITG_ARRAY(itg_contact) exits;

    /* ---- A cache of it ---- */
    itg_watch shape_watch, motion_watch, role_watch;
    bool stale;                   /* every slot must be read again */
    ITG_ARRAY(itg_proxy) proxies; /* the first is never used */
    int free_proxy, trigger_count;
    ITG_ARRAY(itg_slot_record) slots;
    ITG_ARRAY(uint32_t) stirred;
    itg_box_tree *trees[ITG_TREE_COUNT];
    itg_map shared; /* from a proxy's data_key to its itg_shared_shape */
    ITG_ARRAY(uint64_t) unused_shared;
    itg_blob default_layer, layer_settings;
    itg_map passing_layers; /* from a pair's key to whether they pass through each other */

    /* ---- Scratch ---- */
    ITG_ARRAY(int) widened;
    ITG_ARRAY(itg_journey) journeys;
    itg_value_pairs pairs, sorting;
    itg_touches fresh; /* what has touched in this tick */
    ITG_ARRAY(itg_contact) listed;
    ITG_ARRAY(itg_node) overlapped;
    itg_debug_state debug;
};

static inline uint32_t itg_layer_bit(itg_blob layer) {
    return 1u << (layer % 32);
}

/* ---- sources.c ---- */

/* Fills in what the node's components say of one source. False if it has nothing that collides. The proxy then holds a
 * shared shape, which itg_source_release gives back. */
bool itg_source_read(itg_physics *physics, itg_node node, itg_source source, itg_proxy *proxy);
void itg_source_release(itg_physics *physics, const itg_proxy *proxy);
/* Frees the shared shapes that nothing has taken up again. */
void itg_sources_collect(itg_physics *physics);

/* ---- cache.c ---- */

void itg_cache_open(itg_physics *physics);
void itg_cache_close(itg_physics *physics);
void itg_cache_sync(itg_physics *physics);
/* Marks as roaming what has left its trace. */
void itg_cache_note_motion(itg_physics *physics);
void itg_cache_write_traces(itg_physics *physics);

/* ---- pairs.c ---- */

/* The pairs of a trigger and any proxy, whose bounds touch, that may collide, and of which one roams. In
 * the order of itg_physics_solid_pairs. */
const itg_value_pairs *itg_physics_trigger_pairs(itg_physics *physics);

/* ---- filters.c ---- */

void itg_filters_read_layers(itg_physics *physics);
void itg_filters_forget_dead(itg_physics *physics);
bool itg_filter_passes(const itg_physics *physics, const itg_filter *filter, const itg_proxy *proxy);
/* The tree bits of the layers that may pass. */
uint32_t itg_filter_bits(const itg_filter *filter);
/* The trees that it sees are the first this many. */
static inline int itg_filter_trees(const itg_filter *filter) {
    return filter->triggers ? ITG_TREE_COUNT : ITG_TREE_TRIGGER;
}

/* ---- triggers.c ---- */

void itg_triggers_touch(itg_physics *physics);

/* ---- contacts.c ---- */

bool itg_were_touching(const itg_physics *physics, const itg_proxy *a, const itg_proxy *b);
/* Compares this tick's touches with the last one's, and queues the events. */
void itg_contacts_report(itg_physics *physics);
