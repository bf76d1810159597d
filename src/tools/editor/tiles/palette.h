/* What the tile tool and the Tiles panel share: the tileset on show, and what is in hand to paint with. */
#pragma once

#include "core/assets/tile_paint.h"
#include "tools/editor/panels/panels.h"

typedef enum { ITG_PAINT_TILES, ITG_ERASE_TILES, ITG_RECTANGLE_OF_TILES, ITG_FILL_TILES, ITG_PICK_TILES } itg_tile_mode;
typedef enum { ITG_PAINT_PAGE, ITG_TERRAIN_PAGE, ITG_COLLISION_PAGE } itg_palette_page;

typedef struct {
    itg_id map;       /* the one painted on, which stays when the selection moves to something else */
    int searched_at;  /* the stage's revision when it was last searched for one */
    itg_path tileset; /* on show; empty for none */
    itg_palette_page page;
    itg_cell_box chosen; /* columns and rows of the tileset, from its top left */

    itg_tile_mode mode;
    itg_tile_pattern pattern;
    json_t *pattern_tilesets; /* the paths that its cells count through */
    int terrain;              /* of the tileset on show, counted from 1: the one that is marked or painted */
    bool paints_terrain;      /* instead of the pattern */
} itg_palette;

extern const itg_drawer_panel itg_tiles_panel;

/* It follows the selection: a newly selected map brings its first tileset. */
itg_palette *itg_palette_of(itg_editor *editor);
/* The map to paint on, or NULL if a stroke would make one. */
const itg_piece *itg_palette_map(itg_editor *editor);
/* The list of a map's tilesets, borrowed; NULL for none. */
json_t *itg_map_tilesets(const itg_piece *map);

/* NULL if there is none, or it cannot be read. Good until the next frame. */
const itg_tileset *itg_palette_tileset(itg_editor *editor);
/* Puts a tileset on show, with its first tile in hand. */
void itg_palette_show(itg_editor *editor, const char *path);
/* Takes the chosen tiles in hand. */
void itg_palette_choose(itg_editor *editor, itg_cell_box chosen);
/* Replaces the file of the tileset on show, and takes the reference. A refusal is reported. */
bool itg_palette_write(itg_editor *editor, json_t *file);
/* Sets one key of every chosen tile to `value`, which it takes; NULL leaves the key out. */
void itg_palette_set_chosen(itg_editor *editor, const char *key, json_t *value);

/* The palette lays tiles out as their atlas does, or a collection's in rows. */
int itg_palette_columns(const itg_tileset *tileset);
/* NULL where there is none. */
const itg_tile *itg_palette_tile(const itg_tileset *tileset, itg_cell_place place);

/* ---- Parts of the panel ---- */

/* A tile's art, as large as fits in an area of the panel. Returns what it covers. (panel.c) */
itg_rect itg_paint_tile(itg_editor *editor, const itg_tile *tile, itg_rect area);

/* terrain_page.c */
void itg_show_terrain_list(itg_editor *editor, const itg_tileset *tileset);
void itg_show_terrain_page(itg_editor *editor, const itg_tileset *tileset);
void itg_paint_terrain_marks(const itg_tileset *tileset, const itg_tile *tile, itg_rect area);
/* While the button is down on a tile. `spot` runs from 0 to 1 across and down it. */
void itg_mark_terrain(itg_editor *editor, const itg_tile *tile, itg_vec2 spot, bool just_pressed);

/* collision_page.c */
void itg_show_collision_page(itg_editor *editor, const itg_tileset *tileset);
void itg_show_collision_editor(itg_editor *editor, const itg_tileset *tileset, float side);
void itg_paint_collision(const itg_tile *tile, itg_rect area);

/* Opens the dialog that makes a tileset of an image, which may be NULL. (new_tileset.c) */
void itg_ask_for_tileset(itg_editor *editor, const char *image);
