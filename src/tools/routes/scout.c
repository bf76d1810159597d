/* A scout's game, and getting it to a stand. */
#include "tools/routes/scout.h"

enum { KEPT_SNAPSHOTS = 1024 };

itg_engine *itg_routes_open(const itg_routes_def *def, itg_error *error) {
    return itg_engine_open((itg_engine_def){.folder = def->folder, .registry = def->registry()}, error);
}

itg_scout *itg_scout_new(itg_search *search, int number, itg_error *error) {
    itg_engine *engine = itg_routes_open(&search->def, error);
    itg_snapshot *start = engine ? itg_game_snapshot(engine->game, error) : NULL;
    if (!start) {
        if (engine)
            itg_engine_close(engine);
        return NULL;
    }

    itg_scout *scout = itg_new(itg_scout);
    *scout = (itg_scout){search, number, engine, start};
    scout->traces = itg_new_array(itg_trace, search->repertoire.entries.count + 1);
    return scout;
}

void itg_scout_free(itg_scout *scout) {
    itg_each (state, &scout->kept)
        itg_snapshot_free(state->snapshot);
    itg_array_free(&scout->kept);
    itg_array_free(&scout->forks);
    itg_map_free(&scout->found);
    itg_snapshot_free(scout->start);
    itg_engine_close(scout->engine);
    itg_free(scout->traces);
    itg_free(scout);
}

bool itg_scout_tick(itg_scout *scout, const itg_move *move, int tick, itg_error *error) {
    itg_input input = itg_move_input(move, tick);
    bool going = itg_game_tick(scout->engine->game, &input, error);
    itg_outbox *outbox = itg_world_outbox(scout->engine->world);
    itg_each (message, outbox)
        going &= message->name != itg_name("quit");
    outbox->count = 0;
    return going;
}

static itg_kept_state *find_kept(itg_scout *scout, uint64_t path) {
    itg_each (state, &scout->kept) {
        if (state->path == path) {
            state->used = ++scout->clock;
            return state;
        }
    }
    return NULL;
}

void itg_scout_keep(itg_scout *scout, uint64_t path) {
    itg_snapshot *snapshot = itg_game_snapshot(scout->engine->game, NULL);
    if (!snapshot)
        return;

    if (scout->kept.count == KEPT_SNAPSHOTS) {
        int stalest = 0;
        for (int i = 1; i < scout->kept.count; i++)
            stalest = scout->kept.items[i].used < scout->kept.items[stalest].used ? i : stalest;
        itg_snapshot_free(scout->kept.items[stalest].snapshot);
        itg_remove(&scout->kept, stalest);
    }
    itg_push(&scout->kept, (itg_kept_state){path, snapshot, .used = ++scout->clock});
}

void itg_scout_go_to(itg_scout *scout, int index) {
    const itg_stand *stands = scout->search->stands.items;
    itg_stand_list way = {0};
    const itg_kept_state *state = NULL;
    for (; index > 0 && !(state = find_kept(scout, stands[index].path)); index = stands[index].parent)
        itg_push(&way, index);

    itg_game_restore(scout->engine->game, state ? state->snapshot : scout->start, NULL);
    for (int i = way.count - 1; i >= 0; i--) {
        const itg_stand *stand = &stands[way.items[i]];
        for (int tick = 0; tick < stand->ticks; tick++)
            itg_scout_tick(scout, &stand->move, tick, &(itg_error){""});
        if (i % 8 == 0)
            itg_scout_keep(scout, stand->path);
    }
    itg_array_free(&way);
}
