/* A map's images, tilesets and properties in our formats. */
#include "tools/import/tiled/convert.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "sim/document/rewrite.h"

enum { TILESET_FORMAT = 1, FOR_GOOD = 1000000 /* seconds */ };

/* ---- Images ---- */

static void clear_color(itg_image *image, int32_t color) {
    const uint8_t key[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    for (uint8_t *pixel = image->pixels; pixel < itg_image_at(image, 0, image->height); pixel += 4)
        if (memcmp(pixel, key, sizeof key) == 0)
            memset(pixel, 0, sizeof key);
}

static bool is_copied_as_it_is(const itg_tiled_image *image) {
    return image->color_key == ITG_TILED_NONE && itg_image_suffix(image->path);
}

/* Returns its path in the game, or NULL. */
static json_t *convert_image(itg_tiled_converter *converter, const itg_tiled_image *image, itg_error *error) {
    if (is_copied_as_it_is(image))
        return itg_bundle_add_file(converter->bundle, converter->how->folder, image->path,
                                   itg_image_suffix(image->path), &image->bytes);

    itg_image pixels;
    if (!itg_image_decode((itg_bytes){image->bytes.items, (size_t)image->bytes.count}, &pixels, error))
        return NULL;
    if (image->color_key != ITG_TILED_NONE)
        clear_color(&pixels, image->color_key);

    itg_buffer png = {0};
    itg_image_encode(&pixels, &png);
    json_t *path = itg_bundle_add_file(converter->bundle, converter->how->folder, image->path, ".png", &png);
    itg_array_free(&png);
    itg_image_free(&pixels);
    return path;
}

/* A name for what is made from a source, which is the same in each map that makes the same of it. */
static itg_path name_for_sharing(const char *source, const itg_buffer *bytes, uint64_t seed) {
    uint64_t hash = itg_hash(itg_buffer_text(bytes), (size_t)bytes->count, itg_hash(source, strlen(source), seed));
    return itg_path_join("", itg_id_print(hash).text);
}

static const char *share_image(itg_tiled_converter *converter, const itg_tiled_image *image, itg_error *error) {
    json_t *known = converter->shared->named_files;
    itg_path name = is_copied_as_it_is(image)
                        ? itg_path_join("", image->path)
                        : name_for_sharing(image->path, &image->bytes, (uint64_t)image->color_key);
    if (!json_object_get(known, name.text))
        json_object_set_new_nocheck(known, name.text, convert_image(converter, image, error));
    return json_string_value(json_object_get(known, name.text));
}

/* ---- Properties ---- */

/* Only images are brought along: a map from a stranger must not be able to copy any file at all into a game. */
static json_t *bring_named_image(itg_tiled_converter *converter, const char *path) {
    json_t *name = json_incref(json_object_get(converter->shared->named_files, path));
    itg_buffer bytes = {0};
    int width, height;
    if (!name && itg_image_suffix(path) && itg_is_file(path) && itg_file_read(path, &bytes, NULL) &&
        itg_image_measure((itg_bytes){bytes.items, (size_t)bytes.count}, &width, &height, NULL)) {
        name = itg_bundle_add_file(converter->bundle, converter->how->folder, path, itg_image_suffix(path), &bytes);
        json_object_set_nocheck(converter->shared->named_files, path, name);
    }
    itg_array_free(&bytes);
    return name;
}

/* NULL for any value but an object or a file. */
static json_t *convert_reference(const char *key, const json_t *value, void *context) {
    (void)key;
    itg_tiled_converter *converter = context;
    const json_t *object = json_object_get(value, ITG_TILED_OBJECT_KEY);
    if (json_is_integer(object)) {
        itg_id node = itg_tiled_object_id(converter, (int)json_integer_value(object));
        return node ? itg_link_encode((itg_link){node}) : json_null();
    }

    const char *file = json_string_value(json_object_get(value, ITG_TILED_FILE_KEY));
    json_t *image = file ? bring_named_image(converter, file) : NULL;
    return image || !file ? image : json_incref(json_object_get(value, "name"));
}

void itg_tiled_convert_properties(itg_tiled_converter *converter, json_t *owner, const char *class_name,
                                  const char *values_key, const json_t *properties) {
    if (class_name[0])
        itg_put_text(owner, "class", class_name);
    if (json_object_size(properties) > 0)
        json_object_set_new(owner, values_key, itg_rewrite(properties, convert_reference, converter));
}

void itg_tiled_add_properties(itg_tiled_converter *converter, json_t *node, const char *class_name,
                              const json_t *properties) {
    json_t *component = json_object();
    itg_tiled_convert_properties(converter, component, class_name, "values", properties);
    if (json_object_size(component) > 0)
        json_object_set(node, "properties", component);
    json_decref(component);
}

/* ---- Tilesets ---- */

static void add_collision(json_t *entry, const itg_tiled_tile *tile) {
    itg_tiled_outlines outlines = itg_tiled_tile_outlines(tile);
    json_t *list = outlines.count > 0 ? itg_put_list(entry, "collision") : NULL;
    itg_each (outline, &outlines)
        json_array_append_new(list, itg_tiled_path_json(outline));
    itg_tiled_outlines_free(&outlines);

    if (itg_tiled_flag(tile->properties, "oneway", false))
        itg_put_flag(entry, "one_way", true);
}

/* In Tiled, an animation stops for good at a frame that has no length. */
static void add_frames(json_t *entry, const itg_tiled_tile *tile) {
    json_t *frames = itg_put_list(entry, "frames");
    itg_each (frame, &tile->frames) {
        double seconds = frame->milliseconds > 0 ? frame->milliseconds / 1000.0 : FOR_GOOD;
        json_array_append_new(frames, json_pack("[if]", frame->tile, seconds));
        if (frame->milliseconds == 0)
            break;
    }
}

static json_t *convert_tile(itg_tiled_converter *converter, const itg_tiled_tile *tile) {
    json_t *entry = json_pack("{si}", "id", tile->id);
    if (converter->map->tilesets.items[tile->tileset].sheet == ITG_TILED_NONE) {
        itg_put_text(entry, "image", converter->image_paths.items[tile->image]);
        itg_put_rect(entry, "source", tile->source);
    }
    add_collision(entry, tile);
    if (tile->frames.count > 0)
        add_frames(entry, tile);
    itg_tiled_convert_properties(converter, entry, tile->class_name, "properties", tile->properties);
    return entry;
}

static void describe_sheet(const itg_tiled_converter *converter, const itg_tiled_tileset *tileset, json_t *file) {
    itg_rect first = converter->map->tiles.items[tileset->first_tile].source;
    itg_put_text(file, "image", converter->image_paths.items[tileset->sheet]);
    itg_put_vec2(file, "tile_size", itg_v2(first.width, first.height));
    itg_put_whole(file, "columns", tileset->columns);
    itg_put_whole(file, "count", tileset->tile_count);
    itg_put_whole(file, "margin", tileset->margin);
    itg_put_whole(file, "spacing", tileset->spacing);
}

static void convert_tileset(itg_tiled_converter *converter, const itg_tiled_tileset *tileset, json_t *file) {
    itg_put_whole(file, "format", TILESET_FORMAT);
    itg_put_vec2(file, "pixels_per_metre", converter->map->cell);
    if (tileset->offset.x != 0 || tileset->offset.y != 0)
        itg_put_vec2(file, "offset", tileset->offset);
    if (tileset->fits_grid)
        itg_put_text(file, "fit", tileset->keeps_aspect ? "contain" : "stretch");
    if (tileset->sheet != ITG_TILED_NONE && tileset->tile_count > 0)
        describe_sheet(converter, tileset, file);
    itg_tiled_convert_properties(converter, file, tileset->class_name, "properties", tileset->properties);

    json_t *tiles = itg_put_list(file, "tiles");
    for (int i = 0; i < tileset->tile_count; i++) {
        json_t *tile = convert_tile(converter, &converter->map->tiles.items[tileset->first_tile + i]);
        if (json_object_size(tile) > 1)
            json_array_append(tiles, tile);
        json_decref(tile);
    }
}

static const char *share_tileset(itg_tiled_converter *converter, const itg_tiled_tileset *tileset) {
    json_t *file = json_object(), *known = converter->shared->named_files;
    itg_buffer text = {0};
    convert_tileset(converter, tileset, file);
    itg_json_print(&text, file);

    itg_path stem = itg_path_stem(tileset->path);
    const char *source = tileset->path[0] ? stem.text : tileset->name;
    itg_path name = name_for_sharing(source, &text, 0);
    if (!json_object_get(known, name.text)) {
        itg_path path = itg_bundle_free_path(converter->bundle, converter->how->folder, source, ".tileset.json");
        json_object_set(converter->bundle->tilesets, path.text, file);
        itg_put_text(known, name.text, path.text);
    }
    itg_array_free(&text);
    json_decref(file);
    return json_string_value(json_object_get(known, name.text));
}

bool itg_tiled_convert_assets(itg_tiled_converter *converter, itg_error *error) {
    itg_each (image, &converter->map->images) {
        const char *path = share_image(converter, image, error);
        if (!path)
            return itg_fail_in(error, "%s", image->path);
        itg_push(&converter->image_paths, itg_copy_text(path));
    }
    itg_each (tileset, &converter->map->tilesets)
        itg_push(&converter->tileset_paths, itg_copy_text(share_tileset(converter, tileset)));
    return true;
}
