/* What was authored as of one position in the journal: each file's first version, with the patches before that
 * position. The Document's source stands at the journal's end. A game has its own, as far along as its World has read.
 */
#pragma once

#include "sim/document/atlas.h"
#include "sim/document/files.h"
#include "sim/document/sheet.h"

typedef struct {
    const itg_registry *registry;
    itg_library *library;
    const itg_patches *journal;
    int position;
    ITG_ARRAY(itg_sheet *) sheets; /* those opened so far */
} itg_source;

void itg_source_close(itg_source *source);
static inline itg_store *itg_source_store(const itg_source *source) {
    return itg_library_store(source->library);
}

/* The sheet, if it is open. */
itg_sheet *itg_source_find(const itg_source *source, itg_blob path);
/* Opens it if need be. With `must_exist` false, a missing file gives a sheet with no head. Of several bad nodes, the
 * first is the error and the others go to the log. */
itg_sheet *itg_source_open(itg_source *source, const char *path, bool must_exist, itg_error *error);
/* Does some of the work of opening a sector, up to a share of it all. At 1 it is open, unless it is broken. */
void itg_source_prepare(itg_source *source, const char *path, float share);
/* Closes one sheet. Once no source has a sector open, its bytes go too, and it is no longer polled. */
void itg_source_drop(itg_source *source, itg_sheet *sheet);
/* A level's level.json as it now stands, for itg_atlas_from; or zero with an error. */
itg_blob itg_source_atlas(itg_source *source, const char *level, itg_error *error);
/* The version that the journal's patches to a file start from. */
itg_blob itg_source_base(const itg_source *source, const char *path, itg_error *error);
/* One version of an authored file as JSON, which lasts as long as the version. */
const json_t *itg_source_parse(const itg_source *source, const char *path, itg_blob version, itg_error *error);
/* Whether `file` would open under that path. */
bool itg_source_accepts(itg_source *source, const char *path, const json_t *file, itg_error *error);

/* Applies the next patch. Appends to `changes`, if given, what that does to the expanded nodes of open sheets. */
void itg_source_advance(itg_source *source, itg_patches *changes);
/* Forwards or backwards. It may close every sheet. */
void itg_source_move(itg_source *source, int position);

/* expand.c */

/* The id, in an instance, of a node of its prefab. */
itg_id itg_id_in_instance(const itg_sheet *prefab, itg_id instance, itg_id inner);
/* The reverse; or 0. */
itg_id itg_id_in_prefab(const itg_sheet *prefab, itg_id instance, itg_id id);
/* Opens the prefab that a description names, unless using it inside `user` would make a cycle. */
itg_sheet *itg_open_prefab(itg_source *source, itg_blob user, const json_t *description, itg_error *error);
/* Brings the expanded nodes in line with one stored node. Without its prefab, an instance stands for itself. */
bool itg_expand(itg_source *source, itg_sheet *sheet, itg_id id, itg_patches *changes, itg_error *error);
/* After a prefab has changed: expands again every instance that depends on it. */
void itg_expand_users(itg_source *source, const itg_sheet *prefab, itg_patches *changes);
/* A valid file as a sheet of its own, which the caller frees. */
itg_sheet *itg_expanded_sheet(itg_source *source, itg_blob path, const json_t *file);
/* Expands and strictly checks a description in a sheet of its own, which the caller frees. */
itg_sheet *itg_expand_alone(itg_source *source, itg_id id, const json_t *description, itg_error *error);

/* sheet_check.c: `text` is the file's, for line numbers, or NULL. With `faultless`, the descriptions of all but
 * instances are known to pass. */
bool itg_check_layout(const char *path, const json_t *file, itg_error *error);
bool itg_check_sheet(itg_source *source, itg_sheet *sheet, const char *text, bool faultless, itg_error *error);
