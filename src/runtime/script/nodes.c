/* A node's handle: reading and writing its members, and its methods. */
#include "integral/duplicate.h"
#include "runtime/script/components.h"
#include "runtime/script/events.h"
#include "runtime/script/messages.h"
#include "runtime/script/node_properties.h"

/* ---- Indexing. A member is a method, a property, the index of an own field, or minus one past that of a type. ---- */

static int push_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TNIL)
        itg_lua_fail_unknown(lua, "a node has no field or component", 2, lua_upvalueindex(1));
    return type;
}

static itg_node check_alive(lua_State *lua, const itg_world *world) {
    const itg_lua_handle *handle = lua_touserdata(lua, 1);
    return itg_alive(world, handle->node) ? handle->node : itg_lua_check_node(lua, 1);
}

static const itg_component_type *type_numbered(const itg_world *world, lua_Integer member) {
    return itg_type_at(itg_world_registry(world), (int)-member - 1);
}

static int push_component(lua_State *lua, itg_node node, const itg_component_type *type) {
    const itg_component_type *found = itg_type_on(itg_lua_world(lua), node, type);
    if (found)
        itg_lua_push_component(lua, node, found);
    else
        lua_pushnil(lua);
    return 1;
}

static void remove_component(lua_State *lua, itg_node node, const itg_component_type *type) {
    itg_world *world = itg_lua_world_to_change(lua);
    const itg_component_type *found = itg_type_on(world, node, type);
    if (found)
        itg_detach(world, node, found);
    itg_lua_check_world(lua);
}

static int get_member(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    int type = push_member(lua);
    if (type == LUA_TLIGHTUSERDATA) {
        const itg_lua_property *member = lua_touserdata(lua, -1);
        member->get(lua, world, member->outlives_node ? *itg_lua_to_node(lua, 1) : check_alive(lua, world));
    } else if (type == LUA_TNUMBER && lua_tointeger(lua, -1) < 0) {
        push_component(lua, check_alive(lua, world), type_numbered(world, lua_tointeger(lua, -1)));
    } else if (type == LUA_TNUMBER) {
        const itg_field *field = itg_field_at(&itg_node_type, (int)lua_tointeger(lua, -1));
        itg_lua_push_field(lua, check_alive(lua, world), &itg_node_type, field);
    }
    return 1;
}

static int set_member(lua_State *lua) {
    itg_world *world = itg_lua_world_to_change(lua);
    int type = push_member(lua);
    itg_node node = check_alive(lua, world);
    const itg_lua_property *member = lua_touserdata(lua, -1);
    if (member && member->set)
        member->set(lua, world, node);
    else if (type != LUA_TNUMBER)
        itg_lua_fail(lua, "a node's %s is read only", lua_tostring(lua, 2));
    else if (lua_tointeger(lua, -1) >= 0)
        itg_lua_set_own_field(lua, node);
    else if (lua_isnil(lua, 3))
        remove_component(lua, node, type_numbered(world, lua_tointeger(lua, -1)));
    else
        itg_lua_attach(lua, node, type_numbered(world, lua_tointeger(lua, -1)), 3);
    return 0;
}

static int to_text(lua_State *lua) {
    const itg_world *world = itg_lua_machine(lua)->world;
    itg_node node = *itg_lua_to_node(lua, 1);
    if (itg_alive(world, node))
        lua_pushfstring(lua, "node '%s'", itg_node_name(world, node));
    else
        lua_pushstring(lua, node.slot ? "a destroyed node" : "no node");
    return 1;
}

/* ---- Methods ---- */

static int get(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1);
    return push_component(lua, node, itg_lua_check_type(lua, 2));
}

static int add(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1);
    const itg_component_type *type = itg_lua_check_type(lua, 2);
    lua_settop(lua, 3);
    itg_lua_attach(lua, node, type, 3);
    return push_component(lua, node, type);
}

static int remove_by_name(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1);
    remove_component(lua, node, itg_lua_check_type(lua, 2));
    return 0;
}

/* Two bullets may well hit one target, so destroying twice is no mistake. */
static int destroy(lua_State *lua) {
    const itg_node *node = itg_lua_to_node(lua, 1);
    itg_destroy(itg_lua_world_to_change(lua), node ? *node : itg_lua_check_node(lua, 1));
    itg_lua_check_world(lua);
    return 0;
}

static int find_below(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1);
    itg_lua_push_node(lua, itg_find(itg_lua_world(lua), node, luaL_checkstring(lua, 2)));
    return 1;
}

static int children(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    itg_node node = itg_lua_check_node(lua, 1);
    lua_Integer count = 0;
    lua_newtable(lua);
    itg_each_child (child, world, node) {
        itg_lua_push_node(lua, child);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int is_below(lua_State *lua) {
    itg_node node = itg_lua_check_node(lua, 1);
    lua_pushboolean(lua, itg_is_below(itg_lua_world(lua), node, itg_lua_check_node(lua, 2)));
    return 1;
}

static int teleport(lua_State *lua) {
    itg_world *world = itg_lua_world_to_change(lua);
    itg_node node = itg_lua_check_node(lua, 1);
    itg_set_world_position(world, node, itg_lua_check_vec3(lua, 2));
    itg_skip_interpolation(world, node);
    return 0;
}

static int to_world(lua_State *lua) {
    itg_affine matrix = itg_world_matrix(itg_lua_world(lua), itg_lua_check_node(lua, 1));
    itg_lua_push_vec3(lua, itg_affine_point(&matrix, itg_lua_check_vec3(lua, 2)));
    return 1;
}

static int to_local(lua_State *lua) {
    itg_affine matrix = itg_world_matrix(itg_lua_world(lua), itg_lua_check_node(lua, 1)), inverse;
    itg_affine_invert(&matrix, &inverse);
    itg_lua_push_vec3(lua, itg_affine_point(&inverse, itg_lua_check_vec3(lua, 2)));
    return 1;
}

static int duplicate(lua_State *lua) {
    itg_error error;
    itg_node copy = itg_duplicate(itg_lua_world_to_change(lua), itg_lua_check_node(lua, 1), &error);
    if (!copy.slot)
        itg_lua_fail(lua, "%s", error.message);

    itg_lua_check_world(lua);
    itg_lua_push_node(lua, copy);
    return 1;
}

/* ---- Opening ---- */

static void add_members(lua_State *lua) {
    const itg_registry *registry = itg_world_registry(itg_lua_machine(lua)->world);
    for (int i = 0; i < itg_type_count(registry); i++) {
        lua_pushinteger(lua, -i - 1);
        lua_setfield(lua, -2, itg_type_at(registry, i)->name);
    }
    for (int i = 0; i < itg_field_count(&itg_node_type); i++) {
        lua_pushinteger(lua, i);
        lua_setfield(lua, -2, itg_field_at(&itg_node_type, i)->name);
    }
    for (const itg_lua_property *property = itg_lua_node_properties; property->name; property++) {
        lua_pushlightuserdata(lua, (void *)property);
        lua_setfield(lua, -2, property->name);
    }
}

void itg_lua_open_nodes(lua_State *lua) {
    static const luaL_Reg events[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__tostring", to_text}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"get", get},
        {"add", add},
        {"remove", remove_by_name},
        {"destroy", destroy},
        {"find", find_below},
        {"children", children},
        {"is_below", is_below},
        {"teleport", teleport},
        {"to_world", to_world},
        {"to_local", to_local},
        {"send", itg_lua_send},
        {"queue", itg_lua_queue},
        {"duplicate", duplicate},
        {NULL, NULL},
    };

    luaL_newlib(lua, methods);
    add_members(lua);
    itg_lua_define_kind(lua, ITG_LUA_NODE, events);

    itg_lua_push_slot(lua, ITG_LUA_API);
    itg_lua_push_handle(lua, ITG_NO_NODE);
    lua_setfield(lua, -2, "no_node");
    lua_pop(lua, 1);
}
