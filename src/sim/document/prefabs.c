/* The commands that make, edit and dissolve prefabs. expand.c says how an instance is stored. */
#include "sim/document/state.h"

/* Points every link and parent in a sheet at the new ids. */
static void relink_sheet(itg_document *document, itg_sheet *sheet, itg_map *new_ids) {
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    itg_each (id, &ids)
        itg_put(document, sheet, *id, itg_relinked(itg_sheet_stored(sheet, *id), itg_translate_by_map, new_ids));
    itg_array_free(&ids);
}

/* They keep their ids in the prefab, and so have new ones in the instance. `to_inner` has those of the rest. */
static void move_into_prefab(itg_document *document, itg_sheet *sheet, itg_sheet *prefab, itg_id instance,
                             const itg_ids *moved, itg_map *to_inner) {
    itg_each (id, moved)
        if (itg_sheet_stored(sheet, *id))
            itg_put(document, prefab, *id, itg_relinked(itg_sheet_stored(sheet, *id), itg_translate_by_map, to_inner));

    itg_map to_outer = {0};
    for (int i = moved->count - 1; i >= 0; i--) {
        itg_put(document, sheet, moved->items[i], NULL);
        itg_map_put(&to_outer, moved->items[i])->number =
            (int64_t)itg_id_in_instance(prefab, instance, moved->items[i]);
    }
    relink_sheet(document, sheet, &to_outer);
    itg_map_free(&to_outer);
}

/* What belongs to an instance rather than to its prefab. */
static const char *const placement_keys[] = {"name", "parent", "order", "position", "rotation", "angle", "scale"};

static json_t *placement_of(const json_t *description, const char *path) {
    json_t *instance = json_object();
    for (int i = 0; i < ITG_COUNT(placement_keys); i++)
        if (json_object_get(description, placement_keys[i]))
            json_object_set(instance, placement_keys[i], json_object_get(description, placement_keys[i]));
    json_object_set_new(instance, "prefab", json_string(path));
    return instance;
}

static json_t *without_placement(const json_t *description, const json_t *name) {
    json_t *rest = json_copy((json_t *)description);
    for (int i = 0; i < ITG_COUNT(placement_keys); i++)
        json_object_del(rest, placement_keys[i]);
    if (name)
        json_object_set(rest, "name", (json_t *)name);
    return rest;
}

static itg_sheet *new_prefab_sheet(itg_document *document, const char *path, itg_error *error) {
    if (itg_kind_of_file(path) != ITG_PREFAB || strcmp(itg_path_join("", path).text, path) != 0) {
        itg_error_set(error, "%s: a prefab's path must be like prefabs/crate.json", path);
        return NULL;
    }
    itg_document_poll(document);
    itg_sheet *prefab = itg_source_open(&document->source, path, false, NULL);
    if (!prefab || prefab->head)
        itg_error_set(error, "%s: there is already a file of that name", path);
    return prefab && !prefab->head ? prefab : NULL;
}

bool itg_document_make_prefab(itg_document *document, itg_id id, const char *path, itg_error *error) {
    itg_sheet *sheet;
    const itg_authored *node = itg_need_node(document, id, &sheet, error);
    if (node && node->instance)
        return itg_fail(error, "the node already comes from a prefab; unpack it, or put it below a new node");
    itg_sheet *prefab = node ? new_prefab_sheet(document, path, error) : NULL;
    if (!prefab || !itg_need_node(document, id, &sheet, error))
        return false;

    itg_ids moved = {0};
    itg_sheet_descendants(sheet, id, &moved);
    const json_t *stored = itg_sheet_stored(sheet, id);
    json_t *top = without_placement(stored, json_object_get(stored, "name")), *instance = placement_of(stored, path);

    itg_document_begin(document, "Make prefab");
    itg_put(document, prefab, 0, itg_new_prefab());
    itg_put(document, prefab, id, itg_tidied(document, top));
    move_into_prefab(document, sheet, prefab, id, &moved, &(itg_map){0});
    itg_put(document, sheet, id, instance);
    itg_put_description(document, sheet, id, itg_sheet_node(sheet, id)->data, NULL);
    itg_document_end(document);

    json_decref(top);
    itg_array_free(&moved);
    return true;
}

static json_t *as_inherited(const itg_authored *node) {
    json_t *wanted = json_copy(node->inherited);
    if (node->id == node->instance)
        json_object_update_new(wanted,
                               placement_of(node->data, json_string_value(json_object_get(node->data, "prefab"))));
    return wanted;
}

bool itg_document_overridden(const itg_document *document, itg_id id, const char *path) {
    const itg_authored *node = itg_document_node(document, id);
    if (!node || !node->inherited)
        return false;
    if (path)
        return !itg_json_equal(itg_at(node->data, path), itg_at(node->inherited, path));

    json_t *plain = as_inherited(node);
    bool overridden = !itg_json_equal(plain, node->data);
    json_decref(plain);
    return overridden;
}

bool itg_document_revert(itg_document *document, itg_id id, const char *path, itg_error *error) {
    itg_sheet *sheet;
    const itg_authored *node = itg_need_node(document, id, &sheet, error);
    if (!node || !node->inherited)
        return node && itg_fail(error, "the node does not come from a prefab");

    json_t *wanted = path ? itg_with(node->data, path, itg_at(node->inherited, path)) : as_inherited(node);
    itg_document_begin(document, "Revert");
    bool ok = itg_put_description(document, sheet, id, wanted, error);
    json_decref(wanted);
    return itg_conclude(document, ok);
}

static bool need_instance(itg_document *document, itg_id id, itg_sheet **sheet, itg_sheet **prefab, itg_error *error) {
    const itg_authored *node = itg_need_node(document, id, sheet, error);
    if (!node || node->instance != id)
        return node && itg_fail(error, "the node is not an instance of a prefab");
    *prefab = itg_open_prefab(&document->source, (*sheet)->path, itg_sheet_stored(*sheet, id), error);
    return *prefab != NULL;
}

/* What a node of the instance would be in the prefab. The keys that place a node stay the prefab's at the top. */
static json_t *as_in_prefab(const itg_authored *node, const itg_authored *inner, itg_map *to_inner) {
    json_t *wanted = itg_relinked(node->data, itg_translate_by_map, to_inner);
    itg_become(&wanted, itg_with(wanted, "prefab", json_object_get(inner->data, "prefab")));
    for (int i = 0; node->id == node->instance && i < ITG_COUNT(placement_keys); i++)
        itg_become(&wanted, itg_with(wanted, placement_keys[i], json_object_get(inner->data, placement_keys[i])));
    return wanted;
}

static bool apply_overrides(itg_document *document, itg_sheet *sheet, itg_sheet *prefab, itg_id instance,
                            itg_map *to_inner, itg_error *error) {
    /* All are worked out first, because each change to the prefab changes the instance too. */
    itg_ids inner_ids = itg_sorted_keys(&prefab->nodes);
    itg_patches wanted = {0};
    itg_each (inner, &inner_ids) {
        const itg_authored *node = itg_sheet_node(sheet, itg_id_in_instance(prefab, instance, *inner));
        itg_push(&wanted,
                 (itg_patch){.id = *inner, .after = as_in_prefab(node, itg_sheet_node(prefab, *inner), to_inner)});
    }

    bool ok = true;
    itg_each (each, &wanted)
        ok = ok && itg_put_description(document, prefab, each->id, each->after, error);
    itg_patches_free(&wanted);
    itg_array_free(&inner_ids);
    return ok;
}

/* The nodes below an instance that its prefab did not give. */
static bool list_additions(itg_document *document, const itg_sheet *sheet, const itg_sheet *prefab, itg_id instance,
                           itg_ids *added, itg_error *error) {
    itg_ids below = {0};
    itg_sheet_descendants(sheet, instance, &below);
    bool ok = true;
    itg_each (id, &below) {
        const json_t *stored = itg_sheet_stored(sheet, *id);
        ok = ok &&
             (!json_object_get(stored, "prefab") || itg_open_prefab(&document->source, prefab->path, stored, error));
        if (itg_sheet_node(sheet, *id)->instance != instance)
            itg_push(added, *id);
    }
    itg_array_free(&below);
    return ok;
}

bool itg_document_apply_to_prefab(itg_document *document, itg_id instance, itg_error *error) {
    itg_sheet *sheet, *prefab;
    if (!need_instance(document, instance, &sheet, &prefab, error))
        return false;

    itg_map to_inner = {0};
    for (int i = 0; i < prefab->nodes.capacity; i++)
        if (prefab->nodes.entries[i].key)
            itg_map_put(&to_inner, itg_id_in_instance(prefab, instance, prefab->nodes.entries[i].key))->number =
                (int64_t)prefab->nodes.entries[i].key;

    itg_ids added = {0};
    itg_document_begin(document, "Apply to prefab");
    bool ok = list_additions(document, sheet, prefab, instance, &added, error) &&
              apply_overrides(document, sheet, prefab, instance, &to_inner, error);
    if (ok) {
        const json_t *stored = itg_sheet_stored(sheet, instance);
        itg_put(document, sheet, instance, placement_of(stored, json_string_value(json_object_get(stored, "prefab"))));
        move_into_prefab(document, sheet, prefab, instance, &added, &to_inner);
    }
    itg_array_free(&added);
    itg_map_free(&to_inner);
    return itg_conclude(document, ok);
}

bool itg_document_unpack(itg_document *document, itg_id instance, itg_error *error) {
    itg_sheet *sheet, *prefab;
    if (!need_instance(document, instance, &sheet, &prefab, error))
        return false;

    /* Each keeps its id, so links to it hold. The instance goes last, when nothing needs it any more. */
    itg_ids ids = {0};
    itg_sheet_descendants(sheet, instance, &ids);
    itg_push(&ids, instance);
    itg_document_begin(document, "Unpack prefab");
    itg_each (id, &ids) {
        const itg_authored *node = itg_sheet_node(sheet, *id);
        if (node->instance != instance)
            continue;
        json_t *plain = itg_with(node->data, "prefab", NULL);
        itg_put(document, sheet, *id, itg_tidied(document, plain));
        json_decref(plain);
    }
    itg_document_end(document);
    itg_array_free(&ids);
    return true;
}
