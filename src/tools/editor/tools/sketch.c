#include "tools/editor/tools/sketch.h"

#include "core/assets/outline.h"

typedef struct {
    const itg_sketch_use *use;   /* NULL until a tool has had the pointer */
    ITG_ARRAY(itg_vec3) corners; /* in world space */
    ITG_ARRAY(itg_vec3) pixels;
    bool down, pressed;
    itg_vec2 pressed_at;
} drawing;

static void release(void *state) {
    drawing *sketch = state;
    itg_array_free(&sketch->corners);
    itg_array_free(&sketch->pixels);
}

static const itg_editor_part part = {sizeof(drawing), release};

static itg_vec2 pixel_of(const itg_editor *editor, const drawing *sketch, itg_vec3 point) {
    itg_lens lens = itg_viewport_lens(&editor->viewport, itg_stage_piece(&editor->stage, sketch->use->plane(editor)));
    return itg_lens_pixel(&lens, point);
}

static itg_vec3 under_mouse(const itg_editor *editor, const drawing *sketch) {
    itg_vec3 point = itg_editor_point(editor, sketch->use->plane(editor), editor->pointer.position);
    return sketch->use->attract ? sketch->use->attract(editor, point) : point;
}

static bool is_at(const itg_editor *editor, const drawing *sketch, itg_vec3 corner) {
    return itg_vec3_equal(corner, under_mouse(editor, sketch)) ||
           itg_length2(itg_sub2(pixel_of(editor, sketch, corner), editor->pointer.position)) <= editor->gesture.reach;
}

static void finish(itg_editor *editor, drawing *sketch) {
    itg_error error;
    if (itg_editor_check(editor, itg_outline_check(sketch->corners.items, sketch->corners.count, &error), &error) &&
        sketch->use->finish(editor, sketch->corners.items, sketch->corners.count))
        sketch->corners.count = 0;
}

static bool dragging_rectangle(const itg_editor *editor, const drawing *sketch) {
    return sketch->pressed && sketch->corners.count == 1 &&
           itg_length2(itg_sub2(editor->pointer.position, sketch->pressed_at)) > 2 * editor->gesture.tremble;
}

static void rectangle(itg_vec3 from, itg_vec3 to, itg_vec3 corners[4]) {
    itg_vec3 low = itg_lower(from, to), high = itg_upper(from, to);
    corners[0] = low;
    corners[1] = itg_v3(high.x, low.y, low.z);
    corners[2] = high;
    corners[3] = itg_v3(low.x, high.y, low.z);
}

static void press(itg_editor *editor, drawing *sketch) {
    int count = sketch->corners.count;
    bool on_first = count > 0 && is_at(editor, sketch, sketch->corners.items[0]);
    bool on_last = count > 0 && is_at(editor, sketch, itg_last(&sketch->corners));
    if (count >= 3 && (on_first || on_last)) {
        finish(editor, sketch);
    } else if (!on_first && !on_last) {
        itg_push(&sketch->corners, under_mouse(editor, sketch));
        sketch->pressed = true;
        sketch->pressed_at = editor->pointer.position;
    }
}

static void let_go(itg_editor *editor, drawing *sketch) {
    if (dragging_rectangle(editor, sketch)) {
        itg_set_count(&sketch->corners, 4);
        rectangle(sketch->corners.items[0], under_mouse(editor, sketch), sketch->corners.items);
        finish(editor, sketch);
        sketch->corners.count = 0;
    } else if (sketch->use->corners > 0 && sketch->corners.count == sketch->use->corners) {
        finish(editor, sketch);
        sketch->corners.count = itg_mini(sketch->corners.count, sketch->use->corners - 1);
    }
    sketch->pressed = false;
}

void itg_sketch_pointer(itg_editor *editor, itg_pointer pointer, const itg_sketch_use *use) {
    drawing *sketch = itg_editor_state(editor, &part);
    bool was_down = sketch->down;
    sketch->use = use;
    sketch->down = pointer.down;
    if (pointer.down && !was_down && !pointer.away)
        press(editor, sketch);
    else if (!pointer.down && was_down)
        let_go(editor, sketch);
}

void itg_sketch_interrupt(itg_editor *editor) {
    drawing *sketch = itg_editor_state(editor, &part);
    sketch->corners.count = 0;
    sketch->pressed = sketch->down = false;
}

bool itg_sketch_key(itg_editor *editor, const itg_device_event *event) {
    drawing *sketch = itg_editor_state(editor, &part);
    bool undoing = event->label == ITG_KEY_BACKSPACE || (event->label == ITG_KEY_Z && event->modifiers == ITG_CTRL);
    if (sketch->corners.count == 0)
        return false;

    if (event->label == ITG_KEY_ENTER || event->label == ITG_KEY_KEYPAD_ENTER)
        finish(editor, sketch);
    else if (event->label == ITG_KEY_ESCAPE)
        sketch->corners.count = 0;
    else if (undoing)
        sketch->corners.count--;
    else
        return false;
    return true;
}

void itg_sketch_draw(itg_editor *editor, itg_canvas *canvas) {
    drawing *sketch = itg_editor_state(editor, &part);
    if (!sketch->use)
        return;

    int placed = sketch->corners.count;
    bool as_rectangle = dragging_rectangle(editor, sketch);
    bool closing = placed >= 3 && is_at(editor, sketch, sketch->corners.items[0]);
    itg_vec3 next = under_mouse(editor, sketch);

    sketch->pixels.count = 0;
    itg_each (corner, &sketch->corners)
        itg_push(&sketch->pixels, *corner);
    if (as_rectangle) {
        itg_set_count(&sketch->pixels, 4);
        rectangle(sketch->corners.items[0], next, sketch->pixels.items);
    } else if (!editor->pointer.away && !closing &&
               (placed == 0 || !is_at(editor, sketch, itg_last(&sketch->corners)))) {
        itg_push(&sketch->pixels, next);
    }
    itg_each (point, &sketch->pixels)
        *point = itg_at_pixel(pixel_of(editor, sketch, *point));

    const itg_vec3 *pixels = sketch->pixels.items;
    int count = sketch->pixels.count;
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
        itg_vec3 size = itg_abs(itg_sub(next, itg_last(&sketch->corners)));
        snprintf(text, sizeof text, "%.2f \u00d7 %.2f m", size.x, size.y);
        if (closing || size.x > 0 || size.y > 0)
            itg_editor_draw_tag(editor, canvas, closing ? "Close" : text);
    }
}
