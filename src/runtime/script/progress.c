/* itg.progress. */
#include "integral/progress.h"

#include "runtime/script/binding.h"
#include "runtime/script/library.h"
#include "sim/places/entity.h"

static int has(lua_State *lua) {
    lua_pushboolean(lua, itg_progress_has(itg_lua_world(lua), luaL_checkstring(lua, 1)));
    return 1;
}

static int grant(lua_State *lua) {
    const char *ability = luaL_checkstring(lua, 1);
    if (!*ability || strpbrk(ability, " ,"))
        itg_lua_fail(lua, "an ability's name must be one word, not '%s'", ability);
    itg_progress_grant(itg_lua_world_to_change(lua), ability, lua_isnone(lua, 2) || lua_toboolean(lua, 2));
    return 0;
}

static int held(lua_State *lua) {
    int count;
    const itg_world *world = itg_lua_world(lua);
    const itg_holding *holdings = itg_progress_holdings(world, &count);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushstring(lua, itg_text(world, holdings[i].name));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int reach(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1), players[ITG_MAX_PLAYERS] = {itg_lua_optional_node(lua, 2)};
    itg_world *world = itg_lua_world_to_change(lua);
    if (!players[0].slot)
        itg_players(world, players);
    itg_progress_reach(world, node, players[0]);
    itg_lua_check_world(lua);
    return 0;
}

static int reached(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    lua_pushboolean(lua, itg_progress_reached(world, itg_node_id(world, itg_lua_check_node(lua, 1))));
    return 1;
}

static int checkpoint(lua_State *lua) {
    itg_vec3 position;
    if (itg_progress_checkpoint(itg_lua_world(lua), &position))
        itg_lua_push_vec3(lua, position);
    else
        lua_pushnil(lua);
    return 1;
}

static int reset(lua_State *lua) {
    itg_progress_reset(itg_lua_world_to_change(lua));
    return 0;
}

void itg_lua_open_progress(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"has", has},         {"grant", grant},           {"held", held},   {"reach", reach},
        {"reached", reached}, {"checkpoint", checkpoint}, {"reset", reset}, {NULL, NULL},
    };
    itg_lua_add_group(lua, "progress", functions);
}
