#include "sim/handles/handle_draw.h"

enum { CROWD = 4000 };

typedef enum { NORMAL, SELECTED, HOVERED } handle_state;

typedef struct {
    itg_canvas *canvas;
    itg_handle_painter *painter;
    const itg_gesture *gesture;
    itg_handle_style style;
    itg_screen_box box;
    bool crowded;
    int columns, rows;
} painting;

void itg_handle_painter_free(itg_handle_painter *painter) {
    itg_array_free(&painter->covered);
    itg_array_free(&painter->lit);
}

static void draw_square(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color) {
    itg_rect square = {floorf(centre.x - size / 2 + 0.5f), floorf(centre.y - size / 2 + 0.5f), size, size};
    itg_draw_rect(canvas, square, 0, color);
}

void itg_draw_dot(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color) {
    size = floorf(size + 0.5f);
    draw_square(canvas, centre, size + 2, (itg_color){0.04f, 0.05f, 0.07f, 0.85f * color.a});
    draw_square(canvas, centre, size, color);
}

/* Claims the handle's cell of the view for its state. False if it is out of view, or the cell is taken. */
static bool claim_cell(painting *paint, const itg_handle *handle, handle_state state) {
    float cell = paint->style.size;
    for (int i = 1; i < handle->shape; i++)
        if (fabsf(handle->points[i].x - handle->points[0].x) + fabsf(handle->points[i].y - handle->points[0].y) >
            2 * cell)
            return true;

    float column = handle->points[0].x / cell, row = handle->points[0].y / cell;
    if (!(column >= 0 && row >= 0 && column < (float)paint->columns && row < (float)paint->rows))
        return false;

    uint8_t *covered = &paint->painter->covered.items[(int)row * paint->columns + (int)column];
    bool free = !(*covered >> state & 1);
    *covered |= 1 << state;
    return free;
}

static void draw_handle(const painting *paint, const itg_handle *handle, handle_state state) {
    itg_handle_style style = paint->style;
    itg_color color = state == HOVERED ? style.hovered : state == SELECTED ? style.selected : style.normal;
    const itg_vec2 *points = handle->points;

    if (handle->shape == ITG_DOT && paint->crowded && state != HOVERED) {
        draw_square(paint->canvas, points[0], floorf(style.size * 0.6f), color);
    } else if (handle->shape == ITG_DOT) {
        itg_draw_dot(paint->canvas, points[0], style.size * (state == HOVERED ? 1.3f : 1), color);
    } else if (handle->shape == ITG_LINE) {
        float width = itg_max(1, style.size * (state == NORMAL ? 0.2f : 0.45f));
        itg_draw_line(paint->canvas, itg_at_pixel(points[0]), itg_at_pixel(points[1]), width, color);
    } else {
        itg_vec3 corners[] = {itg_at_pixel(points[0]), itg_at_pixel(points[1]), itg_at_pixel(points[2])};
        if (state != NORMAL)
            itg_draw_triangle(paint->canvas, corners[0], corners[1], corners[2], itg_fade(color, 0.35f));
        itg_draw_path(paint->canvas, corners, 3, true, 1, state == NORMAL ? itg_fade(color, 0.6f) : color);
    }
}

/* Handles tend to come in the order of their keys, so the one after the last that was found is tried first. */
static bool is_selected(const itg_selection *own, itg_handle_key key, int *next) {
    if (*next >= own->count || !itg_same_key(own->items[*next], key))
        return own->count > 0 && itg_selection_has(own, key);
    ++*next;
    return true;
}

/* Draws a group's normal handles, and notes the others, which go on top. */
static void draw_group(painting *paint, const itg_handle_set *set, const itg_handle_group *group,
                       const itg_selection *selection) {
    const itg_gesture *gesture = paint->gesture;
    itg_selection own = itg_selection_of(selection, group->owner);
    bool hovered = gesture->hovered.key.owner == group->owner, boxing = gesture->state == ITG_BOXING;
    int next = 0;

    for (int i = group->first; i < group->first + group->count; i++) {
        const itg_handle *handle = &set->handles.items[i];
        if (handle->look == ITG_UNSEEN_HANDLE || (handle->look == ITG_SHY_HANDLE && !hovered && own.count == 0))
            continue;

        handle_state state = is_selected(&own, handle->key, &next) ? SELECTED : NORMAL;
        bool pointed_at = hovered && gesture->state != ITG_DRAGGING && itg_same_key(handle->key, gesture->hovered.key);
        if (pointed_at || (boxing && handle->look == ITG_PLAIN_HANDLE && itg_handle_touches(handle, paint->box)))
            state = pointed_at && state == SELECTED ? SELECTED : HOVERED;

        if (paint->crowded && !pointed_at && !claim_cell(paint, handle, state))
            continue;
        if (state == NORMAL)
            draw_handle(paint, handle, NORMAL);
        else
            itg_push(&paint->painter->lit, i * 2 + (state == HOVERED));
    }
}

static int count_plain_handles(const itg_handle_set *set) {
    int count = 0;
    itg_each (group, &set->groups) {
        if (group->count > 0 && set->handles.items[group->first].look == ITG_PLAIN_HANDLE)
            count += group->count;
        if (count > CROWD)
            break;
    }
    return count;
}

static void draw_box(itg_canvas *canvas, itg_screen_box box, itg_color color) {
    itg_rect area = {floorf(box.min.x) + 0.5f, floorf(box.min.y) + 0.5f, floorf(box.max.x - box.min.x),
                     floorf(box.max.y - box.min.y)};
    itg_draw_rect(canvas, area, 0, itg_fade(color, 0.14f));
    itg_draw_rect(canvas, area, 1, itg_fade(color, 0.9f));
}

void itg_draw_handles(itg_canvas *canvas, itg_handle_painter *painter, const itg_handle_set *set,
                      const itg_selection *selection, const itg_gesture *gesture, itg_handle_style style) {
    painting paint = {canvas, painter, gesture, style, itg_gesture_box(gesture), count_plain_handles(set) > CROWD};
    if (paint.crowded) {
        itg_rect frame = itg_canvas_view(canvas)->viewport;
        paint.columns = (int)((frame.x + frame.width) / style.size) + 1;
        paint.rows = (int)((frame.y + frame.height) / style.size) + 1;
        painter->covered.count = 0;
        itg_set_count(&painter->covered, paint.columns * paint.rows);
    }

    painter->lit.count = 0;
    itg_each (group, &set->groups)
        draw_group(&paint, set, group, selection);
    for (int hovered = 0; hovered < 2; hovered++)
        itg_each (lit, &painter->lit)
            if (*lit % 2 == hovered)
                draw_handle(&paint, &set->handles.items[*lit / 2], hovered ? HOVERED : SELECTED);

    if (gesture->state == ITG_BOXING)
        draw_box(canvas, paint.box, style.selected);
}
