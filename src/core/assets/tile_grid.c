#include "core/assets/tile_grid.h"

#include "core/base/hash.h"
#include "core/base/map.h"

#include <limits.h>

const itg_tile_grid *itg_tile_grid_of(const itg_store *store, itg_blob blob) {
    static const itg_tile_grid empty = {.max_x = -1, .max_y = -1};
    itg_bytes bytes = itg_store_get(store, blob);
    return bytes.size >= sizeof empty ? bytes.data : &empty;
}

/* Rises in the order that chunks are stored, and is never zero. */
static uint64_t chunk_key(int x, int y) {
    return (uint64_t)((uint32_t)y ^ 0x80000000u) << 32 | ((uint32_t)x ^ 0x80000000u);
}

const itg_chunk *itg_tile_grid_chunk(const itg_tile_grid *grid, int x, int y) {
    uint64_t wanted = chunk_key(x, y);
    for (int low = 0, high = grid->chunk_count; low < high;) {
        int middle = (low + high) / 2;
        uint64_t key = chunk_key(grid->chunks[middle].x, grid->chunks[middle].y);
        if (key == wanted)
            return &grid->chunks[middle];
        if (key < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

itg_cell itg_tile_grid_cell(const itg_tile_grid *grid, int x, int y) {
    const itg_chunk *chunk = itg_tile_grid_chunk(grid, itg_chunk_of(x), itg_chunk_of(y));
    return chunk ? chunk->cells[y & (ITG_CHUNK - 1)][x & (ITG_CHUNK - 1)] : 0;
}

typedef struct {
    uint64_t key;
    const itg_chunk *chunk;
} listed_chunk;

/* The chunks of a grid that is being made. One of the old grid's is copied when it is first written. */
typedef struct {
    const itg_tile_grid *old;
    itg_map copies; /* itg_chunk * by chunk_key */
    ITG_ARRAY(listed_chunk) list;
} builder;

static itg_chunk *writable_chunk(builder *b, int x, int y) {
    itg_map_entry *entry = itg_map_put(&b->copies, chunk_key(x, y));
    if (!entry->pointer) {
        const itg_chunk *old = b->old ? itg_tile_grid_chunk(b->old, x, y) : NULL;
        itg_chunk *copy = itg_new(itg_chunk);
        *copy = old ? *old : (itg_chunk){.x = x, .y = y};
        entry->pointer = copy;
        itg_push(&b->list, (listed_chunk){entry->key, copy});
    }
    return entry->pointer;
}

static bool within_reach(int coordinate) {
    return coordinate >= -ITG_MAX_CELL_COORDINATE && coordinate <= ITG_MAX_CELL_COORDINATE;
}

static bool apply_change(builder *b, itg_cell_change change, itg_error *error) {
    if (!within_reach(change.x) || !within_reach(change.y))
        return itg_fail(error, "the cell (%d, %d) is more than %d from the origin", change.x, change.y,
                        ITG_MAX_CELL_COORDINATE);

    itg_chunk *chunk = writable_chunk(b, itg_chunk_of(change.x), itg_chunk_of(change.y));
    chunk->cells[change.y & (ITG_CHUNK - 1)][change.x & (ITG_CHUNK - 1)] =
        itg_cell_tile(change.cell) < 0 ? 0 : change.cell;
    return b->list.count <= ITG_MAX_CHUNKS;
}

static void list_unchanged_chunks(builder *b) {
    for (int i = 0; b->old && i < b->old->chunk_count; i++) {
        const itg_chunk *chunk = &b->old->chunks[i];
        uint64_t key = chunk_key(chunk->x, chunk->y);
        if (!itg_map_find(&b->copies, key))
            itg_push(&b->list, (listed_chunk){key, chunk});
    }
}

/* False if the chunk is empty. */
static bool count_cells(itg_tile_grid *grid, const itg_chunk *chunk) {
    int before = grid->cell_count;
    for (int row = 0; row < ITG_CHUNK; row++) {
        for (int column = 0; column < ITG_CHUNK; column++) {
            itg_cell cell = chunk->cells[row][column];
            if (!cell)
                continue;
            grid->min_x = itg_mini(grid->min_x, chunk->x * ITG_CHUNK + column);
            grid->max_x = itg_maxi(grid->max_x, chunk->x * ITG_CHUNK + column);
            grid->min_y = itg_mini(grid->min_y, chunk->y * ITG_CHUNK + row);
            grid->max_y = itg_maxi(grid->max_y, chunk->y * ITG_CHUNK + row);
            grid->flips |= itg_cell_flips(cell);
            grid->tileset_count = itg_maxi(grid->tileset_count, itg_cell_tileset(cell) + 1);
            grid->cell_count++;
        }
    }
    return grid->cell_count > before;
}

static int by_key(const void *a, const void *b) {
    return ITG_COMPARE(((const listed_chunk *)a)->key, ((const listed_chunk *)b)->key);
}

static void write_grid(builder *b, itg_buffer *out) {
    itg_tile_grid grid = {.min_x = INT_MAX, .min_y = INT_MAX, .max_x = INT_MIN, .max_y = INT_MIN};
    itg_append(out, &grid, sizeof grid);

    itg_sort_array(&b->list, by_key);
    itg_each (listed, &b->list) {
        itg_chunk *copy = itg_map_pointer(&b->copies, listed->key);
        if (copy)
            copy->hash = itg_hash(copy->cells, sizeof copy->cells, listed->key);
        if (count_cells(&grid, listed->chunk)) {
            itg_append(out, listed->chunk, sizeof *listed->chunk);
            grid.chunk_count++;
        }
    }

    memcpy(out->items, &grid, sizeof grid);
    if (grid.chunk_count == 0)
        itg_buffer_truncate(out, 0);
}

bool itg_tile_grid_build(const itg_tile_grid *grid, const itg_cell_change *changes, int count, itg_buffer *out,
                         itg_error *error) {
    assert(out->count == 0);
    builder b = {.old = grid};
    bool built = true;
    for (int i = 0; built && i < count; i++)
        built = apply_change(&b, changes[i], error);

    list_unchanged_chunks(&b);
    if (b.list.count > ITG_MAX_CHUNKS)
        built = itg_fail(error, "the cells are spread over more than %d chunks of %d by %d", ITG_MAX_CHUNKS, ITG_CHUNK,
                         ITG_CHUNK);
    if (built)
        write_grid(&b, out);

    itg_each (listed, &b.list)
        itg_free(itg_map_pointer(&b.copies, listed->key));
    itg_array_free(&b.list);
    itg_map_free(&b.copies);
    return built;
}

bool itg_tile_grid_change(itg_store *store, itg_blob *grid, const itg_cell_change *changes, int count,
                          itg_error *error) {
    itg_buffer bytes = {0};
    bool built = itg_tile_grid_build(itg_tile_grid_of(store, *grid), changes, count, &bytes, error);
    if (built)
        *grid = itg_store_put(store, itg_buffer_text(&bytes), (size_t)bytes.count);
    itg_array_free(&bytes);
    return built;
}
