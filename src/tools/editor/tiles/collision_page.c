/* Tiles' collision: ready-made shapes, and a close view in which to drag their corners. A change is made to every
 * chosen tile. */
#include "core/assets/outline.h"
#include "tools/editor/meshes/reshape.h"
#include "tools/editor/tiles/palette.h"

enum { MARGIN = 10, REACH = 8 };

typedef ITG_ARRAY(itg_vec3) corners; /* in the tile's pixels */

/* A drag is written when it ends, as each version of a tileset makes its maps' collision anew. */
typedef struct {
    bool down, dragging;
    int outline, corner;
    corners points;
} shaping;

static void release(void *state) {
    itg_array_free(&((shaping *)state)->points);
}

static const itg_editor_part part = {sizeof(shaping), release};

typedef struct {
    const char *name;
    int count;
    itg_vec2 points[4]; /* from 0 to 1, across and down */
} preset;

static const preset presets[] = {
    {"The whole tile", 4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
    {"The lower half", 4, {{0, 0.5f}, {1, 0.5f}, {1, 1}, {0, 1}}},
    {"A ledge", 4, {{0, 0}, {1, 0}, {1, 0.25f}, {0, 0.25f}}},
    {"A slope up", 3, {{0, 1}, {1, 0}, {1, 1}}},
    {"A slope down", 3, {{0, 0}, {1, 1}, {0, 1}}},
    {"The foot of a long slope", 3, {{0, 1}, {1, 0.5f}, {1, 1}}},
    {"The top of a long slope", 4, {{0, 0.5f}, {1, 0}, {1, 1}, {0, 1}}},
};

static void append_preset(const preset *shape, itg_rect source, corners *points) {
    for (int i = 0; i < shape->count; i++)
        itg_push(points, itg_v3(shape->points[i].x * source.width, shape->points[i].y * source.height, 0));
}

/* A tile with no outlines is solid all over, and is edited as one square. */
static void read_outline(const itg_tile *tile, int outline, corners *points) {
    points->count = 0;
    if (tile->outline_count == 0)
        append_preset(&presets[0], tile->source, points);
    for (int i = 0; outline < tile->outline_count && i < tile->outlines[outline].count; i++)
        itg_push(points, tile->outlines[outline].points[i]);
}

static json_t *outline_json(const corners *points) {
    json_t *list = json_array();
    itg_each (point, points)
        json_array_append_new(list, itg_point_json(*point));
    return list;
}

/* With fewer than three points, that outline goes. */
static void write_outline(itg_editor *editor, const itg_tile *tile, int outline, const corners *points) {
    json_t *outlines = json_array();
    corners other = {0};
    for (int i = 0; i < itg_maxi(tile->outline_count, outline + 1); i++) {
        read_outline(tile, i, &other);
        if (i != outline || points->count >= 3)
            json_array_append_new(outlines, outline_json(i == outline ? points : &other));
    }
    itg_array_free(&other);
    itg_palette_set_chosen(editor, "collision", json_array_size(outlines) > 0 ? json_incref(outlines) : NULL);
    json_decref(outlines);
}

static itg_vec2 on_screen(itg_rect source, itg_rect area, itg_vec3 point) {
    return itg_v2(area.x + point.x / source.width * area.width, area.y + point.y / source.height * area.height);
}

static void paint_outline(const corners *points, itg_rect source, itg_rect area, itg_color color) {
    uint32_t(*triangles)[3] = itg_alloc(sizeof *triangles * (size_t)points->count);
    bool valid = itg_triangulate(points->items, points->count, triangles, NULL);
    color = valid ? color : itg_gui_tone(ITG_TONE_PROBLEM);
    for (int i = 0; valid && i < points->count - 2; i++)
        itg_gui_paint_triangle(on_screen(source, area, points->items[triangles[i][0]]),
                               on_screen(source, area, points->items[triangles[i][1]]),
                               on_screen(source, area, points->items[triangles[i][2]]), itg_fade(color, 0.3f));
    itg_free(triangles);

    for (int i = 0; i < points->count; i++)
        itg_gui_paint_line(on_screen(source, area, points->items[i]),
                           on_screen(source, area, points->items[(i + 1) % points->count]), color, 1);
}

static itg_color color_of(const itg_tile *tile) {
    return itg_gui_tone(tile->one_way ? ITG_TONE_WARNING : ITG_TONE_GOOD);
}

void itg_paint_collision(const itg_tile *tile, itg_rect area) {
    corners points = {0};
    for (int i = 0; i < itg_maxi(tile->outline_count, tile->one_way); i++) {
        read_outline(tile, i, &points);
        paint_outline(&points, tile->source, area, color_of(tile));
    }
    itg_array_free(&points);
}

static const itg_tile *first_chosen(itg_editor *editor, const itg_tileset *tileset) {
    return itg_palette_tile(tileset, itg_palette_of(editor)->chosen.min);
}

static void show_preset(itg_editor *editor, const itg_tile *tile, const preset *shape) {
    corners points = {0};
    append_preset(shape, tile->source, &points);
    bool clicked = itg_gui_area(shape->name, itg_v2(ITG_GUI_ROW, ITG_GUI_ROW));
    itg_gui_item item = itg_gui_last_item();
    itg_gui_tooltip(shape->name, NULL);

    itg_rect area = item.area;
    itg_gui_paint_box(area, itg_fade(ITG_WHITE, item.hovered ? 0.16f : 0.05f), 4);
    paint_outline(&points, tile->source, (itg_rect){area.x + 4, area.y + 4, area.width - 9, area.height - 9},
                  itg_gui_tone(ITG_TONE_GOOD));
    if (clicked)
        itg_palette_set_chosen(editor, "collision", shape == presets ? NULL : json_pack("[o]", outline_json(&points)));
    itg_array_free(&points);
}

void itg_show_collision_page(itg_editor *editor, const itg_tileset *tileset) {
    const itg_tile *tile = first_chosen(editor, tileset);
    if (!tile)
        return;

    for (int i = 0; i < ITG_COUNT(presets); i++) {
        if (i > 0)
            itg_gui_same_line();
        show_preset(editor, tile, &presets[i]);
    }

    bool one_way = tile->one_way;
    if (itg_gui_checkbox("One way", &one_way))
        itg_palette_set_chosen(editor, "one_way", one_way ? json_true() : NULL);
    itg_gui_same_line();
    if (itg_gui_button("Add a shape", ITG_BUTTON, 0)) {
        corners points = {0};
        append_preset(&(preset){NULL, 3, {{0.25f, 0.75f}, {0.5f, 0.25f}, {0.75f, 0.75f}}}, tile->source, &points);
        write_outline(editor, tile, tile->outline_count, &points);
        itg_array_free(&points);
    }
    itg_gui_paragraph(ITG_TONE_DIM, "Drag a corner, or an edge to add one. A right click removes one.");
}

/* ---- The close view ---- */

/* Takes hold of the corner near the mouse; or with `on_edge`, of a new one in the edge that is. */
static bool grab(shaping *state, const itg_tile *tile, itg_rect area, bool on_edge) {
    itg_vec2 mouse = itg_gui_mouse();
    corners *points = &state->points;
    for (state->outline = 0; state->outline < itg_maxi(tile->outline_count, 1); state->outline++) {
        read_outline(tile, state->outline, points);
        for (int i = 0; i < points->count; i++) {
            itg_vec2 from = on_screen(tile->source, area, points->items[i]);
            itg_vec2 to = on_screen(tile->source, area, points->items[(i + 1) % points->count]);
            float along = on_edge ? itg_share_along(from, to, mouse) : 0;
            if (itg_length2(itg_sub2(itg_add2(from, itg_scale2(itg_sub2(to, from), along)), mouse)) > REACH)
                continue;

            state->corner = i + on_edge;
            if (on_edge)
                itg_insert(points, state->corner, (itg_vec3){0});
            return true;
        }
    }
    return false;
}

static void follow_mouse(itg_editor *editor, shaping *state, const itg_tile *tile, itg_gui_item item, itg_rect area) {
    if (item.active && !state->down)
        state->dragging = grab(state, tile, area, false) || grab(state, tile, area, true);
    state->down = item.active;
    state->dragging &= !itg_gui_key_pressed(ITG_KEY_ESCAPE);

    if (state->dragging) {
        itg_vec2 mouse = itg_gui_mouse();
        state->points.items[state->corner] =
            itg_v3(roundf(itg_clamp((mouse.x - area.x) / area.width, 0, 1) * tile->source.width),
                   roundf(itg_clamp((mouse.y - area.y) / area.height, 0, 1) * tile->source.height), 0);
        state->dragging = item.active;
        if (!item.active)
            write_outline(editor, tile, state->outline, &state->points);
    } else if (item.right_clicked && grab(state, tile, area, false)) {
        itg_remove(&state->points, state->corner);
        write_outline(editor, tile, state->outline, &state->points);
    }
}

void itg_show_collision_editor(itg_editor *editor, const itg_tileset *tileset, float side) {
    shaping *state = itg_editor_state(editor, &part);
    const itg_tile *tile = first_chosen(editor, tileset);
    side = itg_max(side, 4 * MARGIN);
    itg_gui_area("shape", itg_v2(side, side));
    itg_gui_item item = itg_gui_last_item();
    itg_gui_paint_box(item.area, (itg_color){0, 0, 0, 0.35f}, 4);
    if (!tile)
        return;

    itg_rect inner = {item.area.x + MARGIN, item.area.y + MARGIN, side - 2 * MARGIN, side - 2 * MARGIN};
    itg_rect area = itg_paint_tile(editor, tile, inner);
    follow_mouse(editor, state, tile, item, area);

    corners points = {0};
    for (int i = 0; i < itg_maxi(tile->outline_count, 1); i++) {
        read_outline(tile, i, &points);
        const corners *shown = state->dragging && state->outline == i ? &state->points : &points;
        paint_outline(shown, tile->source, area, color_of(tile));
        itg_each (point, shown) {
            itg_vec2 at = on_screen(tile->source, area, *point);
            bool near = itg_length2(itg_sub2(at, itg_gui_mouse())) <= REACH;
            itg_gui_paint_handle(at, near ? editor->preferences.hover_color : editor->preferences.handle_color);
        }
    }
    itg_array_free(&points);
}
