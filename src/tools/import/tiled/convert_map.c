/* A map's layers as a tree of nodes. */
#include "tools/import/tiled/convert.h"

#include "core/assets/tile_grid.h"
#include "core/base/hash.h"
#include "core/base/text.h"

#define LEAST_BACKGROUND 64.0f /* metres, so that it fills a view which is larger than the map */

itg_id itg_tiled_new_id(itg_tiled_converter *converter, const char *kind, uint64_t number) {
    const char *level = converter->how->level, *map = converter->member->name.text;
    if (map[0])
        number = itg_hash(map, strlen(map), number);
    itg_id first = itg_hash(kind, strlen(kind), itg_hash(level, strlen(level), number)) | 1;
    int64_t repeats = itg_map_put(&converter->shared->taken_ids, first)->number++;
    return repeats == 0 ? first : itg_hash_pair(first, (uint64_t)repeats) | 1;
}

itg_id itg_tiled_object_id(const itg_tiled_converter *converter, int number) {
    const itg_map_entry *known = number > 0 ? itg_map_find(&converter->object_ids, (uint64_t)number) : NULL;
    return known ? (itg_id)known->number : 0;
}

static itg_vec3 in_metres(const itg_tiled_map *map, itg_vec2 pixel, float z) {
    return itg_v3(pixel.x / map->cell.x, -pixel.y / map->cell.y, z);
}

/* The same in the level's space, rather than below the map's top node. */
static itg_vec2 in_level(const itg_tiled_converter *converter, itg_vec2 pixel) {
    itg_vec2 scale = converter->bundle->pixels_per_metre, place = itg_add2(converter->member->position, pixel);
    return itg_v2(place.x / scale.x, -place.y / scale.y);
}

static bool is_in_a_world(const itg_tiled_converter *converter) {
    return converter->member->name.text[0];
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
    bool named = itg_same_letters(converter->marker->name, "player");
    if (!converter->bundle->has_start || (named && !converter->shared->start_is_named)) {
        converter->bundle->start = in_level(converter, feet);
        converter->bundle->has_start = true;
        converter->shared->start_is_named = named;
    }

    int last = map->layers.count - 1;
    while (&map->layers.items[last] != home &&
           !(is_solid(converter, &map->layers.items[last]) && map->layers.items[last].visible))
        last--;
    return last;
}

/* ---- Layers ---- */

static uint32_t flips_of(itg_tiled_cell cell) {
    return cell >> 29 | (cell & ITG_TILED_TURN_120 ? ITG_TURN_120 : 0);
}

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
            itg_cell cell = itg_cell_of(tile->tileset, tile->id, flips_of(chunk->cells[i]));
            itg_push(&cells, (itg_cell_change){x, -1 - y, cell});
            last_tileset = itg_maxi(last_tileset, tile->tileset);
        }
    }

    bool ok = last_tileset < ITG_MAX_TILESETS
                  ? itg_tile_grid_build(NULL, cells.items, cells.count, grid, error)
                  : itg_fail(error, "a tile layer can use only the first %d tilesets of a map", ITG_MAX_TILESETS);
    itg_array_free(&cells);
    return ok;
}

static void describe_layout(json_t *tilemap, itg_tile_layout layout) {
    if (layout.kind != ITG_ORTHOGONAL)
        itg_put_text(tilemap, "layout", itg_layout_names[layout.kind]);
    if (itg_is_staggered(layout))
        itg_put_text(tilemap, "stagger", itg_stagger_names[layout.stagger]);
    if (layout.kind == ITG_HEXAGONAL)
        itg_put_number(tilemap, "hex_side", layout.hex_side);
}

static bool add_tilemap(itg_tiled_converter *converter, const itg_tiled_layer *layer, itg_tiled_scope scope,
                        json_t *node, itg_error *error) {
    static const char *const orders[2][2] = {{"right_down", "right_up"}, {"left_down", "left_up"}};
    const itg_tiled_map *map = converter->map;
    json_t *tilemap = itg_put_object(node, "tilemap"), *tilesets = itg_put_list(tilemap, "tilesets");
    for (int i = 0; i < itg_mini(map->tilesets.count, ITG_MAX_TILESETS); i++)
        json_array_append_new(tilesets, json_string(converter->tileset_paths.items[i]));
    describe_layout(tilemap, map->layout);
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
static itg_vec2 parallax_shift(const itg_tiled_converter *converter, const itg_tiled_layer *layer) {
    const itg_tiled_map *map = converter->map;
    itg_vec2 parallax = itg_v2(1, 1), origin = itg_add2(map->parallax_origin, converter->member->position);
    for (; layer; layer = group_of(map, layer))
        parallax = itg_v2(parallax.x * layer->parallax.x, parallax.y * layer->parallax.y);
    return itg_v2((parallax.x - 1) * origin.x, (parallax.y - 1) * origin.y);
}

static void place_layer(const itg_tiled_converter *converter, const itg_tiled_layer *layer, float z, json_t *node) {
    const itg_tiled_map *map = converter->map;
    bool is_group = layer->kind == ITG_TILED_GROUP;
    itg_vec2 shift = is_group || converter->how->art_only ? itg_v2(0, 0) : parallax_shift(converter, layer);
    if (layer->kind == ITG_TILED_TILE_LAYER)
        shift = itg_add2(shift, itg_tiled_layout_origin(map));

    /* In a picture, the order of the tree lays each map whole over those before it. */
    itg_put_vec3(node, "position",
                 in_metres(map, itg_add2(layer->offset, shift), is_group || converter->how->art_only ? 0 : z));
    if (layer->kind == ITG_TILED_OBJECT_LAYER)
        itg_put_vec3(node, "scale", itg_v3(1, map->cell.x / map->cell.y, 1));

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
    if (converter->map->background.a == 0 || converter->how->art_only)
        return;

    itg_tiled_area pixels = itg_tiled_pixels_of(converter->map, itg_tiled_map_area(converter->map));
    itg_vec2 cell = converter->map->cell;
    itg_rect area = {pixels.x / cell.x, -(pixels.y + pixels.height) / cell.y, pixels.width / cell.x,
                     pixels.height / cell.y};
    float least = is_in_a_world(converter) ? 1 : LEAST_BACKGROUND;
    itg_vec2 size = {itg_max(area.width, least), itg_max(area.height, least)};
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

static itg_rect area_in_level(const itg_tiled_converter *converter) {
    itg_tiled_area pixels = itg_tiled_pixels_of(converter->map, itg_tiled_map_area(converter->map));
    itg_vec2 corner = in_level(converter, itg_v2(pixels.x, pixels.y + pixels.height));
    itg_vec2 scale = converter->bundle->pixels_per_metre;
    return (itg_rect){corner.x, corner.y, pixels.width / scale.x, pixels.height / scale.y};
}

static itg_id add_top_node(itg_tiled_converter *converter) {
    const itg_tiled_map *map = converter->map;
    itg_bundle *bundle = converter->bundle;
    itg_path name = itg_safe_file_name(itg_path_stem(converter->member->name.text).text);
    itg_id top = itg_tiled_new_id(converter, "map", UINT64_MAX);
    json_t *node = itg_bundle_add_node(bundle, top, 0, converter->shared->map_count++,
                                       is_in_a_world(converter) ? name.text : converter->how->level);
    itg_tiled_add_properties(converter, node, map->class_name, map->properties);

    itg_vec3 scale = {map->cell.x / bundle->pixels_per_metre.x, map->cell.y / bundle->pixels_per_metre.y, 1};
    if (scale.x != 1 || scale.y != 1)
        itg_put_vec3(node, "scale", scale);

    itg_rect area = area_in_level(converter);
    bundle->bounds = itg_rect_joined(bundle->bounds, area);
    if (is_in_a_world(converter)) {
        itg_put_vec2(node, "position", in_level(converter, itg_v2(0, 0)));
        itg_bundle_add_sector(bundle, top, "main", name.text, area);
    }
    return top;
}

static bool convert_map(itg_tiled_converter *converter, itg_error *error) {
    number_objects(converter);
    if (!itg_tiled_convert_assets(converter, error))
        return false;

    int hero_layer = place_hero(converter);
    itg_id top = add_top_node(converter);
    add_background(converter, top, itg_imported_depth(-1, hero_layer, converter->map->layers.count));
    return convert_layers(converter, top, hero_layer, error);
}

bool itg_tiled_convert_map(itg_tiled_shared *shared, const itg_tiled_member *member, const itg_tiled_map *map,
                           itg_error *error) {
    itg_tiled_converter converter = {map, member, shared, shared->how, shared->bundle};
    bool ok = convert_map(&converter, error);
    itg_file_list_free(&converter.image_paths);
    itg_file_list_free(&converter.tileset_paths);
    itg_map_free(&converter.object_ids);
    return ok;
}
