/* Which versions of a game's files to read: the latest, as the View does, or those that a tick sees. */
#pragma once

#include "core/assets/library.h"

typedef struct {
    itg_library *library;
    itg_blob (*version)(const void *context, const char *path, itg_error *error); /* NULL for the latest */
    const void *context;
} itg_finder;

/* ITG_MISSING comes with an error. */
static inline itg_blob itg_find_file(itg_finder finder, const char *path, itg_error *error) {
    return finder.version ? finder.version(finder.context, path, error)
                          : itg_library_latest(finder.library, path, error);
}
