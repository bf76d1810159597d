/* A level's sector files, opened as one set of nodes and shared out again. A node lives in the file of its top node. */
#include "sim/document/files.h"
#include "sim/document/merge.h"
#include "sim/document/rewrite.h"
#include "sim/document/sheet.h"
#include "tools/import/install.h"

static bool open_sector(const itg_site *site, itg_level_files *level, const char *name, itg_error *error) {
    json_t *file = itg_site_load(site, itg_sector_path(site->level.text, name).text, ITG_NODES_FORMAT, error), *node;
    if (!file)
        return false;

    const char *id;
    json_object_foreach (json_object_get(file, "nodes"), id, node) {
        json_object_set(level->nodes, id, node);
        json_object_set_new(level->homes, id, json_string(name));
    }
    json_object_set_new(level->sectors, name, itg_file_head(file));
    json_decref(file);
    return true;
}

bool itg_level_files_open(const itg_site *site, itg_level_files *level, itg_error *error) {
    *level = (itg_level_files){NULL, json_object(), json_object(), json_object()};
    if (!site->had_level)
        return true;

    itg_path path = itg_level_path(site->level.text);
    level->index = itg_site_load(site, path.text, ITG_LEVEL_FORMAT, error);
    itg_atlas *atlas = level->index ? itg_atlas_read(level->index, error) : NULL;
    if (!atlas)
        return level->index && itg_fail_in(error, "%s", path.text);

    bool ok = true;
    itg_each (sector, &atlas->sectors)
        ok = ok && open_sector(site, level, itg_sector_name(atlas, sector), error);
    itg_atlas_free(atlas);
    return ok;
}

void itg_level_files_close(itg_level_files *level) {
    json_decref(level->index);
    json_decref(level->sectors);
    json_decref(level->nodes);
    json_decref(level->homes);
}

static const char *home_of(const itg_level_files *level, const itg_bundle *bundle, const json_t *nodes,
                           const char *id) {
    for (int depth = 0; depth < ITG_MAX_DEPTH; depth++) {
        const char *parent = json_string_value(json_object_get(json_object_get(nodes, id), "parent"));
        if (parent && json_object_get(nodes, parent))
            id = parent;
        else
            break;
    }
    const json_t *home =
        json_object_get(bundle->homes, id) ? json_object_get(bundle->homes, id) : json_object_get(level->homes, id);
    return home ? json_string_value(home) : ITG_FIRST_SECTOR;
}

static json_t *nodes_of(json_t *sectors, const char *name) {
    if (!json_object_get(sectors, name))
        json_object_set_new(sectors, name, itg_new_sector());
    return json_object_get(json_object_get(sectors, name), "nodes");
}

static bool is_listed(const itg_atlas *atlas, const char *name) {
    return itg_atlas_find(atlas, itg_name(name));
}

/* A sector that the map has dropped goes, unless something was added to it: then it is always loaded. */
static void stage_sectors(const itg_site *site, json_t *sectors, const itg_atlas *atlas, json_t *index,
                          itg_transaction *save) {
    itg_each (sector, &atlas->sectors)
        nodes_of(sectors, itg_sector_name(atlas, sector));

    const char *name;
    json_t *file;
    json_object_foreach (sectors, name, file) {
        itg_path path = itg_sector_path(site->level.text, name);
        if (!is_listed(atlas, name) && json_object_size(json_object_get(file, "nodes")) == 0) {
            itg_transaction_remove(save, path.text);
            continue;
        }
        if (!is_listed(atlas, name))
            itg_list_sector(index, "main", name, ITG_AABB_EMPTY);
        itg_stage_json(save, path.text, itg_print_nodes, file);
    }
}

bool itg_level_files_stage(const itg_site *site, itg_level_files *level, const itg_bundle *bundle, const json_t *nodes,
                           itg_transaction *save, int *conflicts, itg_error *error) {
    const char *id;
    json_t *node;
    json_object_foreach ((json_t *)nodes, id, node)
        json_object_set(nodes_of(level->sectors, home_of(level, bundle, nodes, id)), id, node);

    json_t *merged = itg_merge(json_object_get(site->record, "level"), bundle->index, level->index, conflicts),
           *index = json_deep_copy(merged);
    itg_path path = itg_level_path(site->level.text);
    itg_atlas *atlas = itg_atlas_read(index, error);
    if (atlas) {
        stage_sectors(site, level->sectors, atlas, index, save);
        itg_stage_json(save, path.text, itg_print_level, index);
        itg_atlas_free(atlas);
    }
    json_decref(index);
    json_decref(merged);
    return atlas || itg_fail_in(error, "%s", path.text);
}
