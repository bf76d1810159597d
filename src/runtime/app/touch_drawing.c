/* The sticks and buttons on the screen. */
#include "runtime/app/state.h"

#include "core/draw/plates.h"
#include "sim/content/language.h"

static void draw_disc(itg_canvas *canvas, itg_vec2 centre, float radius, float rim, itg_color color) {
    itg_draw_plate(canvas, (itg_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius, rim,
                   color);
}

static void draw_control(const itg_app *app, itg_canvas *canvas, const itg_touch_control *control) {
    float unit = itg_touch_unit(&app->desk.touch), radius = control->radius * unit;
    itg_vec2 centre = itg_touch_centre(&app->desk.touch, control);
    bool pressed = control->held && !control->is_stick;
    draw_disc(canvas, centre, radius, 0,
              pressed ? (itg_color){1, 1, 1, 0.4f} : (itg_color){0.05f, 0.06f, 0.09f, 0.35f});
    draw_disc(canvas, centre, radius, 0.4f * unit, (itg_color){1, 1, 1, 0.5f});
    if (control->is_stick) {
        itg_vec2 tilt = control->held ? itg_v2(control->tilt.x, -control->tilt.y) : itg_v2(0, 0);
        draw_disc(canvas, itg_add2(centre, itg_scale2(tilt, 0.55f * radius)), 0.45f * radius, 0,
                  (itg_color){1, 1, 1, control->held ? 0.8f : 0.5f});
        return;
    }

    const char *label =
        itg_catalog_look_up(itg_wording_of_view(app->engine->world).catalog, (itg_phrase){control->label}, 1);
    label = label ? label : control->label;
    itg_fonts fonts = itg_fonts_find((itg_finder){app->engine->library}, NULL);
    float size = itg_min(4.4f * unit, 1.5f * radius / itg_max(itg_font_measure(&fonts, label, 1, 0).x, 1));
    itg_text_style style = {NULL, size, 0, {1, 1, 1, 0.9f}, ITG_ALIGN_CENTER, ITG_ALIGN_MIDDLE};
    itg_draw_text(canvas, label, itg_v3(centre.x, centre.y, 0), &style);
}

void itg_app_draw_touch(const itg_app *app, itg_canvas *canvas) {
    const itg_touch *touch = &app->desk.touch;
    if (touch->covered || itg_desk_style(&app->desk, 1) != ITG_STYLE_TOUCH)
        return;

    itg_canvas_begin_pass(canvas, (itg_pass){.view = itg_flat_view(itg_v2(0, 0), 1, itg_canvas_size(canvas))});
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    for (int i = 0; i < touch->count; i++)
        draw_control(app, canvas, &touch->controls[i]);
}
