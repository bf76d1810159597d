/* Reading and writing a tileset's file. */
#include "core/assets/image.h"
#include "core/assets/members.h"
#include "core/assets/outline.h"
#include "core/assets/tile_grid.h"
#include "core/assets/tileset.h"

enum { MAX_ATLAS_TILES = 1 << 18, MAX_TERRAINS = 255 };

static void destroy_tileset(void *derived) {
    itg_tileset *tileset = derived;
    for (int i = 0; i < tileset->tile_count; i++) {
        itg_tile *tile = &tileset->tiles[i];
        for (int j = 0; j < tile->outline_count; j++) {
            itg_free(tile->outlines[j].points);
            itg_free(tile->outlines[j].triangles);
        }
        itg_free(tile->outlines);
        itg_free(tile->frames);
    }
    itg_free(tileset->tiles);
    itg_free(tileset->terrains);
    json_decref(tileset->file);
    itg_free(tileset);
}

static itg_tile plain_tile(int id) {
    return (itg_tile){.id = id, .probability = 1, .class_name = ""};
}

static bool is_art_size(itg_vec2 size) {
    return size.x >= 0x1p-10f && size.y >= 0x1p-10f && size.x <= ITG_MAX_IMAGE_SIDE && size.y <= ITG_MAX_IMAGE_SIDE;
}

static bool read_size(const json_t *file, const char *key, itg_vec2 *size, itg_error *error) {
    return itg_member_pair(file, key, size, error) &&
           (is_art_size(*size) || itg_fail(error, "%s: expected a size above 0 and up to %d", key, ITG_MAX_IMAGE_SIDE));
}

/* Leaves room for `spare` more tiles. */
static bool read_atlas(itg_tileset *tileset, size_t spare, itg_error *error) {
    const json_t *file = tileset->file;
    const char *image = NULL;
    itg_vec2 size = {0};
    int count = 0, margin = 0, spacing = 0;
    if (json_object_get(file, "image") &&
        !(itg_members_present(file, (const char *[]){"tile_size", "columns", "count", NULL}, error) &&
          itg_member_text(file, "image", &image, error) && read_size(file, "tile_size", &size, error) &&
          itg_member_whole(file, "columns", 1, ITG_MAX_IMAGE_SIDE, &tileset->columns, error) &&
          itg_member_whole(file, "count", 0, MAX_ATLAS_TILES, &count, error) &&
          itg_member_whole(file, "margin", 0, ITG_MAX_IMAGE_SIDE, &margin, error) &&
          itg_member_whole(file, "spacing", 0, ITG_MAX_IMAGE_SIDE, &spacing, error)))
        return false;

    tileset->pixels_per_metre = size;
    tileset->tiles = itg_new_array(itg_tile, (size_t)count + spare);
    for (int id = 0; id < count; id++) {
        int column = id % tileset->columns, row = id / tileset->columns;
        itg_tile *tile = &tileset->tiles[tileset->tile_count++];
        *tile = plain_tile(id);
        tile->image = image;
        tile->source =
            (itg_rect){margin + column * (size.x + spacing), margin + row * (size.y + spacing), size.x, size.y};
    }
    return true;
}

static bool read_terrains(itg_tileset *tileset, itg_error *error) {
    const json_t *list;
    if (!itg_member_list(tileset->file, "terrains", &list, error))
        return false;
    if (json_array_size(list) > MAX_TERRAINS)
        return itg_fail(error, "terrains: there may be at most %d", MAX_TERRAINS);

    tileset->terrain_count = (int)json_array_size(list);
    tileset->terrains = itg_new_array(itg_terrain, tileset->terrain_count);
    for (int i = 0; i < tileset->terrain_count; i++) {
        const json_t *json = json_array_get(list, (size_t)i);
        itg_terrain *terrain = &tileset->terrains[i];
        terrain->color = ITG_WHITE;
        if (!itg_members_present(json, (const char *[]){"name", NULL}, error) ||
            !itg_member_text(json, "name", &terrain->name, error) ||
            !itg_member_color(json, "color", &terrain->color, error))
            return itg_fail_in(error, "terrain %d", i + 1);
    }
    return true;
}

static bool read_art(itg_tile *tile, const json_t *json, itg_error *error) {
    float source[4] = {tile->source.x, tile->source.y, tile->source.width, tile->source.height};
    if ((!tile->image && !itg_members_present(json, (const char *[]){"image", "source", NULL}, error)) ||
        !itg_member_text(json, "image", &tile->image, error) ||
        !itg_member_numbers(json, "source", 4, 4, source, error))
        return false;

    tile->source = (itg_rect){source[0], source[1], source[2], source[3]};
    if (source[0] < 0 || source[1] < 0 || !is_art_size(itg_v2(source[2], source[3])))
        return itg_fail(error, "source: expected [x, y, width, height] within an image");
    return true;
}

static bool read_outline(itg_tile_outline *outline, const json_t *list, itg_error *error) {
    outline->count = (int)json_array_size(list);
    outline->points = itg_new_array(itg_vec3, outline->count);
    outline->triangles = itg_alloc(sizeof *outline->triangles * (size_t)outline->count);
    for (int i = 0; i < outline->count; i++) {
        float point[2];
        if (!itg_json_numbers(json_array_get(list, (size_t)i), 2, 2, point, error))
            return itg_fail_in(error, "point %d", i + 1);
        outline->points[i] = itg_v3(point[0], point[1], 0);
    }
    return itg_triangulate(outline->points, outline->count, outline->triangles, error);
}

static bool read_collision(itg_tile *tile, const json_t *json, itg_error *error) {
    const json_t *list;
    if (!itg_member_list(json, "collision", &list, error))
        return false;

    tile->outline_count = (int)json_array_size(list);
    tile->outlines = itg_new_array(itg_tile_outline, tile->outline_count);
    for (int i = 0; i < tile->outline_count; i++)
        if (!read_outline(&tile->outlines[i], json_array_get(list, (size_t)i), error))
            return itg_fail_in(error, "collision: outline %d", i + 1);
    return true;
}

static bool read_frames(itg_tile *tile, const json_t *json, itg_error *error) {
    const json_t *list;
    if (!itg_member_list(json, "frames", &list, error))
        return false;

    tile->frame_count = (int)json_array_size(list);
    tile->frames = itg_new_array(itg_tile_frame, tile->frame_count);
    for (int i = 0; i < tile->frame_count; i++) {
        const json_t *frame = json_array_get(list, (size_t)i), *seconds = json_array_get(frame, 1);
        tile->frames[i].seconds = json_number_value(seconds);
        if (!json_is_number(seconds) || tile->frames[i].seconds < 0 ||
            !itg_json_whole(json_array_get(frame, 0), 0, ITG_MAX_TILE_ID, &tile->frames[i].tile, NULL))
            return itg_fail(error, "frames: frame %d: expected [TILE, SECONDS]", i + 1);
    }
    return true;
}

static bool read_tile_terrain(itg_tile *tile, const json_t *json, int terrain_count, itg_error *error) {
    const json_t *list = json_object_get(json, "terrain");
    for (int i = 0; list && i < ITG_COUNT(tile->terrain); i++) {
        int terrain;
        if (json_array_size(list) != ITG_COUNT(tile->terrain) ||
            !itg_json_whole(json_array_get(list, (size_t)i), 0, terrain_count, &terrain, NULL))
            return itg_fail(error, "terrain: expected 8 whole numbers from 0 to %d", terrain_count);
        tile->terrain[i] = (uint8_t)terrain;
    }
    return itg_member_number(json, "probability", &tile->probability, error) &&
           (tile->probability >= 0 || itg_fail(error, "probability: it cannot be negative"));
}

/* Finds a tile of the atlas, or adds one. */
static itg_tile *claim_tile(itg_tileset *tileset, int atlas_count, itg_map *seen, const json_t *json,
                            itg_error *error) {
    int id = 0;
    if (!itg_members_present(json, (const char *[]){"id", NULL}, error) ||
        !itg_member_whole(json, "id", 0, ITG_MAX_TILE_ID, &id, error))
        return NULL;
    if (itg_map_put(seen, (uint64_t)id + 1)->number++) {
        itg_error_set(error, "the id %d is used twice", id);
        return NULL;
    }

    if (id < atlas_count)
        return &tileset->tiles[id];
    tileset->tiles[tileset->tile_count] = plain_tile(id);
    return &tileset->tiles[tileset->tile_count++];
}

static bool read_tile(itg_tile *tile, const json_t *json, int terrain_count, itg_error *error) {
    return read_art(tile, json, error) && read_collision(tile, json, error) && read_frames(tile, json, error) &&
           read_tile_terrain(tile, json, terrain_count, error) &&
           itg_member_flag(json, "one_way", &tile->one_way, error) &&
           itg_member_text(json, "class", &tile->class_name, error) &&
           itg_member_object(json, "properties", &tile->properties, error);
}

static int by_id(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_tile *)a)->id, ((const itg_tile *)b)->id);
}

static bool read_tiles(itg_tileset *tileset, const json_t *list, itg_error *error) {
    int atlas_count = tileset->tile_count;
    itg_map seen = {0};
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        itg_tile *tile = claim_tile(tileset, atlas_count, &seen, json, error);
        read = tile ? read_tile(tile, json, tileset->terrain_count, error) || itg_fail_in(error, "tile %d", tile->id)
                    : itg_fail_in(error, "tiles: entry %zu", i + 1);
    }

    itg_map_free(&seen);
    itg_sort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, by_id);
    return read;
}

static bool survey_tiles(itg_tileset *tileset, itg_error *error) {
    for (const itg_tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        itg_vec2 size =
            tileset->fit == ITG_FIT_NONE ? itg_v2(tile->source.width, tile->source.height) : tileset->pixels_per_metre;
        tileset->largest = itg_v2(itg_max(tileset->largest.x, size.x), itg_max(tileset->largest.y, size.y));
        tileset->animated |= tile->frame_count > 0;
        for (int i = 0; i < tile->frame_count; i++)
            if (!itg_tileset_tile(tileset, tile->frames[i].tile))
                return itg_fail(error, "tile %d: frames: frame %d shows tile %d, which is not in the tileset", tile->id,
                                i + 1, tile->frames[i].tile);
    }
    return true;
}

static bool read_fit(itg_tileset *tileset, itg_error *error) {
    int fit = ITG_FIT_NONE;
    bool read =
        itg_member_choice(tileset->file, "fit", (const char *[]){"none", "stretch", "contain", NULL}, &fit, error);
    tileset->fit = (itg_tile_fit)fit;
    return read;
}

static bool read_tileset(itg_tileset *tileset, itg_error *error) {
    const json_t *file = tileset->file, *tiles;
    return itg_member_list(file, "tiles", &tiles, error) && read_atlas(tileset, json_array_size(tiles), error) &&
           read_size(file, "pixels_per_metre", &tileset->pixels_per_metre, error) &&
           itg_member_pair(file, "offset", &tileset->offset, error) && read_fit(tileset, error) &&
           read_terrains(tileset, error) && read_tiles(tileset, tiles, error) && survey_tiles(tileset, error);
}

static void *make_tileset(itg_bytes bytes, itg_error *error) {
    itg_tileset *tileset = itg_new(itg_tileset);
    tileset->file = itg_asset_parse(bytes, 1, error);
    if (tileset->file && read_tileset(tileset, error))
        return tileset;

    destroy_tileset(tileset);
    return NULL;
}

const itg_tileset *itg_tileset_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_tileset = {make_tileset, destroy_tileset};
    return itg_derive_file(store, version, &as_tileset, path, error);
}

const itg_tileset *itg_tileset_latest(itg_library *library, const char *path, itg_error *error) {
    itg_blob version = itg_library_latest(library, path, error);
    return version == ITG_MISSING ? NULL : itg_tileset_from(itg_library_store(library), version, path, error);
}

void itg_print_tileset(itg_buffer *out, const json_t *file) {
    itg_json_print_file(out, file, 2);
}
