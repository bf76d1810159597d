/* The `script` component and its system: where the scene calls into Lua. */
#include "runtime/script/script.h"

#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/events.h"
#include "runtime/script/glance.h"
#include "runtime/script/keeping.h"
#include "runtime/script/library.h"
#include "runtime/script/modules.h"
#include "runtime/script/source.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"

#include <time.h>

/* ---- Calls ---- */

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void add_time(itg_script_times *times, itg_blob file, double seconds) {
    itg_each (time, times) {
        if (time->file == file) {
            time->seconds += seconds;
            time->calls++;
            return;
        }
    }
    itg_push(times, (itg_script_time){file, seconds, 1});
}

/* Calls what is on the stack, and fails the tick if that does. */
static bool try_call(itg_machine *machine, itg_lua_mode mode, int arguments, const char *file, itg_error *error) {
    itg_blob measured = machine->times ? itg_intern(machine->world, file) : 0;
    double began = measured ? seconds_now() : 0;
    bool worked = itg_machine_call(machine, mode, arguments, 0, error);
    if (!worked)
        itg_world_fail(machine->world, "%s", error->message);
    if (measured && machine->times)
        add_time(machine->times, measured, seconds_now() - began);
    return worked;
}

static void call(itg_machine *machine, itg_lua_mode mode, int arguments, const char *file) {
    itg_error error;
    try_call(machine, mode, arguments, file, &error);
}

/* Pushes a behaviour's method and its self, and returns its file. If it has no such method, pushes nothing. */
static const char *push_method(lua_State *lua, itg_node node, const char *name) {
    if (!itg_lua_find_behaviour(lua, node))
        return NULL;
    if (lua_getfield(lua, -1, name) != LUA_TFUNCTION) {
        lua_pop(lua, 2);
        return NULL;
    }
    lua_insert(lua, -2);
    return itg_lua_behaviour_file(lua, -1);
}

static void call_method(itg_world *world, itg_node node, const char *name) {
    itg_machine *machine = itg_machine_of(world);
    const char *file = push_method(machine->lua, node, name);
    if (file)
        call(machine, ITG_LUA_PLAY, 1, file);
}

/* False too for a behaviour that has yet to begin. */
static bool class_lacks(lua_State *lua, itg_node node, const char *name) {
    int top = lua_gettop(lua);
    bool lacks = itg_lua_find_behaviour(lua, node) && luaL_getmetafield(lua, -1, "__index") == LUA_TTABLE &&
                 lua_getfield(lua, -1, name) == LUA_TNIL;
    lua_settop(lua, top);
    return lacks;
}

/* Most behaviours lack one of the two methods of every tick, and scenery lacks both. */
static void call_for_tick(itg_world *world, itg_node node, const char *name, int bit) {
    itg_machine *machine = itg_machine_of(world);
    const itg_script *script = itg_get(world, node, &itg_script_type);
    if (!script->file || itg_map_number(&machine->idle, script->file, 0) & bit)
        return;

    const char *file = push_method(machine->lua, node, name);
    if (file) {
        lua_pushnumber(machine->lua, 1.0 / itg_world_settings(world)->tick_rate);
        call(machine, ITG_LUA_PLAY, 2, file);
    } else if (class_lacks(machine->lua, node, name)) {
        itg_map_put(&machine->idle, script->file)->number |= bit;
    }
}

static void run_for_node(itg_world *world, itg_node node, lua_CFunction function, void *context) {
    itg_error error;
    if (!itg_machine_run(itg_machine_of(world), ITG_LUA_PLAY, function, context, &error))
        itg_world_fail(world, "%s\n  in the script of node '%s'", error.message, itg_node_name(world, node));
}

/* ---- The component ---- */

static int make_behaviour(lua_State *lua) {
    itg_lua_push_behaviour(lua, *(itg_node *)lua_touserdata(lua, 1));
    return 0;
}

static void start(itg_world *world, itg_node node) {
    run_for_node(world, node, make_behaviour, &node);
    call_method(world, node, "start");
}

static void update(itg_world *world, itg_node node, float dt) {
    (void)dt;
    call_for_tick(world, node, "update", 1);
}

static void late_update(itg_world *world, itg_node node, float dt) {
    (void)dt;
    call_for_tick(world, node, "late_update", 2);
}

static void end(itg_world *world, itg_node node) {
    call_method(world, node, "exit");
}

static int draw_fresh_self(lua_State *lua) {
    itg_lua_push_fresh_self(lua, *(itg_node *)lua_touserdata(lua, 1));
    if (lua_getfield(lua, -1, "draw") != LUA_TFUNCTION)
        return 0;
    itg_lua_push_view(lua, -2);
    itg_lua_push_slot(lua, ITG_LUA_CANVAS);
    lua_call(lua, 2, 0);
    return 0;
}

/* A failure is no fault of the script's: its `draw` may need what `start` makes. */
static void preview(itg_machine *machine, itg_node node, itg_canvas *canvas) {
    const itg_script *script = itg_get(machine->world, node, &itg_script_type);
    if (!script->file || script->file == machine->unpreviewable ||
        !itg_machine_has_loaded(machine, itg_text(machine->world, script->file)))
        return;

    itg_error ignored;
    machine->canvas = canvas;
    if (!itg_machine_run(machine, ITG_LUA_DRAW, draw_fresh_self, &node, &ignored))
        machine->unpreviewable = script->file;
    machine->canvas = NULL;
}

static bool has_begun(lua_State *lua, itg_node node) {
    bool found = itg_lua_find_behaviour(lua, node);
    lua_pop(lua, found);
    return found;
}

static void draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    itg_machine *machine = itg_machine_of(world);
    if (machine->previewing && !has_begun(machine->lua, node))
        preview(machine, node, canvas);

    const char *file = push_method(machine->lua, node, "draw");
    if (!file)
        return;
    if (machine->undrawable == itg_name(file)) {
        lua_pop(machine->lua, 2);
        itg_world_fail(machine->world, "%s", machine->draw_error.message);
        return;
    }

    itg_lua_push_view(machine->lua, -1);
    lua_remove(machine->lua, -2);
    itg_lua_push_slot(machine->lua, ITG_LUA_CANVAS);
    machine->canvas = canvas;
    if (!try_call(machine, ITG_LUA_DRAW, 2, file, &machine->draw_error))
        machine->undrawable = itg_name(file);
    machine->canvas = NULL;
}

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    itg_machine *machine = itg_machine_of(world);
    const char *file = push_method(machine->lua, node, itg_text(world, method ? method : event->name));
    if (file)
        call(machine, ITG_LUA_PLAY, 1 + itg_lua_push_event(machine->lua, event), file);
}

static void removed(itg_world *world, itg_node node) {
    itg_lua_retire_behaviour(itg_machine_of(world)->lua, node);
}

typedef struct {
    itg_node node;
    itg_blob before, after;
} props_change;

static int change_props(lua_State *lua) {
    const props_change *change = lua_touserdata(lua, 1);
    if (itg_lua_find_behaviour(lua, change->node))
        itg_lua_apply_props(lua, change->before, change->after);
    return 0;
}

static void changed(itg_world *world, itg_node node, const void *component) {
    const itg_script *before = component, *now = itg_get(world, node, &itg_script_type);
    if (now->file == before->file) {
        run_for_node(world, node, change_props, &(props_change){node, before->props, now->props});
        return;
    }
    itg_restart(world, node, &itg_script_type);
    removed(world, node);
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_script *script = component;
    const json_t *props = script->props ? itg_store_derive(store, script->props, &itg_as_json, NULL) : NULL;
    bool empty_list = json_is_array(props) && json_array_size(props) == 0;
    if (props && !json_is_object(props) && !empty_list)
        return itg_fail(error, "props: must be a table of named values, not %s", itg_json_kind(props));
    if (json_object_get(props, "node"))
        return itg_fail(error, "props: none can be called 'node', as self.node is the behaviour's own");
    return true;
}

static const itg_field script_fields[] = {
    ITG_FIELD(itg_script, file, ITG_ASSET, .asset = "script", .doc = "A Lua file that returns a table of methods."),
    ITG_FIELD(itg_script, props, ITG_DATA, .doc = "Values that start out in self, over the file's own props."),
};

const itg_component_type itg_script_type = {
    .name = "script",
    .doc = "A behaviour written in Lua.",
    .size = sizeof(itg_script),
    ITG_FIELDS(script_fields),
    .check = check,
    .start = start,
    .update = update,
    .late_update = late_update,
    .draw = draw,
    .exit = end,
    .event = hear,
    .changed = changed,
    .removed = removed,
};

/* ---- The system ---- */

static void *create(itg_world *world) {
    itg_machine *machine = itg_machine_new(world);
    itg_set_count(&machine->postmark, 1);
    itg_world_track(world, "script files", &machine->code);
    itg_world_track(world, "script postmark", &machine->postmark);
    itg_provide(world, "behaviours", (void *)&itg_lua_keeper);
    itg_lua_open_library(machine->lua);
    return machine;
}

static void destroy(void *state) {
    itg_machine_free(state);
}

static void run_tasks(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    itg_machine *machine = itg_machine_of(world);
    bool any = lua_rawlen(machine->lua, itg_lua_push_slot(machine->lua, ITG_LUA_TASKS)) > 0;
    lua_pop(machine->lua, 1);
    if (!any)
        return;
    itg_lua_push_slot(machine->lua, ITG_LUA_RUN_TASKS);
    call(machine, ITG_LUA_PLAY, 0, "timers and tweens");
}

static void finish(itg_world *world, void *state) {
    itg_machine *machine = itg_machine_of(world);
    (void)state;
    itg_lua_drop_old_mail(machine->lua);
    itg_watchdog_next_turn(machine->watchdog);
    if (machine->played && !itg_lua_state_is_plain(machine)) {
        lua_pushcfunction(machine->lua, itg_lua_audit);
        call(machine, ITG_LUA_TOOL, 0, "checking the state");
    }
    machine->played = false;
    machine->undrawable = machine->unpreviewable = 0;
}

static int write_state(lua_State *lua) {
    *(itg_bytes *)lua_touserdata(lua, 1) = itg_lua_write_state(lua);
    return 0;
}

static bool save(itg_world *world, void *state, itg_bytes *saved, itg_error *error) {
    (void)state;
    return itg_machine_run(itg_machine_of(world), ITG_LUA_TOOL, write_state, saved, error);
}

static int read_state(lua_State *lua) {
    itg_lua_read_state(lua, *(itg_bytes *)lua_touserdata(lua, 1));
    return 0;
}

static bool restore(itg_world *world, void *state, itg_bytes saved, itg_error *error) {
    itg_machine *machine = itg_machine_of(world);
    (void)state;
    itg_set_count(&machine->postmark, 1);
    machine->undrawable = 0;
    return itg_machine_match_code(machine, error) && itg_machine_run(machine, ITG_LUA_TOOL, read_state, &saved, error);
}

static void file_changed(itg_world *world, void *state, itg_blob path) {
    (void)state;
    itg_machine_of(world)->undrawable = itg_machine_of(world)->unpreviewable = 0;
    itg_machine_reload(itg_machine_of(world), path);
}

const itg_system itg_script_system = {
    .name = "script",
    .create = create,
    .destroy = destroy,
    .step = run_tasks,
    .finish = finish,
    .save = save,
    .restore = restore,
    .file_changed = file_changed,
};

void itg_script_set_time_limit(itg_world *world, double seconds) {
    itg_watchdog_set_limit(itg_machine_of(world)->watchdog, seconds);
}

/* ---- For editors ---- */

static int compile(lua_State *lua) {
    itg_lua_compile_file(lua, lua_touserdata(lua, 1), NULL);
    return 0;
}

bool itg_script_compiles(itg_world *world, const char *file, itg_error *error) {
    return itg_machine_run(itg_machine_of(world), ITG_LUA_LOAD, compile, (void *)file, error);
}

typedef struct {
    const char *file;
    json_t *props;
} props_request;

static int read_props(lua_State *lua) {
    props_request *request = lua_touserdata(lua, 1);
    const char *name = lua_pushfstring(lua, "%s: props", request->file);
    itg_lua_push_declared_props(lua, request->file);
    request->props = json_incref(itg_lua_check_json(lua, -1, name));
    itg_lua_release(lua);
    return 0;
}

json_t *itg_script_props(itg_world *world, const char *file, itg_error *error) {
    itg_machine *machine = itg_machine_of(world);
    props_request request = {file};
    if (itg_machine_has_loaded(machine, file))
        itg_machine_run(machine, ITG_LUA_LOAD, read_props, &request, error);
    else
        itg_machine_run_apart(machine, read_props, &request, error);
    return request.props;
}

json_t *itg_script_inspect(itg_world *world, itg_node node) {
    lua_State *lua = itg_machine_of(world)->lua;
    if (!node.slot)
        itg_lua_push_slot(lua, ITG_LUA_SHARED);
    else if (!itg_lua_find_behaviour(lua, node))
        return NULL;

    json_t *picture = itg_lua_picture(lua, -1);
    lua_pop(lua, 1);
    return picture;
}

void itg_script_preview(itg_world *world, bool previewing) {
    itg_machine_of(world)->previewing = previewing;
}

void itg_script_measure(itg_world *world, itg_script_times *times) {
    itg_machine_of(world)->times = times;
}
