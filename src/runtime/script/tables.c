#include "runtime/script/tables.h"

#include "runtime/script/state.h"
#include "runtime/script/values.h"

/* Its address is the key under which a front holds its contents. */
static const char contents_key = 0;

/* ---- Order ---- */

typedef enum { NUMBER, STRING, BOOLEAN, NODE } key_rank;

typedef struct itg_lua_key {
    key_rank rank;
    int found; /* its place in Lua's own order */
    double number;
    lua_Integer whole; /* or a string's length */
    const char *text;
} key;

bool itg_lua_is_key(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN || itg_lua_to_node(lua, index);
}

static key describe_key(lua_State *lua, int index, int found) {
    size_t size;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (key){NUMBER, found, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TBOOLEAN:
        return (key){BOOLEAN, found, .whole = lua_toboolean(lua, index)};
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &size);
        return (key){STRING, found, .whole = (lua_Integer)size, .text = text};
    }
    default:
        if (!itg_lua_is_key(lua, index))
            itg_lua_fail(lua, "a table with a %s for a key has no repeatable order; " ITG_LUA_KEY_ADVICE,
                         itg_lua_type_name(lua, index));
        return (key){NODE, found, .whole = itg_lua_node_key(*itg_lua_to_node(lua, index))};
    }
}

static int compare_keys(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank)
        return ITG_COMPARE(a->rank, b->rank);

    int order = a->rank == STRING ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole))
                                  : ITG_COMPARE(a->number, b->number);
    return order != 0 ? order : ITG_COMPARE(a->whole, b->whole);
}

static bool is_within(lua_State *lua, int index, lua_Integer last) {
    return lua_isinteger(lua, index) && lua_tointeger(lua, index) >= 1 && lua_tointeger(lua, index) <= last;
}

int itg_lua_push_keys(lua_State *lua, int index, lua_Integer skip) {
    itg_machine *machine = itg_lua_machine(lua);
    index = lua_absindex(lua, index);
    machine->keys.count = 0;

    lua_createtable(lua, 8, 0);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pop(lua, 1);
        if (is_within(lua, -1, skip))
            continue;
        key next = describe_key(lua, -1, machine->keys.count + 1);
        itg_push(&machine->keys, next);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, next.found);
    }

    int count = machine->keys.count;
    itg_sort_array(&machine->keys, compare_keys);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, machine->keys.items[i].found);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_remove(lua, -2);
    return count;
}

/* Upvalues: the table, its contents, its keys, and how many of them have been given. */
static int next_pair(lua_State *lua) {
    lua_Integer given = lua_tointeger(lua, lua_upvalueindex(4));
    do {
        lua_settop(lua, 0);
        if (lua_rawgeti(lua, lua_upvalueindex(3), ++given) == LUA_TNIL)
            return 1;
        lua_pushvalue(lua, 1);
    } while (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL);

    lua_pushinteger(lua, given);
    lua_replace(lua, lua_upvalueindex(4));
    if (!lua_rawequal(lua, lua_upvalueindex(1), lua_upvalueindex(2)))
        itg_lua_lend(lua);
    return 2;
}

int itg_lua_ordered_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    itg_lua_push_keys(lua, itg_lua_push_readable_contents(lua, 1), 0);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 4);
    return 1;
}

/* ---- Length ---- */

static bool has_item(lua_State *lua, int index, lua_Integer at) {
    bool has = lua_rawgeti(lua, index, at) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

lua_Integer itg_lua_run_length(lua_State *lua, int index) {
    lua_Integer length = 0;
    while (has_item(lua, index, length + 1))
        length++;
    return length;
}

/* An item that no item follows, found as Lua finds one, but without starting from the table's capacity. */
static lua_Integer find_border(lua_State *lua, int index) {
    lua_Integer present = 0, absent = 1;
    while (absent < INT32_MAX && has_item(lua, index, absent)) {
        present = absent;
        absent *= 4;
    }
    while (absent - present > 1) {
        lua_Integer middle = (present + absent) / 2;
        *(has_item(lua, index, middle) ? &present : &absent) = middle;
    }
    return present;
}

lua_Integer itg_lua_length(lua_State *lua, int index) {
    if (!lua_istable(lua, index))
        return luaL_len(lua, index);
    if (luaL_getmetafield(lua, index, "__len") == LUA_TNIL)
        return find_border(lua, index);
    lua_pop(lua, 1);
    return luaL_len(lua, index);
}

static int length_of_contents(lua_State *lua) {
    lua_pushinteger(lua, find_border(lua, itg_lua_push_readable_contents(lua, 1)));
    return 1;
}

/* ---- Whole tables ---- */

void itg_lua_clear(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, index);
    }
}

void itg_lua_copy_into(lua_State *lua, int from, int to) {
    from = lua_absindex(lua, from);
    to = lua_absindex(lua, to);
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

/* ---- Text ---- */

const char *itg_lua_push_text(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index)))
        return lua_pushliteral(lua, "nan"); /* its sign differs between processors */
    if (type <= LUA_TSTRING)
        return luaL_tolstring(lua, lua_absindex(lua, index), NULL);
    if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL)
        return lua_pushstring(lua, itg_lua_type_name(lua, index));
    lua_pop(lua, 1);
    return luaL_tolstring(lua, lua_absindex(lua, index), NULL);
}

const char *itg_lua_push_key_text(lua_State *lua, int index) {
    bool named = lua_type(lua, index) == LUA_TSTRING;
    const char *text = lua_pushfstring(lua, named ? ".%s" : "[%s]", itg_lua_push_text(lua, index));
    lua_remove(lua, -2);
    return text;
}

/* ---- Fronts ---- */

bool itg_lua_is_front(lua_State *lua, int index) {
    if (!lua_istable(lua, index))
        return false;
    bool front = lua_rawgetp(lua, index, &contents_key) != LUA_TNIL;
    lua_pop(lua, 1);
    return front;
}

int itg_lua_push_contents(lua_State *lua, int index) {
    if (itg_lua_is_front(lua, index))
        lua_rawgetp(lua, index, &contents_key);
    else
        lua_pushvalue(lua, index);
    return lua_gettop(lua);
}

int itg_lua_push_readable_contents(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_rawequal(lua, index, itg_lua_push_slot(lua, ITG_LUA_SHARED_VIEW)))
        itg_lua_world(lua);
    lua_pop(lua, 1);
    return itg_lua_push_contents(lua, index);
}

static void push_front_metatable(lua_State *lua, lua_CFunction write) {
    const luaL_Reg events[] = {
        {"__newindex", write}, {"__len", length_of_contents}, {"__pairs", itg_lua_ordered_pairs}, {NULL, NULL}};
    lua_createtable(lua, 0, 4);
    luaL_setfuncs(lua, events, 0);
}

void itg_lua_make_front(lua_State *lua, int index, lua_CFunction refuse) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    itg_lua_copy_into(lua, index, -1);
    itg_lua_clear(lua, index);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, index, &contents_key);

    push_front_metatable(lua, refuse);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, index);
}

/* ---- Views ---- */

static int read_through(lua_State *lua) {
    itg_lua_world(lua);
    lua_rawgetp(lua, 1, &contents_key);
    lua_pushvalue(lua, 2);
    lua_gettable(lua, -2);
    itg_lua_lend(lua);
    return 1;
}

static int write_through(lua_State *lua) {
    itg_lua_world_to_change(lua);
    itg_lua_check_storable(lua, "itg.state", 2, 3);
    lua_rawgetp(lua, 1, &contents_key);
    lua_replace(lua, 1);
    lua_rawset(lua, 1);
    return 0;
}

void itg_lua_open_views(lua_State *lua) {
    push_front_metatable(lua, write_through);
    lua_pushcfunction(lua, read_through);
    lua_setfield(lua, -2, "__index");
    itg_lua_set_slot(lua, ITG_LUA_VIEW_METATABLE);
}

void itg_lua_push_view(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (itg_lua_look_up(lua, ITG_LUA_VIEWS, index) != LUA_TNIL)
        return;
    lua_pop(lua, 1);

    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, index);
    lua_rawsetp(lua, -2, &contents_key);
    itg_lua_push_slot(lua, ITG_LUA_VIEW_METATABLE);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    itg_lua_file_under(lua, ITG_LUA_VIEWS, index);
}

void itg_lua_lend(lua_State *lua) {
    if (itg_lua_machine(lua)->mode != ITG_LUA_DRAW || !lua_istable(lua, -1) || itg_lua_is_front(lua, -1))
        return;
    itg_lua_push_view(lua, -1);
    lua_remove(lua, -2);
}
