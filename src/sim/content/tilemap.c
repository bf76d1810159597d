#include "sim/content/tilemap.h"

#include "core/scene/world.h"

const char *itg_tilemap_tileset(const itg_store *store, const itg_tilemap *map, int index) {
    itg_bytes paths = itg_store_get(store, map->tilesets);
    const char *text = paths.data;
    for (size_t at = 0; at < paths.size; at += strlen(text + at) + 1)
        if (index-- == 0)
            return text + at;
    return NULL;
}

const itg_tileset *itg_world_tileset(const itg_world *world, const char *path, itg_error *error) {
    itg_blob version = itg_world_file(world, path, error);
    return version == ITG_MISSING ? NULL : itg_tileset_from(itg_world_store(world), version, path, error);
}

itg_cell itg_tilemap_cell(const itg_world *world, itg_node node, int x, int y) {
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    return map ? itg_tile_grid_cell(itg_tile_grid_of(itg_world_store(world), map->tiles), x, y) : 0;
}

bool itg_tilemap_paint(itg_world *world, itg_node node, const itg_cell_change *changes, int count, itg_error *error) {
    const itg_tilemap *map = itg_get(world, node, &itg_tilemap_type);
    if (!map)
        return itg_fail(error, "the node '%s' has no tilemap", itg_node_name(world, node));

    itg_value tiles = {.blob = map->tiles};
    if (!itg_tile_grid_change(itg_world_store(world), &tiles.blob, changes, count, error))
        return itg_fail_in(error, "tilemap.tiles");
    return itg_write_field(world, node, itg_type_on(world, node, &itg_tilemap_type),
                           itg_field_find(&itg_tilemap_type, "tiles", NULL), tiles, error);
}

static bool decode_tilesets(const json_t *json, itg_buffer *out, itg_error *error) {
    if (!json_is_array(json))
        return itg_fail(error, "expected a list of paths, but found %s", itg_json_kind(json));
    if (json_array_size(json) > ITG_MAX_TILESETS)
        return itg_fail(error, "there may be at most %d", ITG_MAX_TILESETS);

    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *path = json_string_value(json_array_get(json, i));
        if (!path || !*path || !itg_path_stays_inside(path))
            return itg_fail(error, "entry %zu: expected the path of a file inside the game", i + 1);
        itg_append(out, path, strlen(path) + 1);
    }
    return true;
}

static json_t *encode_tilesets(itg_bytes bytes) {
    json_t *list = json_array();
    for (const char *path = bytes.data, *end = path + bytes.size; path < end; path += strlen(path) + 1)
        json_array_append_new(list, json_string(path));
    return list;
}

static bool check(itg_store *store, const void *component, itg_error *error) {
    const itg_tilemap *map = component;
    int highest = itg_tile_grid_of(store, map->tiles)->tileset_count - 1;
    if (highest >= 0 && !itg_tilemap_tileset(store, map, highest))
        return itg_fail(error, "tiles: a cell uses tileset %d, counted from 0, which `tilesets` does not list",
                        highest);
    return true;
}

static const itg_codec tilesets_codec = {decode_tilesets, encode_tilesets};
static const itg_codec tiles_codec = {itg_tile_grid_decode, itg_tile_grid_encode};
static const char *const order_names[] = {"right_down", "right_up", "left_down", "left_up", NULL};

static const itg_field fields[] = {
    ITG_FIELD(itg_tilemap, tilesets, ITG_CODED, .codec = &tilesets_codec, .doc = "The paths of its tilesets."),
    ITG_FIELD(itg_tilemap, layout, ITG_CHOICE, .choices = itg_layout_names,
              .doc = "The shape of its cells, and how they fit together."),
    ITG_FIELD(itg_tilemap, stagger, ITG_CHOICE, .choices = itg_stagger_names,
              .doc = "Which rows lie half a cell further right, or columns higher, if it is staggered or hexagonal."),
    ITG_FIELD(itg_tilemap, hex_side, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The length of the two sides of a hexagon that run along an axis."),
    ITG_FIELD(itg_tilemap, tint, ITG_COLOR, .doc = "Multiplies its colours."),
    ITG_FIELD(itg_tilemap, render_order, ITG_CHOICE, .choices = order_names,
              .doc = "Which way orthogonal tiles that overlap are laid: along each row, and then from row to row."),
    ITG_FIELD(itg_tilemap, shader, ITG_ASSET, .asset = "shader", .doc = "The NAME of a file shaders/NAME.glsl."),
    ITG_FIELD(itg_tilemap, solid, ITG_BOOL, .doc = "Whether things collide with its tiles."),
    ITG_FIELD(itg_tilemap, casts_shadow, ITG_BOOL, .doc = "Whether its tiles block light, if it is solid."),
    ITG_FIELD(itg_tilemap, depth, ITG_FLOAT, .positive = true, .doc = "Its thickness along Z, centred, in metres."),
    ITG_FIELD(itg_tilemap, visible, ITG_BOOL, .doc = "Whether it is drawn. A hidden map still collides."),
    ITG_FIELD(itg_tilemap, tiles, ITG_CODED, .codec = &tiles_codec, .doc = "Its cells, as rows."),
};

const itg_component_type itg_tilemap_type = {
    .name = "tilemap",
    .doc = "A grid of tiles with no bounds. Orthogonal cell (x, y) is the square metre up and right of (x, y).",
    .size = sizeof(itg_tilemap),
    .defaults =
        &(const itg_tilemap){.tint = {1, 1, 1, 1}, .hex_side = 0.5f, .depth = 1, .visible = true, .casts_shadow = true},
    ITG_FIELDS(fields),
    .check = check,
    .draw = itg_tilemap_draw,
};
