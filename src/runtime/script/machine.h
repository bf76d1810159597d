/* One World's Lua state, and the one way into it: a call that errors, endless loops and runaway memory cannot escape.
 *
 * Lua holds two kinds of thing. Code is loaded from immutable versions of files and then frozen (modules.h). State is
 * what can be reached from the table of roots (state.h). Everything else is garbage by the end of the call. */
#pragma once

#include "runtime/script/binding.h"
#include "runtime/script/pool.h"
#include "runtime/script/script.h"
#include "runtime/script/watchdog.h"

/* What the running code may do. */
typedef enum {
    ITG_LUA_TOOL,    /* anything, for as long as it likes; also the mode when nothing runs */
    ITG_LUA_CONSOLE, /* anything, within the limits of time and memory */
    ITG_LUA_PLAY,    /* change the World */
    ITG_LUA_DRAW,    /* read the World */
    ITG_LUA_LOAD,    /* neither, as a file is loaded afresh whenever a World is restored */
} itg_lua_mode;

/* Places in Lua's registry. */
typedef enum {
    /* The roots, and each of them. They keep their identity for the machine's life. */
    ITG_LUA_ROOTS = LUA_RIDX_LAST + 1,
    ITG_LUA_BEHAVIOURS, /* each `self`, by itg_lua_node_key */
    ITG_LUA_MAIL,       /* the arguments of events on their way, by number */
    ITG_LUA_SERVICES,
    ITG_LUA_SHARED, /* itg.state */
    ITG_LUA_TASKS,  /* timers, tweens and sequences */

    /* The code, which a reload replaces as one. */
    ITG_LUA_MODULES,   /* what each file returned, by path */
    ITG_LUA_CLASSES,   /* the metatable of a file's behaviours, by path */
    ITG_LUA_CONSTANTS, /* every frozen table and class, by name */
    ITG_LUA_VARIABLES, /* a list of the file-level locals that some function assigns */

    /* Weak. */
    ITG_LUA_NAMES,   /* the name of each constant */
    ITG_LUA_VIEWS,   /* the read-only view of each table that `draw` has seen */
    ITG_LUA_ORIGINS, /* where a coroutine, or a table with a passing metatable, was made */
    ITG_LUA_HANDLES, /* the one handle of each node, by itg_lua_node_key */
    ITG_LUA_RETIRED, /* behaviours that have ended, which a rewind may bring back */

    ITG_LUA_API,          /* the calls that games and tools share */
    ITG_LUA_ENVIRONMENT,  /* a game's globals */
    ITG_LUA_SHARED_VIEW,  /* itg.state as a game sees it */
    ITG_LUA_BASE_METHODS, /* those of every behaviour */
    ITG_LUA_MEMBERS,      /* the fields and methods of each component type */
    ITG_LUA_RUN_TASKS,
    ITG_LUA_CANVAS,
    ITG_LUA_COMMANDS, /* a tool's, by name */
    ITG_LUA_VIEW_METATABLE,
    ITG_LUA_METATABLES, /* the first of one for each itg_lua_kind */
} itg_lua_slot;

typedef struct {
    uint32_t sent;      /* the number of the latest event with arguments */
    uint32_t by_before; /* that number when the tick before ended */
} itg_lua_postmark;

typedef struct {
    itg_world *world;
    lua_State *lua;
    itg_lua_mode mode;
    int outer_frames;   /* how much of Lua's stack is the tool's that the running code was called from */
    int sending;        /* how many events that scripts sent are being delivered */
    itg_canvas *canvas; /* during `draw` */

    /* A file whose `draw` has failed is not run again before a tick or a reload, or an endless loop in it would stall
     * every frame of the editor. */
    itg_blob undrawable;
    itg_error draw_error;
    bool previewing;
    itg_blob unpreviewable; /* likewise */

    struct itg_tool *tool;
    itg_script_times *times;

    /* Part of the World. */
    itg_file_versions code; /* each file in use, at its last good version */
    ITG_ARRAY(itg_lua_postmark) postmark;

    uint64_t loaded_code; /* the hash of `code` when Lua last matched it */
    bool quiet;           /* files are being loaded again, and have printed before */
    bool played;          /* a game's code has run since the last audit */
    bool reads_lists;     /* see lists.h */
    bool exposed;         /* a tool may hold a table of the state */
    uint64_t tool_saw;    /* the state's hash when that tool last had the floor */

    /* What has been learnt of the code, and is forgotten when it is swapped. */
    itg_map approved; /* by address: the constants that an audit has met in the state */
    itg_map idle;     /* by file: a bit for each method of every tick that its behaviours lack */

    itg_pool pool;
    itg_watchdog *watchdog;
    const char *doom;     /* why the running call must end, whatever it tries to catch */
    char refused_at[128]; /* the place that last asked for more memory than there is */

    /* Scratch, kept here so that an error cannot leak it. */
    itg_buffer bytes, saved;
    itg_map seen;
    ITG_ARRAY(int) parents;
    ITG_ARRAY(const void *) tables;
    ITG_ARRAY(struct itg_lua_key) keys;
} itg_machine;

/* The name that the engine's own Lua has in messages, before they are moved to the game's line. */
#define ITG_LUA_ENGINE_CHUNK "(engine)"

/* A bare state with the registry's tables. */
itg_machine *itg_machine_new(itg_world *world);
void itg_machine_free(itg_machine *machine);
/* With room on its stack. */
itg_machine *itg_machine_of(const itg_world *world);

/* Calls the function that lies below its arguments on the machine's stack. A failure leaves no results. */
bool itg_machine_call(itg_machine *machine, itg_lua_mode mode, int arguments, int results, itg_error *error);
/* The same for a C function, which finds `context` at index 1. */
bool itg_machine_run(itg_machine *machine, itg_lua_mode mode, lua_CFunction function, void *context, itg_error *error);

/* Brings a coroutine within the limits of time and memory. */
void itg_machine_watch_coroutine(lua_State *coroutine);

static inline itg_machine *itg_lua_machine(lua_State *lua) {
    return *(itg_machine **)lua_getextraspace(lua);
}

static inline bool itg_lua_in_tool(lua_State *lua) {
    return itg_lua_machine(lua)->mode <= ITG_LUA_CONSOLE;
}

/* Returns its index on the stack. */
static inline int itg_lua_push_slot(lua_State *lua, int slot) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, slot);
    return lua_gettop(lua);
}

static inline void itg_lua_set_slot(lua_State *lua, int slot) {
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

/* Pushes what the table in a slot holds for the key at `index`, and returns its type. */
int itg_lua_look_up(lua_State *lua, int slot, int index);
/* Pops a value into the table in a slot, under the key at `index`. */
void itg_lua_file_under(lua_State *lua, int slot, int index);
