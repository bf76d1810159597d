#include "runtime/script/options.h"

#include "core/base/text.h"
#include "runtime/script/messages.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

void itg_lua_check_options(lua_State *lua, int options, const char *const *names) {
    if (lua_isnoneornil(lua, options))
        return;
    luaL_checktype(lua, options, LUA_TTABLE);

    int contents = itg_lua_push_contents(lua, options);
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && is_among(lua_tostring(lua, -2), names))
            continue;
        itg_suggestion suggestion = {.wanted = itg_lua_push_text(lua, -2)};
        for (; *names; names++)
            itg_suggest(&suggestion, *names);
        itg_lua_fail(lua, "there is no option '%s'%s", suggestion.wanted, suggestion.hint);
    }
    lua_pop(lua, 1);
}

int itg_lua_push_option(lua_State *lua, int options, const char *name) {
    if (lua_isnoneornil(lua, options))
        return 0;
    if (lua_getfield(lua, options, name) != LUA_TNIL)
        return lua_gettop(lua);
    lua_pop(lua, 1);
    return 0;
}

static int push_typed_option(lua_State *lua, int options, const char *name, int type) {
    int at = itg_lua_push_option(lua, options, name);
    if (at && lua_type(lua, at) != type)
        itg_lua_fail(lua, "%s: expected a %s, but got a %s", name, lua_typename(lua, type), itg_lua_type_name(lua, at));
    return at;
}

bool itg_lua_flag_option(lua_State *lua, int options, const char *name) {
    int at = itg_lua_push_option(lua, options, name);
    bool flag = at && lua_toboolean(lua, at);
    lua_pop(lua, at != 0);
    return flag;
}

float itg_lua_float_option(lua_State *lua, int options, const char *name, float otherwise) {
    int at = push_typed_option(lua, options, name, LUA_TNUMBER);
    float number = at ? itg_lua_check_float(lua, at) : otherwise;
    lua_pop(lua, at != 0);
    return number;
}

lua_Integer itg_lua_whole_option(lua_State *lua, int options, const char *name, lua_Integer otherwise) {
    int at = itg_lua_push_option(lua, options, name), is_whole = true;
    lua_Integer number = at ? lua_tointegerx(lua, at, &is_whole) : otherwise;
    if (!is_whole)
        itg_lua_fail(lua, "%s: expected a whole number, but got %s", name, itg_lua_push_text(lua, at));
    lua_pop(lua, at != 0);
    return number;
}

itg_vec3 itg_lua_vec3_option(lua_State *lua, int options, const char *name, itg_vec3 otherwise) {
    int at = itg_lua_push_option(lua, options, name);
    itg_vec3 vector = at ? itg_lua_check_vec3(lua, at) : otherwise;
    lua_pop(lua, at != 0);
    return vector;
}

itg_color itg_lua_color_option(lua_State *lua, int options, const char *name, itg_color otherwise) {
    int at = itg_lua_push_option(lua, options, name);
    itg_color color = at ? itg_lua_check_color(lua, at) : otherwise;
    lua_pop(lua, at != 0);
    return color;
}

const char *itg_lua_text_option(lua_State *lua, int options, const char *name) {
    int at = push_typed_option(lua, options, name, LUA_TSTRING);
    return at ? lua_tostring(lua, at) : NULL;
}

int itg_lua_check_choice(lua_State *lua, int index, const char *what, const char *const *choices) {
    const char *name = itg_lua_push_text(lua, index);
    lua_newtable(lua);
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], name) == 0)
            return i;
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, choices[i]);
    }
    itg_lua_fail_unknown(lua, what, index, -1);
}

int itg_lua_choice_option(lua_State *lua, int options, const char *name, const char *const *choices, int otherwise) {
    int at = itg_lua_push_option(lua, options, name);
    return at ? itg_lua_check_choice(lua, at, lua_pushfstring(lua, "there is no %s", name), choices) : otherwise;
}
