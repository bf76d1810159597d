/* Whether the files that content names can be used. */
#include "sim/content/content.h"

#include "core/assets/model.h"
#include "core/draw/font.h"
#include "core/scene/world.h"
#include "sim/content/tilemap.h"

static bool check_tileset_images(itg_library *library, const itg_tileset *tileset, const char *path, itg_error *error) {
    for (int i = 0; i < tileset->tile_count; i++) {
        const itg_tile *tile = &tileset->tiles[i];
        if ((i == 0 || tile->image != tile[-1].image) && !itg_asset_check(library, "image", tile->image, error))
            return itg_fail_in(error, "%s", path);
    }
    return true;
}

static bool check_model_images(itg_library *library, const itg_model *model, const char *path, itg_error *error) {
    for (int i = 0; model && i < model->material_count * ITG_MAP_COUNT; i++) {
        const char *image = model->materials[i / ITG_MAP_COUNT].maps[i % ITG_MAP_COUNT].image;
        if (image && !itg_asset_check(library, "image", image, error))
            return itg_fail_in(error, "%s", path);
    }
    return model != NULL;
}

bool itg_asset_check(itg_library *library, const char *kind, const char *path, itg_error *error) {
    itg_store *store = itg_library_store(library);
    itg_blob version =
        itg_library_latest(library, strcmp(kind, "shader") == 0 ? itg_shader_path(path).text : path, error);
    if (version == ITG_MISSING)
        return false;

    if (strcmp(kind, "image") == 0)
        return itg_image_from(store, version, path, error) &&
               itg_image_sampling(library, path, &(itg_sampling){0}, error);
    if (strcmp(kind, "model") == 0)
        return check_model_images(library, itg_model_from(library, version, path, error), path, error);
    if (strcmp(kind, "font") == 0)
        return itg_font_from(store, version, path, error) != NULL;
    if (strcmp(kind, "tileset") == 0) {
        const itg_tileset *tileset = itg_tileset_from(store, version, path, error);
        return tileset && check_tileset_images(library, tileset, path, error);
    }
    return true;
}

static bool check_cells(const itg_tile_grid *grid, int index, const itg_tileset *tileset, itg_error *error) {
    for (const itg_chunk *chunk = grid->chunks; chunk < grid->chunks + grid->chunk_count; chunk++) {
        for (int i = 0; i < ITG_CHUNK * ITG_CHUNK; i++) {
            int column = i % ITG_CHUNK, row = i / ITG_CHUNK;
            itg_cell cell = chunk->cells[row][column];
            if (cell && itg_cell_tileset(cell) == index && !itg_tileset_tile(tileset, itg_cell_tile(cell)))
                return itg_fail(error, "there is no tile %d, which the cell (%d, %d) uses", itg_cell_tile(cell),
                                chunk->x * ITG_CHUNK + column, chunk->y * ITG_CHUNK + row);
        }
    }
    return true;
}

bool itg_tilemap_check_files(const itg_world *world, itg_node node, itg_error *error) {
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    itg_library *library = itg_world_library(world);
    itg_store *store = itg_world_store(world);

    for (int i = 0; map && itg_tilemap_tileset(store, map, i); i++) {
        const char *path = itg_tilemap_tileset(store, map, i);
        if (!itg_asset_check(library, "tileset", path, error))
            return false;
        if (!check_cells(itg_tile_grid_of(store, map->tiles), i, itg_tileset_latest(library, path, NULL), error))
            return itg_fail_in(error, "%s", path);
    }
    return true;
}
