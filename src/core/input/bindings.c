#include "core/input/bindings.h"

#include "core/base/text.h"

bool itg_binding_add(itg_binding *binding, const json_t *entry, itg_error *error) {
    const char *name = json_string_value(entry);
    if (!name)
        return itg_fail(error, "expected a control such as \"key:space\", not %s", itg_json_kind(entry));
    if (binding->count == ITG_MAX_CONTROLS)
        return itg_fail(error, "'%s' is one too many: an action has at most %d controls", name, ITG_MAX_CONTROLS);

    bool negative = *name == '-';
    if (!itg_control_parse(name + negative, &binding->controls[binding->count].control, error))
        return false;

    binding->controls[binding->count++].sign = negative ? -1 : 1;
    return true;
}

static void read_binding(itg_binding *binding, const json_t *controls, itg_log *log, const char *place) {
    if (!json_is_array(controls))
        itg_log_add(log, ITG_PROBLEM, "%s: expected a list of controls, not %s", place, itg_json_kind(controls));

    for (size_t i = 0; i < json_array_size(controls); i++) {
        itg_error error;
        if (!itg_binding_add(binding, json_array_get(controls, i), &error))
            itg_log_add(log, ITG_PROBLEM, "%s: %s", place, error.message);
    }
}

void itg_bindings_read(itg_bindings *bindings, const json_t *actions, itg_log *log, const char *file) {
    *bindings = (itg_bindings){0};
    if (actions && !json_is_object(actions))
        itg_log_add(log, ITG_PROBLEM, "%s: actions: expected an object, not %s", file, itg_json_kind(actions));

    const char *name;
    json_t *controls;
    json_object_foreach ((json_t *)actions, name, controls) {
        char place[256];
        snprintf(place, sizeof place, "%s: actions.%s", file, name);
        if (bindings->count == ITG_MAX_ACTIONS) {
            itg_log_add(log, ITG_PROBLEM, "%s: a game has at most %d actions", place, ITG_MAX_ACTIONS);
            continue;
        }

        itg_binding *binding = &bindings->actions[bindings->count++];
        snprintf(binding->name, sizeof binding->name, "%s", name);
        read_binding(binding, controls, log, place);
    }
}

bool itg_binding_is_axis(const itg_binding *binding) {
    for (int i = 0; i < binding->count; i++) {
        itg_control control = binding->controls[i].control;
        if (binding->controls[i].sign < 0 || itg_is_mouse_motion(control) || itg_is_whole_axis(control))
            return true;
    }
    return false;
}

bool itg_binding_is_for_menus(const itg_binding *binding) {
    return strncmp(binding->name, "menu_", strlen("menu_")) == 0;
}

itg_way itg_find_way(const itg_bindings *bindings, const char *name, itg_error *error) {
    int sign = (*name == '+') - (*name == '-');
    itg_suggestion suggestion = {.wanted = name + (sign != 0)};
    for (int i = 0; i < bindings->count; i++)
        if (strcmp(bindings->actions[i].name, suggestion.wanted) == 0)
            return (itg_way){i, sign};

    for (int i = 0; error && i < bindings->count; i++)
        itg_suggest(&suggestion, bindings->actions[i].name);
    itg_error_set(error, "game.json has no action '%s'%s", suggestion.wanted, suggestion.hint);
    return (itg_way){-1};
}

itg_input_name itg_way_name(const itg_bindings *bindings, itg_way way) {
    const itg_binding *binding = &bindings->actions[way.action];
    const char *sign = way.sign == 0 || !itg_binding_is_axis(binding) ? "" : way.sign > 0 ? "+" : "-";
    itg_input_name name;
    snprintf(name.text, sizeof name.text, "%s%s", sign, binding->name);
    return name;
}

itg_binding itg_binding_in_halves(const itg_binding *binding) {
    itg_binding halves = *binding;
    halves.count = 0;
    for (int i = 0; i < binding->count && halves.count + 2 <= ITG_COUNT(halves.controls); i++) {
        itg_bound bound = binding->controls[i];
        if (itg_is_whole_axis(bound.control)) {
            halves.controls[halves.count++] = (itg_bound){{ITG_PAD, bound.control.index, -1}, -bound.sign};
            bound.control.half = 1;
        }
        halves.controls[halves.count++] = bound;
    }
    return halves;
}
