#include "runtime/script/script.h"

#include "core/base/hash.h"
#include "core/draw/canvas.h"
#include "runtime/script/tool.h"
#include "support/engine.h"

/* Spawns others like itself, wanders, waits, signals, and dies. */
static const char actor[] =
    "local MOODS = { calm = { speed = 1 }, wild = { speed = 4 } }\n"
    "local actor = { props = { generation = 0 } }\n"
    "function actor:start()\n"
    "    self.mood, self.met, self.glow = MOODS.calm, {}, 0\n"
    "    self.trail = { owner = self, all = itg.state }\n"
    "    self:every(0.1 + math.random() * 0.3, 'turn')\n"
    "    self:after(0.5 + math.random() * 1.5, 'die')\n"
    "    self:sequence{ { wait = 0.3 }, { tween = self, to = { glow = 1 }, seconds = 0.2 }, { call = 'breed' } }\n"
    "    self:subscribe('born', 'meet')\n"
    "end\n"
    "function actor:update(dt)\n"
    "    local pull = 0\n"
    "    for node, tick in pairs(self.met) do pull = pull * 0.5 + (node.alive and math.sin(tick) or 0) end\n"
    "    self.node.mover.velocity = itg.vec(self.mood.speed ^ 1.5 * pull, self.node.mover.velocity.y)\n"
    "end\n"
    "function actor:late_update() if self.child then self.child:queue('born', self.node) self.child = nil end end\n"
    "function actor:turn() self.mood = self.mood == MOODS.calm and MOODS.wild or MOODS.calm end\n"
    "function actor:meet(parent) self.met[parent] = itg.tick() end\n"
    "function actor:collision_enter(other) self.trail[#self.trail + 1] = other.name end\n"
    "function actor:breed()\n"
    "    for _ = 1, #itg.nodes() < 20 and 2 or 1 do\n"
    "        self.child = itg.spawn{ position = { math.random(-20, 20), 2 }, mover = {}, box_collider = {},\n"
    "            script = { file = 'actor.lua', props = { generation = self.generation + 1 } } }\n"
    "    end\n"
    "end\n"
    "function actor:die() itg.state.dead = (itg.state.dead or 0) + 1 self.node:destroy() end\n"
    "return actor\n";

static itg_engine *open_with(const char *name, const char *source) {
    itg_path folder = test_game();
    test_write(folder.text, name, source);
    return test_engine(folder.text);
}

static itg_engine *open_crowd(void) {
    itg_engine *engine = open_with("actor.lua", actor);
    test_add(engine, 0, "{'name': 'floor', 'position': [0, -1], 'box_collider': {'size': [200, 1, 4]}}");
    for (int i = 0; i < 4; i++)
        test_add(engine, 0, "{'position': [%d, 1], 'mover': {}, 'box_collider': {}, 'script': {'file': 'actor.lua'}}",
                 3 * i);
    return engine;
}

static void rewrite(itg_engine *engine, const char *name, const char *source) {
    test_write(itg_library_folder(engine->library), name, source);
    itg_engine_poll(engine);
}

static int shared_count(itg_world *world, const char *key) {
    json_t *shared = itg_script_inspect(world, ITG_NO_NODE);
    int count = (int)json_integer_value(json_object_get(shared, key));
    json_decref(shared);
    return count;
}

static void check_fresh_game_repeats(itg_engine *engine, itg_snapshot *snapshot, const uint64_t *hashes, int last) {
    itg_error error;
    itg_game *game = itg_game_new(engine->document, (itg_game_def){0}, &error);
    assert_ok(game && itg_game_restore(game, snapshot, &error), error);

    itg_world *world = itg_game_world(game);
    assert_int_equal(test_hash(world), hashes[itg_world_tick(world)]);
    while (itg_world_tick(world) < last) {
        assert_ok(itg_game_tick(game, NULL, &error), error);
        assert_int_equal(test_hash(world), hashes[itg_world_tick(world)]);
    }
    itg_game_free(game);
    itg_snapshot_free(snapshot);
}

TEST(restoring_at_random_ticks_into_a_fresh_world_repeats_every_hash) {
    enum { TICKS = 240, RESTORES = 6, SPAN = TICKS / RESTORES };
    itg_engine *engine = open_crowd();
    itg_random random = {7};
    itg_snapshot *snapshots[RESTORES] = {0};
    uint64_t hashes[TICKS + 1];

    for (int tick = 0, chosen = 0; tick < TICKS; tick++) {
        if (tick % SPAN == 0)
            chosen = tick + itg_random_below(&random, SPAN);
        if (tick == chosen)
            snapshots[tick / SPAN] = itg_game_snapshot(engine->game, NULL);
        hashes[tick] = test_hash(engine->world);
        test_step(engine, 1);
    }
    hashes[TICKS] = test_hash(engine->world);
    assert_true(shared_count(engine->world, "dead") > 20);

    for (int i = 0; i < RESTORES; i++)
        check_fresh_game_repeats(engine, snapshots[i], hashes, TICKS);
    itg_engine_close(engine);
}

TEST(a_fresh_world_runs_the_last_good_code_too) {
    enum { TICKS = 60 };
    itg_engine *engine = open_crowd();
    test_step(engine, 10);
    rewrite(engine, "actor.lua", "local actor = {}\nfunction actor:update(\nreturn actor\n");
    assert_contains(itg_last(&engine->log.entries).text, "actor.lua:3:");

    uint64_t hashes[TICKS + 1];
    itg_snapshot *snapshot = itg_game_snapshot(engine->game, NULL);
    for (int tick = 10; tick <= TICKS; tick++, test_step(engine, 1))
        hashes[tick] = test_hash(engine->world);
    check_fresh_game_repeats(engine, snapshot, hashes, TICKS);
    itg_engine_close(engine);
}

TEST(damaged_state_is_refused_or_harmless) {
    itg_engine *engine = open_crowd();
    test_step(engine, 45);
    uint64_t hash = test_hash(engine->world);

    itg_error error;
    itg_bytes saved;
    itg_buffer good = {0}, bad = {0};
    void *machine = itg_service(engine->world, "script");
    assert_ok(itg_script_system.save(engine->world, machine, &saved, &error), error);
    itg_append(&good, saved.data, saved.size);

    itg_random random = {3};
    for (int round = 0; round < 400; round++) {
        bool cut = round % 4 == 0;
        int at = itg_random_below(&random, good.count);
        bad.count = 0;
        itg_append(&bad, good.items, (size_t)good.count);
        bad.items[at] = (char)itg_random_below(&random, round % 2 ? 16 : 128);
        itg_bytes damaged = {bad.items, (size_t)(cut ? at : bad.count)};
        if (itg_script_system.restore(engine->world, machine, damaged, &error))
            assert_false(cut);
    }

    assert_ok(itg_script_system.restore(engine->world, machine, (itg_bytes){good.items, saved.size}, &error), error);
    assert_int_equal(test_hash(engine->world), hash);
    itg_array_free(&good);
    itg_array_free(&bad);
    itg_engine_close(engine);
}

TEST(an_endless_loop_fails_the_tick_wherever_it_hides) {
    static const char *const sources[] = {
        "return { update = function()\nwhile true do end end }",
        "return { update = function()\nwhile true do pcall(function() while true do print() end end) end end }",
        "return { update = function()\nlocal function f() while true do end end while true do xpcall(f, f) end end }",
        "return { update = function()\n::a:: pcall(coroutine.wrap(function() ::b:: goto b end)) goto a end }",
        "\nwhile true do end",
    };
    for (int i = 0; i < ITG_COUNT(sources); i++) {
        itg_error error;
        itg_engine *engine = open_with("loop.lua", sources[i]);
        itg_script_set_time_limit(engine->world, 0.05);
        test_add(engine, 0, "{'script': {'file': 'loop.lua'}}");
        assert_false(itg_game_tick(engine->game, NULL, &error));
        assert_contains(error.message, "loop.lua:2: ");
        assert_contains(error.message, "endless loop");

        itg_script_set_time_limit(engine->world, 60);
        rewrite(engine, "loop.lua", "return { update = function() itg.state.ran = 1 end }");
        test_step(engine, 1);
        assert_int_equal(shared_count(engine->world, "ran"), 1);
        itg_engine_close(engine);
    }
}

TEST(a_draw_that_failed_is_not_run_again_before_something_changes) {
    itg_engine *engine = open_with("bad.lua", "return { draw = function()\nerror('smudge') end }");
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'script': {'file': 'bad.lua'}}");
    test_step(engine, 1);

    itg_error error;
    itg_script_times times = {0};
    itg_script_measure(engine->world, &times);
    for (int frame = 0; frame < 3; frame++) {
        itg_draw_node(engine->world, node, NULL);
        assert_false(itg_world_take_failure(engine->world, &error));
        assert_contains(error.message, "bad.lua:2: smudge");
    }
    require(times.count == 1 && times.items[0].calls == 1);

    rewrite(engine, "bad.lua", "return { draw = function() end }");
    itg_draw_node(engine->world, node, NULL);
    assert_ok(itg_world_take_failure(engine->world, &error), error);
    itg_engine_close(engine);
    itg_array_free(&times);
}

TEST(an_endless_loop_in_draw_is_stopped_too) {
    itg_engine *engine = open_with("loop.lua", "return { draw = function()\nwhile true do end end }");
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'script': {'file': 'loop.lua'}}");
    test_step(engine, 1);

    itg_error error;
    itg_canvas *canvas = itg_canvas_new(engine->library);
    itg_canvas_begin_frame(canvas, 16, 16);
    itg_script_set_time_limit(engine->world, 0.05);
    itg_draw_node(engine->world, node, canvas);
    assert_false(itg_world_take_failure(engine->world, &error));
    assert_contains(error.message, "loop.lua:2: the script has run too long");
    itg_canvas_free(canvas);
    itg_engine_close(engine);
}

TEST(a_warmed_up_tick_allocates_nothing) {
    itg_engine *engine = open_with("spin.lua", "local spin = {}\n"
                                               "function spin:start() self:every(0.05, 'note') end\n"
                                               "function spin:note(n) self.last = { n, tostring(n) } end\n"
                                               "function spin:update(dt)\n"
                                               "    self.node.position = self.node.position + itg.vec(dt, 0)\n"
                                               "    self.node.sprite.tint = { 1, dt, 1 }\n"
                                               "    self.node:send('note', itg.tick() % 7)\n"
                                               "end\n"
                                               "return spin\n");
    for (int i = 0; i < 20; i++)
        test_add(engine, 0, "{'sprite': {}, 'script': {'file': 'spin.lua'}}");
    test_step(engine, 200);

    int64_t calls = itg_memory_of(ITG_OWNER_SCRIPT).calls + itg_memory_of(ITG_OWNER_JSON).calls;
    test_step(engine, 200);
    assert_int_equal(itg_memory_of(ITG_OWNER_SCRIPT).calls + itg_memory_of(ITG_OWNER_JSON).calls, calls);
    itg_engine_close(engine);
}

static void check_json(json_t *found, const char *expected) {
    json_t *wanted = test_json("%s", expected);
    bool same = json_equal(found, wanted);
    json_decref(found);
    json_decref(wanted);
    assert_true(same);
}

TEST(an_editor_sees_props_state_and_time_without_changing_the_world) {
    itg_engine *engine = open_with("door.lua", "local door = { props = { speed = 2.0, keys = 1, to = itg.no_node } }\n"
                                               "function door:start() self.me, self.way = self, itg.vec(1, 0) end\n"
                                               "return door\n");
    itg_node door = test_spawn(engine, ITG_NO_NODE, "{'name': 'door', 'script': {'file': 'door.lua'}}");
    uint64_t hash = test_hash(engine->world);
    check_json(itg_script_props(engine->world, "door.lua", NULL), "{'keys': 1, 'speed': 2.0, 'to': {'node': null}}");
    assert_null(itg_script_props(engine->world, "absent.lua", NULL));
    assert_null(itg_script_inspect(engine->world, door));
    assert_int_equal(test_hash(engine->world), hash);

    itg_script_times times = {0};
    itg_script_measure(engine->world, &times);
    test_step(engine, 3);
    itg_script_measure(engine->world, NULL);
    require(times.count > 0);
    assert_true(times.items[0].file == itg_name("door.lua") && times.items[0].calls == 1);

    json_t *self = itg_script_inspect(engine->world, door);
    assert_string_equal(json_string_value(json_object_get(self, "node")), "node 'door'");
    json_object_del(self, "node");
    check_json(self, "{'keys': 1, 'me': '(cycle)', 'speed': 2.0, 'to': 'no node', 'way': [1.0, 0.0, 0.0]}");
    itg_array_free(&times);
    itg_engine_close(engine);
}

TEST(the_console_prints_results_and_outlives_its_errors) {
    itg_error error;
    itg_buffer output = {0};
    itg_engine *engine = test_engine(NULL);
    itg_tool *tool = itg_tool_new(engine, (itg_tool_host){0});
    assert_ok(itg_tool_evaluate(tool, "x = 20 print('set')", &output, &error), error);
    assert_false(itg_tool_evaluate(tool, "x +", &output, &error));

    itg_script_set_time_limit(engine->world, 0.05);
    assert_false(itg_tool_evaluate(tool, "while true do end", &output, &error));
    assert_contains(error.message, "console:1: the script has run too long");
    itg_script_set_time_limit(engine->world, 60);

    assert_ok(itg_tool_evaluate(tool, "x + 1, {b = {2}, a = 1}", &output, &error), error);
    assert_string_equal(itg_buffer_text(&output), "set\n21\t{\"a\": 1, \"b\": [2]}\n");
    itg_array_free(&output);
    itg_tool_free(tool);
    itg_engine_close(engine);
}

TEST(a_command_is_one_undo_step_or_none) {
    itg_error error;
    itg_buffer output = {0};
    itg_engine *engine = test_engine(NULL);
    itg_tool *tool = itg_tool_new(engine, (itg_tool_host){0});
    itg_id ids[] = {test_add(engine, 0, "{}"), test_add(engine, 0, "{}")};
    const char *line = "itg.edit.command('Lift', function(nodes) for _, node in ipairs(nodes) do "
                       "itg.edit.set(node, 'position', {0, 5}) end assert(#nodes > 1, 'too few') end)";
    assert_ok(itg_tool_evaluate(tool, line, &output, &error), error);
    assert_int_equal(itg_tool_command_count(tool), 1);

    itg_node first = itg_node_with_id(engine->world, ids[0]);
    assert_false(itg_tool_run_command(tool, 0, ids, 1, &output, &error));
    assert_near(itg_world_position(engine->world, first).y, 0, 0);
    assert_ok(itg_tool_run_command(tool, 0, ids, 2, &output, &error), error);
    assert_near(itg_world_position(engine->world, first).y, 5, 0);

    assert_string_equal(itg_document_undo_label(engine->document), "Lift");
    itg_document_undo(engine->document);
    assert_near(itg_document_matrix(engine->document, ids[0]).origin.y, 0, 0);
    itg_array_free(&output);
    itg_tool_free(tool);
    itg_engine_close(engine);
}
