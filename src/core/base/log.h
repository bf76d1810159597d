/* What the engine has to tell the game's maker: kept for the editor, and echoed to a stream. */
#pragma once

#include "core/base/array.h"
#include "core/base/map.h"
#include "integral/error.h"

typedef enum { ITG_NOTE, ITG_WARNING, ITG_PROBLEM } itg_severity;

typedef struct {
    itg_severity severity;
    char *text;
    int repeats; /* how many more times it came in a row */
} itg_log_entry;

/* A zeroed one is empty and silent. */
typedef struct {
    ITG_ARRAY(itg_log_entry) entries; /* the latest, oldest first */
    FILE *echo;                       /* gets each new warning and problem */
    int warnings, problems;           /* ever */
    itg_map said;
} itg_log;

/* `log` may be NULL. */
void itg_log_add(itg_log *log, itg_severity severity, const char *format, ...) ITG_PRINTF(3);
/* For what would otherwise be said every frame: passes over a text that this function has had before. */
void itg_log_once(itg_log *log, itg_severity severity, const char *format, ...) ITG_PRINTF(3);
/* Empties the log, which stays usable. */
void itg_log_clear(itg_log *log);
