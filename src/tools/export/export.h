/* From a game's folder to one that can be handed to players: a prebuilt player, the game's pack, and licences. */
#pragma once

#include "core/base/log.h"
#include "integral/error.h"

typedef struct itg_export_target itg_export_target;

/* The error lists the names that there are. */
const itg_export_target *itg_export_target_find(const char *name, itg_error *error);

typedef struct {
    const char *folder, *out;
    const itg_export_target *target;
    bool editor;
    itg_log *log; /* gets warnings */
    FILE *unused; /* gets a line for each file that is left out as unused, or is NULL */
} itg_export_def;

typedef struct {
    const char *entry; /* the file in `out` that players open */
    int packed, unused;
    int64_t size;
} itg_export_summary;

/* Whether there is a player to export, and `out` may be written: it is new, empty or an earlier export. */
bool itg_export_possible(const itg_export_def *def, itg_error *error);
/* The game should have been checked. A failure leaves `out` as it was. Of an earlier export's folder, only the files
 * that it wrote are replaced. */
bool itg_export(const itg_export_def *def, itg_export_summary *summary, itg_error *error);
