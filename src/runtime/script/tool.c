#include "core/base/text.h"
#include "runtime/script/behaviour.h"
#include "runtime/script/convert.h"
#include "runtime/script/library.h"
#include "runtime/script/lost_writes.h"
#include "runtime/script/messages.h"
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

static void empty_outbox(const itg_tool *tool) {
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
    empty_outbox(itg_lua_machine(lua)->tool);
    itg_lua_begin_tool_turn(lua);
    itg_lua_check_world(lua);
}

/* ---- What a tool has besides a game's calls ---- */

static lua_Integer check_ticks(lua_State *lua) {
    lua_Integer ticks = luaL_optinteger(lua, 1, 1);
    luaL_argcheck(lua, ticks >= 0, 1, "the number of ticks cannot be negative");
    return ticks;
}

static int step(lua_State *lua) {
    lua_Integer ticks = check_ticks(lua);
    itg_tool *tool = itg_lua_yield_floor(lua);
    itg_engine_poll(tool->engine);

    itg_error error;
    bool stepped = true;
    for (lua_Integer i = 0; i < ticks && stepped; i++) {
        stepped = itg_game_tick(tool->engine->game, tool->holding ? &tool->held : NULL, &error);
        empty_outbox(tool);
    }
    itg_engine_sync(tool->engine);

    itg_lua_take_floor(lua);
    if (!stepped)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int rewind_ticks(lua_State *lua) {
    lua_Integer ticks = check_ticks(lua);
    itg_tool *tool = itg_lua_yield_floor(lua);
    int64_t now = itg_game_now(tool->engine->game), most = now - itg_game_first_tick(tool->engine->game);
    if (ticks > most)
        itg_lua_fail(lua, "cannot rewind %lld ticks, as history holds only %lld", (long long)ticks, (long long)most);

    itg_error error;
    bool rewound = itg_game_seek(tool->engine->game, now - ticks, &error);
    tool->holding &= ticks == 0;
    itg_lua_take_floor(lua);
    if (!rewound)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

/* The input that the next ticks will have, which begins as that of the last. */
static itg_player_input *hold_input(lua_State *lua, int player) {
    itg_tool *tool = itg_lua_check_tool(lua);
    if (!tool->holding) {
        tool->held = *itg_world_input(tool->engine->world);
        tool->held.signals = 0;
        for (int i = 0; i < ITG_MAX_PLAYERS; i++)
            memset(tool->held.players[i].text, 0, sizeof tool->held.players[i].text);
    }
    tool->holding = true;
    tool->held.joined |= player > 1 ? 1u << (player - 1) : 0;
    return &tool->held.players[player - 1];
}

static int set_action(lua_State *lua) {
    int player = itg_lua_check_player(lua, 1), action = itg_lua_check_action(lua, 2);
    float value = lua_isboolean(lua, 3) ? (float)lua_toboolean(lua, 3) : itg_lua_check_float(lua, 3);
    hold_input(lua, player)->actions[action] = itg_clamp(value, -1, 1);
    return 0;
}

static int set_joined(lua_State *lua) {
    int player = itg_lua_check_player(lua, 1);
    luaL_checktype(lua, 2, LUA_TBOOLEAN);
    luaL_argcheck(lua, player > 1 || lua_toboolean(lua, 2), 1, "the first player cannot leave");
    itg_player_input *input = hold_input(lua, player);
    if (!lua_toboolean(lua, 2)) {
        *input = (itg_player_input){0};
        itg_lua_check_tool(lua)->held.joined &= ~(1u << (player - 1));
    }
    return 0;
}

static int set_pointer(lua_State *lua) {
    itg_vec3 at = itg_lua_check_vec3(lua, 2);
    hold_input(lua, itg_lua_check_player(lua, 1))->pointer = itg_xy(at);
    return 0;
}

static int check_side(lua_State *lua, int index, float otherwise) {
    lua_Integer pixels = luaL_optinteger(lua, index, (lua_Integer)otherwise);
    luaL_argcheck(lua, pixels >= 1 && pixels <= INT16_MAX, index, "a side is from 1 to 32767 pixels");
    return (int)pixels;
}

static int screenshot(lua_State *lua) {
    const itg_tool *tool = itg_lua_check_tool(lua);
    const char *path = luaL_checkstring(lua, 1);
    itg_vec2 window = itg_world_settings(tool->engine->world)->window;
    int width = check_side(lua, 2, window.x), height = check_side(lua, 3, window.y);

    itg_error error = {"there is nothing to draw with"};
    bool taken = tool->host.screenshot && tool->host.screenshot(tool->host.context, path, width, height, &error);
    itg_lua_check_world(lua);
    if (!taken)
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

static int print(lua_State *lua) {
    const itg_tool *tool = itg_lua_machine(lua)->tool;
    if (!tool || !tool->output)
        return itg_lua_call_wrapped(lua);
    const char *line = itg_lua_push_line(lua);
    itg_append_format(tool->output, "%s\n", line);
    return 0;
}

/* itg.state is the table itself, which a tool may keep. */
static int find_in_api(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    if (strcmp(lua_tostring(lua, 2), "state") != 0)
        itg_lua_fail_unknown(lua, "itg has no", 2, 1);
    itg_lua_expose_state(lua);
    itg_lua_push_slot(lua, ITG_LUA_SHARED);
    return 1;
}

static void open_tool(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"step", step}, {"rewind", rewind_ticks}, {"screenshot", screenshot}, {NULL, NULL}};
    static const luaL_Reg input[] = {
        {"set", set_action}, {"set_joined", set_joined}, {"set_pointer", set_pointer}, {NULL, NULL}};
    static const luaL_Reg events[] = {{"__index", find_in_api}, {NULL, NULL}};
    static const luaL_Reg wrappers[] = {{"print", print}, {NULL, NULL}};

    int api = itg_lua_push_slot(lua, ITG_LUA_API);
    itg_lua_push_copy(lua, api);
    luaL_setfuncs(lua, functions, 0);
    itg_lua_push_edit(lua);
    lua_setfield(lua, -2, "edit");
    lua_getfield(lua, -1, "input");
    luaL_setfuncs(lua, input, 0);
    itg_lua_refuse_unknown_names(lua, "itg.input");
    lua_pop(lua, 1);
    luaL_newlib(lua, events);
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "itg");

    /* An earlier tool has wrapped `print` already. */
    lua_pushglobaltable(lua);
    if (lua_getfield(lua, -1, "print") == LUA_TFUNCTION && lua_tocfunction(lua, -1) != print) {
        lua_pop(lua, 1);
        itg_lua_wrap(lua, LUA_GNAME, wrappers);
    }
    lua_settop(lua, api - 1);
}

itg_tool *itg_tool_new(itg_engine *engine, itg_tool_host host) {
    itg_tool *tool = itg_new(itg_tool);
    *tool = (itg_tool){.engine = engine, .host = host, .machine = itg_machine_of(engine->world)};
    assert(!tool->machine->tool);
    tool->machine->tool = tool;
    open_tool(tool->machine->lua);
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
    empty_outbox(tool);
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
