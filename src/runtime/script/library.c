#include "runtime/script/library.h"

#include "core/base/embedded.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/freeze.h"
#include "runtime/script/messages.h"
#include "runtime/script/source.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"

#include <lualib.h>

/* The one list of what adds to `itg`. Methods of components must come after the components. */
static void (*const openers[])(lua_State *lua) = {
    itg_lua_open_vectors,    itg_lua_open_components, itg_lua_open_nodes,     itg_lua_open_spawning,
    itg_lua_open_game,       itg_lua_open_history,    itg_lua_open_network,   itg_lua_open_events,
    itg_lua_open_drawing,    itg_lua_open_content,    itg_lua_open_devices,   itg_lua_open_physics,
    itg_lua_open_bodies,     itg_lua_open_light,      itg_lua_open_interface, itg_lua_open_sound,
    itg_lua_open_weather,    itg_lua_open_limbs,      itg_lua_open_animation, itg_lua_open_places,
    itg_lua_open_navigation, itg_lua_open_gizmos,     itg_lua_open_progress,  itg_lua_open_saves,
    itg_lua_open_menus,
};

/* ---- Helpers ---- */

void itg_lua_add_functions(lua_State *lua, const luaL_Reg *functions) {
    itg_lua_push_slot(lua, ITG_LUA_API);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}

void itg_lua_add_group(lua_State *lua, const char *group, const luaL_Reg *functions) {
    luaL_getsubtable(lua, itg_lua_push_slot(lua, ITG_LUA_API), group);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 2);
}

void itg_lua_push_some_of(lua_State *lua, const char *library, const char *const *names) {
    lua_newtable(lua);
    lua_getglobal(lua, library);
    for (; *names; names++) {
        lua_getfield(lua, -1, *names);
        lua_setfield(lua, -3, *names);
    }
    lua_pop(lua, 1);
}

void itg_lua_wrap(lua_State *lua, const char *library, const luaL_Reg *wrappers) {
    lua_getglobal(lua, library);
    for (; wrappers->name; wrappers++) {
        lua_getfield(lua, -1, wrappers->name);
        lua_pushcclosure(lua, wrappers->func, 1);
        lua_setfield(lua, -3, wrappers->name);
    }
    lua_pop(lua, 1);
}

/* In the wrapper's own frame, so that its errors have the script's line and the function's name. */
int itg_lua_call_wrapped(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Its upvalue is the name of the table. */
static int refuse_unknown(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING || itg_lua_is_hidden(lua_tostring(lua, 2)))
        return 0;
    const char *what = lua_pushfstring(lua, "%s has no", lua_tostring(lua, lua_upvalueindex(1)));
    itg_lua_fail_unknown(lua, what, 2, 1);
}

void itg_lua_refuse_unknown_names(lua_State *lua, const char *name) {
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_unknown, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

/* ---- A game's globals ---- */

static int refuse_global(lua_State *lua) {
    const char *name = itg_lua_push_text(lua, 2);
    if (itg_lua_machine(lua)->mode == ITG_LUA_LOAD)
        itg_lua_fail(lua, "cannot write the global '%s'; declare it `local`, and " ITG_LUA_STATE_ADVICE, name);
    itg_lua_fail(lua, "cannot write the global '%s'; declare it `local`, or write self.%s or itg.state.%s", name, name,
                 name);
}

static int refuse_change(lua_State *lua) {
    itg_lua_fail(lua,
                 "cannot set '%s', as the engine's tables are read-only; " ITG_LUA_STATE_ADVICE
                 ", and functions in a module",
                 itg_lua_push_text(lua, 2));
}

/* Pops a table into the one below it, read-only. */
static void add_sealed(lua_State *lua, const char *name) {
    itg_lua_make_front(lua, -1, refuse_change);
    lua_pop(lua, 1);
    lua_setfield(lua, -2, name);
}

/* Makes the table at the top of the stack read-only, and its unknown names errors. */
static void seal_strictly(lua_State *lua, const char *name) {
    itg_lua_make_front(lua, -1, refuse_change);
    itg_lua_refuse_unknown_names(lua, name);
    lua_pop(lua, 1);
}

void itg_lua_push_api(lua_State *lua, void (*guard)(lua_State *lua, const char *name)) {
    int api = itg_lua_push_slot(lua, ITG_LUA_API);
    itg_lua_push_copy(lua, api);
    lua_remove(lua, api);
    for (lua_pushnil(lua); lua_next(lua, api); lua_settop(lua, api + 1)) {
        if (!lua_istable(lua, -1))
            continue;
        const char *name = lua_pushfstring(lua, "itg.%s", lua_tostring(lua, -2));
        lua_insert(lua, -2);
        guard(lua, name);
    }
}

static void make_environment(lua_State *lua) {
    static const char *const utf8_names[] = {"char", "charpattern", "codes", "codepoint", "len", "offset", NULL};
    itg_lua_push_safe_base(lua);
    itg_lua_add_operators(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);

    itg_lua_push_safe_string(lua);
    add_sealed(lua, LUA_STRLIBNAME);
    itg_lua_push_safe_table(lua);
    add_sealed(lua, LUA_TABLIBNAME);
    itg_lua_push_safe_math(lua);
    add_sealed(lua, LUA_MATHLIBNAME);
    itg_lua_push_safe_coroutine(lua);
    add_sealed(lua, LUA_COLIBNAME);
    itg_lua_push_some_of(lua, LUA_UTF8LIBNAME, utf8_names);
    add_sealed(lua, LUA_UTF8LIBNAME);

    itg_lua_push_api(lua, seal_strictly);
    itg_lua_push_slot(lua, ITG_LUA_SHARED_VIEW);
    lua_setfield(lua, -2, "state");
    seal_strictly(lua, "itg");
    lua_setfield(lua, -2, "itg");

    itg_lua_make_front(lua, -1, refuse_global);
    lua_pop(lua, 1);
    itg_lua_set_slot(lua, ITG_LUA_ENVIRONMENT);
}

/* ---- Timers, tweens and sequences, which are written in Lua ---- */

static int check_owner(lua_State *lua) {
    const itg_world *world = itg_lua_world_to_change(lua);
    itg_lua_check_behaviour(lua, 1);
    lua_pushinteger(lua, itg_world_settings(world)->tick_rate);
    return 1;
}

static int check_method(lua_State *lua) {
    itg_lua_check_method(lua, 1, 2);
    return 0;
}

static int standing(lua_State *lua) {
    itg_node node = itg_lua_behaviour_node(lua, 1);
    if (!node.slot)
        return 0;
    lua_pushboolean(lua, itg_active(itg_lua_world(lua), node));
    return 1;
}

static void load_tasks(lua_State *lua) {
    static const luaL_Reg host[] = {
        {"check_owner", check_owner}, {"check_method", check_method}, {"standing", standing}, {NULL, NULL}};
    const itg_embedded *file = itg_embedded_find(itg_engine_files, "engine/tasks.lua");
    assert(file);

    itg_lua_compile(lua, (itg_bytes){file->bytes, itg_embedded_size(file)}, "=" ITG_LUA_ENGINE_CHUNK);
    itg_lua_push_slot(lua, ITG_LUA_TASKS);
    itg_lua_push_slot(lua, ITG_LUA_BASE_METHODS);
    luaL_newlib(lua, host);
    lua_call(lua, 3, 1);
    itg_lua_set_slot(lua, ITG_LUA_RUN_TASKS);
}

void itg_lua_open_library(lua_State *lua) {
    /* The real globals are a tool's. A game cannot reach them. */
    luaL_openlibs(lua);
    itg_lua_open_state(lua);
    for (int i = 0; i < ITG_COUNT(openers); i++)
        openers[i](lua);
    make_environment(lua);
    load_tasks(lua);
    assert(lua_gettop(lua) == 0);
}
