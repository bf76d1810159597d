#include "sim/ui/layout.h"

#include "core/assets/image.h"
#include "core/scene/world.h"

/* In ems. */
#define CONTROL_PADDING_X 0.8f
#define CONTROL_PADDING_Y 0.42f
#define GAP_BEFORE_VALUE 0.8f
#define TOGGLE_WIDTH 2.0f
#define VALUE_WIDTH 9.0f
#define ARROWS_WIDTH 2.6f

static const itg_label *label_of(const itg_layout *layout, const itg_box *box) {
    return itg_box_is(box, &itg_label_type) ? itg_get(layout->world, box->node, box->type) : NULL;
}

itg_text_style itg_box_style(const itg_layout *layout, const itg_box *box) {
    const itg_label *label = label_of(layout, box);
    assert(label);
    return (itg_text_style){
        .font = itg_text(layout->world, label->font ? label->font : box->theme->font),
        .size = label->text_size > 0 ? label->text_size : box->theme->text_size,
        .color = label->text_color.a > 0 ? label->text_color : box->theme->text_color,
        .align = (itg_align)label->align,
        .vertical_align = ITG_ALIGN_MIDDLE,
    };
}

itg_vec2 itg_box_padding(const itg_layout *layout, const itg_box *box) {
    const itg_widget *widget = itg_get(layout->world, box->node, box->type);
    if (!itg_box_is(box, &itg_button_type) || widget->padding.x > 0 || widget->padding.y > 0 || widget->image)
        return widget->padding;
    return itg_scale2(itg_v2(CONTROL_PADDING_X, CONTROL_PADDING_Y), itg_box_style(layout, box).size);
}

void itg_box_add_words(itg_layout *layout, itg_box *box) {
    const itg_world *world = layout->world;
    const itg_label *label = label_of(layout, box);
    box->words = layout->words.count;
    if (label) {
        itg_phrase phrase = {itg_text(world, label->text), itg_text(world, label->plural),
                             itg_text(world, label->context)};
        itg_append_phrase(&layout->words, label->translate ? layout->wording.catalog : NULL, phrase,
                          itg_store_json(itg_world_store(world), label->values));
    }
    itg_append(&layout->words, "", 1);
}

const char *itg_option_text(const itg_layout *layout, const itg_choice *choice, int number) {
    const json_t *options = itg_store_json(itg_world_store(layout->world), choice->options);
    const char *text = json_string_value(json_array_get(options, (size_t)number - 1));
    if (!text)
        return "";
    return choice->button.label.translate ? itg_catalog_translate(layout->wording.catalog, text) : text;
}

static itg_vec2 measure(const itg_layout *layout, const itg_box *box, const char *text, float wrap) {
    itg_text_style style = itg_box_style(layout, box);
    itg_fonts fonts = itg_fonts_find(layout->wording.finder, style.font);
    return itg_font_measure(&fonts, text, style.size, wrap);
}

static float value_width(const itg_layout *layout, const itg_box *box) {
    if (!itg_box_is(box, &itg_button_type) || box->type == &itg_button_type)
        return 0;

    float em = itg_box_style(layout, box).size;
    float width = em * (box->type == &itg_toggle_type ? TOGGLE_WIDTH : VALUE_WIDTH);
    const itg_choice *choice = itg_get(layout->world, box->node, &itg_choice_type);
    int count = choice ? (int)json_array_size(itg_store_json(itg_world_store(layout->world), choice->options)) : 0;
    for (int number = 1; number <= count; number++)
        width = itg_max(width, measure(layout, box, itg_option_text(layout, choice, number), 0).x + ARROWS_WIDTH * em);
    return width;
}

static bool has_words(const itg_layout *layout, const itg_box *box) {
    return layout->words.items[box->words] != '\0';
}

static float gap_before_value(const itg_layout *layout, const itg_box *box, float value) {
    return value > 0 && has_words(layout, box) ? GAP_BEFORE_VALUE * itg_box_style(layout, box).size : 0;
}

itg_box_parts itg_parts_of(const itg_layout *layout, const itg_box *box) {
    itg_vec2 padding = itg_box_padding(layout, box);
    itg_rect inside = itg_rect_inset(itg_box_rect(box), padding.x, padding.y);
    float value = value_width(layout, box), gap = gap_before_value(layout, box, value);
    if (value > 0 && box->type != &itg_toggle_type)
        value = has_words(layout, box) ? itg_min(value, 0.6f * inside.width) : inside.width;

    return (itg_box_parts){{inside.x, inside.y, itg_max(inside.width - value - gap, 1), inside.height},
                           {inside.x + inside.width - value, inside.y, value, inside.height}};
}

/* A plain image keeps its shape when only one side is given. */
static float image_content(const itg_layout *layout, const itg_box *box, int axis) {
    const itg_widget *widget = itg_get(layout->world, box->node, box->type);
    const char *path = itg_text(layout->world, widget->image);
    itg_blob version = widget->image ? itg_find_file(layout->wording.finder, path, NULL) : ITG_MISSING;
    const itg_image *image =
        version == ITG_MISSING ? NULL : itg_image_from(itg_world_store(layout->world), version, path, NULL);
    if (!image)
        return 0;

    float width = (float)image->width, height = (float)image->height;
    if (widget->slice.width > 0)
        return axis ? height : width;
    return axis ? box->size[0] * height / width : widget->size.y > 0 ? widget->size.y * width / height : width;
}

float itg_box_content(const itg_layout *layout, const itg_box *box, int axis) {
    float image = image_content(layout, box, axis);
    if (!label_of(layout, box))
        return image;

    const char *words = layout->words.items + box->words;
    itg_vec2 padding = itg_box_padding(layout, box);
    if (axis)
        return itg_max(image, measure(layout, box, words, itg_parts_of(layout, box).words.width).y + 2 * padding.y);

    /* The hair's breadth keeps rounding from wrapping words that were given just their own width. */
    float value = value_width(layout, box), width = measure(layout, box, words, 0).x + 0.01f;
    if (value > 0 && box->type != &itg_toggle_type && has_words(layout, box))
        width = itg_max(width, value * 2 / 3);
    return itg_max(image, width + gap_before_value(layout, box, value) + value + 2 * padding.x);
}
