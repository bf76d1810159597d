/* Translations, and whether the fonts can show them. */
#include "core/base/text.h"
#include "core/draw/font.h"
#include "main/cli/check.h"
#include "main/cli/phrases.h"

enum { MOST_GLYPHS_NAMED = 12 };

typedef struct {
    itg_library *library;
    itg_log *log;
    itg_phrases phrases;
    itg_map known; /* characters that have been looked for */
} word_check;

/* Which font draws a text is up to scripts, so a character counts as there if any font of the game has it. */
static bool has_glyph(word_check *check, uint32_t character) {
    for (int i = -1; i < check->phrases.fonts.count; i++) {
        itg_fonts fonts = itg_fonts_find((itg_finder){check->library}, i < 0 ? NULL : check->phrases.fonts.items[i]);
        if (itg_find_glyph(&fonts, character).index)
            return true;
    }
    return false;
}

static void check_glyphs(word_check *check, const char *file, itg_bytes texts) {
    itg_buffer missing = {0};
    int count = 0;
    for (const char *at = texts.data; at < (const char *)texts.data + texts.size;) {
        uint32_t character = *at ? itg_next_code_point(&at) : (uint32_t)*at++;
        if (character <= ' ' || itg_map_put(&check->known, character)->number++ > 0 || has_glyph(check, character))
            continue;
        if (count++ < MOST_GLYPHS_NAMED) {
            itg_append_text(&missing, count > 1 ? ", " : "");
            itg_append_code_point(&missing, character);
            itg_append_format(&missing, " (U+%04X)", (unsigned)character);
        }
    }

    if (count > MOST_GLYPHS_NAMED)
        itg_append_format(&missing, " and %d more", count - MOST_GLYPHS_NAMED);
    if (count > 0)
        itg_log_add(check->log, ITG_PROBLEM, "%s: no font has a glyph for %s; list one that does in %s", file,
                    itg_buffer_text(&missing), ITG_FALLBACK_FONTS);
    itg_array_free(&missing);
}

static void check_translation(word_check *check, const char *path) {
    itg_error error;
    itg_blob version = itg_library_latest(check->library, path, &error);
    const itg_catalog *catalog =
        version == ITG_MISSING ? NULL : itg_catalog_from(itg_library_store(check->library), version, path, &error);
    if (!catalog) {
        itg_log_add(check->log, ITG_PROBLEM, "%s", error.message);
        return;
    }

    itg_each (phrase, &check->phrases.list)
        if (!itg_catalog_has(catalog, (itg_phrase){phrase->text, phrase->plural, phrase->context}))
            itg_log_add(check->log, ITG_PROBLEM, "%s: the translation of \"%s\" is missing (from %s)", path,
                        phrase->text, phrase->file);
    check_glyphs(check, path, itg_catalog_texts(catalog));
}

void itg_check_words(itg_library *library, itg_log *log) {
    word_check check = {library, log, itg_find_phrases(library)};
    itg_each (phrase, &check.phrases.list) {
        check_glyphs(&check, phrase->file, (itg_bytes){phrase->text, strlen(phrase->text)});
        check_glyphs(&check, phrase->file, (itg_bytes){phrase->plural, strlen(phrase->plural)});
    }

    itg_file_list files = itg_folder_list(itg_library_folder(library));
    itg_each (path, &files)
        if (itg_has_suffix(*path, ".po"))
            check_translation(&check, *path);

    itg_file_list_free(&files);
    itg_phrases_free(&check.phrases);
    itg_map_free(&check.known);
}
