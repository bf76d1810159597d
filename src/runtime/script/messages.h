/* What a script's author is told: every error has a file and a line, and says what to write instead. */
#pragma once

#include "runtime/script/binding.h"

/* Writes "FILE:LINE: " for the innermost running line that is not the engine's, or "". Allocates nothing. */
void itg_lua_place(lua_State *lua, char *place, size_t size);

/* Message handlers. They give the message a place and advice; the second also lists the lines that led there. */
int itg_lua_explain(lua_State *lua);
int itg_lua_explain_with_callers(lua_State *lua);

/* True of the names that Lua or a tool has, and a game does not. */
bool itg_lua_is_hidden(const char *name);

/* Raises "`what` 'KEY'", with the nearest of the keys of the table at `known`. */
_Noreturn void itg_lua_fail_unknown(lua_State *lua, const char *what, int key, int known);
