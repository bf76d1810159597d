/* Going over one game's history in another, which leaves the first alone. */
#include "sim/game/state.h"

typedef struct {
    const itg_game *game, *scout;
} retracing;

static bool answer_as_before(void *context, const char *name, itg_buffer *out) {
    const retracing *both = context;
    itg_blob answer = itg_fact_on_record(both->game, itg_game_now(both->scout), name);
    itg_bytes bytes = itg_store_get(itg_world_store(both->game->world), answer == ITG_MISSING ? 0 : answer);
    itg_append(out, bytes.data, bytes.size);
    return answer != ITG_MISSING;
}

bool itg_game_retrace(itg_game *scout, itg_game *game, int64_t from, void (*visit)(itg_world *world, void *context),
                      void *context, itg_error *error) {
    itg_notice_outside_writes(game);
    if ((game->touched || itg_history_newest(game->history) < 0) && !itg_keep_snapshot(game, error))
        return false;

    int64_t end = itg_game_now(game), first = itg_game_first_tick(game);
    from = from < first ? first : from > end ? end : from;
    const itg_moment *start = itg_history_recall(game->history, from);
    itg_fact_source own = itg_game_set_facts(scout, (itg_fact_source){answer_as_before, &(retracing){game, scout}});
    itg_forget_history(scout, end);

    int64_t tick = start->tick;
    bool ok = itg_restore_moment(scout, start, error);
    while (ok) {
        itg_read_patches(scout, itg_history_position(game->history, tick), NULL);
        if (tick >= from)
            visit(scout->world, context);
        if (tick++ == end)
            break;
        ok = itg_history_is_essential(game->history, tick)
                 ? itg_restore_moment(scout, itg_history_recall(game->history, tick), error)
                 : itg_step_game(scout, itg_game_input(game, tick - 1), error);
    }
    itg_world_outbox(scout->world)->count = 0;
    itg_game_set_facts(scout, own);
    return ok;
}
