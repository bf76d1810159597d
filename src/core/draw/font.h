/* Fonts, and the layout of text. Layout is plain arithmetic on a font's own numbers, the same on every machine. */
#pragma once

#include "core/assets/library.h"
#include "integral/draw.h"

typedef struct itg_font itg_font;

/* The path of the built-in font. */
#define ITG_DEFAULT_FONT "fonts/text"

/* The TrueType or OpenType font in a version of a file. It lasts as long as that blob. Errors begin with `path`. */
const itg_font *itg_font_from(itg_store *store, itg_blob version, const char *path, itg_error *error);
/* The latest version of a font. One that cannot be read is logged once, and the built-in font stands in. */
const itg_font *itg_font_latest(itg_library *library, const char *path);

/* The width of the widest line, and the height of all of them. `size` and `wrap` are as in itg_text_style. */
itg_vec2 itg_font_measure(const itg_font *font, const char *text, float size, float wrap);

typedef struct {
    int glyph;
    itg_vec2 position; /* of its origin on the baseline, from the text's position, y down */
} itg_placed_glyph;

void itg_font_lay_out(const itg_font *font, const char *text, const itg_text_style *style,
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
