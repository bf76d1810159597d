/* What painting does to a tile grid. Nothing here changes one: each call appends the changes to make. */
#pragma once

#include "core/assets/tile_grid.h"
#include "core/assets/tileset.h"

typedef ITG_ARRAY(itg_cell_place) itg_cell_places;

itg_cell_box itg_cell_box_between(itg_cell_place a, itg_cell_place b);
bool itg_cell_box_holds(itg_cell_box box, itg_cell_place place);

/* ---- Where to paint ---- */

/* With both ends, and no diagonal steps: a wall that is drawn quickly has no gaps. */
void itg_cells_on_line(itg_cell_place from, itg_cell_place to, itg_cell_places *out);
void itg_cells_in_box(itg_cell_box box, itg_cell_places *out);
/* Those that are joined to `seed`, side to side and within `limit`, and hold what it does. Returns false if they would
 * go on past the limit. */
bool itg_cells_like(const itg_tile_grid *grid, itg_tile_layout layout, itg_cell_place seed, itg_cell_box limit,
                    itg_cell_places *out);

/* ---- Patterns: blocks of tiles to paint with. Their empty cells leave the grid as it is. ---- */

typedef struct {
    int width, height;
    ITG_ARRAY(itg_cell) cells; /* row by row from the bottom */
} itg_tile_pattern;

/* Replaces what the pattern held. */
void itg_pattern_pick(itg_tile_pattern *pattern, const itg_tile_grid *grid, itg_cell_box box);
/* Both move the cells and change their flips. `flip` is ITG_FLIP_X or ITG_FLIP_Y; the turn is a quarter, clockwise. */
void itg_pattern_flip(itg_tile_pattern *pattern, uint32_t flip);
void itg_pattern_turn(itg_tile_pattern *pattern);

/* Covers the places with copies of the pattern, one of which has its bottom left cell at `origin`. */
void itg_paint_pattern(const itg_tile_pattern *pattern, itg_cell_place origin, const itg_cell_places *places,
                       itg_cell_changes *out);

/* ---- Terrain (tile_terrain.c) ---- */

typedef struct {
    const itg_tileset *tileset;
    int tileset_index; /* in the map's list */
    int terrain;       /* counted from 1 */
} itg_terrain_paint;

/* Gives the places a terrain, or with `erase` empties them, and chooses for them and for their neighbours the tiles
 * whose marks fit best. False if no tile has that terrain.
 *
 * A terrain that borders on nothing fills just the places: a side is marked where the next cell has it too, and a
 * corner where all three do. One that has tiles shared with another terrain fills the places whole, and fades out in
 * their neighbours. */
bool itg_paint_terrain(const itg_tile_grid *grid, itg_terrain_paint paint, const itg_cell_places *places, bool erase,
                       itg_cell_changes *out);

/* The step towards each of a tile's eight marks, Y up. */
extern const itg_cell_place itg_terrain_steps[8];

/* Never zero, for an itg_map. */
static inline uint64_t itg_cell_key(int x, int y) {
    return (uint64_t)((uint32_t)y ^ 0x80000000u) << 32 | (uint32_t)x;
}
