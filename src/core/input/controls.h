/* The keys, buttons and sticks that a player can touch, and their names. */
#pragma once

#include "integral/error.h"
#include "integral/player_settings.h"

/* Keys are numbered as in the USB standard, and named for what a US keyboard has in that place.
 * The letters run from ITG_KEY_A, the digits 1 to 9 from ITG_KEY_1, and likewise the function and keypad keys. */
/* clang-format off */
typedef enum {
    ITG_NO_KEY,
    ITG_KEY_A = 4, ITG_KEY_B, ITG_KEY_C, ITG_KEY_D, ITG_KEY_E, ITG_KEY_F, ITG_KEY_G, ITG_KEY_H, ITG_KEY_I, ITG_KEY_J,
    ITG_KEY_K, ITG_KEY_L, ITG_KEY_M, ITG_KEY_N, ITG_KEY_O, ITG_KEY_P, ITG_KEY_Q, ITG_KEY_R, ITG_KEY_S, ITG_KEY_T,
    ITG_KEY_U, ITG_KEY_V, ITG_KEY_W, ITG_KEY_X, ITG_KEY_Y, ITG_KEY_Z,
    ITG_KEY_1, ITG_KEY_2, ITG_KEY_3, ITG_KEY_4, ITG_KEY_5, ITG_KEY_6, ITG_KEY_7, ITG_KEY_8, ITG_KEY_9, ITG_KEY_0,
    ITG_KEY_ENTER, ITG_KEY_ESCAPE, ITG_KEY_BACKSPACE, ITG_KEY_TAB, ITG_KEY_SPACE, ITG_KEY_MINUS, ITG_KEY_EQUALS,
    ITG_KEY_LEFT_BRACKET, ITG_KEY_RIGHT_BRACKET, ITG_KEY_BACKSLASH,
    ITG_KEY_SEMICOLON = 51, ITG_KEY_APOSTROPHE, ITG_KEY_GRAVE, ITG_KEY_COMMA, ITG_KEY_PERIOD, ITG_KEY_SLASH,
    ITG_KEY_CAPS_LOCK,
    ITG_KEY_F1, ITG_KEY_F2, ITG_KEY_F3, ITG_KEY_F4, ITG_KEY_F5, ITG_KEY_F6, ITG_KEY_F7, ITG_KEY_F8, ITG_KEY_F9,
    ITG_KEY_F10, ITG_KEY_F11, ITG_KEY_F12,
    ITG_KEY_PRINT_SCREEN, ITG_KEY_SCROLL_LOCK, ITG_KEY_PAUSE, ITG_KEY_INSERT, ITG_KEY_HOME, ITG_KEY_PAGE_UP,
    ITG_KEY_DELETE, ITG_KEY_END, ITG_KEY_PAGE_DOWN, ITG_KEY_RIGHT, ITG_KEY_LEFT, ITG_KEY_DOWN, ITG_KEY_UP,
    ITG_KEY_NUM_LOCK, ITG_KEY_KEYPAD_DIVIDE, ITG_KEY_KEYPAD_MULTIPLY, ITG_KEY_KEYPAD_MINUS, ITG_KEY_KEYPAD_PLUS,
    ITG_KEY_KEYPAD_ENTER, ITG_KEY_KEYPAD_1, ITG_KEY_KEYPAD_2, ITG_KEY_KEYPAD_3, ITG_KEY_KEYPAD_4, ITG_KEY_KEYPAD_5,
    ITG_KEY_KEYPAD_6, ITG_KEY_KEYPAD_7, ITG_KEY_KEYPAD_8, ITG_KEY_KEYPAD_9, ITG_KEY_KEYPAD_0, ITG_KEY_KEYPAD_PERIOD,
    ITG_KEY_LEFT_CTRL = 224, ITG_KEY_LEFT_SHIFT, ITG_KEY_LEFT_ALT, ITG_KEY_LEFT_SUPER,
    ITG_KEY_RIGHT_CTRL, ITG_KEY_RIGHT_SHIFT, ITG_KEY_RIGHT_ALT, ITG_KEY_RIGHT_SUPER,
    ITG_KEY_COUNT,
} itg_key;

typedef enum {
    ITG_MOUSE_LEFT, ITG_MOUSE_RIGHT, ITG_MOUSE_MIDDLE, ITG_MOUSE_BACK, ITG_MOUSE_FORWARD,
    ITG_MOUSE_WHEEL_UP, ITG_MOUSE_WHEEL_DOWN, /* only for bindings: a turn of the wheel is a tap */
    ITG_MOUSE_X, ITG_MOUSE_Y,                 /* only for bindings: its speed while captured, right and up */
    ITG_MOUSE_COUNT,
} itg_mouse_button;

/* Laid out as on an Xbox pad. Sticks run from -1 to 1, right and up; the rest from 0 to 1. */
typedef enum {
    ITG_PAD_A, ITG_PAD_B, ITG_PAD_X, ITG_PAD_Y, ITG_PAD_BACK, ITG_PAD_GUIDE, ITG_PAD_START,
    ITG_PAD_LEFT_STICK, ITG_PAD_RIGHT_STICK, ITG_PAD_LEFT_SHOULDER, ITG_PAD_RIGHT_SHOULDER,
    ITG_PAD_UP, ITG_PAD_DOWN, ITG_PAD_LEFT, ITG_PAD_RIGHT,
    ITG_PAD_LEFT_X, ITG_PAD_LEFT_Y, ITG_PAD_RIGHT_X, ITG_PAD_RIGHT_Y, ITG_PAD_LEFT_TRIGGER, ITG_PAD_RIGHT_TRIGGER,
    ITG_PAD_COUNT,
} itg_pad_control;
/* clang-format on */

static inline bool itg_is_stick_axis(itg_pad_control control) {
    return control >= ITG_PAD_LEFT_X && control <= ITG_PAD_RIGHT_Y;
}

/* The second keys are those of a second player at the same keyboard. */
typedef enum { ITG_KEYBOARD, ITG_MOUSE, ITG_PAD, ITG_SECOND_KEYS, ITG_DEVICE_COUNT } itg_device;

/* What a player holds, as far as prompts care. */
typedef enum {
    ITG_STYLE_KEYBOARD,
    ITG_STYLE_XBOX,
    ITG_STYLE_PLAYSTATION,
    ITG_STYLE_SWITCH,
    ITG_STYLE_TOUCH
} itg_device_style;

typedef struct {
    itg_device device;
    int index; /* an itg_key, itg_mouse_button or itg_pad_control */
    int half;  /* of a stick's axis: 1 or -1 for a push that way alone, and 0 for both */
} itg_control;

static inline bool itg_same_control(itg_control a, itg_control b) {
    return a.device == b.device && a.index == b.index && a.half == b.half;
}

static inline bool itg_is_whole_axis(itg_control control) {
    return control.device == ITG_PAD && itg_is_stick_axis((itg_pad_control)control.index) && control.half == 0;
}

static inline itg_control_set itg_control_set_of(itg_control control) {
    return control.device == ITG_PAD           ? ITG_ON_PAD
           : control.device == ITG_SECOND_KEYS ? ITG_ON_SECOND_KEYS
                                               : ITG_ON_KEYBOARD;
}

static inline bool itg_is_mouse_motion(itg_control control) {
    return control.device == ITG_MOUSE && control.index >= ITG_MOUSE_X;
}

/* "space", "f1", "left_shift"; NULL for a key that has no name. */
const char *itg_key_name(itg_key key);

/* Reads "key:space", "key2:up", "mouse:left", "pad:left_x" or "pad:left_x+". The error suggests the nearest name. */
bool itg_control_parse(const char *name, itg_control *control, itg_error *error);
itg_input_name itg_control_name(itg_control control);
