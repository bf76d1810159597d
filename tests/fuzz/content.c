/* A game's own files: levels, meshes and translations. */
#include "fuzz/fuzz.h"

#include "core/assets/catalog.h"
#include "core/assets/model.h"
#include "core/assets/model_layout.h"
#include "core/scene/description.h"
#include "runtime/api/standard.h"
#include "tools/import/import.h"

#include <stdlib.h>

/* A node with every field of one component written out, on a floor and in a lamp's light. */
static itg_buffer sector_with(itg_store *store, const itg_component_type *type) {
    json_t *fields = json_object();
    for (int i = 0; i < itg_field_count(type); i++) {
        const itg_field *field = itg_field_at(type, i);
        if (!field->read_only)
            json_object_set_new(fields, field->name, itg_field_encode(store, field, itg_field_default(type, field)));
    }

    json_t *file =
        json_pack("{si s{s{s[iii] s[iii] so} s{s{} s{}}}}", "format", 1, "nodes", "0000000000000001", "position", 0, 1,
                  0, "scale", 1, 1, 1, type->name, fields, "0000000000000002", "box_collider", "light");
    itg_buffer text = {0};
    itg_json_print(&text, file);
    json_decref(file);
    return text;
}

static void seed_levels(const char *folder, fuzz_inputs *seeds) {
    itg_registry *registry = itg_standard_registry();
    itg_store *store = itg_store_new();
    fuzz_add_file(seeds, folder, "sector.json");
    for (int i = 0; i < itg_type_count(registry); i++)
        itg_push(seeds, sector_with(store, itg_type_at(registry, i)));
    itg_store_free(store);
    itg_registry_free(registry);
}

static bool run_level(const char *folder, itg_bytes input) {
    fuzz_write(folder, "levels/main/sectors/main.json", input);
    return fuzz_play(folder, &(itg_error){""});
}

const fuzz_target fuzz_level = {"level", seed_levels, run_level};

/* The input is a model's two files, with a NUL between them. The rest of its import stands in the level. */
#define MODEL "models/model/model.model.json"

static void seed_mesh(const char *folder, fuzz_inputs *seeds) {
    itg_error error;
    itg_buffer data = {0};
    if (!itg_import(itg_path_join(folder, "model.gltf").text, folder, (itg_import_options){.start = true}, NULL,
                    &error))
        abort();

    fuzz_add_file(seeds, folder, MODEL);
    json_t *file = itg_json_load(itg_path_join(folder, MODEL).text, NULL);
    itg_file_read(itg_path_join(folder, json_string_value(json_object_get(file, "data"))).text, &data, NULL);
    itg_append(&itg_last(seeds), "", 1);
    itg_append(&itg_last(seeds), data.items, (size_t)data.count);
    itg_array_free(&data);
    json_decref(file);
}

static bool run_mesh(const char *folder, itg_bytes input) {
    const char *end = memchr(input.data, 0, input.size);
    size_t length = end ? (size_t)(end - (const char *)input.data) : 0;
    json_t *file = itg_json_parse(MODEL, input.data, length, NULL);
    if (!end || !file)
        return false;

    itg_bytes data = {end + 1, input.size - length - 1};
    itg_buffer text = {0};
    json_object_set_new(file, "data", json_string("data.bin"));
    json_object_set_new(file, "checksum", json_string(itg_model_checksum_of(data.data, data.size).text));
    itg_json_print(&text, file);
    fuzz_write(folder, MODEL, fuzz_bytes(&text));
    fuzz_write(folder, "data.bin", data);
    itg_array_free(&text);
    json_decref(file);

    itg_library *library = itg_library_new(folder, NULL);
    bool read = itg_model_latest(library, MODEL, &(itg_error){""}) != NULL;
    itg_library_free(library);
    return read && fuzz_play(folder, &(itg_error){""});
}

const fuzz_target fuzz_mesh = {"mesh", seed_mesh, run_mesh};

static void seed_po(const char *folder, fuzz_inputs *seeds) {
    fuzz_add_file(seeds, folder, "words.po");
}

static bool run_po(const char *folder, itg_bytes input) {
    (void)folder;
    itg_store *store = itg_store_new();
    const itg_catalog *catalog =
        itg_catalog_from(store, itg_store_put(store, input.data, input.size), "words.po", &(itg_error){""});
    for (uint64_t count = 0; count < 30; count++)
        itg_catalog_look_up(catalog, (itg_phrase){"file", "files", "a"}, count);

    bool read = catalog != NULL;
    itg_store_free(store);
    return read;
}

const fuzz_target fuzz_po = {"po", seed_po, run_po};
