/* itg.places, and the methods of node.door. */
#include "sim/places/places.h"

#include "runtime/script/binding.h"
#include "runtime/script/library.h"
#include "runtime/script/results.h"
#include "sim/places/door.h"
#include "sim/places/entity.h"
#include "sim/places/map.h"
#include "sim/places/room.h"

static const char *or_nil(const char *name) {
    return *name ? name : NULL;
}

static int players(lua_State *lua) {
    itg_node nodes[ITG_MAX_PLAYERS];
    itg_lua_push_nodes(lua, nodes, itg_players(itg_lua_world(lua), nodes));
    return 1;
}

static int at(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    const itg_atlas *atlas = itg_world_atlas(world);
    itg_vec3 point = itg_lua_check_vec3(lua, 1);
    const itg_sector *sector = atlas ? itg_atlas_at(atlas, point) : NULL;
    itg_lua_push_node(lua, itg_room_at(world, point));
    lua_pushstring(lua, or_nil(itg_sector_name(atlas, sector)));
    lua_pushstring(lua, or_nil(itg_sector_zone(atlas, sector)));
    return 3;
}

static int indoors(lua_State *lua) {
    lua_pushboolean(lua, itg_is_indoors(itg_lua_world(lua), itg_lua_check_vec3(lua, 1)));
    return 1;
}

static int push_entities(lua_State *lua, itg_whereabouts place) {
    const itg_world *world = itg_lua_world(lua);
    int count = itg_entities_in(world, place, NULL, 0);
    itg_node *nodes = lua_newuserdatauv(lua, (size_t)count * sizeof *nodes, 0);
    itg_lua_push_nodes(lua, nodes, itg_entities_in(world, place, nodes, count));
    return 1;
}

static const itg_sector *check_sector(lua_State *lua) {
    itg_error error = {"this World has no level"};
    const itg_atlas *atlas = itg_world_atlas(itg_lua_world(lua));
    const itg_sector *sector = atlas ? itg_atlas_need(atlas, luaL_checkstring(lua, 1), &error) : NULL;
    if (!sector)
        itg_lua_fail(lua, "%s", error.message);
    return sector;
}

static int in_room(lua_State *lua) {
    return push_entities(lua, (itg_whereabouts){.room = itg_lua_check_node(lua, 1)});
}

static int in_sector(lua_State *lua) {
    check_sector(lua);
    return push_entities(lua, (itg_whereabouts){.sector = itg_name(lua_tostring(lua, 1))});
}

static int in_zone(lua_State *lua) {
    return push_entities(lua, (itg_whereabouts){.zone = itg_name(luaL_checkstring(lua, 1))});
}

static int loaded(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    const itg_live_sectors *sectors = itg_sectors_of(world);
    lua_Integer count = 0;
    lua_newtable(lua);
    itg_each (live, sectors) {
        if (live->loaded) {
            lua_pushstring(lua, itg_text(world, live->name));
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int hold(lua_State *lua) {
    const itg_sector *sector = check_sector(lua);
    itg_sector_hold(itg_lua_world_to_change(lua), sector, lua_isnone(lua, 2) || lua_toboolean(lua, 2));
    itg_lua_check_world(lua);
    return 0;
}

static void push_seen_place(lua_State *lua, const itg_world *world, const itg_seen_place *place) {
    lua_createtable(lua, 0, 7);
    itg_lua_put_text(lua, "kind", place->is_room ? "room" : "sector");
    itg_lua_put_text(lua, "name", itg_text(world, place->name));
    itg_lua_put_text(lua, "sector", or_nil(itg_text(world, place->sector)));
    itg_lua_put_text(lua, "zone", or_nil(itg_text(world, place->zone)));
    itg_lua_put_vec3(lua, "min", place->bounds.min);
    itg_lua_put_vec3(lua, "max", place->bounds.max);
    itg_lua_put_flag(lua, "interior", place->interior);
}

static int seen(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    int count;
    const itg_seen_place *places = itg_seen_places(world, &count);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_seen_place(lua, world, &places[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int pass(lua_State *lua) {
    itg_error error;
    itg_node door = itg_lua_check_component(lua, 1, &itg_door_type), traveller = itg_lua_check_node(lua, 2);
    bool passed = itg_door_pass(itg_lua_world_to_change(lua), door, traveller, &error);
    itg_lua_check_world(lua);
    if (!passed)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

void itg_lua_open_places(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"players", players}, {"at", at},         {"indoors", indoors}, {"in_room", in_room}, {"in_sector", in_sector},
        {"in_zone", in_zone}, {"loaded", loaded}, {"hold", hold},       {"seen", seen},       {NULL, NULL},
    };
    static const luaL_Reg door_methods[] = {{"pass", pass}, {NULL, NULL}};
    itg_lua_add_methods(lua, &itg_door_type, door_methods);
    itg_lua_add_group(lua, "places", functions);
}
