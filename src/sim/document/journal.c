#include "sim/document/journal.h"

#include "sim/document/files.h"

void itg_patches_add(itg_patches *patches, itg_patch patch) {
    json_incref(patch.before);
    json_incref(patch.after);
    itg_push(patches, patch);
}

void itg_patches_truncate(itg_patches *patches, int count) {
    for (; patches->count > count; patches->count--) {
        json_decref(itg_last(patches).before);
        json_decref(itg_last(patches).after);
    }
}

void itg_patches_free(itg_patches *patches) {
    itg_patches_truncate(patches, 0);
    itg_array_free(patches);
}

bool itg_patch_version(itg_store *store, itg_patch patch, itg_file_version *version) {
    const char *path = itg_store_text(store, patch.file);
    if (!patch.version && patch.id == 0 && itg_is_edited_asset(path))
        patch.version = patch.after ? itg_store_keep(store, itg_asset_version(store, path, patch.after)) : ITG_MISSING;
    *version = (itg_file_version){patch.file, patch.version == ITG_EMPTY_FILE ? 0 : patch.version};
    return patch.version != 0;
}
