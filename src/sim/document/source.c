#include "sim/document/source.h"

#include "sim/document/gradual.h"

/* The share of preparing a sector that goes to parsing and checking its nodes. The rest is making its sheet. */
#define PARSING_SHARE 0.95f

typedef struct {
    json_t *json;
    /* Both sources open the same versions, and a large one is worth checking only once. Each is the last path under
     * which that check passed. */
    itg_blob laid_out, checked;
    itg_gradual reading;
    bool flawed; /* that reading met a node with an error or a warning */
} parsed_file;

static void *new_parsed(itg_bytes bytes, itg_error *error) {
    (void)bytes, (void)error;
    return itg_new(parsed_file);
}

static void free_parsed(void *parsed) {
    json_decref(((parsed_file *)parsed)->json);
    json_decref(((parsed_file *)parsed)->reading.file);
    itg_free(parsed);
}

static parsed_file *parsed_so_far(const itg_source *source, itg_blob version) {
    static const itg_derivation as_authored_file = {new_parsed, free_parsed};
    return (parsed_file *)itg_store_derive(itg_source_store(source), version, &as_authored_file, NULL);
}

static parsed_file *parse(const itg_source *source, const char *path, itg_blob version, itg_error *error) {
    static_assert(ITG_SETTINGS_FORMAT == ITG_NODES_FORMAT && ITG_LEVEL_FORMAT == ITG_NODES_FORMAT,
                  "once they differ, each needs a derivation of its own");
    parsed_file *parsed = parsed_so_far(source, version);
    itg_bytes bytes = itg_store_get(itg_source_store(source), version);
    if (!parsed->json)
        parsed->json = itg_gradual_done(&parsed->reading)
                           ? json_incref(parsed->reading.file)
                           : itg_json_parse_frozen(path, bytes.data, bytes.size, ITG_NODES_FORMAT, error);
    if (!parsed->json || (parsed->laid_out != itg_name(path) && !itg_check_layout(path, parsed->json, error)))
        return NULL;
    parsed->laid_out = itg_name(path);
    return parsed;
}

const json_t *itg_source_parse(const itg_source *source, const char *path, itg_blob version, itg_error *error) {
    const parsed_file *parsed = parse(source, path, version, error);
    return parsed ? parsed->json : NULL;
}

void itg_source_close(itg_source *source) {
    while (source->sheets.count > 0)
        itg_source_drop(source, itg_last(&source->sheets));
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

/* Prefabs of prefabs multiply, so a few small files could fill the memory. They are counted before any is expanded. */
static bool prefabs_fit(itg_source *source, const itg_sheet *sheet, const itg_ids *ids, itg_error *error) {
    enum { DEEPEST_PREFAB = 64, MOST_NODES_FROM_INNER_PREFABS = 100000 };
    const char *path = itg_store_text(itg_source_store(source), sheet->path);
    int depth = 0, most = itg_kind_of_file(path) == ITG_PREFAB ? MOST_NODES_FROM_INNER_PREFABS : ITG_MAX_SHEET_NODES;
    itg_each (other, &source->sheets)
        depth += (*other)->opening;
    if (depth > DEEPEST_PREFAB)
        return itg_fail(error, "%s: prefabs are nested more than %d deep", path, DEEPEST_PREFAB);

    int count = 0;
    itg_each (id, ids) {
        const json_t *stored = itg_sheet_stored(sheet, *id);
        if (!json_object_get(stored, "prefab"))
            continue;

        const itg_sheet *prefab = itg_open_prefab(source, sheet->path, stored, error);
        if (!prefab)
            return itg_fail_in(error, "%s: node %s", path, itg_id_print(*id).text);
        count += prefab->nodes.count;
        if (count > most)
            return itg_fail(error, "%s: its prefabs come to more than %d nodes", path, most);
    }
    return true;
}

static bool expand_all(itg_source *source, itg_sheet *sheet, itg_error *error) {
    itg_ids ids = itg_sorted_keys(&sheet->stored);
    sheet->opening = true;
    bool ok = prefabs_fit(source, sheet, &ids, error);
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

void itg_source_drop(itg_source *source, itg_sheet *sheet) {
    if (sheet->is_sector)
        itg_library_release(source->library, itg_store_text(itg_source_store(source), sheet->path));
    forget(source, sheet);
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
    bool faultless = parsed && itg_gradual_done(&parsed->reading) && !parsed->flawed;
    itg_push(&source->sheets, sheet);
    if (!expand_all(source, sheet, error) ||
        (!trusted && !itg_check_sheet(source, sheet, itg_store_text(store, base), faultless, error))) {
        forget(source, sheet);
        return NULL;
    }
    if (parsed)
        parsed->checked = sheet->path;
    sheet->is_sector = itg_kind_of_file(path) == ITG_SECTOR;
    if (sheet->is_sector)
        itg_library_hold(source->library, path);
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

static void parse_further(itg_source *source, itg_blob version, float share) {
    itg_store *store = itg_source_store(source);
    parsed_file *parsed = parsed_so_far(source, version);
    json_t *batch = parsed->json ? NULL : itg_gradual_read(&parsed->reading, itg_store_get(store, version), share);

    const char *id;
    const json_t *node;
    json_object_foreach (batch, id, node)
        parsed->flawed |=
            !json_object_get(node, "prefab") && !itg_description_check(source->registry, store, node, ITG_STRICT, NULL);
    json_decref(batch);
}

void itg_source_prepare(itg_source *source, const char *path, float share) {
    itg_blob version = itg_source_find(source, itg_name(path)) ? ITG_MISSING : itg_source_base(source, path, NULL);
    if (version == ITG_MISSING)
        return;
    parse_further(source, version, itg_min(share / PARSING_SHARE, 1));
    if (share >= 1)
        itg_source_open(source, path, false, NULL);
}

static bool is_edited(const itg_source *source, itg_blob file) {
    for (int i = 0; i < source->position; i++)
        if (source->journal->items[i].file == file && !source->journal->items[i].version)
            return true;
    return false;
}

/* Until it is edited it needs no sheet, which in a large world would outweigh the sectors that are loaded. */
itg_blob itg_source_atlas(itg_source *source, const char *level, itg_error *error) {
    itg_store *store = itg_source_store(source);
    itg_path path = itg_level_path(level);
    itg_blob version = itg_source_base(source, path.text, NULL);
    const itg_sheet *sheet =
        is_edited(source, itg_name(path.text)) ? itg_source_open(source, path.text, false, NULL) : NULL;
    if (sheet)
        version = sheet->head ? itg_store_put_json(store, sheet->head) : ITG_MISSING;

    if (version == ITG_MISSING)
        return itg_no_such_level(source->library, level, error);
    return itg_atlas_from(store, version, path.text, error) ? version : 0;
}

bool itg_source_accepts(itg_source *source, const char *path, const json_t *file, itg_error *error) {
    if (!itg_check_layout(path, file, error))
        return false;
    itg_sheet *trial = itg_sheet_new(itg_store_put_text(itg_source_store(source), path), file);
    bool ok = expand_all(source, trial, error) && itg_check_sheet(source, trial, NULL, false, error);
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
