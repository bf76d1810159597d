/* itg.network */
#include "integral/network.h"

#include "runtime/script/binding.h"
#include "runtime/script/machine.h"
#include "runtime/script/options.h"

/* What is out of range stays so, for itg_network_open to refuse. */
static int int_option(lua_State *lua, const char *name, int otherwise) {
    lua_Integer value = itg_lua_whole_option(lua, 1, name, otherwise);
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
    lua_settop(lua, 1);
    itg_lua_check_options(lua, 1, (const char *const[]){"port", "players", "password", "bind", NULL});
    itg_network_def def = {.port = int_option(lua, "port", ITG_DEFAULT_PORT)};
    def.players = int_option(lua, "players", 2);
    def.password = itg_lua_text_option(lua, 1, "password");
    def.bind = itg_lua_text_option(lua, 1, "bind");
    return open_network(lua, def);
}

static int join(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    itg_lua_check_options(lua, 1, (const char *const[]){"address", "password", NULL});
    itg_network_def def = {.address = itg_lua_text_option(lua, 1, "address")};
    def.password = itg_lua_text_option(lua, 1, "password");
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
    itg_lua_add_group(lua, "network", functions);
}
