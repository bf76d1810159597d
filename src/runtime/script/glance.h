/* The audit of the state runs after every tick, and nearly always passes. A glance tells that several times sooner. */
#pragma once

#include "runtime/script/machine.h"

enum { ITG_LUA_LARGEST_STATE = 256 << 20, ITG_LUA_BYTES_AN_ENTRY = 16 };

/* True if the audit would pass. False says nothing: the state may hold a constant that no audit has yet approved. */
bool itg_lua_state_is_plain(itg_machine *machine);
