#include "support/probe.h"

#include "core/base/hash.h"

/* a holds b and c; b holds d; e stands alone. */
static itg_engine *family(test_notes *notes) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_provide(engine->world, "notes", notes);
    itg_node a = test_spawn(engine, ITG_NO_NODE, "{'name': 'a', 'probe': {}}");
    itg_node b = test_spawn(engine, a, "{'name': 'b', 'long_probe': {}}");
    test_spawn(engine, ITG_NO_NODE, "{'name': 'e', 'probe': {}}");
    test_spawn(engine, a, "{'name': 'c', 'probe': {}}");
    test_spawn(engine, b, "{'name': 'd', 'probe': {}}");
    return engine;
}

static itg_node named(const itg_world *world, const char *path) {
    return itg_find(world, ITG_NO_NODE, path);
}

static void assert_notes(test_notes *notes, const char *expected) {
    assert_string_equal(notes->text, expected);
    notes->text[0] = '\0';
}

static itg_engine *started_family(test_notes *notes) {
    itg_engine *engine = family(notes);
    test_step(engine, 1);
    notes->text[0] = '\0';
    return engine;
}

TEST(hooks_go_down_the_tree_and_exits_come_up) {
    test_notes notes = {0};
    itg_engine *engine = family(&notes);
    test_step(engine, 1);
    assert_notes(&notes, "a.start b.start d.start c.start e.start a.update b.update d.update c.update e.update ");

    itg_set_enabled(engine->world, named(engine->world, "b"), false);
    test_step(engine, 1);
    assert_notes(&notes, "a.update c.update e.update ");

    itg_node d = named(engine->world, "a/b/d");
    itg_destroy(engine->world, named(engine->world, "a"));
    assert_notes(&notes, "d.exit b.exit c.exit a.exit ");
    assert_false(itg_alive(engine->world, d));
    assert_string_equal(itg_node_name(engine->world, d), "d");
    assert_false(itg_same_node(itg_spawn(engine->world, ITG_NO_NODE, "new"), d));
    itg_engine_close(engine);
}

static void rearrange(itg_world *world, itg_node node, const char *note) {
    if (strcmp(note, "b.update") != 0 || named(world, "new").slot)
        return;
    itg_destroy(world, named(world, "c"));
    itg_set_parent(world, node, named(world, "e"), NULL);
    itg_attach(world, itg_spawn(world, node, "new"), &test_probe_type);
}

TEST(the_tree_may_change_during_an_update) {
    test_notes notes = {0};
    itg_engine *engine = started_family(&notes);
    notes.react = rearrange;
    test_step(engine, 1);
    assert_notes(&notes,
                 "a.update b.update c.exit b.ancestors_changed d.ancestors_changed d.update e.update new.start ");
    test_step(engine, 1);
    assert_notes(&notes, "a.update e.update b.update d.update new.update ");
    itg_engine_close(engine);
}

static void take_the_family_along(itg_world *world, itg_node node, const char *note) {
    (void)node;
    if (strcmp(note, "d.exit") == 0)
        itg_destroy(world, named(world, "a"));
}

TEST(an_exit_hook_may_destroy_its_own_ancestor) {
    test_notes notes = {0};
    itg_engine *engine = started_family(&notes);
    notes.react = take_the_family_along;
    itg_destroy(engine->world, named(engine->world, "d"));
    assert_notes(&notes, "d.exit b.exit c.exit a.exit ");
    assert_int_equal(itg_node_count(engine->world), 1);
    itg_engine_close(engine);
}

TEST(events_come_at_once_or_after_the_updates_and_reach_subscribers) {
    test_notes notes = {0};
    itg_engine *engine = started_family(&notes);
    itg_world *world = engine->world;
    itg_event ping = {.name = itg_intern(world, "ping"), .target = named(world, "c")};
    itg_subscription listening = {ping.name, ping.target, named(world, "e"), &test_probe_type,
                                  itg_intern(world, "heard")};
    itg_subscribe(world, listening);
    itg_subscribe(world, listening);

    itg_send(world, ping);
    assert_notes(&notes, "c.ping e.heard ");
    itg_unsubscribe(world, listening);
    itg_queue(world, ping);
    assert_notes(&notes, "");
    test_step(engine, 1);
    assert_notes(&notes, "a.update b.update d.update c.update e.update c.ping ");
    itg_send(world, (itg_event){.name = itg_intern(world, "all")});
    assert_notes(&notes, "a.all b.all d.all c.all e.all ");
    itg_engine_close(engine);
}

static void echo(itg_world *world, itg_node node, const char *note) {
    (void)note;
    itg_send(world, (itg_event){.name = itg_intern(world, "echo"), .target = node});
}

TEST(an_event_that_sends_itself_fails_the_tick_and_not_the_process) {
    test_notes notes = {.react = echo};
    itg_engine *engine = family(&notes);
    uint64_t before = test_hash(engine->world);
    itg_error error;
    assert_false(itg_game_tick(engine->game, NULL, &error));
    assert_contains(error.message, "'echo' was sent from inside");
    assert_int_equal(test_hash(engine->world), before);
    itg_engine_close(engine);
}

TEST(names_and_paths_find_the_first_match) {
    test_notes notes = {0};
    itg_engine *engine = family(&notes);
    itg_world *world = engine->world;
    itg_node second_d = itg_spawn(world, named(world, "e"), "d");
    require(itg_same_node(named(world, "d"), named(world, "b/d")) && itg_same_node(named(world, "e/d"), second_d));
    require(itg_same_node(itg_find(world, named(world, "e"), "d"), second_d));
    require(!named(world, "a/d").slot && !named(world, "").slot && !named(world, "xb/d").slot);

    itg_error error;
    assert_false(itg_set_parent(world, named(world, "a"), named(world, "d"), &error));
    assert_contains(error.message, "cycle");
    itg_engine_close(engine);
}

static itg_affine matrix_the_slow_way(const itg_world *world, itg_node node) {
    itg_affine local = itg_affine_from(itg_local(world, node));
    if (itg_is_screen_node(world, node) || !itg_parent(world, node).slot)
        return local;
    itg_affine frame = matrix_the_slow_way(world, itg_parent(world, node));
    return itg_affine_mul(&frame, &local);
}

static void change_at_random(itg_world *world, itg_random *random, itg_node node, itg_node other) {
    float x = itg_random_range(random, -2, 2), y = itg_random_range(random, -2, 2), size = x < 0 ? -1 : 1;
    itg_vec3 before = itg_world_position(world, node);
    switch (itg_random_below(random, 5)) {
    case 0:
        itg_set_local(world, node,
                      (itg_transform){{x, y, 0}, itg_quat_from_axis(itg_v3(x, y, 1), y * 90), {size, 1, 1}});
        break;
    case 1:
        itg_set_parent(world, node, other, NULL);
        assert_vec3_near(itg_world_position(world, node), before, 1e-3);
        break;
    case 2:
        itg_set_screen_node(world, node, x > 1);
        break;
    default:
        itg_set_world_position(world, node, itg_v3(x, y, 1));
        assert_vec3_near(itg_world_position(world, node), itg_v3(x, y, 1), 1e-3);
    }
}

TEST(world_transforms_are_never_stale_and_a_watch_hears_of_each_move) {
    enum { COUNT = 30 };
    itg_engine *engine = test_probe_engine(NULL);
    itg_world *world = engine->world;
    itg_watch watch = itg_watch_new(world);
    itg_watch_type(world, watch, &test_probe_type);
    itg_node nodes[COUNT];
    itg_vec3 seen[COUNT + 1] = {0};
    for (int i = 0; i < COUNT; i++)
        nodes[i] = test_spawn(engine, ITG_NO_NODE, "{'long_probe': {}}");

    itg_random random = {7};
    for (int round = 0, count; round < 3000; round++) {
        change_at_random(world, &random, nodes[itg_random_below(&random, COUNT)],
                         nodes[itg_random_below(&random, COUNT)]);
        itg_node any = nodes[itg_random_below(&random, COUNT)];
        assert_vec3_near(itg_world_position(world, any), matrix_the_slow_way(world, any).origin, 0);
        if (round % 7 != 0)
            continue;

        const uint32_t *slots = itg_watch_take(world, watch, &count);
        for (int i = 0; i < count; i++)
            seen[slots[i]] = itg_world_position(world, itg_node_in_slot(world, slots[i]));
        for (int i = 0; i < COUNT; i++)
            assert_vec3_near(seen[nodes[i].slot], matrix_the_slow_way(world, nodes[i]).origin, 0);
    }
    itg_engine_close(engine);
}

TEST(drawing_interpolates_a_tick_but_not_an_edit) {
    itg_engine *engine = test_probe_engine(NULL);
    itg_node node = test_spawn(engine, ITG_NO_NODE, "{'probe': {'speed': 60}}");
    itg_node child = test_spawn(engine, node, "{'position': [0, 1]}");
    test_step(engine, 2);
    assert_vec3_near(itg_world_matrix_between(engine->world, child, 0.25f).origin, itg_v3(1.25f, 1, 0), 1e-5);
    itg_set_position(engine->world, node, itg_v3(9, 0, 0));
    assert_vec3_near(itg_world_matrix_between(engine->world, child, 0.25f).origin, itg_v3(9, 1, 0), 0);
    itg_engine_close(engine);
}
