/* An LDtk project, read and checked. Lengths are pixels, with y down. Texts and JSON last as long as the project. */
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"
#include "integral/math.h"

enum { ITG_LDTK_MOST_VALUES = 4095 }; /* the highest in an IntGrid */

typedef struct {
    int uid;
    const char *name;
    const char *image; /* as the project spells it; NULL for LDtk's own icons, which have no file */
    int grid, padding, spacing, columns, rows;
    const json_t *tags, *notes; /* "enumTags" and "customData" */
} itg_ldtk_tileset;

typedef struct {
    int value;
    const char *name;
    itg_color color;
} itg_ldtk_value;

typedef struct {
    int uid;
    const char *name;
    int grid;
    itg_vec2 parallax, tile_pivot;
    bool parallax_scales, holds_entities;
    ITG_ARRAY(itg_ldtk_value) values; /* of an IntGrid */
} itg_ldtk_layer_kind;

typedef struct {
    int x, y, id;
    uint32_t flips; /* ITG_FLIP_X and ITG_FLIP_Y */
    float alpha;
} itg_ldtk_tile;

typedef struct {
    const char *name, *iid;          /* before LDtk 1.0 there is no iid */
    itg_vec2 position, pivot, size;  /* the position is the pivot's */
    const itg_ldtk_tileset *tileset; /* of its picture, or NULL */
    itg_rect source;
    const json_t *fields, *tags;
} itg_ldtk_entity;

typedef struct {
    const itg_ldtk_layer_kind *kind;
    const itg_ldtk_tileset *tileset;
    int grid, columns, rows;
    itg_vec2 offset;
    float opacity;
    bool visible;
    ITG_ARRAY(itg_ldtk_tile) tiles; /* in the order that they are drawn */
    ITG_ARRAY(int) cells;           /* an IntGrid's values, row by row; 0 is empty */
    ITG_ARRAY(itg_ldtk_entity) entities;
} itg_ldtk_layer;

typedef struct {
    int uid;
    const char *name, *world; /* "" in a project of one world */
    int depth;
    itg_rect area; /* in its world */
    itg_color color;
    const char *backdrop; /* an image, or NULL */
    itg_rect backdrop_source, backdrop_area;
    const json_t *fields;
    ITG_ARRAY(itg_ldtk_layer) layers; /* from the back */
} itg_ldtk_level;

typedef struct {
    const char *path;
    int default_grid;
    ITG_ARRAY(itg_ldtk_tileset) tilesets;
    ITG_ARRAY(itg_ldtk_layer_kind) layer_kinds;
    ITG_ARRAY(itg_ldtk_level) levels;
    json_t *files; /* a list: the project's, and then those of any separate levels */
} itg_ldtk_project;

/* Free the project whether or not this succeeds. */
bool itg_ldtk_read(const char *path, itg_ldtk_project *project, itg_error *error);
void itg_ldtk_free(itg_ldtk_project *project);

/* Where a file that the project names is. */
itg_path itg_ldtk_locate(const itg_ldtk_project *project, const char *name);
/* Reads "#rrggbb". */
bool itg_ldtk_parse_color(const char *text, itg_color *color);
