/* Lua's math library as a game has it: the engine's own functions, and the World's generator. */
#include "runtime/script/library.h"

#include <lualib.h>

static int apply(lua_State *lua, double (*function)(double)) {
    lua_pushnumber(lua, function(luaL_checknumber(lua, 1)));
    return 1;
}

static int sine(lua_State *lua) {
    return apply(lua, itg_sin);
}

static int cosine(lua_State *lua) {
    return apply(lua, itg_cos);
}

static int tangent(lua_State *lua) {
    return apply(lua, itg_tan);
}

static int arc_sine(lua_State *lua) {
    return apply(lua, itg_asin);
}

static int arc_cosine(lua_State *lua) {
    return apply(lua, itg_acos);
}

static int exponential(lua_State *lua) {
    return apply(lua, itg_exp);
}

static int arc_tangent(lua_State *lua) {
    lua_pushnumber(lua, itg_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int logarithm(lua_State *lua) {
    if (lua_isnoneornil(lua, 2))
        return apply(lua, itg_ln);

    /* People count digits and bits with this, so a whole power must come out whole. */
    double x = luaL_checknumber(lua, 1), base = luaL_checknumber(lua, 2);
    double result = itg_ln(x) / itg_ln(base), whole = round(result);
    lua_pushnumber(lua, fabs(result - whole) < 1e-9 && itg_pow(base, whole) == x ? whole : result);
    return 1;
}

int itg_lua_random(lua_State *lua) {
    itg_world *world = itg_lua_world_to_change(lua);
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (double)(itg_world_random(world) >> 11) * 0x1p-53);
        return 1;
    }

    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1, high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1, bits = itg_world_random(world);
    uint64_t chosen = (uint64_t)low + (choices ? bits % choices : bits);
    lua_pushinteger(lua, (lua_Integer)chosen);
    return 1;
}

void itg_lua_push_safe_math(lua_State *lua) {
    /* These are exact on every machine. */
    static const char *const names[] = {"abs", "ceil",       "deg",       "floor",      "fmod", "huge",
                                        "max", "maxinteger", "min",       "mininteger", "modf", "pi",
                                        "rad", "sqrt",       "tointeger", "type",       "ult",  NULL};
    static const luaL_Reg replacements[] = {
        {"sin", sine},        {"cos", cosine},      {"tan", tangent},
        {"asin", arc_sine},   {"acos", arc_cosine}, {"atan", arc_tangent},
        {"exp", exponential}, {"log", logarithm},   {"random", itg_lua_random},
        {NULL, NULL},
    };
    itg_lua_push_some_of(lua, LUA_MATHLIBNAME, names);
    luaL_setfuncs(lua, replacements, 0);
}
