/* The methods of node.fur and node.ragdoll. */
#include "integral/limbs.h"
#include "runtime/script/binding.h"

static int ruffle(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_fur_type);
    itg_vec3 point = itg_lua_check_vec3(lua, 2);
    itg_vec3 velocity = lua_isnoneornil(lua, 3) ? itg_v3(0, 0, 0) : itg_lua_check_vec3(lua, 3);
    itg_ruffle(itg_lua_world_to_change(lua), node, point, velocity);
    return 0;
}

static int part(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_ragdoll_type), bone = itg_lua_optional_node(lua, 2);
    itg_lua_push_node(lua, itg_ragdoll_body(itg_lua_world(lua), bone.slot ? bone : node));
    return 1;
}

void itg_lua_open_limbs(lua_State *lua) {
    itg_lua_add_methods(lua, &itg_fur_type, (const luaL_Reg[]){{"ruffle", ruffle}, {NULL, NULL}});
    itg_lua_add_methods(lua, &itg_ragdoll_type, (const luaL_Reg[]){{"part", part}, {NULL, NULL}});
}
