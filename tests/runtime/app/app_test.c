#include "runtime/app/app.h"
#include "runtime/app/launch.h"
#include "support/engine.h"

/* What a game and an editor did, and what each is to do next. */
typedef struct {
    itg_engine *engine;
    itg_app *app;
    itg_buffer events;
    int jumps, steps;
    bool jump_held, fail, reenter;
    itg_error reentry;

    itg_editor_claims claims;
    bool takes_events, unsaved;
} witness;

static void probe_update(itg_world *world, itg_node node, float dt) {
    (void)node, (void)dt;
    witness *seen = itg_service(world, "witness");
    int jump = itg_action_find(world, "jump", NULL);
    seen->jumps += itg_action_pressed(world, 1, jump);
    seen->jump_held = itg_action_down(world, 1, jump);

    if (seen->fail && itg_world_tick(world) == 2)
        itg_world_fail(world, "probe.c:1: told to fail");
    if (seen->reenter) {
        assert_false(itg_app_run(seen->app, &seen->reentry));
        itg_post(world, "quit", "", 3);
    }
}

static void probe_event(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    (void)node, (void)method;
    witness *seen = itg_service(world, "witness");
    itg_append_format(&seen->events, "%s ", itg_text(world, event->name));
}

static void count_step(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    ((witness *)itg_service(world, "witness"))->steps++;
}

static const itg_component_type probe_type = {.name = "probe", .size = 4, .update = probe_update, .event = probe_event};
static const itg_system counter_system = {.name = "counter", .step = count_step};

static void *editor_create(itg_app *app, bool open, itg_error *error) {
    (void)open, (void)error;
    return itg_service(itg_app_engine(app)->world, "witness");
}

static void editor_destroy(void *editor) {
    (void)editor;
}

static bool editor_event(void *editor, const itg_device_event *event) {
    (void)event;
    return ((witness *)editor)->takes_events;
}

static itg_editor_claims editor_update(void *editor, double seconds) {
    (void)seconds;
    return ((witness *)editor)->claims;
}

static bool editor_may_close(void *editor) {
    return !((witness *)editor)->unsaved;
}

static const itg_editor_hooks editor_hooks = {.create = editor_create,
                                              .destroy = editor_destroy,
                                              .event = editor_event,
                                              .update = editor_update,
                                              .may_close = editor_may_close};

static void start(witness *seen, itg_app_def def) {
    itg_program program = {.types = (const itg_component_type *const[]){&probe_type, NULL},
                           .systems = (const itg_system *const[]){&counter_system, NULL},
                           .services = (const itg_named_service[]){{"witness", seen}, {0}}};
    itg_error error;
    *seen = (witness){.engine = itg_open_game(NULL, &program, (itg_game_def){0}, &error)};
    assert_ok(seen->engine, error);
    test_spawn(seen->engine, ITG_NO_NODE, "{'probe': {}}");

    def.headless = true;
    seen->app = itg_app_new(seen->engine, def, &error);
    assert_ok(seen->app, error);
}

static void stop(witness *seen) {
    itg_app_free(seen->app);
    itg_engine_close(seen->engine);
    itg_array_free(&seen->events);
}

/* Returns how many ticks they ran. */
static int64_t frames(witness *seen, int count) {
    int64_t before = itg_world_tick(seen->engine->world);
    for (int i = 0; i < count; i++)
        assert_true(itg_app_frame(seen->app));
    return itg_world_tick(seen->engine->world) - before;
}

static void happen(witness *seen, itg_device_event_kind kind) {
    itg_app_send(seen->app, &(itg_device_event){.kind = kind});
}

static void key(witness *seen, itg_key which, bool down) {
    itg_app_send(seen->app, &(itg_device_event){.kind = ITG_KEY_EVENT, .key = which, .down = down});
}

TEST(a_program_brings_its_own_types_systems_and_services) {
    witness seen;
    start(&seen, (itg_app_def){.limited = true, .ticks = 25});
    assert_true(itg_app_run(seen.app, NULL));
    assert_int_equal(seen.steps, 25);
    stop(&seen);
}

TEST(the_game_idles_out_of_focus_and_hears_of_each_change) {
    witness seen;
    start(&seen, (itg_app_def){0});
    key(&seen, ITG_KEY_SPACE, true);
    assert_int_equal(frames(&seen, 3), 3);

    happen(&seen, ITG_FOCUS_LOST);
    assert_int_equal(frames(&seen, 5), 1);
    assert_false(seen.jump_held);

    happen(&seen, ITG_FOCUS_GAINED);
    assert_int_equal(frames(&seen, 2), 2);
    assert_true(itg_app_finish(seen.app, NULL));
    assert_string_equal(itg_buffer_text(&seen.events), "begin deactivated activated exiting ");
    stop(&seen);
}

TEST(a_paused_game_steps_by_single_ticks_and_saves_up_no_taps) {
    witness seen;
    start(&seen, (itg_app_def){0});
    itg_app_set_paused(seen.app, true);
    key(&seen, ITG_KEY_SPACE, true);
    key(&seen, ITG_KEY_SPACE, false);
    assert_int_equal(frames(&seen, 3), 0);

    itg_app_step(seen.app);
    assert_int_equal(frames(&seen, 3), 1);

    itg_app_set_paused(seen.app, false);
    assert_int_equal(frames(&seen, 3), 3);
    assert_int_equal(seen.jumps, 0);
    stop(&seen);
}

TEST(what_the_editor_takes_the_game_does_not_get_or_keep) {
    witness seen;
    start(&seen, (itg_app_def){.editor = &editor_hooks});
    key(&seen, ITG_KEY_SPACE, true);
    frames(&seen, 1);
    assert_true(seen.jump_held);

    seen.claims.keyboard = true;
    frames(&seen, 1);
    key(&seen, ITG_KEY_SPACE, true);
    frames(&seen, 1);
    assert_false(seen.jump_held);

    seen.claims.keyboard = false;
    frames(&seen, 1);
    key(&seen, ITG_KEY_SPACE, true);
    seen.takes_events = true;
    key(&seen, ITG_KEY_SPACE, false);
    key(&seen, ITG_KEY_SPACE, true);
    frames(&seen, 4);
    assert_int_equal(seen.jumps, 2);
    assert_false(seen.jump_held);
    stop(&seen);
}

TEST(closing_waits_for_unsaved_work_but_a_signal_does_not) {
    witness seen;
    start(&seen, (itg_app_def){.editor = &editor_hooks});
    seen.unsaved = true;
    happen(&seen, ITG_CLOSE_REQUESTED);
    assert_true(itg_app_frame(seen.app));

    happen(&seen, ITG_INTERRUPTED);
    assert_false(itg_app_frame(seen.app));
    stop(&seen);
}

TEST(new_bindings_apply_at_once) {
    witness seen;
    start(&seen, (itg_app_def){0});
    json_t *actions = test_json("{'jump': ['key:j']}");
    assert_true(itg_document_set_setting(seen.engine->document, "actions", actions, NULL));
    json_decref(actions);

    frames(&seen, 1);
    key(&seen, ITG_KEY_J, true);
    frames(&seen, 1);
    assert_int_equal(seen.jumps, 1);
    stop(&seen);
}

TEST(a_failed_tick_ends_a_headless_run) {
    witness seen;
    start(&seen, (itg_app_def){0});
    frames(&seen, 2);
    seen.fail = true;

    itg_error error;
    assert_false(itg_app_run(seen.app, &error));
    assert_contains(error.message, "probe.c:1: told to fail");
    assert_int_equal(itg_world_tick(seen.engine->world), 2);
    stop(&seen);
}

TEST(a_running_loop_cannot_be_started_again) {
    witness seen;
    start(&seen, (itg_app_def){0});
    seen.reenter = true;

    assert_true(itg_app_run(seen.app, NULL));
    assert_contains(seen.reentry.message, "already running");
    assert_int_equal(itg_app_status(seen.app), 3);
    stop(&seen);
}

TEST(a_warmed_up_frame_adds_nothing_to_the_loops_memory) {
    witness seen;
    start(&seen, (itg_app_def){.monkey = true});
    frames(&seen, 10);

    int64_t before = itg_memory_of(ITG_OWNER_APP).calls + itg_memory_of(ITG_OWNER_INPUT).calls;
    frames(&seen, 200);
    assert_int_equal(itg_memory_of(ITG_OWNER_APP).calls + itg_memory_of(ITG_OWNER_INPUT).calls, before);
    stop(&seen);
}
