#include "sim/places/room.h"

#include "sim/places/state.h"

/* Farther than anything is drawn, yet small enough to transform. */
#define ANY_DEPTH 1e6f

static const itg_field fields[] = {
    ITG_FIELD(itg_room, size, ITG_VEC3, .min = 0, .max = 1e6f,
              .doc = "Its whole extents, centred on the node. A z of zero is any depth."),
    ITG_FIELD(itg_room, interior, ITG_BOOL, .doc = "It is indoors, so rain and snow stay out."),
    ITG_FIELD(itg_room, exterior_look, ITG_LINK, .doc = "A node that fades away as a player enters: a house's front."),
    ITG_FIELD(itg_room, interior_look, ITG_LINK, .doc = "A node that shows only while a player is inside."),
    ITG_FIELD(itg_room, fade_time, ITG_FLOAT, .min = 0,
              .doc = "The seconds that its looks, light and weather take to cross-fade."),
    ITG_FIELD(itg_room, confines_camera, ITG_BOOL,
              .doc = "A camera that follows something in it, or in a room inside it, shows nothing outside it."),
    ITG_FIELD(itg_room, mapped, ITG_BOOL, .doc = "It appears on the map once a player has been in it."),
    ITG_FIELD(itg_room, reach, ITG_FLOAT, .min = 0,
              .doc = "It is dormant while no player is within this many metres. With zero it never is."),
    ITG_FIELD(itg_room, dormant, ITG_BOOL, .read_only = true,
              .doc = "Whether it and the entities in it are disabled until a player comes within reach."),
    ITG_FIELD(itg_room, presence, ITG_FLOAT, .read_only = true,
              .doc = "1 while a player is inside, 0 while none is, and between as it fades."),
};

const itg_component_type itg_room_type = {
    .name = "room",
    .doc =
        "A part of the world that knows who is in it. Rooms below it in the tree are inside it, and inherit from it.",
    .size = sizeof(itg_room),
    .defaults = &(const itg_room){.size = {16, 9, 0}, .fade_time = 0.4f, .mapped = true},
    ITG_FIELDS(fields),
};

static itg_aabb extent_box(itg_vec3 size) {
    itg_vec3 half = {size.x / 2, size.y / 2, size.z > 0 ? size.z / 2 : ANY_DEPTH};
    return (itg_aabb){itg_negate(half), half};
}

itg_aabb itg_room_box(const itg_room *room) {
    return extent_box(room->size);
}

itg_aabb itg_room_bounds(const itg_world *world, itg_node room) {
    const itg_room *extent = itg_get(world, room, &itg_room_type);
    itg_affine pose = itg_world_matrix(world, room);
    return extent ? itg_aabb_transform(&pose, itg_room_box(extent)) : ITG_AABB_EMPTY;
}

bool itg_extent_holds(const itg_world *world, itg_node node, itg_vec3 size, itg_vec3 point) {
    itg_affine pose = itg_world_matrix(world, node), into_room;
    if (!itg_active(world, node) || !itg_affine_invert(&pose, &into_room))
        return false;
    itg_vec3 local = itg_affine_point(&into_room, point);
    return itg_aabb_overlap(extent_box(size), (itg_aabb){local, local});
}

itg_node itg_room_with(const itg_world *world, itg_node room, const itg_component_type *type) {
    while (room.slot && !itg_get(world, room, type))
        room = itg_room_above(world, room);
    return room;
}

itg_node itg_room_above(const itg_world *world, itg_node node) {
    do
        node = itg_parent(world, node);
    while (node.slot && !itg_get(world, node, &itg_room_type));
    return node;
}

static int nesting_of(const itg_world *world, itg_node room) {
    int nesting = 0;
    while ((room = itg_room_above(world, room)).slot)
        nesting++;
    return nesting;
}

itg_node itg_room_at(const itg_world *world, itg_vec3 point) {
    itg_components all = itg_all(world, &itg_room_type);
    const itg_room *rooms = all.items;
    itg_node best = ITG_NO_NODE;
    int deepest = -1;
    float least_volume = 0;
    for (int i = 0; i < all.count; i++) {
        if (!itg_extent_holds(world, all.nodes[i], rooms[i].size, point))
            continue;

        int nesting = nesting_of(world, all.nodes[i]);
        float volume = rooms[i].size.x * rooms[i].size.y * itg_room_box(&rooms[i]).max.z;
        if (nesting > deepest || (nesting == deepest && volume < least_volume)) {
            best = all.nodes[i];
            deepest = nesting;
            least_volume = volume;
        }
    }
    return best;
}

bool itg_is_indoors(const itg_world *world, itg_vec3 point) {
    itg_components all = itg_all(world, &itg_room_type);
    const itg_room *rooms = all.items;
    for (int i = 0; i < all.count; i++)
        if (rooms[i].interior && itg_extent_holds(world, all.nodes[i], rooms[i].size, point))
            return true;
    return false;
}

/* A room's presence includes that of the rooms inside it, so its own share is what they leave. */
static float share_of(const itg_world *world, itg_node room, float presence) {
    itg_components all = itg_all(world, &itg_room_type);
    const itg_room *rooms = all.items;
    for (int i = 0; i < all.count; i++)
        if (rooms[i].presence > 0 && itg_same_node(itg_room_above(world, all.nodes[i]), room))
            presence -= rooms[i].presence;
    return presence;
}

int itg_view_rooms(const itg_world *world, itg_room_share shares[ITG_MAX_ROOM_SHARES]) {
    itg_components all = itg_all(world, &itg_room_type);
    const itg_room *rooms = all.items;
    int count = 0;
    float total = 0;
    for (int i = -1; i < all.count && count < ITG_MAX_ROOM_SHARES; i++) {
        itg_node room = i < 0 ? ITG_NO_NODE : all.nodes[i];
        float presence = i < 0 ? 1 : rooms[i].presence;
        float weight = presence > 0 ? share_of(world, room, presence) : 0;
        if (weight > 0) {
            shares[count++] = (itg_room_share){room, weight};
            total += weight;
        }
    }

    for (int i = 0; i < count; i++)
        shares[i].weight /= total;
    return count;
}
