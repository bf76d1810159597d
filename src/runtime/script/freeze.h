/* Code holds no state: once a file has loaded, nothing that it made can change.
 *
 * Its tables become read-only constants. Each has a name, such as "scripts/bat.lua:SPEEDS.fast", by which state can
 * refer to it across snapshots and reloads. Its locals cannot be made read-only, so they are watched. */
#pragma once

#include "runtime/script/machine.h"

#define ITG_LUA_STATE_ADVICE "keep what changes in self, or in itg.state"

/* Freezes all that can be reached from the value at `index`, which the file at `path` returned. */
void itg_lua_freeze(lua_State *lua, int index, const char *path);
/* Makes the table at `index` the constant of that name. */
void itg_lua_name_constant(lua_State *lua, int index, const char *name);

/* If a file-level local has been assigned, puts back its value and fails. */
bool itg_lua_reset_variables(lua_State *lua, itg_error *error);
