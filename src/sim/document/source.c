#include "sim/document/source.h"

typedef struct {
    json_t *json;
    /* Both sources open the same versions, and a large one is worth checking only once. Each is the last path under
     * which that check passed. */
    itg_blob laid_out, checked;
} parsed_file;

static void *parse_file(itg_bytes bytes, itg_error *error) {
    static_assert(ITG_SETTINGS_FORMAT == ITG_NODES_FORMAT, "once they differ, each needs a derivation of its own");
    json_t *json = itg_json_parse_format("", bytes.data, bytes.size, ITG_NODES_FORMAT, error);
    parsed_file *parsed = json ? itg_new(parsed_file) : NULL;
    if (parsed)
        parsed->json = json;
    return parsed;
}

static void free_parsed(void *parsed) {
    json_decref(((parsed_file *)parsed)->json);
    itg_free(parsed);
}

static parsed_file *parse(const itg_source *source, const char *path, itg_blob version, itg_error *error) {
    static const itg_derivation as_authored_file = {parse_file, free_parsed};
    itg_error cause;
    parsed_file *parsed = (parsed_file *)itg_store_derive(itg_source_store(source), version, &as_authored_file, &cause);
    if (!parsed)
        itg_error_set(error, "%s%s", path, cause.message);
    if (!parsed || (parsed->laid_out != itg_name(path) && !itg_check_layout(path, parsed->json, error)))
        return NULL;
    parsed->laid_out = itg_name(path);
    return parsed;
}

const json_t *itg_source_parse(const itg_source *source, const char *path, itg_blob version, itg_error *error) {
    const parsed_file *parsed = parse(source, path, version, error);
    return parsed ? parsed->json : NULL;
}

void itg_source_close(itg_source *source) {
    itg_each (sheet, &source->sheets)
        itg_sheet_free(*sheet);
    itg_array_free(&source->sheets);
}

itg_sheet *itg_source_find(const itg_source *source, itg_blob path) {
    itg_each (sheet, &source->sheets)
        if ((*sheet)->path == path)
            return *sheet;
    return NULL;
}

itg_blob itg_source_base(const itg_source *source, const char *path, itg_error *error) {
    itg_blob name = itg_name(path);
    for (int i = source->position - 1; i >= 0; i--)
        if (source->journal->items[i].file == name && source->journal->items[i].version)
            return source->journal->items[i].version;
    return itg_library_first(source->library, path, error);
}

/* Returns whether any patch concerned the sheet. */
static bool catch_up(const itg_source *source, itg_sheet *sheet) {
    bool patched = false;
    for (int i = 0; i < source->position; i++) {
        const itg_patch *patch = &source->journal->items[i];
        if (patch->file == sheet->path && !patch->version) {
            itg_sheet_store(sheet, patch->id, patch->after);
            patched = true;
        }
    }
    return patched;
}

static bool expand_all(itg_source *source, itg_sheet *sheet, itg_error *error) {
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    bool ok = true;
    sheet->opening = true;
    for (int i = 0; ok && i < ids.count; i++)
        ok = itg_expand(source, sheet, ids.items[i], NULL, error) ||
             itg_fail_in(error, "%s: node %s", itg_store_text(itg_source_store(source), sheet->path),
                         itg_id_print(ids.items[i]).text);
    sheet->opening = false;
    itg_array_free(&ids);
    return ok;
}

static void forget(itg_source *source, itg_sheet *sheet) {
    for (int i = source->sheets.count - 1; i >= 0; i--)
        if (source->sheets.items[i] == sheet)
            itg_remove(&source->sheets, i);
    itg_sheet_free(sheet);
}

static itg_sheet *load(itg_source *source, const char *path, itg_error *error) {
    itg_store *store = itg_source_store(source);
    itg_blob base = itg_source_base(source, path, NULL);
    parsed_file *parsed = base == ITG_MISSING ? NULL : parse(source, path, base, error);
    if (base != ITG_MISSING && !parsed)
        return NULL;

    itg_sheet *sheet =
        itg_sheet_new(itg_store_keep(store, itg_store_put_text(store, path)), parsed ? parsed->json : NULL);
    bool trusted = catch_up(source, sheet) || !parsed || parsed->checked == sheet->path;
    itg_push(&source->sheets, sheet);
    if (!expand_all(source, sheet, error) ||
        (!trusted && !itg_check_sheet(source, sheet, itg_store_text(store, base), error))) {
        forget(source, sheet);
        return NULL;
    }
    if (parsed)
        parsed->checked = sheet->path;
    return sheet;
}

itg_sheet *itg_source_open(itg_source *source, const char *path, bool must_exist, itg_error *error) {
    itg_sheet *sheet = itg_source_find(source, itg_name(path));
    if (!sheet)
        sheet = load(source, path, error);
    if (sheet && !sheet->head && must_exist) {
        itg_error_set(error, "%s: the game has no such file", path);
        itg_source_base(source, path, error); /* which may know better why */
        return NULL;
    }
    return sheet;
}

bool itg_source_accepts(itg_source *source, const char *path, const json_t *file, itg_error *error) {
    if (!itg_check_layout(path, file, error))
        return false;
    itg_sheet *trial = itg_sheet_new(itg_store_put_text(itg_source_store(source), path), file);
    bool ok = expand_all(source, trial, error) && itg_check_sheet(source, trial, NULL, error);
    itg_sheet_free(trial);
    return ok;
}

static void apply(itg_source *source, itg_patch patch, itg_patches *changes) {
    itg_sheet *sheet = itg_source_find(source, patch.file);
    if (!sheet)
        return;
    if (patch.version) {
        /* It starts from other bytes on each side of this patch, and other sheets may have been expanded from it. */
        itg_source_close(source);
        return;
    }

    itg_sheet_store(sheet, patch.id, patch.after);
    if (patch.id)
        itg_expand(source, sheet, patch.id, changes, NULL);
    itg_expand_users(source, sheet, changes);
}

void itg_source_advance(itg_source *source, itg_patches *changes) {
    apply(source, source->journal->items[source->position++], changes);
}

void itg_source_move(itg_source *source, int position) {
    while (source->position < position)
        itg_source_advance(source, NULL);
    while (source->position > position) {
        itg_patch patch = source->journal->items[--source->position];
        apply(source, patch.version ? patch : itg_patch_inverse(patch), NULL);
    }
}
