#include "core/draw/font.h"

#include "core/assets/members.h"
#include "core/base/embedded.h"
#include "core/base/hash.h"

#include <stb_truetype.h>

enum { QUICK_CODE_POINTS = 128, FALLBACKS_FORMAT = 1 };

const char *const itg_align_names[] = {"left", "center", "right", NULL};
const char *const itg_vertical_align_names[] = {"top", "middle", "bottom", NULL};

/* Lengths are in the font's own units. */
struct itg_font {
    stbtt_fontinfo info;
    uint64_t identity;
    double ems_per_unit;
    int ascent, line_height;
    int quick_glyphs[QUICK_CODE_POINTS];
};

static size_t big_endian(const uint8_t *bytes, int size) {
    size_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* stb_truetype believes whatever a file says, so a cut one must be caught before it looks. */
static bool tables_are_whole(itg_bytes file, size_t start) {
    enum { HEADER = 12, ENTRY = 16 };
    const uint8_t *bytes = file.data;
    size_t count = start + HEADER <= file.size ? big_endian(bytes + start + 4, 2) : 0;
    if (count == 0 || start + HEADER + count * ENTRY > file.size)
        return false;

    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = bytes + start + HEADER + i * ENTRY;
        size_t offset = big_endian(entry + 8, 4);
        if (offset > file.size || big_endian(entry + 12, 4) > file.size - offset)
            return false;
    }
    return true;
}

static void *make_font(itg_bytes bytes, itg_error *error) {
    stbtt_fontinfo info = {0};
    int start = bytes.size >= 16 ? stbtt_GetFontOffsetForIndex(bytes.data, 0) : -1;
    if (start < 0 || !tables_are_whole(bytes, (size_t)start) || !stbtt_InitFont(&info, bytes.data, start) ||
        !isfinite(stbtt_ScaleForMappingEmToPixels(&info, 1))) {
        itg_error_set(error, "this is not a TrueType or OpenType font, or it is cut short");
        return NULL;
    }

    itg_font *font = itg_new(itg_font);
    font->info = info;
    font->identity = itg_hash(bytes.data, bytes.size, 0);
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&info, 1);

    int descent, gap;
    stbtt_GetFontVMetrics(&info, &font->ascent, &descent, &gap);
    font->line_height = font->ascent - descent + gap;
    for (int i = 0; i < QUICK_CODE_POINTS; i++)
        font->quick_glyphs[i] = stbtt_FindGlyphIndex(&info, i < ' ' ? ' ' : i);
    return font;
}

const itg_font *itg_font_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_font = {make_font, itg_free};
    return itg_derive_file(store, version, &as_font, path, error);
}

static void add_font(itg_fonts *fonts, itg_finder finder, const char *path) {
    itg_error error;
    itg_blob version = itg_find_file(finder, path, &error);
    const itg_font *font =
        version == ITG_MISSING ? NULL : itg_font_from(itg_library_store(finder.library), version, path, &error);
    if (font)
        fonts->fonts[fonts->count++] = font;
    else
        itg_log_once(itg_library_log(finder.library), ITG_PROBLEM, "%s", error.message);
}

static void *make_fallbacks(itg_bytes bytes, itg_error *error) {
    json_t *file = itg_asset_parse(bytes, FALLBACKS_FORMAT, error), *paths = json_object_get(file, "fonts");
    bool valid = json_is_array(paths) && json_array_size(paths) <= ITG_MAX_FALLBACKS;
    for (size_t i = 0; i < json_array_size(paths); i++)
        valid = valid && json_is_string(json_array_get(paths, i));
    if (file && !valid)
        itg_error_set(error, "fonts: expected a list of up to %d files", ITG_MAX_FALLBACKS);

    paths = valid ? json_incref(paths) : NULL;
    json_decref(file);
    return paths;
}

static void free_fallbacks(void *paths) {
    json_decref(paths);
}

static void add_fallbacks(itg_fonts *fonts, itg_finder finder) {
    static const itg_derivation as_fallbacks = {make_fallbacks, free_fallbacks};
    itg_error error;
    itg_blob version = itg_find_file(finder, ITG_FALLBACK_FONTS, &error);
    const json_t *paths = version == ITG_MISSING ? NULL
                                                 : itg_derive_file(itg_library_store(finder.library), version,
                                                                   &as_fallbacks, ITG_FALLBACK_FONTS, &error);
    if (!paths)
        itg_log_once(itg_library_log(finder.library), ITG_PROBLEM, "%s", error.message);
    for (size_t i = 0; i < json_array_size(paths); i++)
        add_font(fonts, finder, json_string_value(json_array_get(paths, i)));
}

/* For when the game's own replacement for the built-in font is broken. */
static const itg_font *embedded_font(itg_store *store) {
    const itg_embedded *file = itg_embedded_find(itg_engine_files, ITG_DEFAULT_FONT);
    assert(file);
    return itg_font_from(store, itg_store_put(store, file->bytes, itg_embedded_size(file)), ITG_DEFAULT_FONT, NULL);
}

itg_fonts itg_fonts_find(itg_finder finder, const char *path) {
    itg_fonts fonts = {.prompter = finder.version ? NULL : itg_library_prompter(finder.library)};
    if (path && *path)
        add_font(&fonts, finder, path);
    bool own = fonts.count > 0;
    if (!own)
        add_font(&fonts, finder, ITG_DEFAULT_FONT);
    if (fonts.count == 0)
        fonts.fonts[fonts.count++] = embedded_font(itg_library_store(finder.library));

    add_fallbacks(&fonts, finder);
    if (own)
        add_font(&fonts, finder, ITG_DEFAULT_FONT);
    add_font(&fonts, finder, "fonts/icons");
    return fonts;
}

itg_glyph itg_find_glyph(const itg_fonts *fonts, uint32_t character) {
    for (int i = 0; i < fonts->count; i++) {
        const itg_font *font = fonts->fonts[i];
        int index = character < QUICK_CODE_POINTS ? font->quick_glyphs[character]
                                                  : stbtt_FindGlyphIndex(&font->info, (int)character);
        if (index)
            return (itg_glyph){font, index};
    }
    return (itg_glyph){fonts->fonts[0]};
}

itg_font_metrics itg_font_metrics_of(const itg_font *font) {
    return (itg_font_metrics){font->ems_per_unit, font->ascent, font->line_height};
}

int itg_glyph_advance(itg_glyph glyph) {
    int width;
    stbtt_GetGlyphHMetrics(&glyph.font->info, glyph.index, &width, NULL);
    return width;
}

int itg_glyph_kerning(itg_glyph before, itg_glyph after) {
    return before.index && before.font == after.font
               ? stbtt_GetGlyphKernAdvance(&after.font->info, before.index, after.index)
               : 0;
}

uint64_t itg_font_identity(const itg_font *font) {
    return font->identity;
}

itg_rect itg_glyph_bounds(const itg_font *font, itg_glyph_look look) {
    float scale = (float)(look.size * font->ems_per_unit);
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->info, look.glyph, scale, scale, look.shift, 0, &left, &top, &right, &bottom);
    return (itg_rect){(float)left, (float)top, (float)(right - left), (float)(bottom - top)};
}

void itg_glyph_paint(const itg_font *font, itg_glyph_look look, uint8_t *coverage) {
    float scale = (float)(look.size * font->ems_per_unit);
    itg_rect bounds = itg_glyph_bounds(font, look);
    int width = (int)bounds.width, height = (int)bounds.height;
    stbtt_MakeGlyphBitmapSubpixel(&font->info, coverage, width, height, width, scale, scale, look.shift, 0, look.glyph);
}
