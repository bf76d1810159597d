/* The tick's view of input. */
#include "core/base/text.h"
#include "core/scene/state.h"

int itg_action_find(const itg_world *world, const char *name, itg_error *error) {
    json_t *actions = (json_t *)itg_store_json(world->store, world->globals.settings.actions);
    int index = 0;
    for (void *each = json_object_iter(actions); each; each = json_object_iter_next(actions, each), index++)
        if (strcmp(json_object_iter_key(each), name) == 0)
            return index;

    itg_suggestion suggestion = {.wanted = name};
    for (void *each = json_object_iter(actions); each; each = json_object_iter_next(actions, each))
        itg_suggest(&suggestion, json_object_iter_key(each));
    itg_error_set(error, "game.json has no action '%s'%s", name, suggestion.hint);
    return -1;
}

static float value_in(const float table[ITG_MAX_PLAYERS][ITG_MAX_ACTIONS], int player, int action) {
    return player >= 1 && player <= ITG_MAX_PLAYERS && action >= 0 && action < ITG_MAX_ACTIONS
               ? table[player - 1][action]
               : 0;
}

static bool was_down(const itg_world *world, int player, int action) {
    return fabsf(value_in(world->globals.actions_before, player, action)) > 0.5f;
}

float itg_action_value(const itg_world *world, int player, int action) {
    return value_in(world->globals.actions, player, action);
}
bool itg_action_down(const itg_world *world, int player, int action) {
    return fabsf(itg_action_value(world, player, action)) > 0.5f;
}
bool itg_action_pressed(const itg_world *world, int player, int action) {
    return itg_action_down(world, player, action) && !was_down(world, player, action);
}
bool itg_action_released(const itg_world *world, int player, int action) {
    return !itg_action_down(world, player, action) && was_down(world, player, action);
}

const itg_input *itg_world_input(const itg_world *world) {
    return &world->input;
}

void itg_world_show_input(itg_world *world, const itg_input *input) {
    world->input = *input;
    if (!(input->view_size.x > 0 && input->view_size.y > 0))
        world->input.view_size = world->globals.settings.window;
}

void itg_world_hold_input(itg_world *world, const itg_input *input) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        memcpy(world->globals.actions[player], input->players[player].actions, sizeof world->globals.actions[player]);
    itg_world_show_input(world, input);
}
