/* What the editor knows of a game's files by their kind, and what it does to them. No widgets. */
#pragma once

#include "core/assets/image.h"
#include "tools/editor/editor.h"

typedef struct {
    const char *name; /* as a field's `asset` has it */
    const char *icon;
    const char *home;      /* the folder that one from outside is copied to; NULL if it needs an importer */
    const char *component; /* what shows it in a level, and by which field; NULL for nothing */
    const char *field;
    bool is_text;
} itg_asset_kind;

/* By the path alone. There is a kind for every file. */
const itg_asset_kind *itg_asset_kind_of(const char *path);
bool itg_asset_is(const char *path, const char *kind);
bool itg_is_asset_kind(const char *name);

/* Where one of the game's files is on disk. Empty for a game with no folder. */
itg_path itg_editor_locate(const itg_editor *editor, const char *path);

/* False for any file but an image that can be read. */
bool itg_editor_measure_image(const itg_editor *editor, const char *path, int *width, int *height);

/* Adds a node that shows the asset at a pixel. Returns 0, and says why, if there is no such node. */
itg_id itg_editor_place_asset(itg_editor *editor, const char *path, itg_vec2 pixel);
/* Brings in a file from anywhere, and never writes over one of the game's. `result` is the file that it became, or
 * empty if there is no single one. */
bool itg_editor_import(itg_editor *editor, const char *source, itg_path *result, itg_error *error);
bool itg_editor_set_sampling(itg_editor *editor, const char *image, itg_sampling sampling, itg_error *error);
/* Writes scripts/NAME.lua, or tools/NAME.lua, from a template. */
bool itg_editor_create_script(itg_editor *editor, const char *name, bool tool, itg_path *result, itg_error *error);
