/* The recovery journal: unsaved steps, on disk as they happen.
 *
 * Each process has a file in .integral/recovery/, locked while it lives. A line is one step:
 * {"format": 1, "patches": [{"file": PATH, "id": ID, "before": ..., "after": ...}]}. A line that is cut short is lost.
 */
#include "sim/document/merge.h"
#include "sim/document/state.h"

#define RECOVERY_FOLDER ".integral/recovery"
enum { RECOVERY_FORMAT = 1 };

struct itg_recovery {
    itg_path path;
    itg_file_lock lock;
    itg_file_list orphans; /* other processes' files */
    itg_patches offered;   /* from them: one a node, from its saved value to its last */
};

static itg_path folder_of(const itg_document *document) {
    return itg_path_join(itg_library_folder(document->source.library), RECOVERY_FOLDER);
}

void itg_recovery_append(itg_document *document, const itg_patch *patches, int count) {
    itg_recovery *recovery = document->recovery;
    if (!recovery || count == 0)
        return;

    json_t *list = json_array(), *step = json_pack("{s:i, s:o}", "format", RECOVERY_FORMAT, "patches", list);
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{s:s, s:s, s:O*, s:O*}", "file",
                                              itg_store_text(itg_document_store(document), patches[i].file), "id",
                                              itg_id_print(patches[i].id).text, "before", patches[i].before, "after",
                                              patches[i].after));
    /* The first line break ends whatever a failed write left behind. */
    itg_buffer line = {0};
    itg_append_text(&line, "\n");
    itg_json_print(&line, step);

    itg_error error;
    bool ok = itg_folder_make(folder_of(document).text, &error) &&
              itg_file_append(recovery->path.text, line.items, (size_t)line.count, &error);
    if (!ok)
        itg_log_once(itg_library_log(document->source.library), ITG_WARNING, "%s; edits would not survive a crash",
                     error.message);
    if (ok && !recovery->lock.held)
        recovery->lock = itg_file_try_lock(recovery->path.text);
    itg_array_free(&line);
    json_decref(step);
}

void itg_document_abandon(itg_document *document) {
    if (!document->recovery)
        return;
    itg_file_remove(document->recovery->path.text, NULL);
    itg_file_unlock(&document->recovery->lock);
}

void itg_recovery_restart(itg_document *document) {
    itg_patches unsaved = {0};
    itg_document_abandon(document);
    if (document->recovery)
        itg_unsaved_patches(document, &unsaved);
    itg_recovery_append(document, unsaved.items, unsaved.count);
    itg_patches_free(&unsaved);
}

static void forget_offer(itg_recovery *recovery) {
    itg_file_list_free(&recovery->orphans);
    itg_patches_free(&recovery->offered);
}

void itg_recovery_close(itg_document *document) {
    if (!document->recovery)
        return;
    if (!itg_document_unsaved(document))
        itg_document_abandon(document);
    itg_file_unlock(&document->recovery->lock);
    forget_offer(document->recovery);
    itg_free(document->recovery);
}

static void offer_step(itg_document *document, const json_t *step, itg_map *index_by_node) {
    itg_store *store = itg_document_store(document);
    itg_patches *offered = &document->recovery->offered;
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(step, "patches"), index, entry) {
        const char *path = json_string_value(json_object_get(entry, "file"));
        if (!path || itg_kind_of_file(path) == ITG_OTHER_FILE)
            continue;

        itg_patch patch = {itg_store_keep(store, itg_store_put_text(store, path)),
                           itg_id_parse(json_string_value(json_object_get(entry, "id"))),
                           json_object_get(entry, "before"), json_object_get(entry, "after")};
        itg_map_entry *known = itg_map_put(index_by_node, itg_hash_pair(patch.file, patch.id) | 1);
        if (known->number > 0) {
            itg_become(&offered->items[known->number - 1].after, json_incref(patch.after));
        } else {
            itg_patches_add(offered, patch);
            known->number = offered->count;
        }
    }
}

static void offer_file(itg_document *document, const char *path, itg_map *index_by_node) {
    itg_buffer text = {0};
    itg_file_read(path, &text, NULL);
    for (const char *line = itg_buffer_text(&text); *line;) {
        size_t length = strcspn(line, "\n");
        json_t *step = itg_json_parse_format(path, line, length, RECOVERY_FORMAT, NULL);
        offer_step(document, step, index_by_node);
        json_decref(step);
        line += length + (line[length] != '\0');
    }
    itg_array_free(&text);
    itg_push(&document->recovery->orphans, itg_copy_text(path));
}

void itg_document_keep_recovery(itg_document *document) {
    if (document->recovery || document->sealed || !itg_library_folder(document->source.library))
        return;

    itg_path folder = folder_of(document);
    document->recovery = itg_new(itg_recovery);
    document->recovery->path = itg_path_join(folder.text, itg_id_print(itg_fresh_id(document)).text);

    itg_map index_by_node = {0};
    itg_file_list names = itg_folder_list(folder.text);
    itg_each (name, &names) {
        itg_path path = itg_path_join(folder.text, *name);
        itg_file_lock lock = itg_file_try_lock(path.text);
        if (lock.held)
            offer_file(document, path.text, &index_by_node);
        itg_file_unlock(&lock);
    }
    itg_file_list_free(&names);
    itg_map_free(&index_by_node);

    itg_each (patch, &document->recovery->offered)
        itg_source_open(&document->source, itg_store_text(itg_document_store(document), patch->file), false, NULL);
    if (itg_document_recoverable(document) == 0)
        itg_document_discard_recovery(document);
    itg_recovery_restart(document);
}

static bool is_news(const itg_document *document, const itg_patch *patch) {
    const itg_sheet *sheet = itg_source_find(&document->source, patch->file);
    return !itg_json_equal(patch->before, patch->after) &&
           (!sheet || !itg_json_equal(itg_sheet_stored(sheet, patch->id), patch->after));
}

int itg_document_recoverable(const itg_document *document) {
    int count = 0;
    for (int i = 0; document->recovery && i < document->recovery->offered.count; i++)
        count += is_news(document, &document->recovery->offered.items[i]);
    return count;
}

itg_path itg_document_recoverable_level(const itg_document *document) {
    for (int i = document->recovery ? document->recovery->offered.count - 1 : -1; i >= 0; i--) {
        const itg_patch *patch = &document->recovery->offered.items[i];
        const char *path = itg_store_text(itg_document_store(document), patch->file);
        if (itg_kind_of_file(path) == ITG_SECTOR && is_news(document, patch))
            return itg_level_of_sector(path);
    }
    return (itg_path){0};
}

void itg_document_discard_recovery(itg_document *document) {
    if (!document->recovery)
        return;
    itg_each (path, &document->recovery->orphans)
        itg_file_remove(*path, NULL);
    forget_offer(document->recovery);
}

/* The file may have changed since the crash, so each edit is merged into it rather than put over it. */
static json_t *with_edits(const itg_sheet *sheet, const itg_patches *edits) {
    json_t *present = itg_sheet_file(sheet);
    itg_sheet *edited = itg_sheet_new(sheet->path, present);
    int conflicts = 0;
    itg_each (edit, edits) {
        if (edit->file == sheet->path) {
            json_t *merged = itg_merge(edit->before, edit->after, itg_sheet_stored(edited, edit->id), &conflicts);
            itg_sheet_store(edited, edit->id, merged);
            json_decref(merged);
        }
    }
    itg_become(&present, itg_sheet_file(edited));
    itg_sheet_free(edited);
    return present;
}

static bool recover_file(itg_document *document, itg_blob file, itg_error *error) {
    const char *path = itg_store_text(itg_document_store(document), file);
    itg_sheet *sheet = itg_source_open(&document->source, path, false, error);
    json_t *wanted = sheet ? with_edits(sheet, &document->recovery->offered) : NULL;
    bool may_go = itg_kind_of_file(path) != ITG_SETTINGS && itg_kind_of_file(path) != ITG_LEVEL;
    bool ok = sheet && (wanted ? itg_source_accepts(&document->source, path, wanted, error)
                               : may_go || itg_fail(error, "%s: the game has no such file", path));
    if (ok)
        itg_adopt(document, sheet, wanted);
    json_decref(wanted);
    return ok;
}

/* A file fails until the new prefabs that it uses are there, so those that fail get another turn. */
static bool recover_files(itg_document *document, itg_ids *files, itg_error *error) {
    for (int waiting = files->count + 1; files->count > 0 && files->count < waiting;) {
        waiting = files->count;
        for (int i = files->count - 1; i >= 0; i--)
            if (recover_file(document, files->items[i], error))
                itg_remove(files, i);
    }
    return files->count == 0;
}

bool itg_document_recover(itg_document *document, itg_error *error) {
    if (!document->recovery)
        return true;

    itg_map seen = {0};
    itg_each (patch, &document->recovery->offered)
        itg_map_put(&seen, patch->file);
    itg_ids files = itg_sorted_keys(&seen);
    itg_document_begin(document, "Recover");
    bool ok = itg_conclude(document, recover_files(document, &files, error));
    if (ok)
        itg_document_discard_recovery(document);
    itg_array_free(&files);
    itg_map_free(&seen);
    return ok;
}
