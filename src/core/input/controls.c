#include "core/input/controls.h"

#include "core/base/text.h"

/* clang-format off */
static const char *const key_names[ITG_KEY_COUNT] = {
    [ITG_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t",
    "u", "v", "w", "x", "y", "z",
    [ITG_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [ITG_KEY_ENTER] = "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket",
    "right_bracket", "backslash",
    [ITG_KEY_SEMICOLON] = "semicolon", "apostrophe", "grave", "comma", "period", "slash", "caps_lock",
    [ITG_KEY_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [ITG_KEY_PRINT_SCREEN] = "print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "delete", "end",
    "page_down", "right", "left", "down", "up",
    [ITG_KEY_NUM_LOCK] = "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter",
    [ITG_KEY_KEYPAD_1] = "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7",
    "keypad_8", "keypad_9", "keypad_0", "keypad_period",
    [ITG_KEY_LEFT_CTRL] = "left_ctrl", "left_shift", "left_alt", "left_super", "right_ctrl", "right_shift",
    "right_alt", "right_super",
};

static const char *const mouse_names[ITG_MOUSE_COUNT] = {
    "left", "right", "middle", "back", "forward", "wheel_up", "wheel_down", "x", "y",
};

static const char *const pad_names[ITG_PAD_COUNT] = {
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
    "up", "down", "left", "right", "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
};
/* clang-format on */

static const struct {
    const char *prefix;
    const char *const *names;
    int count;
} devices[ITG_DEVICE_COUNT] = {
    [ITG_KEYBOARD] = {"key:", key_names, ITG_KEY_COUNT},
    [ITG_MOUSE] = {"mouse:", mouse_names, ITG_MOUSE_COUNT},
    [ITG_PAD] = {"pad:", pad_names, ITG_PAD_COUNT},
    [ITG_SECOND_KEYS] = {"key2:", key_names, ITG_KEY_COUNT},
};

const char *const itg_control_set_names[] = {"keyboard", "pad", "second_keys", NULL};

itg_input_name itg_control_name(itg_control control) {
    itg_input_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", devices[control.device].prefix,
             devices[control.device].names[control.index],
             control.half > 0   ? "+"
             : control.half < 0 ? "-"
                                : "");
    return name;
}

static bool parse_half_axis(const char *name, itg_control *control) {
    for (int axis = ITG_PAD_LEFT_X; axis <= ITG_PAD_RIGHT_Y; axis++)
        for (int half = -1; half <= 1; half += 2)
            if (strcmp(itg_control_name((itg_control){ITG_PAD, axis, half}).text, name) == 0) {
                *control = (itg_control){ITG_PAD, axis, half};
                return true;
            }
    return false;
}

const char *itg_key_name(itg_key key) {
    return key < ITG_KEY_COUNT ? key_names[key] : NULL;
}

bool itg_control_parse(const char *name, itg_control *control, itg_error *error) {
    if (parse_half_axis(name, control))
        return true;

    /* A name without its device is most likely a key's. */
    char wanted[64], candidate[64];
    snprintf(wanted, sizeof wanted, "%s%s", strchr(name, ':') ? "" : devices[ITG_KEYBOARD].prefix, name);

    itg_suggestion suggestion = {.wanted = wanted};
    for (itg_device device = 0; device < ITG_DEVICE_COUNT; device++)
        for (int index = 0; index < devices[device].count; index++) {
            if (!devices[device].names[index])
                continue;

            snprintf(candidate, sizeof candidate, "%s%s", devices[device].prefix, devices[device].names[index]);
            if (strcmp(candidate, name) == 0) {
                *control = (itg_control){device, index};
                return true;
            }
            itg_suggest(&suggestion, candidate);
        }
    return itg_fail(error, "there is no control '%s'%s", name, suggestion.hint);
}
