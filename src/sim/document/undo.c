/* Steps: commands grouped, undone and redone, with the selection around them. */
#include "sim/document/state.h"

static void free_step(itg_step *step) {
    itg_patches_free(&step->patches);
    json_decref(step->selection_before);
    json_decref(step->selection_after);
    *step = (itg_step){0};
}

static void drop_steps_from(itg_document *document, int count) {
    while (document->steps.count > count)
        free_step(&document->steps.items[--document->steps.count]);
}

void itg_free_steps(itg_document *document) {
    drop_steps_from(document, 0);
    free_step(&document->open);
    itg_each (mark, &document->marks)
        json_decref(mark->selection);
    itg_array_free(&document->steps);
    itg_array_free(&document->marks);
    json_decref(document->selection);
}

static void set_selection(itg_document *document, json_t *selection) {
    itg_become(&document->selection, selection);
    document->selection_revision++;
}

void itg_document_begin(itg_document *document, const char *label) {
    if (document->marks.count == 0) {
        snprintf(document->open.label, sizeof document->open.label, "%s", label);
        document->open.selection_before = json_incref(document->selection);
    }
    itg_push(&document->marks, (itg_step_mark){document->open.patches.count, json_incref(document->selection)});
}

void itg_put(itg_document *document, itg_sheet *sheet, itg_id id, json_t *value) {
    assert(document->marks.count > 0);
    json_t *before = itg_sheet_stored(sheet, id), *after = value ? itg_sharing(value, before) : NULL;
    if (after != before) {
        itg_patches_add(&document->open.patches, (itg_patch){sheet->path, id, before, after});
        itg_publish(document, itg_last(&document->open.patches));
    }
    json_decref(after);
    json_decref(value);
}

/* Patches that make, remove or move nodes depend on their order, so only those that alter fields may be joined. */
static bool only_alters(const itg_patch *patch) {
    return patch->before && patch->after && itg_parent_in(patch->before) == itg_parent_in(patch->after) &&
           itg_json_equal(json_object_get(patch->before, "prefab"), json_object_get(patch->after, "prefab"));
}

/* Leaves one patch of the many that a drag makes to each node, and none where it came back to its start. */
static void compact(itg_patches *patches) {
    itg_patches joined = {0};
    itg_map index_by_node = {0};
    itg_each (patch, patches) {
        uint64_t key = itg_hash_pair(patch->file, patch->id) | 1;
        int earlier = itg_map_number(&index_by_node, key, -1);
        if (earlier >= 0 && only_alters(patch)) {
            itg_become(&joined.items[earlier].after, json_incref(patch->after));
        } else {
            itg_map_put(&index_by_node, key)->number = only_alters(patch) ? joined.count : -1;
            itg_patches_add(&joined, *patch);
        }
    }

    itg_patches_free(patches);
    itg_each (patch, &joined)
        if (!itg_json_equal(patch->before, patch->after))
            itg_patches_add(patches, *patch);
    itg_patches_free(&joined);
    itg_map_free(&index_by_node);
}

/* Returns whether that was the outermost. */
static bool pop_mark(itg_document *document) {
    assert(document->marks.count > 0);
    json_decref(itg_last(&document->marks).selection);
    return --document->marks.count == 0;
}

void itg_document_end(itg_document *document) {
    if (!pop_mark(document))
        return;

    itg_step *step = &document->open;
    compact(&step->patches);
    if (step->patches.count == 0 && itg_json_equal(step->selection_before, document->selection)) {
        free_step(step);
        return;
    }

    step->selection_after = json_incref(document->selection);
    itg_recovery_append(document, step->patches.items, step->patches.count);
    drop_steps_from(document, document->steps_done++);
    itg_push(&document->steps, *step);
    *step = (itg_step){0};
}

void itg_end_for_good(itg_document *document) {
    if (pop_mark(document))
        free_step(&document->open);
}

void itg_document_cancel(itg_document *document) {
    itg_step_mark mark = itg_last(&document->marks);
    itg_patches *patches = &document->open.patches;
    for (int i = patches->count - 1; i >= mark.first_patch; i--)
        itg_publish(document, itg_patch_inverse(patches->items[i]));
    itg_patches_truncate(patches, mark.first_patch);
    set_selection(document, json_incref(mark.selection));
    itg_end_for_good(document);
}

bool itg_conclude(itg_document *document, bool ok) {
    if (ok)
        itg_document_end(document);
    else
        itg_document_cancel(document);
    return ok;
}

void itg_document_select(itg_document *document, const void *selection, size_t size) {
    itg_document_begin(document, "Select");
    set_selection(document, size > 0 ? json_stringn_nocheck(selection, size) : NULL);
    itg_document_end(document);
}

itg_bytes itg_document_selection(const itg_document *document) {
    return (itg_bytes){document->selection ? json_string_value(document->selection) : "",
                       json_string_length(document->selection)};
}

int itg_document_selection_revision(const itg_document *document) {
    return document->selection_revision;
}

static const itg_step *step_at(const itg_document *document, int index) {
    return document->marks.count == 0 && index >= 0 && index < document->steps.count ? &document->steps.items[index]
                                                                                     : NULL;
}

static void replay(itg_document *document, const itg_step *step, bool backwards) {
    int first = document->journal.count, count = step->patches.count;
    for (int i = 0; i < count; i++)
        itg_publish(document,
                    backwards ? itg_patch_inverse(step->patches.items[count - 1 - i]) : step->patches.items[i]);
    if (count > 0)
        itg_recovery_append(document, document->journal.items + first, count);
    set_selection(document, json_incref(backwards ? step->selection_before : step->selection_after));
    document->steps_done += backwards ? -1 : 1;
}

bool itg_document_undo(itg_document *document) {
    const itg_step *step = step_at(document, document->steps_done - 1);
    if (step)
        replay(document, step, true);
    return step != NULL;
}

bool itg_document_redo(itg_document *document) {
    const itg_step *step = step_at(document, document->steps_done);
    if (step)
        replay(document, step, false);
    return step != NULL;
}

const char *itg_document_undo_label(const itg_document *document) {
    const itg_step *step = step_at(document, document->steps_done - 1);
    return step ? step->label : NULL;
}

const char *itg_document_redo_label(const itg_document *document) {
    const itg_step *step = step_at(document, document->steps_done);
    return step ? step->label : NULL;
}
