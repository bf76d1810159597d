/* Collision for scripts: queries, contacts, what passes through what, and the debug view. */
#include "runtime/script/physics.h"

#include "runtime/script/options.h"
#include "runtime/script/results.h"
#include "sim/physics/debug.h"

enum { MOST_LAYERS = 64 };

/* A filter, with room for its layers. */
typedef struct {
    itg_filter filter;
    itg_blob layers[MOST_LAYERS];
} filter_argument;

/* ---- Arguments ---- */

/* Pops a name. */
static itg_blob check_layer(lua_State *lua, const char *option) {
    if (lua_type(lua, -1) != LUA_TSTRING)
        itg_lua_fail(lua, "%s: expected a layer's name, not a %s", option, luaL_typename(lua, -1));
    itg_blob layer = itg_name(lua_rawlen(lua, -1) > 0 ? lua_tostring(lua, -1) : "default");
    lua_pop(lua, 1);
    return layer;
}

int itg_lua_layers_option(lua_State *lua, int options, const char *name, itg_blob *layers, int most) {
    int at = itg_lua_push_option(lua, options, name);
    if (!at)
        return -1;
    if (!lua_istable(lua, at)) {
        layers[0] = check_layer(lua, name);
        return 1;
    }

    lua_Integer count = itg_lua_length(lua, at);
    if (count < 0 || count > most)
        itg_lua_fail(lua, "%s: it may name at most %d layers", name, most);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, at, i + 1);
        layers[i] = check_layer(lua, name);
    }
    lua_pop(lua, 1);
    return (int)count;
}

static void check_filter(lua_State *lua, int index, filter_argument *argument) {
    argument->filter = (itg_filter){.layers = argument->layers};
    argument->layers[0] = 0;
    if (lua_isnoneornil(lua, index))
        return;

    itg_lua_check_options(lua, index, (const char *const[]){"layers", "ignore", "triggers", NULL});
    argument->filter.triggers = itg_lua_flag_option(lua, index, "triggers");
    lua_getfield(lua, index, "ignore");
    argument->filter.ignore = itg_lua_optional_node(lua, lua_gettop(lua));
    lua_pop(lua, 1);

    /* An empty list names no layer, so it sees nothing; no collider is on layer zero. */
    int count = itg_lua_layers_option(lua, index, "layers", argument->layers, MOST_LAYERS);
    argument->filter.layer_count = count < 0 ? 0 : itg_maxi(count, 1);
}

float itg_lua_check_length(lua_State *lua, int index, const char *name) {
    lua_Number length = luaL_optnumber(lua, index, INFINITY);
    if (!(length >= 0))
        itg_lua_fail(lua, "%s: must be zero or more", name);
    return length > FLT_MAX ? INFINITY : (float)length;
}

static itg_vec3 check_direction(lua_State *lua, int index) {
    itg_vec3 direction = itg_lua_check_vec3(lua, index);
    if (itg_length(direction) == 0)
        itg_lua_fail(lua, "direction: must not be zero");
    return direction;
}

float itg_lua_extent_option(lua_State *lua, int options, const char *name) {
    float extent = itg_lua_float_option(lua, options, name, 0);
    if (extent < 0)
        itg_lua_fail(lua, "%s: must be zero or more", name);
    return extent;
}

static itg_probe check_probe(lua_State *lua, int index) {
    static const char *const keys[] = {"position", "rotation", "angle", "size", "radius", "height", NULL};
    luaL_checktype(lua, index, LUA_TTABLE);
    itg_lua_check_options(lua, index, keys);
    itg_probe probe = {.radius = itg_lua_extent_option(lua, index, "radius"),
                       .height = itg_lua_extent_option(lua, index, "height")};

    probe.position = itg_lua_vec3_option(lua, index, "position", probe.position);
    probe.size = itg_lua_vec3_option(lua, index, "size", probe.size);
    if (lua_getfield(lua, index, "rotation") != LUA_TNIL)
        probe.rotation = itg_lua_check_quat(lua, lua_gettop(lua));
    if (lua_getfield(lua, index, "angle") != LUA_TNIL)
        probe.rotation = itg_quat_from_axis(itg_v3(0, 0, 1), itg_lua_float_option(lua, index, "angle", 0));
    lua_pop(lua, 2);

    if (probe.size.x < 0 || probe.size.y < 0 || probe.size.z < 0)
        itg_lua_fail(lua, "size: must be zero or more");
    return probe;
}

/* ---- Results ---- */

int itg_lua_push_hit(lua_State *lua, bool found, const itg_hit *hit) {
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }

    lua_createtable(lua, 0, 4);
    itg_lua_put_node(lua, "node", hit->node);
    itg_lua_put_number(lua, "distance", hit->distance);
    itg_lua_put_vec3(lua, "point", hit->point);
    itg_lua_put_vec3(lua, "normal", hit->normal);
    return 1;
}

/* ---- The calls ---- */

static int distance(lua_State *lua) {
    itg_gap gap;
    itg_error error;
    if (!itg_distance(itg_lua_world(lua), itg_lua_check_node(lua, 1), itg_lua_check_node(lua, 2), &gap, &error))
        itg_lua_fail(lua, "itg.distance: %s", error.message);

    lua_pushnumber(lua, gap.distance);
    itg_lua_push_vec3(lua, gap.normal);
    itg_lua_push_vec3(lua, gap.on_a);
    itg_lua_push_vec3(lua, gap.on_b);
    return 4;
}

static int raycast(lua_State *lua) {
    itg_vec3 origin = itg_lua_check_vec3(lua, 1), direction = check_direction(lua, 2);
    float length = itg_lua_check_length(lua, 3, "length");
    filter_argument seen;
    check_filter(lua, 4, &seen);

    itg_hit hit;
    return itg_lua_push_hit(lua, itg_raycast(itg_lua_world(lua), origin, direction, length, seen.filter, &hit), &hit);
}

static int shapecast(lua_State *lua) {
    itg_probe probe = check_probe(lua, 1);
    itg_vec3 direction = check_direction(lua, 2);
    float length = itg_lua_check_length(lua, 3, "length");
    filter_argument seen;
    check_filter(lua, 4, &seen);

    itg_hit hit;
    return itg_lua_push_hit(lua, itg_shapecast(itg_lua_world(lua), probe, direction, length, seen.filter, &hit), &hit);
}

static int closest_point(lua_State *lua) {
    itg_vec3 point = itg_lua_check_vec3(lua, 1);
    float reach = itg_lua_check_length(lua, 2, "reach");
    filter_argument seen;
    check_filter(lua, 3, &seen);

    itg_hit hit;
    return itg_lua_push_hit(lua, itg_closest_point(itg_lua_world(lua), point, reach, seen.filter, &hit), &hit);
}

static int overlap(lua_State *lua) {
    enum { USUAL = 64 };
    itg_probe probe = check_probe(lua, 1);
    filter_argument seen;
    check_filter(lua, 2, &seen);

    itg_node few[USUAL], *nodes = few;
    int count = itg_overlap(itg_lua_world(lua), probe, seen.filter, few, USUAL);
    if (count > USUAL) {
        nodes = lua_newuserdatauv(lua, (size_t)count * sizeof *nodes, 0);
        itg_overlap(itg_lua_world(lua), probe, seen.filter, nodes, count);
    }

    itg_lua_push_nodes(lua, nodes, count);
    return 1;
}

static int contacts(lua_State *lua) {
    static const char *const phases[] = {[ITG_ENTER] = "enter", [ITG_STAY] = "stay", [ITG_EXIT] = "exit"};
    int count;
    const itg_contact *list = itg_contacts(itg_lua_world(lua), &count);

    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(lua, 0, 6);
        itg_lua_put_text(lua, "phase", phases[list[i].phase]);
        itg_lua_put_node(lua, "a", list[i].a);
        itg_lua_put_node(lua, "b", list[i].b);
        itg_lua_put_vec3(lua, "point", list[i].point);
        itg_lua_put_vec3(lua, "normal", list[i].normal);
        itg_lua_put_flag(lua, "trigger", (list[i].flags & ITG_TRIGGERED) != 0);
        lua_seti(lua, -2, i + 1);
    }
    return 1;
}

static bool true_unless_given(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) || lua_toboolean(lua, index);
}

static int ignore_pair(lua_State *lua) {
    itg_node a = itg_lua_check_node(lua, 1), b = itg_lua_check_node(lua, 2);
    itg_ignore_pair(itg_lua_world_to_change(lua), a, b, true_unless_given(lua, 3));
    return 0;
}

static int ignore_layers(lua_State *lua) {
    const char *a = luaL_checkstring(lua, 1), *b = luaL_checkstring(lua, 2);
    itg_ignore_layers(itg_lua_world_to_change(lua), a, b, true_unless_given(lua, 3));
    return 0;
}

/* It returns nothing, as what is shown is the View's and a script must not depend on it. */
static int show_collision(lua_State *lua) {
    unsigned parts = lua_toboolean(lua, 1) ? ITG_SHOW_SHAPES | ITG_SHOW_CONTACTS | ITG_SHOW_QUERIES : 0;
    if (lua_istable(lua, 1)) {
        itg_lua_check_options(lua, 1, itg_show_names);
        parts = 0;
        for (int i = 0; itg_show_names[i]; i++)
            parts |= itg_lua_flag_option(lua, 1, itg_show_names[i]) ? 1u << i : 0;
    }
    itg_physics_show(itg_lua_world(lua), parts);
    return 0;
}

void itg_lua_open_physics(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"distance", distance},
        {"raycast", raycast},
        {"shapecast", shapecast},
        {"closest_point", closest_point},
        {"overlap", overlap},
        {"contacts", contacts},
        {"ignore_pair", ignore_pair},
        {"ignore_layers", ignore_layers},
        {"show_collision", show_collision},
        {NULL, NULL},
    };
    itg_lua_add_functions(lua, functions);
}
