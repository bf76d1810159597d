/* Small games with something planted in each. */
#include "tools/routes/routes.h"

#include "core/base/file.h"
#include "runtime/api/standard.h"
#include "sim/game/playback.h"
#include "support/engine.h"
#include "tools/routes/moves.h"

#include <stdio.h>

/* It jumps 2 m high and about 3.5 m far, and again in the air once it has `wings`. */
static const char hero[] =
    "local hero = {}\n"
    "function hero:update()\n"
    "  local mover = self.node.mover\n"
    "  local up = mover.velocity.y\n"
    "  self.spare = mover.grounded or self.spare\n"
    "  if itg.input.pressed('jump') and (mover.grounded or self.spare and itg.progress.has('wings')) then\n"
    "    up, self.spare = 11, mover.grounded\n"
    "  end\n"
    "  mover.velocity = { 5 * itg.input.value('move_x'), up, 0 }\n"
    "end\n"
    "return hero\n";

#define HERO                                                                                                           \
    "'name': 'player', 'position': [1, 0.6], 'box_collider': {'size': [0.6, 1, 1]}, "                                  \
    "'mover': {'plane': true, 'gravity_scale': 3}, 'script': {'file': 'hero.lua'}"

typedef struct {
    itg_path folder;
    itg_buffer nodes;
    int count;
} plan;

static void write_json(const plan *game, const char *path, const char *text) {
    char *copy = itg_copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write(game->folder.text, path, copy);
    itg_free(copy);
}

static plan begin(void) {
    plan game = {test_game()};
    test_write(game.folder.text, "hero.lua", hero);
    write_json(
        &game, "game.json",
        "{'format': 1, 'actions': {'move_x': ['key:right', '-key:left'], 'use': ['key:e'], 'jump': ['key:space']}}");
    return game;
}

static void node(plan *game, const char *members) {
    itg_append_format(&game->nodes, "%s'%016x': {%s}", game->nodes.count > 0 ? "," : "", ++game->count, members);
}

/* By its top left corner. */
static void block(plan *game, float x, float y, float width, float height, const char *more) {
    char members[256];
    snprintf(members, sizeof members, "'position': [%g, %g], 'box_collider': {'size': [%g, %g, 1]}%s", x + width / 2,
             y - height / 2, width, height, more);
    node(game, members);
}

static void end_sector(plan *game, const char *name) {
    char path[64];
    itg_buffer text = {0};
    snprintf(path, sizeof path, "levels/main/sectors/%s.json", name);
    itg_append_format(&text, "{'format': 1, 'nodes': {%s}}", itg_buffer_text(&game->nodes));
    write_json(game, path, text.items);
    itg_array_free(&text);
    itg_array_free(&game->nodes);
}

/* Walls at 0 and at `width`, and the hero. */
static void enclose(plan *game, float width) {
    node(game, HERO);
    block(game, -1, 20, 1, 30, "");
    block(game, width, 20, 1, 30, "");
}

static json_t *search_with(const plan *game, itg_routes_def def) {
    itg_error error;
    def.folder = game->folder.text;
    def.registry = itg_standard_registry;
    def.budget = def.budget ? def.budget : ITG_ROUTES_BUDGET;
    json_t *report = itg_find_routes(def, &error);
    assert_ok(report, error);
    return report;
}

static json_t *search(const plan *game) {
    return search_with(game, (itg_routes_def){.threads = 2, .effort = 1});
}

static void assert_says(const json_t *report, const char *part) {
    itg_buffer text = {0};
    itg_print_routes(&text, report);
    assert_contains(text.items, part);
    itg_array_free(&text);
}

static const json_t *finding_named(const json_t *report, const char *name) {
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (strcmp(itg_finding_text(json_array_get(findings, i), "name"), name) == 0)
            return json_array_get(findings, i);
    test_fail("nothing is said of %s", name);
}

static int number(const json_t *report, const char *key) {
    return (int)json_integer_value(json_object_get(report, key));
}

/* A bare floor under a switch that has this script, and whose child is the goal. */
static json_t *search_stages(float width, const char *script) {
    plan game = begin();
    enclose(&game, width);
    block(&game, 0, 0, width, 1, "");
    test_write(game.folder.text, "stages.lua", script);
    node(&game, "'position': [2, 9], 'switch': {'automatic': false}, 'script': {'file': 'stages.lua'}");
    node(&game, "'name': 'flag', 'parent': '0000000000000005', 'goal': {'automatic': false}");
    end_sector(&game, "main");
    return search(&game);
}

TEST(goes_on_from_each_stage_of_a_switch) {
    json_t *report =
        search_stages(4, "local winch = {}\n"
                         "function winch:update()\n"
                         "  local switch = self.node.switch\n"
                         "  switch.stage = math.min(30, switch.stage + (itg.input.pressed('jump') and 1 or 0))\n"
                         "  if switch.stage == 30 then itg.progress.reach(self.node:find('flag')) end\n"
                         "end\n"
                         "return winch\n");
    assert_says(report, "goal 'flag' in main/main at 2.0, 9.0: reached");
    json_decref(report);
}

TEST(does_not_fight_on_from_every_place_once_a_fight_is_won) {
    enum { STAGES = 40, CELLS = 40 };
    json_t *report =
        search_stages(30, "return { update = function(self)\n"
                          "  local switch = self.node.switch\n"
                          "  switch.stage = math.min(40, switch.stage + (itg.input.pressed('jump') and 1 or 0))\n"
                          "  switch.on = switch.stage == 40\n"
                          "  if switch.on then itg.progress.reach(self.node:find('flag')) end\n"
                          "end }\n");
    assert_says(report, "goal 'flag' in main/main at 2.0, 9.0: reached");
    assert_in_range(number(report, "searched"), STAGES / 4, STAGES * CELLS / 4);
    json_decref(report);
}

TEST(reads_through_a_dialogue_that_holds_the_hero) {
    plan game = begin();
    enclose(&game, 14);
    block(&game, 0, 0, 14, 1, "");
    test_write(game.folder.text, "guard.lua",
               "return { late_update = function(self)\n"
               "  local hero, dialogue = itg.find('player'), itg.service('dialogue')\n"
               "  if hero.position.x > 5 and not self.spoke then\n"
               "    self.spoke = true\n"
               "    dialogue:say({ { text = 'Halt.' }, { text = 'Well?', choices = { 'Pass', 'Stay' } } })\n"
               "  end\n"
               "  if dialogue:is_open() then hero.position = { 5.1, 0.5 } end\n"
               "end }\n");
    node(&game, "'script': {'file': 'guard.lua'}");
    node(&game, "'screen': true, 'script': {'file': 'engine/screens/dialogue.lua'}");
    node(&game, "'name': 'flag', 'position': [13, 0.5], 'goal': {}");
    end_sector(&game, "main");

    json_t *report = search(&game);
    assert_says(report, "goal 'flag' in main/main at 13.0, 0.5: reached");
    assert_says(report, " 0 problems");
    json_decref(report);
}

TEST(does_not_watch_a_hero_bounce_for_ever) {
    plan game = begin();
    enclose(&game, 6);
    block(&game, 0, 0, 6, 1, "");
    test_write(game.folder.text, "spring.lua",
               "return { update = function()\n"
               "  local hero = itg.find('player')\n"
               "  if hero.position.y < 1 and hero.mover.velocity.y < 0 then hero.mover.velocity = { 0, 10, 0 } end\n"
               "end }\n");
    node(&game, "'script': {'file': 'spring.lua'}");
    node(&game, "'name': 'flag', 'position': [5, 2], 'goal': {}");
    end_sector(&game, "main");

    json_t *report = search(&game);
    assert_says(report, "can be finished");
    require(number(report, "ticks") < 2 * ITG_LONGEST_MOVE * number(report, "places"));
    json_decref(report);
}

TEST(finds_an_unreachable_pickup_a_pit_and_a_gate_that_can_be_skipped) {
    plan game = begin();
    enclose(&game, 24);
    block(&game, 0, 0, 8, 10, "");
    block(&game, 8, -6, 2, 4, "");
    block(&game, 10, 0, 14, 10, "");
    block(&game, 14, 1.5f, 1, 1.5f, ", 'name': 'low', 'gate': {'needs': 'key', 'size': [1, 1.5, 1]}");
    node(&game, "'name': 'near', 'position': [5, 3], 'pickup': {}");
    node(&game, "'name': 'high', 'position': [5, 4.2], 'pickup': {}");
    node(&game, "'name': 'flag', 'position': [22, 0.5], 'goal': {}");
    end_sector(&game, "main");

    itg_path picture = itg_path_join(game.folder.text, "map.png");
    json_t *report = search_with(&game, (itg_routes_def){.threads = 2, .effort = 1, .picture = picture.text});
    assert_says(report, "pickup 'near' in main/main at 5.0, 3.0: reached with no abilities");
    assert_says(report, "pickup 'high' in main/main at 5.0, 4.2: not found within the budget");
    assert_says(report, "gate 'low' (needs key) in main/main at 14.5, 0.8: can be skipped with no abilities");
    assert_says(report, ", -5.5: a way back was not found within the budget");
    assert_says(report, "The game can be finished. 3 problems.");
    require(itg_is_file(picture.text));

    json_t *alone = search_with(&game, (itg_routes_def){.threads = 1, .effort = 1, .fresh = true});
    require(json_equal(report, alone));
    json_decref(alone);
    json_decref(report);
}

TEST(tells_what_each_place_takes_and_the_orders_of_abilities) {
    plan game = begin();
    enclose(&game, 20);
    block(&game, 0, 0, 20, 1, "");
    node(&game, "'name': 'feather', 'position': [3, 2.8], 'pickup': {'ability': 'wings'}");
    node(&game, "'name': 'brass', 'position': [7, 2.8], 'pickup': {'ability': 'key'}");
    block(&game, 10, 20, 1, 20, ", 'name': 'door', 'gate': {'needs': 'key', 'size': [1, 20, 1]}");
    block(&game, 15, 3.2f, 5, 3.2f, "");
    node(&game, "'name': 'crown', 'position': [19, 3.7], 'pickup': {'ability': 'reign'}, 'goal': {}");
    end_sector(&game, "main");

    json_t *report = search(&game), *orders = test_json("[['wings', 'key', 'reign'], ['key', 'wings', 'reign']]");
    require(json_equal(json_object_get(report, "orders"), orders));
    assert_says(report, "door' (needs key) in main/main at 10.5, 10.0: passed with key");
    assert_says(report, "3.7: reached with wings, key");
    assert_says(report, "can be finished. 0 problems.");
    json_decref(orders);
    json_decref(report);
}

static const char ferry[] = "local ferry = {}\n"
                            "function ferry:update()\n"
                            "  self.node.body.velocity = { itg.tick() % 480 < 240 and -2.5 or 2.5, 0, 0 }\n"
                            "end\n"
                            "return ferry\n";

/* A door in the west, whose lever is in the east, beyond a gap that only a ferry crosses. */
static void lay_out_the_east(plan *game, const char *lever) {
    game->count = 100;
    block(game, 26, 0, 6, 1, "");
    node(game, "'position': [23.5, -0.25], 'box_collider': {'size': [2, 0.5, 1]}, 'body': {'kinematic': true}, "
               "'script': {'file': 'ferry.lua'}");
    node(game, lever);
    end_sector(game, "east");
}

static plan plan_a_crossing(void) {
    plan game = begin();
    test_write(game.folder.text, "ferry.lua", ferry);
    write_json(
        &game, "levels/main/level.json",
        "{'format': 1, 'zones': {'main': {'sectors': {'main': {}, 'west': {'position': [-30, -10], 'size': [41, 30]},"
        "'east': {'position': [11, -10], 'size': [21, 30]}}}}}");
    node(&game, HERO);
    block(&game, 32, 20, 1, 30, "");
    block(&game, 10, -4, 17, 1, "");
    end_sector(&game, "main");
    block(&game, -21, 20, 1, 30, "");
    block(&game, -20, 0, 31, 1, "");
    block(&game, -15, 20, 1, 20, ", 'name': 'door', 'gate': {'needs': 'winch', 'size': [1, 20, 1]}");
    node(&game, "'name': 'flag', 'position': [-19, 0.5], 'goal': {}");
    end_sector(&game, "west");
    lay_out_the_east(&game, "'position': [30, 0.5], 'switch': {'name': 'winch', 'action': 'use'}");
    return game;
}

static itg_vec3 end_of_replay(const plan *game, const json_t *finding) {
    itg_error error;
    itg_replay replay = {0};
    assert_ok(
        itg_replay_load(&replay, itg_path_join(game->folder.text, itg_finding_text(finding, "replay")).text, &error),
        error);
    itg_engine_def def = {.folder = game->folder.text, .registry = itg_standard_registry(), .replay = &replay};
    itg_engine *engine = itg_engine_open(def, &error);
    assert_ok(engine, error);
    itg_playback *playback = itg_playback_new(engine, &replay, &error);
    assert_ok(playback && itg_playback_finish(playback, &error) && itg_playback_agrees(playback, &error), error);

    itg_vec3 end = itg_world_position(engine->world, itg_find(engine->world, ITG_NO_NODE, "player"));
    itg_playback_free(playback);
    itg_engine_close(engine);
    itg_replay_free(&replay);
    return end;
}

TEST(rides_a_platform_to_a_switch_in_another_sector_and_searches_again_only_what_changed) {
    plan game = plan_a_crossing();
    json_t *first = search(&game);
    assert_says(first, "can be finished");
    assert_says(first, "(needs winch) in main/west at -14.5, 10.0: passed");
    require(itg_length(itg_sub(end_of_replay(&game, finding_named(first, "flag")), itg_v3(-19, 0.5f, 0))) <= 1);

    json_t *again = search(&game);
    require(json_equal(json_object_get(again, "findings"), json_object_get(first, "findings")));
    assert_int_equal(number(again, "searched"), 1);
    require(number(again, "ticks") < number(first, "ticks") / 3);

    lay_out_the_east(&game, "'position': [30, 9], 'switch': {'name': 'winch'}");
    json_t *edited = search(&game);
    assert_says(edited, "A way to a goal was not found within the budget.");
    require(number(edited, "recalled") > 10 && number(edited, "searched") > 10);

    test_write(game.folder.text, ITG_ROUTES_FOLDER "/cache/main/west", "not a cache at all");
    json_t *spoiled = search(&game);
    assert_says(spoiled, "A way to a goal was not found within the budget.");
    require(number(spoiled, "recalled") > 10 && number(spoiled, "searched") > 10);
    json_decref(first);
    json_decref(again);
    json_decref(edited);
    json_decref(spoiled);
}

TEST(with_nothing_declared_it_tells_of_endless_falls_and_script_errors) {
    plan game = begin();
    test_write(game.folder.text, "trap.lua", "return { collision_enter = function() error('sprung') end }");
    node(&game, HERO);
    block(&game, -1, 20, 1, 30, "");
    block(&game, 0, 0, 8, 1, "");
    node(&game,
         "'position': [3, 2.5], 'sphere_collider': {'trigger': true, 'radius': 0.3}, 'script': {'file': 'trap.lua'}");
    end_sector(&game, "main");

    json_t *report = search(&game);
    assert_says(report, "sector main/main: reached");
    assert_says(report, "endless fall in main/main");
    assert_says(report, "Script errors\n  error 'trap.lua:1: sprung");
    assert_says(report, "The game declares no goal.");
    json_decref(report);

    report = search_with(&game, (itg_routes_def){.threads = 1, .budget = 1, .fresh = true});
    assert_says(report, "0 problems. The budget ran out");
    json_decref(report);
}

TEST(steers_in_depth) {
    plan game = {test_game()};
    test_write(game.folder.text, "hero.lua",
               "return { update = function(self)\n"
               "  local mover, input = self.node.mover, itg.input\n"
               "  local up = mover.grounded and input.pressed('jump') and 11 or mover.velocity.y\n"
               "  mover.velocity = { 5 * input.value('move_x'), up, -5 * input.value('move_y') }\n"
               "  if self.node.position.y < -3 then self.node:teleport({ 0, 1, 0 }) end\n"
               "end }");
    node(&game, "'name': 'player', 'position': [0, 0.6], 'box_collider': {'size': 0.6}, 'mover': {'gravity_scale': 3}, "
                "'script': {'file': 'hero.lua'}");
    node(&game, "'position': [0, -0.5, -2], 'box_collider': {'size': [2, 1, 6]}");
    node(&game, "'position': [2, 0, -9], 'box_collider': {'size': [6, 1, 4]}");
    node(&game, "'position': [4.5, 1, -9], 'goal': {}");
    end_sector(&game, "main");
    json_t *report = search(&game);
    assert_says(report, "can be finished. 0 problems.");
    json_decref(report);
}

TEST(walks_round_a_maze_that_is_seen_from_above) {
    plan game = {test_game()};
    test_write(game.folder.text, "hero.lua",
               "return { update = function(self)\n"
               "  self.node.mover.velocity = { 4 * itg.input.value('move_x'), 4 * itg.input.value('move_y') }\n"
               "end }");
    node(&game, "'name': 'player', 'position': [1, 1], 'box_collider': {'size': 0.6}, "
                "'mover': {'gravity_scale': 0, 'plane': true}, 'script': {'file': 'hero.lua'}");
    block(&game, -1, 9, 1, 10, "");
    block(&game, 9, 9, 1, 10, "");
    block(&game, -1, 0, 11, 1, "");
    block(&game, -1, 9, 11, 1, "");
    block(&game, 2.5f, 6, 1, 6, "");
    block(&game, 5.5f, 8, 1, 6, "");
    node(&game, "'position': [8, 7.5], 'goal': {}");
    end_sector(&game, "main");
    json_t *report = search(&game);
    assert_says(report, "can be finished. 0 problems.");
    json_decref(report);
}

TEST(a_game_with_no_hero_is_refused) {
    itg_error error;
    itg_path folder = test_game();
    require(!itg_find_routes((itg_routes_def){folder.text, itg_standard_registry, 1, ITG_ROUTES_BUDGET}, &error));
    assert_contains(error.message, "the game has no hero");
}
