#include "support/document.h"
#include "support/replays.h"

#include "core/base/hash.h"
#include "integral/history.h"
#include "runtime/api/standard.h"
#include "sim/document/journal.h"
#include "sim/physics/dynamics/dynamics.h"
#include "sim/places/places.h"

#define GAME "tests/sim/game/yard"

static void play(itg_engine *engine, itg_random *random, int ticks) {
    itg_error error;
    itg_input input = {.view_size = {640, (float)(300 + itg_random_below(random, 2))}};
    input.players[0].actions[0] = itg_random_range(random, -1, 1);
    input.players[0].actions[2] = (float)itg_random_below(random, 2);
    input.players[1] =
        (itg_player_input){.actions = {-0.5f}, .pointer = {itg_random_range(random, 0, 99), 3}, .text = "é"};
    input.joined = (uint32_t)itg_random_below(random, 2) << 1;
    for (int i = 0; i < ticks; i++)
        assert_ok(itg_game_tick(engine->game, &input, &error), error);
    itg_engine_sync(engine);
}

static itg_id id_of(const itg_engine *engine, const char *name) {
    return itg_node_id(engine->world, itg_find(engine->world, ITG_NO_NODE, name));
}

static void write_pace(const char *folder, int pace) {
    char text[64];
    snprintf(text, sizeof text, "return { pace = %d }%*s", pace, pace, "");
    test_write(folder, "tuning.lua", text);
}

static void edit(itg_engine *engine, itg_random *random) {
    itg_error error;
    int choice = itg_random_below(random, 8);
    if (choice == 0) {
        test_add(engine, 0, "{'position': [%d, 4], 'box_collider': {}, 'body': {}}", itg_random_below(random, 9) - 4);
    } else if (choice == 1) {
        test_set(engine, id_of(engine, "floor"), "box_collider.friction", itg_random_below(random, 2) ? "0.1" : "0.9");
    } else if (choice == 2) {
        itg_document_undo(engine->document);
    } else if (choice == 3) {
        itg_document_redo(engine->document);
    } else if (choice == 4) {
        write_pace(itg_library_folder(engine->library), 1 + itg_random_below(random, 9));
    } else if (choice == 5) {
        itg_game_respawn(engine->game, id_of(engine, "player"));
    } else if (choice == 6) {
        json_t *actions = test_json("{'%s': [], 'move_x': [], 'jump': []}", itg_random_below(random, 2) ? "a" : "b");
        assert_ok(itg_document_set_setting(engine->document, "actions", actions, &error), error);
        json_decref(actions);
    } else {
        assert_ok(itg_document_save(engine->document, &error), error);
    }
    itg_engine_poll(engine);
}

static void meddle(itg_engine *engine, itg_random *random) {
    itg_error error;
    int choice = itg_random_below(random, 20);
    int64_t last = itg_game_last_tick(engine->game), back = itg_random_below(random, 40);
    if (choice < 8)
        play(engine, random, 1 + itg_random_below(random, 20));
    else if (choice < 14)
        edit(engine, random);
    else if (choice < 16)
        assert_ok(itg_game_seek(engine->game, last > back ? last - back : 0, &error), error);
    else if (choice < 18)
        test_step(engine, 10);
    else if (choice < 19)
        test_replays_alike(engine);
    else if (back < 10)
        assert_ok(itg_game_load_level(engine->game, "main", &error), error);
    else
        itg_game_bring(engine->game, itg_find(engine->world, ITG_NO_NODE, "player"), itg_v3((float)back, 2, 0.5f));
}

TEST(play_edits_undo_reloads_saves_and_rewinds_replay_without_divergence) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        itg_random random = {seed};
        itg_engine *engine = test_recorded_engine(test_copy_game(GAME).text, NULL);
        for (int i = 0; i < 100; i++)
            meddle(engine, &random);
        test_replays_alike(engine);
        itg_engine_close(engine);
    }
}

TEST(what_the_editor_looks_at_is_replayed) {
    itg_engine *engine = test_recorded_engine("games/ember", NULL);
    test_step(engine, 3);
    const itg_atlas *atlas = itg_world_atlas(engine->world);
    const itg_sector *far = NULL;
    itg_each (sector, &atlas->sectors) {
        bool live = false;
        itg_each (each, itg_sectors_of(engine->world))
            live |= each->name == itg_name(itg_sector_name(atlas, sector));
        far = !live && sector->kind == ITG_BOUNDED_SECTOR ? sector : far;
    }
    require(far);
    itg_game_watch_sectors(engine->game, &far, 1);
    test_step(engine, 3);
    assert_int_equal(itg_first_outside_write(engine->game), -1);
    test_replays_alike(engine);
    itg_engine_close(engine);
}

/* Plays it in the folder as that now is, and returns what is said of it. */
static itg_error verdict_on(const char *folder, const itg_replay *replay) {
    itg_error error, verdict = {""};
    itg_engine *engine = test_recorded_engine(folder, replay);
    itg_playback *playback = itg_playback_new(engine, replay, &error);
    assert_ok(playback && itg_playback_finish(playback, &error), error);
    itg_playback_agrees(playback, &verdict);
    itg_playback_free(playback);
    itg_engine_close(engine);
    return verdict;
}

static itg_replay record_in(const char *folder) {
    itg_engine *engine = test_recorded_engine(folder, NULL);
    test_step(engine, 25);
    play(engine, &(itg_random){5}, 30);
    itg_replay replay = test_record(engine);
    itg_engine_close(engine);
    return replay;
}

TEST(other_content_is_named_with_the_first_tick_and_field_that_differ) {
    itg_path folder = test_copy_game(GAME);
    itg_replay replay = record_in(folder.text);
    write_pace(folder.text, 7);

    itg_buffer lines = {0};
    assert_int_equal(itg_replay_differences(&replay, folder.text, &lines), 1);
    assert_string_equal(lines.items, "\n  tuning.lua has changed");
    itg_error verdict = verdict_on(folder.text, &replay);
    assert_contains(verdict.message, "at tick 26. At tick 26 these differ:\n  node 'player'");
    assert_contains(verdict.message, "mover.velocity");
    itg_array_free(&lines);
    itg_replay_free(&replay);
}

TEST(actions_are_found_by_name) {
    itg_path folder = test_copy_game(GAME);
    itg_replay replay = record_in(folder.text);
    test_write(folder.text, "game.json", "{\"format\": 1, \"actions\": {\"new\": [], \"jump\": [], \"move_x\": []}}");
    assert_string_equal(verdict_on(folder.text, &replay).message, "");
    itg_replay_free(&replay);
}

TEST(a_write_from_outside_is_owned_up_to) {
    itg_engine *engine = test_recorded_engine(GAME, NULL);
    test_step(engine, 7);
    itg_set_position(engine->world, itg_find(engine->world, ITG_NO_NODE, "player"), itg_v3(3, 3, 0));
    test_step(engine, 7);
    assert_int_equal(itg_first_outside_write(engine->game), 7);

    itg_replay replay = test_record(engine);
    assert_contains(verdict_on(GAME, &replay).message, "at tick 8, after a write at tick 7 that a replay cannot carry");
    itg_replay_free(&replay);
    itg_engine_close(engine);
}

TEST(a_game_opened_for_a_replay_cannot_be_saved) {
    itg_error error;
    itg_path folder = test_copy_game(GAME);
    itg_replay replay = record_in(folder.text);
    itg_engine *engine = test_recorded_engine(folder.text, &replay);
    itg_document_keep_recovery(engine->document);
    test_add(engine, 0, "{}");
    assert_false(itg_document_save(engine->document, &error));
    assert_contains(error.message, "a replay is open");
    assert_false(itg_is_folder(itg_path_join(folder.text, ".integral").text));
    itg_engine_close(engine);
    itg_replay_free(&replay);
}

/* ---- Facts ---- */

static bool count_up(void *asked, const char *name, itg_buffer *out) {
    itg_append_format(out, "%s %d", name, ++*(int *)asked);
    return *(int *)asked % 3 != 0;
}

static void name_after_a_fact(itg_world *world, void *state, float dt) {
    (void)state, (void)dt;
    itg_bytes answer;
    itg_fact(world, "slot/1", &answer); /* asking twice in a tick must not ask the source twice */
    bool known = itg_fact(world, "slot/1", &answer);
    itg_set_name(world, itg_first_child(world, ITG_NO_NODE), known ? answer.data : "none");
}

static itg_engine *open_asking(const itg_replay *replay) {
    static const itg_system asking = {.name = "asking", .step = name_after_a_fact};
    itg_registry *registry = itg_standard_registry();
    itg_register_system(registry, &asking);
    return itg_engine_open((itg_engine_def){GAME, registry, .game = {.census_interval = 1}, .replay = replay}, NULL);
}

static const char *first_name(const itg_engine *engine) {
    return itg_node_name(engine->world, itg_first_child(engine->world, ITG_NO_NODE));
}

TEST(a_fact_is_asked_once_and_comes_back_in_seeks_and_replays) {
    itg_error error;
    int asked = 0;
    itg_engine *engine = open_asking(NULL);
    itg_game_set_facts(engine->game, (itg_fact_source){count_up, &asked});
    test_step(engine, 10);
    itg_replay replay = test_record(engine);
    assert_ok(itg_game_seek(engine->game, 6, &error), error);
    assert_string_equal(first_name(engine), "none");
    test_step(engine, 1);
    assert_string_equal(first_name(engine), "slot/1 7");
    assert_int_equal(asked, 10);

    itg_engine *other = open_asking(&replay);
    itg_playback *playback = itg_playback_new(other, &replay, &error);
    assert_ok(itg_playback_finish(playback, &error) && itg_playback_agrees(playback, &error), error);
    assert_string_equal(first_name(other), "slot/1 10");
    itg_playback_free(playback);
    itg_engine_close(other);
    itg_engine_close(engine);
    itg_replay_free(&replay);
}

/* ---- The same game by other roads ---- */

static void expect_the_same_hashes(const char *game, int ticks, void (*disturb)(itg_engine *engine)) {
    itg_engine *plain = test_engine(game), *disturbed = test_engine(game);
    for (int tick = 0; tick < ticks; tick++) {
        disturb(disturbed);
        play(plain, &(itg_random){(uint64_t)tick / 20}, 1);
        play(disturbed, &(itg_random){(uint64_t)tick / 20}, 1);
        assert_int_equal(test_hash(plain->world), test_hash(disturbed->world));
    }
    itg_engine_close(plain);
    itg_engine_close(disturbed);
}

/* The very same bytes would be no reload at all, so it goes by way of a comment. */
static void reload_the_hero(itg_engine *engine) {
    const char *path = "scripts/hero.lua";
    itg_buffer text = {0};
    itg_append_text(&text, itg_text(engine->world, itg_library_first(engine->library, path, NULL)));
    int size = text.count, patches = itg_document_journal(engine->document)->count;
    itg_append_text(&text, "-- changed");
    for (int i = 0; i < 2; i++) {
        itg_library_provide(engine->library, path, text.items, (size_t)(i == 0 ? text.count : size));
        itg_engine_poll(engine);
    }
    assert_int_equal(itg_document_journal(engine->document)->count, patches + 2);
    assert_int_equal(engine->log.problems, 0);
    itg_array_free(&text);
}

TEST(reloading_unchanged_scripts_on_every_tick_changes_no_hash) {
    expect_the_same_hashes("templates/2d", 200, reload_the_hero);
    expect_the_same_hashes("games/ember", 60, reload_the_hero);
}

static void solve_one_at_a_time(itg_engine *engine) {
    itg_dynamics_use_width(engine->world, ITG_SCALAR);
}

TEST(scalar_and_vector_solvers_give_the_same_hash_on_every_tick) {
    expect_the_same_hashes(GAME, 300, solve_one_at_a_time);
    expect_the_same_hashes("games/ember", 300, solve_one_at_a_time);
}

static void note_hash(itg_world *world, void *hashes) {
    ((uint64_t *)hashes)[itg_world_tick(world)] = test_hash(world);
}

TEST(a_scout_retraces_history_and_leaves_it_alone) {
    itg_error error;
    uint64_t lived[101] = {0}, retraced[101] = {0};
    itg_engine *engine = test_engine(GAME);
    for (int tick = 1; tick <= 100; tick++) {
        play(engine, &(itg_random){(uint64_t)tick / 9}, 1);
        if (tick == 40)
            test_add(engine, 0, "{'position': [1, 4], 'box_collider': {}, 'body': {}}");
        if (tick == 70)
            test_spawn(engine, ITG_NO_NODE, "{'name': 'from outside'}");
        lived[tick] = tick >= 30 ? test_hash(engine->world) : 0;
    }

    itg_game *scout = itg_game_new(engine->document, (itg_game_def){0}, &error);
    assert_ok(itg_game_retrace(scout, engine->game, 30, note_hash, retraced, &error), error);
    assert_memory_equal(lived, retraced, sizeof lived);
    assert_int_equal(test_hash(engine->world), lived[100]);
    itg_game_free(scout);
    itg_engine_close(engine);
}
