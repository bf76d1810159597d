#include "sim/game/game.h"

#include "sim/game/history.h"
#include "sim/game/stage.h"

enum { TICKS_BETWEEN_SNAPSHOTS = 60 };

struct itg_game {
    itg_world *world;
    itg_stage stage;
    itg_history *history;
    itg_moment moment; /* scratch */
    itg_input input;   /* the last tick's, as it was given */
    int64_t last_tick;
    int journal_seen; /* its length when it was last read, which a seek does not take back */
    bool touched;     /* the World was written from outside since the last snapshot */
};

struct itg_snapshot {
    itg_store_root root;
    itg_store *store;
    itg_moment moment;
    size_t size;
    _Alignas(16) char bytes[];
};

static int64_t now(const itg_game *game) {
    return itg_world_tick(game->world);
}

itg_game *itg_game_new(const itg_document *document, itg_game_def def, itg_error *error) {
    itg_game *game = itg_new(itg_game);
    itg_world *world = game->world = itg_world_new(itg_document_registry(document), itg_document_library(document));
    game->history = itg_history_new(itg_world_store(world));
    game->journal_seen = itg_document_journal(document)->count;
    itg_world_set_parameters(world, def.parameters);

    bool ok = itg_stage_open(&game->stage, document, world, error);
    const itg_settings *settings = itg_world_settings(world);
    const char *start = settings->start ? itg_text(world, settings->start) : ITG_FIRST_LEVEL;
    itg_world_seed(world, (uint64_t)settings->seed);
    if (ok && itg_stage_load_level(&game->stage, def.level ? def.level : start, error))
        return game;
    itg_game_free(game);
    return NULL;
}

void itg_game_free(itg_game *game) {
    itg_history_free(game->history);
    itg_stage_close(&game->stage);
    itg_world_free(game->world);
    itg_array_free(&game->moment.sections);
    itg_free(game);
}

itg_world *itg_game_world(const itg_game *game) {
    return game->world;
}

int64_t itg_game_first_tick(const itg_game *game) {
    return itg_history_oldest(game->history) < 0 ? now(game) : itg_history_oldest(game->history);
}
int64_t itg_game_last_tick(const itg_game *game) {
    return game->last_tick;
}

static void fork_history(itg_game *game) {
    itg_history_fork(game->history, now(game));
    game->last_tick = now(game);
}

static void notice_outside_writes(itg_game *game) {
    if (itg_world_take_touched(game->world)) {
        game->touched = true;
        fork_history(game);
    }
}

/* What patches do can be done again from the journal, so it does not count as a write from outside. A hook that fails
 * meanwhile cannot be rolled back, as the edit must stand. */
static void read_patches(itg_game *game, int position, itg_log *log) {
    itg_error error;
    itg_stage_read_to(&game->stage, position);
    itg_world_take_touched(game->world);
    if (!itg_world_take_failure(game->world, &error))
        itg_log_add(log, ITG_PROBLEM, "%s", error.message);
}

static void catch_up(itg_game *game) {
    notice_outside_writes(game);
    fork_history(game);
    game->journal_seen = game->stage.source.journal->count;
    if (game->stage.source.position < game->journal_seen) {
        read_patches(game, game->journal_seen, itg_world_log(game->world));
        itg_history_record_position(game->history, now(game), game->journal_seen);
    }
}

void itg_game_read_journal(itg_game *game) {
    if (game->journal_seen < game->stage.source.journal->count)
        catch_up(game);
}

static bool capture(itg_game *game, itg_error *error) {
    game->moment.tick = now(game);
    game->moment.journal_position = game->stage.source.position;
    game->moment.input = game->input;
    return itg_world_sections(game->world, &game->moment.sections, error);
}

static bool keep_snapshot(itg_game *game, itg_error *error) {
    if (!capture(game, error))
        return false;
    itg_history_keep(game->history, &game->moment, game->touched);
    game->touched = false;
    return true;
}

static bool restore(itg_game *game, const itg_moment *moment, itg_error *error) {
    game->input = moment->input;
    game->touched = false;
    itg_source_move(&game->stage.source, moment->journal_position);
    bool ok = itg_world_restore(game->world, &moment->sections, error);
    itg_world_show_input(game->world, &game->input);
    return ok;
}

static bool step(itg_game *game, const itg_input *input, itg_error *error) {
    itg_world *world = game->world;
    game->input = *input;
    bool ok = itg_world_step(world, input, error);
    if (ok && itg_world_next_level(world))
        ok = itg_stage_load_level(&game->stage, itg_text(world, itg_world_next_level(world)), error);
    itg_world_take_touched(world);
    return ok;
}

/* Restores the nearest snapshot and repeats the ticks after it. Their messages have been delivered already. */
static bool repeat_to(itg_game *game, int64_t tick, itg_error *error) {
    itg_outbox *outbox = itg_world_outbox(game->world);
    int messages = outbox->count;
    bool ok = restore(game, itg_history_recall(game->history, tick), error);
    while (ok) {
        read_patches(game, itg_history_position(game->history, now(game)), NULL);
        if (now(game) == tick)
            break;
        ok = step(game, itg_history_input(game->history, now(game)), error);
    }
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
    if (!repeat_to(game, tick, &error))
        itg_log_add(itg_world_log(game->world), ITG_PROBLEM, "while rolling back: %s", error.message);
    /* A level that was asked for between ticks may be the fault, and would fail every later tick too. */
    if (itg_world_next_level(game->world))
        itg_load_level(game->world, "");
}

static void sweep_if_due(const itg_game *game) {
    itg_store *store = itg_world_store(game->world);
    bool due = itg_store_wants_sweep(store);
#ifndef NDEBUG
    /* Early sweeps show up whatever holds a blob without keeping it. */
    due = due || (now(game) & (now(game) - 1)) == 0;
#endif
    if (due)
        itg_store_sweep(store);
}

static itg_input choose_input(itg_game *game, const itg_input *given) {
    const itg_input *recorded = given ? NULL : itg_history_input(game->history, now(game));
    if (recorded)
        return *recorded;

    itg_input input = given ? *given : game->input;
    if (!given) {
        input.signals = 0;
        for (int player = 0; player < ITG_MAX_PLAYERS; player++)
            memset(input.players[player].text, 0, sizeof input.players[player].text);
    }
    itg_history_record_input(game->history, now(game), &input);
    return input;
}

bool itg_game_tick(itg_game *game, const itg_input *input, itg_error *error) {
    if (itg_world_ticking(game->world))
        return itg_fail(error, "a tick cannot start inside another");

    catch_up(game);
    int64_t tick = now(game), newest = itg_history_newest(game->history);
    if ((game->touched || newest < 0 || tick - newest >= TICKS_BETWEEN_SNAPSHOTS) && !keep_snapshot(game, error))
        return false;

    bool is_new = input || !itg_history_input(game->history, tick);
    itg_input chosen = choose_input(game, input);
    int first_message = itg_world_outbox(game->world)->count;
    if (!step(game, &chosen, error)) {
        if (is_new)
            itg_history_drop_input(game->history, tick);
        roll_back(game, tick, first_message);
        return false;
    }
    game->last_tick = now(game);
    sweep_if_due(game);
    return true;
}

bool itg_game_seek(itg_game *game, int64_t tick, itg_error *error) {
    notice_outside_writes(game);
    if (tick < itg_game_first_tick(game) || tick > game->last_tick)
        return itg_fail(error, "cannot go to tick %lld: history holds ticks %lld to %lld", (long long)tick,
                        (long long)itg_game_first_tick(game), (long long)game->last_tick);
    if (tick == now(game))
        return true;
    return (!game->touched || keep_snapshot(game, error)) && repeat_to(game, tick, error);
}

bool itg_game_load_level(itg_game *game, const char *name, itg_error *error) {
    catch_up(game);
    return itg_stage_load_level(&game->stage, name, error);
}

void itg_game_respawn(itg_game *game, itg_id id) {
    catch_up(game);
    itg_stage_respawn(&game->stage, id);
}

bool itg_game_finish(itg_game *game, itg_error *error) {
    itg_send(game->world, (itg_event){.name = itg_intern(game->world, "exiting")});
    itg_world_enter_level(game->world, 0);
    return itg_world_take_failure(game->world, error);
}

static size_t aligned(size_t size) {
    return (size + 15) & ~(size_t)15;
}

static void mark_snapshot(itg_store_root *root, itg_store *store) {
    const itg_snapshot *snapshot = (const itg_snapshot *)root;
    itg_store_mark(store, snapshot->bytes, snapshot->size);
}

itg_snapshot *itg_game_snapshot(itg_game *game, itg_error *error) {
    if (!capture(game, error))
        return NULL;

    size_t size = 0;
    itg_each (section, &game->moment.sections)
        size += aligned(section->bytes.size);
    itg_snapshot *snapshot = itg_alloc(sizeof *snapshot + size);
    *snapshot = (itg_snapshot){{mark_snapshot}, itg_world_store(game->world), game->moment};
    snapshot->moment.sections = (itg_sections){0};
    itg_each (section, &game->moment.sections) {
        char *copy = snapshot->bytes + snapshot->size;
        if (section->bytes.size > 0)
            memcpy(copy, section->bytes.data, section->bytes.size);
        itg_push(&snapshot->moment.sections, (itg_section){section->name, {copy, section->bytes.size}});
        snapshot->size += aligned(section->bytes.size);
    }
    itg_store_add_root(snapshot->store, &snapshot->root);
    return snapshot;
}

bool itg_game_restore(itg_game *game, const itg_snapshot *snapshot, itg_error *error) {
    if (snapshot->store != itg_world_store(game->world))
        return itg_fail(error, "the snapshot is of a game with another Document");
    itg_history_clear(game->history);
    game->last_tick = snapshot->moment.tick;
    return restore(game, &snapshot->moment, error);
}

void itg_snapshot_free(itg_snapshot *snapshot) {
    itg_store_remove_root(snapshot->store, &snapshot->root);
    itg_array_free(&snapshot->moment.sections);
    itg_free(snapshot);
}
