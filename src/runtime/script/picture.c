/* Any value as JSON for people to read, in the console, the State panel and failed expectations. */
#include "core/base/text.h"
#include "runtime/script/convert.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

enum { PICTURE_DEPTH = 8, PICTURE_WIDTH = 200, PICTURE_SIZE = 5000 };

typedef struct {
    lua_State *lua;
    const void *open[PICTURE_DEPTH]; /* the tables being described */
    int depth, left;
} painter;

static json_t *paint(painter *p);

static const char *push_label(lua_State *lua, int index) {
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    bool safe = kind != ITG_LUA_OTHER || lua_type(lua, index) <= LUA_TSTRING;
    const char *label = safe ? itg_lua_push_text(lua, index) : lua_pushstring(lua, itg_lua_type_name(lua, index));
    return itg_is_utf8(label, strlen(label)) ? label : "(bytes)";
}

/* Pushes a list of the keys, in order if they have one. */
static int push_some_keys(lua_State *lua, int table) {
    int count = 0;
    bool ordered = true;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        ordered &= itg_lua_is_key(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    return ordered ? itg_lua_push_keys(lua, table, 0) : count;
}

static json_t *paint_table(painter *p, int table) {
    lua_State *lua = p->lua;
    int count = push_some_keys(lua, table), keys = lua_gettop(lua), shown = 0;
    bool is_list = count > 0 && itg_lua_run_length(lua, table) == count;
    json_t *picture = is_list ? json_array() : json_object();

    for (; shown < count && shown < PICTURE_WIDTH && p->left > 0; lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, ++shown);
        const char *label = push_label(lua, keys + 1);
        lua_pushvalue(lua, keys + 1);
        lua_rawget(lua, table);
        if (is_list)
            json_array_append_new(picture, paint(p));
        else
            json_object_set_new(picture, label, paint(p));
    }

    if (shown < count && is_list)
        json_array_append_new(picture, json_sprintf("(%d more)", count - shown));
    else if (shown < count)
        json_object_set_new(picture, "...", json_sprintf("(%d more)", count - shown));
    return picture;
}

/* Of the value at the top of the stack, which it leaves higher. */
static json_t *paint(painter *p) {
    lua_State *lua = p->lua;
    int value = itg_lua_push_contents(lua, -1);
    p->left--;
    if (!lua_istable(lua, value)) {
        json_t *scalar = itg_lua_to_node(lua, value) ? NULL : itg_lua_scalar_json(lua, value);
        return scalar ? scalar : json_string(push_label(lua, value));
    }

    for (int i = 0; i < p->depth; i++)
        if (p->open[i] == lua_topointer(lua, value))
            return json_string("(cycle)");
    if (p->depth == PICTURE_DEPTH || !lua_checkstack(lua, LUA_MINSTACK))
        return json_string("(table)");

    p->open[p->depth++] = lua_topointer(lua, value);
    json_t *picture = paint_table(p, value);
    p->depth--;
    return picture;
}

json_t *itg_lua_picture(lua_State *lua, int index) {
    int top = lua_gettop(lua);
    lua_pushvalue(lua, index);
    json_t *picture = paint(&(painter){lua, .left = PICTURE_SIZE});
    lua_settop(lua, top);
    return picture;
}
