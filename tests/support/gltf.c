#include "support/gltf.h"

#include "core/base/text.h"

#include <stdlib.h>

test_gltf test_gltf_triangle(void) {
    test_gltf gltf = {test_json("{'asset': {'version': '2.0'}, 'buffers': [{}], 'bufferViews': [], 'accessors': [],"
                                "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'thing', 'mesh': 0}],"
                                "'meshes': [{'name': 'shape', 'primitives': [{'attributes': {'POSITION': 0}}]}]}")};
    test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0 0 0  1 0 0  0 1 0");
    return gltf;
}

test_gltf test_gltf_skinned(int joint_type) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_accessor(&gltf, joint_type, "VEC4", "0 0 0 0  0 0 0 0  0 1 0 0");
    test_gltf_accessor(&gltf, TEST_F32, "VEC4", "1 0 0 0  1 0 0 0  0 1 0 0");
    test_gltf_accessor(&gltf, TEST_F32, "MAT4", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 0 0 0 1 0 0 -0.5 0 1");
    test_gltf_accessor(&gltf, TEST_F32, "SCALAR", "0 1");
    test_gltf_accessor(&gltf, TEST_F32, "VEC4", "0 0 0 1  0 0 0.70710678 0.70710678");
    test_gltf_set(&gltf, "meshes/0/primitives/0/attributes", "{'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}");
    test_gltf_set(
        &gltf, "nodes",
        "[{'name': 'thing', 'mesh': 0, 'skin': 0, 'translation': [7, 7, 7]}, {'name': 'hip', 'children': [2]},"
        "{'name': 'gap', 'translation': [0, 0.2, 0], 'children': [3]},"
        "{'name': 'knee', 'translation': [0, 0.3, 0]}]");
    test_gltf_set(&gltf, "scenes/0/nodes", "[0, 1]");
    test_gltf_set(&gltf, "skins", "[{'name': 'legs', 'joints': [1, 3], 'inverseBindMatrices': 3}]");
    test_gltf_set(&gltf, "animations",
                  "[{'name': 'kick', 'samplers': [{'input': 4, 'output': 5}],"
                  "'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'rotation'}}]}]");
    return gltf;
}

void test_gltf_free(test_gltf *gltf) {
    json_decref(gltf->json);
    itg_array_free(&gltf->data);
}

static int add(test_gltf *gltf, const char *list, json_t *item) {
    json_array_append_new(json_object_get(gltf->json, list), item);
    return (int)json_array_size(json_object_get(gltf->json, list)) - 1;
}

int test_gltf_view(test_gltf *gltf, const void *bytes, size_t size) {
    int offset = gltf->data.count;
    itg_append(&gltf->data, bytes, size);
    itg_append(&gltf->data, "\0\0\0", (size_t)(-gltf->data.count & 3));
    test_gltf_set(gltf, "buffers/0/byteLength", "%d", gltf->data.count);
    return add(gltf, "bufferViews", test_json("{'buffer': 0, 'byteOffset': %d, 'byteLength': %zu}", offset, size));
}

int test_gltf_accessor(test_gltf *gltf, int component_type, const char *type, const char *numbers) {
    itg_buffer bytes = {0};
    int count = 0;
    for (double number; (numbers = itg_parse_number(numbers, &number)); count++) {
        if (component_type == TEST_F32)
            itg_append(&bytes, &(float){(float)number}, sizeof(float));
        else
            itg_append(&bytes, &(int32_t){(int32_t)number},
                       component_type <= TEST_U8    ? 1
                       : component_type <= TEST_U16 ? 2
                                                    : 4);
    }

    int view = test_gltf_view(gltf, bytes.items, (size_t)bytes.count);
    int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    itg_array_free(&bytes);
    return add(gltf, "accessors",
               test_json("{'bufferView': %d, 'componentType': %d, 'type': '%s', 'count': %d}", view, component_type,
                         type, count / width));
}

void test_gltf_set(test_gltf *gltf, const char *path, const char *format, ...) {
    char text[4096], key[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    json_t *wrapped = test_json("[%s]", text), *value = json_array_get(wrapped, 0), *owner = gltf->json;
    for (;; path = strchr(path, '/') + 1) {
        snprintf(key, sizeof key, "%.*s", (int)strcspn(path, "/"), path);
        if (!strchr(path, '/'))
            break;
        owner = json_is_array(owner) ? json_array_get(owner, strtoul(key, NULL, 10)) : json_object_get(owner, key);
        require(owner);
    }

    if (json_is_array(owner) && json_array_set(owner, strtoul(key, NULL, 10), value) != 0)
        json_array_append(owner, value);
    if (json_is_object(owner) && (!json_is_null(value) || json_object_del(owner, key) != 0))
        json_object_set(owner, key, value);
    json_decref(wrapped);
}

static void append_chunk(itg_buffer *out, const char *type, const itg_buffer *bytes) {
    itg_append(out, &(uint32_t){(uint32_t)bytes->count}, sizeof(uint32_t));
    itg_append(out, type, 4);
    itg_append(out, itg_buffer_text(bytes), (size_t)bytes->count);
}

itg_path test_gltf_write(const test_gltf *gltf, const char *folder, const char *name) {
    bool binary = itg_has_suffix(name, ".glb");
    json_t *json = json_deep_copy(gltf->json), *buffer = json_array_get(json_object_get(json, "buffers"), 0);
    if (!binary && !json_object_get(buffer, "uri")) {
        json_object_set_new(buffer, "uri", json_string("data.bin"));
        require(
            itg_file_write(itg_path_join(folder, "data.bin").text, gltf->data.items, (size_t)gltf->data.count, NULL));
    }

    itg_buffer text = {0}, whole = {0};
    itg_json_print(&text, json);
    itg_append(&text, "   ", (size_t)(-text.count & 3));
    itg_append(&whole, (const uint32_t[]){0x46546c67, 2, (uint32_t)(28 + text.count + gltf->data.count)}, 12);
    append_chunk(&whole, "JSON", &text);
    append_chunk(&whole, "BIN", &gltf->data);

    /* Not synced, as a test may write thousands. */
    itg_path path = itg_path_join(folder, name);
    const itg_buffer *bytes = binary ? &whole : &text;
    require(itg_file_remove(path.text, NULL) && itg_file_append(path.text, bytes->items, (size_t)bytes->count, NULL));
    itg_array_free(&text);
    itg_array_free(&whole);
    json_decref(json);
    return path;
}

test_scene *test_scene_read(itg_path path) {
    test_scene *read = itg_new(test_scene);
    *read = (test_scene){path, .how = {"model", "models/model", .log = &read->log}, .bundle = itg_bundle_new()};
    itg_error error;
    assert_ok(itg_read_scene(&read->scene, read->path.text, &read->how, &read->bundle, &error), error);
    return read;
}

test_scene *test_scene_of(test_gltf *gltf) {
    itg_path path = test_gltf_write(gltf, test_folder().text, "model.glb");
    test_gltf_free(gltf);
    return test_scene_read(path);
}

void test_scene_free(test_scene *read) {
    itg_scene_free(&read->scene);
    itg_bundle_free(&read->bundle);
    itg_log_clear(&read->log);
    itg_free(read);
}

void test_assert_warned(const itg_log *log, const char *part) {
    itg_each (entry, &log->entries)
        if (strstr(entry->text, part))
            return;
    test_fail("none of %d warnings has '%s'", log->entries.count, part);
}

itg_vec3 test_json_vec3(const json_t *list) {
    require(json_array_size(list) == 3);
    return itg_v3((float)json_number_value(json_array_get(list, 0)), (float)json_number_value(json_array_get(list, 1)),
                  (float)json_number_value(json_array_get(list, 2)));
}
