/* Sight and paths for scripts. */
#include "runtime/script/binding.h"

#include "runtime/script/options.h"
#include "runtime/script/physics.h"
#include "runtime/script/results.h"
#include "runtime/script/values.h"
#include "sim/navigation/navigation.h"

/* ---- Arguments ---- */

static bool is_node(lua_State *lua, int index) {
    return itg_lua_to_node(lua, index) != NULL;
}

static void read_layers(lua_State *lua, int options, itg_passed_layers *layers) {
    itg_lua_layers_option(lua, options, "through", layers->names, ITG_MAX_PASSED_LAYERS);
}

/* The node's walker, with whatever the options at `index` change. */
static itg_walker check_walker(lua_State *lua, itg_node node, int index) {
    static const char *const keys[] = {"radius",      "height",        "step_height", "max_slope",
                                       "search_area", "avoids_bodies", "through",     NULL};
    itg_walker walker = itg_walker_of(itg_lua_world(lua), node);
    if (lua_isnoneornil(lua, index))
        return walker;

    itg_lua_check_options(lua, index, keys);
    walker.radius = itg_lua_float_option(lua, index, "radius", walker.radius);
    walker.height = itg_lua_float_option(lua, index, "height", walker.height);
    walker.step_height = itg_min(walker.step_height, walker.height);
    walker.step_height = itg_lua_float_option(lua, index, "step_height", walker.step_height);
    walker.max_slope = itg_lua_float_option(lua, index, "max_slope", walker.max_slope);
    walker.search_area = itg_lua_float_option(lua, index, "search_area", walker.search_area);
    read_layers(lua, index, &walker.through);
    walker.avoids_bodies = itg_lua_flag_option(lua, index, "avoids_bodies");

    itg_error error;
    if (!itg_walker_check(&walker, &error))
        itg_lua_fail(lua, "%s", error.message);
    return walker;
}

typedef struct {
    itg_node node; /* none for a bare point */
    itg_vec3 point;
} place;

static place check_place(lua_State *lua, int index, itg_vec3 (*point_of)(const itg_world *, itg_node)) {
    if (!is_node(lua, index))
        return (place){ITG_NO_NODE, itg_lua_check_vec3(lua, index)};

    itg_node node = itg_lua_check_node(lua, index);
    return (place){node, point_of(itg_lua_world(lua), node)};
}

/* ---- The calls ---- */

static int find_path(lua_State *lua) {
    place from = check_place(lua, 1, itg_feet_of), to = check_place(lua, 2, itg_feet_of);
    itg_walker walker = check_walker(lua, from.node, 3);
    itg_walker_path route = itg_find_path(itg_lua_world(lua), &walker, from.point, to.point);
    if (route.count == 0) {
        lua_pushnil(lua);
        return 1;
    }

    lua_createtable(lua, route.count, 2);
    for (int i = 0; i < route.count; i++) {
        itg_lua_push_vec3(lua, route.points[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    itg_lua_put_flag(lua, "complete", route.complete);
    itg_lua_put_number(lua, "length", route.length);
    return 1;
}

static int line_of_sight(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    place from = check_place(lua, 1, itg_world_position), to = check_place(lua, 2, itg_world_position);
    itg_watcher watcher = {from.point, from.node, itg_negate(itg_world_matrix(world, from.node).z)};

    if (!lua_isnoneornil(lua, 3)) {
        itg_lua_check_options(lua, 3, (const char *const[]){"range", "cone", "facing", "through", NULL});
        watcher.range = itg_lua_extent_option(lua, 3, "range");
        watcher.cone = itg_lua_extent_option(lua, 3, "cone");
        read_layers(lua, 3, &watcher.through);
        watcher.facing = itg_lua_vec3_option(lua, 3, "facing", watcher.facing);
    }
    lua_pushboolean(lua, itg_line_of_sight(world, &watcher, to.point, to.node));
    return 1;
}

/* It returns nothing, as what is shown is the View's and a script must not depend on it. */
static int show_navigation(lua_State *lua) {
    lua_settop(lua, 2);
    itg_node node = is_node(lua, 1) ? itg_lua_check_node(lua, 1) : ITG_NO_NODE;
    itg_walker walker = check_walker(lua, node, !node.slot && lua_istable(lua, 1) ? 1 : 2);
    itg_navigation_show(itg_lua_world(lua), lua_toboolean(lua, 1) ? &walker : NULL);
    return 0;
}

void itg_lua_open_navigation(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"find_path", find_path}, {"line_of_sight", line_of_sight}, {"show_navigation", show_navigation}, {NULL, NULL}};
    itg_lua_add_functions(lua, functions);
}
