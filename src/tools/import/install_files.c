/* The images and tilesets of an import. Changes made to them in the game last until the map's own change. */
#include "core/assets/tileset.h"
#include "tools/import/install.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "sim/document/files.h"
#include "sim/document/merge.h"

static json_t *hash_of(const itg_buffer *bytes) {
    return json_string(itg_id_print(itg_hash(bytes->items, (size_t)bytes->count, 0)).text);
}

/* NULL for a file that is not there. */
static json_t *hash_on_disk(const itg_site *site, const char *path) {
    itg_buffer bytes = {0};
    json_t *hash = itg_file_read(itg_path_join(site->folder, path).text, &bytes, NULL) ? hash_of(&bytes) : NULL;
    itg_array_free(&bytes);
    return hash;
}

static const json_t *recorded(const itg_site *site, const char *kind, const char *path) {
    return json_object_get(json_object_get(site->record, kind), path);
}

static json_t *install_file(const itg_site *site, const itg_staged_file *file, itg_transaction *save, int *conflicts) {
    const json_t *last = recorded(site, "files", file->path);
    json_t *fresh = hash_of(&file->bytes), *present = hash_on_disk(site, file->path);
    if (!present || !json_equal(last, fresh)) {
        itg_transaction_write(save, file->path, file->bytes.items, (size_t)file->bytes.count);
        *conflicts += present && !json_equal(present, last) && !json_equal(present, fresh);
    }
    json_decref(present);
    return fresh;
}

/* A copy whose tiles are an object by id, so that they merge one by one. NULL stays NULL. */
static json_t *with_tiles_by_id(const json_t *tileset) {
    json_t *copy = json_copy((json_t *)tileset), *tiles = json_object(), *tile;
    size_t index;
    json_array_foreach (json_object_get(tileset, "tiles"), index, tile)
        json_object_set(tiles, itg_id_print((itg_id)json_integer_value(json_object_get(tile, "id"))).text, tile);
    json_object_set_new(copy, "tiles", tiles);
    return copy;
}

static int compare_tiles(const void *a, const void *b) {
    return ITG_COMPARE(json_integer_value(json_object_get(*(json_t *const *)a, "id")),
                       json_integer_value(json_object_get(*(json_t *const *)b, "id")));
}

static void list_tiles(json_t *tileset) {
    ITG_ARRAY(json_t *) tiles = {0};
    const char *id;
    json_t *tile, *list = json_array();
    json_object_foreach (json_object_get(tileset, "tiles"), id, tile)
        itg_push(&tiles, tile);
    itg_sort_array(&tiles, compare_tiles);

    itg_each (next, &tiles)
        json_array_append(list, *next);
    json_object_set_new(tileset, "tiles", list);
    itg_array_free(&tiles);
}

static json_t *merge_tilesets(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts) {
    if (!edited || !last || itg_json_equal(last, edited))
        return json_incref((json_t *)fresh);

    json_t *sides[] = {with_tiles_by_id(last), with_tiles_by_id(fresh), with_tiles_by_id(edited)};
    json_t *merged = itg_merge(sides[0], sides[1], sides[2], conflicts);
    list_tiles(merged);
    for (int i = 0; i < ITG_COUNT(sides); i++)
        json_decref(sides[i]);
    return merged;
}

static bool install_tileset(const itg_site *site, const char *path, const json_t *fresh, itg_transaction *save,
                            int *conflicts, itg_error *error) {
    itg_path whole = itg_path_join(site->folder, path);
    const json_t *last = recorded(site, "tilesets", path);
    bool present = itg_is_file(whole.text);
    if (present && itg_json_equal(last, fresh))
        return true;

    json_t *edited = present ? itg_json_load(whole.text, error) : NULL;
    if (present && !edited)
        return false;

    json_t *merged = merge_tilesets(last, edited, fresh, conflicts);
    itg_buffer text = {0};
    itg_print_tileset(&text, merged);
    itg_transaction_write(save, path, text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(merged);
    json_decref(edited);
    return true;
}

static bool is_staged(const itg_transaction *save, const char *path) {
    itg_each (file, save)
        if (strcmp(file->path, path) == 0)
            return true;
    return false;
}

/* Every script, level, prefab and tileset as it will be after the save, run together. */
static itg_buffer texts_of_game(const itg_site *site, const itg_transaction *save) {
    itg_buffer all = {0}, text = {0};
    itg_each (file, save)
        if (!file->removed && itg_has_suffix(file->path, ".json"))
            itg_append_text(&all, itg_buffer_text(&file->bytes));

    itg_file_list paths = itg_folder_list(site->folder);
    itg_each (path, &paths)
        if ((itg_has_suffix(*path, ".json") || itg_has_suffix(*path, ".lua")) && !is_staged(save, *path) &&
            !itg_has_suffix(*path, "/import.json") &&
            itg_file_read(itg_path_join(site->folder, *path).text, &text, NULL))
            itg_append_text(&all, itg_buffer_text(&text));
    itg_file_list_free(&paths);
    itg_array_free(&text);
    return all;
}

static void remove_unwanted(const itg_site *site, const json_t *record, const char *kind, itg_transaction *save) {
    itg_buffer texts = {0};
    const char *path;
    const json_t *last;
    json_object_foreach (json_object_get(site->record, kind), path, last) {
        /* A record may have been copied from another level, whose files those still are. */
        bool ours = strcmp(itg_path_folder(path).text, site->art_folder.text) == 0;
        if (!ours || json_object_get(json_object_get(record, kind), path))
            continue;
        if (texts.count == 0)
            texts = texts_of_game(site, save);
        if (!strstr(itg_buffer_text(&texts), path))
            itg_transaction_remove(save, path);
    }
    itg_array_free(&texts);
}

bool itg_install_files(const itg_site *site, const itg_bundle *bundle, itg_transaction *save, json_t *record,
                       int *conflicts, itg_error *error) {
    json_t *hashes = json_object();
    itg_each (file, &bundle->files)
        json_object_set_new(hashes, file->path, install_file(site, file, save, conflicts));
    json_object_set_new(record, "files", hashes);
    json_object_set(record, "tilesets", bundle->tilesets);

    const char *path;
    const json_t *tileset;
    json_object_foreach (bundle->tilesets, path, tileset)
        if (!install_tileset(site, path, tileset, save, conflicts, error))
            return false;

    /* Tilesets go first, since they name images. */
    remove_unwanted(site, record, "tilesets", save);
    remove_unwanted(site, record, "files", save);
    return true;
}
