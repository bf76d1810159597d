/* The Tiled importer. It takes a map on its own as a world of one, which needs no sectors. */
#include "tools/import/tiled/convert.h"

#include "core/base/text.h"

typedef bool map_visitor(void *context, const itg_tiled_member *member, const itg_tiled_map *map, itg_error *error);

/* Only one map is in memory at a time. */
static bool visit_maps(const char *path, map_visitor *visit, void *context, itg_error *error) {
    itg_tiled_world world = {0};
    itg_map sound_images = {0};
    bool ok = itg_tiled_read_world(path, &world, error);
    for (int i = 0; ok && i < world.count; i++) {
        itg_tiled_map *map = itg_tiled_read_among(world.items[i].path.text, &sound_images, error);
        ok = map && visit(context, &world.items[i], map, error);
        itg_tiled_free(map);
    }
    itg_map_free(&sound_images);
    itg_array_free(&world);
    return ok;
}

/* In Tiled's picture of a world, layers' offsets make no more room. */
static void widen_picture(itg_rect *picture, const itg_tiled_member *member, const itg_tiled_map *map) {
    itg_tiled_area area = member->name.text[0] ? itg_tiled_frame_area(map) : itg_tiled_picture_area(map);
    *picture = itg_rect_joined(
        *picture, (itg_rect){member->position.x + area.x, member->position.y + area.y, area.width, area.height});
}

/* A world's maps mostly have the same names in them, so those are listed once. */
static void list_name(json_t *names, const char *name, bool only_once) {
    for (size_t i = 0; only_once && i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
            return;
    json_array_append_new(names, json_string(name));
}

/* ---- Converting ---- */

typedef struct {
    itg_tiled_shared shared;
    json_t *layers; /* their names */
} conversion;

static bool convert_member(void *context, const itg_tiled_member *member, const itg_tiled_map *map, itg_error *error) {
    conversion *c = context;
    itg_bundle *bundle = c->shared.bundle;
    if (c->shared.map_count == 0)
        bundle->pixels_per_metre = map->layout.kind == ITG_ORTHOGONAL ? map->cell : itg_v2(map->cell.x, map->cell.x);

    widen_picture(&bundle->picture, member, map);
    itg_each (layer, &map->layers)
        list_name(c->layers, layer->name, true);
    return itg_tiled_convert_map(&c->shared, member, map, error);
}

static bool check_layer_name(const char *path, const json_t *layers, const char *name, itg_error *error) {
    itg_buffer names = {0};
    bool found = false;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const char *layer = json_string_value(json_array_get(layers, i));
        found = found || itg_same_letters(name, layer);
        itg_append_format(&names, "%s'%s'", i > 0 ? ", " : "", layer);
    }
    if (!found)
        itg_error_set(error, "%s: --solid: there is no layer called '%s'; the layers are %s", path, name,
                      names.count > 0 ? names.items : "none");
    itg_array_free(&names);
    return found;
}

static bool convert(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error) {
    conversion c = {{how, bundle, .named_files = json_object()}, json_array()};
    bool ok = visit_maps(path, convert_member, &c, error);
    for (int i = 0; ok && !how->solid_may_be_stale && i < how->solid_count; i++)
        ok = check_layer_name(path, c.layers, how->solid[i], error);

    json_decref(c.layers);
    json_decref(c.shared.named_files);
    itg_map_free(&c.shared.taken_ids);
    return ok;
}

/* ---- Inspecting ---- */

typedef struct {
    itg_rect picture;
    itg_vec2 tile_size; /* of the first map, as is the layout */
    itg_layout_kind layout;
    int64_t maps, tiles, objects;
    json_t *layers, *tilesets;
} survey;

static bool survey_member(void *context, const itg_tiled_member *member, const itg_tiled_map *map, itg_error *error) {
    (void)error;
    survey *s = context;
    if (s->maps++ == 0) {
        s->tile_size = itg_v2(map->tile_width, map->tile_height);
        s->layout = map->layout.kind;
    }
    widen_picture(&s->picture, member, map);
    s->tiles += itg_tiled_count_tiles(map);
    s->objects += itg_tiled_count_objects(map);

    itg_each (layer, &map->layers)
        list_name(s->layers, layer->name, member->name.text[0]);
    itg_each (tileset, &map->tilesets)
        list_name(s->tilesets, tileset->name, member->name.text[0]);
    return true;
}

static bool inspect(const char *path, json_t *facts, itg_error *error) {
    survey s = {.layers = json_array(), .tilesets = json_array()};
    bool ok = visit_maps(path, survey_member, &s, error);
    itg_put_vec2(facts, "size", itg_v2(s.picture.width, s.picture.height));
    itg_put_vec2(facts, "origin", itg_v2(s.picture.x, s.picture.y));
    itg_put_whole(facts, "maps", s.maps);
    itg_put_whole(facts, "tiles", s.tiles);
    itg_put_whole(facts, "objects", s.objects);
    itg_put_text(facts, "orientation", itg_layout_names[s.layout]);
    itg_put_vec2(facts, "tile_size", s.tile_size);
    json_object_set_new(facts, "layers", s.layers);
    json_object_set_new(facts, "tilesets", s.tilesets);
    return ok;
}

static const char *const suffixes[] = {ITG_TILED_MAP_SUFFIXES, ITG_TILED_WORLD_SUFFIX, NULL};

const itg_importer itg_tiled_importer = {"tiled", suffixes, inspect, convert};
