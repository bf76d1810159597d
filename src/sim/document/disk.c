/* The Document against the disk: what is unsaved, saving, and taking in other programs' changes. */
#include "sim/document/merge.h"
#include "sim/document/state.h"

static const char *path_of(const itg_document *document, const itg_file_state *file) {
    return itg_store_text(itg_document_store(document), file->path);
}
static itg_sheet *sheet_of(const itg_document *document, const itg_file_state *file) {
    return itg_source_find(&document->source, file->path);
}

static itg_file_state *state_of(itg_document *document, itg_blob path) {
    itg_each (file, &document->files)
        if (file->path == path)
            return file;
    itg_blob base = itg_source_base(&document->source, itg_store_text(itg_document_store(document), path), NULL);
    itg_push(&document->files, (itg_file_state){path, base});
    return &itg_last(&document->files);
}

static json_t *unwrap(void *saved) {
    return json_is_null((json_t *)saved) ? NULL : saved;
}

static void track(itg_file_state *file, itg_patch patch) {
    itg_map_entry *saved = itg_map_put(&file->saved, patch.id + 1);
    if (!saved->pointer)
        saved->pointer = patch.before ? json_incref(patch.before) : json_null();
    file->differing +=
        itg_json_equal(patch.before, unwrap(saved->pointer)) - itg_json_equal(patch.after, unwrap(saved->pointer));
}

void itg_track_patch(itg_document *document, itg_patch patch) {
    track(state_of(document, patch.file), patch);
}

bool itg_has_history(const itg_document *document, itg_blob path) {
    itg_each (file, &document->files)
        if (file->path == path)
            return true;
    return false;
}

static void mark_saved(itg_file_state *file, itg_blob version) {
    for (int i = 0; i < file->saved.capacity; i++)
        json_decref(file->saved.entries[i].pointer);
    itg_map_free(&file->saved);
    *file = (itg_file_state){file->path, version};
}

void itg_mark_files(itg_store_root *root, itg_store *store) {
    itg_store_mark(store, &((itg_document *)root)->atlas, sizeof(itg_blob));
    itg_each (file, &((itg_document *)root)->files)
        itg_store_mark(store, file, offsetof(itg_file_state, saved));
}

void itg_free_files(itg_document *document) {
    itg_each (file, &document->files)
        mark_saved(file, 0);
    itg_array_free(&document->files);
}

bool itg_document_unsaved(const itg_document *document) {
    itg_each (file, &document->files)
        if (file->differing > 0)
            return true;
    return false;
}

void itg_unsaved_patches(const itg_document *document, itg_patches *patches) {
    itg_each (file, &document->files) {
        for (int i = 0; i < file->saved.capacity; i++) {
            const itg_map_entry *saved = &file->saved.entries[i];
            json_t *now = saved->key ? itg_sheet_stored(sheet_of(document, file), saved->key - 1) : NULL;
            if (saved->key && !itg_json_equal(unwrap(saved->pointer), now))
                itg_patches_add(patches, (itg_patch){file->path, saved->key - 1, unwrap(saved->pointer), now});
        }
    }
}

static const json_t *parsed(const itg_document *document, const char *path, itg_blob version, itg_error *error) {
    return version == ITG_MISSING ? NULL : itg_source_parse(&document->source, path, version, error);
}

/* A file that is back to what it first held gets its first bytes, however they were laid out. */
static itg_blob printed_version(itg_document *document, const itg_file_state *file) {
    const char *path = path_of(document, file);
    itg_blob version = itg_source_base(&document->source, path, NULL);
    json_t *whole = itg_sheet_file(sheet_of(document, file));
    if (!whole)
        return ITG_MISSING;

    if (!itg_json_equal(whole, parsed(document, path, version, NULL))) {
        itg_buffer text = {0};
        itg_file_kind kind = itg_kind_of_file(path);
        if (itg_is_edited_asset(path))
            itg_print_asset(&text, path, whole);
        else if (kind == ITG_LEVEL)
            itg_print_level(&text, whole);
        else
            (kind == ITG_SETTINGS ? itg_print_settings : itg_print_nodes)(&text, whole);
        version = itg_store_put(itg_document_store(document), text.items, (size_t)text.count);
        itg_array_free(&text);
    }
    json_decref(whole);
    return version;
}

static void stage(itg_document *document, itg_transaction *transaction, const char *path, itg_blob version) {
    itg_bytes bytes = itg_store_get(itg_document_store(document), version);
    if (version == ITG_MISSING)
        itg_transaction_remove(transaction, path);
    else
        itg_transaction_write(transaction, path, bytes.data, bytes.size);
}

bool itg_save_with(itg_document *document, itg_transaction *transaction, itg_error *error) {
    const char *folder = itg_library_folder(document->source.library);
    if (!folder)
        return itg_fail(error, "there is no game folder to save in");
    if (document->sealed)
        return itg_fail(error, "a replay is open, and its edits are not yours to save; run the game without --replay");
    itg_document_poll(document);
    if (itg_document_conflict(document))
        return itg_fail(error, "%s: another program has changed the file, and saving would undo that",
                        itg_document_conflict(document));

    itg_each (file, &document->files) {
        file->outgoing = file->differing > 0 ? printed_version(document, file) : 0;
        if (file->outgoing)
            stage(document, transaction, path_of(document, file), file->outgoing);
    }
    if (!itg_transaction_commit(transaction, folder, error))
        return false;

    itg_each (file, &document->files)
        if (file->outgoing)
            mark_saved(file, file->outgoing);
    itg_recovery_restart(document);
    return true;
}

bool itg_document_save(itg_document *document, itg_error *error) {
    itg_transaction transaction = {0};
    bool ok = itg_save_with(document, &transaction, error);
    itg_transaction_free(&transaction);
    return ok;
}

void itg_adopt(itg_document *document, itg_sheet *sheet, const json_t *file) {
    itg_sheet *target = itg_expanded_sheet(&document->source, sheet->path, file);
    itg_ids order = {0};

    /* Parents come before their children and go after them, so that the tree is whole at every patch. */
    if (file)
        itg_put(document, sheet, 0, json_incref(target->head));
    itg_sheet_descendants(target, 0, &order);
    itg_each (id, &order)
        itg_put(document, sheet, *id, json_incref(itg_sheet_stored(target, *id)));
    order.count = 0;
    itg_sheet_descendants(sheet, 0, &order);
    for (int i = order.count - 1; i >= 0; i--)
        if (!itg_sheet_stored(target, order.items[i]))
            itg_put(document, sheet, order.items[i], NULL);
    if (!file)
        itg_put(document, sheet, 0, NULL);

    itg_array_free(&order);
    itg_sheet_free(target);
}

/* Records that the disk now holds `theirs`, whatever the sheet holds. */
static void compare_with_disk(itg_file_state *file, const itg_sheet *sheet, const json_t *theirs) {
    itg_sheet *disk = itg_sheet_new(file->path, theirs);
    mark_saved(file, file->incoming);
    track(file, (itg_patch){file->path, 0, disk->head, sheet->head});
    for (int i = 0; i < disk->stored.capacity; i++) {
        itg_id id = disk->stored.entries[i].key;
        if (id && !itg_json_equal(itg_sheet_stored(disk, id), itg_sheet_stored(sheet, id)))
            track(file, (itg_patch){file->path, id, itg_sheet_stored(disk, id), itg_sheet_stored(sheet, id)});
    }
    for (int i = 0; i < sheet->stored.capacity; i++) {
        itg_id id = sheet->stored.entries[i].key;
        if (id && !itg_sheet_stored(disk, id))
            track(file, (itg_patch){file->path, id, NULL, itg_sheet_stored(sheet, id)});
    }
    itg_sheet_free(disk);
}

static json_t *resolved(itg_document *document, const itg_file_state *file, const json_t *theirs,
                        itg_resolution resolution) {
    if (resolution == ITG_TAKE_DISK)
        return json_incref((json_t *)theirs);

    int conflicts = 0;
    json_t *mine = itg_sheet_file(sheet_of(document, file));
    itg_become(&mine,
               itg_merge(parsed(document, path_of(document, file), file->on_disk, NULL), mine, theirs, &conflicts));
    return mine;
}

static bool take_in(itg_document *document, itg_file_state *file, itg_resolution resolution, itg_error *error) {
    const char *path = path_of(document, file);
    itg_sheet *sheet = sheet_of(document, file);
    itg_error_set(error, "%s: the file has gone from the disk", path);
    const json_t *theirs = parsed(document, path, file->incoming, error);

    if (resolution != ITG_KEEP_MINE) {
        json_t *wanted = theirs ? resolved(document, file, theirs, resolution) : NULL;
        char label[64];
        snprintf(label, sizeof label, "Reload %s", itg_path_name(path));
        itg_document_begin(document, label);
        bool ok = wanted && itg_source_accepts(&document->source, path, wanted, error);
        if (ok)
            itg_adopt(document, sheet, wanted);
        json_decref(wanted);
        if (!itg_conclude(document, ok))
            return false;
    }
    compare_with_disk(file, sheet, theirs);
    itg_recovery_restart(document);
    return true;
}

static void try_to_take_in(itg_document *document, itg_file_state *file, itg_resolution resolution) {
    itg_error error;
    file->refused = !take_in(document, file, resolution, &error);
    if (file->refused)
        itg_log_add(itg_library_log(document->source.library), ITG_PROBLEM, "%s", error.message);
}

static void notice(itg_document *document, itg_file_version change) {
    itg_store *store = itg_document_store(document);
    const char *path = itg_store_text(store, change.path);
    if (itg_kind_of_file(path) != ITG_OTHER_FILE && itg_source_open(&document->source, path, false, NULL)) {
        itg_file_state *file = state_of(document, change.path);
        bool is_own = change.version == file->on_disk || change.version == file->outgoing;
        file->incoming = change.version == file->on_disk ? 0 : change.version ? change.version : ITG_EMPTY_FILE;
        file->refused = false;
        if (is_own && file->incoming) /* a save that was reported as failed did get there */
            take_in(document, file, ITG_KEEP_MINE, NULL);
        return;
    }
    itg_blob version = change.version ? itg_store_keep(store, change.version) : ITG_EMPTY_FILE;
    itg_publish(document, (itg_patch){itg_store_keep(store, change.path), .version = version});
}

void itg_document_poll(itg_document *document) {
    itg_file_versions changes = {0};
    itg_library_poll(document->source.library, &changes);
    itg_each (change, &changes)
        notice(document, *change);
    itg_array_free(&changes);

    /* A reload in the middle of a drag would become part of it. */
    for (int i = 0; document->marks.count == 0 && i < document->files.count; i++) {
        itg_file_state *file = &document->files.items[i];
        if (file->incoming && file->differing == 0 && !file->refused)
            try_to_take_in(document, file, ITG_TAKE_DISK);
    }
}

static itg_file_state *first_conflict(const itg_document *document) {
    itg_each (file, &document->files)
        if (file->incoming && file->differing > 0)
            return file;
    return NULL;
}

const char *itg_document_conflict(const itg_document *document) {
    const itg_file_state *file = first_conflict(document);
    return file ? path_of(document, file) : NULL;
}

void itg_document_resolve(itg_document *document, itg_resolution resolution) {
    itg_file_state *file = first_conflict(document);
    if (file)
        try_to_take_in(document, file, resolution);
}
