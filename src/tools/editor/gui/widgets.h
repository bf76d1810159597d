/* What a panel is made of. Call these only inside a pass. Sizes are in points; a width or height of 0 takes all that is
 * left, and a negative one all but that much.
 *
 * A widget is known by its name, within the enclosing itg_gui_push_id. Where a name is also shown, "##" starts a part
 * that is not. Call an `_end` only when its `_begin` returned true. A widget that edits a value returns true when it
 * changed it. To add a widget, declare it here and write it in one of the .cpp files beside this one. */
#pragma once

#include "core/base/buffer.h"
#include "tools/editor/gui/gui.h"
#include "tools/editor/gui/icons.h"

#include <stddef.h>

typedef enum {
    ITG_TONE_PLAIN,
    ITG_TONE_DIM,
    ITG_TONE_FAINT,
    ITG_TONE_ACCENT,
    ITG_TONE_GOOD,
    ITG_TONE_WARNING,
    ITG_TONE_PROBLEM,
    ITG_TONE_PREFAB,
    ITG_TONE_COUNT,
} itg_tone;

itg_color itg_gui_tone(itg_tone tone);

/* ---- Layout (layout.cpp) ---- */

enum { ITG_GUI_ROW = 24 }; /* the height of a button or a field */

typedef enum {
    ITG_SIDE_PANEL,
    ITG_BAR,      /* one row high, and darker */
    ITG_CORNER,   /* as the next, but with its top left corner there */
    ITG_FLOATING, /* rounded, as large as its contents, with the middle of its top edge at the area's x and y */
} itg_panel_style;

/* A window at a fixed place. It does not scroll: put an itg_gui_scroll_begin in it. Always call itg_gui_panel_end. */
void itg_gui_panel_begin(const char *name, itg_rect area, itg_panel_style style);
void itg_gui_panel_end(void);
/* A strip that is dragged to resize a panel. Returns true while it is, with the mouse's position. */
bool itg_gui_splitter(const char *name, itg_rect area, itg_vec2 *mouse);

/* Always call itg_gui_scroll_end. */
void itg_gui_scroll_begin(const char *name, itg_vec2 size);
void itg_gui_scroll_end(void);
/* Scrolls as little as will show what lies from `top` to `bottom`, measured from the start of the contents. */
void itg_gui_scroll_to(float top, float bottom);
/* Keeps to the end of growing contents unless the user has scrolled away. Call it after them. */
void itg_gui_follow_end(void);

/* Rows of one height, of which only those from `first` to before `end` are in view and need be made. */
typedef struct {
    int first, end, count;
    float top, height;
} itg_gui_list;

itg_gui_list itg_gui_list_begin(int count, float row_height);
void itg_gui_list_end(itg_gui_list list);

void itg_gui_push_id(uint64_t id);
void itg_gui_push_name(const char *name);
void itg_gui_pop_id(void);
/* Dims the widgets between the two, and makes them deaf. */
void itg_gui_disable_begin(bool disabled);
void itg_gui_disable_end(void);

void itg_gui_same_line(void);
/* Goes on in the same line, so that something of that width ends at its right edge. */
void itg_gui_align_right(float width);
void itg_gui_gap(float height);
void itg_gui_separator(void);
/* An upright line between the things in a bar. */
void itg_gui_divider(void);
/* For the next field. Fields otherwise reach the right edge. */
void itg_gui_next_width(float width);

/* Where the next widget goes, on the screen, and the room that is left from there. */
itg_rect itg_gui_room(void);
void itg_gui_place(itg_vec2 position);
itg_vec2 itg_gui_screen_size(void);
float itg_gui_text_width(const char *text);

/* A heading that folds what follows. Returns true when open. The next widget may be aligned over its right end. */
bool itg_gui_section(const char *name);
/* A plainer one, that starts folded. */
bool itg_gui_fold(const char *name);
/* As wide as the column of labels. Its field follows after itg_gui_same_line. */
void itg_gui_label(const char *text, itg_tone tone);

/* ---- Menus and dialogs (layout.cpp) ---- */

void itg_gui_open_popup(const char *name);
void itg_gui_close_popup(void);
/* At the mouse. */
bool itg_gui_popup_begin(const char *name);
/* Under the last widget, or as near to that as the screen allows. */
bool itg_gui_popup_below_begin(const char *name);
/* A flat button that opens a popup below itself. */
bool itg_gui_dropdown_begin(const char *name, const char *tooltip);
/* A popup that a right click on the last widget opens. */
bool itg_gui_context_begin(const char *name);
/* A popup of that width near the top of the screen, open for as long as this is called. Nothing else can be used. */
bool itg_gui_dialog_begin(const char *name, float width);
/* For all of those. */
void itg_gui_popup_end(void);
bool itg_gui_just_opened(void);
/* Whether Escape was pressed with no field or inner popup to take it. Ask before the popup's widgets. */
bool itg_gui_escaped(void);

bool itg_gui_submenu_begin(const char *name);
void itg_gui_submenu_end(void);
/* `icon` and `shortcut` may be NULL. */
bool itg_gui_menu_item(const char *icon, const char *name, const char *shortcut, bool checked, bool enabled);

/* ---- Text, buttons and rows (widgets.cpp) ---- */

void itg_gui_text(itg_tone tone, const char *format, ...) ITG_PRINTF(2);
void itg_gui_paragraph(itg_tone tone, const char *format, ...) ITG_PRINTF(2);
/* Letters of one width between the two, for code and numbers in columns. */
void itg_gui_code_begin(void);
void itg_gui_code_end(void);

/* For the last widget, once the mouse has rested on it. `shortcut` may be NULL. */
void itg_gui_tooltip(const char *text, const char *shortcut);

typedef enum { ITG_BUTTON, ITG_MAIN_BUTTON, ITG_FLAT_BUTTON, ITG_LIT_BUTTON } itg_button_style;

/* A width of 0 fits the name. */
bool itg_gui_button(const char *name, itg_button_style style, float width);
/* Square and flat. `tooltip` may be NULL. */
bool itg_gui_icon_button(const char *icon, bool lit, const char *tooltip);

/* A line of a list or a tree, as wide as there is room and ITG_GUI_ROW high, with no gap after it. */
typedef struct {
    const char *icon, *text, *note; /* the note is dim and at the right; any may be NULL */
    itg_tone tone;
    float indent, spare; /* kept clear on the left and the right */
    bool selected;
} itg_gui_row;

/* Returns true when clicked. Widgets placed over it afterwards take the mouse from it. */
bool itg_gui_show_row(const char *name, itg_gui_row row);
/* Takes up room and takes the mouse, for widgets that are painted. Returns true when clicked. */
bool itg_gui_area(const char *name, itg_vec2 size);

/* The last widget. */
typedef struct {
    itg_rect area;
    bool hovered, active, double_clicked, right_clicked;
} itg_gui_item;

itg_gui_item itg_gui_last_item(void);
itg_vec2 itg_gui_mouse(void);
/* Whether the left button has just gone down, anywhere. */
bool itg_gui_clicked(void);
bool itg_gui_clicked_outside(void);
/* For the keys that edit text (arrows, Enter, Escape and so on), with repeats. */
bool itg_gui_key_pressed(itg_key key);

/* Lets the last widget be dragged, carrying a copy of the bytes and showing the text. */
void itg_gui_drag_source(const char *kind, const void *bytes, size_t size, const char *text);
/* The bytes being dragged over the last widget, if they are of that kind, or NULL. */
const void *itg_gui_drop_target(const char *kind, bool *dropped);

/* These take no room. */
void itg_gui_paint_box(itg_rect area, itg_color color, float rounding);
void itg_gui_paint_frame(itg_rect area, itg_color color, float rounding);
void itg_gui_paint_line(itg_vec2 from, itg_vec2 to, itg_color color, float thickness);
void itg_gui_paint_triangle(itg_vec2 a, itg_vec2 b, itg_vec2 c, itg_color color);
/* A square dot with a dark rim, as a vertex is drawn. */
void itg_gui_paint_handle(itg_vec2 centre, itg_color color);
void itg_gui_paint_text(itg_vec2 position, itg_tone tone, const char *text);
/* One line, centred from top to bottom, and cut with an ellipsis if it is too long. */
void itg_gui_paint_fitted(itg_rect area, itg_tone tone, const char *text);
/* Twice as large, in the middle of the area. Only the icons for kinds of file come so; theme.cpp lists them. */
void itg_gui_paint_icon(itg_rect area, itg_tone tone, const char *icon);
/* `source` runs from 0 to 1. */
void itg_gui_image(itg_gui_texture texture, itg_rect area, itg_rect source);

/* ---- Fields (fields.cpp) ---- */

bool itg_gui_checkbox(const char *name, bool *value);

typedef struct {
    float speed;        /* for each point dragged */
    float min, max;     /* both zero for no limits */
    bool whole;         /* no fractions */
    const char *titles; /* a letter to put before each number, or NULL */
    unsigned mixed;     /* a bit for each that is shown as a dash, as it stands for several values */
} itg_gui_range;

/* Numbers side by side, or four in two rows, which are dragged like sliders or clicked and typed. Returns a bit for
 * each that changed. */
unsigned itg_gui_numbers(const char *name, double *values, int count, itg_gui_range range);
bool itg_gui_number(const char *name, float *value, itg_gui_range range);
bool itg_gui_color(const char *name, itg_color *color);

/* A field that opens a popup of menu items. End it with itg_gui_popup_end. */
bool itg_gui_choice_begin(const char *name, const char *shown);
/* `choices` ends in NULL. */
bool itg_gui_choice(const char *name, int *index, const char *const *choices);

/* The next field takes the keyboard. */
void itg_gui_focus_next(void);

typedef enum { ITG_UNTOUCHED, ITG_TYPED, ITG_ENTERED } itg_typing;

/* Edits the caller's text, key by key. A change that the caller makes to it shows, also during typing. */
itg_typing itg_gui_input(const char *name, const char *hint, char *text, size_t capacity);
/* Edits a draft of `text`. Returns it, good until the pass ends, once the user presses Enter or leaves the field; until
 * then NULL. */
const char *itg_gui_text_field(const char *name, const char *hint, const char *text);

/* ---- Code (code.cpp) ---- */

/* Lines count from 1. The box clears the two wishes once it has met them. */
typedef struct {
    int line;
    bool typing;
    int go_to; /* a line, or 0; it waits for the box to have the keyboard */
    bool take_keyboard;
} itg_gui_caret;

/* Takes all the room that is left. If anything else changes the text, give the box another name or id. */
bool itg_gui_code_box(const char *name, itg_buffer *text, itg_gui_caret *caret);
