/* Where each entity is, and the events that tell of its crossings. */
#include "sim/content/camera.h"
#include "sim/content/layer.h"
#include "sim/places/door.h"
#include "sim/places/room.h"
#include "sim/places/state.h"

itg_resident *itg_resident_of(const itg_places *places, itg_node node) {
    int index = node.slot < (uint32_t)places->resident_by_slot.count ? places->resident_by_slot.items[node.slot] : 0;
    itg_resident *resident = index < places->residents.count ? &places->residents.items[index] : NULL;
    return resident && itg_same_node(resident->node, node) ? resident : NULL;
}

static void index_resident(itg_places *places, int index) {
    int slot = (int)places->residents.items[index].node.slot;
    itg_set_count(&places->resident_by_slot, itg_maxi(places->resident_by_slot.count, slot + 1));
    places->resident_by_slot.items[slot] = index;
}

void itg_index_residents(itg_places *places) {
    for (int i = 0; i < places->residents.count; i++)
        index_resident(places, i);
}

itg_whereabouts itg_whereabouts_of(const itg_world *world, itg_node entity) {
    const itg_resident *resident = itg_resident_of(itg_places_of(world), entity);
    return resident ? resident->at : (itg_whereabouts){0};
}

int itg_entities_in(const itg_world *world, itg_whereabouts place, itg_node *out, int capacity) {
    const itg_places *places = itg_places_of(world);
    int count = 0;
    itg_each (resident, &places->residents) {
        bool inside = (place.room.slot && itg_is_within(world, resident->at.room, place.room)) ||
                      (place.sector && resident->at.sector == place.sector) ||
                      (place.zone && resident->at.zone == place.zone);
        if (inside && itg_alive(world, resident->node) && count++ < capacity)
            out[count - 1] = resident->node;
    }
    return count;
}

/* ---- Crossings ---- */

void itg_tell_of_place(itg_world *world, const char *name, itg_node entity, itg_node place) {
    itg_event event = {itg_intern(world, name), entity, entity, place, .flags = ITG_PLACE_EVENT};
    itg_queue(world, event);
    event.target = place;
    itg_queue(world, event);
}

static void tell_of_name(itg_world *world, const char *name, itg_node entity, itg_blob place) {
    if (place)
        itg_queue(world, (itg_event){itg_intern(world, name), entity, entity, .flags = ITG_PLACE_EVENT, .data = place});
}

/* Outer rooms are entered first, and left last. */
static void enter_rooms(itg_places *places, const itg_resident *resident, itg_node room, itg_node from) {
    if (!room.slot || itg_is_within(places->world, from, room))
        return;
    enter_rooms(places, resident, itg_room_above(places->world, room), from);
    itg_tell_of_place(places->world, "room_enter", resident->node, room);
    if (itg_is_player(places->world, resident->node))
        itg_note_room(places, room, resident->at);
}

static void cross(itg_places *places, itg_resident *resident, itg_whereabouts to) {
    itg_world *world = places->world;
    itg_whereabouts from = resident->at;
    resident->at = to;

    for (itg_node room = from.room; room.slot && !itg_is_within(world, to.room, room);
         room = itg_room_above(world, room))
        itg_tell_of_place(world, "room_leave", resident->node, room);
    if (from.sector != to.sector)
        tell_of_name(world, "sector_leave", resident->node, from.sector);
    if (from.zone != to.zone) {
        tell_of_name(world, "zone_leave", resident->node, from.zone);
        tell_of_name(world, "zone_enter", resident->node, to.zone);
    }
    if (from.sector != to.sector)
        tell_of_name(world, "sector_enter", resident->node, to.sector);
    enter_rooms(places, resident, to.room, from.room);
}

/* ---- Who is a resident ---- */

/* What is on the screen, or on a layer with parallax, is not where its position says. */
static bool is_in_play(const itg_world *world, itg_node node) {
    itg_vec2 parallax = itg_parallax_of(world, node);
    return itg_active(world, node) && !itg_on_screen(world, node) && parallax.x == 1 && parallax.y == 1;
}

static void drop_the_dead(itg_places *places) {
    int count = 0;
    itg_each (resident, &places->residents) {
        if (itg_alive(places->world, resident->node)) {
            places->residents.items[count] = *resident;
            index_resident(places, count++);
        } else {
            cross(places, resident, (itg_whereabouts){0});
        }
    }
    places->residents.count = count;
}

static void admit(itg_places *places, const itg_node *nodes, int count) {
    for (int i = 0; i < count; i++) {
        if (itg_resident_of(places, nodes[i]) || !is_in_play(places->world, nodes[i]))
            continue;
        /* Standing in a door from the first is not walking into it. */
        itg_node door = itg_door_at(places->world, itg_world_position(places->world, nodes[i]));
        itg_push(&places->residents, (itg_resident){nodes[i], door});
        index_resident(places, places->residents.count - 1);
    }
}

/* ---- Where each is ---- */

static bool is_from_boundless_sector(const itg_places *places, const itg_atlas *atlas, itg_node node) {
    itg_origin origin = itg_node_origin(places->world, node);
    const itg_live_sector *live = origin.id ? itg_live_sector_of(places->world, origin.file) : NULL;
    const itg_sector *sector = live ? itg_atlas_find(atlas, live->name) : NULL;
    return sector && sector->kind == ITG_BOUNDLESS_SECTOR;
}

/* An entity belongs to the sector that it has walked into. One that merely appears in a dormant sector stays with its
 * own. Returns whether it has walked into a dormant one. */
static bool move_house(itg_places *places, const itg_atlas *atlas, itg_resident *resident, const itg_sector *sector) {
    const itg_live_sector *live = itg_live_sector_named(places, itg_name(itg_sector_name(atlas, sector)));
    bool loaded = live && live->loaded;
    if ((!loaded && !resident->at.sector) || is_from_boundless_sector(places, atlas, resident->node))
        return false;
    resident->home = itg_sector_file(places, sector);
    return !loaded;
}

/* Returns the file of a dormant sector that it has strayed into, or zero. */
static itg_blob locate(itg_places *places, const itg_atlas *atlas, itg_resident *resident) {
    itg_world *world = places->world;
    if (resident->lulled_by.slot)
        return 0;

    itg_vec3 position = itg_world_position(world, resident->node);
    itg_whereabouts now = resident->at;
    now.room = itg_active(world, resident->node) ? itg_room_at(world, position) : ITG_NO_NODE;

    bool strayed = false;
    const itg_sector *sector = atlas ? itg_atlas_at(atlas, position) : NULL;
    if (sector && itg_name(itg_sector_name(atlas, sector)) != now.sector) {
        now.sector = itg_intern(world, itg_sector_name(atlas, sector));
        now.zone = itg_intern(world, itg_sector_zone(atlas, sector));
        strayed = move_house(places, atlas, resident, sector);
        if (itg_is_player(world, resident->node))
            itg_note_sector(places, sector, now);
    }
    if (now.sector != resident->at.sector || !itg_same_node(now.room, resident->at.room))
        cross(places, resident, now);
    return strayed ? resident->home : 0;
}

static void follow_residents(itg_places *places, const itg_party *party) {
    itg_world *world = places->world;
    const itg_registry *registry = itg_world_registry(world);
    drop_the_dead(places);
    admit(places, party->nodes, party->count);
    for (int i = 0; i < itg_type_count(registry); i++) {
        if (itg_type_at(registry, i)->travels) {
            itg_components all = itg_all(world, itg_type_at(registry, i));
            admit(places, all.nodes, all.count);
        }
    }

    /* A stray would fall through a floor that is not there, so it goes dormant with the sector. */
    const itg_atlas *atlas = itg_world_atlas(world);
    for (int i = 0; i < places->residents.count; i++) {
        itg_blob dormant = locate(places, atlas, &places->residents.items[i]);
        if (dormant)
            itg_put_to_sleep(places, dormant);
    }

    const itg_resident *first = party->count > 0 ? itg_resident_of(places, party->nodes[0]) : NULL;
    const itg_live_sector *current = first ? itg_live_sector_named(places, first->at.sector) : NULL;
    if (current)
        itg_world_set_home(world, current->file);
}

static bool players_are_framed(const itg_world *world) {
    itg_components cameras = itg_all(world, &itg_camera_type);
    for (int i = 0; i < cameras.count; i++) {
        const itg_camera *camera = (const itg_camera *)cameras.items + i;
        if (camera->frames_players || camera->group_count > 0)
            return true;
    }
    return false;
}

/* A level with no rooms, doors or bounds pays for none of this. */
static void step(itg_world *world, void *state, float dt) {
    itg_places *places = itg_places_of(world);
    const itg_atlas *atlas = itg_world_atlas(world);
    (void)state;
    if (!(atlas && atlas->streams) && places->residents.count == 0 && itg_all(world, &itg_room_type).count == 0 &&
        itg_all(world, &itg_door_type).count == 0 && !players_are_framed(world))
        return;

    itg_party party = itg_gather_party(places);
    itg_watch_doors(places, &party);
    follow_residents(places, &party);
    itg_update_looks(places, &party, dt);
}

const itg_system itg_places_system = {.name = "places", .step = step};
