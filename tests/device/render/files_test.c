#include "support/studio.h"

static const char *last_logged(const studio *s) {
    require(s->engine->log.entries.count > 0);
    return itg_last(&s->engine->log.entries).text;
}

static void shoot_after_saving(studio *s, const char *folder, const char *shader) {
    test_write(folder, "shaders/glow.glsl", shader);
    itg_engine_poll(s->engine);
    studio_shoot(s, 2, 1);
    studio_shoot(s, 2, 1);
}

TEST(a_shader_reloads_in_every_view_and_a_broken_one_leaves_the_last_good_one) {
    itg_path folder = test_game();
    studio s = studio_open(folder.text);
    test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'size': 50, 'shader': 'glow'}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [-9, 0], 'camera': {'viewport': [0, 0, 0.5, 1]}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [9, 0], 'camera': {'viewport': [0.5, 0, 0.5, 1]}}");
    studio_shoot(&s, 2, 1);
    assert_picture(&s, "WW");
    assert_contains(last_logged(&s), "shaders/glow.glsl");

    shoot_after_saving(&s, folder.text, "vec4 shade() { return vec4(position.x > 0.0, 1, time, 1) * texel(uv); }");
    assert_picture(&s, "GY");

    shoot_after_saving(&s, folder.text, "// A comment.\nvec4 shade() {\n    return nonsense;\n}\n");
    assert_picture(&s, "GY");
    assert_contains(last_logged(&s), "shaders/glow.glsl:3: ");
    assert_contains(last_logged(&s), "nonsense");

    shoot_after_saving(&s, folder.text, "vec4 misnamed() { return tint; }");
    assert_picture(&s, "GY");
    assert_int_equal(s.engine->log.problems, 3);

    shoot_after_saving(&s, folder.text, "vec4 shade() { return tint * vec4(0, 0, 1, 1); }");
    assert_picture(&s, "BB");
    studio_close(&s);
}

TEST(a_missing_or_broken_image_is_a_checker_and_is_logged_once) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'image': 'art/gone.png', 'size': 2}}");
    for (int frame = 0; frame < 3; frame++)
        studio_shoot_area(&s, itg_v2(-1, -1), 1, 2, 2);
    assert_picture(&s, "MK/KM");
    assert_int_equal(s.engine->log.problems, 1);
    assert_contains(last_logged(&s), "art/gone.png");

    provide_image(s.engine, "art/gone.png", "RG");
    studio_shoot_area(&s, itg_v2(-1, -1), 1, 2, 2);
    assert_picture(&s, "RG/RG");

    provide_text(s.engine, "art/gone.png", "not a picture");
    studio_shoot_area(&s, itg_v2(-1, -1), 1, 2, 2);
    assert_picture(&s, "MK/KM");
    assert_contains(last_logged(&s), "art/gone.png: this is not a PNG");
    studio_close(&s);
}

TEST(a_missing_tileset_or_tile_is_a_checker_and_fails_the_check) {
    studio s = studio_open(NULL);
    itg_node map = test_spawn(s.engine, ITG_NO_NODE,
                              "{'tilemap': {'tilesets': ['a.tileset.json'], 'tiles': {'rows': [[0, 0, '0 5']]}}}");
    studio_shoot_area(&s, itg_v2(0, 0), 2, 4, 2);
    assert_picture(&s, "MKMK/KMKM");

    itg_error error;
    provide_text(s.engine, "a.tileset.json",
                 "{'format': 1, 'image': 'a.png', 'tile_size': 1, 'columns': 1, 'count': 1}");
    assert_false(itg_tilemap_check_files(s.engine->world, map, &error));
    assert_contains(error.message, "a.tileset.json: a.png: ");

    provide_image(s.engine, "a.png", "G");
    studio_shoot_area(&s, itg_v2(0, 0), 2, 4, 2);
    assert_picture(&s, "GGMK/GGKM");
    assert_false(itg_tilemap_check_files(s.engine->world, map, &error));
    assert_contains(error.message, "a.tileset.json: there is no tile 5, which the cell (1, 0) uses");
    studio_close(&s);
}

TEST(the_file_beside_an_image_sets_its_filter_and_its_wrap) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "KW");
    test_spawn(s.engine, ITG_NO_NODE,
               "{'brush': {'points': [[0, 0], [9, 0], [0, 9]], 'texture': 'a.png', 'texture_scale': 2}}");
    static const char *const cases[][2] = {
        {"{'format': 1}", "KKWWKKWW"},
        {"{'format': 1, 'wrap': 'mirror'}", "KKWWWWKK"},
        {"{'format': 1, 'wrap': 'clamp', 'filter': 'linear'}", "K?"
                                                               "?WWWWW"},
        {"{'format': 1, 'filter': 'liner'}", "KKWWKKWW"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        provide_text(s.engine, "a.png.json", cases[i][0]);
        studio_shoot_area(&s, itg_v2(0, 0), 2, 8, 1);
        assert_picture(&s, cases[i][1]);
    }
    assert_contains(last_logged(&s), "a.png.json: filter: there is no choice 'liner'; did you mean 'linear'?");

    provide_text(s.engine, "a.png.json", "{'format': 1, 'filter': 'mipmap'}");
    studio_shoot_area(&s, itg_v2(0, 0), 0.25f, 1, 1);
    assert_pixel(&s, 0, 0, 128, 128, 128, 255);
    studio_close(&s);
}

TEST(a_screenshot_is_a_png_over_the_background) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'size': 6, 'origin': 0, 'tint': [1, 0, 0]}}");
    itg_path path = itg_path_join(test_folder().text, "shot.png");

    itg_error error;
    assert_ok(itg_renderer_screenshot(s.renderer, s.engine->world, path.text, 2, 2, &error), error);
    assert_ok(itg_image_load(path.text, &s.picture, &error), error);
    itg_color back = itg_world_settings(s.engine->world)->background;
    assert_pixel(&s, 1, 0, 255, 0, 0, 255);
    assert_pixel(&s, 1, 1, (int)(back.r * 255), (int)(back.g * 255), (int)(back.b * 255), 255);

    assert_false(itg_renderer_screenshot(s.renderer, s.engine->world, path.text, 0, 2, &error));
    assert_contains(error.message, "shot.png: an image of 0 by 2 pixels is empty");
    studio_close(&s);
}

TEST(an_image_larger_than_any_texture_is_drawn_with_less_detail) {
    enum { WIDTH = ITG_MAX_IMAGE_SIDE };
    char *letters = itg_alloc(WIDTH + 1);
    memset(letters, 'R', WIDTH / 2);
    memset(letters + WIDTH / 2, 'G', WIDTH / 2);
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", letters);
    itg_free(letters);

    test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'image': 'a.png', 'pixels_per_metre': 1}}");
    studio_shoot_area(&s, itg_v2(-2, -0.5f), 1, 4, 1);
    assert_picture(&s, "RRGG");
    studio_close(&s);
}
