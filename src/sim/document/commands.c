/* The commands on one node, and on the settings. */
#include "core/base/text.h"
#include "core/scene/settings.h"
#include "sim/document/state.h"

json_t *itg_tidied(const itg_document *document, const json_t *description) {
    return itg_description_tidy(document->source.registry, itg_document_store(document), description);
}

json_t *itg_placed(const json_t *description, itg_id parent, double order) {
    json_t *placed = itg_with(description, "parent", NULL);
    json_object_del(placed, "order");
    if (parent)
        json_object_set_new(placed, "parent", json_string(itg_id_print(parent).text));
    if (order != 0)
        json_object_set_new(placed, "order", json_real(order));
    return placed;
}

json_t *itg_posed(const itg_document *document, const json_t *description, const itg_affine *pose,
                  const itg_affine *frame) {
    itg_node_fields own = itg_description_fields(itg_document_store(document), description);
    itg_affine into_frame;
    if (own.screen || !itg_affine_invert(frame, &into_frame))
        return json_incref((json_t *)description);

    /* Where only the position differs, the rotation and scale keep their exact digits. */
    itg_affine local = itg_affine_mul(&into_frame, pose), present = itg_affine_from(own.transform);
    float change = itg_length(itg_sub(local.x, present.x)) + itg_length(itg_sub(local.y, present.y)) +
                   itg_length(itg_sub(local.z, present.z));
    if (change > 1e-6f)
        own.transform = itg_affine_decompose(&local);
    own.transform.position = local.origin;

    json_t *posed = itg_with(description, "angle", NULL);
    json_object_set_new(posed, "position", itg_json_floats(&own.transform.position.x, 3));
    json_object_set_new(posed, "rotation", itg_json_floats(&own.transform.rotation.x, 4));
    json_object_set_new(posed, "scale", itg_json_floats(&own.transform.scale.x, 3));
    return posed;
}

static json_t *find_live_link(const char *key, const json_t *value, void *found) {
    itg_link link;
    (void)key;
    *(bool *)found |= itg_link_decode(value, &link) && !link.id;
    return NULL;
}

static bool can_be_saved(const json_t *description, itg_error *error) {
    bool found = false;
    json_decref(itg_rewrite(description, find_live_link, &found));
    return !found ||
           itg_fail(error, "a level cannot name a node that was spawned in play; add that node to the level first");
}

/* `key` is the inner node's id in the prefab. */
static void put_inner_overrides(itg_document *document, itg_sheet *sheet, itg_id instance, itg_id key,
                                const json_t *overrides) {
    char path[32];
    snprintf(path, sizeof path, "overrides.%s", itg_id_print(key).text);
    json_t *stored =
        itg_with(itg_sheet_stored(sheet, instance), path, json_object_size(overrides) > 0 ? overrides : NULL);
    if (json_object_size(json_object_get(stored, "overrides")) == 0)
        json_object_del(stored, "overrides");
    itg_put(document, sheet, instance, stored);
}

static void put_overrides(itg_document *document, itg_sheet *sheet, const itg_authored *node, const json_t *wanted) {
    json_t *inherited = itg_tidied(document, node->inherited), *overrides = itg_overrides_between(inherited, wanted);
    const json_t *instance = itg_sheet_stored(sheet, node->instance);
    if (node->id == node->instance) {
        if (json_object_get(instance, "overrides"))
            json_object_set(overrides, "overrides", json_object_get(instance, "overrides"));
        itg_put(document, sheet, node->id, json_incref(overrides));
    } else {
        const itg_sheet *prefab = itg_open_prefab(&document->source, sheet->path, instance, NULL);
        put_inner_overrides(document, sheet, node->instance, itg_id_in_prefab(prefab, node->instance, node->id),
                            overrides);
    }
    json_decref(overrides);
    json_decref(inherited);
}

bool itg_put_description(itg_document *document, itg_sheet *sheet, itg_id id, const json_t *wanted, itg_error *error) {
    if (!itg_description_check(document->source.registry, itg_document_store(document), wanted, ITG_QUIET, error) ||
        !can_be_saved(wanted, error))
        return false;

    const itg_authored *node = itg_sheet_node(sheet, id);
    json_t *tidy = itg_tidied(document, wanted);
    if (node && node->inherited)
        put_overrides(document, sheet, node, tidy);
    else
        itg_put(document, sheet, id, json_incref(tidy));
    json_decref(tidy);
    return true;
}

/* Takes the reference. */
static bool change(itg_document *document, const char *label, itg_sheet *sheet, itg_id id, json_t *wanted,
                   itg_error *error) {
    itg_document_begin(document, label);
    bool ok = itg_put_description(document, sheet, id, wanted, error);
    json_decref(wanted);
    return itg_conclude(document, ok);
}

double itg_order_after_last(const itg_sheet *sheet, itg_id parent) {
    int count;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    return count > 0 ? floor(itg_sheet_node(sheet, children[count - 1])->order) + 1 : 0;
}

itg_sheet *itg_sheet_for_child(const itg_document *document, itg_id parent, int generations, itg_error *error) {
    itg_sheet *sheet = document->sectors.count > 0 ? document->sectors.items[0] : NULL;
    if (!sheet)
        itg_error_set(error, "no level is open");
    if (!sheet || (parent && !itg_need_node(document, parent, &sheet, error)))
        return NULL;

    for (; parent; parent = itg_sheet_node(sheet, parent)->parent)
        generations++;
    if (generations > ITG_MAX_DEPTH)
        itg_error_set(error, "parent: nodes can be nested at most %d deep", ITG_MAX_DEPTH);
    return generations > ITG_MAX_DEPTH ? NULL : sheet;
}

itg_id itg_document_add(itg_document *document, itg_id parent, const json_t *description, itg_error *error) {
    itg_id id = itg_fresh_id(document);
    itg_sheet *sheet = itg_sheet_for_child(document, parent, 1, error);
    itg_sheet *trial = sheet ? itg_expand_alone(&document->source, id, description, error) : NULL;
    if (!trial)
        return 0;

    if (!parent)
        sheet = itg_sheet_at(document, itg_sheet_node(trial, id)->data);

    /* The trial knows what the node inherits, so it can tell which of the given fields are overrides. */
    const itg_authored *node = itg_sheet_node(trial, id);
    json_t *stored = itg_placed(node->data, parent, itg_order_after_last(sheet, parent));
    itg_become(&stored, itg_tidied(document, stored));
    if (node->inherited) {
        json_t *inherited = itg_tidied(document, node->inherited);
        itg_become(&stored, itg_overrides_between(inherited, stored));
        json_decref(inherited);
    }
    itg_sheet_free(trial);

    itg_document_begin(document, "Add");
    bool ok = can_be_saved(stored, error);
    if (ok)
        itg_put(document, sheet, id, json_incref(stored));
    json_decref(stored);
    return itg_conclude(document, ok) ? id : 0;
}

/* The exact type on the node that `name` stands for: "collider" may mean its box_collider. */
static const itg_component_type *type_on(const itg_document *document, const json_t *description, const char *name,
                                         itg_error *error) {
    const itg_registry *registry = document->source.registry;
    const itg_component_type *wanted = itg_type_find(registry, name, error);
    for (int i = 0; wanted && i < itg_type_count(registry); i++)
        if (itg_type_is(itg_type_at(registry, i), wanted) &&
            json_object_get(description, itg_type_at(registry, i)->name))
            return itg_type_at(registry, i);
    if (wanted)
        itg_error_set(error, "the node has no %s", name);
    return NULL;
}

/* Copies the part of a path before its first dot, and returns what follows that dot or NULL. */
static const char *split_path(const char *path, itg_path *first) {
    size_t length = strcspn(path, ".");
    snprintf(first->text, sizeof first->text, "%.*s", (int)length, path);
    return path[length] ? path + length + 1 : NULL;
}

static bool can_set(const itg_component_type *type, const char *path, itg_error *error) {
    itg_path name;
    const char *inside = split_path(path, &name);
    const itg_field *field = itg_field_find(type, name.text, error);
    if (field && field->read_only)
        return itg_fail(error, "%s.%s: it is read only", type->name, field->name);
    if (field && inside && field->type != ITG_DATA)
        return itg_fail(error, "%s.%s: set the whole value; it has no part '%s'", type->name, field->name, inside);
    return field != NULL;
}

static json_t *with_own_field(const json_t *description, const char *name, const json_t *value) {
    bool turns = strcmp(name, "angle") == 0 || strcmp(name, "rotation") == 0;
    json_t *wanted = itg_with(description, turns ? "rotation" : name, NULL);
    if (turns)
        json_object_del(wanted, "angle");
    if (value)
        json_object_set(wanted, name, (json_t *)value);

    /* A position given as {x, y} keeps its z, which in 2D is the drawing order. */
    const json_t *depth = json_array_get(json_object_get(description, name), 2);
    if (json_array_size(value) == 2 && depth)
        json_object_set_new(wanted, name,
                            json_pack("[OOO]", json_array_get(value, 0), json_array_get(value, 1), depth));
    return wanted;
}

static json_t *with_path_set(const itg_document *document, const json_t *description, const char *path,
                             const json_t *value, itg_error *error) {
    if (strcmp(path, "angle") == 0 || itg_field_find(&itg_node_type, path, NULL))
        return with_own_field(description, path, value);

    itg_path name;
    const char *rest = split_path(path, &name);
    if (itg_field_find(&itg_node_type, name.text, NULL) && !can_set(&itg_node_type, path, error))
        return NULL;
    if (!rest) {
        itg_any_component component;
        const itg_component_type *type = itg_type_find(document->source.registry, path, error);
        bool valid = type && (!value || itg_component_decode(itg_document_store(document), type, value, ITG_STRICT,
                                                             &component, error));
        return valid ? itg_with(description, path, value) : NULL;
    }

    const itg_component_type *type = type_on(document, description, name.text, error);
    if (!type || !can_set(type, rest, error))
        return NULL;
    snprintf(name.text, sizeof name.text, "%s.%s", type->name, rest);
    return itg_with(description, name.text, value);
}

bool itg_document_set(itg_document *document, itg_id id, const char *path, const json_t *value, itg_error *error) {
    itg_sheet *sheet;
    const itg_authored *node = itg_need_node(document, id, &sheet, error);
    json_t *wanted = node ? with_path_set(document, node->data, path, json_is_null(value) ? NULL : value, error) : NULL;
    char label[64];
    snprintf(label, sizeof label, "Set %s", path);
    return wanted && change(document, label, sheet, id, wanted, error);
}

bool itg_document_set_fields(itg_document *document, itg_id id, const char *component, const json_t *fields,
                             itg_error *error) {
    itg_sheet *sheet;
    const itg_authored *node = itg_need_node(document, id, &sheet, error);
    json_t *wanted = node ? json_incref(node->data) : NULL, *value;
    const char *name;
    json_object_foreach ((json_t *)fields, name, value) {
        itg_path path;
        snprintf(path.text, sizeof path.text, "%s.%s", component, name);
        if (wanted)
            itg_become(&wanted,
                       with_path_set(document, wanted, strcmp(component, itg_node_type.name) == 0 ? name : path.text,
                                     json_is_null(value) ? NULL : value, error));
    }
    char label[64];
    snprintf(label, sizeof label, "Set %s", component);
    return wanted && change(document, label, sheet, id, wanted, error);
}

const itg_authored *itg_need_own_node(const itg_document *document, itg_id id, itg_sheet **sheet, itg_error *error) {
    const itg_authored *node = itg_need_node(document, id, sheet, error);
    if (node && node->instance && node->instance != id) {
        itg_error_set(error, "the node is part of a prefab; disable it, or unpack the instance first");
        return NULL;
    }
    return node;
}

bool itg_document_remove(itg_document *document, itg_id id, itg_error *error) {
    itg_sheet *sheet;
    if (!itg_need_own_node(document, id, &sheet, error))
        return false;

    itg_ids doomed = {0};
    itg_push(&doomed, id);
    itg_sheet_descendants(sheet, id, &doomed);
    itg_document_begin(document, "Delete");
    for (int i = doomed.count - 1; i >= 0; i--)
        itg_put(document, sheet, doomed.items[i], NULL);
    itg_document_end(document);
    itg_array_free(&doomed);
    return true;
}

bool itg_document_set_setting(itg_document *document, const char *name, const json_t *value, itg_error *error) {
    if (!can_set(&itg_settings_type, name, error))
        return false;

    itg_store *store = itg_document_store(document);
    itg_sheet *sheet = itg_source_find(&document->source, itg_name(ITG_SETTINGS_FILE));
    json_t *wanted = itg_with(sheet->head, name, value);
    itg_settings settings;
    bool ok = itg_settings_decode(store, wanted, ITG_QUIET, &settings, error);
    if (ok) {
        json_t *tidy = json_pack("{s:i}", "format", ITG_SETTINGS_FORMAT);
        json_object_update_new(tidy, itg_component_tidy(store, &itg_settings_type, wanted));
        itg_document_begin(document, "Change settings");
        itg_put(document, sheet, 0, tidy);
        itg_document_end(document);
    }
    json_decref(wanted);
    return ok;
}

static bool set_asset(itg_document *document, const char *path, const json_t *file, const char *kind,
                      itg_error *error) {
    char suffix[32], step[32];
    snprintf(suffix, sizeof suffix, ".%s.json", kind);
    snprintf(step, sizeof step, "Change a %s", kind);
    if (!itg_has_suffix(path, suffix) || !itg_path_stays_inside(path) ||
        strcmp(itg_path_join("", path).text, path) != 0)
        return itg_fail(error, "%s: give a plain path inside the game's folder that ends in %s", path, suffix);

    itg_sheet *sheet = itg_source_open(&document->source, path, false, error);
    if (!sheet || !itg_source_accepts(&document->source, path, file, error))
        return false;

    itg_document_begin(document, step);
    itg_put(document, sheet, 0, json_deep_copy(file));
    itg_document_end(document);
    return true;
}

bool itg_document_set_tileset(itg_document *document, const char *path, const json_t *file, itg_error *error) {
    return set_asset(document, path, file, "tileset", error);
}

bool itg_document_set_clip(itg_document *document, const char *path, const json_t *file, itg_error *error) {
    return set_asset(document, path, file, "clip", error);
}

bool itg_document_set_machine(itg_document *document, const char *path, const json_t *file, itg_error *error) {
    return set_asset(document, path, file, "machine", error);
}
