/* Which of a level's sectors the Document has open, and the commands that arrange them. */
#include "core/base/text.h"
#include "sim/document/state.h"

const itg_atlas *itg_document_atlas(const itg_document *document) {
    return document->atlas ? itg_atlas_from(itg_document_store(document), document->atlas, "", NULL) : NULL;
}

static itg_path path_of(const itg_document *document, const itg_sector *sector) {
    return itg_sector_path(document->level, itg_sector_name(itg_document_atlas(document), sector));
}

/* The one whose file this is, or NULL. */
static const itg_sector *sector_of(const itg_document *document, itg_blob file) {
    const itg_atlas *atlas = itg_document_atlas(document);
    itg_blob name =
        itg_sector_named_by(itg_document_level(document), itg_store_text(itg_document_store(document), file));
    return atlas ? itg_atlas_find(atlas, name) : NULL;
}

/* ---- Opening and closing ---- */

static int index_of(const itg_document *document, itg_blob file) {
    for (int i = 0; i < document->sectors.count; i++)
        if (document->sectors.items[i]->path == file)
            return i;
    return -1;
}

/* They stand in the atlas's order, whenever each was opened. */
static void list_sector(itg_document *document, itg_sheet *sheet) {
    const itg_sector *sector = sector_of(document, sheet->path);
    if (!sector || !sheet->head || index_of(document, sheet->path) >= 0)
        return;

    int index = document->sectors.count;
    while (index > 0 && sector_of(document, document->sectors.items[index - 1]->path) > sector)
        index--;
    itg_insert(&document->sectors, index, sheet);
    itg_forget_changes(document);
}

static void list_sectors_afresh(itg_document *document) {
    document->sectors.count = 0;
    itg_each (sheet, &document->source.sheets)
        list_sector(document, *sheet);
    itg_forget_changes(document);
}

void itg_follow_atlas(itg_document *document) {
    itg_blob atlas = itg_source_atlas(&document->source, document->level, NULL);
    document->atlas = atlas ? atlas : document->atlas;
    list_sectors_afresh(document);
}

static bool open_file(itg_document *document, const char *path, itg_error *error) {
    itg_sheet *sheet = itg_source_open(&document->source, path, true, error);
    if (sheet)
        list_sector(document, sheet);
    return sheet != NULL;
}

static bool open_level(itg_document *document, const char *name, bool whole, itg_error *error) {
    itg_document_poll(document); /* the level may have been made or mended a moment ago */
    itg_blob version = itg_source_atlas(&document->source, name, error);
    if (!version)
        return false;

    const itg_atlas *atlas = itg_atlas_from(itg_document_store(document), version, "", NULL);
    itg_each (sector, &atlas->sectors)
        if ((whole || sector->kind == ITG_BOUNDLESS_SECTOR) &&
            !itg_source_open(&document->source, itg_sector_path(name, itg_sector_name(atlas, sector)).text, true,
                             error))
            return false;

    char *level = itg_copy_text(name);
    itg_free(document->level);
    document->level = level;
    document->atlas = version;
    list_sectors_afresh(document);
    return true;
}

bool itg_document_open_level(itg_document *document, const char *name, itg_error *error) {
    return open_level(document, name, true, error);
}

bool itg_document_enter_level(itg_document *document, const char *name, itg_error *error) {
    return open_level(document, name, false, error);
}

static const itg_sector *need_sector(const itg_document *document, const char *name, itg_error *error) {
    const itg_atlas *atlas = itg_document_atlas(document);
    if (!atlas)
        itg_error_set(error, "no level is open");
    return atlas ? itg_atlas_need(atlas, name, error) : NULL;
}

bool itg_document_open_sector(itg_document *document, const char *name, itg_error *error) {
    const itg_sector *sector = need_sector(document, name, error);
    return sector && open_file(document, path_of(document, sector).text, error);
}

static bool is_among(itg_blob file, const itg_blob *files, int count) {
    for (int i = 0; i < count; i++)
        if (files[i] == file)
            return true;
    return false;
}

void itg_document_keep_open(itg_document *document, const itg_blob *files, int count) {
    itg_source *source = &document->source;
    for (int i = source->sheets.count - 1; i >= 0; i--) {
        itg_sheet *sheet = source->sheets.items[i];
        if (!sheet->is_sector || is_among(sheet->path, files, count) || itg_has_history(document, sheet->path))
            continue;

        int listed = index_of(document, sheet->path);
        if (listed >= 0) {
            itg_remove(&document->sectors, listed);
            itg_forget_changes(document);
        }
        itg_source_drop(source, sheet);
    }
    for (int i = 0; i < count; i++)
        if (index_of(document, files[i]) < 0)
            open_file(document, itg_store_text(itg_document_store(document), files[i]), NULL);
}

itg_sheet *itg_sheet_at(itg_document *document, const json_t *description) {
    const itg_atlas *atlas = itg_document_atlas(document);
    itg_node_fields own = itg_description_fields(itg_document_store(document), description);
    const itg_sector *sector = atlas && description && !own.screen ? itg_atlas_at(atlas, own.transform.position) : NULL;
    if (sector && open_file(document, path_of(document, sector).text, NULL))
        return itg_source_find(&document->source, itg_name(path_of(document, sector).text));

    itg_each (sheet, &document->sectors)
        if (sector_of(document, (*sheet)->path)->kind == ITG_BOUNDLESS_SECTOR)
            return *sheet;
    itg_each (sheet, &document->sectors)
        if (sector_of(document, (*sheet)->path)->kind == ITG_BOUNDED_SECTOR)
            return *sheet;
    return document->sectors.items[0];
}

/* ---- Commands ---- */

/* A copy of an object with one member set. Names may hold dots, so paths will not do. Takes the reference. */
static json_t *with_member(const json_t *object, const char *key, json_t *value) {
    json_t *copy = object ? json_copy((json_t *)object) : json_object();
    if (value)
        json_object_set_new(copy, key, value);
    else
        json_object_del(copy, key);
    return copy;
}

/* Within a step. Keys of the entry that this version does not know stay. NULL takes the sector out of the level. */
static bool put_entry(itg_document *document, const char *zone_name, const char *name, const itg_aabb *bounds,
                      itg_error *error) {
    itg_path path = itg_level_path(document->level);
    itg_sheet *level = itg_source_open(&document->source, path.text, true, error);
    if (!level)
        return false;

    const json_t *zones = json_object_get(level->head, "zones"), *zone = json_object_get(zones, zone_name);
    const json_t *sectors = json_object_get(zone, "sectors");
    json_t *entry = bounds ? with_member(json_object_get(sectors, name), "size", NULL) : NULL;
    if (entry)
        json_object_update_new(entry, itg_sector_entry(*bounds));

    json_t *changed = with_member(zone, "sectors", with_member(sectors, name, entry));
    json_t *file = with_member(level->head, "zones", with_member(zones, zone_name, changed));
    bool ok = itg_source_accepts(&document->source, path.text, file, error);
    if (ok)
        itg_put(document, level, 0, json_incref(file));
    json_decref(file);
    return ok;
}

bool itg_document_add_sector(itg_document *document, const char *zone, const char *name, itg_aabb bounds,
                             itg_error *error) {
    if (need_sector(document, name, NULL))
        return itg_fail(error, "the level already has a sector '%s'", name);
    if (!*name || !*zone || strpbrk(name, "/\\") || !itg_is_utf8(name, strlen(name)) ||
        !itg_is_utf8(zone, strlen(zone)))
        return itg_fail(error, "a sector and its zone each need a name, and the sector's cannot hold a slash");
    itg_path path = itg_sector_path(itg_document_level(document), name);
    itg_sheet *sheet = document->level ? itg_source_open(&document->source, path.text, false, error) : NULL;
    if (!sheet)
        return document->level ? false : itg_fail(error, "no level is open");

    itg_document_begin(document, "Add a sector");
    if (!sheet->head)
        itg_put(document, sheet, 0, itg_new_sector());
    return itg_conclude(document, put_entry(document, zone, name, &bounds, error));
}

/* Takes `bounds` as put_entry does. */
static bool change_entry(itg_document *document, const char *label, const char *name, const itg_aabb *bounds,
                         itg_error *error) {
    const itg_sector *sector = need_sector(document, name, error);
    if (!sector)
        return false;
    if (sector->kind == ITG_ZONE_LAYERS)
        return itg_fail(error, "'%s' is a zone's layers, which have no place of their own", name);

    itg_document_begin(document, label);
    const char *zone = itg_sector_zone(itg_document_atlas(document), sector);
    return itg_conclude(document, put_entry(document, zone, name, bounds, error));
}

bool itg_document_set_sector_bounds(itg_document *document, const char *name, itg_aabb bounds, itg_error *error) {
    return change_entry(document, "Resize a sector", name, &bounds, error);
}

bool itg_document_remove_sector(itg_document *document, const char *name, itg_error *error) {
    return change_entry(document, "Remove a sector", name, NULL, error);
}

static bool shift_top_nodes(itg_document *document, const itg_sheet *sheet, itg_vec3 by, itg_error *error) {
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    bool ok = true;
    itg_each (id, &ids) {
        const itg_authored *node = itg_sheet_node(sheet, *id);
        itg_node_fields own = itg_description_fields(itg_document_store(document), node->data);
        if (node->parent || own.screen)
            continue;
        itg_vec3 position = itg_add(own.transform.position, by);
        json_t *value = itg_json_floats(&position.x, 3);
        ok = ok && itg_document_set(document, *id, "position", value, error);
        json_decref(value);
    }
    itg_array_free(&ids);
    return ok;
}

bool itg_document_move_sector(itg_document *document, const char *name, itg_vec3 by, itg_error *error) {
    if (!itg_document_open_sector(document, name, error))
        return false;

    const itg_sector *sector = need_sector(document, name, NULL);
    const itg_sheet *sheet = itg_source_find(&document->source, itg_name(path_of(document, sector).text));
    itg_aabb bounds = itg_aabb_shift(sector->bounds, by);
    itg_document_begin(document, "Move a sector");
    return itg_conclude(document, change_entry(document, "", name, &bounds, error) &&
                                      shift_top_nodes(document, sheet, by, error));
}

bool itg_document_set_sector(itg_document *document, itg_id id, const char *name, itg_error *error) {
    itg_sheet *from;
    if (!itg_document_open_sector(document, name, error) || !itg_need_own_node(document, id, &from, error))
        return false;

    itg_sheet *to = itg_source_find(&document->source, itg_name(itg_sector_path(document->level, name).text));
    itg_document_begin(document, "Move to a sector");
    if (to != from)
        itg_transplant(document, id, from, to, 0);
    itg_document_end(document);
    return true;
}

const itg_sector *itg_document_sector_of(const itg_document *document, itg_id id) {
    const itg_authored *node = itg_document_node(document, id);
    return node ? sector_of(document, node->file) : NULL;
}

static bool lead_to(itg_document *document, itg_id door, itg_id destination, itg_error *error) {
    itg_sheet *here, *there;
    if (!itg_need_node(document, door, &here, error) || !itg_need_node(document, destination, &there, error))
        return false;

    const itg_sector *sector = sector_of(document, there->path);
    json_t *fields = json_pack("{s:o, s:s}", "to", itg_link_encode((itg_link){destination}), "sector",
                               here == there ? "" : itg_sector_name(itg_document_atlas(document), sector));
    bool ok = itg_document_set_fields(document, door, "door", fields, error);
    json_decref(fields);
    return ok;
}

bool itg_document_link_doors(itg_document *document, itg_id door, itg_id destination, itg_error *error) {
    const itg_authored *far = itg_document_node(document, destination);
    bool both_ways = far && json_object_get(far->data, "door");
    if (door == destination)
        return itg_fail(error, "a door cannot lead to itself");

    itg_document_begin(document, "Link doors");
    return itg_conclude(document, lead_to(document, door, destination, error) &&
                                      (!both_ways || lead_to(document, destination, door, error)));
}
