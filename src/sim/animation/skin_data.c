#include "sim/animation/skin_data.h"

#include "core/assets/members.h"

#include <limits.h>

enum { MOST_BONES = 4096 };

int itg_bone_named(const itg_bone_list *list, const char *path) {
    return itg_map_number(&list->by_name, itg_name(path) | 1, -1);
}

static bool add_bone(itg_bone_list *list, itg_listed_bone bone, itg_error *error) {
    if (list->bones.count == MOST_BONES)
        return itg_fail(error, "a skin has at most %d bones", MOST_BONES);
    itg_map_put(&list->by_name, itg_name(bone.path) | 1)->number = list->bones.count;
    itg_push(&list->bones, bone);
    return true;
}

static void clear_bones(itg_bone_list *list) {
    itg_array_free(&list->bones);
    itg_map_free(&list->by_name);
    json_decref(list->json);
}

/* An empty table in a script is as much an empty list as an empty object. */
static bool is_empty(const json_t *json) {
    return (json_is_array(json) || json_is_object(json)) && json_array_size(json) + json_object_size(json) == 0;
}

/* ---- Bones ---- */

static bool read_rest(const json_t *json, itg_listed_bone *bone, itg_error *error) {
    float p[3] = {0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1}, angle = 0;
    if (!itg_member_numbers(json, "position", 2, 3, p, error) ||
        !itg_member_numbers(json, "rotation", 4, 4, q, error) || !itg_member_numbers(json, "scale", 2, 3, s, error) ||
        !itg_member_number(json, "angle", &angle, error))
        return false;

    itg_quat turn = json_object_get(json, "angle") ? itg_quat_from_axis(itg_v3(0, 0, 1), angle)
                                                   : itg_quat_normalize((itg_quat){q[0], q[1], q[2], q[3]});
    itg_affine rest = itg_affine_from((itg_transform){{p[0], p[1], p[2]}, turn, {s[0], s[1], s[2]}});
    bone->bound = json_object_get(json, "position") || json_object_get(json, "rotation") ||
                  json_object_get(json, "angle") || json_object_get(json, "scale");
    return itg_affine_invert(&rest, &bone->inverse_bind) || itg_fail(error, "scale: it cannot be zero");
}

static bool read_bones(itg_bone_list *list, itg_error *error) {
    if (!json_is_array(list->json) && !is_empty(list->json))
        return itg_fail(error, "expected a list of bones, but found %s", itg_json_kind(list->json));

    for (size_t i = 0; i < json_array_size(list->json); i++) {
        const json_t *json = json_array_get(list->json, i);
        itg_listed_bone bone = {json_string_value(json_is_object(json) ? json_object_get(json, "path") : json)};
        if (!bone.path)
            return itg_fail(error, "bone %zu: expected a path, or an object with a `path`", i + 1);
        if (itg_bone_named(list, bone.path) >= 0)
            return itg_fail(error, "the bone '%s' is listed twice", bone.path);
        if (!read_rest(json, &bone, error) || !add_bone(list, bone, error))
            return itg_fail_in(error, "the bone '%s'", bone.path);
    }
    return true;
}

static void destroy_bones(void *derived) {
    clear_bones(derived);
    itg_free(derived);
}

static void *make_bones(itg_bytes bytes, itg_error *error) {
    itg_bone_list *list = itg_new(itg_bone_list);
    list->json = itg_json_parse("", bytes.data, bytes.size, error);
    if (list->json && read_bones(list, error))
        return list;
    destroy_bones(list);
    return NULL;
}

const itg_bone_list *itg_bone_list_of(itg_store *store, itg_blob bones, itg_error *error) {
    static const itg_derivation as_bones = {make_bones, destroy_bones};
    static const itg_bone_list empty;
    return bones ? itg_store_derive(store, bones, &as_bones, error) : &empty;
}

/* ---- Weights ---- */

void itg_add_weight(itg_vertex_weights *vertex, int joint, float weight) {
    int at = 0;
    while (at < 3 && vertex->weights[at] > 0 && vertex->joints[at] != joint)
        at++;
    if (vertex->joints[at] == joint)
        weight += vertex->weights[at];
    if (!(weight > vertex->weights[at]))
        return;

    for (; at > 0 && vertex->weights[at - 1] < weight; at--) {
        vertex->joints[at] = vertex->joints[at - 1];
        vertex->weights[at] = vertex->weights[at - 1];
    }
    vertex->joints[at] = (uint16_t)joint;
    vertex->weights[at] = weight;
}

bool itg_settle_weights(itg_vertex_weights *vertex) {
    float *weights = vertex->weights, sum = weights[0] + weights[1] + weights[2] + weights[3];
    for (int i = 0; i < 4 && sum > 0; i++)
        weights[i] /= sum;
    return sum > 0;
}

static bool read_shares(itg_bone_list *named, const json_t *shares, itg_vertex_weights *vertex, itg_error *error) {
    const char *path, *first = NULL;
    const json_t *value;
    json_object_foreach ((json_t *)shares, path, value) {
        float weight = 0;
        if (!itg_member_number(shares, path, &weight, NULL) || weight < 0)
            return itg_fail(error, "the weight of the bone '%s' must be a number, and not negative", path);
        if (itg_bone_named(named, path) < 0 && !add_bone(named, (itg_listed_bone){path}, error))
            return false;
        itg_add_weight(vertex, itg_bone_named(named, path), weight);
        first = first ? first : path;
    }
    if (!first)
        return itg_fail(error, "it names no bone");
    return itg_settle_weights(vertex) || itg_fail(error, "its weights, from the bone '%s' on, are all zero", first);
}

static bool read_weights(itg_weight_list *list, itg_error *error) {
    const json_t *json = list->named.json, *vertices = NULL, *shares;
    if (!is_empty(json) && (!itg_members_present(json, (const char *[]){"vertices", NULL}, error) ||
                            !itg_member_list(json, "vertices", &vertices, error)))
        return false;

    for (size_t i = 0; i < json_array_size(vertices); i++) {
        const json_t *item = json_array_get(vertices, i);
        int id = 0;
        if (!itg_members_present(item, (const char *[]){"id", "weights", NULL}, error) ||
            !itg_member_whole(item, "id", 1, INT_MAX, &id, error))
            return itg_fail_in(error, "entry %zu", i + 1);

        itg_vertex_weights vertex = {(uint32_t)id};
        if (!itg_member_object(item, "weights", &shares, error) || !read_shares(&list->named, shares, &vertex, error))
            return itg_fail_in(error, "vertex %d", id);
        itg_push(&list->vertices, vertex);
    }
    return true;
}

static void destroy_weights(void *derived) {
    itg_weight_list *list = derived;
    clear_bones(&list->named);
    itg_array_free(&list->vertices);
    itg_free(list);
}

static void *make_weights(itg_bytes bytes, itg_error *error) {
    itg_weight_list *list = itg_new(itg_weight_list);
    list->named.json = itg_json_parse("", bytes.data, bytes.size, error);
    if (list->named.json && read_weights(list, error))
        return list;
    destroy_weights(list);
    return NULL;
}

const itg_weight_list *itg_weight_list_of(itg_store *store, itg_blob weights, itg_error *error) {
    static const itg_derivation as_weights = {make_weights, destroy_weights};
    static const itg_weight_list empty;
    return weights ? itg_store_derive(store, weights, &as_weights, error) : &empty;
}
