#include "support/replays.h"

#include "core/base/hash.h"
#include "integral/history.h"
#include "integral/sound.h"
#include "runtime/api/standard.h"
#include "sim/content/sound.h"
#include "sim/game/restart.h"
#include "sim/game/rollback/rollback.h"

/* What the second player's first action means in this game, when it changes to that value. */
enum { IDLE, RING, SAVE, LOAD, BREAK, QUIT };

static void obey(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    itg_bytes slot;
    int order = (int)itg_action_value(world, 2, 0);
    itg_sound bell = itg_sound_from(world, "bell.wav");
    if (order == RING)
        itg_play_sound(world, &bell);
    else if (order == SAVE)
        itg_post(world, "save", "saved", 0);
    else if (order == LOAD)
        itg_post(world, "print", itg_fact(world, "slot", &slot) ? slot.data : "nothing", 0);
    else if (order == QUIT)
        itg_post(world, "quit", "", 0);
    else if (order == BREAK && itg_action_value(world, 1, 0) == 0)
        itg_world_fail(world, "it broke");
}

typedef struct {
    itg_engine *engine;
    itg_rollback *rollback;
    char slot[16];
    int asked, rings, saves;
    char printed[64];
} machine;

static bool read_slot(void *context, const char *name, itg_buffer *out) {
    machine *m = context;
    (void)name;
    m->asked++;
    itg_append_text(out, m->slot);
    return m->slot[0];
}

static void deliver(void *context) {
    machine *m = context;
    itg_outbox *outbox = itg_world_outbox(m->engine->world);
    itg_each (message, outbox) {
        const char *text = itg_text(m->engine->world, message->text);
        m->rings += message->name == itg_name(ITG_PLAY_SOUND);
        m->saves += message->name == itg_name("save");
        if (message->name == itg_name("save"))
            snprintf(m->slot, sizeof m->slot, "%s", text);
        if (message->name == itg_name("print"))
            snprintf(m->printed + strlen(m->printed), sizeof m->printed - strlen(m->printed), "%s;", text);
        if (message->name == itg_name("quit"))
            itg_rollback_end_at(m->rollback, itg_rollback_progress_of(m->rollback).settled);
    }
    outbox->count = 0;
}

static void open_machine(machine *m, bool hosting) {
    static const itg_system obeying = {.name = "obeying", .step = obey};
    itg_registry *registry = itg_standard_registry();
    itg_register_system(registry, &obeying);
    *m = (machine){itg_engine_open((itg_engine_def){.registry = registry}, NULL)};
    require(m->engine);
    itg_game_set_facts(m->engine->game, (itg_fact_source){read_slot, m});
    m->rollback = itg_rollback_new(m->engine->game, (itg_rollback_def){2, hosting, deliver, m});
}

static void close_machine(machine *m) {
    itg_rollback_free(m->rollback);
    itg_engine_close(m->engine);
}

/* A digit a tick. */
static void give(machine *m, int player, const char *orders) {
    for (; *orders; orders++)
        require(itg_rollback_give(m->rollback, player, &(itg_input){.players[0].actions = {(float)(*orders - '0')}}));
}

static itg_rollback_progress run(machine *m, int ticks) {
    itg_error error;
    for (; ticks > 0 && itg_rollback_can_advance(m->rollback); ticks--)
        itg_rollback_advance(m->rollback);
    assert_ok(itg_rollback_settle(m->rollback, &error), error);
    deliver(m);
    return itg_rollback_progress_of(m->rollback);
}

TEST(a_right_guess_costs_nothing_and_guessing_has_a_limit) {
    machine m;
    open_machine(&m, true);
    assert_int_equal(run(&m, 100).now, ITG_MAX_GUESSED_TICKS);
    give(&m, 0, "00000");
    give(&m, 1, "000");
    assert_int_equal(run(&m, 0).settled, 3);
    assert_int_equal(run(&m, 100).now, 3 + ITG_MAX_GUESSED_TICKS);
    assert_int_equal(run(&m, 0).rollbacks, 0);

    give(&m, 0, "7");
    assert_int_equal(run(&m, 0).repeated, 3 + ITG_MAX_GUESSED_TICKS - 5);
    while (itg_rollback_give(m.rollback, 1, &(itg_input){0}))
        require(itg_rollback_given(m.rollback, 1) < 100);
    close_machine(&m);
}

TEST(a_sound_goes_out_at_once_and_once_but_a_save_waits) {
    machine m;
    open_machine(&m, true);
    give(&m, 1, "0102000");
    run(&m, 7);
    assert_int_equal(m.rings, 1);
    assert_int_equal(m.saves, 0);

    for (int tick = 0; tick < 7; tick++) {
        give(&m, 0, tick % 2 ? "6" : "7");
        assert_int_equal(run(&m, 0).rollbacks, tick + 1);
        assert_int_equal(m.saves, tick >= 3);
    }
    assert_int_equal(m.rings, 1);
    close_machine(&m);
}

TEST(what_only_a_wrong_guess_saved_is_never_saved_and_a_missed_sound_comes_late) {
    machine m;
    open_machine(&m, true);
    give(&m, 0, "000000");
    give(&m, 1, "2");
    run(&m, 6);
    give(&m, 1, "00100");
    assert_int_equal(run(&m, 0).settled, 6);
    assert_int_equal(m.saves, 1);
    assert_int_equal(m.rings, 1);
    close_machine(&m);
}

TEST(a_failure_is_fatal_only_on_true_input) {
    for (int truly = 0; truly < 2; truly++) {
        machine m;
        itg_error error;
        open_machine(&m, true);
        give(&m, 1, "00400");
        assert_int_equal(run(&m, 5).now, 2);
        assert_false(itg_rollback_can_advance(m.rollback));

        give(&m, 0, truly ? "00000" : "00700");
        if (truly) {
            assert_false(itg_rollback_settle(m.rollback, &error));
            assert_contains(error.message, "it broke");
        } else {
            assert_int_equal(run(&m, 0).settled, 3);
        }
        close_machine(&m);
    }
}

TEST(quitting_takes_the_game_back_to_the_tick_that_quit) {
    machine m;
    open_machine(&m, true);
    give(&m, 1, "00522222");
    run(&m, 8);
    give(&m, 0, "00000000");
    assert_int_equal(run(&m, 0).now, 3);
    assert_int_equal(m.saves, 0);

    itg_settled_hash hash;
    assert_true(itg_rollback_take_hash(m.rollback, &hash));
    assert_int_equal(hash.tick, 3);
    assert_int_equal(hash.hash, test_hash(m.engine->world));
    close_machine(&m);
}

TEST(the_hosts_facts_are_everyones_and_follow_its_saves) {
    machine host, guest;
    open_machine(&host, true);
    open_machine(&guest, false);
    strcpy(host.slot, "old");
    strcpy(guest.slot, "the guest's");
    for (machine *m = &host; m; m = m == &host ? &guest : NULL) {
        give(m, 1, "033230");
        run(m, 6);
        give(m, 0, "000000");
    }
    assert_int_equal(run(&host, 0).settled, 6);
    assert_string_equal(host.printed, "old;old;saved;");
    assert_int_equal(host.asked, 3);
    assert_int_equal(run(&guest, 0).settled, 1);

    int told = 0;
    for (itg_shared_fact fact; itg_rollback_take_fact(host.rollback, &fact); told++)
        assert_true(itg_rollback_learn_fact(guest.rollback, fact));
    assert_int_equal(told, 2);
    itg_rollback_vouch(guest.rollback, run(&host, 0).vouched);
    assert_int_equal(run(&guest, 0).settled, 6);
    assert_string_equal(guest.printed, host.printed);
    assert_int_equal(guest.asked, 0);
    close_machine(&host);
    close_machine(&guest);
}

TEST(a_pinned_fact_is_what_it_was_when_its_input_was_given) {
    machine m;
    open_machine(&m, true);
    for (int tick = 0; tick < 2; tick++) {
        give(&m, 0, "0");
        snprintf(m.slot, sizeof m.slot, "%s", tick ? "second" : "first");
        itg_rollback_pin_fact(m.rollback, "slot");
    }
    m.slot[0] = '\0';
    give(&m, 1, "33");
    run(&m, 2);
    assert_string_equal(m.printed, "first;second;");
    close_machine(&m);
}

static itg_input random_press(itg_random *random, itg_input held) {
    if (itg_random_below(random, 5) == 0)
        held.players[0].actions[itg_random_below(random, 3)] = (float)itg_random_below(random, 2);
    return held;
}

/* The game turns time back too, which is the hardest kind of tick to run again. */
TEST(however_late_input_comes_the_game_is_the_one_that_it_would_have_been) {
    enum { TICKS = 400 };
    itg_error error;
    itg_random random = {3};
    itg_input presses[2][TICKS + 1] = {0};
    itg_engine *plain = test_engine("examples/rewind");
    for (int tick = 1; tick <= TICKS; tick++) {
        for (int player = 0; player < 2; player++)
            presses[player][tick] = random_press(&random, presses[player][tick - 1]);
        itg_input both = {{presses[0][tick].players[0], presses[1][tick].players[0]}, .joined = 2};
        assert_ok(itg_game_tick(plain->game, &both, &error), error);
    }

    machine m = {test_recorded_engine("examples/rewind", NULL)};
    m.rollback = itg_rollback_new(m.engine->game, (itg_rollback_def){2, true, deliver, &m});
    itg_rollback_end_at(m.rollback, TICKS);
    while (run(&m, itg_random_below(&random, 4)).settled < TICKS) {
        int player = itg_random_below(&random, 2);
        int64_t until = run(&m, 0).now - itg_random_below(&random, 12);
        for (int64_t tick; (tick = itg_rollback_given(m.rollback, player)) < until;)
            require(itg_rollback_give(m.rollback, player, &presses[player][tick + 1]));
    }
    assert_in_range(run(&m, 0).rollbacks, 40, 400);
    assert_true(itg_world_tick(plain->world) < TICKS);
    assert_int_equal(test_hash(m.engine->world), test_hash(plain->world));
    test_replays_alike(m.engine);
    close_machine(&m);
    itg_engine_close(plain);
}

TEST(a_game_that_is_restarted_is_in_its_first_level) {
    itg_error error;
    itg_path folder = test_game();
    test_write(folder.text, "levels/other/level.json",
               "{\"format\": 1, \"zones\": {\"a\": {\"sectors\": {\"a\": {}}}}}");
    test_write(folder.text, "levels/other/sectors/a.json", "{\"format\": 1, \"nodes\": {}}");
    itg_engine *played = test_recorded_engine(folder.text, NULL);
    require(itg_game_load_level(played->game, "other", NULL));
    test_step(played, 2);
    assert_string_equal(itg_world_level(played->world), "other");
    assert_ok(itg_game_restart(played->game, played->document, itg_game_beginning(played->game), &error), error);
    assert_string_equal(itg_world_level(played->world), "main");
    itg_engine_close(played);
}

TEST(a_game_that_is_restarted_is_a_new_one) {
    itg_error error;
    itg_engine *fresh = test_recorded_engine("games/ember", NULL), *played = test_recorded_engine("games/ember", NULL);
    require(itg_game_load_level(played->game, "dusk", NULL));
    test_step(played, 20);
    assert_ok(itg_game_restart(played->game, played->document, itg_game_beginning(played->game), &error), error);
    test_step(fresh, 10);
    test_step(played, 10);
    assert_int_equal(test_hash(played->world), test_hash(fresh->world));
    test_replays_alike(played);

    itg_engine_sync(played);
    test_add(played, 0, "{'name': 'added'}");
    assert_false(itg_game_restart(played->game, played->document, (itg_game_def){0}, NULL));
    itg_engine_close(fresh);
    itg_engine_close(played);
}
