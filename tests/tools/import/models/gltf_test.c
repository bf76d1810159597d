/* Each feature of glTF, in a file of a few triangles. */
#include "support/gltf.h"
#include "support/maps.h"

#define PRIMITIVE "meshes/0/primitives/0/"

static json_t *facts_of(test_gltf *gltf, itg_inspection asked) {
    itg_error error;
    json_t *facts = itg_inspect_with(test_gltf_write(gltf, test_folder().text, "model.gltf").text, asked, &error);
    assert_ok(facts, error);
    return facts;
}

static void assert_centroid_at(test_gltf *gltf, itg_inspection asked, itg_vec3 expected) {
    json_t *facts = facts_of(gltf, asked);
    assert_vec3_near(test_json_vec3(json_object_get(facts, "centroid")), expected, 1e-5);
    json_decref(facts);
}

/* At rest. Frees the file. */
static void assert_centroid(test_gltf *gltf, itg_vec3 expected) {
    assert_centroid_at(gltf, (itg_inspection){0}, expected);
    test_gltf_free(gltf);
}

static itg_inspection at(float time) {
    return (itg_inspection){.posed = true, .time = time};
}

TEST(strips_and_fans_keep_their_winding_with_every_type_of_index) {
    for (int mode = 5; mode <= 6; mode++) {
        for (int i = 0; i < 3; i++) {
            test_gltf gltf = test_gltf_triangle();
            test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0 0 0  1 0 0  0 1 0  1 1 0");
            test_gltf_accessor(&gltf, (const int[]){TEST_U8, TEST_U16, TEST_U32}[i], "SCALAR",
                               mode == 5 ? "0 1 2 3" : "0 1 3 2");
            test_gltf_set(&gltf, "meshes/0/primitives/0", "{'attributes': {'POSITION': 1}, 'indices': 2, 'mode': %d}",
                          mode);

            test_scene *read = test_scene_of(&gltf);
            const itg_model_mesh *mesh = read->scene.meshes.items;
            assert_int_equal(mesh->index_count, 6);
            for (int corner = 0; corner < 6; corner++)
                assert_vec3_near(mesh->normals[mesh->indices[corner]], itg_v3(0, 0, 1), 0);
            test_scene_free(read);
        }
    }
}

TEST(quantized_positions_are_read_plain_and_normalized) {
    const struct {
        int type;
        const char *numbers;
        float plain, normalized;
    } cases[] = {{TEST_I8, "-128", -128, -1},
                 {TEST_U8, "51", 51, 0.2f},
                 {TEST_I16, "-32767", -32767, -1},
                 {TEST_U16, "13107", 13107, 0.2f}};
    for (int i = 0; i < 2 * ITG_COUNT(cases); i++) {
        char numbers[64];
        snprintf(numbers, sizeof numbers, "%s 0 0  0 1 0  0 0 1", cases[i / 2].numbers);
        test_gltf gltf = test_gltf_triangle();
        test_gltf_set(&gltf, PRIMITIVE "attributes/POSITION", "%d",
                      test_gltf_accessor(&gltf, cases[i / 2].type, "VEC3", numbers));
        test_gltf_set(&gltf, "accessors/1/normalized", "%s", i % 2 ? "true" : "false");
        test_gltf_set(&gltf, "extensionsRequired", "['KHR_mesh_quantization']");

        test_scene *read = test_scene_of(&gltf);
        assert_near(read->scene.meshes.items->positions[0].x, i % 2 ? cases[i / 2].normalized : cases[i / 2].plain,
                    1e-6);
        test_scene_free(read);
    }
}

TEST(interleaved_and_sparse_accessors) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_accessor(&gltf, TEST_F32, "VEC4", "9 0 0 0  9 3 0 0  9 0 3 0");
    test_gltf_set(&gltf, "bufferViews/1/byteStride", "16");
    test_gltf_set(&gltf, "accessors/0",
                  "{'bufferView': 1, 'byteOffset': 4, 'componentType': 5126, 'type': 'VEC3', 'count': 3}");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(1, 1, 0));

    test_gltf_accessor(&gltf, TEST_U8, "SCALAR", "2");
    test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0 0 6");
    test_gltf_set(&gltf, "accessors/0/sparse",
                  "{'count': 1, 'indices': {'bufferView': 2, 'componentType': 5121}, 'values': {'bufferView': 3}}");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(1, 0, 2));
    test_gltf_set(&gltf, "accessors/0/bufferView", "null");
    assert_centroid(&gltf, itg_v3(0, 0, 2));
}

TEST(buffers_come_from_data_uris_and_escaped_paths) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_set(&gltf, "buffers/0/uri",
                  "'data:application/octet-stream;base64,AABAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(1, 0, 0));

    itg_path folder = test_folder();
    require(itg_file_write(itg_path_join(folder.text, "größe 1%.bin").text, gltf.data.items, 36, NULL));
    test_gltf_set(&gltf, "buffers/0/uri", "'gr%%C3%%B6%%c3%%9fe%%201%%25.bin'");
    test_scene *read = test_scene_read(test_gltf_write(&gltf, folder.text, "model.gltf"));
    assert_vec3_near(read->scene.meshes.items->positions[2], itg_v3(0, 1, 0), 0);
    test_scene_free(read);
    test_gltf_free(&gltf);
}

TEST(matrices_mirrors_instances_and_the_default_scene_place_a_mesh) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_set(&gltf, "nodes/1", "{'children': [0], 'matrix': [0, 3, 0, 0, 6, 0, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1]}");
    test_gltf_set(&gltf, "nodes/2", "{'mesh': 0, 'translation': [100, 0, 0]}");
    test_gltf_set(&gltf, "nodes/0/scale", "[-1, 1, 1]");
    test_gltf_set(&gltf, "scenes", "[{'nodes': [2]}, {'nodes': [1]}]");
    test_gltf_set(&gltf, "scene", "1");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(12, -1, 0));

    test_gltf_set(&gltf, "nodes/0/extensions", "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}");
    assert_centroid(&gltf, itg_v3(14, -2, 0));
}

static test_gltf textured_triangle(void) {
    itg_path folder = test_folder();
    itg_buffer png = {0};
    test_art(folder.text, "art.png", "12/34");
    require(itg_file_read(itg_path_join(folder.text, "art.png").text, &png, NULL));

    test_gltf gltf = test_gltf_triangle();
    test_gltf_set(&gltf, PRIMITIVE "attributes/TEXCOORD_0", "%d",
                  test_gltf_accessor(&gltf, TEST_F32, "VEC2", "0 1 1 1 0 0"));
    test_gltf_set(&gltf, PRIMITIVE "attributes/TEXCOORD_3", "%d",
                  test_gltf_accessor(&gltf, TEST_F32, "VEC2", "1 1 0 1 1 0"));
    test_gltf_set(&gltf, PRIMITIVE "material", "0");
    test_gltf_set(&gltf, "images", "[{'name': 'bricks', 'bufferView': %d}, {'uri': 'lost.png'}]",
                  test_gltf_view(&gltf, png.items, (size_t)png.count));
    test_gltf_set(&gltf, "samplers", "[{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}]");
    test_gltf_set(&gltf, "textures", "[{'source': 0, 'sampler': 0}, {'source': 1}]");
    itg_array_free(&png);
    return gltf;
}

TEST(a_material_keeps_its_factors_maps_and_extensions) {
    test_gltf gltf = textured_triangle();
    test_gltf_set(&gltf, "materials",
                  "[{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true, 'emissiveFactor': [1, 0, 0],"
                  "'pbrMetallicRoughness': {'baseColorFactor': [0.214041, 1, 0, 0.5], 'roughnessFactor': 0.75,"
                  "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
                  "{'offset': [0, 1], 'rotation': 1.57079633, 'scale': [0.5, 0.5], 'texCoord': 3}}}},"
                  "'occlusionTexture': {'index': 1}, 'extensions': {'KHR_materials_unlit': {},"
                  "'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}]");
    test_scene *read = test_scene_of(&gltf);
    const itg_model_material *m = read->scene.materials.items;
    assert_vec3_near(itg_v3(m->color.r, m->color.g, m->color.a), itg_v3(0.5f, 1, 0.5f), 1e-4);
    assert_vec3_near(itg_v3(m->metallic, m->roughness, m->emissive.r * m->emissive_strength), itg_v3(1, 0.75f, 4), 0);
    require(m->alpha_mode == ITG_ALPHA_MASK && m->alpha_cutoff == 0.25f && m->double_sided && m->unlit);

    const itg_material_map *map = &m->maps[ITG_MAP_COLOR];
    assert_string_equal(map->image, "models/model/bricks.png");
    require(map->filter == ITG_FILTER_NEAREST && map->wrap_u == ITG_WRAP_CLAMP && map->wrap_v == ITG_WRAP_MIRROR);
    assert_near(read->scene.meshes.items->uvs[map->uv_set][0].x, 1, 0);

    /* The extension's own example: the lower left quarter of the image, turned. */
    itg_affine placing = itg_material_map_transform(map);
    assert_vec3_near(itg_affine_point(&placing, itg_v3(1, 1, 0)), itg_v3(0.5f, 0.5f, 0), 1e-5);
    assert_null(m->maps[ITG_MAP_OCCLUSION].image);
    test_assert_warned(&read->log, "lost.png is missing");
    test_scene_free(read);
}

TEST(a_normal_map_gains_tangents_that_know_of_mirrored_uvs) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        test_gltf gltf = textured_triangle();
        test_gltf_set(&gltf, "materials", "[{'normalTexture': {'index': 0, 'texCoord': %d}}]", mirrored ? 3 : 0);
        test_scene *read = test_scene_of(&gltf);
        itg_tangent tangent = read->scene.meshes.items->tangents[1];
        assert_vec3_near(tangent.direction, itg_v3(mirrored ? -1 : 1, 0, 0), 1e-6);
        assert_vec3_near(itg_scale(itg_cross(itg_v3(0, 0, 1), tangent.direction), tangent.sign), itg_v3(0, 1, 0), 1e-6);
        test_scene_free(read);
    }
}

TEST(a_primitive_that_lacks_colours_is_white_beside_one_that_has_them) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0.2159 0 1  0 0 0  0 0 0");
    test_gltf_set(&gltf, "meshes/0/primitives/1", "{'attributes': {'POSITION': 0, 'COLOR_0': 1}}");
    test_gltf_set(&gltf, "meshes/0/primitives/2", "{'attributes': {'POSITION': 0}, 'mode': 1}");
    test_scene *read = test_scene_of(&gltf);
    const itg_model_mesh *mesh = read->scene.meshes.items;
    assert_int_equal(mesh->part_count, 2);
    assert_memory_equal(mesh->colors[0], "\xff\xff\xff\xff", 4);
    assert_memory_equal(mesh->colors[3], "\x80\x00\xff\xff", 4);
    test_assert_warned(&read->log, "points and lines");
    test_scene_free(read);
}

TEST(a_gap_in_a_skeleton_moves_no_vertex_and_both_sizes_of_index_animate_alike) {
    for (int i = 0; i < 2; i++) {
        test_gltf gltf = test_gltf_skinned(i ? TEST_U16 : TEST_U8);
        assert_centroid_at(&gltf, at(1), itg_v3(0.5f / 3, 0.5f / 3, 0));
        assert_centroid_at(&gltf, at(0.5f), itg_v3((1 - 0.35355339f) / 3, 0.85355339f / 3, 0));
        assert_centroid(&gltf, itg_v3(1.0f / 3, 1.0f / 3, 0));
    }
}

TEST(more_than_four_weights_keep_the_heaviest_with_a_warning) {
    test_gltf gltf = test_gltf_skinned(TEST_U8);
    test_gltf_set(&gltf, "nodes/4", "{}");
    test_gltf_set(&gltf, "skins/0", "{'joints': [0, 1, 2, 3, 4]}");
    test_gltf_accessor(&gltf, TEST_U8, "VEC4", "1 2 3 4  0 0 0 0  0 0 0 0");
    test_gltf_accessor(&gltf, TEST_F32, "VEC4", "0.5 2 3 4  0 0 0 0  0 0 0 0");
    test_gltf_set(&gltf, PRIMITIVE "attributes/JOINTS_1", "6");
    test_gltf_set(&gltf, PRIMITIVE "attributes/WEIGHTS_1", "7");

    test_scene *read = test_scene_of(&gltf);
    assert_memory_equal(read->scene.meshes.items->joints[0], ((const uint16_t[]){4, 3, 2, 0}), 8);
    assert_memory_equal(read->scene.meshes.items->weights[0], ((const float[]){0.4f, 0.3f, 0.2f, 0.1f}), 16);
    test_assert_warned(&read->log, "('shape'): 1 vertices have more than four weights");
    test_scene_free(read);
}

TEST(morph_weights_come_from_the_mesh_the_node_and_each_kind_of_key) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0 0 1  0 0 1  0 0 1");
    test_gltf_set(&gltf, PRIMITIVE "targets", "[{'NORMAL': 1}, {'POSITION': 1}]");
    test_gltf_set(&gltf, "meshes/0/weights", "[0, 0.25]");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(1.0f / 3, 1.0f / 3, 0.25f));
    test_gltf_set(&gltf, "nodes/0/weights", "[0, 0.5]");
    assert_centroid_at(&gltf, (itg_inspection){0}, itg_v3(1.0f / 3, 1.0f / 3, 0.5f));

    test_gltf_accessor(&gltf, TEST_F32, "SCALAR", "1 3");
    test_gltf_accessor(&gltf, TEST_F32, "SCALAR", "0 1  0 2");
    test_gltf_accessor(&gltf, TEST_F32, "SCALAR", "0 0  0 1  0 4   0 0  0 2  0 0");
    const char *const kinds[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    for (int i = 0; i < 3; i++) {
        test_gltf_set(&gltf, "animations",
                      "[{'samplers': [{'input': 2, 'output': %d, 'interpolation': '%s'}],"
                      "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}]",
                      i == 2 ? 4 : 3, kinds[i]);
        assert_centroid_at(&gltf, at(0), itg_v3(1.0f / 3, 1.0f / 3, 1));
        assert_centroid_at(&gltf, at(2), itg_v3(1.0f / 3, 1.0f / 3, (const float[]){1, 1.5f, 2.5f}[i]));
        assert_centroid_at(&gltf, at(9), itg_v3(1.0f / 3, 1.0f / 3, 2));
    }
    test_gltf_free(&gltf);
}

TEST(repeated_keys_are_dropped_without_changing_the_motion) {
    test_gltf gltf = test_gltf_triangle();
    test_gltf_accessor(&gltf, TEST_F32, "SCALAR", "0 1 2 3 4");
    test_gltf_accessor(&gltf, TEST_F32, "VEC3", "0 0 0  0 0 0  0 0 0  0 0 2  0 0 2");
    test_gltf_set(&gltf, "animations",
                  "[{'samplers': [{'input': 1, 'output': 2}],"
                  "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
    for (int i = 0; i <= 8; i++)
        assert_centroid_at(&gltf, at((float)i / 2), itg_v3(1.0f / 3, 1.0f / 3, itg_clamp((float)i - 4, 0, 2)));
    test_gltf_free(&gltf);
}
