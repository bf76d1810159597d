#include "runtime/script/expect.h"

#include "runtime/script/convert.h"
#include "runtime/script/options.h"
#include "runtime/script/tables.h"
#include "runtime/script/tool_state.h"
#include "runtime/script/values.h"

enum { DEEPEST_COMPARISON = 64, USUAL_WIDTH = 640, LONGEST_SIDE = 8192 };

static const char *push_shown(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING)
        return lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
    if (!lua_istable(lua, index))
        return itg_lua_push_text(lua, index);

    itg_buffer *text = &itg_lua_machine(lua)->bytes;
    json_t *picture = itg_lua_hold(lua, itg_lua_picture(lua, index));
    text->count = 0;
    itg_json_print(text, picture);
    itg_lua_release(lua);
    return lua_pushstring(lua, itg_buffer_text(text));
}

/* The value is at index 1 and what was expected at 2. */
static _Noreturn void disappoint(lua_State *lua, const char *what, const char *leeway) {
    const char *value = push_shown(lua, 1);
    const char *expected = push_shown(lua, 2);
    itg_lua_fail(lua, "%s%sexpected %s%s, but found %s", what, *what ? ": " : "", expected, leeway, value);
}

static bool are_equal(lua_State *lua, int a, int b, int depth) {
    if (lua_compare(lua, a, b, LUA_OPEQ))
        return true;
    if (!lua_istable(lua, a) || !lua_istable(lua, b))
        return false;
    if (depth == DEEPEST_COMPARISON)
        itg_lua_fail(lua, "the tables are circular, or too deep to compare");

    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua), surplus = 0;
    a = itg_lua_push_contents(lua, a);
    b = itg_lua_push_contents(lua, b);
    for (lua_pushnil(lua); lua_next(lua, b); lua_pop(lua, 1))
        surplus++;

    bool equal = true;
    for (lua_pushnil(lua); equal && lua_next(lua, a); lua_pop(lua, 2), surplus--) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, b);
        equal = are_equal(lua, lua_gettop(lua) - 1, lua_gettop(lua), depth + 1);
    }
    lua_settop(lua, top);
    return equal && surplus == 0;
}

static int expect_equal(lua_State *lua) {
    luaL_checkany(lua, 2);
    const char *what = luaL_optstring(lua, 3, "");
    if (!are_equal(lua, 1, 2, 0))
        disappoint(lua, what, "");
    return 0;
}

static int expect_near(lua_State *lua) {
    double value[4] = {0}, expected[4] = {0}, tolerance = luaL_optnumber(lua, 3, 1e-3);
    const char *what = luaL_optstring(lua, 4, "");
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        value[0] = lua_tonumber(lua, 1);
        expected[0] = luaL_checknumber(lua, 2);
    } else {
        itg_lua_kind kind = itg_lua_kind_of(lua, 1) <= ITG_LUA_RECT ? itg_lua_kind_of(lua, 1) : ITG_LUA_VECTOR;
        itg_lua_check_tuple(lua, 1, kind, value);
        memcpy(expected, value, sizeof expected); /* a part that is left out is not compared */
        itg_lua_check_tuple(lua, 2, kind, expected);
    }

    for (int i = 0; i < ITG_COUNT(value); i++)
        if (!(fabs(value[i] - expected[i]) <= tolerance))
            disappoint(lua, what, lua_pushfstring(lua, " to within %f", tolerance));
    return 0;
}

static float option(lua_State *lua, const char *name, float otherwise, float least, float most) {
    float value = itg_lua_float_option(lua, 2, name, otherwise);
    if (value < least || value > most)
        itg_lua_fail(lua, "%s must be from %g to %g", name, (double)least, (double)most);
    return value;
}

static int expect_screenshot(lua_State *lua) {
    itg_vec2 window = itg_world_settings(itg_lua_check_tool(lua)->engine->world)->window;
    itg_expected_picture picture = {luaL_checkstring(lua, 1)};
    lua_settop(lua, 2);
    itg_lua_check_options(lua, 2, (const char *const[]){"width", "height", "tolerance", "share", NULL});
    picture.width = (int)option(lua, "width", USUAL_WIDTH, 1, LONGEST_SIDE);
    float height = itg_clamp((float)picture.width * window.y / window.x, 1, LONGEST_SIDE);
    picture.height = (int)option(lua, "height", height, 1, LONGEST_SIDE);
    picture.tolerance = option(lua, "tolerance", 0.03f, 0, 1);
    picture.share = option(lua, "share", 0.001f, 0, 1);

    itg_error error;
    itg_picture_judge *judge = lua_touserdata(lua, lua_upvalueindex(1));
    if (!judge->judge(judge, picture, &error))
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int refuse_exit(lua_State *lua) {
    itg_lua_fail(lua, "a test cannot call os.exit; it passes by reaching its end, and fails by an error");
}

void itg_tool_add_expectations(itg_tool *tool, itg_picture_judge *judge) {
    static const luaL_Reg functions[] = {
        {"expect_equal", expect_equal},
        {"expect_near", expect_near},
        {"expect_screenshot", expect_screenshot},
        {NULL, NULL},
    };
    lua_State *lua = tool->machine->lua;
    lua_getglobal(lua, "itg");
    lua_pushlightuserdata(lua, judge);
    luaL_setfuncs(lua, functions, 1);
    lua_getglobal(lua, "os");
    lua_pushcfunction(lua, refuse_exit);
    lua_setfield(lua, -2, "exit");
    lua_pop(lua, 2);
}
