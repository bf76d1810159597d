#include "main/cli/phrases.h"

#include "core/base/embedded.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "runtime/script/source.h"
#include "sim/document/files.h"

#include <ctype.h>
#include <stdlib.h>

/* Numbers, signs and {values} alone need no translating. */
static bool has_words(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (depth <= 0 && (isalpha((unsigned char)*text) || (unsigned char)*text >= 0xC3))
            return true;
    }
    return false;
}

static void add(itg_phrases *phrases, itg_phrase phrase, const char *file, int line) {
    const char *context = phrase.context ? phrase.context : "";
    if (!phrase.text || !has_words(phrase.text) ||
        itg_map_put(&phrases->seen, itg_hash_pair(itg_name(context), itg_name(phrase.text)) | 1)->number++ > 0)
        return;

    itg_push(&phrases->list,
             (itg_found_phrase){itg_copy_text(phrase.text), itg_copy_text(phrase.plural ? phrase.plural : ""),
                                itg_copy_text(context), itg_copy_text(file), line});
}

/* ---- Nodes ---- */

static const char *member(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* It looks at every object, so that it finds overrides and scripts' props as well as components. */
static void scan_json(itg_phrases *phrases, json_t *json, const char *file) {
    if (json_is_false(json_object_get(json, "translate")))
        return;

    add(phrases, (itg_phrase){member(json, "text"), member(json, "plural"), member(json, "context")}, file, 0);
    add(phrases, (itg_phrase){member(json, "hint")}, file, 0);

    size_t index;
    const char *key;
    json_t *part, *options = json_object_get(json, "options");
    json_array_foreach (options, index, part)
        add(phrases, (itg_phrase){json_string_value(part)}, file, 0);
    json_array_foreach (json, index, part)
        scan_json(phrases, part, file);
    json_object_foreach (json, key, part)
        if (strcmp(key, "properties") != 0)
            scan_json(phrases, part, file);
}

/* ---- Scripts ---- */

typedef struct {
    itg_buffer text, plural, context;
    int line;
} draft;

static void unquote(const char *at, const char *end, itg_buffer *out) {
    itg_buffer_truncate(out, 0);
    for (at++; at < end - 1; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        if (escaped && strncmp(at, "u{", 2) == 0)
            itg_append_code_point(out, (uint32_t)strtol(at + 2, (char **)&at, 16));
        else if (escaped && *at == 'z')
            at += strspn(at + 1, " \t\r\n");
        else
            itg_append(out, escaped && *at == 'n' ? "\n" : escaped && *at == 't' ? "\t" : at, 1);
    }
}

/* Whether what comes before `at` is that word and then that sign. */
static bool follows(const char *source, const char *at, const char *word, char sign) {
    while (at > source && isspace((unsigned char)at[-1]))
        at--;
    if (at == source || at[-1] != sign)
        return false;
    for (at--; at > source && isspace((unsigned char)at[-1]);)
        at--;

    size_t length = strlen(word), before = (size_t)(at - source);
    bool is_whole = before == length ||
                    (before > length && !isalnum((unsigned char)*(at - length - 1)) && *(at - length - 1) != '_');
    return is_whole && strncmp(at - length, word, length) == 0;
}

static void finish(itg_phrases *phrases, draft *d, const char *file) {
    add(phrases, (itg_phrase){itg_buffer_text(&d->text), itg_buffer_text(&d->plural), itg_buffer_text(&d->context)},
        file, d->line);
    itg_array_free(&d->text);
    itg_array_free(&d->plural);
    itg_array_free(&d->context);
}

static void scan_lua(itg_phrases *phrases, const char *source, const char *file) {
    draft d = {0};
    bool plural_is_next = false;
    for (const char *at = source, *end; *at; at = end) {
        end = itg_lua_skip_piece(at);
        if (strncmp(at, "false", 5) == 0 && follows(source, at, "translate", '='))
            itg_buffer_truncate(&d.text, 0);
        if (*at == '}' || *at == ')')
            finish(phrases, &d, file);
        if ((*at != '"' && *at != '\'') || strncmp(end + strspn(end, " "), "..", 2) == 0)
            continue;

        bool has_plural = follows(source, at, "translate_plural", '(');
        if (plural_is_next || follows(source, at, "plural", '=')) {
            unquote(at, end, &d.plural);
        } else if (follows(source, at, "context", '=')) {
            unquote(at, end, &d.context);
        } else if (has_plural || follows(source, at, "translate", '(') || follows(source, at, "phrase", '(') ||
                   follows(source, at, "text", '=') || follows(source, at, "hint", '=')) {
            finish(phrases, &d, file);
            unquote(at, end, &d.text);
            d.line = itg_line_at(source, at);
        }
        plural_is_next = has_plural;
    }
    finish(phrases, &d, file);
}

/* ---- Files ---- */

static void scan_file(itg_phrases *phrases, itg_library *library, const char *path);

static void follow_engine_scripts(itg_phrases *phrases, itg_library *library, const char *text) {
    for (const itg_embedded *file = itg_engine_files; file->name; file++) {
        if (!itg_begins_with(file->name, "engine/") || !itg_has_suffix(file->name, ".lua"))
            continue;

        char module[256];
        snprintf(module, sizeof module, "%.*s", (int)(strlen(file->name) - strlen(".lua")), file->name);
        for (char *slash = strchr(module, '/'); slash; slash = strchr(slash, '/'))
            *slash = '.';
        if (strstr(text, file->name) || strstr(text, module))
            scan_file(phrases, library, file->name);
    }
}

static void scan_menus(itg_phrases *phrases, itg_library *library, const json_t *menus) {
    const char *key;
    const json_t *label;
    add(phrases, (itg_phrase){member(menus, "tagline")}, ITG_SETTINGS_FILE, 0);
    json_object_foreach (json_object_get(menus, "labels"), key, label)
        add(phrases, (itg_phrase){json_string_value(label)}, ITG_SETTINGS_FILE, 0);
    if (!member(menus, "script"))
        scan_file(phrases, library, "engine/screens/menus.lua");
}

static void scan_file(itg_phrases *phrases, itg_library *library, const char *path) {
    itg_blob version = itg_library_latest(library, path, NULL);
    if (version == ITG_MISSING || itg_map_put(&phrases->seen, itg_name(path) | 1)->number++ > 0)
        return;

    itg_buffer text = {0};
    itg_bytes bytes = itg_store_get(itg_library_store(library), version);
    itg_append(&text, bytes.data, bytes.size);
    itg_text_to_utf8(&text);
    if (itg_has_suffix(path, ".lua")) {
        scan_lua(phrases, itg_buffer_text(&text), path);
    } else {
        json_t *json = itg_json_parse(path, bytes.data, bytes.size, NULL);
        scan_json(phrases, json, path);
        if (itg_kind_of_file(path) == ITG_SETTINGS && json_object_get(json, "menus"))
            scan_menus(phrases, library, json_object_get(json, "menus"));
        json_decref(json);
    }
    follow_engine_scripts(phrases, library, itg_buffer_text(&text));
    itg_array_free(&text);
}

static bool is_played(const char *path) {
    if (itg_has_suffix(path, ".lua"))
        return !itg_begins_with(path, "tests/") && !itg_begins_with(path, "tools/");
    return itg_kind_of_file(path) == ITG_SECTOR || itg_kind_of_file(path) == ITG_PREFAB ||
           itg_kind_of_file(path) == ITG_SETTINGS;
}

itg_phrases itg_find_phrases(itg_library *library) {
    itg_phrases phrases = {0};
    itg_file_list files = itg_folder_list(itg_library_folder(library));
    itg_each (path, &files) {
        if (is_played(*path))
            scan_file(&phrases, library, *path);
        else if (itg_has_suffix(*path, ".ttf") || itg_has_suffix(*path, ".otf"))
            itg_push(&phrases.fonts, itg_copy_text(*path));
    }
    itg_file_list_free(&files);
    return phrases;
}

void itg_phrases_free(itg_phrases *phrases) {
    itg_each (phrase, &phrases->list) {
        itg_free(phrase->text);
        itg_free(phrase->plural);
        itg_free(phrase->context);
        itg_free(phrase->file);
    }
    itg_each (font, &phrases->fonts)
        itg_free(*font);
    itg_array_free(&phrases->list);
    itg_array_free(&phrases->fonts);
    itg_map_free(&phrases->seen);
}
