#include "runtime/script/node_properties.h"

#include "runtime/script/behaviour.h"
#include "runtime/script/components.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"

void itg_lua_set_own_field(lua_State *lua, itg_node node) {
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
        itg_lua_set_own_field(lua, node);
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
        itg_lua_set_own_field(lua, node);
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
    itg_lua_set_own_field(lua, node);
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

const itg_lua_property itg_lua_node_properties[] = {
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
    {0},
};
