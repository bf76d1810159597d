/* State as bytes. Tables are numbered as they are first met, and written one after another in that order, so aliases
 * and cycles are kept and no depth of nesting can overflow a stack. A table is
 *
 *     METATABLE  COUNT VALUE...  COUNT (KEY VALUE)...
 *
 * with the items from 1 upwards first, and then the other keys in their repeatable order. */
#include "runtime/script/state.h"

#include "core/base/hash.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

/* Each value begins with one of these, or with its itg_lua_kind. */
typedef enum { NIL = ITG_LUA_OTHER, NO, YES, INTEGER, FLOAT, STRING, TABLE, CONSTANT } tag;

/* In the order of their slots. */
static const char *const root_names[] = {"behaviours", "mail", "services", "shared", "tasks"};

#define SHARED_NAME "itg.state"

static void gather_roots(lua_State *lua) {
    int roots = itg_lua_push_slot(lua, ITG_LUA_ROOTS);
    lua_pushnil(lua);
    lua_setmetatable(lua, roots);
    for (int i = 0; i < ITG_COUNT(root_names); i++) {
        itg_lua_push_slot(lua, ITG_LUA_BEHAVIOURS + i);
        lua_setfield(lua, roots, root_names[i]);
    }
    lua_pop(lua, 1);
}

void itg_lua_open_state(lua_State *lua) {
    gather_roots(lua);
    itg_lua_open_views(lua);
    itg_lua_push_view(lua, itg_lua_push_slot(lua, ITG_LUA_SHARED));
    lua_pushliteral(lua, SHARED_NAME);
    itg_lua_file_under(lua, ITG_LUA_NAMES, -2);
    itg_lua_set_slot(lua, ITG_LUA_SHARED_VIEW);
    lua_pop(lua, 1);
}

/* Swaps a name at the top of the stack for its constant, or for nil. */
static bool find_constant(lua_State *lua) {
    if (strcmp(lua_tostring(lua, -1), SHARED_NAME) == 0)
        itg_lua_push_slot(lua, ITG_LUA_SHARED_VIEW);
    else
        itg_lua_look_up(lua, ITG_LUA_CONSTANTS, -1);
    lua_remove(lua, -2);
    return !lua_isnil(lua, -1);
}

/* ---- Writing ---- */

typedef struct {
    lua_State *lua;
    itg_buffer *out;
    itg_map *numbers; /* of the tables met, by address */
    int queue;        /* on the stack: the tables, by number */
} writer;

static void write_tag(writer *w, int value) {
    itg_append(w->out, &(uint8_t){(uint8_t)value}, 1);
}

static void write_count(writer *w, size_t count) {
    itg_append(w->out, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

static void write_float(writer *w, double number) {
    itg_append(w->out, &(double){isnan(number) ? NAN : number}, sizeof number);
}

static void write_text(writer *w, const char *text, size_t size) {
    write_count(w, size);
    itg_append(w->out, text, size);
}

/* False if the table is no constant, or is one that a reload has just taken away. */
static bool write_constant(writer *w, int index) {
    lua_State *lua = w->lua;
    int top = lua_gettop(lua);
    bool named = itg_lua_look_up(lua, ITG_LUA_NAMES, index) == LUA_TSTRING;
    lua_pushvalue(lua, -1);
    bool current = named && find_constant(lua);
    if (current) {
        write_tag(w, CONSTANT);
        write_text(w, lua_tostring(lua, top + 1), lua_rawlen(lua, top + 1));
    }
    lua_settop(lua, top);
    return current;
}

static void write_reference(writer *w, int index) {
    itg_map_entry *entry = itg_map_put(w->numbers, (uintptr_t)lua_topointer(w->lua, index));
    if (!entry->number) {
        entry->number = w->numbers->count;
        itg_lua_push_contents(w->lua, index);
        lua_rawseti(w->lua, w->queue, entry->number);
    }
    write_tag(w, TABLE);
    write_count(w, (size_t)entry->number);
}

static void write_own_value(writer *w, int index) {
    itg_lua_kind kind = itg_lua_kind_of(w->lua, index);
    write_tag(w, kind == ITG_LUA_OTHER ? NIL : (int)kind);
    if (kind <= ITG_LUA_RECT) {
        const itg_lua_tuple *tuple = lua_touserdata(w->lua, index);
        for (int i = 0; i < tuple->form->count; i++)
            write_float(w, tuple->at[i]);
    } else if (kind != ITG_LUA_OTHER) {
        const itg_lua_handle *handle = lua_touserdata(w->lua, index);
        itg_append(w->out, &handle->node, sizeof handle->node);
        if (kind == ITG_LUA_COMPONENT)
            write_text(w, handle->type->name, strlen(handle->type->name));
    }
}

/* Pops it. */
static void write_value(writer *w) {
    lua_State *lua = w->lua;
    int type = lua_type(lua, -1);
    if (type == LUA_TBOOLEAN) {
        write_tag(w, lua_toboolean(lua, -1) ? YES : NO);
    } else if (lua_isinteger(lua, -1)) {
        write_tag(w, INTEGER);
        itg_append(w->out, &(int64_t){lua_tointeger(lua, -1)}, sizeof(int64_t));
    } else if (type == LUA_TNUMBER) {
        write_tag(w, FLOAT);
        write_float(w, lua_tonumber(lua, -1));
    } else if (type == LUA_TSTRING) {
        write_tag(w, STRING);
        write_text(w, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    } else if (type != LUA_TTABLE) {
        write_own_value(w, -1);
    } else if (!itg_lua_is_front(lua, -1) || !write_constant(w, -1)) {
        write_reference(w, -1);
    }
    lua_pop(lua, 1);
}

static void write_table(writer *w, int table) {
    lua_State *lua = w->lua;
    if (!lua_getmetatable(lua, table) || !write_constant(w, -1))
        write_tag(w, NIL);

    lua_Integer length = itg_lua_run_length(lua, table);
    write_count(w, (size_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(lua, table, i);
        write_value(w);
    }

    int count = itg_lua_push_keys(lua, table, length), keys = lua_gettop(lua);
    write_count(w, (size_t)count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        write_value(w);
        lua_rawget(lua, table);
        write_value(w);
    }
}

itg_bytes itg_lua_write_state(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    itg_lua_audit(lua);

    lua_createtable(lua, machine->parents.count, 0);
    writer w = {lua, &machine->saved, &machine->seen, lua_gettop(lua)};
    w.out->count = 0;
    itg_map_clear(w.numbers);
    itg_lua_push_slot(lua, ITG_LUA_ROOTS);
    write_value(&w);

    for (int number = 1; number <= w.numbers->count; number++, lua_settop(lua, w.queue)) {
        lua_rawgeti(lua, w.queue, number);
        write_table(&w, w.queue + 1);
    }
    lua_pop(lua, 1);
    return (itg_bytes){w.out->items, (size_t)w.out->count};
}

/* ---- Reading ---- */

typedef struct {
    lua_State *lua;
    itg_reader in;
    itg_map *taken;    /* the addresses of the tables in the queue */
    int queue, former; /* on the stack: the tables by number, and the tables that the one being read held before */
} reader;

static void expect(const reader *r, bool condition) {
    if (!condition)
        itg_lua_fail(r->lua, "the scripts' saved state is damaged, or belongs to another game");
}

static void read_bytes(reader *r, void *out, size_t size) {
    expect(r, itg_read(&r->in, out, size));
}

static uint32_t read_count(reader *r) {
    uint32_t count;
    read_bytes(r, &count, sizeof count);
    return count;
}

static const char *read_text(reader *r) {
    uint32_t size = read_count(r);
    const char *text = itg_take(&r->in, size);
    expect(r, text);
    return lua_pushlstring(r->lua, text, size);
}

static bool can_reuse(const reader *r, int index) {
    return lua_istable(r->lua, index) && !itg_lua_is_front(r->lua, index) &&
           !itg_map_find(r->taken, (uintptr_t)lua_topointer(r->lua, index));
}

/* The key that it is to have is at the top of the stack. */
static void read_reference(reader *r) {
    lua_State *lua = r->lua;
    uint32_t number = read_count(r);
    if (lua_rawgeti(lua, r->queue, number) != LUA_TNIL)
        return;
    expect(r, number == (uint32_t)r->taken->count + 1);

    lua_copy(lua, -2, -1);
    lua_rawget(lua, r->former);
    if (!can_reuse(r, -1)) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    itg_map_put(r->taken, (uintptr_t)lua_topointer(lua, -1));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, r->queue, number);
}

static void read_own_value(reader *r, itg_lua_kind kind) {
    if (kind <= ITG_LUA_RECT) {
        double numbers[4] = {0};
        read_bytes(r, numbers, (size_t)itg_lua_forms[kind].count * sizeof *numbers);
        itg_lua_push_tuple(r->lua, kind, numbers);
        return;
    }

    itg_node node;
    read_bytes(r, &node, sizeof node);
    if (kind == ITG_LUA_NODE) {
        itg_lua_push_handle(r->lua, node);
        return;
    }
    const itg_registry *registry = itg_world_registry(itg_lua_machine(r->lua)->world);
    const itg_component_type *type = itg_type_find(registry, read_text(r), NULL);
    expect(r, type);
    lua_pop(r->lua, 1);
    itg_lua_push_component(r->lua, node, type);
}

/* Pushes it, and returns its tag. */
static int read_value(reader *r) {
    uint8_t kind;
    int64_t whole;
    double number;
    read_bytes(r, &kind, 1);
    expect(r, kind <= CONSTANT);

    if (kind < NIL) {
        read_own_value(r, kind);
    } else if (kind == NIL) {
        lua_pushnil(r->lua);
    } else if (kind <= YES) {
        lua_pushboolean(r->lua, kind == YES);
    } else if (kind == INTEGER) {
        read_bytes(r, &whole, sizeof whole);
        lua_pushinteger(r->lua, whole);
    } else if (kind == FLOAT) {
        read_bytes(r, &number, sizeof number);
        lua_pushnumber(r->lua, number);
    } else if (kind == TABLE) {
        read_reference(r);
    } else {
        read_text(r);
        expect(r, kind == STRING || find_constant(r->lua));
    }
    return kind;
}

static void read_table(reader *r, int table) {
    lua_State *lua = r->lua;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 2)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        if (lua_istable(lua, -1))
            lua_rawset(lua, table + 1);
    }
    lua_replace(lua, r->former);
    itg_lua_clear(lua, table);

    int metatable = read_value(r);
    expect(r, metatable == NIL || metatable == CONSTANT);
    itg_lua_push_contents(lua, -1);
    lua_setmetatable(lua, table);

    for (lua_Integer i = 1, length = read_count(r); i <= length; i++) {
        lua_pushinteger(lua, i);
        read_value(r);
        lua_rawset(lua, table);
    }
    for (uint32_t count = read_count(r); count > 0; count--) {
        read_value(r);
        expect(r, itg_lua_is_key(lua, -1));
        read_value(r);
        lua_rawset(lua, table);
    }
}

static void check_roots(const reader *r) {
    int roots = itg_lua_push_slot(r->lua, ITG_LUA_ROOTS);
    expect(r, !lua_getmetatable(r->lua, roots));
    for (int i = 0; i < ITG_COUNT(root_names); i++, lua_settop(r->lua, roots)) {
        lua_getfield(r->lua, roots, root_names[i]);
        expect(r, lua_rawequal(r->lua, roots + 1, itg_lua_push_slot(r->lua, ITG_LUA_BEHAVIOURS + i)));
    }
}

void itg_lua_read_state(lua_State *lua, itg_bytes bytes) {
    int top = lua_gettop(lua);
    reader r = {lua, itg_reader_of(bytes.data, bytes.size), &itg_lua_machine(lua)->seen, top + 1, top + 2};
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    itg_map_clear(r.taken);
    gather_roots(lua); /* a failed read may have lost them */

    /* Offer the tables of ended behaviours too, for those that are coming back. */
    itg_lua_push_slot(lua, ITG_LUA_RETIRED);
    itg_lua_push_slot(lua, ITG_LUA_BEHAVIOURS);
    itg_lua_copy_into(lua, top + 1, top + 2);
    itg_lua_clear(lua, top + 1);
    lua_settop(lua, top);

    lua_newtable(lua);
    lua_newtable(lua);
    itg_lua_push_slot(lua, ITG_LUA_ROOTS);
    lua_rawseti(lua, r.former, 1);
    lua_pushinteger(lua, 1);
    expect(&r, read_value(&r) == TABLE);

    for (int number = 1; number <= r.taken->count; number++) {
        lua_settop(lua, r.former);
        lua_rawgeti(lua, r.queue, number);
        read_table(&r, r.former + 1);
    }
    expect(&r, r.in.at == r.in.end);
    check_roots(&r);
    lua_settop(lua, top);
}

/* ---- A tool's writes ---- */

static uint64_t hash_state(lua_State *lua) {
    itg_bytes bytes = itg_lua_write_state(lua);
    return itg_hash(bytes.data, bytes.size, 0);
}

void itg_lua_expose_state(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->exposed || !itg_lua_in_tool(lua))
        return;
    machine->exposed = true;
    itg_lua_begin_tool_turn(lua);
}

void itg_lua_begin_tool_turn(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->exposed)
        machine->tool_saw = hash_state(lua);
}

void itg_lua_end_tool_turn(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->exposed && machine->tool_saw != hash_state(lua))
        itg_world_touch(machine->world);
}
