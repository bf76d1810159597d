#include "support/animation.h"

#include "core/assets/model.h"
#include "sim/document/document.h"

static void set_file(itg_engine *engine, const char *name, const char *kind, const char *body) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s.json", name, kind);
    json_t *file = test_json("{'format': 1, %s}", body);
    itg_error error;
    assert_ok((*kind == 'c' ? itg_document_set_clip : itg_document_set_machine)(engine->document, path, file, &error),
              error);
    json_decref(file);
    itg_game_read_journal(engine->game);
}

void test_clip(itg_engine *engine, const char *name, const char *body) {
    set_file(engine, name, "clip", body);
}

void test_machine(itg_engine *engine, const char *name, const char *body) {
    set_file(engine, name, "machine", body);
}

void test_strip_model(itg_engine *engine) {
    itg_affine binds[2] = {ITG_AFFINE_IDENTITY, ITG_AFFINE_IDENTITY};
    binds[1].origin.y = -1;
    itg_model_mesh mesh = {
        .name = "strip",
        .vertex_count = 4,
        .index_count = 6,
        .part_count = 1,
        .target_count = 2,
        .positions = (const itg_vec3[]){{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}},
        .normals = (const itg_vec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
        .parts = &(itg_model_part){0, 6, 0},
        .joints = (const uint16_t[][4]){{0}, {0}, {1}, {1}},
        .weights = (const float[][4]){{1}, {1}, {1}, {1}},
        .targets = (const itg_morph_target[]){{"bulge", 0, (const itg_vec3[4]){{0, 0, 1}}},
                                              {"lean", 0, (const itg_vec3[4]){{-1, 0, 0}}}},
    };
    itg_model_material material = itg_model_material_default();
    itg_model_skin skin = {"rig", 2, (const char *const[]){"root", "root/tip"}, binds};
    material.name = "plain";

    itg_model model = {&mesh, &material, &skin, 1, 1, 1};
    itg_buffer data = {0}, text = {0};
    itg_model_write_data(&model, &data);
    itg_model_write(&model, "strip.bin", &data, &text);
    itg_library_provide(engine->library, "strip.bin", data.items, (size_t)data.count);
    itg_library_provide(engine->library, "strip.model.json", text.items, (size_t)text.count);
    itg_array_free(&data);
    itg_array_free(&text);
}
