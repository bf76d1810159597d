/* A persistent behaviour's `self`, as text, while its sector is dormant. It is then no part of Lua's state, so it costs
 * a tick nothing. */
#include "runtime/script/keeping.h"

#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/kept_data.h"
#include "runtime/script/script.h"

typedef struct {
    itg_node node;
    itg_blob text;
} keeping;

static int write_self(lua_State *lua) {
    keeping *request = lua_touserdata(lua, 1);
    if (!itg_lua_find_behaviour(lua, request->node))
        return 0;

    request->text = itg_stored_json(itg_lua_machine(lua)->world, json_incref(itg_lua_encode_kept(lua, -1)));
    itg_lua_release(lua);
    return 0;
}

static int read_self(lua_State *lua) {
    const keeping *request = lua_touserdata(lua, 1);
    itg_bytes text = itg_store_get(itg_world_store(itg_lua_machine(lua)->world), request->text);
    itg_lua_push_behaviour(lua, request->node);
    if (lua_isnil(lua, -1))
        return 0;

    itg_lua_decode_kept(lua, 2, itg_lua_hold(lua, itg_json_parse("", text.data, text.size, NULL)));
    itg_lua_release(lua);
    return 0;
}

static void run(itg_world *world, lua_CFunction function, keeping *request) {
    itg_error error;
    if (!itg_machine_run(itg_machine_of(world), ITG_LUA_PLAY, function, request, &error))
        itg_world_fail(world, "%s\n  in the persistent node '%s'", error.message, itg_node_name(world, request->node));
}

static itg_blob keep(itg_world *world, itg_node node) {
    keeping request = {node};
    if (itg_get(world, node, &itg_script_type))
        run(world, write_self, &request);
    return request.text;
}

/* `start` sets timers and subscriptions going again. It may read what was kept, but cannot undo it. */
static void resume(itg_world *world, itg_node node, itg_blob kept) {
    run(world, read_self, &(keeping){node, kept});
    itg_start_now(world, node);
    run(world, read_self, &(keeping){node, kept});
}

const itg_behaviour_keeper itg_lua_keeper = {keep, resume, itg_is_kept_data};
