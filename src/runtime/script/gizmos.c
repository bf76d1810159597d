/* The methods of node.gizmo. */
#include "integral/gizmo.h"
#include "runtime/script/binding.h"

static itg_node check_gizmo(lua_State *lua) {
    return itg_lua_check_component(lua, 1, &itg_gizmo_type);
}

/* Lua's own memory, which an error cannot leak. */
static itg_node *scratch_nodes(lua_State *lua, int count) {
    return lua_newuserdatauv(lua, (size_t)count * sizeof(itg_node), 0);
}

/* A node, a list of nodes, or nil. */
static int select_nodes(lua_State *lua) {
    enum { MOST = 100000 };
    itg_node gizmo = check_gizmo(lua);
    lua_settop(lua, 2);
    bool is_list = lua_type(lua, 2) == LUA_TTABLE;
    lua_Integer count = is_list ? itg_lua_length(lua, 2) : !lua_isnil(lua, 2);
    luaL_argcheck(lua, count <= MOST, 2, "too many nodes");

    itg_node *nodes = scratch_nodes(lua, (int)count);
    for (int i = 0; i < count; i++) {
        if (is_list)
            lua_geti(lua, 2, i + 1);
        nodes[i] = itg_lua_check_node(lua, is_list ? 4 : 2);
        lua_settop(lua, 3);
    }
    itg_gizmo_select(itg_lua_world_to_change(lua), gizmo, nodes, (int)count);
    itg_lua_check_world(lua);
    return 0;
}

static int selected(lua_State *lua) {
    itg_node gizmo = check_gizmo(lua);
    int count = itg_gizmo_selected(itg_lua_world(lua), gizmo, NULL, 0);
    itg_node *nodes = scratch_nodes(lua, count);
    itg_gizmo_selected(itg_lua_world(lua), gizmo, nodes, count);

    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        itg_lua_push_node(lua, nodes[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int has_pointer(lua_State *lua) {
    lua_pushboolean(lua, itg_gizmo_has_pointer(itg_lua_world(lua), check_gizmo(lua)));
    return 1;
}

static int cancel(lua_State *lua) {
    itg_gizmo_cancel(itg_lua_world_to_change(lua), check_gizmo(lua));
    itg_lua_check_world(lua);
    return 0;
}

void itg_lua_open_gizmos(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"select", select_nodes}, {"selected", selected}, {"has_pointer", has_pointer},
        {"cancel", cancel},       {NULL, NULL},
    };
    itg_lua_add_methods(lua, &itg_gizmo_type, methods);
}
