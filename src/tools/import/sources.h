/* Where each imported model came from, so that the editor can import it again when it is exported again.
 * Paths belong to one machine, so they are kept out of the game's own files, in .integral/sources.json:
 *
 *     {"format": 1, "models": {NAME: {"source": PATH, "stamp": STAMP}}} */
#pragma once

#include "tools/import/import.h"

/* `stamp` is the source's from before it was read. A failure only means that it will not be watched. */
void itg_source_note(const char *folder, const char *name, const char *source, uint64_t stamp);

/* A zeroed one is ready. Free `seen` at the end. */
typedef struct {
    itg_map seen; /* each source's stamp at the last look, and the stamps that failed */
} itg_source_watch;

typedef enum { ITG_SOURCES_SAME, ITG_SOURCE_IMPORTED, ITG_SOURCE_FAILED } itg_source_news;

/* Imports one source that has changed, and has then stayed as it is since the last look: its exporter has finished.
 * A version that fails is not tried again. */
itg_source_news itg_sources_look(itg_source_watch *watch, const char *folder, itg_log *log, itg_import_summary *summary,
                                 itg_error *error);
