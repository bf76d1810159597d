/* What the files that make up tool code share. */
#pragma once

#include "runtime/script/machine.h"
#include "runtime/script/tool.h"

struct itg_tool {
    itg_engine *engine;
    itg_tool_host host;
    itg_machine *machine;
    itg_buffer *output; /* where `print` goes, or NULL for stdout */

    bool holding; /* `held` stands in for the recorded input */
    itg_input held;

    ITG_ARRAY(char *) commands;
    itg_map ids; /* of the authored nodes that the tool has met, by itg_lua_node_key, for after they have died */
};

/* Refuses a call from a behaviour that a tool has handed one of its functions. */
itg_tool *itg_lua_check_tool(lua_State *lua);

/* Anything that may take a snapshot or change the state goes between these. */
itg_tool *itg_lua_yield_floor(lua_State *lua);
void itg_lua_take_floor(lua_State *lua);

/* Does nothing for a host that empties it itself. */
void itg_tool_empty_outbox(const itg_tool *tool);

/* Sets the global `itg`, and takes over `print`. */
void itg_lua_open_tool(lua_State *lua);
/* Pushes itg.edit. */
void itg_lua_push_edit(lua_State *lua);
