#include "core/draw/font.h"
#include "support/test.h"

static void assert_same_size(itg_vec2 size, float width, float height) {
    assert_near(size.x, width, 1e-3);
    assert_near(size.y, height, 1e-3);
}

TEST(lines_break_at_newlines_then_at_spaces_then_within_words) {
    itg_library *library = itg_library_new(NULL, NULL);
    const itg_fonts fonts = itg_fonts_find((itg_finder){library}, NULL), *font = &fonts;
    itg_vec2 word = itg_font_measure(font, "größe", 20, 0), pair = itg_font_measure(font, "größe größe", 20, 0);
    assert_in_range(word.x, 45, 65);
    assert_in_range(word.y, 20, 30);

    assert_same_size(itg_font_measure(font, "größe", 40, 0), 2 * word.x, 2 * word.y);
    assert_same_size(itg_font_measure(font, "", 20, 0), 0, word.y);
    assert_same_size(itg_font_measure(font, "i\r\ngröße\n", 20, 0), word.x, 3 * word.y);
    assert_same_size(itg_font_measure(font, "größe größe", 20, pair.x), pair.x, word.y);
    assert_same_size(itg_font_measure(font, "größe   größe größe   ", 20, word.x + 1), word.x, 3 * word.y);
    assert_near(itg_font_measure(font, "größe", 20, 1).y, 5 * word.y, 1e-3);
    itg_library_free(library);
}

TEST(a_cut_font_is_refused_by_name) {
    itg_library *library = itg_library_new(NULL, NULL);
    itg_store *store = itg_library_store(library);
    itg_bytes whole = itg_store_get(store, itg_library_latest(library, ITG_DEFAULT_FONT, NULL));

    for (size_t size = 0; size < whole.size - 4; size = 3 * size + 1) {
        itg_error error;
        assert_null(itg_font_from(store, itg_store_put(store, whole.data, size), "cut.otf", &error));
        assert_contains(error.message, "cut.otf: this is not a TrueType");
    }
    itg_library_free(library);
}

TEST(what_a_font_lacks_comes_from_the_next_that_has_it) {
    itg_log log = {0};
    itg_library *library = itg_library_new(NULL, &log);
    itg_fonts plain = itg_fonts_find((itg_finder){library}, NULL);
    itg_fonts icons = itg_fonts_find((itg_finder){library}, "fonts/icons");
    assert_ptr_equal(itg_find_glyph(&icons, 'A').font, plain.fonts[0]);
    assert_ptr_equal(itg_find_glyph(&plain, 0xF004).font, icons.fonts[0]);
    assert_int_equal(itg_find_glyph(&plain, 0x6D1E).index, 0);
    assert_near(itg_font_measure(&icons, "Wide", 20, 0).x, itg_font_measure(&plain, "Wide", 20, 0).x, 0.05);

    const char listed[] = "{\"format\": 1, \"fonts\": [\"lost.ttf\", \"fonts/icons\"]}";
    itg_library_provide(library, ITG_FALLBACK_FONTS, listed, strlen(listed));
    assert_int_equal(itg_fonts_find((itg_finder){library}, NULL).count, plain.count + 1);
    assert_contains(itg_last(&log.entries).text, "lost.ttf");
    itg_library_free(library);
    itg_log_clear(&log);
}

TEST(chinese_breaks_between_characters_but_not_before_a_full_stop) {
    itg_library *library = itg_library_new(NULL, NULL);
    itg_fonts fonts = itg_fonts_find((itg_finder){library}, NULL);
    itg_vec2 start = itg_font_measure(&fonts, "a 洞窟", 20, 0);
    assert_same_size(itg_font_measure(&fonts, "a 洞窟洞", 20, start.x), start.x, 2 * start.y);
    require(itg_font_measure(&fonts, "a 洞窟。", 20, start.x).x < start.x - 1);
    itg_library_free(library);
}
