/* Reading a call's table of options, which is at the index `options` and may be nil. It must be a real place on the
 * stack, or what is pushed would be taken for it: see lua_settop. */
#pragma once

#include "runtime/script/binding.h"

/* Refuses any key but `names`, which ends in NULL, and suggests the nearest. */
void itg_lua_check_options(lua_State *lua, int options, const char *const *names);

/* If the option is there, pushes it and returns its index. Otherwise returns 0. */
int itg_lua_push_option(lua_State *lua, int options, const char *name);

bool itg_lua_flag_option(lua_State *lua, int options, const char *name);
float itg_lua_float_option(lua_State *lua, int options, const char *name, float otherwise);
lua_Integer itg_lua_whole_option(lua_State *lua, int options, const char *name, lua_Integer otherwise);
itg_vec3 itg_lua_vec3_option(lua_State *lua, int options, const char *name, itg_vec3 otherwise);
itg_color itg_lua_color_option(lua_State *lua, int options, const char *name, itg_color otherwise);

/* The rest leave the stack higher. */

/* NULL if it is not there. */
const char *itg_lua_text_option(lua_State *lua, int options, const char *name);
/* An index into `choices`, which ends in NULL. */
int itg_lua_choice_option(lua_State *lua, int options, const char *name, const char *const *choices, int otherwise);
/* The same for an argument. `what` begins the complaint. */
int itg_lua_check_choice(lua_State *lua, int index, const char *what, const char *const *choices);
