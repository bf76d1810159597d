/* Brings other programs' files into games, in three steps that know nothing of each other:
 *
 *     read      a file becomes a plain model of its own format        tiled/read_*.c
 *     convert   the model becomes a bundle of our nodes and files     tiled/convert_*.c, bundle.h
 *     install   the bundle is merged into a game                      install.h
 *
 * A new format supplies the first two as an itg_importer, and is listed in import.c. */
#pragma once

#include "device/platform/platform.h"
#include "tools/import/bundle.h"

typedef struct {
    const char *kind;            /* as `integral inspect` prints it */
    const char *const *suffixes; /* of the files that it takes, ending in NULL */
    /* Adds what it finds to `facts`. */
    bool (*inspect)(const char *path, json_t *facts, itg_error *error);
    bool (*convert)(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error);
} itg_importer;

typedef struct {
    const char *level;        /* NULL for the file's own name */
    const char *const *solid; /* names of layers; with none, those of the last import */
    int solid_count;
    bool start;
    itg_log *log; /* for warnings, or NULL */
} itg_import_options;

typedef struct {
    itg_path level;
    bool again; /* the level was there from an earlier import */
    int nodes, files;
} itg_import_summary;

/* Makes or updates a level of the game in `folder`. On failure nothing on disk has changed. */
bool itg_import(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                itg_error *error);

/* What the importer reads in a file, or NULL. */
json_t *itg_inspect(const char *path, itg_error *error);

/* The file as its own program would draw it, by the engine's renderer. */
bool itg_import_picture(const char *path, itg_platform *platform, itg_log *log, itg_image *picture, itg_error *error);
