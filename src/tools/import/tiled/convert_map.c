/* A map's layers as a tree of nodes. */
#include "tools/import/tiled/convert.h"

#include "core/assets/tile_grid.h"
#include "core/base/hash.h"
#include "core/base/text.h"

#define LEAST_BACKGROUND 64.0f /* metres, so that it fills a view which is larger than the map */

itg_id itg_tiled_new_id(itg_tiled_converter *converter, const char *kind, uint64_t number) {
    const char *level = converter->how->level;
    itg_id first = itg_hash(kind, strlen(kind), itg_hash(level, strlen(level), number)) | 1;
    int64_t repeats = itg_map_put(&converter->taken_ids, first)->number++;
    return repeats == 0 ? first : itg_hash_pair(first, (uint64_t)repeats) | 1;
}

itg_id itg_tiled_object_id(const itg_tiled_converter *converter, int number) {
    const itg_map_entry *known = number > 0 ? itg_map_find(&converter->object_ids, (uint64_t)number) : NULL;
    return known ? (itg_id)known->number : 0;
}

static itg_vec3 in_metres(const itg_tiled_map *map, itg_vec2 pixel, float z) {
    return itg_v3(pixel.x / (float)map->tile_width, -pixel.y / (float)map->tile_height, z);
}

static const itg_tiled_layer *group_of(const itg_tiled_map *map, const itg_tiled_layer *layer) {
    return layer->parent == ITG_TILED_NONE ? NULL : &map->layers.items[layer->parent];
}

/* ---- What is solid, and where the hero goes ---- */

static bool is_solid(const itg_tiled_converter *converter, const itg_tiled_layer *layer) {
    if (!layer)
        return false;
    for (int i = 0; i < converter->how->solid_count; i++)
        if (itg_same_letters(converter->how->solid[i], layer->name))
            return true;
    return itg_tiled_flag(layer->properties, "solid", is_solid(converter, group_of(converter->map, layer)));
}

static bool is_one_way(const itg_tiled_map *map, const itg_tiled_layer *layer) {
    return layer && itg_tiled_flag(layer->properties, "oneway", is_one_way(map, group_of(map, layer)));
}

static bool check_layer_name(const itg_tiled_map *map, const char *name, itg_error *error) {
    itg_buffer names = {0};
    bool found = false;
    itg_each (layer, &map->layers) {
        found = found || itg_same_letters(name, layer->name);
        itg_append_format(&names, "%s'%s'", names.count > 0 ? ", " : "", layer->name);
    }
    if (!found)
        itg_error_set(error, "%s: --solid: there is no layer called '%s'; the layers are %s", map->path, name,
                      names.count > 0 ? names.items : "none");
    itg_array_free(&names);
    return found;
}

/* An object with the name outranks one with only the class. Returns its layer, or NULL. */
static const itg_tiled_layer *find_marker(itg_tiled_converter *converter) {
    const itg_tiled_layer *home = NULL;
    itg_each (layer, &converter->map->layers) {
        itg_each (object, &layer->objects) {
            bool named = itg_same_letters(object->name, "player");
            if (named || (!home && itg_same_letters(object->class_name, "player"))) {
                converter->marker = object;
                home = layer;
            }
            if (named)
                return home;
        }
    }
    return home;
}

/* Returns the last layer that is drawn behind the hero: its marker's, unless something solid comes later. */
static int place_hero(itg_tiled_converter *converter) {
    const itg_tiled_map *map = converter->map;
    const itg_tiled_layer *home = converter->how->art_only ? NULL : find_marker(converter);
    if (!home)
        return map->layers.count - 1;

    itg_vec2 feet = itg_add2(itg_tiled_feet_at(map, converter->marker), itg_tiled_total_offset(map, home));
    converter->bundle->start = itg_xy(in_metres(map, feet, 0));
    converter->bundle->has_start = true;

    int last = map->layers.count - 1;
    while (&map->layers.items[last] != home &&
           !(is_solid(converter, &map->layers.items[last]) && map->layers.items[last].visible))
        last--;
    return last;
}

/* ---- Layers ---- */

/* Tiled counts rows downwards from the map's top, and we count them upwards. */
static bool build_grid(const itg_tiled_map *map, const itg_tiled_layer *layer, itg_buffer *grid, itg_error *error) {
    ITG_ARRAY(itg_cell_change) cells = {0};
    int last_tileset = 0;
    itg_each (chunk, &layer->chunks) {
        for (int i = 0; i < chunk->area.width * chunk->area.height; i++) {
            if (!chunk->cells[i])
                continue;
            const itg_tiled_tile *tile = itg_tiled_tile_in(map, chunk->cells[i]);
            int x = chunk->area.x + i % chunk->area.width, y = chunk->area.y + i / chunk->area.width;
            itg_push(&cells, (itg_cell_change){x, -1 - y, itg_cell_of(tile->tileset, tile->id, chunk->cells[i] >> 29)});
            last_tileset = itg_maxi(last_tileset, tile->tileset);
        }
    }

    bool ok = last_tileset < ITG_MAX_TILESETS
                  ? itg_tile_grid_build(NULL, cells.items, cells.count, grid, error)
                  : itg_fail(error, "a tile layer can use only the first %d tilesets of a map", ITG_MAX_TILESETS);
    itg_array_free(&cells);
    return ok;
}

static bool add_tilemap(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_tiled_scope scope,
                        json_t *node, itg_error *error) {
    static const char *const orders[2][2] = {{"right_down", "right_up"}, {"left_down", "left_up"}};
    const itg_tiled_map *map = converter->map;
    json_t *tilemap = itg_put_object(node, "tilemap"), *tilesets = itg_put_list(tilemap, "tilesets");
    for (int i = 0; i < itg_mini(map->tilesets.count, ITG_MAX_TILESETS); i++)
        json_array_append_new(tilesets, json_string(converter->tileset_paths.items[i]));
    itg_put_text(tilemap, "render_order", orders[map->draws_leftward][map->draws_upward]);
    itg_put_flag(tilemap, "solid", scope.solid || scope.one_way);
    itg_put_number(tilemap, "depth", ITG_IMPORTED_DEPTH);
    if (scope.one_way)
        itg_put_flag(itg_put_object(node, "collider"), "one_way", true);

    itg_buffer grid = {0};
    bool ok = build_grid(map, layer, &grid, error);
    if (ok && grid.count > 0)
        json_object_set_new(tilemap, "tiles", itg_tile_grid_encode((itg_bytes){grid.items, (size_t)grid.count}));
    itg_array_free(&grid);
    return ok || itg_fail_in(error, "%s: layer '%s'", map->path, layer->name);
}

static void add_backdrop(const itg_tiled_converter *converter, const itg_tiled_layer *layer, json_t *node) {
    const itg_tiled_image *image = &converter->map->images.items[layer->image];
    json_t *sprite = itg_put_object(node, "sprite");
    itg_put_text(sprite, "image", converter->image_paths.items[layer->image]);
    itg_put_vec2(sprite, "size", itg_xy(in_metres(converter->map, itg_v2(image->width, -image->height), 0)));
    itg_put_vec2(sprite, "origin", itg_v2(0, 1));
    itg_put_flag(sprite, "repeat_x", layer->repeat_x);
    itg_put_flag(sprite, "repeat_y", layer->repeat_y);
}

/* Our layers line up when the view is centred on the origin; Tiled's do when it is on the map's parallax origin. */
static itg_vec2 parallax_shift(const itg_tiled_map *map, const itg_tiled_layer *layer) {
    itg_vec2 parallax = itg_v2(1, 1);
    for (; layer; layer = group_of(map, layer))
        parallax = itg_v2(parallax.x * layer->parallax.x, parallax.y * layer->parallax.y);
    return itg_v2((parallax.x - 1) * map->parallax_origin.x, (parallax.y - 1) * map->parallax_origin.y);
}

static void place_layer(const itg_tiled_converter *converter, const itg_tiled_layer *layer, float z, json_t *node) {
    const itg_tiled_map *map = converter->map;
    bool is_group = layer->kind == ITG_TILED_GROUP;
    itg_vec2 shift = is_group || converter->how->art_only ? itg_v2(0, 0) : parallax_shift(map, layer);
    itg_put_vec3(node, "position", in_metres(map, itg_add2(layer->offset, shift), is_group ? 0 : z));
    if (layer->kind == ITG_TILED_OBJECT_LAYER)
        itg_put_vec3(node, "scale", itg_v3(1, (float)map->tile_width / (float)map->tile_height, 1));

    json_t *look = itg_put_object(node, "layer");
    itg_put_vec2(look, "parallax", layer->parallax);
    itg_put_color(look, "tint", layer->tint);
    itg_put_flag(look, "visible", layer->visible);
    if (strcmp(layer->blend_mode, "normal") != 0)
        itg_log_add(converter->how->log, ITG_WARNING, "%s: layer '%s': the blend mode '%s' is drawn as 'normal'",
                    map->path, layer->name, layer->blend_mode);
}

static bool convert_layer(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_id id, json_t *node,
                          itg_error *error) {
    itg_tiled_scope scope = {id, is_solid(converter, layer), is_one_way(converter->map, layer)};
    itg_tiled_add_properties(converter, node, layer->class_name, layer->properties);
    itg_tiled_convert_objects(converter, layer, scope);
    if (layer->image != ITG_TILED_NONE)
        add_backdrop(converter, layer, node);
    return layer->kind != ITG_TILED_TILE_LAYER || add_tilemap(converter, layer, scope, node, error);
}

static bool convert_layers(itg_tiled_converter *converter, itg_id top, int hero_layer, itg_error *error) {
    const itg_tiled_map *map = converter->map;
    itg_id *ids = itg_new_array(itg_id, map->layers.count);
    bool ok = true;
    for (int i = 0; ok && i < map->layers.count; i++) {
        const itg_tiled_layer *layer = &map->layers.items[i];
        ids[i] = itg_tiled_new_id(converter, layer->id > 0 ? "layer" : layer->name, (uint64_t)layer->id);
        json_t *node =
            itg_bundle_add_node(converter->bundle, ids[i], layer->parent == ITG_TILED_NONE ? top : ids[layer->parent],
                                i + 1, layer->name[0] ? layer->name : "layer");
        place_layer(converter, layer, itg_imported_depth(i, hero_layer, map->layers.count), node);
        ok = convert_layer(converter, layer, ids[i], node, error);
    }
    itg_free(ids);
    return ok;
}

/* ---- The map ---- */

static void add_background(itg_tiled_converter *converter, itg_id top, float z) {
    itg_rect area = converter->bundle->bounds;
    if (converter->map->background.a == 0 || converter->how->art_only)
        return;

    itg_vec2 size = {itg_max(area.width, LEAST_BACKGROUND), itg_max(area.height, LEAST_BACKGROUND)};
    itg_rect wider = {area.x + (area.width - size.x) / 2, area.y + (area.height - size.y) / 2, size.x, size.y};
    itg_bundle_add_background(converter->bundle, itg_tiled_new_id(converter, "background", UINT64_MAX), top, wider, z,
                              converter->map->background);
}

/* Comes before all else, since a property may name any object. */
static void number_objects(itg_tiled_converter *converter) {
    itg_each (layer, &converter->map->layers)
        itg_each (object, &layer->objects)
            if (object->id > 0 && !itg_map_find(&converter->object_ids, (uint64_t)object->id))
                itg_map_put(&converter->object_ids, (uint64_t)object->id)->number =
                    (int64_t)itg_tiled_new_id(converter, "object", (uint64_t)object->id);
}

static void measure(const itg_tiled_map *map, itg_bundle *bundle) {
    itg_tiled_area cells = itg_tiled_map_area(map), pixels = itg_tiled_picture_area(map);
    bundle->bounds = (itg_rect){cells.x, -cells.y - cells.height, cells.width, cells.height};
    bundle->picture = (itg_rect){pixels.x, pixels.y, pixels.width, pixels.height};
    bundle->pixels_per_metre = itg_v2(map->tile_width, map->tile_height);
}

static bool convert_map(itg_tiled_converter *converter, itg_error *error) {
    const itg_tiled_map *map = converter->map;
    for (int i = 0; !converter->how->solid_may_be_stale && i < converter->how->solid_count; i++)
        if (!check_layer_name(map, converter->how->solid[i], error))
            return false;

    number_objects(converter);
    measure(map, converter->bundle);
    if (!itg_tiled_convert_assets(converter, error))
        return false;

    int hero_layer = place_hero(converter);
    itg_id top = itg_tiled_new_id(converter, "map", UINT64_MAX);
    itg_tiled_add_properties(converter, itg_bundle_add_node(converter->bundle, top, 0, 0, converter->how->level),
                             map->class_name, map->properties);
    add_background(converter, top, itg_imported_depth(-1, hero_layer, map->layers.count));
    return convert_layers(converter, top, hero_layer, error);
}

static bool convert(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error) {
    itg_tiled_map *map = itg_tiled_read(path, error);
    itg_tiled_converter converter = {map, how, bundle, .named_files = json_object()};
    bool ok = map && convert_map(&converter, error);

    itg_file_list_free(&converter.image_paths);
    itg_file_list_free(&converter.tileset_paths);
    json_decref(converter.named_files);
    itg_map_free(&converter.taken_ids);
    itg_map_free(&converter.object_ids);
    itg_tiled_free(map);
    return ok;
}

static bool inspect(const char *path, json_t *facts, itg_error *error) {
    itg_tiled_map *map = itg_tiled_read(path, error);
    if (!map)
        return false;

    itg_tiled_area picture = itg_tiled_picture_area(map);
    itg_put_vec2(facts, "size", itg_v2(picture.width, picture.height));
    itg_put_vec2(facts, "origin", itg_v2(picture.x, picture.y));
    itg_put_whole(facts, "tiles", itg_tiled_count_tiles(map));
    itg_put_whole(facts, "objects", itg_tiled_count_objects(map));
    itg_put_vec2(facts, "tile_size", itg_v2(map->tile_width, map->tile_height));

    json_t *layers = itg_put_list(facts, "layers"), *tilesets = itg_put_list(facts, "tilesets");
    itg_each (layer, &map->layers)
        json_array_append_new(layers, json_string(layer->name));
    itg_each (tileset, &map->tilesets)
        json_array_append_new(tilesets, json_string(tileset->name));
    itg_tiled_free(map);
    return true;
}

static const char *const suffixes[] = {".tmx", ".tmj", ".json", ".xml", NULL};

const itg_importer itg_tiled_importer = {"tiled", suffixes, inspect, convert};
