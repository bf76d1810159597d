/* Which sectors of a level are in the World. Only those near a player are; the rest are dormant, and all that the World
 * holds of them is what is `persistent`. */
#pragma once

#include "core/scene/world.h"
#include "sim/document/atlas.h"
#include "sim/document/sheet.h"

/* The first loads and unloads, and steps before physics. The second follows entities, and steps after it. */
extern const itg_system itg_streaming_system, itg_places_system;

enum {
    ITG_TICKS_TO_LAND = 20,  /* from asking for a sector; one more for each that would land in the same tick */
    ITG_TICKS_TO_LINGER = 60 /* from when it was last wanted */
};

typedef struct {
    itg_blob name, file;
    int64_t lands, wanted; /* ticks */
    float presence;        /* of a zone's layers, which show while a player is in the zone */
    bool loaded, held, watched, unused;
} itg_live_sector;

typedef ITG_ARRAY(itg_live_sector) itg_live_sectors;

/* Those that are loaded or on their way. */
const itg_live_sectors *itg_sectors_of(const itg_world *world);
/* By its file; or NULL. */
const itg_live_sector *itg_live_sector_of(const itg_world *world, itg_blob file);
/* NULL in a World with no level. */
const itg_atlas *itg_world_atlas(const itg_world *world);

/* Loads a sector now, unless it is loaded. A file that cannot be read fails the World. */
void itg_sector_load(itg_world *world, const itg_sector *sector);
/* The same, and keeps it however far the players go; or lets it go again. */
void itg_sector_hold(itg_world *world, const itg_sector *sector, bool held);
/* Makes it dormant now. It comes back if it is still wanted. */
void itg_sector_unload(itg_world *world, const itg_sector *sector);
/* For an editor: loads and keeps these, and lets go of those from the last call. The World is written only if that
 * changes something, so looking at what a player has near leaves history alone. */
void itg_sectors_watch(itg_world *world, const itg_sector *const *sectors, int count);

/* The JSON as text in the store, as all that is kept is. It takes the reference. */
itg_blob itg_stored_json(const itg_world *world, json_t *json);

/* ---- For the game, which has the files. It provides this as the service "sectors". ---- */

typedef struct itg_sector_source {
    /* Gets on with reading a file until a share of the work is done. It changes nothing in the World. */
    void (*prepare)(struct itg_sector_source *source, itg_blob file, float share);
    /* Spawns a file's nodes, but for those that are alive or among the keys of `absent`, and all below them. */
    bool (*spawn)(struct itg_sector_source *source, itg_blob file, const itg_map *absent, itg_error *error);
    /* Some sector is live no longer. */
    void (*trim)(struct itg_sector_source *source);
    /* What a file holds, good until the next `trim`; or NULL if it cannot be read. */
    const itg_sheet *(*open)(struct itg_sector_source *source, itg_blob file);
    /* How much of the journal the files are read with. */
    int (*edits)(struct itg_sector_source *source);
} itg_sector_source;

/* Replaces every node with those of a level's start, and forgets what persisted and what was seen. */
void itg_places_enter_level(itg_world *world, itg_blob name, itg_blob atlas);
/* Follows an edit of level.json. */
void itg_places_set_atlas(itg_world *world, itg_blob atlas);
/* Carries an edit to what persists of a node. With NULL on either side, that is forgotten. */
void itg_places_edit_kept(itg_world *world, itg_id id, const json_t *before, const json_t *after);

/* ---- For scripts, which provide this as the service "behaviours". ---- */

typedef struct {
    /* What a node's behaviour holds, or zero. */
    itg_blob (*keep)(itg_world *world, itg_node node);
    /* Starts the behaviour, with that written into it. */
    void (*resume)(itg_world *world, itg_node node, itg_blob kept);
    /* Whether JSON from a file is such as `keep` gives. */
    bool (*accepts)(const json_t *kept);
} itg_behaviour_keeper;
