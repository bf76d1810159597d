/* Everything that a game's scripts can name. */
#pragma once

#include "runtime/script/machine.h"

/* Fills a bare state: Lua's libraries, `itg`, and a game's globals. */
void itg_lua_open_library(lua_State *lua);

/* Pushes a copy of the calls that games and tools share. `guard` is shown each group of them, such as itg.input, at the
 * top of the stack. */
void itg_lua_push_api(lua_State *lua, void (*guard)(lua_State *lua, const char *name));

/* Each pushes one of Lua's libraries as a game has it: repeatable, and with nothing that reaches outside. */
void itg_lua_push_safe_base(lua_State *lua);
void itg_lua_push_safe_string(lua_State *lua);
void itg_lua_push_safe_coroutine(lua_State *lua);
void itg_lua_push_safe_table(lua_State *lua);
void itg_lua_push_safe_math(lua_State *lua);

/* Pushes a table with those of a standard library's members that are named, in a list that ends in NULL. */
void itg_lua_push_some_of(lua_State *lua, const char *library, const char *const *names);
/* Adds functions to the table at the top of the stack, each with the library's own of that name as its upvalue. */
void itg_lua_wrap(lua_State *lua, const char *library, const luaL_Reg *wrappers);
/* For such a function: calls the library's own with the whole stack, and returns how many results it gave. */
int itg_lua_call_wrapped(lua_State *lua);

/* math.random, from the World's generator. */
int itg_lua_random(lua_State *lua);
/* Joins the arguments as `print` does, and returns the line that it pushes. */
const char *itg_lua_push_line(lua_State *lua);

/* Gives the table at the top of the stack an __index that suggests the nearest name. */
void itg_lua_refuse_unknown_names(lua_State *lua, const char *name);

/* A player counts from 1, and is 1 for nil. */
int itg_lua_check_player(lua_State *lua, int index);
int itg_lua_check_action(lua_State *lua, int index);
