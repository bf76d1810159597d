/* Choosing tiles by the terrain at their sides and corners. */
#include "core/assets/tile_paint.h"
#include "core/base/hash.h"
#include "core/base/map.h"

#include <limits.h>

enum { MARKS = 8 };

const itg_cell_place itg_terrain_steps[MARKS] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

typedef struct {
    const itg_tile_grid *grid;
    itg_terrain_paint paint;
    ITG_ARRAY(const itg_tile *) candidates; /* the tiles that have the terrain */
    unsigned used;                          /* a bit for each mark that one of them has it at */
    bool blends;                            /* one of them has another terrain too */
    bool erase;
    itg_map painted;
} painter;

static bool has_terrain(const itg_tile *tile, int terrain) {
    return tile && memchr(tile->terrain, terrain, MARKS);
}

static void list_candidates(painter *p) {
    const itg_tileset *tileset = p->paint.tileset;
    for (const itg_tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        if (!has_terrain(tile, p->paint.terrain))
            continue;
        itg_push(&p->candidates, tile);
        for (int i = 0; i < MARKS; i++) {
            p->used |= (unsigned)(tile->terrain[i] == p->paint.terrain) << i;
            p->blends |= tile->terrain[i] && tile->terrain[i] != p->paint.terrain;
        }
    }
}

static const itg_tile *tile_at(const painter *p, int x, int y) {
    itg_cell cell = itg_tile_grid_cell(p->grid, x, y);
    return cell && itg_cell_tileset(cell) == p->paint.tileset_index
               ? itg_tileset_tile(p->paint.tileset, itg_cell_tile(cell))
               : NULL;
}

static bool is_painted(const painter *p, int x, int y) {
    return itg_map_find(&p->painted, itg_cell_key(x, y)) != NULL;
}

static bool is_filled(const painter *p, int x, int y) {
    return is_painted(p, x, y) ? !p->erase : has_terrain(tile_at(p, x, y), p->paint.terrain);
}

/* How many of the four cells that meet at a mark pass a test. At a side, each of the two counts twice. */
static int count_round(const painter *p, itg_cell_place at, int mark, bool (*test)(const painter *, int, int)) {
    itg_cell_place step = itg_terrain_steps[mark];
    return test(p, at.x, at.y) + test(p, at.x + step.x, at.y) + test(p, at.x, at.y + step.y) +
           test(p, at.x + step.x, at.y + step.y);
}

/* False for a cell that the terrain does not reach. */
static bool wanted_marks(const painter *p, itg_cell_place at, uint8_t marks[MARKS]) {
    const itg_tile *present = tile_at(p, at.x, at.y);
    uint8_t terrain = (uint8_t)p->paint.terrain;
    bool reached = false;
    for (int i = 0; i < MARKS; i++) {
        if (p->blends) {
            bool touched = (p->used >> i & 1) && count_round(p, at, i, is_painted) > 0;
            marks[i] = touched ? terrain : present ? present->terrain[i] : 0;
            reached |= touched;
        } else {
            marks[i] = count_round(p, at, i, is_filled) == 4 ? terrain : 0;
        }
    }
    if (!p->blends)
        return is_filled(p, at.x, at.y);

    /* A blend needs something to blend with, and must not replace a tile that is no terrain. */
    bool has_ground = present && memcmp(present->terrain, (uint8_t[MARKS]){0}, MARKS) != 0;
    return reached && !p->erase && (has_ground || is_painted(p, at.x, at.y));
}

/* A wrong side shows more than all the corners do, and the top, which is walked on, shows most. */
static int misfit(const painter *p, const itg_tile *tile, const uint8_t marks[MARKS]) {
    int sum = 0;
    for (int i = 0; i < MARKS; i++)
        if ((p->used >> i & 1) && tile->terrain[i] != marks[i])
            sum += i == 0 ? 10 : i % 2 == 0 ? 5 : 1;
    return sum;
}

/* Of those that fit equally well, one by its probability. A cell's luck depends on its place alone, so that painting
 * over it again changes nothing. */
static const itg_tile *best_tile(const painter *p, itg_cell_place at, const uint8_t marks[MARKS]) {
    itg_random luck = {itg_cell_key(at.x, at.y)};
    const itg_tile *best = NULL;
    int least = INT_MAX;
    double total = 0;
    itg_each (tile, &p->candidates) {
        int wrong = misfit(p, *tile, marks);
        double chance = itg_random_unit(&luck);
        if (wrong > least)
            continue;

        total = (wrong < least ? 0 : total) + (*tile)->probability;
        if (wrong < least || chance * total < (*tile)->probability)
            best = *tile;
        least = wrong;
    }
    return best;
}

static void settle(const painter *p, itg_cell_place at, itg_cell_changes *out) {
    uint8_t marks[MARKS];
    itg_cell old = itg_tile_grid_cell(p->grid, at.x, at.y), cell = old;
    if (wanted_marks(p, at, marks)) {
        const itg_tile *best = best_tile(p, at, marks), *present = tile_at(p, at.x, at.y);
        bool fits = has_terrain(present, p->paint.terrain) && itg_cell_flips(old) == 0 &&
                    misfit(p, present, marks) == misfit(p, best, marks);
        cell = fits ? old : itg_cell_of(p->paint.tileset_index, best->id, 0);
    } else if (p->erase && is_painted(p, at.x, at.y)) {
        cell = 0;
    }
    if (cell != old)
        itg_push(out, (itg_cell_change){at.x, at.y, cell});
}

bool itg_paint_terrain(const itg_tile_grid *grid, itg_terrain_paint paint, const itg_cell_places *places, bool erase,
                       itg_cell_changes *out) {
    painter p = {grid, paint, .erase = erase};
    list_candidates(&p);
    if (p.candidates.count == 0)
        return false;

    itg_each (place, places)
        itg_map_put(&p.painted, itg_cell_key(place->x, place->y));

    itg_map settled = {0};
    itg_each (place, places) {
        for (int i = 0; i < 9; i++) {
            itg_cell_place at = {place->x + i % 3 - 1, place->y + i / 3 - 1};
            if (itg_map_put(&settled, itg_cell_key(at.x, at.y))->number++ == 0)
                settle(&p, at, out);
        }
    }

    itg_map_free(&settled);
    itg_map_free(&p.painted);
    itg_array_free(&p.candidates);
    return true;
}
