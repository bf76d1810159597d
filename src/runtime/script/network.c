/* itg.network */
#include "integral/network.h"

#include "runtime/script/binding.h"
#include "runtime/script/machine.h"

/* The value stays on the stack, which keeps the text. */
static const char *text_option(lua_State *lua, const char *name) {
    int type = lua_getfield(lua, 1, name);
    if (type != LUA_TNIL && type != LUA_TSTRING)
        itg_lua_fail(lua, "'%s' must be a string", name);
    return lua_tostring(lua, -1);
}

static int whole_option(lua_State *lua, const char *name, int otherwise) {
    int is_whole = 1;
    lua_Integer value = lua_getfield(lua, 1, name) == LUA_TNIL ? otherwise : lua_tointegerx(lua, -1, &is_whole);
    if (!is_whole)
        itg_lua_fail(lua, "'%s' must be a whole number", name);
    return value < 0 || value > INT32_MAX ? -1 : (int)value;
}

static int open_network(lua_State *lua, itg_network_def def) {
    itg_error error;
    if (itg_network_open(itg_lua_world_to_change(lua), def, &error)) {
        lua_pushboolean(lua, true);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, error.message);
    return 2;
}

static int host(lua_State *lua) {
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    itg_lua_check_options(lua, 1, (const char *const[]){"port", "players", "password", "bind", NULL});
    itg_network_def def = {.port = whole_option(lua, "port", ITG_USUAL_PORT)};
    def.players = whole_option(lua, "players", 2);
    def.password = text_option(lua, "password");
    def.bind = text_option(lua, "bind");
    return open_network(lua, def);
}

static int join(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    itg_lua_check_options(lua, 1, (const char *const[]){"address", "password", NULL});
    itg_network_def def = {.address = text_option(lua, "address")};
    def.password = text_option(lua, "password");
    if (!def.address)
        itg_lua_fail(lua, "itg.network.join needs an address, as in {address = \"192.168.1.20:7777\"}");
    return open_network(lua, def);
}

static int leave(lua_State *lua) {
    itg_network_leave(itg_lua_world_to_change(lua));
    return 0;
}

static int available(lua_State *lua) {
    lua_pushboolean(lua, itg_network_available(itg_lua_world(lua)));
    return 1;
}

static int status(lua_State *lua) {
    static const char *const states[] = {"off", "waiting", "joining", "playing"};
    itg_network_status now = itg_network_status_of(itg_lua_world(lua));
    lua_pushstring(lua, states[now.state]);
    lua_pushstring(lua, now.message);
    lua_pushinteger(lua, now.player);
    return 3;
}

void itg_lua_open_network(lua_State *lua) {
    static const luaL_Reg functions[] = {{"host", host},           {"join", join},     {"leave", leave},
                                         {"available", available}, {"status", status}, {NULL, NULL}};
    itg_lua_push_slot(lua, ITG_LUA_API);
    luaL_newlib(lua, functions);
    lua_setfield(lua, -2, "network");
    lua_pop(lua, 1);
}
