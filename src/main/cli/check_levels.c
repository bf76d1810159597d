/* Levels and prefabs put together, for what shows only then. A problem that was found in a file is not told again. */
#include "main/cli/check.h"
#include "sim/document/source.h"

static void check_instances(itg_checker *check, const itg_document *document) {
    itg_ids ids = {0};
    itg_document_descendants(document, 0, &ids);
    itg_each (id, &ids) {
        const itg_authored *node = itg_document_node(document, *id);
        for (int i = 0; node->instance && i < itg_type_count(check->registry); i++) {
            const itg_component_type *type = itg_type_at(check->registry, i);
            itg_check_assets_of(check, itg_store_text(check->store, node->file), type,
                                json_object_get(node->data, type->name));
        }
    }
    itg_array_free(&ids);
}

static bool is_explained(const itg_checker *check, const itg_error *error) {
    itg_each (path, &check->unloadable_files)
        if (strstr(error->message, *path))
            return true;
    return false;
}

static void report_unless_explained(itg_checker *check, const char *place, const itg_error *error) {
    if (!is_explained(check, error))
        itg_check_report_once(check, place, error);
}

/* A sector at a time, as a large world would not fit in memory. */
static void check_level(itg_checker *check, itg_document *document, const char *name) {
    itg_error error;
    if (!itg_document_enter_level(document, name, &error)) {
        report_unless_explained(check, "", &error);
        return;
    }

    const itg_atlas *atlas = itg_document_atlas(document);
    bool whole = true;
    itg_each (sector, &atlas->sectors) {
        itg_document_keep_open(document, NULL, 0);
        if (itg_document_open_sector(document, itg_sector_name(atlas, sector), &error)) {
            check_instances(check, document);
            itg_check_animated_sectors(document, check->world, &check->log);
        } else {
            report_unless_explained(check, "", &error);
            whole = false;
        }
    }
    if (whole)
        itg_check_doors(document, name, &check->log);
}

static bool was_told_within(const itg_checker *check, const itg_error *error) {
    itg_each (entry, &check->log.entries)
        if (strstr(entry->text, error->message))
            return true;
    return false;
}

void itg_check_prefabs(itg_checker *check, const itg_file_list *files) {
    itg_source source = {check->registry, check->library, &(itg_patches){0}};
    itg_each (path, files) {
        itg_error error;
        if (itg_kind_of_file(*path) == ITG_PREFAB && !itg_source_open(&source, *path, true, &error) &&
            !was_told_within(check, &error))
            report_unless_explained(check, "", &error);
    }
    itg_source_close(&source);
}

void itg_check_levels(itg_checker *check) {
    itg_document *document = itg_document_open(check->registry, check->library, NULL);
    if (!document)
        return;

    itg_file_list names = itg_level_names(check->folder);
    itg_each (name, &names)
        check_level(check, document, *name);
    itg_file_list_free(&names);

    const char *start = itg_store_text(check->store, itg_document_settings(document).start);
    itg_error error;
    if (!itg_document_enter_level(document, *start ? start : ITG_FIRST_LEVEL, &error))
        report_unless_explained(check, ITG_SETTINGS_FILE ": start", &error);
    itg_document_free(document);
}
