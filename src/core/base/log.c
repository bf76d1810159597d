#include "core/base/log.h"

#include "core/base/hash.h"

#include <stdarg.h>

enum { MOST_ENTRIES = 2000, LONGEST_ENTRY = 4096 };

static void add(itg_log *log, itg_severity severity, const char *text) {
    log->warnings += severity == ITG_WARNING;
    log->problems += severity == ITG_PROBLEM;
    if (log->entries.count > 0 && strcmp(itg_last(&log->entries).text, text) == 0) {
        itg_last(&log->entries).repeats++;
        return;
    }

    if (log->echo && severity != ITG_NOTE)
        fprintf(log->echo, "%s: %s\n", severity == ITG_WARNING ? "warning" : "error", text);
    if (log->entries.count == MOST_ENTRIES) {
        itg_free(log->entries.items[0].text);
        itg_remove(&log->entries, 0);
    }
    itg_push(&log->entries, (itg_log_entry){severity, itg_copy_text(text)});
}

void itg_log_add(itg_log *log, itg_severity severity, const char *format, ...) {
    char text[LONGEST_ENTRY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (log)
        add(log, severity, text);
}

void itg_log_once(itg_log *log, itg_severity severity, const char *format, ...) {
    char text[LONGEST_ENTRY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (log && itg_map_put(&log->said, itg_hash(text, strlen(text), 0) | 1)->number++ == 0)
        add(log, severity, text);
}

void itg_log_clear(itg_log *log) {
    itg_each (entry, &log->entries)
        itg_free(entry->text);
    itg_array_free(&log->entries);
    itg_map_free(&log->said);
}
