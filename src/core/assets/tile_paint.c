#include "core/assets/tile_paint.h"

#include "core/base/map.h"

#include <stdlib.h>

itg_cell_box itg_cell_box_between(itg_cell_place a, itg_cell_place b) {
    return (itg_cell_box){{itg_mini(a.x, b.x), itg_mini(a.y, b.y)}, {itg_maxi(a.x, b.x), itg_maxi(a.y, b.y)}};
}

void itg_cells_on_line(itg_cell_place from, itg_cell_place to, itg_cell_places *out) {
    int64_t width = abs(to.x - from.x), height = abs(to.y - from.y);
    itg_cell_place at = from;
    itg_push(out, at);
    for (int64_t across = 0, up = 0; across < width || up < height;) {
        if ((2 * across + 1) * height < (2 * up + 1) * width) {
            across++;
            at.x += ITG_COMPARE(to.x, from.x);
        } else {
            up++;
            at.y += ITG_COMPARE(to.y, from.y);
        }
        itg_push(out, at);
    }
}

void itg_cells_in_box(itg_cell_box box, itg_cell_places *out) {
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int x = box.min.x; x <= box.max.x; x++)
            itg_push(out, (itg_cell_place){x, y});
}

bool itg_cell_box_holds(itg_cell_box box, itg_cell_place place) {
    return place.x >= box.min.x && place.x <= box.max.x && place.y >= box.min.y && place.y <= box.max.y;
}

bool itg_cells_like(const itg_tile_grid *grid, itg_tile_layout layout, itg_cell_place seed, itg_cell_box limit,
                    itg_cell_places *out) {
    if (!itg_cell_box_holds(limit, seed))
        return false;

    itg_cell wanted = itg_tile_grid_cell(grid, seed.x, seed.y);
    itg_map seen = {0};
    bool enclosed = true;
    int sides = itg_cell_corners(layout, 0, 0).count;
    itg_map_put(&seen, itg_cell_key(seed.x, seed.y))->number = 1;
    itg_push(out, seed);
    for (int i = out->count - 1; i < out->count; i++) {
        for (int side = 0; side < sides; side++) {
            itg_cell_place next = itg_cell_beyond(layout, out->items[i].x, out->items[i].y, side);
            if (itg_tile_grid_cell(grid, next.x, next.y) != wanted)
                continue;
            if (!itg_cell_box_holds(limit, next))
                enclosed = false;
            else if (itg_map_put(&seen, itg_cell_key(next.x, next.y))->number++ == 0)
                itg_push(out, next);
        }
    }
    itg_map_free(&seen);
    return enclosed;
}

void itg_pattern_pick(itg_tile_pattern *pattern, const itg_tile_grid *grid, itg_cell_box box) {
    pattern->width = box.max.x - box.min.x + 1;
    pattern->height = box.max.y - box.min.y + 1;
    pattern->cells.count = 0;
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int x = box.min.x; x <= box.max.x; x++)
            itg_push(&pattern->cells, itg_tile_grid_cell(grid, x, y));
}

static itg_cell with_flips(itg_cell cell, uint32_t flips) {
    return cell ? itg_cell_of(itg_cell_tileset(cell), itg_cell_tile(cell), flips) : 0;
}

void itg_pattern_flip(itg_tile_pattern *pattern, uint32_t flip) {
    itg_tile_pattern old = *pattern;
    *pattern = (itg_tile_pattern){old.width, old.height};
    for (int y = 0; y < old.height; y++) {
        for (int x = 0; x < old.width; x++) {
            int column = flip == ITG_FLIP_X ? old.width - 1 - x : x, row = flip == ITG_FLIP_Y ? old.height - 1 - y : y;
            itg_cell cell = old.cells.items[row * old.width + column];
            itg_push(&pattern->cells, with_flips(cell, itg_cell_flips(cell) ^ flip));
        }
    }
    itg_array_free(&old.cells);
}

/* A quarter turn is the diagonal flip and then the one along X, and the diagonal one swaps those made before it. */
static uint32_t turned(uint32_t flips) {
    return (flips & ITG_FLIP_DIAGONAL ? 0 : ITG_FLIP_DIAGONAL) | (flips & ITG_FLIP_Y ? 0 : ITG_FLIP_X) |
           (flips & ITG_FLIP_X ? ITG_FLIP_Y : 0);
}

void itg_pattern_turn(itg_tile_pattern *pattern) {
    itg_tile_pattern old = *pattern;
    *pattern = (itg_tile_pattern){old.height, old.width};
    for (int y = 0; y < pattern->height; y++) {
        for (int x = 0; x < pattern->width; x++) {
            itg_cell cell = old.cells.items[x * old.width + old.width - 1 - y];
            itg_push(&pattern->cells, with_flips(cell, turned(itg_cell_flips(cell))));
        }
    }
    itg_array_free(&old.cells);
}

static int wrapped(int value, int period) {
    return (value % period + period) % period;
}

void itg_paint_pattern(const itg_tile_pattern *pattern, itg_cell_place origin, const itg_cell_places *places,
                       itg_cell_changes *out) {
    itg_each (place, places) {
        int column = wrapped(place->x - origin.x, pattern->width), row = wrapped(place->y - origin.y, pattern->height);
        itg_cell cell = pattern->cells.items[row * pattern->width + column];
        if (cell)
            itg_push(out, (itg_cell_change){place->x, place->y, cell});
    }
}
