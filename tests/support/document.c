#include "support/document.h"

#include "core/base/hash.h"

void test_set(itg_engine *engine, itg_id id, const char *path, const char *value) {
    itg_error error;
    json_t *json = test_json("%s", value);
    assert_ok(itg_document_set(engine->document, id, path, json, &error), error);
    json_decref(json);
    itg_engine_sync(engine);
}

void test_save(itg_engine *engine) {
    itg_error error;
    assert_ok(itg_document_save(engine->document, &error), error);
    assert_false(itg_document_unsaved(engine->document));
}

test_probe *test_live_probe(itg_engine *engine, itg_id id) {
    itg_engine_sync(engine);
    test_probe *probe = itg_get(engine->world, itg_node_with_id(engine->world, id), &test_probe_type);
    require(probe);
    return probe;
}

itg_id test_id_named(itg_engine *engine, const char *path) {
    itg_engine_sync(engine);
    itg_id id = itg_node_id(engine->world, itg_find(engine->world, ITG_NO_NODE, path));
    require(id);
    return id;
}

uint64_t test_hash_folder(const char *folder) {
    uint64_t hash = 0;
    itg_buffer bytes = {0};
    itg_file_list files = itg_folder_list(folder);
    itg_each (file, &files) {
        require(itg_file_read(itg_path_join(folder, *file).text, &bytes, NULL));
        hash = itg_hash(bytes.items, (size_t)bytes.count, itg_hash(*file, strlen(*file), hash));
    }
    itg_file_list_free(&files);
    itg_array_free(&bytes);
    return hash;
}
