#include "core/input/monkey.h"

/* In ticks. Directions are held long enough to get somewhere; buttons range from a tap to a full jump. */
enum { LONGEST_STEER = 120, LONGEST_PRESS = 40 };

itg_monkey itg_monkey_new(uint64_t seed) {
    return (itg_monkey){.random = {seed}};
}

static float random_axis(itg_random *random) {
    static const float choices[] = {-1, -1, -1, -0.4f, 0, 0.4f, 1, 1, 1};
    return choices[itg_random_below(random, ITG_COUNT(choices))];
}

static void change_action(itg_monkey *monkey, int action, bool axis) {
    float *value = &monkey->held.actions[action];
    *value = axis ? random_axis(&monkey->random) : *value == 0 ? 1 : 0;
    monkey->ticks_left[action] = itg_random_below(&monkey->random, axis ? LONGEST_STEER : LONGEST_PRESS);
}

static void move_pointer(itg_monkey *monkey, itg_vec2 screen) {
    itg_vec2 remaining = itg_sub2(monkey->aim, monkey->held.pointer);
    monkey->held.pointer = itg_add2(monkey->held.pointer, itg_scale2(remaining, 0.2f));
    if (itg_length2(remaining) > 1)
        return;

    monkey->aim.x = itg_random_range(&monkey->random, 0, screen.x);
    monkey->aim.y = itg_random_range(&monkey->random, 0, screen.y);
}

itg_player_input itg_monkey_next(itg_monkey *monkey, const itg_bindings *bindings, itg_vec2 screen) {
    for (int action = 0; action < bindings->count; action++)
        if (monkey->ticks_left[action]-- == 0)
            change_action(monkey, action, itg_binding_is_axis(&bindings->actions[action]));

    move_pointer(monkey, screen);
    return monkey->held;
}
