#include "core/base/text.h"
#include "runtime/script/convert.h"
#include "runtime/script/lost_writes.h"
#include "runtime/script/state.h"
#include "runtime/script/tables.h"
#include "runtime/script/tool_state.h"

/* ---- Taking turns with the game ---- */

itg_tool *itg_lua_check_tool(lua_State *lua) {
    itg_tool *tool = itg_lua_machine(lua)->tool;
    if (!tool || !itg_lua_in_tool(lua))
        itg_lua_fail(lua, "only a tool script can call this");
    return tool;
}

void itg_tool_empty_outbox(const itg_tool *tool) {
    itg_world *world = tool->engine->world;
    if (!tool->host.game_output)
        return;
    itg_each (message, itg_world_outbox(world)) {
        if (tool->host.deliver)
            tool->host.deliver(tool->host.context, message);
        if (message->name == itg_name("print"))
            fprintf(tool->host.game_output, "%s\n", itg_text(world, message->text));
    }
    itg_world_outbox(world)->count = 0;
}

itg_tool *itg_lua_yield_floor(lua_State *lua) {
    itg_tool *tool = itg_lua_check_tool(lua);
    itg_lua_end_tool_turn(lua);
    return tool;
}

void itg_lua_take_floor(lua_State *lua) {
    itg_tool_empty_outbox(itg_lua_machine(lua)->tool);
    itg_lua_begin_tool_turn(lua);
    itg_lua_check_world(lua);
}

/* ---- A tool's life ---- */

itg_tool *itg_tool_new(itg_engine *engine, itg_tool_host host) {
    itg_tool *tool = itg_new(itg_tool);
    *tool = (itg_tool){.engine = engine, .host = host, .machine = itg_machine_of(engine->world)};
    assert(!tool->machine->tool);
    tool->machine->tool = tool;
    itg_lua_open_tool(tool->machine->lua);
    return tool;
}

void itg_tool_free(itg_tool *tool) {
    if (!tool)
        return;
    tool->machine->tool = NULL;
    itg_tool_forget_commands(tool);
    itg_map_free(&tool->ids);
    itg_free(tool);
}

/* ---- Running tool code ---- */

static int begin_turn(lua_State *lua) {
    itg_lua_begin_tool_turn(lua);
    return 0;
}

static int end_turn(lua_State *lua) {
    itg_lua_end_tool_turn(lua);
    return 0;
}

/* With an `output`, the code is an editor's: the game goes on afterwards, and has run since the last time. */
static bool run(itg_tool *tool, lua_CFunction function, const void *context, itg_buffer *output, itg_error *error) {
    itg_machine *machine = itg_machine_of(tool->engine->world);
    itg_machine_run(machine, ITG_LUA_TOOL, begin_turn, NULL, NULL);
    tool->output = output;
    bool ran = itg_machine_run(machine, output ? ITG_LUA_CONSOLE : ITG_LUA_TOOL, function, (void *)context, error);
    tool->output = NULL;
    itg_tool_empty_outbox(tool);
    return itg_machine_run(machine, ITG_LUA_TOOL, end_turn, NULL, ran ? error : NULL) && ran;
}

/* Lets `require` look beside the script, and in the game. */
static void add_module_folders(lua_State *lua, const char *path) {
    const char *game = itg_library_folder(itg_lua_machine(lua)->tool->engine->library);
    lua_getglobal(lua, "package");
    lua_pushfstring(lua, "%s/?.lua;%s/?.lua;./?.lua", itg_path_folder(path).text, game ? game : ".");
    lua_setfield(lua, -2, "path");
    lua_pop(lua, 1);
}

static int run_file(lua_State *lua) {
    const char *path = lua_touserdata(lua, 1), *name = lua_pushfstring(lua, "@%s", path);
    itg_buffer *source = &itg_lua_machine(lua)->bytes;
    itg_error error;
    if (!itg_file_read(path, source, &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_text_to_utf8(source);

    const char *text = itg_buffer_text(source);
    size_t shebang = text[0] == '#' ? strcspn(text, "\r\n") : 0;
    if (luaL_loadbufferx(lua, text + shebang, (size_t)source->count - shebang, name, "t") != LUA_OK)
        return lua_error(lua);
    itg_lua_warn_of_lost_writes(itg_lua_machine(lua)->world, path, text);
    add_module_folders(lua, path);
    lua_call(lua, 0, 0);
    return 0;
}

bool itg_tool_run_file(itg_tool *tool, const char *path, itg_error *error) {
    return run(tool, run_file, path, NULL, error);
}

bool itg_tool_load_commands(itg_tool *tool, const char *path, itg_buffer *output, itg_error *error) {
    return run(tool, run_file, path, output, error);
}

static void print_result(lua_State *lua, int index, itg_buffer *output) {
    if (!lua_istable(lua, index)) {
        itg_append_text(output, itg_lua_push_text(lua, index));
        lua_pop(lua, 1);
        return;
    }
    json_t *picture = itg_lua_picture(lua, index);
    itg_json_print(output, picture);
    json_decref(picture);
}

static int evaluate(lua_State *lua) {
    const char *line = lua_touserdata(lua, 1), *expression = lua_pushfstring(lua, "return %s", line);
    if (luaL_loadbufferx(lua, expression, strlen(expression), "=console", "t") != LUA_OK &&
        luaL_loadbufferx(lua, line, strlen(line), "=console", "t") != LUA_OK)
        return lua_error(lua);

    int first = lua_gettop(lua);
    lua_call(lua, 0, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    itg_buffer *output = itg_lua_machine(lua)->tool->output;
    for (int i = first, last = lua_gettop(lua); i <= last; i++) {
        print_result(lua, i, output);
        itg_append_text(output, i < last ? "\t" : "\n");
    }
    return 0;
}

bool itg_tool_evaluate(itg_tool *tool, const char *line, itg_buffer *output, itg_error *error) {
    return run(tool, evaluate, line, output, error);
}

/* ---- Commands ---- */

void itg_tool_forget_commands(itg_tool *tool) {
    itg_each (name, &tool->commands)
        itg_free(*name);
    itg_array_free(&tool->commands);
}

int itg_tool_command_count(const itg_tool *tool) {
    return tool->commands.count;
}

const char *itg_tool_command_name(const itg_tool *tool, int index) {
    assert(index >= 0 && index < tool->commands.count);
    return tool->commands.items[index];
}

typedef struct {
    const char *name;
    const itg_id *selected;
    int count;
} invocation;

static int invoke(lua_State *lua) {
    const invocation *call = lua_touserdata(lua, 1);
    lua_getfield(lua, itg_lua_push_slot(lua, ITG_LUA_COMMANDS), call->name);
    lua_newtable(lua);
    for (int i = 0; i < call->count; i++) {
        itg_lua_push_node(lua, itg_node_with_id(itg_lua_world(lua), call->selected[i]));
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    lua_call(lua, 1, 0);
    return 0;
}

bool itg_tool_run_command(itg_tool *tool, int index, const itg_id *selected, int count, itg_buffer *output,
                          itg_error *error) {
    itg_document *document = tool->engine->document;
    invocation call = {itg_tool_command_name(tool, index), selected, count};
    itg_document_begin(document, call.name);
    bool ran = run(tool, invoke, &call, output, error);
    if (ran)
        itg_document_end(document);
    else
        itg_document_cancel(document);
    itg_engine_sync(tool->engine);
    return ran;
}
