/* The game as a whole: time, input, levels, services and the outbox. */
#include "runtime/script/behaviour.h"
#include "runtime/script/components.h"
#include "runtime/script/library.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

#include <inttypes.h>

/* ---- Time ---- */

static int tick(lua_State *lua) {
    lua_pushinteger(lua, itg_world_tick(itg_lua_world(lua)));
    return 1;
}

static int seconds(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    lua_pushnumber(lua, (double)itg_world_tick(world) / itg_world_settings(world)->tick_rate);
    return 1;
}

static int hash(lua_State *lua) {
    itg_error error;
    uint64_t value;
    if (!itg_world_hash(itg_lua_world(lua), &value, &error))
        itg_lua_fail(lua, "%s", error.message);

    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, value);
    lua_pushstring(lua, text);
    return 1;
}

static int running_slowly(lua_State *lua) {
    lua_pushboolean(lua, itg_world_input(itg_lua_world(lua))->signals & ITG_RUNNING_SLOWLY);
    return 1;
}

static int reseed(lua_State *lua) {
    itg_world_seed(itg_lua_world_to_change(lua), (uint64_t)luaL_checkinteger(lua, 1));
    return 0;
}

/* ---- Levels, settings and the outbox ---- */

static int level(lua_State *lua) {
    lua_pushstring(lua, itg_world_level(itg_lua_world(lua)));
    return 1;
}

static int load_level(lua_State *lua) {
    itg_load_level(itg_lua_world_to_change(lua), luaL_checkstring(lua, 1));
    return 0;
}

static int parameter(lua_State *lua) {
    const char *value = itg_parameter(itg_lua_world(lua), luaL_checkstring(lua, 1));
    lua_settop(lua, 2);
    if (value)
        lua_pushstring(lua, value);
    return 1;
}

static int settings(lua_State *lua) {
    const itg_settings *values = itg_world_settings(itg_lua_world(lua));
    lua_newtable(lua);
    for (int i = 0; i < itg_field_count(&itg_settings_type); i++) {
        const itg_field *field = itg_field_at(&itg_settings_type, i);
        if (field->type == ITG_DATA || field->type == ITG_CODED)
            continue;
        itg_lua_push_value(lua, field, itg_field_get(field, values));
        lua_setfield(lua, -2, field->name);
    }
    return 1;
}

static int quit(lua_State *lua) {
    lua_Integer status = luaL_optinteger(lua, 1, 0);
    luaL_argcheck(lua, status >= 0 && status <= UINT8_MAX, 1, "an exit status is from 0 to 255");
    itg_post(itg_lua_world_to_change(lua), "quit", "", (float)status);
    return 0;
}

static int skip_draw(lua_State *lua) {
    itg_post(itg_lua_world_to_change(lua), "skip_draw", "", 0);
    return 0;
}

static int set_fullscreen(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    itg_post(itg_lua_world_to_change(lua), "fullscreen", "", (float)lua_toboolean(lua, 1));
    return 0;
}

/* ---- Services ---- */

static int provide(lua_State *lua) {
    itg_lua_world_to_change(lua);
    luaL_checktype(lua, 1, LUA_TSTRING);
    lua_settop(lua, 2);
    itg_lua_check_storable(lua, "a service", 1, 2);
    itg_lua_expose_state(lua);
    itg_lua_file_under(lua, ITG_LUA_SERVICES, 1);
    return 0;
}

static int service(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    luaL_checktype(lua, 1, LUA_TSTRING);
    itg_lua_expose_state(lua);
    itg_lua_look_up(lua, ITG_LUA_SERVICES, 1);

    const itg_node *node = itg_lua_to_node(lua, -1);
    if ((node && !itg_alive(world, *node)) ||
        (itg_lua_behaviour_file(lua, -1) && !itg_lua_behaviour_node(lua, -1).slot))
        lua_pushnil(lua);
    itg_lua_lend(lua);
    return 1;
}

static int copy(lua_State *lua) {
    luaL_checkany(lua, 1);
    itg_lua_push_copy(lua, 1);
    return 1;
}

/* ---- Input ---- */

int itg_lua_check_player(lua_State *lua, int index) {
    lua_Integer player = luaL_optinteger(lua, index, 1);
    if (player < 1 || player > ITG_MAX_PLAYERS)
        itg_lua_fail(lua, "there is no player %lld; players count from 1 to %d", (long long)player, ITG_MAX_PLAYERS);
    return (int)player;
}

int itg_lua_check_action(lua_State *lua, int index) {
    itg_error error;
    int action = itg_action_find(itg_lua_world(lua), luaL_checkstring(lua, index), &error);
    if (action < 0)
        itg_lua_fail(lua, "%s", error.message);
    return action;
}

typedef struct {
    const itg_world *world;
    int player, action;
} control;

/* ([player,] action) */
static control check_control(lua_State *lua) {
    bool has_player = lua_type(lua, 1) == LUA_TNUMBER;
    int player = has_player ? itg_lua_check_player(lua, 1) : 1;
    if (!has_player && !lua_isnone(lua, 2))
        itg_lua_fail(lua, "the player comes before the action, as in itg.input.down(2, \"jump\")");
    return (control){itg_lua_world(lua), player, itg_lua_check_action(lua, 1 + has_player)};
}

static int value(lua_State *lua) {
    control c = check_control(lua);
    lua_pushnumber(lua, itg_action_value(c.world, c.player, c.action));
    return 1;
}

static int test_action(lua_State *lua, bool (*test)(const itg_world *world, int player, int action)) {
    control c = check_control(lua);
    lua_pushboolean(lua, test(c.world, c.player, c.action));
    return 1;
}

static int down(lua_State *lua) {
    return test_action(lua, itg_action_down);
}

static int pressed(lua_State *lua) {
    return test_action(lua, itg_action_pressed);
}

static int released(lua_State *lua) {
    return test_action(lua, itg_action_released);
}

static const itg_player_input *check_input(lua_State *lua) {
    return &itg_world_input(itg_lua_world(lua))->players[itg_lua_check_player(lua, 1) - 1];
}

static int pointer(lua_State *lua) {
    itg_lua_push_vec2(lua, check_input(lua)->pointer);
    return 1;
}

static int typed(lua_State *lua) {
    const itg_player_input *input = check_input(lua);
    lua_pushlstring(lua, input->text, strnlen(input->text, sizeof input->text));
    return 1;
}

static int joined(lua_State *lua) {
    int player = itg_lua_check_player(lua, 1);
    lua_pushboolean(lua, player == 1 || (itg_world_input(itg_lua_world(lua))->joined >> (player - 1) & 1));
    return 1;
}

void itg_lua_open_game(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"tick", tick},
        {"time", seconds},
        {"hash", hash},
        {"running_slowly", running_slowly},
        {"random", itg_lua_random},
        {"reseed", reseed},
        {"level", level},
        {"load_level", load_level},
        {"parameter", parameter},
        {"settings", settings},
        {"quit", quit},
        {"skip_draw", skip_draw},
        {"set_fullscreen", set_fullscreen},
        {"provide", provide},
        {"service", service},
        {"copy", copy},
        {NULL, NULL},
    };
    static const luaL_Reg input[] = {
        {"value", value},     {"down", down},  {"pressed", pressed}, {"released", released},
        {"pointer", pointer}, {"text", typed}, {"joined", joined},   {NULL, NULL},
    };
    itg_lua_add_functions(lua, functions);
    itg_lua_add_group(lua, "input", input);
}
