/* The JSON is a list of tables, the root first, which keeps aliasing and cycles. A table whose keys are all text is an
 * object. Any other is a list of keys and values in turn, and then the name of its metatable if it has one. A whole
 * number, a text or a boolean stands for itself, and anything else is an object of one member:
 *
 *     {"float": 1.5}  {"vector": [1, 2, 0]}  {"table": 2}  {"node": ID}  {"bytes": HEX}  {"constant": NAME}  {"prop":
 * true}
 *
 * The last is a prop that is as its script or its node gives it, whatever that is by then. A number that JSON cannot
 * hold exactly is its bytes in hexadecimal. */
#include "runtime/script/kept_data.h"

#include "core/base/text.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/modules.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

#define LARGEST_PLAIN_NUMBER 1e15

static const char *const tuple_tags[] = {"vector", "rotation", "color", "rect"};

/* Places on Lua's stack. */
typedef struct {
    lua_State *lua;
    int tables;  /* by number */
    int numbers; /* by table */
    int props;   /* a fresh `self`, or zero for itg.state */
} coder;

static coder begin(lua_State *lua, int root) {
    itg_node node = itg_lua_behaviour_node(lua, root);
    lua_newtable(lua);
    lua_newtable(lua);
    coder c = {lua, lua_gettop(lua) - 1, lua_gettop(lua), node.slot ? lua_gettop(lua) + 1 : 0};
    if (node.slot)
        itg_lua_push_fresh_self(lua, node);
    return c;
}

/* ---- Writing ---- */

static json_t *bytes_as_json(const void *bytes, size_t size) {
    itg_buffer digits = {0};
    for (size_t i = 0; i < size; i++)
        itg_append_format(&digits, "%02x", ((const unsigned char *)bytes)[i]);
    json_t *json = json_string(itg_buffer_text(&digits));
    itg_array_free(&digits);
    return json;
}

static json_t *number_as_json(double number) {
    bool plain = fabs(number) < LARGEST_PLAIN_NUMBER && !(number == 0 && signbit(number));
    return plain ? json_real(number) : bytes_as_json(&(double){isnan(number) ? NAN : number}, sizeof number);
}

static lua_Integer number_table(const coder *c, int index) {
    lua_State *lua = c->lua;
    lua_pushvalue(lua, index);
    lua_rawget(lua, c->numbers);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number)
        return number;

    number = (lua_Integer)lua_rawlen(lua, c->tables) + 1;
    lua_pushvalue(lua, index);
    lua_rawseti(lua, c->tables, number);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, number);
    lua_rawset(lua, c->numbers);
    return number;
}

/* itg.state is read before its level has any nodes, so it keeps none. */
static json_t *encode_own_value(const coder *c, int index) {
    itg_lua_kind kind = itg_lua_kind_of(c->lua, index);
    if (kind == ITG_LUA_NODE && c->props) {
        itg_link link = itg_link_to(itg_lua_machine(c->lua)->world, *itg_lua_to_node(c->lua, index));
        return link.id || link.node.slot ? itg_link_encode(link) : NULL;
    }
    if (kind > ITG_LUA_RECT)
        return NULL;

    const itg_lua_tuple *tuple = lua_touserdata(c->lua, index);
    json_t *numbers = json_array();
    for (int i = 0; i < tuple->form->count; i++)
        json_array_append_new(numbers, number_as_json(tuple->at[i]));
    return json_pack("{s:o}", tuple_tags[kind], numbers);
}

static json_t *name_of_constant(lua_State *lua, int index) {
    json_t *name =
        itg_lua_look_up(lua, ITG_LUA_NAMES, index) == LUA_TSTRING ? json_string(lua_tostring(lua, -1)) : NULL;
    lua_pop(lua, 1);
    return name;
}

/* A `self` leaves out what `start` can find again. itg.state has no `start`, so it keeps constants and objects too. */
static json_t *encode_reference(const coder *c, int index) {
    bool plain = !lua_getmetatable(c->lua, index);
    lua_pop(c->lua, !plain);
    if (!plain && (c->props || itg_lua_behaviour_file(c->lua, index)))
        return NULL;
    if (itg_lua_is_front(c->lua, index))
        return json_pack("{s:o}", "constant", name_of_constant(c->lua, index));
    return json_pack("{s:I}", "table", (json_int_t)number_table(c, index));
}

/* NULL for what is not kept. */
static json_t *encode(const coder *c, int index) {
    lua_State *lua = c->lua;
    size_t size;
    if (lua_isboolean(lua, index))
        return json_boolean(lua_toboolean(lua, index));
    if (lua_isinteger(lua, index))
        return json_integer(lua_tointeger(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER)
        return json_pack("{s:o}", "float", number_as_json(lua_tonumber(lua, index)));
    if (lua_type(lua, index) == LUA_TSTRING) {
        const char *text = lua_tolstring(lua, index, &size);
        json_t *plain = strlen(text) == size ? json_string(text) : NULL;
        return plain ? plain : json_pack("{s:o}", "bytes", bytes_as_json(text, size));
    }
    return lua_istable(lua, index) ? encode_reference(c, index) : encode_own_value(c, index);
}

static bool is_untouched_prop(const coder *c, int key, int value) {
    lua_pushvalue(c->lua, key);
    lua_rawget(c->lua, c->props);
    bool same = !lua_istable(c->lua, value) && lua_isinteger(c->lua, -1) == lua_isinteger(c->lua, value) &&
                lua_compare(c->lua, -1, value, LUA_OPEQ);
    lua_pop(c->lua, 1);
    return same;
}

static void encode_pairs(const coder *c, int table, bool is_self, json_t *pairs) {
    lua_State *lua = c->lua;
    int count = itg_lua_push_keys(lua, table, 0), keys = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        bool prop = is_self && is_untouched_prop(c, keys + 1, keys + 2);
        json_t *key = encode(c, keys + 1);
        json_t *value = !key ? NULL : prop ? json_pack("{s:b}", "prop", true) : encode(c, keys + 2);
        if (value) {
            json_array_append(pairs, key);
            json_array_append_new(pairs, value);
        }
        json_decref(key);
    }
}

/* A new reference. The key "node" would make an object of one member look like a link. */
static json_t *by_name_if_possible(json_t *pairs) {
    json_t *object = json_object();
    bool named = json_array_size(pairs) % 2 == 0;
    for (size_t i = 0; named && i < json_array_size(pairs); i += 2) {
        const char *key = json_string_value(json_array_get(pairs, i));
        named = key && json_object_set(object, key, json_array_get(pairs, i + 1)) == 0;
    }
    if (named && !(json_object_size(object) == 1 && json_object_get(object, "node")))
        return object;
    json_decref(object);
    return json_incref(pairs);
}

json_t *itg_lua_encode_kept(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    coder c = begin(lua, index);
    number_table(&c, index);

    json_t *tables = itg_lua_hold(lua, json_array());
    for (int top = lua_gettop(lua), i = 1; lua_rawgeti(lua, c.tables, i) == LUA_TTABLE; i++, lua_settop(lua, top)) {
        json_t *pairs = json_array();
        json_array_append_new(tables, pairs);
        encode_pairs(&c, top + 1, i == 1 && c.props, pairs);
        if (i > 1 && lua_getmetatable(lua, top + 1))
            json_array_append_new(pairs, name_of_constant(lua, lua_gettop(lua)));
        json_array_set_new(tables, (size_t)i - 1, by_name_if_possible(pairs));
    }
    lua_pop(lua, 1);
    return tables;
}

/* ---- Checking ---- */

static const char *tag_of(const json_t *json, const json_t **member) {
    void *only = json_object_size(json) == 1 ? json_object_iter((json_t *)json) : NULL;
    *member = json_object_iter_value(only);
    return only ? json_object_iter_key(only) : "";
}

/* ITG_LUA_OTHER if it is none. */
static itg_lua_kind tuple_tagged(const char *tag) {
    for (int kind = 0; kind < ITG_COUNT(tuple_tags); kind++)
        if (strcmp(tag, tuple_tags[kind]) == 0)
            return (itg_lua_kind)kind;
    return ITG_LUA_OTHER;
}

static bool is_bytes(const json_t *json) {
    size_t length = json_string_length(json);
    return json_is_string(json) && length % 2 == 0 && strspn(json_string_value(json), "0123456789abcdef") == length;
}

static bool is_number(const json_t *json) {
    return json_is_number(json) || (is_bytes(json) && json_string_length(json) == 2 * sizeof(double));
}

static bool is_value(const json_t *json, size_t table_count) {
    const json_t *member;
    const char *tag = tag_of(json, &member);
    itg_lua_kind kind = tuple_tagged(tag);
    itg_link link;
    if (kind != ITG_LUA_OTHER) {
        bool valid = json_array_size(member) == (size_t)itg_lua_forms[kind].count;
        for (size_t i = 0; valid && i < json_array_size(member); i++)
            valid = is_number(json_array_get(member, i));
        return valid;
    }
    if (strcmp(tag, "table") == 0)
        return json_integer_value(member) >= 1 && (uint64_t)json_integer_value(member) <= table_count;
    if (strcmp(tag, "float") == 0)
        return is_number(member);
    if (strcmp(tag, "bytes") == 0)
        return is_bytes(member);
    if (strcmp(tag, "constant") == 0)
        return json_is_string(member);
    return strcmp(tag, "prop") == 0 || itg_link_decode(json, &link) ||
           !(json_is_object(json) || json_is_array(json) || json_is_real(json));
}

bool itg_is_kept_data(const json_t *tables) {
    size_t count = json_array_size(tables);
    bool valid = count > 0;
    for (size_t t = 0; valid && t < count; t++) {
        json_t *table = json_array_get(tables, t), *value;
        const char *key;
        size_t index;
        valid = json_is_object(table) || json_is_array(table);
        json_object_foreach (table, key, value)
            valid &= is_value(value, count);
        json_array_foreach (table, index, value)
            valid &= is_value(value, count);
    }
    return valid;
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

static double read_number(const json_t *json) {
    double number = json_number_value(json);
    read_bytes(json, &number);
    return number;
}

static int load_module(lua_State *lua) {
    itg_lua_push_module(lua, lua_tostring(lua, 1));
    return 0;
}

/* A constant's name begins with its file's. Pushes nil for one that the game no longer has. */
static void push_constant(lua_State *lua, const char *name) {
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, load_module);
    const char *file = lua_pushlstring(lua, name, strcspn(name, ":"));
    bool loaded =
        itg_has_suffix(file, ".lua") && !itg_has_suffix(name, ":behaviour") && lua_pcall(lua, 1, 0, 0) == LUA_OK;
    lua_settop(lua, top);
    lua_pushstring(lua, loaded ? name : "");
    itg_lua_look_up(lua, ITG_LUA_CONSTANTS, top + 1);
    lua_remove(lua, top + 1);
}

/* Pushes nil for a node that is not there. */
static void push_tagged(const coder *c, const json_t *json) {
    lua_State *lua = c->lua;
    const json_t *member;
    const char *tag = tag_of(json, &member);
    itg_link link = {0};
    if (strcmp(tag, "table") == 0) {
        lua_rawgeti(lua, c->tables, json_integer_value(member));
    } else if (strcmp(tag, "float") == 0) {
        lua_pushnumber(lua, read_number(member));
    } else if (tuple_tagged(tag) != ITG_LUA_OTHER) {
        double numbers[4];
        for (size_t i = 0; i < 4; i++)
            numbers[i] = read_number(json_array_get(member, i));
        itg_lua_push_tuple(lua, tuple_tagged(tag), numbers);
    } else if (strcmp(tag, "bytes") == 0) {
        luaL_Buffer text;
        read_bytes(member, luaL_buffinitsize(lua, &text, json_string_length(member) / 2));
        luaL_pushresultsize(&text, json_string_length(member) / 2);
    } else if (strcmp(tag, "constant") == 0) {
        push_constant(lua, json_string_value(member));
    } else {
        itg_link_decode(json, &link);
        itg_lua_push_node(lua, itg_follow(itg_lua_machine(lua)->world, link));
    }
}

static void push_decoded(const coder *c, const json_t *json) {
    if (json_is_boolean(json))
        lua_pushboolean(c->lua, json_is_true(json));
    else if (json_is_integer(json))
        lua_pushinteger(c->lua, json_integer_value(json));
    else if (json_is_string(json))
        lua_pushstring(c->lua, json_string_value(json));
    else
        push_tagged(c, json);
}

/* The key is at the top of the stack, and is popped. A behaviour's own node is never written over. */
static void set_member(const coder *c, int table, const json_t *value) {
    lua_State *lua = c->lua;
    int key = lua_gettop(lua);
    bool is_node = c->props && itg_lua_behaviour_file(lua, table) && lua_type(lua, key) == LUA_TSTRING &&
                   strcmp(lua_tostring(lua, key), "node") == 0;
    if (c->props && json_object_get(value, "prop")) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, c->props);
    } else {
        push_decoded(c, value);
    }
    if (!is_node && !lua_isnil(lua, -1) && itg_lua_is_key(lua, key) && lua_rawequal(lua, key, key))
        lua_rawset(lua, table);
    lua_settop(lua, key - 1);
}

static void fill_table(const coder *c, int table, json_t *contents, bool is_root) {
    lua_State *lua = c->lua;
    const char *name;
    const json_t *value;
    size_t size = json_array_size(contents);
    json_object_foreach (contents, name, value) {
        lua_pushstring(lua, name);
        set_member(c, table, value);
    }
    for (size_t i = 0; i + 1 < size; i += 2) {
        push_decoded(c, json_array_get(contents, i));
        set_member(c, table, json_array_get(contents, i + 1));
    }

    const char *class = size % 2 && !is_root ? json_string_value(json_array_get(contents, size - 1)) : NULL;
    if (!class)
        return;
    push_constant(lua, class);
    if (lua_istable(lua, itg_lua_push_contents(lua, -1)))
        lua_setmetatable(lua, table);
    lua_settop(lua, table);
}

void itg_lua_decode_kept(lua_State *lua, int index, const json_t *tables) {
    index = lua_absindex(lua, index);
    coder c = begin(lua, index);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, c.tables, 1);
    for (size_t i = 1; i < json_array_size(tables); i++) {
        lua_newtable(lua);
        lua_rawseti(lua, c.tables, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < json_array_size(tables); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, c.tables, (lua_Integer)i + 1);
        fill_table(&c, lua_gettop(lua), json_array_get(tables, i), i == 0);
    }
    lua_settop(lua, c.tables - 1);
}
