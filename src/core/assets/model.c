#include "core/assets/model.h"

#include "core/base/text.h"

const itg_model *itg_model_latest(itg_library *library, const char *path, itg_error *error) {
    itg_blob version = itg_library_latest(library, path, error);
    return version == ITG_MISSING ? NULL : itg_model_from(library, version, path, error);
}

/* Each item begins with its name. */
static const void *find(const void *items, int count, size_t stride, const char *kind, const char *name,
                        itg_error *error) {
    if (count > 0 && !*name)
        return items;
    for (int i = 0; i < count; i++) {
        const char *const *item = (const char *const *)((const char *)items + (size_t)i * stride);
        if (**item == *name && strcmp(*item, name) == 0)
            return (const void *)item;
    }

    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; error && i < count; i++)
        itg_suggest(&suggestion, *(const char *const *)((const char *)items + (size_t)i * stride));
    if (*name)
        itg_error_set(error, "the model has no %s '%s'%s", kind, name, suggestion.hint);
    else
        itg_error_set(error, "the model has no %s", kind);
    return NULL;
}

const itg_model_mesh *itg_model_find_mesh(const itg_model *model, const char *name, itg_error *error) {
    return find(model->meshes, model->mesh_count, sizeof *model->meshes, "mesh", name, error);
}

const itg_model_skin *itg_model_find_skin(const itg_model *model, const char *name, itg_error *error) {
    return find(model->skins, model->skin_count, sizeof *model->skins, "skin", name, error);
}

itg_model_material itg_model_material_default(void) {
    itg_model_material material = {.name = "",
                                   .color = ITG_WHITE,
                                   .emissive = {0, 0, 0, 1},
                                   .roughness = 1,
                                   .emissive_strength = 1,
                                   .alpha_cutoff = 0.5f};
    for (int i = 0; i < ITG_MAP_COUNT; i++)
        material.maps[i] = (itg_material_map){.filter = ITG_FILTER_MIPMAP, .scale = {1, 1}, .strength = 1};
    return material;
}

itg_affine itg_material_map_transform(const itg_material_map *map) {
    itg_vec2 turn = itg_direction(map->rotation);
    return (itg_affine){{turn.x * map->scale.x, -turn.y * map->scale.x, 0},
                        {turn.y * map->scale.y, turn.x * map->scale.y, 0},
                        {0, 0, 1},
                        {map->offset.x, map->offset.y, 0}};
}
