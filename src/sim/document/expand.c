/* Prefab instances become nodes.
 *
 * An instance is stored as {"prefab": PATH, ...}. Its other keys override the prefab's top node, and "overrides" holds
 * those of the nodes inside, by their ids in the prefab. Each of those gets an id derived from the instance's. */
#include "core/base/hash.h"
#include "sim/document/rewrite.h"
#include "sim/document/source.h"

typedef struct {
    const itg_sheet *prefab;
    itg_id instance;
} placement;

static itg_id top_of(const itg_sheet *prefab) {
    int count;
    const itg_id *top = itg_sheet_children(prefab, 0, &count);
    return count > 0 ? top[0] : 0;
}

itg_id itg_id_in_instance(const itg_sheet *prefab, itg_id instance, itg_id inner) {
    return inner == top_of(prefab) ? instance : itg_hash_pair(instance, inner);
}

itg_id itg_id_in_prefab(const itg_sheet *prefab, itg_id instance, itg_id id) {
    for (int i = 0; i < prefab->nodes.capacity; i++) {
        itg_id inner = prefab->nodes.entries[i].key;
        if (inner && itg_id_in_instance(prefab, instance, inner) == id)
            return inner;
    }
    return 0;
}

static itg_link link_in_instance(itg_id id, void *context) {
    const placement *place = context;
    return (itg_link){itg_sheet_node(place->prefab, id) ? itg_id_in_instance(place->prefab, place->instance, id) : id};
}

static itg_blob prefab_named_by(const json_t *description) {
    const char *path = json_string_value(json_object_get(description, "prefab"));
    return path ? itg_name(path) : 0;
}

static bool depends_on(const itg_source *source, const itg_sheet *sheet, itg_blob path) {
    if (sheet->path == path || sheet->opening)
        return true;
    for (int i = 0; i < sheet->expansions.capacity; i++) {
        itg_id instance = sheet->expansions.entries[i].key;
        const itg_sheet *inner =
            instance ? itg_source_find(source, prefab_named_by(itg_sheet_stored(sheet, instance))) : NULL;
        if (inner && depends_on(source, inner, path))
            return true;
    }
    return false;
}

itg_sheet *itg_open_prefab(itg_source *source, itg_blob user, const json_t *description, itg_error *error) {
    const char *path = json_string_value(json_object_get(description, "prefab"));
    if (!path || itg_kind_of_file(path) != ITG_PREFAB) {
        itg_error_set(error, "prefab: expected a path such as \"prefabs/crate.json\"");
        return NULL;
    }

    itg_sheet *prefab = itg_source_open(source, path, true, error);
    if (prefab && depends_on(source, prefab, user)) {
        itg_error_set(error, "prefab: %s would contain itself; prefabs cannot form a cycle", path);
        return NULL;
    }
    return prefab;
}

static void show_inner(itg_sheet *sheet, placement *place, const json_t *stored, itg_id inner, itg_patches *changes) {
    itg_id id = itg_id_in_instance(place->prefab, place->instance, inner);
    if (id != place->instance && itg_sheet_stored(sheet, id))
        return; /* it is being unpacked */

    json_t *inherited = itg_relinked(itg_sheet_node(place->prefab, inner)->data, link_in_instance, place), *data;
    itg_become(&inherited, itg_with(inherited, "prefab", NULL));
    if (id == place->instance) {
        json_object_del(inherited, "order");
        data = itg_overridden(inherited, stored);
        json_object_del(data, "overrides");
    } else {
        data =
            itg_overridden(inherited, json_object_get(json_object_get(stored, "overrides"), itg_id_print(inner).text));
    }
    itg_sheet_show(sheet, id, data, place->instance, inherited, changes);
    json_decref(data);
    json_decref(inherited);
}

/* Returns the ids that it shows, the instance's own among them. */
static itg_ids show_instance(itg_sheet *sheet, placement place, const json_t *stored, itg_patches *changes) {
    itg_ids ids = {0};
    itg_push(&ids, top_of(place.prefab));
    itg_sheet_descendants(place.prefab, ids.items[0], &ids);
    itg_each (id, &ids) {
        show_inner(sheet, &place, stored, *id, changes);
        *id = itg_id_in_instance(place.prefab, place.instance, *id);
    }
    return ids;
}

/* Children go first. An id that is stored in its own right has been unpacked, and stays. */
static void hide_those_dropped(itg_sheet *sheet, const itg_ids *before, const itg_ids *now, itg_patches *changes) {
    itg_map kept = {0};
    itg_each (id, now)
        itg_map_put(&kept, *id);
    for (int i = before->count - 1; i > 0; i--)
        if (!itg_map_find(&kept, before->items[i]) && !itg_sheet_stored(sheet, before->items[i]))
            itg_sheet_show(sheet, before->items[i], NULL, 0, NULL, changes);
    itg_map_free(&kept);
}

/* The instance that would show this node if it were not stored, as when unpacking is undone; or 0. */
static itg_id owner_of(const itg_sheet *sheet, const itg_authored *node) {
    for (const itg_authored *above = node; (above = itg_sheet_node(sheet, above->parent));) {
        const itg_ids *shown = itg_map_pointer(&sheet->expansions, above->id);
        for (int i = 0; shown && i < shown->count; i++)
            if (shown->items[i] == node->id)
                return above->id;
    }
    return 0;
}

bool itg_expand(itg_source *source, itg_sheet *sheet, itg_id id, itg_patches *changes, itg_error *error) {
    json_t *stored = itg_sheet_stored(sheet, id);
    const itg_authored *old = itg_sheet_node(sheet, id);
    itg_id owner = stored || !old ? 0 : owner_of(sheet, old);
    if (owner)
        return itg_expand(source, sheet, owner, changes, error);

    bool is_instance = json_object_get(stored, "prefab");
    const itg_sheet *prefab = is_instance ? itg_open_prefab(source, sheet->path, stored, error) : NULL;
    if (prefab && sheet->nodes.count + prefab->nodes.count > ITG_MAX_SHEET_NODES)
        return itg_fail(error, "prefab: with its prefabs, the file has more than %d nodes", ITG_MAX_SHEET_NODES);

    bool expands = prefab && top_of(prefab);
    itg_ids now = expands ? show_instance(sheet, (placement){prefab, id}, stored, changes) : (itg_ids){0};
    itg_ids *shown = itg_map_pointer(&sheet->expansions, id);
    if (shown) {
        hide_those_dropped(sheet, shown, &now, changes);
        itg_array_free(shown);
        itg_free(shown);
        itg_map_remove(&sheet->expansions, id);
    }
    if (is_instance) {
        shown = itg_new(itg_ids);
        *shown = now;
        itg_map_put(&sheet->expansions, id)->pointer = shown;
    }
    if (!expands)
        itg_sheet_show(sheet, id, stored, 0, NULL, changes);
    return prefab || !is_instance;
}

void itg_expand_users(itg_source *source, const itg_sheet *prefab, itg_patches *changes) {
    if (itg_kind_of_file(itg_store_text(itg_source_store(source), prefab->path)) != ITG_PREFAB)
        return;

    for (int i = 0; i < source->sheets.count; i++) {
        itg_sheet *user = source->sheets.items[i];
        itg_ids instances = itg_sorted_keys(&user->expansions);
        bool uses = false;
        itg_each (id, &instances) {
            if (prefab_named_by(itg_sheet_stored(user, *id)) == prefab->path) {
                itg_expand(source, user, *id, changes, NULL);
                uses = true;
            }
        }
        itg_array_free(&instances);
        if (uses)
            itg_expand_users(source, user, changes);
    }
}

itg_sheet *itg_expanded_sheet(itg_source *source, itg_blob path, const json_t *file) {
    itg_sheet *sheet = itg_sheet_new(path, file);
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    itg_each (id, &ids)
        itg_expand(source, sheet, *id, NULL, NULL);
    itg_array_free(&ids);
    return sheet;
}

itg_sheet *itg_expand_alone(itg_source *source, itg_id id, const json_t *description, itg_error *error) {
    itg_sheet *alone = itg_sheet_new(0, NULL);
    itg_sheet_store(alone, id, (json_t *)description);
    bool ok = itg_expand(source, alone, id, NULL, error);

    /* Unknown keys that the prefab has are not this description's fault. */
    const itg_authored *top = ok ? itg_sheet_node(alone, id) : NULL;
    bool inherits_strangers =
        top && top->inherited &&
        !itg_description_check(source->registry, itg_source_store(source), top->inherited, ITG_STRICT, NULL);
    if (top && itg_description_check(source->registry, itg_source_store(source), top->data,
                                     inherits_strangers ? ITG_QUIET : ITG_STRICT, error))
        return alone;
    itg_sheet_free(alone);
    return NULL;
}
