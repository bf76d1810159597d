/* Making `^` and `#` repeatable. Lua gives no way to override either for plain numbers and tables, and works out
 * constant powers while it compiles, so they are rewritten in the source:
 *
 *     a ^ b   becomes   a ^ __power ^ b
 *     #list   becomes   __length ^ list
 *
 * `^` binds tightest and to the right, so each keeps its operands, and both reach the __pow of a value of ours. */
#pragma once

#include "runtime/script/machine.h"

/* Pushes the compiled source, with a game's globals, or raises its syntax error. Every line keeps its number. */
void itg_lua_compile(lua_State *lua, itg_bytes source, const char *chunk_name);
/* The same for a game's file, at the pinned version or else the World's. Returns the version. */
itg_blob itg_lua_compile_file(lua_State *lua, const char *path, const itg_blob *pinned);

/* Steps over a comment, a string or one other character of a text that ends in a NUL. */
const char *itg_lua_skip_piece(const char *at);

/* Puts __power and __length in the table at the top of the stack. */
void itg_lua_add_operators(lua_State *lua);
