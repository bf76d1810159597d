/* The shadows of a tile map. Whole cells side by side are welded, so that no shadow begins between them. */
#include "sim/lighting/gather.h"

/* Each block of cells is one caster, which a lamp can pass over by its bounds. A row of one, with a neighbour at each
 * end, fits the bits of a word. */
enum { BLOCK = 16 };

typedef struct {
    const itg_caster_pen *pen;
    const itg_tile_grid *grid;
    itg_tile_layout layout;
    const itg_tileset *tilesets[ITG_MAX_TILESETS]; /* NULL for one that cannot be read */
    int x, y;                                      /* the block's first cell */
} block;

static const itg_tile *outlined_tile(const block *b, itg_cell cell) {
    const itg_tileset *tileset = b->tilesets[itg_cell_tileset(cell)];
    const itg_tile *tile = tileset ? itg_tileset_tile(tileset, itg_cell_tile(cell)) : NULL;
    return tile && tile->outline_count > 0 ? tile : NULL;
}

static void cast_outline(const itg_caster_pen *pen, const itg_tile_outline *outline) {
    const itg_vec3 *points = outline->points;
    float twice_area = 0;
    for (int i = 0; i < outline->count; i++)
        twice_area += itg_cross2(itg_xy(points[i]), itg_xy(points[(i + 1) % outline->count]));

    for (int i = 0; i < outline->count; i++) {
        int next = (i + 1) % outline->count;
        itg_cast_edge(pen, points[twice_area > 0 ? i : next], points[twice_area > 0 ? next : i]);
    }
    for (int i = 0; i < outline->count - 2; i++) {
        const uint32_t *face = outline->triangles[i];
        itg_cast_face(pen, points[face[0]], points[face[1]], points[face[2]]);
    }
}

static void cast_outlined(const block *b, const itg_tile *tile, itg_cell cell, int x, int y) {
    itg_affine placement =
        itg_cell_placement(b->layout, b->tilesets[itg_cell_tileset(cell)], tile, itg_cell_flips(cell));
    placement.origin = itg_add(placement.origin, itg_cell_origin(b->layout, x, y));

    itg_caster_pen pen = {b->pen->lighting, itg_affine_mul(&b->pen->pose, &placement)};
    for (int i = 0; i < tile->outline_count; i++)
        cast_outline(&pen, &tile->outlines[i]);
}

/* Bit i + 1 of `rows[j + 1]` and bit j + 1 of `columns[i + 1]` say that the block's cell (i, j) is whole. */
typedef struct {
    uint32_t rows[BLOCK + 2], columns[BLOCK + 2];
} whole_cells;

/* Casts the block's outlined tiles on the way. */
static whole_cells read_block(const block *b, const itg_chunk *chunk) {
    whole_cells whole = {0};
    for (int j = -1; j <= BLOCK; j++) {
        for (int i = -1; i <= BLOCK; i++) {
            int x = b->x + i, y = b->y + j;
            bool within = i >= 0 && i < BLOCK && j >= 0 && j < BLOCK;
            itg_cell cell =
                within ? chunk->cells[y & (ITG_CHUNK - 1)][x & (ITG_CHUNK - 1)] : itg_tile_grid_cell(b->grid, x, y);
            const itg_tile *outlined = cell ? outlined_tile(b, cell) : NULL;
            if (outlined && within)
                cast_outlined(b, outlined, cell, x, y);

            whole.rows[j + 1] |= (uint32_t)(cell && !outlined) << (i + 1);
            whole.columns[i + 1] |= (uint32_t)(cell && !outlined) << (j + 1);
        }
    }
    return whole;
}

typedef struct {
    int from, to;
} run;

/* Moves on to the next run of set bits within the block. Start with a zeroed one. */
static bool next_run(uint32_t bits, run *r) {
    for (r->from = r->to; r->from < BLOCK && !(bits >> (r->from + 1) & 1);)
        r->from++;
    for (r->to = r->from; r->to < BLOCK && bits >> (r->to + 1) & 1;)
        r->to++;
    return r->to > r->from;
}

static itg_vec3 corner(const block *b, int i, int j) {
    return itg_v3((float)(b->x + i), (float)(b->y + j), 0);
}

static void cast_whole_cells(const block *b, const whole_cells *whole) {
    for (int k = 0; k < BLOCK; k++) {
        const uint32_t *row = &whole->rows[k + 1], *column = &whole->columns[k + 1];
        for (run r = {0}; next_run(*row, &r);) {
            itg_cast_face(b->pen, corner(b, r.from, k), corner(b, r.to, k), corner(b, r.to, k + 1));
            itg_cast_face(b->pen, corner(b, r.from, k), corner(b, r.to, k + 1), corner(b, r.from, k + 1));
        }
        for (run r = {0}; next_run(*row & ~row[-1], &r);)
            itg_cast_edge(b->pen, corner(b, r.from, k), corner(b, r.to, k));
        for (run r = {0}; next_run(*row & ~row[1], &r);)
            itg_cast_edge(b->pen, corner(b, r.to, k + 1), corner(b, r.from, k + 1));
        for (run r = {0}; next_run(*column & ~column[-1], &r);)
            itg_cast_edge(b->pen, corner(b, k, r.to), corner(b, k, r.from));
        for (run r = {0}; next_run(*column & ~column[1], &r);)
            itg_cast_edge(b->pen, corner(b, k + 1, r.from), corner(b, k + 1, r.to));
    }
}

/* A diamond or a hexagon, without the sides that it shares with other whole cells. */
static void cast_interlocking_cell(const block *b, int x, int y) {
    itg_cell_outline outline = itg_cell_corners(b->layout, x, y);
    for (int side = 0; side < outline.count; side++) {
        itg_cell_place next = itg_cell_beyond(b->layout, x, y, side);
        itg_cell neighbour = itg_tile_grid_cell(b->grid, next.x, next.y);
        if (!neighbour || outlined_tile(b, neighbour))
            itg_cast_edge(b->pen, outline.corners[side], outline.corners[(side + 1) % outline.count]);
    }
    for (int i = 2; i < outline.count; i++)
        itg_cast_face(b->pen, outline.corners[0], outline.corners[i - 1], outline.corners[i]);
}

static void cast_block(const block *b, const itg_chunk *chunk) {
    whole_cells whole = read_block(b, chunk);
    if (b->layout.kind == ITG_ORTHOGONAL) {
        cast_whole_cells(b, &whole);
        return;
    }

    for (int j = 0; j < BLOCK; j++)
        for (int i = 0; i < BLOCK; i++)
            if (whole.rows[j + 1] >> (i + 1) & 1)
                cast_interlocking_cell(b, b->x + i, b->y + j);
}

static void cast_chunk(block *b, const itg_chunk *chunk, float depth, itg_aabb region) {
    enum { ACROSS = ITG_CHUNK / BLOCK };
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        b->x = chunk->x * ITG_CHUNK + i % ACROSS * BLOCK;
        b->y = chunk->y * ITG_CHUNK + i / ACROSS * BLOCK;
        itg_aabb bounds =
            itg_bounds_of_cells(b->layout, (itg_cell_box){{b->x, b->y}, {b->x + BLOCK - 1, b->y + BLOCK - 1}});
        if (!itg_aabb_overlap(itg_aabb_transform(&b->pen->pose, bounds), region))
            continue;

        cast_block(b, chunk);
        itg_cast_finish(b->pen, depth);
    }
}

void itg_cast_tiles(const itg_caster_pen *pen, const itg_world *world, const itg_tilemap *map, itg_aabb region) {
    const itg_store *store = itg_world_store(world);
    block b = {pen, itg_tile_grid_of(store, map->tiles), itg_tilemap_layout(map)};
    for (int i = 0; i < b.grid->tileset_count; i++) {
        const char *path = itg_tilemap_tileset(store, map, i);
        b.tilesets[i] = path ? itg_world_tileset(world, path, NULL) : NULL;
    }

    for (int i = 0; i < b.grid->chunk_count; i++)
        cast_chunk(&b, &b.grid->chunks[i], map->depth, region);
}
