/* Nodes: their properties and methods, and spawning and finding them. */
#include "integral/duplicate.h"
#include "integral/physics.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/events.h"
#include "runtime/script/messages.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

/* The node is alive, and a value to set is at index 3. */
typedef struct {
    const char *name;
    void (*get)(lua_State *lua, const itg_world *world, itg_node node);
    void (*set)(lua_State *lua, itg_world *world, itg_node node); /* NULL if it is read only */
    bool outlives_node;
} property;

/* ---- Properties. A node's own fields go by their table, but the busiest take a short cut. ---- */

static void set_own_field(lua_State *lua, itg_node node) {
    itg_lua_set_field(lua, node, &itg_node_type, itg_field_find(&itg_node_type, lua_tostring(lua, 2), NULL), 3);
}

static void get_position(lua_State *lua, const itg_world *world, itg_node node) {
    itg_lua_push_vec3(lua, itg_local(world, node).position);
}

static void set_position(lua_State *lua, itg_world *world, itg_node node) {
    const double ordinary = 1e6;
    double at[4] = {0};
    if (itg_lua_to_tuple(lua, 3, ITG_LUA_VECTOR, at) && fabs(at[0]) + fabs(at[1]) + fabs(at[2]) < ordinary)
        itg_set_position(world, node, itg_v3((float)at[0], (float)at[1], (float)at[2]));
    else
        set_own_field(lua, node);
}

static void get_rotation(lua_State *lua, const itg_world *world, itg_node node) {
    itg_lua_push_quat(lua, itg_local(world, node).rotation);
}

static void set_rotation(lua_State *lua, itg_world *world, itg_node node) {
    const double rounding = 1e-6;
    double q[4];
    if (itg_lua_to_tuple(lua, 3, ITG_LUA_ROTATION, q) &&
        fabs(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < rounding)
        itg_set_rotation(world, node, (itg_quat){(float)q[0], (float)q[1], (float)q[2], (float)q[3]});
    else
        set_own_field(lua, node);
}

static void get_angle(lua_State *lua, const itg_world *world, itg_node node) {
    lua_pushnumber(lua, itg_quat_angle(itg_local(world, node).rotation));
}

static void set_angle(lua_State *lua, itg_world *world, itg_node node) {
    if (lua_type(lua, 3) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, 3)))
        itg_lua_fail(lua, "angle must be a finite number of degrees, not %s", itg_lua_push_text(lua, 3));
    itg_set_rotation(world, node, itg_quat_from_axis(itg_v3(0, 0, 1), lua_tonumber(lua, 3)));
}

static void get_world_position(lua_State *lua, const itg_world *world, itg_node node) {
    itg_lua_push_vec3(lua, itg_world_position(world, node));
}

static void set_world_position(lua_State *lua, itg_world *world, itg_node node) {
    itg_set_world_position(world, node, itg_lua_check_vec3(lua, 3));
}

static void get_world_rotation(lua_State *lua, const itg_world *world, itg_node node) {
    itg_affine matrix = itg_world_matrix(world, node);
    itg_lua_push_quat(lua, itg_affine_decompose(&matrix).rotation);
}

static void set_world_rotation(lua_State *lua, itg_world *world, itg_node node) {
    itg_set_world_pose(world, node, itg_world_position(world, node), itg_lua_check_quat(lua, 3));
}

static void get_parent(lua_State *lua, const itg_world *world, itg_node node) {
    itg_lua_push_node(lua, itg_parent(world, node));
}

static void set_parent(lua_State *lua, itg_world *world, itg_node node) {
    itg_error error;
    if (!itg_set_parent(world, node, itg_lua_optional_node(lua, 3), &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_lua_check_world(lua);
}

static void get_name(lua_State *lua, const itg_world *world, itg_node node) {
    lua_pushstring(lua, itg_node_name(world, node));
}

static void set_name(lua_State *lua, itg_world *world, itg_node node) {
    (void)world;
    set_own_field(lua, node);
}

static void get_alive(lua_State *lua, const itg_world *world, itg_node node) {
    lua_pushboolean(lua, itg_alive(world, node));
}

static void get_active(lua_State *lua, const itg_world *world, itg_node node) {
    lua_pushboolean(lua, itg_active(world, node));
}

static void get_id(lua_State *lua, const itg_world *world, itg_node node) {
    itg_id id = itg_node_id(world, node);
    lua_pushstring(lua, id ? itg_id_print(id).text : NULL);
}

static void get_behaviour(lua_State *lua, const itg_world *world, itg_node node) {
    (void)world;
    itg_lua_expose_state(lua);
    itg_lua_push_behaviour(lua, node);
    itg_lua_lend(lua);
}

static const property properties[] = {
    {"position", get_position, set_position},
    {"rotation", get_rotation, set_rotation},
    {"angle", get_angle, set_angle},
    {"world_position", get_world_position, set_world_position},
    {"world_rotation", get_world_rotation, set_world_rotation},
    {"parent", get_parent, set_parent},
    {"name", get_name, set_name, .outlives_node = true},
    {"alive", get_alive, .outlives_node = true},
    {"active", get_active, .outlives_node = true},
    {"id", get_id},
    {"behaviour", get_behaviour},
};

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
        const property *member = lua_touserdata(lua, -1);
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
    const property *member = lua_touserdata(lua, -1);
    if (member && member->set)
        member->set(lua, world, node);
    else if (type != LUA_TNUMBER)
        itg_lua_fail(lua, "a node's %s is read only", lua_tostring(lua, 2));
    else if (lua_tointeger(lua, -1) >= 0)
        set_own_field(lua, node);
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

static int duplicate(lua_State *lua) {
    itg_error error;
    itg_node copy = itg_duplicate(itg_lua_world_to_change(lua), itg_lua_check_node(lua, 1), &error);
    if (!copy.slot)
        itg_lua_fail(lua, "%s", error.message);

    itg_lua_check_world(lua);
    itg_lua_push_node(lua, copy);
    return 1;
}

static int to_local(lua_State *lua) {
    itg_affine matrix = itg_world_matrix(itg_lua_world(lua), itg_lua_check_node(lua, 1)), inverse;
    itg_affine_invert(&matrix, &inverse);
    itg_lua_push_vec3(lua, itg_affine_point(&inverse, itg_lua_check_vec3(lua, 2)));
    return 1;
}

/* ---- In `itg` ---- */

/* A bare collider serves a brush or a tile map. With neither, its fields can only be meant for the shapes beside it. */
static void fold_bare_collider(const itg_registry *registry, json_t *description) {
    json_t *bare = json_object_get(description, "collider"), *fields;
    if (!bare || json_object_get(description, "brush") || json_object_get(description, "tilemap"))
        return;

    bool folded = false;
    const char *key;
    json_object_foreach (description, key, fields)
        if (fields != bare && itg_type_is(itg_type_find(registry, key, NULL), &itg_collider_type))
            folded = json_object_update_missing(fields, bare) == 0;
    if (folded)
        json_object_del(description, "collider");
}

json_t *itg_lua_check_description(lua_State *lua, itg_node *parent) {
    if (lua_isnone(lua, 1))
        lua_newtable(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_getfield(lua, 1, "parent");
    *parent = itg_lua_optional_node(lua, lua_gettop(lua));

    int contents = itg_lua_push_contents(lua, 1);
    lua_newtable(lua);
    itg_lua_copy_into(lua, contents, -1);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "parent");
    json_t *description = itg_lua_check_json(lua, -1, "");
    fold_bare_collider(itg_world_registry(itg_lua_machine(lua)->world), description);
    return description;
}

static int spawn(lua_State *lua) {
    itg_error error;
    itg_node parent;
    itg_world *world = itg_lua_world_to_change(lua);
    const json_t *description = itg_lua_check_description(lua, &parent);
    itg_node node = json_object_get(description, "prefab") ? itg_spawn_prefab(world, parent, description, &error)
                                                           : itg_spawn_described(world, parent, description, &error);
    itg_lua_release(lua);
    if (!node.slot)
        itg_lua_fail(lua, "%s", error.message);

    itg_lua_check_world(lua);
    itg_lua_push_node(lua, node);
    return 1;
}

static int find(lua_State *lua) {
    itg_lua_push_node(lua, itg_find(itg_lua_world(lua), ITG_NO_NODE, luaL_checkstring(lua, 1)));
    return 1;
}

static int list_nodes(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    const itg_component_type *type = lua_isnoneornil(lua, 1) ? NULL : itg_lua_check_type(lua, 1);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (itg_node node = itg_first_child(world, ITG_NO_NODE); node.slot;
         node = itg_next_below(world, node, ITG_NO_NODE)) {
        if (type && !itg_type_on(world, node, type))
            continue;
        itg_lua_push_node(lua, node);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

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
    for (int i = 0; i < ITG_COUNT(properties); i++) {
        lua_pushlightuserdata(lua, (void *)&properties[i]);
        lua_setfield(lua, -2, properties[i].name);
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
    static const luaL_Reg functions[] = {{"spawn", spawn}, {"find", find}, {"nodes", list_nodes}, {NULL, NULL}};

    luaL_newlib(lua, methods);
    add_members(lua);
    itg_lua_define_kind(lua, ITG_LUA_NODE, events);
    itg_lua_add_functions(lua, functions);

    itg_lua_push_slot(lua, ITG_LUA_API);
    itg_lua_push_handle(lua, ITG_NO_NODE);
    lua_setfield(lua, -2, "no_node");
    lua_pop(lua, 1);
}
