/* The layout and formats of a game's folder, for whatever writes one without a Document: templates and importers.
 *
 *     game.json                       settings
 *     levels/NAME/level.json          {"format": 1, "zones": {"main": {"sectors": {"main": {}}}}}; see atlas.h
 *     levels/NAME/sectors/SECTOR.json {"format": 1, "rooms": {"main": {}}, "nodes": {ID: DESCRIPTION, ...}}
 *     prefabs/NAME.json               {"format": 1, "nodes": {...}}, with one top node
 *     NAME.tileset.json               in any folder; see core/assets/tileset.h
 *     NAME.clip.json                  likewise; see core/assets/clip.h
 *     NAME.machine.json               likewise; see core/assets/state_machine.h
 *
 * A description in a file may also have "parent" (an id) and "order" (a number; siblings sort by it, then by id). */
#pragma once

#include "core/assets/library.h"
#include "core/scene/description.h"

#define ITG_SETTINGS_FILE "game.json"
#define ITG_FIRST_LEVEL "main" /* where a game starts if its settings do not say */
#define ITG_FIRST_SECTOR "main"

enum { ITG_SETTINGS_FORMAT = 1, ITG_LEVEL_FORMAT = 1, ITG_NODES_FORMAT = 1 };

/* Call before reading a game's files. It refuses a folder that holds no game, and finishes a save that was cut short.
 */
bool itg_prepare_game_folder(const char *folder, itg_error *error);

itg_path itg_level_path(const char *level);
itg_path itg_sector_path(const char *level, const char *sector);
/* The reverse: itg_name of the sector's name, or zero if the path is not that of one of the level's. */
itg_blob itg_sector_named_by(const char *level, const char *path);
/* The name of the level that a sector's file belongs to. */
itg_path itg_level_of_sector(const char *path);
/* The names of a game's levels, sorted. */
itg_file_list itg_level_names(const char *folder);

typedef enum {
    ITG_OTHER_FILE,
    ITG_SETTINGS,
    ITG_LEVEL,
    ITG_SECTOR,
    ITG_PREFAB,
    ITG_TILESET,
    ITG_CLIP,
    ITG_MACHINE
} itg_file_kind;
itg_file_kind itg_kind_of_file(const char *path);

/* A tileset, a clip or a state machine: edited whole through the Document, and read from the library like any asset. */
bool itg_is_edited_asset(const char *path);
/* One of those as the editor saves it: appended, or in the store, where NULL is ITG_MISSING. */
void itg_print_asset(itg_buffer *out, const char *path, const json_t *file);
itg_blob itg_asset_version(itg_store *store, const char *path, const json_t *file);
/* Whether a version of one can be read. */
bool itg_asset_is_valid(itg_store *store, const char *path, itg_blob version, itg_error *error);

/* Returns false, with an error that suggests the nearest level's name. */
bool itg_no_such_level(const itg_library *library, const char *level, itg_error *error);

/* A level of one zone with one sector, and that sector, of one room and no nodes. */
json_t *itg_new_level(void);
json_t *itg_new_sector(void);
json_t *itg_new_prefab(void);
/* A copy of a file with its nodes left out. */
json_t *itg_file_head(const json_t *file);

/* Each appends the file as the editor would save it. Nodes are sorted by id, and printed as they are given. */
void itg_print_settings(itg_buffer *out, const json_t *settings);
void itg_print_level(itg_buffer *out, const json_t *level);
void itg_print_nodes(itg_buffer *out, const json_t *file);
