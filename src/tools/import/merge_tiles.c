/* The three-way merge of a tile map, cell by cell, so that tiles painted in the editor outlast changes beside them. */
#include "tools/import/install.h"

#include "core/assets/tile_grid.h"
#include "sim/document/files.h"
#include "sim/document/merge.h"

/* One version of the cells, and the list of tilesets that they count in. */
typedef struct {
    itg_buffer bytes;
    const json_t *tilesets;
} version;

typedef ITG_ARRAY(itg_cell_change) cell_changes;

static version version_of(const json_t *tilemap) {
    version v = {.tilesets = json_object_get(tilemap, "tilesets")};
    const json_t *tiles = json_object_get(tilemap, "tiles");
    if (tiles && !itg_tile_grid_decode(tiles, &v.bytes, NULL))
        v.bytes.count = 0;
    return v;
}

static const itg_tile_grid *grid_of(const version *v) {
    return v->bytes.count > 0 ? (const itg_tile_grid *)v->bytes.items : NULL;
}

static itg_cell cell_at(const version *v, int x, int y) {
    return grid_of(v) ? itg_tile_grid_cell(grid_of(v), x, y) : 0;
}

static json_t *tileset_of(const version *v, itg_cell cell) {
    return json_array_get(v->tilesets, (size_t)itg_cell_tileset(cell));
}

/* Versions may list their tilesets in different orders. */
static bool same_cell(const version *a, const version *b, int x, int y) {
    itg_cell first = cell_at(a, x, y), second = cell_at(b, x, y);
    if (!first || !second)
        return first == second;
    return itg_cell_tile(first) == itg_cell_tile(second) && itg_cell_flips(first) == itg_cell_flips(second) &&
           itg_json_equal(tileset_of(a, first), tileset_of(b, second));
}

/* Adds it to the list if need be. */
static int index_in(json_t *tilesets, json_t *path) {
    size_t index = 0;
    while (index < json_array_size(tilesets) && !itg_json_equal(json_array_get(tilesets, index), path))
        index++;
    if (index == json_array_size(tilesets))
        json_array_append(tilesets, path);
    return (int)index % ITG_MAX_TILESETS;
}

typedef struct {
    version last, edited, fresh;
    json_t *tilesets;
    cell_changes changes;
    int conflicts;
} merge;

static void merge_cell(merge *m, int x, int y) {
    if (same_cell(&m->last, &m->edited, x, y))
        return;
    if (!same_cell(&m->last, &m->fresh, x, y)) {
        m->conflicts += !same_cell(&m->edited, &m->fresh, x, y);
        return;
    }

    itg_cell cell = cell_at(&m->edited, x, y);
    if (cell)
        cell =
            itg_cell_of(index_in(m->tilesets, tileset_of(&m->edited, cell)), itg_cell_tile(cell), itg_cell_flips(cell));
    itg_push(&m->changes, (itg_cell_change){x, y, cell});
}

/* Over the chunks of `grid` that `done` lacks. Either may be NULL. */
static void merge_chunks(merge *m, const itg_tile_grid *grid, const itg_tile_grid *done) {
    for (int i = 0; grid && i < grid->chunk_count; i++) {
        const itg_chunk *chunk = &grid->chunks[i];
        if (done && itg_tile_grid_chunk(done, chunk->x, chunk->y))
            continue;
        for (int cell = 0; cell < ITG_CHUNK * ITG_CHUNK; cell++)
            merge_cell(m, chunk->x * ITG_CHUNK + cell % ITG_CHUNK, chunk->y * ITG_CHUNK + cell / ITG_CHUNK);
    }
}

static void merge_cells(merge *m, json_t *tilemap) {
    merge_chunks(m, grid_of(&m->edited), NULL);
    merge_chunks(m, grid_of(&m->last), grid_of(&m->edited));

    itg_buffer bytes = {0};
    if (!itg_tile_grid_build(grid_of(&m->fresh), m->changes.items, m->changes.count, &bytes, NULL)) {
        m->conflicts += m->changes.count;
        itg_append(&bytes, m->fresh.bytes.items, (size_t)m->fresh.bytes.count);
    }
    json_object_del(tilemap, "tiles");
    if (bytes.count > 0)
        json_object_set_new(tilemap, "tiles", itg_tile_grid_encode((itg_bytes){bytes.items, (size_t)bytes.count}));
    json_object_set(tilemap, "tilesets", m->tilesets);
    itg_array_free(&bytes);
}

static json_t *other_fields(const json_t *tilemap) {
    json_t *copy = json_copy((json_t *)tilemap);
    json_object_del(copy, "tiles");
    json_object_del(copy, "tilesets");
    return copy;
}

json_t *itg_merge_tilemaps(const json_t *last, const json_t *edited, const json_t *fresh, int *conflicts) {
    if (itg_json_equal(last, edited) || itg_json_equal(last, fresh))
        return itg_merge(last, fresh, edited, conflicts);

    json_t *fields[] = {other_fields(last), other_fields(fresh), other_fields(edited)};
    json_t *merged = itg_merge(fields[0], fields[1], fields[2], conflicts);
    merge m = {version_of(last), version_of(edited), version_of(fresh), json_array()};
    json_array_extend(m.tilesets, (json_t *)m.fresh.tilesets);
    merge_cells(&m, merged);
    *conflicts += m.conflicts;

    for (int i = 0; i < ITG_COUNT(fields); i++)
        json_decref(fields[i]);
    json_decref(m.tilesets);
    itg_array_free(&m.changes);
    itg_array_free(&m.last.bytes);
    itg_array_free(&m.edited.bytes);
    itg_array_free(&m.fresh.bytes);
    return merged;
}
