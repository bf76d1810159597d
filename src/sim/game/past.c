/* Turning time back as part of a game. History goes on forwards meanwhile: the World's tick falls behind its clock. */
#include "sim/game/state.h"

typedef struct {
    itg_link link;
    json_t *description;
    itg_blob behaviour;
} survivor;

typedef ITG_ARRAY(survivor) survivor_list;

void itg_open_past(itg_game *game) {
    itg_set_count(&game->turning, 1);
    itg_world_track(game->world, "stretches of time", &game->stretches);
    itg_world_track(game->world, "turning back", &game->turning);
    itg_world_track(game->world, "survivors", &game->survivors);
}

void itg_free_past(itg_game *game) {
    itg_array_free(&game->stretches);
    itg_array_free(&game->turning);
    itg_array_free(&game->survivors);
}

/* When the World, on its way to the present, was at one of its own ticks. */
static int64_t on_the_clock(const itg_game *game, int64_t world_tick) {
    for (int i = game->stretches.count - 1; i >= 0; i--)
        if (game->stretches.items[i].from <= world_tick)
            return world_tick + game->stretches.items[i].ahead;
    return world_tick;
}

int64_t itg_game_now(const itg_game *game) {
    return on_the_clock(game, itg_world_tick(game->world));
}

static int64_t floor_of(const itg_game *game) {
    const itg_turning *turning = game->turning.items;
    int64_t reached = itg_world_tick(game->world) - turning->reach;
    return reached > turning->floor ? reached : turning->floor;
}

int64_t itg_past_needed(const itg_game *game) {
    return on_the_clock(game, floor_of(game));
}

/* ---- What a game calls ---- */

void itg_keep_past(itg_world *world, int64_t ticks) {
    itg_game *game = itg_service(world, "game");
    if (!game)
        return;
    game->turning.items->floor = floor_of(game);
    game->turning.items->reach = ticks > 0 ? ticks : 0;
    itg_world_touch(world);
}

int64_t itg_past_ticks(const itg_world *world) {
    const itg_game *game = itg_service(world, "game");
    return game ? itg_world_tick(world) - floor_of(game) : 0;
}

void itg_turn_back(itg_world *world, int64_t ticks, const itg_node *survivors, int count) {
    itg_game *game = itg_service(world, "game");
    if (!game)
        return;

    int64_t most = itg_past_ticks(world);
    game->turning.items->floor = floor_of(game);
    game->turning.items->wanted = itg_world_tick(world) - (ticks < 0 ? 0 : ticks < most ? ticks : most) + 1;
    for (int i = 0; i < count; i++)
        itg_push(&game->survivors, survivors[i]);
    itg_world_touch(world);
}

void itg_set_history_budget(itg_world *world, size_t bytes) {
    itg_game *game = itg_service(world, "game");
    if (game)
        game->budget = bytes;
}

/* ---- Doing it ---- */

static survivor_list set_survivors_aside(itg_game *game) {
    itg_world *world = game->world;
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    survivor_list aside = {0};
    itg_each (top, &game->survivors)
        for (itg_node node = *top; itg_alive(world, node); node = itg_next_below(world, node, *top))
            itg_push(&aside, (survivor){itg_link_to(world, node), itg_describe(world, node),
                                        keeper ? keeper->keep(world, node) : 0});
    return aside;
}

static void bring_back(itg_world *world, const survivor *kept) {
    const itg_behaviour_keeper *keeper = itg_service(world, "behaviours");
    itg_node node = itg_follow(world, kept->link);
    if (!node.slot)
        return;

    json_t *then = itg_describe(world, node);
    itg_apply_difference(world, node, then, kept->description);
    json_decref(then);
    if (kept->behaviour)
        keeper->resume(world, node, kept->behaviour);
}

static void start_stretch(itg_game *game, itg_turning turning, int64_t clock) {
    int64_t tick = itg_world_tick(game->world);
    itg_push(&game->stretches, (itg_stretch){tick, clock - tick});
    while (game->stretches.count > 1 && game->stretches.items[1].from <= turning.floor)
        itg_remove(&game->stretches, 0);
    *game->turning.items = (itg_turning){turning.reach, turning.floor};
    game->survivors.count = 0;
}

bool itg_finish_turning(itg_game *game, itg_error *error) {
    itg_turning turning = *game->turning.items;
    if (turning.wanted == 0)
        return true;

    int64_t clock = itg_game_now(game), target = on_the_clock(game, turning.wanted - 1);
    if (target < itg_game_first_tick(game))
        return itg_fail(error, "the game cannot be turned back to tick %lld, which history no longer holds",
                        (long long)target);

    int position = game->stage.source.position;
    itg_input input = game->input;
    survivor_list aside = set_survivors_aside(game);
    bool turned = itg_world_take_failure(game->world, error) && itg_repeat_to(game, target, error);
    if (turned) {
        start_stretch(game, turning, clock);
        itg_read_patches(game, position, NULL);
        game->input = input;
        itg_world_hold_input(game->world, &input);
    }
    itg_each (kept, &aside) {
        if (turned)
            bring_back(game->world, kept);
        json_decref(kept->description);
    }
    itg_array_free(&aside);

    /* A snapshot follows, so no seek ever has to turn back in the middle of repeating ticks. */
    itg_world_take_touched(game->world);
    game->touched = true;
    return turned && itg_world_take_failure(game->world, error);
}
