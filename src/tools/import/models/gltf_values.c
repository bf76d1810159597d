#include "tools/import/models/gltf.h"

static int checked_index(const itg_gltf *gltf, const itg_entry *entry, const char *key, const json_t *value,
                         const char *list) {
    int count = itg_entry_count(&gltf->root, list);
    double index = json_number_value(value);
    if (!json_is_number(value) || index != floor(index))
        itg_entry_fail(entry, "%s: expected a whole number, but found %s", key, itg_json_kind(value));
    else if (index < 0 || index >= count)
        itg_entry_fail(entry, "%s: there is no %s[%.0f]; the file has %d", key, list, index, count);
    return itg_entry_ok(entry) ? (int)index : ITG_NONE;
}

int itg_gltf_index(const itg_gltf *gltf, const itg_entry *entry, const char *key, const char *list) {
    const json_t *value = itg_entry_get(entry, key);
    return value ? checked_index(gltf, entry, key, value, list) : ITG_NONE;
}

int itg_gltf_index_at(const itg_gltf *gltf, const itg_entry *entry, const char *key, int at, const char *list) {
    return checked_index(gltf, entry, key, json_array_get(itg_entry_get(entry, key), (size_t)at), list);
}

itg_entry itg_gltf_item(const itg_gltf *gltf, const char *list, int index) {
    itg_entry item = itg_entry_item(&gltf->root, list, index);
    const char *name = json_string_value(json_object_get(item.json, "name"));
    if (name && *name)
        itg_entry_label(&item, "%s[%d] ('%.60s')", list, index, name);
    return item;
}

itg_entry itg_gltf_extension(const itg_entry *entry, const char *name) {
    return itg_entry_child(entry, json_object_get(itg_entry_get(entry, "extensions"), name), "%s", name);
}

float itg_gltf_float(const itg_entry *entry, const char *key, float otherwise) {
    return (float)itg_entry_number(entry, key, -ITG_GLTF_LARGEST, ITG_GLTF_LARGEST, otherwise);
}

bool itg_gltf_floats(const itg_entry *entry, const char *key, int count, float *numbers) {
    const json_t *list = itg_entry_get(entry, key);
    if (!list)
        return false;

    bool sound = json_is_array(list) && (int)json_array_size(list) == count;
    for (size_t i = 0; sound && i < (size_t)count; i++)
        sound = json_is_number(json_array_get(list, i)) &&
                fabs(json_number_value(json_array_get(list, i))) <= ITG_GLTF_LARGEST;
    for (size_t i = 0; sound && i < (size_t)count; i++)
        numbers[i] = (float)json_number_value(json_array_get(list, i));
    return sound || itg_entry_fail(entry, "%s: expected a list of %d numbers, none beyond a billion", key, count);
}

itg_affine itg_gltf_matrix(const float *m) {
    return (itg_affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}
