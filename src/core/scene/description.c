/* Checking, decoding and tidying descriptions. Nothing here needs a World. */
#include "core/scene/state.h"

static bool is_document_key(const char *key) {
    return strcmp(key, "parent") == 0 || strcmp(key, "order") == 0 || strcmp(key, "prefab") == 0 ||
           strcmp(key, "overrides") == 0;
}

static bool is_own_key(const char *key) {
    return strcmp(key, "angle") == 0 || itg_field_find(&itg_node_type, key, NULL);
}

/* True when the stranger that `cause` describes may stay. */
static bool tolerate(itg_leniency leniency, const itg_error *cause, itg_error *error) {
    if (!leniency.log && !leniency.place)
        return itg_fail(error, "%s", cause->message);
    itg_log_once(leniency.log, ITG_WARNING, "%s: %s", leniency.place, cause->message);
    return true;
}

static bool decode_into(itg_store *store, const itg_field *field, const json_t *json, void *component,
                        itg_error *error) {
    itg_value value = itg_field_get(field, component);
    if (!itg_field_decode(store, field, json, &value, error))
        return false;
    memcpy((char *)component + field->offset, &value, itg_field_size(field));
    return true;
}

bool itg_component_overlay(itg_store *store, const itg_component_type *type, const json_t *fields,
                           itg_leniency leniency, void *component, itg_error *error) {
    if (!json_is_object(fields) && !(json_is_array(fields) && json_array_size(fields) == 0))
        return itg_fail(error, "%s: expected a table of fields, but found %s", type->name, itg_json_kind(fields));

    const char *name;
    const json_t *json;
    json_object_foreach ((json_t *)fields, name, json) {
        itg_error cause;
        const itg_field *field = itg_field_find(type, name, &cause);
        if (field && field->read_only)
            itg_error_set(&cause, "%s.%s: it is read only", type->name, name);
        if (!field || field->read_only) {
            if (!tolerate(leniency, &cause, error))
                return false;
        } else if (!decode_into(store, field, json, component, error)) {
            return itg_fail_in(error, "%s.%s", type->name, name);
        }
    }
    return itg_component_check(store, type, component, error);
}

bool itg_component_decode(itg_store *store, const itg_component_type *type, const json_t *fields, itg_leniency leniency,
                          void *component, itg_error *error) {
    itg_type_defaults(type, component);
    return itg_component_overlay(store, type, fields, leniency, component, error);
}

bool itg_field_differs(const itg_field *field, const void *a, const void *b) {
    return !field->read_only &&
           memcmp((const char *)a + field->offset, (const char *)b + field->offset, itg_field_size(field)) != 0;
}

json_t *itg_component_encode(itg_store *store, const itg_component_type *type, const void *component) {
    itg_any_component defaults;
    itg_type_defaults(type, &defaults);
    json_t *fields = json_object();
    for (int i = 0, count = itg_field_count(type); i < count; i++) {
        const itg_field *field = itg_field_at(type, i);
        if (itg_field_differs(field, component, &defaults))
            json_object_set_new(fields, field->name, itg_field_encode(store, field, itg_field_get(field, component)));
    }
    return fields;
}

static bool decode_own_fields(itg_store *store, const json_t *description, itg_node_fields *own, itg_error *error) {
    itg_type_defaults(&itg_node_type, own);
    for (int i = 0; i < itg_node_type.field_count; i++) {
        const itg_field *field = &itg_node_type.fields[i];
        if (!decode_into(store, field, json_object_get(description, field->name), own, error))
            return itg_fail_in(error, "%s", field->name);
    }

    const json_t *angle = json_object_get(description, "angle");
    if (angle && !json_is_number(angle))
        return itg_fail(error, "angle: expected a number, but found %s", itg_json_kind(angle));
    if (angle && json_object_get(description, "rotation"))
        return itg_fail(error, "angle: give either an angle or a rotation, not both");
    if (angle)
        own->transform.rotation = itg_quat_from_axis(itg_v3(0, 0, 1), json_number_value(angle));
    return true;
}

itg_node_fields itg_description_fields(itg_store *store, const json_t *description) {
    itg_node_fields own;
    decode_own_fields(store, description, &own, NULL);
    return own;
}

bool itg_description_check(const itg_registry *registry, itg_store *store, const json_t *description,
                           itg_leniency leniency, itg_error *error) {
    itg_node_fields own;
    if (!json_is_object(description) && !(json_is_array(description) && json_array_size(description) == 0))
        return itg_fail(error, "expected a table of fields and components, but found %s", itg_json_kind(description));
    if (!decode_own_fields(store, description, &own, error))
        return false;

    const char *key;
    const json_t *fields;
    json_object_foreach ((json_t *)description, key, fields) {
        if (is_own_key(key) || is_document_key(key))
            continue;
        itg_error cause;
        itg_any_component component;
        const itg_component_type *type = itg_type_find(registry, key, &cause);
        if (type ? !itg_component_decode(store, type, fields, leniency, &component, error)
                 : !tolerate(leniency, &cause, error))
            return false;
    }
    return true;
}

static void copy_key(json_t *to, const json_t *from, const char *key) {
    json_t *value = json_object_get(from, key);
    if (value)
        json_object_set(to, key, value);
}

json_t *itg_component_tidy(itg_store *store, const itg_component_type *type, const json_t *fields) {
    itg_any_component component;
    itg_component_decode(store, type, fields, ITG_QUIET, &component, NULL);
    json_t *tidy = itg_component_encode(store, type, &component);

    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)fields, name, value)
        if (!itg_field_find(type, name, NULL))
            json_object_set(tidy, name, value);
    return tidy;
}

json_t *itg_description_tidy(const itg_registry *registry, itg_store *store, const json_t *description) {
    itg_node_fields own = itg_description_fields(store, description);
    json_t *tidy = json_object(), *own_json = itg_component_encode(store, &itg_node_type, &own);
    copy_key(tidy, own_json, "name");
    copy_key(tidy, description, "parent");
    copy_key(tidy, description, "order");
    copy_key(tidy, description, "prefab");
    json_object_update_new(tidy, own_json);

    itg_each (registered, &registry->types) {
        const json_t *fields = json_object_get(description, registered->type->name);
        if (fields)
            json_object_set_new(tidy, registered->type->name, itg_component_tidy(store, registered->type, fields));
    }

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)description, key, value)
        if (!is_own_key(key) && !json_object_get(tidy, key))
            json_object_set(tidy, key, value);
    return tidy;
}
