#include "runtime/script/components.h"

#include "core/base/text.h"
#include "runtime/script/convert.h"
#include "runtime/script/messages.h"
#include "runtime/script/tables.h"

/* ---- Fields ---- */

static itg_lua_kind tuple_kind_of(const itg_field *field) {
    switch (field->type) {
    case ITG_VEC2:
    case ITG_VEC3:
        return ITG_LUA_VECTOR;
    case ITG_QUAT:
        return ITG_LUA_ROTATION;
    case ITG_COLOR:
        return ITG_LUA_COLOR;
    case ITG_RECT:
        return ITG_LUA_RECT;
    default:
        return ITG_LUA_OTHER;
    }
}

static void push_points(lua_State *lua, itg_bytes bytes) {
    const itg_vec3 *points = bytes.data;
    int count = (int)(bytes.size / sizeof *points);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        itg_lua_push_vec3(lua, points[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_through_json(lua_State *lua, itg_store *store, const itg_field *field, itg_value value) {
    if (!value.blob) {
        lua_newtable(lua);
        return;
    }
    itg_lua_push_json(lua, itg_lua_hold(lua, itg_field_encode(store, field, value)), 0);
    lua_insert(lua, -2);
    itg_lua_release(lua);
}

void itg_lua_push_value(lua_State *lua, const itg_field *field, itg_value value) {
    const itg_world *world = itg_lua_world(lua);
    if (tuple_kind_of(field) != ITG_LUA_OTHER)
        itg_lua_push_floats(lua, tuple_kind_of(field), value.numbers, itg_field_floats(field));
    else if (field->type == ITG_BOOL)
        lua_pushboolean(lua, value.flag);
    else if (field->type == ITG_INT)
        lua_pushinteger(lua, value.whole);
    else if (field->type == ITG_FLOAT)
        lua_pushnumber(lua, value.numbers[0]);
    else if (field->type == ITG_CHOICE)
        lua_pushstring(lua, field->choices[value.whole]);
    else if (field->type == ITG_LINK)
        itg_lua_push_node(lua, itg_follow(world, value.link));
    else if (field->type == ITG_TEXT || field->type == ITG_ASSET)
        lua_pushstring(lua, itg_text(world, value.blob));
    else if (field->type == ITG_POINTS)
        push_points(lua, itg_store_get(itg_world_store(world), value.blob));
    else
        push_through_json(lua, itg_world_store(world), field, value);
}

void itg_lua_push_field(lua_State *lua, itg_node node, const itg_component_type *type, const itg_field *field) {
    itg_lua_push_value(lua, field, itg_read_field(itg_lua_world(lua), node, type, field));
}

static bool read_tuple(lua_State *lua, int index, const itg_field *field, itg_value *value) {
    double numbers[4] = {value->numbers[0], value->numbers[1], value->numbers[2], value->numbers[3]};
    if (!itg_lua_to_tuple(lua, index, tuple_kind_of(field), numbers))
        return false;
    for (int i = 0; i < itg_field_floats(field); i++)
        value->numbers[i] = (float)numbers[i];
    return true;
}

/* Reads the everyday cases without allocating. The rest, and every mistake, go the way of a level's file. */
static bool read_directly(lua_State *lua, int index, const itg_field *field, itg_value *value) {
    const itg_world *world = itg_lua_machine(lua)->world;
    int type = lua_type(lua, index);
    if (field->type == ITG_BOOL && type == LUA_TBOOLEAN)
        value->flag = lua_toboolean(lua, index);
    else if (field->type == ITG_FLOAT && type == LUA_TNUMBER)
        value->numbers[0] = (float)lua_tonumber(lua, index);
    else if (field->type == ITG_INT && lua_isinteger(lua, index) && fabs(lua_tonumber(lua, index)) <= INT32_MAX)
        value->whole = (int32_t)lua_tointeger(lua, index);
    else if (field->type == ITG_LINK && (type == LUA_TNIL || itg_lua_to_node(lua, index)))
        value->link = itg_link_to(world, type == LUA_TNIL ? ITG_NO_NODE : *itg_lua_to_node(lua, index));
    else if (field->type == ITG_TEXT && type == LUA_TSTRING &&
             itg_is_utf8(lua_tostring(lua, index), lua_rawlen(lua, index)))
        value->blob = itg_intern(world, lua_tostring(lua, index));
    else
        return tuple_kind_of(field) != ITG_LUA_OTHER && read_tuple(lua, index, field, value);
    return true;
}

void itg_lua_set_field(lua_State *lua, itg_node node, const itg_component_type *type, const itg_field *field,
                       int index) {
    itg_world *world = itg_lua_world_to_change(lua);
    if (field->read_only)
        itg_lua_fail(lua, "%s.%s is read only", type->name, field->name);

    itg_error error;
    itg_value value = itg_field_default(type, field);
    if (!read_directly(lua, index, field, &value)) {
        char name[128];
        snprintf(name, sizeof name, "%s.%s", type->name, field->name);
        if (!itg_field_decode(itg_world_store(world), field, itg_lua_check_json(lua, index, name), &value, &error))
            itg_lua_fail(lua, "%s: %s", name, error.message);
        itg_lua_release(lua);
    }

    if (!itg_write_field(world, node, type, field, value, &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_lua_check_world(lua);
}

void itg_lua_attach(lua_State *lua, itg_node node, const itg_component_type *type, int index) {
    itg_error error;
    itg_world *world = itg_lua_world_to_change(lua);
    const json_t *fields =
        lua_isnoneornil(lua, index) ? itg_lua_hold(lua, json_object()) : itg_lua_check_json(lua, index, type->name);
    if (!itg_attach_described(world, node, type, fields, &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_lua_release(lua);
    itg_lua_check_world(lua);
}

const itg_component_type *itg_lua_check_type(lua_State *lua, int index) {
    itg_error error;
    const itg_registry *registry = itg_world_registry(itg_lua_machine(lua)->world);
    const itg_component_type *type = itg_type_find(registry, luaL_checkstring(lua, index), &error);
    if (!type)
        itg_lua_fail(lua, "%s", error.message);
    return type;
}

/* ---- Handles ---- */

static bool is_there(lua_State *lua, const itg_lua_handle *handle) {
    return itg_type_on(itg_lua_world(lua), handle->node, handle->type) == handle->type;
}

/* Pushes the member that the key at index 2 names: a field, a method, or true for what every component has. */
static int push_member(lua_State *lua, const itg_lua_handle *handle) {
    lua_rawgetp(lua, lua_upvalueindex(1), handle->type);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, -2);
    int members = lua_gettop(lua) - 1;
    if (type == LUA_TNIL)
        itg_lua_fail_unknown(lua, lua_pushfstring(lua, "%s has no field", handle->type->name), 2, members);
    return type;
}

static int get_member(lua_State *lua) {
    const itg_lua_handle *handle = lua_touserdata(lua, 1);
    int type = push_member(lua, handle);
    if (type == LUA_TLIGHTUSERDATA) {
        const itg_field *field = lua_touserdata(lua, -1);
        itg_lua_push_field(lua, itg_lua_check_component(lua, 1, handle->type), handle->type, field);
    } else if (type == LUA_TBOOLEAN && strcmp(lua_tostring(lua, 2), "node") == 0) {
        itg_lua_push_node(lua, handle->node);
    } else if (type == LUA_TBOOLEAN && strcmp(lua_tostring(lua, 2), "type") == 0) {
        lua_pushstring(lua, handle->type->name);
    } else if (type == LUA_TBOOLEAN) {
        lua_pushboolean(lua, is_there(lua, handle));
    }
    return 1;
}

static int set_member(lua_State *lua) {
    const itg_lua_handle *handle = lua_touserdata(lua, 1);
    if (push_member(lua, handle) != LUA_TLIGHTUSERDATA)
        itg_lua_fail(lua, "%s.%s is read only", handle->type->name, lua_tostring(lua, 2));
    const itg_field *field = lua_touserdata(lua, -1);
    itg_lua_set_field(lua, itg_lua_check_component(lua, 1, handle->type), handle->type, field, 3);
    return 0;
}

static int equal(lua_State *lua) {
    const itg_lua_handle *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    lua_pushboolean(lua, a->form == b->form && a->type == b->type && itg_same_node(a->node, b->node));
    return 1;
}

static int to_text(lua_State *lua) {
    const itg_lua_handle *handle = lua_touserdata(lua, 1);
    itg_lua_push_handle(lua, handle->node);
    lua_pushfstring(lua, "%s of %s", handle->type->name, itg_lua_push_text(lua, -1));
    return 1;
}

void itg_lua_add_methods(lua_State *lua, const itg_component_type *type, const luaL_Reg *methods) {
    int members = itg_lua_push_slot(lua, ITG_LUA_MEMBERS);
    for (lua_pushnil(lua); lua_next(lua, members); lua_pop(lua, 1))
        if (itg_type_is(lua_touserdata(lua, -2), type))
            luaL_setfuncs(lua, methods, 0);
    lua_pop(lua, 1);
}

static void push_members_of(lua_State *lua, const itg_component_type *type) {
    static const char *const of_all[] = {"node", "type", "alive"};
    lua_newtable(lua);
    for (int i = 0; i < ITG_COUNT(of_all); i++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, of_all[i]);
    }
    for (int i = 0; i < itg_field_count(type); i++) {
        lua_pushlightuserdata(lua, (void *)itg_field_at(type, i));
        lua_setfield(lua, -2, itg_field_at(type, i)->name);
    }
}

void itg_lua_open_components(lua_State *lua) {
    static const luaL_Reg events[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__eq", equal}, {"__tostring", to_text}, {NULL, NULL}};

    const itg_registry *registry = itg_world_registry(itg_lua_machine(lua)->world);
    int members = itg_lua_push_slot(lua, ITG_LUA_MEMBERS);
    for (int i = 0; i < itg_type_count(registry); i++) {
        push_members_of(lua, itg_type_at(registry, i));
        lua_rawsetp(lua, members, itg_type_at(registry, i));
    }
    itg_lua_define_kind(lua, ITG_LUA_COMPONENT, events);
}
