/* What the files that read a Tiled map share. All of them read Tiled's JSON form; tmx.c gives XML that form. */
#pragma once

#include "core/base/path.h"
#include "tools/import/tiled/map.h"
#include "tools/import/xml.h"

/* No position or length may be greater, in pixels: a float still holds each whole one. */
enum { ITG_TILED_FARTHEST = 1 << 24 };

typedef struct {
    const char *path;
    itg_tiled_object object;
    bool finished;
} itg_tiled_template;

typedef struct {
    itg_reading reading;
    itg_tiled_map *map;
    ITG_ARRAY(itg_tiled_template) templates;
    itg_map images;        /* from the hash of a path and a colour key, to an index */
    itg_map *sound_images; /* the hashes of files that are known to decode */
    int64_t cells, pixels; /* so far, for the limits */
} itg_tiled_reader;

itg_xml_fold itg_tmx_fold;

/* ---- read_values.c ---- */

/* Both last as long as the map. The first takes the reference. */
json_t *itg_tiled_keep(itg_tiled_reader *reader, json_t *value);
const char *itg_tiled_keep_text(itg_tiled_reader *reader, const char *text);

/* The file that a member names, relative to the entry's own. Complains if there is none. */
const char *itg_tiled_read_path(itg_tiled_reader *reader, const itg_entry *entry, const char *key);
/* Parses a file that must be of that type ("map", "tileset" or "template") and of a known version. */
itg_entry itg_tiled_open(itg_tiled_reader *reader, const char *path, const char *type);

itg_vec2 itg_tiled_read_pair(const itg_entry *entry, const char *x_key, const char *y_key, itg_vec2 otherwise);
itg_color itg_tiled_read_color(const itg_entry *entry, const char *key, itg_color otherwise);
/* Of an object or a tile, which Tiled has kept under two keys. */
const char *itg_tiled_read_class(const itg_entry *entry, const char *otherwise);

/* ---- read_properties.c ---- */

json_t *itg_tiled_read_properties(itg_tiled_reader *reader, const itg_entry *owner);
/* `own` over `inherited`, member by member. */
json_t *itg_tiled_inherit(itg_tiled_reader *reader, json_t *inherited, json_t *own);

/* ---- read_tilesets.c ---- */

/* The entry's image, or ITG_TILED_NONE if it has none. */
int itg_tiled_read_image(itg_tiled_reader *reader, const itg_entry *entry);
/* Takes a tileset or a reference to one, and returns its index. A template's is read only if the map lacks it. */
int itg_tiled_read_tileset(itg_tiled_reader *reader, const itg_entry *entry, bool for_template);
/* The cell for a global id, which counts from `first_gid` in that tileset; zero if there is no such tile. */
itg_tiled_cell itg_tiled_cell_from(const itg_tiled_tileset *tileset, uint32_t first_gid, uint32_t gid);
/* The same among the map's own tilesets. With zero for a tile that is not there comes the cause. */
itg_tiled_cell itg_tiled_find_cell(const itg_tiled_map *map, uint32_t gid, itg_error *cause);

/* ---- read_cells.c and read_objects.c ---- */

void itg_tiled_read_cells(itg_tiled_reader *reader, const itg_entry *entry, itg_tiled_layer *layer);
itg_tiled_objects itg_tiled_read_objects(itg_tiled_reader *reader, const itg_entry *group);
/* Takes objects from isometric ground, whose cells have that size and whose (0, 0) is at `top`, to pixels. */
void itg_tiled_project_objects(itg_tiled_objects *objects, itg_vec2 cell, itg_vec2 top);
