/* Menus and translations. The widgets themselves are components, and need no binding. */
#include "runtime/script/binding.h"
#include "runtime/script/convert.h"
#include "runtime/script/library.h"
#include "runtime/script/values.h"
#include "sim/content/language.h"

static int active_menu(lua_State *lua) {
    itg_lua_push_node(lua, itg_active_menu(itg_lua_world(lua), itg_lua_check_player(lua, 1)));
    return 1;
}

static int rect(lua_State *lua) {
    itg_rect place;
    if (itg_widget_rect(itg_lua_world(lua), itg_lua_check_component(lua, 1, &itg_widget_type), &place))
        itg_lua_push_floats(lua, ITG_LUA_RECT, &place.x, 4);
    else
        lua_pushnil(lua);
    return 1;
}

static itg_wording wording_of(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    return itg_lua_machine(lua)->canvas ? itg_wording_of_view(world) : itg_wording_of_tick(world);
}

static int push_phrase(lua_State *lua, itg_phrase phrase, int values_index) {
    const itg_catalog *catalog = wording_of(lua).catalog;
    const json_t *values = lua_isnoneornil(lua, values_index) ? NULL : itg_lua_check_json(lua, values_index, "values");
    phrase.context = json_string_value(json_object_get(values, "context"));
    luaL_argcheck(lua, !phrase.plural || json_is_number(json_object_get(values, "count")), values_index,
                  "a plural needs a count, as in { count = 3 }");

    itg_buffer text = {0};
    itg_append_phrase(&text, catalog, phrase, values);
    json_t *held = json_string_nocheck(itg_buffer_text(&text));
    itg_array_free(&text);
    lua_pushstring(lua, json_string_value(itg_lua_hold(lua, held)));
    return 1;
}

static int translate(lua_State *lua) {
    return push_phrase(lua, (itg_phrase){luaL_checkstring(lua, 1)}, 2);
}

static int translate_plural(lua_State *lua) {
    itg_phrase phrase = {luaL_checkstring(lua, 1)};
    phrase.plural = luaL_checkstring(lua, 2);
    return push_phrase(lua, phrase, 3);
}

static int mark_phrase(lua_State *lua) {
    luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

static int language(lua_State *lua) {
    lua_pushstring(lua, wording_of(lua).language);
    return 1;
}

static int set_language(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    itg_set_language(itg_lua_world_to_change(lua), name);
    return 0;
}

void itg_lua_open_interface(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"active_menu", active_menu},
        {"translate", translate},
        {"translate_plural", translate_plural},
        {"phrase", mark_phrase},
        {"set_language", set_language},
        {"language", language},
        {NULL, NULL},
    };
    itg_lua_add_functions(lua, functions);
    itg_lua_add_methods(lua, &itg_widget_type, (const luaL_Reg[]){{"rect", rect}, {NULL, NULL}});
}
