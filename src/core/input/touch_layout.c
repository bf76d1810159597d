/* Where the controls on the screen go. */
#include "core/input/touch.h"

#include "core/base/text.h"

#define STICK_RADIUS 14
#define BUTTON_RADIUS 8.5f
#define PAUSE_ICON "\uf04c"

/* An action's name as words, in as many whole characters as fit. */
static void set_label(itg_touch_control *control, const char *text, bool is_name) {
    memcpy(control->label, text, itg_utf8_fit(text, sizeof control->label - 1));
    for (char *at = control->label; is_name && *at; at++)
        *at = (char)(*at == '_' ? ' ' : at == control->label && *at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
}

/* ---- From the actions ---- */

static int action_with(const itg_bindings *bindings, itg_pad_control axis, const char *usual_name) {
    for (int action = 0; action < bindings->count; action++) {
        const itg_binding *binding = &bindings->actions[action];
        for (int i = 0; i < binding->count && !itg_binding_is_for_menus(binding); i++)
            if (itg_same_control(binding->controls[i].control, (itg_control){ITG_PAD, (int)axis}))
                return action;
    }
    return itg_find_way(bindings, usual_name, NULL).action;
}

static bool is_on_pad(const itg_binding *binding) {
    for (int i = 0; i < binding->count; i++)
        if (binding->controls[i].control.device == ITG_PAD)
            return true;
    return false;
}

static void add_button(itg_touch *touch, const itg_binding *binding, int action, int place) {
    static const itg_vec2 offsets[] = {{-17, -18}, {-39, -13}, {-14, -40}, {-35, -34}, {-59, -11}, {-12, -60}};
    if (place >= ITG_COUNT(offsets))
        return;

    itg_touch_control *button = &touch->controls[touch->count++];
    *button = (itg_touch_control){
        {action, -1}, .anchor = {1, 1}, .offset = offsets[place], .radius = place == 0 ? 11 : BUTTON_RADIUS};
    set_label(button, binding->name, true);
}

/* What a pad can do comes first, as that is what its maker thought essential. */
static void lay_out_by_actions(itg_touch *touch, const itg_bindings *bindings) {
    int x = action_with(bindings, ITG_PAD_LEFT_X, "move_x"), y = action_with(bindings, ITG_PAD_LEFT_Y, "move_y");
    if (x >= 0 || y >= 0)
        touch->controls[touch->count++] = (itg_touch_control){{x, y}, true, "", {0, 1}, {23, -23}, STICK_RADIUS};

    int place = 0;
    for (int round = 0; round < 2; round++)
        for (int action = 0; action < bindings->count; action++) {
            const itg_binding *binding = &bindings->actions[action];
            if (!itg_binding_is_for_menus(binding) && !itg_binding_is_axis(binding) &&
                is_on_pad(binding) == (round == 0))
                add_button(touch, binding, action, place++);
        }

    int pause = itg_find_way(bindings, "menu_pause", NULL).action;
    if (pause >= 0)
        touch->controls[touch->count++] = (itg_touch_control){{pause, -1}, false, PAUSE_ICON, {1, 0}, {-9, 9}, 5};
}

/* ---- From game.json ---- */

static bool read_pair(const json_t *entry, const char *key, itg_vec2 *pair, itg_error *error) {
    const json_t *list = json_object_get(entry, key), *x = json_array_get(list, 0), *y = json_array_get(list, 1);
    *pair = itg_v2((float)json_number_value(x), (float)json_number_value(y));
    return !list ||
           (json_array_size(list) == 2 && json_is_number(x) && json_is_number(y) && itg_length2(*pair) < 1e4f) ||
           itg_fail(error, "%s: expected two numbers", key);
}

static bool read_action(const json_t *name, const itg_bindings *bindings, int *action, itg_error *error) {
    if (!json_is_string(name))
        return itg_fail(error, "expected \"button\": ACTION, or \"stick\": [X_ACTION, Y_ACTION]");
    *action = itg_find_way(bindings, json_string_value(name), error).action;
    return *action >= 0;
}

static bool check_keys(const json_t *entry, itg_error *error) {
    static const char *const known[] = {"stick", "button", "label", "anchor", "offset", "radius"};
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)entry, key, value) {
        itg_suggestion suggestion = {.wanted = key};
        bool found = false;
        for (int i = 0; i < ITG_COUNT(known); i++) {
            found |= strcmp(known[i], key) == 0;
            itg_suggest(&suggestion, known[i]);
        }
        if (!found)
            return itg_fail(error, "there is no '%s'%s", key, suggestion.hint);
    }
    return true;
}

static bool read_control(const json_t *entry, const itg_bindings *bindings, itg_touch_control *control,
                         itg_error *error) {
    const json_t *stick = json_object_get(entry, "stick"), *radius = json_object_get(entry, "radius");
    const char *label = json_string_value(json_object_get(entry, "label"));
    *control = (itg_touch_control){{-1, -1}, stick != NULL};
    control->radius = radius ? (float)json_number_value(radius) : stick ? STICK_RADIUS : BUTTON_RADIUS;

    if (!check_keys(entry, error) ||
        !read_action(stick ? json_array_get(stick, 0) : json_object_get(entry, "button"), bindings, control->actions,
                     error) ||
        (json_array_size(stick) > 1 && !read_action(json_array_get(stick, 1), bindings, control->actions + 1, error)) ||
        !read_pair(entry, "anchor", &control->anchor, error) || !read_pair(entry, "offset", &control->offset, error))
        return false;

    set_label(control, label ? label : stick ? "" : bindings->actions[control->actions[0]].name, !label);
    return (control->radius >= 1 && control->radius <= 50) || itg_fail(error, "radius: expected a number from 1 to 50");
}

void itg_touch_lay_out(itg_touch *touch, const json_t *layout, const itg_bindings *bindings, itg_log *log) {
    touch->count = 0;
    if (!layout)
        lay_out_by_actions(touch, bindings);
    else if (!json_is_array(layout) || json_array_size(layout) > ITG_MAX_TOUCH_CONTROLS)
        itg_log_add(log, ITG_PROBLEM, "game.json: input.touch: expected a list of up to %d controls",
                    ITG_MAX_TOUCH_CONTROLS);

    for (size_t i = 0; i < json_array_size(layout) && i < ITG_MAX_TOUCH_CONTROLS; i++) {
        itg_error error;
        if (read_control(json_array_get(layout, i), bindings, &touch->controls[touch->count], &error))
            touch->count++;
        else
            itg_log_add(log, ITG_PROBLEM, "game.json: input.touch: control %zu: %s", i + 1, error.message);
    }
}
