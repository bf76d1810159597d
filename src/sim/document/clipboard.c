/* Copying and pasting. A copy has the layout of a file of nodes, with any number of them at the top. */
#include "sim/document/state.h"

static bool has_ancestor_among(const itg_document *document, itg_id id, const itg_map *chosen) {
    while ((id = itg_document_node(document, id)->parent))
        if (itg_map_find(chosen, id))
            return true;
    return false;
}

/* A whole instance is copied as it is stored. Part of one is copied as the ordinary nodes that it stands for. */
static void copy_tree(const itg_document *document, const itg_sheet *sheet, itg_id top, double order, json_t *nodes) {
    itg_ids ids = {0};
    itg_push(&ids, top);
    itg_sheet_descendants(sheet, top, &ids);
    itg_each (id, &ids) {
        const itg_authored *node = itg_sheet_node(sheet, *id);
        json_t *stored = itg_sheet_stored(sheet, *id);
        if (stored || !json_object_get(nodes, itg_id_print(node->instance).text))
            json_object_set(nodes, itg_id_print(*id).text, stored ? stored : node->data);
    }

    itg_affine pose = itg_document_matrix(document, top);
    json_t *placed = itg_placed(json_object_get(nodes, itg_id_print(top).text), 0, order);
    json_object_set_new(nodes, itg_id_print(top).text, itg_posed(document, placed, &pose, &ITG_AFFINE_IDENTITY));
    json_decref(placed);
    itg_array_free(&ids);
}

json_t *itg_document_copy(const itg_document *document, const itg_id *ids, int count) {
    itg_map chosen = {0};
    for (int i = 0; i < count; i++)
        if (itg_document_node(document, ids[i]))
            itg_map_put(&chosen, ids[i]);

    json_t *copy = itg_new_prefab();
    for (int i = 0; i < count; i++) {
        itg_sheet *sheet;
        if (itg_need_node(document, ids[i], &sheet, NULL) && !has_ancestor_among(document, ids[i], &chosen))
            copy_tree(document, sheet, ids[i], i, json_object_get(copy, "nodes"));
    }
    itg_map_free(&chosen);
    return copy;
}

/* An instance's new id gives new ids to the nodes of its prefab too. */
static void map_to_new_id(itg_document *document, const itg_sheet *sheet, itg_id old, itg_id new, itg_map *map) {
    itg_map_put(map, old)->number = (int64_t)new;
    const json_t *stored = itg_sheet_stored(sheet, old);
    const itg_sheet *prefab =
        json_object_get(stored, "prefab") ? itg_open_prefab(&document->source, 0, stored, NULL) : NULL;
    for (int i = 0; prefab && i < prefab->nodes.capacity; i++) {
        itg_id inner = prefab->nodes.entries[i].key;
        if (inner)
            itg_map_put(map, itg_id_in_instance(prefab, old, inner))->number =
                (int64_t)itg_id_in_instance(prefab, new, inner);
    }
}

static void paste_top(itg_document *document, itg_sheet *sheet, const itg_authored *copied, itg_id id, json_t *stored,
                      itg_id parent) {
    itg_affine pose = itg_affine_from(itg_description_fields(itg_document_store(document), copied->data).transform);
    itg_affine frame = itg_document_matrix(document, parent);
    json_t *placed = itg_placed(stored, parent, itg_order_after_last(sheet, parent));
    itg_put(document, sheet, id, itg_posed(document, placed, &pose, &frame));
    /* Once it is expanded, it can be tidied against what it inherits. */
    itg_put_description(document, sheet, id, itg_sheet_node(sheet, id)->data, NULL);
    json_decref(placed);
}

static void paste_sheet(itg_document *document, itg_sheet *sheet, const itg_sheet *copy, itg_id parent,
                        itg_ids *added) {
    itg_ids ids = {0};
    itg_map new_ids = {0};
    itg_sheet_descendants(copy, 0, &ids);
    itg_each (id, &ids)
        if (itg_sheet_stored(copy, *id))
            map_to_new_id(document, copy, *id, itg_fresh_id(document), &new_ids);

    itg_each (id, &ids) {
        if (!itg_sheet_stored(copy, *id))
            continue;
        itg_id new = itg_translate_by_map(*id, &new_ids).id;
        json_t *stored = itg_relinked(itg_sheet_stored(copy, *id), itg_translate_by_map, &new_ids);
        if (itg_sheet_node(copy, *id)->parent) {
            itg_put(document, sheet, new, json_incref(stored));
        } else {
            paste_top(document, sheet, itg_sheet_node(copy, *id), new, stored, parent);
            itg_push(added, new);
        }
        json_decref(stored);
    }
    itg_map_free(&new_ids);
    itg_array_free(&ids);
}

bool itg_document_paste(itg_document *document, const json_t *copy, itg_id parent, itg_ids *added, itg_error *error) {
    if (json_integer_value(json_object_get(copy, "format")) != ITG_NODES_FORMAT)
        return itg_fail(error, "the clipboard holds no nodes that this engine can read");
    if (!itg_source_accepts(&document->source, "the clipboard", copy, error))
        return false;

    itg_sheet *copied = itg_expanded_sheet(&document->source, 0, copy);
    itg_sheet *sheet = itg_sheet_for_child(document, parent, itg_sheet_generations(copied, 0), error);
    int tops;
    const itg_id *top = itg_sheet_children(copied, 0, &tops);
    if (sheet && !parent && tops > 0)
        sheet = itg_sheet_at(document, itg_sheet_node(copied, top[0])->data);
    if (sheet) {
        itg_document_begin(document, "Paste");
        paste_sheet(document, sheet, copied, parent, added);
        itg_document_end(document);
    }
    itg_sheet_free(copied);
    return sheet != NULL;
}
