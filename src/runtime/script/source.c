#include "runtime/script/source.h"

#include "core/base/text.h"
#include "runtime/script/lost_writes.h"
#include "runtime/script/values.h"

/* ---- Rewriting. The text ends in a NUL, and whatever is malformed is left for Lua to report. ---- */

/* Returns the end of a [[long string]] that begins at `at`, or NULL if none does. */
static const char *skip_long_string(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;

    for (const char *close = strchr(at, ']'); close; close = strchr(close + 1, ']'))
        if (strspn(close + 1, "=") == level && close[level + 1] == ']')
            return close + level + 2;
    return at + strlen(at);
}

static const char *skip_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

const char *itg_lua_skip_piece(const char *at) {
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);

    bool comment = at[0] == '-' && at[1] == '-';
    const char *end = skip_long_string(comment ? at + 2 : at);
    if (end)
        return end;
    return comment ? at + strcspn(at, "\r\n") : at + 1;
}

/* Lua squares by multiplying, which is exact, and much quicker than a call. */
static bool is_square(const char *exponent) {
    exponent += strspn(exponent, " ");
    if (*exponent != '2')
        return false;
    char next = exponent[1 + strspn(exponent + 1, " ")];
    return next && strchr("+*/),}<>=", next);
}

static void rewrite(const char *at, const char *end, itg_buffer *out) {
    if (at[0] == '#' && at[1] == '!')
        at += strcspn(at, "\r\n");

    while (at < end) {
        const char *next = itg_lua_skip_piece(at);
        if (*at == '#')
            itg_append_text(out, " __length^");
        else if (*at == '^' && !is_square(next))
            itg_append_text(out, "^__power^");
        else
            itg_append(out, at, (size_t)(next - at));
        at = next;
    }
}

void itg_lua_compile(lua_State *lua, itg_bytes source, const char *chunk_name) {
    itg_buffer text = {0}, rewritten = {0};
    itg_append(&text, source.data, source.size);
    itg_text_to_utf8(&text);
    rewrite(itg_buffer_text(&text), itg_buffer_text(&text) + text.count, &rewritten);
    if (*chunk_name == '@')
        itg_lua_warn_of_lost_writes(itg_lua_machine(lua)->world, chunk_name + 1, itg_buffer_text(&text));

    int status = luaL_loadbufferx(lua, itg_buffer_text(&rewritten), (size_t)rewritten.count, chunk_name, "t");
    itg_array_free(&text);
    itg_array_free(&rewritten);
    if (status != LUA_OK) {
        if (!strstr(lua_tostring(lua, -1), ":"))
            lua_pushfstring(lua, "%s: %s", chunk_name + 1, lua_tostring(lua, -1));
        lua_error(lua);
    }
    itg_lua_push_slot(lua, ITG_LUA_ENVIRONMENT);
    lua_setupvalue(lua, -2, 1);
}

/* Going back past a file's first use loads every file again, so each one's latest compilation is kept. */
static void push_compiled(lua_State *lua, const char *path, itg_blob version) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "compiled files");
    luaL_getsubtable(lua, -1, path);
    int kept = lua_gettop(lua);
    if (lua_rawgeti(lua, kept, (lua_Integer)version) == LUA_TNIL) {
        itg_bytes source = itg_store_get(itg_world_store(itg_lua_machine(lua)->world), version);
        itg_lua_compile(lua, source, lua_pushfstring(lua, "@%s", path));
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, -2, (lua_Integer)version);
        lua_setfield(lua, kept - 1, path);
    }
    lua_replace(lua, kept - 1);
    lua_settop(lua, kept - 1);
}

itg_blob itg_lua_compile_file(lua_State *lua, const char *path, const itg_blob *pinned) {
    const itg_world *world = itg_lua_machine(lua)->world;
    itg_error error = {""};
    itg_blob version = pinned ? *pinned : itg_world_file(world, path, &error);
    if (version == ITG_MISSING)
        itg_lua_fail(lua, "cannot load the script %s", error.message);

    push_compiled(lua, path, version);
    return version;
}

/* ---- The operators ---- */

typedef struct {
    const void *no_form; /* see itg_lua_kind_of */
    double exponent;
} operator_value;

static double check_operand(lua_State *lua, int index) {
    if (!lua_isnumber(lua, index))
        itg_lua_fail(lua, "attempt to perform arithmetic on a %s value", itg_lua_type_name(lua, index));
    return lua_tonumber(lua, index);
}

/* Called twice in a row: as __power ^ b, which notes b, and then as a ^ __power. */
static int power(lua_State *lua) {
    operator_value *noted = lua_touserdata(lua, lua_upvalueindex(1));
    if (lua_touserdata(lua, 1) == noted) {
        noted->exponent = check_operand(lua, 2);
        lua_settop(lua, 1);
        return 1;
    }
    double base = check_operand(lua, 1);
    lua_pushnumber(lua, noted->exponent == 2 ? base * base : itg_pow(base, noted->exponent));
    return 1;
}

static int length(lua_State *lua) {
    lua_pushinteger(lua, itg_lua_length(lua, 2));
    return 1;
}

static void add_operator(lua_State *lua, const char *name, lua_CFunction operate) {
    *(operator_value *)lua_newuserdatauv(lua, sizeof(operator_value), 0) = (operator_value){0};
    lua_newtable(lua);
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, operate, 1);
    lua_setfield(lua, -2, "__pow");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, name);
}

void itg_lua_add_operators(lua_State *lua) {
    add_operator(lua, "__power", power);
    add_operator(lua, "__length", length);
}
