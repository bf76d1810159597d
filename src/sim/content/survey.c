/* What a node's content covers, and whether the files that it names can be used. */
#include "sim/content/content.h"

#include "core/draw/font.h"
#include "core/scene/world.h"
#include "sim/content/brush.h"
#include "sim/content/model.h"
#include "sim/content/placing.h"
#include "sim/content/sprite.h"
#include "sim/content/text.h"
#include "sim/content/tilemap.h"

static itg_aabb sprite_bounds(const itg_world *world, itg_node node) {
    itg_sprite_look look = itg_sprite_look_at(world, node, 0);
    return itg_aabb_transform(&look.placement,
                              itg_rect_bounds((itg_rect){0, 0, look.source.width, look.source.height}));
}

static itg_aabb text_bounds(const itg_world *world, itg_node node, const itg_label *label) {
    itg_text_style style = itg_label_style(world, node);
    itg_fonts fonts = itg_fonts_find((itg_finder){itg_world_library(world)}, style.font);
    itg_vec2 size = itg_font_measure(&fonts, itg_label_words(world, label), style.size, style.wrap);

    float height = itg_on_screen(world, node) ? size.y : -size.y;
    return itg_rect_bounds((itg_rect){-size.x * label->align / 2, -height * label->vertical_align / 2, size.x, height});
}

static itg_aabb tilemap_bounds(const itg_world *world, itg_node node, const itg_tilemap *map) {
    itg_aabb bounds = itg_tilemap_bounds(world, map);
    if (!itg_on_screen(world, node))
        return bounds;
    return (itg_aabb){{bounds.min.x, -bounds.max.y, bounds.min.z}, {bounds.max.x, -bounds.min.y, bounds.max.z}};
}

bool itg_content_bounds(const itg_world *world, itg_node node, itg_aabb *bounds) {
    const itg_brush *brush = itg_get(world, node, &itg_brush_type);
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    const itg_label *label = itg_get(world, node, &itg_text_type);

    *bounds = brush ? itg_brush_shape(itg_world_store(world), brush)->bounds : ITG_AABB_EMPTY;
    itg_aabb solid;
    if (itg_model_bounds(world, node, &solid))
        *bounds = itg_aabb_union(*bounds, solid);
    if (map)
        *bounds = itg_aabb_union(*bounds, tilemap_bounds(world, node, map));
    if (label)
        *bounds = itg_aabb_union(*bounds, text_bounds(world, node, label));
    if (itg_get(world, node, &itg_sprite_type))
        *bounds = itg_aabb_union(*bounds, sprite_bounds(world, node));

    itg_rect widget;
    const itg_placing_service *placing = itg_service(world, ITG_PLACING_SERVICE);
    if (placing && placing->bounds(world, node, &widget))
        *bounds = itg_aabb_union(*bounds, itg_rect_bounds(widget));
    return bounds->min.x <= bounds->max.x;
}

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
