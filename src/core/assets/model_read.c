#include "core/assets/members.h"
#include "core/assets/model_layout.h"
#include "core/base/mount.h"
#include "core/base/text.h"

/* Small enough that products of such numbers stay finite. */
#define LARGEST_FLOAT 1e12f

/* A derivation sees one blob, so this begins as the parsed text, and gains its data when that is first asked for. */
typedef struct {
    itg_model model;
    json_t *file;
    const char *data_path, *checksum;
    ITG_ARRAY(void *) blocks;
    bool whole;
    itg_blob refused; /* the last version of the data that was tried in vain */
    itg_error refusal;
} stored_model;

typedef struct {
    stored_model *stored;
    itg_reader data;
    json_t *material_indices; /* by name */
} reading;

static void *new_block(stored_model *stored, size_t count, size_t size) {
    itg_push(&stored->blocks, itg_alloc(count * size + 1));
    return itg_last(&stored->blocks);
}

static const void *take(reading *r, int count, size_t size, bool floats, const char *what, itg_error *error) {
    const void *items = itg_take(&r->data, (size_t)count * size);
    if (!items)
        itg_error_set(error, "%s: the data file is too short", what);

    for (size_t i = 0; items && floats && i < (size_t)count * size / sizeof(float); i++) {
        if (!(fabsf(((const float *)items)[i]) <= LARGEST_FLOAT)) {
            itg_error_set(error, "%s: a number is infinite, undefined or far too large", what);
            return NULL;
        }
    }
    return items;
}

static bool read_parts(reading *r, const json_t *list, itg_model_mesh *mesh, itg_error *error) {
    itg_model_part *parts = new_block(r->stored, json_array_size(list), sizeof *parts);
    mesh->parts = parts;
    for (; mesh->part_count < (int)json_array_size(list); mesh->part_count++) {
        const json_t *json = json_array_get(list, (size_t)mesh->part_count);
        const char *material = "";
        int triangles = 0;
        if (!itg_members_present(json, (const char *const[]){"material", "triangles", NULL}, error) ||
            !itg_member_text(json, "material", &material, error) ||
            !itg_member_whole(json, "triangles", 0, (ITG_MAX_MODEL_INDICES - mesh->index_count) / 3, &triangles, error))
            return itg_fail_in(error, "part %d", mesh->part_count + 1);

        const json_t *index = json_object_get(r->material_indices, material);
        if (!index)
            return itg_fail(error, "part %d: there is no material '%s'", mesh->part_count + 1, material);
        parts[mesh->part_count] = (itg_model_part){mesh->index_count, 3 * triangles, (int)json_integer_value(index)};
        mesh->index_count += 3 * triangles;
    }
    return true;
}

static bool lists(const json_t *list, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)) && strcmp(json_string_value(json_array_get(list, i)), text) == 0)
            return true;
    return false;
}

static bool read_arrays(reading *r, const json_t *has, itg_model_mesh *mesh, itg_error *error) {
    mesh->positions = take(r, mesh->vertex_count, sizeof(itg_vec3), true, "positions", error);
    mesh->normals = mesh->positions ? take(r, mesh->vertex_count, sizeof(itg_vec3), true, "normals", error) : NULL;
    if (!mesh->normals)
        return false;

    for (const itg_vertex_array *a = itg_vertex_arrays; a < itg_vertex_arrays + ITG_VERTEX_ARRAY_COUNT; a++) {
        if (!lists(has, a->name))
            continue;
        const void *items = take(r, mesh->vertex_count, a->size, a->floats, a->name, error);
        if (!items)
            return false;
        memcpy((char *)mesh + a->member, (const void *)&items, sizeof items);
    }
    mesh->indices = take(r, mesh->index_count, sizeof(uint32_t), false, "indices", error);
    return mesh->indices != NULL;
}

static bool read_target(reading *r, const json_t *json, int vertices, itg_morph_target *target, itg_error *error) {
    bool normals = false;
    if (!itg_members_present(json, (const char *const[]){"name", NULL}, error) ||
        !itg_member_text(json, "name", &target->name, error) ||
        !itg_member_number(json, "weight", &target->weight, error) ||
        !itg_member_flag(json, "normals", &normals, error))
        return false;

    target->positions = take(r, vertices, sizeof(itg_vec3), true, "positions", error);
    if (target->positions && normals)
        target->normals = take(r, vertices, sizeof(itg_vec3), true, "normals", error);
    return target->positions && (target->normals || !normals);
}

static bool read_targets(reading *r, const json_t *list, itg_model_mesh *mesh, itg_error *error) {
    if (json_array_size(list) > ITG_MAX_MORPH_TARGETS)
        return itg_fail(error, "there are more than %d morph targets", ITG_MAX_MORPH_TARGETS);

    mesh->target_count = (int)json_array_size(list);
    itg_morph_target *targets = list ? new_block(r->stored, json_array_size(list), sizeof *targets) : NULL;
    mesh->targets = targets;
    for (int i = 0; targets && i < mesh->target_count; i++)
        if (!read_target(r, json_array_get(list, (size_t)i), mesh->vertex_count, &targets[i], error))
            return itg_fail_in(error, "target %d", i + 1);
    return true;
}

static bool survey(itg_model_mesh *mesh, itg_error *error) {
    if (!mesh->joints != !mesh->weights)
        return itg_fail(error, "joints and weights go together");
    for (int i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= (uint32_t)mesh->vertex_count)
            return itg_fail(error, "triangle %d uses vertex %u, but there are only %d", i / 3, mesh->indices[i],
                            mesh->vertex_count);

    mesh->bounds = mesh->vertex_count > 0 ? ITG_AABB_EMPTY : (itg_aabb){{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->bounds = itg_aabb_include(mesh->bounds, mesh->positions[i]);
        for (int k = 0; mesh->joints && k < 4; k++)
            mesh->joint_count = itg_maxi(mesh->joint_count, mesh->joints[i][k] + 1);
    }
    return true;
}

static bool read_mesh(reading *r, const json_t *json, void *item, itg_error *error) {
    itg_model_mesh *mesh = item;
    const json_t *has, *parts, *targets;
    return itg_members_present(json, (const char *const[]){"name", "vertices", "parts", NULL}, error) &&
           itg_member_text(json, "name", &mesh->name, error) &&
           itg_member_whole(json, "vertices", 0, ITG_MAX_MODEL_VERTICES, &mesh->vertex_count, error) &&
           itg_member_list(json, "has", &has, error) && itg_member_list(json, "parts", &parts, error) &&
           itg_member_list(json, "targets", &targets, error) && read_parts(r, parts, mesh, error) &&
           read_arrays(r, has, mesh, error) && read_targets(r, targets, mesh, error) && survey(mesh, error);
}

static bool read_skin(reading *r, const json_t *json, void *item, itg_error *error) {
    itg_model_skin *skin = item;
    const json_t *list;
    if (!itg_members_present(json, (const char *const[]){"name", "joints", NULL}, error) ||
        !itg_member_text(json, "name", &skin->name, error) || !itg_member_list(json, "joints", &list, error))
        return false;
    if (json_array_size(list) > ITG_MAX_MODEL_JOINTS)
        return itg_fail(error, "there are more than %d joints", ITG_MAX_MODEL_JOINTS);

    const char **joints = (const char **)new_block(r->stored, json_array_size(list), sizeof *joints);
    skin->joints = joints;
    skin->joint_count = (int)json_array_size(list);
    for (int i = 0; i < skin->joint_count; i++) {
        joints[i] = json_string_value(json_array_get(list, (size_t)i));
        if (!joints[i])
            return itg_fail(error, "joint %d: expected the path of a node", i + 1);
    }
    skin->inverse_binds = take(r, skin->joint_count, sizeof(itg_affine), true, "inverse binds", error);
    return skin->inverse_binds != NULL;
}

static bool read_material(reading *r, const json_t *json, void *item, itg_error *error) {
    itg_model_material *material = item;
    if (!itg_model_material_read(json, material, error))
        return false;
    if (json_object_get(r->material_indices, material->name))
        return itg_fail(error, "another material has that name");

    json_int_t index = (json_int_t)json_object_size(r->material_indices);
    json_object_set_new(r->material_indices, material->name, json_integer(index));
    return true;
}

static const void *read_list(reading *r, const char *key, bool read(reading *, const json_t *, void *, itg_error *),
                             size_t size, int *count, itg_error *error) {
    const json_t *list;
    if (!itg_member_list(r->stored->file, key, &list, error))
        return NULL;

    char *items = new_block(r->stored, json_array_size(list), size);
    *count = (int)json_array_size(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read(r, json_array_get(list, i), items + i * size, error)) {
            const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
            itg_error_prefix(error, "%s: '%s'", key, name ? name : "");
            return NULL;
        }
    }
    return items;
}

static bool read_model(stored_model *stored, itg_bytes data, itg_error *error) {
    if (strcmp(itg_model_checksum_of(data.data, data.size).text, stored->checksum) != 0)
        return itg_fail(error, "%s is damaged, or belongs to another version of the model; import it again",
                        stored->data_path);

    void *copy = memcpy(new_block(stored, data.size, 1), data.data, data.size);
    reading r = {stored, itg_reader_of(copy, data.size), json_object()};
    itg_model *m = &stored->model;
    m->materials = read_list(&r, "materials", read_material, sizeof *m->materials, &m->material_count, error);
    m->meshes = m->materials ? read_list(&r, "meshes", read_mesh, sizeof *m->meshes, &m->mesh_count, error) : NULL;
    m->skins = m->meshes ? read_list(&r, "skins", read_skin, sizeof *m->skins, &m->skin_count, error) : NULL;
    json_decref(r.material_indices);
    return m->skins && (r.data.at == r.data.end ||
                        itg_fail(error, "%s has more data than the meshes and skins use", stored->data_path));
}

static void free_model(void *derived) {
    stored_model *stored = derived;
    itg_each (block, &stored->blocks)
        itg_free(*block);
    itg_array_free(&stored->blocks);
    json_decref(stored->file);
    itg_free(stored);
}

static void *parse_model(itg_bytes bytes, itg_error *error) {
    stored_model *stored = itg_new(stored_model);
    stored->file = itg_asset_parse(bytes, ITG_MODEL_FORMAT, error);
    stored->refused = ITG_MISSING;
    if (stored->file && itg_members_present(stored->file, (const char *const[]){"data", "checksum", NULL}, error) &&
        itg_member_text(stored->file, "data", &stored->data_path, error) &&
        itg_member_text(stored->file, "checksum", &stored->checksum, error))
        return stored;
    free_model(stored);
    return NULL;
}

static bool add_data(stored_model *stored, itg_library *library, itg_error *error) {
    itg_blob data = itg_library_latest(library, stored->data_path, error);
    if (data == ITG_MISSING)
        return false;

    if (data != stored->refused)
        stored->whole = read_model(stored, itg_store_get(itg_library_store(library), data), &stored->refusal);
    if (!stored->whole) {
        stored->refused = data;
        return itg_fail(error, "%s", stored->refusal.message);
    }

    /* The model has its own copy, so the library may forget a file in a pack. One on disk is deleted by the next
     * import, and a replay must then carry it. */
    if (itg_library_folder(library) && itg_is_mounted(itg_library_folder(library))) {
        itg_library_hold(library, stored->data_path);
        itg_library_release(library, stored->data_path);
    }
    return true;
}

const itg_model *itg_model_from(itg_library *library, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_model = {parse_model, free_model};
    stored_model *stored = (stored_model *)itg_derive_file(itg_library_store(library), version, &as_model, path, error);
    if (stored && !stored->whole && !add_data(stored, library, error)) {
        itg_error_prefix(error, "%s", path);
        return NULL;
    }
    return stored ? &stored->model : NULL;
}
