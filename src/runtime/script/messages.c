#include "runtime/script/messages.h"

#include "core/base/text.h"
#include "runtime/script/machine.h"
#include "runtime/script/tables.h"

#include <stdarg.h>
#include <stdlib.h>

enum { DEEPEST_LOOK = 24, MOST_CALLERS = 5 };

static const struct {
    const char *name, *advice;
} hidden[] = {
    {"next", "its order is not repeatable: use pairs"},
    {"io", "files are outside the World: keep data in a module, and `require` it"},
    {"os", "the clock is outside the World: use itg.tick() or itg.time()"},
    {"debug", "it could break the rules for state"},
    {"package", "use require"},
    {"load", "use require"},
    {"loadfile", "use require"},
    {"dofile", "use require"},
    {"dump", "use require"},
    {"collectgarbage", "the engine looks after memory"},
    {"warn", "use print"},
    {"randomseed", "the World has the seed: set `seed` in game.json, or call itg.reseed"},
    {"step", "it is for tool scripts"},
    {"rewind", "it is for tool scripts"},
    {"screenshot", "it is for tool scripts"},
    {"edit", "it is for tool scripts"},
};

bool itg_lua_is_hidden(const char *name) {
    for (int i = 0; i < ITG_COUNT(hidden); i++)
        if (strcmp(hidden[i].name, name) == 0)
            return true;
    return false;
}

/* Finds the next frame of the user's Lua, from *level outwards, and steps past it. */
static bool next_frame(lua_State *lua, int *level, lua_Debug *frame) {
    const itg_machine *machine = itg_lua_machine(lua);
    int outer = lua == machine->lua ? machine->outer_frames : 0;
    while (*level < DEEPEST_LOOK && lua_getstack(lua, *level + outer, frame)) {
        lua_getstack(lua, (*level)++, frame);
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline > 0 && strcmp(frame->short_src, ITG_LUA_ENGINE_CHUNK) != 0)
            return true;
    }
    return false;
}

void itg_lua_place(lua_State *lua, char *place, size_t size) {
    int level = 0;
    lua_Debug frame;
    place[0] = '\0';
    if (next_frame(lua, &level, &frame))
        snprintf(place, size, "%s:%d: ", frame.short_src, frame.currentline);
}

/* Returns what follows the first ":LINE:", or NULL if there is none. */
static const char *after_place(const char *message) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[digits + 1] == ':')
            return colon + digits + 2;
    }
    return NULL;
}

/* Reading a hidden name gives nil, as it would in any Lua that lacked it. Using that nil is when to say why. */
static void push_advice(lua_State *lua, const char *message) {
    for (int i = 0; i < ITG_COUNT(hidden) && !itg_lua_in_tool(lua); i++) {
        char global[64], field[64];
        snprintf(global, sizeof global, "a nil value (global '%s')", hidden[i].name);
        snprintf(field, sizeof field, "a nil value (field '%s')", hidden[i].name);
        if (strstr(message, global) || strstr(message, field)) {
            lua_pushfstring(lua, "; a game has no `%s`, as %s", hidden[i].name, hidden[i].advice);
            return;
        }
    }
    lua_pushliteral(lua, "");
}

int itg_lua_explain(lua_State *lua) {
    if (lua_type(lua, 1) != LUA_TSTRING)
        return 1;

    const char *message = lua_tostring(lua, 1), *rest = after_place(message);
    bool in_engine = rest && itg_begins_with(message, ITG_LUA_ENGINE_CHUNK);
    char place[128] = "";
    if (in_engine || (!rest && itg_lua_machine(lua)->doom))
        itg_lua_place(lua, place, sizeof place);

    lua_pushfstring(lua, "%s%s", place, in_engine ? rest + strspn(rest, " ") : message);
    push_advice(lua, strstr(message, "; a game has no") ? "" : message);
    lua_concat(lua, 2);
    return 1;
}

int itg_lua_explain_with_callers(lua_State *lua) {
    if (lua_type(lua, 1) != LUA_TSTRING) {
        itg_lua_push_text(lua, 1);
        lua_replace(lua, 1);
    }
    itg_lua_explain(lua);

    int level = 0, first = lua_gettop(lua);
    lua_Debug frame;
    if (next_frame(lua, &level, &frame) && !after_place(lua_tostring(lua, -1)))
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, lua_tostring(lua, first++));

    /* An error from a call within this one has its list already. */
    bool listed = strstr(lua_tostring(lua, -1), "\n  called from");
    for (int i = 0; i < MOST_CALLERS && !listed && next_frame(lua, &level, &frame); i++)
        lua_pushfstring(lua, "\n  called from %s:%d", frame.short_src, frame.currentline);
    lua_concat(lua, lua_gettop(lua) - first + 1);
    return 1;
}

void itg_lua_fail(lua_State *lua, const char *format, ...) {
    char place[128];
    itg_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);

    itg_lua_place(lua, place, sizeof place);
    lua_checkstack(lua, 1);
    lua_pushfstring(lua, "%s%s", place, error.message);
    lua_error(lua);
    abort();
}

void itg_lua_fail_unknown(lua_State *lua, const char *what, int key, int known) {
    known = lua_absindex(lua, known);
    itg_suggestion suggestion = {.wanted = itg_lua_push_text(lua, key)};
    int count = itg_lua_push_keys(lua, known, 0);
    for (int i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING)
            itg_suggest(&suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    itg_lua_fail(lua, "%s '%s'%s", what, suggestion.wanted, suggestion.hint);
}
