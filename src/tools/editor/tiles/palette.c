#include "tools/editor/tiles/palette.h"

#include "core/assets/tileset_edit.h"

enum { COLLECTION_COLUMNS = 12 };

static void release(void *state) {
    itg_palette *palette = state;
    itg_array_free(&palette->pattern.cells);
    json_decref(palette->pattern_tilesets);
}

static const itg_editor_part part = {sizeof(itg_palette), release};

json_t *itg_map_tilesets(const itg_piece *map) {
    return map ? json_object_get(json_object_get(map->data, "tilemap"), "tilesets") : NULL;
}

static bool can_paint_on(const itg_piece *piece) {
    return piece && piece->kind == ITG_TILEMAP_PIECE && !(piece->flags & (ITG_LOCKED | ITG_HIDDEN));
}

/* The selected one, or else the last one painted on, or else the first. */
static const itg_piece *find_map(const itg_editor *editor, itg_palette *palette) {
    const itg_stage *stage = &editor->stage;
    if (editor->owners.count > 0 && can_paint_on(itg_stage_piece(stage, editor->owners.items[0])))
        return itg_stage_piece(stage, editor->owners.items[0]);
    if (can_paint_on(itg_stage_piece(stage, palette->map)))
        return itg_stage_piece(stage, palette->map);

    /* This is asked many times a frame, and a large level may have no map at all. */
    if (!palette->map && palette->searched_at == stage->revision)
        return NULL;
    palette->searched_at = stage->revision;
    itg_each (piece, &stage->pieces)
        if (can_paint_on(piece))
            return piece;
    return NULL;
}

static bool lists(const json_t *paths, const char *path) {
    for (size_t i = 0; i < json_array_size(paths); i++)
        if (strcmp(json_string_value(json_array_get(paths, i)), path) == 0)
            return true;
    return false;
}

itg_palette *itg_palette_of(itg_editor *editor) {
    itg_palette *palette = itg_editor_state(editor, &part);
    const itg_piece *map = find_map(editor, palette);
    bool is_new = map && map->id != palette->map;
    palette->map = map ? map->id : 0;

    const json_t *paths = itg_map_tilesets(map);
    if (is_new && json_array_size(paths) > 0 && !lists(paths, palette->tileset.text))
        itg_palette_show(editor, json_string_value(json_array_get(paths, 0)));
    return palette;
}

const itg_piece *itg_palette_map(itg_editor *editor) {
    return itg_stage_piece(&editor->stage, itg_palette_of(editor)->map);
}

const itg_tileset *itg_palette_tileset(itg_editor *editor) {
    const char *path = itg_palette_of(editor)->tileset.text;
    return *path ? itg_tileset_latest(editor->engine->library, path, NULL) : NULL;
}

int itg_palette_columns(const itg_tileset *tileset) {
    return tileset->columns > 0 ? tileset->columns : COLLECTION_COLUMNS;
}

const itg_tile *itg_palette_tile(const itg_tileset *tileset, itg_cell_place place) {
    int columns = itg_palette_columns(tileset), index = place.y * columns + place.x;
    bool within = place.x >= 0 && place.x < columns && index >= 0 && index < tileset->tile_count;
    return within ? &tileset->tiles[index] : NULL;
}

void itg_palette_show(itg_editor *editor, const char *path) {
    itg_palette *palette = itg_palette_of(editor);
    palette->tileset = itg_path_join("", path);
    palette->terrain = 1;
    itg_palette_choose(editor, (itg_cell_box){0});
}

void itg_palette_choose(itg_editor *editor, itg_cell_box chosen) {
    itg_palette *palette = itg_palette_of(editor);
    const itg_tileset *tileset = itg_palette_tileset(editor);
    palette->chosen = chosen;
    palette->paints_terrain = false;
    json_decref(palette->pattern_tilesets);
    palette->pattern_tilesets = json_pack("[s]", palette->tileset.text);

    itg_tile_pattern *pattern = &palette->pattern;
    pattern->width = chosen.max.x - chosen.min.x + 1;
    pattern->height = chosen.max.y - chosen.min.y + 1;
    pattern->cells.count = 0;
    for (int row = chosen.max.y; tileset && row >= chosen.min.y; row--) {
        for (int column = chosen.min.x; column <= chosen.max.x; column++) {
            const itg_tile *tile = itg_palette_tile(tileset, (itg_cell_place){column, row});
            itg_push(&pattern->cells, tile ? itg_cell_of(0, tile->id, 0) : 0);
        }
    }
}

bool itg_palette_write(itg_editor *editor, json_t *file) {
    itg_error error;
    bool written = itg_document_set_tileset(editor->document, itg_palette_of(editor)->tileset.text, file, &error);
    json_decref(file);
    return itg_editor_check(editor, written, &error);
}

void itg_palette_set_chosen(itg_editor *editor, const char *key, json_t *value) {
    const itg_tileset *tileset = itg_palette_tileset(editor);
    itg_cell_places places = {0};
    itg_cells_in_box(itg_palette_of(editor)->chosen, &places);

    json_t *file = json_incref(tileset->file);
    itg_each (place, &places) {
        const itg_tile *tile = itg_palette_tile(tileset, *place);
        if (tile)
            itg_tileset_set(&file, tile->id, key, json_incref(value));
    }
    itg_palette_write(editor, file);
    itg_array_free(&places);
    json_decref(value);
}
