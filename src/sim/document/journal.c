#include "sim/document/journal.h"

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
