/* The cells of a tile map, with no bounds but what they fill. tile_layout.h says where each one lies.
 *
 * As JSON, each row is [X, Y, CELLS]: cells from (X, Y) rightwards, parted by spaces. Rows are written from the top
 * down, and one with a long gap is written as two; they may be read in any order.
 *
 *     {"rows": [[-2, 1, "4 5 . . 5h"],
 *               [-2, 0, "12 12 1:7vd 12 12"]]}
 *
 * A cell is "." when empty, or else a tile's id. Before it may come "N:", for the map's tileset N counted from 0, and
 * after it the flips "h", "v" and "d". The diagonal flip comes first and swaps x and y about the top left corner.
 * Among hexagons "d" is a turn of 60 degrees instead, and "t" one of 120. */
#pragma once

#include "core/assets/tile_layout.h"
#include "core/base/json.h"
#include "integral/draw.h"
#include "integral/store.h"

enum {
    ITG_CHUNK = 32, /* cells along a chunk's side */
    ITG_MAX_TILE_ID = (1 << 20) - 2,
    ITG_MAX_TILESETS = 256,
    ITG_MAX_CELL_COORDINATE = 1 << 22,
    ITG_MAX_CHUNKS = 1 << 16,
};

typedef uint32_t itg_cell; /* zero is empty */

/* A cell's flips are ITG_FLIP_X, ITG_FLIP_Y, ITG_FLIP_DIAGONAL and this, which only a hexagon heeds. */
enum { ITG_TURN_120 = 8 };

static inline itg_cell itg_cell_of(int tileset, int tile, uint32_t flips) {
    return flips << 28 | (uint32_t)tileset << 20 | (uint32_t)(tile + 1);
}
static inline int itg_cell_tileset(itg_cell cell) {
    return (int)(cell >> 20 & 0xff);
}
static inline int itg_cell_tile(itg_cell cell) {
    return (int)(cell & 0xfffff) - 1;
}
static inline uint32_t itg_cell_flips(itg_cell cell) {
    return cell >> 28;
}

typedef struct {
    int32_t x, y;                         /* its first cell is (x * ITG_CHUNK, y * ITG_CHUNK) */
    uint64_t hash;                        /* of its place and its cells */
    itg_cell cells[ITG_CHUNK][ITG_CHUNK]; /* [y][x] */
} itg_chunk;

/* A blob's bytes. Equal cells give equal bytes. */
typedef struct {
    int32_t min_x, min_y, max_x, max_y; /* of the filled cells, inclusive; max is below min when there are none */
    int32_t cell_count, chunk_count;
    uint32_t flips;        /* every flip that some cell has */
    int32_t tileset_count; /* one more than the highest that some cell has */
    itg_chunk chunks[];    /* by y and then x, none of them empty */
} itg_tile_grid;

/* Never NULL: the empty blob is the empty grid. */
const itg_tile_grid *itg_tile_grid_of(const itg_store *store, itg_blob blob);
itg_cell itg_tile_grid_cell(const itg_tile_grid *grid, int x, int y);
/* By a chunk's own x and y, or NULL. */
const itg_chunk *itg_tile_grid_chunk(const itg_tile_grid *grid, int x, int y);

/* The x or y of the chunk that holds a cell. */
static inline int itg_chunk_of(int cell) {
    return (cell - (cell & (ITG_CHUNK - 1))) / ITG_CHUNK;
}

static inline itg_cell_box itg_chunk_cells(const itg_chunk *chunk) {
    itg_cell_place first = {chunk->x * ITG_CHUNK, chunk->y * ITG_CHUNK};
    return (itg_cell_box){first, {first.x + ITG_CHUNK - 1, first.y + ITG_CHUNK - 1}};
}

static inline itg_cell_box itg_filled_cells(const itg_tile_grid *grid) {
    return (itg_cell_box){{grid->min_x, grid->min_y}, {grid->max_x, grid->max_y}};
}

typedef struct {
    int x, y;
    itg_cell cell;
} itg_cell_change;
typedef ITG_ARRAY(itg_cell_change) itg_cell_changes;

/* Appends to an empty buffer the bytes of `grid` (NULL for the empty one) with the changes made in order: none at all
 * if no cell is left. Refuses cells beyond the limits above. */
bool itg_tile_grid_build(const itg_tile_grid *grid, const itg_cell_change *changes, int count, itg_buffer *out,
                         itg_error *error);
/* The same from blob to blob. On an error `grid` is left as it was. */
bool itg_tile_grid_change(itg_store *store, itg_blob *grid, const itg_cell_change *changes, int count,
                          itg_error *error);

/* Between the JSON above and a blob's bytes. No bytes encode as null. */
bool itg_tile_grid_decode(const json_t *json, itg_buffer *out, itg_error *error);
json_t *itg_tile_grid_encode(itg_bytes bytes);
