/* itg.menus. The loop (app/menus.c) answers the facts and hears the message. */
#include "integral/history.h"
#include "runtime/script/convert.h"
#include "sim/game/saves.h"

static itg_world *menu_world(lua_State *lua) {
    itg_world *world = itg_lua_world_to_change(lua);
    if (!itg_service(world, ITG_MENUS_SERVICE))
        itg_lua_fail(lua, "only the script of the player's menus can call this; see `menus` in game.json");
    return world;
}

static int at_title(lua_State *lua) {
    lua_pushboolean(lua, itg_at_title(itg_lua_world(lua)));
    return 1;
}

static int hold(lua_State *lua) {
    static const char *const holds[] = {"", "input", "pause", "title", NULL};
    itg_post(menu_world(lua), "hold", "", (float)luaL_checkoption(lua, 1, "", holds));
    return 0;
}

static int push_whether(lua_State *lua, const char *fact) {
    itg_bytes answer;
    lua_pushboolean(lua, itg_fact(menu_world(lua), fact, &answer));
    return 1;
}

static int wants_title(lua_State *lua) {
    return push_whether(lua, "wants title");
}

static int game_has_menu(lua_State *lua) {
    return push_whether(lua, "game has menu");
}

static int news(lua_State *lua) {
    itg_world *world = menu_world(lua);
    itg_bytes answer;
    if (!(itg_world_input(world)->signals & ITG_REQUESTED) || !itg_fact(world, "news", &answer))
        return 0;

    const char *text = answer.data, *slash = strchr(text, '/');
    lua_pushlstring(lua, text, strcspn(text, "/"));
    lua_pushstring(lua, slash ? slash + 1 : "");
    return 2;
}

static int languages(lua_State *lua) {
    itg_bytes answer;
    itg_fact(menu_world(lua), "languages", &answer);
    itg_lua_push_json(lua, itg_lua_hold(lua, itg_json_parse("", answer.data, answer.size, NULL)), 0);
    lua_insert(lua, -2);
    itg_lua_release(lua);
    return 1;
}

void itg_lua_open_menus(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"at_title", at_title},
        {"hold", hold},
        {"wants_title", wants_title},
        {"game_has_menu", game_has_menu},
        {"news", news},
        {"languages", languages},
        {NULL, NULL},
    };
    itg_lua_add_group(lua, "menus", functions);
}
