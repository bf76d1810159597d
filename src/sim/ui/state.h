/* What the files of the interface share. */
#pragma once

#include "sim/content/placing.h"
#include "sim/ui/layout.h"
#include "sim/ui/system.h"

enum { ITG_LONGEST_ENTRY = 1024 };

/* What is remembered of one player from tick to tick. */
typedef struct {
    itg_node grabbed; /* the control or list that the pointer went down on */
    itg_node menu;    /* the one that was open for them as the last tick ended */
    itg_vec2 pointer, grab_point;
    int32_t way[2];      /* held: -1, 0 or 1, right and down */
    int32_t held_ticks;  /* for how long */
    int32_t erase_ticks; /* likewise */
    bool dragging;       /* the grab has become a scroll */
    bool following;      /* lists are to bring the focus into view */
    bool unused[6];
} itg_menu_hand;

typedef struct {
    itg_placing_service placing;
    ITG_ARRAY(itg_menu_hand) hands;
    itg_layout ticking, asked, shown; /* for the input, for questions in a tick, and for drawing */
    itg_buffer scratch;
} itg_interface;

itg_interface *itg_interface_of(const itg_world *world);

/* One player's dealings with the menus in one tick. */
typedef struct {
    itg_world *world;
    const itg_layout *layout;
    itg_menu_hand *hand;
    int player;
    const itg_box *menu; /* or NULL */

    int way[2]; /* a step that is due, right and down */
    bool accept, back, erase;
    bool pointer_moved, pointer_pressed, pointer_down, pointer_released;
    float wheel;
    const char *typed;
} itg_menu_turn;

/* ---- controls.c: what each control does ---- */

typedef enum { ITG_MOVE_SOUND, ITG_ACCEPT_SOUND, ITG_BACK_SOUND } itg_menu_sound;

/* Queues an event about a widget, and plays a sound of its theme. */
void itg_tell(const itg_menu_turn *turn, const itg_box *box, const char *event, itg_menu_sound sound);
bool itg_is_usable(const itg_layout *layout, const itg_box *box);
void itg_control_press(const itg_menu_turn *turn, const itg_box *box);
/* Left or right. False if the control has no use for that. */
bool itg_control_nudge(const itg_menu_turn *turn, const itg_box *box, int way);
/* The pointer has been let go on it. */
void itg_control_click(const itg_menu_turn *turn, const itg_box *box);
void itg_slider_drag(const itg_menu_turn *turn, const itg_box *box);
/* The line that a slider's knob runs along, in its box's space. */
itg_rect itg_slider_track(const itg_layout *layout, const itg_box *box);

/* ---- focus.c ---- */

/* The control with a menu's focus. If none that can have it does, the first is given it. */
const itg_box *itg_settle_focus(itg_world *world, const itg_layout *layout, const itg_box *menu);
void itg_move_focus(const itg_menu_turn *turn, const itg_box *to);
/* The nearest control that way, or else the farthest the other way up or down; or NULL. */
const itg_box *itg_neighbour(const itg_layout *layout, const itg_box *from, const int way[2]);
/* The nearest list at or above it that can scroll, or NULL. */
const itg_box *itg_list_round(const itg_layout *layout, const itg_box *box);
/* Scrolls a step towards showing it. Returns whether there is further to go. */
bool itg_bring_into_view(itg_world *world, const itg_layout *layout, const itg_box *box);
void itg_scroll(itg_world *world, const itg_box *list, float by);

/* ---- pointing.c ---- */

void itg_follow_pointer(const itg_menu_turn *turn);

/* ---- typing.c ---- */

enum {
    ITG_SCREEN_KEY_COLUMNS = 11,
    ITG_KEY_ROWS = 5,
    ITG_SCREEN_KEY_COUNT = ITG_SCREEN_KEY_COLUMNS * (ITG_KEY_ROWS - 1) + 4
};

void itg_begin_typing(const itg_menu_turn *turn, const itg_box *box);
void itg_type(const itg_menu_turn *turn, const itg_box *box);

/* The keyboard on the screen, which keeps to the half that its field is not in. */
typedef struct {
    char text[8];
    itg_rect rect;
} itg_screen_key;

itg_rect itg_keyboard_rect(const itg_layout *layout, const itg_box *field);
itg_screen_key itg_key_at(itg_rect keyboard, int index, bool shifted);

/* ---- look.c ---- */

void itg_draw_widget(const itg_world *world, itg_node node, itg_canvas *canvas);
