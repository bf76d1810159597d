/* What Lua's API makes slow: going through a long list, or through many tables. This reads Lua 5.4's tables directly.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

typedef struct {
    union {
        lua_Integer whole;
        lua_Number number;
        void *pointer;
    };
    unsigned char tag;
} itg_lua_item;

enum { ITG_LUA_WHOLE_TAG = LUA_TNUMBER, ITG_LUA_FLOAT_TAG = LUA_TNUMBER | 1 << 4 };

/* A table's values for the keys from 1 to `count`, some of which may be nil. It may well have more. They are good
 * until the table changes. */
typedef struct {
    const itg_lua_item *items;
    int count;
} itg_lua_list;

/* Whether the Lua that is linked lays its tables out as expected. */
bool itg_lua_lists_are_readable(lua_State *lua);
/* Empty unless they are, so the caller takes the rest, which may be all, through the API. */
itg_lua_list itg_lua_list_at(lua_State *lua, int table);

/* An entry of the part of a table that is hashed. It is in use unless its value is nil. */
typedef union {
    itg_lua_item value;
    struct {
        lua_Number bits;
        unsigned char value_tag, key_tag;
        int next;
        union {
            lua_Number number;
            void *pointer;
        } key;
    };
} itg_lua_entry;

/* All that a table holds. */
typedef struct {
    itg_lua_list list;
    const itg_lua_entry *entries;
    int entry_count;
    const void *metatable;
} itg_lua_insides;

/* Only for a machine that `reads_lists`. These take what lua_topointer gives, which is also an item's `pointer`. */
itg_lua_insides itg_lua_insides_of(const void *table);
/* For a string: its length, or for a short one the most that that can be. */
size_t itg_lua_item_length(const itg_lua_item *item);

static inline itg_lua_item itg_lua_entry_key(const itg_lua_entry *entry) {
    return (itg_lua_item){.pointer = entry->key.pointer, .tag = entry->key_tag};
}

/* As lua_type. */
static inline int itg_lua_item_type(const itg_lua_item *item) {
    return item->tag & 0xf;
}

/* For a full userdata: what lua_touserdata gives, or NULL if it has user values, as none of the engine's values has. */
static inline const void *itg_lua_item_block(const itg_lua_item *item) {
    const struct {
        void *next;
        unsigned char type, marked;
        unsigned short user_values;
        size_t size;
        void *metatable;
        union {
            LUAI_MAXALIGN;
        } block;
    } *userdata = item->pointer;
    return userdata->user_values == 0 && userdata->size >= sizeof(void *) ? &userdata->block : NULL;
}

/* It must be a number. */
static inline double itg_lua_item_number(const itg_lua_item *item) {
    return item->tag == ITG_LUA_WHOLE_TAG ? (double)item->whole : item->number;
}
