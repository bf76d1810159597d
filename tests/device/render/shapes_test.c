#include "core/base/hash.h"
#include "core/draw/font.h"
#include "support/studio.h"

static const itg_color red = {1, 0, 0, 1};

TEST(a_line_keeps_its_width_in_pixels_at_any_zoom_and_depth) {
    studio s = studio_open(NULL);
    for (int i = 0; i < 4; i++) {
        itg_view view = itg_flat_view(itg_v2(0, 0), i % 2 ? 300 : 2, itg_v2(20, 20));
        view.fov = i < 2 ? 0 : 60;
        view.position.z = view.height;
        itg_canvas *canvas = studio_begin(&s, 20, 20);
        itg_canvas_begin_pass(canvas, (itg_pass){view});
        itg_draw_line(canvas, itg_v3(-999, 0, -1), itg_v3(999, 0, 1), 4, red);
        studio_develop(&s);
        assert_rect_near(drawn_area(&s), 0, 0, 8, 20, 4);
    }
    studio_close(&s);
}

TEST(shapes_have_square_corners_round_sides_and_obey_the_clip) {
    studio s = studio_open(NULL);
    itg_canvas *canvas = studio_begin(&s, 8, 4);
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_draw_rect(canvas, (itg_rect){0.5f, 0.5f, 3, 3}, 1, red);
    itg_canvas_clip(canvas, (itg_rect){5, 0, 9, 3});
    itg_canvas_clip(canvas, (itg_rect){0, 1, 7, 9});
    itg_draw_triangle(canvas, itg_v3(0, 0, 0), itg_v3(99, 0, 0), itg_v3(0, 99, 0), ITG_WHITE);
    studio_develop(&s);
    assert_picture(&s, "RRRR..../R..R.WW./R..R.WW./RRRR....");

    canvas = studio_begin(&s, 120, 120);
    itg_draw_circle(canvas, itg_v3(0, 0, 0), 4, 0, red);
    itg_draw_circle(canvas, itg_v3(0, 0, 0), 5, 2, ITG_WHITE);
    studio_develop(&s);
    assert_near(count_of_letter(&s, 'R'), ITG_PI * 40 * 40, 50);
    assert_near(count_of_letter(&s, 'W'), 2 * ITG_PI * 50 * 2, 20);
    studio_close(&s);
}

TEST(multisampling_smooths_edges_and_falls_back_to_what_the_device_has) {
    studio s = studio_open(NULL);
    for (s.multisampling = 0; s.multisampling <= 1024; s.multisampling += 1024) {
        itg_draw_circle(studio_begin(&s, 32, 32), itg_v3(0, 0, 0), 5, 0, red);
        studio_develop(&s);
        int samples = itg_renderer_statistics(s.renderer).multisampling;
        assert_in_range(samples, s.multisampling ? 4 : 1, s.multisampling ? 64 : 1);
        assert_int_equal(count_of_letter(&s, '?') > 0, samples > 1);
    }
    studio_close(&s);
}

static uint64_t draw_words(studio *s, itg_space space, float scale, itg_vec3 position, itg_text_style style) {
    itg_canvas *canvas = studio_begin(s, 200, 100);
    itg_canvas_begin_pass(
        canvas, (itg_pass){itg_flat_view(itg_v2(0, 0), 100 / scale, itg_v2(200, 100)), .screen_scale = scale});
    itg_canvas_use(canvas, space);
    itg_draw_text(canvas, "THÉ HALL", position, &style);
    studio_develop(s);
    return itg_hash(s->picture.pixels, (size_t)4 * 200 * 100, 0);
}

TEST(text_is_painted_at_the_size_of_the_frame_within_its_measure) {
    studio s = studio_open(NULL);
    itg_text_style style = {.size = 32, .color = red, .align = ITG_ALIGN_CENTER, .vertical_align = ITG_ALIGN_MIDDLE};
    uint64_t in_pixels = draw_words(&s, ITG_PIXEL_SPACE, 1, itg_v3(100, 50, 0), style);
    itg_fonts fonts = itg_fonts_find((itg_finder){s.engine->library}, NULL);
    itg_vec2 size = itg_font_measure(&fonts, "THÉ HALL", 32, 0);
    assert_rect_near(drawn_area(&s), 8, 100 - size.x / 2, 50 - size.y / 2, size.x, size.y - 6);
    assert_true(count_of_letter(&s, 'R') > 300);

    style.size = 8;
    assert_int_equal(draw_words(&s, ITG_SCREEN_SPACE, 4, itg_v3(25, 12.5f, 0), style), in_pixels);
    assert_int_equal(draw_words(&s, ITG_WORLD_SPACE, 4, itg_v3(0, 0, 0), style), in_pixels);
    assert_int_equal(itg_renderer_statistics(s.renderer).uploads, 0);

    style.font = "fonts/lost.ttf";
    assert_int_equal(draw_words(&s, ITG_WORLD_SPACE, 4, itg_v3(0, 0, 0), style), in_pixels);
    assert_int_equal(s.engine->log.problems, 1);
    studio_close(&s);
}
