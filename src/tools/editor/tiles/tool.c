/* The tool that paints, erases, fills and picks tiles. */
#include "tools/editor/tiles/stroke.h"
#include "tools/editor/tools/tools.h"

enum { MOST_PREVIEWED = 4096 };

typedef struct {
    bool down, active;
    itg_tile_mode mode;
    bool erases;
    itg_cell_place first, last;
    itg_cell_places places;
} stroke;

static void release(void *state) {
    itg_array_free(&((stroke *)state)->places);
}

static const itg_editor_part part = {sizeof(stroke), release};

static itg_cell_place under_mouse(itg_editor *editor) {
    return itg_cell_at_pixel(editor, itg_palette_map(editor), editor->pointer.position);
}

static int near(int value, int centre) {
    return itg_maxi(centre - ITG_STROKE_REACH, itg_mini(value, centre + ITG_STROKE_REACH));
}

/* What a press would do now. */
static stroke plan(itg_editor *editor) {
    itg_tile_mode mode = editor->modifiers & ITG_ALT ? ITG_PICK_TILES : itg_palette_of(editor)->mode;
    itg_cell_place at = under_mouse(editor);
    return (stroke){.mode = mode, .erases = mode == ITG_ERASE_TILES || editor->pointer.shift, .first = at, .last = at};
}

static bool is_freehand(const stroke *s) {
    return s->mode == ITG_PAINT_TILES || s->mode == ITG_ERASE_TILES;
}

static bool lays_pattern(const itg_palette *palette, const stroke *s) {
    return s->mode != ITG_PICK_TILES && !s->erases && !palette->paints_terrain && palette->pattern.cells.count > 0;
}

/* The cells that one dab covers, with the mouse in their middle. */
static itg_cell_box dab_at(const itg_palette *palette, const stroke *s, itg_cell_place at) {
    if (s->mode != ITG_PAINT_TILES || !lays_pattern(palette, s))
        return (itg_cell_box){at, at};

    int width = palette->pattern.width, height = palette->pattern.height;
    itg_cell_place low = {at.x - (width - 1) / 2, at.y - height / 2};
    return (itg_cell_box){low, {low.x + width - 1, low.y + height - 1}};
}

static itg_cell_box covered(const itg_palette *palette, const stroke *s) {
    return is_freehand(s) ? dab_at(palette, s, s->last) : itg_cell_box_between(s->first, s->last);
}

/* Copies of the pattern line up through a whole stroke, and in a rectangle begin at its top left. */
static itg_cell_place origin_of(const itg_palette *palette, const stroke *s) {
    itg_cell_box box = covered(palette, s);
    return is_freehand(s) ? dab_at(palette, s, s->first).min : (itg_cell_place){box.min.x, box.max.y + 1};
}

static void apply(itg_editor *editor, stroke *s) {
    itg_error error;
    if (!itg_paint_cells(editor, &s->places, origin_of(itg_palette_of(editor), s), s->erases, &error))
        s->active = itg_editor_finish(editor, false, &error);
    s->places.count = 0;
}

static void paint_to(itg_editor *editor, stroke *s, itg_cell_place to) {
    const itg_palette *palette = itg_palette_of(editor);
    itg_cell_places line = {0};
    itg_cells_on_line(s->last, to, &line);
    itg_each (place, &line)
        itg_cells_in_box(dab_at(palette, s, *place), &s->places);
    itg_array_free(&line);
    s->last = to;
    apply(editor, s);
}

static void begin(itg_editor *editor, stroke *s) {
    itg_array_free(&s->places);
    *s = plan(editor);
    s->active = true;
    itg_document_begin(editor->document, s->erases ? "Erase tiles" : "Paint tiles");
    if (is_freehand(s)) {
        paint_to(editor, s, s->first);
    } else if (s->mode == ITG_FILL_TILES) {
        itg_cells_to_fill(editor, s->first, &s->places);
        apply(editor, s);
    }
}

static void follow(itg_editor *editor, stroke *s) {
    itg_cell_place at = under_mouse(editor), from = is_freehand(s) ? s->last : s->first;
    at = (itg_cell_place){near(at.x, from.x), near(at.y, from.y)};
    if (!is_freehand(s))
        s->last = s->mode == ITG_FILL_TILES ? s->first : at;
    else if (at.x != s->last.x || at.y != s->last.y)
        paint_to(editor, s, at);
}

static void let_go(itg_editor *editor, stroke *s) {
    itg_palette *palette = itg_palette_of(editor);
    if (s->mode == ITG_RECTANGLE_OF_TILES) {
        itg_cells_in_box(covered(palette, s), &s->places);
        apply(editor, s);
    } else if (s->mode == ITG_PICK_TILES && itg_pick_cells(editor, covered(palette, s))) {
        bool needs_no_tile = palette->mode == ITG_PICK_TILES || palette->mode == ITG_ERASE_TILES;
        palette->mode = needs_no_tile ? ITG_PAINT_TILES : palette->mode;
    }
}

static void end(itg_editor *editor, stroke *s, bool keep) {
    if (s->active)
        (keep ? itg_document_end : itg_document_cancel)(editor->document);
    s->active = false;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    stroke *s = itg_editor_state(editor, &part);
    if (pointer.down && !s->down && !pointer.away)
        begin(editor, s);
    else if (s->active)
        follow(editor, s);

    s->down = pointer.down;
    if (s->active && !pointer.down)
        let_go(editor, s);
    if (!pointer.down || pointer.cancel)
        end(editor, s, !pointer.cancel);
}

static void interrupt(itg_editor *editor) {
    end(editor, itg_editor_state(editor, &part), true);
}

static void take_up(itg_editor *editor) {
    itg_editor_show_panel(editor, &itg_tiles_panel);
}

/* ---- Drawing. The pen is in the map's space. ---- */

static void draw_cell(itg_editor *editor, itg_canvas *canvas, const json_t *paths, itg_cell_change change) {
    const char *path = json_string_value(json_array_get(paths, (size_t)itg_cell_tileset(change.cell)));
    const itg_tileset *tileset = itg_tileset_latest(editor->engine->library, path, NULL);
    const itg_tile *tile = tileset ? itg_tileset_tile(tileset, itg_cell_tile(change.cell)) : NULL;
    if (!tile)
        return;

    itg_tile_layout layout = itg_map_layout(itg_palette_map(editor));
    itg_affine placement = itg_cell_placement(layout, tileset, tile, itg_cell_flips(change.cell));
    placement.origin = itg_add(placement.origin, itg_cell_origin(layout, change.x, change.y));
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->transform = itg_affine_mul(&before.transform, &placement);
    itg_stamp art = {
        .size = {tile->source.width, tile->source.height}, .source = tile->source, .tint = {1, 1, 1, 0.7f}};
    itg_draw_sprite(canvas, tile->image, &art);
    *pen = before;
}

static void draw_pattern(itg_editor *editor, itg_canvas *canvas, const stroke *s, itg_cell_box box) {
    const itg_palette *palette = itg_palette_of(editor);
    itg_cell_places places = {0};
    itg_cell_changes changes = {0};
    itg_cells_in_box(box, &places);
    itg_paint_pattern(&palette->pattern, origin_of(palette, s), &places, &changes);
    itg_each (change, &changes)
        draw_cell(editor, canvas, palette->pattern_tilesets, *change);
    itg_array_free(&places);
    itg_array_free(&changes);
}

/* The sides of a cell that face out of the box. */
static void draw_outer_sides(itg_canvas *canvas, itg_tile_layout layout, itg_cell_box box, itg_cell_place at,
                             float width, itg_color color) {
    itg_cell_outline outline = itg_cell_corners(layout, at.x, at.y);
    for (int i = 0; i < outline.count; i++)
        if (!itg_cell_box_holds(box, itg_cell_beyond(layout, at.x, at.y, i)))
            itg_draw_line(canvas, outline.corners[i], outline.corners[(i + 1) % outline.count], width, color);
}

static void draw_border(itg_canvas *canvas, itg_tile_layout layout, itg_cell_box box, float width, itg_color color) {
    for (int y = box.min.y; y <= box.max.y; y++) {
        int step = y == box.min.y || y == box.max.y ? 1 : itg_maxi(box.max.x - box.min.x, 1);
        for (int x = box.min.x; x <= box.max.x; x += step)
            draw_outer_sides(canvas, layout, box, (itg_cell_place){x, y}, width, color);
    }
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    const stroke *under_way = itg_editor_state(editor, &part);
    if (editor->pointer.away && !under_way->active)
        return;

    const itg_palette *palette = itg_palette_of(editor);
    stroke s = under_way->active ? *under_way : plan(editor);
    itg_cell_box box = covered(palette, &s);
    itg_rect area = {(float)box.min.x, (float)box.min.y, (float)(box.max.x - box.min.x + 1),
                     (float)(box.max.y - box.min.y + 1)};
    itg_color color = s.mode == ITG_PICK_TILES ? editor->preferences.hover_color
                      : s.erases               ? itg_gui_tone(ITG_TONE_PROBLEM)
                                               : editor->preferences.selected_color;

    itg_tile_layout layout = itg_map_layout(itg_palette_map(editor));
    itg_canvas_pen(canvas)->transform = itg_map_to_pixels(editor, itg_palette_map(editor), s.last);
    if (lays_pattern(palette, &s) && area.width * area.height <= MOST_PREVIEWED)
        draw_pattern(editor, canvas, &s, box);
    else if (layout.kind == ITG_ORTHOGONAL)
        itg_draw_rect(canvas, area, 0, itg_fade(color, 0.25f));

    if (layout.kind == ITG_ORTHOGONAL)
        itg_draw_rect(canvas, area, 1.5f * editor->scale, color);
    else
        draw_border(canvas, layout, box, 1.5f * editor->scale, color);
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);

    char text[32];
    snprintf(text, sizeof text, "%g \u00d7 %g", area.width, area.height);
    if (s.active && !is_freehand(&s) && s.mode != ITG_FILL_TILES)
        itg_editor_draw_tag(editor, canvas, text);
}

/* ---- Options. Their keys come before the editor's own while this tool is in hand. ---- */

enum { FLIP_X = ITG_PICK_TILES + 1, FLIP_Y, TURN };

static const struct {
    const char *name, *icon;
    itg_key key;
} actions[] = {
    [ITG_PAINT_TILES] = {"Paint", ITG_ICON_PENCIL, ITG_KEY_B},
    [ITG_ERASE_TILES] = {"Erase", ITG_ICON_ERASER, ITG_KEY_E},
    [ITG_RECTANGLE_OF_TILES] = {"Rectangle", ITG_ICON_SQUARE, ITG_KEY_R},
    [ITG_FILL_TILES] = {"Fill", ITG_ICON_TINT, ITG_KEY_F},
    [ITG_PICK_TILES] = {"Pick from the map", ITG_ICON_EYEDROPPER, ITG_KEY_I},
    [FLIP_X] = {"Flip across", ITG_ICON_FLIP_X, ITG_KEY_X},
    [FLIP_Y] = {"Flip down", ITG_ICON_FLIP_Y, ITG_KEY_Y},
    [TURN] = {"Turn clockwise", ITG_ICON_REDO, ITG_KEY_Z},
};

static void act(itg_editor *editor, int action) {
    itg_palette *palette = itg_palette_of(editor);
    if (action <= ITG_PICK_TILES)
        palette->mode = (itg_tile_mode)action;
    else if (action == TURN && itg_map_layout(itg_palette_map(editor)).kind == ITG_HEXAGONAL)
        itg_editor_say(editor, ITG_NOTE, "A hexagon cannot take a quarter turn");
    else if (palette->pattern.cells.count > 0 && action == TURN)
        itg_pattern_turn(&palette->pattern);
    else if (palette->pattern.cells.count > 0)
        itg_pattern_flip(&palette->pattern, action == FLIP_X ? ITG_FLIP_X : ITG_FLIP_Y);
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    for (int i = 0; i < ITG_COUNT(actions); i++) {
        if (event->label == actions[i].key && event->modifiers == 0) {
            act(editor, i);
            return true;
        }
    }
    return false;
}

static void options(itg_editor *editor) {
    for (int i = 0; i < ITG_COUNT(actions); i++) {
        if (itg_gui_icon_button(actions[i].icon, (int)itg_palette_of(editor)->mode == i, NULL))
            act(editor, i);
        itg_gui_tooltip(actions[i].name, (char[]){(char)('A' + actions[i].key - ITG_KEY_A), 0});
        if (i == ITG_PICK_TILES || i == TURN)
            itg_gui_divider();
        else
            itg_gui_same_line();
    }

    itg_id map = itg_palette_of(editor)->map;
    itg_gui_text(ITG_TONE_DIM, "on %.24s ", map ? itg_editor_name(editor, map) : "a new map");
}

const itg_viewport_tool itg_tile_tool = {
    "Paint tiles",
    ITG_ICON_TILES,
    "T",
    "Drag to paint on the selected tile map. Shift erases, and Alt picks.",
    .pointer = on_pointer,
    .key = on_key,
    .take_up = take_up,
    .interrupt = interrupt,
    .draw = draw,
    .options = options,
};
