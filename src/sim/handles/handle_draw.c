#include "sim/handles/handle_draw.h"

enum { CROWD = 4000 };

/* In the order that they are drawn. */
typedef enum { NORMAL, SELECTED, BOXED, STATES } handle_state;

typedef struct {
    itg_canvas *canvas;
    itg_handle_painter *painter;
    const itg_handle_set *set;
    const itg_selection *selection;
    const itg_gesture *gesture;
    bool crowded;
    int columns, rows; /* of the cells that thin a crowd; none for no thinning */
} painting;

void itg_handle_painter_free(itg_handle_painter *painter) {
    itg_array_free(&painter->covered);
    itg_array_free(&painter->kept);
    itg_array_free(&painter->fresh);
}

/* ---- Choosing what shows ---- */

/* Claims the handle's cell of the view for its state. False if it is out of view, or the cell is taken. */
static bool claim_cell(const painting *paint, const itg_handle *handle, handle_state state) {
    float cell = paint->painter->style.size;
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

static void choose_in_group(const painting *paint, int index, itg_shown_handles *shown) {
    const itg_handle_group *group = &paint->set->groups.items[index];
    itg_selection own = itg_selection_of(paint->selection, group->owner);
    itg_screen_box box = itg_gesture_box(paint->gesture);
    bool boxing = paint->gesture->state == ITG_BOXING;

    for (int i = group->first; i < group->first + group->count; i++) {
        const itg_handle *handle = &paint->set->handles.items[i];
        if (handle->look != ITG_PLAIN_HANDLE && !(handle->look == ITG_SHY_HANDLE && own.count > 0))
            continue;

        handle_state state = own.count > 0 && itg_selection_has(&own, handle->key) ? SELECTED : NORMAL;
        if (boxing && handle->look == ITG_PLAIN_HANDLE && itg_handle_touches(handle, box))
            state = BOXED;
        if (paint->columns == 0 || claim_cell(paint, handle, state))
            itg_push(shown, (itg_shown_handle){i, index, state});
    }
}

static void thin_the_crowd(painting paint) {
    itg_handle_painter *painter = paint.painter;
    itg_rect frame = itg_canvas_view(paint.canvas)->viewport;
    paint.columns = (int)((frame.x + frame.width) / painter->style.size) + 1;
    paint.rows = (int)((frame.y + frame.height) / painter->style.size) + 1;
    painter->covered.count = painter->kept.count = 0;
    itg_set_count(&painter->covered, paint.columns * paint.rows);

    for (int index = 0; index < paint.set->groups.count; index++)
        choose_in_group(&paint, index, &painter->kept);
    painter->kept_version = paint.set->version;
    painter->kept_selection = painter->selection_version;
    painter->kept_size = paint.gesture->state == ITG_BOXING ? 0 : painter->style.size;
}

/* Of the owners that were put after a version of the set; it stops counting at a crowd. */
static bool make_a_crowd(const itg_handle_set *set, int64_t after) {
    int count = 0;
    itg_each (group, &set->groups) {
        if (group->version > after && group->count > 0 && set->handles.items[group->first].look == ITG_PLAIN_HANDLE)
            count += group->count;
        if (count > CROWD)
            return true;
    }
    return false;
}

static void choose(const painting *paint) {
    itg_handle_painter *painter = paint->painter;
    if (!paint->crowded) {
        painter->kept.count = 0;
        painter->kept_version = 0;
    } else if (painter->kept_version < paint->set->cleared_at ||
               painter->kept_selection != painter->selection_version || painter->kept_size != painter->style.size ||
               paint->gesture->state == ITG_BOXING || make_a_crowd(paint->set, painter->kept_version)) {
        thin_the_crowd(*paint);
    }

    painter->fresh.count = 0;
    for (int index = 0; index < paint->set->groups.count; index++)
        if (paint->set->groups.items[index].version > painter->kept_version)
            choose_in_group(paint, index, &painter->fresh);
}

/* ---- Drawing ---- */

static void draw_square(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color) {
    itg_rect square = {floorf(centre.x - size / 2 + 0.5f), floorf(centre.y - size / 2 + 0.5f), size, size};
    itg_draw_rect(canvas, square, 0, color);
}

void itg_draw_dot(itg_canvas *canvas, itg_vec2 centre, float size, itg_color color) {
    size = floorf(size + 0.5f);
    draw_square(canvas, centre, size + 2, (itg_color){0.04f, 0.05f, 0.07f, 0.85f * color.a});
    draw_square(canvas, centre, size, color);
}

static void draw_handle(itg_canvas *canvas, const itg_handle *handle, float size, itg_color color, bool lit) {
    itg_vec3 points[] = {itg_at_pixel(handle->points[0]), itg_at_pixel(handle->points[1]),
                         itg_at_pixel(handle->points[2])};
    if (handle->shape == ITG_DOT) {
        itg_draw_dot(canvas, handle->points[0], size, color);
    } else if (handle->shape == ITG_LINE) {
        itg_draw_line(canvas, points[0], points[1], itg_max(1, size * (lit ? 0.45f : 0.2f)), color);
    } else {
        if (lit)
            itg_draw_triangle(canvas, points[0], points[1], points[2], itg_fade(color, 0.35f));
        itg_draw_path(canvas, points, 3, true, 1, lit ? color : itg_fade(color, 0.7f));
    }
}

static void draw_shown(const painting *paint, const itg_shown_handles *list, handle_state state) {
    const itg_handle_painter *painter = paint->painter;
    itg_handle_style style = painter->style;
    itg_color color = state == BOXED ? style.hovered : state == SELECTED ? style.selected : style.normal;

    itg_each (shown, list) {
        if (shown->state != (int)state ||
            (list == &painter->kept && paint->set->groups.items[shown->group].version > painter->kept_version))
            continue;

        const itg_handle *handle = &paint->set->handles.items[shown->handle];
        if (paint->crowded && handle->shape == ITG_DOT)
            draw_square(paint->canvas, handle->points[0], floorf(style.size * 0.6f), color);
        else
            draw_handle(paint->canvas, handle, style.size, color, state != NORMAL);
    }
}

/* The hovered handle, a little larger, and the shy ones that hovering brings out. */
static void draw_hovered(const painting *paint) {
    itg_handle_key key = paint->gesture->hovered.key;
    const itg_handle_group *group = itg_handle_set_group(paint->set, key.owner);
    if (!group)
        return;

    itg_handle_style style = paint->painter->style;
    itg_selection own = itg_selection_of(paint->selection, key.owner);
    for (int i = group->first; i < group->first + group->count; i++) {
        const itg_handle *handle = &paint->set->handles.items[i];
        if (handle->look <= ITG_SHY_HANDLE && itg_same_key(handle->key, key))
            draw_handle(paint->canvas, handle, 1.3f * style.size,
                        itg_selection_has(&own, key) ? style.selected : style.hovered, true);
        else if (handle->look == ITG_SHY_HANDLE && own.count == 0)
            draw_handle(paint->canvas, handle, style.size, style.normal, false);
    }
}

static void draw_box(itg_canvas *canvas, itg_screen_box box, itg_color color) {
    itg_rect area = {floorf(box.min.x) + 0.5f, floorf(box.min.y) + 0.5f, floorf(box.max.x - box.min.x),
                     floorf(box.max.y - box.min.y)};
    itg_draw_rect(canvas, area, 0, itg_fade(color, 0.16f));
    itg_draw_rect(canvas, area, 1, color);
}

void itg_draw_handles(itg_canvas *canvas, itg_handle_painter *painter, const itg_handle_set *set,
                      const itg_selection *selection, const itg_gesture *gesture) {
    painting paint = {canvas, painter, set, selection, gesture, make_a_crowd(set, 0)};
    choose(&paint);
    for (handle_state state = NORMAL; state < STATES; state++) {
        draw_shown(&paint, &painter->kept, state);
        draw_shown(&paint, &painter->fresh, state);
    }

    draw_hovered(&paint);
    if (gesture->state == ITG_BOXING)
        draw_box(canvas, itg_gesture_box(gesture), painter->style.selected);
}
