#include "core/assets/model.h"

#include "core/base/hash.h"
#include "support/test.h"

static const itg_vec3 corners[] = {{0, 0, 0}, {1.5f, 2.25f, 0}, {0, 1, -3}}, ups[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
static const uint16_t joints[3][4] = {{0}, {1}, {0, 1}};
static const float weights[3][4] = {{1}, {1}, {0.5f, 0.5f}};

typedef struct {
    itg_buffer text, data;
} model_files;

static model_files write_sample(uint32_t last_index) {
    itg_model_material material = itg_model_material_default();
    material.name = "brass";
    material.metallic = 0.75f;
    material.maps[ITG_MAP_NORMAL].image = "bumps.png";
    material.maps[ITG_MAP_NORMAL].scale = itg_v2(1.5f, 2.25f);

    itg_model_mesh mesh = {"horn",
                           3,
                           3,
                           1,
                           1,
                           corners,
                           ups,
                           (const uint32_t[]){0, 1, last_index},
                           &(itg_model_part){0, 3, 0},
                           .joints = joints,
                           .weights = weights,
                           .targets = &(itg_morph_target){"bent", 0.5f, ups}};
    itg_model_skin skin = {"rig", 2, (const char *const[]){"hip", "hip/knee"},
                           (const itg_affine[]){ITG_AFFINE_IDENTITY, {.origin = {1, 2, 3}}}};
    itg_model model = {&mesh, &material, &skin, 1, 1, 1};
    model_files files = {0};
    itg_model_write_data(&model, &files.data);
    itg_model_write(&model, "horn.bin", &files.data, &files.text);
    return files;
}

/* Frees the files. */
static itg_library *library_of(model_files *files) {
    itg_library *library = itg_library_new(NULL, NULL);
    itg_library_provide(library, "horn.model.json", files->text.items, (size_t)files->text.count);
    itg_library_provide(library, "horn.bin", files->data.items, (size_t)files->data.count);
    itg_array_free(&files->text);
    itg_array_free(&files->data);
    return library;
}

static void assert_refused(model_files files, const char *message) {
    itg_error error;
    itg_library *library = library_of(&files);
    assert_null(itg_model_latest(library, "horn.model.json", &error));
    assert_contains(error.message, message);
    itg_library_free(library);
}

TEST(a_model_reads_back_as_it_was_written) {
    itg_error error;
    model_files files = write_sample(2);
    itg_library *library = library_of(&files);
    const itg_model *model = itg_model_latest(library, "horn.model.json", &error);
    assert_ok(model, error);

    const itg_model_mesh *mesh = itg_model_find_mesh(model, "", NULL);
    assert_memory_equal(mesh->positions, corners, sizeof corners);
    assert_memory_equal(mesh->weights, weights, sizeof weights);
    assert_vec3_near(mesh->bounds.min, itg_v3(0, 0, -3), 0);
    require(mesh->joint_count == 2 && !mesh->tangents && mesh->targets->weight == 0.5f && !mesh->targets->normals);
    require(model->materials->metallic == 0.75f && model->materials->maps[ITG_MAP_NORMAL].scale.y == 2.25f);
    assert_string_equal(itg_model_find_skin(model, "rig", NULL)->joints[1], "hip/knee");
    assert_vec3_near(model->skins->inverse_binds[1].origin, itg_v3(1, 2, 3), 0);

    assert_null(itg_model_find_mesh(model, "hron", &error));
    assert_contains(error.message, "did you mean 'horn'?");
    itg_library_free(library);
}

TEST(damage_is_named) {
    assert_refused(write_sample(3), "horn.model.json: meshes: 'horn': triangle 0 uses vertex 3");

    model_files files = write_sample(2);
    files.data.items[5] ^= 1;
    assert_refused(files, "horn.bin is damaged");

    files = write_sample(2);
    strstr(files.text.items, "\"vertices\": 3")[strlen("\"vertices\": ")] = '9';
    assert_refused(files, "meshes: 'horn': ");
}

TEST(a_mutated_text_is_refused_or_stays_within_its_data) {
    itg_random random = {11};
    for (int round = 0; round < 3000; round++) {
        model_files files = write_sample(2);
        files.text.items[itg_random_below(&random, files.text.count)] = "0129-x\"[]{}"[itg_random_below(&random, 11)];
        itg_library *library = library_of(&files);
        itg_error error;
        const itg_model *model = itg_model_latest(library, "horn.model.json", &error);
        if (!model)
            assert_contains(error.message, "horn.model.json");
        for (int i = 0; model && model->mesh_count > 0 && i < model->meshes->index_count; i++)
            assert_in_range(model->meshes->indices[i], 0, model->meshes->vertex_count - 1);
        itg_library_free(library);
    }
}
