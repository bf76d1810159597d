/* Merges a bundle into a game.
 *
 * levels/NAME/import.json records what the last import made, and is the base against which the editor's changes and
 * the map's are told apart:
 *
 *     {"format": 1, "source": "cave.tmx", "solid": [LAYER, ...], "files": {PATH: HASH, ...},
 *      "tilesets": {PATH: TILESET, ...}, "level": LEVEL.JSON, "nodes": {ID: DESCRIPTION, ...},
 *      "placing": {"feet": [X, Y], "limits": [X, Y, WIDTH, HEIGHT]}}
 *
 * A model's record is models/NAME/import.json. It adds "prefab": {ID: DESCRIPTION, ...}, its "feet" have a Z and
 * come with a "heading" in degrees to the left of -Z, and it may have no level at all.
 *
 * The hero and its cameras are the game's own, so they are not among the nodes; they move when "placing" changes. */
#pragma once

#include "tools/import/import.h"

/* The place in a game that an import goes to. */
typedef struct {
    const char *folder, *source;
    itg_import_options options;
    itg_registry *registry;
    itg_library *library;
    itg_document *document;

    itg_path level, art_folder;
    json_t *record; /* NULL the first time */
    bool is_model;
    bool had_level, has_level; /* before this import, and after it */
    ITG_ARRAY(const char *) solid;
    itg_conversion conversion; /* points into the site */
} itg_site;

/* Opens the game and chooses the level. Close the site whether or not this succeeds; a zeroed one may be closed too. */
bool itg_site_open(itg_site *site, const char *folder, const char *source, bool is_model, itg_import_options options,
                   itg_error *error);
void itg_site_close(itg_site *site);

/* Writes every file or none. */
bool itg_install(itg_site *site, const itg_bundle *bundle, itg_error *error);

/* ---- Its steps ---- */

itg_path itg_record_path(const char *name, bool is_model);
/* Descriptions as the editor would save them, so that its first save changes nothing. Errors name `file`. */
json_t *itg_site_tidy(const itg_site *site, const char *file, const json_t *nodes, itg_error *error);
/* One of the game's own files, of at most that format. */
json_t *itg_site_load(const itg_site *site, const char *path, int format, itg_error *error);
void itg_stage_json(itg_transaction *save, const char *path, void print(itg_buffer *, const json_t *),
                    const json_t *file);

/* The level as it is on disk; empty before the first import. */
typedef struct {
    json_t *index;   /* level.json */
    json_t *sectors; /* their files, without the nodes, by name */
    json_t *nodes;   /* of them all, by id */
    json_t *homes;   /* each one's sector, by id */
} itg_level_files;

/* Close it whether or not this succeeds. */
bool itg_level_files_open(const itg_site *site, itg_level_files *level, itg_error *error);
void itg_level_files_close(itg_level_files *level);
/* Stages the level with `nodes` in place of its own. */
bool itg_level_files_stage(const itg_site *site, itg_level_files *level, const itg_bundle *bundle, const json_t *nodes,
                           itg_transaction *save, int *conflicts, itg_error *error);

/* Joins the editor's changes to the last import's nodes with the map's. Where both changed one thing, the map's stands
 * and *conflicts grows. Each argument holds descriptions by id, and `last` may be NULL. */
json_t *itg_merge_nodes(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts);
/* The same for the fields of two tile maps, cell by cell. */
json_t *itg_merge_tilemaps(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts);

/* Stages the bundle's files, notes them in `record`, and stages the removal of those that are no longer wanted. The
 * level must be staged already, since a file that it still names is kept. */
bool itg_install_files(const itg_site *site, const itg_bundle *bundle, itg_transaction *save, json_t *record,
                       int *conflicts, itg_error *error);

/* Stages a model's prefab, and notes it in `record`. */
bool itg_install_prefab(const itg_site *site, const itg_bundle *bundle, itg_transaction *save, json_t *record,
                        int *conflicts, itg_error *error);

/* Gives `nodes` a copy of the start level's hero, cameras and screen nodes, unless the level has a hero already, and
 * moves them to `placing`. */
bool itg_install_hero(const itg_site *site, const json_t *placing, json_t *nodes, itg_error *error);

/* The record's "placing". With no start in the bundle, it looks for ground in `map`, a World that holds the bundle. */
json_t *itg_find_placing(const itg_site *site, const itg_bundle *bundle, const itg_world *map);
