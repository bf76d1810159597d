/* Turning time back, and the scripts' part in a census. */
#include "integral/history.h"
#include "core/base/hash.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"
#include "sim/game/census.h"

enum { MOST_SURVIVORS = 256, DEEPEST_TABLE = 4, MOST_VALUES_HASHED = 4096, LARGEST_BUDGET = 2047 };

/* ---- Calls ---- */

static lua_Integer check_ticks(lua_State *lua) {
    lua_Integer ticks = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, ticks >= 0, 1, "the number of ticks cannot be negative");
    return ticks;
}

static int keep_past(lua_State *lua) {
    lua_Integer ticks = check_ticks(lua);
    itg_keep_past(itg_lua_world_to_change(lua), ticks);
    return 0;
}

static int past_ticks(lua_State *lua) {
    lua_pushinteger(lua, itg_past_ticks(itg_lua_world(lua)));
    return 1;
}

static int turn_back(lua_State *lua) {
    int count;
    lua_Integer ticks = check_ticks(lua);
    const itg_node *survivors = itg_lua_check_nodes(lua, 2, MOST_SURVIVORS, &count);
    itg_turn_back(itg_lua_world_to_change(lua), ticks, survivors, count);
    return 0;
}

static int set_history_budget(lua_State *lua) {
    float megabytes = itg_lua_check_float(lua, 1);
    luaL_argcheck(lua, megabytes >= 0 && megabytes <= LARGEST_BUDGET, 1, "a budget is from 0 to 2047 megabytes");
    itg_set_history_budget(itg_lua_world(lua), (size_t)(megabytes * (1 << 20)));
    return 0;
}

/* ---- Readings. Nothing here allocates in Lua, so nothing can raise an error. ---- */

static uint64_t hash_value(lua_State *lua, int index, int depth);

static uint64_t hash_number(double number) {
    uint64_t bits;
    memcpy(&bits, &(double){isnan(number) ? NAN : number}, sizeof bits);
    return bits;
}

static bool holds_more_than(lua_State *lua, int table, int most) {
    int top = lua_gettop(lua), count = 0;
    for (lua_pushnil(lua); count <= most && lua_next(lua, table); lua_pop(lua, 1))
        count++;
    lua_settop(lua, top);
    return count > most;
}

/* A sum, so that Lua's own order does not matter. A table with a metatable is a constant, or a behaviour, which has
 * readings of its own. The deeper a table lies the smaller it must be, so that cycles cost little. */
static uint64_t hash_table(lua_State *lua, int table, int depth) {
    if (lua_getmetatable(lua, table)) {
        lua_pop(lua, 1);
        return 0;
    }
    if (depth == DEEPEST_TABLE || holds_more_than(lua, table, MOST_VALUES_HASHED >> 3 * depth))
        return 0;

    uint64_t sum = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        uint64_t key = hash_value(lua, -2, DEEPEST_TABLE);
        sum += itg_hash_pair(key, hash_value(lua, -1, depth + 1));
    }
    return sum;
}

static uint64_t hash_own_value(lua_State *lua, int index) {
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    if (kind == ITG_LUA_OTHER)
        return 0;
    if (kind > ITG_LUA_RECT)
        return ((const itg_lua_handle *)lua_touserdata(lua, index))->node.slot;

    const itg_lua_tuple *tuple = lua_touserdata(lua, index);
    uint64_t hash = 0;
    for (int i = 0; i < tuple->form->count; i++)
        hash = itg_hash_pair(hash, hash_number(tuple->at[i]));
    return hash;
}

static uint64_t hash_value(lua_State *lua, int index, int depth) {
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return 1 + (uint64_t)lua_toboolean(lua, index);
    case LUA_TNUMBER:
        return hash_number(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return itg_hash(lua_tostring(lua, index), lua_rawlen(lua, index), 0);
    case LUA_TTABLE:
        return hash_table(lua, lua_absindex(lua, index), depth);
    default:
        return hash_own_value(lua, index);
    }
}

static void read_state(itg_world *world, itg_node node, itg_readings *readings) {
    lua_State *lua = itg_machine_of(world)->lua;
    if (!node.slot)
        itg_lua_push_slot(lua, ITG_LUA_SHARED);
    else if (!itg_lua_find_behaviour(lua, node))
        return;

    uint64_t others = 0;
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        uint64_t hash = hash_value(lua, -1, 0);
        if (lua_type(lua, -2) == LUA_TSTRING)
            itg_push(readings, (itg_reading){lua_tostring(lua, -2), hash});
        else
            others += itg_hash_pair(hash_value(lua, -2, DEEPEST_TABLE), hash);
    }
    if (others)
        itg_push(readings, (itg_reading){"[a key that is no name]", others});
    lua_pop(lua, 1);
}

void itg_lua_open_history(lua_State *lua) {
    static const itg_state_reader reader = {read_state};
    static const luaL_Reg functions[] = {
        {"keep_past", keep_past},
        {"past_ticks", past_ticks},
        {"turn_back", turn_back},
        {"set_history_budget", set_history_budget},
        {NULL, NULL},
    };
    itg_lua_add_functions(lua, functions);
    itg_provide(itg_lua_machine(lua)->world, "readings", (void *)&reader);
}
