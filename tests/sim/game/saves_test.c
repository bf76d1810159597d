/* Slots, through a headless loop that keeps them in a folder of the test's own. */
#include "core/base/file.h"
#include "core/base/process.h"
#include "core/base/user_folder.h"
#include "integral/saves.h"
#include "runtime/app/app.h"
#include "runtime/app/launch.h"
#include "runtime/script/tool.h"
#include "sim/game/playback.h"
#include "sim/game/recording.h"
#include "support/engine.h"

#include <locale.h>

#define CHEST "'00000000000000c1'"
#define GEM "'00000000000000a1': {'name': 'gem', 'position': [5, 1], 'persistent': {}}"
#define LID "'00000000000000c2': {'name': 'lid', 'parent': " CHEST "}"
#define LOCK "'00000000000000c3': {'name': 'lock', 'parent': " CHEST "}"
#define CHEST_AT(x)                                                                                                    \
    CHEST ": {'name': 'chest', 'position': [" #x ", 1], 'persistent': {}, 'script': {'file': 'chest.lua'}}"
#define ROOM(id, name, x)                                                                                              \
    "'00000000000000" id "': {'name': '" name "', 'position': [" #x ", 5], 'room': {'size': [20, 10]}}"
#define HOME_NODES GEM ", " CHEST_AT(8) ", " LID ", " LOCK ", " ROOM("d1", "hall", 10)

typedef struct {
    itg_engine *engine;
    itg_app *app;
    itg_tool *tool;
} session;

static void write_json(const char *folder, const char *name, const char *format, const char *part) {
    char text[2048];
    snprintf(text, sizeof text, format, part);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    test_write(folder, name, text);
}

static void write_sector(const char *folder, const char *name, const char *nodes) {
    write_json(folder, itg_path_join("levels/main/sectors", name).text, "{'format': 1, 'nodes': {%s}}", nodes);
}

/* Two sectors far apart, and a new folder for the user's data. */
static itg_path make_game(void) {
    itg_path folder = test_folder();
    setenv("XDG_DATA_HOME", itg_path_join(test_folder().text, "тест/洞窟 1").text, 1);
    write_json(folder.text, "game.json", "{'format': 1, 'name': 'Quest'%s}", "");
    write_json(folder.text, "levels/main/level.json", "{'format': 1, 'zones': {'land': {'sectors': {%s}}}}",
               "'common': {}, 'home': {'position': [0, 0], 'size': [40, 20]}, "
               "'far': {'position': [1000, 0], 'size': [40, 20]}");
    write_sector(folder.text, "common.json", "'00000000000000f1': {'name': 'player', 'position': [2, 2]}");
    write_sector(folder.text, "home.json", HOME_NODES);
    write_sector(folder.text, "far.json", ROOM("d2", "crypt", 1010));
    test_write(folder.text, "chest.lua", "return { props = { coins = 5, weight = 1 } }");
    test_write(folder.text, "kinds.lua",
               "local Bag = {}\nBag.__index = Bag\nfunction Bag:count() return #self end\n"
               "return { Bag = Bag, SWORD = { damage = 3 } }");
    return folder;
}

static session open_session(itg_path folder, bool on_disk) {
    itg_error error;
    session s = {test_engine(folder.text)};
    s.app = itg_app_new(s.engine, (itg_app_def){.headless = true, .keeps_saves = on_disk}, &error);
    assert_ok(s.app, error);
    s.tool = itg_tool_new(s.engine, itg_app_tool_host(s.app, stderr));
    return s;
}

static void close_session(session s) {
    itg_tool_free(s.tool);
    itg_app_free(s.app);
    itg_engine_close(s.engine);
}

static void run(session s, const char *code) {
    itg_error error;
    itg_buffer output = {0};
    assert_ok(itg_tool_evaluate(s.tool, code, &output, &error), error);
    itg_array_free(&output);
}

/* In a process of its own, so to speak. */
static void play(itg_path folder, const char *code) {
    session s = open_session(folder, true);
    run(s, "function load(slot) assert(itg.saves.load(slot)) itg.step(2) end "
           "function save(slot) itg.saves.save(slot) itg.step() end "
           "function go(x) itg.find('player'):teleport{ x, 2 } itg.step(130) end");
    run(s, code);
    close_session(s);
}

static itg_path slot_path(const char *file) {
    return itg_path_join(itg_path_join(itg_user_folder("Quest").text, "saves").text, file);
}

static itg_buffer read_slot(const char *file) {
    itg_buffer text = {0};
    require(itg_file_read(slot_path(file).text, &text, NULL));
    return text;
}

#define PLAY_AT_HOME                                                                                                   \
    "itg.step() itg.find('gem'):destroy() itg.find('lock'):destroy() itg.find('lid').angle = 90 "                      \
    "itg.find('chest').behaviour.coins = 0 itg.progress.grant('dash') itg.state.gems = 1 "                             \
    "itg.spawn{ name = 'dropped', position = { 6, 1 }, persistent = {} } "
#define CHECK_HOME                                                                                                     \
    "assert(not itg.find('gem') and not itg.find('lock') and math.abs(itg.find('chest/lid').angle - 90) < 1e-3) "      \
    "assert(itg.find('chest').behaviour.coins == 0 and itg.find('dropped').position.x == 6) "                          \
    "assert(itg.progress.has('dash') and itg.state.gems == 1) "

TEST(a_slot_holds_what_persists_whether_it_is_live_or_dormant) {
    itg_path game = make_game();
    play(game, PLAY_AT_HOME "save('near') go(1010) assert(not itg.find('chest')) save('far')");
    play(game, "load('near') " CHECK_HOME "assert(#itg.places.seen() == 2)");
    play(game, "load('far') assert(itg.find('player').position.x == 1010 and itg.find('crypt')) "
               "assert(#itg.places.seen() == 4 and itg.saves.time_played() > 2) save('again')");
    play(game, "load('again') go(2) " CHECK_HOME);
    play(game, "local slots = itg.saves.list() assert(#slots == 3 and slots[1].name == 'again') "
               "assert(slots[1].summary == 'crypt' and slots[3].summary == 'hall' and #slots[1].date == 16) "
               "itg.saves.erase('far') itg.step() assert(#itg.saves.list() == 2 and not itg.saves.load('far'))");
}

TEST(saving_again_tells_of_what_has_changed_since) {
    itg_path folder = make_game();
    play(folder, PLAY_AT_HOME "go(1010) save('first') save('second') go(2) itg.find('chest').behaviour.coins = 3 "
                              "go(1010) save('third')");
    play(folder,
         "load('second') go(2) " CHECK_HOME "load('third') go(2) assert(itg.find('chest').behaviour.coins == 3)");
}

TEST(state_comes_back_exactly) {
    itg_path game = make_game();
    test_write(game.text, "fill.lua",
               "local kinds = require('kinds')\nreturn { start = function()\n"
               "itg.state.bag, itg.state.weapon = setmetatable({ 'rope' }, kinds.Bag), kinds.SWORD end }");
    play(game, "itg.spawn{ script = { file = 'fill.lua' } } local s, ring = itg.state, { node = 3 } "
               "s.a, s.b, s.list, s.only = ring, ring, { 1, 2.0, [10] = false, [0.5] = 'x' }, { node = 'abc' } "
               "ring.ring = ring "
               "s.third, s.huge, s.zero, s.endless, s.whole = 1 / 3, 1e19, -0.0, math.huge, math.mininteger "
               "s.bytes, s.place, s.hero = 'a\\0\\255', itg.vec(0.1, 2, 3), itg.find('player') save()");
    play(game, "itg.state.stale = true load() local s = itg.state assert(s.stale == nil and s.hero == nil) "
               "assert(s.a == s.b and s.a.ring == s.a and s.a.node == 3 and s.only.node == 'abc') "
               "assert(math.type(s.list[1]) == 'integer' and math.type(s.list[2]) == 'float') "
               "assert(s.list[10] == false and s.list[0.5] == 'x' and s.third == 1 / 3 and s.huge == 1e19) "
               "assert(1 / s.zero == -math.huge and s.endless == math.huge and s.whole == math.mininteger) "
               "assert(s.bytes == 'a\\0\\255' and s.place == itg.vec(0.1, 2, 3)) "
               "assert(s.bag:count() == 1 and s.weapon.damage == 3) local hash = itg.hash() "
               "itg.step(5) itg.rewind(5) assert(itg.hash() == hash)");
}

TEST(a_slot_survives_added_moved_and_removed_nodes) {
    itg_path game = make_game();
    play(game, PLAY_AT_HOME "save()");

    test_write(game.text, "chest.lua", "return { props = { coins = 7, weight = 2 } }");
    write_sector(game.text, "home.json", "'00000000000000a2': {'name': 'ruby', 'persistent': {}}");
    write_sector(game.text, "far.json",
                 GEM ", " CHEST_AT(1020) ", " LID ", " LOCK ", '00000000000000c4': {'name': 'hinge', 'parent': " CHEST
                                         "}");
    play(game, "load() assert(itg.find('ruby') and itg.find('dropped') and not itg.find('chest')) go(1010) "
               "local chest = itg.find('chest') assert(chest.position.x == 1020 and chest:find('hinge')) "
               "assert(chest.behaviour.coins == 0 and chest.behaviour.weight == 2) "
               "assert(not itg.find('gem') and not itg.find('lock') and itg.find('lid').angle > 89)");

    write_sector(game.text, "far.json", "");
    play(game, "load() go(1010) assert(not itg.find('chest') and not itg.find('lid') and itg.state.gems == 1)");
}

TEST(an_older_slot_is_migrated_and_a_later_one_refused) {
    itg_path game = make_game();
    play(game, "itg.state.gems = 4 save('old')");

    write_json(game.text, "game.json", "{'format': 1, 'name': 'Quest'%s}",
               ", 'saves': {'version': 3, 'migrate': 'm.lua'}");
    test_write(game.text, "m.lua",
               "return { migrate = function(save)\n"
               "save.state.coins, save.state.gems, save.state.from = save.state.gems * 10, nil, save.version\n"
               "save.level = 'gone' end }");
    play(game, "load('old') assert(itg.state.coins == 40 and itg.state.from == 1 and itg.level() == 'main') "
               "save('new') load('new') assert(itg.state.coins == 40)");

    write_json(game.text, "game.json", "{'format': 1, 'name': 'Quest'%s}", "");
    play(game, "local found, why = itg.saves.load('new') assert(not found and why:find('later version'))");
}

TEST(any_damage_falls_back_to_the_backup_and_says_so) {
    itg_path game = make_game();
    play(game, "itg.state.gems = 111 save() itg.state.gems = 222 save()");
    itg_buffer text = read_slot("auto.json");
    const char *check =
        "local found, why = itg.saves.load() itg.step() "
        "assert(found and why:find('backup') and itg.state.gems == 111 and itg.saves.list()[1].damaged)";

    strstr(text.items, "\"gems\": 222")[9] = '3';
    require(itg_file_write(slot_path("auto.json").text, text.items, (size_t)text.count, NULL));
    play(game, check);
    for (int size = 0; size < text.count - 2; size += 97) {
        require(itg_file_write(slot_path("auto.json").text, text.items, (size_t)size, NULL));
        play(game, check);
    }

    play(game, "itg.state.gems = 333 save()");
    require(itg_file_remove(slot_path("auto.json").text, NULL));
    play(game, check);
    itg_array_free(&text);
}

/* Puts `junk` in place of the nth value, counting down. */
static bool spoil(json_t *json, int *nth, json_t *junk) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (json, key, value)
        if ((*nth)-- == 0 ? json_object_set(json, key, junk) == 0 : spoil(value, nth, junk))
            return true;
    json_array_foreach (json, index, value)
        if ((*nth)-- == 0 ? json_array_set(json, index, junk) == 0 : spoil(value, nth, junk))
            return true;
    return false;
}

TEST(no_value_in_a_slot_can_stop_the_game) {
    itg_path game = make_game();
    play(game, PLAY_AT_HOME "itg.state.bag = { itg.vec(1, 2), 0.5, [true] = '\\255' } save()");
    json_t *whole = itg_json_load(slot_path("auto.json").text, NULL);
    json_t *junks = test_json("[null, -1, 1e300, '../x', [], {'table': 99}, {'node': [1, 1]}]");
    json_object_del(whole, "checksum");

    session s = open_session(game, true);
    run(s, "loads, refusals = 0, 0");
    bool spoilt = true;
    for (int trial = 0; spoilt; trial++) {
        json_t *slot = json_deep_copy(whole);
        spoilt = spoil(slot, &(int){trial / 3}, json_array_get(junks, (size_t)trial % json_array_size(junks)));
        json_dump_file(slot, slot_path("auto.json").text, 0);
        json_decref(slot);
        run(s, "if itg.saves.load() then loads = loads + 1 else refusals = refusals + 1 end "
               "itg.step(2) assert(itg.find('player'))");
    }
    run(s, "assert(loads > 20 and refusals > 20)");
    close_session(s);
    json_decref(whole);
    json_decref(junks);
}

TEST(a_failed_save_leaves_all_of_the_old_or_all_of_the_new_and_is_reported) {
    itg_path game = make_game();
    int failures = 0;
    for (int trial = 0, failed = true; failed; trial++, failures += failed) {
        play(game, "itg.state.a, itg.state.b = 1, 1 save()");
        session s = open_session(game, true);
        run(s, "itg.state.a, itg.state.b = 2, 2 itg.saves.save()");
        test_fail_disk(trial / 2 + 1, trial % 2);
        run(s, "itg.step()");
        failed = test_disk_failed();
        test_fail_disk(0, false);
        bool reported = itg_save_problem(s.engine->world) && s.engine->log.problems == 1;
        close_session(s);

        require(failed || !reported);
        play(game, reported ? "assert(select(2, itg.saves.load()) == nil) itg.step() assert(itg.state.a == itg.state.b)"
                            : "load() assert(itg.state.a == 2 and itg.state.b == 2)");
        require(reported || !failed || trial / 2 % 4 == 3); /* the last of each four only syncs the folder */
    }
    require(failures >= 12);
}

TEST(a_name_in_any_script_is_one_slot_and_none_leaves_the_folder) {
    itg_path game = make_game();
    play(game, "itg.state.n = 1 save('größe') itg.state.n = 2 save('größe')");
    play(game, "local slots = itg.saves.list() assert(#slots == 1 and slots[1].name == 'größe') "
               "load('größe') assert(itg.state.n == 2) "
               "for _, name in ipairs{ '', '..', '../x', '/tmp/x', 'a/b', 'a\\\\b', 'c:x', 'NUL', 'a\\0b', '\\255', "
               "('x'):rep(65) } do "
               "assert(not pcall(itg.saves.save, name) and not pcall(itg.saves.load, name) and not "
               "pcall(itg.saves.erase, name)) end");
    assert_contains(slot_path("größe.json").text, "тест/洞窟 1/integral/games/Quest/saves/größe.json");
    require(itg_is_file(slot_path("größe.json").text));
    assert_contains(itg_user_folder("../a/b.").text, "games/%2E.%2Fa%2Fb%2E");
}

/* Up to the date. */
static itg_buffer slot_with_fractions(void) {
    itg_path game = make_game();
    play(game, "itg.state.at = itg.vec(3 / 2, 9 / 4) itg.find('chest').position = itg.state.at save() "
               "load() assert(itg.find('chest').position == itg.state.at and itg.state.at.y == 9 / 4) save()");
    itg_buffer text = read_slot("auto.json");
    itg_buffer_truncate(&text, (int)(strstr(text.items, "\"date\"") - text.items));
    return text;
}

TEST(a_decimal_comma_changes_no_byte_of_a_slot) {
    itg_path folder = test_folder(), compiled = itg_path_join(folder.text, "de_DE");
    itg_run_program((const char *const[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", compiled.text, NULL});
    setenv("LOCPATH", folder.text, 1);
    bool german = setlocale(LC_NUMERIC, "de_DE");
    unsetenv("LOCPATH");
    if (!german)
        skip();

    itg_buffer with_commas = slot_with_fractions();
    setlocale(LC_NUMERIC, "C");
    itg_buffer plain = slot_with_fractions();
    assert_contains(plain.items, "[1.5, 2.25");
    assert_string_equal(with_commas.items, plain.items);
    itg_array_free(&plain);
    itg_array_free(&with_commas);
}

TEST(a_new_game_forgets_everything_and_its_map_shows_only_the_start) {
    itg_path game = make_game();
    test_write(game.text, "count.lua",
               "return { start = function() itg.state.starts = (itg.state.starts or 0) + 1 end,\n"
               "exit = function() itg.state.left = true end }");
    write_sector(game.text, "far.json",
                 ROOM("d2", "crypt", 1010) ", '00000000000000e1': {'script': {'file': 'count.lua'}}");
    play(game, "local first = itg.random(1 << 30) " PLAY_AT_HOME "go(1010) assert(itg.state.starts == 1) "
               "itg.saves.new_game() itg.step() assert(itg.random(1 << 30) == first) itg.step() "
               "assert(itg.find('gem') and itg.find('lock') and not itg.find('dropped') and not itg.find('crypt')) "
               "for key in pairs(itg.state) do error(key) end "
               "assert(not itg.progress.has('dash') and itg.saves.time_played() < 0.1) "
               "local seen = itg.places.seen() assert(#seen == 2) "
               "for _, place in ipairs(seen) do assert(place.sector == 'home') end");
}

TEST(slots_in_memory_touch_no_file) {
    session s = open_session(make_game(), false);
    run(s, "itg.state.n = 1 itg.saves.save('a') itg.step() itg.state.n = 2 "
           "assert(itg.saves.list()[1].name == 'a' and itg.saves.load('a')) itg.step() assert(itg.state.n == 1)");
    close_session(s);
    require(!itg_is_folder(itg_user_folder("Quest").text));
}

TEST(repeating_ticks_loads_what_was_loaded_and_writes_nothing_again) {
    itg_path game = make_game();
    test_write(game.text, "chest.lua",
               "return { update = function()\n"
               "if itg.tick() == 3 then itg.saves.load() elseif itg.tick() == 6 then itg.saves.save('copy') end end }");
    play(game, "itg.state.gems = 9 save()");

    itg_error error;
    itg_path file = itg_path_join(game.text, "run.replay");
    session s = open_session(game, true);
    run(s, "itg.step(10)");
    uint64_t hash = test_hash(s.engine->world);
    assert_ok(itg_save_recording(s.engine->game, (itg_recording_def){0}, file.text, &error), error);
    require(itg_is_file(slot_path("copy.json").text) && itg_file_remove(itg_user_folder("Quest").text, NULL));
    require(itg_game_seek(s.engine->game, 1, &error) && itg_game_seek(s.engine->game, 10, &error));
    require(test_hash(s.engine->world) == hash && itg_world_outbox(s.engine->world)->count == 0);
    run(s, "assert(itg.state.gems == 9)");
    close_session(s);

    itg_replay replay = {0};
    assert_ok(itg_replay_load(&replay, file.text, &error), error);
    itg_engine *engine = itg_open_replayed_game(game.text, NULL, (itg_game_def){0}, &replay, &error);
    assert_ok(engine, error);
    itg_playback *playback = itg_playback_new(engine, &replay, &error);
    assert_ok(playback && itg_playback_finish(playback, &error), error);
    require(test_hash(engine->world) == hash && !itg_is_folder(itg_user_folder("Quest").text));
    itg_playback_free(playback);
    itg_engine_close(engine);
    itg_replay_free(&replay);
}
