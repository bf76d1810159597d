/* itg.spawn, itg.find and itg.nodes. */
#pragma once

#include "runtime/script/binding.h"

#include <jansson.h>

/* Reads what itg.spawn takes, at index 1, and pushes a box with the description (see convert.h). */
json_t *itg_lua_check_description(lua_State *lua, itg_node *parent);
