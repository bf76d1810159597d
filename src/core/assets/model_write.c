#include "core/assets/model_layout.h"
#include "core/base/hash.h"

#include <inttypes.h>

const itg_vertex_array itg_vertex_arrays[ITG_VERTEX_ARRAY_COUNT] = {
    {"tangents", offsetof(itg_model_mesh, tangents), sizeof(itg_tangent), true},
    {"uv0", offsetof(itg_model_mesh, uvs[0]), sizeof(itg_vec2), true},
    {"uv1", offsetof(itg_model_mesh, uvs[1]), sizeof(itg_vec2), true},
    {"colors", offsetof(itg_model_mesh, colors), sizeof(uint8_t[4]), false},
    {"joints", offsetof(itg_model_mesh, joints), sizeof(uint16_t[4]), false},
    {"weights", offsetof(itg_model_mesh, weights), sizeof(float[4]), true},
};

itg_model_checksum itg_model_checksum_of(const void *data, size_t size) {
    itg_model_checksum sum;
    snprintf(sum.text, sizeof sum.text, "%016" PRIx64, itg_hash(data, size, 0));
    return sum;
}

static const void *array_of(const itg_model_mesh *mesh, const itg_vertex_array *array) {
    const void *items;
    memcpy((void *)&items, (const char *)mesh + array->member, sizeof items);
    return items;
}

static void append_array(itg_buffer *data, const void *items, int count, size_t size) {
    if (items)
        itg_append(data, items, (size_t)count * size);
}

void itg_model_write_data(const itg_model *model, itg_buffer *data) {
    for (int m = 0; m < model->mesh_count; m++) {
        const itg_model_mesh *mesh = &model->meshes[m];
        append_array(data, mesh->positions, mesh->vertex_count, sizeof(itg_vec3));
        append_array(data, mesh->normals, mesh->vertex_count, sizeof(itg_vec3));
        for (int i = 0; i < ITG_VERTEX_ARRAY_COUNT; i++)
            append_array(data, array_of(mesh, &itg_vertex_arrays[i]), mesh->vertex_count, itg_vertex_arrays[i].size);
        append_array(data, mesh->indices, mesh->index_count, sizeof(uint32_t));
        for (int i = 0; i < mesh->target_count; i++) {
            append_array(data, mesh->targets[i].positions, mesh->vertex_count, sizeof(itg_vec3));
            append_array(data, mesh->targets[i].normals, mesh->vertex_count, sizeof(itg_vec3));
        }
    }
    for (int i = 0; i < model->skin_count; i++)
        append_array(data, model->skins[i].inverse_binds, model->skins[i].joint_count, sizeof(itg_affine));
}

static json_t *mesh_json(const itg_model *model, const itg_model_mesh *mesh) {
    json_t *has = json_array(), *parts = json_array(), *targets = mesh->target_count > 0 ? json_array() : NULL;
    for (int i = 0; i < ITG_VERTEX_ARRAY_COUNT; i++)
        if (array_of(mesh, &itg_vertex_arrays[i]))
            json_array_append_new(has, json_string(itg_vertex_arrays[i].name));
    for (int i = 0; i < mesh->part_count; i++)
        json_array_append_new(parts, json_pack("{ss si}", "material", model->materials[mesh->parts[i].material].name,
                                               "triangles", mesh->parts[i].index_count / 3));
    for (int i = 0; i < mesh->target_count; i++)
        json_array_append_new(targets, json_pack("{ss so sb}", "name", mesh->targets[i].name, "weight",
                                                 itg_json_float(mesh->targets[i].weight), "normals",
                                                 mesh->targets[i].normals != NULL));
    return json_pack("{ss si so so so*}", "name", mesh->name, "vertices", mesh->vertex_count, "has", has, "parts",
                     parts, "targets", targets);
}

static json_t *skin_json(const itg_model_skin *skin) {
    json_t *joints = json_array();
    for (int i = 0; i < skin->joint_count; i++)
        json_array_append_new(joints, json_string(skin->joints[i]));
    return json_pack("{ss so}", "name", skin->name, "joints", joints);
}

void itg_model_write(const itg_model *model, const char *data_path, const itg_buffer *data, itg_buffer *text) {
    json_t *materials = json_array(), *meshes = json_array(), *skins = model->skin_count > 0 ? json_array() : NULL;
    for (int i = 0; i < model->material_count; i++)
        json_array_append_new(materials, itg_model_material_json(&model->materials[i]));
    for (int i = 0; i < model->mesh_count; i++)
        json_array_append_new(meshes, mesh_json(model, &model->meshes[i]));
    for (int i = 0; i < model->skin_count; i++)
        json_array_append_new(skins, skin_json(&model->skins[i]));

    json_t *file = json_pack("{si ss ss so so so*}", "format", ITG_MODEL_FORMAT, "data", data_path, "checksum",
                             itg_model_checksum_of(itg_buffer_text(data), (size_t)data->count).text, "materials",
                             materials, "meshes", meshes, "skins", skins);
    itg_json_print_file(text, file, 2);
    json_decref(file);
}
