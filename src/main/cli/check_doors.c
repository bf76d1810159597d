/* Doors that lead nowhere or into a wall. */
#include "integral/physics.h"
#include "main/cli/check.h"
#include "sim/content/layer.h"
#include "sim/document/files.h"
#include "sim/game/game.h"
#include "sim/places/door.h"
#include "sim/places/places.h"

/* An exit that lies just on the floor is not in it. */
#define CLEARANCE 0.02f

/* What moves will be out of the way, and what has its own physics was never in it. */
static bool is_wall(const itg_world *world, itg_node node) {
    const itg_collider *collider = itg_get(world, node, &itg_collider_type);
    for (; node.slot; node = itg_parent(world, node)) {
        const itg_layer *layer = itg_get(world, node, &itg_layer_type);
        const itg_component_type *types[ITG_MAX_TYPES];
        for (int i = 0, count = itg_types_on(world, node, types); i < count; i++)
            if (types[i]->travels)
                return false;
        if (layer && itg_layer_is_apart(layer))
            return false;
    }
    return !collider || !collider->one_way;
}

/* The sector whose file a node comes from, or NULL. */
static const itg_sector *home_of(const itg_world *world, itg_node node) {
    const itg_live_sector *live = itg_live_sector_of(world, itg_node_origin(world, node).file);
    return live ? itg_atlas_find(itg_world_atlas(world), live->name) : NULL;
}

static bool has_room_to_arrive(itg_world *world, itg_node destination, bool flat, itg_error *error) {
    const itg_atlas *atlas = itg_world_atlas(world);
    itg_vec3 point = itg_add(itg_arrival_point(world, destination), itg_v3(0, CLEARANCE, 0));
    point.z = flat ? 0 : point.z;
    for (const itg_sector *near = NULL; (near = itg_atlas_next_in(atlas, (itg_aabb){point, point}, near));)
        itg_sector_load(world, near);

    const itg_sector *home = home_of(world, destination);
    if (home && home->kind == ITG_BOUNDED_SECTOR && !itg_atlas_at(atlas, point))
        return itg_fail(error, "it leads nowhere: the way out at '%s' is outside every sector",
                        itg_node_name(world, destination));

    itg_node nodes[32];
    int count = itg_overlap(world, (itg_probe){point}, (itg_filter){.ignore = destination}, nodes, ITG_COUNT(nodes));
    for (int i = 0; i < count && i < ITG_COUNT(nodes); i++)
        if (is_wall(world, nodes[i]))
            return itg_fail(error, "it leads into a wall: the way out at '%s' is inside '%s'",
                            itg_node_name(world, destination), itg_node_name(world, nodes[i]));
    return true;
}

/* In play, only the door's own sector, the one that it names and the boundless ones are sure to be loaded. */
static bool can_be_reached(const itg_world *world, itg_node door, itg_node destination, const itg_sector *beyond) {
    itg_blob file = itg_node_origin(world, destination).file;
    const itg_sector *home = home_of(world, destination);
    return destination.slot && (file == itg_node_origin(world, door).file ||
                                (home && (home == beyond || home->kind == ITG_BOUNDLESS_SECTOR)));
}

static bool leads_somewhere(itg_world *world, itg_node node, itg_error *error) {
    itg_door door = *(const itg_door *)itg_get(world, node, &itg_door_type);
    const itg_sector *beyond =
        door.sector ? itg_atlas_need(itg_world_atlas(world), itg_text(world, door.sector), error) : NULL;
    if (door.sector && !beyond)
        return itg_fail_in(error, "it leads nowhere");
    if (!door.to.id)
        return itg_fail(error, "it leads nowhere: `to` is not set");

    if (beyond)
        itg_sector_load(world, beyond);
    itg_node destination = itg_follow(world, door.to);
    if (!can_be_reached(world, node, destination, beyond))
        return itg_fail(error, "it leads nowhere: there is no node %s in %s%s", itg_id_print(door.to.id).text,
                        beyond ? "the sector " : "its own sector", itg_text(world, door.sector));
    return has_room_to_arrive(world, destination, door.size.z == 0, error);
}

static void check_sector(itg_world *world, const itg_sector *sector, itg_log *log) {
    itg_path path = itg_sector_path(itg_world_level(world), itg_sector_name(itg_world_atlas(world), sector));
    itg_sector_load(world, sector);
    for (int i = 0; i < itg_all(world, &itg_door_type).count; i++) {
        itg_error error;
        itg_node door = itg_all(world, &itg_door_type).nodes[i];
        if (itg_node_origin(world, door).file == itg_name(path.text) && !leads_somewhere(world, door, &error))
            itg_log_add(log, ITG_PROBLEM, "%s: node '%s' (%s): door: %s", path.text, itg_node_name(world, door),
                        itg_id_print(itg_node_id(world, door)).text, error.message);
    }
}

static void unload_the_bounded(itg_world *world) {
    for (int i = itg_sectors_of(world)->count - 1; i >= 0; i--) {
        const itg_sector *sector = itg_atlas_find(itg_world_atlas(world), itg_sectors_of(world)->items[i].name);
        if (sector->kind == ITG_BOUNDED_SECTOR)
            itg_sector_unload(world, sector);
    }
}

void itg_check_doors(const itg_document *document, const char *level, itg_log *log) {
    itg_game *game = itg_game_new(document, (itg_game_def){level}, NULL);
    if (!game)
        return;

    itg_world *world = itg_game_world(game);
    const itg_atlas *atlas = itg_world_atlas(world);
    itg_each (sector, &atlas->sectors) {
        check_sector(world, sector, log);
        unload_the_bounded(world);
    }
    itg_game_free(game);
}
