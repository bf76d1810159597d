#include "runtime/script/behaviour.h"

#include "runtime/script/convert.h"
#include "runtime/script/freeze.h"
#include "runtime/script/messages.h"
#include "runtime/script/modules.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

enum { MOST_ANCESTORS = 32 };

/* Its address is the key under which a class holds its file's path. */
static const char file_key = 0;

/* ---- Classes ---- */

static int add_to_self(lua_State *lua) {
    itg_lua_check_storable(lua, "self", 2, 3);
    lua_rawset(lua, 1);
    return 0;
}

/* A behaviour may inherit through __index. One flat table is quicker, and runs no code when it is read. */
static void add_inherited(lua_State *lua, int module, int methods, int depth) {
    int contents = itg_lua_push_contents(lua, module);
    if (depth < MOST_ANCESTORS && lua_checkstack(lua, LUA_MINSTACK) &&
        luaL_getmetafield(lua, contents, "__index") == LUA_TTABLE)
        add_inherited(lua, contents + 1, methods, depth + 1);
    itg_lua_copy_into(lua, contents, methods);
    lua_settop(lua, contents - 1);
}

/* Returns the index of the plain table that it pushes. */
static int push_props_of(lua_State *lua, int class) {
    int top = lua_gettop(lua);
    lua_getfield(lua, class, "__index");
    if (lua_getfield(lua, -1, "props") != LUA_TTABLE)
        lua_newtable(lua);
    itg_lua_push_contents(lua, -1);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
    return top + 1;
}

static void check_props(lua_State *lua, int class, const char *path) {
    int props = push_props_of(lua, class);
    for (lua_pushnil(lua); lua_next(lua, props); lua_pop(lua, 1))
        if (lua_type(lua, -2) != LUA_TSTRING || strcmp(lua_tostring(lua, -2), "node") == 0)
            itg_lua_fail(lua, "%s:1: each prop needs a name, and one other than 'node'", path);
    lua_pop(lua, 1);
}

void itg_lua_make_class(lua_State *lua, int index, const char *path) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    int class = lua_gettop(lua), methods = class + 1;
    lua_newtable(lua);
    itg_lua_copy_into(lua, itg_lua_push_slot(lua, ITG_LUA_BASE_METHODS), methods);
    lua_pop(lua, 1);
    add_inherited(lua, index, methods, 0);

    lua_setfield(lua, class, "__index");
    lua_pushcfunction(lua, add_to_self);
    lua_setfield(lua, class, "__newindex");
    lua_pushboolean(lua, false);
    lua_setfield(lua, class, "__metatable");
    lua_pushstring(lua, path);
    lua_rawsetp(lua, class, &file_key);

    itg_lua_name_constant(lua, class, lua_pushfstring(lua, "%s:behaviour", path));
    itg_lua_push_slot(lua, ITG_LUA_CLASSES);
    lua_pushvalue(lua, class);
    lua_setfield(lua, -2, path);
    lua_settop(lua, class - 1);
}

static int push_class(lua_State *lua, const char *file) {
    itg_path path = itg_path_join(".", file);
    itg_lua_push_module(lua, path.text);
    itg_lua_push_slot(lua, ITG_LUA_CLASSES);
    if (lua_getfield(lua, -1, path.text) == LUA_TNIL)
        itg_lua_fail(lua, "%s:1: a behaviour's file must end by returning a table of its methods", path.text);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    check_props(lua, lua_gettop(lua), path.text);
    return lua_gettop(lua);
}

void itg_lua_push_declared_props(lua_State *lua, const char *path) {
    push_props_of(lua, push_class(lua, path));
    lua_remove(lua, -2);
}

/* ---- Copies ---- */

/* Swaps the value at the top of the stack for its copy. A new one is empty, and waits in the queue to be filled. */
static void take_copy(lua_State *lua, int copies, int queue) {
    if (!lua_istable(lua, -1) || itg_lua_behaviour_node(lua, -1).slot)
        return;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, copies) == LUA_TNIL) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, queue, (lua_Integer)lua_rawlen(lua, queue) + 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, copies);
    }
    lua_remove(lua, -2);
}

void itg_lua_push_copy(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushvalue(lua, index);
    int result = lua_gettop(lua), copies = result + 1, queue = result + 2, copy = result + 4, contents = result + 5;
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, result);
    take_copy(lua, copies, queue);
    lua_replace(lua, result);

    for (int i = 1; lua_rawgeti(lua, queue, i) != LUA_TNIL; i++, lua_settop(lua, queue)) {
        lua_pushvalue(lua, -1);
        lua_rawget(lua, copies);
        itg_lua_push_readable_contents(lua, -2);
        for (lua_pushnil(lua); lua_next(lua, contents);) {
            take_copy(lua, copies, queue);
            if (itg_lua_behaviour_file(lua, -1))
                itg_lua_lend(lua);
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, copy);
        }
        if (lua_getmetatable(lua, contents))
            lua_setmetatable(lua, copy);
    }
    lua_settop(lua, result);
}

/* ---- Props ---- */

/* Sets self[key] from JSON, or to its default for NULL. */
static void set_prop(lua_State *lua, int self, int declared, const char *key, const json_t *value) {

    lua_pushstring(lua, key);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, declared);
    if (value && !json_is_null(value))
        itg_lua_push_json(lua, value, lua_gettop(lua));
    else
        itg_lua_push_copy(lua, -1);
    lua_remove(lua, -2);
    lua_rawset(lua, self);
}

static const json_t *parse_props(lua_State *lua, itg_blob props) {
    return props ? itg_store_derive(itg_world_store(itg_lua_machine(lua)->world), props, &itg_as_json, NULL) : NULL;
}

void itg_lua_apply_props(lua_State *lua, itg_blob old_props, itg_blob new_props) {
    const json_t *before = parse_props(lua, old_props), *after = parse_props(lua, new_props);
    int self = lua_gettop(lua);
    lua_getmetatable(lua, self);
    int declared = push_props_of(lua, self + 1);

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)before, key, value)
        if (!json_object_get(after, key))
            set_prop(lua, self, declared, key, NULL);
    json_object_foreach ((json_t *)after, key, value)
        if (!itg_json_equal(value, json_object_get(before, key)))
            set_prop(lua, self, declared, key, value);
    lua_settop(lua, self);
}

/* A prop follows its default while it still has that value and its node gives it no other. */
static bool follows_default(lua_State *lua, int self, int old_defaults, const char *key, const json_t *authored) {
    lua_pushstring(lua, key);
    bool is_table = lua_rawget(lua, self) == LUA_TTABLE;
    lua_pushstring(lua, key);
    lua_rawget(lua, old_defaults);
    bool follows = !is_table && !json_object_get(authored, key) && lua_compare(lua, -1, -2, LUA_OPEQ);
    lua_pop(lua, 2);
    return follows;
}

/* `self` is at the top of the stack. The defaults are at the two indices. */
static void take_defaults(lua_State *lua, int old_defaults, int defaults, itg_blob props) {
    int self = lua_gettop(lua);
    const json_t *authored = parse_props(lua, props);
    for (lua_pushnil(lua); lua_next(lua, defaults); lua_pop(lua, 1)) {
        if (follows_default(lua, self, old_defaults, lua_tostring(lua, -2), authored))
            set_prop(lua, self, defaults, lua_tostring(lua, -2), NULL);
    }
}

void itg_lua_renew_props(lua_State *lua) {
    const itg_world *world = itg_lua_machine(lua)->world;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    int behaviours = itg_lua_push_slot(lua, ITG_LUA_BEHAVIOURS), self = behaviours + 2;
    for (lua_pushnil(lua); lua_next(lua, behaviours); lua_settop(lua, self - 1)) {
        const itg_script *script = itg_get(world, itg_lua_behaviour_node(lua, self), &itg_script_type);
        if (!script)
            continue;
        lua_getmetatable(lua, self);
        int old_defaults = push_props_of(lua, self + 1);
        int defaults = push_props_of(lua, push_class(lua, itg_lua_behaviour_file(lua, self)));
        lua_pushvalue(lua, self);
        take_defaults(lua, old_defaults, defaults, script->props);
    }
    lua_pop(lua, 1);
}

/* ---- Each node's self ---- */

bool itg_lua_find_behaviour(lua_State *lua, itg_node node) {
    itg_lua_push_slot(lua, ITG_LUA_BEHAVIOURS);
    lua_rawgeti(lua, -1, itg_lua_node_key(node));
    lua_remove(lua, -2);
    bool found = itg_lua_behaviour_file(lua, -1);
    lua_pop(lua, !found);
    return found;
}

void itg_lua_push_fresh_self(lua_State *lua, itg_node node) {
    const itg_world *world = itg_lua_machine(lua)->world;
    const itg_script *script = itg_get(world, node, &itg_script_type);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    int self = lua_gettop(lua), class = push_class(lua, itg_text(world, script->file));
    itg_lua_push_node(lua, node);
    lua_setfield(lua, self, "node");
    lua_pushvalue(lua, class);
    lua_setmetatable(lua, self);

    int defaults = push_props_of(lua, class);
    lua_newtable(lua);
    lua_pushvalue(lua, self);
    take_defaults(lua, defaults + 1, defaults, 0);
    lua_settop(lua, self);
    itg_lua_apply_props(lua, 0, script->props);
}

static void push_new_behaviour(lua_State *lua, itg_node node) {
    itg_lua_world_to_change(lua);
    itg_lua_push_fresh_self(lua, node);
    itg_lua_push_slot(lua, ITG_LUA_BEHAVIOURS);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, itg_lua_node_key(node));
    lua_pop(lua, 1);
}

void itg_lua_push_behaviour(lua_State *lua, itg_node node) {
    if (itg_lua_find_behaviour(lua, node))
        return;
    const itg_machine *machine = itg_lua_machine(lua);
    const itg_script *script = itg_get(machine->world, node, &itg_script_type);
    if (script && script->file && machine->mode != ITG_LUA_DRAW)
        push_new_behaviour(lua, node);
    else
        lua_pushnil(lua);
}

void itg_lua_retire_behaviour(lua_State *lua, itg_node node) {
    int top = lua_gettop(lua);
    if (!itg_lua_find_behaviour(lua, node))
        return;
    lua_pushinteger(lua, itg_lua_node_key(node));
    lua_insert(lua, -2);
    itg_lua_file_under(lua, ITG_LUA_RETIRED, top + 1);
    lua_pushnil(lua);
    itg_lua_file_under(lua, ITG_LUA_BEHAVIOURS, top + 1);
    lua_settop(lua, top);
}

const char *itg_lua_behaviour_file(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index))
        return NULL;
    lua_rawgetp(lua, -1, &file_key);
    const char *file = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return file;
}

itg_node itg_lua_behaviour_node(lua_State *lua, int index) {
    int self = itg_lua_push_contents(lua, index);
    const itg_node *node = NULL;
    if (itg_lua_behaviour_file(lua, self)) {
        lua_getfield(lua, self, "node");
        node = itg_lua_to_node(lua, -1);
    }
    itg_node live = node && itg_lua_find_behaviour(lua, *node) && lua_rawequal(lua, self, -1) ? *node : ITG_NO_NODE;
    lua_settop(lua, self - 1);
    return live;
}

itg_node itg_lua_check_behaviour(lua_State *lua, int index) {
    itg_node node = itg_lua_behaviour_node(lua, index);
    if (!node.slot)
        itg_lua_fail(lua, itg_lua_behaviour_file(lua, index)
                              ? "the behaviour has ended, as its node was destroyed or its script removed"
                              : "expected a behaviour; call its methods with a colon, as in self:after(1, \"open\")");
    return node;
}

const char *itg_lua_check_method(lua_State *lua, int self, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        itg_lua_fail(lua,
                     "a callback cannot be a %s, as state must be plain data; give a method's name instead, as "
                     "in self:after(0.5, \"open\")",
                     itg_lua_type_name(lua, index));

    const char *name = lua_tostring(lua, index), *file = itg_lua_behaviour_file(lua, self);
    luaL_argexpected(lua, file, self, "behaviour");
    luaL_getmetafield(lua, self, "__index");
    int methods = lua_gettop(lua);
    if (lua_getfield(lua, methods, name) != LUA_TFUNCTION)
        itg_lua_fail_unknown(lua, lua_pushfstring(lua, "%s has no method", file), index, methods);
    lua_pop(lua, 2);
    return name;
}
