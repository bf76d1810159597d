#include "core/input/bindings.h"

static bool add_control(itg_binding *binding, const json_t *entry, itg_error *error) {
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
        if (!add_control(binding, json_array_get(controls, i), &error))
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
        if (bindings->count < ITG_MAX_ACTIONS)
            read_binding(&bindings->actions[bindings->count++], controls, log, place);
        else
            itg_log_add(log, ITG_PROBLEM, "%s: a game has at most %d actions", place, ITG_MAX_ACTIONS);
    }
}

bool itg_binding_is_axis(const itg_binding *binding) {
    for (int i = 0; i < binding->count; i++) {
        itg_control control = binding->controls[i].control;
        if (binding->controls[i].sign < 0 || itg_is_mouse_motion(control) ||
            (control.device == ITG_PAD && itg_is_stick_axis(control.index)))
            return true;
    }
    return false;
}
