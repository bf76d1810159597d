/* The wind, and the methods of node.particles. */
#include "integral/weather.h"
#include "runtime/script/binding.h"

static int wind(lua_State *lua) {
    itg_lua_push_vec3(lua, itg_wind_at(itg_lua_world(lua), itg_lua_check_vec3(lua, 1)));
    return 1;
}

static int emit(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_particles_type);
    lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, count >= 0 && count <= ITG_MAX_BURST, 2, "a burst is from 0 to 10000 particles");
    itg_emit(itg_lua_world_to_change(lua), node, (int)count);
    return 0;
}

void itg_lua_open_weather(lua_State *lua) {
    itg_lua_add_methods(lua, &itg_particles_type, (const luaL_Reg[]){{"emit", emit}, {NULL, NULL}});
    itg_lua_add_functions(lua, (const luaL_Reg[]){{"wind", wind}, {NULL, NULL}});
}
