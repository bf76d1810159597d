#include "sim/handles/grid.h"

#include "core/draw/canvas.h"
#include "sim/handles/handle_draw.h"

/* Each of its two sizes of cell reaches this many cells from its middle, and a line fades over this many lengths. */
enum { REACH = 36, LENGTHS = 12, COARSER = 4 };

typedef struct {
    itg_canvas *canvas;
    int axes[2];
    itg_vec3 lift; /* off a floor that lies in its plane */
    itg_vec2 middle;
} sheet;

static itg_vec3 unit(int axis) {
    return itg_v3(axis == 0, axis == 1, axis == 2);
}

static void draw_line(const sheet *on, int along, float at, float radius, itg_color color) {
    itg_vec3 way = unit(on->axes[along]), foot = itg_add_scaled(on->lift, unit(on->axes[!along]), at);
    float middle = along ? on->middle.y : on->middle.x, aside = (at - (along ? on->middle.x : on->middle.y)) / radius;
    for (int i = 0; i < LENGTHS; i++) {
        float from = 2.0f * (float)i / LENGTHS - 1, to = from + 2.0f / LENGTHS;
        float strength = 1.6f * (1 - itg_length2(itg_v2(aside, (from + to) / 2)));
        if (strength > 0)
            itg_draw_line(on->canvas, itg_add_scaled(foot, way, middle + from * radius),
                          itg_add_scaled(foot, way, middle + to * radius), 1, itg_fade(color, itg_min(strength, 1)));
    }
}

static void draw_cells(const sheet *on, float step, itg_color color, bool with_axes) {
    for (int along = 0; along < 2; along++) {
        float nearest = floorf((along ? on->middle.x : on->middle.y) / step + 0.5f);
        for (int i = -REACH; i <= REACH; i++) {
            float index = nearest + (float)i;
            itg_color axis = itg_fade(itg_axis_color(on->axes[along]), 0.8f);
            draw_line(on, along, index * step, REACH * step, with_axes && index == 0 ? axis : color);
        }
    }
}

void itg_draw_ground_grid(itg_canvas *canvas, itg_grid grid, const itg_view *view, itg_color color) {
    itg_vec3 ahead = itg_rotate(view->rotation, itg_v3(0, 0, -1));
    int across = view->fov > 0 ? 1 : fabsf(ahead.x) > 0.999f ? 0 : fabsf(ahead.z) > 0.999f ? 2 : 1;
    float height = itg_dot(view->position, unit(across)),
          descent = -itg_dot(ahead, unit(across)) * copysignf(1, height);

    /* It lies round where the view meets it, but not so far off that it leaves the ground beneath the eye bare. */
    float distance = fabsf(height) / itg_max(descent, view->fov > 0 ? 0.5f : 0.01f);
    float span = view->fov > 0 ? 1.5f * distance : view->height, step = grid.spacing;
    while (step > 0 && step * REACH < span)
        step *= 2;
    if (!(step > 0 && isfinite(step)))
        return;

    itg_vec3 middle = itg_add_scaled(view->position, ahead, distance);
    sheet on = {canvas, {across == 0 ? 2 : 0, across == 1 ? 2 : 1}};
    on.lift = itg_scale(unit(across), copysignf(0.002f * itg_max(span, 1), height));
    on.middle = itg_v2(itg_dot(middle, unit(on.axes[0])), itg_dot(middle, unit(on.axes[1])));

    static const itg_surface unlit = {ITG_UNLIT};
    itg_canvas_use(canvas, ITG_WORLD_SPACE);
    itg_canvas_pen(canvas)->surface = &unlit;
    itg_canvas_pen(canvas)->depth = ITG_DEPTH_TESTED;

    /* Grey shows on a pale floor as well as against the dark. */
    itg_color grey = itg_tinted(color, (itg_color){0.6f, 0.6f, 0.6f, 1});
    draw_cells(&on, step, grey, false);
    draw_cells(&on, step * COARSER, itg_fade(grey, 2), true);
    itg_canvas_use(canvas, ITG_WORLD_SPACE);
}
