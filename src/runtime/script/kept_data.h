/* Lua's plain data as JSON, for what must outlast its place in the World: the `self` of a persistent node, and
 * itg.state in a save slot. */
#pragma once

#include "runtime/script/machine.h"

/* Pushes a box (see convert.h) with the table at `index`, which is a behaviour's `self` or else itg.state. */
json_t *itg_lua_encode_kept(lua_State *lua, int index);
bool itg_is_kept_data(const json_t *tables);
/* Writes into the table at `index` some JSON that has passed that. */
void itg_lua_decode_kept(lua_State *lua, int index, const json_t *tables);
