/* What follows from where the players are: rooms' looks, zones' layers and cameras' limits. */
#include "core/draw/canvas.h"
#include "sim/content/camera.h"
#include "sim/content/fade.h"
#include "sim/places/room.h"
#include "sim/places/state.h"

#define ZONE_FADE_TIME 1.0f

static float approach(float presence, bool present, float fade_time, float dt) {
    float change = fade_time > dt ? dt / fade_time : 1;
    return itg_clamp(presence + (present ? change : -change), 0, 1);
}

static bool has_viewer(const itg_world *world, itg_node room, const itg_whereabouts *viewers, int count) {
    for (int i = 0; i < count; i++)
        if (itg_is_within(world, viewers[i].room, room))
            return true;
    return false;
}

static void fade_rooms(itg_world *world, const itg_whereabouts *viewers, int count, float dt) {
    itg_components all = itg_all(world, &itg_room_type);
    for (int i = 0; i < all.count; i++) {
        itg_room *room = (itg_room *)all.items + i;
        room->presence = approach(room->presence, has_viewer(world, all.nodes[i], viewers, count), room->fade_time, dt);
        itg_set_opacity(world, itg_follow(world, room->exterior_look), 1 - room->presence);
        itg_set_opacity(world, itg_follow(world, room->interior_look), room->presence);
    }
}

static void fade_layers(itg_world *world, itg_live_sector *layers, bool shown, float dt) {
    float before = layers->presence;
    layers->presence = approach(before, shown, ZONE_FADE_TIME, dt);
    if (layers->presence == before && layers->lands < itg_world_tick(world) - 1)
        return;
    itg_each_child (top, world, ITG_NO_NODE)
        if (itg_node_id(world, top) && itg_node_origin(world, top).file == layers->file)
            itg_set_opacity(world, top, layers->presence);
}

/* A viewer in no zone sees the layers of them all. */
static void fade_zones(itg_places *places, const itg_whereabouts *viewers, int count, float dt) {
    const itg_atlas *atlas = itg_world_atlas(places->world);
    itg_each (live, &places->sectors) {
        const itg_sector *sector = itg_atlas_find(atlas, live->name);
        if (!live->loaded || !sector || sector->kind != ITG_ZONE_LAYERS)
            continue;

        bool shown = false;
        for (int i = 0; i < count; i++)
            shown |= !viewers[i].zone || viewers[i].zone == itg_name(itg_sector_zone(atlas, sector));
        fade_layers(places->world, live, shown, dt);
    }
}

/* The innermost that confines, or one above it; or else the smallest there that does, as one round several sectors. */
static itg_node confining_room(const itg_world *world, itg_vec3 point) {
    itg_node room = itg_room_at(world, point);
    while (room.slot && !((const itg_room *)itg_get(world, room, &itg_room_type))->confines_camera)
        room = itg_room_above(world, room);
    if (room.slot)
        return room;

    itg_components all = itg_all(world, &itg_room_type);
    float least_area = 0;
    for (int i = 0; i < all.count; i++) {
        const itg_room *other = (const itg_room *)all.items + i;
        float area = other->size.x * other->size.y;
        if (other->confines_camera && (!room.slot || area < least_area) &&
            itg_extent_holds(world, all.nodes[i], other->size, point)) {
            room = all.nodes[i];
            least_area = area;
        }
    }
    return room;
}

static itg_rect limits_around(const itg_world *world, itg_node target) {
    itg_node room = target.slot ? confining_room(world, itg_world_position(world, target)) : ITG_NO_NODE;
    if (!room.slot)
        return (itg_rect){0};

    itg_aabb bounds = itg_room_bounds(world, room);
    return itg_aabb_rect(bounds);
}

/* Players in different rooms need a view that may leave them. */
static void frame_players(const itg_world *world, itg_camera *camera, const itg_party *party) {
    itg_aabb bounds = ITG_AABB_EMPTY;
    camera->room_limits = limits_around(world, party->nodes[0]);
    for (int i = 0; i < party->count; i++) {
        bounds = itg_aabb_include(bounds, itg_world_position(world, party->nodes[i]));
        if (i > 0 && !itg_same_rect(camera->room_limits, limits_around(world, party->nodes[i])))
            camera->room_limits = (itg_rect){0};
    }
    camera->group = itg_aabb_rect(bounds);
}

static void guide_cameras(itg_world *world, const itg_party *party) {
    itg_components all = itg_all(world, &itg_camera_type);
    for (itg_camera *camera = all.items; camera && camera < (itg_camera *)all.items + all.count; camera++) {
        itg_node target = itg_follow(world, camera->target);
        camera->group_count = camera->frames_players ? party->count : 0;
        if (camera->group_count > (target.slot ? 1 : 0))
            frame_players(world, camera, party);
        else
            camera->room_limits = limits_around(world, target);
    }
}

/* With no player, the view is where the camera is. */
static itg_whereabouts whereabouts_of_camera(const itg_world *world) {
    const itg_atlas *atlas = itg_world_atlas(world);
    itg_vec3 position = itg_world_position(world, itg_active_camera(world));
    const itg_sector *sector = atlas ? itg_atlas_at(atlas, position) : NULL;
    return (itg_whereabouts){itg_room_at(world, position), .zone = itg_name(itg_sector_zone(atlas, sector))};
}

void itg_update_looks(itg_places *places, const itg_party *party, float dt) {
    itg_world *world = places->world;
    itg_whereabouts viewers[ITG_MAX_PLAYERS] = {0};
    if (party->count == 0)
        viewers[0] = whereabouts_of_camera(world);
    for (int i = 0; i < party->count; i++)
        viewers[i] = itg_whereabouts_of(world, party->nodes[i]);

    /* A level does not begin with a fade. */
    float elapsed = itg_world_tick(world) <= places->globals.items->began + 1 ? INFINITY : dt;
    fade_rooms(world, viewers, itg_maxi(party->count, 1), elapsed);
    fade_zones(places, viewers, itg_maxi(party->count, 1), elapsed);
    guide_cameras(world, party);
}
