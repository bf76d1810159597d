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
    bool fields, behaviour, death;
} itg_persistent;

extern const itg_component_type itg_player_type, itg_entity_type, itg_persistent_type;

/* The active nodes with a `player`. Where no node has one, the first that is named "player". Returns how many. */
int itg_players(const itg_world *world, itg_node players[ITG_MAX_PLAYERS]);
