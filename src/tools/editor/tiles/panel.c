/* The drawer's Tiles panel: a tileset to choose from, and pages that edit it. */
#include "core/assets/image.h"
#include "core/base/text.h"
#include "tools/editor/tiles/palette.h"
#include "tools/editor/tools/tools.h"

enum { SIDEBAR = 240, SMALLEST_TILE = 28, LARGEST_TILE = 64 };

typedef struct {
    bool down, has_looked;
    itg_cell_place pressed;
    itg_file_list files; /* listed when the menu of tilesets opens */
} sheet_state;

static void release(void *state) {
    itg_file_list_free(&((sheet_state *)state)->files);
}

static const itg_editor_part part = {sizeof(sheet_state), release};

itg_rect itg_paint_tile(itg_editor *editor, const itg_tile *tile, itg_rect area) {
    itg_rect source = tile->source;
    float zoom = itg_min(area.width / source.width, area.height / source.height);
    itg_rect shown = {area.x + (area.width - source.width * zoom) / 2,
                      area.y + (area.height - source.height * zoom) / 2, source.width * zoom, source.height * zoom};

    itg_blob version = itg_library_latest(editor->engine->library, tile->image, NULL);
    const itg_image *image = version == ITG_MISSING ? NULL : itg_image_from(editor->store, version, tile->image, NULL);
    if (image) {
        float width = (float)image->width, height = (float)image->height;
        itg_gui_image(itg_editor_texture(editor, tile->image), shown,
                      (itg_rect){source.x / width, source.y / height, source.width / width, source.height / height});
    }
    return shown;
}

/* ---- The sheet of tiles ---- */

static itg_rect area_of(itg_rect sheet, float side, itg_cell_box box) {
    return (itg_rect){sheet.x + side * (float)box.min.x, sheet.y + side * (float)box.min.y,
                      side * (float)(box.max.x - box.min.x + 1), side * (float)(box.max.y - box.min.y + 1)};
}

static void paint_row(itg_editor *editor, const itg_tileset *tileset, itg_rect sheet, float side, int row) {
    itg_palette_page page = itg_palette_of(editor)->page;
    for (itg_cell_place place = {0, row}; itg_palette_tile(tileset, place); place.x++) {
        const itg_tile *tile = itg_palette_tile(tileset, place);
        itg_rect area = area_of(sheet, side, (itg_cell_box){place, place});
        area.width = area.height = side - 1;
        itg_gui_paint_box(area, (itg_color){1, 1, 1, 0.05f}, 0);
        itg_rect art = itg_paint_tile(editor, tile, area);
        if (page == ITG_TERRAIN_PAGE)
            itg_paint_terrain_marks(tileset, tile, area);
        else if (page == ITG_COLLISION_PAGE)
            itg_paint_collision(tile, art);
    }
}

static void choose(itg_editor *editor, itg_cell_box box) {
    itg_palette *palette = itg_palette_of(editor);
    itg_palette_choose(editor, box);
    if (palette->page != ITG_PAINT_PAGE)
        return;
    if (palette->mode == ITG_ERASE_TILES || palette->mode == ITG_PICK_TILES)
        palette->mode = ITG_PAINT_TILES;
    if (editor->tool != &itg_tile_tool)
        itg_editor_set_tool(editor, &itg_tile_tool);
}

static void follow_mouse(itg_editor *editor, const itg_tileset *tileset, itg_gui_item item, float side) {
    sheet_state *state = itg_editor_state(editor, &part);
    itg_vec2 mouse = itg_gui_mouse();
    itg_vec2 spot = {itg_clamp(mouse.x - item.area.x, 0, item.area.width - 1) / side,
                     itg_clamp(mouse.y - item.area.y, 0, item.area.height - 1) / side};
    itg_cell_place place = {(int)spot.x, (int)spot.y};
    bool just_pressed = item.active && !state->down;
    state->down = item.active;
    state->pressed = just_pressed ? place : state->pressed;

    const itg_tile *tile = itg_palette_tile(tileset, place);
    bool marking = itg_palette_of(editor)->page == ITG_TERRAIN_PAGE && !(editor->modifiers & ITG_SHIFT);
    if (item.active && marking && tile && item.hovered)
        itg_mark_terrain(editor, tile, itg_v2(spot.x - (float)place.x, spot.y - (float)place.y), just_pressed);
    else if (item.active && !marking)
        choose(editor, itg_cell_box_between(state->pressed, place));
    if (item.hovered && tile)
        itg_gui_paint_frame(area_of(item.area, side, (itg_cell_box){place, place}), itg_fade(ITG_WHITE, 0.6f), 0);
}

static void show_sheet(itg_editor *editor, const itg_tileset *tileset) {
    itg_rect room = itg_gui_room();
    itg_gui_scroll_begin("sheet", itg_v2(0, 0));
    int columns = itg_palette_columns(tileset), rows = itg_maxi((tileset->tile_count + columns - 1) / columns, 1);
    float side = itg_clamp(room.height / (float)rows, SMALLEST_TILE, LARGEST_TILE);
    side = itg_max(floorf(itg_min(side, itg_gui_room().width / (float)columns)), 4);

    itg_gui_area("tiles", itg_v2(side * (float)columns, side * (float)rows));
    itg_gui_item item = itg_gui_last_item();
    int first = itg_maxi((int)((room.y - item.area.y) / side), 0);
    for (int row = first; row < rows && item.area.y + side * (float)row < room.y + room.height; row++)
        paint_row(editor, tileset, item.area, side, row);

    const itg_palette *palette = itg_palette_of(editor);
    itg_rect chosen = area_of(item.area, side, palette->chosen);
    if (!palette->paints_terrain || palette->page != ITG_PAINT_PAGE) {
        itg_gui_paint_frame(chosen, editor->preferences.selected_color, 0);
        itg_gui_paint_frame((itg_rect){chosen.x + 1, chosen.y + 1, chosen.width - 2, chosen.height - 2},
                            editor->preferences.selected_color, 0);
    }
    follow_mouse(editor, tileset, item, side);
    itg_gui_scroll_end();
}

/* ---- The sidebar ---- */

static void offer(itg_file_list *files, const char *path) {
    itg_each (file, files)
        if (strcmp(*file, path) == 0)
            return;
    itg_push(files, itg_copy_text(path));
}

/* Those not yet saved are known by the map that uses them, or by being on show. */
static void list_files(itg_editor *editor, itg_file_list *files) {
    const char *folder = itg_library_folder(editor->engine->library);
    itg_file_list_free(files);
    *files = folder ? itg_folder_list(folder) : (itg_file_list){0};
    offer(files, itg_palette_of(editor)->tileset.text);
    itg_each (piece, &editor->stage.pieces)
        for (size_t i = 0; i < json_array_size(itg_map_tilesets(piece)); i++)
            offer(files, json_string_value(json_array_get(itg_map_tilesets(piece), i)));
}

/* A level with no tile map names no tileset, but the game may well have one. */
static void take_any_tileset(itg_editor *editor) {
    sheet_state *state = itg_editor_state(editor, &part);
    if (state->has_looked)
        return;

    state->has_looked = true;
    list_files(editor, &state->files);
    itg_each (file, &state->files)
        if (!*itg_palette_of(editor)->tileset.text && itg_has_suffix(*file, ITG_TILESET_SUFFIX))
            itg_palette_show(editor, *file);
}

static void show_tileset_choice(itg_editor *editor) {
    sheet_state *state = itg_editor_state(editor, &part);
    const char *shown = itg_palette_of(editor)->tileset.text;
    itg_gui_next_width(SIDEBAR - ITG_GUI_ROW - 20);
    if (itg_gui_choice_begin("tileset", *shown ? itg_path_name(shown) : "Choose a tileset")) {
        if (itg_gui_just_opened())
            list_files(editor, &state->files);
        itg_each (file, &state->files)
            if (itg_has_suffix(*file, ITG_TILESET_SUFFIX) &&
                itg_gui_menu_item(NULL, *file, NULL, strcmp(*file, shown) == 0, true))
                itg_palette_show(editor, *file);
        itg_command_item(editor, itg_tiles_panel.commands->name);
        itg_gui_popup_end();
    }

    bool dropped = false;
    const char *asset = itg_gui_drop_target(ITG_DRAGGED_ASSET, &dropped);
    if (asset && dropped)
        (itg_has_suffix(asset, ITG_TILESET_SUFFIX) ? itg_palette_show : itg_ask_for_tileset)(editor, asset);
    itg_gui_same_line();
    itg_command_button(editor, itg_tiles_panel.commands->name);
}

static void show_page(itg_editor *editor, const itg_tileset *tileset) {
    static const char *const names[] = {"Paint", "Terrain", "Collision"};
    static void (*const pages[])(itg_editor *, const itg_tileset *) = {itg_show_terrain_list, itg_show_terrain_page,
                                                                       itg_show_collision_page};
    itg_palette *palette = itg_palette_of(editor);
    for (int page = 0; page < ITG_COUNT(names); page++) {
        if (page > 0)
            itg_gui_same_line();
        if (itg_gui_button(names[page], (int)palette->page == page ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, 0))
            palette->page = (itg_palette_page)page;
    }
    pages[palette->page](editor, tileset);
}

static void explain_absence(itg_editor *editor) {
    const char *path = itg_palette_of(editor)->tileset.text;
    itg_error error = {"Tiles come from a tileset. Painting with one makes a tile map."};
    if (*path)
        itg_tileset_latest(editor->engine->library, path, &error);
    itg_gui_paragraph(ITG_TONE_DIM, "%s", error.message);
    if (itg_gui_button("Make one from an image\u2026", ITG_MAIN_BUTTON, 0))
        itg_ask_for_tileset(editor, NULL);
}

/* Each part may change the tileset, so it is asked for anew. */
static void show(itg_editor *editor) {
    take_any_tileset(editor);
    itg_gui_scroll_begin("sidebar", itg_v2(SIDEBAR, 0));
    show_tileset_choice(editor);
    if (itg_palette_tileset(editor))
        show_page(editor, itg_palette_tileset(editor));
    else
        explain_absence(editor);
    itg_gui_scroll_end();
    if (!itg_palette_tileset(editor))
        return;

    itg_gui_same_line();
    if (itg_palette_of(editor)->page == ITG_COLLISION_PAGE) {
        itg_rect room = itg_gui_room();
        itg_show_collision_editor(editor, itg_palette_tileset(editor), itg_min(room.height, room.width / 2));
        itg_gui_same_line();
    }
    show_sheet(editor, itg_palette_tileset(editor));
}

static void new_tileset(itg_editor *editor, int unused) {
    (void)unused;
    itg_ask_for_tileset(editor, NULL);
}

static const itg_editor_command commands[] = {
    {"New tileset\u2026", "File", ITG_ICON_ADD, NULL, new_tileset, .starts_group = true},
    {0},
};

const itg_drawer_panel itg_tiles_panel = {"Tiles", ITG_ICON_TILES, "Shift+T", show, .commands = commands};
