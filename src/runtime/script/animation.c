/* The methods of node.animator and node.skin, and a model's morph targets. */
#include "sim/animation/animation.h"
#include "runtime/script/options.h"
#include "runtime/script/physics.h"
#include "sim/content/model.h"

static void check_done(lua_State *lua, bool done, const itg_error *error) {
    if (!done)
        itg_lua_fail(lua, "%s", error->message);
}

/* A number from 1, a name, or nil for the first. */
static int check_layer(lua_State *lua, itg_node node, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        itg_error error;
        int layer = itg_animator_layer(itg_lua_world(lua), node, lua_tostring(lua, index), &error);
        check_done(lua, layer >= 0, &error);
        return layer;
    }

    lua_Integer layer = lua_isnoneornil(lua, index) ? 1 : lua_tointeger(lua, index);
    if (layer < 1 || layer > ITG_MAX_ANIMATOR_LAYERS)
        itg_lua_fail(lua, "layer: expected a layer's name, or a number from 1 to %d", ITG_MAX_ANIMATOR_LAYERS);
    return (int)layer - 1;
}

static itg_play_options check_play_options(lua_State *lua, itg_node node, int index) {
    static const char *const names[] = {"layer", "fade", "speed", "from", "mask", "additive", "restart", NULL};
    if (lua_isnoneornil(lua, index))
        return (itg_play_options){0};
    itg_lua_check_options(lua, index, names);

    itg_play_options options = {.speed = itg_lua_float_option(lua, index, "speed", 1)};
    if (options.speed == 0)
        itg_lua_fail(lua, "speed: it cannot be zero; set the animator's `paused` instead");
    if (itg_lua_push_option(lua, index, "fade")) {
        float fade = itg_lua_float_option(lua, index, "fade", 0);
        options.fade = fade > 0 ? fade : -1;
    }
    options.from = itg_lua_float_option(lua, index, "from", 0);
    options.mask = itg_lua_text_option(lua, index, "mask");
    options.additive = itg_lua_flag_option(lua, index, "additive");
    options.restart = itg_lua_flag_option(lua, index, "restart");
    lua_getfield(lua, index, "layer");
    options.layer = check_layer(lua, node, lua_gettop(lua));
    return options;
}

static int play_named(lua_State *lua, const char *name, int options_index) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    itg_play_options options = check_play_options(lua, node, options_index);
    itg_error error;
    check_done(lua, itg_animator_play(itg_lua_world_to_change(lua), node, name, options, &error), &error);
    return 0;
}

static int play(lua_State *lua) {
    return play_named(lua, luaL_checkstring(lua, 2), 3);
}

static int stop(lua_State *lua) {
    return play_named(lua, "", 2);
}

static int seek(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    float seconds = itg_lua_check_float(lua, 2);
    int layer = check_layer(lua, node, 3);
    itg_error error;
    check_done(lua, itg_animator_seek(itg_lua_world_to_change(lua), node, layer, seconds, &error), &error);
    itg_lua_check_world(lua);
    return 0;
}

static int set_weight(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    int layer = check_layer(lua, node, 2);
    float weight = itg_lua_check_float(lua, 3);
    itg_error error;
    check_done(lua, itg_animator_set_weight(itg_lua_world_to_change(lua), node, layer, weight, &error), &error);
    return 0;
}

static int playing(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    itg_playing now = itg_animator_playing(itg_lua_world(lua), node, check_layer(lua, node, 2));
    lua_pushstring(lua, now.name);
    lua_pushnumber(lua, now.time);
    lua_pushnumber(lua, now.length);
    lua_pushboolean(lua, now.finished);
    return 4;
}

static int set_to(lua_State *lua, float value) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    const char *name = luaL_checkstring(lua, 2);
    itg_error error;
    check_done(lua, itg_animator_set(itg_lua_world_to_change(lua), node, name, value, &error), &error);
    return 0;
}

static int set(lua_State *lua) {
    return set_to(lua, lua_isboolean(lua, 3) ? (float)lua_toboolean(lua, 3) : itg_lua_check_float(lua, 3));
}

static int trigger(lua_State *lua) {
    return set_to(lua, 1);
}

static int get(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_animator_type);
    const char *name = luaL_checkstring(lua, 2);
    float value = 0;
    itg_error error;
    check_done(lua, itg_animator_get(itg_lua_world(lua), node, name, &value, &error), &error);
    if (itg_animator_is_flag(itg_lua_world(lua), node, name))
        lua_pushboolean(lua, value != 0);
    else
        lua_pushnumber(lua, value);
    return 1;
}

/* ---- Skins ---- */

static int vertices(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_skin_type);
    itg_affine placed = itg_world_matrix(itg_lua_world(lua), node);
    itg_posed_mesh mesh = itg_pose_mesh(itg_lua_world(lua), node);
    lua_createtable(lua, mesh.vertex_count, 0);
    for (int i = 0; i < mesh.vertex_count; i++) {
        itg_lua_push_vec3(lua, itg_affine_point(&placed, mesh.positions[i]));
        lua_seti(lua, -2, i + 1);
    }
    return 1;
}

static int raycast(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_skin_type);
    itg_vec3 origin = itg_lua_check_vec3(lua, 2), direction = itg_lua_check_vec3(lua, 3);
    float length = itg_lua_check_length(lua, 4, "length");
    itg_hit hit;
    return itg_lua_push_hit(lua, itg_pose_raycast(itg_lua_world(lua), node, origin, direction, length, &hit), &hit);
}

static int closest_point(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_skin_type);
    itg_vec3 point = itg_lua_check_vec3(lua, 2);
    float reach = itg_lua_check_length(lua, 3, "reach");
    itg_hit hit;
    return itg_lua_push_hit(lua, itg_pose_closest_point(itg_lua_world(lua), node, point, reach, &hit), &hit);
}

/* ---- Morph targets ---- */

static int morph(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_model_type);
    float weight = 0;
    itg_error error;
    check_done(lua, itg_morph_weight(itg_lua_world(lua), node, luaL_checkstring(lua, 2), &weight, &error), &error);
    lua_pushnumber(lua, weight);
    return 1;
}

static int set_morph(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_model_type);
    const char *target = luaL_checkstring(lua, 2);
    float weight = itg_lua_check_float(lua, 3);
    itg_error error;
    check_done(lua, itg_set_morph_weight(itg_lua_world_to_change(lua), node, target, weight, &error), &error);
    return 0;
}

void itg_lua_open_animation(lua_State *lua) {
    static const luaL_Reg of_animators[] = {
        {"play", play}, {"stop", stop}, {"seek", seek},       {"playing", playing}, {"set_weight", set_weight},
        {"set", set},   {"get", get},   {"trigger", trigger}, {NULL, NULL},
    };
    static const luaL_Reg of_skins[] = {
        {"vertices", vertices}, {"raycast", raycast}, {"closest_point", closest_point}, {NULL, NULL}};
    itg_lua_add_methods(lua, &itg_animator_type, of_animators);
    itg_lua_add_methods(lua, &itg_skin_type, of_skins);
    itg_lua_add_methods(lua, &itg_model_type,
                        (const luaL_Reg[]){{"morph", morph}, {"set_morph", set_morph}, {NULL, NULL}});
}
