/* What a file needs to add calls to `itg`. Name its opening function here and in the list in library.c, and describe
 * the calls in data/lua/. options.h reads their tables of options, and results.h fills the tables they return.
 *
 * A Lua error is a longjmp, and any `check` may raise one: read every argument before holding anything that must be
 * freed. Tables may be read-only stand-ins, so read them with lua_geti, lua_getfield and itg_lua_length, never raw. */
#pragma once

#include "core/scene/world.h"

#include <lauxlib.h>
#include <lua.h>

/* Both refuse while a file is loading. The second also refuses in `draw`, and makes a tool's write part of history. */
itg_world *itg_lua_world(lua_State *lua);
itg_world *itg_lua_world_to_change(lua_State *lua);
/* Call after anything that may have run hooks or events: raises their failure, if there was one. */
void itg_lua_check_world(lua_State *lua);

/* Raises a Lua error at the script's line. */
_Noreturn void itg_lua_fail(lua_State *lua, const char *format, ...) ITG_PRINTF(2);

/* The node must be alive. A component or a behaviour stands for its node. */
itg_node itg_lua_check_node(lua_State *lua, int index);
/* ITG_NO_NODE for nil. */
itg_node itg_lua_optional_node(lua_State *lua, int index);
/* Nil for ITG_NO_NODE. A dead node is pushed like any other. */
void itg_lua_push_node(lua_State *lua, itg_node node);
/* Takes nil, a node or a list of at most `most` nodes. They are in Lua's memory, which it pushes. */
itg_node *itg_lua_check_nodes(lua_State *lua, int index, int most, int *count);
void itg_lua_push_nodes(lua_State *lua, const itg_node *nodes, int count);
/* The node of a handle to a component of that type, or of one derived from it, which must still be there. */
itg_node itg_lua_check_component(lua_State *lua, int index, const itg_component_type *type);

/* These take a value or a table, and refuse numbers that are not finite. A rotation comes out of unit length. */
float itg_lua_check_float(lua_State *lua, int index);
itg_vec3 itg_lua_check_vec3(lua_State *lua, int index);
itg_quat itg_lua_check_quat(lua_State *lua, int index);
itg_color itg_lua_check_color(lua_State *lua, int index);
itg_rect itg_lua_check_rect(lua_State *lua, int index);
void itg_lua_push_vec2(lua_State *lua, itg_vec2 vector);
void itg_lua_push_vec3(lua_State *lua, itg_vec3 vector);
void itg_lua_push_quat(lua_State *lua, itg_quat rotation);

/* A list's length, which depends on its contents alone. */
lua_Integer itg_lua_length(lua_State *lua, int index);

/* For opening functions. They add itg.NAME, itg.GROUP.NAME and node.TYPE:NAME. Each list ends in {NULL, NULL}. */
void itg_lua_add_functions(lua_State *lua, const luaL_Reg *functions);
void itg_lua_add_group(lua_State *lua, const char *group, const luaL_Reg *functions);
void itg_lua_add_methods(lua_State *lua, const itg_component_type *type, const luaL_Reg *methods);

void itg_lua_open_vectors(lua_State *lua);
void itg_lua_open_components(lua_State *lua);
void itg_lua_open_nodes(lua_State *lua);
void itg_lua_open_spawning(lua_State *lua);
void itg_lua_open_game(lua_State *lua);
void itg_lua_open_history(lua_State *lua);
void itg_lua_open_network(lua_State *lua);
void itg_lua_open_events(lua_State *lua);
void itg_lua_open_drawing(lua_State *lua);
void itg_lua_open_content(lua_State *lua);
void itg_lua_open_devices(lua_State *lua);
void itg_lua_open_physics(lua_State *lua);
void itg_lua_open_navigation(lua_State *lua);
void itg_lua_open_bodies(lua_State *lua);
void itg_lua_open_gizmos(lua_State *lua);
void itg_lua_open_light(lua_State *lua);
void itg_lua_open_interface(lua_State *lua);
void itg_lua_open_sound(lua_State *lua);
void itg_lua_open_weather(lua_State *lua);
void itg_lua_open_limbs(lua_State *lua);
void itg_lua_open_animation(lua_State *lua);
void itg_lua_open_places(lua_State *lua);
void itg_lua_open_progress(lua_State *lua);
void itg_lua_open_saves(lua_State *lua);
void itg_lua_open_menus(lua_State *lua);
