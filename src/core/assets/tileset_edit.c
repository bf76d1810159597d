#include "core/assets/tileset_edit.h"

static int tiles_along(int pixels, int tile, itg_atlas_layout layout) {
    return tile > 0 ? (pixels - layout.margin + layout.spacing) / (tile + layout.spacing) : 0;
}

json_t *itg_tileset_of_atlas(const char *image, int width, int height, itg_atlas_layout layout, itg_error *error) {
    int columns = tiles_along(width, layout.tile_width, layout), rows = tiles_along(height, layout.tile_height, layout);
    if (columns < 1 || rows < 1) {
        itg_error_set(error, "%s: at %d by %d pixels, it holds no tile of %d by %d", image, width, height,
                      layout.tile_width, layout.tile_height);
        return NULL;
    }

    json_t *file = json_pack("{sisss[ii]sisi}", "format", 1, "image", image, "tile_size", layout.tile_width,
                             layout.tile_height, "columns", columns, "count", columns * rows);
    if (layout.margin > 0)
        json_object_set_new(file, "margin", json_integer(layout.margin));
    if (layout.spacing > 0)
        json_object_set_new(file, "spacing", json_integer(layout.spacing));
    return file;
}

static json_t *copy_of_list(const json_t *file, const char *key) {
    json_t *list = json_object_get(file, key);
    return list ? json_copy(list) : json_array();
}

static json_t *with_list(const json_t *file, const char *key, json_t *list) {
    json_t *copy = json_copy((json_t *)file);
    if (json_array_size(list) > 0)
        json_object_set(copy, key, list);
    else
        json_object_del(copy, key);
    json_decref(list);
    return copy;
}

static double id_at(const json_t *tiles, size_t index) {
    return json_number_value(json_object_get(json_array_get(tiles, index), "id"));
}

/* Where a tile's entry is in the list, which gets one in the order of ids if need be. */
static size_t place_entry(json_t *tiles, int tile) {
    size_t count = json_array_size(tiles), place = 0;
    for (size_t i = 0; i < count; i++) {
        if (id_at(tiles, i) == tile)
            return i;
        place = id_at(tiles, i) < tile ? i + 1 : place;
    }
    json_array_insert_new(tiles, place, json_pack("{si}", "id", tile));
    return place;
}

void itg_tileset_set(json_t **file, int tile, const char *key, json_t *value) {
    json_t *before = *file, *tiles = copy_of_list(before, "tiles");
    size_t place = place_entry(tiles, tile);
    json_t *entry = json_copy(json_array_get(tiles, place));
    if (value)
        json_object_set_new(entry, key, value);
    else
        json_object_del(entry, key);

    json_array_set_new(tiles, place, entry);
    if (json_object_size(entry) == 1)
        json_array_remove(tiles, place);
    *file = with_list(before, "tiles", tiles);
    json_decref(before);
}

json_t *itg_terrain_marks_json(const uint8_t marks[8]) {
    if (memcmp(marks, (uint8_t[8]){0}, 8) == 0)
        return NULL;

    json_t *list = json_array();
    for (int i = 0; i < 8; i++)
        json_array_append_new(list, json_integer(marks[i]));
    return list;
}

json_t *itg_tileset_with_terrain(const json_t *file, int terrain, itg_terrain value) {
    json_t *terrains = copy_of_list(file, "terrains");
    if ((size_t)terrain > json_array_size(terrains))
        json_array_append_new(terrains, json_object());

    json_t *entry = json_copy(json_array_get(terrains, (size_t)terrain - 1));
    json_object_set_new(entry, "name", json_string(value.name));
    json_object_set_new(entry, "color", itg_json_floats((float[]){value.color.r, value.color.g, value.color.b}, 3));
    json_array_set_new(terrains, (size_t)terrain - 1, entry);
    return with_list(file, "terrains", terrains);
}

json_t *itg_tileset_without_terrain(const itg_tileset *tileset, int terrain) {
    json_t *terrains = copy_of_list(tileset->file, "terrains");
    json_array_remove(terrains, (size_t)terrain - 1);
    json_t *file = with_list(tileset->file, "terrains", terrains);

    for (const itg_tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        uint8_t marks[8];
        for (int i = 0; i < 8; i++)
            marks[i] = tile->terrain[i] == terrain ? 0 : tile->terrain[i] - (tile->terrain[i] > terrain);
        if (memcmp(marks, tile->terrain, sizeof marks) != 0)
            itg_tileset_set(&file, tile->id, "terrain", itg_terrain_marks_json(marks));
    }
    return file;
}
