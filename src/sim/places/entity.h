/* Entities are the nodes that go from place to place: players, and whatever has an `entity`, a `mover` or a `body`. */
#pragma once

#include "integral/component.h"

typedef struct {
    int32_t number;
} itg_player;

typedef struct {
    bool global;
} itg_entity;

typedef struct {
    bool state, death;
} itg_persistent;

extern const itg_component_type itg_player_type, itg_entity_type, itg_persistent_type;

/* The active nodes with a `player`. Where no node has one, the first that is named "player". Returns how many. */
int itg_players(const itg_world *world, itg_node players[ITG_MAX_PLAYERS]);

/* Where an entity was at the end of the last tick. All zero for any other node. */
typedef struct {
    itg_node room;         /* the innermost */
    itg_blob sector, zone; /* their names; between sectors, those of the last that it was in */
} itg_whereabouts;

itg_whereabouts itg_whereabouts_of(const itg_world *world, itg_node entity);

/* Writes up to `capacity` entities that are in a place, and returns how many there are. Give one member of `place`.
 * A room has those in the rooms inside it too. */
int itg_entities_in(const itg_world *world, itg_whereabouts place, itg_node *out, int capacity);

/* The `flags` of "room_enter", "room_leave" and their like for sectors, zones and doors, and of "door_passed". In each,
 * `other` is the entity. A room or a door is `own`, and hears the event too; a sector's or a zone's name is `data`. */
enum { ITG_PLACE_EVENT = 1 << 30 };
