/* Filling in a table that a call returns, which is at the top of the stack. */
#pragma once

#include "runtime/script/binding.h"

static inline void itg_lua_put_flag(lua_State *lua, const char *key, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}

static inline void itg_lua_put_number(lua_State *lua, const char *key, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

/* NULL leaves the key out. */
static inline void itg_lua_put_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static inline void itg_lua_put_vec3(lua_State *lua, const char *key, itg_vec3 vector) {
    itg_lua_push_vec3(lua, vector);
    lua_setfield(lua, -2, key);
}

static inline void itg_lua_put_node(lua_State *lua, const char *key, itg_node node) {
    itg_lua_push_node(lua, node);
    lua_setfield(lua, -2, key);
}
