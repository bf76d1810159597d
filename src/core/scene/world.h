/* The World as the engine's own parts see it. include/integral/ has the calls that games use too. */
#pragma once

#include "core/assets/library.h"
#include "core/scene/description.h"

/* Creates the registry's systems. The registry and the library must outlive it. */
itg_world *itg_world_new(const itg_registry *registry, itg_library *library);
/* Calls no hook of any component. */
void itg_world_free(itg_world *world);

const itg_registry *itg_world_registry(const itg_world *world);
itg_library *itg_world_library(const itg_world *world);
itg_log *itg_world_log(const itg_world *world);
/* What the system's `create` returned, or NULL. It is quicker than asking itg_service for it by name. */
void *itg_system_state(const itg_world *world, const itg_system *system);

void itg_world_set_settings(itg_world *world, const itg_settings *settings);
/* A JSON object of texts; NULL if there are none. */
void itg_world_set_parameters(itg_world *world, const json_t *parameters);
const json_t *itg_world_parameters(const itg_world *world);

/* The version of a game's file that this World sees, or ITG_MISSING with an error. The tick reads files only so. */
itg_blob itg_world_file(const itg_world *world, const char *path, itg_error *error);
void itg_world_set_file(itg_world *world, itg_file_version file);

/* ---- The tick ---- */

/* Input, starts, updates, systems, queued events, late updates. On failure the World is left part way. */
bool itg_world_step(itg_world *world, const itg_input *input, itg_error *error);
/* Sets what itg_world_input gives. Only its actions are in the World's sections, so a restore calls this too. */
void itg_world_show_input(itg_world *world, const itg_input *input);
/* Makes this the last tick's input, so that the next tick sees no press of what was already down. */
void itg_world_hold_input(itg_world *world, const itg_input *input);

/* For a profiler. It is called with NULL as a tick begins, and then with the name of each phase or system as that ends.
 * It must leave the World alone. */
typedef struct itg_tick_observer {
    void (*passed)(struct itg_tick_observer *observer, const char *part);
} itg_tick_observer;

/* The observer stays the caller's. NULL for none. */
void itg_world_observe(itg_world *world, itg_tick_observer *observer);
bool itg_world_ticking(const itg_world *world);
/* Returns false with the message if a hook has failed, and lets hooks run again. For calls made between ticks. */
bool itg_world_take_failure(itg_world *world, itg_error *error);

/* Writes between ticks cannot be repeated from input, so history must keep their result. The scene's own functions say
 * so themselves; whatever else changes state between ticks (an impulse, a script's table) calls this. */
void itg_world_touch(itg_world *world);
bool itg_world_take_touched(itg_world *world);

typedef ITG_ARRAY(itg_message) itg_outbox;
/* Grows until its reader empties it. */
itg_outbox *itg_world_outbox(itg_world *world);

/* The level that itg_load_level asked for, or zero. Entering one destroys every node and forgets the request. */
itg_blob itg_world_next_level(const itg_world *world);
void itg_world_enter_level(itg_world *world, itg_blob name);

/* The sector's file that nodes spawned from now on belong to; or zero. */
void itg_world_set_home(itg_world *world, itg_blob file);

/* Spawns a prefab for itg_spawn_prefab. The game provides it, as prefabs are the Document's. */
typedef struct itg_prefab_source {
    itg_node (*spawn)(struct itg_prefab_source *source, itg_node parent, const json_t *description, itg_error *error);
} itg_prefab_source;

/* Like itg_spawn_described, for a description whose "prefab" key names a file; its other keys override the root's. */
itg_node itg_spawn_prefab(itg_world *world, itg_node parent, const json_t *description, itg_error *error);

/* ---- Nodes ---- */

int itg_node_count(const itg_world *world);
/* Every slot is below this, for arrays indexed by slot. */
int itg_slot_limit(const itg_world *world);
/* The live node in a slot, or ITG_NO_NODE. */
itg_node itg_node_in_slot(const itg_world *world, uint32_t slot);
itg_origin itg_node_origin(const itg_world *world, itg_node node);
/* The fields of itg_node_type, with the padding zeroed. */
void itg_read_own_fields(const itg_world *world, itg_node node, itg_node_fields *fields);
/* Moves an authored node to its place under `parent`, keeping its local transform. Does nothing if that makes a cycle.
 */
void itg_place_authored(itg_world *world, itg_node node, itg_node parent, double order);

/* The types of a node's components, in the registry's order. Returns how many. */
int itg_types_on(const itg_world *world, itg_node node, const itg_component_type *types[ITG_MAX_TYPES]);
/* Calls the `draw` hooks of one node's components. The caller walks the tree. */
void itg_draw_node(const itg_world *world, itg_node node, itg_canvas *canvas);
/* Runs any `start` hooks that the node still owes, if it is active. */
void itg_start_now(itg_world *world, itg_node node);
/* Runs a component's `exit` hook if it was started, so that it starts afresh. */
void itg_restart(itg_world *world, itg_node node, const itg_component_type *type);

/* ---- Snapshots ---- */

/* Makes an ITG_ARRAY part of every snapshot and of the hash. Call it from a system's `create`. The array must stay at
 * its address, and its items hold no pointers and no padding garbage. Blobs named in it are kept. The system still
 * frees it. */
#define itg_world_track(world, name, array) itg_world_track_array(world, name, ITG_OWNER, array, sizeof *(array)->items)
void itg_world_track_array(itg_world *world, const char *name, itg_owner owner, void *array, size_t stride);

typedef struct {
    const char *name;
    itg_bytes bytes;
} itg_section;

typedef ITG_ARRAY(itg_section) itg_sections;

/* Lists the whole state. The bytes are the World's own, good until it changes. Every World of one registry has the same
 * sections. */
bool itg_world_sections(itg_world *world, itg_sections *sections, itg_error *error);
bool itg_world_restore(itg_world *world, const itg_sections *sections, itg_error *error);
bool itg_world_hash(itg_world *world, uint64_t *hash, itg_error *error);
/* A hash of where every node is and of the random generator. It is cheap enough for every tick, and unlike
 * itg_world_hash it stays the same when the engine gains a field or a component. Replays store it. */
uint64_t itg_world_pulse(const itg_world *world);
uint64_t itg_world_random_state(const itg_world *world);

/* ---- Keeping a cache in step ---- */

/* A watch lists the slots of nodes that have, or just had, a component of the watched types, and that have since moved
 * in world space, changed parent or activity, died, or had such a component added, removed or changed. Watches are no
 * part of a snapshot: a restore empties them, and the cache must then be checked against the whole World.
 * So a cache must never show its history, or a restored World would run differently. */
typedef int itg_watch;

itg_watch itg_watch_new(itg_world *world);
/* One that passes over nodes that have only moved. */
itg_watch itg_watch_new_still(itg_world *world);
/* Covers the types derived from it too. */
void itg_watch_type(itg_world *world, itg_watch watch, const itg_component_type *type);
/* Each slot once, in no repeatable order, good until the World next changes. */
const uint32_t *itg_watch_take(const itg_world *world, itg_watch watch, int *count);
