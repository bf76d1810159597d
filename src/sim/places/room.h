/* `room`: a named part of the world. Rooms nest by the tree, and move with their nodes. Whatever a room has of its own
 * (light, fog, weather) is a component on its node, which the rooms inside it inherit. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_link exterior_look, interior_look;
    itg_vec3 size; /* whole extents about its node; a z of zero is any depth */
    float fade_time, reach;
    float presence; /* 1 while a player is in it, or in a room inside it; 0 otherwise; between as it fades */
    bool interior, confines_camera, mapped, dormant, unused[4];
} itg_room;

extern const itg_component_type itg_room_type;

/* Its extent in its node's space. */
itg_aabb itg_room_box(const itg_room *room);
/* The box round that in world space. */
itg_aabb itg_room_bounds(const itg_world *world, itg_node room);

/* The most deeply nested active room that holds a point, the smaller of equals; or ITG_NO_NODE. */
itg_node itg_room_at(const itg_world *world, itg_vec3 point);
/* The nearest room above a node in the tree, or ITG_NO_NODE. For a room, that is its parent room. */
itg_node itg_room_above(const itg_world *world, itg_node node);
/* The room itself or the nearest above it that has a component of that type, or ITG_NO_NODE. */
itg_node itg_room_with(const itg_world *world, itg_node room, const itg_component_type *type);
/* True inside any active room that is `interior`. */
bool itg_is_indoors(const itg_world *world, itg_vec3 point);

typedef struct {
    itg_node room; /* ITG_NO_NODE for the open, outside every room */
    float weight;
} itg_room_share;

enum { ITG_MAX_ROOM_SHARES = 8 };

/* Where the view is: one room, or several during a cross-fade. There is always at least one share, and their weights
 * sum to 1. To blend a setting, weigh that of itg_room_with for each share, or the level's where that gives none. */
int itg_view_rooms(const itg_world *world, itg_room_share shares[ITG_MAX_ROOM_SHARES]);
