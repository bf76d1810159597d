/* Events between scripts. Their arguments wait in the state, so a snapshot keeps those of a queued event. */
#pragma once

#include "runtime/script/machine.h"

/* node:send(name, ...) and node:queue(name, ...). */
int itg_lua_send(lua_State *lua);
int itg_lua_queue(lua_State *lua);

/* Pushes what an event's method is called with, after self, and returns how many values that is. */
int itg_lua_push_event(lua_State *lua, const itg_event *event);
/* At the end of a tick: drops the arguments of the events that must have been delivered. */
void itg_lua_drop_old_mail(lua_State *lua);
