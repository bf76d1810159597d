/* The system behind integral/progress.h. It steps after physics. */
#pragma once

#include "integral/progress.h"

extern const itg_system itg_progress_system;

/* For the components' hooks: whether a collider is a player's, and what follows when that player touches a node. */
itg_node itg_player_owning(const itg_world *world, itg_node collider);
void itg_progress_touch(itg_world *world, itg_node node, itg_node player);
/* Makes the named switch's place among the holdings agree with its `on`. */
void itg_progress_follow_switch(itg_world *world, const itg_switch *lever);

/* For loading a slot. Nothing is told of these. */
void itg_progress_hold(itg_world *world, itg_holding holding, bool held);
void itg_progress_add_deed(itg_world *world, itg_deed deed);
void itg_progress_set_checkpoint(itg_world *world, itg_blob level, itg_vec3 position);
