/* What other bindings share with those of the physics queries. */
#pragma once

#include "integral/physics.h"
#include "runtime/script/binding.h"

/* May be math.huge, which is also what nil stands for. */
float itg_lua_check_length(lua_State *lua, int index, const char *name);
/* A table, or nil if nothing was found. Returns 1. */
int itg_lua_push_hit(lua_State *lua, bool found, const itg_hit *hit);
