/* What Lua's API does not tell: which of its upvalues a function can assign. Read from Lua 5.4's bytecode. */
#pragma once

#include "runtime/script/machine.h"

enum { ITG_LUA_MOST_UPVALUES = 256 };

/* For the Lua function at the top of the stack: for each upvalue, counted from 0, the first line on which it or a
 * function inside it assigns that upvalue, or 0. */
void itg_lua_find_assignments(lua_State *lua, int lines[ITG_LUA_MOST_UPVALUES]);
