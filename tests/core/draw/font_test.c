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
