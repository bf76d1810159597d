/* Tiles that keep to their cells are drawn a chunk at a time from cached meshes, with the animated ones added on each
 * frame. Where tiles can overlap their order matters, so the visible ones are laid afresh, row by row.
 * In any layout but the orthogonal one, they always can. */
#include "sim/content/tilemap.h"

#include "core/base/hash.h"
#include "core/draw/canvas.h"
#include "core/scene/world.h"

enum { TURNS = ITG_FLIP_DIAGONAL | ITG_TURN_120 }; /* of a hexagon */

typedef struct {
    itg_log *log;
    const itg_tile_grid *grid;
    itg_tile_layout layout;
    const itg_tileset *tilesets[ITG_MAX_TILESETS]; /* NULL for one that cannot be read */
    const char *paths[ITG_MAX_TILESETS];
    uint64_t versions; /* a hash of theirs */
    itg_aabb reach;    /* all that one tile can cover, from its cell's origin */
    bool animated, overlapping;
    double time;
    itg_aabb seen; /* the origins of the cells whose tiles may show */
} painter;

static void take_in_tileset(painter *p, const itg_tileset *tileset) {
    itg_tile largest = {.source = {0, 0, tileset->largest.x, tileset->largest.y}};
    p->reach = itg_aabb_union(p->reach, itg_rect_bounds(itg_tile_box(tileset, &largest, 0)));
    p->reach = itg_aabb_union(p->reach, itg_rect_bounds(itg_tile_box(tileset, &largest, p->grid->flips)));
    p->animated |= tileset->animated;
    if (p->layout.kind != ITG_HEXAGONAL || !(p->grid->flips & TURNS))
        return;

    /* No turn about a tile's middle takes it further out than half of its diagonal. */
    float spare = itg_length2(tileset->largest) / 2 / itg_min(tileset->pixels_per_metre.x, tileset->pixels_per_metre.y);
    itg_aabb box = itg_rect_bounds(itg_tile_box(tileset, &largest, 0));
    itg_vec3 margin = {spare, spare, 0};
    p->reach = itg_aabb_union(p->reach, (itg_aabb){itg_sub(box.min, margin), itg_add(box.max, margin)});
}

static void prepare(painter *p, const itg_world *world, const itg_tilemap *map) {
    itg_store *store = itg_world_store(world);
    p->log = itg_world_log(world);
    p->grid = itg_tile_grid_of(store, map->tiles);
    p->layout = itg_tilemap_layout(map);
    p->reach = (itg_aabb){{0, 0, 0}, {1, 1, 0}};

    for (int i = 0; i < p->grid->tileset_count; i++) {
        const char *path = itg_tilemap_tileset(store, map, i);
        itg_error error;
        p->paths[i] = path = path ? path : "";
        p->versions = itg_hash_pair(p->versions, itg_library_latest(itg_world_library(world), path, NULL));
        p->tilesets[i] = itg_tileset_latest(itg_world_library(world), path, &error);
        if (p->tilesets[i])
            take_in_tileset(p, p->tilesets[i]);
        else
            itg_log_once(p->log, ITG_PROBLEM, "%s", error.message);
    }
    p->overlapping = p->reach.min.x < 0 || p->reach.min.y < 0 || p->reach.max.x > 1 || p->reach.max.y > 1;
}

itg_aabb itg_tilemap_bounds(const itg_world *world, const itg_tilemap *map) {
    painter p = {0};
    prepare(&p, world, map);
    if (p.grid->cell_count == 0)
        return ITG_AABB_EMPTY;

    itg_aabb origins = itg_origins_of_cells(p.layout, itg_filled_cells(p.grid));
    return (itg_aabb){itg_add(p.reach.min, origins.min), itg_add(p.reach.max, origins.max)};
}

typedef enum { STILL_TILES = 1, ANIMATED_TILES = 2, ALL_TILES = 3 } tile_choice;

static void draw_missing_tile(itg_canvas *canvas, const painter *p, itg_cell cell, itg_vec3 corner) {
    int index = itg_cell_tileset(cell);
    if (p->tilesets[index])
        itg_log_once(p->log, ITG_PROBLEM, "%s: there is no tile %d", p->paths[index], itg_cell_tile(cell));

    itg_stamp checker = {.position = corner, .size = {1, 1}, .tint = ITG_WHITE};
    itg_draw_sprite(canvas, ITG_CHECKER, &checker);
}

static void draw_turned_tile(itg_canvas *canvas, const itg_tile *shown, const itg_tile *tile, itg_affine placement) {
    itg_pen *pen = itg_canvas_pen(canvas);
    itg_affine before = pen->transform;
    pen->transform = itg_affine_mul(&before, &placement);
    itg_draw_tile(canvas, shown->image, shown->source, (itg_rect){0, 0, tile->source.width, tile->source.height},
                  ITG_FLIP_Y);
    pen->transform = before;
}

static void draw_cell(itg_canvas *canvas, const painter *p, const itg_chunk *chunk, int column, int row,
                      tile_choice choice) {
    itg_cell cell = chunk->cells[row][column];
    if (!cell)
        return;

    const itg_tileset *tileset = p->tilesets[itg_cell_tileset(cell)];
    const itg_tile *tile = tileset ? itg_tileset_tile(tileset, itg_cell_tile(cell)) : NULL;
    if (!(choice & (tile && tile->frame_count > 0 ? ANIMATED_TILES : STILL_TILES)))
        return;

    itg_vec3 corner = itg_cell_origin(p->layout, chunk->x * ITG_CHUNK + column, chunk->y * ITG_CHUNK + row);
    if (!tile) {
        draw_missing_tile(canvas, p, cell, corner);
        return;
    }

    /* Every frame of an animation fills the tile's own box, as in Tiled. */
    const itg_tile *shown = itg_tile_shown(tileset, tile, p->time);
    if (p->layout.kind == ITG_HEXAGONAL && itg_cell_flips(cell) & TURNS) {
        itg_affine placement = itg_cell_placement(p->layout, tileset, tile, itg_cell_flips(cell));
        placement.origin = itg_add(placement.origin, corner);
        draw_turned_tile(canvas, shown, tile, placement);
        return;
    }

    itg_rect box = itg_tile_box(tileset, tile, itg_cell_flips(cell));
    box.x += corner.x;
    box.y += corner.y;
    itg_draw_tile(canvas, shown->image, shown->source, box, itg_cell_flips(cell));
}

typedef struct {
    const painter *painter;
    const itg_chunk *chunk;
} chunk_job;

static void record_chunk(itg_canvas *canvas, const void *context) {
    const chunk_job *job = context;
    for (int row = 0; row < ITG_CHUNK; row++)
        for (int column = 0; column < ITG_CHUNK; column++)
            draw_cell(canvas, job->painter, job->chunk, column, row, STILL_TILES);
}

typedef struct {
    int first, count;
} span;

/* Which of a chunk's columns, or rows, lie between two coordinates. */
static span span_within(int chunk, float low, float high) {
    float start = (float)chunk * ITG_CHUNK;
    int first = (int)itg_clamp(ceilf(low - start), 0, ITG_CHUNK);
    return (span){first, (int)itg_clamp(floorf(high - start) + 1, 0, ITG_CHUNK) - first};
}

static span seen_columns(const painter *p, const itg_chunk *chunk) {
    return span_within(chunk->x, p->seen.min.x, p->seen.max.x);
}

static span seen_rows(const painter *p, const itg_chunk *chunk) {
    return span_within(chunk->y, p->seen.min.y, p->seen.max.y);
}

static int nth(span s, int index, bool backwards) {
    return s.first + (backwards ? s.count - 1 - index : index);
}

static void draw_row(itg_canvas *canvas, const painter *p, const itg_chunk *chunk, int row, bool leftwards,
                     tile_choice choice) {
    span columns = seen_columns(p, chunk);
    for (int i = 0; i < columns.count; i++)
        draw_cell(canvas, p, chunk, nth(columns, i, leftwards), row, choice);
}

static bool is_seen(const painter *p, const itg_chunk *chunk) {
    return seen_rows(p, chunk).count > 0 && seen_columns(p, chunk).count > 0;
}

static void draw_chunks(itg_canvas *canvas, const painter *p) {
    const itg_chunk *first = p->grid->chunks, *end = first + p->grid->chunk_count;
    for (const itg_chunk *chunk = first; chunk < end; chunk++)
        if (is_seen(p, chunk))
            itg_draw_cached(canvas, itg_hash_pair(p->versions, chunk->hash), record_chunk, &(chunk_job){p, chunk});

    for (const itg_chunk *chunk = first; p->animated && chunk < end; chunk++) {
        span rows = seen_rows(p, chunk);
        for (int i = 0; i < rows.count; i++)
            draw_row(canvas, p, chunk, rows.first + i, false, ANIMATED_TILES);
    }
}

/* The chunks that share their y with the one at `index`, which is the first of them or, going down, the last. */
static span band_at(const itg_tile_grid *grid, int index, bool downwards) {
    int step = downwards ? -1 : 1, count = 1;
    for (int i = index + step; i >= 0 && i < grid->chunk_count && grid->chunks[i].y == grid->chunks[index].y; i += step)
        count++;
    return (span){downwards ? index + 1 - count : index, count};
}

static void draw_in_order(itg_canvas *canvas, const painter *p, itg_render_order order) {
    bool leftwards = order == ITG_LEFT_DOWN || order == ITG_LEFT_UP;
    bool downwards = order == ITG_RIGHT_DOWN || order == ITG_LEFT_DOWN;
    const itg_chunk *chunks = p->grid->chunks;
    span all = {0, p->grid->chunk_count};

    for (int done = 0; done < all.count;) {
        span band = band_at(p->grid, nth(all, done, downwards), downwards), rows = seen_rows(p, &chunks[band.first]);
        for (int i = 0; i < rows.count; i++)
            for (int j = 0; j < band.count; j++)
                draw_row(canvas, p, &chunks[nth(band, j, leftwards)], nth(rows, i, downwards), leftwards, ALL_TILES);
        done += band.count;
    }
}

typedef struct {
    itg_vec3 origin;
    const itg_chunk *chunk;
    int column, row;
} seen_cell;

typedef ITG_ARRAY(seen_cell) seen_cells;

static void list_seen_cells(const painter *p, const itg_chunk *chunk, seen_cells *cells) {
    itg_cell_box box = itg_chunk_cells(chunk);
    if (!itg_aabb_overlap(itg_origins_of_cells(p->layout, box), p->seen))
        return;

    for (int row = ITG_CHUNK - 1; row >= 0; row--) {
        for (int column = 0; column < ITG_CHUNK; column++) {
            itg_vec3 origin = itg_cell_origin(p->layout, box.min.x + column, box.min.y + row);
            if (chunk->cells[row][column] && itg_aabb_overlap((itg_aabb){origin, origin}, p->seen))
                itg_push(cells, (seen_cell){origin, chunk, column, row});
        }
    }
}

static int in_reading_order(const void *a, const void *b) {
    itg_vec3 first = ((const seen_cell *)a)->origin, second = ((const seen_cell *)b)->origin;
    return first.y != second.y ? ITG_COMPARE(second.y, first.y) : ITG_COMPARE(first.x, second.x);
}

/* Where cells interlock, what looks like a row need not be one of the grid's. */
static void draw_from_the_top(itg_canvas *canvas, painter *p) {
    seen_cells cells = {0};
    p->seen.min.z = p->seen.max.z = 0;
    for (int i = 0; i < p->grid->chunk_count; i++)
        list_seen_cells(p, &p->grid->chunks[i], &cells);

    itg_sort_array(&cells, in_reading_order);
    itg_each (cell, &cells)
        draw_cell(canvas, p, cell->chunk, cell->column, cell->row, ALL_TILES);
    itg_array_free(&cells);
}

void itg_tilemap_draw(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    if (!map->visible || !map->tiles)
        return;

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->tint = itg_tinted(map->tint, pen->tint);
    pen->shader = itg_text(world, map->shader);
    if (pen->space != ITG_WORLD_SPACE)
        pen->transform.y = itg_negate(pen->transform.y);

    itg_aabb area;
    if (itg_canvas_seen_area(canvas, &area)) {
        painter p = {.time = itg_canvas_time(canvas)};
        prepare(&p, world, map);
        p.seen = (itg_aabb){itg_sub(area.min, p.reach.max), itg_sub(area.max, p.reach.min)};
        if (p.layout.kind != ITG_ORTHOGONAL)
            draw_from_the_top(canvas, &p);
        else if (p.overlapping)
            draw_in_order(canvas, &p, (itg_render_order)map->render_order);
        else
            draw_chunks(canvas, &p);
    }
    *pen = before;
}
