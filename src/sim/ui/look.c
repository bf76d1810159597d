/* Drawing widgets. The pen stands at the widget's centre. */
#include "sim/ui/state.h"

#include "core/base/text.h"
#include "core/draw/canvas.h"
#include "core/draw/plates.h"

#define RIM 2
#define GREYED_OUT 0.4f
/* The keyboard lies over every menu. */
#define KEYBOARD_Z 1000

typedef struct {
    const itg_world *world;
    itg_canvas *canvas;
    const itg_layout *layout;
    const itg_box *box;
    const itg_theme *theme;
    itg_text_style style;
    itg_rect value; /* the part of a control that shows it */
    bool lit;       /* it has the focus, or the pointer holds it */
} painter;

static void write_in(const painter *p, const char *text, itg_rect rect, itg_text_style style) {
    itg_vec3 place = itg_v3(rect.x + rect.width * (float)style.align / 2, rect.y + rect.height / 2, 0);
    itg_draw_text(p->canvas, text, place, &style);
}

static void draw_toggle(const painter *p, const itg_toggle *toggle) {
    float height = p->style.size;
    itg_rect track = itg_rect_around(p->value.x + p->value.width / 2, 0, p->value.width, height);
    float knob = toggle->value ? track.x + track.width - height / 2 : track.x + height / 2;
    itg_draw_plate(p->canvas, track, height, 0,
                   toggle->value ? p->theme->accent_color : itg_fade(p->style.color, 0.22f));
    itg_draw_plate(p->canvas, itg_rect_around(knob, 0, height * 0.74f, height * 0.74f), height, 0, p->style.color);
}

static void draw_slider(const painter *p, const itg_slider *slider) {
    float em = p->style.size, share = itg_clamp((slider->value - slider->min) / (slider->max - slider->min), 0, 1);
    itg_rect line = itg_slider_track(p->layout, p->box), track = {line.x, -em / 8, line.width, em / 4};
    itg_draw_plate(p->canvas, track, em, 0, itg_fade(p->style.color, 0.22f));
    track.width *= share;
    itg_draw_plate(p->canvas, track, em, 0, p->theme->accent_color);
    itg_draw_plate(p->canvas, itg_rect_around(track.x + track.width, 0, em * 0.8f, em * 0.8f), em, 0, p->style.color);
}

static void draw_choice(const painter *p, const itg_choice *choice) {
    itg_text_style style = p->style;
    style.align = ITG_ALIGN_CENTER;
    write_in(p, itg_option_text(p->layout, choice, choice->value), p->value, style);

    style.color = p->lit ? p->theme->accent_color : itg_fade(style.color, 0.45f);
    style.size *= 0.7f;
    style.align = ITG_ALIGN_LEFT;
    write_in(p, "\uf053", p->value, style);
    style.align = ITG_ALIGN_RIGHT;
    write_in(p, "\uf054", p->value, style);
}

static void draw_keyboard(const painter *p, const itg_text_field *field) {
    itg_rect keyboard = itg_keyboard_rect(p->layout, p->box);
    float side = keyboard.width / ITG_SCREEN_KEY_COLUMNS;
    itg_text_style style = p->style;
    style.size = side * 0.45f;
    style.align = ITG_ALIGN_CENTER;

    itg_canvas_use(p->canvas, ITG_SCREEN_SPACE);
    itg_canvas_pen(p->canvas)->transform.origin.z = KEYBOARD_Z;
    itg_color behind = p->theme->control_color;
    behind.a = 1;
    itg_draw_plate(p->canvas, itg_rect_inset(keyboard, -side / 6, -side / 6), p->theme->radius, 0, behind);
    for (int i = 0; i < ITG_SCREEN_KEY_COUNT; i++) {
        itg_screen_key key = itg_key_at(keyboard, i, field->shifted);
        itg_rect cap = itg_rect_inset(key.rect, side / 20, side / 20);
        itg_draw_plate(p->canvas, cap, p->theme->radius, 0, p->theme->focus_color);
        if (i == field->key)
            itg_draw_plate(p->canvas, cap, p->theme->radius, RIM, p->theme->accent_color);
        write_in(p, key.text, cap, style);
    }
}

static const char *entry_of(const painter *p, const itg_text_field *field) {
    const char *value = itg_text(p->world, field->value);
    if (!field->secret)
        return value;

    itg_buffer *dots = &itg_interface_of(p->world)->scratch;
    for (itg_buffer_truncate(dots, 0); *value; itg_next_code_point(&value))
        itg_append_text(dots, "\u2022");
    return itg_buffer_text(dots);
}

static void draw_text_field(const painter *p, const itg_text_field *field) {
    float em = p->style.size;
    itg_rect well = itg_rect_inset(p->value, 0, -em * 0.15f), line = itg_rect_inset(p->value, em * 0.35f, 0);
    itg_draw_plate(p->canvas, well, p->theme->radius * 0.6f, 0, (itg_color){0, 0, 0, 0.4f});
    itg_canvas_clip(p->canvas, itg_rect_inset(well, em * 0.2f, 0));

    itg_text_style style = p->style;
    style.align = ITG_ALIGN_LEFT;
    const char *entry = entry_of(p, field), *hint = itg_text(p->world, field->hint);
    itg_fonts fonts = itg_fonts_find(p->layout->wording.finder, style.font);
    float width = itg_font_measure(&fonts, entry, em, 0).x;
    line.x -= field->editing ? itg_max(width - line.width, 0) : 0;
    if (!*entry) {
        entry = itg_catalog_translate(p->layout->wording.catalog, hint);
        style.color = itg_fade(style.color, 0.35f);
    }
    write_in(p, entry, line, style);

    if (field->editing && fmod(itg_canvas_time(p->canvas), 1) < 0.6)
        itg_draw_rect(p->canvas, itg_rect_around(line.x + width + 1, 0, RIM, em * 1.1f), 0, p->theme->accent_color);
    if (field->editing && !field->typed_on)
        draw_keyboard(p, field);
}

static bool is_lit(const itg_world *world, const itg_layout *layout, const itg_box *box) {
    const itg_button *button = itg_get(world, box->node, &itg_button_type);
    itg_each (hand, &itg_interface_of(world)->hands) {
        bool in_open_menu = itg_same_node(hand->menu, layout->boxes.items[box->menu].node);
        if (button && ((button->focused && in_open_menu) || itg_same_node(hand->grabbed, box->node)))
            return true;
    }
    return false;
}

static void draw_background(const painter *p, const itg_widget *widget) {
    itg_rect rect = itg_box_rect(p->box);
    bool control = itg_box_is(p->box, &itg_button_type), own_color = widget->color.a > 0;
    float radius = control && widget->radius == 0 ? p->theme->radius : widget->radius;
    if (widget->image)
        itg_draw_sliced(p->canvas, itg_text(p->world, widget->image), rect, widget->slice,
                        own_color ? widget->color : ITG_WHITE);
    else if (own_color || !control)
        itg_draw_plate(p->canvas, rect, radius, 0, widget->color);
    else
        itg_draw_plate(p->canvas, rect, radius, 0, p->lit ? p->theme->focus_color : p->theme->control_color);

    if (p->lit)
        itg_draw_plate(p->canvas, rect, radius, RIM, p->theme->accent_color);
}

/* Beside the list, so that it covers nothing. */
static void draw_scroll_bar(const painter *p, const itg_stack *list) {
    itg_rect rect = itg_box_rect(p->box);
    float length = rect.height * rect.height / (rect.height + p->box->overflow);
    float down = (rect.height - length) * itg_min(list->scroll / p->box->overflow, 1);
    itg_draw_plate(p->canvas, (itg_rect){rect.x + rect.width + 5, rect.y + down, 5, length}, 5, 0,
                   itg_fade(p->theme->text_color, 0.4f));
}

static void draw_label(painter *p, const itg_label *label) {
    itg_box_parts parts = itg_parts_of(p->layout, p->box);
    p->value = parts.value;
    p->style = itg_box_style(p->layout, p->box);

    itg_text_style style = p->style;
    style.wrap = parts.words.width;
    style.hidden = 1 - label->reveal;
    write_in(p, p->layout->words.items + p->box->words, parts.words, style);
}

void itg_draw_widget(const itg_world *world, itg_node node, itg_canvas *canvas) {
    const itg_layout *layout = &itg_interface_of(world)->shown;
    const itg_box *box = itg_box_of(layout, node);
    if (!box)
        return;

    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    pen->transform = ITG_AFFINE_IDENTITY;
    itg_canvas_clip(canvas, box->clip);
    pen->transform = before.transform;
    if (itg_box_is(box, &itg_button_type) && !itg_is_usable(layout, box))
        pen->tint.a *= GREYED_OUT;

    painter p = {world, canvas, layout, box, box->theme, .lit = is_lit(world, layout, box)};
    const void *widget = itg_get(world, node, box->type);
    draw_background(&p, widget);
    if (itg_box_is(box, &itg_label_type))
        draw_label(&p, widget);

    if (box->type == &itg_toggle_type)
        draw_toggle(&p, widget);
    else if (box->type == &itg_slider_type)
        draw_slider(&p, widget);
    else if (box->type == &itg_choice_type)
        draw_choice(&p, widget);
    else if (box->type == &itg_text_field_type)
        draw_text_field(&p, widget);
    else if (box->overflow > 0)
        draw_scroll_bar(&p, widget);
    *pen = before;
}
