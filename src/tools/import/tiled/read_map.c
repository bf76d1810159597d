/* The map itself and its layers. */
#include "tools/import/tiled/reader.h"

enum { DEEPEST_GROUP = 64, LARGEST_TILE = 16384 };

static void read_layers(itg_tiled_reader *reader, const itg_entry *owner, int parent, int depth);

static int compare_heights(const void *a, const void *b) {
    return ITG_COMPARE(((const itg_tiled_object *)a)->position.y, ((const itg_tiled_object *)b)->position.y);
}

static void read_object_layer(itg_tiled_reader *reader, const itg_entry *entry, itg_tiled_layer *layer) {
    layer->objects = itg_tiled_read_objects(reader, entry);
    if (itg_entry_choice(entry, "draworder", (const char *const[]){"topdown", "index", NULL}) == 0)
        itg_sort_array(&layer->objects, compare_heights);
    if (reader->map->layout.kind == ITG_ISOMETRIC)
        itg_tiled_project_objects(&layer->objects, reader->map->cell, itg_tiled_layout_origin(reader->map));
}

static void read_image_layer(itg_tiled_reader *reader, const itg_entry *entry, itg_tiled_layer *layer) {
    layer->image = itg_tiled_read_image(reader, entry);
    layer->repeat_x = itg_entry_flag(entry, "repeatx", false);
    layer->repeat_y = itg_entry_flag(entry, "repeaty", false);

    /* Before Tiled 0.15 it had a position instead. */
    if (layer->offset.x == 0 && layer->offset.y == 0)
        layer->offset = itg_tiled_read_pair(entry, "x", "y", layer->offset);
}

static itg_tiled_layer read_layer(itg_tiled_reader *reader, itg_entry *entry, int parent) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    itg_tiled_layer layer = {.parent = parent, .name = itg_entry_text(entry, "name", ""), .image = ITG_TILED_NONE};
    if (layer.name[0])
        itg_entry_label(entry, "layer '%s'", layer.name);

    itg_entry_require(entry, "type");
    layer.kind = (itg_tiled_kind)itg_entry_choice(entry, "type", kinds);
    layer.id = (int)itg_entry_whole(entry, "id", 0, INT32_MAX, 0);
    layer.class_name = itg_entry_text(entry, "class", "");
    layer.blend_mode = itg_entry_text(entry, "mode", "normal");
    layer.properties = itg_tiled_read_properties(reader, entry);
    layer.visible = itg_entry_flag(entry, "visible", true);
    layer.tint = itg_tiled_read_color(entry, "tintcolor", ITG_WHITE);
    layer.tint.a *= (float)itg_entry_number(entry, "opacity", 0, 1, 1);
    layer.offset = itg_tiled_read_pair(entry, "offsetx", "offsety", itg_v2(0, 0));
    layer.parallax = itg_tiled_read_pair(entry, "parallaxx", "parallaxy", itg_v2(1, 1));

    if (layer.kind == ITG_TILED_TILE_LAYER)
        itg_tiled_read_cells(reader, entry, &layer);
    else if (layer.kind == ITG_TILED_OBJECT_LAYER)
        read_object_layer(reader, entry, &layer);
    else if (layer.kind == ITG_TILED_IMAGE_LAYER)
        read_image_layer(reader, entry, &layer);
    return layer;
}

static void read_layers(itg_tiled_reader *reader, const itg_entry *owner, int parent, int depth) {
    if (depth > DEEPEST_GROUP)
        itg_entry_fail(&(itg_entry){owner->reading, owner->file, owner->json},
                       "layers: groups are nested more than %d deep", DEEPEST_GROUP);

    itg_tiled_map *map = reader->map;
    for (int i = 0; i < itg_entry_count(owner, "layers"); i++) {
        itg_entry entry = itg_entry_item(owner, "layers", i);
        itg_tiled_layer layer = read_layer(reader, &entry, parent);
        itg_push(&map->layers, layer);
        if (layer.kind == ITG_TILED_GROUP)
            read_layers(reader, &entry, map->layers.count - 1, depth + 1);
    }
}

static int read_length(const itg_entry *file, const char *key, int least, int most) {
    itg_entry_require(file, key);
    return (int)itg_entry_whole(file, key, least, most, 1);
}

/* Tiled moves the odd or the even ones right or down, and counts rows downwards. We move them right or up, and count
 * upwards from -1. Either way, that makes its odd ones our even ones. */
static void read_stagger(const itg_entry *file, itg_tiled_map *map) {
    static const itg_stagger ours[2][2] = {{ITG_EVEN_ROWS, ITG_ODD_ROWS}, {ITG_EVEN_COLUMNS, ITG_ODD_COLUMNS}};
    int columns = itg_entry_choice(file, "staggeraxis", (const char *const[]){"y", "x", NULL});
    int even = itg_entry_choice(file, "staggerindex", (const char *const[]){"odd", "even", NULL});
    map->layout.stagger = ours[columns][even];

    /* Its staggered cells, and their sides, are an even number of pixels long. */
    map->cell = itg_v2(itg_maxi(map->tile_width & ~1, 2), itg_maxi(map->tile_height & ~1, 2));
    if (map->layout.kind != ITG_HEXAGONAL)
        return;
    int side = (int)itg_entry_whole(file, "hexsidelength", 0, columns ? map->tile_width : map->tile_height, 0);
    map->side_is_odd = side % 2 == 1;
    map->layout.hex_side = (float)(side & ~1) / (columns ? map->cell.x : map->cell.y);
}

static void read_grid(const itg_entry *file, itg_tiled_map *map) {
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    if (!itg_entry_get(file, "orientation"))
        itg_entry_fail(file, "'orientation' is missing, so this is not a Tiled map");
    map->layout.kind = (itg_layout_kind)itg_entry_choice(file, "orientation", itg_layout_names);

    map->infinite = itg_entry_flag(file, "infinite", false);
    map->tile_width = read_length(file, "tilewidth", 1, LARGEST_TILE);
    map->tile_height = read_length(file, "tileheight", 1, LARGEST_TILE);
    map->width = read_length(file, "width", !map->infinite, ITG_TILED_FARTHEST / map->tile_width);
    map->height = read_length(file, "height", !map->infinite, ITG_TILED_FARTHEST / map->tile_height);
    map->cell = itg_v2(map->tile_width, map->tile_height);
    if (itg_is_staggered(map->layout))
        read_stagger(file, map);

    int order = itg_entry_choice(file, "renderorder", orders);
    map->draws_leftward = order % 2 == 1;
    map->draws_upward = order >= 2;
}

static void read_map(itg_tiled_reader *reader, const itg_entry *file) {
    itg_tiled_map *map = reader->map;
    read_grid(file, map);
    map->class_name = itg_entry_text(file, "class", "");
    map->properties = itg_tiled_read_properties(reader, file);
    map->parallax_origin = itg_tiled_read_pair(file, "parallaxoriginx", "parallaxoriginy", (itg_vec2){0});
    map->background = itg_tiled_read_color(file, "backgroundcolor", (itg_color){0});

    for (int i = 0; i < itg_entry_count(file, "tilesets"); i++) {
        itg_entry entry = itg_entry_item(file, "tilesets", i);
        itg_tiled_read_tileset(reader, &entry, false);
    }
    if (!file->from_xml)
        itg_entry_require(file, "layers");
    read_layers(reader, file, ITG_TILED_NONE, 0);
}

itg_tiled_map *itg_tiled_read_among(const char *path, itg_map *sound_images, itg_error *error) {
    itg_tiled_reader reader = {.reading = {error}, .map = itg_new(itg_tiled_map), .sound_images = sound_images};
    reader.map->kept = json_array();
    reader.map->path = itg_tiled_keep_text(&reader, path);

    itg_entry file = itg_tiled_open(&reader, reader.map->path, "map");
    read_map(&reader, &file);

    itg_each (known, &reader.templates)
        itg_array_free(&known->object.points);
    itg_array_free(&reader.templates);
    itg_map_free(&reader.images);
    if (!reader.reading.failed)
        return reader.map;
    itg_tiled_free(reader.map);
    return NULL;
}

itg_tiled_map *itg_tiled_read(const char *path, itg_error *error) {
    itg_map sound_images = {0};
    itg_tiled_map *map = itg_tiled_read_among(path, &sound_images, error);
    itg_map_free(&sound_images);
    return map;
}
