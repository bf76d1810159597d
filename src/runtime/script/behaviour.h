/* Behaviours. A node's `self` is a table of the state, whose metatable is its file's class. */
#pragma once

#include "runtime/script/machine.h"

/* Makes the class for a file that has returned the frozen table at `index`. */
void itg_lua_make_class(lua_State *lua, int index, const char *path);
/* Pushes the props that a file declares, as a plain table that must not be changed. */
void itg_lua_push_declared_props(lua_State *lua, const char *path);
/* During a reload: takes up new defaults, for each prop that is new or still has its old one. */
void itg_lua_renew_props(lua_State *lua);

/* Pushes a node's `self`, or nil. If the node has a script that has not begun, this makes it, but does not start it. */
void itg_lua_push_behaviour(lua_State *lua, itg_node node);
/* Pushes a `self` with only the node and its script's props, which is no part of the state. */
void itg_lua_push_fresh_self(lua_State *lua, itg_node node);
/* Pushes a node's `self` and returns true, or pushes nothing if it has none yet. */
bool itg_lua_find_behaviour(lua_State *lua, itg_node node);
void itg_lua_retire_behaviour(lua_State *lua, itg_node node);
/* Writes to a behaviour the props that differ between two values of script.props. `self` is at the top of the stack. */
void itg_lua_apply_props(lua_State *lua, itg_blob old_props, itg_blob new_props);

/* NULL unless the value is a behaviour, live or not. */
const char *itg_lua_behaviour_file(lua_State *lua, int index);
/* ITG_NO_NODE unless the value is a live behaviour, or a view of one. */
itg_node itg_lua_behaviour_node(lua_State *lua, int index);
itg_node itg_lua_check_behaviour(lua_State *lua, int index);
/* The name at `index`, which must be that of a method of the behaviour at `self`. */
const char *itg_lua_check_method(lua_State *lua, int self, int index);

/* Pushes a copy of a value, and of all the tables in it, that may be changed. */
void itg_lua_push_copy(lua_State *lua, int index);
