#include "runtime/script/values.h"

#include "runtime/script/behaviour.h"
#include "runtime/script/tables.h"

/* More than it needs: little else in Lua is this size, so handles lie side by side in the pool, not among garbage. */
enum { NODE_HANDLE_SIZE = 48 };

const itg_lua_form itg_lua_forms[ITG_LUA_OTHER] = {
    [ITG_LUA_VECTOR] = {"vector", "{x, y} or {x, y, z}", 2, 3, {"x", "y", "z"}},
    [ITG_LUA_ROTATION] = {"rotation", "{x, y, z, w}", 4, 4, {"x", "y", "z", "w"}},
    [ITG_LUA_COLOR] = {"colour", "{r, g, b} or {r, g, b, a}", 3, 4, {"r", "g", "b", "a"}},
    [ITG_LUA_RECT] = {"rectangle", "{x, y, width, height}", 4, 4, {"x", "y", "width", "height"}},
    [ITG_LUA_NODE] = {"node"},
    [ITG_LUA_COMPONENT] = {"component"},
};

/* Any userdata that a script can hold begins with a pointer, so this is safe, and far quicker than its metatable. */
static const void *value_of(lua_State *lua, int index, itg_lua_kind kind) {
    const itg_lua_form *const *value = lua_touserdata(lua, index);
    return value && *value == &itg_lua_forms[kind] ? value : NULL;
}

itg_lua_kind itg_lua_kind_of(lua_State *lua, int index) {
    return itg_lua_kind_at(lua_touserdata(lua, index));
}

const char *itg_lua_type_name(lua_State *lua, int index) {
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    if (kind != ITG_LUA_OTHER)
        return itg_lua_forms[kind].name;
    return lua_isthread(lua, index) ? "coroutine" : luaL_typename(lua, index);
}

void *itg_lua_new_value(lua_State *lua, itg_lua_kind kind, size_t size) {
    const itg_lua_form **value = lua_newuserdatauv(lua, size, 0);
    *value = &itg_lua_forms[kind];
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ITG_LUA_METATABLES + kind);
    lua_setmetatable(lua, -2);
    return value;
}

void itg_lua_define_kind(lua_State *lua, itg_lua_kind kind, const luaL_Reg *events) {
    lua_newtable(lua);
    lua_pushstring(lua, itg_lua_forms[kind].name);
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_insert(lua, -2);
    luaL_setfuncs(lua, events, 1);
    itg_lua_set_slot(lua, ITG_LUA_METATABLES + (int)kind);
}

/* ---- Tuples ---- */

void itg_lua_push_tuple(lua_State *lua, itg_lua_kind kind, const double numbers[4]) {
    itg_lua_tuple *tuple = itg_lua_new_value(lua, kind, sizeof *tuple);
    memcpy(tuple->at, numbers, sizeof tuple->at);
    if (kind == ITG_LUA_VECTOR)
        tuple->at[3] = 0;
}

void itg_lua_push_floats(lua_State *lua, itg_lua_kind kind, const float *numbers, int count) {
    itg_lua_tuple *tuple = itg_lua_new_value(lua, kind, sizeof *tuple);
    for (int i = 0; i < 4; i++)
        tuple->at[i] = i < count ? numbers[i] : 0;
}

static inline void push_parts(lua_State *lua, itg_lua_kind kind, double x, double y, double z, double w) {
    double *at = ((itg_lua_tuple *)itg_lua_new_value(lua, kind, sizeof(itg_lua_tuple)))->at;
    at[0] = x;
    at[1] = y;
    at[2] = z;
    at[3] = w;
}

void itg_lua_push_vec2(lua_State *lua, itg_vec2 vector) {
    push_parts(lua, ITG_LUA_VECTOR, vector.x, vector.y, 0, 0);
}

void itg_lua_push_vec3(lua_State *lua, itg_vec3 vector) {
    push_parts(lua, ITG_LUA_VECTOR, vector.x, vector.y, vector.z, 0);
}

void itg_lua_push_quat(lua_State *lua, itg_quat rotation) {
    push_parts(lua, ITG_LUA_ROTATION, rotation.x, rotation.y, rotation.z, rotation.w);
}

static bool read_listed(lua_State *lua, int index, const itg_lua_form *form, double numbers[4]) {
    int count = 0, type;
    while ((type = lua_geti(lua, index, count + 1)) == LUA_TNUMBER && count < form->count)
        numbers[count++] = lua_tonumber(lua, -1);
    lua_pop(lua, count + 1);
    return type == LUA_TNIL && count >= form->least;
}

static bool read_named(lua_State *lua, int index, const itg_lua_form *form, double numbers[4]) {
    bool good = true;
    for (int i = 0; good && i < form->count; i++) {
        int type = lua_getfield(lua, index, form->parts[i]);
        if (type == LUA_TNUMBER)
            numbers[i] = lua_tonumber(lua, -1);
        good = type == LUA_TNUMBER || (type == LUA_TNIL && i >= form->least);
        lua_pop(lua, 1);
    }
    return good;
}

bool itg_lua_to_tuple(lua_State *lua, int index, itg_lua_kind kind, double numbers[4]) {
    const itg_lua_tuple *tuple = value_of(lua, index, kind);
    if (tuple) {
        memcpy(numbers, tuple->at, sizeof tuple->at);
        return true;
    }

    const itg_lua_form *form = &itg_lua_forms[kind];
    index = lua_absindex(lua, index);
    return lua_istable(lua, index) && (read_listed(lua, index, form, numbers) || read_named(lua, index, form, numbers));
}

void itg_lua_check_tuple(lua_State *lua, int index, itg_lua_kind kind, double numbers[4]) {
    const itg_lua_form *form = &itg_lua_forms[kind];
    if (!itg_lua_to_tuple(lua, index, kind, numbers))
        itg_lua_fail(lua, "expected a %s, such as %s, but got %s %s", form->name, form->written,
                     lua_istable(lua, index) ? "some other" : "a", itg_lua_type_name(lua, index));
}

static void check_floats(lua_State *lua, int index, itg_lua_kind kind, float out[4]) {
    double numbers[4] = {0, 0, 0, 1};
    itg_lua_check_tuple(lua, index, kind, numbers);
    for (int i = 0; i < itg_lua_forms[kind].count; i++) {
        if (!(fabs(numbers[i]) <= FLT_MAX))
            itg_lua_fail(lua, "the %s's %s is not a finite number", itg_lua_forms[kind].name,
                         itg_lua_forms[kind].parts[i]);
        out[i] = (float)numbers[i];
    }
}

float itg_lua_check_float(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        itg_lua_fail(lua, "expected a number, but got a %s", itg_lua_type_name(lua, index));
    double number = lua_tonumber(lua, index);
    if (!(fabs(number) <= FLT_MAX))
        itg_lua_fail(lua, "expected a finite number, but got %s", itg_lua_push_text(lua, index));
    return (float)number;
}

itg_vec3 itg_lua_check_vec3(lua_State *lua, int index) {
    float v[4] = {0};
    check_floats(lua, index, ITG_LUA_VECTOR, v);
    return itg_v3(v[0], v[1], v[2]);
}

itg_quat itg_lua_check_quat(lua_State *lua, int index) {
    float q[4] = {0};
    check_floats(lua, index, ITG_LUA_ROTATION, q);
    return itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]});
}

itg_color itg_lua_check_color(lua_State *lua, int index) {
    float c[4] = {0};
    check_floats(lua, index, ITG_LUA_COLOR, c);
    return (itg_color){c[0], c[1], c[2], c[3]};
}

itg_rect itg_lua_check_rect(lua_State *lua, int index) {
    float r[4] = {0};
    check_floats(lua, index, ITG_LUA_RECT, r);
    return (itg_rect){r[0], r[1], r[2], r[3]};
}

/* ---- Handles ---- */

const itg_node *itg_lua_to_node(lua_State *lua, int index) {
    const itg_lua_handle *handle = value_of(lua, index, ITG_LUA_NODE);
    return handle ? &handle->node : NULL;
}

/* A node has one handle at a time, so that handles can be keys. */
void itg_lua_push_handle(lua_State *lua, itg_node node) {
    itg_lua_push_slot(lua, ITG_LUA_HANDLES);
    if (lua_rawgeti(lua, -1, itg_lua_node_key(node)) == LUA_TNIL) {
        lua_pop(lua, 1);
        itg_lua_handle *handle = itg_lua_new_value(lua, ITG_LUA_NODE, NODE_HANDLE_SIZE);
        handle->node = node;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, itg_lua_node_key(node));
    }
    lua_remove(lua, -2);
}

void itg_lua_push_node(lua_State *lua, itg_node node) {
    if (node.slot)
        itg_lua_push_handle(lua, node);
    else
        lua_pushnil(lua);
}

void itg_lua_push_nodes(lua_State *lua, const itg_node *nodes, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        itg_lua_push_node(lua, nodes[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

void itg_lua_push_component(lua_State *lua, itg_node node, const itg_component_type *type) {
    itg_lua_handle *handle = itg_lua_new_value(lua, ITG_LUA_COMPONENT, sizeof *handle);
    handle->node = node;
    handle->type = type;
}

static itg_node node_meant_by(lua_State *lua, int index) {
    itg_lua_kind kind = itg_lua_kind_of(lua, index);
    if (kind == ITG_LUA_NODE || kind == ITG_LUA_COMPONENT)
        return ((const itg_lua_handle *)lua_touserdata(lua, index))->node;

    itg_node node = itg_lua_behaviour_node(lua, index);
    if (!node.slot)
        itg_lua_fail(lua, "expected a node, but got a %s", itg_lua_type_name(lua, index));
    return node;
}

itg_node itg_lua_check_node(lua_State *lua, int index) {
    itg_node node = node_meant_by(lua, index);
    if (!node.slot)
        itg_lua_fail(lua, "this is itg.no_node, which stands for a node that has not been chosen or is not there");
    if (!itg_alive(itg_lua_world(lua), node))
        itg_lua_fail(lua, "the node has been destroyed; check node.alive first");
    return node;
}

itg_node itg_lua_optional_node(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? ITG_NO_NODE : itg_lua_check_node(lua, index);
}

itg_node *itg_lua_check_nodes(lua_State *lua, int index, int most, int *count) {
    bool is_list = lua_istable(lua, index) && !itg_lua_behaviour_file(lua, index);
    lua_Integer length = is_list ? itg_lua_length(lua, index) : !lua_isnoneornil(lua, index);
    if (length < 0 || length > most)
        itg_lua_fail(lua, "at most %d nodes can be named; put the rest below one of them", most);

    *count = (int)length;
    itg_node *nodes = lua_newuserdatauv(lua, (size_t)length * sizeof *nodes, 0);
    for (int i = 0; i < length; i++, lua_pop(lua, is_list)) {
        if (is_list)
            lua_geti(lua, index, i + 1);
        nodes[i] = itg_lua_check_node(lua, is_list ? lua_gettop(lua) : index);
    }
    return nodes;
}

itg_node itg_lua_check_component(lua_State *lua, int index, const itg_component_type *type) {
    const itg_lua_handle *handle = value_of(lua, index, ITG_LUA_COMPONENT);
    if (!handle || !itg_type_is(handle->type, type))
        itg_lua_fail(lua, "expected a %s, but got a %s; call a method with a colon", type->name,
                     itg_lua_type_name(lua, index));

    itg_node node = itg_lua_check_node(lua, index);
    if (itg_type_on(itg_lua_world(lua), node, handle->type) != handle->type)
        itg_lua_fail(lua, "the node no longer has this %s", handle->type->name);
    return node;
}
