/* What an importer makes of a file: the nodes of a level and the files that they name, in our formats, in memory. */
#pragma once

#include "core/assets/image.h"
#include "core/base/transaction.h"
#include "sim/game/engine.h"
#include "tools/import/fields.h"

typedef struct {
    const char *level;  /* names the top node, and seeds the ids */
    const char *folder; /* where in the game the files go */
    const char *const *solid;
    int solid_count;
    bool solid_may_be_stale; /* a name in `solid` that the file lacks is no error */
    bool art_only;           /* for a picture: no background, text, shapes or parallax */
    itg_log *log;
} itg_conversion;

typedef struct {
    json_t *nodes;         /* descriptions by id, each parent before its children */
    json_t *tilesets;      /* by path */
    itg_transaction files; /* the rest, as bytes */

    itg_rect bounds; /* what a camera should keep to, in metres; empty for no limit */
    itg_vec2 start;  /* where a hero's feet go */
    bool has_start;

    itg_vec2 pixels_per_metre;
    itg_rect picture; /* what a picture of it covers, in its pixels with y down */
} itg_bundle;

itg_bundle itg_bundle_new(void);
void itg_bundle_free(itg_bundle *bundle);

/* A path in `folder` that no file of the bundle has, in any letter case, and that every system can store. */
itg_path itg_bundle_free_path(const itg_bundle *bundle, const char *folder, const char *stem, const char *suffix);
/* `name` with whatever some system forbids in a file's name replaced. Never empty. */
itg_path itg_safe_file_name(const char *name);

/* An engine with no folder, whose World holds the bundle and nothing else. */
itg_engine *itg_bundle_open(const itg_bundle *bundle, itg_error *error);
