#include "tools/editor/time/trail.h"

#include "sim/places/entity.h"

#define TELEPORT 3.0f /* metres in a tick */

typedef struct {
    itg_trail_points *points;
    itg_id subject;
    itg_blob level;
    bool present; /* at the last visit */
} tracer;

itg_node itg_trail_subject(const itg_world *world, itg_id subject) {
    itg_node players[ITG_MAX_PLAYERS];
    if (subject)
        return itg_node_with_id(world, subject);
    return itg_players(world, players) > 0 ? players[0] : ITG_NO_NODE;
}

static void visit(itg_world *world, void *context) {
    tracer *self = context;
    itg_node node = itg_trail_subject(world, self->subject);
    bool present = node.slot && itg_name(itg_world_level(world)) == self->level;
    if (present) {
        itg_vec3 position = itg_world_position(world, node);
        bool joined = self->present && itg_length(itg_sub(position, itg_last(self->points).position)) < TELEPORT;
        itg_push(self->points, (itg_trail_point){position, joined});
    }
    self->present = present;
    itg_world_outbox(world)->count = 0;
}

static bool need_scout(itg_trail *trail, const itg_engine *engine) {
    itg_game_def def = {.level = itg_world_level(engine->world), .parameters = itg_world_parameters(engine->world)};
    if (!trail->scout && *def.level)
        trail->scout = itg_game_new(engine->document, def, NULL);
    return trail->scout != NULL;
}

void itg_trace_past(itg_trail *trail, itg_engine *engine, itg_id subject, int ticks) {
    tracer self = {&trail->past, subject, itg_name(itg_world_level(engine->world))};
    int64_t now = itg_game_now(engine->game), first = itg_game_first_tick(engine->game);
    trail->past.count = 0;
    if (now > first && need_scout(trail, engine))
        itg_game_retrace(trail->scout, engine->game, now - ticks > first ? now - ticks : first, visit, &self,
                         &(itg_error){""});
}

void itg_trace_future(itg_trail *trail, itg_engine *engine, itg_id subject, int ticks) {
    tracer self = {&trail->future, subject, itg_name(itg_world_level(engine->world))};
    trail->future.count = trail->recorded = 0;
    trail->fails = false;
    itg_snapshot *present = need_scout(trail, engine) ? itg_game_snapshot(engine->game, NULL) : NULL;
    if (!present)
        return;

    bool going = itg_game_restore(trail->scout, present, &trail->error);
    itg_snapshot_free(present);
    itg_world *world = itg_game_world(trail->scout);
    visit(world, &self);
    for (int64_t tick = itg_game_now(engine->game); going && ticks-- > 0; tick++) {
        const itg_input *input = itg_game_input(engine->game, tick);
        going = itg_game_tick(trail->scout, input, &trail->error);
        visit(world, &self);
        trail->recorded = input ? trail->future.count : trail->recorded;
    }
    trail->fails = !going;
}

void itg_trail_free(itg_trail *trail) {
    if (trail->scout)
        itg_game_free(trail->scout);
    itg_array_free(&trail->past);
    itg_array_free(&trail->future);
}
