/* A project's definitions, worlds and levels. */
#include "tools/import/ldtk/reader.h"

#include <stdlib.h>

enum { NEWEST_MAJOR = 1, OLDEST_MINOR = 8 };

itg_path itg_ldtk_locate(const itg_ldtk_project *project, const char *name) {
    return itg_file_locate(itg_path_folder(project->path).text, name);
}

static void check_version(const itg_entry *root) {
    const char *version = itg_entry_text(root, "jsonVersion", NULL);
    if (!version) {
        itg_entry_fail(root, "%s",
                       itg_entry_get(root, "layerInstances") ? "this is one level; import the project's .ldtk file"
                                                             : "this is no LDtk project, as it has no jsonVersion");
        return;
    }

    char *rest;
    long major = strtol(version, &rest, 10), minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (major > NEWEST_MAJOR)
        itg_entry_fail(root, "jsonVersion: %s is newer than this engine reads (%d.x)", version, NEWEST_MAJOR);
    if (major <= 0 && minor < OLDEST_MINOR)
        itg_entry_fail(root, "jsonVersion: '%s' is too old; open the project in LDtk and save it again", version);
}

/* A last row or column that the image cuts short counts too. */
static int tiles_along(const itg_entry *entry, const char *key, const itg_ldtk_tileset *tileset) {
    int step = tileset->grid + tileset->spacing;
    return itg_maxi((itg_ldtk_whole(entry, key, 0, UINT16_MAX) - 2 * tileset->padding + step - 1) / step, 0);
}

static itg_ldtk_tileset read_tileset(itg_entry *entry) {
    itg_ldtk_tileset tileset = {.name = itg_entry_text(entry, "identifier", "tileset")};
    itg_entry_label(entry, "tileset '%s'", tileset.name);
    tileset.uid = itg_ldtk_whole(entry, "uid", 0, INT32_MAX);
    tileset.image = itg_entry_text(entry, "relPath", NULL);
    tileset.grid = itg_ldtk_whole(entry, "tileGridSize", 1, ITG_LDTK_LARGEST_GRID);
    tileset.padding = (int)itg_entry_whole(entry, "padding", 0, ITG_LDTK_LARGEST_GRID, 0);
    tileset.spacing = (int)itg_entry_whole(entry, "spacing", 0, ITG_LDTK_LARGEST_GRID, 0);
    tileset.columns = tiles_along(entry, "pxWid", &tileset);
    tileset.rows = tiles_along(entry, "pxHei", &tileset);
    tileset.tags = itg_entry_get(entry, "enumTags");
    tileset.notes = itg_entry_get(entry, "customData");
    if ((int64_t)tileset.columns * tileset.rows > ITG_LDTK_MOST_TILES)
        itg_entry_fail(entry, "it has more than %d tiles", ITG_LDTK_MOST_TILES);
    return tileset;
}

static itg_ldtk_layer_kind read_layer_kind(itg_entry *entry) {
    itg_ldtk_layer_kind kind = {.name = itg_entry_text(entry, "identifier", "layer")};
    itg_entry_label(entry, "layer '%s'", kind.name);
    kind.uid = itg_ldtk_whole(entry, "uid", 0, INT32_MAX);
    kind.grid = (int)itg_entry_whole(entry, "gridSize", 1, ITG_LDTK_LARGEST_GRID, 0);
    kind.parallax = itg_v2((float)itg_entry_number(entry, "parallaxFactorX", -1, 1, 0),
                           (float)itg_entry_number(entry, "parallaxFactorY", -1, 1, 0));
    kind.tile_pivot = itg_v2((float)itg_entry_number(entry, "tilePivotX", 0, 1, 0),
                             (float)itg_entry_number(entry, "tilePivotY", 0, 1, 0));
    kind.parallax_scales = itg_entry_flag(entry, "parallaxScaling", true);
    kind.holds_entities = strcmp(itg_entry_text(entry, "__type", ""), "Entities") == 0;

    for (int i = 0; i < itg_entry_count(entry, "intGridValues"); i++) {
        itg_entry value = itg_entry_item(entry, "intGridValues", i);
        itg_push(&kind.values,
                 (itg_ldtk_value){(int)itg_entry_whole(&value, "value", 1, ITG_LDTK_MOST_VALUES,
                                                       itg_mini(i + 1, ITG_LDTK_MOST_VALUES)),
                                  itg_entry_text(&value, "identifier", ""), itg_ldtk_color(&value, "color")});
    }
    return kind;
}

static void read_definitions(itg_ldtk_project *project, const itg_entry *root) {
    itg_entry_require(root, "defs");
    itg_entry definitions = itg_entry_member(root, "defs");
    for (int i = 0; i < itg_entry_count(&definitions, "tilesets"); i++) {
        itg_entry entry = itg_entry_item(&definitions, "tilesets", i);
        itg_push(&project->tilesets, read_tileset(&entry));
    }
    for (int i = 0; i < itg_entry_count(&definitions, "layers"); i++) {
        itg_entry entry = itg_entry_item(&definitions, "layers", i);
        itg_push(&project->layer_kinds, read_layer_kind(&entry));
    }
}

static void read_backdrop(const itg_entry *entry, itg_ldtk_level *level) {
    itg_entry place = itg_entry_member(entry, "__bgPos");
    float corner[2] = {0}, scale[2] = {1, 1}, crop[4] = {0};
    itg_ldtk_numbers(&place, "topLeftPx", corner, 2);
    itg_ldtk_numbers(&place, "scale", scale, 2);
    itg_ldtk_numbers(&place, "cropRect", crop, 4);
    level->backdrop = place.json ? itg_entry_text(entry, "bgRelPath", NULL) : NULL;
    level->backdrop_source = (itg_rect){crop[0], crop[1], crop[2], crop[3]};
    level->backdrop_area = (itg_rect){corner[0], corner[1], crop[2] * scale[0], crop[3] * scale[1]};
}

/* LDtk lists them from the front. */
static void read_layers(const itg_ldtk_project *project, const itg_entry *entry, itg_ldtk_level *level) {
    itg_entry_require(entry, "layerInstances");
    level->fields = itg_ldtk_read_fields(entry);
    for (int i = itg_entry_count(entry, "layerInstances") - 1; i >= 0 && itg_entry_ok(entry); i--) {
        itg_entry layer = itg_entry_item(entry, "layerInstances", i);
        itg_set_count(&level->layers, level->layers.count + 1);
        itg_ldtk_read_layer(project, &layer, &itg_last(&level->layers));
    }
}

static void read_separate_layers(itg_ldtk_project *project, const itg_entry *entry, const char *name,
                                 itg_ldtk_level *level) {
    itg_error cause;
    itg_path path = itg_ldtk_locate(project, name);
    json_t *file = itg_json_load(path.text, &cause);
    if (!file) {
        itg_entry_fail(entry, "%s", cause.message);
        return;
    }
    json_array_append_new(project->files, file);
    itg_entry root = itg_entry_root(entry->reading, path.text, file);
    read_layers(project, &root, level);
}

static void read_level(itg_ldtk_project *project, itg_entry *entry, itg_ldtk_level *level) {
    level->name = itg_entry_text(entry, "identifier", "level");
    itg_entry_label(entry, "level '%s'", level->name);
    level->uid = itg_ldtk_whole(entry, "uid", 0, INT32_MAX);
    level->depth = (int)itg_entry_whole(entry, "worldDepth", INT16_MIN, INT16_MAX, 0);
    level->area.x = (float)itg_entry_whole(entry, "worldX", -ITG_LDTK_MOST_PIXELS, ITG_LDTK_MOST_PIXELS, 0);
    level->area.y = (float)itg_entry_whole(entry, "worldY", -ITG_LDTK_MOST_PIXELS, ITG_LDTK_MOST_PIXELS, 0);
    level->area.width = (float)itg_ldtk_whole(entry, "pxWid", 1, ITG_LDTK_MOST_PIXELS);
    level->area.height = (float)itg_ldtk_whole(entry, "pxHei", 1, ITG_LDTK_MOST_PIXELS);
    level->color = itg_ldtk_color(entry, "__bgColor");
    read_backdrop(entry, level);

    const char *separate = itg_entry_text(entry, "externalRelPath", NULL);
    if (separate && !itg_entry_get(entry, "layerInstances"))
        read_separate_layers(project, entry, separate, level);
    else
        read_layers(project, entry, level);
}

/* In the linear layouts, levels have no coordinates, and follow each other. */
static void read_world(itg_ldtk_project *project, const itg_entry *world, const char *name) {
    enum { FREE, GRIDVANIA, IN_A_ROW, IN_A_COLUMN };
    int layout = itg_entry_choice(
        world, "worldLayout", (const char *const[]){"Free", "GridVania", "LinearHorizontal", "LinearVertical", NULL});
    itg_vec2 next = {0};
    for (int i = 0; i < itg_entry_count(world, "levels"); i++) {
        itg_entry entry = itg_entry_item(world, "levels", i);
        itg_push(&project->levels, (itg_ldtk_level){.world = name});
        itg_ldtk_level *level = &itg_last(&project->levels);
        read_level(project, &entry, level);
        if (layout == FREE || layout == GRIDVANIA)
            continue;

        level->area.x = next.x;
        level->area.y = next.y;
        next = itg_add2(next, layout == IN_A_ROW ? itg_v2(level->area.width, 0) : itg_v2(0, level->area.height));
    }
}

bool itg_ldtk_read(const char *path, itg_ldtk_project *project, itg_error *error) {
    *project = (itg_ldtk_project){.path = path, .files = json_array()};
    json_t *file = itg_json_load(path, error);
    if (!file)
        return false;
    json_array_append_new(project->files, file);

    itg_reading reading = {error};
    itg_entry root = itg_entry_root(&reading, path, file);
    check_version(&root);
    project->default_grid = (int)itg_entry_whole(&root, "defaultGridSize", 1, ITG_LDTK_LARGEST_GRID, 16);
    read_definitions(project, &root);

    read_world(project, &root, "");
    for (int i = 0; i < itg_entry_count(&root, "worlds"); i++) {
        itg_entry world = itg_entry_item(&root, "worlds", i);
        read_world(project, &world, itg_entry_text(&world, "identifier", "world"));
    }
    if (project->levels.count == 0)
        itg_entry_fail(&root, "levels: the project has none");
    return !reading.failed;
}

void itg_ldtk_free(itg_ldtk_project *project) {
    itg_each (level, &project->levels) {
        itg_each (layer, &level->layers) {
            itg_array_free(&layer->tiles);
            itg_array_free(&layer->cells);
            itg_array_free(&layer->entities);
        }
        itg_array_free(&level->layers);
    }
    itg_each (kind, &project->layer_kinds)
        itg_array_free(&kind->values);
    itg_array_free(&project->levels);
    itg_array_free(&project->layer_kinds);
    itg_array_free(&project->tilesets);
    json_decref(project->files);
}
