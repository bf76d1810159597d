/* Finding what state cannot hold, and saying where it is. */
#include "runtime/script/behaviour.h"
#include "runtime/script/glance.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

enum { LONGEST_PATH = 8 };

#define FUNCTION_ADVICE "store a method's name instead, as in self:after(0.5, \"open\") or self[self.action](self)"
#define COROUTINE_ADVICE "use self:sequence, or keep its progress in self"
#define METATABLE_ADVICE "use a table made at the top of a file: Class.__index = Class, then setmetatable(t, Class)"

typedef struct {
    lua_State *lua;
    itg_machine *machine;
    int queue; /* on the stack: the tables found. machine->parents has the number of the one that led to each */
    size_t size;
} audit;

static bool is_constant(lua_State *lua, int index) {
    bool named = itg_lua_look_up(lua, ITG_LUA_NAMES, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return named;
}

/* What to do instead of storing a value, or NULL if it can be stored. */
static const char *objection_to(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TFUNCTION:
        return FUNCTION_ADVICE;
    case LUA_TTHREAD:
        return COROUTINE_ADVICE;
    case LUA_TTABLE:
        return itg_lua_is_front(lua, index) && !is_constant(lua, index) ? "it is one of the engine's own" : NULL;
    case LUA_TUSERDATA:
    case LUA_TLIGHTUSERDATA:
        return itg_lua_kind_of(lua, index) == ITG_LUA_OTHER ? "it belongs to the world outside" : NULL;
    default:
        return NULL;
    }
}

void itg_lua_check_storable(lua_State *lua, const char *owner, int key, int value) {
    const char *advice = objection_to(lua, value);
    if (advice)
        itg_lua_fail(lua, "%s%s cannot hold a %s, as state must be plain data; %s", owner,
                     itg_lua_push_key_text(lua, key), itg_lua_type_name(lua, value), advice);
    if (!itg_lua_is_key(lua, key))
        itg_lua_fail(lua, "%s cannot have a %s for a key; " ITG_LUA_KEY_ADVICE, owner, itg_lua_type_name(lua, key));
}

/* ---- Saying where ---- */

static const char *name_of_root(lua_State *lua, int table) {
    static const char *const names[] = {"self", "an event's arguments", "a service", "itg.state", "a timer"};
    for (int slot = ITG_LUA_BEHAVIOURS; slot <= ITG_LUA_TASKS; slot++) {
        bool same = lua_rawequal(lua, table, itg_lua_push_slot(lua, slot));
        lua_pop(lua, 1);
        if (same)
            return names[slot - ITG_LUA_BEHAVIOURS];
    }
    return itg_lua_behaviour_file(lua, table) ? "self" : NULL;
}

/* Leaves the stack higher. */
static const char *key_of_child(lua_State *lua, int parent, int child) {
    for (lua_pushnil(lua); lua_next(lua, parent); lua_pop(lua, 1))
        if (lua_rawequal(lua, -1, child))
            return itg_lua_push_key_text(lua, -2);
    return "";
}

/* Writes a path such as "self.doors[2]" for the table of that number, and returns the behaviour's file or NULL. */
static const char *trace(const audit *a, int number, char *path, size_t size) {
    lua_State *lua = a->lua;
    int top = lua_gettop(lua);
    char tail[256] = "";
    for (int depth = 0;; depth++, lua_settop(lua, top)) {
        lua_rawgeti(lua, a->queue, number);
        const char *root = number > 1 ? name_of_root(lua, top + 1) : "the state";
        if (root) {
            snprintf(path, size, "%s%s%s", root, depth > LONGEST_PATH ? ".." : "", tail);
            return itg_lua_behaviour_file(lua, top + 1);
        }

        number = a->machine->parents.items[number - 1];
        lua_rawgeti(lua, a->queue, number);
        if (depth < LONGEST_PATH)
            snprintf(tail, sizeof tail, "%s", lua_pushfstring(lua, "%s%s", key_of_child(lua, top + 2, top + 1), tail));
    }
}

/* The write itself has passed unseen, so the best place to name is where the value was made. */
static const char *origin_of(lua_State *lua, int value, const char *file) {
    lua_Debug function;
    if (itg_lua_look_up(lua, ITG_LUA_ORIGINS, value) == LUA_TSTRING)
        return lua_tostring(lua, -1);
    if (!lua_isfunction(lua, value) || lua_iscfunction(lua, value))
        return file ? lua_pushfstring(lua, "%s: ", file) : "";

    lua_pushvalue(lua, value);
    lua_getinfo(lua, ">S", &function);
    return lua_pushfstring(lua, "%s:%d: ", function.short_src, function.linedefined);
}

_Noreturn static void refuse(const audit *a, int number, int value, const char *complaint) {
    char path[320];
    const char *file = trace(a, number, path, sizeof path);
    itg_lua_fail(a->lua, "%s%s%s", origin_of(a->lua, value, file), path, complaint);
}

/* ---- The walk ---- */

static void enqueue(audit *a, int index, int parent) {
    itg_map_entry *entry = itg_map_put(&a->machine->seen, (uintptr_t)lua_topointer(a->lua, index));
    if (entry->number)
        return;
    entry->number = 1;
    itg_push(&a->machine->parents, parent);
    lua_pushvalue(a->lua, index);
    lua_rawseti(a->lua, a->queue, a->machine->parents.count);
}

/* Spares later glances an audit. A front's number is 1, as they need not look inside it. */
static void approve(const audit *a, int constant) {
    itg_map_put(&a->machine->approved, (uintptr_t)lua_topointer(a->lua, constant))->number =
        itg_lua_is_front(a->lua, constant);
}

static void check_value(audit *a, int number, int value) {
    lua_State *lua = a->lua;
    const char *advice = objection_to(lua, value);
    if (advice)
        refuse(a, number, value,
               lua_pushfstring(lua, "%s cannot hold a %s, as state must be plain data; %s",
                               itg_lua_push_key_text(lua, value - 1), itg_lua_type_name(lua, value), advice));
    if (itg_lua_is_front(lua, value))
        approve(a, value);
    else if (lua_istable(lua, value))
        enqueue(a, value, number);
}

/* The key and the value are at the top of the stack. */
static void check_entry(audit *a, int number, int key_type, int value_type) {
    lua_State *lua = a->lua;
    int key = a->queue + 2, value = key + 1;
    if (key_type > LUA_TSTRING && !itg_lua_is_key(lua, key))
        refuse(a, number, key,
               lua_pushfstring(lua, " cannot have a %s for a key; " ITG_LUA_KEY_ADVICE, itg_lua_type_name(lua, key)));

    a->size += ITG_LUA_BYTES_AN_ENTRY + (key_type == LUA_TSTRING ? lua_rawlen(lua, key) : 0);
    if (value_type == LUA_TSTRING)
        a->size += lua_rawlen(lua, value);
    else if (value_type != LUA_TNUMBER && value_type != LUA_TBOOLEAN)
        check_value(a, number, value);
}

static void check_table(audit *a, int number) {
    lua_State *lua = a->lua;
    int table = a->queue + 1, key = table + 1, value = table + 2;
    lua_rawgeti(lua, a->queue, number);
    if (lua_getmetatable(lua, table)) {
        if (!is_constant(lua, -1))
            refuse(a, number, table, " has a metatable that state cannot hold; " METATABLE_ADVICE);
        approve(a, -1);
    }

    lua_settop(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, key))
        check_entry(a, number, lua_type(lua, key), lua_type(lua, value));

    if (a->size > ITG_LUA_LARGEST_STATE)
        refuse(a, number, table, " has made the state too large for memory; is something growing without end?");
    lua_settop(lua, a->queue);
}

int itg_lua_audit(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, machine->parents.count, 0);
    audit a = {lua, machine, lua_gettop(lua)};
    itg_map_clear(&machine->seen);
    machine->parents.count = 0;

    enqueue(&a, itg_lua_push_slot(lua, ITG_LUA_ROOTS), 0);
    lua_pop(lua, 1);
    for (int number = 1; number <= machine->parents.count; number++)
        check_table(&a, number);
    lua_pop(lua, 1);
    return 0;
}
