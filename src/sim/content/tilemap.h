/* `tilemap`: a grid of tiles, each cell one metre across in its node's space. */
#pragma once

#include "core/assets/tile_grid.h"
#include "core/assets/tileset.h"
#include "integral/component.h"

/* Which way tiles that overlap are laid: along each row, and then from row to row. */
typedef enum { ITG_RIGHT_DOWN, ITG_RIGHT_UP, ITG_LEFT_DOWN, ITG_LEFT_UP } itg_render_order;

typedef struct {
    itg_blob tilesets; /* paths, each ending in a NUL; a list in JSON */
    itg_blob tiles;    /* see core/assets/tile_grid.h */
    itg_blob shader;
    itg_color tint;
    int32_t render_order; /* itg_render_order */
    int32_t layout;       /* itg_layout_kind */
    int32_t stagger;      /* itg_stagger */
    float hex_side, depth;
    bool solid, visible, casts_shadow, unused;
} itg_tilemap;

extern const itg_component_type itg_tilemap_type;

static inline itg_tile_layout itg_tilemap_layout(const itg_tilemap *map) {
    return (itg_tile_layout){(itg_layout_kind)map->layout, (itg_stagger)map->stagger, map->hex_side};
}

/* The path of one of its tilesets, counted from 0, or NULL past the last. */
const char *itg_tilemap_tileset(const itg_store *store, const itg_tilemap *map, int index);
/* The version of a tileset that the tick sees. */
const itg_tileset *itg_world_tileset(const itg_world *world, const char *path, itg_error *error);

/* Zero for an empty cell, and for a node with no tile map. */
itg_cell itg_tilemap_cell(const itg_world *world, itg_node node, int x, int y);
/* Changes cells of a live tile map, so that its collision follows. An error changes nothing. */
bool itg_tilemap_paint(itg_world *world, itg_node node, const itg_cell_change *changes, int count, itg_error *error);

/* Its `draw` hook, and the bounds of what that can draw in the node's space. Both use the latest tilesets. */
void itg_tilemap_draw(const itg_world *world, itg_node node, itg_canvas *canvas);
itg_aabb itg_tilemap_bounds(const itg_world *world, const itg_tilemap *map);
