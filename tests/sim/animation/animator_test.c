#include "core/base/hash.h"
#include "sim/animation/animation.h"
#include "sim/content/sprite.h"
#include "sim/document/document.h"
#include "support/animation.h"

typedef struct {
    itg_engine *engine;
    itg_world *world;
    itg_node actor, arm, leg;
} stage;

/* Slides a bone along x. */
static void slide(itg_engine *engine, const char *name, const char *more, const char *bone, float length, float from,
                  float to) {
    char body[512];
    snprintf(body, sizeof body,
             "%s 'tracks': [{'node': '%s', 'field': 'position', 'keys': [{'time': 0, 'value': [%g, 0]}, "
             "{'time': %g, 'value': [%g, 0]}]}]",
             more, bone, (double)from, (double)length, (double)to);
    test_clip(engine, name, body);
}

static stage open_stage(const char *folder) {
    stage s = {test_engine(folder)};
    s.world = s.engine->world;
    slide(s.engine, "walk", "'loop': 'repeat',", "arm", 1, 0, 6);
    slide(s.engine, "run", "'loop': 'repeat',", "arm", 0.5f, 0, 12);
    slide(s.engine, "ten", "", "arm", 1, 10, 10);
    slide(s.engine, "twenty", "", "arm", 1, 20, 20);
    slide(s.engine, "kick", "", "leg", 0.5f, 3, 3);
    s.actor = test_spawn(s.engine, ITG_NO_NODE,
                         "{'name': 'actor', 'animator': {'clips': {'walk': 'walk.clip.json', 'run': 'run.clip.json', "
                         "'ten': 'ten.clip.json', 'twenty': 'twenty.clip.json', 'kick': 'kick.clip.json'}}}");
    s.arm = test_spawn(s.engine, s.actor, "{'name': 'arm', 'position': [1, 0], 'sprite': {}}");
    s.leg = test_spawn(s.engine, s.actor, "{'name': 'leg', 'position': [2, 0]}");
    return s;
}

static void play(const stage *s, const char *name, itg_play_options options) {
    itg_error error;
    assert_ok(itg_animator_play(s->world, s->actor, name, options, &error), error);
}

static void configure(const stage *s, const char *fields) {
    json_t *json = test_json("{%s}", fields);
    itg_error error;
    assert_ok(itg_attach_described(s->world, s->actor, &itg_animator_type, json, &error), error);
    json_decref(json);
}

static float x_after(const stage *s, itg_node node, int ticks) {
    test_step(s->engine, ticks);
    return itg_local(s->world, node).position.x;
}

TEST(a_clip_plays_loops_and_leaves_other_nodes_alone) {
    stage s = open_stage(NULL);
    configure(&s, "'clip': 'walk'");
    assert_near(x_after(&s, s.arm, 30), 3, 1e-4);
    assert_near(x_after(&s, s.arm, 40), 1, 1e-4);
    assert_near(x_after(&s, s.leg, 0), 2, 0);

    itg_error error;
    assert_false(itg_animator_play(s.world, s.actor, "wakl", (itg_play_options){0}, &error));
    assert_contains(error.message, "there is no clip 'wakl'; did you mean 'walk'?");
    itg_engine_close(s.engine);
}

TEST(a_fade_goes_on_smoothly_when_it_is_interrupted) {
    stage s = open_stage(NULL);
    play(&s, "ten", (itg_play_options){0});
    assert_near(x_after(&s, s.arm, 1), 10, 0);
    play(&s, "twenty", (itg_play_options){.fade = 1});
    assert_near(x_after(&s, s.arm, 30), 15, 1e-3);

    /* The kick says nothing of the arm, which goes back to rest and is then let go. */
    play(&s, "kick", (itg_play_options){.fade = 1});
    assert_near(x_after(&s, s.arm, 30), 8, 1e-3);
    assert_near(x_after(&s, s.arm, 30), 1, 0);
    itg_set_position(s.world, s.arm, itg_v3(7, 0, 0));
    assert_near(x_after(&s, s.arm, 2), 7, 0);
    itg_engine_close(s.engine);
}

TEST(layers_are_masked_weighed_and_added) {
    stage s = open_stage(NULL);
    play(&s, "ten", (itg_play_options){0});
    play(&s, "twenty", (itg_play_options){.layer = 1, .fade = -1, .mask = "leg"});
    assert_near(x_after(&s, s.arm, 1), 10, 0);
    play(&s, "twenty", (itg_play_options){.layer = 1, .mask = "arm"});
    assert_near(x_after(&s, s.arm, 1), 20, 0);
    assert_true(itg_animator_set_weight(s.world, s.actor, 1, 0.25f, NULL));
    assert_near(x_after(&s, s.arm, 1), 12.5, 1e-5);
    play(&s, "twenty", (itg_play_options){.layer = 1, .additive = true});
    assert_near(x_after(&s, s.arm, 1), 10 + 0.25 * 19, 1e-5);

    test_clip(s.engine, "a", "'tracks': [{'node': 'leg', 'field': 'angle', 'keys': [{'time': 0, 'value': 170}]}]");
    test_clip(s.engine, "b", "'tracks': [{'node': 'leg', 'field': 'angle', 'keys': [{'time': 0, 'value': -150}]}]");
    play(&s, "a.clip.json", (itg_play_options){.fade = -1});
    play(&s, "b.clip.json", (itg_play_options){.layer = 2, .fade = 1});
    test_step(s.engine, 30);
    assert_near(itg_quat_angle(itg_local(s.world, s.leg).rotation), -170, 0.01);
    play(&s, "b.clip.json", (itg_play_options){.layer = 2, .additive = true});
    test_step(s.engine, 30);
    assert_near(itg_quat_angle(itg_local(s.world, s.leg).rotation), 20, 0.01);
    itg_engine_close(s.engine);
}

TEST(any_field_can_be_keyed_and_frames_never_blend) {
    stage s = open_stage(NULL);
    test_clip(
        s.engine, "frames",
        "'length': 0.2, 'loop': 'repeat', 'tracks': [{'node': 'arm', 'field': 'sprite.source', 'interpolation': "
        "'step', 'keys': [{'time': 0, 'value': [16, 0, 8, 8]}, {'time': 0.1, 'value': [32, 0, 8, 8]}]}, "
        "{'node': 'arm', 'field': 'sprite.tint', 'keys': [{'time': 0, 'value': [1, 0, 0]}]}, "
        "{'node': 'leg', 'field': 'enabled', 'keys': [{'time': 0, 'value': true}, {'time': 0.1, 'value': false}]}]");
    play(&s, "frames.clip.json", (itg_play_options){0});
    const itg_sprite *sprite = itg_get(s.world, s.arm, &itg_sprite_type);
    for (int tick = 1; tick <= 600; tick++) {
        test_step(s.engine, 1);
        assert_near(sprite->source.x, tick % 12 < 6 ? 16 : 32, 0);
        assert_int_equal(itg_enabled(s.world, s.leg), tick % 12 < 6);
    }

    play(&s, "", (itg_play_options){.fade = 0.1f});
    test_step(s.engine, 2);
    assert_near(sprite->source.x, 16, 0);
    assert_near(sprite->tint.g, 1.0 / 3, 1e-3);
    test_step(s.engine, 4);
    assert_near(sprite->source.x, 0, 0);
    itg_engine_close(s.engine);
}

static const char *const machine =
    "'parameters': {'speed': 0, 'grounded': true, 'attack': 'trigger'}, 'layers': [{'start': 'move', 'states': {"
    "'fall': {'clip': 'ten'}, 'kick': {'clip': 'kick'}, "
    "'move': {'blend': 'speed', 'clips': [{'clip': 'walk', 'at': 1}, {'clip': 'run', 'at': 3}]}}, 'transitions': ["
    "{'to': 'fall', 'when': 'not grounded'}, {'from': 'fall', 'to': 'move', 'when': ['grounded', 'speed <= 2']}, "
    "{'from': 'move', 'to': 'kick', 'when': 'attack'}, {'from': 'kick', 'to': 'move', 'after': 1}]}]";

static const char *state_after(const stage *s, const char *parameter, float value, int ticks) {
    assert_true(itg_animator_set(s->world, s->actor, parameter, value, NULL));
    test_step(s->engine, ticks);
    return itg_animator_playing(s->world, s->actor, 0).name;
}

TEST(a_machine_blends_in_step_and_follows_its_parameters) {
    stage s = open_stage(NULL);
    test_machine(s.engine, "hero", machine);
    configure(&s, "'machine': 'hero.machine.json'");

    /* Half of each: a cycle of 0.75 s, and both clips a third of the way through. */
    assert_string_equal(state_after(&s, "speed", 2, 15), "move");
    assert_near(x_after(&s, s.arm, 0), (2 + 4) / 2.0, 1e-4);
    assert_string_equal(state_after(&s, "attack", 1, 30), "kick");
    assert_string_equal(state_after(&s, "speed", 5, 5), "move");
    assert_string_equal(state_after(&s, "grounded", 0, 1), "fall");
    assert_string_equal(state_after(&s, "attack", 1, 1), "fall");
    assert_string_equal(state_after(&s, "grounded", 1, 1), "fall");
    assert_string_equal(state_after(&s, "speed", 2, 3), "move");
    assert_true(itg_animator_check(s.world, s.actor, NULL));
    itg_engine_close(s.engine);
}

TEST(a_rewound_animation_repeats_every_hash_and_a_warm_tick_allocates_nothing) {
    stage s = open_stage(NULL);
    test_machine(s.engine, "hero", machine);
    configure(&s, "'machine': 'hero.machine.json'");
    itg_random random = {3};
    uint64_t hashes[200];
    for (int tick = 0; tick < 200; tick++) {
        if (tick % 7 == 0)
            itg_animator_set(s.world, s.actor, (const char *[]){"speed", "grounded", "attack"}[tick % 3],
                             (float)itg_random_below(&random, 3), NULL);
        hashes[tick] = test_hash(s.world);
        test_step(s.engine, 1);
    }

    int64_t calls = itg_memory_of(ITG_OWNER_ANIMATION).calls + itg_memory_of(ITG_OWNER_ASSETS).calls;
    test_step(s.engine, 50);
    assert_int_equal(itg_memory_of(ITG_OWNER_ANIMATION).calls + itg_memory_of(ITG_OWNER_ASSETS).calls, calls);
    for (int tick = 199; tick >= 0; tick--) {
        assert_true(itg_game_seek(s.engine->game, tick, NULL));
        assert_int_equal(test_hash(s.world), hashes[tick]);
    }
    itg_engine_close(s.engine);
}

TEST(an_edited_clip_shows_at_once_and_is_undone_and_saved) {
    itg_path folder = test_game();
    stage s = open_stage(folder.text);
    play(&s, "walk", (itg_play_options){0});
    assert_near(x_after(&s, s.arm, 30), 3, 1e-4);
    slide(s.engine, "walk", "", "arm", 1, 0, 100);
    assert_near(x_after(&s, s.arm, 0), 50, 1e-3);
    assert_true(itg_document_undo(s.engine->document));
    itg_game_read_journal(s.engine->game);
    assert_near(x_after(&s, s.arm, 0), 3, 1e-4);

    assert_true(itg_document_redo(s.engine->document) && itg_document_save(s.engine->document, NULL));
    itg_buffer text = {0};
    assert_true(itg_file_read(itg_path_join(folder.text, "walk.clip.json").text, &text, NULL));
    assert_contains(text.items, "{\"time\": 1, \"value\": [100, 0]}");
    itg_array_free(&text);
    itg_engine_close(s.engine);
}

TEST(root_motion_moves_the_actor_and_not_the_bone_in_a_mirror_too) {
    for (int facing = -1; facing <= 1; facing += 2) {
        stage s = open_stage(NULL);
        itg_set_scale(s.world, s.actor, itg_v3((float)facing, 1, 1));
        configure(&s, "'clip': 'walk', 'root_motion': 'arm'");
        assert_near(x_after(&s, s.actor, 150), 15 * facing, 1e-3);
        assert_near(x_after(&s, s.arm, 0), 0, 1e-5);
        configure(&s, "'speed': -2");
        assert_near(x_after(&s, s.actor, 75), 0, 1e-3);
        itg_engine_close(s.engine);
    }
}

TEST(root_motion_goes_through_a_mover_which_a_wall_stops) {
    stage s = open_stage(NULL);
    itg_node body = test_spawn(s.engine, ITG_NO_NODE, "{'box_collider': {}, 'mover': {'gravity_scale': 0}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [5, 0], 'box_collider': {}}");
    assert_true(itg_set_parent(s.world, s.actor, body, NULL));
    configure(&s, "'clip': 'walk', 'root_motion': 'arm'");
    assert_near(x_after(&s, body, 30), 3, 1e-3);
    play(&s, "kick", (itg_play_options){.fade = -1});
    assert_near(x_after(&s, body, 30), 3, 1e-3);
    play(&s, "walk", (itg_play_options){0});
    assert_near(x_after(&s, body, 90), 4, 0.03);
    itg_engine_close(s.engine);
}

TEST(root_motion_turns_so_that_four_laps_make_a_square) {
    stage s = open_stage(NULL);
    test_clip(s.engine, "corner",
              "'loop': 'repeat', 'tracks': [{'node': 'arm', 'field': 'position', 'keys': [{'time': 0, 'value': [0, 0]},"
              "{'time': 1, 'value': [2, 0]}]}, {'node': 'arm', 'field': 'rotation', 'keys': [{'time': 0, 'value': "
              "[0, 0, 0, 1]}, {'time': 1, 'value': [0, 1, 0, 1]}]}]");
    configure(&s, "'clip': 'corner.clip.json', 'root_motion': 'arm', 'root_turns': true");
    test_step(s.engine, 150);
    assert_vec3_near(itg_world_position(s.world, s.actor), itg_v3(1, 0, -2), 1e-3);
    assert_near(fabsf(itg_local(s.world, s.arm).rotation.w), 1, 1e-5);
    test_step(s.engine, 90);
    assert_vec3_near(itg_world_position(s.world, s.actor), itg_v3(0, 0, 0), 1e-3);
    itg_engine_close(s.engine);
}

TEST(a_track_with_nothing_to_move_is_named_and_the_rest_plays) {
    stage s = open_stage(NULL);
    itg_destroy(s.world, s.leg);
    play(&s, "ten", (itg_play_options){0});
    play(&s, "kick", (itg_play_options){.layer = 1, .fade = -1});
    assert_near(x_after(&s, s.arm, 2), 10, 0);

    itg_error error;
    assert_false(itg_animator_check(s.world, s.actor, &error));
    assert_string_equal(error.message, "kick.clip.json: there is no node 'leg' below 'actor'");
    assert_near(x_after(&s, test_spawn(s.engine, s.actor, "{'name': 'leg'}"), 1), 3, 0);
    itg_engine_close(s.engine);
}
