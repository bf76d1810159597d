#include "core/scene/stand_in.h"

#include "core/scene/state.h"

void itg_swap_stand_in(itg_world *world, itg_stand_in *stand_in) {
    if (!itg_lives(world, stand_in->node))
        return;

    uint32_t slot = stand_in->node.slot;
    itg_stand_in own = {stand_in->node, world->locals.items[slot], world->motions.items[slot].tick};
    world->locals.items[slot] = stand_in->local;
    world->motions.items[slot].tick = stand_in->moved_at;
    itg_invalidate(world, slot);
    *stand_in = own;
}
