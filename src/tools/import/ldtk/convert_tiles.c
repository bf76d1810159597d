/* A layer's tiles and its IntGrid as tile maps.
 *
 * LDtk stacks any number of tiles in a cell, each with its own alpha, and may nudge them off the grid. A tile map has
 * one tile a cell and one tint. So a tile's height is one more than that of the tiles it covers, each height and alpha
 * is a tile map of its own, and a tile off the grid is a sprite among them. */
#include "core/assets/tile_grid.h"
#include "core/base/hash.h"
#include "tools/import/ldtk/convert.h"

typedef ITG_ARRAY(itg_cell_change) cell_list;

typedef struct {
    int height;
    float alpha;
    cell_list cells;
} sheet_of_tiles;

typedef struct {
    ITG_ARRAY(sheet_of_tiles) sheets;
    itg_map sheet_by_look, height_by_cell;
} stack;

static json_t *add_tilemap(itg_ldtk_converter *converter, json_t *node, const char *tileset, int grid,
                           const cell_list *cells) {
    itg_buffer bytes = {0};
    if (!itg_tile_grid_build(NULL, cells->items, cells->count, &bytes, converter->error))
        return NULL;

    float scale = (float)grid / converter->pixels_per_metre;
    itg_put_vec3(node, "scale", itg_v3(scale, scale, 1));
    json_t *tilemap = itg_put_object(node, "tilemap");
    json_array_append_new(itg_put_list(tilemap, "tilesets"), json_string(tileset));
    json_object_set_new(tilemap, "tiles", itg_tile_grid_encode((itg_bytes){bytes.items, (size_t)bytes.count}));
    itg_put_number(tilemap, "depth", ITG_IMPORTED_DEPTH);
    itg_array_free(&bytes);
    return tilemap;
}

static int cell_at(int pixel, int grid) {
    return (pixel - (pixel < 0 ? grid - 1 : 0)) / grid;
}

/* Lays a tile on the up to four cells that it covers, and returns its height. */
static int lay(stack *tiles, int x, int y, int grid) {
    uint64_t keys[4];
    int height = 0;
    for (int i = 0; i < 4; i++) {
        keys[i] = itg_hash_pair((uint64_t)cell_at(x + i % 2 * (grid - 1), grid),
                                (uint64_t)cell_at(y + i / 2 * (grid - 1), grid)) |
                  1;
        height = itg_maxi(height, itg_map_number(&tiles->height_by_cell, keys[i], 0) + 1);
    }
    for (int i = 0; i < 4; i++)
        itg_map_put(&tiles->height_by_cell, keys[i])->number = height;
    return height;
}

static uint64_t look_of(int height, float alpha) {
    return (uint64_t)height << 16 | (uint64_t)rintf(alpha * 1000);
}

static sheet_of_tiles *sheet_for(stack *tiles, int height, float alpha) {
    itg_map_entry *known = itg_map_put(&tiles->sheet_by_look, look_of(height, alpha));
    if (known->number == 0) {
        itg_push(&tiles->sheets, (sheet_of_tiles){height, alpha});
        known->number = tiles->sheets.count;
    }
    return &tiles->sheets.items[known->number - 1];
}

static void add_loose_tile(itg_ldtk_converter *converter, const itg_ldtk_scope *scope, const char *tileset,
                           itg_ldtk_tile tile, int height) {
    uint64_t place = itg_hash_pair(itg_hash_pair((uint64_t)tile.x, (uint64_t)tile.y), (uint64_t)height);
    json_t *node = itg_bundle_add_node(converter->bundle, itg_ldtk_id(converter, scope->id, "tile", place), scope->id,
                                       height, "tile");
    itg_put_vec2(node, "position", itg_ldtk_in_metres(converter, itg_v2(tile.x, tile.y)));

    float size = (float)scope->layer->tileset->grid / converter->pixels_per_metre;
    json_t *sprite = itg_put_object(node, "sprite");
    itg_put_text(sprite, "tileset", tileset);
    itg_put_whole(sprite, "tile", tile.id);
    itg_put_vec2(sprite, "size", itg_v2(size, size));
    itg_put_vec2(sprite, "origin", itg_v2(0, 1));
    itg_put_flag(sprite, "flip_x", tile.flips & ITG_FLIP_X);
    itg_put_flag(sprite, "flip_y", tile.flips & ITG_FLIP_Y);
    itg_put_color(sprite, "tint", (itg_color){1, 1, 1, tile.alpha});
}

static stack stack_tiles(itg_ldtk_converter *converter, const itg_ldtk_scope *scope, const char *tileset) {
    const itg_ldtk_layer *layer = scope->layer;
    int grid = layer->tileset->grid;
    stack tiles = {0};
    itg_each (original, &layer->tiles) {
        /* A tile of another size than the layer's cells hangs from their pivot. */
        itg_ldtk_tile tile = *original;
        tile.x += (int)(layer->kind->tile_pivot.x * (float)(layer->grid - grid));
        tile.y += (int)(layer->kind->tile_pivot.y * (float)(layer->grid - grid));

        int height = lay(&tiles, tile.x, tile.y, grid);
        if (tile.x % grid != 0 || tile.y % grid != 0) {
            add_loose_tile(converter, scope, tileset, tile, height);
            continue;
        }
        cell_list *cells = &sheet_for(&tiles, height, tile.alpha)->cells;
        itg_push(cells, (itg_cell_change){tile.x / grid, -1 - tile.y / grid, itg_cell_of(0, tile.id, tile.flips)});
    }
    return tiles;
}

static bool add_sheet(itg_ldtk_converter *converter, const itg_ldtk_scope *scope, const char *tileset,
                      const sheet_of_tiles *sheet) {
    itg_id id = itg_ldtk_id(converter, scope->id, "tiles", look_of(sheet->height, sheet->alpha));
    json_t *node = itg_bundle_add_node(converter->bundle, id, scope->id, sheet->height, "tiles");
    json_t *tilemap = add_tilemap(converter, node, tileset, scope->layer->tileset->grid, &sheet->cells);
    if (!tilemap)
        return false;

    /* Where there is an IntGrid, that is what collides. */
    itg_put_flag(tilemap, "solid", scope->solid && scope->layer->cells.count == 0);
    itg_put_color(tilemap, "tint", (itg_color){1, 1, 1, sheet->alpha});
    return true;
}

bool itg_ldtk_convert_tiles(itg_ldtk_converter *converter, const itg_ldtk_scope *scope) {
    if (scope->layer->tiles.count == 0)
        return true;
    const char *tileset = itg_ldtk_tileset_file(converter, scope->layer->tileset);
    if (!tileset)
        return false;

    stack tiles = stack_tiles(converter, scope, tileset);
    bool ok = true;
    itg_each (sheet, &tiles.sheets) {
        ok = ok && add_sheet(converter, scope, tileset, sheet);
        itg_array_free(&sheet->cells);
    }
    itg_array_free(&tiles.sheets);
    itg_map_free(&tiles.sheet_by_look);
    itg_map_free(&tiles.height_by_cell);
    return ok;
}

/* One map, "values", has every cell. Another, "solid", has those that collide. */
static bool add_cells(itg_ldtk_converter *converter, const itg_ldtk_scope *scope, bool solid) {
    const itg_ldtk_layer *layer = scope->layer;
    cell_list cells = {0};
    for (int i = 0; i < layer->cells.count; i++) {
        int value = layer->cells.items[i];
        if (value > 0 && (!solid || scope->solid || scope->solid_values[value]))
            itg_push(&cells, (itg_cell_change){i % layer->columns, -1 - i / layer->columns, itg_cell_of(0, value, 0)});
    }
    if (cells.count == 0)
        return true;

    const char *name = solid ? "solid" : "values";
    json_t *node = itg_bundle_add_node(converter->bundle, itg_ldtk_id(converter, scope->id, name, 0), scope->id,
                                       solid ? -1 : -2, name);
    json_t *tilemap = add_tilemap(converter, node, itg_ldtk_values_file(converter, layer->kind), layer->grid, &cells);
    itg_array_free(&cells);
    if (!tilemap)
        return false;

    /* As in LDtk, the colours show only where no tiles are made from them. */
    itg_put_flag(tilemap, "visible", !solid && !layer->tileset);
    itg_put_flag(tilemap, "solid", solid);
    return true;
}

bool itg_ldtk_convert_cells(itg_ldtk_converter *converter, const itg_ldtk_scope *scope) {
    return add_cells(converter, scope, false) && add_cells(converter, scope, true);
}
