/* Options that both the canvas and the content components take. The table at `options` may be nil. */
#pragma once

#include "integral/draw.h"
#include "runtime/script/binding.h"

/* Of an em in screen units, where a script names none. */
#define ITG_LUA_TEXT_SIZE 24.0f

itg_text_style itg_lua_check_text_style(lua_State *lua, int options, float size);
/* From flip_x, flip_y and flip_diagonal. */
uint32_t itg_lua_flips_option(lua_State *lua, int options);
