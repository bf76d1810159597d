/* The player's own controls, and listening for a new one. */
#include "core/input/player_settings.h"

#define FIRM_PUSH 0.6f

const char *const itg_conflict_rule_names[] = {"swap", "refuse", "clear", NULL};

/* ---- Between bindings and the file ---- */

static void drop_control(itg_binding *binding, int index) {
    memmove(binding->controls + index, binding->controls + index + 1,
            (size_t)(--binding->count - index) * sizeof *binding->controls);
}

/* A list with anything wrong in it is passed over whole. */
static void replace_set(itg_binding *binding, itg_control_set set, const json_t *list) {
    itg_binding chosen = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!itg_binding_add(&chosen, json_array_get(list, i), NULL) ||
            itg_control_set_of(chosen.controls[i].control) != set)
            return;

    for (int i = binding->count - 1; i >= 0; i--)
        if (itg_control_set_of(binding->controls[i].control) == set)
            drop_control(binding, i);
    memcpy(binding->controls + binding->count, chosen.controls, (size_t)chosen.count * sizeof *chosen.controls);
    binding->count += chosen.count;
}

void itg_apply_chosen_controls(itg_player_settings *settings) {
    settings->bindings = settings->usual;
    settings->revision++;
    for (itg_control_set set = 0; set < ITG_CONTROL_SETS; set++) {
        const json_t *chosen = json_object_get(json_object_get(settings->file, "controls"), itg_control_set_names[set]);
        for (int i = 0; i < settings->bindings.count; i++) {
            const json_t *list = json_object_get(chosen, settings->bindings.actions[i].name);
            if (json_is_array(list))
                replace_set(&settings->bindings.actions[i], set, list);
        }
    }
}

static void remember(itg_player_settings *settings, const itg_binding *binding, itg_control_set set) {
    json_t *list = json_array();
    for (const itg_bound *bound = binding->controls; bound < binding->controls + binding->count; bound++)
        if (itg_control_set_of(bound->control) == set && json_array_size(list) < ITG_MAX_CONTROLS)
            json_array_append_new(
                list, json_sprintf("%s%s", bound->sign < 0 ? "-" : "", itg_control_name(bound->control).text));

    json_t *controls = itg_settings_section(settings->file, "controls");
    json_object_set_new(itg_settings_section(controls, itg_control_set_names[set]), binding->name, list);
    itg_note_settings_change(settings);
    itg_apply_chosen_controls(settings);
}

void itg_reset_controls(itg_player_settings *settings, itg_control_set set) {
    if (json_object_del(json_object_get(settings->file, "controls"), itg_control_set_names[set]) == 0)
        itg_note_settings_change(settings);
    itg_apply_chosen_controls(settings);
}

/* ---- Rebinding ---- */

/* The mouse's motion goes both ways and has no press, so it stays where the game put it. */
static bool serves(itg_bound bound, itg_way way, itg_control_set set) {
    return itg_control_set_of(bound.control) == set && bound.sign * (float)way.sign >= 0 &&
           !(way.sign && itg_is_mouse_motion(bound.control));
}

itg_input_name itg_bound_control(const itg_player_settings *settings, const char *action, itg_control_set set,
                                 int index) {
    itg_way way = itg_find_way(&settings->bindings, action, NULL);
    itg_binding binding =
        way.action < 0 ? (itg_binding){0} : itg_binding_in_halves(&settings->bindings.actions[way.action]);
    for (int i = 0; i < binding.count; i++)
        if (serves(binding.controls[i], way, set) && index-- == 0)
            return itg_control_name(binding.controls[i].control);
    return (itg_input_name){""};
}

/* A menu's actions and the game's are not heeded at once, but for the one that opens the menu. */
static bool may_clash(const itg_binding *a, const itg_binding *b) {
    return itg_binding_is_for_menus(a) == itg_binding_is_for_menus(b) || strcmp(a->name, "menu_pause") == 0 ||
           strcmp(b->name, "menu_pause") == 0;
}

typedef struct {
    itg_way way;
    itg_control control, former;
    itg_conflict_rule rule;
    itg_input_name conflict;
} change;

static void settle_conflicts(itg_player_settings *settings, change *c, int action) {
    itg_binding other = itg_binding_in_halves(&settings->bindings.actions[action]);
    bool changed = false;
    for (int i = other.count - 1; i >= 0; i--) {
        itg_way way = {action, (int)other.controls[i].sign};
        if (!itg_same_control(other.controls[i].control, c->control) ||
            (action == c->way.action && way.sign == c->way.sign))
            continue;

        if (!*c->conflict.text)
            c->conflict = itg_way_name(&settings->usual, way);
        changed = c->rule != ITG_REFUSE;
        if (c->rule == ITG_SWAP)
            other.controls[i].control = c->former;
        else
            drop_control(&other, i);
    }
    if (changed)
        remember(settings, &other, itg_control_set_of(c->control));
}

static bool read_change(const itg_player_settings *settings, const char *action, const char *control, change *c,
                        itg_error *error) {
    c->way = itg_find_way(&settings->usual, action, error);
    if (c->way.action < 0 || !itg_control_parse(control, &c->control, error))
        return false;
    if (c->way.sign == 0 && itg_binding_is_axis(&settings->usual.actions[c->way.action]))
        return itg_fail(error, "'%s' goes two ways: rebind '+%s' or '-%s'", action, action, action);
    if (itg_is_whole_axis(c->control))
        return itg_fail(error, "'%s' goes two ways: bind '%s+' or '%s-'", control, control, control);
    c->way.sign += c->way.sign == 0;
    return !itg_is_mouse_motion(c->control) || itg_fail(error, "'%s' is not something to press", control);
}

bool itg_rebind(itg_player_settings *settings, const char *action, const char *control, itg_conflict_rule rule,
                itg_rebinding *result, itg_error *error) {
    change c = {.rule = rule};
    if (!read_change(settings, action, control, &c, error))
        return false;

    /* With nothing to give in return, a swap only takes. */
    itg_control_set set = itg_control_set_of(c.control);
    bool can_give = itg_control_parse(itg_bound_control(settings, action, set, 0).text, &c.former, NULL);
    c.rule = rule == ITG_SWAP && !can_give ? ITG_CLEAR : rule;
    for (int i = 0; i < settings->usual.count; i++)
        if (may_clash(&settings->usual.actions[i], &settings->usual.actions[c.way.action]))
            settle_conflicts(settings, &c, i);

    *result = (itg_rebinding){rule != ITG_REFUSE || !*c.conflict.text, c.conflict};
    if (!result->bound)
        return true;

    itg_binding own = itg_binding_in_halves(&settings->bindings.actions[c.way.action]);
    for (int i = own.count - 1; i >= 0; i--)
        if (serves(own.controls[i], c.way, set))
            drop_control(&own, i);
    own.count = itg_mini(own.count, ITG_COUNT(own.controls) - 1);
    memmove(own.controls + 1, own.controls, (size_t)own.count++ * sizeof *own.controls);
    own.controls[0] = (itg_bound){c.control, (float)c.way.sign};
    remember(settings, &own, set);
    return true;
}

/* ---- Listening ---- */

void itg_listen_for_control(itg_player_settings *settings, itg_control_set set) {
    settings->hearing = ITG_LISTENING;
    settings->wanted = set;
}

void itg_stop_listening(itg_player_settings *settings) {
    settings->hearing = ITG_NOT_LISTENING;
}

itg_hearing itg_heard_control(itg_player_settings *settings, itg_input_name *control) {
    if (settings->hearing != ITG_HEARD)
        return settings->hearing;

    *control = itg_control_name(settings->heard);
    settings->hearing = ITG_NOT_LISTENING;
    return ITG_HEARD;
}

static bool find_press(const itg_device_event *event, itg_device keys, itg_control *control) {
    switch (event->kind) {
    case ITG_KEY_EVENT:
        *control = (itg_control){keys, (int)event->key};
        return event->down && !event->repeat && event->key;
    case ITG_MOUSE_EVENT:
        *control = (itg_control){ITG_MOUSE, (int)event->button};
        return event->down;
    case ITG_WHEEL_TURNED:
        *control = (itg_control){ITG_MOUSE, event->motion.y > 0 ? ITG_MOUSE_WHEEL_UP : ITG_MOUSE_WHEEL_DOWN};
        return event->motion.y != 0;
    case ITG_PAD_EVENT:
        *control = (itg_control){ITG_PAD, (int)event->control,
                                 itg_is_stick_axis(event->control) ? ITG_COMPARE(event->value, 0) : 0};
        return fabsf(event->value) > FIRM_PUSH;
    default:
        return false;
    }
}

bool itg_hear_control(itg_player_settings *settings, const itg_device_event *event) {
    /* A stick that was heard goes on moving, which must not steer the menu. */
    if (settings->heard_is_held && event->kind == ITG_PAD_EVENT && event->pad == settings->heard_pad &&
        event->control == settings->heard_pad_control) {
        settings->heard_is_held = fabsf(event->value) > FIRM_PUSH / 3;
        return settings->heard_is_held;
    }
    if (settings->hearing != ITG_LISTENING)
        return false;
    if (event->kind == ITG_FINGER_EVENT && event->down) {
        itg_stop_listening(settings);
        return true;
    }

    itg_control control;
    if (!find_press(event, settings->wanted == ITG_ON_SECOND_KEYS ? ITG_SECOND_KEYS : ITG_KEYBOARD, &control))
        return false;

    bool gives_up = itg_control_set_of(control) != settings->wanted ||
                    (event->kind == ITG_KEY_EVENT && event->key == ITG_KEY_ESCAPE);
    settings->hearing = gives_up ? ITG_NOT_LISTENING : ITG_HEARD;
    settings->heard = control;
    settings->heard_is_held = event->kind == ITG_PAD_EVENT;
    settings->heard_pad = event->pad;
    settings->heard_pad_control = event->control;
    return true;
}
