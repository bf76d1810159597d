/* Drawing a node in a pose that is not its own, without the World ever knowing. */
#pragma once

#include "integral/node.h"

/* Zero `moved_at` to begin with. */
typedef struct {
    itg_node node;
    itg_transform local;
    uint32_t moved_at;
} itg_stand_in;

/* Exchanges the node's transform with the stand-in's. Call it again before anything but drawing sees the World, which
 * is then as it was to the bit. */
void itg_swap_stand_in(itg_world *world, itg_stand_in *stand_in);
