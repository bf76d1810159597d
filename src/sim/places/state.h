/* The insides of this folder. Every array but the scratch ones is part of a snapshot. */
#pragma once

#include "sim/places/entity.h"
#include "sim/places/map.h"
#include "sim/places/places.h"

typedef struct {
    itg_node node, door; /* the door that it stands in */
    itg_node lulled_by;  /* the dormant room that has disabled it */
    itg_whereabouts at;
    itg_blob home; /* the file of the sector that it will be unloaded with; zero for its own */
} itg_resident;

/* One node that persists. Those below it follow it in the list. */
typedef struct {
    itg_origin origin;
    itg_blob home;        /* the file of the sector that it returns with */
    itg_blob description; /* JSON; zero for one that has died */
    itg_blob behaviour;
    itg_id parent; /* for one at depth 0 */
    int64_t depth;
} itg_kept_node;

typedef struct {
    itg_blob atlas;
    itg_node named_player;
    int64_t began; /* the tick at which the level did */
} itg_places_globals;

typedef ITG_ARRAY(itg_node) itg_nodes;
typedef ITG_ARRAY(itg_kept_node) itg_kept_nodes;

typedef struct {
    itg_world *world;
    ITG_ARRAY(itg_places_globals) globals; /* just one */
    itg_live_sectors sectors;
    ITG_ARRAY(itg_resident) residents;
    itg_kept_nodes kept;
    ITG_ARRAY(itg_seen_place) seen;

    ITG_ARRAY(int) resident_by_slot; /* only a guess, which is checked against the resident's node */
    itg_map slot_entries;            /* a cache: the JSON of nodes that were saved before */
    bool unloading;                  /* so the nodes that go have not died */
    const json_t *expected;          /* the slot that is being loaded */
} itg_places;

typedef struct {
    itg_node nodes[ITG_MAX_PLAYERS];
    int count;
} itg_party;

static inline itg_places *itg_places_of(const itg_world *world) {
    return itg_service(world, itg_streaming_system.name);
}

/* entity.c */
/* The players, remembering the one that was found by name. */
itg_party itg_gather_party(itg_places *places);
bool itg_is_player(const itg_world *world, itg_node node);

/* streaming.c */
/* Loads at once what is near a point that a player has jumped to. */
void itg_load_around(itg_places *places, itg_vec3 point);
itg_blob itg_sector_file(const itg_places *places, const itg_sector *sector);
/* NULL unless it is loaded or on its way. */
itg_live_sector *itg_live_sector_named(const itg_places *places, itg_blob name);
/* Any sector's, good until the second is called. NULL if it cannot be read. */
const itg_sheet *itg_open_sheet(const itg_places *places, itg_blob file);
void itg_close_dormant_sheets(const itg_places *places);
/* Changes with any edit of the sheets. */
int itg_sheets_version(const itg_places *places);

/* saving.c */
void itg_forget_slot_entries(itg_places *places);
/* These two return new references. */
json_t *itg_without_passing_links(const json_t *json);
/* As itg_describe would give it, before any play. */
json_t *itg_authored_description(const itg_world *world, const itg_authored *authored);

/* recalling.c: fills a level that has just been entered with what persists in the expected slot. */
void itg_recall_expected(itg_places *places);

/* dormant.c */
/* Takes out of the World all that belongs to a sector's file, keeping what persists. */
void itg_put_to_sleep(itg_places *places, itg_blob file);
/* Adds the ids of a file's nodes that must not be spawned as they were authored. */
void itg_list_kept(const itg_places *places, itg_blob file, itg_map *ids);
/* Spawns what persisted in a sector. */
void itg_wake_kept(itg_places *places, itg_blob file);

/* residents.c */
itg_resident *itg_resident_of(const itg_places *places, itg_node node);
void itg_index_residents(itg_places *places);
void itg_tell_of_place(itg_world *world, const char *name, itg_node entity, itg_node place);

/* door.c */
void itg_watch_doors(itg_places *places, const itg_party *party);

/* looks.c */
void itg_update_looks(itg_places *places, const itg_party *party, float dt);

/* lull.c */
/* Puts to rest the rooms that no player is near, and wakes the others. */
void itg_lull_rooms(itg_places *places);
/* Whether a dormant room has disabled it. */
bool itg_is_lulled(const itg_places *places, itg_node node);
/* Enables such a node, so that it does not persist as disabled. */
void itg_rouse_for_keeping(itg_places *places, itg_node node);

/* map.c */
void itg_note_room(itg_places *places, itg_node room, itg_whereabouts at);
void itg_note_sector(itg_places *places, const itg_sector *sector, itg_whereabouts at);

/* room.c: whether an active room or door of that `size` holds a point. */
bool itg_extent_holds(const itg_world *world, itg_node node, itg_vec3 size, itg_vec3 point);
