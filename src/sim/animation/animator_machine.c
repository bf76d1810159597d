/* An animator's state machine: its parameters and its transitions. */
#include "core/base/text.h"
#include "sim/animation/playing.h"

_Static_assert(ITG_MAX_ANIMATOR_LAYERS - ITG_MACHINE_LAYERS >= 0 &&
                   ITG_MAX_ANIMATOR_PARAMETERS - ITG_MACHINE_PARAMETERS >= 0,
               "an animator has room for any machine");

bool itg_performer_of(const itg_world *world, itg_node node, itg_performer *performer, itg_error *error) {
    static const itg_state_machine none;
    performer->world = (itg_world *)world;
    performer->node = node;
    performer->animator = itg_get(world, node, &itg_animator_type);
    performer->machine = &none;
    performer->part_count = 0;
    if (!performer->animator)
        return itg_fail(error, "'%s' has no animator", itg_node_name(world, node));
    if (!performer->animator->machine)
        return true;

    const char *path = itg_text(world, performer->animator->machine);
    const itg_state_machine *machine =
        itg_state_machine_from(itg_world_store(world), itg_world_file(world, path, NULL), path, error);
    performer->machine = machine ? machine : &none;
    return machine != NULL;
}

void itg_complain(const itg_world *world, itg_node node, const char *component, const itg_error *error) {
    itg_log_once(itg_world_log(world), ITG_PROBLEM, "the %s of '%s': %s", component, itg_node_name(world, node),
                 error->message);
}

/* ---- Parameters. They are kept by name, so that they outlast a change to the machine's file. ---- */

static int slot_of(const itg_animator *animator, uint32_t name) {
    for (int i = 0; i < ITG_MAX_ANIMATOR_PARAMETERS; i++)
        if (animator->parameter_keys[i] == name)
            return i;
    return -1;
}

static float parameter_now(const itg_performer *performer, int index) {
    const itg_machine_parameter *parameter = &performer->machine->parameters[index];
    int slot = slot_of(performer->animator, parameter->key);
    return slot < 0 ? parameter->start : performer->animator->parameters[slot];
}

static bool is_declared(const itg_state_machine *machine, uint32_t name) {
    for (int i = 0; i < machine->parameter_count; i++)
        if (machine->parameters[i].key == name)
            return true;
    return false;
}

static void set_parameter(itg_performer *performer, int index, float value) {
    itg_animator *animator = performer->animator;
    uint32_t name = performer->machine->parameters[index].key;
    int slot = slot_of(animator, name);
    for (int i = 0; slot < 0; i++)
        if (!is_declared(performer->machine, animator->parameter_keys[i]))
            slot = i;
    animator->parameter_keys[slot] = name;
    animator->parameters[slot] = value;
}

float itg_amount_now(const itg_performer *performer, itg_amount amount) {
    return amount.parameter < 0 ? amount.number : parameter_now(performer, amount.parameter);
}

static int find_parameter(const itg_world *world, itg_node node, const char *name, itg_performer *performer,
                          itg_error *error) {
    if (!itg_performer_of(world, node, performer, error))
        return -1;
    if (performer->animator->machine)
        return itg_machine_parameter_named(performer->machine, name, error);
    itg_error_set(error, "there is no parameter '%s', as the animator has no machine", name);
    return -1;
}

bool itg_animator_set(itg_world *world, itg_node node, const char *parameter, float value, itg_error *error) {
    itg_performer performer;
    int index = find_parameter(world, node, parameter, &performer, error);
    if (index < 0)
        return false;
    if (!isfinite(value))
        return itg_fail(error, "%s: must be a finite number", parameter);

    set_parameter(&performer, index, value);
    itg_world_touch(world);
    return true;
}

bool itg_animator_get(const itg_world *world, itg_node node, const char *parameter, float *value, itg_error *error) {
    itg_performer performer;
    int index = find_parameter(world, node, parameter, &performer, error);
    if (index >= 0)
        *value = parameter_now(&performer, index);
    return index >= 0;
}

bool itg_animator_is_flag(const itg_world *world, itg_node node, const char *parameter) {
    itg_performer performer;
    int index = find_parameter(world, node, parameter, &performer, NULL);
    return index >= 0 && (performer.machine->parameters[index].flag || performer.machine->parameters[index].trigger);
}

int itg_animator_layer(const itg_world *world, itg_node node, const char *name, itg_error *error) {
    itg_performer performer;
    if (!itg_performer_of(world, node, &performer, error))
        return -1;

    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < performer.machine->layer_count; i++) {
        if (strcmp(performer.machine->layers[i].name, name) == 0)
            return i;
        itg_suggest(&suggestion, performer.machine->layers[i].name);
    }
    itg_error_set(error, "there is no layer '%s'%s", name, suggestion.hint);
    return -1;
}

/* ---- States ---- */

const itg_machine_state *itg_state_named(const itg_performer *performer, int layer, itg_blob name) {
    itg_each (state, &performer->machine->layers[layer].states)
        if (state->key == name)
            return state;
    return NULL;
}

/* Its state was taken out of the machine while it played. */
static bool is_stranded(const itg_performer *performer, int layer) {
    itg_blob name = performer->animator->layers[layer].plays[0].name;
    const char *path;
    return name && !itg_state_named(performer, layer, name) &&
           !itg_clip_named(performer, itg_text(performer->world, name), &path, NULL);
}

void itg_start_layers(itg_performer *performer) {
    itg_animator *animator = performer->animator;
    if (!animator->layers[0].plays[0].used && animator->clip)
        itg_begin_play(performer, animator->clip, (itg_play_options){0});

    for (int i = 0; i < performer->machine->layer_count; i++) {
        const itg_machine_layer *layer = &performer->machine->layers[i];
        if (!animator->layers[i].plays[0].used || is_stranded(performer, i))
            itg_begin_play(performer, itg_intern(performer->world, layer->states.items[layer->start].name),
                           (itg_play_options){.layer = i});
    }
}

static bool leaves(const itg_transition *transition, int state) {
    itg_each (from, &transition->from)
        if (*from == state)
            return true;
    return transition->from.count == 0 && transition->to != state;
}

static bool holds(const itg_performer *performer, const itg_transition *transition) {
    itg_each (condition, &transition->conditions) {
        float value = parameter_now(performer, condition->parameter);
        if (!(value < condition->value   ? condition->below
              : value > condition->value ? condition->above
                                         : condition->equal))
            return false;
    }
    return true;
}

static void take_transition(itg_performer *performer, int index) {
    const itg_machine_layer *layer = &performer->machine->layers[index];
    const itg_play *play = &performer->animator->layers[index].plays[0];
    const itg_machine_state *state = itg_state_named(performer, index, play->name);
    bool backwards =
        performer->animator->speed * play->speed * (state ? itg_amount_now(performer, state->speed) : 1) < 0;
    double through = backwards ? 1 - play->phase : play->phase;

    itg_each (transition, &layer->transitions) {
        bool due = transition->after == 0 || play->finished || through >= transition->after;
        if (due && leaves(transition, state ? (int)(state - layer->states.items) : -1) &&
            holds(performer, transition)) {
            float fade = transition->fade < 0 ? performer->animator->fade : transition->fade;
            itg_begin_play(performer, itg_intern(performer->world, layer->states.items[transition->to].name),
                           (itg_play_options){.layer = index, .fade = fade});
            return;
        }
    }
}

void itg_take_transitions(itg_performer *performer) {
    const itg_state_machine *machine = performer->machine;
    for (int i = 0; i < machine->layer_count; i++)
        take_transition(performer, i);
    for (int i = 0; i < machine->parameter_count; i++)
        if (machine->parameters[i].trigger)
            set_parameter(performer, i, 0);
}
