#include "sim/document/files.h"

#include "core/assets/state_machine.h"
#include "core/assets/tileset.h"
#include "core/base/text.h"
#include "core/base/transaction.h"

static itg_path formatted(const char *format, const char *first, const char *second) {
    itg_path path;
    snprintf(path.text, sizeof path.text, format, first, second);
    return path;
}

bool itg_prepare_game_folder(const char *folder, itg_error *error) {
    if (!itg_is_folder(folder))
        return itg_fail(error, "%s: there is no such folder", folder);
    if (!itg_transaction_recover(folder, error))
        return false;
    return itg_is_file(itg_file_locate(folder, ITG_SETTINGS_FILE).text) ||
           itg_fail(error, "%s: this is not a game, as it has no " ITG_SETTINGS_FILE "; `integral new` makes one",
                    folder);
}

itg_path itg_level_path(const char *level) {
    return formatted("levels/%s/%s", level, "level.json");
}
itg_path itg_sector_path(const char *level, const char *sector) {
    return formatted("levels/%s/sectors/%s.json", level, sector);
}

itg_path itg_level_of_sector(const char *path) {
    const char *level = strchr(path, '/') + 1;
    itg_path name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(level, "/"), level);
    return name;
}

itg_blob itg_sector_named_by(const char *level, const char *path) {
    itg_path name = itg_sector_path(level, "");
    size_t start = strlen(name.text) - strlen(".json");
    if (strncmp(path, name.text, start) != 0 || !itg_has_suffix(path + start, ".json"))
        return 0;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(strlen(path + start) - strlen(".json")), path + start);
    return itg_name(name.text);
}

itg_file_kind itg_kind_of_file(const char *path) {
    if (strcmp(path, ITG_SETTINGS_FILE) == 0)
        return ITG_SETTINGS;
    if (itg_has_suffix(path, ITG_TILESET_SUFFIX))
        return ITG_TILESET;
    if (itg_has_suffix(path, ITG_CLIP_SUFFIX))
        return ITG_CLIP;
    if (itg_has_suffix(path, ITG_MACHINE_SUFFIX))
        return ITG_MACHINE;
    if (!itg_has_suffix(path, ".json"))
        return ITG_OTHER_FILE;
    if (strncmp(path, "levels/", strlen("levels/")) == 0 && strstr(path, "/sectors/"))
        return ITG_SECTOR;
    if (strncmp(path, "levels/", strlen("levels/")) == 0 && itg_has_suffix(path, "/level.json"))
        return ITG_LEVEL;
    return strncmp(path, "prefabs/", strlen("prefabs/")) == 0 ? ITG_PREFAB : ITG_OTHER_FILE;
}

itg_file_list itg_level_names(const char *folder) {
    itg_file_list names = {0},
                  files = folder ? itg_folder_list(itg_path_join(folder, "levels").text) : (itg_file_list){0};
    itg_each (file, &files)
        if (itg_has_suffix(*file, "/level.json") && !strstr(*file, "/sectors/"))
            itg_push(&names, itg_copy_text(itg_path_folder(*file).text));
    itg_file_list_free(&files);
    return names;
}

bool itg_no_such_level(const itg_library *library, const char *level, itg_error *error) {
    itg_suggestion suggestion = {.wanted = level};
    itg_file_list names = itg_level_names(itg_library_folder(library));
    itg_each (name, &names)
        itg_suggest(&suggestion, *name);
    itg_file_list_free(&names);
    return itg_fail(error, "%s: the game has no level '%s'%s", itg_level_path(level).text, level, suggestion.hint);
}

json_t *itg_new_level(void) {
    return json_pack("{s:i, s:{s:{s:{s:{}}}}}", "format", ITG_LEVEL_FORMAT, "zones", "main", "sectors",
                     ITG_FIRST_SECTOR);
}
json_t *itg_new_sector(void) {
    return json_pack("{s:i, s:{s:{}}, s:{}}", "format", ITG_NODES_FORMAT, "rooms", "main", "nodes");
}
json_t *itg_new_prefab(void) {
    return json_pack("{s:i, s:{}}", "format", ITG_NODES_FORMAT, "nodes");
}

json_t *itg_file_head(const json_t *file) {
    json_t *head = file ? json_copy((json_t *)file) : NULL;
    if (json_is_object(json_object_get(head, "nodes")))
        json_object_set_new(head, "nodes", json_object());
    return head;
}

void itg_print_settings(itg_buffer *out, const json_t *settings) {
    itg_json_print_file(out, settings, 2);
}
void itg_print_level(itg_buffer *out, const json_t *level) {
    itg_json_print_file(out, level, 4);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *sorted_by_key(json_t *object) {
    ITG_ARRAY(const char *) keys = {0};
    bool in_order = true;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        in_order = in_order && (keys.count == 0 || strcmp(itg_last(&keys), json_object_iter_key(each)) < 0);
        itg_push(&keys, json_object_iter_key(each));
    }

    json_t *sorted = in_order ? json_incref(object) : json_object();
    if (!in_order) {
        itg_sort_array(&keys, compare_keys);
        itg_each (key, &keys)
            json_object_set_nocheck(sorted, *key, json_object_get(object, *key));
    }
    itg_array_free(&keys);
    return sorted;
}

void itg_print_nodes(itg_buffer *out, const json_t *file) {
    json_t *copy = json_copy((json_t *)file);
    json_object_set_new(copy, "nodes", sorted_by_key(json_object_get(file, "nodes")));
    itg_json_print_file(out, copy, 3);
    json_decref(copy);
}

bool itg_is_edited_asset(const char *path) {
    itg_file_kind kind = itg_kind_of_file(path);
    return kind == ITG_TILESET || kind == ITG_CLIP || kind == ITG_MACHINE;
}

void itg_print_asset(itg_buffer *out, const char *path, const json_t *file) {
    itg_file_kind kind = itg_kind_of_file(path);
    if (kind == ITG_TILESET)
        itg_print_tileset(out, file);
    else if (kind == ITG_CLIP)
        itg_print_clip(out, file);
    else
        itg_print_state_machine(out, file);
}

itg_blob itg_asset_version(itg_store *store, const char *path, const json_t *file) {
    if (!file)
        return ITG_MISSING;

    itg_buffer text = {0};
    itg_print_asset(&text, path, file);
    itg_blob version = itg_store_put(store, text.items, (size_t)text.count);
    itg_array_free(&text);
    return version;
}

bool itg_asset_is_valid(itg_store *store, const char *path, itg_blob version, itg_error *error) {
    itg_file_kind kind = itg_kind_of_file(path);
    if (kind == ITG_TILESET)
        return itg_tileset_from(store, version, path, error) != NULL;
    if (kind == ITG_CLIP)
        return itg_clip_from(store, version, path, error) != NULL;
    return itg_state_machine_from(store, version, path, error) != NULL;
}
