/* A material as a model file has it. */
#include "core/assets/members.h"
#include "core/assets/model_layout.h"

const char *const itg_material_map_names[ITG_MAP_COUNT] = {"color_map", "metallic_roughness_map", "normal_map",
                                                           "occlusion_map", "emissive_map"};
const char *const itg_alpha_mode_names[] = {"opaque", "mask", "blend", NULL};

static bool read_map(const json_t *json, itg_material_map *map, itg_error *error) {
    int filter = (int)map->filter, wrap_u = (int)map->wrap_u, wrap_v = (int)map->wrap_v;
    bool ok = itg_members_present(json, (const char *const[]){"image", NULL}, error) &&
              itg_member_text(json, "image", &map->image, error) &&
              itg_member_whole(json, "uv_set", 0, ITG_UV_SETS - 1, &map->uv_set, error) &&
              itg_member_choice(json, "filter", itg_filter_names, &filter, error) &&
              itg_member_choice(json, "wrap_u", itg_wrap_names, &wrap_u, error) &&
              itg_member_choice(json, "wrap_v", itg_wrap_names, &wrap_v, error) &&
              itg_member_pair(json, "offset", &map->offset, error) &&
              itg_member_pair(json, "scale", &map->scale, error) &&
              itg_member_number(json, "rotation", &map->rotation, error) &&
              itg_member_number(json, "strength", &map->strength, error);
    map->filter = (itg_image_filter)filter;
    map->wrap_u = (itg_wrap)wrap_u;
    map->wrap_v = (itg_wrap)wrap_v;
    return ok;
}

static bool read_share(const json_t *json, const char *key, float *share, itg_error *error) {
    return itg_member_number(json, key, share, error) &&
           ((*share >= 0 && *share <= 1) || itg_fail(error, "%s: expected a number from 0 to 1", key));
}

bool itg_model_material_read(const json_t *json, itg_model_material *material, itg_error *error) {
    *material = itg_model_material_default();
    int alpha_mode = ITG_ALPHA_OPAQUE;
    if (!itg_members_present(json, (const char *const[]){"name", NULL}, error) ||
        !itg_member_text(json, "name", &material->name, error) ||
        !itg_member_color(json, "color", &material->color, error) ||
        !itg_member_color(json, "emissive", &material->emissive, error) ||
        !itg_member_number(json, "emissive_strength", &material->emissive_strength, error) ||
        !read_share(json, "metallic", &material->metallic, error) ||
        !read_share(json, "roughness", &material->roughness, error) ||
        !itg_member_choice(json, "alpha_mode", itg_alpha_mode_names, &alpha_mode, error) ||
        !itg_member_number(json, "alpha_cutoff", &material->alpha_cutoff, error) ||
        !itg_member_flag(json, "double_sided", &material->double_sided, error) ||
        !itg_member_flag(json, "unlit", &material->unlit, error))
        return false;
    if (material->emissive_strength < 0)
        return itg_fail(error, "emissive_strength: it cannot be negative");

    material->alpha_mode = (itg_alpha_mode)alpha_mode;
    for (int i = 0; i < ITG_MAP_COUNT; i++) {
        const json_t *map = json_object_get(json, itg_material_map_names[i]);
        if (map && !read_map(map, &material->maps[i], error))
            return itg_fail_in(error, "%s", itg_material_map_names[i]);
    }
    return true;
}

/* Takes both, and returns what of the first differs from the second. */
static json_t *differences(json_t *object, json_t *usual) {
    const char *key;
    const json_t *value;
    json_object_foreach (usual, key, value)
        if (strcmp(key, "name") != 0 && itg_json_equal(value, json_object_get(object, key)))
            json_object_del(object, key);
    json_decref(usual);
    return object;
}

static json_t *map_json(const itg_material_map *map) {
    return json_pack("{ss* si ss ss ss so so so so}", "image", map->image, "uv_set", map->uv_set, "filter",
                     itg_filter_names[map->filter], "wrap_u", itg_wrap_names[map->wrap_u], "wrap_v",
                     itg_wrap_names[map->wrap_v], "offset",
                     itg_json_floats((const float[]){map->offset.x, map->offset.y}, 2), "scale",
                     itg_json_floats((const float[]){map->scale.x, map->scale.y}, 2), "rotation",
                     itg_json_float(map->rotation), "strength", itg_json_float(map->strength));
}

static json_t *factors_json(const itg_model_material *m) {
    return json_pack("{ss so so so so so ss so sb sb}", "name", m->name, "color",
                     itg_json_floats((const float[]){m->color.r, m->color.g, m->color.b, m->color.a}, 4), "metallic",
                     itg_json_float(m->metallic), "roughness", itg_json_float(m->roughness), "emissive",
                     itg_json_floats((const float[]){m->emissive.r, m->emissive.g, m->emissive.b}, 3),
                     "emissive_strength", itg_json_float(m->emissive_strength), "alpha_mode",
                     itg_alpha_mode_names[m->alpha_mode], "alpha_cutoff", itg_json_float(m->alpha_cutoff),
                     "double_sided", m->double_sided, "unlit", m->unlit);
}

json_t *itg_model_material_json(const itg_model_material *material) {
    itg_model_material usual = itg_model_material_default();
    json_t *json = differences(factors_json(material), factors_json(&usual));
    for (int i = 0; i < ITG_MAP_COUNT; i++)
        if (material->maps[i].image)
            json_object_set_new(json, itg_material_map_names[i],
                                differences(map_json(&material->maps[i]), map_json(&usual.maps[i])));
    return json;
}
