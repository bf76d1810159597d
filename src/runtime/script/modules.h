/* A game's Lua files: loading them, `require`, and swapping them for other versions. */
#pragma once

#include "runtime/script/machine.h"

/* Pushes what a file returns, loading and freezing it on first use. */
void itg_lua_push_module(lua_State *lua, const char *path);
int itg_lua_require(lua_State *lua);
bool itg_machine_has_loaded(const itg_machine *machine, const char *path);

/* After a restore: makes the loaded code that of machine->code. */
bool itg_machine_match_code(itg_machine *machine, itg_error *error);
/* Takes up the World's version of a file and keeps the state. If that fails, the log says why and nothing changes. */
void itg_machine_reload(itg_machine *machine, itg_blob path);
/* Runs a function as if no file had been loaded, and then forgets those that it loaded. */
bool itg_machine_run_apart(itg_machine *machine, lua_CFunction function, void *context, itg_error *error);
