/* Where a tile map's cells lie in its node's space, Y up.
 *
 * Whatever the layout, a cell just fits in a square metre, whose bottom left corner is the cell's origin. Its tile
 * stands on that origin. */
#pragma once

#include "core/assets/tileset.h"

typedef enum {
    ITG_ORTHOGONAL, /* squares */
    ITG_ISOMETRIC,  /* diamonds, with x running down to the right and y up to the right from the left tip of (0, 0) */
    ITG_STAGGERED,  /* diamonds, in rows or columns that interlock */
    ITG_HEXAGONAL,  /* the same with hexagons */
} itg_layout_kind;

/* Which rows lie half a cell further right, or which columns half a cell higher. */
typedef enum { ITG_ODD_ROWS, ITG_EVEN_ROWS, ITG_ODD_COLUMNS, ITG_EVEN_COLUMNS } itg_stagger;

/* Each ends in NULL. */
extern const char *const itg_layout_names[], *const itg_stagger_names[];

/* A zeroed one is orthogonal. */
typedef struct {
    itg_layout_kind kind;
    itg_stagger stagger;
    float hex_side; /* the length of a hexagon's two sides that run along an axis, from 0 to 1 */
} itg_tile_layout;

typedef struct {
    int x, y;
} itg_cell_place;

/* Both corners are inside it. */
typedef struct {
    itg_cell_place min, max;
} itg_cell_box;

static inline bool itg_is_staggered(itg_tile_layout layout) {
    return layout.kind >= ITG_STAGGERED;
}

itg_vec3 itg_cell_origin(itg_tile_layout layout, int x, int y);
/* Beyond the reach of a grid, it is a cell at the edge. */
itg_cell_place itg_cell_holding(itg_tile_layout layout, itg_vec2 point);

/* Counter-clockwise. */
typedef struct {
    itg_vec3 corners[6];
    int count;
} itg_cell_outline;

itg_cell_outline itg_cell_corners(itg_tile_layout layout, int x, int y);
/* The cell beyond the side that begins at one of those corners. */
itg_cell_place itg_cell_beyond(itg_tile_layout layout, int x, int y, int side);

/* Bounds that hold the origins of the cells, and cells that include all whose origins are in the bounds. Either may
 * have a cell to spare. */
itg_aabb itg_origins_of_cells(itg_tile_layout layout, itg_cell_box cells);
itg_cell_box itg_cells_with_origins(itg_tile_layout layout, itg_aabb origins);

/* Bounds that hold the cells themselves. */
itg_aabb itg_bounds_of_cells(itg_tile_layout layout, itg_cell_box cells);

/* itg_tile_placement for any layout. Among hexagons, a tile is mirrored and then turned clockwise about its middle: by
 * 60 degrees for ITG_FLIP_DIAGONAL, and by 120 for ITG_TURN_120. */
itg_affine itg_cell_placement(itg_tile_layout layout, const itg_tileset *tileset, const itg_tile *tile, uint32_t flips);
