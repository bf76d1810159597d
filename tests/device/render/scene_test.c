#include "sim/content/camera.h"
#include "sim/content/layer.h"
#include "support/studio.h"

#define SQUARE "'points': [[0, 0], [2, 0], [2, 2], [0, 2]]"

TEST(a_marker_on_a_half_speed_layer_is_centred_at_every_zoom) {
    studio s = studio_open(NULL);
    itg_node outer = test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0, -5], 'layer': {'parallax': [0.25, 1]}}");
    itg_node inner = test_spawn(s.engine, outer, "{'layer': {'parallax': [2, 0.75]}}");
    itg_node marker = test_spawn(s.engine, inner, "{'position': [30, 6], 'sprite': {}}");

    for (int pixels = 4; pixels <= 16; pixels *= 2) {
        itg_node camera =
            test_spawn(s.engine, ITG_NO_NODE, "{'position': [60, 8], 'camera': {'height': %d}}", 32 / pixels);
        studio_shoot(&s, 48, 32);
        assert_rect_near(drawn_area(&s), 0, 24 - pixels / 2.0f, 16 - pixels / 2.0f, pixels, pixels);

        itg_view view = itg_camera_view(s.engine->world, camera, itg_v2(48, 32), 1);
        assert_vec3_near(itg_layer_offset(s.engine->world, marker, &view), itg_v3(30, 2, 0), 0);
    }
    studio_close(&s);
}

TEST(blend_modes_mix_as_they_say_and_alpha_comes_back_straight) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'origin': 0, 'size': [3, 1], 'tint': [0, 0, 1]}}");
    for (int x = 0; x < 4; x++)
        test_spawn(s.engine, ITG_NO_NODE,
                   "{'position': [%d, 0], 'sprite': {'origin': 0, 'tint': [1, 0, 0, 0.5], 'blend': '%s'}}", x,
                   itg_blend_names[x % 3]);

    studio_shoot_area(&s, itg_v2(0, 0), 1, 5, 1);
    assert_pixel(&s, 0, 0, 128, 0, 127, 255);
    assert_pixel(&s, 1, 0, 128, 0, 255, 255);
    assert_pixel(&s, 2, 0, 255, 0, 0, 255);
    assert_pixel(&s, 3, 0, 255, 0, 0, 128);
    assert_pixel(&s, 4, 0, 0, 0, 0, 0);
    studio_close(&s);
}

TEST(a_layer_sorts_by_its_mode_and_keeps_its_place_among_others) {
    static const char *const cases[][2] = {{"back_to_front", "G"}, {"front_to_back", "R"}, {"submission", "B"}};
    studio s = studio_open(NULL);
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_node layer = test_spawn(s.engine, ITG_NO_NODE, "{'layer': {'sort': '%s'}}", cases[i][0]);
        test_spawn(s.engine, layer, "{'position': [0, 0, 2], 'sprite': {'tint': [0, 1, 0]}}");
        test_spawn(s.engine, layer, "{'position': [0, 0, -2], 'sprite': {'tint': [1, 0, 0]}}");
        test_spawn(s.engine, layer, "{'position': [0, 0, 1], 'sprite': {'tint': [0, 0, 1]}}");
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0, -1], 'sprite': {}}");
        studio_shoot_area(&s, itg_v2(-0.5f, -0.5f), 1, 1, 1);
        assert_picture(&s, cases[i][1]);

        test_spawn(s.engine, ITG_NO_NODE, "{'sprite': {'tint': [1, 1, 0]}}");
        studio_shoot_area(&s, itg_v2(-0.5f, -0.5f), 1, 1, 1);
        assert_picture(&s, i == 0 ? "G" : "Y");
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(sorting_by_texture_draws_each_image_in_one_call) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "0.png", "R");
    provide_image(s.engine, "1.png", "G");
    for (int sorted = 0; sorted < 2; sorted++) {
        itg_node layer =
            test_spawn(s.engine, ITG_NO_NODE, "{'layer': {'sort': '%s'}}", sorted ? "texture" : "submission");
        for (int x = 0; x < 6; x++)
            test_spawn(s.engine, layer, "{'position': [%d, 0], 'sprite': {'image': '%d.png', 'size': 1, 'origin': 0}}",
                       x, x % 2);
        studio_shoot_area(&s, itg_v2(0, 0), 1, 6, 1);
        assert_picture(&s, "RGRGRG");
        assert_int_equal(itg_renderer_statistics(s.renderer).draw_calls, sorted ? 2 : 6);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(layers_tint_and_hide_all_below_them) {
    studio s = studio_open(NULL);
    itg_node tinted = test_spawn(s.engine, ITG_NO_NODE, "{'layer': {'tint': [1, 1, 0]}}");
    test_spawn(s.engine, test_spawn(s.engine, tinted, "{'layer': {'tint': [0, 1, 1]}}"), "{'sprite': {'origin': 0}}");
    test_spawn(s.engine, test_spawn(s.engine, tinted, "{'layer': {'visible': false}}"), "{'sprite': {'size': 9}}");
    test_spawn(s.engine, test_spawn(s.engine, tinted, "{'enabled': false}"), "{'sprite': {'size': 9}}");

    studio_shoot_area(&s, itg_v2(0, 0), 1, 2, 1);
    assert_picture(&s, "G.");
    studio_close(&s);
}

TEST(a_sprite_turns_scales_and_repeats_about_its_origin) {
    static const char *const cases[][2] = {
        {"'sprite': {'image': 'a.png', 'pixels_per_metre': 1, 'origin': [0, 1]}", "..../..../..RG/..BW"},
        {"'angle': 90, 'sprite': {'image': 'a.png', 'size': [2, 0], 'origin': 0}", "GW../RB../..../...."},
        {"'scale': [-2, 1], 'sprite': {'image': 'a.png', 'size': 2}", "..../GGRR/WWBB/...."},
        {"'sprite': {'image': 'a.png', 'size': 2, 'repeat_x': true}", "..../GRGR/WBWB/...."},
        {"'sprite': {'image': 'a.png', 'source': [1, 0, 1, 2], 'size': [1, 2], 'origin': 0, 'repeat_y': true}",
         "..G./..W./..G./..W."},
    };
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RG/BW");
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        test_spawn(s.engine, ITG_NO_NODE, "{%s}", cases[i][0]);
        studio_shoot_area(&s, itg_v2(-2, -2), 1, 4, 4);
        assert_picture(&s, cases[i][1]);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(a_brush_fills_its_outline_with_a_placed_texture_or_its_own_uvs) {
    static const char *const cases[][2] = {
        {"'points': [[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0]], 'color': [1, 0, 0]", "R./RR"},
        {SQUARE ", 'texture': 'a.png', 'texture_scale': 2", "GR/WB"},
        {SQUARE ", 'texture': 'a.png', 'texture_scale': 2, 'texture_anchor': 'node'", "RG/BW"},
        {SQUARE ", 'texture': 'a.png', 'texture_scale': 2, 'texture_offset': [1, 1]", "BW/RG"},
        {SQUARE ", 'texture': 'a.png', 'texture_scale': 2, 'texture_anchor': 'node', 'texture_angle': 90", "GW/RB"},
        {"'texture': 'a.png', 'mesh': {'faces': [{'id': 1, 'corners': [4, 5, 6]}], 'vertices': ["
         "{'id': 4, 'position': [0, 0], 'uv': [0, 0], 'color': [0, 1, 1]},"
         "{'id': 5, 'position': [6, 0], 'uv': [3, 0], 'color': [0, 1, 1]},"
         "{'id': 6, 'position': [0, 6], 'uv': [0, 3], 'color': [0, 1, 1]}]}",
         "BC/KG"},
    };
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RG/BW");
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [1, 0], 'brush': {%s}}", cases[i][0]);
        studio_shoot_area(&s, itg_v2(1, 0), 1, 2, 2);
        assert_picture(&s, cases[i][1]);
        studio_clear(&s);
    }
    studio_close(&s);
}

TEST(a_screen_node_is_upright_on_top_and_scaled_to_the_frame_wherever_it_hangs) {
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RG/BW");
    itg_node wall =
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [3, 3, 50], 'sprite': {'size': 99, 'tint': [0, 0, 0]}}");
    float unit = itg_world_settings(s.engine->world)->window.x / 4;
    test_spawn(s.engine, wall,
               "{'screen': true, 'position': [%g, 0], 'sprite': {'image': 'a.png', 'origin': 0, 'size': %g}}", unit,
               2 * unit);

    studio_shoot(&s, 4, 3);
    assert_picture(&s, "KRGK/KBWK/KKKK");
    studio_close(&s);
}

TEST(each_camera_fills_its_own_viewport) {
    studio s = studio_open(NULL);
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [-50, 0], 'sprite': {'size': 20, 'tint': [1, 0, 0]}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [50, 0], 'sprite': {'size': [2, 9], 'tint': [0, 1, 0]}}");
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [-50, 0], 'camera': {'height': 2}}");
    test_spawn(s.engine, ITG_NO_NODE,
               "{'position': [51, 0, 0.5], 'camera': {'fov': 90, 'viewport': [0.5, 0, 0.5, 0.5]}}");

    itg_settings settings = *itg_world_settings(s.engine->world);
    settings.background = (itg_color){0, 0, 1, 1};
    itg_world_set_settings(s.engine->world, &settings);
    studio_shoot(&s, 4, 2);
    assert_picture(&s, "RRGB/RRRR");
    studio_close(&s);
}

static void slide(itg_world *world, itg_node node, float dt) {
    (void)dt;
    itg_set_position(world, node, itg_add(itg_local(world, node).position, itg_v3(4, 0, 0)));
}

TEST(drawing_interpolates_between_ticks_and_changes_nothing) {
    static const itg_component_type slider = {.name = "slider", .size = 4, .update = slide};
    studio s = studio_open_with(NULL, &slider);
    test_spawn(s.engine, ITG_NO_NODE, "{'slider': {}, 'sprite': {'origin': 0}, 'text': {'text': ' '}}");
    test_step(s.engine, 1);
    uint64_t hash = test_hash(s.engine->world);

    itg_view view = itg_flat_view(itg_v2(2.5f, 0.5f), 1, itg_v2(5, 1));
    itg_draw_world(studio_begin(&s, 5, 1), s.engine->world, (itg_draw_options){.alpha = 0.75f, .view = &view});
    studio_develop(&s);
    assert_picture(&s, "...W.");
    assert_int_equal(test_hash(s.engine->world), hash);
    studio_close(&s);
}

TEST(extreme_scales_and_sizes_leave_the_rest_of_the_picture_alone) {
    static const char *const contents[] = {
        "'sprite': {'image': 'a.png', 'source': [1, 0, 1, 1], 'repeat_x': true, 'repeat_y': true}",
        "'sprite': {'image': 'a.png', 'source': [0, 0, 1e-30, 1], 'size': 1e30}",
        "'text': {'text': 'Far', 'size': 1e9, 'wrap': 1e-9}",
        "'brush': {'solid': false, 'points': [[0, 0], [2, 0], [0, 2]], 'texture': 'a.png', 'texture_scale': 1e-30}",
        "'tilemap': {'tilesets': ['lost'], 'tiles': {'rows': [[-4194304, 4194304, '0'], [0, 0, '0']]}}",
    };
    static const float scales[] = {0, 1e-20f, -1e-4f, 1e5f};
    studio s = studio_open(NULL);
    provide_image(s.engine, "a.png", "RG");
    for (int i = 0; i < ITG_COUNT(contents); i++)
        for (int j = 0; j < ITG_COUNT(scales); j++)
            test_spawn(s.engine, ITG_NO_NODE, "{'scale': [%g, 1, 1], 'angle': %d, %s}", scales[j], 30 * j, contents[i]);
    test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0, 1], 'sprite': {'size': 9, 'tint': [0, 0, 1]}}");

    for (int fov = 0; fov <= 90; fov += 90) {
        test_spawn(s.engine, ITG_NO_NODE, "{'position': [0, 0, 2], 'camera': {'height': 1, 'fov': %d}}", fov);
        studio_shoot(&s, 2, 2);
        assert_picture(&s, "BB/BB");
    }
    studio_close(&s);
}
