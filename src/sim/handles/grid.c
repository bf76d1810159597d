#include "sim/handles/grid.h"

/* Only a perspective view that nears the horizon wants more. */
enum { MOST_LINES_EACH_WAY = 1024 };

static float metres_per_pixel(const itg_view *view) {
    return fabsf(itg_view_pixel_size(view, itg_v3(view->position.x, view->position.y, 0)));
}

float itg_grid_step(itg_grid grid, const itg_view *view) {
    float step = grid.spacing, least = grid.closest * metres_per_pixel(view);
    while (step > 0 && step < least)
        step *= 2;
    return step;
}

float itg_snap(float value, float step) {
    return (float)(floor((double)value / step + 0.5) * step);
}

itg_vec3 itg_snap_point(itg_vec3 point, float step) {
    return itg_v3(itg_snap(point.x, step), itg_snap(point.y, step), point.z);
}

static bool seen_area(const itg_view *view, itg_aabb *area) {
    *area = ITG_AABB_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        itg_rect frame = view->viewport;
        itg_vec2 pixel = {frame.x + (corner & 1 ? frame.width : 0), frame.y + (corner & 2 ? frame.height : 0)};
        itg_vec3 point;
        if (!itg_view_point(view, pixel, 0, &point))
            return false;
        *area = itg_aabb_include(*area, point);
    }
    return itg_vec3_finite(area->min) && itg_vec3_finite(area->max);
}

/* A line is as strong as the coarsest grid that it belongs to is wide on screen, so that zooming fades lines rather
 * than popping them. `crowding` is the finest gap over the closest allowed. */
static float strength_of(double index, float crowding) {
    const float full = 12;
    for (; crowding < full && fmod(index, 2) == 0; index /= 2)
        crowding *= 2;
    return itg_clamp((crowding - 0.75f) / (full - 0.75f), 0, 1);
}

void itg_grid_lines(itg_grid grid, const itg_view *view, void (*visit)(void *context, itg_grid_line line),
                    void *context) {
    itg_aabb area;
    float step = itg_grid_step(grid, view), least = grid.closest * metres_per_pixel(view);
    if (!(step > 0 && least > 0) || !seen_area(view, &area))
        return;

    for (int upright = 0; upright < 2; upright++) {
        double first = ceil((upright ? area.min.x : area.min.y) / (double)step);
        double last = floor((upright ? area.max.x : area.max.y) / (double)step);
        for (int i = 0; i < MOST_LINES_EACH_WAY && first + i <= last; i++) {
            float at = (float)((first + i) * step);
            itg_vec3 from = upright ? itg_v3(at, area.min.y, 0) : itg_v3(area.min.x, at, 0);
            itg_vec3 to = upright ? itg_v3(at, area.max.y, 0) : itg_v3(area.max.x, at, 0);
            visit(context, (itg_grid_line){from, to, strength_of(first + i, step / least)});
        }
    }
}

typedef struct {
    itg_canvas *canvas;
    const itg_view *view;
    itg_color color;
} painter;

static void draw_line(void *context, itg_grid_line line) {
    const painter *paint = context;
    itg_vec2 from, to;
    if (!itg_view_project(paint->view, line.from, &from) || !itg_view_project(paint->view, line.to, &to))
        return;

    /* Through pixels' centres, so that every line is equally sharp. */
    if (from.x == to.x)
        from.x = to.x = floorf(from.x) + 0.5f;
    if (from.y == to.y)
        from.y = to.y = floorf(from.y) + 0.5f;

    itg_color color = paint->color;
    color.a *= sqrtf(line.strength);

    /* With a shadow beside it, a line shows on any colour. */
    itg_draw_line(paint->canvas, itg_v3(from.x + 1, from.y + 1, 0), itg_v3(to.x + 1, to.y + 1, 0), 1,
                  (itg_color){0, 0, 0, 0.7f * color.a});
    itg_draw_line(paint->canvas, itg_v3(from.x, from.y, 0), itg_v3(to.x, to.y, 0), 1, color);
}

void itg_draw_grid(itg_canvas *canvas, itg_grid grid, const itg_view *view, itg_color color) {
    itg_grid_lines(grid, view, draw_line, &(painter){canvas, view, color});
}
