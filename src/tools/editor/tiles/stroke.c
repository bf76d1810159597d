#include "tools/editor/tiles/stroke.h"

static const itg_piece *frame_of(const itg_editor *editor, const itg_piece *map) {
    return map ? map : itg_stage_piece(&editor->stage, itg_editor_home(editor));
}

itg_tile_layout itg_map_layout(const itg_piece *map) {
    return map ? map->layout : (itg_tile_layout){0};
}

itg_cell_place itg_cell_at_pixel(const itg_editor *editor, const itg_piece *map, itg_vec2 pixel) {
    const itg_piece *frame = frame_of(editor, map);
    itg_affine matrix = frame ? frame->matrix : ITG_AFFINE_IDENTITY, to_local;
    itg_affine_invert(&matrix, &to_local);

    itg_lens lens = itg_viewport_lens(&editor->viewport, frame);
    itg_vec3 point = itg_affine_point(&to_local, itg_lens_point(&lens, pixel, matrix.origin.z));
    return itg_cell_holding(itg_map_layout(map), itg_xy(point));
}

itg_affine itg_map_to_pixels(const itg_editor *editor, const itg_piece *map, itg_cell_place near) {
    const itg_piece *frame = frame_of(editor, map);
    itg_affine matrix = frame ? frame->matrix : ITG_AFFINE_IDENTITY;
    itg_lens lens = itg_viewport_lens(&editor->viewport, frame);

    itg_vec3 corner = itg_cell_origin(itg_map_layout(map), near.x, near.y), at = itg_affine_point(&matrix, corner);
    itg_vec3 pixel = itg_at_pixel(itg_lens_pixel(&lens, at));
    itg_affine to_pixels = {itg_sub(itg_at_pixel(itg_lens_pixel(&lens, itg_add(at, matrix.x))), pixel),
                            itg_sub(itg_at_pixel(itg_lens_pixel(&lens, itg_add(at, matrix.y))), pixel),
                            {0, 0, 1}};
    to_pixels.origin = itg_sub(pixel, itg_affine_vector(&to_pixels, corner));
    return to_pixels;
}

const itg_tile_grid *itg_map_grid(const itg_editor *editor, const itg_piece *map) {
    return itg_tile_grid_of(editor->store, map ? map->shape : 0);
}

/* Adds it if need be. */
static int index_in(json_t *paths, const char *path) {
    size_t index = 0;
    while (index < json_array_size(paths) && strcmp(json_string_value(json_array_get(paths, index)), path) != 0)
        index++;
    if (index == json_array_size(paths))
        json_array_append_new(paths, json_string(path));
    return (int)index;
}

static bool terrain_changes(itg_editor *editor, const itg_cell_places *places, bool erase, json_t *paths,
                            itg_cell_changes *changes) {
    const itg_palette *palette = itg_palette_of(editor);
    itg_terrain_paint paint = {itg_palette_tileset(editor), index_in(paths, palette->tileset.text), palette->terrain};
    return paint.tileset &&
           itg_paint_terrain(itg_map_grid(editor, itg_palette_map(editor)), paint, places, erase, changes);
}

static bool list_changes(itg_editor *editor, const itg_cell_places *places, itg_cell_place origin, bool erase,
                         json_t *paths, itg_cell_changes *changes, itg_error *error) {
    const itg_palette *palette = itg_palette_of(editor);
    if (palette->paints_terrain && itg_is_staggered(itg_map_layout(itg_palette_map(editor))))
        return itg_fail(error, "terrain needs an orthogonal or isometric map: choose tiles instead");
    if (palette->paints_terrain)
        return terrain_changes(editor, places, erase, paths, changes) ||
               itg_fail(error, "no tile has this terrain yet: mark some on the Terrain page");
    if (erase) {
        itg_each (place, places)
            itg_push(changes, (itg_cell_change){place->x, place->y, 0});
        return true;
    }
    if (palette->pattern.cells.count == 0)
        return itg_fail(error, "choose a tile in the Tiles panel first");

    itg_paint_pattern(&palette->pattern, origin, places, changes);
    itg_each (change, changes) {
        itg_cell cell = change->cell;
        const char *path = json_string_value(json_array_get(palette->pattern_tilesets, (size_t)itg_cell_tileset(cell)));
        if (itg_library_latest(editor->engine->library, path, error) == ITG_MISSING)
            return false;
        change->cell = itg_cell_of(index_in(paths, path), itg_cell_tile(cell), itg_cell_flips(cell));
    }
    return true;
}

static bool write_cells(itg_editor *editor, json_t *paths, itg_blob cells, itg_error *error) {
    itg_id id = itg_palette_of(editor)->map, home = itg_editor_home(editor);
    if (!id)
        id = itg_editor_add(editor, home, json_pack("{sss{sb}}", "name", "tiles", "tilemap", "solid", home == 0),
                            itg_document_matrix(editor->document, home).origin);

    json_t *tiles = cells ? itg_tile_grid_encode(itg_store_get(editor->store, cells)) : NULL;
    bool written = itg_document_set(editor->document, id, "tilemap.tilesets", paths, error) &&
                   itg_document_set(editor->document, id, "tilemap.tiles", tiles, error);
    json_decref(tiles);
    itg_editor_refresh(editor);
    return written;
}

bool itg_paint_cells(itg_editor *editor, const itg_cell_places *places, itg_cell_place origin, bool erase,
                     itg_error *error) {
    const itg_piece *map = itg_palette_map(editor);
    json_t *paths = itg_map_tilesets(map) ? json_copy(itg_map_tilesets(map)) : json_array();
    itg_blob before = map ? map->shape : 0, after = before;
    itg_cell_changes changes = {0};

    bool done = list_changes(editor, places, origin, erase, paths, &changes, error) &&
                itg_tile_grid_change(editor->store, &after, changes.items, changes.count, error) &&
                (after == before || write_cells(editor, paths, after, error));
    itg_array_free(&changes);
    json_decref(paths);
    return done;
}

static itg_cell_box including(itg_cell_box box, itg_cell_place place) {
    return (itg_cell_box){itg_cell_box_between(box.min, place).min, itg_cell_box_between(box.max, place).max};
}

static itg_cell_box within_reach(itg_cell_box box, itg_cell_place seed) {
    return (itg_cell_box){
        {itg_maxi(box.min.x, seed.x - ITG_STROKE_REACH), itg_maxi(box.min.y, seed.y - ITG_STROKE_REACH)},
        {itg_mini(box.max.x, seed.x + ITG_STROKE_REACH), itg_mini(box.max.y, seed.y + ITG_STROKE_REACH)}};
}

void itg_cells_to_fill(itg_editor *editor, itg_cell_place seed, itg_cell_places *places) {
    const itg_piece *map = itg_palette_map(editor);
    const itg_tile_grid *grid = itg_map_grid(editor, map);
    if (itg_cells_like(grid, itg_map_layout(map), seed, within_reach(itg_filled_cells(grid), seed), places))
        return;

    itg_rect room = editor->room;
    itg_cell_box seen = {seed, seed};
    for (int corner = 0; corner < 4; corner++) {
        itg_vec2 pixel = {corner & 1 ? room.x + room.width - 1 : room.x + 1,
                          corner & 2 ? room.y + room.height - 1 : room.y + 1};
        seen = including(seen, itg_cell_at_pixel(editor, map, pixel));
    }
    places->count = 0;
    if (!itg_cells_like(grid, itg_map_layout(map), seed, within_reach(seen, seed), places))
        itg_editor_say(editor, ITG_NOTE, "Nothing encloses this, so the fill stops where the view does");
}

static void show_picked_tile(itg_editor *editor, const json_t *paths, itg_cell cell) {
    itg_palette_show(editor, json_string_value(json_array_get(paths, (size_t)itg_cell_tileset(cell))));
    const itg_tileset *tileset = itg_palette_tileset(editor);
    const itg_tile *tile = tileset ? itg_tileset_tile(tileset, itg_cell_tile(cell)) : NULL;
    if (tile) {
        int index = (int)(tile - tileset->tiles), columns = itg_palette_columns(tileset);
        itg_cell_place place = {index % columns, index / columns};
        itg_palette_of(editor)->chosen = (itg_cell_box){place, place};
    }
}

bool itg_pick_cells(itg_editor *editor, itg_cell_box box) {
    const itg_piece *map = itg_palette_map(editor);
    itg_tile_pattern picked = {0};
    itg_pattern_pick(&picked, itg_map_grid(editor, map), box);

    itg_cell first = 0;
    itg_each (cell, &picked.cells)
        first = first ? first : *cell;
    if (!first) {
        itg_array_free(&picked.cells);
        return false;
    }

    itg_palette *palette = itg_palette_of(editor);
    show_picked_tile(editor, itg_map_tilesets(map), first);
    itg_array_free(&palette->pattern.cells);
    json_decref(palette->pattern_tilesets);
    palette->pattern = picked;
    palette->pattern_tilesets = json_incref(itg_map_tilesets(map));
    return true;
}
