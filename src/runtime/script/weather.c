/* The wind. */
#include "integral/weather.h"
#include "runtime/script/binding.h"

static int wind(lua_State *lua) {
    itg_lua_push_vec3(lua, itg_wind_at(itg_lua_world(lua), itg_lua_check_vec3(lua, 1)));
    return 1;
}

void itg_lua_open_weather(lua_State *lua) {
    itg_lua_add_functions(lua, (const luaL_Reg[]){{"wind", wind}, {NULL, NULL}});
}
