/* Whole processes on the loopback interface, each guest behind a bad line of its own. */
#include "support/pads.h"
#include "support/relay.h"
#include "support/replays.h"

#include "core/base/file.h"
#include "device/platform/platform.h"
#include "integral/interface.h"
#include "integral/network.h"
#include "integral/player_settings.h"
#include "integral/saves.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define RACE "tests/device/net/race"
#define PATIENCE 240.0 /* only keeps a broken test from hanging */

typedef struct {
    pid_t id; /* zero once it has ended */
    int status;
    itg_path home; /* holds its output, and is its user's data folder */
    itg_buffer out, err;
    test_relay relay;
} process;

/* The first is the host. */
typedef struct {
    process all[ITG_MAX_PLAYERS];
    bool noisy; /* whether junk is sent to the host as well */
} table;

static void launch(process *p, const char *game, const char *options) {
    const char *build = getenv("ITG_BUILD");
    itg_buffer command = {0};
    p->home = p->home.text[0] ? p->home : test_folder();
    itg_append_format(
        &command, "cd '%s' && XDG_DATA_HOME=$PWD exec '%s/integral' run '%s' --headless --hash %s >out 2>err",
        p->home.text, itg_file_absolute(build ? build : "build").text, itg_file_absolute(game).text, options);
    p->id = fork();
    if (p->id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", command.items, NULL);
        _exit(127);
    }
    require(p->id > 0);
    itg_array_free(&command);
}

static void host(table *t, const char *game, const char *options) {
    char all[256];
    snprintf(all, sizeof all, "--host 0 --bind 127.0.0.1 %s", options);
    launch(t->all, game, all);
}

static void join(table *t, int guest, const char *game, const char *options) {
    char all[256];
    t->all[guest].relay = test_relay_open((uint64_t)guest);
    snprintf(all, sizeof all, "--join 127.0.0.1:%d %s", t->all[guest].relay.port, options);
    launch(&t->all[guest], game, all);
}

static const char *out_of(process *p) {
    itg_file_read(itg_path_join(p->home.text, "out").text, &p->out, NULL);
    return itg_buffer_text(&p->out);
}

static const char *err_of(process *p) {
    itg_file_read(itg_path_join(p->home.text, "err").text, &p->err, NULL);
    return itg_buffer_text(&p->err);
}

static int number_after(const char *text, const char *words) {
    const char *at = strstr(text, words);
    return at && strchr(at, '\n') ? (int)strtol(at + strlen(words), NULL, 10) : 0;
}

static void make_noise(test_relay *relay) {
    char junk[6000];
    size_t size = (size_t)itg_random_below(&relay->random, itg_random_below(&relay->random, 4) ? 64 : sizeof junk);
    for (size_t i = 0; i < size; i++)
        junk[i] = (char)itg_random_bits(&relay->random);
    test_relay_inject(relay, junk, size);
}

static void pump(table *t, double since) {
    if (itg_clock() > since + PATIENCE)
        test_fail("the test has hung; the host says: %s", err_of(t->all));
    for (process *p = t->all; p < t->all + ITG_MAX_PLAYERS; p++) {
        if (p->id && waitpid(p->id, &p->status, WNOHANG) == p->id)
            p->id = 0;
        if (!p->relay.port)
            continue;
        if (!p->relay.host_port && t->all[0].id)
            p->relay.host_port = number_after(err_of(t->all), "Hosting on port ");
        test_relay_pump(&p->relay);
        for (int i = 0; t->noisy && t->all[0].id && i < 4; i++)
            make_noise(&p->relay);
    }
    itg_sleep(0.002);
}

#define pump_until(t, condition)                                                                                       \
    for (double since = itg_clock(); !(condition);)                                                                    \
    pump(t, since)

static void expect_exit(table *t, int player, int status) {
    process *p = &t->all[player];
    pump_until(t, !p->id);
    if (!WIFEXITED(p->status) || WEXITSTATUS(p->status) != status)
        test_fail("process %d ended with %#x, and said: %s", player, p->status, err_of(p));
}

static void clear(process *p) {
    if (p->relay.port)
        test_relay_close(&p->relay);
    itg_array_free(&p->out);
    itg_array_free(&p->err);
    *p = (process){0};
}

static void clear_all(table *t) {
    for (int i = 0; i < ITG_MAX_PLAYERS; i++)
        clear(&t->all[i]);
}

static int files_named(const char *folder, const char *part) {
    int count = 0;
    itg_file_list files = itg_folder_list(folder);
    itg_each (path, &files)
        count += strstr(*path, part) != NULL;
    itg_file_list_free(&files);
    return count;
}

TEST(three_players_roll_back_across_a_sector_and_a_save_and_end_on_one_hash) {
    table t = {0};
    join(&t, 1, RACE, "--monkey 2 --ticks 300 --password open-sesame --record run.replay");
    pump_until(&t, t.all[1].relay.overheard.count > 0); /* it is calling before anyone is there */
    host(&t, RACE, "--monkey 1 --ticks 300 --password open-sesame --players 3 --param save=140 --param load=200");
    join(&t, 2, RACE, "--monkey 3 --ticks 300 --password open-sesame");
    for (int player = 0; player < 3; player++) {
        expect_exit(&t, player, 0);
        assert_in_range(number_after(err_of(&t.all[player]), ", with "), 3, 300);
    }
    for (process *guest = t.all + 1; guest <= t.all + 2; guest++) {
        assert_string_equal(out_of(guest), out_of(t.all));
        assert_true(guest->relay.dropped > 0);
        for (int at = 0; at + 6 <= guest->relay.overheard.count; at++)
            require(memcmp(guest->relay.overheard.items + at, "sesame", 6) != 0);
    }
    assert_contains(out_of(t.all), "playing 123-");
    assert_contains(out_of(t.all), "enters second");
    assert_contains(out_of(t.all), "loaded what was saved at 140");
    assert_contains(out_of(t.all), "\ntick 300 hash ");

    char options[ITG_PATH_MAX + 32];
    snprintf(options, sizeof options, "--replay '%s/run.replay'", t.all[1].home.text);
    launch(&t.all[3], RACE, options);
    expect_exit(&t, 3, 0);
    assert_string_equal(out_of(&t.all[3]), out_of(t.all));
    clear_all(&t);
}

TEST(a_slot_that_only_the_host_has_is_loaded_by_all_and_saved_by_the_host_alone) {
    table t = {0};
    launch(t.all, RACE, "--ticks 12 --param save=10");
    expect_exit(&t, 0, 0);
    host(&t, RACE, "--ticks 60 --param load=5 --param save=30");
    join(&t, 1, RACE, "--ticks 60");
    expect_exit(&t, 0, 0);
    expect_exit(&t, 1, 0);
    assert_contains(out_of(t.all), "loaded what was saved at 10");
    assert_string_equal(out_of(&t.all[1]), out_of(t.all));
    assert_int_equal(files_named(t.all[0].home.text, "race-slot"), 2); /* with its backup */
    assert_int_equal(files_named(t.all[1].home.text, "race-slot"), 0);
    clear_all(&t);
}

TEST(the_wrong_are_turned_away_junk_is_dropped_and_all_quit_on_one_tick) {
    itg_path other = test_copy_game(RACE);
    test_write(other.text, "judge.lua", "return {}");
    table t = {.noisy = true};
    host(&t, RACE, "--password sesame --param quit=70");
    join(&t, 1, RACE, "--password guess");
    join(&t, 2, other.text, "--password sesame");
    expect_exit(&t, 1, 1);
    assert_contains(err_of(&t.all[1]), "the password is wrong");
    expect_exit(&t, 2, 1);
    assert_contains(err_of(&t.all[2]), "judge.lua differs");
    assert_string_equal(out_of(&t.all[2]), "");

    join(&t, 3, RACE, "--password sesame");
    expect_exit(&t, 0, 7);
    expect_exit(&t, 3, 7);
    assert_contains(out_of(t.all), "tick 71 hash ");
    assert_string_equal(out_of(&t.all[3]), out_of(t.all));
    clear_all(&t);
}

TEST(the_others_finish_when_a_guest_is_killed) {
    table t = {0};
    host(&t, RACE, "--monkey 1 --players 3 --ticks 400");
    join(&t, 1, RACE, "--monkey 2 --ticks 400");
    join(&t, 2, RACE, "--ticks 400");
    pump_until(&t, strstr(out_of(&t.all[2]), "jumps"));
    kill(t.all[2].id, SIGKILL);
    expect_exit(&t, 0, 0);
    expect_exit(&t, 1, 0);
    assert_contains(err_of(t.all), "has stopped answering");
    assert_contains(out_of(t.all), "tick 400 hash ");
    assert_string_equal(out_of(&t.all[1]), out_of(t.all));
    pump_until(&t, !t.all[2].id);
    clear_all(&t);
}

TEST(a_script_that_fails_does_so_for_everyone) {
    itg_path game = test_copy_game(RACE);
    table t = {0};
    host(&t, game.text, "--param fail=40");
    join(&t, 1, game.text, "");
    for (int player = 0; player < 2; player++) {
        expect_exit(&t, player, 1);
        assert_contains(err_of(&t.all[player]), "the judge fails");
    }
    clear_all(&t);
}

/* A sector is read when a player comes near, so one that changes after joining goes unnoticed until then. */
TEST(a_divergence_writes_a_replay) {
    itg_path games[] = {test_copy_game(RACE), test_copy_game(RACE)};
    table t = {0};
    host(&t, games[0].text, "--ticks 200");
    pump_until(&t, strstr(err_of(t.all), "Hosting"));
    test_write(games[0].text, "levels/main/sectors/second.json", "{\"format\": 1, \"nodes\": {}}");
    join(&t, 1, games[1].text, "--ticks 200");
    for (int player = 0; player < 2; player++) {
        expect_exit(&t, player, 1);
        assert_contains(err_of(&t.all[player]), "has diverged by tick");
        assert_int_equal(files_named(itg_path_join(games[player].text, ".integral/reports").text, "divergence"), 1);
    }
    clear_all(&t);
}

/* ---- From the title screen ---- */

/* Its form for hosting keeps to the loopback interface, and takes a free port. */
static itg_path race_with_menus(void) {
    itg_path game = test_copy_game(RACE);
    test_write(game.text, "game.json",
               "{\"format\": 1, \"name\": \"Race\", \"menus\": "
               "{\"title\": true, \"saves\": true, \"network\": true}}");
    itg_buffer form = {0}, changed = {0};
    require(itg_file_read("data/engine/screens/network.lua", &form, NULL));
    const char *at = strstr(form.items, "port = port,");
    require(at);
    itg_append_format(&changed, "%.*sport = 0, bind = '127.0.0.1',%s", (int)(at - form.items), form.items,
                      at + strlen("port = port,"));
    test_write(game.text, "engine/screens/network.lua", changed.items);
    itg_array_free(&form);
    itg_array_free(&changed);
    return game;
}

static void press(couch *c, const char *name) {
    itg_world *menus = itg_app_menus(c->app);
    itg_node node = itg_find(menus, ITG_NO_NODE, name);
    const itg_button *button;
    for (int step = 0; (button = itg_get(menus, node, &itg_button_type)) && step < 40; step++) {
        itg_key key = button->focused ? ITG_KEY_ENTER : step % 4 == 3 ? ITG_KEY_LEFT : ITG_KEY_DOWN;
        for (int down = 1; down >= 0; down--) {
            couch_key(key, down);
            couch_play(c, 2);
        }
    }
    require(node.slot && !button);
}

#define play_until(c, t, condition) pump_until(t, (couch_play(c, 1), (condition)))

TEST(a_game_is_hosted_from_the_title_screen_and_its_menus_reach_the_guest) {
    table t = {0};
    itg_path game = race_with_menus(), home = test_folder();
    couch c = couch_open(game.text, home.text, 160, 90);
    couch_play(&c, 30);
    itg_world *menus = itg_app_menus(c.app);
    assert_false(itg_network_available(c.engine->world));
    press(&c, "host");
    press(&c, "go");
    assert_int_equal(itg_network_status_of(menus).state, ITG_NETWORK_WAITING);

    join(&t, 1, game.text, "--ticks 200");
    t.all[1].relay.host_port = (int)strtol(itg_network_status_of(menus).message + strlen("Hosting on port "), NULL, 10);
    play_until(&c, &t, itg_network_status_of(menus).state == ITG_NETWORK_PLAYING);
    assert_int_equal(itg_game_now(c.engine->game), 0);
    play_until(&c, &t, itg_game_now(c.engine->game) >= 20);
    assert_false(itg_active_menu(menus, 1).slot || itg_at_title(c.engine->world));
    assert_true(itg_save_game(menus, "race-slot", NULL));
    play_until(&c, &t, !t.all[1].id);
    expect_exit(&t, 1, 0);
    assert_contains(out_of(&t.all[1]), "saving");
    assert_int_equal(files_named(home.text, "race-slot"), 1);

    itg_network_leave(menus);
    int64_t left_at = itg_game_now(c.engine->game);
    couch_play(&c, 5);
    assert_int_equal(itg_game_now(c.engine->game), left_at + 5);
    couch_close(&c);
    clear_all(&t);
}

TEST(a_game_is_joined_from_the_title_screen) {
    table t = {0};
    itg_path game = race_with_menus();
    couch c = couch_open(game.text, test_folder().text, 160, 90);
    host(&t, game.text, "--monkey 1 --ticks 100");
    pump_until(&t, number_after(err_of(t.all), "Hosting on port "));

    char address[32];
    itg_world *menus = itg_app_menus(c.app);
    snprintf(address, sizeof address, "127.0.0.1:%d", number_after(err_of(t.all), "Hosting on port "));
    require(itg_set_setting_text(itg_service(menus, ITG_PLAYER_SETTINGS), "game.last_host", address, NULL));
    couch_play(&c, 30);
    press(&c, "join");
    press(&c, "go");
    play_until(&c, &t, !t.all[0].id);
    expect_exit(&t, 0, 0);
    assert_contains(out_of(t.all), "playing 12--");
    assert_int_equal(itg_network_status_of(menus).player, 2);
    assert_false(itg_active_menu(menus, 1).slot);
    couch_close(&c);
    clear_all(&t);
}
