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
    bool posed; /* a model is measured with one clip applied, rather than at rest */
    int clip;
    float time;
    itg_log *log; /* for warnings, or NULL */
} itg_inspection;

typedef struct {
    const char *level;        /* NULL for the file's own name */
    const char *const *solid; /* names of layers; with none, those of the last import */
    int solid_count;
    bool start;
    bool prefab_only; /* a model gets no level of its own, unless it has one already */
    itg_log *log;     /* for warnings, or NULL */
} itg_import_options;

typedef struct {
    itg_path level;
    bool again; /* the level was there from an earlier import */
    int nodes, files;
    itg_path prefab; /* a model's or a sheet's; otherwise empty */
    itg_aabb extent; /* of that */
    bool has_level;
} itg_import_summary;

typedef struct {
    const char *kind;            /* as `integral inspect` prints it */
    const char *const *suffixes; /* of the files that it takes, ending in NULL */
    /* Adds what it finds to `facts`. */
    bool (*inspect)(const char *path, json_t *facts, itg_error *error);
    bool (*convert)(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error);
    /* An importer of models has this in place of `inspect`. */
    bool (*inspect_model)(const char *path, itg_inspection asked, json_t *facts, itg_error *error);
    /* Optional: takes a file by what is in it, whatever the suffixes say. */
    bool (*recognises)(const char *path);
    /* Optional: the whole of itg_import, for what makes no level. `convert` then serves only for pictures. */
    bool (*import)(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                   itg_error *error);
} itg_importer;

/* Makes or updates a level of the game in `folder`. On failure nothing on disk has changed. */
bool itg_import(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                itg_error *error);

/* What the importer reads in a file, or NULL. */
json_t *itg_inspect(const char *path, itg_error *error);
json_t *itg_inspect_with(const char *path, itg_inspection asked, itg_error *error);

/* A map as its own program would draw it, or a model framed and lit, by the engine's renderer. */
bool itg_import_picture(const char *path, itg_platform *platform, itg_log *log, itg_image *picture, itg_error *error);
