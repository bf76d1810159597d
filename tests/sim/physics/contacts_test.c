#include "core/base/hash.h"
#include "integral/body.h"
#include "runtime/api/standard.h"
#include "scenery.h"

#define FLOATING "'box_collider': {}, 'body': {'gravity_scale': 0}"

/* An engine with an `ear` component, which notes the events that reach it. */
typedef struct {
    itg_engine *engine;
    itg_world *world;
    ITG_ARRAY(itg_event) heard;
} studio;

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    (void)node, (void)method;
    studio *s = itg_service(world, "studio");
    if (event->name != itg_name("collision_stay") && event->own.slot)
        itg_push(&s->heard, *event);
}

static const itg_component_type ear_type = {.name = "ear", .size = 1, .event = hear};

static void open_studio(studio *s) {
    itg_error error;
    itg_registry *registry = itg_standard_registry();
    assert_ok(itg_register(registry, &ear_type, &error), error);
    *s = (studio){.engine = itg_engine_open((itg_engine_def){.registry = registry}, &error)};
    assert_ok(s->engine, error);
    s->world = s->engine->world;
    itg_provide(s->world, "studio", s);
}

static void close_studio(studio *s) {
    itg_engine_close(s->engine);
    itg_array_free(&s->heard);
}

/* Runs two ticks, and checks what was heard but for the stays, each as "TARGET:PHASE(OWN,OTHER) ". */
static void assert_hears(studio *s, const char *expected) {
    char log[1024] = "";
    for (int tick = 0; tick < 2; tick++) {
        test_step(s->engine, 1);
        itg_each (event, &s->heard) {
            const char *name = itg_text(s->world, event->name), *phase = strchr(name, '_');
            snprintf(log + strlen(log), sizeof log - strlen(log), "%s:%s(%s,%s) ",
                     itg_node_name(s->world, event->target), phase ? phase + 1 : name,
                     itg_node_name(s->world, event->own), itg_node_name(s->world, event->other));
        }
        s->heard.count = 0;
    }
    assert_string_equal(log, expected);
}

static itg_node add_zone(studio *s) {
    return test_spawn(s->engine, ITG_NO_NODE,
                      "{'name': 'zone', 'box_collider': {'size': 8, 'trigger': true}, 'ear': {}}");
}

TEST(leaving_and_changing_parent_at_once_is_one_exit) {
    studio s;
    open_studio(&s);
    add_zone(&s);
    itg_node far = test_spawn(s.engine, ITG_NO_NODE, "{'position': [60, 0]}");
    itg_node crate = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'crate', " FLOATING "}");
    assert_hears(&s, "zone:enter(zone,crate) ");

    shift(s.engine, crate, 60, 0);
    require(itg_set_parent(s.world, crate, far, NULL));
    assert_hears(&s, "zone:exit(zone,crate) ");
    close_studio(&s);
}

TEST(destroying_disabling_and_filtering_each_give_one_exit) {
    studio s;
    open_studio(&s);
    itg_node zone = add_zone(&s), crates[4];
    for (int i = 0; i < 4; i++)
        crates[i] =
            test_spawn(s.engine, ITG_NO_NODE, "{'name': '%c', 'position': [%d, 0], " FLOATING "}", 'a' + i, 2 * i - 3);
    assert_hears(&s, "zone:enter(zone,a) zone:enter(zone,b) zone:enter(zone,c) zone:enter(zone,d) ");

    itg_settings settings = *itg_world_settings(s.world);
    settings.collision_layers = itg_intern(s.world, "{\"ghost\": [\"default\"]}");
    itg_world_set_settings(s.world, &settings);
    itg_destroy(s.world, crates[0]);
    itg_set_enabled(s.world, crates[1], false);
    set_fields(s.engine, crates[2], &itg_box_collider_type, "{'layer': 'ghost'}");
    itg_ignore_pair(s.world, crates[3], zone, true);
    assert_hears(&s, "zone:exit(zone,a) zone:exit(zone,b) zone:exit(zone,c) zone:exit(zone,d) ");

    itg_set_enabled(s.world, crates[1], true);
    itg_ignore_layers(s.world, "", "ghost", false);
    itg_ignore_pair(s.world, zone, crates[3], false);
    assert_hears(&s, "zone:enter(zone,b) zone:enter(zone,c) zone:enter(zone,d) ");
    close_studio(&s);
}

TEST(resizing_and_sleeping_are_silent) {
    studio s;
    open_studio(&s);
    itg_node zone = add_zone(&s);
    itg_node floor =
        test_spawn(s.engine, ITG_NO_NODE, "{'name': 'floor', 'box_collider': {'size': [9, 1, 9]}, 'ear': {}}");
    itg_node crate =
        test_spawn(s.engine, ITG_NO_NODE, "{'name': 'crate', 'position': [0, 1], 'box_collider': {}, 'body': {}}");
    assert_hears(&s, "zone:enter(zone,crate) floor:enter(floor,crate) ");

    test_step(s.engine, 120);
    require(((const itg_body *)itg_get(s.world, crate, &itg_body_type))->sleeping);
    set_fields(s.engine, zone, &itg_box_collider_type, "{'size': 12}");
    set_fields(s.engine, floor, &itg_box_collider_type, "{'size': [20, 1, 20]}");
    assert_hears(&s, "");
    assert_int_equal(count_phase(s.engine, ITG_STAY), 2);
    close_studio(&s);
}

TEST(a_trigger_notices_whatever_moves_and_nothing_else) {
    studio s;
    open_studio(&s);
    add_zone(&s);
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'wall', 'position': [0, -3], 'box_collider': {}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'hero', 'sphere_collider': {}, 'mover': {}}");
    test_spawn(s.engine, ITG_NO_NODE,
               "{'name': 'lift', 'position': [3, 0], 'box_collider': {}, 'body': {'kinematic': true}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'flush', 'position': [0, 4.5], " FLOATING "}");
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'icon', 'screen': true, " FLOATING "}");
    itg_node door = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'door', 'position': [-9, 0], 'box_collider': {}}");
    assert_hears(&s, "zone:enter(zone,hero) zone:enter(zone,lift) ");

    shift(s.engine, door, 6, 0);
    assert_hears(&s, "zone:enter(zone,door) ");
    close_studio(&s);
}

TEST(a_fast_mover_sets_off_a_thin_trigger_but_a_teleport_does_not) {
    studio s;
    open_studio(&s);
    test_spawn(s.engine, ITG_NO_NODE,
               "{'name': 'wire', 'box_collider': {'size': [0.05, 9, 9], 'trigger': true}, 'ear': {}}");
    itg_node dart = test_spawn(
        s.engine, ITG_NO_NODE,
        "{'name': 'dart', 'position': [-3, 0], 'sphere_collider': {'radius': 0.1}, 'mover': {'velocity': [400, 0]}}");
    assert_hears(&s, "wire:enter(wire,dart) wire:exit(wire,dart) ");

    shift(s.engine, dart, -60, 0);
    assert_hears(&s, "");
    close_studio(&s);
}

TEST(a_mover_hears_which_way_it_was_hit_and_when_it_is_crushed) {
    studio s;
    open_studio(&s);
    block(s.engine, itg_v2(-9, -1), itg_v2(9, 0), "");
    itg_node press = block(s.engine, itg_v2(-9, 2), itg_v2(9, 3), "");
    itg_node hero =
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0.5], 'sphere_collider': {}, 'mover': {}, 'ear': {}}");
    test_step(s.engine, 5);
    require(s.heard.count == 1 && itg_same_node(s.heard.items[0].own, hero) && s.heard.items[0].flags == 0);
    assert_vec3_near(s.heard.items[0].normal, itg_v3(0, 1, 0), 1e-5);
    assert_vec3_near(s.heard.items[0].point, itg_v3(0, 0, 0), MILLIMETRE);

    int crushes = 0;
    for (int tick = 0; tick < 15; tick++) {
        shift(s.engine, press, 0, -0.1f);
        test_step(s.engine, 1);
    }
    itg_each (event, &s.heard)
        crushes += event->name == itg_name("crushed") && itg_same_node(event->other, press);
    assert_int_equal(crushes, 1);
    close_studio(&s);
}

TEST(a_handler_gathers_what_is_below_it_down_to_the_next) {
    studio s;
    open_studio(&s);
    test_spawn(s.engine, ITG_NO_NODE, "{'name': 'crate', " FLOATING "}");
    itg_node outer = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'outer', 'collision_handler': {}, 'ear': {}}");
    itg_node inner = test_spawn(s.engine, outer, "{'name': 'inner', 'ear': {}}");
    itg_node joint = test_spawn(s.engine, inner, "{}");
    test_spawn(s.engine, joint, "{'name': 'tip', 'sphere_collider': {'trigger': true}, 'ear': {}}");
    assert_hears(&s, "outer:enter(tip,crate) ");

    set_fields(s.engine, inner, &itg_collision_handler_type, "{}");
    assert_hears(&s, "outer:exit(tip,crate) inner:enter(tip,crate) ");
    set_fields(s.engine, inner, &itg_collision_handler_type, "{'enabled': false}");
    assert_hears(&s, "inner:exit(tip,crate) outer:enter(tip,crate) ");
    itg_set_enabled(s.world, outer, false);
    assert_hears(&s, "outer:exit(tip,crate) ");
    require(itg_set_parent(s.world, joint, ITG_NO_NODE, NULL));
    assert_hears(&s, "tip:enter(tip,crate) ");

    itg_set_enabled(s.world, outer, true);
    require(itg_set_parent(s.world, joint, inner, NULL));
    assert_hears(&s, "tip:exit(tip,crate) outer:enter(tip,crate) ");
    itg_detach(s.world, outer, &itg_collision_handler_type);
    assert_hears(&s, "outer:exit(tip,crate) tip:enter(tip,crate) ");
    close_studio(&s);
}

TEST(colliders_of_one_handler_never_meet_and_anyone_may_subscribe) {
    studio s;
    open_studio(&s);
    itg_node rig = test_spawn(s.engine, ITG_NO_NODE, "{'name': 'rig', 'collision_handler': {}}");
    test_spawn(s.engine, rig, "{'name': 'sensor', 'box_collider': {'trigger': true}}");
    itg_node part = test_spawn(s.engine, rig, "{'name': 'part', " FLOATING "}");
    itg_node listener = test_spawn(s.engine, ITG_NO_NODE, "{'ear': {}}");
    itg_subscription subscription = {.source = rig, .listener = listener, .type = &ear_type};
    itg_subscribe(s.world, subscription);
    assert_hears(&s, "");

    require(itg_set_parent(s.world, part, ITG_NO_NODE, NULL));
    assert_hears(&s, "rig:enter(sensor,part) ");
    itg_unsubscribe(s.world, subscription);
    itg_destroy(s.world, part);
    assert_hears(&s, "");
    close_studio(&s);
}

/* ---- At random ---- */

enum { CAST_SIZE = 24 };

static itg_node random_actor(itg_engine *engine, itg_random *random) {
    const char *drivers[] = {"'body': {'gravity_scale': 0}", "'body': {'kinematic': true, 'velocity': [1, 0]}",
                             "'mover': {'gravity_scale': 0.1}", "'collision_handler': {}"};
    int kind = itg_random_below(random, 16);
    return test_spawn(engine, ITG_NO_NODE, "{'position': [%g, 0], %s: {'trigger': %s}, %s, 'ear': {}}",
                      itg_random_range(random, -4, 4),
                      kind & 1 ? "'capsule_collider': {}, 'box_collider'" : "'sphere_collider'",
                      kind & 2 ? "true" : "false", drivers[kind / 4]);
}

static void meddle(studio *s, itg_node *cast, itg_random *random) {
    itg_node *one = &cast[itg_random_below(random, CAST_SIZE)], other = cast[itg_random_below(random, CAST_SIZE)];
    const char *changes[] = {"{'layer': 'ghost'}", "{'layer': ''}", "{'trigger': true}", "{'trigger': false}"};
    int choice = itg_random_below(random, 12);
    if (!itg_alive(s->world, *one))
        *one = random_actor(s->engine, random);
    else if (choice < 4)
        set_fields(s->engine, *one, itg_type_on(s->world, *one, &itg_collider_type), changes[choice]);
    else if (choice == 4)
        itg_destroy(s->world, *one);
    else if (choice < 7)
        itg_set_enabled(s->world, *one, choice == 5 || !itg_enabled(s->world, *one));
    else if (choice < 9)
        itg_set_parent(s->world, *one, choice == 7 ? other : ITG_NO_NODE, NULL);
    else if (choice == 9)
        itg_ignore_pair(s->world, *one, other, true);
    else
        itg_set_world_position(s->world, *one, itg_v3(itg_random_range(random, -4, 4), 0, 0));
}

/* Follows one party's contacts. Each must go enter, stay..., exit. */
static void follow(itg_map *open, itg_node listener, itg_node a, itg_node b, uint32_t flags, itg_phase phase) {
    uint64_t key = itg_hash((itg_node[]){listener, a, b}, 3 * sizeof a, flags) | 1;
    assert_int_equal(itg_map_find(open, key) != NULL, phase != ITG_ENTER);
    if (phase == ITG_EXIT)
        itg_map_remove(open, key);
    else
        memcpy(&itg_map_put(open, key)->number, &listener, sizeof listener);
}

static void follow_tick(studio *s, itg_map *open) {
    test_step(s->engine, 1);
    int count;
    const itg_contact *contacts = itg_contacts(s->world, &count);
    for (int i = 0; i < count; i++)
        follow(open, ITG_NO_NODE, contacts[i].a, contacts[i].b, contacts[i].flags, contacts[i].phase);
    itg_each (event, &s->heard)
        if (event->name != itg_name("crushed"))
            follow(open, event->target, event->own, event->other, event->flags,
                   event->name == itg_name("collision_enter") ? ITG_ENTER : ITG_EXIT);
    s->heard.count = 0;
}

TEST(every_enter_gets_one_exit_whatever_is_done) {
    studio s;
    open_studio(&s);
    itg_ignore_layers(s.world, "ghost", "default", true);
    itg_random random = {11};
    itg_node cast[CAST_SIZE] = {0};
    itg_map open = {0};
    int enters = 0;
    for (int tick = 0; tick < 1500; tick++) {
        for (int i = 0; i < 3; i++)
            meddle(&s, cast, &random);
        follow_tick(&s, &open);
        enters += count_phase(s.engine, ITG_ENTER);
    }
    require(enters > 500);

    for (int i = 0; i < CAST_SIZE; i++)
        itg_set_enabled(s.world, cast[i], false);
    follow_tick(&s, &open);

    /* Only those that died were never told. */
    for (int i = 0; i < open.capacity; i++) {
        itg_node listener;
        memcpy(&listener, &open.entries[i].number, sizeof listener);
        require(!open.entries[i].key || (listener.slot && !itg_alive(s.world, listener)));
    }
    itg_map_free(&open);
    close_studio(&s);
}

/* One World runs straight through. The other is queried all the time, and often restored, which rebuilds its trees. */
TEST(neither_queries_nor_restores_change_the_future) {
    studio plain, busy;
    open_studio(&plain);
    open_studio(&busy);
    itg_random randoms[2] = {{5}, {5}};
    itg_node casts[2][CAST_SIZE] = {0};
    for (int tick = 0; tick < 600; tick++) {
        for (int i = 0; i < 2; i++) {
            meddle(&plain, casts[0], &randoms[0]);
            meddle(&busy, casts[1], &randoms[1]);
            itg_hit hit;
            itg_raycast(busy.world, itg_v3(-9, 0, 0), itg_v3(1, 0, 0), 20, ITG_ANY_SOLID, &hit);
        }
        if (tick % 7 == 0) {
            itg_error error;
            itg_snapshot *snapshot = itg_game_snapshot(busy.engine->game, &error);
            test_spawn(busy.engine, ITG_NO_NODE, "{" FLOATING "}");
            test_step(busy.engine, 3);
            assert_ok(itg_game_restore(busy.engine->game, snapshot, &error), error);
            itg_snapshot_free(snapshot);
        }

        test_step(plain.engine, 1);
        test_step(busy.engine, 1);
        if (test_hash(plain.world) != test_hash(busy.world))
            test_fail("the hashes part at tick %d", tick);
    }
    close_studio(&plain);
    close_studio(&busy);
}
