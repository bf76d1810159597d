/* The journal: every change to what is authored, in order. It only grows; undo appends the inverse. */
#pragma once

#include "sim/document/document.h"

/* Self-contained: it holds both sides whole. Values are shared with the neighbouring patches, so that is cheap. */
typedef struct {
    itg_blob file;
    itg_id id;              /* a node; or 0 for the rest of the file, which for game.json is all of it */
    json_t *before, *after; /* NULL where it does not exist */
    itg_blob version;       /* instead of those: the file's new bytes, for what the Document does not edit */
} itg_patch;

/* As a version, the empty blob, for which zero cannot stand. */
#define ITG_EMPTY_FILE ((itg_blob)2)

typedef ITG_ARRAY(itg_patch) itg_patches;

/* Appends it with new references to its values. */
void itg_patches_add(itg_patches *patches, itg_patch patch);
void itg_patches_truncate(itg_patches *patches, int count);
void itg_patches_free(itg_patches *patches);

static inline itg_patch itg_patch_inverse(itg_patch patch) {
    return (itg_patch){patch.file, patch.id, patch.after, patch.before};
}

/* Whether it gives new bytes to a file that is read as an asset: one that the Document does not edit, or one for
 * which itg_is_edited_asset holds. */
bool itg_patch_version(itg_store *store, itg_patch patch, itg_file_version *version);

const itg_patches *itg_document_journal(const itg_document *document);
