/* Tilesets, their tiles and their images. */
#include "tools/import/tiled/reader.h"

#include "core/assets/image.h"
#include "core/assets/tile_grid.h"
#include "core/base/hash.h"
#include "tools/import/packing.h"

#include <stdlib.h>

enum { MOST_TILES = 1 << 20, MOST_PIXELS = 1 << 30 }; /* over the whole map */

static int32_t read_color_key(const itg_entry *entry) {
    itg_color key = itg_tiled_read_color(entry, "transparentcolor", (itg_color){0});
    if (key.a == 0)
        return ITG_TILED_NONE;
    return (int32_t)(lrintf(key.r * 255) << 16 | lrintf(key.g * 255) << 8 | lrintf(key.b * 255));
}

/* Decodes all of it, since a file that was cut short still has a good header. */
static bool check_image(itg_tiled_reader *reader, itg_tiled_image *image, itg_error *cause) {
    itg_bytes file = {itg_buffer_text(&image->bytes), (size_t)image->bytes.count};
    if (!itg_image_measure(file, &image->width, &image->height, cause))
        return false;

    reader->pixels += (int64_t)image->width * image->height;
    if (reader->pixels > MOST_PIXELS)
        return itg_fail(cause, "it takes the map's images past the limit of %d pixels", MOST_PIXELS);

    if (itg_map_put(reader->sound_images, itg_hash(file.data, file.size, 0) | 1)->number++ > 0)
        return true;

    itg_image decoded = {0};
    bool ok = itg_image_decode(file, &decoded, cause);
    itg_image_free(&decoded);
    return ok;
}

static bool load_image(itg_tiled_reader *reader, const char *embedded, itg_tiled_image *image, itg_error *cause) {
    if (!image->path[0])
        return itg_base64_decode(embedded, &image->bytes, cause) && check_image(reader, image, cause);
    return itg_file_read(image->path, &image->bytes, cause) &&
           (check_image(reader, image, cause) || itg_fail_in(cause, "%s", image->path));
}

int itg_tiled_read_image(itg_tiled_reader *reader, const itg_entry *entry) {
    const char *name = itg_entry_text(entry, "image", ""), *embedded = itg_entry_text(entry, "imagedata", "");
    const char *encoded = strncmp(name, "data:", 5) == 0 ? strchr(name, ',') : NULL;
    if (!name[0] && !embedded[0])
        return ITG_TILED_NONE;

    itg_tiled_image image = {name[0] && !encoded ? itg_tiled_read_path(reader, entry, "image") : "",
                             .color_key = read_color_key(entry)};
    uint64_t key = itg_hash(image.path, strlen(image.path), (uint64_t)image.color_key) | 1;
    if (image.path[0] && itg_map_find(&reader->images, key))
        return itg_map_number(&reader->images, key, 0);

    itg_error cause;
    if (itg_entry_ok(entry) && !load_image(reader, encoded ? encoded + 1 : embedded, &image, &cause))
        itg_entry_fail(entry, "image: %s", cause.message);
    itg_map_put(&reader->images, key)->number = reader->map->images.count;
    itg_push(&reader->map->images, image);
    return reader->map->images.count - 1;
}

itg_tiled_cell itg_tiled_cell_from(const itg_tiled_tileset *tileset, uint32_t first_gid, uint32_t gid) {
    uint32_t number = gid & ITG_TILED_NUMBER;
    int tile = number < first_gid ? ITG_TILED_NONE
                                  : itg_map_number(&tileset->tiles_by_id, number - first_gid + 1, ITG_TILED_NONE);
    return tile == ITG_TILED_NONE ? 0 : (gid & ITG_TILED_FLIPS) | (uint32_t)(tile + 1);
}

itg_tiled_cell itg_tiled_find_cell(const itg_tiled_map *map, uint32_t gid, itg_error *cause) {
    uint32_t number = gid & ITG_TILED_NUMBER;
    if (map->layout.kind != ITG_HEXAGONAL)
        gid &= ~ITG_TILED_TURN_120;

    const itg_tiled_tileset *owner = NULL;
    itg_each (tileset, &map->tilesets)
        if (tileset->first_gid > 0 && tileset->first_gid <= number &&
            (!owner || tileset->first_gid >= owner->first_gid))
            owner = tileset;

    itg_tiled_cell cell = owner ? itg_tiled_cell_from(owner, owner->first_gid, gid) : 0;
    if (!owner)
        itg_error_set(cause, "tile id %u is in none of the map's tilesets", number);
    else if (!cell)
        itg_error_set(cause, "tile id %u would be tile %u of the tileset '%s', whose %d tiles do not include it",
                      number, number - owner->first_gid, owner->name, owner->tile_count);
    return cell;
}

static void add_tile(itg_tiled_map *map, int id, int image, itg_rect source) {
    itg_tiled_tileset *tileset = &itg_last(&map->tilesets);
    itg_map_put(&tileset->tiles_by_id, (uint64_t)id + 1)->number = map->tiles.count;
    itg_push(&map->tiles, (itg_tiled_tile){map->tilesets.count - 1, id, image, source, .class_name = ""});
    tileset->tile_count++;
}

/* Like Tiled, it trusts the image over the counts in the file. */
static void cut_sheet(itg_tiled_map *map, const itg_entry *entry) {
    itg_tiled_tileset *tileset = &itg_last(&map->tilesets);
    itg_entry_require(entry, "tilewidth");
    itg_entry_require(entry, "tileheight");
    int width = (int)itg_entry_whole(entry, "tilewidth", 1, ITG_MAX_IMAGE_SIDE, 1);
    int height = (int)itg_entry_whole(entry, "tileheight", 1, ITG_MAX_IMAGE_SIDE, 1);
    int margin = tileset->margin = (int)itg_entry_whole(entry, "margin", 0, ITG_MAX_IMAGE_SIDE, 0);
    int spacing = tileset->spacing = (int)itg_entry_whole(entry, "spacing", 0, ITG_MAX_IMAGE_SIDE, 0);

    const itg_tiled_image *sheet = &map->images.items[tileset->sheet];
    int rows = itg_maxi(0, (sheet->height - margin + spacing) / (height + spacing));
    tileset->columns = itg_maxi(0, (sheet->width - margin + spacing) / (width + spacing));
    if (itg_entry_ok(entry) && rows * tileset->columns > MOST_TILES - map->tiles.count)
        itg_entry_fail(entry, "its %d by %d tiles take the map past the limit of %d", tileset->columns, rows,
                       MOST_TILES);

    for (int id = 0; itg_entry_ok(entry) && id < rows * tileset->columns; id++) {
        int x = margin + id % tileset->columns * (width + spacing),
            y = margin + id / tileset->columns * (height + spacing);
        add_tile(map, id, tileset->sheet, (itg_rect){x, y, width, height});
    }
}

static void add_collected_tile(itg_tiled_reader *reader, const itg_entry *entry, int id) {
    int index = itg_tiled_read_image(reader, entry);
    if (index == ITG_TILED_NONE || !itg_entry_ok(entry))
        return;
    if (itg_map_find(&itg_last(&reader->map->tilesets).tiles_by_id, (uint64_t)id + 1))
        itg_entry_fail(entry, "another tile has this id");

    const itg_tiled_image *image = &reader->map->images.items[index];
    int x = (int)itg_entry_whole(entry, "x", 0, image->width - 1, 0);
    int y = (int)itg_entry_whole(entry, "y", 0, image->height - 1, 0);
    int width = (int)itg_entry_whole(entry, "width", 0, image->width - x, 0);
    int height = (int)itg_entry_whole(entry, "height", 0, image->height - y, 0);
    add_tile(reader->map, id, index,
             (itg_rect){x, y, width ? width : image->width - x, height ? height : image->height - y});
}

/* NULL for one that the sheet has lost by shrinking, whose details Tiled keeps all the same. */
static itg_tiled_tile *tile_with_id(const itg_tiled_map *map, int tileset, int id) {
    itg_tiled_cell cell = itg_tiled_cell_from(&map->tilesets.items[tileset], 1, (uint32_t)id + 1);
    return cell ? &map->tiles.items[cell - 1] : NULL;
}

static void read_frames(const itg_tiled_map *map, const itg_entry *entry, itg_tiled_tile *tile) {
    for (int i = 0; i < itg_entry_count(entry, "animation"); i++) {
        itg_entry frame = itg_entry_item(entry, "animation", i);
        int id = (int)itg_entry_whole(&frame, "tileid", 0, ITG_MAX_TILE_ID, 0);
        if (!tile_with_id(map, tile->tileset, id))
            itg_entry_fail(&frame, "tileid: the tileset has no tile %d", id);
        itg_push(&tile->frames, (itg_tiled_frame){id, (int)itg_entry_whole(&frame, "duration", 0, INT32_MAX, 0)});
    }
}

static void read_details(itg_tiled_reader *reader, const itg_entry *entry, int tileset, int id) {
    itg_tiled_tile *tile = tile_with_id(reader->map, tileset, id);
    if (!tile)
        return;

    tile->class_name = itg_tiled_read_class(entry, tile->class_name);
    tile->properties = itg_tiled_inherit(reader, tile->properties, itg_tiled_read_properties(reader, entry));
    read_frames(reader->map, entry, tile);

    /* A shape's template may bring in a tileset, which moves the tiles. */
    itg_entry group = itg_entry_member(entry, "objectgroup");
    if (group.json && !tile->collision.items) {
        itg_tiled_objects shapes = itg_tiled_read_objects(reader, &group);
        tile = tile_with_id(reader->map, tileset, id);
        tile->collision = shapes;

        itg_vec2 cell = reader->map->tilesets.items[tileset].diamond;
        if (cell.x > 0 && cell.y > 0)
            itg_tiled_project_objects(&tile->collision, cell, itg_v2(cell.x / 2, tile->source.height - cell.y));
    }
}

/* Before Tiled 1.2, JSON kept tiles and their properties in two objects by id. This gives them as today's one list. */
static json_t *list_old_tiles(itg_tiled_reader *reader, const itg_entry *entry) {
    itg_entry tiles = itg_entry_member(entry, "tiles"), properties = itg_entry_member(entry, "tileproperties");
    json_t *list = json_array(), *value;
    const char *id;
    json_object_foreach ((json_t *)tiles.json, id, value) {
        json_object_set_new(value, "id", json_integer(strtol(id, NULL, 10)));
        json_array_append(list, value);
    }
    json_object_foreach ((json_t *)properties.json, id, value)
        json_array_append_new(list, json_pack("{sI sO}", "id", (json_int_t)strtol(id, NULL, 10), "properties", value));
    return itg_tiled_keep(reader, json_pack("{so}", "tiles", list));
}

static int open_tile(const itg_entry *list, int index, itg_entry *tile) {
    *tile = itg_entry_item(list, "tiles", index);
    itg_entry_require(tile, "id");
    int id = (int)itg_entry_whole(tile, "id", 0, ITG_MAX_TILE_ID, 0);
    itg_entry_label(tile, "tile %d", id);
    return id;
}

static void read_tiles(itg_tiled_reader *reader, const itg_entry *entry) {
    int index = reader->map->tilesets.count - 1;
    itg_entry list = *entry, tile;
    if (json_is_object(itg_entry_get(entry, "tiles")) || !itg_entry_get(entry, "tiles"))
        list.json = list_old_tiles(reader, entry);

    /* All tiles exist before any is animated, since a frame may name a later one. */
    bool is_collection = itg_last(&reader->map->tilesets).sheet == ITG_TILED_NONE;
    if (!is_collection)
        cut_sheet(reader->map, entry);
    for (int i = 0; is_collection && i < itg_entry_count(&list, "tiles"); i++)
        add_collected_tile(reader, &tile, open_tile(&list, i, &tile));
    for (int i = 0; i < itg_entry_count(&list, "tiles"); i++)
        read_details(reader, &tile, index, open_tile(&list, i, &tile));
}

static itg_vec2 read_anchor(const itg_tiled_map *map, const itg_entry *entry) {
    static const char *const names[] = {"unspecified", "topleft",    "top",    "topright",    "left", "center",
                                        "right",       "bottomleft", "bottom", "bottomright", NULL};
    int place = itg_entry_choice(entry, "objectalignment", names) - 1, column = place % 3, row = place / 3;
    return place < 0 ? itg_v2(map->layout.kind == ITG_ISOMETRIC ? 0.5f : 0, 1) : itg_v2(column / 2.0f, row / 2.0f);
}

static itg_vec2 read_diamond(const itg_entry *entry) {
    itg_entry grid = itg_entry_member(entry, "grid");
    if (strcmp(itg_entry_text(&grid, "orientation", ""), "isometric") != 0)
        return itg_v2(0, 0);

    float width = (float)itg_entry_whole(&grid, "width", 0, ITG_MAX_IMAGE_SIDE, 0);
    float height = (float)itg_entry_whole(&grid, "height", 0, ITG_MAX_IMAGE_SIDE, 0);
    return itg_v2(width, height);
}

static void read_contents(itg_tiled_reader *reader, const itg_entry *entry, const char *path, uint32_t first_gid) {
    itg_tiled_tileset tileset = {itg_entry_text(entry, "name", ""), path, first_gid, reader->map->tiles.count};
    itg_entry offset = itg_entry_member(entry, "tileoffset");
    tileset.offset = itg_tiled_read_pair(&offset, "x", "y", (itg_vec2){0});
    tileset.anchor = read_anchor(reader->map, entry);
    tileset.diamond = read_diamond(entry);
    tileset.fits_grid = itg_entry_choice(entry, "tilerendersize", (const char *const[]){"tile", "grid", NULL}) == 1;
    tileset.keeps_aspect =
        itg_entry_choice(entry, "fillmode", (const char *const[]){"stretch", "preserve-aspect-fit", NULL}) == 1;
    tileset.class_name = itg_entry_text(entry, "class", "");
    tileset.properties = itg_tiled_read_properties(reader, entry);
    tileset.sheet = itg_tiled_read_image(reader, entry);
    itg_push(&reader->map->tilesets, tileset);
    read_tiles(reader, entry);
}

int itg_tiled_read_tileset(itg_tiled_reader *reader, const itg_entry *entry, bool for_template) {
    itg_tiled_map *map = reader->map;
    int index = map->tilesets.count;
    uint32_t first_gid = for_template ? 0 : (uint32_t)itg_entry_whole(entry, "firstgid", 1, ITG_TILED_NUMBER, 1);
    if (!itg_entry_text(entry, "source", "")[0]) {
        itg_entry named = *entry;
        itg_entry_label(&named, "tileset '%s'", itg_entry_text(entry, "name", ""));
        read_contents(reader, &named, "", first_gid);
        return index;
    }

    const char *path = itg_tiled_read_path(reader, entry, "source");
    for (int i = 0; for_template && i < map->tilesets.count; i++)
        if (strcmp(map->tilesets.items[i].path, path) == 0)
            return i;

    itg_entry file = itg_tiled_open(reader, path, "tileset");
    read_contents(reader, &file, path, first_gid);
    return index;
}
