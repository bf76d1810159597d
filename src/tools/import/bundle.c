#include "tools/import/bundle.h"

#include "core/assets/tileset.h"
#include "core/base/text.h"
#include "runtime/api/standard.h"
#include "sim/document/files.h"
#include "sim/document/sheet.h"

enum { LONGEST_NAME = 100 };

itg_bundle itg_bundle_new(void) {
    return (itg_bundle){
        .nodes = json_object(), .index = itg_new_level(), .homes = json_object(), .tilesets = json_object()};
}

void itg_bundle_free(itg_bundle *bundle) {
    json_decref(bundle->nodes);
    json_decref(bundle->index);
    json_decref(bundle->homes);
    json_decref(bundle->tilesets);
    json_decref(bundle->prefab);
    itg_array_free(&bundle->footholds);
    itg_transaction_free(&bundle->files);
}

itg_path itg_imported_prefab(const char *name) {
    itg_path path;
    snprintf(path.text, sizeof path.text, "prefabs/%s.json", name);
    return path;
}

itg_path itg_safe_file_name(const char *name) {
    itg_buffer safe = {0};
    while (*name && safe.count < LONGEST_NAME) {
        uint32_t letter = itg_next_code_point(&name);
        bool at_an_end = safe.count == 0 || !*name;
        bool forbidden = letter < ' ' || (letter < 0x80 && strchr("/\\:*?\"<>|", (int)letter)) ||
                         (at_an_end && (letter == '.' || letter == ' '));
        itg_append_code_point(&safe, forbidden ? '_' : letter);
    }

    itg_path path = itg_path_join("", safe.count > 0 ? safe.items : "unnamed");
    itg_array_free(&safe);
    return path;
}

static bool has_path(const itg_bundle *bundle, const char *path) {
    itg_each (file, &bundle->files)
        if (itg_same_letters(file->path, path))
            return true;

    const char *taken;
    const json_t *tileset;
    json_object_foreach (bundle->tilesets, taken, tileset)
        if (itg_same_letters(taken, path))
            return true;
    return false;
}

itg_path itg_bundle_free_path(const itg_bundle *bundle, const char *folder, const char *stem, const char *suffix) {
    itg_path safe = itg_safe_file_name(stem), path;
    snprintf(path.text, sizeof path.text, "%s/%s%s", folder, safe.text, suffix);
    for (int copy = 2; has_path(bundle, path.text); copy++)
        snprintf(path.text, sizeof path.text, "%s/%s-%d%s", folder, safe.text, copy, suffix);
    return path;
}

const char *itg_image_suffix(const char *path) {
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
    for (int i = 0; i < ITG_COUNT(suffixes); i++)
        if (itg_has_suffix(path, suffixes[i]))
            return suffixes[i];
    return NULL;
}

json_t *itg_bundle_add_file(itg_bundle *bundle, const char *folder, const char *name, const char *suffix,
                            const itg_buffer *bytes) {
    itg_path path = itg_bundle_free_path(bundle, folder, name[0] ? itg_path_stem(name).text : "image", suffix);
    itg_transaction_write(&bundle->files, path.text, bytes->items, (size_t)bytes->count);
    return json_string(path.text);
}

static bool provide_files(const itg_bundle *bundle, itg_library *library, itg_error *error) {
    itg_each (file, &bundle->files)
        itg_library_provide(library, file->path, file->bytes.items, (size_t)file->bytes.count);

    const char *path;
    const json_t *tileset;
    json_object_foreach (bundle->tilesets, path, tileset) {
        itg_buffer text = {0};
        itg_print_tileset(&text, tileset);
        itg_library_provide(library, path, text.items, (size_t)text.count);
        itg_array_free(&text);
        if (!itg_tileset_latest(library, path, error))
            return false;
    }
    return true;
}

static bool spawn_nodes(json_t *nodes, const itg_engine *engine, itg_error *error) {
    const char *id;
    const json_t *node;
    json_object_foreach (nodes, id, node) {
        if (!itg_description_check(engine->registry, itg_world_store(engine->world), node, ITG_STRICT, error))
            return itg_fail_in(error, "'%s'", json_string_value(json_object_get(node, "name")));

        itg_origin origin = {itg_id_parse(id), .order = json_number_value(json_object_get(node, "order"))};
        itg_spawn_authored(engine->world, itg_node_with_id(engine->world, itg_parent_in(node)), node, origin);
    }
    return true;
}

itg_engine *itg_bundle_open(const itg_bundle *bundle, itg_error *error) {
    itg_engine *engine = itg_engine_open((itg_engine_def){.registry = itg_standard_registry()}, error);
    if (!engine)
        return NULL;

    if (provide_files(bundle, engine->library, error) && spawn_nodes(bundle->prefab, engine, error) &&
        spawn_nodes(bundle->nodes, engine, error))
        return engine;
    itg_engine_close(engine);
    return NULL;
}
