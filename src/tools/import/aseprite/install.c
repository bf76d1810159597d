/* Merges a sheet into a game. sprites/NAME/import.json holds what the last import made, as
 * {"format": 1, "nodes": {ID: DESCRIPTION, ...}, "clips": {PATH: CLIP, ...}}, so that what was added since, such as a
 * script on the prefab or an event in a clip, stays. */
#include "tools/import/install.h"
#include "core/assets/clip.h"
#include "runtime/api/standard.h"
#include "sim/document/files.h"
#include "sim/document/merge.h"
#include "tools/import/aseprite/sheet.h"

enum { RECORD_FORMAT = 1 };

typedef struct {
    itg_site site; /* only its folder, its name, its art's folder and its record */
    itg_path prefab, record;
    itg_bundle bundle;
    json_t *clips;
    int conflicts;
} installation;

static bool is_there(const installation *work, const char *path) {
    itg_path whole = itg_path_join(work->site.folder, path);
    return itg_is_file(whole.text) || itg_is_folder(whole.text);
}

/* The name that was asked for, unless something of that name was made by hand. */
static void choose_name(installation *work, const char *wanted) {
    itg_site *site = &work->site;
    site->level = itg_path_join("", wanted);
    for (int copy = 2;; copy++) {
        site->art_folder = itg_path_join("sprites", site->level.text);
        work->record = itg_path_join(site->art_folder.text, "import.json");
        snprintf(work->prefab.text, sizeof work->prefab.text, "prefabs/%s.json", site->level.text);
        if (is_there(work, work->record.text) ||
            (!is_there(work, work->prefab.text) && !is_there(work, site->art_folder.text)))
            return;
        snprintf(site->level.text, sizeof site->level.text, "%s-%d", wanted, copy);
    }
}

static void tidy_nodes(json_t *nodes) {
    itg_registry *registry = itg_standard_registry();
    itg_store *store = itg_store_new();
    const char *id;
    json_t *node;
    json_object_foreach (nodes, id, node)
        json_object_set_new(nodes, id, itg_description_tidy(registry, store, node));
    itg_store_free(store);
    itg_registry_free(registry);
}

static bool stage_prefab(installation *work, itg_error *error) {
    bool present = is_there(work, work->prefab.text);
    json_t *file = present ? itg_site_load(&work->site, work->prefab.text, ITG_NODES_FORMAT, error) : itg_new_prefab();
    if (!file)
        return false;

    const json_t *last = present ? json_object_get(work->site.record, "nodes") : NULL;
    tidy_nodes(work->bundle.nodes);
    json_object_set_new(file, "nodes",
                        itg_merge_nodes(last, json_object_get(file, "nodes"), work->bundle.nodes, &work->conflicts));
    itg_stage_json(&work->bundle.files, work->prefab.text, itg_print_nodes, file);
    json_decref(file);
    return true;
}

static bool stage_clips(installation *work, itg_error *error) {
    const json_t *made = json_object_get(work->site.record, "clips"), *clip;
    const char *path;
    json_object_foreach (work->clips, path, clip) {
        const json_t *last = json_object_get(made, path);
        json_t *edited = is_there(work, path) ? itg_site_load(&work->site, path, ITG_CLIP_FORMAT, error) : NULL;
        if (!edited && is_there(work, path))
            return false;

        json_t *merged = edited ? itg_merge(last, clip, edited, &work->conflicts) : json_incref((json_t *)clip);
        itg_stage_json(&work->bundle.files, path, itg_print_clip, merged);
        json_decref(merged);
        json_decref(edited);
    }
    return true;
}

static void print_record(itg_buffer *out, const json_t *record) {
    itg_json_print_file(out, record, 2);
}

static bool install(installation *work, const itg_sprite_sheet *sheet, itg_error *error) {
    itg_site *site = &work->site;
    if (!itg_prepare_game_folder(site->folder, error))
        return false;

    const char *asked = site->options.level;
    choose_name(work, itg_safe_file_name(asked ? asked : itg_path_stem(site->source).text).text);
    bool again = is_there(work, work->record.text);
    site->record = again ? itg_site_load(site, work->record.text, RECORD_FORMAT, error) : NULL;
    if (again && !site->record)
        return false;

    itg_conversion how = {.level = site->level.text, .folder = site->art_folder.text};
    if (!itg_convert_sheet(sheet, &how, &work->bundle, work->clips, error))
        return itg_fail_in(error, "%s", site->source);
    if (!stage_prefab(work, error) || !stage_clips(work, error))
        return false;

    json_t *record = json_pack("{sisOsO}", "format", RECORD_FORMAT, "nodes", work->bundle.nodes, "clips", work->clips);
    itg_stage_json(&work->bundle.files, work->record.text, print_record, record);
    json_decref(record);
    return itg_transaction_commit(&work->bundle.files, site->folder, error);
}

bool itg_install_sheet(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                       itg_error *error) {
    itg_sprite_sheet sheet;
    installation work = {{folder, path, options}, .bundle = itg_bundle_new(), .clips = json_object()};
    bool done = itg_sprite_sheet_read(&sheet, path, error) && install(&work, &sheet, error);
    if (done && (options.start || options.solid_count > 0))
        itg_log_add(options.log, ITG_WARNING, "%s: a sheet is no level, so --start and --solid do nothing", path);
    if (done && work.conflicts > 0)
        itg_log_add(options.log, ITG_WARNING, "%s: the sheet's changes replaced %d made in the game", path,
                    work.conflicts);
    if (done && summary)
        *summary =
            (itg_import_summary){work.site.level, work.site.record != NULL, (int)json_object_size(work.bundle.nodes),
                                 1 + (int)json_object_size(work.clips), .prefab = work.prefab};

    json_decref(work.site.record);
    json_decref(work.clips);
    itg_bundle_free(&work.bundle);
    itg_sprite_sheet_free(&sheet);
    return done;
}
