/* Breaking text into lines, and placing its glyphs. Lengths are in the units of the first font. */
#include "core/base/text.h"
#include "core/draw/badges.h"

enum { TAB_SPACES = 4, PROMPT = 0x110000 /* beyond every character */ };

/* A walk along a line, a character at a time. */
typedef struct {
    const itg_fonts *fonts;
    const char *next;
    uint32_t character;
    itg_glyph glyph;
    int64_t start, end; /* of the last character, from the line's start */
} cursor;

static bool advance_over_prompt(cursor *c) {
    itg_prompt prompt;
    if (!itg_take_prompt(c->fonts->prompter, &c->next, &prompt))
        return false;

    c->character = PROMPT;
    c->glyph = itg_find_glyph(c->fonts, ' ');
    c->start = c->end;
    c->end += llround(itg_prompt_width(c->fonts, &prompt) / itg_font_metrics_of(c->fonts->fonts[0]).ems_per_unit);
    return true;
}

static void advance(cursor *c) {
    if (*c->next == '{' && advance_over_prompt(c))
        return;

    itg_glyph before = c->glyph;
    c->character = itg_next_code_point(&c->next);
    c->glyph = itg_find_glyph(c->fonts, c->character);

    double scale =
        itg_font_metrics_of(c->glyph.font).ems_per_unit / itg_font_metrics_of(c->fonts->fonts[0]).ems_per_unit;
    int width = itg_glyph_advance(c->glyph) * (c->character == '\t' ? TAB_SPACES : c->character >= ' ');
    c->start = c->end + llround(itg_glyph_kerning(before, c->glyph) * scale);
    c->end = c->start + llround(width * scale);
}

static bool is_blank(const cursor *c) {
    return c->character <= ' ';
}

static bool is_ideographic(uint32_t character) {
    return (character >= 0x2E80 && character <= 0x9FFF) || (character >= 0xFF00 && character <= 0xFFEF) ||
           (character >= 0x20000 && character <= 0x3FFFF);
}

static bool is_among(uint32_t character, const char *characters) {
    while (*characters)
        if (itg_next_code_point(&characters) == character)
            return true;
    return false;
}

/* Chinese and Japanese have no spaces. They break anywhere, but keep punctuation beside what it belongs to. */
static bool may_break_between(uint32_t before, uint32_t after) {
    return (is_ideographic(before) || is_ideographic(after)) && !is_among(before, "「『（【〈《(") &&
           !is_among(after, "、。，．！？：；」』）】〉》ー々ゃゅょっャュョッ…,.!?:;)");
}

typedef struct {
    const char *end;
    const char *next; /* NULL after the last line */
    int64_t width;
} line;

/* A line breaks after the last word that fits, or within a word that is alone too long. */
static line take_line(const itg_fonts *fonts, const char *text, double widest) {
    line at_break = {0};
    cursor c = {fonts, text};
    while (*c.next && *c.next != '\n') {
        cursor before = c;
        advance(&c);
        if (!is_blank(&before) && (is_blank(&c) || may_break_between(before.character, c.character)))
            at_break = (line){before.next, before.next, before.end};
        if (!is_blank(&c) && is_blank(&before))
            at_break.next = before.next;
        if (!is_blank(&c) && c.end > widest && before.next > text)
            return at_break.end ? at_break : (line){before.next, before.next, before.end};
    }
    return (line){c.next, *c.next ? c.next + 1 : NULL, c.end > widest && at_break.end ? at_break.width : c.end};
}

/* The slack lets text wrap at its own measured width without breaking. */
static double widest_line(itg_font_metrics metrics, float size, float wrap) {
    return wrap > 0 && size > 0 ? wrap / (size * metrics.ems_per_unit) + 0.5 : INFINITY;
}

itg_vec2 itg_font_measure(const itg_fonts *fonts, const char *text, float size, float wrap) {
    itg_font_metrics metrics = itg_font_metrics_of(fonts->fonts[0]);
    int64_t width = 0, height = 0;
    for (line l = {.next = text}; l.next; height += metrics.line_height) {
        l = take_line(fonts, l.next, widest_line(metrics, size, wrap));
        width = l.width > width ? l.width : width;
    }

    double scale = size * metrics.ems_per_unit;
    return itg_v2((float)((double)width * scale), (float)((double)height * scale));
}

void itg_font_lay_out(const itg_fonts *fonts, const char *text, const itg_text_style *style,
                      void (*place)(void *context, itg_placed_glyph glyph), void *context) {
    itg_font_metrics metrics = itg_font_metrics_of(fonts->fonts[0]);
    double scale = style->size * metrics.ems_per_unit, baseline = metrics.ascent * scale;
    if (style->vertical_align != ITG_ALIGN_TOP)
        baseline -= itg_font_measure(fonts, text, style->size, style->wrap).y * (int)style->vertical_align / 2;

    const char *hidden = text + (size_t)((double)strlen(text) * (1 - itg_clamp(style->hidden, 0, 1)));
    while (text) {
        line l = take_line(fonts, text, widest_line(metrics, style->size, style->wrap));
        double left = -(double)l.width * (int)style->align / 2;
        for (cursor c = {fonts, text}; c.next < l.end && c.next < hidden;) {
            const char *from = c.next;
            advance(&c);
            itg_prompt prompt;
            bool prompts = c.character == PROMPT && itg_take_prompt(fonts->prompter, &from, &prompt);
            if (!is_blank(&c))
                place(context, (itg_placed_glyph){c.glyph,
                                                  {(float)((left + (double)c.start) * scale), (float)baseline},
                                                  prompts ? &prompt : NULL});
        }
        baseline += metrics.line_height * scale;
        text = l.next;
    }
}
