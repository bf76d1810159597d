/* A project's levels as sectors, and their layers as nodes. */
#include "core/base/hash.h"
#include "core/base/text.h"
#include "tools/import/ldtk/convert.h"

enum { ZONE_GAP = 64 }; /* metres: too far to be seen, or loaded, from the zone above */

itg_id itg_ldtk_id(const itg_ldtk_converter *converter, itg_id owner, const char *part, uint64_t number) {
    const char *level = converter->how->level;
    return itg_hash(part, strlen(part), itg_hash(level, strlen(level), itg_hash_pair(owner, number))) | 1;
}

/* The commonest size of cell among the layers of tiles. */
static int pixels_per_metre(const itg_ldtk_project *project) {
    int best = project->default_grid, most = 0;
    itg_each (kind, &project->layer_kinds) {
        int votes = kind->grid == project->default_grid;
        itg_each (other, &project->layer_kinds)
            votes += 2 * (!other->holds_entities && other->grid == kind->grid);
        if (kind->grid > 0 && votes > most) {
            best = kind->grid;
            most = votes;
        }
    }
    return best;
}

static bool same_zone(const itg_ldtk_level *a, const itg_ldtk_level *b) {
    return a->world == b->world && a->depth == b->depth;
}

static itg_aabb bounds_of(itg_rect area) {
    return (itg_aabb){{area.x, area.y}, {area.x + area.width, area.y + area.height}};
}

/* Worlds, and depths of one world, lie over each other in LDtk. A level has one space, so each zone after the first
 * moves to below those before it. Returns the whole, in pixels. */
static itg_rect spread_zones(itg_ldtk_project *project, float gap) {
    itg_aabb whole = ITG_AABB_EMPTY;
    bool *placed = itg_new_array(bool, project->levels.count);
    for (int first = 0; first < project->levels.count; first++) {
        if (placed[first])
            continue;
        const itg_ldtk_level *model = &project->levels.items[first];
        float top = INFINITY;
        itg_each (level, &project->levels)
            top = same_zone(level, model) ? itg_min(top, level->area.y) : top;

        float shift = first > 0 ? whole.max.y + gap - top : 0;
        itg_each (level, &project->levels) {
            if (same_zone(level, model)) {
                level->area.y += shift;
                whole = itg_aabb_union(whole, bounds_of(level->area));
                placed[level - project->levels.items] = true;
            }
        }
    }
    itg_free(placed);
    return (itg_rect){whole.min.x, whole.min.y, whole.max.x - whole.min.x, whole.max.y - whole.min.y};
}

static itg_rect rect_in_metres(const itg_ldtk_converter *converter, itg_rect pixels) {
    itg_vec2 corner = itg_ldtk_in_metres(converter, itg_v2(pixels.x, pixels.y + pixels.height));
    return (itg_rect){corner.x, corner.y, pixels.width / converter->pixels_per_metre,
                      pixels.height / converter->pixels_per_metre};
}

/* ---- --solid LAYER, and --solid LAYER:VALUE,VALUE ---- */

/* Copies the text up to a separator, and returns what follows that, or NULL at the end. */
static const char *take_until(const char *text, const char *separator, itg_path *word) {
    size_t length = strcspn(text, separator);
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, text);
    return text[length] ? text + length + 1 : NULL;
}

static const itg_ldtk_value *value_called(const itg_ldtk_layer_kind *kind, const char *word) {
    double number = 0;
    const char *rest = itg_parse_number(word, &number);
    itg_each (value, &kind->values)
        if (rest && !*rest ? number == value->value : word[0] && itg_same_letters(word, value->name))
            return value;
    return NULL;
}

static bool refuse_value(const itg_ldtk_layer_kind *kind, const char *word, itg_error *error) {
    itg_buffer known = {0};
    itg_each (value, &kind->values)
        itg_append_format(&known, "%s%d%s%s", known.count > 0 ? ", " : "", value->value, *value->name ? " " : "",
                          value->name);
    itg_error_set(error, "--solid: the layer '%s' has no IntGrid value '%s'; it has %s", kind->name, word,
                  known.count > 0 ? known.items : "none");
    itg_array_free(&known);
    return false;
}

static bool choose_solid(const itg_ldtk_converter *converter, const itg_ldtk_layer_kind *kind, itg_ldtk_scope *scope) {
    for (int i = 0; i < converter->how->solid_count; i++) {
        itg_path word;
        const char *values = take_until(converter->how->solid[i], ":", &word);
        if (!itg_same_letters(word.text, kind->name))
            continue;

        scope->solid |= !values;
        while (values) {
            values = take_until(values, ",", &word);
            const itg_ldtk_value *value = value_called(kind, word.text);
            if (value)
                scope->solid_values[value->value] = true;
            else if (!converter->how->solid_may_be_stale)
                return refuse_value(kind, word.text, converter->error);
        }
    }
    return true;
}

static bool check_solid_names(const itg_ldtk_converter *converter) {
    itg_buffer names = {0};
    itg_each (kind, &converter->project->layer_kinds)
        itg_append_format(&names, "%s'%s'", names.count > 0 ? ", " : "", kind->name);

    bool ok = true;
    for (int i = 0; ok && !converter->how->solid_may_be_stale && i < converter->how->solid_count; i++) {
        itg_path name;
        take_until(converter->how->solid[i], ":", &name);
        bool found = false;
        itg_each (kind, &converter->project->layer_kinds)
            found = found || itg_same_letters(name.text, kind->name);
        ok = found || itg_fail(converter->error, "--solid: there is no layer called '%s'; the layers are %s", name.text,
                               itg_buffer_text(&names));
    }
    itg_array_free(&names);
    return ok;
}

/* ---- Levels ---- */

/* Our layers line up when the view is on the origin, and LDtk's when it is on the middle of the level. */
static void place_layer(const itg_ldtk_converter *converter, const itg_ldtk_level *level, const itg_ldtk_layer *layer,
                        float z, json_t *node) {
    itg_vec2 factor = converter->how->art_only ? itg_v2(0, 0) : layer->kind->parallax;
    float scale = layer->kind->parallax_scales ? itg_max(1 - factor.x, 0.01f) : 1;
    itg_vec2 half = {level->area.width / 2, level->area.height / 2};
    itg_vec2 drift = {(level->area.x + half.x) * factor.x, (level->area.y + half.y) * factor.y};
    itg_vec2 position =
        itg_ldtk_in_metres(converter, itg_sub2(itg_add2(layer->offset, itg_scale2(half, 1 - scale)), drift));
    itg_put_vec3(node, "position", itg_v3(position.x, position.y, z));
    itg_put_vec3(node, "scale", itg_v3(scale, scale, 1));

    json_t *look = itg_put_object(node, "layer");
    itg_put_vec2(look, "parallax", itg_v2(1 - factor.x, 1 - factor.y));
    itg_put_color(look, "tint", (itg_color){1, 1, 1, layer->opacity});
    itg_put_flag(look, "visible", layer->visible);
}

/* Layers up to the last of entities, or all if there is none, are behind the hero. */
static float depth_of(const itg_ldtk_level *level, int index) {
    int hero = level->layers.count - 1;
    for (int i = 0; i < level->layers.count; i++)
        hero = level->layers.items[i].kind->holds_entities ? i : hero;
    return itg_imported_depth(index, hero, level->layers.count + 1);
}

static bool convert_layer(itg_ldtk_converter *converter, const itg_ldtk_level *level, itg_id top, int index) {
    const itg_ldtk_layer *layer = &level->layers.items[index];
    itg_ldtk_scope scope = {
        layer, itg_ldtk_id(converter, top, "layer", (uint64_t)layer->kind->uid),
        itg_ldtk_in_metres(converter, itg_add2(itg_v2(level->area.x, level->area.y), layer->offset))};
    place_layer(converter, level, layer, depth_of(level, index),
                itg_bundle_add_node(converter->bundle, scope.id, top, index + 1, layer->kind->name));
    bool ok = choose_solid(converter, layer->kind, &scope) && itg_ldtk_convert_cells(converter, &scope) &&
              itg_ldtk_convert_tiles(converter, &scope) && itg_ldtk_convert_entities(converter, &scope);
    return ok || itg_fail_in(converter->error, "level '%s': layer '%s'", level->name, layer->kind->name);
}

static bool add_backdrop(itg_ldtk_converter *converter, const itg_ldtk_level *level, itg_id top) {
    itg_rect source = level->backdrop_source, area = rect_in_metres(converter, level->backdrop_area);
    if (!level->backdrop || area.width <= 0 || area.height <= 0)
        return true;
    const char *image = itg_ldtk_image(converter, level->backdrop, (int)ceilf(source.x + source.width),
                                       (int)ceilf(source.y + source.height));
    if (!image)
        return itg_fail_in(converter->error, "level '%s': bgRelPath", level->name);

    json_t *node =
        itg_bundle_add_node(converter->bundle, itg_ldtk_id(converter, top, "backdrop", 0), top, 0, "background image");
    itg_put_vec3(node, "position", itg_v3(area.x, area.y, depth_of(level, -1)));
    json_t *sprite = itg_put_object(node, "sprite");
    itg_put_text(sprite, "image", image);
    itg_put_rect(sprite, "source", source);
    itg_put_vec2(sprite, "size", itg_v2(area.width, area.height));
    itg_put_vec2(sprite, "origin", itg_v2(0, 0));
    return true;
}

static itg_path zone_of(const itg_ldtk_level *level) {
    itg_path zone;
    snprintf(zone.text, sizeof zone.text, level->depth ? "%s depth %d" : "%s", level->world[0] ? level->world : "main",
             level->depth);
    return zone;
}

static bool convert_level(itg_ldtk_converter *converter, const itg_ldtk_level *level, int order) {
    itg_id top = itg_ldtk_id(converter, 0, "level", (uint64_t)level->uid);
    if (json_object_get(converter->bundle->nodes, itg_id_print(top).text))
        return itg_fail(converter->error, "level '%s': uid: another level has the uid %d too", level->name, level->uid);

    itg_rect area = rect_in_metres(converter, level->area);
    itg_vec2 origin = {area.x, area.y + area.height};
    json_t *node = itg_bundle_add_node(converter->bundle, top, 0, order, level->name);
    itg_put_vec2(node, "position", origin);
    itg_ldtk_add_fields(converter, node, "", level->fields, origin, converter->project->default_grid);
    itg_bundle_add_sector(converter->bundle, top, zone_of(level).text, level->name, area);

    if (!converter->how->art_only && level->color.a > 0)
        itg_bundle_add_background(converter->bundle, itg_ldtk_id(converter, top, "background", 0), top,
                                  (itg_rect){0, -area.height, area.width, area.height}, depth_of(level, -2),
                                  level->color);
    bool ok = add_backdrop(converter, level, top);
    for (int i = 0; ok && i < level->layers.count; i++)
        ok = convert_layer(converter, level, top, i);
    return ok;
}

static bool convert(const char *path, const itg_conversion *how, itg_bundle *bundle, itg_error *error) {
    itg_ldtk_project project;
    if (!itg_ldtk_read(path, &project, error)) {
        itg_ldtk_free(&project);
        return false;
    }

    itg_ldtk_converter converter = {&project,      how,           bundle, (float)pixels_per_metre(&project),
                                    json_object(), .error = error};
    bundle->pixels_per_metre = itg_v2(converter.pixels_per_metre, converter.pixels_per_metre);
    bundle->picture = spread_zones(&project, ZONE_GAP * converter.pixels_per_metre);
    bundle->bounds = rect_in_metres(&converter, bundle->picture);
    bool ok = check_solid_names(&converter);
    for (int i = 0; ok && i < project.levels.count; i++)
        ok = convert_level(&converter, &project.levels.items[i], i);

    json_decref(converter.images);
    itg_map_free(&converter.tilesets);
    itg_ldtk_free(&project);
    return ok || itg_fail_in(error, "%s", path);
}

static void count_contents(const itg_ldtk_project *project, json_t *facts) {
    int64_t tiles = 0, entities = 0, cells = 0;
    itg_each (level, &project->levels) {
        itg_each (layer, &level->layers) {
            tiles += layer->tiles.count;
            entities += layer->entities.count;
            itg_each (cell, &layer->cells)
                cells += *cell != 0;
        }
    }
    itg_put_whole(facts, "levels", project->levels.count);
    itg_put_whole(facts, "tiles", tiles);
    itg_put_whole(facts, "entities", entities);
    itg_put_whole(facts, "intgrid", cells);
}

static bool inspect(const char *path, json_t *facts, itg_error *error) {
    itg_ldtk_project project;
    bool ok = itg_ldtk_read(path, &project, error);
    if (ok) {
        count_contents(&project, facts);
        itg_rect picture = spread_zones(&project, (float)(ZONE_GAP * pixels_per_metre(&project)));
        itg_put_vec2(facts, "size", itg_v2(picture.width, picture.height));
        itg_put_vec2(facts, "origin", itg_v2(picture.x, picture.y));

        json_t *layers = itg_put_list(facts, "layers");
        itg_each (kind, &project.layer_kinds)
            json_array_append_new(layers, json_string(kind->name));
    }
    itg_ldtk_free(&project);
    return ok;
}

static const char *const suffixes[] = {".ldtk", ".ldtkl", NULL};

const itg_importer itg_ldtk_importer = {"ldtk", suffixes, inspect, convert};
