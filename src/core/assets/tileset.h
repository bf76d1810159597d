/* A tileset, from a file named NAME.tileset.json. Paths are relative to the game. Lengths are the art's pixels, from
 * its top left with y down.
 *
 *     {"format": 1,
 *      "pixels_per_metre": [16, 16],                  the size of a cell; `tile_size` unless given
 *      "offset": [0, 0],                              moves every tile as it is drawn
 *      "fit": "none",                                 or "stretch" each tile over a cell, or "contain" it in one
 *      "image": "art/cave.png", "tile_size": [16, 16], "columns": 8, "count": 64, "margin": 0, "spacing": 0,
 *      "terrains": [{"name": "rock", "color": [0.5, 0.5, 0.5]}],
 *      "class": "", "properties": {},
 *      "tiles": [{"id": 3,
 *                 "image": "art/tree.png", "source": [0, 0, 32, 48],
 *                 "collision": [[[0, 16], [16, 0], [16, 16]]],    simple outlines
 *                 "one_way": true,
 *                 "frames": [[3, 0.1], [4, 0.25]],                a tile's id, and its seconds
 *                 "terrain": [1, 1, 0, 0, 0, 0, 0, 1], "probability": 1,
 *                 "class": "spike", "properties": {"damage": 2}}]}
 *
 * The line that begins with `image` describes an atlas, whose tiles have the ids from 0 to count - 1. A collection
 * leaves it out, and gives each tile an `image` and a `source`. A pair may be written as one number.
 * A tile stands with its bottom left corner at its cell's, whatever its size. */
#pragma once

#include "core/assets/library.h"
#include "core/base/json.h"
#include "integral/math.h"

#define ITG_TILESET_SUFFIX ".tileset.json"

typedef struct {
    itg_vec3 *points; /* in the tile's pixels */
    uint32_t (*triangles)[3];
    int count; /* of points; there are two fewer triangles */
} itg_tile_outline;

typedef struct {
    int tile;
    double seconds;
} itg_tile_frame;

typedef struct {
    int id;
    const char *image;
    itg_rect source;
    itg_tile_outline *outlines;
    itg_tile_frame *frames;
    int outline_count, frame_count;
    bool one_way;
    /* Its sides and corners, clockwise from the top side: each a terrain counted from 1, or 0. */
    uint8_t terrain[8];
    float probability;        /* its weight among tiles of the same terrain */
    const char *class_name;   /* "" for none */
    const json_t *properties; /* an object, or NULL */
} itg_tile;

typedef struct {
    const char *name;
    itg_color color;
} itg_terrain;

typedef enum { ITG_FIT_NONE, ITG_FIT_STRETCH, ITG_FIT_CONTAIN } itg_tile_fit;

typedef struct {
    itg_vec2 pixels_per_metre, offset;
    itg_tile_fit fit;
    int columns;     /* of an atlas, or 0 */
    itg_tile *tiles; /* by id */
    itg_terrain *terrains;
    int tile_count, terrain_count;
    itg_vec2 largest; /* the greatest width and the greatest height of its tiles, once fitted */
    bool animated;    /* some tile has frames */
    json_t *file;
} itg_tileset;

/* The tileset in a version of a file. It lasts as long as that blob. Errors begin with `path`. */
const itg_tileset *itg_tileset_from(itg_store *store, itg_blob version, const char *path, itg_error *error);
/* The latest version, for the View. A tick uses itg_world_tileset. */
const itg_tileset *itg_tileset_latest(itg_library *library, const char *path, itg_error *error);

/* Appends a file as the editor and the importers write it. */
void itg_print_tileset(itg_buffer *out, const json_t *file);

/* NULL if it has none with that id. */
const itg_tile *itg_tileset_tile(const itg_tileset *tileset, int id);
/* The tile that stands for an animated one at a time in seconds; any other tile itself. */
const itg_tile *itg_tile_shown(const itg_tileset *tileset, const itg_tile *tile, double time);

/* What a tile covers under a cell's flips, in metres from the cell's bottom left corner. */
itg_rect itg_tile_box(const itg_tileset *tileset, const itg_tile *tile, uint32_t flips);
/* From a tile's pixels to metres from its cell's bottom left corner, Y up, under a cell's flips. It places the art and
 * the outlines alike, and may mirror. */
itg_affine itg_tile_placement(const itg_tileset *tileset, const itg_tile *tile, uint32_t flips);
/* The same for any art: from `pixels` of it to a rectangle, in a space whose y is up unless `box.height` is negative.
 */
itg_affine itg_art_placement(itg_vec2 pixels, itg_rect box, uint32_t flips);
