#include "core/assets/image.h"
#include "integral/animation.h"
#include "sim/content/sprite.h"
#include "support/engine.h"
#include "tools/import/import.h"

/* Three frames on a canvas of 4 by 4: whole, trimmed to 2 by 1, and trimmed to 1 by 3 and rotated. */
static itg_path write_sheet(const char *folder, const char *meta) {
    itg_image image = itg_image_new(9, 4);
    for (int i = 0; i < 9 * 4; i++)
        memcpy(itg_image_at(&image, i % 9, i / 9), (uint8_t[]){(uint8_t)(i % 9 * 20), (uint8_t)(i / 9 * 20), 0, 255},
               4);
    assert_true(itg_image_save(&image, itg_path_join(folder, "art.png").text, NULL));
    itg_image_free(&image);

    json_t *file = test_json(
        "{'frames': {'z': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'duration': 100}, "
        "'b': {'frame': {'x': 4, 'y': 0, 'w': 2, 'h': 1}, 'trimmed': true, 'duration': 100, 'sourceSize': {'w': 4, "
        "'h': 4}, 'spriteSourceSize': {'x': 1, 'y': 2, 'w': 2, 'h': 1}}, "
        "'c': {'frame': {'x': 6, 'y': 0, 'w': 1, 'h': 3}, 'trimmed': true, 'rotated': true, 'duration': 100, "
        "'sourceSize': {'w': 4, 'h': 4}, 'spriteSourceSize': {'x': 3, 'y': 1, 'w': 1, 'h': 3}}}, "
        "'meta': {'image': 'C:/elsewhere/art.png', %s}}",
        meta);
    itg_buffer text = {0};
    itg_json_print(&text, file);
    itg_path path = test_write(folder, "hero.json", text.items);
    itg_array_free(&text);
    json_decref(file);
    return path;
}

static itg_node import_and_spawn(const char *meta, itg_engine **engine) {
    itg_path game = test_game();
    itg_error error;
    assert_ok(itg_import(write_sheet(test_folder().text, meta).text, game.text, (itg_import_options){0}, NULL, &error),
              error);
    *engine = test_engine(game.text);
    return itg_node_with_id((*engine)->world, test_add(*engine, 0, "{'prefab': 'prefabs/hero.json'}"));
}

TEST(tags_play_in_every_direction_and_repeat) {
    static const char *const cases[][3] = {
        {"forward", "0", "0120120120"},          {"reverse", "0", "2102102102"},
        {"pingpong", "0", "0121012101"},         {"forward", "2", "0120122222"},
        {"reverse", "1", "2100000000"},          {"pingpong", "1", "0122222222"},
        {"pingpong", "3", "0121012222"},         {"pingpong_reverse", "0", "2101210121"},
        {"pingpong_reverse", "2", "2101222222"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        char meta[128], seen[11] = "";
        snprintf(meta, sizeof meta,
                 "'frameTags': [{'name': 'a', 'from': 0, 'to': 2, 'direction': '%s', 'repeat': '%s'}]", cases[i][0],
                 cases[i][1]);
        itg_engine *engine;
        itg_node hero = import_and_spawn(meta, &engine);
        for (int step = 0; step < 10; step++) {
            test_step(engine, step > 0 ? 6 : 1);
            const itg_sprite *sprite = itg_get(engine->world, hero, &itg_sprite_type);
            seen[step] = "0???1?2"[(int)sprite->source.x];
        }
        assert_string_equal(seen, cases[i][2]);
        itg_engine_close(engine);
    }
}

TEST(a_slice_is_a_trigger_in_the_frames_that_have_it) {
    itg_engine *engine;
    itg_node hero = import_and_spawn(
        "'slices': [{'name': 'hit', 'keys': [{'frame': 1, 'bounds': {'x': 2, 'y': 0, 'w': 2, 'h': 4}}]}]", &engine);
    itg_node hit = itg_find(engine->world, hero, "hit");
    test_step(engine, 1);
    assert_false(itg_enabled(engine->world, hit));
    test_step(engine, 6);
    assert_true(itg_enabled(engine->world, hit));
    assert_vec3_near(itg_world_position(engine->world, hit), itg_v3(1 / 16.f, 2 / 16.f, 0), 1e-6);
    const itg_box_collider *box = itg_get(engine->world, hit, &itg_box_collider_type);
    assert_vec3_near(box->size, itg_v3(2 / 16.f, 4 / 16.f, 1), 1e-6);
    itg_engine_close(engine);
}

TEST(trimmed_and_rotated_frames_are_drawn_in_their_places) {
    itg_error error;
    itg_image picture;
    itg_platform *platform = itg_platform_open((itg_platform_def){.headless = true}, NULL);
    assert_ok(itg_import_picture(write_sheet(test_folder().text, "'app': ''").text, platform, NULL, &picture, &error),
              error);
    assert_int_equal(picture.width, 12);
    const int pixels[][3] = {{3, 0, 60}, {5, 2, 80}, {6, 2, 100}, {11, 1, 160}, {11, 3, 120}};
    for (int i = 0; i < ITG_COUNT(pixels); i++)
        assert_int_equal(itg_image_at(&picture, pixels[i][0], pixels[i][1])[0], pixels[i][2]);
    assert_int_equal(itg_image_at(&picture, 5, 1)[3], 0);
    itg_image_free(&picture);
    itg_platform_close(platform);
}

TEST(importing_again_keeps_a_clips_events) {
    itg_path game = test_game(), sheet = write_sheet(test_folder().text, "'app': ''");
    itg_path path = itg_path_join(game.text, "sprites/hero/all.clip.json");
    assert_true(itg_import(sheet.text, game.text, (itg_import_options){0}, NULL, NULL));
    json_t *clip = itg_json_load(path.text, NULL);
    json_object_set_new(clip, "events", test_json("[{'time': 0, 'name': 'step'}]"));
    assert_int_equal(json_dump_file(clip, path.text, 0), 0);

    assert_true(itg_import(sheet.text, game.text, (itg_import_options){0}, NULL, NULL));
    json_t *again = itg_json_load(path.text, NULL);
    assert_true(itg_json_equal(again, clip));
    json_decref(again);
    json_decref(clip);
}

TEST(a_tag_beyond_the_frames_is_refused_by_name) {
    itg_error error;
    itg_path sheet = write_sheet(test_folder().text, "'frameTags': [{'name': 'run', 'from': 1, 'to': 3}]");
    assert_null(itg_inspect(sheet.text, &error));
    assert_contains(error.message, "hero.json: tag 1 ('run'): to: expected a whole number from 1 to 2");
}

TEST(the_corpus_reads_as_expected) {
    json_t *expected = itg_json_load(test_corpus("expected.json").text, NULL), *entry;
    size_t index;
    int sheets = 0;
    json_array_foreach (expected, index, entry) {
        if (strcmp(json_string_value(json_object_get(entry, "kind")), "aseprite") != 0)
            continue;
        itg_error error;
        json_t *facts = itg_inspect(test_corpus(json_string_value(json_object_get(entry, "file"))).text, &error);
        assert_ok(facts, error);
        const char *const keys[] = {"kind", "frames", "tags", "duration_ms", "trimmed"};
        for (int i = 0; i < ITG_COUNT(keys); i++)
            assert_true(itg_json_equal(json_object_get(facts, keys[i]), json_object_get(entry, keys[i])));
        json_decref(facts);
        sheets++;
    }
    assert_true(sheets > 0);
    json_decref(expected);
}
