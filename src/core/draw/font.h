/* Fonts, and the layout of text. Layout is plain arithmetic on a font's own numbers, the same on every machine. */
#pragma once

#include "core/assets/finder.h"
#include "integral/draw.h"

typedef struct itg_font itg_font;

/* The path of the built-in font. */
#define ITG_DEFAULT_FONT "fonts/text"
/* The file in which a game lists the fonts to try for what a font lacks. */
#define ITG_FALLBACK_FONTS "fonts/fallbacks.json"

/* The TrueType or OpenType font in a version of a file. It lasts as long as that blob. Errors begin with `path`. */
const itg_font *itg_font_from(itg_store *store, itg_blob version, const char *path, itg_error *error);

enum { ITG_MAX_FALLBACKS = 13 };

/* A font, and those to try after it: the game's fallbacks, the built-in font and the built-in icons. */
typedef struct {
    const itg_font *fonts[ITG_MAX_FALLBACKS + 3];
    int count;
    const struct itg_prompter *prompter; /* NULL for a tick */
} itg_fonts;

/* A file that cannot be read is logged once and passed over, so there is always a font. */
itg_fonts itg_fonts_find(itg_finder finder, const char *path);

typedef struct {
    const itg_font *font;
    int index; /* zero if no font has the character */
} itg_glyph;

itg_glyph itg_find_glyph(const itg_fonts *fonts, uint32_t character);

/* These are in the font's own units. */
typedef struct {
    double ems_per_unit;
    int ascent, line_height;
} itg_font_metrics;

itg_font_metrics itg_font_metrics_of(const itg_font *font);
int itg_glyph_advance(itg_glyph glyph);
int itg_glyph_kerning(itg_glyph before, itg_glyph after);

/* The width of the widest line, and the height of all of them. `size` and `wrap` are as in itg_text_style. */
itg_vec2 itg_font_measure(const itg_fonts *fonts, const char *text, float size, float wrap);

typedef struct {
    itg_glyph glyph;
    itg_vec2 position;               /* of its origin on the baseline, from the text's position, y down */
    const struct itg_prompt *prompt; /* NULL, or what stands there in place of a glyph */
} itg_placed_glyph;

void itg_font_lay_out(const itg_fonts *fonts, const char *text, const itg_text_style *style,
                      void (*place)(void *context, itg_placed_glyph glyph), void *context);

/* A glyph as pixels, at a size of em and moved right by a fraction of a pixel. */
typedef struct {
    int glyph;
    float size, shift;
} itg_glyph_look;

/* The pixels that it covers, from its origin, y down. */
itg_rect itg_glyph_bounds(const itg_font *font, itg_glyph_look look);
/* Writes a byte of coverage for each of those pixels, row after row. */
void itg_glyph_paint(const itg_font *font, itg_glyph_look look, uint8_t *coverage);
/* Differs between fonts. */
uint64_t itg_font_identity(const itg_font *font);
