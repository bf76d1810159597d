/* A project's images and tilesets in our formats. */
#include "core/base/text.h"
#include "tools/import/ldtk/convert.h"

enum { TILESET_FORMAT = 1, CHECKER_SQUARE = 4 };

static json_t *add_png(itg_ldtk_converter *converter, const char *name, itg_image image) {
    itg_buffer png = {0};
    itg_image_encode(&image, &png);
    json_t *path = itg_bundle_add_file(converter->bundle, converter->how->folder, name, ".png", &png);
    itg_array_free(&png);
    itg_image_free(&image);
    return path;
}

static json_t *add_checker(itg_ldtk_converter *converter, const char *name, int width, int height) {
    itg_log_add(converter->how->log, ITG_WARNING,
                "%s: %s cannot be read, so a checker stands in for it; export it from Aseprite as a PNG",
                converter->project->path, name);
    if (!itg_image_size_allowed(width, height, converter->error))
        return NULL;

    itg_image image = itg_image_new(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint8_t light = (x / CHECKER_SQUARE + y / CHECKER_SQUARE) % 2 ? 0 : 255;
            memcpy(itg_image_at(&image, x, y), (uint8_t[]){light, 0, light, 255}, 4);
        }
    }
    return add_png(converter, name, image);
}

static json_t *add_copy(itg_ldtk_converter *converter, const char *name) {
    itg_path path = itg_ldtk_locate(converter->project, name);
    itg_buffer bytes = {0};
    itg_image image = {0};
    bool ok = itg_file_read(path.text, &bytes, converter->error) &&
              (itg_image_decode((itg_bytes){bytes.items, (size_t)bytes.count}, &image, converter->error) ||
               itg_fail_in(converter->error, "%s", path.text));

    const char *suffix = itg_image_suffix(name);
    json_t *added =
        ok ? itg_bundle_add_file(converter->bundle, converter->how->folder, name, suffix ? suffix : ".png", &bytes)
           : NULL;
    itg_image_free(&image);
    itg_array_free(&bytes);
    return added;
}

const char *itg_ldtk_image(itg_ldtk_converter *converter, const char *name, int width, int height) {
    if (!json_object_get(converter->images, name)) {
        bool readable = !itg_has_suffix(name, ".aseprite") && !itg_has_suffix(name, ".ase");
        json_object_set_new(converter->images, name,
                            readable ? add_copy(converter, name)
                                     : add_checker(converter, name, itg_maxi(width, 1), itg_maxi(height, 1)));
    }
    return json_string_value(json_object_get(converter->images, name));
}

static const char *known_path(const itg_ldtk_converter *converter, const void *key) {
    return itg_map_pointer(&converter->tilesets, (uintptr_t)key);
}

static json_t *add_tileset(itg_ldtk_converter *converter, const void *key, const char *name, const char *image,
                           int grid, int columns, int rows) {
    itg_path path = itg_bundle_free_path(converter->bundle, converter->how->folder, name, ".tileset.json");
    json_t *file = json_pack("{si ss s[ii] si si}", "format", TILESET_FORMAT, "image", image, "tile_size", grid, grid,
                             "columns", columns, "count", columns * rows);
    json_object_set_new(converter->bundle->tilesets, path.text, file);
    itg_map_put(&converter->tilesets, (uintptr_t)key)->pointer =
        (void *)json_object_iter_key(json_object_iter_at(converter->bundle->tilesets, path.text));
    return file;
}

static void add_tile_property(json_t **properties, int count, const json_t *id, const char *key, const json_t *value) {
    json_int_t index = json_is_integer(id) ? json_integer_value(id) : -1;
    if (index < 0 || index >= count || !key || !value)
        return;
    if (!properties[index])
        properties[index] = json_object();
    json_object_set(properties[index], key, (json_t *)value);
}

/* Each of a tile's enum tags is a true property, and its custom data is the property "data". */
static void describe_tiles(const itg_ldtk_tileset *tileset, json_t *tiles) {
    int count = tileset->columns * tileset->rows;
    json_t **properties = itg_new_array(json_t *, count), *item, *id;
    size_t i, j;
    json_array_foreach (tileset->tags, i, item)
        json_array_foreach (json_object_get(item, "tileIds"), j, id)
            add_tile_property(properties, count, id, json_string_value(json_object_get(item, "enumValueId")),
                              json_true());
    json_array_foreach (tileset->notes, i, item)
        add_tile_property(properties, count, json_object_get(item, "tileId"), "data", json_object_get(item, "data"));

    for (int tile = 0; tile < count; tile++)
        if (properties[tile])
            json_array_append_new(tiles, json_pack("{si so}", "id", tile, "properties", properties[tile]));
    itg_free((void *)properties);
}

const char *itg_ldtk_tileset_file(itg_ldtk_converter *converter, const itg_ldtk_tileset *tileset) {
    if (known_path(converter, tileset))
        return known_path(converter, tileset);

    /* LDtk's own icons have no file, and get the checker like any image that cannot be read. */
    int step = tileset->grid + tileset->spacing, edges = 2 * tileset->padding;
    const char *image = itg_ldtk_image(converter, tileset->image ? tileset->image : "icons.aseprite",
                                       tileset->columns * step + edges, tileset->rows * step + edges);
    if (!image)
        return NULL;

    json_t *file =
        add_tileset(converter, tileset, tileset->name, image, tileset->grid, tileset->columns, tileset->rows);
    itg_put_whole(file, "margin", tileset->padding);
    itg_put_whole(file, "spacing", tileset->spacing);
    describe_tiles(tileset, itg_put_list(file, "tiles"));
    return known_path(converter, tileset);
}

static int highest_value(const itg_ldtk_project *project, const itg_ldtk_layer_kind *kind) {
    int highest = 0;
    itg_each (value, &kind->values)
        highest = itg_maxi(highest, value->value);
    itg_each (level, &project->levels)
        itg_each (layer, &level->layers)
            for (int i = 0; layer->kind == kind && i < layer->cells.count; i++)
                highest = itg_maxi(highest, layer->cells.items[i]);
    return highest;
}

static json_t *describe_value(const itg_ldtk_value *value) {
    json_t *tile = json_pack("{si}", "id", value->value);
    if (itg_same_letters(value->name, "oneway") || itg_same_letters(value->name, "one_way"))
        itg_put_flag(tile, "one_way", true);
    if (value->name[0])
        itg_put_text(tile, "class", value->name);
    return tile;
}

const char *itg_ldtk_values_file(itg_ldtk_converter *converter, const itg_ldtk_layer_kind *kind) {
    if (known_path(converter, kind))
        return known_path(converter, kind);

    int count = highest_value(converter->project, kind) + 1;
    itg_image colors = itg_image_new(count, 1);
    json_t *tiles = json_array();
    for (int id = 1; id < count; id++) {
        const itg_ldtk_value *value = NULL;
        itg_each (each, &kind->values)
            value = each->value == id ? each : value;
        if (!value)
            continue;
        const float parts[] = {value->color.r, value->color.g, value->color.b, 1};
        for (int i = 0; i < 4; i++)
            itg_image_at(&colors, id, 0)[i] = (uint8_t)rintf(parts[i] * 255);
        json_array_append_new(tiles, describe_value(value));
    }

    json_t *image = add_png(converter, kind->name, colors);
    json_object_set_new(add_tileset(converter, kind, kind->name, json_string_value(image), 1, count, 1), "tiles",
                        tiles);
    json_decref(image);
    return known_path(converter, kind);
}
