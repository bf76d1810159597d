#include "core/input/mapper.h"
#include "core/input/monkey.h"
#include "support/test.h"

enum { MOVE, JUMP, ZOOM };

static itg_bindings read_bindings(const char *text, itg_log *log) {
    json_t *json = itg_json_parse("test", text, strlen(text), NULL);
    require(json);

    itg_bindings bindings;
    itg_bindings_read(&bindings, json, log, "game.json");
    json_decref(json);
    return bindings;
}

static itg_bindings usual_bindings(void) {
    return read_bindings("{\"move\": [\"key:right\", \"key:d\", \"-key:left\", \"pad:left_x\"],"
                         " \"jump\": [\"key:space\", \"pad:a\", \"mouse:left\"], \"zoom\": [\"mouse:wheel_up\"]}",
                         NULL);
}

static itg_mapper *new_mapper(void) {
    itg_mapper *mapper = itg_mapper_new();
    itg_bindings bindings = usual_bindings();
    itg_mapper_bind(mapper, &bindings);
    return mapper;
}

static void key(itg_mapper *mapper, itg_key which, bool down) {
    itg_mapper_handle(mapper, &(itg_device_event){.kind = ITG_KEY_EVENT, .key = which, .down = down});
}

static void pad(itg_mapper *mapper, int id, itg_pad_control control, float value) {
    itg_mapper_handle(mapper,
                      &(itg_device_event){.kind = ITG_PAD_EVENT, .pad = id, .control = control, .value = value});
}

static void happen(itg_mapper *mapper, itg_device_event_kind kind, int id) {
    itg_mapper_handle(mapper, &(itg_device_event){.kind = kind, .pad = id});
}

static float next(itg_mapper *mapper, int action) {
    return itg_mapper_next(mapper).players[0].actions[action];
}

/* One character a tick: '#' while the action is down. */
static void assert_ticks(itg_mapper *mapper, int action, const char *expected) {
    char seen[32] = "";
    for (size_t i = 0; expected[i]; i++)
        seen[i] = next(mapper, action) > 0.5f ? '#' : '.';
    assert_string_equal(seen, expected);
}

TEST(mouse_motion_reaches_one_tick_whole_and_adds_to_the_stick) {
    itg_mapper *mapper = itg_mapper_new();
    itg_bindings bindings = read_bindings("{\"x\": [\"mouse:x\", \"pad:right_x\"], \"y\": [\"-mouse:y\"]}", NULL);
    itg_mapper_bind(mapper, &bindings);

    pad(mapper, 1, ITG_PAD_RIGHT_X, 1);
    itg_mapper_move_mouse(mapper, itg_v2(30, 10), 50);
    itg_mapper_move_mouse(mapper, itg_v2(70, 30), 50);
    itg_input input = itg_mapper_next(mapper);
    assert_near(input.players[0].actions[0], 1 + 5, 1e-5);
    assert_near(input.players[0].actions[1], 2, 1e-5);
    assert_near(input.players[1].actions[0], 0, 0);
    assert_near(next(mapper, 0), 1, 0);

    itg_mapper_move_mouse(mapper, itg_v2(0, 500), 50);
    itg_mapper_drop_backlog(mapper);
    assert_near(next(mapper, 1), 0, 0);
    itg_mapper_free(mapper);
}

TEST(every_bad_control_is_reported_and_the_rest_are_kept) {
    itg_log log = {0};
    itg_bindings bindings =
        read_bindings("{\"jump\": [\"key:spcae\", 3, \"pad:a\", \"left\"], \"run\": \"key:a\"}", &log);

    assert_int_equal(log.problems, 4);
    assert_string_equal(log.entries.items[0].text,
                        "game.json: actions.jump: there is no control 'key:spcae'; did you mean 'key:space'?");
    assert_contains(log.entries.items[2].text, "did you mean 'key:left'?");
    assert_contains(log.entries.items[3].text, "actions.run: expected a list");
    assert_int_equal(bindings.count, 2);
    assert_int_equal(bindings.actions[0].count, 1);
    itg_log_clear(&log);
}

TEST(keys_have_the_names_of_their_constants) {
    assert_string_equal(itg_key_name(ITG_KEY_Z), "z");
    assert_string_equal(itg_key_name(ITG_KEY_BACKSLASH), "backslash");
    assert_string_equal(itg_key_name(ITG_KEY_UP), "up");
    assert_string_equal(itg_key_name(ITG_KEY_KEYPAD_PERIOD), "keypad_period");
    assert_string_equal(itg_key_name(ITG_KEY_RIGHT_SUPER), "right_super");
}

TEST(opposite_keys_cancel_and_like_keys_count_once) {
    itg_mapper *mapper = new_mapper();
    key(mapper, ITG_KEY_RIGHT, true);
    key(mapper, ITG_KEY_D, true);
    assert_near(next(mapper, MOVE), 1, 0);

    key(mapper, ITG_KEY_LEFT, true);
    assert_near(next(mapper, MOVE), 0, 0);

    key(mapper, ITG_KEY_RIGHT, false);
    key(mapper, ITG_KEY_D, false);
    assert_near(next(mapper, MOVE), -1, 0);
    itg_mapper_free(mapper);
}

TEST(every_press_and_release_between_two_ticks_gets_a_tick) {
    itg_mapper *mapper = new_mapper();
    for (int i = 0; i < 5; i++)
        key(mapper, ITG_KEY_SPACE, i % 2 == 0);
    assert_ticks(mapper, JUMP, "#.#.###");

    key(mapper, ITG_KEY_SPACE, false);
    key(mapper, ITG_KEY_SPACE, true);
    assert_ticks(mapper, JUMP, ".##");

    itg_mapper_handle(mapper, &(itg_device_event){.kind = ITG_WHEEL_TURNED, .motion = {0, 1}});
    assert_ticks(mapper, ZOOM, "#..");
    itg_mapper_free(mapper);
}

TEST(a_flood_of_taps_soon_ends_in_the_true_state) {
    itg_mapper *mapper = new_mapper();
    for (int i = 0; i <= 100; i++)
        key(mapper, ITG_KEY_SPACE, i % 2 == 0);
    assert_ticks(mapper, JUMP, "#.#.#.######");

    key(mapper, ITG_KEY_SPACE, false);
    key(mapper, ITG_KEY_SPACE, true);
    itg_mapper_drop_backlog(mapper);
    assert_ticks(mapper, JUMP, "###");
    itg_mapper_free(mapper);
}

TEST(a_stick_has_a_round_dead_zone_and_no_delay) {
    itg_mapper *mapper = new_mapper();
    for (int i = 0; i <= 60; i++)
        pad(mapper, 7, ITG_PAD_LEFT_X, (float)i / 60);
    assert_near(next(mapper, MOVE), 1, 0);

    pad(mapper, 7, ITG_PAD_LEFT_X, 0.6f);
    assert_near(next(mapper, MOVE), 0.5, 1e-6);

    pad(mapper, 7, ITG_PAD_LEFT_X, 0.15f);
    assert_near(next(mapper, MOVE), 0, 0);

    pad(mapper, 7, ITG_PAD_LEFT_Y, 0.99f);
    assert_near(next(mapper, MOVE), 0.15, 1e-3);
    itg_mapper_free(mapper);
}

TEST(an_unplugged_pad_lets_go_and_returns_to_its_player) {
    itg_mapper *mapper = new_mapper();
    pad(mapper, 1, ITG_PAD_LEFT_X, 1);
    pad(mapper, 2, ITG_PAD_LEFT_X, -1);

    for (int tick = 1; tick <= 120; tick++) {
        itg_input input = itg_mapper_next(mapper);
        assert_near(input.players[0].actions[MOVE], tick <= 30 || tick > 90, 0);
        assert_near(input.players[1].actions[MOVE], -1, 0);
        assert_int_equal(input.joined, 2);

        if (tick == 30)
            happen(mapper, ITG_PAD_UNPLUGGED, 1);
        if (tick == 90) {
            happen(mapper, ITG_PAD_PLUGGED, 3);
            pad(mapper, 3, ITG_PAD_LEFT_X, 1);
        }
    }
    itg_mapper_free(mapper);
}

TEST(losing_the_focus_releases_everything_and_says_so_in_order) {
    itg_mapper *mapper = new_mapper();
    key(mapper, ITG_KEY_SPACE, true);
    pad(mapper, 1, ITG_PAD_LEFT_X, 1);
    itg_mapper_next(mapper);

    happen(mapper, ITG_FOCUS_LOST, 0);
    happen(mapper, ITG_FOCUS_GAINED, 0);
    itg_input away = itg_mapper_next(mapper), back = itg_mapper_next(mapper);

    assert_int_equal(away.signals, ITG_DEACTIVATED);
    assert_near(away.players[0].actions[MOVE], 0, 0);
    assert_int_equal(back.signals, ITG_ACTIVATED);
    assert_near(back.players[0].actions[JUMP], 0, 0);
    assert_int_equal(itg_mapper_next(mapper).signals, 0);
    itg_mapper_free(mapper);
}

TEST(long_text_is_spread_over_ticks_in_whole_characters) {
    itg_mapper *mapper = new_mapper();
    itg_mapper_handle(mapper, &(itg_device_event){.kind = ITG_TEXT_TYPED, .text = "пещерапещера"});

    itg_input first = itg_mapper_next(mapper), second = itg_mapper_next(mapper);
    assert_string_equal(first.players[0].text, "пещерап");
    assert_string_equal(second.players[0].text, "ещера");
    itg_mapper_free(mapper);
}

TEST(the_monkey_repeats_for_a_seed_and_tries_everything) {
    itg_bindings bindings = usual_bindings();
    itg_monkey one = itg_monkey_new(5), twin = itg_monkey_new(5), other = itg_monkey_new(6);
    itg_vec2 screen = {640, 360};

    int left = 0, right = 0, jumping = 0, differing = 0;
    for (int tick = 0; tick < 3000; tick++) {
        itg_player_input input = itg_monkey_next(&one, &bindings, screen);
        itg_player_input again = itg_monkey_next(&twin, &bindings, screen);
        assert_memory_equal(&input, &again, sizeof input);
        assert_true(input.actions[JUMP] >= 0 && input.pointer.x <= screen.x && input.pointer.y <= screen.y);

        left += input.actions[MOVE] == -1;
        right += input.actions[MOVE] == 1;
        jumping += input.actions[JUMP] == 1;
        differing += input.actions[MOVE] != itg_monkey_next(&other, &bindings, screen).actions[MOVE];
    }
    assert_true(left > 300 && right > 300 && differing > 300);
    assert_in_range(jumping, 1000, 2000);
}
