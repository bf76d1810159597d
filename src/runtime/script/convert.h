/* Between Lua's values and JSON. */
#pragma once

#include "runtime/script/machine.h"

/* Pushes a box that owns `json`, and frees it even if an error unwinds the stack. Returns `json`. */
json_t *itg_lua_hold(lua_State *lua, json_t *json);
/* Frees what the box at the top of the stack holds, and pops it. */
void itg_lua_release(lua_State *lua);

/* Pushes a box, and returns the value at `index` as JSON in it. Tuples become lists, nodes become links, and keys are
 * sorted. Errors begin with the path to the culprit, which starts with `name`. */
json_t *itg_lua_check_json(lua_State *lua, int index, const char *name);

/* New JSON, or NULL for a table and for what JSON cannot hold. */
json_t *itg_lua_scalar_json(lua_State *lua, int index);
/* `like` is the index of a value whose types to follow where JSON cannot tell (a float, a vector), or 0. */
void itg_lua_push_json(lua_State *lua, const json_t *json, int like);

/* Any value as new JSON for people to read. It raises no error, and cuts short what is long, deep or circular.
 * (picture.c) */
json_t *itg_lua_picture(lua_State *lua, int index);
