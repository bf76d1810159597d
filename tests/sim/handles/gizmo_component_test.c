/* The component, in examples/gizmo, as a player drives it. */
#include "integral/gizmo.h"
#include "runtime/api/standard.h"
#include "sim/content/camera.h"
#include "support/engine.h"

enum { GRAB = 1, CANCEL = 2, ADD = 4, SNAP = 8, ROTATE = 32 };

static itg_node named(itg_engine *engine, const char *name) {
    return itg_find(engine->world, ITG_NO_NODE, name);
}

static void tick(itg_engine *engine, itg_vec3 pointed_at, unsigned actions, const char *text) {
    itg_input input = {0};
    itg_error error;
    itg_view view = itg_camera_screen_view(engine->world, itg_active_camera(engine->world));
    require(itg_view_project(&view, pointed_at, &input.players[0].pointer));
    for (int i = 0; i < 8; i++)
        input.players[0].actions[i] = (float)(actions >> i & 1);
    memcpy(input.players[0].text, text, strlen(text));
    assert_ok(itg_game_tick(engine->game, &input, &error), error);
}

/* Each event leaves the letter that tells it from the others. */
typedef struct {
    char heard[16];
} listener;

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method);
static const itg_component_type listener_type = {"listener", "", sizeof(listener), .event = hear};

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    listener *self = itg_get(world, node, &listener_type);
    const char *name = itg_text(world, event->name);
    (void)method;
    if (strncmp(name, "gizmo_", 6) == 0)
        self->heard[strlen(self->heard)] = name[6];
}

static itg_engine *with_the_crate_picked(void) {
    itg_error error;
    itg_registry *registry = itg_standard_registry();
    assert_ok(itg_register(registry, &listener_type, &error), error);
    itg_engine *engine = itg_engine_open((itg_engine_def){"examples/gizmo", registry}, &error);
    assert_ok(engine, error);
    test_step(engine, 1);
    tick(engine, itg_v3(0, 0.5f, 0), GRAB, "");
    tick(engine, itg_v3(0, 0.5f, 0), 0, "");
    return engine;
}

static void assert_at(itg_engine *engine, const char *name, itg_vec3 place) {
    assert_vec3_near(itg_world_position(engine->world, named(engine, name)), place, 1e-3);
}

TEST(a_drag_moves_its_target_and_tells_of_its_start_changes_and_finish) {
    itg_engine *engine = with_the_crate_picked();
    itg_node builder = named(engine, "builder");
    itg_attach(engine->world, builder, &listener_type);
    assert_at(engine, "crate", itg_v3(0, 0.5f, 0));

    tick(engine, itg_v3(0, 1.3f, 0), GRAB, "");
    tick(engine, itg_v3(0, 2, 0), GRAB, "");
    tick(engine, itg_v3(0, 2, 0), GRAB, "");
    assert_at(engine, "crate", itg_v3(0, 1.2f, 0));
    tick(engine, itg_v3(0, 2, 0), SNAP, "");
    assert_at(engine, "crate", itg_v3(0, 1.25f, 0));
    assert_string_equal(((listener *)itg_get(engine->world, builder, &listener_type))->heard, "sccf");
    itg_engine_close(engine);
}

TEST(several_targets_turn_about_their_middle_and_a_cancel_puts_them_back) {
    itg_engine *engine = with_the_crate_picked();
    tick(engine, itg_v3(-2.5f, 0.5f, 1), GRAB | ADD, "");
    tick(engine, itg_v3(0, 9, 0), ROTATE, "");
    assert_int_equal(itg_gizmo_selected(engine->world, named(engine, "builder"), NULL, 0), 2);

    tick(engine, itg_v3(-1.25f, 0.5f, 0.5f + 0.98f), GRAB, "");
    tick(engine, itg_v3(0, 0, 0), GRAB, "y180");
    assert_at(engine, "crate", itg_v3(-2.5f, 0.5f, 1));
    assert_at(engine, "ball", itg_v3(0, 0.5f, 0));

    tick(engine, itg_v3(0, 0, 0), GRAB | CANCEL, "");
    assert_at(engine, "crate", itg_v3(0, 0.5f, 0));
    assert_true(((itg_gizmo *)itg_get(engine->world, named(engine, "builder"), &itg_gizmo_type))->cancelled);
    itg_engine_close(engine);
}

TEST(a_drag_rewinds_to_its_middle_and_goes_on_from_there) {
    itg_engine *engine = with_the_crate_picked();
    uint64_t hashes[100];
    itg_error error;
    for (int i = 3; i < 100; i++) {
        hashes[i] = test_hash(engine->world);
        tick(engine, itg_v3(0.8f + 0.01f * (float)(i - 3), 0.5f, 0), i < 99 ? GRAB : 0, "");
    }
    assert_at(engine, "crate", itg_v3(0.96f, 0.5f, 0));

    for (int i = 99; i >= 3; i -= 13) {
        assert_ok(itg_game_seek(engine->game, i, &error), error);
        assert_int_equal(test_hash(engine->world), hashes[i]);
    }
    tick(engine, itg_v3(2.8f, 0.5f, 0), 0, "");
    assert_at(engine, "crate", itg_v3(2, 0.5f, 0));
    itg_engine_close(engine);
}

TEST(a_target_that_is_destroyed_ends_the_drag) {
    itg_engine *engine = with_the_crate_picked();
    tick(engine, itg_v3(0, 1.3f, 0), GRAB, "");
    assert_true(itg_gizmo_has_pointer(engine->world, named(engine, "builder")));
    itg_destroy(engine->world, named(engine, "crate"));
    tick(engine, itg_v3(0, 2, 0), GRAB, "");
    assert_false(itg_gizmo_has_pointer(engine->world, named(engine, "builder")));
    itg_engine_close(engine);
}
