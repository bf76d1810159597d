/* The tool that draws a brush: corner by corner, or as a rectangle in one drag. */
#include "core/assets/outline.h"
#include "tools/editor/commands.h"
#include "tools/editor/tools/tools.h"

typedef struct {
    ITG_ARRAY(itg_vec3) corners; /* in world space */
    ITG_ARRAY(itg_vec3) pixels;
    bool down, pressed;
    itg_vec2 pressed_at;
} drawing;

static void release(void *state) {
    drawing *brush = state;
    itg_array_free(&brush->corners);
    itg_array_free(&brush->pixels);
}

static const itg_editor_part part = {sizeof(drawing), release};

static itg_vec2 pixel_of(const itg_editor *editor, itg_vec3 point) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, itg_editor_home(editor)));
    return itg_lens_pixel(&lens, point);
}

static itg_vec3 under_mouse(const itg_editor *editor) {
    return itg_editor_point(editor, itg_editor_home(editor), editor->pointer.position);
}

static bool is_at(const itg_editor *editor, itg_vec3 corner) {
    return itg_vec3_equal(corner, under_mouse(editor)) ||
           itg_length2(itg_sub2(pixel_of(editor, corner), editor->pointer.position)) <= editor->gesture.reach;
}

static void finish(itg_editor *editor, drawing *brush) {
    itg_error error;
    if (!itg_editor_check(editor, itg_outline_check(brush->corners.items, brush->corners.count, &error), &error))
        return;

    itg_id home = itg_editor_home(editor);
    itg_affine matrix = itg_document_matrix(editor->document, home), to_local;
    itg_affine_invert(&matrix, &to_local);

    itg_vec3 origin = brush->corners.items[0];
    json_t *points = json_array(), *description = itg_editor_new_brush(editor, "brush");
    itg_each (corner, &brush->corners)
        json_array_append_new(points, itg_point_json(itg_affine_vector(&to_local, itg_sub(*corner, origin))));
    json_object_set_new(json_object_get(description, "brush"), "points", points);

    if (itg_editor_add(editor, home, description, origin))
        itg_editor_set_tool(editor, &itg_move_tool);
}

static bool dragging_rectangle(const itg_editor *editor, const drawing *brush) {
    return brush->pressed && brush->corners.count == 1 &&
           itg_length2(itg_sub2(editor->pointer.position, brush->pressed_at)) > 2 * editor->gesture.tremble;
}

static void rectangle(itg_vec3 from, itg_vec3 to, itg_vec3 corners[4]) {
    itg_vec3 low = itg_lower(from, to), high = itg_upper(from, to);
    corners[0] = low;
    corners[1] = itg_v3(high.x, low.y, low.z);
    corners[2] = high;
    corners[3] = itg_v3(low.x, high.y, low.z);
}

static void press(itg_editor *editor, drawing *brush) {
    int count = brush->corners.count;
    bool on_first = count > 0 && is_at(editor, brush->corners.items[0]);
    bool on_last = count > 0 && is_at(editor, itg_last(&brush->corners));
    if (count >= 3 && (on_first || on_last)) {
        finish(editor, brush);
    } else if (!on_first && !on_last) {
        itg_push(&brush->corners, under_mouse(editor));
        brush->pressed = true;
        brush->pressed_at = editor->pointer.position;
    }
}

static void let_go(itg_editor *editor, drawing *brush) {
    if (dragging_rectangle(editor, brush)) {
        itg_set_count(&brush->corners, 4);
        rectangle(brush->corners.items[0], under_mouse(editor), brush->corners.items);
        finish(editor, brush);
        brush->corners.count = 0;
    }
    brush->pressed = false;
}

static void on_pointer(itg_editor *editor, itg_pointer pointer) {
    drawing *brush = itg_editor_state(editor, &part);
    bool was_down = brush->down;
    brush->down = pointer.down;
    if (pointer.down && !was_down && !pointer.away)
        press(editor, brush);
    else if (!pointer.down && was_down)
        let_go(editor, brush);
}

static void interrupt(itg_editor *editor) {
    drawing *brush = itg_editor_state(editor, &part);
    brush->corners.count = 0;
    brush->pressed = brush->down = false;
}

static bool on_key(itg_editor *editor, const itg_device_event *event) {
    drawing *brush = itg_editor_state(editor, &part);
    bool undoing = event->label == ITG_KEY_BACKSPACE || (event->label == ITG_KEY_Z && event->modifiers == ITG_CTRL);
    if (brush->corners.count == 0)
        return false;

    if (event->label == ITG_KEY_ENTER || event->label == ITG_KEY_KEYPAD_ENTER)
        finish(editor, brush);
    else if (event->label == ITG_KEY_ESCAPE)
        brush->corners.count = 0;
    else if (undoing)
        brush->corners.count--;
    else
        return false;
    return true;
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    drawing *brush = itg_editor_state(editor, &part);
    int placed = brush->corners.count;
    bool as_rectangle = dragging_rectangle(editor, brush);
    bool closing = placed >= 3 && is_at(editor, brush->corners.items[0]);
    itg_vec3 next = under_mouse(editor);

    brush->pixels.count = 0;
    itg_each (corner, &brush->corners)
        itg_push(&brush->pixels, *corner);
    if (as_rectangle) {
        itg_set_count(&brush->pixels, 4);
        rectangle(brush->corners.items[0], next, brush->pixels.items);
    } else if (!editor->pointer.away && !closing && (placed == 0 || !is_at(editor, itg_last(&brush->corners)))) {
        itg_push(&brush->pixels, next);
    }
    itg_each (point, &brush->pixels)
        *point = itg_at_pixel(pixel_of(editor, *point));

    const itg_vec3 *pixels = brush->pixels.items;
    int count = brush->pixels.count;
    itg_color color = editor->preferences.selected_color;
    uint32_t(*triangles)[3] = itg_alloc(sizeof *triangles * (size_t)count);
    bool valid = itg_triangulate(pixels, count, triangles, NULL);
    for (int i = 0; valid && i < count - 2; i++)
        itg_draw_triangle(canvas, pixels[triangles[i][0]], pixels[triangles[i][1]], pixels[triangles[i][2]],
                          itg_fade(color, 0.25f));
    itg_free(triangles);

    if (count >= 2)
        itg_draw_path(canvas, pixels, count, as_rectangle || closing, 2 * editor->scale, color);
    for (int i = 0; i < count; i++)
        itg_draw_dot(canvas, itg_xy(pixels[i]), editor->viewport.now.handle_size * (closing && i == 0 ? 1.5f : 1),
                     i < placed && !(closing && i == 0) ? color : editor->preferences.hover_color);

    if (placed > 0 && !editor->pointer.away) {
        char text[64];
        itg_vec3 size = itg_abs(itg_sub(next, itg_last(&brush->corners)));
        snprintf(text, sizeof text, "%.2f \u00d7 %.2f m", size.x, size.y);
        itg_editor_draw_tag(editor, canvas, closing ? "Close" : text);
    }
}

const itg_viewport_tool itg_brush_tool = {
    "Draw a brush",
    ITG_ICON_PENCIL,
    "B",
    "Drag a rectangle, or click corner by corner and end on the first, or with Enter. Backspace takes one back.",
    .pointer = on_pointer,
    .key = on_key,
    .interrupt = interrupt,
    .draw = draw,
};
