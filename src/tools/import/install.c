#include "tools/import/install.h"

#include "core/base/text.h"
#include "runtime/api/standard.h"
#include "sim/document/files.h"

enum { RECORD_FORMAT = 1 };

itg_path itg_record_path(const char *name, bool is_model) {
    itg_path home = is_model ? itg_path_join("models", name) : itg_path_folder(itg_level_path(name).text);
    return itg_path_join(home.text, "import.json");
}

static bool has_file(const itg_site *site, const char *path) {
    return itg_is_file(itg_path_join(site->folder, path).text);
}

json_t *itg_site_load(const itg_site *site, const char *path, int format, itg_error *error) {
    itg_path whole = itg_path_join(site->folder, path);
    itg_buffer text = {0};
    json_t *file = itg_file_read(whole.text, &text, error)
                       ? itg_json_parse_format(whole.text, text.items, (size_t)text.count, format, error)
                       : NULL;
    itg_array_free(&text);
    return file;
}

static bool is_taken(const itg_site *site, const char *name) {
    if (has_file(site, itg_record_path(name, site->is_model).text))
        return false;
    return has_file(site, itg_level_path(name).text) ||
           (site->is_model && (has_file(site, itg_imported_prefab(name).text) ||
                               itg_is_folder(itg_path_join(site->folder, itg_path_join("models", name).text).text)));
}

/* That name, unless something of that name was made by hand: an import never touches such a thing. */
static itg_path choose_level(const itg_site *site, const char *name) {
    itg_path level = itg_path_join("", name);
    for (int copy = 2; is_taken(site, level.text); copy++)
        snprintf(level.text, sizeof level.text, "%s-%d", name, copy);
    return level;
}

static bool open_record(itg_site *site, itg_error *error) {
    itg_path path = itg_record_path(site->level.text, site->is_model);
    bool level_exists = has_file(site, itg_level_path(site->level.text).text);
    if (site->is_model ? has_file(site, path.text) : level_exists) {
        site->record = itg_site_load(site, path.text, RECORD_FORMAT, error);
        if (!site->record)
            return false;
    }

    /* A model whose level was deleted, or that never had one, gets one only to start in. */
    site->had_level = level_exists && (!site->is_model || json_object_get(site->record, "level"));
    site->has_level =
        !site->is_model || site->had_level || site->options.start || (!site->record && !site->options.prefab_only);
    for (int i = 0; !site->had_level && i < 3; i++)
        json_object_del(site->record, (const char *const[]){"level", "nodes", "placing"}[i]);
    if (site->has_level && level_exists && !site->had_level)
        return itg_fail(error, "%s: the level '%s' was made by hand; choose another name with --level", site->source,
                        site->level.text);
    return true;
}

static void choose_solid_layers(itg_site *site) {
    for (int i = 0; i < site->options.solid_count; i++)
        itg_push(&site->solid, site->options.solid[i]);

    const json_t *last = json_object_get(site->record, "solid");
    for (size_t i = 0; site->options.solid_count == 0 && i < json_array_size(last); i++)
        if (json_is_string(json_array_get(last, i)))
            itg_push(&site->solid, json_string_value(json_array_get(last, i)));
}

bool itg_site_open(itg_site *site, const char *folder, const char *source, bool is_model, itg_import_options options,
                   itg_error *error) {
    *site = (itg_site){folder, source, options, .is_model = is_model};
    if (!itg_prepare_game_folder(folder, error))
        return false;

    site->registry = itg_standard_registry();
    site->library = itg_library_new(folder, options.log);
    site->document = itg_document_open(site->registry, site->library, error);
    if (!site->document)
        return false;

    site->level =
        choose_level(site, itg_safe_file_name(options.level ? options.level : itg_path_stem(source).text).text);
    site->art_folder = itg_path_join(is_model ? "models" : "imported", site->level.text);
    if (!open_record(site, error))
        return false;

    choose_solid_layers(site);
    site->conversion = (itg_conversion){
        .level = site->level.text,
        .folder = site->art_folder.text,
        .solid = site->solid.items,
        .solid_count = site->solid.count,
        .solid_may_be_stale = options.solid_count == 0,
        .solid_unless_told =
            site->record ? json_is_true(json_object_get(site->record, "solid_unless_told")) : options.prefab_only,
        .log = options.log};
    return true;
}

void itg_site_close(itg_site *site) {
    json_decref(site->record);
    itg_array_free(&site->solid);
    if (site->document)
        itg_document_free(site->document);
    if (site->library)
        itg_library_free(site->library);
    if (site->registry)
        itg_registry_free(site->registry);
}

void itg_stage_json(itg_transaction *save, const char *path, void print(itg_buffer *, const json_t *),
                    const json_t *file) {
    itg_buffer text = {0};
    print(&text, file);
    itg_transaction_write(save, path, text.items, (size_t)text.count);
    itg_array_free(&text);
}

static void print_record(itg_buffer *out, const json_t *record) {
    itg_json_print_file(out, record, 2);
}

json_t *itg_site_tidy(const itg_site *site, const char *file, const json_t *nodes, itg_error *error) {
    itg_store *store = itg_library_store(site->library);
    itg_log unknown_keys = {0};
    json_t *tidy = json_object(), *node;
    const char *id;
    json_object_foreach ((json_t *)nodes, id, node) {
        if (!itg_description_check(site->registry, store, node, (itg_leniency){&unknown_keys, id}, error)) {
            itg_error_prefix(error, "%s: node %s", file, id);
            json_decref(tidy);
            tidy = NULL;
            break;
        }
        json_object_set_new(tidy, id, itg_description_tidy(site->registry, store, node));
    }
    itg_log_clear(&unknown_keys);
    return tidy;
}

static json_t *new_record(const itg_site *site) {
    json_t *record = json_object();
    itg_put_whole(record, "format", RECORD_FORMAT);
    itg_put_text(record, "source", itg_safe_file_name(itg_path_name(site->source)).text);

    json_t *solid = itg_put_list(record, "solid");
    itg_each (name, &site->solid)
        json_array_append_new(solid, json_string(*name));
    if (site->is_model && site->conversion.solid_unless_told)
        itg_put_flag(record, "solid_unless_told", true);
    return record;
}

typedef struct {
    itg_transaction save;
    json_t *fresh, *placing;
    int conflicts;
} installation;

static bool stage_level(const itg_site *site, const itg_bundle *bundle, installation *work, itg_error *error) {
    itg_path file = itg_sector_path(site->level.text, ITG_FIRST_SECTOR);
    work->fresh = itg_site_tidy(site, file.text, bundle->nodes, error);
    itg_level_files level = {0};
    bool ok = work->fresh && itg_level_files_open(site, &level, error) &&
              (!site->had_level || itg_document_open_level(site->document, site->level.text, error));

    json_t *nodes =
        ok ? itg_merge_nodes(json_object_get(site->record, "nodes"), level.nodes, work->fresh, &work->conflicts) : NULL;
    json_t *tidy =
        ok && itg_install_hero(site, work->placing, nodes, error) ? itg_site_tidy(site, file.text, nodes, error) : NULL;
    ok = tidy && itg_level_files_stage(site, &level, bundle, tidy, &work->save, &work->conflicts, error);
    json_decref(tidy);
    json_decref(nodes);
    itg_level_files_close(&level);
    return ok;
}

static bool stage_start(const itg_site *site, itg_transaction *save, itg_error *error) {
    json_t *settings = itg_site_load(site, ITG_SETTINGS_FILE, ITG_SETTINGS_FORMAT, error);
    if (!settings)
        return false;

    json_object_set_new(settings, "start", json_string(site->level.text));
    itg_stage_json(save, ITG_SETTINGS_FILE, itg_print_settings, settings);
    json_decref(settings);
    return true;
}

bool itg_install(itg_site *site, const itg_bundle *bundle, itg_error *error) {
    itg_engine *map = itg_bundle_open(bundle, error);
    if (!map)
        return itg_fail_in(error, "%s", site->source);

    installation work = {.placing = site->has_level ? itg_find_placing(site, bundle, map->world) : NULL};
    itg_engine_close(map);

    json_t *record = new_record(site);
    bool ok = (!site->is_model || itg_install_prefab(site, bundle, &work.save, record, &work.conflicts, error)) &&
              (!site->has_level || stage_level(site, bundle, &work, error)) &&
              itg_install_files(site, bundle, &work.save, record, &work.conflicts, error) &&
              (!site->options.start || stage_start(site, &work.save, error));
    if (ok && site->has_level) {
        json_object_set(record, "level", bundle->index);
        json_object_set(record, "nodes", work.fresh);
        json_object_set(record, "placing", work.placing);
    }
    if (ok) {
        itg_stage_json(&work.save, itg_record_path(site->level.text, site->is_model).text, print_record, record);
        ok = itg_transaction_commit(&work.save, site->folder, error);
    }
    if (ok && work.conflicts > 0)
        itg_log_add(site->options.log, ITG_WARNING, "%s: the %s's changes replaced %d made in the game", site->source,
                    site->is_model ? "model" : "map", work.conflicts);

    json_decref(record);
    json_decref(work.fresh);
    json_decref(work.placing);
    itg_transaction_free(&work.save);
    return ok;
}
