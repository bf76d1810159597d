/* A persistent behaviour's `self`, as text, while its sector is dormant. It is then no part of Lua's state, so it costs
 * a tick nothing.
 *
 * The text is a JSON list of tables, `self` first, which keeps aliasing and cycles. Each is a list of keys and values
 * in turn. A whole number, a string or a boolean stands for itself, and anything else is an object of one member. */
#include "runtime/script/keeping.h"

#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/script.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

typedef struct {
    itg_node node;
    itg_blob text;
} keeping;

/* Where both directions hold their tables by number, and writing holds their numbers by table. */
enum { TABLES = 2, NUMBERS = 3 };

/* ---- Writing ---- */

static json_t *bytes_as_json(const void *bytes, size_t size) {
    itg_buffer digits = {0};
    for (size_t i = 0; i < size; i++)
        itg_append_format(&digits, "%02x", ((const unsigned char *)bytes)[i]);
    json_t *json = json_string(itg_buffer_text(&digits));
    itg_array_free(&digits);
    return json;
}

static lua_Integer number_table(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    lua_rawget(lua, NUMBERS);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number)
        return number;

    number = (lua_Integer)lua_rawlen(lua, TABLES) + 1;
    lua_pushvalue(lua, index);
    lua_rawseti(lua, TABLES, number);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, number);
    lua_rawset(lua, NUMBERS);
    return number;
}

static json_t *encode_own_value(lua_State *lua, int index) {
    const itg_world *world = itg_lua_machine(lua)->world;
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    if (kind == ITG_LUA_NODE) {
        itg_link link = itg_link_to(world, *itg_lua_to_node(lua, index));
        return link.id || link.node.slot ? itg_link_encode(link) : NULL;
    }
    if (kind > ITG_LUA_RECT)
        return NULL;
    const itg_lua_tuple *tuple = lua_touserdata(lua, index);
    size_t size = (size_t)tuple->form->count * sizeof(double);
    return json_pack("{s:[io]}", "tuple", kind, bytes_as_json(tuple->at, size));
}

/* NULL for what cannot outlast the sector, and is left for `start` to find again: a component, another behaviour, a
 * constant of some file, or an object of a class. */
static json_t *encode(lua_State *lua, int index) {
    size_t size;
    if (lua_isboolean(lua, index))
        return json_boolean(lua_toboolean(lua, index));
    if (lua_isinteger(lua, index))
        return json_integer(lua_tointeger(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER)
        return json_pack("{s:o}", "float", bytes_as_json(&(double){lua_tonumber(lua, index)}, sizeof(double)));
    if (lua_type(lua, index) == LUA_TSTRING) {
        const char *text = lua_tolstring(lua, index, &size);
        json_t *plain = strlen(text) == size ? json_string(text) : NULL;
        return plain ? plain : json_pack("{s:o}", "bytes", bytes_as_json(text, size));
    }
    if (!lua_istable(lua, index))
        return encode_own_value(lua, index);

    bool plain = !lua_getmetatable(lua, index);
    lua_pop(lua, !plain);
    return plain ? json_pack("{s:I}", "table", (json_int_t)number_table(lua, index)) : NULL;
}

static void encode_table(lua_State *lua, int table, json_t *pairs) {
    int count = itg_lua_push_keys(lua, table, 0), keys = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        json_t *key = encode(lua, keys + 1), *value = key ? encode(lua, keys + 2) : NULL;
        if (value) {
            json_array_append(pairs, key);
            json_array_append_new(pairs, value);
        }
        json_decref(key);
    }
}

static int write_self(lua_State *lua) {
    keeping *request = lua_touserdata(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    if (!itg_lua_find_behaviour(lua, request->node))
        return 0;
    number_table(lua, lua_gettop(lua));

    json_t *tables = itg_lua_hold(lua, json_array());
    for (int top = lua_gettop(lua), i = 1; lua_rawgeti(lua, TABLES, i) == LUA_TTABLE; i++, lua_settop(lua, top)) {
        json_t *pairs = json_array();
        json_array_append_new(tables, pairs);
        encode_table(lua, top + 1, pairs);
    }
    lua_pop(lua, 1);

    itg_buffer text = {0};
    itg_json_print(&text, tables);
    request->text = itg_intern(itg_lua_machine(lua)->world, itg_buffer_text(&text));
    itg_array_free(&text);
    itg_lua_release(lua);
    return 0;
}

/* ---- Reading ---- */

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void read_bytes(const json_t *json, void *bytes) {
    const char *digits = json_string_value(json);
    for (size_t i = 0; i < json_string_length(json) / 2; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)(digit_value(digits[2 * i]) * 16 + digit_value(digits[2 * i + 1]));
}

/* Pushes nil for a node that is not there. */
static void push_tagged(lua_State *lua, const json_t *json) {
    void *only = json_object_iter((json_t *)json);
    const char *tag = json_object_iter_key(only);
    const json_t *member = json_object_iter_value(only);
    double numbers[4] = {0};
    itg_link link = {0};
    if (strcmp(tag, "table") == 0) {
        lua_rawgeti(lua, TABLES, json_integer_value(member));
    } else if (strcmp(tag, "float") == 0) {
        read_bytes(member, numbers);
        lua_pushnumber(lua, numbers[0]);
    } else if (strcmp(tag, "tuple") == 0) {
        read_bytes(json_array_get(member, 1), numbers);
        itg_lua_push_tuple(lua, (itg_lua_kind)json_integer_value(json_array_get(member, 0)), numbers);
    } else if (strcmp(tag, "bytes") == 0) {
        luaL_Buffer text;
        read_bytes(member, luaL_buffinitsize(lua, &text, json_string_length(member) / 2));
        luaL_pushresultsize(&text, json_string_length(member) / 2);
    } else {
        itg_link_decode(json, &link);
        itg_lua_push_node(lua, itg_follow(itg_lua_machine(lua)->world, link));
    }
}

static void push_decoded(lua_State *lua, const json_t *json) {
    if (json_is_boolean(json))
        lua_pushboolean(lua, json_is_true(json));
    else if (json_is_integer(json))
        lua_pushinteger(lua, json_integer_value(json));
    else if (json_is_string(json))
        lua_pushstring(lua, json_string_value(json));
    else
        push_tagged(lua, json);
}

static void fill_table(lua_State *lua, int table, const json_t *pairs) {
    for (size_t i = 0; i + 1 < json_array_size(pairs); i += 2, lua_settop(lua, table)) {
        push_decoded(lua, json_array_get(pairs, i));
        push_decoded(lua, json_array_get(pairs, i + 1));
        if (!lua_isnil(lua, -1) && !lua_isnil(lua, -2))
            lua_rawset(lua, table);
    }
}

static int read_self(lua_State *lua) {
    const keeping *request = lua_touserdata(lua, 1);
    itg_bytes text = itg_store_get(itg_world_store(itg_lua_machine(lua)->world), request->text);
    lua_newtable(lua);
    itg_lua_push_behaviour(lua, request->node);
    if (lua_isnil(lua, -1))
        return 0;
    lua_rawseti(lua, TABLES, 1);

    const json_t *tables = itg_lua_hold(lua, itg_json_parse("", text.data, text.size, NULL));
    for (size_t i = 1; i < json_array_size(tables); i++) {
        lua_newtable(lua);
        lua_rawseti(lua, TABLES, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < json_array_size(tables); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, TABLES, (lua_Integer)i + 1);
        fill_table(lua, lua_gettop(lua), json_array_get(tables, i));
    }
    itg_lua_release(lua);
    return 0;
}

/* ---- The service ---- */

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

const itg_behaviour_keeper itg_lua_keeper = {keep, resume};
