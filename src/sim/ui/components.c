/* The widgets' field tables. */
#include "sim/ui/state.h"

#include "core/assets/store.h"

#define FAR_AWAY 1e6f

static const itg_field widget_fields[] = {
    ITG_FIELD(itg_widget, anchor, ITG_VEC2, .min = 0, .max = 1,
              .doc = "Where it sits in the room that it has: (0, 0) is the top left and (1, 1) the bottom right."),
    ITG_FIELD(itg_widget, size, ITG_VEC2, .min = 0, .max = FAR_AWAY, .doc = "In screen units. Zero fits its content."),
    ITG_FIELD(itg_widget, fill, ITG_VEC2, .min = 0, .max = 100,
              .doc = "The share of its parent that it takes. Along a row or a column, its weight in what is left."),
    ITG_FIELD(itg_widget, margin, ITG_VEC2, .min = 0, .max = FAR_AWAY, .doc = "Room kept clear on each side."),
    ITG_FIELD(itg_widget, padding, ITG_VEC2, .min = 0, .max = FAR_AWAY,
              .doc = "Room between its edge and its content."),
    ITG_FIELD(itg_widget, color, ITG_COLOR, .doc = "Its background, or its image's tint. Transparent is the usual."),
    ITG_FIELD(itg_widget, radius, ITG_FLOAT, .min = 0, .max = FAR_AWAY, .doc = "Of its background's corners."),
    ITG_FIELD(itg_widget, image, ITG_ASSET, .asset = "image", .doc = "A picture that covers it."),
    ITG_FIELD(itg_widget, slice, ITG_RECT, .min = 0, .max = FAR_AWAY,
              .doc = "Makes a nine-slice: only this part of the image, in pixels, stretches both ways."),
    ITG_FIELD(itg_widget, player, ITG_INT, .min = 0, .max = ITG_MAX_PLAYERS,
              .doc = "On a menu's top widget: who works it. Zero is anyone."),
};

static const itg_field stack_fields[] = {
    ITG_FIELD(itg_stack, gap, ITG_FLOAT, .min = 0, .max = FAR_AWAY, .doc = "Room between its children."),
};

static const itg_field list_fields[] = {
    ITG_FIELD(itg_stack, scroll, ITG_FLOAT, .min = 0, .max = FAR_AWAY, .doc = "How far down it has scrolled."),
};

static const itg_field label_fields[] = {
    ITG_FIELD(itg_label, text, ITG_TEXT, .doc = "What it says, before translation. {NAME} stands for a value."),
    ITG_FIELD(itg_label, plural, ITG_TEXT, .doc = "What it says when the value `count` is not 1."),
    ITG_FIELD(itg_label, values, ITG_DATA, .doc = "Numbers and texts, by name."),
    ITG_FIELD(itg_label, context, ITG_TEXT, .doc = "Tells translators which of two like texts this is."),
    ITG_FIELD(itg_label, translate, ITG_BOOL, .doc = "False for words that are the same in every language."),
    ITG_FIELD(itg_label, font, ITG_ASSET, .asset = "font", .doc = "With none, the theme's."),
    ITG_FIELD(itg_label, text_size, ITG_FLOAT, .min = 0, .max = 4096, .doc = "Of an em. Zero is the theme's."),
    ITG_FIELD(itg_label, text_color, ITG_COLOR, .doc = "Transparent is the theme's."),
    ITG_FIELD(itg_label, align, ITG_CHOICE, .choices = itg_align_names, .doc = "Where its lines lie."),
    ITG_FIELD(itg_label, reveal, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of its letters that show. Raise it to type them out."),
};

static const itg_field button_fields[] = {
    ITG_FIELD(itg_button, disabled, ITG_BOOL, .doc = "Whether it is greyed out."),
    ITG_FIELD(itg_button, focusable, ITG_BOOL, .doc = "False leaves it to the pointer, as for a button on a HUD."),
    ITG_FIELD(itg_button, focused, ITG_BOOL, .doc = "Whether it has its menu's focus. Setting it takes the focus."),
};

static const itg_field toggle_fields[] = {ITG_FIELD(itg_toggle, value, ITG_BOOL, .doc = "Whether it is on.")};

static const itg_field slider_fields[] = {
    ITG_FIELD(itg_slider, value, ITG_FLOAT, .doc = "Where it stands."),
    ITG_FIELD(itg_slider, min, ITG_FLOAT, .min = -1e9f, .max = 1e9f, .doc = "The value at its left end."),
    ITG_FIELD(itg_slider, max, ITG_FLOAT, .min = -1e9f, .max = 1e9f, .doc = "The value at its right end."),
    ITG_FIELD(itg_slider, step, ITG_FLOAT, .min = 0, .max = 1e9f,
              .doc = "The value moves by whole steps. With zero it is free, and a key moves it a twentieth."),
};

static const itg_field choice_fields[] = {
    ITG_FIELD(itg_choice, options, ITG_DATA, .doc = "A list of texts."),
    ITG_FIELD(itg_choice, value, ITG_INT, .min = 1, .doc = "Which is chosen, counting from 1."),
};

static const itg_field text_field_fields[] = {
    ITG_FIELD(itg_text_field, value, ITG_TEXT, .doc = "What has been typed."),
    ITG_FIELD(itg_text_field, hint, ITG_TEXT, .doc = "Shown while it is empty."),
    ITG_FIELD(itg_text_field, limit, ITG_INT, .min = 1, .max = ITG_LONGEST_ENTRY, .doc = "The most characters."),
    ITG_FIELD(itg_text_field, secret, ITG_BOOL, .doc = "Whether it shows dots, for a password."),
    ITG_FIELD(itg_text_field, editing, ITG_BOOL, .read_only = true, .doc = "Whether it is being typed in."),
};

static const itg_field theme_fields[] = {
    ITG_FIELD(itg_theme, font, ITG_ASSET, .asset = "font", .doc = "With none, the built-in font."),
    ITG_FIELD(itg_theme, text_size, ITG_FLOAT, .min = 1, .max = 4096, .doc = "Of an em. Controls scale with it."),
    ITG_FIELD(itg_theme, text_color, ITG_COLOR, .doc = "Of words."),
    ITG_FIELD(itg_theme, control_color, ITG_COLOR, .doc = "Behind a control."),
    ITG_FIELD(itg_theme, focus_color, ITG_COLOR, .doc = "Behind the control that has the focus."),
    ITG_FIELD(itg_theme, accent_color, ITG_COLOR, .doc = "Of that one's outline, and of values."),
    ITG_FIELD(itg_theme, radius, ITG_FLOAT, .min = 0, .max = FAR_AWAY, .doc = "Of controls' corners."),
    ITG_FIELD(itg_theme, move_sound, ITG_ASSET, .asset = "sound", .doc = "For a change of focus or of a value."),
    ITG_FIELD(itg_theme, accept_sound, ITG_ASSET, .asset = "sound", .doc = "For a press."),
    ITG_FIELD(itg_theme, back_sound, ITG_ASSET, .asset = "sound", .doc = "For going back."),
    ITG_FIELD(itg_theme, silent, ITG_BOOL, .doc = "Whether it makes no sounds, not even the built-in ones."),
};

/* A widget lies on the screen, so the top one need not say so. */
static void activate(itg_world *world, itg_node node) {
    if (!itg_on_screen(world, node))
        itg_set_screen_node(world, node, true);
}

static void follow_focus(itg_world *world, itg_node node, const void *before) {
    const itg_button *button = itg_get(world, node, &itg_button_type);
    if (button->focused && !((const itg_button *)before)->focused)
        itg_focus(world, node);
}

static bool check_label(itg_store *store, const void *component, itg_error *error) {
    const itg_label *label = component;
    return !label->values || json_is_object(itg_store_json(store, label->values)) ||
           itg_fail(error, "values: expected an object, such as {\"count\": 3}");
}

static bool check_slider(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_slider *slider = component;
    return slider->max > slider->min || itg_fail(error, "max: must be above min");
}

static bool check_choice(itg_store *store, const void *component, itg_error *error) {
    const itg_choice *choice = component;
    const json_t *options = itg_store_json(store, choice->options);
    bool valid = !choice->options || json_is_array(options);
    for (size_t i = 0; i < json_array_size(options); i++)
        valid = valid && json_is_string(json_array_get(options, i));
    return valid || itg_fail(error, "options: expected a list of texts");
}

#define CENTRED .anchor = {0.5f, 0.5f}
#define USUAL_LABEL(side) {.widget = {CENTRED}, .align = (side), .reveal = 1, .translate = true}
#define USUAL_BUTTON(side) {.label = USUAL_LABEL(side), .focusable = true}

const itg_component_type itg_widget_type = {
    .name = "widget",
    .doc = "A box on the screen: a panel, an image or a nine-slice. Its children are anchored in it.",
    .size = sizeof(itg_widget),
    .defaults = &(const itg_widget){CENTRED},
    ITG_FIELDS(widget_fields),
    .draw = itg_draw_widget,
    .activated = activate,
};

const itg_component_type itg_row_type = {
    .name = "row",
    .doc = "Puts its children side by side.",
    .size = sizeof(itg_stack),
    .base = &itg_widget_type,
    .defaults = &(const itg_stack){{CENTRED}, .gap = 8},
    ITG_FIELDS(stack_fields),
};

const itg_component_type itg_column_type = {
    .name = "column",
    .doc = "Puts its children one below another.",
    .size = sizeof(itg_stack),
    .base = &itg_widget_type,
    .defaults = &(const itg_stack){{CENTRED}, .gap = 8},
    ITG_FIELDS(stack_fields),
};

const itg_component_type itg_list_type = {
    .name = "list",
    .doc = "A column that scrolls when its children do not fit.",
    .size = sizeof(itg_stack),
    .base = &itg_column_type,
    ITG_FIELDS(list_fields),
};

const itg_component_type itg_label_type = {
    .name = "label",
    .doc = "Words that are translated, and wrap to the room that they have.",
    .size = sizeof(itg_label),
    .base = &itg_widget_type,
    .defaults = &(const itg_label)USUAL_LABEL(ITG_ALIGN_LEFT),
    ITG_FIELDS(label_fields),
    .check = check_label,
};

const itg_component_type itg_button_type = {
    .name = "button",
    .doc = "Sends `button_pressed`. The other controls are kinds of it.",
    .size = sizeof(itg_button),
    .base = &itg_label_type,
    .defaults = &(const itg_button)USUAL_BUTTON(ITG_ALIGN_CENTER),
    ITG_FIELDS(button_fields),
    .changed = follow_focus,
};

const itg_component_type itg_toggle_type = {
    .name = "toggle",
    .doc = "On or off. Sends `value_changed`.",
    .size = sizeof(itg_toggle),
    .base = &itg_button_type,
    .defaults = &(const itg_toggle){USUAL_BUTTON(ITG_ALIGN_LEFT)},
    ITG_FIELDS(toggle_fields),
};

const itg_component_type itg_slider_type = {
    .name = "slider",
    .doc = "A number in a range. Sends `value_changed`.",
    .size = sizeof(itg_slider),
    .base = &itg_button_type,
    .defaults = &(const itg_slider){USUAL_BUTTON(ITG_ALIGN_LEFT), .max = 1},
    ITG_FIELDS(slider_fields),
    .check = check_slider,
};

const itg_component_type itg_choice_type = {
    .name = "choice",
    .doc = "One of a few texts. Sends `value_changed`.",
    .size = sizeof(itg_choice),
    .base = &itg_button_type,
    .defaults = &(const itg_choice){USUAL_BUTTON(ITG_ALIGN_LEFT), .value = 1},
    ITG_FIELDS(choice_fields),
    .check = check_choice,
};

const itg_component_type itg_text_field_type = {
    .name = "text_field",
    .doc = "A line to type in, with keys on the screen for pads and touch. Sends `value_changed` and `text_submitted`.",
    .size = sizeof(itg_text_field),
    .base = &itg_button_type,
    .defaults = &(const itg_text_field){USUAL_BUTTON(ITG_ALIGN_LEFT), .limit = 64},
    ITG_FIELDS(text_field_fields),
};

const itg_component_type itg_theme_type = {
    .name = "theme",
    .doc = "The look and the sounds of the widgets on its node and below.",
    .size = sizeof(itg_theme),
    .defaults =
        &(const itg_theme){
            .text_color = {0.94f, 0.93f, 0.9f, 1},
            .control_color = {0.09f, 0.1f, 0.14f, 0.82f},
            .focus_color = {0.19f, 0.2f, 0.27f, 0.95f},
            .accent_color = {1, 0.72f, 0.33f, 1},
            .text_size = 24,
            .radius = 8,
        },
    ITG_FIELDS(theme_fields),
};
