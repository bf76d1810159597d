/* One layer of one level: its tiles, its IntGrid and its entities. */
#include "integral/draw.h"
#include "tools/import/ldtk/reader.h"

/* `src` is what LDtk draws, and it is there in every version. */
static int tile_at_source(const itg_entry *entry, const itg_ldtk_tileset *tileset) {
    float source[2] = {0};
    itg_entry_require(entry, "src");
    itg_ldtk_numbers(entry, "src", source, 2);

    int step = tileset->grid + tileset->spacing, x = (int)source[0] - tileset->padding,
        y = (int)source[1] - tileset->padding;
    if (x < 0 || y < 0 || x % step != 0 || y % step != 0 || x / step >= tileset->columns || y / step >= tileset->rows) {
        itg_entry_fail(entry, "src: the tileset '%s' has no tile at (%g, %g)", tileset->name, source[0], source[1]);
        return 0;
    }
    return y / step * tileset->columns + x / step;
}

static void read_tiles(const itg_entry *entry, const char *key, itg_ldtk_layer *layer) {
    for (int i = 0; i < itg_entry_count(entry, key); i++) {
        itg_entry tile = itg_entry_item(entry, key, i);
        if (!layer->tileset) {
            itg_entry_fail(entry, "%s: the layer has tiles, but no tileset", key);
            return;
        }

        float position[2] = {0};
        itg_entry_require(&tile, "px");
        itg_ldtk_numbers(&tile, "px", position, 2);
        int64_t flips = itg_entry_whole(&tile, "f", 0, 3, 0);
        itg_push(&layer->tiles,
                 (itg_ldtk_tile){(int)position[0], (int)position[1], tile_at_source(&tile, layer->tileset),
                                 (flips & 1 ? ITG_FLIP_X : 0) | (flips & 2 ? ITG_FLIP_Y : 0),
                                 (float)itg_entry_number(&tile, "a", 0, 1, 1)});
    }
}

static void read_cells(const itg_entry *entry, itg_ldtk_layer *layer) {
    int count = itg_entry_count(entry, "intGridCsv");
    if (count > 0 && count != (int64_t)layer->columns * layer->rows) {
        itg_entry_fail(entry, "intGridCsv: there are %d values, but the layer has %d by %d cells", count,
                       layer->columns, layer->rows);
        return;
    }

    const json_t *list = itg_entry_get(entry, "intGridCsv");
    for (int i = 0; i < count; i++) {
        const json_t *value = json_array_get(list, (size_t)i);
        if (!json_is_integer(value) || json_integer_value(value) < 0 ||
            json_integer_value(value) > ITG_LDTK_MOST_VALUES) {
            itg_entry_fail(entry, "intGridCsv[%d]: expected a whole number from 0 to %d", i, ITG_LDTK_MOST_VALUES);
            return;
        }
        itg_push(&layer->cells, (int)json_integer_value(value));
    }
}

/* Before LDtk 1.0 the rectangle is a list, "srcRect". */
static void read_picture(const itg_ldtk_project *project, const itg_entry *owner, itg_ldtk_entity *entity) {
    itg_entry tile = itg_entry_member(owner, "__tile");
    static const char *const keys[] = {"x", "y", "w", "h"};
    float rect[4];
    for (int i = 0; i < 4; i++)
        rect[i] = (float)itg_entry_number(&tile, keys[i], 0, ITG_LDTK_MOST_PIXELS, 0);
    itg_ldtk_numbers(&tile, "srcRect", rect, 4);
    entity->tileset = itg_ldtk_tileset_at(project, &tile, "tilesetUid");
    entity->source = (itg_rect){rect[0], rect[1], rect[2], rect[3]};
}

static itg_ldtk_entity read_entity(const itg_ldtk_project *project, const itg_entry *entry, int grid) {
    float position[2] = {0}, pivot[2] = {0};
    itg_entry_require(entry, "__identifier");
    itg_entry_require(entry, "px");
    itg_ldtk_numbers(entry, "px", position, 2);
    itg_ldtk_numbers(entry, "__pivot", pivot, 2);

    itg_ldtk_entity entity = {
        .name = itg_entry_text(entry, "__identifier", ""),
        .iid = itg_entry_text(entry, "iid", NULL),
        .position = {position[0], position[1]},
        .pivot = {pivot[0], pivot[1]},
        .size = {(float)itg_entry_number(entry, "width", 1, ITG_LDTK_MOST_PIXELS, grid),
                 (float)itg_entry_number(entry, "height", 1, ITG_LDTK_MOST_PIXELS, grid)},
        .fields = itg_ldtk_read_fields(entry),
        .tags = itg_entry_count(entry, "__tags") > 0 ? itg_entry_get(entry, "__tags") : NULL,
    };
    read_picture(project, entry, &entity);
    return entity;
}

static const itg_ldtk_layer_kind *kind_of(const itg_ldtk_project *project, const itg_entry *entry) {
    int uid = itg_ldtk_whole(entry, "layerDefUid", 0, INT32_MAX);
    itg_each (kind, &project->layer_kinds)
        if (kind->uid == uid)
            return kind;
    itg_entry_fail(entry, "layerDefUid: the project defines no layer with the uid %d", uid);
    return NULL;
}

void itg_ldtk_read_layer(const itg_ldtk_project *project, itg_entry *entry, itg_ldtk_layer *layer) {
    itg_entry_label(entry, "layer '%s'", itg_entry_text(entry, "__identifier", ""));
    *layer = (itg_ldtk_layer){.kind = kind_of(project, entry)};
    layer->tileset = itg_ldtk_tileset_at(
        project, entry, itg_entry_get(entry, "overrideTilesetUid") ? "overrideTilesetUid" : "__tilesetDefUid");
    layer->grid = itg_ldtk_whole(entry, "__gridSize", 1, ITG_LDTK_LARGEST_GRID);
    layer->columns = itg_ldtk_whole(entry, "__cWid", 0, ITG_LDTK_MOST_PIXELS);
    layer->rows = itg_ldtk_whole(entry, "__cHei", 0, ITG_LDTK_MOST_PIXELS);
    layer->offset.x =
        (float)itg_entry_number(entry, "__pxTotalOffsetX", -ITG_LDTK_MOST_PIXELS, ITG_LDTK_MOST_PIXELS, 0);
    layer->offset.y =
        (float)itg_entry_number(entry, "__pxTotalOffsetY", -ITG_LDTK_MOST_PIXELS, ITG_LDTK_MOST_PIXELS, 0);
    layer->opacity = (float)itg_entry_number(entry, "__opacity", 0, 1, 1);
    layer->visible = itg_entry_flag(entry, "visible", true);

    read_tiles(entry, "autoLayerTiles", layer);
    read_tiles(entry, "gridTiles", layer);
    read_cells(entry, layer);
    for (int i = 0; i < itg_entry_count(entry, "entityInstances"); i++) {
        itg_entry entity = itg_entry_item(entry, "entityInstances", i);
        itg_push(&layer->entities, read_entity(project, &entity, layer->grid));
    }
}
