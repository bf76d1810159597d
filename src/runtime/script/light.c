/* What the tick can ask of the light. */
#include "runtime/script/binding.h"

#include "integral/light.h"

static int brightness(lua_State *lua) {
    lua_pushnumber(lua, itg_brightness(itg_lua_world(lua), itg_lua_check_vec3(lua, 1)));
    return 1;
}

static int light_at(lua_State *lua) {
    itg_lua_push_vec3(lua, itg_light_color_at(itg_lua_world(lua), itg_lua_check_vec3(lua, 1)));
    return 1;
}

static int exposure(lua_State *lua) {
    lua_pushnumber(lua, itg_eye_exposure(itg_lua_world(lua)));
    return 1;
}

void itg_lua_open_light(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"brightness", brightness}, {"light_at", light_at}, {"exposure", exposure}, {NULL, NULL}};
    itg_lua_add_functions(lua, functions);
}
