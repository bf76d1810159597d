/* The tick, and going back and forth in history. */
#include "sim/game/saves_state.h"
#include "sim/game/state.h"

enum { TICKS_BETWEEN_SNAPSHOTS = 60, FIRST_BUDGET = 256 << 20 };

itg_game *itg_game_new(const itg_document *document, itg_game_def def, itg_error *error) {
    itg_game *game = itg_new(itg_game);
    itg_world *world = game->world = itg_world_new(itg_document_registry(document), itg_document_library(document));
    game->history = itg_history_new(itg_world_store(world));
    game->budget = FIRST_BUDGET;
    game->journal_seen = game->first_position = itg_document_journal(document)->count;
    game->first_level = def.level ? itg_intern(world, def.level) : 0;
    game->census_interval = def.census_interval;
    game->root.mark = itg_mark_record;
    itg_store_add_root(itg_world_store(world), &game->root);
    itg_provide(world, "game", game);
    itg_open_past(game);
    itg_world_set_parameters(world, def.parameters);

    bool ok = itg_stage_open(&game->stage, document, world, error);
    const itg_settings *settings = itg_world_settings(world);
    const char *start = settings->start ? itg_text(world, settings->start) : ITG_FIRST_LEVEL;
    itg_world_seed(world, (uint64_t)settings->seed);
    if (ok && (def.bare || itg_stage_load_level(&game->stage, def.level ? def.level : start, error))) {
        itg_world_take_touched(world);
        return game;
    }
    itg_game_free(game);
    return NULL;
}

void itg_game_free(itg_game *game) {
    itg_history_free(game->history);
    itg_stage_close(&game->stage);
    itg_store_remove_root(itg_world_store(game->world), &game->root);
    itg_world_free(game->world);
    itg_free_record(game);
    itg_free_past(game);
    itg_array_free(&game->moment.sections);
    itg_free(game);
}

itg_world *itg_game_world(const itg_game *game) {
    return game->world;
}

int64_t itg_game_first_tick(const itg_game *game) {
    return itg_history_oldest(game->history) < 0 ? itg_game_now(game) : itg_history_oldest(game->history);
}
int64_t itg_game_last_tick(const itg_game *game) {
    return game->last_tick;
}

size_t itg_game_history_bytes(const itg_game *game) {
    return itg_history_bytes(game->history) + itg_record_bytes(game);
}

void itg_fork_history(itg_game *game) {
    itg_history_fork(game->history, itg_game_now(game));
    itg_fork_record(game);
    game->last_tick = itg_game_now(game);
    game->unfinished = false;
}

void itg_notice_outside_writes(itg_game *game) {
    if (!itg_world_take_touched(game->world))
        return;

    game->touched = true;
    itg_fork_history(game);
    const itg_note *last = game->notes.count > 0 ? &itg_last(&game->notes) : NULL;
    if (!last || last->kind != ITG_REPLAY_OUTSIDE || last->tick != itg_game_now(game))
        itg_add_note(game, ITG_REPLAY_OUTSIDE, 0, "", 0);
}

/* What patches do can be done again from the journal, so it does not count as a write from outside. A hook that fails
 * meanwhile cannot be rolled back, as the edit must stand. */
void itg_read_patches(itg_game *game, int position, itg_log *log) {
    itg_error error;
    itg_stage_read_to(&game->stage, position);
    itg_world_take_touched(game->world);
    if (!itg_world_take_failure(game->world, &error))
        itg_log_add(log, ITG_PROBLEM, "%s", error.message);
}

void itg_catch_up(itg_game *game) {
    itg_notice_outside_writes(game);
    itg_fork_history(game);
    game->journal_seen = game->stage.source.journal->count;
    if (game->stage.source.position < game->journal_seen) {
        itg_read_patches(game, game->journal_seen, itg_world_log(game->world));
        itg_history_record_position(game->history, itg_game_now(game), game->journal_seen);
    }
}

void itg_game_read_journal(itg_game *game) {
    if (game->journal_seen < game->stage.source.journal->count)
        itg_catch_up(game);
}

bool itg_capture_moment(itg_game *game, itg_error *error) {
    game->moment.tick = itg_game_now(game);
    game->moment.journal_position = game->stage.source.position;
    game->moment.input = game->input;
    return itg_world_sections(game->world, &game->moment.sections, error);
}

bool itg_keep_snapshot(itg_game *game, itg_error *error) {
    if (!itg_capture_moment(game, error))
        return false;
    itg_history_keep(game->history, &game->moment, game->touched);
    size_t record = itg_record_bytes(game);
    itg_history_fit(game->history, game->budget > record ? game->budget - record : 0, itg_past_needed(game));
    game->touched = false;
    return true;
}

bool itg_restore_moment(itg_game *game, const itg_moment *moment, itg_error *error) {
    game->input = moment->input;
    game->touched = false;
    itg_source_move(&game->stage.source, moment->journal_position);
    bool ok = itg_world_restore(game->world, &moment->sections, error);
    itg_world_show_input(game->world, &game->input);
    return ok;
}

bool itg_step_game(itg_game *game, const itg_input *input, itg_error *error) {
    itg_world *world = game->world;
    game->input = *input;
    bool ok = itg_world_step(world, input, error);
    if (ok && itg_world_next_level(world))
        ok = itg_stage_load_level(&game->stage, itg_text(world, itg_world_next_level(world)), error);
    ok = ok && itg_finish_saving(&game->stage, error);
    itg_world_take_touched(world);
    return ok;
}

/* The repeated ticks' messages have been delivered already. */
bool itg_repeat_to(itg_game *game, int64_t tick, itg_error *error) {
    itg_outbox *outbox = itg_world_outbox(game->world);
    int messages = outbox->count;
    bool ok = itg_restore_moment(game, itg_history_recall(game->history, tick), error);
    game->repeating = true;
    while (ok) {
        itg_read_patches(game, itg_history_position(game->history, itg_game_now(game)), NULL);
        if (itg_game_now(game) == tick)
            break;
        ok = itg_step_game(game, itg_game_input(game, itg_game_now(game)), error);
    }
    game->repeating = false;
    outbox->count = messages;
    return ok;
}

/* Of a failed tick's messages only its prints go out, since they help to find the fault. */
static void roll_back(itg_game *game, int64_t tick, int first_message) {
    itg_outbox *outbox = itg_world_outbox(game->world);
    int kept = first_message;
    for (int i = first_message; i < outbox->count; i++)
        if (outbox->items[i].name == itg_name("print"))
            outbox->items[kept++] = outbox->items[i];
    outbox->count = kept;

    itg_error error;
    if (!itg_repeat_to(game, tick, &error))
        itg_log_add(itg_world_log(game->world), ITG_PROBLEM, "while rolling back: %s", error.message);
    /* What was asked for between ticks may be the fault, and would fail every later tick too. */
    if (game->turning.items->wanted) {
        game->turning.items->wanted = game->survivors.count = 0;
        itg_world_touch(game->world);
    }
    if (itg_world_next_level(game->world))
        itg_load_level(game->world, "");
    itg_cancel_saving(game->world);
}

static void sweep_if_due(const itg_game *game) {
    itg_store *store = itg_world_store(game->world);
    bool due = itg_store_wants_sweep(store);
#ifndef NDEBUG
    /* Early sweeps show up whatever holds a blob without keeping it. */
    due = due || (itg_game_now(game) & (itg_game_now(game) - 1)) == 0;
#endif
    if (due)
        itg_store_sweep(store);
}

static itg_input choose_input(itg_game *game, const itg_input *given) {
    const itg_input *recorded = given ? NULL : itg_game_input(game, itg_game_now(game));
    if (recorded)
        return *recorded;

    itg_input input = given ? *given : game->input;
    if (!given) {
        input.signals = 0;
        for (int player = 0; player < ITG_MAX_PLAYERS; player++)
            memset(input.players[player].text, 0, sizeof input.players[player].text);
    }
    itg_record_input(game, &input);
    return input;
}

bool itg_game_tick(itg_game *game, const itg_input *input, itg_error *error) {
    if (itg_world_ticking(game->world))
        return itg_fail(error, "a tick cannot start inside another");

    itg_catch_up(game);
    int64_t tick = itg_game_now(game), newest = itg_history_newest(game->history);
    if ((game->touched || newest < 0 || tick - newest >= TICKS_BETWEEN_SNAPSHOTS) && !itg_keep_snapshot(game, error))
        return false;

    bool is_new = input || !itg_game_input(game, tick);
    itg_input chosen = choose_input(game, input);
    int first_message = itg_world_outbox(game->world)->count;
    itg_note_actions(game);
    game->unfinished = true;
    game->unfinished_input = chosen;
    if (!itg_step_game(game, &chosen, error) || !itg_finish_turning(game, error)) {
        if (is_new)
            itg_inputs_drop(&game->inputs, tick);
        roll_back(game, tick, first_message);
        return false;
    }
    game->unfinished = false;
    game->last_tick = itg_game_now(game);
    itg_witness_tick(game);
    sweep_if_due(game);
    return true;
}

bool itg_game_seek(itg_game *game, int64_t tick, itg_error *error) {
    itg_notice_outside_writes(game);
    if (tick < itg_game_first_tick(game) || tick > game->last_tick)
        return itg_fail(error, "cannot go to tick %lld: history holds ticks %lld to %lld", (long long)tick,
                        (long long)itg_game_first_tick(game), (long long)game->last_tick);
    if (tick == itg_game_now(game))
        return true;
    return (!game->touched || itg_keep_snapshot(game, error)) && itg_repeat_to(game, tick, error);
}

bool itg_game_finish(itg_game *game, itg_error *error) {
    itg_send(game->world, (itg_event){.name = itg_intern(game->world, "exiting")});
    itg_world_enter_level(game->world, 0);
    return itg_world_take_failure(game->world, error);
}
