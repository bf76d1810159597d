#include "support/document.h"

#include "core/base/hash.h"

static void seek(itg_engine *engine, int64_t tick) {
    itg_error error;
    assert_ok(itg_game_seek(engine->game, tick, &error), error);
}

static void tick_with(itg_engine *engine, float move) {
    itg_error error;
    assert_ok(itg_game_tick(engine->game, &(itg_input){.players[0].actions[0] = move}, &error), error);
}

static void breed(itg_world *world, itg_node node, const char *note) {
    if (!strstr(note, ".update") || itg_node_count(world) > 40 || itg_world_random(world) % 16 != 0)
        return;
    char name[32];
    snprintf(name, sizeof name, "born at %d", (int)itg_world_tick(world));
    itg_node child = itg_spawn(world, itg_parent(world, node), name);
    test_probe *probe = itg_attach(world, child, &test_probe_type);
    probe->lifetime = 1 + (int)(itg_world_random(world) % 50);
    itg_post(world, "print", name, 0);
}

static void meddle(itg_engine *engine, itg_random *random, itg_id founder) {
    int choice = itg_random_below(random, 60);
    if (choice == 0)
        test_set(engine, founder, "probe.speed", itg_random_below(random, 2) ? "1" : "2");
    else if (choice == 1)
        test_add(engine, founder, "{'probe': {'lifetime': 30}}");
    else if (choice == 2)
        test_spawn(engine, ITG_NO_NODE, "{'probe': {'lifetime': 9}}");
    else if (choice == 3)
        itg_load_level(engine->world, "main");
}

TEST(scrubbing_shows_what_happened_edits_and_outside_writes_included) {
    enum { TICKS = 5000 };
    static uint64_t hashes[TICKS + 1];
    test_notes notes = {.react = breed};
    itg_engine *engine = test_probe_engine(NULL);
    itg_provide(engine->world, "notes", &notes);
    itg_id founder = test_add(engine, 0, "{'probe': {}}");
    itg_random random = {11};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 1000 < 150)
            meddle(engine, &random, founder);
        hashes[tick] = test_hash(engine->world);
        tick_with(engine, (float)itg_random_below(&random, 3) - 1);
    }
    hashes[TICKS] = test_hash(engine->world);
    itg_world_outbox(engine->world)->count = 0;
    itg_store_sweep(itg_world_store(engine->world));

    for (int i = 0; i < 150; i++) {
        int tick = i == 149 ? TICKS : itg_random_below(&random, TICKS);
        seek(engine, tick);
        itg_engine_sync(engine);
        assert_int_equal(test_hash(engine->world), hashes[tick]);
        for (itg_node node = ITG_NO_NODE; (node = itg_next_below(engine->world, node, ITG_NO_NODE)).slot;)
            require(itg_store_has(itg_world_store(engine->world), itg_name(itg_node_name(engine->world, node))));
    }
    assert_int_equal(itg_world_outbox(engine->world)->count, 0);
    itg_engine_close(engine);
}

TEST(resuming_in_the_past_keeps_later_input_and_loses_no_edit) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_id id = test_add(engine, 0, "{'probe': {}}");
    itg_node node = itg_node_with_id(engine->world, id);
    for (int tick = 0; tick < 120; tick++)
        tick_with(engine, tick < 60 ? 1 : -0.5f);
    test_set(engine, id, "probe.speed", "2");

    seek(engine, 30);
    require(test_live_probe(engine, id)->speed == 0);
    test_step(engine, 90);
    assert_near(itg_world_position(engine->world, node).x, 0.5 + 2 * 1.5, 1e-4);

    require(itg_document_undo(engine->document) && test_live_probe(engine, id)->speed == 0);
    assert_int_equal(itg_world_tick(engine->world), 120);
    itg_error error;
    assert_false(itg_game_seek(engine->game, 121, &error));
    assert_contains(error.message, "history holds ticks 0 to 120");
    itg_engine_close(engine);
}

static void fail_on_tick_70(itg_world *world, itg_node node, const char *note) {
    (void)note;
    if (itg_world_tick(world) != 70)
        return;
    itg_set_name(world, node, "half done");
    itg_post(world, "quit", NULL, 0);
    itg_post(world, "print", "clue", 0);
    itg_world_fail(world, "broken");
}

TEST(a_failed_tick_is_rolled_back_and_only_its_prints_leave) {
    test_notes notes = {.react = fail_on_tick_70};
    itg_engine *engine = test_probe_engine(NULL);
    itg_provide(engine->world, "notes", &notes);
    test_spawn(engine, ITG_NO_NODE, "{'probe': {'speed': 1}}");
    test_step(engine, 70);
    uint64_t before = test_hash(engine->world);
    itg_outbox *outbox = itg_world_outbox(engine->world);
    outbox->count = 0;

    itg_error error;
    assert_false(itg_game_tick(engine->game, NULL, &error));
    assert_string_equal(error.message, "broken");
    assert_int_equal(test_hash(engine->world), before);
    require(outbox->count == 1 && outbox->items[0].text == itg_name("clue"));
    notes.react = NULL;
    test_step(engine, 1);
    itg_engine_close(engine);
}

TEST(a_snapshot_runs_alike_in_a_fresh_world) {
    test_notes notes = {.react = breed};
    itg_engine *engine = test_probe_engine(NULL);
    itg_provide(engine->world, "notes", &notes);
    test_add(engine, 0, "{'probe': {}}");
    test_step(engine, 100);

    itg_error error;
    itg_snapshot *snapshot = itg_game_snapshot(engine->game, &error);
    itg_game *fresh = itg_game_new(engine->document, (itg_game_def){0}, &error);
    assert_ok(snapshot && fresh && itg_game_restore(fresh, snapshot, &error), error);
    itg_provide(itg_game_world(fresh), "notes", &notes);
    for (int i = 0; i < 100; i++) {
        test_step(engine, 1);
        assert_ok(itg_game_tick(fresh, NULL, &error), error);
        assert_int_equal(test_hash(itg_game_world(fresh)), test_hash(engine->world));
    }
    itg_snapshot_free(snapshot);
    itg_game_free(fresh);
    itg_engine_close(engine);
}

TEST(levels_load_by_name_with_their_unsaved_edits) {
    itg_path folder = test_game();
    test_write(folder.text, "levels/cave/level.json",
               "{\"format\": 1, \"zones\": {\"z\": {\"sectors\": {\"a\": {}, \"b\": {}}}}}");
    test_write(folder.text, "levels/cave/sectors/a.json", "{\"format\": 1, \"nodes\": {}}");
    test_write(folder.text, "levels/cave/sectors/b.json",
               "{\"format\": 1, \"nodes\": {\"000000000000000b\": {\"name\": \"bat\"}}}");
    itg_engine *engine = test_probe_engine(folder.text);
    itg_id added = test_add(engine, 0, "{'name': 'added'}");

    itg_error error;
    itg_load_level(engine->world, "cav");
    assert_false(itg_game_tick(engine->game, NULL, &error));
    assert_contains(error.message, "the game has no level 'cav'; did you mean 'cave'?");
    test_step(engine, 1);

    itg_load_level(engine->world, "cave");
    test_step(engine, 1);
    require(itg_document_node(engine->document, test_id_named(engine, "bat")) && itg_node_count(engine->world) == 1);
    itg_load_level(engine->world, "main");
    test_step(engine, 1);
    assert_int_equal(test_id_named(engine, "added"), added);
    itg_engine_close(engine);
}

TEST(a_changed_file_does_not_change_the_past) {
    itg_path folder = test_game();
    test_write(folder.text, "note.txt", "first");
    itg_engine *engine = test_probe_engine(folder.text);
    itg_world *world = engine->world;
    assert_string_equal(itg_text(world, itg_world_file(world, "note.txt", NULL)), "first");
    test_step(engine, 10);
    test_write(folder.text, "note.txt", "second");
    itg_engine_poll(engine);
    test_step(engine, 10);

    seek(engine, 5);
    assert_string_equal(itg_text(world, itg_world_file(world, "note.txt", NULL)), "first");
    seek(engine, 15);
    assert_string_equal(itg_text(world, itg_world_file(world, "note.txt", NULL)), "second");
    itg_engine_close(engine);
}

static void rename_every_tick(itg_world *world, itg_node node, const char *note) {
    char name[512];
    (void)note;
    snprintf(name, sizeof name, "%500d", (int)itg_world_tick(world));
    itg_set_name(world, node, name);
}

TEST(text_that_nothing_names_any_more_is_swept) {
    test_notes notes = {.react = rename_every_tick};
    itg_engine *engine = test_probe_engine(NULL);
    itg_provide(engine->world, "notes", &notes);
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'probe': {}}");
    test_step(engine, 20000);
    require(itg_memory_of(ITG_OWNER_ASSETS).bytes < 2 << 20);
    seek(engine, 0);
    seek(engine, 61);
    assert_contains(itg_node_name(engine->world, node), " 60");
    itg_engine_close(engine);
}
