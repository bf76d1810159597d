#include "runtime/script/freeze.h"

#include "runtime/script/bytecode.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

/* The parts of an entry in ITG_LUA_VARIABLES. */
enum { FUNCTION = 1, UPVALUE, VALUE, MESSAGE };

typedef struct {
    lua_State *lua;
    const char *path;
    int queue, names; /* on the stack: the tables and functions found, and the name of each */
    int count;
} search;

/* ---- Finding what a file made ---- */

static bool is_named(lua_State *lua, int index) {
    bool named = itg_lua_look_up(lua, ITG_LUA_NAMES, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return named;
}

/* Iterators and wrapped coroutines are C functions whose upvalues change. */
static bool holds_state(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index) || !lua_getupvalue(lua, index, 1))
        return lua_isthread(lua, index);
    bool holds = !lua_isfunction(lua, -1) && !lua_islightuserdata(lua, -1);
    lua_pop(lua, 1);
    return holds;
}

/* Its name lies above it. */
_Noreturn static void refuse_stateful(const search *s, int value) {
    lua_State *lua = s->lua;
    if (itg_lua_look_up(lua, ITG_LUA_ORIGINS, value) == LUA_TNIL)
        lua_pushfstring(lua, "%s: ", s->path);
    itg_lua_fail(lua,
                 "%s'%s' is a coroutine or an iterator, which cannot outlive the loading of its file; make it where "
                 "it is used, or use self:sequence",
                 lua_tostring(lua, -1), lua_tostring(lua, value + 1) + strlen(s->path) + 1);
}

/* Pops a value and its name, which lies above it. */
static void discover(search *s) {
    lua_State *lua = s->lua;
    int value = lua_gettop(lua) - 1;
    if (holds_state(lua, value))
        refuse_stateful(s, value);

    bool fresh_table = lua_istable(lua, value) && !itg_lua_is_front(lua, value) && !is_named(lua, value);
    bool lua_function = lua_isfunction(lua, value) && !lua_iscfunction(lua, value);
    lua_pushvalue(lua, value);
    if ((fresh_table || lua_function) && lua_rawget(lua, s->names) == LUA_TNIL) {
        lua_settop(lua, value + 1);
        lua_pushvalue(lua, value);
        lua_rawseti(lua, s->queue, ++s->count);
        lua_rawset(lua, s->names);
    }
    lua_settop(lua, value - 1);
}

static void search_table(search *s, int table, const char *name) {
    lua_State *lua = s->lua;
    if (lua_getmetatable(lua, table)) {
        lua_pushfstring(lua, "%s's metatable", name);
        discover(s);
    }

    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (!itg_lua_is_key(lua, -2))
            itg_lua_fail(lua, "%s has a %s for a key; use a number or a string", name, itg_lua_type_name(lua, -2));

    int count = itg_lua_push_keys(lua, table, 0), keys = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) <= LUA_TSTRING)
            continue;
        lua_pushstring(lua, name);
        itg_lua_push_key_text(lua, keys + 1);
        lua_concat(lua, 2);
        discover(s);
    }
}

/* The upvalue's value is at the top of the stack. */
static void watch_variable(lua_State *lua, int function, int upvalue, const char *name, int line) {
    lua_Debug info;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &info);

    int variables = itg_lua_push_slot(lua, ITG_LUA_VARIABLES);
    lua_createtable(lua, MESSAGE, 0);
    lua_pushvalue(lua, function);
    lua_rawseti(lua, -2, FUNCTION);
    lua_pushinteger(lua, upvalue);
    lua_rawseti(lua, -2, UPVALUE);
    lua_pushvalue(lua, variables - 1);
    lua_rawseti(lua, -2, VALUE);
    lua_pushfstring(
        lua, "%s:%d: the file-level local '%s' cannot change after loading; " ITG_LUA_STATE_ADVICE ": write self.%s",
        info.short_src, line, name, name);
    lua_rawseti(lua, -2, MESSAGE);
    lua_rawseti(lua, variables, (lua_Integer)lua_rawlen(lua, variables) + 1);
    lua_pop(lua, 1);
}

static void search_function(search *s, int function) {
    lua_State *lua = s->lua;
    int lines[ITG_LUA_MOST_UPVALUES];
    lua_pushvalue(lua, function);
    itg_lua_find_assignments(lua, lines);

    const char *name;
    for (int i = 0; (name = lua_getupvalue(lua, function, i + 1)); i++) {
        if (lines[i] > 0)
            watch_variable(lua, function, i + 1, name, lines[i]);
        lua_pushfstring(lua, "%s:%s", s->path, name);
        discover(s);
    }
}

/* ---- Freezing it ---- */

static int refuse_change(lua_State *lua) {
    itg_lua_look_up(lua, ITG_LUA_NAMES, 1);
    const char *name = lua_tostring(lua, -1), *key = itg_lua_push_key_text(lua, 2);
    itg_lua_fail(lua,
                 "cannot set %s%s, as a module's tables are read-only after loading; " ITG_LUA_STATE_ADVICE
                 " (itg.copy makes a table that can change)",
                 strchr(name, ':') + 1, key);
}

void itg_lua_name_constant(lua_State *lua, int index, const char *name) {
    index = lua_absindex(lua, index);
    lua_pushstring(lua, name);
    for (int number = 2; itg_lua_look_up(lua, ITG_LUA_CONSTANTS, -1) != LUA_TNIL; number++) {
        lua_pop(lua, 2);
        lua_pushfstring(lua, "%s (%d)", name, number);
    }
    lua_pop(lua, 1);

    lua_pushvalue(lua, index);
    itg_lua_file_under(lua, ITG_LUA_CONSTANTS, -2);
    lua_pushvalue(lua, -1);
    itg_lua_file_under(lua, ITG_LUA_NAMES, index);
    itg_lua_push_contents(lua, index);
    lua_insert(lua, -2);
    itg_lua_file_under(lua, ITG_LUA_NAMES, -2);
    lua_pop(lua, 1);
}

/* The contents take over the table's metatable. */
static void freeze_table(lua_State *lua, int table, const char *name) {
    if (!lua_getmetatable(lua, table))
        lua_pushnil(lua);
    itg_lua_make_front(lua, table, refuse_change);
    lua_insert(lua, -2);
    lua_setmetatable(lua, -2);
    itg_lua_name_constant(lua, table, name);
}

/* An __index function must be given the front, or it could write to the contents. */
static int index_by_function(lua_State *lua) {
    int contents = itg_lua_push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, contents) != LUA_TNIL)
        return 1;
    luaL_getmetafield(lua, contents, "__index");
    lua_insert(lua, 1);
    lua_settop(lua, 3);
    lua_call(lua, 2, 1);
    return 1;
}

/* Lua reads a metatable raw, so a frozen one serves by its contents, and lends its events to the table's front. */
static void restore_metatable(lua_State *lua, int table) {
    int contents = itg_lua_push_contents(lua, table);
    if (!lua_getmetatable(lua, contents))
        return;
    int events = itg_lua_push_contents(lua, -1);
    lua_pushvalue(lua, events);
    lua_setmetatable(lua, contents);

    lua_getmetatable(lua, table);
    int of_front = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, events); lua_settop(lua, of_front + 1)) {
        const char *event = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        bool index = strcmp(event, "__index") == 0;
        if (strncmp(event, "__", 2) != 0 || strcmp(event, "__newindex") == 0 || (index && !lua_isfunction(lua, -1)))
            continue;
        if (index)
            lua_pushcfunction(lua, index_by_function);
        lua_setfield(lua, of_front, event);
    }
}

/* Leaves the nth thing found just above the search's own tables, and returns its name. */
static const char *select_found(const search *s, int nth) {
    lua_settop(s->lua, s->names);
    lua_rawgeti(s->lua, s->queue, nth);
    lua_pushvalue(s->lua, -1);
    lua_rawget(s->lua, s->names);
    return lua_tostring(s->lua, -1);
}

void itg_lua_freeze(lua_State *lua, int index, const char *path) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua), found = top + 3;
    search s = {lua, path, top + 1, top + 2};
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, index);
    lua_pushfstring(lua, "%s:module", path);
    discover(&s);

    for (int i = 1; i <= s.count; i++) {
        const char *name = select_found(&s, i);
        if (lua_istable(lua, found))
            search_table(&s, found, name);
        else
            search_function(&s, found);
    }
    for (int i = 1; i <= s.count; i++) {
        const char *name = select_found(&s, i);
        if (lua_istable(lua, found))
            freeze_table(lua, found, name);
    }
    for (int i = 1; i <= s.count; i++) {
        select_found(&s, i);
        if (lua_istable(lua, found))
            restore_metatable(lua, found);
    }
    lua_settop(lua, top);
}

/* ---- Watching locals ---- */

static bool is_unchanged(lua_State *lua, int a, int b) {
    if (lua_type(lua, a) == LUA_TNUMBER && isnan(lua_tonumber(lua, a)))
        return lua_type(lua, b) == LUA_TNUMBER && isnan(lua_tonumber(lua, b));
    return lua_rawequal(lua, a, b) && lua_isinteger(lua, a) == lua_isinteger(lua, b);
}

bool itg_lua_reset_variables(lua_State *lua, itg_error *error) {
    bool kept = true;
    lua_checkstack(lua, LUA_MINSTACK);
    int variables = itg_lua_push_slot(lua, ITG_LUA_VARIABLES), entry = variables + 1;
    for (int i = 1; lua_rawgeti(lua, variables, i) != LUA_TNIL; i++, lua_settop(lua, variables)) {
        for (int part = FUNCTION; part <= MESSAGE; part++)
            lua_rawgeti(lua, entry, part);
        int upvalue = (int)lua_tointeger(lua, entry + UPVALUE);
        lua_getupvalue(lua, entry + FUNCTION, upvalue);
        if (is_unchanged(lua, -1, entry + VALUE))
            continue;

        lua_pushvalue(lua, entry + VALUE);
        lua_setupvalue(lua, entry + FUNCTION, upvalue);
        kept = itg_fail(error, "%s", lua_tostring(lua, entry + MESSAGE));
    }
    lua_settop(lua, variables - 1);
    return kept;
}
