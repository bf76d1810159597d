#include "sim/document/atlas.h"

#include "core/assets/members.h"
#include "core/base/text.h"
#include "sim/document/files.h"

enum { GROUP = 32, DEFAULT_REACH = 24, LONGEST_NAME = 200 };
#define FARTHEST 1e9f

/* ---- Reading ---- */

static int add_text(itg_atlas *atlas, const char *text) {
    int start = atlas->text.count;
    itg_append(&atlas->text, text, strlen(text) + 1);
    return start;
}

static bool add_sector(itg_atlas *atlas, const char *name, itg_sector sector, itg_error *error) {
    if (!*name || strlen(name) > LONGEST_NAME || !itg_path_stays_inside(name))
        return itg_fail(error, "'%s' cannot be the name of a sector's file", name);
    if (itg_atlas_find(atlas, itg_name(name)))
        return itg_fail(error, "'%s' is in another zone too", name);

    if (atlas->sectors.count % GROUP == 0)
        itg_push(&atlas->groups, ITG_AABB_EMPTY);
    itg_last(&atlas->groups) = itg_aabb_union(itg_last(&atlas->groups), sector.bounds);
    sector.name = add_text(atlas, name);
    itg_map_put(&atlas->index_by_name, itg_name(name))->number = atlas->sectors.count;
    itg_push(&atlas->sectors, sector);
    atlas->streams |= sector.kind == ITG_BOUNDED_SECTOR;
    return true;
}

static bool read_vector(const json_t *entry, const char *key, itg_vec3 *vector, itg_error *error) {
    const json_t *list = json_object_get(entry, key);
    float numbers[3] = {0};
    bool ok = !list || json_array_size(list) == 2 || json_array_size(list) == 3;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        double number = json_number_value(json_array_get(list, i));
        ok = json_is_number(json_array_get(list, i)) && fabs(number) < FARTHEST;
        numbers[i] = ok ? (float)number : 0;
    }
    *vector = itg_v3(numbers[0], numbers[1], numbers[2]);
    return ok || itg_fail(error, "%s: expected two or three numbers, each less than a billion", key);
}

static bool read_bounds(const json_t *entry, itg_sector *sector, itg_error *error) {
    itg_vec3 position, size;
    if (!json_is_object(entry))
        return itg_fail(error, "expected an object, but found %s", itg_json_kind(entry));
    if (!read_vector(entry, "position", &position, error) || !read_vector(entry, "size", &size, error))
        return false;
    if (!json_object_get(entry, "size"))
        return true;
    if (size.x <= 0 || size.y <= 0 || size.z < 0)
        return itg_fail(error, "size: it must be above zero");

    sector->kind = ITG_BOUNDED_SECTOR;
    sector->bounds = size.z > 0 ? (itg_aabb){position, itg_add(position, size)}
                                : itg_flat_bounds((itg_rect){position.x, position.y, size.x, size.y});
    return true;
}

static bool read_zone(itg_atlas *atlas, const char *zone_name, const json_t *zone, itg_error *error) {
    json_t *sectors = json_object_get(zone, "sectors"), *layers = json_object_get(zone, "layers"), *entry;
    if (!json_is_object(sectors))
        return itg_fail(error, "zones.%s.sectors: expected an object, but found %s", zone_name, itg_json_kind(sectors));
    if (layers && !json_is_string(layers))
        return itg_fail(error, "zones.%s.layers: expected a name, but found %s", zone_name, itg_json_kind(layers));

    itg_sector blank = {ITG_AABB_EMPTY, ITG_ZONE_LAYERS, .zone = add_text(atlas, zone_name)};
    if (layers && !add_sector(atlas, json_string_value(layers), blank, error))
        return itg_fail_in(error, "zones.%s.layers", zone_name);

    const char *name;
    blank.kind = ITG_BOUNDLESS_SECTOR;
    json_object_foreach (sectors, name, entry) {
        itg_sector sector = blank;
        if (!read_bounds(entry, &sector, error))
            return itg_fail_in(error, "zones.%s.sectors.%s", zone_name, name);
        if (!add_sector(atlas, name, sector, error))
            return itg_fail_in(error, "zones.%s.sectors", zone_name);
    }
    return true;
}

static bool read_start(itg_atlas *atlas, const json_t *start, itg_error *error) {
    if (!json_is_string(start))
        return !start || itg_fail(error, "start: expected a sector's name, but found %s", itg_json_kind(start));
    atlas->start = itg_atlas_need(atlas, json_string_value(start), error);
    return atlas->start || itg_fail_in(error, "start");
}

static bool read_level(itg_atlas *atlas, const json_t *file, itg_error *error) {
    json_t *zones = json_object_get(file, "zones"), *reach = json_object_get(file, "reach"), *zone;
    if (!json_is_object(zones))
        return itg_fail(error, "zones: expected an object, but found %s", itg_json_kind(zones));
    if (reach && !(json_number_value(reach) > 0 && json_number_value(reach) < FARTHEST))
        return itg_fail(error, "reach: expected a number of metres above zero");
    atlas->reach = reach ? (float)json_number_value(reach) : DEFAULT_REACH;

    const char *name;
    json_object_foreach (zones, name, zone)
        if (!read_zone(atlas, name, zone, error))
            return false;
    if (atlas->sectors.count == 0)
        return itg_fail(error, "zones: a level needs at least one sector");
    return read_start(atlas, json_object_get(file, "start"), error);
}

itg_atlas *itg_atlas_read(const json_t *file, itg_error *error) {
    itg_atlas *atlas = itg_new(itg_atlas);
    if (read_level(atlas, file, error))
        return atlas;
    itg_atlas_free(atlas);
    return NULL;
}

void itg_atlas_free(itg_atlas *atlas) {
    if (!atlas)
        return;
    itg_array_free(&atlas->sectors);
    itg_array_free(&atlas->groups);
    itg_array_free(&atlas->text);
    itg_map_free(&atlas->index_by_name);
    itg_free(atlas);
}

/* The JSON is many times the size of the atlas, so it is not kept. */
static void *make_atlas(itg_bytes bytes, itg_error *error) {
    json_t *file = itg_asset_parse(bytes, ITG_LEVEL_FORMAT, error);
    itg_atlas *atlas = file ? itg_atlas_read(file, error) : NULL;

    json_decref(file);
    return atlas;
}

static void destroy_atlas(void *atlas) {
    itg_atlas_free(atlas);
}

const itg_atlas *itg_atlas_from(itg_store *store, itg_blob version, const char *path, itg_error *error) {
    static const itg_derivation as_atlas = {make_atlas, destroy_atlas};
    return itg_derive_file(store, version, &as_atlas, path, error);
}

/* ---- Looking things up ---- */

const itg_sector *itg_atlas_find(const itg_atlas *atlas, itg_blob name) {
    int index = name ? itg_map_number(&atlas->index_by_name, name, -1) : -1;
    return index < 0 ? NULL : &atlas->sectors.items[index];
}

const itg_sector *itg_atlas_need(const itg_atlas *atlas, const char *name, itg_error *error) {
    const itg_sector *found = itg_atlas_find(atlas, itg_name(name));
    if (found)
        return found;

    itg_suggestion suggestion = {.wanted = name};
    itg_each (sector, &atlas->sectors)
        itg_suggest(&suggestion, itg_sector_name(atlas, sector));
    itg_error_set(error, "the level has no sector '%s'%s", name, suggestion.hint);
    return NULL;
}

const itg_sector *itg_atlas_next_in(const itg_atlas *atlas, itg_aabb box, const itg_sector *previous) {
    for (int i = previous ? (int)(previous - atlas->sectors.items) + 1 : 0; i < atlas->sectors.count; i++) {
        if (i % GROUP == 0 && !itg_aabb_overlap(atlas->groups.items[i / GROUP], box))
            i += GROUP - 1;
        else if (itg_aabb_overlap(atlas->sectors.items[i].bounds, box))
            return &atlas->sectors.items[i];
    }
    return NULL;
}

static float area_of(const itg_sector *sector) {
    itg_vec3 size = itg_sub(sector->bounds.max, sector->bounds.min);
    return size.x * size.y;
}

const itg_sector *itg_atlas_at(const itg_atlas *atlas, itg_vec3 point) {
    const itg_sector *smallest = NULL;
    for (const itg_sector *sector = NULL; (sector = itg_atlas_next_in(atlas, (itg_aabb){point, point}, sector));)
        if (!smallest || area_of(sector) < area_of(smallest))
            smallest = sector;
    return smallest;
}

const itg_sector *itg_atlas_layers(const itg_atlas *atlas, const itg_sector *sector) {
    /* Zones are named in the order of their sectors, so the zone's first can be found by halving. */
    const itg_sector *first = atlas->sectors.items;
    for (const itg_sector *last = sector; first < last;) {
        const itg_sector *middle = first + (last - first) / 2;
        if (middle->zone < sector->zone)
            first = middle + 1;
        else
            last = middle;
    }
    return first->kind == ITG_ZONE_LAYERS ? first : NULL;
}

itg_aabb itg_flat_bounds(itg_rect rect) {
    return (itg_aabb){{rect.x, rect.y, -FARTHEST}, {rect.x + rect.width, rect.y + rect.height, FARTHEST}};
}

json_t *itg_sector_entry(itg_aabb bounds) {
    if (bounds.min.x > bounds.max.x)
        return json_object();
    int axes = bounds.max.z < FARTHEST / 2 ? 3 : 2;
    itg_vec3 size = itg_sub(bounds.max, bounds.min);
    return json_pack("{s:o, s:o}", "position", itg_json_floats(&bounds.min.x, axes), "size",
                     itg_json_floats(&size.x, axes));
}
