/* What a tool has besides a game's calls. tool_edit.c has itg.edit. */
#include "runtime/script/library.h"
#include "runtime/script/messages.h"
#include "runtime/script/state.h"
#include "runtime/script/tool_state.h"

static lua_Integer check_ticks(lua_State *lua) {
    lua_Integer ticks = luaL_optinteger(lua, 1, 1);
    luaL_argcheck(lua, ticks >= 0, 1, "the number of ticks cannot be negative");
    return ticks;
}

static int step(lua_State *lua) {
    lua_Integer ticks = check_ticks(lua);
    itg_tool *tool = itg_lua_yield_floor(lua);
    itg_engine_poll(tool->engine);

    itg_error error;
    bool stepped = true;
    for (lua_Integer i = 0; i < ticks && stepped; i++) {
        stepped = itg_game_tick(tool->engine->game, tool->holding ? &tool->held : NULL, &error);
        itg_tool_empty_outbox(tool);
    }
    itg_engine_sync(tool->engine);

    itg_lua_take_floor(lua);
    if (!stepped)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int rewind_ticks(lua_State *lua) {
    lua_Integer ticks = check_ticks(lua);
    itg_tool *tool = itg_lua_yield_floor(lua);
    int64_t now = itg_game_now(tool->engine->game), most = now - itg_game_first_tick(tool->engine->game);
    if (ticks > most)
        itg_lua_fail(lua, "cannot rewind %lld ticks, as history holds only %lld", (long long)ticks, (long long)most);

    itg_error error;
    bool rewound = itg_game_seek(tool->engine->game, now - ticks, &error);
    tool->holding &= ticks == 0;
    itg_lua_take_floor(lua);
    if (!rewound)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

/* The input that the next ticks will have, which begins as that of the last. */
static itg_player_input *hold_input(lua_State *lua, int player) {
    itg_tool *tool = itg_lua_check_tool(lua);
    if (!tool->holding) {
        tool->held = *itg_world_input(tool->engine->world);
        tool->held.signals = 0;
        for (int i = 0; i < ITG_MAX_PLAYERS; i++)
            memset(tool->held.players[i].text, 0, sizeof tool->held.players[i].text);
    }
    tool->holding = true;
    tool->held.joined |= player > 1 ? 1u << (player - 1) : 0;
    return &tool->held.players[player - 1];
}

static int set_action(lua_State *lua) {
    int player = itg_lua_check_player(lua, 1), action = itg_lua_check_action(lua, 2);
    float value = lua_isboolean(lua, 3) ? (float)lua_toboolean(lua, 3) : itg_lua_check_float(lua, 3);
    hold_input(lua, player)->actions[action] = itg_clamp(value, -1, 1);
    return 0;
}

static int set_joined(lua_State *lua) {
    int player = itg_lua_check_player(lua, 1);
    luaL_checktype(lua, 2, LUA_TBOOLEAN);
    luaL_argcheck(lua, player > 1 || lua_toboolean(lua, 2), 1, "the first player cannot leave");
    itg_player_input *input = hold_input(lua, player);
    if (!lua_toboolean(lua, 2)) {
        *input = (itg_player_input){0};
        itg_lua_check_tool(lua)->held.joined &= ~(1u << (player - 1));
    }
    return 0;
}

static int set_pointer(lua_State *lua) {
    itg_vec3 at = itg_lua_check_vec3(lua, 2);
    hold_input(lua, itg_lua_check_player(lua, 1))->pointer = itg_xy(at);
    return 0;
}

static int check_side(lua_State *lua, int index, float otherwise) {
    lua_Integer pixels = luaL_optinteger(lua, index, (lua_Integer)otherwise);
    luaL_argcheck(lua, pixels >= 1 && pixels <= INT16_MAX, index, "a side is from 1 to 32767 pixels");
    return (int)pixels;
}

static int screenshot(lua_State *lua) {
    const itg_tool *tool = itg_lua_check_tool(lua);
    const char *path = luaL_checkstring(lua, 1);
    itg_vec2 window = itg_world_settings(tool->engine->world)->window;
    int width = check_side(lua, 2, window.x), height = check_side(lua, 3, window.y);

    itg_error error = {"there is nothing to draw with"};
    bool taken = tool->host.screenshot && tool->host.screenshot(tool->host.context, path, width, height, &error);
    itg_lua_check_world(lua);
    if (!taken)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int print(lua_State *lua) {
    const itg_tool *tool = itg_lua_machine(lua)->tool;
    if (!tool || !tool->output)
        return itg_lua_call_wrapped(lua);
    const char *line = itg_lua_push_line(lua);
    itg_append_format(tool->output, "%s\n", line);
    return 0;
}

/* itg.state is the table itself, which a tool may keep. */
static int find_in_api(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    if (strcmp(lua_tostring(lua, 2), "state") != 0)
        itg_lua_fail_unknown(lua, "itg has no", 2, 1);
    itg_lua_expose_state(lua);
    itg_lua_push_slot(lua, ITG_LUA_SHARED);
    return 1;
}

void itg_lua_open_tool(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"step", step}, {"rewind", rewind_ticks}, {"screenshot", screenshot}, {NULL, NULL}};
    static const luaL_Reg input[] = {
        {"set", set_action}, {"set_joined", set_joined}, {"set_pointer", set_pointer}, {NULL, NULL}};
    static const luaL_Reg events[] = {{"__index", find_in_api}, {NULL, NULL}};
    static const luaL_Reg wrappers[] = {{"print", print}, {NULL, NULL}};

    int top = lua_gettop(lua);
    itg_lua_push_api(lua, itg_lua_refuse_unknown_names);
    luaL_setfuncs(lua, functions, 0);
    itg_lua_push_edit(lua);
    lua_setfield(lua, -2, "edit");
    lua_getfield(lua, -1, "input");
    luaL_setfuncs(lua, input, 0);
    lua_pop(lua, 1);
    luaL_newlib(lua, events);
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "itg");

    /* An earlier tool has wrapped `print` already. */
    lua_pushglobaltable(lua);
    if (lua_getfield(lua, -1, "print") == LUA_TFUNCTION && lua_tocfunction(lua, -1) != print) {
        lua_pop(lua, 1);
        itg_lua_wrap(lua, LUA_GNAME, wrappers);
    }
    lua_settop(lua, top);
}
