#include "sim/document/foreign.h"

#include "sim/document/state.h"

/* Fewer than the Document keeps, so that it never forgets them in the middle of a patch. */
enum { MOST_CHANGES = 1 << 16 };

void itg_document_seal(itg_document *document) {
    document->sealed = true;
}

bool itg_may_be_foreign(itg_bytes file) {
    static const char font_tags[][5] = {"\0\1\0\0", "1\0\0\0", "true", "typ1", "OTTO", "ttcf"};
    for (int i = 0; i < ITG_COUNT(font_tags); i++)
        if (file.size >= 4 && memcmp(file.data, font_tags[i], 4) == 0)
            return false;
    return true;
}

/* A sector's or a prefab's head is patched while the file is half made, so it cannot be judged as a whole file. */
static bool check_head(itg_source *source, const char *path, const json_t *head, itg_error *error) {
    itg_file_kind kind = itg_kind_of_file(path);
    if (!head)
        return (kind != ITG_SETTINGS && kind != ITG_LEVEL) || itg_fail(error, "%s: it cannot be removed", path);
    if (!json_is_object(head) || json_object_size(json_object_get(head, "nodes")) > 0)
        return itg_fail(error, "%s: expected an object with no nodes in it", path);
    if (kind == ITG_SETTINGS || itg_is_edited_asset(path))
        return itg_source_accepts(source, path, head, error);
    return itg_check_layout(path, head, error);
}

static bool has_a_top(const itg_sheet *sheet, itg_id id) {
    int depth = 0;
    for (const itg_authored *node = itg_sheet_node(sheet, id); node && depth <= ITG_MAX_DEPTH; depth++)
        node = itg_sheet_node(sheet, node->parent);
    return depth <= ITG_MAX_DEPTH && depth + itg_sheet_generations(sheet, id) <= ITG_MAX_DEPTH;
}

/* A prefab or an override may give a node its parent, so the tree can only be judged once the patch is in it. */
static bool check_trees(const itg_document *document, int first_change, const char *path, itg_error *error) {
    itg_each (sheet, &document->source.sheets)
        for (int i = first_change; i < document->changed.count; i++)
            if (itg_sheet_node(*sheet, document->changed.items[i]) && !has_a_top(*sheet, document->changed.items[i]))
                return itg_fail(error, "%s: the nodes form a cycle, or are nested too deep", path);
    return true;
}

static bool check_node(itg_source *source, const itg_sheet *sheet, itg_id id, json_t *node, itg_error *error) {
    itg_store *store = itg_source_store(source);
    const char *path = itg_store_text(store, sheet->path);
    const itg_authored *present = itg_sheet_node(sheet, id);
    if (itg_kind_of_file(path) != ITG_SECTOR && itg_kind_of_file(path) != ITG_PREFAB)
        return itg_fail(error, "%s: such a file has no nodes", path);
    if (present && present->instance && present->instance != id)
        return itg_fail(error, "%s: node %s comes from a prefab", path, itg_id_print(id).text);

    json_t *file = json_pack("{s:{s:o}}", "nodes", itg_id_print(id).text, node ? json_incref(node) : json_object());
    bool laid_out = itg_check_layout(path, file, error);
    json_decref(file);
    if (!laid_out || !node)
        return laid_out;

    /* An instance's fields are only overrides, and the World checks what they add up to as it takes them. */
    bool valid = json_object_get(node, "prefab")
                     ? itg_open_prefab(source, sheet->path, node, error) != NULL
                     : itg_description_check(source->registry, store, node, ITG_QUIET, error);
    return valid || itg_fail_in(error, "%s: node %s", path, itg_id_print(id).text);
}

bool itg_document_take_patch(itg_document *document, const char *path, itg_id id, json_t *after, itg_error *error) {
    itg_source *source = &document->source;
    if (itg_kind_of_file(path) == ITG_OTHER_FILE)
        return itg_fail(error, "%s: it is no level, prefab, tileset or settings file", path);

    const itg_sheet *sheet = itg_source_open(source, path, false, error);
    if (!sheet || !(id ? check_node(source, sheet, id, after, error) : check_head(source, path, after, error)))
        return false;

    json_t *before = json_incref(itg_sheet_stored(sheet, id));
    if (document->changed.count > MOST_CHANGES)
        itg_forget_changes(document);
    int first_change = document->changed.count;
    if (before || after)
        itg_publish(document, (itg_patch){sheet->path, id, before, after});
    json_decref(before);
    return check_trees(document, first_change, path, error);
}

bool itg_document_take_file(itg_document *document, const char *path, const itg_bytes *bytes, itg_error *error) {
    itg_store *store = itg_document_store(document);
    if (itg_source_find(&document->source, itg_name(path)))
        return itg_fail(error, "%s: it is open for editing, so it cannot be reloaded whole", path);
    if (bytes && !itg_may_be_foreign(*bytes))
        return itg_fail(error, "%s: a replay cannot carry a font", path);

    itg_blob version = bytes ? itg_store_keep(store, itg_store_put(store, bytes->data, bytes->size)) : ITG_MISSING;
    itg_library_edit(document->source.library, path, version);
    itg_publish(document, (itg_patch){itg_store_keep(store, itg_store_put_text(store, path)),
                                      .version = version ? version : ITG_EMPTY_FILE});
    return true;
}
