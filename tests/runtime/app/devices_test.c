/* The 2D template, played with SDL's virtual pads, keys and fingers. */
#include "core/base/file.h"
#include "core/base/user_folder.h"
#include "integral/players.h"
#include "runtime/app/state.h"
#include "sim/content/camera.h"
#include "support/pads.h"
#include "support/studio.h"

#define GAME "templates/2d"

static float value(const couch *c, int player, const char *action) {
    return itg_action_value(c->engine->world, player, itg_action_find(c->engine->world, action, NULL));
}

static itg_badge badge(const couch *c, const char *text) {
    itg_prompt prompt;
    require(itg_take_prompt(itg_library_prompter(c->engine->library), &text, &prompt));
    return prompt.badges[0];
}

static itg_rebinding rebind(const couch *c, const char *action, const char *control, itg_conflict_rule rule) {
    itg_error error;
    itg_rebinding result;
    assert_ok(itg_rebind(c->app->desk.settings, action, control, rule, &result, &error), error);
    return result;
}

TEST(a_tap_within_one_frame_is_exactly_one_jump_at_any_frame_rate) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad pad;
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    for (int rate = 20; rate <= 240; rate *= rate == 20 ? 3 : 4) {
        itg_pacer pacer = {0};
        int jumps = 0, jump = itg_action_find(c.engine->world, "jump", NULL);
        for (int frame = 0; frame < rate / 2; frame++) {
            if (frame == 5)
                couch_push(&c, &pad, ITG_PAD_A, 1);
            if (frame == 5 + rate / 200)
                couch_push(&c, &pad, ITG_PAD_A, 0);
            for (int due = itg_pacer_advance(&pacer, 1 + (double)frame / rate, 60).ticks; due > 0; due--) {
                couch_play(&c, 1);
                jumps += itg_action_pressed(c.engine->world, 1, jump);
            }
        }
        assert_int_equal(jumps, 1);
    }
    couch_close(&c);
}

TEST(pads_that_are_unplugged_let_go_and_come_back_to_their_own_players) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad one, two;
    couch_plug(&c, &one, ITG_STYLE_XBOX);
    couch_plug(&c, &two, ITG_STYLE_PLAYSTATION);
    rebind(&c, "jump", "pad:y", ITG_SWAP);
    couch_push(&c, &one, ITG_PAD_LEFT_X, 1);
    couch_push(&c, &two, ITG_PAD_LEFT_X, -1);
    couch_play(&c, 30);
    assert_near(value(&c, 1, "move_x"), 1, 1e-4);
    assert_near(value(&c, 2, "move_x"), -1, 1e-4);

    int former = two.id;
    couch_unplug(&c, &one);
    couch_unplug(&c, &two);
    couch_play(&c, 1);
    assert_true(value(&c, 1, "move_x") == 0 && value(&c, 2, "move_x") == 0);
    couch_play(&c, 59);
    require(itg_find(c.engine->world, ITG_NO_NODE, "player 2").slot);

    couch_plug(&c, &two, ITG_STYLE_PLAYSTATION);
    couch_push(&c, &two, ITG_PAD_Y, 1);
    couch_play(&c, 1);
    assert_true(two.id != former && value(&c, 2, "jump") == 1 && value(&c, 1, "jump") == 0);
    couch_close(&c);
}

TEST(start_joins_beside_the_keyboard_and_holding_back_leaves) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad pad;
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    couch_key(ITG_KEY_SPACE, true);
    couch_play(&c, 1);
    couch_push(&c, &pad, ITG_PAD_START, 1);
    couch_play(&c, 2);
    require(itg_find(c.engine->world, ITG_NO_NODE, "player 2").slot);
    assert_near(value(&c, 2, "menu_pause"), 0, 0);

    couch_push(&c, &pad, ITG_PAD_B, 1);
    couch_play(&c, 100);
    assert_false(itg_player_joined(c.engine->world, 2) || itg_find(c.engine->world, ITG_NO_NODE, "player 2").slot);
    couch_close(&c);
}

TEST(rumble_reaches_its_player_once_and_as_strongly_as_they_allow) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad pads[2];
    for (int i = 0; i < 2; i++) {
        couch_plug(&c, &pads[i], ITG_STYLE_XBOX);
        couch_tap(&c, &pads[i], ITG_PAD_X);
    }
    require(itg_set_setting_number(c.app->desk.settings, "rumble", 0.5, NULL));
    itg_rumble(c.engine->world, (itg_rumbling){2, 1, 0.5f, 10});
    couch_play(&c, 3);
    assert_true(pads[0].rumbles == 0 && pads[1].rumbles == 1);
    assert_near(pads[1].low, 0.5, 1e-3);
    assert_near(pads[1].high, 0.25, 1e-3);
    couch_close(&c);
}

TEST(prompts_follow_the_device_last_used) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad sony, nintendo;
    assert_string_equal(badge(&c, "{input:jump}").label, "Space");
    assert_string_equal(badge(&c, "{input:-move_x}").label, "←");
    couch_plug(&c, &sony, ITG_STYLE_PLAYSTATION);
    couch_plug(&c, &nintendo, ITG_STYLE_SWITCH);
    couch_tap(&c, &sony, ITG_PAD_A);
    couch_tap(&c, &nintendo, ITG_PAD_A);
    assert_int_equal(badge(&c, "{input:jump}").shape, ITG_CROSS_BUTTON);
    assert_int_equal(badge(&c, "{input:move_x}").lit, ITG_BADGE_LEFT | ITG_BADGE_RIGHT);
    assert_string_equal(badge(&c, "{input:jump:2}").label, "B");
    assert_string_equal(badge(&c, "{input:jump:keyboard}").label, "Space");

    couch_finger(1, FINGER_DOWN, 0.5f, 0.5f);
    couch_play(&c, 1);
    assert_string_equal(badge(&c, "{input:jump}").label, "Jump");
    couch_close(&c);
}

TEST(conflicts_are_swapped_refused_or_cleared_and_survive_a_restart) {
    itg_path home = test_folder();
    couch c = couch_open(GAME, home.text, 64, 36);
    itg_rebinding refused = rebind(&c, "jump", "key:left", ITG_REFUSE);
    assert_false(refused.bound);
    assert_string_equal(refused.conflict.text, "-move_x");
    assert_string_equal(rebind(&c, "jump", "key:left", ITG_SWAP).conflict.text, "-move_x");
    assert_string_equal(rebind(&c, "jump", "pad:left_y+", ITG_CLEAR).conflict.text, "+move_y");
    require(itg_set_setting_number(c.app->desk.settings, "volume.music", 0.25, NULL));
    couch_close(&c);

    c = couch_open(GAME, home.text, 64, 36);
    assert_near(itg_setting_number(c.app->desk.settings, "volume.music", 1), 0.25, 0);
    assert_string_equal(itg_bound_control(c.app->desk.settings, "+move_y", ITG_ON_PAD, 0).text, "");
    assert_string_equal(itg_bound_control(c.app->desk.settings, "-move_y", ITG_ON_PAD, 0).text, "pad:left_y-");
    couch_key(ITG_KEY_SPACE, true);
    couch_play(&c, 1);
    assert_true(value(&c, 1, "move_x") == -1 && value(&c, 1, "jump") == 0);

    itg_reset_controls(c.app->desk.settings, ITG_ON_KEYBOARD);
    couch_play(&c, 2);
    assert_true(value(&c, 1, "move_x") == 0 && value(&c, 1, "jump") == 1);
    assert_string_equal(itg_bound_control(c.app->desk.settings, "jump", ITG_ON_PAD, 0).text, "pad:left_y+");
    couch_close(&c);
}

TEST(a_press_that_is_listened_for_does_not_reach_the_game) {
    couch c = couch_open(GAME, NULL, 64, 36);
    virtual_pad pad;
    itg_input_name control;
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    itg_listen_for_control(c.app->desk.settings, ITG_ON_PAD);
    couch_push(&c, &pad, ITG_PAD_LEFT_X, -0.8f);
    couch_push(&c, &pad, ITG_PAD_LEFT_X, -1);
    couch_play(&c, 1);
    assert_near(value(&c, 1, "move_x"), 0, 0);
    assert_int_equal(itg_heard_control(c.app->desk.settings, &control), ITG_HEARD);
    assert_string_equal(control.text, "pad:left_x-");
    couch_close(&c);
}

TEST(damaged_and_outdated_settings_do_no_harm) {
    itg_path home = test_folder();
    setenv("XDG_DATA_HOME", home.text, 1);
    itg_path folder = itg_user_folder("New game");
    test_write(folder.text, "settings.json",
               "{\"format\": 1, \"settings\": {\"shake\": 7, \"flash\": 0.5}, \"controls\": {\"keyboard\": "
               "{\"fly\": [\"key:f\"], \"move_x\": [\"key:nope\"], \"jump\": [\"key:j\"]}, \"pad\": 3}}");
    couch c = couch_open(GAME, home.text, 64, 36);
    assert_near(itg_setting_number(c.app->desk.settings, "shake", 0), 1, 0);
    assert_near(itg_setting_number(c.app->desk.settings, "flash", 0), 0.5, 0);
    assert_string_equal(badge(&c, "{input:jump}").label, "J");
    assert_string_equal(badge(&c, "{input:+move_x}").label, "→");
    couch_close(&c);

    test_write(folder.text, "settings.json", "{\"format\": 1, \"sett");
    c = couch_open(GAME, home.text, 64, 36);
    assert_int_equal(c.engine->log.warnings, 1);
    assert_true(itg_is_file(itg_path_join(folder.text, "settings.json.damaged").text));
    couch_close(&c);
}

TEST(three_fingers_steer_jump_and_point_at_once) {
    couch c = couch_open(GAME, NULL, 200, 100);
    couch_finger(1, FINGER_DOWN, 0.115f, 0.77f);
    couch_finger(1, FINGER_MOVES, 0.3f, 0.77f);
    couch_finger(2, FINGER_DOWN, 0.915f, 0.82f);
    couch_finger(3, FINGER_DOWN, 0.5f, 0.25f);
    couch_play(&c, 1);
    assert_near(value(&c, 1, "move_x"), 1, 1e-3);
    assert_true(value(&c, 1, "jump") == 1 && value(&c, 1, "menu_click") == 1);
    assert_near(itg_world_input(c.engine->world)->players[0].pointer.y, 180, 1);

    couch_finger(1, FINGER_UP, 0.3f, 0.77f);
    couch_finger(3, FINGER_UP, 0.5f, 0.25f);
    couch_play(&c, 1);
    assert_true(value(&c, 1, "move_x") == 0 && value(&c, 1, "jump") == 1 && value(&c, 1, "menu_click") == 0);
    couch_close(&c);
}

static bool is_hue(const itg_image *image, int x, int y, int channel) {
    const uint8_t *pixel = itg_image_at(image, x, y);
    return pixel[channel] > 200 && pixel[(channel + 1) % 3] < 130 && pixel[(channel + 2) % 3] < 130;
}

TEST(a_split_screen_shows_each_hero_in_their_own_half) {
    couch c = couch_open("examples/co-op", NULL, 320, 180);
    couch_key(ITG_KEY_RIGHT_CTRL, true);
    couch_key(ITG_KEY_RIGHT, true);
    couch_key(ITG_KEY_A, true);
    couch_play(&c, 120);
    assert_true(value(&c, 1, "move_x") == -1 && value(&c, 2, "move_x") == 1);

    itg_image image = couch_picture(&c);
    assert_true(is_hue(&image, 80, 90, 0) && is_hue(&image, 240, 90, 2));
    itg_image_free(&image);
    couch_close(&c);
}

TEST(shake_and_flash_show_only_as_the_player_allows) {
    couch c = couch_open(GAME, NULL, 64, 36);
    couch_play(&c, 2);
    itg_image calm = couch_picture(&c);
    for (int round = 0; round < 3; round++) {
        itg_shake_camera(c.engine->world, itg_active_camera(c.engine->world), 0.2f, 1);
        itg_flash_camera(c.engine->world, itg_active_camera(c.engine->world), ITG_WHITE, 1);
        itg_set_setting_number(c.app->desk.settings, "shake", round == 1, NULL);
        itg_set_setting_number(c.app->desk.settings, "flash", round == 2, NULL);
        itg_image image = couch_picture(&c);
        assert_int_equal(memcmp(itg_image_at(&image, 0, 0), itg_image_at(&calm, 0, 0), 64 * 36 * 4) != 0, round > 0);
        itg_image_free(&image);
    }
    itg_image_free(&calm);
    couch_close(&c);
}

TEST(one_camera_widens_to_keep_both_players_in_view) {
    couch c = couch_open(GAME, NULL, 64, 36);
    const itg_world *world = c.engine->world;
    virtual_pad pads[2];
    for (int i = 0; i < 2; i++) {
        couch_plug(&c, &pads[i], ITG_STYLE_XBOX);
        couch_tap(&c, &pads[i], ITG_PAD_X);
    }
    itg_node second = itg_find(world, ITG_NO_NODE, "player 2");
    itg_set_world_position(c.engine->world, second, itg_v3(24, 5, 0));
    couch_play(&c, 90);

    itg_view view = itg_camera_screen_view(world, itg_active_camera(world));
    assert_true(view.height > 15 && view.height <= 24);
    assert_near(view.position.x, 12, 0.5);
    couch_close(&c);
}

TEST(a_menu_script_changes_settings_and_hears_who_joins) {
    couch c = couch_open(GAME, NULL, 64, 36);
    itg_app_lend_desk(c.app, c.engine->world);
    provide_text(c.engine, "menu.lua",
                 "local menu = {}\n"
                 "function menu:start()\n"
                 "  assert(itg.player_setting('game.joined', 0) == 0 and itg.input.device() == 'keyboard')\n"
                 "  assert(itg.input.actions()[1] == '-move_x' and not pcall(itg.set_player_setting, 'shake', 2))\n"
                 "  assert(select(2, itg.input.rebind('jump', 'key2:j')) == nil)\n"
                 "  assert(itg.input.controls('jump', 'second_keys')[1] == 'key2:j')\n"
                 "end\n"
                 "function menu:player_joined(player) itg.set_player_setting('game.joined', player) end\n"
                 "return menu\n");
    test_spawn(c.engine, ITG_NO_NODE, "{'script': {'file': 'menu.lua'}}");
    couch_play(&c, 2);
    couch_key(ITG_KEY_J, true);
    couch_play(&c, 2);
    assert_near(itg_setting_number(c.app->desk.settings, "game.joined", 0), 2, 0);
    couch_close(&c);
}
