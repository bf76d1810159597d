/* The `player` and `entity` components, and finding the players. */
#include "sim/places/state.h"

static const itg_field player_fields[] = {
    ITG_FIELD(itg_player, number, ITG_INT, .min = 1, .max = ITG_MAX_PLAYERS,
              .doc = "Whose it is. The map and new nodes follow the lowest."),
};

const itg_component_type itg_player_type = {
    .name = "player",
    .doc = "The world is loaded around it. Where no node has one, the node named \"player\" counts.",
    .size = sizeof(itg_player),
    .defaults = &(const itg_player){1},
    ITG_FIELDS(player_fields),
    .travels = true,
};

static const itg_field entity_fields[] = {
    ITG_FIELD(itg_entity, global, ITG_BOOL, .doc = "It is never unloaded, wherever it is."),
};

const itg_component_type itg_entity_type = {
    .name = "entity",
    .doc = "Rooms and sectors know when it comes and goes, and it belongs to the sector that it is in. A mover or a "
           "body is an entity without this.",
    .size = sizeof(itg_entity),
    ITG_FIELDS(entity_fields),
    .travels = true,
};

static itg_node named_player(const itg_world *world) {
    const itg_places *places = itg_places_of(world);
    itg_node known = places ? places->globals.items->named_player : ITG_NO_NODE;
    if (itg_alive(world, known) && strcmp(itg_node_name(world, known), "player") == 0)
        return known;
    return itg_find(world, ITG_NO_NODE, "player");
}

int itg_players(const itg_world *world, itg_node players[ITG_MAX_PLAYERS]) {
    itg_components all = itg_all(world, &itg_player_type);
    if (all.count == 0) {
        players[0] = named_player(world);
        return itg_active(world, players[0]);
    }

    int count = 0;
    for (int number = 1; number <= ITG_MAX_PLAYERS; number++)
        for (int i = 0; i < all.count && count < ITG_MAX_PLAYERS; i++)
            if (((const itg_player *)all.items)[i].number == number && itg_active(world, all.nodes[i]))
                players[count++] = all.nodes[i];
    return count;
}

itg_party itg_gather_party(itg_places *places) {
    itg_party party = {0};
    party.count = itg_players(places->world, party.nodes);
    bool named = itg_all(places->world, &itg_player_type).count == 0;
    places->globals.items->named_player = named ? party.nodes[0] : ITG_NO_NODE;
    return party;
}

bool itg_is_player(const itg_world *world, itg_node node) {
    return itg_same_node(node, itg_places_of(world)->globals.items->named_player) ||
           itg_get(world, node, &itg_player_type);
}
