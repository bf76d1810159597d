/* What other bindings share with those of the physics queries. */
#pragma once

#include "integral/physics.h"
#include "runtime/script/binding.h"

/* May be math.huge, which is also what nil stands for. */
float itg_lua_check_length(lua_State *lua, int index, const char *name);
/* Zero if it is not there, and never less. */
float itg_lua_extent_option(lua_State *lua, int options, const char *name);
/* Takes a layer's name or a list of them. Returns how many, or -1 if it is not there. */
int itg_lua_layers_option(lua_State *lua, int options, const char *name, itg_blob *layers, int most);
/* A table, or nil if nothing was found. Returns 1. */
int itg_lua_push_hit(lua_State *lua, bool found, const itg_hit *hit);
