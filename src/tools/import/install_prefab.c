/* An imported model's prefab. What was changed in it since the last import stays, as it does in a level. */
#include "sim/document/files.h"
#include "tools/import/install.h"

bool itg_install_prefab(const itg_site *site, const itg_bundle *bundle, itg_transaction *save, json_t *record,
                        int *conflicts, itg_error *error) {
    itg_path path = itg_imported_prefab(site->level.text);
    bool present = itg_is_file(itg_path_join(site->folder, path.text).text);
    json_t *file = present ? itg_site_load(site, path.text, ITG_NODES_FORMAT, error) : itg_new_prefab();
    json_t *fresh = file ? itg_site_tidy(site, path.text, bundle->prefab, error) : NULL;
    const json_t *last = present ? json_object_get(site->record, "prefab") : NULL;
    json_t *merged = fresh ? itg_merge_nodes(last, json_object_get(file, "nodes"), fresh, conflicts) : NULL;
    json_t *tidy = merged ? itg_site_tidy(site, path.text, merged, error) : NULL;
    if (tidy) {
        json_object_set_new(file, "nodes", tidy);
        itg_stage_json(save, path.text, itg_print_nodes, file);
        json_object_set(record, "prefab", fresh);
    }
    json_decref(merged);
    json_decref(fresh);
    json_decref(file);
    return tidy != NULL;
}
