#include "runtime/script/lists.h"

#include "runtime/script/machine.h"

_Static_assert(LUA_VERSION_NUM == 504, "the layouts here are those of Lua 5.4's lobject.h");

/* The start of a Table. */
typedef struct {
    void *next;
    unsigned char type, marked, flags, hash_size;
    unsigned limit; /* never more than the array's size */
    const itg_lua_item *array;
    const itg_lua_entry *entries, *last_free;
    const void *metatable;
} table_start;

typedef struct {
    void *next;
    unsigned char type, marked, extra, short_length;
    unsigned hash;
    size_t length;
} string_start;

enum { LIMIT_IS_A_HINT = 1 << 7, LONG_STRING = 1 << 4, LONGEST_SHORT_STRING = 40 };

static table_start start_of(lua_State *lua, int table) {
    table_start start;
    memcpy(&start, lua_topointer(lua, table), sizeof start);
    return start;
}

itg_lua_insides itg_lua_insides_of(const void *table) {
    table_start start;
    memcpy(&start, table, sizeof start);
    int size = (int)start.limit;
    while (start.flags & LIMIT_IS_A_HINT && size & (size - 1))
        size += size & -size;
    return (itg_lua_insides){{start.array, size}, start.entries, 1 << start.hash_size, start.metatable};
}

size_t itg_lua_item_length(const itg_lua_item *item) {
    return item->tag & LONG_STRING ? ((const string_start *)item->pointer)->length : LONGEST_SHORT_STRING;
}

static bool entries_are_readable(lua_State *lua) {
    static const char text[] = "a string of more than forty bytes is a long one";
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -2);
    lua_pushstring(lua, text);
    lua_pushinteger(lua, 7);
    lua_rawset(lua, -3);

    itg_lua_insides table = itg_lua_insides_of(lua_topointer(lua, -1));
    bool readable = table.metatable == lua_topointer(lua, -1) && table.entry_count == 1 && table.list.count == 0;
    itg_lua_item key = readable ? itg_lua_entry_key(table.entries) : (itg_lua_item){0};
    readable = itg_lua_item_type(&key) == LUA_TSTRING && itg_lua_item_length(&key) == strlen(text) &&
               table.entries->value.tag == ITG_LUA_WHOLE_TAG && table.entries->value.whole == 7;
    lua_pop(lua, 1);
    return readable;
}

bool itg_lua_lists_are_readable(lua_State *lua) {
    lua_createtable(lua, 4, 0);
    lua_pushinteger(lua, -7);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, 2.5);
    lua_rawseti(lua, -2, 2);
    const void *block = lua_newuserdatauv(lua, sizeof(void *), 0);
    lua_rawseti(lua, -2, 4);

    table_start start = start_of(lua, -1);
    const itg_lua_item *items = start.array;
    bool readable = start.type == LUA_TTABLE && start.limit == 4 && items[0].tag == ITG_LUA_WHOLE_TAG &&
                    items[0].whole == -7 && items[1].tag == ITG_LUA_FLOAT_TAG && items[1].number == 2.5 &&
                    itg_lua_item_type(&items[2]) == LUA_TNIL && itg_lua_item_type(&items[3]) == LUA_TUSERDATA &&
                    itg_lua_item_block(&items[3]) == block;
    lua_pop(lua, 1);
    return readable && entries_are_readable(lua);
}

itg_lua_list itg_lua_list_at(lua_State *lua, int table) {
    if (!itg_lua_machine(lua)->reads_lists)
        return (itg_lua_list){0};
    table_start start = start_of(lua, table);
    return (itg_lua_list){start.array, (int)start.limit};
}
