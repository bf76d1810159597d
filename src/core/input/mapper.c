#include "core/input/mapper.h"

#define STICK_DEAD_ZONE 0.2f
#define TRIGGER_DEAD_ZONE 0.1f
#define MOUSE_UNIT_SPEED 1000.0f /* points a second that count as a stick at full tilt */

enum { MAX_BACKLOG = 8, MAX_TYPED = 256 };

/* An action's value for each of the coming ticks. Neighbours differ in being down, and the last is the present one. */
typedef struct {
    float values[MAX_BACKLOG];
    int count;
    float delivered; /* to the latest tick */
} backlog;

typedef struct {
    bool has_pad;
    int pad;
    float controls[ITG_PAD_COUNT];
    backlog actions[ITG_MAX_ACTIONS];
} seat;

struct itg_mapper {
    itg_bindings bindings;
    bool keys[ITG_KEY_COUNT], buttons[ITG_MOUSE_COUNT], unfocused;
    seat seats[ITG_MAX_PLAYERS];
    itg_vec2 pointer;
    itg_vec2 mouse_speed; /* for the next tick, right and up */
    char typed[MAX_TYPED];
    uint32_t signals;
};

itg_mapper *itg_mapper_new(void) {
    return itg_new(itg_mapper);
}

void itg_mapper_free(itg_mapper *mapper) {
    itg_free(mapper);
}

/* ---- From controls to actions ---- */

static float beyond_dead_zone(float amount, float dead_zone) {
    return itg_clamp((amount - dead_zone) / (1 - dead_zone), 0, 1);
}

/* A stick's dead zone is round, so that it does not pull slow diagonals onto the axes. */
static float pad_value(const seat *player, itg_pad_control control) {
    float value = player->controls[control];
    if (!itg_is_stick_axis(control))
        return beyond_dead_zone(value, TRIGGER_DEAD_ZONE);

    const float *stick = &player->controls[control <= ITG_PAD_LEFT_Y ? ITG_PAD_LEFT_X : ITG_PAD_RIGHT_X];
    float tilt = itg_length2(itg_v2(stick[0], stick[1]));
    return tilt > 0 ? value / tilt * beyond_dead_zone(tilt, STICK_DEAD_ZONE) : 0;
}

static float control_value(const itg_mapper *mapper, const seat *player, itg_control control) {
    if (control.device == ITG_PAD)
        return mapper->unfocused ? 0 : pad_value(player, (itg_pad_control)control.index);

    const bool *held = control.device == ITG_KEYBOARD ? mapper->keys : mapper->buttons;
    return player == mapper->seats && held[control.index] ? 1 : 0;
}

/* The strongest push one way less the strongest the other, so that two keys for one direction count once. */
static float action_value(const itg_mapper *mapper, const seat *player, const itg_binding *binding) {
    float forward = 0, backward = 0;
    for (int i = 0; i < binding->count; i++) {
        float value = binding->controls[i].sign * control_value(mapper, player, binding->controls[i].control);
        if (value > forward)
            forward = value;
        if (-value > backward)
            backward = -value;
    }
    return forward - backward;
}

/* ---- The backlog ---- */

static int side_of(float value) {
    return (value > 0.5f) - (value < -0.5f);
}

static float present_value(const backlog *action) {
    return action->count > 0 ? action->values[action->count - 1] : action->delivered;
}

static void note_value(backlog *action, float value) {
    bool crossed = side_of(value) != side_of(present_value(action));
    bool last_is_crossing = action->count > 1 || side_of(action->values[0]) != side_of(action->delivered);
    bool replaces_last = action->count > 0 && (!crossed || !last_is_crossing || action->count == MAX_BACKLOG);

    if (!replaces_last)
        action->count++;
    action->values[action->count - 1] = value;
}

static float take_value(backlog *action) {
    if (action->count > 0) {
        action->delivered = action->values[0];
        action->count--;
        memmove(action->values, action->values + 1, (size_t)action->count * sizeof *action->values);
    }
    return action->delivered;
}

static void note_actions(itg_mapper *mapper) {
    for (seat *player = mapper->seats; player < mapper->seats + ITG_MAX_PLAYERS; player++)
        for (int i = 0; i < ITG_MAX_ACTIONS; i++)
            note_value(&player->actions[i], action_value(mapper, player, &mapper->bindings.actions[i]));
}

void itg_mapper_drop_backlog(itg_mapper *mapper) {
    for (seat *player = mapper->seats; player < mapper->seats + ITG_MAX_PLAYERS; player++)
        for (int i = 0; i < ITG_MAX_ACTIONS; i++)
            player->actions[i] = (backlog){.delivered = present_value(&player->actions[i])};
    mapper->typed[0] = '\0';
    mapper->mouse_speed = itg_v2(0, 0);
}

void itg_mapper_bind(itg_mapper *mapper, const itg_bindings *bindings) {
    mapper->bindings = *bindings;
    note_actions(mapper);
    itg_mapper_drop_backlog(mapper);
}

/* ---- Events ---- */

static seat *seat_with_pad(itg_mapper *mapper, int pad) {
    for (seat *player = mapper->seats; player < mapper->seats + ITG_MAX_PLAYERS; player++)
        if (player->has_pad && player->pad == pad)
            return player;
    return NULL;
}

static seat *give_pad_a_seat(itg_mapper *mapper, int pad) {
    for (seat *player = mapper->seats; player < mapper->seats + ITG_MAX_PLAYERS; player++)
        if (!player->has_pad) {
            player->has_pad = true;
            player->pad = pad;
            return player;
        }
    return NULL;
}

static void move_pad(itg_mapper *mapper, const itg_device_event *event) {
    seat *player = seat_with_pad(mapper, event->pad);
    if (!player && !mapper->unfocused && fabsf(event->value) > STICK_DEAD_ZONE)
        player = give_pad_a_seat(mapper, event->pad);
    if (player)
        player->controls[event->control] = event->value;
}

static void unplug_pad(itg_mapper *mapper, int pad) {
    seat *player = seat_with_pad(mapper, pad);
    if (!player)
        return;

    player->has_pad = false;
    memset(player->controls, 0, sizeof player->controls);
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
        mapper->keys[event->key] = event->down;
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
        break;
    case ITG_WHEEL_TURNED:
        tap_wheel(mapper, event->motion.y);
        break;
    case ITG_PAD_EVENT:
        move_pad(mapper, event);
        break;
    case ITG_PAD_UNPLUGGED:
        unplug_pad(mapper, event->pad);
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
    size_t length = strnlen(mapper->typed, sizeof player->text - 1);
    while (length > 0 && (mapper->typed[length] & 0xc0) == 0x80)
        length--;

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
    for (int player = 0; player < ITG_MAX_PLAYERS; player++) {
        for (int action = 0; action < ITG_MAX_ACTIONS; action++)
            input.players[player].actions[action] = take_value(&mapper->seats[player].actions[action]);
        if (player > 0 && mapper->seats[player].has_pad)
            input.joined |= 1u << player;
    }

    input.players[0].pointer = mapper->pointer;
    take_mouse_motion(mapper, &input.players[0]);
    take_text(mapper, &input.players[0]);
    return input;
}
