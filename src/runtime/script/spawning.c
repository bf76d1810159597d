#include "runtime/script/spawning.h"

#include "integral/physics.h"
#include "runtime/script/components.h"
#include "runtime/script/convert.h"
#include "runtime/script/tables.h"

/* A bare collider serves a brush or a tile map. With neither, its fields can only be meant for the shapes beside it. */
static void fold_bare_collider(const itg_registry *registry, json_t *description) {
    json_t *bare = json_object_get(description, "collider"), *fields;
    if (!bare || json_object_get(description, "brush") || json_object_get(description, "tilemap"))
        return;

    bool folded = false;
    const char *key;
    json_object_foreach (description, key, fields)
        if (fields != bare && itg_type_is(itg_type_find(registry, key, NULL), &itg_collider_type))
            folded = json_object_update_missing(fields, bare) == 0;
    if (folded)
        json_object_del(description, "collider");
}

json_t *itg_lua_check_description(lua_State *lua, itg_node *parent) {
    if (lua_isnone(lua, 1))
        lua_newtable(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_getfield(lua, 1, "parent");
    *parent = itg_lua_optional_node(lua, lua_gettop(lua));

    int contents = itg_lua_push_contents(lua, 1);
    lua_newtable(lua);
    itg_lua_copy_into(lua, contents, -1);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "parent");
    json_t *description = itg_lua_check_json(lua, -1, "");
    fold_bare_collider(itg_world_registry(itg_lua_machine(lua)->world), description);
    return description;
}

static int spawn(lua_State *lua) {
    itg_error error;
    itg_node parent;
    itg_world *world = itg_lua_world_to_change(lua);
    const json_t *description = itg_lua_check_description(lua, &parent);
    itg_node node = json_object_get(description, "prefab") ? itg_spawn_prefab(world, parent, description, &error)
                                                           : itg_spawn_described(world, parent, description, &error);
    itg_lua_release(lua);
    if (!node.slot)
        itg_lua_fail(lua, "%s", error.message);

    itg_lua_check_world(lua);
    itg_lua_push_node(lua, node);
    return 1;
}

static int find(lua_State *lua) {
    itg_lua_push_node(lua, itg_find(itg_lua_world(lua), ITG_NO_NODE, luaL_checkstring(lua, 1)));
    return 1;
}

static int list_nodes(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    const itg_component_type *type = lua_isnoneornil(lua, 1) ? NULL : itg_lua_check_type(lua, 1);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (itg_node node = itg_first_child(world, ITG_NO_NODE); node.slot;
         node = itg_next_below(world, node, ITG_NO_NODE)) {
        if (type && !itg_type_on(world, node, type))
            continue;
        itg_lua_push_node(lua, node);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

void itg_lua_open_spawning(lua_State *lua) {
    static const luaL_Reg functions[] = {{"spawn", spawn}, {"find", find}, {"nodes", list_nodes}, {NULL, NULL}};
    itg_lua_add_functions(lua, functions);
}
