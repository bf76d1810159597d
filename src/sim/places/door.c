#include "sim/places/door.h"

#include "sim/content/camera.h"
#include "sim/places/state.h"

static const itg_field fields[] = {
    ITG_FIELD(itg_door, to, ITG_LINK, .doc = "Where it leads: another door, or any node."),
    ITG_FIELD(itg_door, sector, ITG_TEXT, .doc = "The sector that `to` is in. Empty is the door's own."),
    ITG_FIELD(
        itg_door, size, ITG_VEC3, .min = 0, .max = 1e6f,
        .doc = "The doorway's whole extents, centred on the node. With a z of zero it has any depth, and a traveller "
               "keeps their z."),
    ITG_FIELD(itg_door, exit, ITG_VEC3, .min = -1e6f, .max = 1e6f,
              .doc = "Where those who arrive at this door appear, from its node."),
    ITG_FIELD(itg_door, automatic, ITG_BOOL,
              .doc = "A player who walks into the doorway goes through. Otherwise a script calls door:pass."),
    ITG_FIELD(itg_door, locked, ITG_BOOL, .doc = "Walking into it takes nobody through."),
};

const itg_component_type itg_door_type = {
    .name = "door",
    .doc = "Takes a player to another node, in any sector. The far side streams in as the player comes near.",
    .size = sizeof(itg_door),
    .defaults = &(const itg_door){.size = {1, 2, 0}, .automatic = true},
    ITG_FIELDS(fields),
};

itg_node itg_door_at(const itg_world *world, itg_vec3 point) {
    itg_components all = itg_all(world, &itg_door_type);
    for (int i = 0; i < all.count; i++)
        if (itg_extent_holds(world, all.nodes[i], ((const itg_door *)all.items)[i].size, point))
            return all.nodes[i];
    return ITG_NO_NODE;
}

itg_vec3 itg_arrival_point(const itg_world *world, itg_node destination) {
    const itg_door *door = itg_get(world, destination, &itg_door_type);
    itg_affine pose = itg_world_matrix(world, destination);
    return door ? itg_affine_point(&pose, door->exit) : pose.origin;
}

static itg_node load_destination(itg_world *world, itg_door door) {
    const itg_atlas *atlas = itg_world_atlas(world);
    const itg_sector *beyond = atlas ? itg_atlas_find(atlas, door.sector) : NULL;
    if (beyond)
        itg_sector_load(world, beyond);
    return itg_follow(world, door.to);
}

/* A camera would otherwise sweep across all that lies between. */
static void cut_cameras(itg_world *world, itg_node traveller) {
    itg_components all = itg_all(world, &itg_camera_type);
    for (itg_camera *camera = all.items; camera && camera < (itg_camera *)all.items + all.count; camera++) {
        itg_node target = itg_follow(world, camera->target);
        if (itg_is_within(world, target, traveller))
            camera->following = false;
    }
}

bool itg_door_pass(itg_world *world, itg_node door, itg_node traveller, itg_error *error) {
    itg_places *places = itg_places_of(world);
    const itg_door *way = itg_get(world, door, &itg_door_type);
    bool flat = way && way->size.z == 0;
    itg_node destination = way ? load_destination(world, *way) : ITG_NO_NODE;
    if (!destination.slot)
        return itg_fail(error, "the door '%s' leads nowhere; set its `to`, and the `sector` that that is in",
                        itg_node_name(world, door));

    itg_vec3 arrival = itg_arrival_point(world, destination);
    if (flat) /* its z is then only its drawing order */
        arrival.z = itg_world_position(world, traveller).z;
    itg_set_world_position(world, traveller, arrival);
    itg_skip_interpolation(world, traveller);
    cut_cameras(world, traveller);
    if (itg_is_player(world, traveller))
        itg_load_around(places, arrival);

    /* It must leave the far doorway before that can take it back. */
    itg_resident *resident = itg_resident_of(places, traveller);
    if (resident)
        resident->door = itg_door_at(world, arrival);
    itg_tell_of_place(world, "door_passed", traveller, door);
    return true;
}

static void walk_into(itg_world *world, itg_node node, itg_node player) {
    const itg_door *door = itg_get(world, node, &itg_door_type);
    itg_error error;
    itg_tell_of_place(world, "door_enter", player, node);
    if (door->automatic && !door->locked && !itg_door_pass(world, node, player, &error))
        itg_log_once(itg_world_log(world), ITG_WARNING, "%s", error.message);
}

void itg_watch_doors(itg_places *places, const itg_party *party) {
    itg_world *world = places->world;
    for (int i = 0; i < party->count; i++) {
        itg_resident *player = itg_resident_of(places, party->nodes[i]);
        itg_node door = itg_door_at(world, itg_world_position(world, party->nodes[i]));
        if (!player || itg_same_node(door, player->door))
            continue;

        if (player->door.slot)
            itg_tell_of_place(world, "door_leave", player->node, player->door);
        player->door = door;
        if (door.slot)
            walk_into(world, door, player->node);
    }
}
