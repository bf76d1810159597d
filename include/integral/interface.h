/* Widgets: nodes on the screen that are placed by anchors, rows and columns, and worked by keys, pad or pointer.
 *
 * Their layout is derived, for each frame's own size and language, and is no part of the World. A widget's node stands
 * at its centre, and the node's own transform moves it from there.
 *
 * A widget and all below it, with no widget above, are a menu. The last active one in tree order that has a control
 * takes a player's input. Its events go to the nearest node at or above the widget that listens, with the widget as
 * `other` and the player as `value`: "button_pressed", "value_changed", "text_submitted", "focus_changed" and
 * "menu_back". */
#pragma once

#include "integral/component.h"

typedef struct {
    itg_blob image;
    itg_rect slice;
    itg_color color;
    itg_vec2 anchor, size, fill, margin, padding;
    float radius;
    int32_t player;
} itg_widget;

/* A `row`, a `column` or a `list`. */
typedef struct {
    itg_widget widget;
    float gap, scroll;
} itg_stack;

typedef struct {
    itg_widget widget;
    itg_blob text, plural, context, values, font;
    itg_color text_color;
    float text_size;
    int32_t align; /* itg_align */
    float reveal;
    bool translate, unused[3];
} itg_label;

typedef struct {
    itg_label label;
    bool disabled, focusable, focused, unused[5];
} itg_button;

typedef struct {
    itg_button button;
    bool value, unused[7];
} itg_toggle;

typedef struct {
    itg_button button;
    float value, min, max, step;
} itg_slider;

typedef struct {
    itg_button button;
    itg_blob options;
    int32_t value, unused; /* counting from 1 */
} itg_choice;

typedef struct {
    itg_button button;
    itg_blob value, hint;
    int32_t limit;
    int32_t key; /* under the cursor of the keyboard on the screen */
    bool secret, editing, shifted, typed_on, unused[4];
} itg_text_field;

typedef struct {
    itg_blob font, move_sound, accept_sound, back_sound;
    itg_color text_color, control_color, focus_color, accent_color;
    float text_size, radius;
    bool silent, unused[7];
} itg_theme;

extern const itg_component_type itg_widget_type, itg_row_type, itg_column_type, itg_list_type, itg_label_type,
    itg_button_type, itg_toggle_type, itg_slider_type, itg_choice_type, itg_text_field_type, itg_theme_type;

/* The menu that takes a player's input, or ITG_NO_NODE. */
itg_node itg_active_menu(const itg_world *world, int player);
/* Gives a control the focus of its menu. */
void itg_focus(itg_world *world, itg_node control);
/* Where a widget is on the screen that the tick knows, in screen units. False if it is not an active widget. */
bool itg_widget_rect(const itg_world *world, itg_node widget, itg_rect *rect);

/* The World's language, such as "de" or "pt_BR"; "" for the words as written. It names a file in translations/. */
const char *itg_language(const itg_world *world);
void itg_set_language(itg_world *world, const char *language);
/* The text in that language, good until the tick ends; or `text` itself. Widgets and `text` need no such call. */
const char *itg_translate(const itg_world *world, const char *text);
