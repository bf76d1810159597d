/* Rumble, shakes and flashes; and for menus, the player's settings and controls. */
#include "core/input/desk.h"
#include "integral/players.h"
#include "runtime/script/binding.h"
#include "runtime/script/convert.h"
#include "runtime/script/library.h"
#include "sim/content/camera.h"

static float optional_amount(lua_State *lua, int index, float otherwise) {
    float amount = lua_isnoneornil(lua, index) ? otherwise : itg_lua_check_float(lua, index);
    luaL_argcheck(lua, amount >= 0, index, "it cannot be negative");
    return amount;
}

/* ---- In any tick ---- */

static int rumble(lua_State *lua) {
    luaL_checknumber(lua, 2);
    float low = optional_amount(lua, 2, 0);
    itg_rumbling rumbling = {itg_lua_check_player(lua, 1), low, optional_amount(lua, 4, low),
                             optional_amount(lua, 3, 0.2f)};
    itg_rumble(itg_lua_world_to_change(lua), rumbling);
    return 0;
}

static int dismiss(lua_State *lua) {
    itg_dismiss_player(itg_lua_world_to_change(lua), itg_lua_check_player(lua, 1));
    return 0;
}

static int has(lua_State *lua) {
    lua_pushboolean(lua, itg_action_find(itg_lua_world(lua), luaL_checkstring(lua, 1), NULL) >= 0);
    return 1;
}

static int shake(lua_State *lua) {
    itg_node camera = itg_lua_check_component(lua, 1, &itg_camera_type);
    itg_shake_camera(itg_lua_world_to_change(lua), camera, optional_amount(lua, 2, 0.02f),
                     optional_amount(lua, 3, 0.3f));
    return 0;
}

static int flash(lua_State *lua) {
    itg_node camera = itg_lua_check_component(lua, 1, &itg_camera_type);
    itg_color color = lua_isnoneornil(lua, 2) ? ITG_WHITE : itg_lua_check_color(lua, 2);
    itg_flash_camera(itg_lua_world_to_change(lua), camera, color, optional_amount(lua, 3, 0.2f));
    return 0;
}

/* ---- In menus, and in `draw` ---- */

static const itg_desk *check_desk(lua_State *lua) {
    const itg_world *world = itg_lua_world(lua);
    if (!itg_service(world, ITG_PLAYER_SETTINGS) && itg_lua_machine(lua)->mode == ITG_LUA_PLAY)
        itg_lua_fail(lua, "a game's tick must be the same on every machine, so only `draw` and the menus may ask about "
                          "the player's devices and settings");
    return itg_service(world, ITG_DESK);
}

static int device(lua_State *lua) {
    static const char *const names[] = {"keyboard", "xbox", "playstation", "switch", "touch"};
    const itg_desk *desk = check_desk(lua);
    int player = itg_lua_check_player(lua, 1);
    lua_pushstring(lua, names[desk ? itg_desk_style(desk, player) : ITG_STYLE_KEYBOARD]);
    return 1;
}

static const itg_player_settings *check_shown_settings(lua_State *lua) {
    const itg_desk *desk = check_desk(lua);
    if (!desk)
        itg_lua_fail(lua, "there is no player here to have settings");
    return desk->settings;
}

static const char *check_name(lua_State *lua, const itg_player_settings *settings) {
    itg_error error;
    if (!itg_setting_exists(settings, luaL_checkstring(lua, 1), &error))
        itg_lua_fail(lua, "%s", error.message);
    return lua_tostring(lua, 1);
}

static int setting(lua_State *lua) {
    const itg_player_settings *settings = check_shown_settings(lua);
    const json_t *value = itg_setting(settings, check_name(lua, settings));
    lua_settop(lua, 2);
    if (value)
        itg_lua_push_json(lua, value, 0);
    return 1;
}

static void append(lua_State *lua, itg_input_name name) {
    lua_pushstring(lua, name.text);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int actions(lua_State *lua) {
    const itg_bindings *all = &check_shown_settings(lua)->usual;
    lua_newtable(lua);
    for (int i = 0; i < all->count; i++)
        for (int sign = itg_binding_is_axis(&all->actions[i]) ? -1 : 1; sign <= 1; sign += 2)
            if (!itg_binding_is_for_menus(&all->actions[i]))
                append(lua, itg_way_name(all, (itg_way){i, sign}));
    return 1;
}

static itg_control_set check_set(lua_State *lua, int index) {
    return (itg_control_set)luaL_checkoption(lua, index, NULL, itg_control_set_names);
}

static int controls(lua_State *lua) {
    const itg_player_settings *settings = check_shown_settings(lua);
    const char *action = luaL_checkstring(lua, 1);
    itg_control_set set = check_set(lua, 2);
    itg_error error;
    if (itg_find_way(&settings->usual, action, &error).action < 0)
        itg_lua_fail(lua, "%s", error.message);

    lua_newtable(lua);
    for (int i = 0; *itg_bound_control(settings, action, set, i).text; i++)
        append(lua, itg_bound_control(settings, action, set, i));
    return 1;
}

/* ---- In menus only ---- */

static itg_player_settings *check_settings(lua_State *lua) {
    itg_player_settings *settings = itg_service(itg_lua_world_to_change(lua), ITG_PLAYER_SETTINGS);
    if (!settings)
        itg_lua_fail(lua, "only the menus that game.json names may change the player's settings");
    return settings;
}

static int set_setting(lua_State *lua) {
    itg_player_settings *settings = check_settings(lua);
    const char *name = check_name(lua, settings);
    itg_error error;
    if (lua_isnoneornil(lua, 2))
        itg_reset_setting(settings, name);
    else if (!itg_set_setting(settings, name, json_incref(itg_lua_check_json(lua, 2, name)), &error))
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int reset_settings(lua_State *lua) {
    itg_reset_setting(check_settings(lua), NULL);
    return 0;
}

static int rebind(lua_State *lua) {
    itg_conflict_rule rule = (itg_conflict_rule)luaL_checkoption(lua, 3, "swap", itg_conflict_rule_names);
    itg_rebinding result;
    itg_error error;
    if (!itg_rebind(check_settings(lua), luaL_checkstring(lua, 1), luaL_checkstring(lua, 2), rule, &result, &error))
        itg_lua_fail(lua, "%s", error.message);

    lua_pushboolean(lua, result.bound);
    lua_pushstring(lua, *result.conflict.text ? result.conflict.text : NULL);
    return 2;
}

static int reset_controls(lua_State *lua) {
    for (itg_control_set set = 0; set < ITG_CONTROL_SETS; set++)
        if (lua_isnoneornil(lua, 1) || set == check_set(lua, 1))
            itg_reset_controls(check_settings(lua), set);
    return 0;
}

static int listen_for(lua_State *lua) {
    if (lua_isnoneornil(lua, 1))
        itg_stop_listening(check_settings(lua));
    else
        itg_listen_for_control(check_settings(lua), check_set(lua, 1));
    return 0;
}

static int heard(lua_State *lua) {
    itg_input_name control;
    itg_hearing hearing = itg_heard_control(check_settings(lua), &control);
    lua_pushstring(lua, hearing == ITG_HEARD ? control.text : NULL);
    lua_pushboolean(lua, hearing == ITG_LISTENING);
    return 2;
}

void itg_lua_open_devices(lua_State *lua) {
    static const luaL_Reg functions[] = {{"player_setting", setting},
                                         {"set_player_setting", set_setting},
                                         {"reset_player_settings", reset_settings},
                                         {NULL, NULL}};
    static const luaL_Reg input[] = {
        {"rumble", rumble},     {"dismiss", dismiss},   {"has", has},       {"device", device},
        {"actions", actions},   {"controls", controls}, {"rebind", rebind}, {"reset_controls", reset_controls},
        {"listen", listen_for}, {"heard", heard},       {NULL, NULL},
    };
    itg_lua_add_methods(lua, &itg_camera_type, (const luaL_Reg[]){{"shake", shake}, {"flash", flash}, {NULL, NULL}});
    itg_lua_add_functions(lua, functions);
    itg_lua_add_group(lua, "input", input);
}
