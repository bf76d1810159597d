#include "core/draw/font.h"

#include "core/assets/members.h"
#include "core/base/embedded.h"
#include "core/base/hash.h"
#include "core/base/text.h"

#include <stb_truetype.h>

enum { TAB_SPACES = 4, QUICK_CODE_POINTS = 128 };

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

const itg_font *itg_font_latest(itg_library *library, const char *path) {
    path = path && *path ? path : ITG_DEFAULT_FONT;
    itg_store *store = itg_library_store(library);
    itg_error error;
    itg_blob version = itg_library_latest(library, path, &error);
    const itg_font *font = version == ITG_MISSING ? NULL : itg_font_from(store, version, path, &error);
    if (font)
        return font;

    itg_log_once(itg_library_log(library), ITG_PROBLEM, "%s", error.message);
    if (strcmp(path, ITG_DEFAULT_FONT) != 0)
        return itg_font_latest(library, NULL);

    /* The game's own replacement for the built-in font is the broken one. */
    const itg_embedded *file = itg_embedded_find(itg_engine_files, ITG_DEFAULT_FONT);
    assert(file);
    return itg_font_from(store, itg_store_put(store, file->bytes, itg_embedded_size(file)), path, NULL);
}

uint64_t itg_font_identity(const itg_font *font) {
    return font->identity;
}

/* A walk along a line, a character at a time. */
typedef struct {
    const itg_font *font;
    const char *next;
    int glyph;
    bool blank;
    int64_t start, end; /* of the last character, from the line's start */
} cursor;

static void advance(cursor *c) {
    const itg_font *font = c->font;
    uint32_t character = itg_next_code_point(&c->next);
    int glyph = character < QUICK_CODE_POINTS ? font->quick_glyphs[character]
                                              : stbtt_FindGlyphIndex(&font->info, (int)character);
    int width;
    stbtt_GetGlyphHMetrics(&font->info, glyph, &width, NULL);

    c->start = c->end + (c->glyph ? stbtt_GetGlyphKernAdvance(&font->info, c->glyph, glyph) : 0);
    c->end = c->start + width * (character == '\t' ? TAB_SPACES : character >= ' ');
    c->glyph = glyph;
    c->blank = character <= ' ';
}

typedef struct {
    const char *end;
    const char *next; /* NULL after the last line */
    int64_t width;
} line;

/* A line breaks after the last word that fits, or within a word that is alone too long. */
static line take_line(const itg_font *font, const char *text, double widest) {
    line at_space = {0};
    cursor c = {font, text};
    while (*c.next && *c.next != '\n') {
        cursor before = c;
        advance(&c);
        if (c.blank && !before.blank && before.next > text)
            at_space = (line){before.next, NULL, before.end};
        if (!c.blank && before.blank)
            at_space.next = before.next;
        if (!c.blank && c.end > widest && before.next > text)
            return at_space.end ? at_space : (line){before.next, before.next, before.end};
    }
    return (line){c.next, *c.next ? c.next + 1 : NULL, c.end > widest && at_space.end ? at_space.width : c.end};
}

/* The slack lets text wrap at its own measured width without breaking. */
static double widest_line(const itg_font *font, float size, float wrap) {
    return wrap > 0 && size > 0 ? wrap / (size * font->ems_per_unit) + 0.5 : INFINITY;
}

itg_vec2 itg_font_measure(const itg_font *font, const char *text, float size, float wrap) {
    int64_t width = 0, height = 0;
    for (line l = {.next = text}; l.next; height += font->line_height) {
        l = take_line(font, l.next, widest_line(font, size, wrap));
        width = l.width > width ? l.width : width;
    }

    double scale = size * font->ems_per_unit;
    return itg_v2((float)((double)width * scale), (float)((double)height * scale));
}

void itg_font_lay_out(const itg_font *font, const char *text, const itg_text_style *style,
                      void (*place)(void *context, itg_placed_glyph glyph), void *context) {
    double scale = style->size * font->ems_per_unit, baseline = font->ascent * scale;
    if (style->vertical_align != ITG_ALIGN_TOP)
        baseline -= itg_font_measure(font, text, style->size, style->wrap).y * (int)style->vertical_align / 2;

    while (text) {
        line l = take_line(font, text, widest_line(font, style->size, style->wrap));
        double left = -(double)l.width * (int)style->align / 2;
        for (cursor c = {font, text}; c.next < l.end;) {
            advance(&c);
            if (!c.blank)
                place(context,
                      (itg_placed_glyph){c.glyph, {(float)((left + (double)c.start) * scale), (float)baseline}});
        }
        baseline += font->line_height * scale;
        text = l.next;
    }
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
