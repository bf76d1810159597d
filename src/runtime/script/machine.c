#include "runtime/script/machine.h"

#include "runtime/script/freeze.h"
#include "runtime/script/lists.h"
#include "runtime/script/messages.h"

enum {
    SECONDS_A_TURN = 2,
    MEMORY_LIMIT = 256 << 20,
    /* Larger than Lua's stack can grow, so the stack is whole whenever such a block is asked for. */
    HUGE_BLOCK = 32 << 20,
    NURSERY_PERCENT = 5,
    COROUTINE_STRIDE = 1000, /* instructions between looks at a coroutine */
};

#define TOO_LONG "the script has run too long without finishing; is this an endless loop?"
#define TOO_LONG_AND_BIG "the script has run too long, and is running out of memory; is this an endless loop?"
#define TOO_BIG "the script has run out of memory; is something growing without end?"

static bool holds_too_much(itg_machine *machine, lua_State *lua) {
    if (machine->pool.held <= MEMORY_LIMIT)
        return false;
    lua_gc(lua, LUA_GCCOLLECT);
    return machine->pool.held > MEMORY_LIMIT / 4 * 3;
}

static void interrupt(lua_State *lua, lua_Debug *event);

/* A hook slows every instruction, so the main thread has one only once something looks wrong, if the watchdog can tell.
 */
static void disarm(lua_State *lua) {
    int stride = itg_watchdog_stride();
    lua_sethook(lua, stride ? interrupt : NULL, LUA_MASKCOUNT, stride);
}

static void interrupt(lua_State *lua, lua_Debug *event) {
    (void)event;
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->mode != ITG_LUA_TOOL && !machine->doom) {
        if (itg_watchdog_expired(machine->watchdog))
            machine->doom = machine->pool.held > MEMORY_LIMIT / 8 ? TOO_LONG_AND_BIG : TOO_LONG;
        else if (holds_too_much(machine, lua))
            machine->doom = TOO_BIG;
    }

    if (machine->doom) {
        lua_sethook(lua, interrupt, LUA_MASKCOUNT, 1);
        lua_pushstring(lua, machine->doom);
        lua_error(lua);
    }
    if (lua == machine->lua)
        disarm(lua);
}

static void arm(void *context) {
    itg_machine *machine = context;
    lua_sethook(machine->lua, interrupt, LUA_MASKCOUNT, 1);
}

void itg_machine_watch_coroutine(lua_State *coroutine) {
    lua_sethook(coroutine, interrupt, LUA_MASKCOUNT, COROUTINE_STRIDE);
}

/* A refusal could come anywhere, even beneath the engine's own C. So past the limit, ordinary blocks are still granted
 * and the hook stops the script at its next instruction. */
static void *allocate(void *context, void *block, size_t size, size_t new_size) {
    itg_machine *machine = context;
    size = block ? size : 0;
    if (new_size > size && machine->pool.held + (new_size - size) > MEMORY_LIMIT && machine->mode != ITG_LUA_TOOL) {
        arm(machine);
        if (new_size > HUGE_BLOCK && machine->pool.held + (new_size - size) > 2 * (size_t)MEMORY_LIMIT) {
            itg_lua_place(machine->lua, machine->refused_at, sizeof machine->refused_at);
            return NULL;
        }
    }
    return new_size < INT32_MAX ? itg_pool_resize(&machine->pool, block, size, new_size) : NULL;
}

static void make_weak(lua_State *lua, int slot, const char *mode) {
    itg_lua_push_slot(lua, slot);
    lua_newtable(lua);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

itg_machine *itg_machine_new(itg_world *world) {
    itg_machine *machine = itg_new(itg_machine);
    machine->world = world;
    machine->watchdog = itg_watchdog_new(SECONDS_A_TURN, arm, machine);

    lua_State *lua = machine->lua = lua_newstate(allocate, machine);
    *(itg_machine **)lua_getextraspace(lua) = machine;
    disarm(lua);
    machine->reads_lists = itg_lua_lists_are_readable(lua);
    /* Nearly all garbage is vectors that die within the tick. */
    lua_gc(lua, LUA_GCGEN, NURSERY_PERCENT, 0);
    for (int slot = ITG_LUA_ROOTS; slot < ITG_LUA_METATABLES; slot++) {
        lua_newtable(lua);
        itg_lua_set_slot(lua, slot);
    }
    for (int slot = ITG_LUA_NAMES; slot <= ITG_LUA_RETIRED; slot++)
        make_weak(lua, slot, slot < ITG_LUA_HANDLES ? "k" : "v");
    return machine;
}

void itg_machine_free(itg_machine *machine) {
    itg_watchdog_free(machine->watchdog);
    lua_sethook(machine->lua, NULL, 0, 0);
    lua_close(machine->lua);
    itg_pool_free(&machine->pool);

    itg_array_free(&machine->code);
    itg_array_free(&machine->postmark);
    itg_array_free(&machine->bytes);
    itg_array_free(&machine->saved);
    itg_array_free(&machine->parents);
    itg_array_free(&machine->keys);
    itg_array_free(&machine->tables);
    itg_map_free(&machine->seen);
    itg_map_free(&machine->approved);
    itg_map_free(&machine->idle);
    itg_free(machine);
}

itg_machine *itg_machine_of(const itg_world *world) {
    itg_machine *machine = itg_service(world, itg_script_system.name);
    lua_checkstack(machine->lua, LUA_MINSTACK);
    return machine;
}

static void set_mode(itg_machine *machine, itg_lua_mode mode) {
    machine->mode = mode;
    itg_watchdog_set_busy(machine->watchdog, mode != ITG_LUA_TOOL);
}

static void take_failure(itg_machine *machine, int status, itg_error *error) {
    lua_State *lua = machine->lua;
    if (status == LUA_ERRMEM)
        itg_error_set(error, "%s" TOO_BIG, machine->refused_at);
    else
        itg_error_set(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the script failed");
    lua_pop(lua, 1);
}

static void recover(itg_machine *machine) {
    machine->doom = NULL;
    machine->refused_at[0] = '\0';
    itg_watchdog_next_turn(machine->watchdog);
    if (machine->pool.held > MEMORY_LIMIT / 2)
        lua_gc(machine->lua, LUA_GCCOLLECT);
}

static int count_frames(lua_State *lua) {
    int count = 0;
    for (lua_Debug frame; lua_getstack(lua, count, &frame);)
        count++;
    return count;
}

bool itg_machine_call(itg_machine *machine, itg_lua_mode mode, int arguments, int results, itg_error *error) {
    lua_State *lua = machine->lua;
    itg_lua_mode outer = machine->mode;
    bool outermost = outer <= ITG_LUA_CONSOLE;
    /* All of a tick's calls share one turn. */
    if (outermost && !itg_world_ticking(machine->world))
        itg_watchdog_next_turn(machine->watchdog);

    int outer_frames = machine->outer_frames;
    if (outermost)
        machine->outer_frames = count_frames(lua);

    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, itg_lua_explain_with_callers);
    lua_insert(lua, handler);
    set_mode(machine, mode);
    int status = lua_pcall(lua, arguments, results, handler);
    set_mode(machine, outer);
    lua_remove(lua, handler);
    machine->outer_frames = outer_frames;
    machine->played |= mode == ITG_LUA_PLAY;

    bool kept_rules = itg_lua_reset_variables(lua, error);
    if (status != LUA_OK)
        take_failure(machine, status, error);
    else if (machine->doom)
        itg_error_set(error, "%s", machine->doom); /* it came in a coroutine, as the call was returning */
    else if (kept_rules)
        return true;

    lua_settop(lua, handler - 1);
    if (outermost)
        recover(machine);
    return false;
}

bool itg_machine_run(itg_machine *machine, itg_lua_mode mode, lua_CFunction function, void *context, itg_error *error) {
    lua_pushcfunction(machine->lua, function);
    lua_pushlightuserdata(machine->lua, context);
    return itg_machine_call(machine, mode, 1, 0, error);
}

int itg_lua_look_up(lua_State *lua, int slot, int index) {
    index = lua_absindex(lua, index);
    itg_lua_push_slot(lua, slot);
    lua_pushvalue(lua, index);
    int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

void itg_lua_file_under(lua_State *lua, int slot, int index) {
    index = lua_absindex(lua, index);
    itg_lua_push_slot(lua, slot);
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

itg_world *itg_lua_world(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->mode == ITG_LUA_LOAD)
        itg_lua_fail(lua, "a file cannot use the World while it loads; do this in `start` instead");
    return machine->world;
}

itg_world *itg_lua_world_to_change(lua_State *lua) {
    itg_world *world = itg_lua_world(lua);
    if (itg_lua_machine(lua)->mode == ITG_LUA_DRAW)
        itg_lua_fail(lua, "`draw` may only draw, and cannot change the World or a script's state; do this in `update`");
    if (!itg_world_ticking(world))
        itg_world_touch(world);
    return world;
}

void itg_lua_check_world(lua_State *lua) {
    itg_world *world = itg_lua_machine(lua)->world;
    if (!itg_world_failed(world))
        return;

    /* A game's code only has to unwind, as the World keeps the first message. A tool is given that message. */
    itg_error error = {"the tick has failed"};
    if (itg_lua_in_tool(lua))
        itg_world_take_failure(world, &error);
    itg_lua_fail(lua, "%s", error.message);
}
