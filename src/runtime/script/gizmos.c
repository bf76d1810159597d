/* The methods of node.gizmo. */
#include "integral/gizmo.h"
#include "runtime/script/binding.h"

static itg_node check_gizmo(lua_State *lua) {
    return itg_lua_check_component(lua, 1, &itg_gizmo_type);
}

static int select_nodes(lua_State *lua) {
    enum { MOST = 100000 };
    int count;
    itg_node gizmo = check_gizmo(lua);
    const itg_node *nodes = itg_lua_check_nodes(lua, 2, MOST, &count);
    itg_gizmo_select(itg_lua_world_to_change(lua), gizmo, nodes, count);
    itg_lua_check_world(lua);
    return 0;
}

static int selected(lua_State *lua) {
    itg_node gizmo = check_gizmo(lua);
    int count = itg_gizmo_selected(itg_lua_world(lua), gizmo, NULL, 0);
    itg_node *nodes = lua_newuserdatauv(lua, (size_t)count * sizeof *nodes, 0);
    itg_gizmo_selected(itg_lua_world(lua), gizmo, nodes, count);

    itg_lua_push_nodes(lua, nodes, count);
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
