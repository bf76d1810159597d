/* The container, and the order of the steps. */
#include "tools/import/models/gltf.h"

#include "core/base/text.h"

enum { JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };

static bool split_binary(itg_bytes file, itg_bytes *text, itg_bytes *chunk, itg_error *error) {
    struct {
        uint32_t magic, version, length;
    } header;
    itg_reader reader = itg_reader_of(file.data, file.size);
    if (!itg_read(&reader, &header, sizeof header))
        return itg_fail(error, "the file is cut short, within its header");
    if (header.version != 2)
        return itg_fail(error, "this is glTF version %u, and only 2 can be read", header.version);
    if (header.length > file.size || header.length < sizeof header)
        return itg_fail(error, "the header says that the file has %u bytes, but it has %zu", header.length, file.size);

    *text = (itg_bytes){0};
    reader.end = (const char *)file.data + header.length;
    for (int index = 0; reader.at < reader.end; index++) {
        struct {
            uint32_t length, type;
        } part;
        const void *bytes = itg_read(&reader, &part, sizeof part) ? itg_take(&reader, part.length) : NULL;
        if (!bytes)
            return itg_fail(error, "chunk %d runs past the end of the file", index);
        if (part.type == JSON_CHUNK && index == 0)
            *text = (itg_bytes){bytes, part.length};
        if (part.type == BINARY_CHUNK && !chunk->data)
            *chunk = (itg_bytes){bytes, part.length};
    }

    /* It should be padded with spaces, but not every exporter does so. */
    while (text->size > 0 && ((const char *)text->data)[text->size - 1] == 0)
        text->size--;
    return text->data || itg_fail(error, "the first chunk is not JSON");
}

static bool is_supported(const char *extension) {
    static const char *const supported[] = {
        "KHR_lights_punctual",
        "KHR_materials_unlit",
        "KHR_texture_transform",
        "KHR_materials_emissive_strength",
        "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing",
        "KHR_materials_pbrSpecularGlossiness",
    };
    for (int i = 0; i < ITG_COUNT(supported); i++)
        if (strcmp(extension, supported[i]) == 0)
            return true;
    return false;
}

static itg_buffer lacking(const itg_entry *root, const char *key) {
    itg_buffer names = {0};
    for (int i = 0; i < itg_entry_count(root, key); i++) {
        const char *name = json_string_value(json_array_get(itg_entry_get(root, key), (size_t)i));
        if (!name)
            itg_entry_fail(root, "%s: expected a list of names", key);
        else if (!is_supported(name))
            itg_append_format(&names, "%s%s", names.count > 0 ? ", " : "", name);
    }
    return names;
}

static void check_needs(itg_gltf *gltf) {
    itg_entry asset = itg_entry_member(&gltf->root, "asset");
    const char *version = itg_entry_text(&asset, "version", NULL);
    if (!version)
        itg_entry_fail(&gltf->root, "this is not glTF, as it has no asset.version");
    else if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)
        itg_entry_fail(&gltf->root, "this is glTF version %.20s, and only 2 can be read", version);
    else if (strcmp(itg_entry_text(&asset, "minVersion", "2.0"), "2.0") != 0)
        itg_entry_fail(&asset, "minVersion: it needs a reader of glTF %.20s", itg_entry_text(&asset, "minVersion", ""));

    itg_buffer required = lacking(&gltf->root, "extensionsRequired"), used = lacking(&gltf->root, "extensionsUsed");
    if (required.count > 0)
        itg_entry_fail(&gltf->root, "it requires %s, which cannot be read; export it again without that",
                       required.items);
    if (used.count > 0 && !gltf->converted && itg_entry_ok(&asset))
        itg_scene_warn(gltf->scene, "these extensions are passed over: %s", used.items);
    itg_array_free(&required);
    itg_array_free(&used);
}

static void read_contents(itg_gltf *gltf) {
    static void (*const steps[])(itg_gltf *) = {
        check_needs,          itg_gltf_read_materials, itg_gltf_read_tree,       itg_gltf_read_skins,
        itg_gltf_read_meshes, itg_gltf_furnish_nodes,  itg_gltf_read_animations,
    };
    itg_scene *scene = gltf->scene;
    gltf->buffers = itg_scene_block(scene, (size_t)itg_entry_count(&gltf->root, "buffers"), sizeof *gltf->buffers);
    gltf->accessors =
        itg_scene_block(scene, (size_t)itg_entry_count(&gltf->root, "accessors"), sizeof *gltf->accessors);
    for (int i = 0; i < ITG_COUNT(steps) && itg_entry_ok(&gltf->root); i++)
        steps[i](gltf);
}

bool itg_read_gltf(itg_scene *scene, const char *path, itg_error *error) {
    itg_buffer file = {0};
    itg_gltf gltf = {scene, .folder = itg_path_folder(scene->source), .converted = strcmp(path, scene->source) != 0};
    bool ok = itg_file_read(path, &file, error);
    itg_bytes text = {itg_buffer_text(&file), (size_t)file.count};
    if (ok && strncmp(text.data, "glTF", 4) == 0)
        ok = split_binary(text, &text, &gltf.chunk, error) || itg_fail_in(error, "%s", scene->source);
    else if (ok && itg_has_suffix(path, ".glb") && *(const char *)text.data != '{')
        ok = itg_fail(error, "%s: this is not binary glTF, which begins with \"glTF\"", scene->source);

    json_t *json = ok ? itg_json_parse(scene->source, text.data, text.size, error) : NULL;
    itg_reading reading = {error, .failed = !json};
    gltf.root = itg_entry_root(&reading, scene->source, json);
    read_contents(&gltf);
    json_decref(json);
    itg_array_free(&file);
    return !reading.failed;
}
