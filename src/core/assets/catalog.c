#include "core/assets/catalog.h"

#include "core/assets/members.h"
#include "core/assets/plural.h"
#include "core/base/encoding.h"
#include "core/base/hash.h"
#include "core/base/text.h"

#include <stdlib.h>

enum { MOST_FORMS = 16, LONGEST_LANGUAGE = 32 };

typedef struct {
    int first, count; /* where its forms begin in `texts` */
} entry;

struct itg_catalog {
    itg_buffer texts;
    ITG_ARRAY(entry) entries;
    itg_map entry_by_key;
    char *formula;
    int forms;
};

static uint64_t key_of(const char *context, const char *text) {
    return itg_hash_pair(itg_name(context ? context : ""), itg_name(text)) | 1;
}

static void free_catalog(void *derived) {
    itg_catalog *catalog = derived;
    itg_array_free(&catalog->texts);
    itg_array_free(&catalog->entries);
    itg_map_free(&catalog->entry_by_key);
    itg_free(catalog->formula);
    itg_free(catalog);
}

/* ---- Reading ---- */

typedef struct {
    const char *at;
    bool fuzzy; /* a comment since the last entry said so */
    itg_buffer context, text, form;
    itg_error *error;
} reader;

static void skip_comments(reader *r) {
    for (r->at += strspn(r->at, " \t\r\n"); *r->at == '#'; r->at += strspn(r->at, " \t\r\n")) {
        const char *end = r->at + strcspn(r->at, "\r\n");
        for (const char *flag = r->at; r->at[1] == ',' && flag < end; flag++)
            r->fuzzy |= strncmp(flag, "fuzzy", 5) == 0;
        /* Flags above an obsolete entry are its own. */
        r->fuzzy &= r->at[1] != '~';
        r->at = end;
    }
}

static bool take(reader *r, const char *keyword) {
    size_t length = strlen(keyword);
    r->at += strspn(r->at, " \t\r\n");
    bool there = strncmp(r->at, keyword, length) == 0 && r->at[length] && strchr(" \t\r\n\"", r->at[length]);
    r->at += there ? length : 0;
    return there;
}

static bool read_escape(reader *r, char *character) {
    static const char names[] = "ntrabfv\\\"'?", meanings[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *name = *r->at ? strchr(names, *r->at) : NULL;
    if (name) {
        *character = meanings[name - names];
        r->at++;
        return true;
    }

    bool hexadecimal = *r->at == 'x';
    char digits[4] = {0}, *end;
    strncpy(digits, r->at + hexadecimal, hexadecimal ? 2 : 3);
    *character = (char)strtol(digits, &end, hexadecimal ? 16 : 8);
    r->at += hexadecimal + (end - digits);
    return *character != 0 || itg_fail(r->error, "this is no escape that a PO file can hold; a backslash is \\\\");
}

/* Quoted pieces, which join. */
static bool read_text(reader *r, itg_buffer *out) {
    itg_buffer_truncate(out, 0);
    r->at += strspn(r->at, " \t\r\n");
    if (*r->at != '"')
        return itg_fail(r->error, "expected text in straight double quotes");

    for (; *r->at == '"'; r->at += 1 + strspn(r->at + 1, " \t\r\n")) {
        for (r->at++; *r->at != '"';) {
            if (!*r->at || *r->at == '\n')
                return itg_fail(r->error, "the text has no closing quote");
            char character = *r->at++;
            if (character == '\\' && !read_escape(r, &character))
                return false;
            itg_append(out, &character, 1);
        }
    }
    return itg_is_utf8(itg_buffer_text(out), (size_t)out->count) ||
           itg_fail(r->error, "the text is not UTF-8, and the header's charset does not say what it is");
}

static bool read_header(reader *r, itg_catalog *catalog) {
    const char *header = strstr(itg_buffer_text(&r->form), "Plural-Forms:");
    const char *forms = header ? strstr(header, "nplurals") : NULL, *formula = forms ? strchr(forms, ';') : NULL;
    if (!header || strstr(header, "INTEGER"))
        return true;

    formula = formula ? strchr(formula, '=') : NULL;
    long count = formula ? strtol(forms + strcspn(forms, "=") + 1, NULL, 10) : 0;
    if (!formula || count < 1 || count > MOST_FORMS)
        return itg_fail(r->error, "Plural-Forms should be like \"nplurals=2; plural=n != 1;\"");

    itg_free(catalog->formula);
    catalog->formula = itg_copy_text(formula + 1);
    catalog->formula[strcspn(catalog->formula, ";\n")] = '\0';
    catalog->forms = (int)count;
    return itg_plural_form(catalog->formula, 1, &(uint64_t){0}) ||
           itg_fail(r->error, "Plural-Forms: cannot read the formula '%s'", catalog->formula);
}

static bool take_form(reader *r, bool plural, int index) {
    char keyword[24];
    snprintf(keyword, sizeof keyword, "msgstr[%d]", index);
    return plural ? index < MOST_FORMS && take(r, keyword) : index == 0 && take(r, "msgstr");
}

static bool read_entry(reader *r, itg_catalog *catalog) {
    itg_buffer_truncate(&r->context, 0);
    if (take(r, "msgctxt") && !read_text(r, &r->context))
        return false;
    if (!take(r, "msgid"))
        return itg_fail(r->error, strncmp(r->at, "<<<<", 4) == 0 ? "this is a conflict from git" : "expected msgid");
    if (!read_text(r, &r->text))
        return false;
    bool plural = take(r, "msgid_plural");
    if (plural && !read_text(r, &r->form))
        return false;

    entry forms = {catalog->texts.count};
    for (; take_form(r, plural, forms.count); forms.count++) {
        if (!read_text(r, &r->form))
            return false;
        if (r->text.count > 0 && !r->fuzzy)
            itg_append(&catalog->texts, itg_buffer_text(&r->form), (size_t)r->form.count + 1);
    }
    if (forms.count == 0)
        return itg_fail(r->error, "expected %s", plural ? "msgstr[0]" : "msgstr");
    if (r->text.count == 0)
        return read_header(r, catalog);
    if (r->fuzzy)
        return true;

    itg_map_entry *known =
        itg_map_put(&catalog->entry_by_key, key_of(itg_buffer_text(&r->context), itg_buffer_text(&r->text)));
    if (known->number)
        return itg_fail(r->error, "\"%s\" is translated twice", itg_buffer_text(&r->text));
    itg_push(&catalog->entries, forms);
    known->number = catalog->entries.count;
    return true;
}

/* An editor that saves as UTF-8 leaves the header as it was, so what is valid UTF-8 is taken as that. */
static bool decode(itg_buffer *text, itg_error *error) {
    itg_text_to_utf8(text);
    const char *declared = strstr(itg_buffer_text(text), "charset=");
    if (!declared || itg_is_utf8(itg_buffer_text(text), (size_t)text->count))
        return true;

    char charset[32];
    declared += strlen("charset=");
    snprintf(charset, sizeof charset, "%.*s", (int)strcspn(declared, "\\\" \r\n"), declared);
    return itg_same_letters(charset, "UTF-8") || strcmp(charset, "CHARSET") == 0 ||
           itg_text_from_encoding(text, charset, error);
}

static void *make_catalog(itg_bytes bytes, itg_error *error) {
    itg_buffer text = {0};
    itg_append(&text, bytes.data, bytes.size);
    itg_catalog *catalog = itg_new(itg_catalog);
    *catalog = (itg_catalog){.formula = itg_copy_text("n != 1"), .forms = 2};

    bool ok = decode(&text, error);
    reader r = {itg_buffer_text(&text), .error = error};
    for (skip_comments(&r); ok && r.at < itg_buffer_text(&text) + text.count; skip_comments(&r)) {
        ok = read_entry(&r, catalog) || itg_fail_in(error, "line %d", itg_line_at(itg_buffer_text(&text), r.at));
        r.fuzzy = false;
    }

    itg_array_free(&r.context);
    itg_array_free(&r.text);
    itg_array_free(&r.form);
    itg_array_free(&text);
    if (ok)
        return catalog;
    free_catalog(catalog);
    return NULL;
}

const itg_catalog *itg_catalog_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_catalog = {make_catalog, free_catalog};
    return itg_derive_file(store, version, &as_catalog, path, error);
}

const itg_catalog *itg_catalog_find(itg_finder finder, const char *language) {
    const int lengths[] = {(int)strcspn(language, ".@"), (int)strcspn(language, "_-.@")};
    for (int i = 0; i < 2 && lengths[i] > 0 && lengths[i] <= LONGEST_LANGUAGE; i++) {
        char path[64];
        itg_error error;
        snprintf(path, sizeof path, "translations/%.*s.po", lengths[i], language);
        itg_blob version = itg_find_file(finder, path, &error);
        if (version == ITG_MISSING)
            continue;

        const itg_catalog *catalog = itg_catalog_from(itg_library_store(finder.library), version, path, &error);
        if (!catalog)
            itg_log_once(itg_library_log(finder.library), ITG_PROBLEM, "%s", error.message);
        return catalog;
    }
    return NULL;
}

/* ---- Looking up ---- */

static const char *form_of(const itg_catalog *catalog, itg_phrase phrase, uint64_t form) {
    int number = catalog ? itg_map_number(&catalog->entry_by_key, key_of(phrase.context, phrase.text), 0) : 0;
    if (number == 0 || form >= (uint64_t)catalog->entries.items[number - 1].count)
        return NULL;

    const char *text = catalog->texts.items + catalog->entries.items[number - 1].first;
    for (; form > 0; form--)
        text += strlen(text) + 1;
    return *text ? text : NULL;
}

static bool has_plural(itg_phrase phrase) {
    return phrase.plural && *phrase.plural;
}

const char *itg_catalog_look_up(const itg_catalog *catalog, itg_phrase phrase, uint64_t count) {
    uint64_t form = 0;
    if (catalog && has_plural(phrase))
        itg_plural_form(catalog->formula, count, &form);
    return form_of(catalog, phrase, form);
}

const char *itg_catalog_translate(const itg_catalog *catalog, const char *text) {
    const char *translated = form_of(catalog, (itg_phrase){.text = text}, 0);
    return translated ? translated : text;
}

bool itg_catalog_has(const itg_catalog *catalog, itg_phrase phrase) {
    for (int form = 0; form < (has_plural(phrase) ? catalog->forms : 1); form++)
        if (!form_of(catalog, phrase, (uint64_t)form))
            return false;
    return true;
}

itg_bytes itg_catalog_texts(const itg_catalog *catalog) {
    return (itg_bytes){itg_buffer_text(&catalog->texts), (size_t)catalog->texts.count};
}
