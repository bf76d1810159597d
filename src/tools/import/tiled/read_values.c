/* Opening Tiled's files, and the small values that all of them hold. */
#include "tools/import/tiled/reader.h"

#include "core/base/file.h"
#include "core/base/text.h"

#include <stdlib.h>

enum { NEWEST_MAJOR = 1, NEWEST_MINOR = 12 };

json_t *itg_tiled_keep(itg_tiled_reader *reader, json_t *value) {
    json_array_append_new(reader->map->kept, value);
    return value;
}

const char *itg_tiled_keep_text(itg_tiled_reader *reader, const char *text) {
    return json_string_value(itg_tiled_keep(reader, json_string_nocheck(text)));
}

const char *itg_tiled_read_path(itg_tiled_reader *reader, const itg_entry *entry, const char *key) {
    const char *name = itg_entry_text(entry, key, "");
    itg_path path = itg_file_locate(itg_path_folder(entry->file).text, name);
    if (!itg_is_file(path.text))
        itg_entry_fail(entry, "%s: the file '%s' is missing (looked for %s)", key, name, path.text);
    return itg_tiled_keep_text(reader, path.text);
}

static json_t *parse_file(const char *path, itg_error *error) {
    itg_buffer bytes = {0};
    json_t *json = NULL;
    if (itg_file_read(path, &bytes, error))
        json = itg_looks_like_xml(&bytes) ? itg_xml_parse(path, &bytes, itg_tmx_fold, error)
                                          : itg_json_parse(path, bytes.items, (size_t)bytes.count, error);
    itg_array_free(&bytes);
    return json;
}

static void check_version(const itg_entry *file) {
    /* It was a number until 1.10 could not be told from 1.1. */
    itg_buffer version = {0};
    if (json_is_number(itg_entry_get(file, "version")))
        itg_json_print(&version, itg_entry_get(file, "version"));
    else
        itg_append_text(&version, itg_entry_text(file, "version", "1"));

    char *rest;
    const char *text = itg_buffer_text(&version);
    long major = strtol(text, &rest, 10), minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (rest == text)
        itg_entry_fail(file, "version: expected a version such as 1.10, but found '%.40s'", text);
    else if (major > NEWEST_MAJOR || (major == NEWEST_MAJOR && minor > NEWEST_MINOR))
        itg_entry_fail(file,
                       "version: the file has format %.40s, which is newer than this engine reads (%d.%d); update "
                       "Integral, or lower the compatibility version of the Tiled project",
                       text, NEWEST_MAJOR, NEWEST_MINOR);
    itg_array_free(&version);
}

itg_entry itg_tiled_open(itg_tiled_reader *reader, const char *path, const char *type) {
    json_t *json = reader->reading.failed ? NULL : parse_file(path, reader->reading.error);
    if (json)
        itg_tiled_keep(reader, json);
    else
        reader->reading.failed = true;

    itg_entry file = itg_entry_root(&reader->reading, path, json);
    const char *found = itg_entry_text(&file, "type", type);
    if (strcmp(found, type) != 0)
        itg_entry_fail(&file, "expected a Tiled %s, but this is a '%.40s' file", type, found);
    check_version(&file);
    return file;
}

itg_vec2 itg_tiled_read_pair(const itg_entry *entry, const char *x_key, const char *y_key, itg_vec2 otherwise) {
    float x = (float)itg_entry_number(entry, x_key, -ITG_TILED_FARTHEST, ITG_TILED_FARTHEST, otherwise.x);
    float y = (float)itg_entry_number(entry, y_key, -ITG_TILED_FARTHEST, ITG_TILED_FARTHEST, otherwise.y);
    return itg_v2(x, y);
}

itg_color itg_tiled_read_color(const itg_entry *entry, const char *key, itg_color otherwise) {
    const char *text = itg_entry_text(entry, key, ""), *digits = text + (text[0] == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!text[0])
        return otherwise;
    if (digits[length] || (length != 6 && length != 8)) {
        itg_entry_fail(entry, "%s: expected a colour as #RRGGBB or #AARRGGBB, but found '%.40s'", key, text);
        return otherwise;
    }

    uint32_t argb = (uint32_t)strtoul(digits, NULL, 16) | (length == 6 ? 0xff000000u : 0);
    return (itg_color){(argb >> 16 & 255) / 255.0f, (argb >> 8 & 255) / 255.0f, (argb & 255) / 255.0f,
                       (argb >> 24) / 255.0f};
}

const char *itg_tiled_read_class(const itg_entry *entry, const char *otherwise) {
    const char *name = itg_entry_text(entry, "class", "");
    if (!name[0])
        name = itg_entry_text(entry, "type", "");
    return name[0] ? name : otherwise;
}
