/* Components and their fields, driven by the field tables. */
#pragma once

#include "runtime/script/values.h"

void itg_lua_push_value(lua_State *lua, const itg_field *field, itg_value value);
/* The node must be alive, and have a component of exactly that type; itg_node_type is one that every node has. */
void itg_lua_push_field(lua_State *lua, itg_node node, const itg_component_type *type, const itg_field *field);
void itg_lua_set_field(lua_State *lua, itg_node node, const itg_component_type *type, const itg_field *field,
                       int index);
/* Adds the component if the node lacks it, and sets the fields in the table at `index`, if there is one. */
void itg_lua_attach(lua_State *lua, itg_node node, const itg_component_type *type, int index);
const itg_component_type *itg_lua_check_type(lua_State *lua, int index);
