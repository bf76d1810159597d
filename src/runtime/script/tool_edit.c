/* itg.edit: the Document's commands, for tools. */
#include "runtime/script/convert.h"
#include "runtime/script/library.h"
#include "runtime/script/spawning.h"
#include "runtime/script/tool_state.h"
#include "runtime/script/values.h"

/* Undo gives a node a new handle. Remembering its id lets a tool go on editing through the old one. */
static itg_id id_of(lua_State *lua, itg_node node) {
    itg_tool *tool = itg_lua_check_tool(lua);
    if (!node.slot)
        return 0;

    itg_map_entry *known = itg_map_put(&tool->ids, (uint64_t)itg_lua_node_key(node));
    if (itg_alive(tool->engine->world, node))
        known->number = (int64_t)itg_node_id(tool->engine->world, node);
    else if (!known->number)
        itg_lua_fail(lua, "the node has been destroyed; check node.alive first");
    if (!known->number)
        itg_lua_fail(lua, "the node was spawned in play, so it is not part of the level; make it with itg.edit.add");
    return (itg_id)known->number;
}

static itg_id check_id(lua_State *lua, int index) {
    const itg_node *node = itg_lua_to_node(lua, index);
    return id_of(lua, node && node->slot ? *node : itg_lua_check_node(lua, index));
}

static itg_document *begin(lua_State *lua) {
    return itg_lua_yield_floor(lua)->engine->document;
}

/* Brings the World up to date, and raises the error if the command was refused. */
static int finish(lua_State *lua, bool done, const itg_error *error) {
    itg_engine_sync(itg_lua_check_tool(lua)->engine);
    itg_lua_take_floor(lua);
    if (!done)
        itg_lua_fail(lua, "%s", error->message);
    return 0;
}

static int add(lua_State *lua) {
    itg_error error;
    itg_node parent;
    const json_t *description = itg_lua_check_description(lua, &parent);
    itg_id parent_id = id_of(lua, parent), id = itg_document_add(begin(lua), parent_id, description, &error);
    itg_lua_release(lua);
    finish(lua, id, &error);

    itg_node node = itg_node_with_id(itg_lua_world(lua), id);
    id_of(lua, node);
    itg_lua_push_node(lua, node);
    return 1;
}

static int set(lua_State *lua) {
    itg_error error;
    itg_id id = check_id(lua, 1);
    const char *path = luaL_checkstring(lua, 2);
    if (strcmp(path, "sector") == 0) {
        const char *name = luaL_checkstring(lua, 3);
        return finish(lua, itg_document_set_sector(begin(lua), id, name, &error), &error);
    }
    if (strcmp(path, "parent") == 0) {
        itg_id parent = lua_isnoneornil(lua, 3) ? 0 : check_id(lua, 3);
        return finish(lua, itg_document_move(begin(lua), id, parent, 0, &error), &error);
    }

    lua_settop(lua, 3);
    const json_t *value = itg_lua_check_json(lua, 3, path);
    bool done = itg_document_set(begin(lua), id, path, json_is_null(value) ? NULL : value, &error);
    itg_lua_release(lua);
    return finish(lua, done, &error);
}

static int set_setting(lua_State *lua) {
    itg_error error;
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    const json_t *value = itg_lua_check_json(lua, 2, name);
    bool done = itg_document_set_setting(begin(lua), name, json_is_null(value) ? NULL : value, &error);
    itg_lua_release(lua);
    return finish(lua, done, &error);
}

static int on_node(lua_State *lua, bool (*command)(itg_document *document, itg_id id, itg_error *error)) {
    itg_error error;
    itg_id id = check_id(lua, 1);
    return finish(lua, command(begin(lua), id, &error), &error);
}

static int remove_node(lua_State *lua) {
    return on_node(lua, itg_document_remove);
}

static int apply_to_prefab(lua_State *lua) {
    return on_node(lua, itg_document_apply_to_prefab);
}

static int unpack(lua_State *lua) {
    return on_node(lua, itg_document_unpack);
}

static int make_prefab(lua_State *lua) {
    itg_error error;
    itg_id id = check_id(lua, 1);
    const char *path = luaL_checkstring(lua, 2);
    return finish(lua, itg_document_make_prefab(begin(lua), id, path, &error), &error);
}

static int revert(lua_State *lua) {
    itg_error error;
    itg_id id = check_id(lua, 1);
    const char *path = luaL_optstring(lua, 2, NULL);
    return finish(lua, itg_document_revert(begin(lua), id, path, &error), &error);
}

static int overridden(lua_State *lua) {
    const itg_document *document = itg_lua_check_tool(lua)->engine->document;
    lua_pushboolean(lua, itg_document_overridden(document, check_id(lua, 1), luaL_optstring(lua, 2, NULL)));
    return 1;
}

static int travel(lua_State *lua, bool (*command)(itg_document *document)) {
    bool moved = command(begin(lua));
    finish(lua, true, NULL);
    lua_pushboolean(lua, moved);
    return 1;
}

static int undo(lua_State *lua) {
    return travel(lua, itg_document_undo);
}

static int redo(lua_State *lua) {
    return travel(lua, itg_document_redo);
}

static int save(lua_State *lua) {
    itg_error error;
    finish(lua, itg_document_save(begin(lua), &error), &error);
    lua_pushboolean(lua, true);
    return 1;
}

static int unsaved(lua_State *lua) {
    lua_pushboolean(lua, itg_document_unsaved(itg_lua_check_tool(lua)->engine->document));
    return 1;
}

static int add_command(lua_State *lua) {
    itg_tool *tool = itg_lua_check_tool(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    itg_lua_file_under(lua, ITG_LUA_COMMANDS, 1);

    itg_each (known, &tool->commands)
        if (strcmp(*known, name) == 0)
            return 0;
    itg_push(&tool->commands, itg_copy_text(name));
    return 0;
}

void itg_lua_push_edit(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"add", add},
        {"set", set},
        {"remove", remove_node},
        {"set_setting", set_setting},
        {"make_prefab", make_prefab},
        {"apply_to_prefab", apply_to_prefab},
        {"unpack", unpack},
        {"revert", revert},
        {"overridden", overridden},
        {"undo", undo},
        {"redo", redo},
        {"save", save},
        {"unsaved", unsaved},
        {"command", add_command},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    itg_lua_refuse_unknown_names(lua, "itg.edit");
}
