#include "core/assets/state_machine.h"

#include "core/assets/members.h"
#include "core/base/text.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { LONGEST_NAME = 63, MOST_STATES = 1024 };

int itg_machine_parameter_named(const itg_state_machine *machine, const char *name, itg_error *error) {
    for (int i = 0; i < machine->parameter_count; i++)
        if (strcmp(machine->parameters[i].name, name) == 0)
            return i;

    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < machine->parameter_count; i++)
        itg_suggest(&suggestion, machine->parameters[i].name);
    itg_error_set(error, "there is no parameter '%s'%s", name, suggestion.hint);
    return -1;
}

static bool read_parameters(itg_state_machine *machine, const json_t *object, itg_error *error) {
    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        itg_machine_parameter parameter = {name, (uint32_t)itg_name(name) | 1, json_is_true(value),
                                           json_is_boolean(value)};
        parameter.trigger = json_is_string(value) && strcmp(json_string_value(value), "trigger") == 0;
        if (!*name || name[strspn(name, NAME_LETTERS)] || strlen(name) > LONGEST_NAME)
            return itg_fail(error, "'%s': a name is up to %d letters, digits and underscores", name, LONGEST_NAME);
        if (!parameter.flag && !parameter.trigger && !itg_member_number(object, name, &parameter.start, NULL))
            return itg_fail(error, "%s: expected a number, true, false or \"trigger\"", name);
        if (machine->parameter_count == ITG_MACHINE_PARAMETERS)
            return itg_fail(error, "there may be at most %d", ITG_MACHINE_PARAMETERS);
        machine->parameters[machine->parameter_count++] = parameter;
    }
    return true;
}

static bool read_amount(const itg_state_machine *machine, const json_t *object, const char *key, itg_amount *amount,
                        itg_error *error) {
    const char *name = json_string_value(json_object_get(object, key));
    *amount = (itg_amount){1, name ? itg_machine_parameter_named(machine, name, error) : -1};
    if (name)
        return amount->parameter >= 0 || itg_fail_in(error, "%s", key);
    return itg_member_number(object, key, &amount->number, error);
}

static bool read_points(itg_machine_state *state, const json_t *list, itg_error *error) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        itg_blend_point point = {0};
        if (!itg_members_present(json, (const char *[]){"clip", "at", NULL}, error) ||
            !itg_member_text(json, "clip", &point.clip, error) || !itg_member_number(json, "at", &point.at, error))
            return itg_fail_in(error, "clip %zu", i + 1);
        if (i > 0 && point.at <= itg_last(&state->points).at)
            return itg_fail(error, "clip %zu ('%s'): its `at` must be above the one before", i + 1, point.clip);
        itg_push(&state->points, point);
    }
    return true;
}

static bool read_state(const itg_state_machine *machine, itg_machine_state *state, const json_t *json,
                       itg_error *error) {
    const char *clip = NULL;
    const json_t *points;
    if (!itg_members_present(json, (const char *[]){NULL}, error) || !itg_member_text(json, "clip", &clip, error) ||
        !itg_member_list(json, "clips", &points, error) || !read_points(state, points, error) ||
        !read_amount(machine, json, "blend", &state->blend, error) ||
        !read_amount(machine, json, "speed", &state->speed, error) ||
        !itg_member_choice(json, "loop", itg_loop_names, &state->loop, error))
        return false;
    if (!points != !json_object_get(json, "blend") || (points && clip))
        return itg_fail(error, "give either a `clip`, or `clips` and the parameter to `blend` them by");

    if (!json_object_get(json, "loop"))
        state->loop = -1;
    if (clip)
        itg_push(&state->points, (itg_blend_point){clip});
    return true;
}

static bool find_state(const itg_machine_layer *layer, const json_t *name, int *index, itg_error *error) {
    if (!json_is_string(name))
        return itg_fail(error, "expected a state's name, but found %s", itg_json_kind(name));

    itg_suggestion suggestion = {.wanted = json_string_value(name)};
    for (*index = 0; *index < layer->states.count; ++*index)
        if (strcmp(layer->states.items[*index].name, suggestion.wanted) == 0)
            return true;
    itg_each (state, &layer->states)
        itg_suggest(&suggestion, state->name);
    return itg_fail(error, "there is no state '%s'%s", suggestion.wanted, suggestion.hint);
}

static bool read_comparison(const char *text, itg_condition *condition) {
    static const struct {
        const char *sign;
        bool below, equal, above;
    } signs[] = {{"<=", 1, 1, 0}, {">=", 0, 1, 1}, {"==", 0, 1, 0}, {"~=", 1, 0, 1},
                 {"!=", 1, 0, 1}, {"<", 1, 0, 0},  {">", 0, 0, 1}};
    for (int i = 0; i < ITG_COUNT(signs); i++) {
        if (strncmp(text, signs[i].sign, strlen(signs[i].sign)) != 0)
            continue;
        double value = 0;
        const char *end = itg_parse_number(text + strlen(signs[i].sign), &value);
        *condition = (itg_condition){condition->parameter, (float)fmax(-1e30, fmin(value, 1e30)), signs[i].below,
                                     signs[i].equal, signs[i].above};
        return end && !end[strspn(end, " ")];
    }
    return false;
}

static bool read_condition(const itg_state_machine *machine, const json_t *json, itg_condition *condition,
                           itg_error *error) {
    const char *text = json_string_value(json);
    if (!text)
        return itg_fail(error, "expected text such as \"speed > 1\", but found %s", itg_json_kind(json));

    bool negated = strncmp(text, "not ", strlen("not ")) == 0;
    const char *at = text + (negated ? strlen("not ") : 0);
    size_t length = strspn(at, NAME_LETTERS);
    char name[LONGEST_NAME + 2];
    snprintf(name, sizeof name, "%.*s", (int)length, at);
    at += length + strspn(at + length, " ");

    *condition = (itg_condition){itg_machine_parameter_named(machine, name, error), 0, !negated, negated, !negated};
    if (length == 0 || (*at && (negated || !read_comparison(at, condition))))
        return itg_fail(error, "'%s': expected NAME, not NAME, or a comparison such as NAME > 1", text);
    return condition->parameter >= 0;
}

/* One thing stands for a list of it. */
static size_t size_as_list(const json_t *json) {
    return json_is_array(json) ? json_array_size(json) : json != NULL;
}
static const json_t *item_as_list(const json_t *json, size_t index) {
    return json_is_array(json) ? json_array_get(json, index) : json;
}

static bool read_transition(const itg_state_machine *machine, const itg_machine_layer *layer,
                            itg_transition *transition, const json_t *json, itg_error *error) {
    if (!itg_members_present(json, (const char *[]){"to", NULL}, error) ||
        !itg_member_number(json, "after", &transition->after, error) ||
        !itg_member_number(json, "fade", &transition->fade, error))
        return false;
    if (transition->after < 0 || (json_object_get(json, "fade") && transition->fade < 0))
        return itg_fail(error, "`after` and `fade` cannot be negative");
    if (!find_state(layer, json_object_get(json, "to"), &transition->to, error))
        return itg_fail_in(error, "to");

    const json_t *from = json_object_get(json, "from"), *when = json_object_get(json, "when");
    itg_set_count(&transition->from, (int)size_as_list(from));
    itg_set_count(&transition->conditions, (int)size_as_list(when));
    for (size_t i = 0; i < size_as_list(from); i++)
        if (!find_state(layer, item_as_list(from, i), &transition->from.items[i], error))
            return itg_fail_in(error, "from");
    for (size_t i = 0; i < size_as_list(when); i++)
        if (!read_condition(machine, item_as_list(when, i), &transition->conditions.items[i], error))
            return itg_fail_in(error, "when");
    return true;
}

static bool read_states(const itg_state_machine *machine, itg_machine_layer *layer, const json_t *states,
                        itg_error *error) {
    if (json_object_size(states) == 0 || json_object_size(states) > MOST_STATES || json_object_get(states, ""))
        return itg_fail(error, "states: a layer has from 1 to %d, each with a name", MOST_STATES);

    const char *name;
    const json_t *json;
    json_object_foreach ((json_t *)states, name, json) {
        itg_push(&layer->states, (itg_machine_state){name, itg_name(name)});
        if (!read_state(machine, &itg_last(&layer->states), json, error))
            return itg_fail_in(error, "state '%s'", name);
    }
    return true;
}

static bool read_layer(const itg_state_machine *machine, itg_machine_layer *layer, const json_t *json,
                       itg_error *error) {
    const json_t *states, *transitions, *start = json_object_get(json, "start"), *mask = json_object_get(json, "mask");
    layer->name = "";
    if (!itg_members_present(json, (const char *[]){"states", NULL}, error) ||
        !itg_member_text(json, "name", &layer->name, error) ||
        !itg_member_flag(json, "additive", &layer->additive, error) ||
        !read_amount(machine, json, "weight", &layer->weight, error) ||
        !itg_member_object(json, "states", &states, error) || !read_states(machine, layer, states, error) ||
        !itg_member_list(json, "transitions", &transitions, error))
        return false;
    if (start && !find_state(layer, start, &layer->start, error))
        return itg_fail_in(error, "start");

    for (size_t i = 0; i < size_as_list(mask); i++) {
        itg_push(&layer->mask, json_string_value(item_as_list(mask, i)));
        if (!itg_last(&layer->mask))
            return itg_fail(error, "mask: expected a list of bones' paths");
    }
    for (size_t i = 0; i < json_array_size(transitions); i++) {
        itg_push(&layer->transitions, (itg_transition){.fade = -1});
        if (!read_transition(machine, layer, &itg_last(&layer->transitions), json_array_get(transitions, i), error))
            return itg_fail_in(error, "transition %zu", i + 1);
    }
    return true;
}

static bool read_machine(itg_state_machine *machine, itg_error *error) {
    const json_t *parameters, *layers;
    if (!itg_member_object(machine->file, "parameters", &parameters, error) ||
        !itg_member_list(machine->file, "layers", &layers, error))
        return false;
    if (!read_parameters(machine, parameters, error))
        return itg_fail_in(error, "parameters");
    if (json_array_size(layers) > ITG_MACHINE_LAYERS)
        return itg_fail(error, "layers: there may be at most %d", ITG_MACHINE_LAYERS);

    for (size_t i = 0; i < json_array_size(layers); i++)
        if (!read_layer(machine, &machine->layers[machine->layer_count++], json_array_get(layers, i), error))
            return itg_fail_in(error, "layer %zu", i + 1);
    return true;
}

static void destroy(void *derived) {
    itg_state_machine *machine = derived;
    for (itg_machine_layer *layer = machine->layers; layer < machine->layers + machine->layer_count; layer++) {
        itg_each (state, &layer->states)
            itg_array_free(&state->points);
        itg_each (transition, &layer->transitions) {
            itg_array_free(&transition->from);
            itg_array_free(&transition->conditions);
        }
        itg_array_free(&layer->states);
        itg_array_free(&layer->transitions);
        itg_array_free(&layer->mask);
    }
    json_decref(machine->file);
    itg_free(machine);
}

static void *make(itg_bytes bytes, itg_error *error) {
    itg_state_machine *machine = itg_new(itg_state_machine);
    machine->file = itg_asset_parse(bytes, ITG_MACHINE_FORMAT, error);
    if (machine->file && read_machine(machine, error))
        return machine;
    destroy(machine);
    return NULL;
}

const itg_state_machine *itg_state_machine_from(itg_store *store, itg_blob version, const char *path,
                                                itg_error *error) {
    static const itg_derivation as_machine = {make, destroy};
    return itg_derive_file(store, version, &as_machine, path, error);
}

void itg_print_state_machine(itg_buffer *out, const json_t *file) {
    itg_json_print_file(out, file, 4);
}
