/* Lua's basic functions, strings and coroutines, as a game has them. */
#include "runtime/script/library.h"
#include "runtime/script/messages.h"
#include "runtime/script/modules.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

#include <lualib.h>

/* An endless loop that prints must not bury the error that stops it. */
enum { FULLEST_OUTBOX = 10000 };

/* ---- Text ---- */

static int to_text(lua_State *lua) {
    luaL_checkany(lua, 1);
    itg_lua_push_text(lua, 1);
    return 1;
}

const char *itg_lua_push_line(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        itg_lua_push_text(lua, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    return lua_tostring(lua, -1);
}

static int print(lua_State *lua) {
    const itg_machine *machine = itg_lua_machine(lua);
    const char *line = itg_lua_push_line(lua);
    if (!machine->quiet && itg_world_outbox(machine->world)->count < FULLEST_OUTBOX)
        itg_post(machine->world, "print", line, 0);
    return 0;
}

/* Strings have one metatable, so tools get this too. */
static int format(lua_State *lua) {
    const char *at = luaL_checkstring(lua, 1);
    for (int argument = 2; !itg_lua_in_tool(lua) && (at = strchr(at, '%')); at += *at != '\0') {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p')
            itg_lua_fail(lua, "%%p prints an address, which is not repeatable; use %%s");

        if (*at == 's' && !lua_isnone(lua, argument)) {
            itg_lua_push_text(lua, argument);
            lua_replace(lua, argument);
        } else if (lua_type(lua, argument) == LUA_TNUMBER && isnan(lua_tonumber(lua, argument))) {
            lua_pushnumber(lua, NAN);
            lua_replace(lua, argument);
        }
        argument += *at != '%';
    }
    return itg_lua_call_wrapped(lua);
}

void itg_lua_push_safe_string(lua_State *lua) {
    static const char *const names[] = {"byte",    "char",  "find",   "format", "gmatch",   "gsub",
                                        "len",     "lower", "match",  "pack",   "packsize", "rep",
                                        "reverse", "sub",   "unpack", "upper",  NULL};
    static const luaL_Reg wrappers[] = {{"format", format}, {NULL, NULL}};
    lua_getglobal(lua, LUA_STRLIBNAME);
    itg_lua_wrap(lua, LUA_STRLIBNAME, wrappers);
    lua_pop(lua, 1);
    itg_lua_push_some_of(lua, LUA_STRLIBNAME, names);
}

/* ---- Tables ---- */

static int pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") == LUA_TNIL)
        return itg_lua_ordered_pairs(lua);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
}

static int raw_get(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 2);
    int contents = itg_lua_push_readable_contents(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, contents);
    if (itg_lua_is_front(lua, 1))
        itg_lua_lend(lua);
    return 1;
}

static int raw_set(lua_State *lua) {
    if (!itg_lua_is_front(lua, 1))
        return itg_lua_call_wrapped(lua);
    lua_settop(lua, 3);
    lua_settable(lua, 1);
    return 1;
}

static int raw_length(lua_State *lua) {
    if (!lua_istable(lua, 1))
        return itg_lua_call_wrapped(lua);
    lua_pushinteger(lua, itg_lua_run_length(lua, itg_lua_push_readable_contents(lua, 1)));
    return 1;
}

/* A snapshot does not keep the identity of a vector. */
static int raw_equal(lua_State *lua) {
    if (itg_lua_kind_of(lua, 1) == ITG_LUA_OTHER)
        return itg_lua_call_wrapped(lua);
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPEQ));
    return 1;
}

static void note_origin(lua_State *lua, int index) {
    char place[128];
    index = lua_absindex(lua, index);
    itg_lua_place(lua, place, sizeof place);
    lua_pushstring(lua, place);
    itg_lua_file_under(lua, ITG_LUA_ORIGINS, index);
}

static void check_metatable(lua_State *lua, int index) {
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, index) != LUA_TNIL)
        itg_lua_fail(lua, "a game has no __gc, as collection is not repeatable; clean up in the behaviour's `exit`");
    lua_pushliteral(lua, "__mode");
    if (lua_rawget(lua, index) != LUA_TNIL)
        itg_lua_fail(lua, "a game has no weak tables (__mode), as collection is not repeatable; use a plain table, "
                          "and remove the keys whose node is not alive");
    lua_pop(lua, 2);
}

static int set_metatable(lua_State *lua) {
    if (itg_lua_is_front(lua, 1))
        itg_lua_fail(lua, "cannot set the metatable of a table that is read-only");

    if (lua_istable(lua, 1) && lua_istable(lua, 2)) {
        check_metatable(lua, itg_lua_push_contents(lua, 2));
        if (!itg_lua_is_front(lua, 2))
            note_origin(lua, 1);
        lua_replace(lua, 2);
    }
    return itg_lua_call_wrapped(lua);
}

/* A frozen metatable serves by its contents, but it is its front that a script may have. */
static int get_metatable(lua_State *lua) {
    luaL_checkany(lua, 1);
    int table = itg_lua_push_contents(lua, 1);
    if (!lua_istable(lua, table) || !lua_getmetatable(lua, table)) {
        lua_pushnil(lua);
        return 1;
    }
    if (luaL_getmetafield(lua, table, "__metatable") != LUA_TNIL)
        return 1;
    if (itg_lua_look_up(lua, ITG_LUA_NAMES, -1) != LUA_TNIL)
        itg_lua_look_up(lua, ITG_LUA_CONSTANTS, -1);
    else if (itg_lua_is_front(lua, 1))
        lua_pushnil(lua);
    else
        lua_pop(lua, 1);
    return 1;
}

/* ---- Errors. Running out of time or memory is not repeatable, so it cannot be caught. ---- */

enum { HANDLER = 1, EXPLAINER, VERDICT };

static int finish_call(lua_State *lua, int status, lua_KContext context) {
    (void)context;
    if (status == LUA_OK || status == LUA_YIELD)
        return lua_gettop(lua) - EXPLAINER;
    if (status == LUA_ERRMEM || itg_lua_machine(lua)->doom)
        return lua_error(lua);

    lua_pushboolean(lua, false);
    lua_replace(lua, VERDICT);
    if (!lua_isnil(lua, HANDLER)) {
        lua_pushvalue(lua, HANDLER);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    return 2;
}

/* Takes a handler or nil, a function, and its arguments. */
static int call_protected(lua_State *lua) {
    lua_pushcfunction(lua, itg_lua_explain);
    lua_pushboolean(lua, true);
    lua_rotate(lua, EXPLAINER, 2);
    int status = lua_pcallk(lua, lua_gettop(lua) - VERDICT - 1, LUA_MULTRET, EXPLAINER, 0, finish_call);
    return finish_call(lua, status, 0);
}

static int pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, HANDLER);
    return call_protected(lua);
}

static int xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, HANDLER);
    return call_protected(lua);
}

void itg_lua_push_safe_base(lua_State *lua) {
    static const char *const names[] = {"assert", "error", "ipairs", "select", "tonumber", "type", "_VERSION", NULL};
    static const luaL_Reg wrappers[] = {
        {"rawset", raw_set}, {"rawlen", raw_length}, {"rawequal", raw_equal}, {"setmetatable", set_metatable},
        {NULL, NULL},
    };
    static const luaL_Reg replacements[] = {
        {"tostring", to_text},
        {"print", print},
        {"pairs", pairs},
        {"rawget", raw_get},
        {"pcall", pcall},
        {"xpcall", xpcall},
        {"require", itg_lua_require},
        {"getmetatable", get_metatable},
        {NULL, NULL},
    };
    itg_lua_push_some_of(lua, LUA_GNAME, names);
    itg_lua_wrap(lua, LUA_GNAME, wrappers);
    luaL_setfuncs(lua, replacements, 0);
}

/* ---- Coroutines, which may be used within one call ---- */

static int make_coroutine(lua_State *lua) {
    itg_lua_call_wrapped(lua);
    int made = lua_gettop(lua);
    note_origin(lua, made);
    /* What `wrap` makes has the coroutine as its upvalue. */
    if (!lua_isthread(lua, made))
        lua_getupvalue(lua, made, 1);
    itg_machine_watch_coroutine(lua_tothread(lua, -1));
    lua_settop(lua, made);
    return 1;
}

void itg_lua_push_safe_coroutine(lua_State *lua) {
    static const char *const names[] = {"close", "isyieldable", "resume", "running", "status", "yield", NULL};
    static const luaL_Reg wrappers[] = {{"create", make_coroutine}, {"wrap", make_coroutine}, {NULL, NULL}};
    itg_lua_push_some_of(lua, LUA_COLIBNAME, names);
    itg_lua_wrap(lua, LUA_COLIBNAME, wrappers);
}
