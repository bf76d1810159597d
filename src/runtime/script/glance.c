#include "runtime/script/glance.h"

#include "runtime/script/lists.h"
#include "runtime/script/values.h"

typedef struct {
    itg_machine *machine;
    size_t size;
} glance;

static bool is_approved(const itg_machine *machine, const void *table) {
    return itg_map_find(&machine->approved, (uintptr_t)table);
}

/* A table is put aside for later. */
static bool is_plain(glance *g, const itg_lua_item *item) {
    switch (itg_lua_item_type(item)) {
    case LUA_TNUMBER:
    case LUA_TBOOLEAN:
        return true;
    case LUA_TSTRING:
        g->size += itg_lua_item_length(item);
        return true;
    case LUA_TUSERDATA:
        return itg_lua_kind_at(itg_lua_item_block(item)) != ITG_LUA_OTHER;
    case LUA_TTABLE:
        if (itg_map_put(&g->machine->seen, (uintptr_t)item->pointer)->number++ == 0)
            itg_push(&g->machine->tables, item->pointer);
        return true;
    default:
        return false;
    }
}

static bool is_plain_key(glance *g, itg_lua_item key) {
    if (itg_lua_item_type(&key) == LUA_TUSERDATA)
        return itg_lua_kind_at(itg_lua_item_block(&key)) == ITG_LUA_NODE;
    return itg_lua_item_type(&key) != LUA_TTABLE && is_plain(g, &key);
}

static bool holds_plain_data(glance *g, itg_lua_insides table) {
    if (table.metatable && !is_approved(g->machine, table.metatable))
        return false;

    g->size += ITG_LUA_BYTES_AN_ENTRY * ((size_t)table.list.count + (size_t)table.entry_count);
    for (int i = 0; i < table.list.count; i++)
        if (itg_lua_item_type(&table.list.items[i]) != LUA_TNIL && !is_plain(g, &table.list.items[i]))
            return false;
    for (int i = 0; i < table.entry_count; i++) {
        const itg_lua_entry *entry = &table.entries[i];
        if (itg_lua_item_type(&entry->value) != LUA_TNIL &&
            !(is_plain_key(g, itg_lua_entry_key(entry)) && is_plain(g, &entry->value)))
            return false;
    }
    return g->size <= ITG_LUA_LARGEST_STATE;
}

bool itg_lua_state_is_plain(itg_machine *machine) {
    if (!machine->reads_lists)
        return false;

    glance g = {machine};
    itg_map_clear(&machine->seen);
    machine->tables.count = 0;
    itg_push(&machine->tables, lua_topointer(machine->lua, itg_lua_push_slot(machine->lua, ITG_LUA_ROOTS)));
    lua_pop(machine->lua, 1);
    for (int i = 0; i < machine->tables.count; i++) {
        const void *table = machine->tables.items[i];
        const itg_map_entry *constant = itg_map_find(&machine->approved, (uintptr_t)table);
        if (!(constant && constant->number) && !holds_plain_data(&g, itg_lua_insides_of(table)))
            return false;
    }
    return true;
}
