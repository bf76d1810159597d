/* itg.play_sound, and the methods of node.sound. */
#include "integral/sound.h"

#include "core/base/hash.h"
#include "runtime/script/binding.h"
#include "runtime/script/convert.h"
#include "runtime/script/values.h"

/* The choice leaves the World's generator alone, so that adding a sound changes nothing else in a game. */
static const char *check_file(lua_State *lua, itg_world *world) {
    if (!lua_istable(lua, 1))
        return luaL_checkstring(lua, 1);

    lua_Integer count = itg_lua_length(lua, 1);
    luaL_argcheck(lua, count > 0, 1, "the list of files is empty");
    uint64_t choice = itg_scramble((uint64_t)itg_world_tick(world) + 1) % (uint64_t)count;
    luaL_argcheck(lua, lua_geti(lua, 1, (lua_Integer)choice + 1) == LUA_TSTRING, 1, "expected a list of files");
    return lua_tostring(lua, -1);
}

/* The options are the fields of `sound`, and `at`. */
static itg_sound check_options(lua_State *lua, itg_world *world, const char *file) {
    itg_sound sound = itg_sound_from(world, file);
    if (lua_isnil(lua, 2))
        return sound;

    itg_error error;
    luaL_checktype(lua, 2, LUA_TTABLE);
    json_t *options = itg_lua_check_json(lua, 2, "options");
    json_object_del(options, "at");
    if (!itg_component_decode(itg_world_store(world), &itg_sound_type, options, ITG_STRICT, &sound, &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_lua_release(lua);

    if (sound.loop)
        itg_lua_fail(lua, "itg.play_sound plays once; for a loop, give a node a `sound` with loop = true");
    sound.file = itg_intern(world, file);
    return sound;
}

static int play_sound(lua_State *lua) {
    lua_settop(lua, 2);
    itg_world *world = itg_lua_world_to_change(lua);
    itg_sound sound = check_options(lua, world, check_file(lua, world));

    if (lua_isnil(lua, 2) || lua_getfield(lua, 2, "at") == LUA_TNIL)
        itg_play_sound(world, &sound);
    else if (itg_lua_to_node(lua, -1))
        itg_play_sound_on(world, &sound, itg_lua_check_node(lua, lua_gettop(lua)));
    else
        itg_play_sound_at(world, &sound, itg_lua_check_vec3(lua, lua_gettop(lua)));
    return 0;
}

static int play(lua_State *lua) {
    itg_sound_play(itg_lua_world_to_change(lua), itg_lua_check_component(lua, 1, &itg_sound_type));
    return 0;
}

static int stop(lua_State *lua) {
    itg_sound_stop(itg_lua_world_to_change(lua), itg_lua_check_component(lua, 1, &itg_sound_type));
    return 0;
}

void itg_lua_open_sound(lua_State *lua) {
    itg_lua_add_methods(lua, &itg_sound_type, (const luaL_Reg[]){{"play", play}, {"stop", stop}, {NULL, NULL}});
    itg_lua_add_functions(lua, (const luaL_Reg[]){{"play_sound", play_sound}, {NULL, NULL}});
}
