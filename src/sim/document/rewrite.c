#include "sim/document/rewrite.h"

typedef json_t *(*replacer)(const char *key, const json_t *value, void *context);

static json_t *keep(const json_t *value) {
    return json_incref((json_t *)value);
}

static json_t *rewrite(const char *key, const json_t *value, replacer replace, void *context) {
    json_t *result = replace(key, value, context), *member;
    if (result)
        return result;

    result = keep(value);
    const char *name;
    size_t index;
    json_object_foreach ((json_t *)value, name, member) {
        json_t *new = rewrite(name, member, replace, context);
        if (new != member && result == value)
            itg_become(&result, json_copy(result));
        if (new != member)
            json_object_set(result, name, new);
        json_decref(new);
    }
    json_array_foreach (value, index, member) {
        json_t *new = rewrite("", member, replace, context);
        if (new != member && result == value)
            itg_become(&result, json_copy(result));
        if (new != member)
            json_array_set(result, index, new);
        json_decref(new);
    }
    return result;
}

json_t *itg_rewrite(const json_t *value, replacer replace, void *context) {
    return value ? rewrite("", value, replace, context) : NULL;
}

json_t *itg_at(const json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(object, path, length);
    return path[length] ? itg_at(member, path + length + 1) : member;
}

json_t *itg_with(const json_t *object, const char *path, const json_t *value) {
    size_t length = strcspn(path, ".");
    json_t *result = json_is_object(object) ? json_copy((json_t *)object) : json_object();
    if (path[length])
        json_object_setn_new(result, path, length,
                             itg_with(json_object_getn(object, path, length), path + length + 1, value));
    else if (value)
        json_object_set(result, path, (json_t *)value);
    else
        json_object_del(result, path);
    return result;
}

json_t *itg_sharing(const json_t *value, const json_t *like) {
    if (itg_json_equal(value, like))
        return keep(like);
    if (!like || !(json_is_object(value) || json_is_array(value)))
        return keep(value);

    json_t *result = json_copy((json_t *)value), *member;
    const char *key;
    size_t index;
    json_object_foreach ((json_t *)value, key, member)
        json_object_set_new(result, key, itg_sharing(member, json_object_get(like, key)));
    json_array_foreach (value, index, member)
        json_array_set_new(result, index, itg_sharing(member, json_array_get(like, index)));
    return result;
}

/* A component is overridden field by field, and a script's props key by key. Any other value goes whole. */
static bool has_separate_parts(const char *key, int depth) {
    return depth == 0 || (depth == 1 && (strcmp(key, "props") == 0 || strcmp(key, "values") == 0));
}

static json_t *overrides_between(const json_t *inherited, const json_t *wanted, int depth) {
    json_t *overrides = json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)wanted, key, value) {
        const json_t *base = json_object_get(inherited, key);
        bool by_parts = json_is_object(base) && json_is_object(value) && has_separate_parts(key, depth);
        if (!itg_json_equal(base, value))
            json_object_set_new(overrides, key, by_parts ? overrides_between(base, value, depth + 1) : keep(value));
    }
    json_object_foreach ((json_t *)inherited, key, value)
        if (!json_object_get(wanted, key))
            json_object_set_new(overrides, key, json_null());
    return overrides;
}

json_t *itg_overrides_between(const json_t *inherited, const json_t *wanted) {
    return overrides_between(inherited, wanted, 0);
}

static json_t *overridden(const json_t *inherited, const json_t *overrides, int depth) {
    json_t *result = json_is_object(inherited) ? json_copy((json_t *)inherited) : json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)overrides, key, value) {
        if (json_is_null(value))
            json_object_del(result, key);
        else if (json_is_object(value) && has_separate_parts(key, depth))
            json_object_set_new(result, key, overridden(json_object_get(inherited, key), value, depth + 1));
        else
            json_object_set(result, key, value);
    }
    return result;
}

json_t *itg_overridden(const json_t *inherited, const json_t *overrides) {
    json_t *result = overridden(inherited, overrides, 0);
    if (json_object_get(overrides, "angle") && !json_is_array(json_object_get(overrides, "rotation")))
        json_object_del(result, "rotation");
    return result;
}

typedef struct {
    itg_link (*translate)(itg_id id, void *context);
    void *context;
} translator;

static json_t *translate_link(const char *key, const json_t *value, void *context) {
    const translator *t = context;
    itg_link link;
    (void)key;
    return itg_link_decode(value, &link) && link.id ? itg_link_encode(t->translate(link.id, t->context)) : NULL;
}

json_t *itg_relinked(const json_t *description, itg_link (*translate)(itg_id id, void *context), void *context) {
    json_t *result = itg_rewrite(description, translate_link, &(translator){translate, context});
    itg_id parent = itg_id_parse(json_string_value(json_object_get(description, "parent")));
    if (parent) {
        itg_id new = translate(parent, context).id;
        json_t *text = new ? json_string(itg_id_print(new).text) : NULL;
        itg_become(&result, itg_with(result, "parent", text));
        json_decref(text);
    }
    return result;
}

itg_link itg_translate_by_map(itg_id id, void *map) {
    const itg_map_entry *entry = itg_map_find(map, id);
    return (itg_link){entry ? (itg_id)entry->number : id};
}
