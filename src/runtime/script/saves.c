/* itg.saves, and the scripts' part in a slot. */
#include "sim/game/saves.h"
#include "core/base/text.h"
#include "runtime/script/convert.h"
#include "runtime/script/kept_data.h"
#include "runtime/script/modules.h"
#include "runtime/script/results.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "sim/game/slot_file.h"

/* ---- Calls ---- */

static const char *check_slot(lua_State *lua, const char *otherwise) {
    size_t length;
    itg_error error;
    const char *name = otherwise ? luaL_optlstring(lua, 1, otherwise, &length) : luaL_checklstring(lua, 1, &length);
    if (!itg_slot_name_check(length == strlen(name) ? name : "", &error))
        itg_lua_fail(lua, "%s", error.message);
    return name;
}

static int save(lua_State *lua) {
    itg_save_game(itg_lua_world_to_change(lua), check_slot(lua, ITG_AUTOMATIC_SLOT), NULL);
    return 0;
}

static int load(lua_State *lua) {
    itg_error error;
    itg_load_result result = itg_load_game(itg_lua_world_to_change(lua), check_slot(lua, ITG_AUTOMATIC_SLOT), &error);
    lua_pushboolean(lua, result != ITG_NOT_LOADED);
    lua_pushstring(lua, result == ITG_LOADED ? NULL : error.message);
    return 2;
}

static int erase(lua_State *lua) {
    itg_erase_slot(itg_lua_world_to_change(lua), check_slot(lua, NULL), NULL);
    return 0;
}

static int new_game(lua_State *lua) {
    itg_new_game(itg_lua_world_to_change(lua));
    return 0;
}

static int list(lua_State *lua) {
    enum { MOST_LISTED = 1000 };
    itg_slot *slots = lua_newuserdatauv(lua, MOST_LISTED * sizeof *slots, 0);
    int count = itg_mini(itg_list_slots(itg_lua_world(lua), slots, MOST_LISTED), MOST_LISTED);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_newtable(lua);
        itg_lua_put_text(lua, "name", slots[i].name);
        itg_lua_put_text(lua, "level", slots[i].level);
        itg_lua_put_text(lua, "summary", slots[i].summary);
        itg_lua_put_text(lua, "date", slots[i].date);
        itg_lua_put_number(lua, "played", slots[i].played);
        itg_lua_put_flag(lua, "damaged", slots[i].damaged);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int set_summary(lua_State *lua) {
    const char *summary = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, itg_is_utf8(summary, strlen(summary)), 1, "it must be UTF-8");
    itg_set_save_summary(itg_lua_world_to_change(lua), summary);
    return 0;
}

static int time_played(lua_State *lua) {
    lua_pushnumber(lua, itg_time_played(itg_lua_world(lua)));
    return 1;
}

static int problem(lua_State *lua) {
    lua_pushstring(lua, itg_save_problem(itg_lua_world(lua)));
    return 1;
}

/* ---- itg.state ---- */

static void run(itg_world *world, lua_CFunction function, void *context) {
    itg_error error;
    if (!itg_machine_run(itg_machine_of(world), ITG_LUA_PLAY, function, context, &error))
        itg_world_fail(world, "%s\n  in a saved game", error.message);
}

static int encode_state(lua_State *lua) {
    json_t **state = lua_touserdata(lua, 1);
    *state = json_incref(itg_lua_encode_kept(lua, itg_lua_push_slot(lua, ITG_LUA_SHARED)));
    itg_lua_release(lua);
    return 0;
}

static json_t *write_state(itg_world *world) {
    json_t *state = NULL;
    run(world, encode_state, (void *)&state);
    return state;
}

static int decode_state(lua_State *lua) {
    const json_t *state = lua_touserdata(lua, 1);
    itg_lua_clear(lua, itg_lua_push_slot(lua, ITG_LUA_SERVICES));
    itg_lua_clear(lua, itg_lua_push_slot(lua, ITG_LUA_SHARED));
    if (state)
        itg_lua_decode_kept(lua, -1, state);
    return 0;
}

static void read_state(itg_world *world, const json_t *state) {
    run(world, decode_state, (void *)state);
}

typedef struct {
    const char *script, *level;
    int version;
    itg_blob new_level;
} migration;

static int call_migrate(lua_State *lua) {
    migration *m = lua_touserdata(lua, 1);
    lua_newtable(lua);
    int slot = lua_gettop(lua);
    itg_lua_put_text(lua, "level", m->level);
    lua_pushinteger(lua, m->version);
    lua_setfield(lua, slot, "version");
    itg_lua_push_slot(lua, ITG_LUA_SHARED_VIEW);
    lua_setfield(lua, slot, "state");

    itg_lua_push_module(lua, m->script);
    if (!lua_istable(lua, -1) || lua_getfield(lua, -1, "migrate") != LUA_TFUNCTION)
        itg_lua_fail(lua, "%s:1: the file must return a table with a function `migrate`", m->script);
    lua_pushvalue(lua, slot);
    lua_call(lua, 1, 0);

    if (lua_getfield(lua, slot, "level") != LUA_TSTRING)
        itg_lua_fail(lua, "%s:1: `migrate` must leave the name of a level in save.level", m->script);
    m->new_level = itg_intern(itg_lua_machine(lua)->world, lua_tostring(lua, -1));
    return 0;
}

static itg_blob migrate(itg_world *world, const char *script, int version, const char *level) {
    migration m = {script, level, version};
    run(world, call_migrate, &m);
    return m.new_level;
}

void itg_lua_open_saves(lua_State *lua) {
    static const itg_state_keeper keeper = {write_state, read_state, migrate};
    static const luaL_Reg functions[] = {
        {"save", save},
        {"load", load},
        {"erase", erase},
        {"new_game", new_game},
        {"list", list},
        {"set_summary", set_summary},
        {"time_played", time_played},
        {"problem", problem},
        {NULL, NULL},
    };
    itg_lua_add_group(lua, "saves", functions);
    itg_provide(itg_lua_machine(lua)->world, "shared state", (void *)&keeper);
}
