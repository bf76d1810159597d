/* Script state: everything that can be reached from the roots. It is checked at the end of each tick, and it is what
 * snapshots and the hash hold. */
#pragma once

#include "runtime/script/machine.h"

#define ITG_LUA_KEY_ADVICE "use a number, a string or a node as the key"

/* Gathers the roots. */
void itg_lua_open_state(lua_State *lua);

/* Refuses a key or a value that state cannot hold, without looking inside tables. `owner` names the table. */
void itg_lua_check_storable(lua_State *lua, const char *owner, int key, int value);
/* Refuses the first such thing anywhere in the state. */
int itg_lua_audit(lua_State *lua);

/* Equal states give equal bytes, which are good until the next call. */
itg_bytes itg_lua_write_state(lua_State *lua);
/* The bytes need not be trusted. Tables are refilled in place wherever they still fit, so a tool's references last. */
void itg_lua_read_state(lua_State *lua, itg_bytes bytes);

/* A tool's writes to plain tables cannot be seen as they happen. Once it has been given a table of the state, the state
 * is compared with how the tool found it. Call the first on giving it one, and the others around its turns. */
void itg_lua_expose_state(lua_State *lua);
void itg_lua_begin_tool_turn(lua_State *lua);
void itg_lua_end_tool_turn(lua_State *lua);
