#include "runtime/script/convert.h"

#include "core/base/text.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

enum { DEEPEST = 100 };

/* ---- Boxes ---- */

static int empty_box(lua_State *lua) {
    json_t **box = lua_touserdata(lua, 1);
    json_decref(*box);
    *box = NULL;
    return 0;
}

json_t *itg_lua_hold(lua_State *lua, json_t *json) {
    *(json_t **)lua_newuserdatauv(lua, sizeof json, 0) = json;
    if (luaL_newmetatable(lua, "JSON")) {
        lua_pushcfunction(lua, empty_box);
        lua_setfield(lua, -2, "__gc");
    }
    lua_setmetatable(lua, -2);
    return json;
}

void itg_lua_release(lua_State *lua) {
    lua_pushcfunction(lua, empty_box);
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
}

/* ---- To JSON ---- */

/* A step of the way to a value, kept on C's stack for messages. */
typedef struct trail {
    const struct trail *before;
    const char *key; /* or NULL for an item of a list */
    int item, depth;
} trail;

static void print_trail(const trail *at, char *text, size_t size) {
    if (at->before)
        print_trail(at->before, text, size);

    size_t used = strlen(text);
    if (at->key)
        snprintf(text + used, size - used, "%s%s", used > 0 ? "." : "", at->key);
    else
        snprintf(text + used, size - used, "[%d]", at->item);
}

_Noreturn static void refuse(lua_State *lua, const trail *at, const char *complaint) {
    char path[200] = "";
    print_trail(at, path, sizeof path);
    itg_lua_fail(lua, "%s: %s", *path ? path : "the table", complaint);
}

static json_t *list_of(const itg_lua_tuple *tuple) {
    json_t *list = json_array();
    for (int i = 0; i < tuple->form->count; i++)
        json_array_append_new(list, isfinite(tuple->at[i]) ? json_real(tuple->at[i]) : json_null());
    return list;
}

static json_t *link_to(const itg_world *world, itg_node node) {
    json_t *link = itg_link_encode(itg_link_to(world, node));
    return json_is_null(link) ? json_pack("{s:n}", "node") : link;
}

json_t *itg_lua_scalar_json(lua_State *lua, int index) {
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
    case LUA_TNONE:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                         : json_real(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return json_stringn(lua_tostring(lua, index), lua_rawlen(lua, index));
    default:
        if (kind == ITG_LUA_NODE)
            return link_to(itg_lua_machine(lua)->world, *itg_lua_to_node(lua, index));
        return kind <= ITG_LUA_RECT ? list_of(lua_touserdata(lua, index)) : NULL;
    }
}

static const char *why_not(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER)
        return lua_pushfstring(lua, "must be a finite number, not %s", itg_lua_push_text(lua, index));
    if (lua_type(lua, index) == LUA_TSTRING)
        return "must be UTF-8 text";
    return lua_pushfstring(lua, "cannot be a %s; use plain data, such as a method's name",
                           itg_lua_type_name(lua, index));
}

static bool is_finite(const itg_lua_tuple *tuple) {
    return isfinite(tuple->at[0]) && isfinite(tuple->at[1]) && isfinite(tuple->at[2]) && isfinite(tuple->at[3]);
}

static void add_value(lua_State *lua, json_t *container, const trail *at);

static void add_members(lua_State *lua, json_t *container, int table, const trail *at) {
    int length = (int)itg_lua_run_length(lua, table), count = itg_lua_push_keys(lua, table, length);
    for (int i = 1; i <= length; i++) {
        lua_rawgeti(lua, table, i);
        add_value(lua, container, &(trail){at, NULL, i, at->depth + 1});
    }
    for (int i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, table + 1, i) != LUA_TSTRING || length > 0)
            refuse(lua, at, "must be either a list with no gaps, or a table whose keys are all strings");
        const char *key = lua_tostring(lua, -1);
        if (!itg_is_utf8(key, strlen(key)))
            refuse(lua, at, "has a key that is not UTF-8 text");
        lua_rawget(lua, table);
        add_value(lua, container, &(trail){at, key, 0, at->depth + 1});
    }
}

/* Pops a value into a container. It is put there before it is filled, so that an error leaks nothing. */
static void add_value(lua_State *lua, json_t *container, const trail *at) {
    int top = lua_gettop(lua);
    if (at->depth > DEEPEST || !lua_checkstack(lua, LUA_MINSTACK))
        refuse(lua, at, "is nested too deeply, or contains itself");
    if (itg_lua_kind_of(lua, top) <= ITG_LUA_RECT && !is_finite(lua_touserdata(lua, top)))
        refuse(lua, at, "must hold finite numbers");

    int value = itg_lua_push_contents(lua, top);
    json_t *json = itg_lua_scalar_json(lua, value);
    if (lua_istable(lua, value))
        json = itg_lua_run_length(lua, value) > 0 ? json_array() : json_object();
    if (!json)
        refuse(lua, at, why_not(lua, value));

    if (json_is_object(container))
        json_object_set_new(container, at->key, json);
    else
        json_array_append_new(container, json);
    if (lua_istable(lua, value))
        add_members(lua, json, value, at);
    lua_settop(lua, top - 1);
}

json_t *itg_lua_check_json(lua_State *lua, int index, const char *name) {
    index = lua_absindex(lua, index);
    json_t *wrapper = itg_lua_hold(lua, json_array());
    lua_pushvalue(lua, index);
    add_value(lua, wrapper, &(trail){.key = name});
    return json_array_get(wrapper, 0);
}

/* ---- From JSON ---- */

static void push_number(lua_State *lua, const json_t *json, int like) {
    lua_Integer whole;
    double number = json_number_value(json);
    bool wants_integer = like && lua_isinteger(lua, like);
    bool wants_float = like && !wants_integer && lua_type(lua, like) == LUA_TNUMBER;

    if (json_is_integer(json) && !wants_float)
        lua_pushinteger(lua, json_integer_value(json));
    else if (wants_integer && number == floor(number) && lua_numbertointeger(number, &whole))
        lua_pushinteger(lua, whole);
    else
        lua_pushnumber(lua, number);
}

/* The key is at the top of the stack, and the table below it. */
static void set_member(lua_State *lua, const json_t *member, int like) {
    if (like && lua_istable(lua, like)) {
        int contents = itg_lua_push_contents(lua, like);
        lua_pushvalue(lua, contents - 1);
        if (lua_rawget(lua, contents) == LUA_TNIL)
            lua_rawgeti(lua, contents, 1); /* a longer list goes on as it began */
        itg_lua_push_json(lua, member, lua_gettop(lua));
        lua_replace(lua, contents);
        lua_settop(lua, contents);
    } else {
        itg_lua_push_json(lua, member, 0);
    }
    lua_rawset(lua, -3);
}

static void push_container(lua_State *lua, const json_t *json, int like) {
    size_t index;
    const char *key;
    json_t *member;
    lua_createtable(lua, (int)json_array_size(json), (int)json_object_size(json));
    json_array_foreach (json, index, member) {
        lua_pushinteger(lua, (lua_Integer)index + 1);
        set_member(lua, member, like);
    }
    json_object_foreach ((json_t *)json, key, member) {
        lua_pushstring(lua, key);
        set_member(lua, member, like);
    }

    double numbers[4] = {0, 0, 0, 1};
    itg_lua_kind kind = like ? itg_lua_kind_of(lua, like) : ITG_LUA_OTHER;
    if (kind <= ITG_LUA_RECT && itg_lua_to_tuple(lua, -1, kind, numbers)) {
        lua_pop(lua, 1);
        itg_lua_push_tuple(lua, kind, numbers);
    }
}

void itg_lua_push_json(lua_State *lua, const json_t *json, int like) {
    itg_link link;
    luaL_checkstack(lua, 8, "the data is nested too deeply");
    if (!json || json_is_null(json))
        lua_pushnil(lua);
    else if (json_is_boolean(json))
        lua_pushboolean(lua, json_is_true(json));
    else if (json_is_number(json))
        push_number(lua, json, like);
    else if (json_is_string(json))
        lua_pushlstring(lua, json_string_value(json), json_string_length(json));
    else if (json_object_size(json) == 1 && json_is_null(json_object_get(json, "node")))
        itg_lua_push_handle(lua, ITG_NO_NODE);
    else if (itg_link_decode(json, &link))
        itg_lua_push_handle(lua, itg_follow(itg_lua_machine(lua)->world, link));
    else
        push_container(lua, json, like);
}
