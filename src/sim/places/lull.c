/* Rooms with a `reach`, which rest while no player is near. Unlike a sector's, their nodes stay, and are only disabled.
 */
#include "sim/places/room.h"
#include "sim/places/state.h"

/* A room stays awake this much farther out than it wakes, so that a player on the line does not flicker it. */
#define SLACK 1.0f

static float distance_to_room(const itg_world *world, itg_node room, itg_vec3 point) {
    itg_affine pose = itg_world_matrix(world, room), into_room;
    if (!itg_affine_invert(&pose, &into_room))
        return INFINITY;

    itg_aabb box = itg_room_box(itg_get(world, room, &itg_room_type));
    itg_vec3 local = itg_affine_point(&into_room, point);
    return itg_length(itg_affine_vector(&pose, itg_sub(local, itg_upper(box.min, itg_lower(local, box.max)))));
}

/* A global entity needs its floor as a player does. One of the room's own that is out of it would vanish with it. */
static bool is_kept_awake_by(const itg_world *world, itg_node room, itg_node node) {
    const itg_entity *entity = itg_get(world, node, &itg_entity_type);
    if (itg_is_below(world, node, room) && distance_to_room(world, room, itg_world_position(world, node)) > 0)
        return itg_active(world, node);
    return entity && entity->global && distance_to_room(world, room, itg_world_position(world, node)) <= SLACK;
}

static bool is_wanted(const itg_places *places, const itg_party *party, itg_node node, const itg_room *room) {
    if (room->reach == 0 || party->count == 0)
        return true;

    float reach = room->reach + (room->dormant ? 0 : SLACK);
    for (int i = 0; i < party->count; i++)
        if (itg_is_below(places->world, party->nodes[i], node) ||
            distance_to_room(places->world, node, itg_world_position(places->world, party->nodes[i])) <= reach)
            return true;

    itg_each (resident, &places->residents)
        if (is_kept_awake_by(places->world, node, resident->node))
            return true;
    return false;
}

/* Entities that are in the room but not below it would otherwise fall through its floor. */
static void lull_residents(itg_places *places, itg_node room) {
    itg_world *world = places->world;
    itg_each (resident, &places->residents) {
        if (resident->lulled_by.slot || !itg_enabled(world, resident->node) || itg_same_node(resident->node, room) ||
            itg_is_below(world, room, resident->node))
            continue;
        if (distance_to_room(world, room, itg_world_position(world, resident->node)) == 0) {
            resident->lulled_by = room;
            itg_set_enabled(world, resident->node, false);
        }
    }
}

static void rouse_residents(itg_places *places) {
    itg_each (resident, &places->residents) {
        const itg_room *room = itg_get(places->world, resident->lulled_by, &itg_room_type);
        if (resident->lulled_by.slot && !(room && room->dormant)) {
            resident->lulled_by = ITG_NO_NODE;
            itg_set_enabled(places->world, resident->node, true);
        }
    }
}

static bool any_has_reach(itg_components all) {
    const itg_room *rooms = all.items;
    for (int i = 0; i < all.count; i++)
        if (rooms[i].reach > 0 || rooms[i].dormant)
            return true;
    return false;
}

void itg_lull_rooms(itg_places *places) {
    itg_world *world = places->world;
    itg_components all = itg_all(world, &itg_room_type);
    itg_party party = any_has_reach(all) ? itg_gather_party(places) : (itg_party){0};
    for (int i = 0; i < all.count; i++) {
        itg_room *room = (itg_room *)all.items + i;
        if (!room->dormant && !itg_enabled(world, all.nodes[i]))
            continue;

        bool dormant = !is_wanted(places, &party, all.nodes[i], room);
        if (dormant || room->dormant)
            itg_set_enabled(world, all.nodes[i], !dormant);
        room->dormant = dormant;
        if (dormant)
            lull_residents(places, all.nodes[i]);
    }
    rouse_residents(places);
}

bool itg_is_lulled(const itg_places *places, itg_node node) {
    itg_resident *resident = itg_resident_of(places, node);
    itg_room *room = itg_get(places->world, node, &itg_room_type);
    return (resident && resident->lulled_by.slot) || (room && room->dormant);
}

void itg_rouse_for_keeping(itg_places *places, itg_node node) {
    if (itg_is_lulled(places, node))
        itg_set_enabled(places->world, node, true);
}
