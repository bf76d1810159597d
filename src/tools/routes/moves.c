#include "tools/routes/moves.h"

#include "core/assets/store.h"
#include "core/input/bindings.h"

/* In ticks. A button is never down in a move's first tick, so that its press is a new one. */
enum { HELD = 240, LONG_PRESS = 60, NEAR_THE_TOP = 24, RELEASE = 2, LATE = 20 };

itg_input itg_move_input(const itg_move *move, int tick) {
    itg_input input = {0};
    itg_press reading = move->reading;
    if (reading.value && tick >= reading.from) {
        input.players[0].actions[reading.action] = tick < reading.until && (tick - reading.from) / RELEASE % 2 == 1;
        return input;
    }

    for (const itg_press *press = move->presses; press < move->presses + ITG_MAX_PRESSES; press++)
        if (press->value && tick >= press->from && tick < press->until)
            input.players[0].actions[press->action] = press->value;
    return input;
}

bool itg_move_begins_as(const itg_move *move, const itg_move *other, int ticks) {
    bool alike = move->least >= other->least && move->patience >= other->patience;
    for (int tick = 0; alike && tick < ticks; tick++) {
        itg_input own = itg_move_input(move, tick), its = itg_move_input(other, tick);
        for (int action = 0; action < ITG_MAX_ACTIONS; action++)
            alike &= own.players[0].actions[action] == its.players[0].actions[action];
    }
    return alike;
}

itg_move itg_move_delayed(itg_move move, int ticks) {
    for (itg_press *press = move.presses; press < move.presses + ITG_MAX_PRESSES; press++) {
        press->from = (int16_t)(press->from + (press > move.presses ? ticks : 0));
        press->until = (int16_t)(press->until + ticks);
    }
    move.least = (int16_t)(move.least + ticks);
    return move;
}

static itg_move with(itg_move move, int action, int value, int from, int until) {
    for (itg_press *press = move.presses; action >= 0 && press < move.presses + ITG_MAX_PRESSES; press++) {
        if (!press->value) {
            *press = (itg_press){(int16_t)action, (int16_t)value, (int16_t)from, (int16_t)until};
            move.least = (int16_t)itg_maxi(move.least, from + 3);
            break;
        }
    }
    return move;
}

static int add(itg_repertoire *self, itg_repertoire_entry entry) {
    itg_push(&self->entries, entry);
    return self->entries.count - 1;
}

/* A second press near the top of a leap, and a third: double jumps, dashes and glides. */
static void add_combinations(itg_repertoire *self, itg_move walking, int first, int leap) {
    int walk = self->entries.items[leap].walk, again = NEAR_THE_TOP + RELEASE;
    itg_move held = self->entries.items[leap].move;
    itg_move twice = with(with(walking, first, 1, 1, NEAR_THE_TOP), first, 1, again, again + LONG_PRESS);
    int doubled = add(self, (itg_repertoire_entry){twice, ITG_IF_ROSE, leap, walk, true, true, true, 2 * again});
    itg_each (second, &self->buttons) {
        if (*second == first)
            continue;
        add(self,
            (itg_repertoire_entry){with(held, *second, 1, again, HELD), ITG_IF_ROSE, leap, walk, true, true, true});
        add(self, (itg_repertoire_entry){with(twice, *second, 1, 2 * again, HELD), ITG_IF_TOLD_AT_EDGE, doubled, walk,
                                         true, true});
    }
}

static void add_button_moves(itg_repertoire *self, int walk, int button, bool sideways) {
    itg_move walking = self->entries.items[walk].move, hammering;
    walking.presses[0].until = HELD;
    walking.least = 8;
    itg_move leaping = with(walking, button, 1, 1, LONG_PRESS);
    itg_occasion occasion = sideways ? ITG_ANYWHERE : ITG_IF_TRAVELLED;
    int leap = add(self, (itg_repertoire_entry){leaping, occasion, walk, walk, true, .fork = NEAR_THE_TOP});

    static const int16_t steering[] = {HELD, 26, 12};
    for (int i = 0; i < ITG_COUNT(steering); i++) {
        itg_move shorter = leaping;
        shorter.presses[0].until = steering[i];
        add(self, (itg_repertoire_entry){shorter, ITG_IF_ROSE_AT_EDGE, leap, walk, false, true,
                                         .fork = i == 0 ? NEAR_THE_TOP : 0});
    }
    add_combinations(self, walking, button, leap);

    hammering = walking;
    for (int i = 0; i < 4; i++)
        hammering = with(hammering, button, 1, 1 + 16 * i, 15 + 16 * i);
    hammering.patience = 70;
    if (sideways)
        add(self, (itg_repertoire_entry){hammering, ITG_IF_BLOCKED, walk, walk});
}

/* Pressed on the spot; and held, let go and steered late, which gets round a ledge and suits a jump that is charged. */
static void add_standing_moves(itg_repertoire *self, int button) {
    itg_move standing = with((itg_move){.least = 12, .patience = 12}, button, 1, 1, 30);
    add(self, (itg_repertoire_entry){standing, ITG_ANYWHERE, -1, -1, true, .sparse = true, .fork = LATE});
    standing.least = 36;
    for (int side = -1; side <= 1; side += 2) {
        add(self, (itg_repertoire_entry){with(standing, self->axes[0], side, LATE, 36), ITG_ANYWHERE, -1, -1, true,
                                         .sparse = true});
    }
}

static void find_actions(itg_repertoire *self, const itg_world *world) {
    itg_bindings bindings;
    const json_t *actions =
        itg_store_derive(itg_world_store(world), itg_world_settings(world)->actions, &itg_as_json, NULL);
    itg_bindings_read(&bindings, actions, NULL, "");
    self->accept = itg_action_find(world, "menu_accept", NULL);
    self->axes[0] = itg_action_find(world, "move_x", NULL);
    self->axes[1] = itg_action_find(world, "move_y", NULL);
    for (int action = 0; action < bindings.count; action++) {
        if (action == self->axes[0] || action == self->axes[1])
            continue;
        if (itg_binding_is_for_menus(&bindings.actions[action]) || action == itg_action_find(world, "map", NULL))
            continue; /* they get nobody anywhere, and a hero that waits for a map would seem to be stuck */
        if (!itg_binding_is_axis(&bindings.actions[action]))
            itg_push(&self->buttons, action);
        else if ((self->axes[0] < 0 || self->axes[1] < 0) && action != itg_action_find(world, "look_x", NULL) &&
                 action != itg_action_find(world, "look_y", NULL))
            self->axes[self->axes[0] >= 0] = action;
    }
}

itg_repertoire itg_repertoire_for(const itg_world *world) {
    itg_repertoire self = {0};
    find_actions(&self, world);
    add(&self, (itg_repertoire_entry){{.least = 1, .patience = 420}, ITG_IF_PLATFORM_NEAR, -1, -1});

    for (int way = 0; way < 4; way++) {
        bool sideways = way < 2;
        int axis = self.axes[!sideways], side = way % 2 ? -1 : 1, walk = self.entries.count;
        if (axis < 0)
            continue;

        /* Down is always tried, since nothing shows which floors can be dropped through. */
        itg_move walking = with((itg_move){.patience = 5}, axis, side, sideways ? 0 : 1, sideways ? HELD : 30);
        add(&self, (itg_repertoire_entry){walking, ITG_ANYWHERE, -1, walk, way == 2});
    }
    for (int walk = 1, end = self.entries.count; walk < end; walk++)
        itg_each (button, &self.buttons)
            add_button_moves(&self, walk, *button, self.entries.items[walk].move.presses[0].action == self.axes[0]);
    itg_each (button, &self.buttons)
        add_standing_moves(&self, *button);
    return self;
}

void itg_repertoire_free(itg_repertoire *repertoire) {
    itg_array_free(&repertoire->entries);
    itg_array_free(&repertoire->buttons);
}

static int between(itg_random *random, int least, int most) {
    return least + itg_random_below(random, most - least + 1);
}

static bool one_in(itg_random *random, int count) {
    return itg_random_below(random, count) == 0;
}

itg_move itg_random_move(const itg_repertoire *repertoire, itg_random *random) {
    itg_move move = {.patience = 12};
    int side = one_in(random, 2) ? 1 : -1, tick = one_in(random, 8) ? between(random, 20, 200) : 0;
    if (one_in(random, 3)) {
        int run_up = between(random, 4, 24);
        move = with(move, repertoire->axes[0], -side, tick, tick + run_up);
        tick += run_up;
    }

    int steering = tick + (one_in(random, 3) ? between(random, 0, 40) : 0);
    int length = one_in(random, 2) ? HELD : between(random, 4, 60);
    move = with(move, repertoire->axes[0], side, steering, steering + length);
    if (one_in(random, 4)) {
        int way = one_in(random, 2) ? 1 : -1;
        move = with(move, repertoire->axes[1], way, tick + 1, tick + between(random, 4, 90));
    }

    tick += between(random, 1, 20);
    for (int left = between(random, 1, 3); left > 0 && repertoire->buttons.count > 0; left--) {
        int button = repertoire->buttons.items[itg_random_below(random, repertoire->buttons.count)];
        int held = one_in(random, 4) ? between(random, 2, 16) : between(random, 18, left > 1 ? 36 : 70);
        move = with(move, button, 1, tick, tick + held);
        tick += held + RELEASE;
    }
    return move;
}
