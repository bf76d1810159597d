#include "runtime/script/modules.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/freeze.h"
#include "runtime/script/source.h"
#include "runtime/script/state.h"

/* ---- Loading ---- */

static uint64_t hash_code(const itg_machine *machine) {
    size_t size = (size_t)machine->code.count * sizeof *machine->code.items;
    return size > 0 ? itg_hash(machine->code.items, size, 0) : 0;
}

static itg_file_version *find_in_use(const itg_machine *machine, itg_blob path) {
    itg_each (file, &machine->code)
        if (file->path == path)
            return file;
    return NULL;
}

bool itg_machine_has_loaded(const itg_machine *machine, const char *path) {
    return find_in_use(machine, itg_name(path));
}

static bool exists(const itg_machine *machine, const char *path) {
    return itg_world_file(machine->world, path, NULL) != ITG_MISSING;
}

/* Takes a path, and returns what the file does. */
static int run_file(lua_State *lua) {
    itg_machine *machine = itg_lua_machine(lua);
    const char *path = lua_tostring(lua, 1);
    const itg_file_version *in_use = find_in_use(machine, itg_name(path));
    itg_blob version = itg_lua_compile_file(lua, path, in_use ? &in_use->version : NULL);
    lua_call(lua, 0, 1);
    if (!lua_toboolean(lua, -1))
        lua_pushboolean(lua, true);
    itg_lua_freeze(lua, -1, path);
    if (lua_istable(lua, -1))
        itg_lua_make_class(lua, -1, path);

    if (!itg_machine_has_loaded(machine, path))
        itg_push(&machine->code, (itg_file_version){itg_intern(machine->world, path), version});
    machine->loaded_code = hash_code(machine);
    return 1;
}

/* While a file loads, its entry among the modules is false. */
static void load(lua_State *lua, int path) {
    itg_machine *machine = itg_lua_machine(lua);
    if (machine->mode != ITG_LUA_LOAD)
        itg_lua_world_to_change(lua);
    lua_pushboolean(lua, false);
    itg_lua_file_under(lua, ITG_LUA_MODULES, path);

    itg_error error;
    lua_checkstack(machine->lua, LUA_MINSTACK);
    lua_pushcfunction(machine->lua, run_file);
    lua_pushstring(machine->lua, lua_tostring(lua, path));
    bool loaded = itg_machine_call(machine, ITG_LUA_LOAD, 1, 1, &error);
    if (loaded)
        lua_xmove(machine->lua, lua, 1);
    else
        lua_pushnil(lua);
    itg_lua_file_under(lua, ITG_LUA_MODULES, path);

    if (!loaded) {
        lua_pushstring(lua, error.message);
        lua_error(lua);
    }
}

void itg_lua_push_module(lua_State *lua, const char *path) {
    lua_pushstring(lua, path);
    if (itg_lua_look_up(lua, ITG_LUA_MODULES, -1) == LUA_TNIL) {
        if (itg_lua_machine(lua)->mode == ITG_LUA_DRAW)
            itg_lua_fail(lua, "`draw` cannot load %s; require it at the top of the file", path);
        lua_pop(lua, 1);
        load(lua, lua_gettop(lua));
        itg_lua_look_up(lua, ITG_LUA_MODULES, -1);
    }
    if (!lua_toboolean(lua, -1))
        itg_lua_fail(lua, "%s is required while it is still loading; require it inside the function that needs it",
                     path);
    lua_remove(lua, -2);
}

/* From the game's folder, or else from that of the file that asks. */
static itg_path find_module(lua_State *lua, const char *file) {
    const itg_machine *machine = itg_lua_machine(lua);
    itg_path from_root = itg_path_join(".", file);
    lua_Debug caller;
    if (itg_machine_has_loaded(machine, from_root.text) || !lua_getstack(lua, 1, &caller) ||
        !lua_getinfo(lua, "S", &caller) || caller.source[0] != '@')
        return from_root;

    itg_path beside = itg_path_join(itg_path_folder(caller.source + 1).text, file);
    if (itg_machine_has_loaded(machine, beside.text))
        return beside;
    return !exists(machine, from_root.text) && exists(machine, beside.text) ? beside : from_root;
}

int itg_lua_require(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    if (!itg_has_suffix(name, ".lua"))
        name = lua_pushfstring(lua, "%s.lua", strchr(name, '/') ? name : luaL_gsub(lua, name, ".", "/"));
    itg_lua_push_module(lua, find_module(lua, name).text);
    return 1;
}

/* ---- Swapping ---- */

enum { CODE_SLOTS = ITG_LUA_VARIABLES - ITG_LUA_MODULES + 1 };

/* Empties the code's slots and pushes what they held. Returns a copy of the list of files. */
static itg_file_versions set_code_aside(itg_machine *machine) {
    for (int slot = ITG_LUA_MODULES; slot <= ITG_LUA_VARIABLES; slot++) {
        itg_lua_push_slot(machine->lua, slot);
        lua_newtable(machine->lua);
        itg_lua_set_slot(machine->lua, slot);
    }
    itg_file_versions files = {0};
    itg_each (file, &machine->code)
        itg_push(&files, *file);
    machine->quiet = true;
    return files;
}

static void keep_new_code(itg_machine *machine, itg_file_versions *files) {
    lua_pop(machine->lua, CODE_SLOTS);
    itg_array_free(files);
    machine->loaded_code = hash_code(machine);
    machine->quiet = false;
    itg_map_clear(&machine->approved);
    itg_map_clear(&machine->idle);
}

static void put_code_back(itg_machine *machine, itg_file_versions *files) {
    for (int slot = ITG_LUA_MODULES; slot <= ITG_LUA_VARIABLES; slot++) {
        lua_pushvalue(machine->lua, slot - ITG_LUA_MODULES - CODE_SLOTS);
        itg_lua_set_slot(machine->lua, slot);
    }
    machine->code.count = 0;
    itg_each (file, files)
        itg_push(&machine->code, *file);
    keep_new_code(machine, files);
}

static int load_all(lua_State *lua) {
    const itg_machine *machine = itg_lua_machine(lua);
    for (int i = 0; i < machine->code.count; i++) {
        itg_lua_push_module(lua, itg_text(machine->world, machine->code.items[i].path));
        lua_pop(lua, 1);
    }
    return 0;
}

bool itg_machine_match_code(itg_machine *machine, itg_error *error) {
    if (machine->loaded_code == hash_code(machine))
        return true;

    itg_file_versions files = set_code_aside(machine);
    bool loaded = itg_machine_run(machine, ITG_LUA_LOAD, load_all, NULL, error);
    keep_new_code(machine, &files);
    machine->loaded_code += !loaded;
    return loaded;
}

bool itg_machine_run_apart(itg_machine *machine, lua_CFunction function, void *context, itg_error *error) {
    itg_file_versions files = set_code_aside(machine);
    bool ran = itg_machine_run(machine, ITG_LUA_LOAD, function, context, error);
    put_code_back(machine, &files);
    return ran;
}

/* Takes the classes of the code before. Writing the state and reading it back points it at the new constants. */
static int load_and_carry_over(lua_State *lua) {
    load_all(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 2))
        if (itg_lua_look_up(lua, ITG_LUA_CLASSES, -2) == LUA_TNIL)
            itg_lua_fail(lua, "%s:1: the file no longer returns a table", lua_tostring(lua, -3));

    itg_lua_renew_props(lua);
    itg_lua_read_state(lua, itg_lua_write_state(lua));
    return 0;
}

/* `only` is the one file to take up, or zero for every file. */
static bool try_newer(itg_machine *machine, itg_blob only, itg_error *error) {
    itg_file_versions files = set_code_aside(machine);
    bool found = true;
    itg_each (file, &machine->code) {
        if (found && (!only || file->path == only))
            file->version = itg_world_file(machine->world, itg_text(machine->world, file->path), error);
        found &= file->version != ITG_MISSING;
    }

    if (found) {
        lua_pushcfunction(machine->lua, load_and_carry_over);
        lua_pushvalue(machine->lua, ITG_LUA_CLASSES - ITG_LUA_MODULES - CODE_SLOTS - 1);
    }
    bool loaded = found && itg_machine_call(machine, ITG_LUA_LOAD, 1, 0, error);
    if (loaded)
        keep_new_code(machine, &files);
    else
        put_code_back(machine, &files);
    return loaded;
}

static bool is_behind(const itg_machine *machine, const itg_file_version *file) {
    return file && file->version != itg_world_file(machine->world, itg_text(machine->world, file->path), NULL);
}

void itg_machine_reload(itg_machine *machine, itg_blob path) {
    int behind = 0;
    itg_each (file, &machine->code)
        behind += is_behind(machine, file);

    /* A file that failed before may have been waiting for this one. If it still fails, this one need not wait too. */
    itg_error error;
    bool this_one = is_behind(machine, find_in_use(machine, path));
    if (behind == 0 || try_newer(machine, 0, &error) || !this_one || (behind > 1 && try_newer(machine, path, &error)))
        return;
    itg_log_add(itg_world_log(machine->world), ITG_PROBLEM, "%s (the last good version is still running)",
                error.message);
}
