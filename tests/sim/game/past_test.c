#include "support/document.h"
#include "support/replays.h"

#include "core/base/hash.h"
#include "integral/history.h"
#include "sim/game/inputs.h"

#define GAME "examples/rewind"

enum { MOVE_X, JUMP, REWIND };

static void hold(itg_engine *engine, float move, float rewind, int ticks) {
    itg_error error;
    itg_input input = {.players[0].actions = {[MOVE_X] = move, [REWIND] = rewind}};
    for (int i = 0; i < ticks; i++)
        assert_ok(itg_game_tick(engine->game, &input, &error), error);
}

static itg_vec3 place_of(const itg_engine *engine, const char *name) {
    return itg_world_position(engine->world, itg_find(engine->world, ITG_NO_NODE, name));
}

TEST(the_world_goes_back_but_survivors_and_edits_do_not) {
    itg_engine *engine = test_recorded_engine(GAME, NULL);
    hold(engine, 0, 0, 20);
    itg_vec3 ball = place_of(engine, "ball");
    hold(engine, 1, 0, 30);
    test_add(engine, 0, "{'name': 'added', 'position': [0, 30]}");
    require(itg_length(itg_sub(place_of(engine, "ball"), ball)) > 0.5f);
    float walked = place_of(engine, "player").x;

    hold(engine, 0, 1, 15);
    assert_int_equal(itg_world_tick(engine->world), 20);
    assert_int_equal(itg_game_now(engine->game), 65);
    assert_vec3_near(place_of(engine, "ball"), ball, 0);
    assert_near(place_of(engine, "player").x, walked, 1e-3);
    assert_near(place_of(engine, "added").y, 30, 0);
    assert_false(itg_action_pressed(engine->world, 1, JUMP));
    assert_true(itg_action_down(engine->world, 1, REWIND));
    test_replays_alike(engine);
    itg_engine_close(engine);
}

TEST(turning_back_can_be_scrubbed_and_replayed_under_any_budget) {
    enum { TICKS = 900 };
    static uint64_t hashes[TICKS + 1];
    for (int lean = 0; lean < 2; lean++) {
        itg_error error;
        itg_random random = {7};
        itg_engine *engine = test_recorded_engine(GAME, NULL);
        itg_set_history_budget(engine->world, lean ? 0 : 64 << 20);
        for (int tick = 1; tick <= TICKS; tick++) {
            itg_random spell = {(uint64_t)tick / 25};
            float move = itg_random_range(&spell, -1, 1);
            hold(engine, move, itg_random_below(&spell, 5) == 0 ? 1 : 0, 1);
            require(!lean || hashes[tick] == test_hash(engine->world));
            hashes[tick] = test_hash(engine->world);
        }
        require(itg_world_tick(engine->world) < TICKS);
        test_replays_alike(engine);

        int first = (int)itg_game_first_tick(engine->game) + 1;
        for (int i = 0; i < 40; i++) {
            int tick = first + itg_random_below(&random, TICKS - first);
            assert_ok(itg_game_seek(engine->game, tick, &error), error);
            assert_int_equal(test_hash(engine->world), hashes[tick]);
        }
        itg_engine_close(engine);
    }
}

TEST(it_goes_no_further_back_than_was_kept) {
    itg_engine *engine = test_engine(GAME);
    itg_set_history_budget(engine->world, 0);
    hold(engine, 0, 0, 700);
    assert_int_equal(itg_past_ticks(engine->world), 300);
    assert_in_range(itg_game_first_tick(engine->game), 1, 400);
    hold(engine, 0, 1, 170);
    assert_int_equal(itg_world_tick(engine->world), 400);
    assert_int_equal(itg_past_ticks(engine->world), 0);
    itg_engine_close(engine);
}

TEST(snapshots_thin_out_to_fit_a_budget_before_any_tick_is_forgotten) {
    size_t bytes[2] = {256 << 20};
    for (int i = 0; i < 2; i++) {
        itg_engine *engine = test_engine("tests/sim/game/yard");
        size_t budget = bytes[0] / 2;
        itg_set_history_budget(engine->world, budget);
        hold(engine, 1, 0, 3001);
        bytes[i] = itg_game_history_bytes(engine->game);
        require(bytes[i] <= budget);
        assert_int_equal(itg_game_first_tick(engine->game), 0);
        itg_engine_close(engine);
    }
}

TEST(inputs_come_back_from_any_tick_in_any_order) {
    enum { TICKS = 200 };
    static itg_input plain[TICKS];
    itg_inputs inputs = {0};
    itg_random random = {3};
    for (int round = 0, end = 0; round < 2000; round++) {
        end = end == TICKS || round % 97 == 0 ? itg_random_below(&random, end) : end;
        plain[end] = end > 0 ? plain[end - 1] : (itg_input){0};
        plain[end].players[round % 4].actions[round % 5] = (float)itg_random_below(&random, 3);
        itg_inputs_record(&inputs, end, &plain[end]);
        assert_null(itg_inputs_at(&inputs, ++end));
        int tick = itg_random_below(&random, end);
        assert_memory_equal(itg_inputs_at(&inputs, tick), &plain[tick], sizeof *plain);
    }
    itg_array_free(&inputs.changes);
}
