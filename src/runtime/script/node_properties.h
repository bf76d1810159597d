/* What a node has besides its components and methods. Its own fields go by their table, but the busiest take a short
 * cut here. */
#pragma once

#include "runtime/script/binding.h"

/* The node is alive, and a value to set is at index 3. */
typedef struct {
    const char *name;
    void (*get)(lua_State *lua, const itg_world *world, itg_node node);
    void (*set)(lua_State *lua, itg_world *world, itg_node node); /* NULL if it is read only */
    bool outlives_node;
} itg_lua_property;

/* Ends in one with no name. */
extern const itg_lua_property itg_lua_node_properties[];

/* Sets, by the table, the field whose name is at index 2. */
void itg_lua_set_own_field(lua_State *lua, itg_node node);
