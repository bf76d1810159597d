#include "core/scene/repeat.h"

#include "core/scene/state.h"

uint64_t itg_world_pulse(const itg_world *world) {
    uint64_t poses = itg_hash(world->locals.items, (size_t)world->locals.count * sizeof *world->locals.items, 0);
    return itg_hash_pair(poses, itg_hash_pair(world->globals.random.state, (uint64_t)world->globals.node_count));
}

uint64_t itg_world_random_state(const itg_world *world) {
    return world->globals.random.state;
}

void itg_world_hold_input(itg_world *world, const itg_input *input) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        memcpy(world->globals.actions[player], input->players[player].actions, sizeof world->globals.actions[player]);
    itg_world_show_input(world, input);
}

void itg_read_own_fields(const itg_world *world, itg_node node, itg_node_fields *fields) {
    memset(fields, 0, sizeof *fields);
    fields->name = world->details.items[node.slot].name;
    fields->transform = world->locals.items[node.slot];
    fields->enabled = itg_flagged(world, node, ITG_NODE_ENABLED);
    fields->screen = itg_flagged(world, node, ITG_NODE_SCREEN);
}
