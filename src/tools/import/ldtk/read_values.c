#include "tools/import/ldtk/reader.h"

#include <stdlib.h>

int itg_ldtk_whole(const itg_entry *entry, const char *key, int low, int high) {
    itg_entry_require(entry, key);
    return (int)itg_entry_whole(entry, key, low, high, low);
}

void itg_ldtk_numbers(const itg_entry *entry, const char *key, float *numbers, int count) {
    const json_t *list = itg_entry_get(entry, key);
    for (int i = 0; list && i < count; i++) {
        const json_t *number = json_array_get(list, (size_t)i);
        if (json_array_size(list) != (size_t)count || !json_is_number(number) ||
            fabs(json_number_value(number)) > ITG_LDTK_MOST_PIXELS) {
            itg_entry_fail(entry, "%s: expected a list of %d numbers, none beyond %d", key, count,
                           ITG_LDTK_MOST_PIXELS);
            return;
        }
        numbers[i] = (float)json_number_value(number);
    }
}

bool itg_ldtk_parse_color(const char *text, itg_color *color) {
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return false;
    unsigned long rgb = strtoul(text + 1, NULL, 16);
    *color = (itg_color){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1};
    return true;
}

itg_color itg_ldtk_color(const itg_entry *entry, const char *key) {
    itg_color color = {0};
    const char *text = itg_entry_text(entry, key, NULL);
    if (text && !itg_ldtk_parse_color(text, &color))
        itg_entry_fail(entry, "%s: expected a colour such as #40a0ff, but found '%s'", key, text);
    return color;
}

const itg_ldtk_tileset *itg_ldtk_tileset_at(const itg_ldtk_project *project, const itg_entry *entry, const char *key) {
    if (!itg_entry_get(entry, key))
        return NULL;

    int uid = itg_ldtk_whole(entry, key, 0, INT32_MAX);
    itg_each (tileset, &project->tilesets)
        if (tileset->uid == uid)
            return tileset;
    itg_entry_fail(entry, "%s: the project has no tileset with the uid %d", key, uid);
    return NULL;
}

const json_t *itg_ldtk_read_fields(const itg_entry *entry) {
    for (int i = 0; i < itg_entry_count(entry, "fieldInstances"); i++) {
        itg_entry field = itg_entry_item(entry, "fieldInstances", i);
        if (!itg_entry_text(&field, "__identifier", NULL) || !itg_entry_text(&field, "__type", NULL))
            itg_entry_fail(&field, "a field needs an __identifier and a __type");
    }
    return itg_entry_get(entry, "fieldInstances");
}
