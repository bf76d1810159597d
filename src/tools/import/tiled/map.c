#include "tools/import/tiled/map.h"

#include "core/base/text.h"

/* Tiled keeps an infinite map in squares of this many cells, whatever size it writes them in. */
enum { CHUNK_SIZE = 16 };

const char *const itg_tiled_shape_names[] = {"rectangle", "ellipse",  "capsule", "point",
                                             "polygon",   "polyline", "text",    "tile"};

static void free_objects(itg_tiled_objects *objects) {
    itg_each (object, objects)
        itg_array_free(&object->points);
    itg_array_free(objects);
}

static void free_layer(itg_tiled_layer *layer) {
    itg_each (chunk, &layer->chunks)
        itg_free(chunk->cells);
    itg_array_free(&layer->chunks);
    free_objects(&layer->objects);
}

void itg_tiled_free(itg_tiled_map *map) {
    if (!map)
        return;

    itg_each (image, &map->images)
        itg_array_free(&image->bytes);
    itg_each (tileset, &map->tilesets)
        itg_map_free(&tileset->tiles_by_id);
    itg_each (tile, &map->tiles) {
        itg_array_free(&tile->frames);
        free_objects(&tile->collision);
    }
    itg_each (layer, &map->layers)
        free_layer(layer);

    itg_array_free(&map->images);
    itg_array_free(&map->tilesets);
    itg_array_free(&map->tiles);
    itg_array_free(&map->layers);
    json_decref(map->kept);
    itg_free(map);
}

const itg_tiled_tile *itg_tiled_tile_in(const itg_tiled_map *map, itg_tiled_cell cell) {
    assert(cell & ITG_TILED_NUMBER);
    return &map->tiles.items[(cell & ITG_TILED_NUMBER) - 1];
}

bool itg_tiled_flag(const json_t *properties, const char *name, bool otherwise) {
    bool flag = otherwise;
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)properties, key, value) {
        /* Before Tiled 0.16 every property was text. */
        const char *text = json_is_string(value) ? json_string_value(value) : "";
        if (itg_same_letters(key, name))
            flag = json_is_true(value) || json_number_value(value) != 0 || itg_same_letters(text, "true") ||
                   strcmp(text, "1") == 0;
    }
    return flag;
}

int64_t itg_tiled_count_tiles(const itg_tiled_map *map) {
    int64_t count = 0;
    itg_each (layer, &map->layers)
        itg_each (chunk, &layer->chunks)
            for (int i = 0; i < chunk->area.width * chunk->area.height; i++)
                count += chunk->cells[i] != 0;
    return count;
}

int itg_tiled_count_objects(const itg_tiled_map *map) {
    int count = 0;
    itg_each (layer, &map->layers)
        count += layer->objects.count;
    return count;
}

static itg_tiled_area unite(itg_tiled_area a, itg_tiled_area b) {
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;

    int x = itg_mini(a.x, b.x), y = itg_mini(a.y, b.y);
    return (itg_tiled_area){x, y, itg_maxi(a.x + a.width, b.x + b.width) - x,
                            itg_maxi(a.y + a.height, b.y + b.height) - y};
}

itg_tiled_area itg_tiled_layer_area(const itg_tiled_layer *layer) {
    itg_tiled_area area = {0};
    itg_each (chunk, &layer->chunks)
        for (int y = 0; y < chunk->area.height; y++)
            for (int x = 0; x < chunk->area.width; x++)
                if (chunk->cells[y * chunk->area.width + x])
                    area = unite(area, (itg_tiled_area){chunk->area.x + x, chunk->area.y + y, 1, 1});
    return area;
}

itg_tiled_area itg_tiled_map_area(const itg_tiled_map *map) {
    if (!map->infinite)
        return (itg_tiled_area){0, 0, map->width, map->height};

    itg_tiled_area area = {0};
    itg_each (layer, &map->layers)
        area = unite(area, itg_tiled_layer_area(layer));
    return area;
}

itg_vec2 itg_tiled_total_offset(const itg_tiled_map *map, const itg_tiled_layer *layer) {
    if (layer->parent == ITG_TILED_NONE)
        return layer->offset;
    return itg_add2(layer->offset, itg_tiled_total_offset(map, &map->layers.items[layer->parent]));
}

static itg_tiled_area whole_chunks(itg_tiled_area area) {
    if (area.width == 0)
        return (itg_tiled_area){0, 0, 1, 1};

    int x = area.x & -CHUNK_SIZE, y = area.y & -CHUNK_SIZE;
    return (itg_tiled_area){x, y, ((area.x + area.width + CHUNK_SIZE - 1) & -CHUNK_SIZE) - x,
                            ((area.y + area.height + CHUNK_SIZE - 1) & -CHUNK_SIZE) - y};
}

/* From one staggered row, or column, to the next. */
static int stagger_step(const itg_tiled_map *map, float cell) {
    return (int)lrintf(cell * (1 + map->layout.hex_side) / 2);
}

static itg_tiled_area staggered_pixels(const itg_tiled_map *map, itg_tiled_area cells) {
    int width = (int)map->cell.x, height = (int)map->cell.y;
    if (map->layout.stagger >= ITG_ODD_COLUMNS) {
        int step = stagger_step(map, map->cell.x);
        return (itg_tiled_area){cells.x * step, cells.y * height, (cells.width - 1) * step + width - map->side_is_odd,
                                cells.height * height + (cells.width > 1 ? height / 2 : 0)};
    }
    int step = stagger_step(map, map->cell.y);
    return (itg_tiled_area){cells.x * width, cells.y * step, cells.width * width + (cells.height > 1 ? width / 2 : 0),
                            (cells.height - 1) * step + height - map->side_is_odd};
}

itg_tiled_area itg_tiled_pixels_of(const itg_tiled_map *map, itg_tiled_area cells) {
    int width = map->tile_width, height = map->tile_height, side = cells.width + cells.height;
    if (map->layout.kind == ITG_ORTHOGONAL || cells.width == 0)
        return (itg_tiled_area){cells.x * width, cells.y * height, cells.width * width, cells.height * height};
    if (itg_is_staggered(map->layout))
        return staggered_pixels(map, cells);
    return (itg_tiled_area){(cells.x - cells.y - cells.height) * width / 2 + map->height * width / 2,
                            (cells.x + cells.y) * height / 2, side * width / 2, side * height / 2};
}

itg_vec2 itg_tiled_layout_origin(const itg_tiled_map *map) {
    if (map->layout.kind == ITG_ORTHOGONAL)
        return itg_v2(0, 0);
    if (map->layout.kind == ITG_ISOMETRIC)
        return itg_v2(floorf((float)map->height * map->cell.x / 2), 0);
    if (map->layout.stagger >= ITG_ODD_COLUMNS)
        return itg_v2(0, map->cell.y / 2);
    return itg_v2(0, map->cell.y - (float)stagger_step(map, map->cell.y));
}

itg_tiled_area itg_tiled_frame_area(const itg_tiled_map *map) {
    itg_tiled_area cells = map->infinite ? whole_chunks(itg_tiled_map_area(map)) : itg_tiled_map_area(map);
    itg_tiled_area pixels = itg_tiled_pixels_of(map, cells);

    /* Tiled 1.8 begins here, even though that can cut off part of an infinite map. */
    if (map->layout.kind == ITG_ISOMETRIC)
        pixels.x = (cells.x + cells.y) * map->tile_width / 2;
    return pixels;
}

itg_tiled_area itg_tiled_picture_area(const itg_tiled_map *map) {
    itg_tiled_area pixels = itg_tiled_frame_area(map), picture = pixels;
    itg_each (layer, &map->layers) {
        if (layer->kind == ITG_TILED_GROUP)
            continue;
        itg_vec2 offset = itg_tiled_total_offset(map, layer);
        int x = (int)floorf(offset.x), y = (int)floorf(offset.y);
        picture = unite(picture, (itg_tiled_area){pixels.x + x, pixels.y + y, pixels.width + (x < offset.x),
                                                  pixels.height + (y < offset.y)});
    }
    return picture;
}
