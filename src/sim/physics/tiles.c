#include "sim/physics/tiles.h"

#include "core/base/hash.h"
#include "core/scene/world.h"
#include "sim/physics/prisms.h"

enum { FLIP_COUNT = 16, PIECE_BITS = 6 };

/* A tile that is anything but a plain whole cell. */
typedef struct {
    itg_prisms prisms; /* in metres from its cell's corner; none for the whole cell */
    itg_affine flipped[FLIP_COUNT];
    bool one_way;
} tile_shape;

struct itg_tile_shapes {
    ITG_ARRAY(tile_shape) list;
    itg_map by_cell; /* from a cell without its flips to an index in the list */
    itg_tile_layout layout;
    itg_prisms whole; /* a cell's own shape, unless that is a square */
    itg_aabb reach;   /* all that a tile may cover, from its cell's corner */
    bool one_way;
};

/* ---- Reading the tilesets ---- */

static void add_outline(tile_shape *shape, const itg_tile_outline *outline, const itg_affine *to_metres) {
    itg_vec3 *points = itg_new_array(itg_vec3, outline->count);
    for (int i = 0; i < outline->count; i++)
        points[i] = itg_affine_point(to_metres, outline->points[i]);
    itg_prisms_add(&shape->prisms, points, (const uint32_t *)outline->triangles, outline->count - 2);
    itg_free(points);
}

/* A tile with no outlines fills its cell or, among squares, its art's box if that is another size. */
static bool fills_cell(const itg_tile_shapes *shapes, const itg_tileset *tileset, const itg_tile *tile) {
    itg_rect box = itg_tile_box(tileset, tile, 0);
    return shapes->layout.kind != ITG_ORTHOGONAL || (box.width == 1 && box.height == 1);
}

static void add_art_box(tile_shape *shape, const itg_tile *tile, const itg_affine *to_metres) {
    float width = tile->source.width, height = tile->source.height;
    itg_vec3 corners[] = {{0, 0, 0}, {width, 0, 0}, {width, height, 0}, {0, height, 0}};
    uint32_t triangles[][3] = {{0, 1, 2}, {0, 2, 3}};
    add_outline(shape, &(itg_tile_outline){corners, triangles, ITG_COUNT(corners)}, to_metres);
}

static void add_tile(itg_tile_shapes *shapes, int tileset_index, const itg_tileset *tileset, const itg_tile *tile) {
    tile_shape shape = {.one_way = tile->one_way};
    itg_affine to_metres = itg_tile_placement(tileset, tile, 0), to_pixels;
    itg_affine_invert(&to_metres, &to_pixels);
    for (int i = 0; i < tile->outline_count; i++)
        add_outline(&shape, &tile->outlines[i], &to_metres);
    if (tile->outline_count == 0 && !fills_cell(shapes, tileset, tile))
        add_art_box(&shape, tile, &to_metres);

    for (uint32_t flips = 0; flips < FLIP_COUNT && shape.prisms.list.count; flips++) {
        itg_affine placement = itg_cell_placement(shapes->layout, tileset, tile, flips);
        shape.flipped[flips] = flips ? itg_affine_mul(&placement, &to_pixels) : ITG_AFFINE_IDENTITY;
        shapes->reach = itg_aabb_union(shapes->reach, itg_aabb_transform(&shape.flipped[flips], shape.prisms.bounds));
    }

    shapes->one_way = shapes->one_way || tile->one_way;
    itg_map_put(&shapes->by_cell, itg_cell_of(tileset_index, tile->id, 0))->number = shapes->list.count;
    itg_push(&shapes->list, shape);
}

static void shape_whole_cell(itg_tile_shapes *shapes) {
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    itg_cell_outline outline = itg_cell_corners(shapes->layout, 0, 0);
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = itg_sub(outline.corners[i], itg_cell_origin(shapes->layout, 0, 0));
    itg_prisms_add(&shapes->whole, outline.corners, fan, outline.count - 2);
}

itg_tile_shapes *itg_tile_shapes_new(const itg_world *world, const itg_tilemap *map) {
    itg_tile_shapes *shapes = itg_new(itg_tile_shapes);
    shapes->reach.max = itg_v3(1, 1, 0);
    shapes->layout = itg_tilemap_layout(map);
    if (shapes->layout.kind != ITG_ORTHOGONAL)
        shape_whole_cell(shapes);

    const char *path;
    for (int i = 0; (path = itg_tilemap_tileset(itg_world_store(world), map, i)); i++) {
        const itg_tileset *tileset = itg_world_tileset(world, path, NULL);
        for (int k = 0; tileset && k < tileset->tile_count; k++) {
            const itg_tile *tile = &tileset->tiles[k];
            if (tile->outline_count || tile->one_way || !fills_cell(shapes, tileset, tile))
                add_tile(shapes, i, tileset, tile);
        }
    }
    return shapes;
}

void itg_tile_shapes_free(itg_tile_shapes *shapes) {
    itg_each (shape, &shapes->list)
        itg_prisms_clear(&shape->prisms);
    itg_prisms_clear(&shapes->whole);
    itg_array_free(&shapes->list);
    itg_map_free(&shapes->by_cell);
    itg_free(shapes);
}

uint64_t itg_tile_shapes_key(const itg_world *world, const itg_tilemap *map) {
    itg_tile_layout layout = itg_tilemap_layout(map);
    uint64_t key = layout.kind == ITG_ORTHOGONAL ? 0 : itg_hash(&layout, sizeof layout, 0);
    const char *path;
    for (int i = 0; (path = itg_tilemap_tileset(itg_world_store(world), map, i)); i++)
        key = itg_hash_pair(key, itg_world_file(world, path, NULL));
    return key;
}

bool itg_tile_shapes_have_one_way(const itg_tile_shapes *shapes) {
    return shapes->one_way;
}

itg_aabb itg_tiles_bounds(const itg_proxy *proxy) {
    const itg_tile_shapes *shapes = proxy->data;
    itg_aabb origins = itg_origins_of_cells(shapes->layout, itg_filled_cells(proxy->grid));
    return (itg_aabb){itg_add(origins.min, shapes->reach.min), itg_add(origins.max, shapes->reach.max)};
}

/* ---- Searching the grid ---- */

typedef struct {
    const itg_proxy *proxy;
    itg_aabb box;
    int min_x, min_y, max_x, max_y; /* the cells whose tiles may touch the box */
    itg_piece_visitor *visit;
    void *context;
} tile_search;

typedef enum { OPEN, WHOLE, WHOLE_ONE_WAY, OUTLINED } cell_kind;

static const tile_shape *shape_of(const itg_proxy *proxy, itg_cell cell) {
    const itg_tile_shapes *shapes = proxy->data;
    if (shapes->list.count == 0)
        return NULL;
    int index = itg_map_number(&shapes->by_cell, itg_cell_of(itg_cell_tileset(cell), itg_cell_tile(cell), 0), -1);
    return index < 0 ? NULL : &shapes->list.items[index];
}

static cell_kind kind_of(const itg_proxy *proxy, itg_cell cell) {
    if (!cell)
        return OPEN;

    const tile_shape *shape = shape_of(proxy, cell);
    bool one_way = shape && shape->one_way;
    if (!proxy->solid && !one_way)
        return OPEN;
    if ((shape && shape->prisms.list.count) || ((const itg_tile_shapes *)proxy->data)->whole.list.count)
        return OUTLINED;
    return one_way ? WHOLE_ONE_WAY : WHOLE;
}

static itg_piece piece_at(const itg_proxy *proxy, int x, int y, bool one_way) {
    uint32_t place = ((uint32_t)y & 0xfff) << 12 | ((uint32_t)x & 0xfff);
    return (itg_piece){.id = (int)(place << PIECE_BITS), .one_way = one_way || proxy->collider.one_way};
}

static bool visit_outlined(const tile_search *search, int x, int y, itg_cell cell) {
    const itg_proxy *proxy = search->proxy;
    const tile_shape *shape = shape_of(proxy, cell);
    const itg_tile_shapes *shapes = proxy->data;
    bool has_own = shape && shape->prisms.list.count;
    itg_affine in_map = has_own ? shape->flipped[itg_cell_flips(cell)] : ITG_AFFINE_IDENTITY, from_map;
    in_map.origin = itg_add(in_map.origin, itg_cell_origin(shapes->layout, x, y));
    itg_affine_invert(&in_map, &from_map);

    itg_affine pose = itg_affine_mul(&proxy->shape.frame, &in_map);
    return itg_prisms_visit(has_own ? &shape->prisms : &shapes->whole, itg_aabb_transform(&from_map, search->box),
                            &pose, proxy->dimensions.z, piece_at(proxy, x, y, shape && shape->one_way), search->visit,
                            search->context);
}

static bool visit_run(const tile_search *search, int first_x, int last_x, int y, bool one_way) {
    itg_prism run = {.bounds = {itg_v3(first_x, y, search->box.min.z), itg_v3(last_x + 1, y + 1, search->box.min.z)}};
    if (!itg_aabb_overlap(run.bounds, search->box))
        return true;

    run.bounds.min.z = run.bounds.max.z = 0;
    itg_piece piece = piece_at(search->proxy, first_x, y, one_way);
    piece.shape = itg_prism_shape(&run, &search->proxy->shape.frame, search->proxy->dimensions.z);
    return search->visit(search->context, &piece);
}

/* A run reaches as far as its chunk allows, whatever was asked for, so that a piece is the same in every search. */
static bool visit_row(const tile_search *search, const itg_chunk *chunk, int row) {
    const itg_cell *cells = chunk->cells[row];
    int left = chunk->x * ITG_CHUNK, y = chunk->y * ITG_CHUNK + row;
    int end = itg_mini(search->max_x - left, ITG_CHUNK - 1);

    for (int column = itg_maxi(search->min_x - left, 0); column <= end; column++) {
        cell_kind kind = kind_of(search->proxy, cells[column]);
        if (kind == OUTLINED && !visit_outlined(search, left + column, y, cells[column]))
            return false;
        if (kind == OPEN || kind == OUTLINED)
            continue;

        int first = column;
        while (first > 0 && kind_of(search->proxy, cells[first - 1]) == kind)
            first--;
        while (column < ITG_CHUNK - 1 && kind_of(search->proxy, cells[column + 1]) == kind)
            column++;
        if (!visit_run(search, left + first, left + column, y, kind == WHOLE_ONE_WAY))
            return false;
    }
    return true;
}

static bool visit_chunk(const tile_search *search, const itg_chunk *chunk) {
    if (!chunk || chunk->x < itg_chunk_of(search->min_x) || chunk->x > itg_chunk_of(search->max_x))
        return true;

    int bottom = chunk->y * ITG_CHUNK;
    int end = itg_mini(search->max_y - bottom, ITG_CHUNK - 1);
    for (int row = itg_maxi(search->min_y - bottom, 0); row <= end; row++)
        if (!visit_row(search, chunk, row))
            return false;
    return true;
}

static void visit_chunks(const tile_search *search, const itg_tile_grid *grid) {
    int left = itg_chunk_of(search->min_x), right = itg_chunk_of(search->max_x);
    int bottom = itg_chunk_of(search->min_y), top = itg_chunk_of(search->max_y);

    /* A sparse map has fewer chunks than a wide search has places for them. The order is the same both ways. */
    if ((int64_t)(right - left + 1) * (top - bottom + 1) > grid->chunk_count) {
        for (int i = 0; i < grid->chunk_count; i++)
            if (!visit_chunk(search, &grid->chunks[i]))
                return;
        return;
    }
    for (int y = bottom; y <= top; y++)
        for (int x = left; x <= right; x++)
            if (!visit_chunk(search, itg_tile_grid_chunk(grid, x, y)))
                return;
}

static int cell_within(int place, int low, int high) {
    return itg_maxi(low, itg_mini(place, high));
}

void itg_tiles_visit(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context) {
    const itg_tile_grid *grid = proxy->grid;
    const itg_tile_shapes *shapes = proxy->data;
    itg_aabb origins = {itg_sub(box.min, shapes->reach.max), itg_sub(box.max, shapes->reach.min)};
    itg_cell_box near = itg_cells_with_origins(shapes->layout, origins);
    tile_search search = {
        .proxy = proxy,
        .box = box,
        .min_x = cell_within(near.min.x, grid->min_x, grid->max_x),
        .min_y = cell_within(near.min.y, grid->min_y, grid->max_y),
        .max_x = cell_within(near.max.x, grid->min_x, grid->max_x),
        .max_y = cell_within(near.max.y, grid->min_y, grid->max_y),
        .visit = visit,
        .context = context,
    };
    visit_chunks(&search, grid);
}
