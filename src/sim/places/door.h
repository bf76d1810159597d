/* `door`: takes a player to another node, which may be in a sector that is far away. That sector streams in as the
 * player nears the door. Sectors that touch need no door. */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_link to;     /* usually another door */
    itg_blob sector; /* the name of the one that `to` is in; empty for the door's own */
    itg_vec3 size;   /* as a room's */
    itg_vec3 exit;   /* where those who arrive at this door appear, in its node's space */
    bool automatic, locked, unused[6];
} itg_door;

extern const itg_component_type itg_door_type;

/* Takes a node through, loading the far side now if it must. False, with why, for a door that leads nowhere. */
bool itg_door_pass(itg_world *world, itg_node door, itg_node traveller, itg_error *error);
/* Where a traveller to a node appears: at a door's exit, or else at the node. */
itg_vec3 itg_arrival_point(const itg_world *world, itg_node destination);
/* An active door that holds a point, or ITG_NO_NODE. */
itg_node itg_door_at(const itg_world *world, itg_vec3 point);
