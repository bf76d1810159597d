/* The methods of node.body. */
#include "integral/body.h"
#include "runtime/script/binding.h"

typedef void push_at_centre(itg_world *world, itg_node body, itg_vec3 amount);
typedef void push_at_point(itg_world *world, itg_node body, itg_vec3 amount, itg_vec3 point);

static itg_node check_body(lua_State *lua) {
    return itg_lua_check_component(lua, 1, &itg_body_type);
}

static int push(lua_State *lua, push_at_centre *at_centre, push_at_point *at_point) {
    itg_node body = check_body(lua);
    itg_vec3 amount = itg_lua_check_vec3(lua, 2);
    if (lua_isnoneornil(lua, 3))
        at_centre(itg_lua_world_to_change(lua), body, amount);
    else
        at_point(itg_lua_world_to_change(lua), body, amount, itg_lua_check_vec3(lua, 3));
    return 0;
}

/* One number turns about Z, as a 2D game wants. */
static int turn(lua_State *lua, push_at_centre *apply) {
    itg_node body = check_body(lua);
    itg_vec3 amount =
        lua_type(lua, 2) == LUA_TNUMBER ? itg_v3(0, 0, itg_lua_check_float(lua, 2)) : itg_lua_check_vec3(lua, 2);
    apply(itg_lua_world_to_change(lua), body, amount);
    return 0;
}

static int apply_force(lua_State *lua) {
    return push(lua, itg_apply_force, itg_apply_force_at);
}

static int apply_impulse(lua_State *lua) {
    return push(lua, itg_apply_impulse, itg_apply_impulse_at);
}

static int apply_torque(lua_State *lua) {
    return turn(lua, itg_apply_torque);
}

static int apply_angular_impulse(lua_State *lua) {
    return turn(lua, itg_apply_angular_impulse);
}

static int wake(lua_State *lua) {
    itg_wake(itg_lua_world_to_change(lua), check_body(lua));
    return 0;
}

static int total_mass(lua_State *lua) {
    lua_pushnumber(lua, itg_body_mass(itg_lua_world(lua), check_body(lua)));
    return 1;
}

static int centre_of_mass(lua_State *lua) {
    itg_lua_push_vec3(lua, itg_body_centre(itg_lua_world(lua), check_body(lua)));
    return 1;
}

static int velocity_at(lua_State *lua) {
    itg_node body = check_body(lua);
    itg_lua_push_vec3(lua, itg_body_velocity_at(itg_lua_world(lua), body, itg_lua_check_vec3(lua, 2)));
    return 1;
}

void itg_lua_open_bodies(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"apply_force", apply_force},
        {"apply_impulse", apply_impulse},
        {"apply_torque", apply_torque},
        {"apply_angular_impulse", apply_angular_impulse},
        {"wake", wake},
        {"total_mass", total_mass},
        {"centre_of_mass", centre_of_mass},
        {"velocity_at", velocity_at},
        {NULL, NULL},
    };
    itg_lua_add_methods(lua, &itg_body_type, methods);
}
