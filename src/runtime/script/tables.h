/* Tables, made repeatable and made read-only.
 *
 * Lua's own order of keys, and its length for a list with holes, depend on addresses and on history. These depend on a
 * table's contents alone.
 *
 * Lua reports only the writes that add a key. So a read-only table is an empty front, whose contents are in another. */
#pragma once

#include "runtime/script/machine.h"

/* Pushes a list of a plain table's keys but those from 1 to `skip`, and returns how many. They are in order: numbers,
 * strings, booleans, nodes. Any other key is an error. */
int itg_lua_push_keys(lua_State *lua, int index, lua_Integer skip);
bool itg_lua_is_key(lua_State *lua, int index);
/* `pairs` in that order, for a table or a front. */
int itg_lua_ordered_pairs(lua_State *lua);
/* How many of a plain table's keys run from 1 with no gap. */
lua_Integer itg_lua_run_length(lua_State *lua, int index);
void itg_lua_clear(lua_State *lua, int index);
/* Copies each pair of one plain table into another. */
void itg_lua_copy_into(lua_State *lua, int from, int to);

/* Both push a string and return it. The first is `tostring` with no address in it; the second is ".name" or "[3]". */
const char *itg_lua_push_text(lua_State *lua, int index);
const char *itg_lua_push_key_text(lua_State *lua, int index);

bool itg_lua_is_front(lua_State *lua, int index);
/* Pushes a front's contents, or any other value as it is. Returns its index. */
int itg_lua_push_contents(lua_State *lua, int index);
/* The same on a script's behalf: refuses itg.state while a file is loading. */
int itg_lua_push_readable_contents(lua_State *lua, int index);
/* Turns a table into a front, and pushes its new contents. `refuse` is its __newindex. */
void itg_lua_make_front(lua_State *lua, int index, lua_CFunction refuse);

/* A view is a front for a table of the state. Writes go through it in play, and are refused in `draw`. */
void itg_lua_open_views(lua_State *lua);
void itg_lua_push_view(lua_State *lua, int index);
/* In `draw`, swaps a table at the top of the stack for its view. */
void itg_lua_lend(lua_State *lua);
