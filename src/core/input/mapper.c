#include "core/input/mapper.h"

#include "core/base/text.h"
#include "core/input/backlog.h"

#define MOUSE_UNIT_SPEED 1000.0f /* points a second that count as a stick at full tilt */
#define FIRM_PUSH 0.5f           /* more than a worn stick drifts */

enum { MAX_TYPED = 256 };

struct itg_mapper {
    itg_bindings bindings;
    itg_tuning tuning;
    itg_seats seats;
    itg_backlog actions[ITG_MAX_PLAYERS][ITG_MAX_ACTIONS];
    bool keys[ITG_KEY_COUNT], buttons[ITG_MOUSE_COUNT], unfocused;
    bool is_first_key[ITG_KEY_COUNT], is_second_key[ITG_KEY_COUNT];
    float touched[ITG_MAX_ACTIONS];
    itg_vec2 pointer;
    itg_vec2 mouse_speed; /* for the next tick, right and up */
    char typed[MAX_TYPED];
    uint32_t signals, joined;
};

itg_mapper *itg_mapper_new(void) {
    itg_mapper *mapper = itg_new(itg_mapper);
    itg_mapper_tune(mapper, ITG_USUAL_TUNING);
    return mapper;
}

itg_seats *itg_mapper_seats(itg_mapper *mapper) {
    return &mapper->seats;
}

void itg_mapper_free(itg_mapper *mapper) {
    itg_free(mapper);
}

/* ---- From controls to actions ---- */

static float beyond_dead_zone(float amount, float dead_zone) {
    return itg_clamp((amount - dead_zone) / (1 - dead_zone), 0, 1);
}

/* A stick's dead zone is round, so that it does not pull slow diagonals onto the axes. */
static float pad_value(const itg_mapper *mapper, const itg_pad *pad, itg_control control) {
    float value = pad->muted >> control.index & 1 ? 0 : pad->controls[control.index];
    if (!itg_is_stick_axis((itg_pad_control)control.index))
        return beyond_dead_zone(value, mapper->tuning.trigger_dead_zone);

    const float *stick = &pad->controls[control.index <= ITG_PAD_LEFT_Y ? ITG_PAD_LEFT_X : ITG_PAD_RIGHT_X];
    float tilt = itg_length2(itg_v2(stick[0], stick[1]));
    value = tilt > 0 ? value / tilt * beyond_dead_zone(tilt, mapper->tuning.stick_dead_zone) : 0;
    return control.half ? itg_max(value * (float)control.half, 0) : value;
}

static float control_value(const itg_mapper *mapper, int player, const itg_binding *binding, itg_control control) {
    if (control.device == ITG_SECOND_KEYS)
        return mapper->seats.seats[player - 1].has_second_keys && mapper->keys[control.index];
    if (control.device == ITG_MOUSE)
        return player == 1 && mapper->buttons[control.index];
    if (control.device == ITG_KEYBOARD)
        return player == 1 && mapper->keys[control.index] &&
               !(mapper->is_second_key[control.index] && itg_second_keys_in_use(&mapper->seats) &&
                 !itg_binding_is_for_menus(binding));

    float strongest = 0;
    for (const itg_pad *pad = mapper->seats.pads; pad < mapper->seats.pads + ITG_MAX_PADS; pad++) {
        float value = pad->seat == player && !mapper->unfocused ? pad_value(mapper, pad, control) : 0;
        strongest = fabsf(value) > fabsf(strongest) ? value : strongest;
    }
    return strongest;
}

/* The strongest push one way less the strongest the other, so that two keys for one direction count once. */
static float action_value(const itg_mapper *mapper, int player, int action) {
    const itg_binding *binding = &mapper->bindings.actions[action];
    float touched = player == 1 ? mapper->touched[action] : 0;
    float forward = touched > 0 ? touched : 0, backward = touched < 0 ? -touched : 0;
    for (int i = 0; i < binding->count; i++) {
        float value = binding->controls[i].sign * control_value(mapper, player, binding, binding->controls[i].control);
        if (value > forward)
            forward = value;
        if (-value > backward)
            backward = -value;
    }
    return forward - backward;
}

static void note_actions(itg_mapper *mapper) {
    for (int player = 1; player <= ITG_MAX_PLAYERS; player++)
        for (int i = 0; i < ITG_MAX_ACTIONS; i++)
            itg_backlog_note(&mapper->actions[player - 1][i], action_value(mapper, player, i));
}

void itg_mapper_drop_backlog(itg_mapper *mapper) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        for (int i = 0; i < ITG_MAX_ACTIONS; i++)
            itg_backlog_drop(&mapper->actions[player][i]);
    mapper->typed[0] = '\0';
    mapper->mouse_speed = itg_v2(0, 0);
}

void itg_mapper_bind(itg_mapper *mapper, const itg_bindings *bindings) {
    mapper->bindings = *bindings;
    memset(mapper->is_first_key, 0, sizeof mapper->is_first_key);
    memset(mapper->is_second_key, 0, sizeof mapper->is_second_key);
    for (const itg_binding *binding = bindings->actions; binding < bindings->actions + bindings->count; binding++)
        for (int i = 0; i < binding->count; i++) {
            itg_control control = binding->controls[i].control;
            if (control.device == ITG_KEYBOARD || control.device == ITG_SECOND_KEYS)
                (control.device == ITG_KEYBOARD ? mapper->is_first_key : mapper->is_second_key)[control.index] = true;
        }

    note_actions(mapper);
    itg_mapper_drop_backlog(mapper);
}

void itg_mapper_tune(itg_mapper *mapper, itg_tuning tuning) {
    mapper->tuning = tuning;
    mapper->seats.most = tuning.players;
    for (int player = tuning.players + 1; player <= ITG_MAX_PLAYERS; player++)
        itg_free_seat(&mapper->seats, player);
    note_actions(mapper);
}

/* ---- Events ---- */

void itg_mapper_touch(itg_mapper *mapper, const float actions[ITG_MAX_ACTIONS]) {
    memcpy(mapper->touched, actions, sizeof mapper->touched);
    note_actions(mapper);
}

/* A key that the first player has too cannot tell that there is a second. */
static void press_key(itg_mapper *mapper, itg_key key, bool down) {
    mapper->keys[key] = down;
    bool first = mapper->is_first_key[key], second = mapper->is_second_key[key];
    if (!down || (second && itg_second_keys_in_use(&mapper->seats)))
        return;

    if (second && !first)
        itg_seat_second_keys(&mapper->seats);
    else if (first)
        mapper->seats.seats[0].style = ITG_STYLE_KEYBOARD;
    mapper->seats.keyboard_used |= first;
}

static void move_pad(itg_mapper *mapper, itg_pad *pad, itg_pad_control control, float value) {
    pad->controls[control] = value;
    if (fabsf(value) < FIRM_PUSH / 2)
        pad->muted &= ~(1u << control);
    if (fabsf(value) <= FIRM_PUSH || mapper->unfocused || pad->muted >> control & 1)
        return;

    if (!pad->seat)
        itg_seat_pad(&mapper->seats, pad, control);
    if (pad->seat)
        mapper->seats.seats[pad->seat - 1].style = pad->style;
}

static void handle_pad(itg_mapper *mapper, const itg_device_event *event) {
    itg_pad *pad = itg_seats_pad(&mapper->seats, event);
    if (pad && event->kind == ITG_PAD_EVENT)
        move_pad(mapper, pad, event->control, event->value);
    else if (pad && event->kind == ITG_PAD_UNPLUGGED)
        itg_unplug_pad(&mapper->seats, pad);
}

static void tap_wheel(itg_mapper *mapper, float notches) {
    bool *turned = &mapper->buttons[notches > 0 ? ITG_MOUSE_WHEEL_UP : ITG_MOUSE_WHEEL_DOWN];
    *turned = notches != 0;
    note_actions(mapper);
    *turned = false;
}

static void type_text(itg_mapper *mapper, const char *text) {
    size_t used = strlen(mapper->typed), size = strlen(text) + 1;
    if (used + size <= sizeof mapper->typed)
        memcpy(mapper->typed + used, text, size);
}

static void set_focus(itg_mapper *mapper, bool focused) {
    mapper->unfocused = !focused;
    if (focused) {
        mapper->signals |= ITG_ACTIVATED;
        return;
    }

    mapper->signals = (mapper->signals & ~(uint32_t)ITG_ACTIVATED) | ITG_DEACTIVATED;
    itg_mapper_release(mapper, ITG_KEYBOARD);
    itg_mapper_release(mapper, ITG_MOUSE);
}

void itg_mapper_handle(itg_mapper *mapper, const itg_device_event *event) {
    switch (event->kind) {
    case ITG_KEY_EVENT:
        press_key(mapper, event->key, event->down);
        break;
    case ITG_TEXT_TYPED:
        type_text(mapper, event->text);
        return;
    case ITG_MOUSE_MOVED:
        mapper->pointer = event->position;
        return;
    case ITG_MOUSE_EVENT:
        mapper->pointer = event->position;
        mapper->buttons[event->button] = event->down;
        if (event->down && !event->by_finger)
            mapper->seats.seats[0].style = ITG_STYLE_KEYBOARD;
        break;
    case ITG_WHEEL_TURNED:
        tap_wheel(mapper, event->motion.y);
        break;
    case ITG_PAD_PLUGGED:
    case ITG_PAD_EVENT:
    case ITG_PAD_UNPLUGGED:
        handle_pad(mapper, event);
        break;
    case ITG_FOCUS_GAINED:
    case ITG_FOCUS_LOST:
        set_focus(mapper, event->kind == ITG_FOCUS_GAINED);
        break;
    default:
        return;
    }
    note_actions(mapper);
}

void itg_mapper_move_mouse(itg_mapper *mapper, itg_vec2 motion, int tick_rate) {
    itg_vec2 speed = itg_scale2(itg_v2(motion.x, -motion.y), (float)tick_rate / MOUSE_UNIT_SPEED);
    mapper->mouse_speed = itg_add2(mapper->mouse_speed, speed);
}

void itg_mapper_release(itg_mapper *mapper, itg_device device) {
    assert(device != ITG_PAD);
    if (device == ITG_KEYBOARD)
        memset(mapper->keys, 0, sizeof mapper->keys);
    else
        memset(mapper->buttons, 0, sizeof mapper->buttons);
    note_actions(mapper);
}

/* ---- The tick's record ---- */

/* As many whole characters as fit. The rest wait for the next tick. */
static void take_text(itg_mapper *mapper, itg_player_input *player) {
    size_t length = itg_utf8_fit(mapper->typed, sizeof player->text - 1);

    memcpy(player->text, mapper->typed, length);
    memmove(mapper->typed, mapper->typed + length, sizeof mapper->typed - length);
}

/* Out and back in again between two ticks is told as two ticks, so that the last word is the true one. */
static uint32_t take_signals(itg_mapper *mapper) {
    uint32_t signal = mapper->signals & ITG_DEACTIVATED ? ITG_DEACTIVATED : mapper->signals;
    mapper->signals &= ~signal;
    return signal;
}

/* Motion adds to the other controls and skips the backlog, so that none of it is lost or late. */
static void take_mouse_motion(itg_mapper *mapper, itg_player_input *player) {
    for (int action = 0; action < mapper->bindings.count; action++) {
        const itg_binding *binding = &mapper->bindings.actions[action];
        for (int i = 0; i < binding->count; i++) {
            itg_control control = binding->controls[i].control;
            float speed = control.index == ITG_MOUSE_X ? mapper->mouse_speed.x : mapper->mouse_speed.y;
            if (itg_is_mouse_motion(control))
                player->actions[action] += binding->controls[i].sign * speed;
        }
    }
    mapper->mouse_speed = itg_v2(0, 0);
}

itg_input itg_mapper_next(itg_mapper *mapper) {
    itg_input input = {.signals = take_signals(mapper)};
    for (int player = 1; player < ITG_MAX_PLAYERS; player++)
        input.joined |= mapper->seats.seats[player].taken ? 1u << player : 0;
    if (mapper->joined & ~input.joined)
        note_actions(mapper);
    mapper->joined = input.joined;

    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        for (int action = 0; action < ITG_MAX_ACTIONS; action++)
            input.players[player].actions[action] = itg_backlog_take(&mapper->actions[player][action]);

    input.players[0].pointer = mapper->pointer;
    take_mouse_motion(mapper, &input.players[0]);
    take_text(mapper, &input.players[0]);
    return input;
}
