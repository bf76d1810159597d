/* Lua's table library as a game has it: with the repeatable length, and a stable sort. */
#include "runtime/script/library.h"

#include <lualib.h>

static lua_Integer check_list(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return itg_lua_length(lua, 1);
}

static int insert(lua_State *lua) {
    lua_Integer end = check_list(lua) + 1, at = end;
    if (lua_gettop(lua) == 3)
        at = luaL_checkinteger(lua, 2);
    else if (lua_gettop(lua) != 2)
        itg_lua_fail(lua, "wrong number of arguments to 'insert'");
    luaL_argcheck(lua, at >= 1 && at <= end, 2, "position out of bounds");

    for (; end > at; end--) {
        lua_geti(lua, 1, end - 1);
        lua_seti(lua, 1, end);
    }
    lua_seti(lua, 1, at);
    return 0;
}

static int remove_item(lua_State *lua) {
    lua_Integer length = check_list(lua), at = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, at == length || (at >= 1 && at - 1 <= length), 2, "position out of bounds");

    lua_geti(lua, 1, at);
    for (; at < length; at++) {
        lua_geti(lua, 1, at + 1);
        lua_seti(lua, 1, at);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, at);
    return 1;
}

static int call_with_end(lua_State *lua, int end) {
    lua_settop(lua, end);
    if (lua_isnil(lua, end)) {
        lua_pushinteger(lua, itg_lua_length(lua, 1));
        lua_replace(lua, end);
    }
    return itg_lua_call_wrapped(lua);
}

static int concat(lua_State *lua) {
    return call_with_end(lua, 4);
}

static int unpack(lua_State *lua) {
    return call_with_end(lua, 3);
}

/* ---- A merge sort ---- */

enum { LIST = 1, COMPARE, FROM, TO };

static bool comes_before(lua_State *lua, lua_Integer a, lua_Integer b) {
    bool custom = !lua_isnil(lua, COMPARE);
    lua_pushvalue(lua, COMPARE);
    lua_rawgeti(lua, FROM, a);
    lua_rawgeti(lua, FROM, b);
    if (custom)
        lua_call(lua, 2, 1);
    bool before = custom ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, TO);
    return before;
}

static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
    for (lua_Integer out = start, left = start, right = middle; out < end; out++) {
        bool take_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_rawgeti(lua, FROM, take_right ? right++ : left++);
        lua_rawseti(lua, TO, out);
    }
}

static void copy_items(lua_State *lua, int from, int to, lua_Integer count) {
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, from, i);
        lua_seti(lua, to, i);
    }
}

static int sort(lua_State *lua) {
    lua_Integer length = check_list(lua);
    luaL_argcheck(lua, length >= 0 && length < INT32_MAX / 4, LIST, "array too big");
    if (!lua_isnoneornil(lua, COMPARE))
        luaL_checktype(lua, COMPARE, LUA_TFUNCTION);

    int count = (int)length;
    lua_settop(lua, COMPARE);
    lua_createtable(lua, count, 0);
    lua_createtable(lua, count, 0);
    copy_items(lua, LIST, FROM, count);
    for (int run = 1; run < count; run *= 2) {
        for (int start = 1; start <= count; start += 2 * run)
            merge(lua, start, itg_mini(start + run, count + 1), itg_mini(start + 2 * run, count + 1));
        lua_insert(lua, FROM);
    }
    copy_items(lua, FROM, LIST, count);
    return 0;
}

void itg_lua_push_safe_table(lua_State *lua) {
    static const char *const names[] = {"move", "pack", NULL};
    static const luaL_Reg wrappers[] = {{"concat", concat}, {"unpack", unpack}, {NULL, NULL}};
    static const luaL_Reg replacements[] = {{"insert", insert}, {"remove", remove_item}, {"sort", sort}, {NULL, NULL}};
    itg_lua_push_some_of(lua, LUA_TABLIBNAME, names);
    itg_lua_wrap(lua, LUA_TABLIBNAME, wrappers);
    luaL_setfuncs(lua, replacements, 0);
}
