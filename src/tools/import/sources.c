#include "tools/import/sources.h"

#include "core/base/hash.h"
#include "tools/import/install.h"

#define SOURCES_FILE ".integral/sources.json"

static json_t *load_sources(const char *folder) {
    itg_path path = itg_path_join(folder, SOURCES_FILE);
    json_t *file = itg_is_file(path.text) ? itg_json_load(path.text, NULL) : NULL;
    if (json_is_object(json_object_get(file, "models")))
        return file;
    json_decref(file);
    return json_pack("{si s{}}", "format", 1, "models");
}

void itg_source_note(const char *folder, const char *name, const char *source, uint64_t stamp) {
    json_t *file = load_sources(folder);
    json_object_set_new(
        json_object_get(file, "models"), name,
        json_pack("{ss ss}", "source", itg_file_absolute(source).text, "stamp", itg_id_print(stamp).text));

    itg_buffer text = {0};
    itg_path path = itg_path_join(folder, SOURCES_FILE);
    itg_json_print_file(&text, file, 2);
    if (itg_folder_make(itg_path_folder(path.text).text, NULL))
        itg_file_write(path.text, text.items, (size_t)text.count, NULL);
    itg_array_free(&text);
    json_decref(file);
}

static bool is_due(itg_source_watch *watch, const char *name, const char *source, const char *imported) {
    uint64_t stamp = itg_file_stamp(source), key = itg_name(name) | 1;
    if (!stamp || strcmp(itg_id_print(stamp).text, imported) == 0)
        return false;

    bool settled = (uint64_t)itg_map_put(&watch->seen, key)->number == stamp;
    itg_map_put(&watch->seen, key)->number = (int64_t)stamp;
    return settled && itg_map_put(&watch->seen, itg_hash_pair(key, stamp) | 1)->number++ == 0;
}

itg_source_news itg_sources_look(itg_source_watch *watch, const char *folder, itg_log *log, itg_import_summary *summary,
                                 itg_error *error) {
    itg_source_news news = ITG_SOURCES_SAME;
    json_t *file = load_sources(folder), *entry;
    const char *name, *source, *stamp;
    json_object_foreach (json_object_get(file, "models"), name, entry) {
        /* A model that has been deleted from the game must not come back. */
        if (news == ITG_SOURCES_SAME && json_unpack(entry, "{ss ss}", "source", &source, "stamp", &stamp) == 0 &&
            itg_is_file(itg_path_join(folder, itg_record_path(name, true).text).text) &&
            is_due(watch, name, source, stamp))
            news =
                itg_import(source, folder, (itg_import_options){name, .prefab_only = true, .log = log}, summary, error)
                    ? ITG_SOURCE_IMPORTED
                    : ITG_SOURCE_FAILED;
    }
    json_decref(file);
    return news;
}
