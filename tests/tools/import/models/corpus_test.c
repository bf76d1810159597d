/* Real files, against the values that other programs find in them. */
#include "integral/animation.h"
#include "integral/physics.h"
#include "support/document.h"
#include "support/gltf.h"

static void assert_pose(const json_t *facts, const json_t *wanted) {
    const json_t *bounds = json_object_get(wanted, "bounds");
    float allowed = 1e-4f * itg_length(itg_sub(test_json_vec3(json_array_get(bounds, 1)),
                                               test_json_vec3(json_array_get(bounds, 0))));
    for (size_t i = 0; i < 2; i++)
        assert_vec3_near(test_json_vec3(json_array_get(json_object_get(facts, "bounds"), i)),
                         test_json_vec3(json_array_get(bounds, i)), allowed);
    if (json_object_get(wanted, "centroid"))
        assert_vec3_near(test_json_vec3(json_object_get(facts, "centroid")),
                         test_json_vec3(json_object_get(wanted, "centroid")), allowed);

    const json_t *matrix =
        json_array_get(json_object_get(facts, "matrices"), (size_t)json_integer_value(json_object_get(wanted, "node")));
    for (size_t i = 0; i < json_array_size(json_object_get(wanted, "matrix")); i++)
        assert_near(json_number_value(json_array_get(matrix, i)),
                    json_number_value(json_array_get(json_object_get(wanted, "matrix"), i)), i < 12 ? 1e-3 : allowed);
}

static json_t *inspect(const json_t *entry, const json_t *pose) {
    itg_inspection asked = {pose != NULL, (int)json_integer_value(json_object_get(pose, "clip")),
                            (float)json_number_value(json_object_get(pose, "time"))};
    itg_error error;
    json_t *facts =
        itg_inspect_with(test_corpus(json_string_value(json_object_get(entry, "file"))).text, asked, &error);
    assert_ok(facts, error);
    return facts;
}

TEST(every_model_and_pose_matches) {
    json_t *all = itg_json_load(test_corpus("expected.json").text, NULL), *entry, *pose;
    size_t index, each;
    int models = 0;
    json_array_foreach (all, index, entry) {
        if (!json_object_get(entry, "triangles"))
            continue;

        json_t *facts = inspect(entry, NULL), *duration;
        for (const char *const *key = (const char *const[]){"kind", "triangles", "joints", "clips", NULL}; *key; key++)
            require(json_equal(json_object_get(facts, *key), json_object_get(entry, *key)));
        json_array_foreach (json_object_get(entry, "durations"), each, duration)
            assert_near(json_number_value(json_array_get(json_object_get(facts, "durations"), each)),
                        json_number_value(duration), 1e-5);
        assert_pose(facts, entry);
        json_decref(facts);

        json_array_foreach (json_object_get(entry, "poses"), each, pose) {
            facts = inspect(entry, pose);
            assert_pose(facts, pose);
            json_decref(facts);
        }
        models++;
    }
    require(models > 0);
    json_decref(all);
}

static itg_engine *play(const char *name) {
    itg_path file = test_corpus(name), game = test_game();
    itg_engine *engine = test_engine(game.text);
    test_add(engine, 0, "{'name': 'player', 'mover': {}, 'capsule_collider': {'radius': 0.3, 'height': 1.8}}");
    test_save(engine);
    itg_engine_close(engine);

    itg_error error;
    itg_import_options options = {.solid = (const char *const[]){"all"}, .solid_count = 1, .start = true};
    assert_ok(itg_import(file.text, game.text, options, NULL, &error), error);
    return test_engine(game.text);
}

TEST(the_diorama_and_the_playground_can_be_walked) {
    const char *const names[] = {"gltf/diorama/platformer-diorama.glb", "gltf/playground/colliders.glb"};
    for (int i = 0; i < ITG_COUNT(names); i++) {
        itg_engine *engine = play(names[i]);
        itg_node hero = itg_find(engine->world, ITG_NO_NODE, "player");
        float walked = 0, height = itg_local(engine->world, hero).position.y;

        /* Out and back, each of four ways. The diorama is crowded with props, which cut some legs short. */
        for (int leg = 0; leg < 8; leg++) {
            itg_vec2 way = itg_direction(90 * (leg >> 1) + 180 * (leg & 1));
            itg_vec3 from = itg_local(engine->world, hero).position;
            for (int tick = 0; tick < 12; tick++) {
                itg_mover *mover = itg_get(engine->world, hero, &itg_mover_type);
                mover->velocity = itg_v3(way.x, mover->velocity.y, way.y);
                test_step(engine, 1);
            }
            require(((const itg_mover *)itg_get(engine->world, hero, &itg_mover_type))->grounded);
            walked += itg_length(itg_sub(itg_local(engine->world, hero).position, from));
        }
        assert_near(walked, 1.6, i == 0 ? 0.6 : 0.05);
        assert_near(itg_local(engine->world, hero).position.y, height, 0.05);
        itg_engine_close(engine);
    }
}

TEST(an_imported_fox_takes_in_a_game_the_pose_that_inspect_reports) {
    itg_error error;
    json_t *facts = itg_inspect_with(test_corpus("gltf/fox/Fox.glb").text, (itg_inspection){true, 2, 0.4f}, &error);
    itg_engine *engine = play("gltf/fox/Fox.glb");
    itg_node top = itg_find(engine->world, ITG_NO_NODE, "Fox"), body = itg_all(engine->world, &itg_skin_type).nodes[0];
    assert_ok(itg_animator_play(engine->world, top, "Run", (itg_play_options){.fade = -1}, &error), error);
    assert_ok(itg_animator_seek(engine->world, top, 0, 0.4f, &error), error);

    itg_aabb bounds = itg_pose_mesh(engine->world, body).bounds;
    assert_vec3_near(bounds.min, test_json_vec3(json_array_get(json_object_get(facts, "bounds"), 0)), 1e-3);
    assert_vec3_near(bounds.max, test_json_vec3(json_array_get(json_object_get(facts, "bounds"), 1)), 1e-3);
    itg_engine_close(engine);
    json_decref(facts);
}
