/* Opening and reading the Document. */
#include "core/scene/settings.h"
#include "sim/document/state.h"

enum { MOST_CHANGES_KEPT = 1 << 20 };

static void provide(itg_library *library, const char *path, json_t *file) {
    itg_buffer text = {0};
    itg_json_print(&text, file);
    itg_library_provide(library, path, text.items, (size_t)text.count);
    itg_array_free(&text);
    json_decref(file);
}

static bool prepare_files(itg_library *library, itg_error *error) {
    const char *folder = itg_library_folder(library);
    if (!folder) {
        provide(library, ITG_SETTINGS_FILE, json_pack("{s:i}", "format", ITG_SETTINGS_FORMAT));
        provide(library, itg_level_path(ITG_FIRST_LEVEL).text, itg_new_level());
        provide(library, itg_sector_path(ITG_FIRST_LEVEL, ITG_FIRST_SECTOR).text, itg_new_sector());
        return true;
    }
    return itg_prepare_game_folder(folder, error);
}

itg_document *itg_document_open(const itg_registry *registry, itg_library *library, itg_error *error) {
    itg_document *document = itg_new(itg_document);
    document->root.mark = itg_mark_files;
    document->source = (itg_source){registry, library, &document->journal};
    document->random = itg_random_from_system();
    itg_store_add_root(itg_library_store(library), &document->root);

    if (prepare_files(library, error) && itg_source_open(&document->source, ITG_SETTINGS_FILE, true, error))
        return document;
    itg_document_free(document);
    return NULL;
}

void itg_document_free(itg_document *document) {
    itg_recovery_close(document);
    itg_free_files(document);
    itg_free_steps(document);
    itg_source_close(&document->source);
    itg_patches_free(&document->journal);
    itg_store_remove_root(itg_document_store(document), &document->root);
    itg_array_free(&document->sectors);
    itg_array_free(&document->top);
    itg_array_free(&document->changed);
    itg_free(document->level);
    itg_free(document);
}

const itg_registry *itg_document_registry(const itg_document *document) {
    return document->source.registry;
}
itg_library *itg_document_library(const itg_document *document) {
    return document->source.library;
}
const itg_patches *itg_document_journal(const itg_document *document) {
    return &document->journal;
}
const char *itg_document_level(const itg_document *document) {
    return document->level ? document->level : "";
}

int itg_document_revision(const itg_document *document) {
    return document->first_revision + document->changed.count;
}

void itg_forget_changes(itg_document *document) {
    document->first_revision = itg_document_revision(document) + 1;
    document->changed.count = 0;
}

bool itg_document_changes(const itg_document *document, int since_revision, itg_ids *out) {
    if (since_revision < document->first_revision)
        return false;
    for (int i = since_revision - document->first_revision; i < document->changed.count; i++)
        if (document->changed.items[i])
            itg_push(out, document->changed.items[i]);
    return true;
}

void itg_publish(itg_document *document, itg_patch patch) {
    itg_store *store = itg_document_store(document);
    itg_file_version asset;
    if (!patch.version)
        itg_track_patch(document, patch);
    if (!patch.version && itg_patch_version(store, patch, &asset))
        itg_library_edit(document->source.library, itg_store_text(store, asset.path), asset.version);
    itg_patches_add(&document->journal, patch);

    itg_patches changes = {0};
    itg_source_advance(&document->source, &changes);
    if (document->changed.count > MOST_CHANGES_KEPT)
        itg_forget_changes(document);
    if (changes.count == 0)
        itg_push(&document->changed, 0);
    itg_each (change, &changes)
        itg_push(&document->changed, change->id);
    itg_patches_free(&changes);

    if (document->level && patch.id == 0 && patch.file == itg_name(itg_level_path(document->level).text))
        itg_follow_atlas(document);
}

static itg_sheet *sector_with(const itg_document *document, itg_id id) {
    itg_each (sector, &document->sectors)
        if (itg_sheet_node(*sector, id))
            return *sector;
    return NULL;
}

const itg_authored *itg_document_node(const itg_document *document, itg_id id) {
    const itg_sheet *sector = sector_with(document, id);
    return sector ? itg_sheet_node(sector, id) : NULL;
}

const itg_authored *itg_need_node(const itg_document *document, itg_id id, itg_sheet **sheet, itg_error *error) {
    *sheet = sector_with(document, id);
    if (!*sheet)
        itg_error_set(error,
                      id ? "the level has no such node" : "the node was spawned in play, so it is not in the level");
    return *sheet ? itg_sheet_node(*sheet, id) : NULL;
}

itg_id itg_fresh_id(itg_document *document) {
    for (;;) {
        itg_id id = itg_random_bits(&document->random);
        if (id != 0 && id != UINT64_MAX && !sector_with(document, id))
            return id;
    }
}

const itg_id *itg_document_children(const itg_document *document, itg_id parent, int *count) {
    const itg_sheet *sector =
        parent == 0 && document->sectors.count == 1 ? document->sectors.items[0] : sector_with(document, parent);
    if (sector)
        return itg_sheet_children(sector, parent, count);

    itg_ids *top = (itg_ids *)&document->top;
    top->count = 0;
    for (int i = 0; parent == 0 && i < document->sectors.count; i++) {
        const itg_id *ids = itg_sheet_children(document->sectors.items[i], 0, count);
        for (int j = 0; j < *count; j++)
            itg_push(top, ids[j]);
    }
    *count = top->count;
    return top->items;
}

void itg_document_descendants(const itg_document *document, itg_id parent, itg_ids *out) {
    itg_each (sector, &document->sectors)
        if (parent == 0 || itg_sheet_node(*sector, parent))
            itg_sheet_descendants(*sector, parent, out);
}

itg_affine itg_document_matrix(const itg_document *document, itg_id id) {
    const itg_authored *node = itg_document_node(document, id);
    if (!node)
        return ITG_AFFINE_IDENTITY;

    itg_node_fields own = itg_description_fields(itg_document_store(document), node->data);
    itg_affine local = itg_affine_from(own.transform);
    if (own.screen || !node->parent)
        return local;
    itg_affine frame = itg_document_matrix(document, node->parent);
    return itg_affine_mul(&frame, &local);
}

bool itg_document_component(const itg_document *document, itg_id id, const itg_component_type *type, void *component) {
    const itg_authored *node = itg_document_node(document, id);
    if (node && type == &itg_node_type) {
        *(itg_node_fields *)component = itg_description_fields(itg_document_store(document), node->data);
        return true;
    }
    const json_t *fields = node ? json_object_get(node->data, type->name) : NULL;
    return fields && itg_component_decode(itg_document_store(document), type, fields, ITG_QUIET, component, NULL);
}

itg_settings itg_document_settings(const itg_document *document) {
    itg_settings settings;
    const itg_sheet *sheet = itg_source_find(&document->source, itg_name(ITG_SETTINGS_FILE));
    itg_settings_decode(itg_document_store(document), sheet->head, ITG_QUIET, &settings, NULL);
    return settings;
}
