/* Where a tile map's cells appear, and changing them with what the palette has in hand. */
#pragma once

#include "tools/editor/tiles/palette.h"

/* With NULL for `map`, these are about the one that a stroke would make. */
itg_cell_place itg_cell_at_pixel(const itg_editor *editor, const itg_piece *map, itg_vec2 pixel);
/* From the map's own space to pixels, near a cell. */
itg_affine itg_map_to_pixels(const itg_editor *editor, const itg_piece *map, itg_cell_place near);
itg_tile_layout itg_map_layout(const itg_piece *map);
const itg_tile_grid *itg_map_grid(const itg_editor *editor, const itg_piece *map);

/* Within an open step: paints or erases the places, with a copy of the pattern at `origin`. Makes a map if the level
 * has none, and adds to its tilesets any that it lacks. */
bool itg_paint_cells(itg_editor *editor, const itg_cell_places *places, itg_cell_place origin, bool erase,
                     itg_error *error);
/* The cells that a fill from `seed` covers: if they have no end, as far as the view reaches. */
void itg_cells_to_fill(itg_editor *editor, itg_cell_place seed, itg_cell_places *places);
/* Takes a block of the map in hand. False if it is empty. */
bool itg_pick_cells(itg_editor *editor, itg_cell_box box);

/* The most cells that a gesture reaches from where it began, each way. */
enum { ITG_STROKE_REACH = 256 };
