#include "runtime/script/events.h"

#include "integral/animation.h"
#include "integral/physics.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/results.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"
#include "sim/content/players.h"
#include "sim/places/entity.h"

/* The scene has a limit on nesting too, but cannot name the line. */
enum { MOST_ARGUMENTS = 200, DEEPEST_SEND = 50 };

/* The `data` of an event whose `flags` is the number of its mail. */
#define MAIL "Lua arguments"

/* The name is at `first`, and the arguments follow it. */
static itg_event check_event(lua_State *lua, itg_node target, int first) {
    itg_world *world = itg_lua_world_to_change(lua);
    itg_event event = {.name = itg_intern(world, luaL_checkstring(lua, first)), .target = target};
    int count = lua_gettop(lua) - first;
    luaL_argcheck(lua, event.name, first, "an event needs a name");
    luaL_argcheck(lua, count <= MOST_ARGUMENTS, first, "too many arguments");
    if (count == 0)
        return event;

    itg_lua_expose_state(lua);
    event.data = itg_intern(world, MAIL);
    event.flags = ++itg_lua_machine(lua)->postmark.items->sent;
    int mail = itg_lua_push_slot(lua, ITG_LUA_MAIL);
    lua_createtable(lua, count, 1);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(lua, first + i);
        lua_rawseti(lua, -2, i);
    }
    lua_pushinteger(lua, count);
    lua_setfield(lua, -2, "n");
    lua_rawseti(lua, mail, event.flags);
    return event;
}

static int send_now(lua_State *lua, itg_event event) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->sending == DEEPEST_SEND)
        itg_lua_fail(lua, "events keep sending one another without end; use node:queue instead");

    machine->sending++;
    itg_send(machine->world, event);
    machine->sending--;

    int mail = itg_lua_push_slot(lua, ITG_LUA_MAIL);
    lua_pushnil(lua);
    lua_rawseti(lua, mail, event.flags);
    itg_lua_check_world(lua);
    return 0;
}

int itg_lua_send(lua_State *lua) {
    return send_now(lua, check_event(lua, itg_lua_check_node(lua, 1), 2));
}

static int broadcast(lua_State *lua) {
    return send_now(lua, check_event(lua, ITG_NO_NODE, 1));
}

int itg_lua_queue(lua_State *lua) {
    for (int i = 3; i <= lua_gettop(lua); i++) {
        lua_pushinteger(lua, i - 2);
        itg_lua_check_storable(lua, "a queued event's arguments", lua_gettop(lua), i);
        lua_pop(lua, 1);
    }
    itg_queue(itg_lua_world(lua), check_event(lua, itg_lua_check_node(lua, 1), 2));
    return 0;
}

static int push_mail(lua_State *lua, uint32_t number) {
    int mail = itg_lua_push_slot(lua, ITG_LUA_MAIL), count = 0;
    if (lua_rawgeti(lua, mail, number) == LUA_TTABLE) {
        lua_pushliteral(lua, "n");
        lua_rawget(lua, -2);
        count = itg_maxi(0, itg_mini((int)lua_tointeger(lua, -1), MOST_ARGUMENTS));
        lua_pop(lua, 1);
    }

    lua_checkstack(lua, count + LUA_MINSTACK);
    for (int i = 1; i <= count; i++)
        lua_rawgeti(lua, mail + 1, i);
    lua_remove(lua, mail);
    lua_remove(lua, mail);
    return count;
}

int itg_lua_push_event(lua_State *lua, const itg_event *event) {
    if (event->data && event->data == itg_name(MAIL))
        return push_mail(lua, event->flags);

    if (event->flags == ITG_PLAYER_EVENT) {
        lua_pushinteger(lua, (lua_Integer)event->value);
        return 1;
    }
    if (event->flags == ITG_CLIP_EVENT) {
        lua_pushstring(lua, itg_text(itg_lua_world(lua), event->data));
        lua_pushnumber(lua, event->value);
        return 2;
    }

    itg_lua_push_node(lua, event->other);
    if (event->flags == ITG_PLACE_EVENT) {
        if (event->data)
            lua_pushstring(lua, itg_text(itg_lua_machine(lua)->world, event->data));
        else
            itg_lua_push_node(lua, event->own);
        return 2;
    }

    lua_createtable(lua, 0, 5);
    itg_lua_put_node(lua, "own", event->own);
    itg_lua_put_vec3(lua, "point", event->point);
    itg_lua_put_vec3(lua, "normal", event->normal);
    itg_lua_put_number(lua, "value", event->value);
    itg_lua_put_flag(lua, "trigger", event->flags & ITG_TRIGGERED);

    /* An event that is only a name has no arguments. */
    bool bare = !event->other.slot && !event->own.slot && event->value == 0 && event->flags == 0;
    lua_pop(lua, bare ? 2 : 0);
    return bare ? 0 : 2;
}

void itg_lua_drop_old_mail(lua_State *lua) {
    itg_lua_postmark *postmark = itg_lua_machine(lua)->postmark.items;
    int mail = itg_lua_push_slot(lua, ITG_LUA_MAIL);
    for (lua_pushnil(lua); lua_next(lua, mail); lua_pop(lua, 1)) {
        lua_Integer number = lua_tointeger(lua, -2);
        if ((int32_t)((uint32_t)number - postmark->by_before) > 0)
            continue;
        lua_pushnil(lua);
        lua_rawseti(lua, mail, number);
    }
    lua_pop(lua, 1);
    postmark->by_before = postmark->sent;
}

/* ---- Subscriptions: self:subscribe(name, method, source) ---- */

static itg_subscription check_subscription(lua_State *lua) {
    const itg_world *world = itg_lua_world_to_change(lua);
    itg_subscription subscription = {.listener = itg_lua_check_behaviour(lua, 1), .type = &itg_script_type};
    subscription.name = itg_intern(world, luaL_checkstring(lua, 2));
    if (!lua_isnoneornil(lua, 3))
        subscription.method = itg_intern(world, itg_lua_check_method(lua, 1, 3));
    return subscription;
}

static int subscribe(lua_State *lua) {
    lua_settop(lua, 4);
    if (lua_isnil(lua, 3))
        lua_copy(lua, 2, 3);
    itg_subscription subscription = check_subscription(lua);
    subscription.source = itg_lua_optional_node(lua, 4);
    itg_subscribe(itg_lua_world(lua), subscription);
    return 0;
}

static int unsubscribe(lua_State *lua) {
    itg_subscription subscription = check_subscription(lua);
    const itg_node *source = itg_lua_to_node(lua, 4);
    subscription.source = source ? *source : itg_lua_optional_node(lua, 4);
    itg_unsubscribe(itg_lua_world(lua), subscription);
    return 0;
}

void itg_lua_open_events(lua_State *lua) {
    static const luaL_Reg functions[] = {{"broadcast", broadcast}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"subscribe", subscribe}, {"unsubscribe", unsubscribe}, {NULL, NULL}};
    itg_lua_add_functions(lua, functions);
    itg_lua_push_slot(lua, ITG_LUA_BASE_METHODS);
    luaL_setfuncs(lua, methods, 0);
    lua_pop(lua, 1);
}
