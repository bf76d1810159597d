#include "runtime/script/lists.h"

#include "runtime/script/machine.h"

_Static_assert(LUA_VERSION_NUM == 504, "the layouts here are those of Lua 5.4's lobject.h");

/* The start of a Table. */
typedef struct {
    void *next;
    unsigned char type, marked, flags, hash_size;
    unsigned limit; /* never more than the array's size */
    const itg_lua_item *array;
} table_start;

static table_start start_of(lua_State *lua, int table) {
    table_start start;
    memcpy(&start, lua_topointer(lua, table), sizeof start);
    return start;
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
    return readable;
}

itg_lua_list itg_lua_list_at(lua_State *lua, int table) {
    if (!itg_lua_machine(lua)->reads_lists)
        return (itg_lua_list){0};
    table_start start = start_of(lua, table);
    return (itg_lua_list){start.array, (int)start.limit};
}
