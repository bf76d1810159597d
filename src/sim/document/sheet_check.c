/* What must hold of an authored file before anything is made from it. */
#include "core/base/text.h"
#include "core/scene/settings.h"
#include "sim/document/source.h"

static bool check_stored_node(const char *id, const json_t *node, itg_error *error) {
    const json_t *parent = json_object_get(node, "parent"), *order = json_object_get(node, "order"),
                 *overrides = json_object_get(node, "overrides");
    if (!itg_id_parse(id) || itg_id_parse(id) == UINT64_MAX)
        return itg_fail(error, "an id is 16 digits from 0-9 and a-f, and not all of them 0 or f");
    if (!json_is_object(node))
        return itg_fail(error, "expected an object, but found %s", itg_json_kind(node));
    if (parent && !itg_parent_in(node))
        return itg_fail(error, "parent: expected a node's id, but found %s", itg_json_kind(parent));
    if (order && !json_is_number(order))
        return itg_fail(error, "order: expected a number, but found %s", itg_json_kind(order));
    if (overrides && !json_is_object(overrides))
        return itg_fail(error, "overrides: expected an object, but found %s", itg_json_kind(overrides));
    return true;
}

bool itg_check_layout(const char *path, const json_t *file, itg_error *error) {
    json_t *nodes = json_object_get(file, "nodes"), *node;
    if (itg_kind_of_file(path) == ITG_LEVEL) {
        itg_atlas *atlas = itg_atlas_read(file, error);
        bool ok = atlas && (!nodes || itg_fail(error, "nodes: they belong in a sector's file"));
        itg_atlas_free(atlas);
        return ok || itg_fail_in(error, "%s", path);
    }
    if (itg_kind_of_file(path) == ITG_SETTINGS)
        return !nodes || itg_fail(error, "%s: nodes: they belong in a level's sector, not in the settings", path);
    if (itg_is_edited_asset(path))
        return !nodes || itg_fail(error, "%s: nodes: they belong in a level's sector, not in this file", path);
    if (!json_is_object(nodes))
        return itg_fail(error, "%s: nodes: expected an object, but found %s", path, itg_json_kind(nodes));

    const char *id;
    json_object_foreach (nodes, id, node)
        if (!check_stored_node(id, node, error))
            return itg_fail_in(error, "%s: node %s", path, id);
    return true;
}

typedef struct {
    itg_source *source;
    const itg_sheet *sheet;
    const char *path, *text;
    bool faultless;
    int failures;
    itg_error *error;
} checker;

/* Finding a line reads the file from its start, so only the first few failures get one. */
enum { MOST_LINES_FOUND = 100 };

static int line_of(const char *text, itg_id id) {
    char key[32];
    snprintf(key, sizeof key, "\"%s\":", itg_id_print(id).text);
    const char *found = text ? strstr(text, key) : NULL;
    return found ? itg_line_at(text, found) : 0;
}

static itg_path place_of(const checker *c, const itg_authored *node, bool with_line) {
    const char *name = json_string_value(json_object_get(node->data, "name"));
    int line = with_line ? line_of(c->text, node->instance ? node->instance : node->id) : 0;
    char at[16] = "";
    if (line > 0)
        snprintf(at, sizeof at, ":%d", line);

    itg_path place;
    snprintf(place.text, sizeof place.text, "%s%s: node %s%s%s%s", c->path, at, itg_id_print(node->id).text,
             name ? " ('" : "", name ? name : "", name ? "')" : "");
    return place;
}

static void refuse(checker *c, const itg_authored *node, const char *cause) {
    itg_path place = place_of(c, node, c->failures < MOST_LINES_FOUND);
    if (c->failures++ == 0)
        itg_error_set(c->error, "%s: %s", place.text, cause);
    else
        itg_log_once(itg_library_log(c->source->library), ITG_PROBLEM, "%s: %s", place.text, cause);
}

static void check_node(checker *c, const itg_authored *node) {
    itg_store *store = itg_source_store(c->source);
    itg_log *log = itg_library_log(c->source->library);
    if (node->parent != itg_parent_in(node->data))
        itg_log_once(log, ITG_WARNING, "%s: its parent is missing, so it stands at the top",
                     place_of(c, node, false).text);
    if ((c->faultless && !node->instance) ||
        itg_description_check(c->source->registry, store, node->data, ITG_STRICT, NULL))
        return;

    itg_error cause;
    itg_path place = place_of(c, node, false);
    if (!itg_description_check(c->source->registry, store, node->data, (itg_leniency){log, place.text}, &cause))
        refuse(c, node, cause.message);
}

/* Maps each node that can be reached from the top to its depth. The rest are in a cycle, or below one. */
static itg_map depths_in(const itg_sheet *sheet) {
    itg_ids reached = {0};
    itg_map depths = {0};
    itg_sheet_descendants(sheet, 0, &reached);
    itg_each (id, &reached) {
        int depth = itg_map_number(&depths, itg_sheet_node(sheet, *id)->parent, 0) + 1;
        itg_map_put(&depths, *id)->number = depth;
    }
    itg_array_free(&reached);
    return depths;
}

/* In the order of ids, which is that of the file and of its JSON in memory. */
static void check_nodes(checker *c) {
    itg_map depths = depths_in(c->sheet);
    itg_ids ids = itg_sorted_keys(&c->sheet->nodes);
    itg_each (id, &ids) {
        const itg_authored *node = itg_sheet_node(c->sheet, *id);
        int depth = itg_map_number(&depths, *id, 0);
        if (depth == 0 || depth == ITG_MAX_DEPTH + 1)
            refuse(c, node, depth ? "parent: the nodes are nested too deep" : "parent: its parents form a cycle");
        check_node(c, node);
    }
    itg_array_free(&ids);
    itg_map_free(&depths);
}

bool itg_check_sheet(itg_source *source, itg_sheet *sheet, const char *text, bool faultless, itg_error *error) {
    itg_store *store = itg_source_store(source);
    const char *path = itg_store_text(store, sheet->path);
    if (itg_kind_of_file(path) == ITG_SETTINGS) {
        itg_settings settings;
        itg_leniency leniency = {itg_library_log(source->library), path};
        return itg_settings_decode(store, sheet->head, leniency, &settings, error) || itg_fail_in(error, "%s", path);
    }
    if (itg_is_edited_asset(path))
        return itg_asset_is_valid(store, path, itg_asset_version(store, path, sheet->head), error);

    checker c = {source, sheet, path, text, faultless, 0, error};
    check_nodes(&c);
    int tops;
    itg_sheet_children(sheet, 0, &tops);
    if (c.failures == 0 && itg_kind_of_file(path) == ITG_PREFAB && tops != 1)
        return itg_fail(error, "%s: nodes: a prefab needs exactly one node with no parent, but this has %d", path,
                        tops);
    return c.failures == 0;
}
