/* Which badges stand for an action. */
#include "core/input/desk.h"

#include "core/base/text.h"

int itg_desk_seat(const itg_desk *desk, int player) {
    return desk->alone_as ? player == desk->alone_as : player;
}

static const itg_seat *seat_of(const itg_desk *desk, int player) {
    return &itg_mapper_seats(desk->mapper)->seats[itg_maxi(itg_desk_seat(desk, player), 1) - 1];
}

itg_device_style itg_desk_style(const itg_desk *desk, int player) {
    return seat_of(desk, player)->style;
}

/* That of the player's own pad, or else of any. */
static itg_device_style pad_style(const itg_desk *desk, int player) {
    itg_device_style style = itg_desk_style(desk, player);
    const itg_pad *pads = itg_mapper_seats(desk->mapper)->pads;
    if (style != ITG_STYLE_KEYBOARD && style != ITG_STYLE_TOUCH)
        return style;
    for (int i = 0; i < ITG_MAX_PADS; i++)
        if (pads[i].plugged)
            return pads[i].style;
    return ITG_STYLE_XBOX;
}

/* ---- One control ---- */

static itg_badge labelled(itg_badge_shape shape, const char *label) {
    itg_badge badge = {.shape = shape, .ink = ITG_WHITE};
    snprintf(badge.label, sizeof badge.label, "%s", label);
    return badge;
}

/* Latin, Greek and Cyrillic, whose capitals all lie the same distance away. */
static uint32_t capital(uint32_t c) {
    bool small = (c >= 'a' && c <= 'z') || (c >= 0xe0 && c <= 0xfe && c != 0xf7) ||
                 (c >= 0x3b1 && c <= 0x3c9 && c != 0x3c2) || (c >= 0x430 && c <= 0x44f);
    return small ? c - 0x20 : c;
}

/* Where the key's own name will not do. */
/* clang-format off */
static const char *const key_labels[ITG_KEY_COUNT] = {
    [ITG_KEY_ESCAPE] = "Esc",
    [ITG_KEY_MINUS] = "-", "=", "[", "]", "\\",
    [ITG_KEY_SEMICOLON] = ";", "'", "`", ",", ".", "/",
    [ITG_KEY_RIGHT] = "→", "←", "↓", "↑",
    [ITG_KEY_NUM_LOCK] = "Num Lock", "Num /", "Num *", "Num -", "Num +", "Num Enter",
    [ITG_KEY_KEYPAD_PERIOD] = "Num .",
    [ITG_KEY_LEFT_CTRL] = "Ctrl", "Shift", "Alt", "Super",
};
/* clang-format on */

static itg_badge key_badge(const itg_desk *desk, itg_key key) {
    itg_badge badge = labelled(ITG_KEY_CAP, key_labels[key] ? key_labels[key] : itg_key_name(key));
    uint32_t character = desk->key_character ? desk->key_character(key) : 0;
    if (character > ' ') {
        itg_buffer text = {0};
        itg_append_code_point(&text, capital(character));
        badge = labelled(ITG_KEY_CAP, itg_buffer_text(&text));
        itg_array_free(&text);
    } else if (key >= ITG_KEY_KEYPAD_1 && key <= ITG_KEY_KEYPAD_0) {
        snprintf(badge.label, sizeof badge.label, "Num %d", (int)(key - ITG_KEY_KEYPAD_1 + 1) % 10);
    } else if (!key_labels[key]) {
        for (char *at = badge.label; *at; at++)
            *at = (char)(*at == '_' ? ' ' : at == badge.label || at[-1] == ' ' ? capital((uint8_t)*at) : (uint8_t)*at);
    }
    return badge;
}

static itg_badge mouse_badge(itg_mouse_button button) {
    static const char *const labels[ITG_MOUSE_COUNT] = {[ITG_MOUSE_BACK] = "4", "5", "↑", "↓", "↔", "↕"};
    static const unsigned lit[ITG_MOUSE_COUNT] = {ITG_BADGE_LEFT, ITG_BADGE_RIGHT, ITG_BADGE_UP, 0, 0,
                                                  ITG_BADGE_UP,   ITG_BADGE_UP};
    itg_badge badge = labelled(ITG_MOUSE_BODY, labels[button] ? labels[button] : "");
    badge.lit = lit[button];
    return badge;
}

static itg_badge face_button(itg_device_style style, int button) {
    static const itg_color green = {0.42f, 0.85f, 0.36f, 1}, red = {1, 0.42f, 0.4f, 1}, blue = {0.42f, 0.68f, 1, 1},
                           yellow = {1, 0.83f, 0.25f, 1}, pink = {1, 0.6f, 0.86f, 1}, teal = {0.3f, 0.88f, 0.72f, 1};
    if (style == ITG_STYLE_PLAYSTATION)
        return (itg_badge){ITG_CROSS_BUTTON + button, .ink = (itg_color[]){blue, red, pink, teal}[button]};

    itg_badge badge = labelled(ITG_ROUND_BUTTON, (char[]){(style == ITG_STYLE_SWITCH ? "BAYX" : "ABXY")[button], 0});
    if (style != ITG_STYLE_SWITCH)
        badge.ink = (itg_color[]){green, red, blue, yellow}[button];
    return badge;
}

static itg_badge pad_badge(itg_device_style style, itg_control control) {
    static const char *const labels[][ITG_PAD_COUNT] = {
        [ITG_STYLE_XBOX] = {[ITG_PAD_BACK] = "\uf2d2",
                            "\uf015",
                            "\uf0c9",
                            "LS",
                            "RS",
                            "LB",
                            "RB",
                            [ITG_PAD_LEFT_TRIGGER] = "LT",
                            "RT"},
        [ITG_STYLE_PLAYSTATION] =
            {[ITG_PAD_BACK] = "Share", "PS", "Options", "L3", "R3", "L1", "R1", [ITG_PAD_LEFT_TRIGGER] = "L2", "R2"},
        [ITG_STYLE_SWITCH] =
            {[ITG_PAD_BACK] = "\uf068", "\uf015", "\uf067", "LS", "RS", "L", "R", [ITG_PAD_LEFT_TRIGGER] = "ZL", "ZR"},
    };
    int index = control.index;
    if (index <= ITG_PAD_Y)
        return face_button(style, index);
    if (index >= ITG_PAD_UP && index <= ITG_PAD_RIGHT)
        return (itg_badge){ITG_DIRECTION_PAD, .ink = ITG_WHITE, .lit = 1u << (index - ITG_PAD_UP)};
    if (!itg_is_stick_axis((itg_pad_control)index))
        return labelled(index >= ITG_PAD_LEFT_SHOULDER ? ITG_SHOULDER_BUTTON : ITG_ROUND_BUTTON, labels[style][index]);

    bool across = index == ITG_PAD_LEFT_X || index == ITG_PAD_RIGHT_X;
    itg_badge badge = labelled(ITG_THUMB_STICK, index <= ITG_PAD_LEFT_Y ? "L" : "R");
    badge.lit = (control.half >= 0 ? (across ? ITG_BADGE_RIGHT : ITG_BADGE_UP) : 0) |
                (control.half <= 0 ? (across ? ITG_BADGE_LEFT : ITG_BADGE_DOWN) : 0);
    return badge;
}

static itg_badge badge_of(const itg_desk *desk, int player, itg_control control) {
    if (control.device == ITG_PAD)
        return pad_badge(pad_style(desk, player), control);
    return control.device == ITG_MOUSE ? mouse_badge((itg_mouse_button)control.index)
                                       : key_badge(desk, (itg_key)control.index);
}

/* ---- An action ---- */

/* Two ways of one stick, or of the direction pad, are one badge. */
static void add_badge(itg_prompt *prompt, itg_badge badge) {
    itg_badge *first = prompt->badges;
    if (prompt->count > 0 && first->shape == badge.shape && strcmp(first->label, badge.label) == 0)
        first->lit |= badge.lit;
    else
        prompt->badges[prompt->count++] = badge;
}

static bool is_lent_to_second_player(const itg_desk *desk, itg_control control) {
    bool shared = itg_second_keys_in_use(itg_mapper_seats(desk->mapper));

    const itg_bindings *all = &desk->settings->bindings;
    for (int action = 0; shared && control.device == ITG_KEYBOARD && action < all->count; action++)
        for (int i = 0; i < all->actions[action].count; i++)
            if (itg_same_control(all->actions[action].controls[i].control,
                                 (itg_control){ITG_SECOND_KEYS, control.index}))
                return true;
    return false;
}

/* The first control of each way. */
static void add_controls(const itg_desk *desk, int player, itg_way way, itg_control_set set, itg_prompt *prompt) {
    itg_binding binding = itg_binding_in_halves(&desk->settings->bindings.actions[way.action]);
    for (int sign = -1; sign <= 1; sign += 2)
        for (int i = 0; i < binding.count && sign * way.sign >= 0; i++) {
            itg_bound bound = binding.controls[i];
            if (itg_control_set_of(bound.control) == set &&
                ((int)bound.sign == sign || itg_is_mouse_motion(bound.control)) &&
                (itg_binding_is_for_menus(&binding) || !is_lent_to_second_player(desk, bound.control))) {
                add_badge(prompt, badge_of(desk, player, bound.control));
                break;
            }
        }
}

static itg_badge touch_badge(const itg_touch *touch, itg_way way) {
    for (const itg_touch_control *control = touch->controls; control < touch->controls + touch->count; control++) {
        if (control->actions[0] != way.action && control->actions[1] != way.action)
            continue;
        if (!control->is_stick)
            return labelled(ITG_ROUND_BUTTON, control->label);

        itg_badge stick = pad_badge(
            ITG_STYLE_XBOX, (itg_control){ITG_PAD, ITG_PAD_LEFT_X + (control->actions[0] != way.action), way.sign});
        stick.label[0] = '\0';
        return stick;
    }
    return labelled(ITG_ROUND_BUTTON, "\uf25a"); /* a pointing hand */
}

static itg_control_set set_in_hand(const itg_desk *desk, const itg_seat *seat) {
    if (seat->has_second_keys)
        return ITG_ON_SECOND_KEYS;
    return seat == seat_of(desk, 1) && seat->style == ITG_STYLE_KEYBOARD ? ITG_ON_KEYBOARD : ITG_ON_PAD;
}

/* ACTION, and then after colons a player's number, a set's name, or both. */
static bool prompt_for_action(const itg_desk *desk, const char *request, itg_prompt *prompt) {
    itg_input_name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(request, ":"), request);
    itg_way way = itg_find_way(&desk->settings->bindings, name.text, NULL);
    if (way.action < 0)
        return false;

    int player = 1, set = -1;
    for (const char *part = strchr(request, ':'); part++; part = strchr(part, ':')) {
        player = *part >= '1' && *part < '1' + ITG_MAX_PLAYERS ? *part - '0' : player;
        for (int i = 0; i < ITG_CONTROL_SETS; i++)
            set = strncmp(part, itg_control_set_names[i], strlen(itg_control_set_names[i])) == 0 ? i : set;
    }

    const itg_seat *seat = seat_of(desk, player);
    if (set < 0 && seat->style == ITG_STYLE_TOUCH) {
        add_badge(prompt, touch_badge(&desk->touch, way));
        return true;
    }
    add_controls(desk, player, way, set < 0 ? set_in_hand(desk, seat) : (itg_control_set)set, prompt);
    if (prompt->count == 0)
        add_badge(prompt, labelled(ITG_NO_BADGE, "–"));
    return true;
}

bool itg_find_prompt(const itg_prompter *desk, const char *request, itg_prompt *prompt) {
    const char *subject = strchr(request, ':') + 1;
    *prompt = (itg_prompt){0};
    if (strncmp(request, "input:", strlen("input:")) == 0)
        return prompt_for_action((const itg_desk *)desk, subject, prompt);

    itg_control control;
    if (itg_control_parse(subject, &control, NULL))
        add_badge(prompt, badge_of((const itg_desk *)desk, 1, control));
    return prompt->count > 0;
}
