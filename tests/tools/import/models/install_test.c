/* Importing a model into a game, and importing it again while the game runs. */
#include "integral/light.h"
#include "integral/physics.h"
#include "sim/content/camera.h"
#include "sim/content/model.h"
#include "support/document.h"
#include "support/editor.h"
#include "support/gltf.h"
#include "support/replays.h"
#include "tools/editor/drawer/reimport.h"
#include "tools/import/sources.h"

typedef struct {
    itg_path game, art, source;
    test_gltf gltf;
    itg_log log;
} fixture;

/* Mesh 1 is a floor, 20 m square. */
static fixture set_up(const char *nodes) {
    fixture f = {test_game(), test_folder(), .gltf = test_gltf_triangle()};
    test_gltf_accessor(&f.gltf, TEST_F32, "VEC3", "-10 0 -10  -10 0 10  10 0 10  10 0 -10");
    test_gltf_set(&f.gltf, "meshes/1", "{'name': 'slab', 'primitives': [{'attributes': {'POSITION': 1}, 'mode': 6}]}");
    test_gltf_set(&f.gltf, "scenes", "null");
    test_gltf_set(&f.gltf, "nodes", "%s", nodes);

    itg_engine *engine = test_engine(f.game.text);
    test_add(engine, 0, "{'name': 'player', 'mover': {}, 'capsule_collider': {'radius': 0.3, 'height': 1.8}}");
    test_add(engine, test_id_named(engine, "player"), "{'camera': {'fov': 60}, 'first_person_camera': {}}");
    test_save(engine);
    itg_engine_close(engine);
    return f;
}

static void export_it(fixture *f) {
    f->source = test_gltf_write(&f->gltf, f->art.text, "yard.glb");
}

static bool try_import(fixture *f, const char *solid, itg_error *error) {
    export_it(f);
    itg_import_options options = {.solid = &solid, .solid_count = solid != NULL, .start = true, .log = &f->log};
    return itg_import(f->source.text, f->game.text, options, NULL, error);
}

static void import_it(fixture *f, const char *solid) {
    itg_error error;
    assert_ok(try_import(f, solid, &error), error);
}

static itg_engine *play(fixture *f, const char *solid) {
    import_it(f, solid);
    return test_engine(f->game.text);
}

static void finish(fixture *f, itg_engine *engine) {
    if (engine)
        itg_engine_close(engine);
    test_gltf_free(&f->gltf);
    itg_log_clear(&f->log);
}

static itg_node find(const itg_engine *engine, const char *name) {
    return itg_find(engine->world, ITG_NO_NODE, name);
}

static bool has(const itg_engine *engine, const char *name, const itg_component_type *type) {
    require(itg_alive(engine->world, find(engine, name)));
    return itg_get(engine->world, find(engine, name), type);
}

/* The height of the first solid thing, or -99. */
static float top_at(const itg_engine *engine, float x, float z) {
    itg_hit hit;
    return itg_raycast(engine->world, itg_v3(x, 50, z), itg_v3(0, -1, 0), 99, ITG_ANY_SOLID, &hit) ? hit.point.y : -99;
}

TEST(names_and_suffixes_choose_what_is_solid) {
    fixture f = set_up("[{'name': 'a', 'mesh': 0}, {'name': 'b-col.001', 'mesh': 0}, {'name': 'c-colonly', 'mesh': 0},"
                       "{'name': 'house', 'children': [4]}, {'name': 'd', 'mesh': 1}]");
    itg_engine *engine = play(&f, "house");
    require(!has(engine, "a", &itg_collider_type) && has(engine, "b-col.001", &itg_collider_type));
    require(has(engine, "c-colonly", &itg_collider_type) && !has(engine, "c-colonly", &itg_model_type));
    require(has(engine, "d", &itg_collider_type) && has(engine, "d", &itg_model_type));

    itg_error error;
    assert_false(try_import(&f, "huose", &error));
    assert_contains(error.message, "did you mean 'house'?");
    finish(&f, engine);
}

TEST(cameras_wait_lights_shine_and_extras_are_properties) {
    fixture f = set_up(
        "[{'name': 'shot', 'camera': 0, 'extras': {'mood': 'calm'}},"
        "{'name': 'lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}}, {'name': 'a/b'}, {'name': 'a/b'}]");
    test_gltf_set(&f.gltf, "cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1.04719755, 'znear': 0.5}}]");
    test_gltf_set(&f.gltf, "extensions",
                  "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'range': 7, 'spot': {}}]}}");
    itg_engine *engine = play(&f, NULL);
    assert_near(((itg_camera *)itg_get(engine->world, find(engine, "shot/camera"), &itg_camera_type))->fov, 60, 1e-4);
    assert_false(itg_same_node(itg_active_camera(engine->world), find(engine, "shot/camera")));

    const itg_light *light = itg_get(engine->world, find(engine, "lamp"), &itg_light_type);
    require(light->kind == ITG_SPOT_LIGHT && light->radius == 7 && light->direction.z == -1);
    assert_near(light->cone, 90, 1e-4);

    json_t *shot = itg_describe(engine->world, find(engine, "shot")),
           *wanted = test_json("{'values': {'mood': 'calm'}}");
    require(json_equal(json_object_get(shot, "properties"), wanted));
    require(itg_alive(engine->world, find(engine, "yard/a_b 2")));
    json_decref(shot);
    json_decref(wanted);
    finish(&f, engine);
}

static itg_vec3 facing(const itg_engine *engine) {
    return itg_rotate(itg_local(engine->world, find(engine, "player")).rotation, itg_v3(0, 0, -1));
}

TEST(the_hero_starts_at_a_node_called_player_and_faces_as_it_does) {
    fixture f = set_up("[{'mesh': 1, 'translation': [0, 2, 0]}, "
                       "{'name': 'Player', 'translation': [3, 3, -4], 'rotation': [0, 0.70710678, 0, 0.70710678]}]");
    itg_engine *engine = play(&f, "all");
    test_step(engine, 20);
    assert_vec3_near(itg_local(engine->world, find(engine, "player")).position, itg_v3(3, 2.9f, -4), 0.02);
    assert_vec3_near(facing(engine), itg_v3(-1, 0, 0), 1e-4);
    finish(&f, engine);
}

TEST(the_hero_starts_with_a_clear_way_ahead) {
    /* A causeway along X, 2 m wide, whose middle is penned in by two walls. */
    fixture f = set_up(
        "[{'mesh': 1, 'scale': [1, 1, 0.1]},"
        "{'mesh': 1, 'translation': [-1, 0, 0], 'scale': [0.2, 1, 0.1], 'rotation': [0, 0, 0.70710678, 0.70710678]},"
        "{'mesh': 1, 'translation': [1, 0, 0], 'scale': [0.2, 1, 0.1], 'rotation': [0, 0, 0.70710678, 0.70710678]}]");
    itg_engine *engine = play(&f, "all");
    itg_vec3 at = itg_local(engine->world, find(engine, "player")).position, way = facing(engine);
    assert_near(fabsf(way.x), 1, 1e-4);
    require(fabsf(at.x) > 1 && fabsf(at.x + 3 * way.x) < 10 && (at.x + 3 * way.x) / at.x > 0);

    uint64_t before = test_hash_folder(f.game.text);
    import_it(&f, NULL);
    require(test_hash_folder(f.game.text) == before);
    finish(&f, engine);
}

TEST(the_hero_starts_on_the_floor_and_neither_on_a_roof_nor_inside_a_block) {
    /* Only a block's top is needed to make it one. The second slab, turned over, is a ceiling under the third. */
    fixture f = set_up(
        "[{'mesh': 1}, {'mesh': 1, 'translation': [0, 6, 0], 'rotation': [1, 0, 0, 0]},"
        "{'mesh': 1, 'translation': [0, 6.5, 0]}, {'mesh': 1, 'translation': [0, 3, 0], 'scale': [0.3, 1, -0.3]}]");
    itg_engine *engine = play(&f, "all");
    itg_vec3 at = itg_local(engine->world, find(engine, "player")).position;
    assert_near(at.y, 0.9, 0.02);
    require(itg_max(fabsf(at.x), fabsf(at.z)) > 3);
    finish(&f, engine);
}

TEST(exporting_again_updates_the_running_game_and_keeps_what_the_editor_added) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1}, {'name': 'sign', 'mesh': 0}, {'name': 'old', 'mesh': 0}]");
    itg_engine *engine = play(&f, "all");
    test_add(engine, test_id_named(engine, "sign"), "{'name': 'candle'}");
    test_set(engine, test_id_named(engine, "sign"), "model.color", "[1, 0, 0]");
    test_save(engine);
    test_step(engine, 10);
    itg_node sign = find(engine, "sign");
    uint64_t before = test_hash(engine->world);
    test_step(engine, 5);

    test_gltf_set(&f.gltf, "nodes",
                  "[{'name': 'post', 'children': [1]}, {'name': 'sign', 'mesh': 0, 'translation': [4, 0, 0]},"
                  "{'name': 'floor', 'mesh': 1}]");
    test_gltf_set(&f.gltf, "meshes/1/primitives/0/attributes/POSITION", "%d",
                  test_gltf_accessor(&f.gltf, TEST_F32, "VEC3", "-10 -1 -10  -10 -1 10  10 -1 10  10 -1 -10"));
    import_it(&f, NULL);
    itg_engine_poll(engine);
    test_step(engine, 1);
    assert_near(top_at(engine, 8, 8), -1, 1e-5);
    require(find(engine, "post/sign").serial == sign.serial && !itg_alive(engine->world, find(engine, "old")));
    require(itg_alive(engine->world, find(engine, "post/sign/candle")) &&
            itg_local(engine->world, sign).position.x == 4);
    require(((itg_node_model *)itg_get(engine->world, sign, &itg_model_type))->color.g == 0);

    itg_error error;
    assert_ok(itg_game_seek(engine->game, 10, &error), error);
    assert_near(top_at(engine, 8, 8), 0, 1e-5);
    require(test_hash(engine->world) == before);

    itg_file_list files = itg_folder_list(itg_path_join(f.game.text, "models/yard").text);
    assert_int_equal(files.count, 3);
    itg_file_list_free(&files);
    finish(&f, engine);
}

TEST(a_replay_carries_the_models_that_exports_replaced) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1}]");
    import_it(&f, "all");
    itg_engine *engine = test_recorded_engine(f.game.text, NULL);
    for (int y = -1; y >= -2; y--) {
        test_step(engine, 40);
        char corners[80];
        snprintf(corners, sizeof corners, "-9 %d -9  -9 %d 9  9 %d 9  9 %d -9", y, y, y, y);
        test_gltf_set(&f.gltf, "meshes/1/primitives/0/attributes/POSITION", "%d",
                      test_gltf_accessor(&f.gltf, TEST_F32, "VEC3", corners));
        import_it(&f, NULL);
        itg_engine_poll(engine);
    }
    test_step(engine, 40);
    assert_near(top_at(engine, 8, 8), -2, 1e-5);
    test_replays_alike(engine);
    finish(&f, engine);
}

TEST(neither_the_same_file_nor_a_bad_one_changes_anything) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1}]");
    import_it(&f, "all");
    uint64_t before = test_hash_folder(f.game.text);
    import_it(&f, NULL);
    require(test_hash_folder(f.game.text) == before);

    test_gltf_set(&f.gltf, "accessors/1/count", "5");
    assert_false(try_import(&f, NULL, NULL));
    require(test_hash_folder(f.game.text) == before);
    finish(&f, NULL);
}

TEST(a_prefab_that_was_made_by_hand_is_left_alone) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1}]");
    test_write(f.game.text, "prefabs/yard.json",
               "{\"format\": 1, \"nodes\": {\"0000000000000001\": {\"name\": \"mine\"}}}");
    itg_engine *engine = play(&f, NULL);
    require(has(engine, "yard-2/floor", &itg_model_type));
    finish(&f, engine);
}

TEST(a_source_is_imported_again_once_it_has_settled_and_a_bad_one_is_told_once) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1}]");
    import_it(&f, "all");
    itg_source_watch watch = {0};
    for (int round = 0; round < 3; round++) {
        test_gltf_set(&f.gltf, "nodes/0/mesh", "%d", round == 1 ? 100 : 0);
        test_gltf_set(&f.gltf, "nodes/0/name", "'%.*s'", 8 * round + 1, "a name that grows longer");
        export_it(&f);
        for (int look = 0; look < 4; look++)
            assert_int_equal(itg_sources_look(&watch, f.game.text, NULL, NULL, NULL), look != 1 ? ITG_SOURCES_SAME
                                                                                      : round == 1
                                                                                          ? ITG_SOURCE_FAILED
                                                                                          : ITG_SOURCE_IMPORTED);
    }
    itg_map_free(&watch.seen);
    finish(&f, NULL);
}

TEST(a_dropped_level_is_solid_at_the_origin_and_follows_its_source) {
    fixture f = set_up("[{'name': 'floor', 'mesh': 1, 'translation': [0, -2, 0]}]");
    export_it(&f);
    test_editor t = test_editor_open(f.game.text, false);
    test_send(&t, (itg_device_event){ITG_FILE_DROPPED, .text = f.source.text});
    test_frame(&t);
    assert_near(top_at(t.engine, 9, 9), -2, 1e-5);
    assert_false(itg_is_folder(itg_path_join(f.game.text, "levels/yard").text));

    test_gltf_set(&f.gltf, "nodes/0/translation", "[0, -3.125, 0]");
    export_it(&f);
    for (int i = 0; i < 2; i++)
        itg_editor_watch_sources(t.editor, 1);
    assert_near(top_at(t.engine, 9, 9), -3.125, 1e-5);
    test_editor_close(&t);
    finish(&f, NULL);
}
