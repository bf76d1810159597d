/* A tileset's terrains: choosing one to paint, naming them, and marking which sides and corners of tiles have them. */
#include "core/assets/tileset_edit.h"
#include "tools/editor/tiles/palette.h"
#include "tools/editor/tools/tools.h"

typedef struct {
    bool clearing; /* the stroke began on a mark that it had */
} marking;

static const itg_editor_part part = {sizeof(marking)};

void itg_show_terrain_list(itg_editor *editor, const itg_tileset *tileset) {
    itg_palette *palette = itg_palette_of(editor);
    if (tileset->terrain_count == 0)
        itg_gui_paragraph(ITG_TONE_DIM, "Click a tile, or drag over several. With a terrain, edges choose themselves.");

    for (int terrain = 1; terrain <= tileset->terrain_count; terrain++) {
        itg_gui_row row = {.text = tileset->terrains[terrain - 1].name, .note = "terrain", .indent = 20};
        row.selected = palette->paints_terrain && palette->terrain == terrain;
        itg_gui_push_id((uint64_t)terrain);
        if (itg_gui_show_row("terrain", row)) {
            palette->terrain = terrain;
            palette->paints_terrain = true;
            itg_editor_set_tool(editor, &itg_tile_tool);
        }
        itg_rect area = itg_gui_last_item().area;
        itg_gui_paint_box((itg_rect){area.x + 6, area.y + 6, 12, 12}, tileset->terrains[terrain - 1].color, 3);
        itg_gui_pop_id();
    }
}

/* Returns the new one's number. */
static int add_terrain(itg_editor *editor) {
    static const itg_color colors[] = {
        {1, 0.45f, 0.3f, 1}, {0.3f, 0.7f, 1, 1}, {0.5f, 0.9f, 0.35f, 1}, {0.9f, 0.5f, 1, 1}};
    const itg_tileset *tileset = itg_palette_tileset(editor);
    int count = tileset->terrain_count;
    char name[32];
    snprintf(name, sizeof name, "terrain %d", count + 1);
    itg_palette_write(editor, itg_tileset_with_terrain(tileset->file, count + 1,
                                                       (itg_terrain){name, colors[count % ITG_COUNT(colors)]}));
    return itg_palette_of(editor)->terrain = count + 1;
}

/* Marking needs one, so the first mark makes it. */
static uint8_t terrain_to_mark(itg_editor *editor) {
    int terrain = itg_palette_of(editor)->terrain;
    return (uint8_t)(terrain <= itg_palette_tileset(editor)->terrain_count ? terrain : add_terrain(editor));
}

static bool is_chosen(itg_cell_box box, int column, int row) {
    return column >= box.min.x && column <= box.max.x && row >= box.min.y && row <= box.max.y;
}

/* The chosen tiles are a picture of one island: it has the terrain wherever they meet. A lone tile has it all over. */
static void mark_block(itg_editor *editor) {
    itg_document_begin(editor->document, "Mark terrain");
    uint8_t terrain = terrain_to_mark(editor);
    const itg_tileset *tileset = itg_palette_tileset(editor);
    itg_cell_box box = itg_palette_of(editor)->chosen;
    itg_cell_places places = {0};
    itg_cells_in_box(box, &places);

    json_t *file = json_incref(tileset->file);
    itg_each (place, &places) {
        uint8_t marks[8];
        for (int i = 0; i < 8; i++) {
            itg_cell_place step = itg_terrain_steps[i];
            marks[i] = places.count == 1 || is_chosen(box, place->x + step.x, place->y - step.y) ? terrain : 0;
        }
        if (itg_palette_tile(tileset, *place))
            itg_tileset_set(&file, itg_palette_tile(tileset, *place)->id, "terrain", itg_terrain_marks_json(marks));
    }
    itg_palette_write(editor, file);
    itg_document_end(editor->document);
    itg_array_free(&places);
}

static void show_terrain_fields(itg_editor *editor, const itg_tileset *tileset, int terrain) {
    itg_terrain value = tileset->terrains[terrain - 1];
    itg_gui_next_width(116);
    const char *name = itg_gui_text_field("name", "Name", value.name);
    if (name)
        itg_palette_write(editor, itg_tileset_with_terrain(tileset->file, terrain, (itg_terrain){name, value.color}));

    itg_gui_same_line();
    if (itg_gui_color("color", &value.color)) {
        itg_editor_tweak(editor, "Colour a terrain");
        itg_palette_write(editor, itg_tileset_with_terrain(tileset->file, terrain, value));
    }
}

void itg_show_terrain_page(itg_editor *editor, const itg_tileset *tileset) {
    itg_palette *palette = itg_palette_of(editor);
    palette->terrain = itg_maxi(1, itg_mini(palette->terrain, tileset->terrain_count));
    bool any = tileset->terrain_count > 0;
    itg_gui_next_width(-2 * (ITG_GUI_ROW + 6));
    if (itg_gui_choice_begin("terrains", any ? tileset->terrains[palette->terrain - 1].name : "No terrain yet")) {
        for (int i = 0; i < tileset->terrain_count; i++) {
            itg_gui_push_id((uint64_t)i);
            if (itg_gui_menu_item(NULL, tileset->terrains[i].name, NULL, palette->terrain == i + 1, true))
                palette->terrain = i + 1;
            itg_gui_pop_id();
        }
        itg_gui_popup_end();
    }

    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_ADD, false, "Add a terrain"))
        add_terrain(editor);
    itg_gui_same_line();
    if (itg_gui_icon_button(ITG_ICON_TRASH, false, "Remove this terrain") && any)
        itg_palette_write(editor, itg_tileset_without_terrain(tileset, palette->terrain));
    if (palette->terrain <= tileset->terrain_count)
        show_terrain_fields(editor, tileset, palette->terrain);

    if (itg_gui_button("Mark as a block", ITG_BUTTON, 0))
        mark_block(editor);
    itg_gui_tooltip("Shift+drag over tiles that make one block, such as 3 by 3, and this marks where they meet", NULL);
    itg_gui_same_line();
    if (itg_gui_button("Clear", ITG_BUTTON, 0))
        itg_palette_set_chosen(editor, "terrain", NULL);
    itg_gui_paragraph(ITG_TONE_DIM, "Click the sides and corners where it goes on. Shift+drag chooses tiles.");
}

void itg_paint_terrain_marks(const itg_tileset *tileset, const itg_tile *tile, itg_rect area) {
    float third = area.width / 3;
    for (int i = 0; i < 8; i++) {
        itg_cell_place step = itg_terrain_steps[i];
        itg_rect spot = {area.x + third * (float)(1 + step.x) + 1, area.y + third * (float)(1 - step.y) + 1, third - 2,
                         third - 2};
        if (tile->terrain[i])
            itg_gui_paint_box(spot, itg_fade(tileset->terrains[tile->terrain[i] - 1].color, 0.7f), 2);
    }
}

/* A click in a tile's middle stands for all its marks. */
void itg_mark_terrain(itg_editor *editor, const itg_tile *tile, itg_vec2 spot, bool just_pressed) {
    marking *state = itg_editor_state(editor, &part);
    itg_cell_place step = {(int)(spot.x * 3) - 1, 1 - (int)(spot.y * 3)};
    bool whole = step.x == 0 && step.y == 0;
    if (whole && !just_pressed)
        return;

    itg_editor_tweak(editor, "Mark terrain");
    uint8_t terrain = terrain_to_mark(editor), marks[8];
    bool hit[8], had_all = true;
    for (int i = 0; i < 8; i++) {
        hit[i] = whole || (itg_terrain_steps[i].x == step.x && itg_terrain_steps[i].y == step.y);
        had_all &= !hit[i] || tile->terrain[i] == terrain;
    }
    state->clearing = just_pressed ? had_all : state->clearing;
    for (int i = 0; i < 8; i++)
        marks[i] = !hit[i] ? tile->terrain[i] : state->clearing ? 0 : terrain;
    if (memcmp(marks, tile->terrain, sizeof marks) == 0)
        return;

    json_t *file = json_incref(itg_palette_tileset(editor)->file);
    itg_tileset_set(&file, tile->id, "terrain", itg_terrain_marks_json(marks));
    itg_palette_write(editor, file);
}
