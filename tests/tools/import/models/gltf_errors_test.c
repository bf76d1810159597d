/* Broken glTF gets a message that names the file, the place and the cause. */
#include "core/base/hash.h"
#include "support/gltf.h"

static void assert_refused(itg_path path, const char *expected) {
    itg_error error;
    json_t *facts = itg_inspect(path.text, &error);
    if (facts)
        test_fail("a file was accepted that should give: %s", expected);
    assert_contains(error.message, path.text);
    assert_contains(error.message, expected);
}

TEST(each_bad_offset_count_and_index_is_named) {
    static const char *const cases[][3] = {
        {"asset/version", "'1.0'", "glTF version 1.0"},
        {"extensionsRequired", "['KHR_materials_unlit', 'KHR_draco_mesh_compression']",
         "requires KHR_draco_mesh_compression,"},
        {"buffers/0/byteLength", "100000", "buffers[0]: byteLength is 100000"},
        {"buffers/0/uri", "'lost.bin'", "lost.bin: there is no such file"},
        {"buffers/0/uri", "'data:application/octet-stream;base64,@@'", "buffers[0]: uri:"},
        {"bufferViews/0/byteOffset", "99999", "bufferViews[0]: it ends at byte 100035"},
        {"bufferViews/0/byteLength", "-1", "bufferViews[0]: byteLength"},
        {"bufferViews/0/byteStride", "8", "byteStride is 8"},
        {"bufferViews/0/byteStride", "16", "end at byte 44"},
        {"bufferViews/0/buffer", "1", "there is no buffers[1]"},
        {"accessors/0/count", "4", "POSITION: accessors[0]: its 4 elements end at byte 48"},
        {"accessors/0/count", "4294967297", "accessors[0]: count"},
        {"accessors/0/byteOffset", "4", "end at byte 40"},
        {"accessors/0/type", "'VEC2'", "expected VEC3"},
        {"accessors/0/componentType", "5124", "5124 is none"},
        {"accessors/0/sparse", "{'count': 4}", "sparse: count"},
        {"accessors/0/sparse",
         "{'count': 1, 'indices': {'bufferView': 2, 'componentType': 5125}, 'values': {'bufferView': 0}}",
         "but the accessor has only 3"},
        {"accessors/2/count", "2", "have 3 and 2 elements"},
        {"accessors/3/count", "1", "2 joints, but only 1 inverse"},
        {"accessors/5/count", "1", "('kick'): samplers[0]: its 2 keys need 2 values"},
        {"meshes/0/primitives/0/indices", "4", "expected unsigned whole numbers"},
        {"meshes/0/primitives/0/material", "0", "there is no materials[0]"},
        {"meshes/0/primitives/0/mode", "7", "primitives[0]: mode"},
        {"nodes/0/mesh", "0.5", "nodes[0] ('thing'): mesh"},
        {"nodes/0/scale", "[1, 2]", "scale: expected a list of 3"},
        {"nodes/3/children", "[1]", "its own ancestor"},
        {"nodes/3/children", "[2]", "('knee'): children: nodes[2] ('gap') has a parent already"},
        {"scenes/0/nodes", "[4]", "there is no nodes[4]"},
        {"skins/0/joints", "[1]", "tied to joint 1, but the skin 'legs' has only 1"},
        {"animations/0/channels/0/sampler", "1", "('kick'): channels[0]: sampler"},
    };
    itg_path folder = test_folder();
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        test_gltf gltf = test_gltf_skinned(TEST_U8);
        test_gltf_set(&gltf, cases[i][0], "%s", cases[i][1]);
        assert_refused(test_gltf_write(&gltf, folder.text, "bad.glb"), cases[i][2]);
        test_gltf_free(&gltf);
    }
}

TEST(bad_numbers_name_the_triangle_the_bone_or_the_clip) {
    static const struct {
        const char *path;
        int component_type;
        const char *type, *numbers, *message;
    } cases[] = {
        {"meshes/0/primitives/0/indices", TEST_U16, "SCALAR", "0 1 3",
         "triangle 0 uses vertex 3, but there are only 3"},
        {"meshes/0/primitives/0/indices", TEST_U16, "SCALAR", "0 1 2 0", "4 corners"},
        {"meshes/0/primitives/0/attributes/POSITION", TEST_F32, "VEC3", "0 0 0  1e30 0 0  0 0 0",
         "POSITION: element 1"},
        {"meshes/0/primitives/0/attributes/NORMAL", TEST_F32, "VEC3", "0 0 1", "NORMAL: it has 1 elements"},
        {"meshes/0/primitives/0/attributes/WEIGHTS_0", TEST_F32, "VEC4", "1 0 0 0  1 0 0 0  2 -1 0 0",
         "negative weight for the bone 'knee'"},
        {"animations/0/samplers/0/input", TEST_F32, "SCALAR", "1 0",
         "('kick'): samplers[0]: the keys for 'knee' are out of order"},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        test_gltf gltf = test_gltf_skinned(TEST_U8);
        test_gltf_set(&gltf, cases[i].path, "%d",
                      test_gltf_accessor(&gltf, cases[i].component_type, cases[i].type, cases[i].numbers));
        assert_refused(test_gltf_write(&gltf, test_folder().text, "bad.glb"), cases[i].message);
        test_gltf_free(&gltf);
    }
}

static void write_bytes(itg_path path, const void *bytes, int count) {
    require(itg_file_remove(path.text, NULL) && itg_file_append(path.text, bytes, (size_t)count, NULL));
}

TEST(a_binary_file_that_is_cut_anywhere_is_refused) {
    test_gltf gltf = test_gltf_triangle();
    itg_path path = test_gltf_write(&gltf, test_folder().text, "cut.glb");
    itg_buffer whole = {0};
    require(itg_file_read(path.text, &whole, NULL));
    for (int length = 0; length < whole.count; length++) {
        if (length >= 12)
            memcpy(whole.items + 8, &length, sizeof length);
        write_bytes(path, whole.items, length);
        assert_refused(path, "cut.glb");
    }
    itg_array_free(&whole);
    test_gltf_free(&gltf);
}

/* Replaces one value somewhere below `json`. */
static void mutate(json_t *json, itg_random *random) {
    static const char *const values[] = {
        "-1",    "0",   "1",    "2",  "3",  "5",   "16",     "5121",   "65536",     "2147483648",
        "1e300", "0.5", "null", "[]", "{}", "[0]", "[1, 1]", "'VEC4'", "'weights'", "'CUBICSPLINE'"};
    for (;;) {
        int index = itg_random_below(random, (int)(json_array_size(json) + json_object_size(json)));
        void *member = json_object_iter(json);
        for (int i = 0; member && i < index; i++)
            member = json_object_iter_next(json, member);
        json_t *child = member ? json_object_iter_value(member) : json_array_get(json, (size_t)index);
        if (json_array_size(child) + json_object_size(child) > 0 && itg_random_below(random, 12) > 0) {
            json = child;
            continue;
        }

        json_t *wrapped = test_json("[%s]", values[itg_random_below(random, ITG_COUNT(values))]);
        if (member)
            json_object_iter_set(json, member, json_array_get(wrapped, 0));
        else
            json_array_set(json, (size_t)index, json_array_get(wrapped, 0));
        json_decref(wrapped);
        return;
    }
}

static test_gltf a_bit_of_everything(void) {
    test_gltf gltf = test_gltf_skinned(TEST_U8);
    test_gltf_accessor(&gltf, TEST_U8, "SCALAR", "0 1 2");
    test_gltf_set(&gltf, "meshes/0/primitives/1",
                  "{'attributes': {'POSITION': 0, 'NORMAL': 0, 'TANGENT': 2, 'COLOR_0': 2}, 'indices': 6, 'mode': 5,"
                  "'material': 0, 'targets': [{'POSITION': 7}]}");
    test_gltf_set(&gltf, "accessors/7",
                  "{'type': 'VEC3', 'componentType': 5126, 'count': 3, 'sparse': {'count': 2,"
                  "'indices': {'bufferView': 6, 'componentType': 5121}, 'values': {'bufferView': 0}}}");
    test_gltf_set(&gltf, "materials", "[{'normalTexture': {'index': 0, 'texCoord': 1}, 'emissiveFactor': [1, 1, 1]}]");
    test_gltf_set(&gltf, "textures", "[{'source': 0}]");
    test_gltf_set(&gltf, "images", "[{'bufferView': 3}]");
    test_gltf_set(&gltf, "cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}]");
    test_gltf_set(&gltf, "extensions",
                  "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'intensity': 9, 'range': 2}]}}");
    test_gltf_set(&gltf, "nodes/2/camera", "0");
    test_gltf_set(&gltf, "nodes/2/extensions", "{'KHR_lights_punctual': {'light': 0}}");
    return gltf;
}

TEST(a_mutated_file_is_refused_or_makes_a_model_that_loads) {
    itg_random random = {7};
    itg_path folder = test_folder();
    int accepted = 0, rounds = 1500;
    for (int round = 0; round < rounds; round++) {
        test_gltf gltf = a_bit_of_everything();
        mutate(gltf.json, &random);
        if (round % 2)
            gltf.data.items[itg_random_below(&random, gltf.data.count)] = (char)itg_random_bits(&random);

        itg_error error = {""};
        itg_bundle bundle = itg_bundle_new();
        itg_conversion how = {"m", "models/m", (const char *const[]){"all"}, 1};
        if (itg_gltf_importer.convert(test_gltf_write(&gltf, folder.text, "m.glb").text, &how, &bundle, &error)) {
            itg_engine *engine = itg_bundle_open(&bundle, &error);
            assert_ok(engine && (bundle.files.count < 2 ||
                                 itg_model_latest(engine->library, "models/m/m.model.json", &error)),
                      error);
            itg_engine_close(engine);
            accepted++;
        } else {
            assert_contains(error.message, "m.glb: ");
        }
        itg_bundle_free(&bundle);
        test_gltf_free(&gltf);
    }
    assert_in_range(accepted, rounds / 10, rounds * 9 / 10);
}
