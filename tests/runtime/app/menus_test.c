/* The ready screens over a copy of the 2D template, worked as a player would. */
#include "core/base/file.h"
#include "core/base/user_folder.h"
#include "integral/interface.h"
#include "integral/saves.h"
#include "runtime/app/launch.h"
#include "runtime/app/state.h"
#include "sim/content/camera.h"
#include "sim/game/recording.h"
#include "sim/places/entity.h"
#include "support/pads.h"

#define EVERYTHING "{'title': true, 'saves': true, 'tagline': 'A tale of two ledges'}"

static itg_path make_game(const char *menus) {
    itg_path folder = test_folder();
    itg_buffer text = {0};
    itg_file_list files = itg_folder_list("templates/2d");
    itg_each (file, &files) {
        require(itg_file_read(itg_path_join("templates/2d", *file).text, &text, NULL));
        test_write(folder.text, *file, text.items);
    }
    itg_file_list_free(&files);
    itg_array_free(&text);

    json_t *settings = itg_json_load("templates/2d/game.json", NULL);
    json_object_set_new(settings, "menus", test_json("%s", menus));
    json_dump_file(settings, itg_path_join(folder.text, "game.json").text, 0);
    json_decref(settings);
    return folder;
}

static const char *page(const couch *c) {
    itg_world *menus = itg_app_menus(c->app);
    return itg_node_name(menus, itg_active_menu(menus, 1));
}

static itg_button *control(const couch *c, const char *name) {
    itg_world *menus = itg_app_menus(c->app);
    return itg_get(menus, itg_find(menus, ITG_NO_NODE, name), &itg_button_type);
}

static void reach(couch *c, virtual_pad *pad, const char *name) {
    require(control(c, name));
    for (int step = 0; step < 60 && !control(c, name)->focused; step++) {
        bool in_a_row = step >= 20 && step % 2;
        couch_tap(c, pad, !in_a_row ? ITG_PAD_DOWN : step < 40 ? ITG_PAD_LEFT : ITG_PAD_RIGHT);
    }
    require(control(c, name)->focused);
}

static void choose(couch *c, virtual_pad *pad, const char *name) {
    reach(c, pad, name);
    couch_tap(c, pad, ITG_PAD_A);
}

static void tap_key(couch *c, itg_key key) {
    couch_key(key, true);
    couch_play(c, 2);
    couch_key(key, false);
    couch_play(c, 2);
}

static itg_vec3 hero(const couch *c) {
    return itg_world_position(c->engine->world, itg_find(c->engine->world, ITG_NO_NODE, "player"));
}

static void walk(couch *c, virtual_pad *pad) {
    couch_push(c, pad, ITG_PAD_LEFT_X, 1);
    couch_play(c, 20);
    couch_push(c, pad, ITG_PAD_LEFT_X, 0);
    couch_play(c, 40);
}

static uint64_t hash_of_replay(const char *folder, const char *file) {
    itg_error error;
    itg_replay replay = {0};
    assert_ok(itg_replay_load(&replay, file, &error), error);
    itg_engine *engine = itg_open_replayed_game(folder, NULL, (itg_game_def){0}, &replay, &error);
    assert_ok(engine, error);
    itg_playback *playback = itg_playback_new(engine, &replay, &error);
    assert_ok(playback && itg_playback_finish(playback, &error), error);

    uint64_t hash = test_hash(engine->world);
    itg_playback_free(playback);
    itg_engine_close(engine);
    itg_replay_free(&replay);
    return hash;
}

TEST(a_pad_alone_goes_from_title_to_save_to_reload_and_it_all_replays) {
    itg_path game = make_game(EVERYTHING), home = test_folder(), replay = itg_path_join(home.text, "run.replay");
    virtual_pad pad;
    couch c = couch_open(game.text, home.text, 160, 90);
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    float start = hero(&c).x;
    walk(&c, &pad);
    assert_string_equal(page(&c), "title");
    require(itg_at_title(c.engine->world) && hero(&c).x == start && !control(&c, "continue"));

    choose(&c, &pad, "new_game");
    walk(&c, &pad);
    float saved = hero(&c).x;
    require(saved > start + 1 && !itg_at_title(c.engine->world));
    couch_tap(&c, &pad, ITG_PAD_START);
    choose(&c, &pad, "save");
    choose(&c, &pad, "slot 2");
    couch_tap(&c, &pad, ITG_PAD_B);
    choose(&c, &pad, "title");
    choose(&c, &pad, "yes");
    assert_string_equal(page(&c), "title");
    require(hero(&c).x == start);
    choose(&c, &pad, "load");
    choose(&c, &pad, "slot 2");
    assert_string_equal(page(&c), "");
    assert_near(hero(&c).x, saved, 1e-3);

    itg_error error;
    uint64_t hash = test_hash(c.engine->world);
    assert_ok(itg_save_recording(c.engine->game, (itg_recording_def){0}, replay.text, &error), error);
    couch_unplug(&c, &pad);
    couch_close(&c);
    require(hash_of_replay(game.text, replay.text) == hash);

    c = couch_open(game.text, home.text, 90, 160);
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    couch_play(&c, 2);
    choose(&c, &pad, "continue");
    assert_near(hero(&c).x, saved, 1e-3);
    couch_close(&c);
}

TEST(two_pads_play_ember_from_its_title_to_a_save_and_back) {
    itg_path home = test_folder();
    virtual_pad first, second;
    couch c = couch_open("games/ember", home.text, 64, 36);
    couch_plug(&c, &first, ITG_STYLE_XBOX);
    couch_play(&c, 2);
    choose(&c, &first, "new_game");
    couch_plug(&c, &second, ITG_STYLE_XBOX);
    couch_tap(&c, &second, ITG_PAD_A);
    float start = hero(&c).x;
    walk(&c, &first);
    float saved = hero(&c).x;
    require(saved > start + 1);
    assert_int_equal(itg_all(c.engine->world, &itg_player_type).count, 2);

    couch_tap(&c, &first, ITG_PAD_START);
    choose(&c, &first, "save");
    choose(&c, &first, "slot 1");
    couch_tap(&c, &first, ITG_PAD_B);
    choose(&c, &first, "title");
    choose(&c, &first, "yes");
    assert_near(hero(&c).x, start, 0.01);
    choose(&c, &first, "continue");
    assert_near(hero(&c).x, saved, 0.01);
    assert_int_equal(itg_all(c.engine->world, &itg_player_type).count, 2);

    couch_unplug(&c, &first);
    couch_unplug(&c, &second);
    couch_close(&c);
}

TEST(pausing_stops_the_ticks_and_the_press_that_resumes_is_no_jump) {
    virtual_pad pad;
    couch c = couch_open("templates/2d", test_folder().text, 160, 90);
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    couch_play(&c, 60);
    tap_key(&c, ITG_KEY_ESCAPE);
    int64_t tick = itg_game_now(c.engine->game);
    float ground = hero(&c).y;
    walk(&c, &pad);
    require(itg_game_now(c.engine->game) == tick && !control(&c, "save") && !control(&c, "title"));

    reach(&c, &pad, "resume");
    couch_push(&c, &pad, ITG_PAD_A, 1);
    couch_play(&c, 10);
    require(itg_game_now(c.engine->game) > tick && hero(&c).y == ground);

    tap_key(&c, ITG_KEY_ESCAPE);
    assert_string_equal(page(&c), "pause");
    tap_key(&c, ITG_KEY_ESCAPE);
    assert_string_equal(page(&c), "");
    couch_close(&c);
}

TEST(options_and_controls_change_the_players_settings) {
    virtual_pad pad;
    couch c = couch_open("templates/2d", test_folder().text, 160, 90);
    const itg_player_settings *settings = c.app->desk.settings;
    couch_plug(&c, &pad, ITG_STYLE_XBOX);
    couch_tap(&c, &pad, ITG_PAD_START);
    choose(&c, &pad, "options");
    reach(&c, &pad, "shake");
    couch_tap(&c, &pad, ITG_PAD_LEFT);
    assert_near(itg_setting_number(settings, "shake", 0), 0.95, 1e-5);

    choose(&c, &pad, "controls");
    choose(&c, &pad, "pad jump");
    couch_tap(&c, &pad, ITG_PAD_Y);
    assert_string_equal(itg_bound_control(settings, "jump", ITG_ON_PAD, 0).text, "pad:y");

    choose(&c, &pad, "keyboard jump");
    tap_key(&c, ITG_KEY_RIGHT);
    assert_string_equal(itg_bound_control(settings, "jump", ITG_ON_KEYBOARD, 0).text, "key:space");
    choose(&c, &pad, "swap");
    assert_string_equal(itg_bound_control(settings, "jump", ITG_ON_KEYBOARD, 0).text, "key:right");
    assert_string_equal(page(&c), "controls");
    couch_close(&c);
}

TEST(a_finger_works_the_title_in_a_tall_window) {
    couch c = couch_open(make_game(EVERYTHING).text, test_folder().text, 90, 160);
    itg_world *menus = itg_app_menus(c.app);
    couch_play(&c, 3);

    itg_rect at;
    itg_vec2 screen = itg_world_input(menus)->view_size;
    require(itg_widget_rect(menus, itg_find(menus, ITG_NO_NODE, "options"), &at) && at.width > screen.x / 2);
    for (finger_phase phase = FINGER_DOWN; phase <= FINGER_UP; phase++) {
        couch_finger(1, phase, (at.x + at.width / 2) / screen.x, (at.y + at.height / 2) / screen.y);
        couch_play(&c, 3);
    }
    assert_string_equal(page(&c), "options");
    couch_close(&c);
}

TEST(a_damaged_slot_is_told_of_on_the_screen) {
    itg_path game = make_game(EVERYTHING);
    couch c = couch_open(game.text, test_folder().text, 160, 90);
    couch_play(&c, 2);
    require(itg_save_game(c.engine->world, "behind the title", NULL));
    tap_key(&c, ITG_KEY_ENTER);
    for (int i = 0; i < 2; i++, couch_play(&c, 1))
        require(itg_save_game(c.engine->world, "1", NULL));
    require(itg_list_slots(c.engine->world, NULL, 0) == 1);
    test_write(itg_user_folder("New game").text, "saves/1.json", "{");

    itg_world *menus = itg_app_menus(c.app);
    require(itg_load_game(menus, "1", NULL));
    couch_play(&c, 4);
    const itg_label *toast =
        itg_get(menus, itg_first_child(menus, itg_find(menus, ITG_NO_NODE, "toast")), &itg_label_type);
    require(toast);
    assert_contains(itg_text(menus, toast->text), "damaged");
    couch_close(&c);
}

static void *create_editor(itg_app *app, bool open, itg_error *error) {
    (void)open, (void)error;
    return app;
}

static void destroy_editor(void *editor) {
    (void)editor;
}

static itg_editor_claims open_for_a_moment(void *app, double seconds) {
    (void)seconds;
    return (itg_editor_claims){.screen = itg_game_now(itg_app_engine(app)->game) == 5};
}

TEST(the_editor_leaves_nobody_behind_the_title) {
    static const itg_editor_hooks hooks = {
        .create = create_editor, .destroy = destroy_editor, .update = open_for_a_moment};
    couch c = {test_engine(make_game(EVERYTHING).text)};
    c.app = itg_app_new(c.engine, (itg_app_def){.headless = true, .menus = true, .editor = &hooks}, NULL);
    for (int frame = 0; frame < 10; frame++) {
        require(itg_app_frame(c.app));
        require(itg_at_title(c.engine->world) == (frame < 5));
    }
    assert_string_equal(page(&c), "");
    couch_close(&c);
}

TEST(an_error_in_a_menu_names_its_line_and_a_fix_is_taken_up) {
    itg_path game = make_game("{'script': 'own.lua'}");
    test_write(game.text, "own.lua", "return { update = function()\nerror('no menu') end }");
    couch c = couch_open(game.text, test_folder().text, 160, 90);
    while (!itg_app_error(c.app))
        itg_app_frame(c.app);
    assert_contains(itg_app_error(c.app), "own.lua:2: no menu");

    test_write(game.text, "own.lua", "return { update = function() itg.menus.hold('title') end }");
    for (double limit = itg_clock() + 60; !itg_at_title(c.engine->world); itg_sleep(0.02))
        require(itg_app_frame(c.app) && itg_clock() < limit);
    couch_close(&c);
}

static uint64_t hash_of_monkey(itg_path game, int seed, int *ticks_in_menus) {
    itg_engine *engine = test_engine(game.text);
    itg_app_def def = {.headless = true,
                       .limited = true,
                       .ticks = 2000,
                       .monkey = true,
                       .monkey_seed = seed,
                       .menus = true,
                       .keeps_saves = true};
    itg_app *app = itg_app_new(engine, def, NULL);
    for (*ticks_in_menus = 0; itg_app_frame(app);)
        *ticks_in_menus += app->desk.in_menu;
    if (itg_app_error(app))
        test_fail("%s", itg_app_error(app));
    require(itg_game_now(engine->game) == def.ticks);

    uint64_t hash = test_hash(engine->world);
    itg_app_free(app);
    itg_engine_close(engine);
    return hash;
}

TEST(a_monkey_works_the_menus_repeatably_and_still_plays) {
    itg_path game = make_game(EVERYTHING);
    setenv("XDG_DATA_HOME", test_folder().text, 1);
    for (int seed = 1, in_menus; seed <= 4; seed++) {
        require(hash_of_monkey(game, seed, &in_menus) == hash_of_monkey(game, seed, &in_menus));
        require(in_menus > 2 && in_menus < 1000);
    }
    require(!itg_is_folder(itg_user_folder("New game").text));
}
