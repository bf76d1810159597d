/* Guessing, going back and settling. */
#include "core/base/hash.h"
#include "sim/game/rollback/state.h"

#define MARK(store, array) itg_store_mark(store, (array).items, (size_t)(array).count * sizeof *(array).items)

static void mark(itg_store_root *root, itg_store *store) {
    const itg_rollback *rollback = (const itg_rollback *)root;
    for (int i = 0; i < ITG_FRAME_RING; i++) {
        MARK(store, rollback->guesses[i].bytes);
        MARK(store, rollback->guesses[i].facts);
        MARK(store, rollback->guesses[i].held);
    }
    MARK(store, rollback->answers);
    MARK(store, rollback->untold);
}

itg_rollback *itg_rollback_new(itg_game *game, itg_rollback_def def) {
    assert(itg_game_now(game) == 0 && def.players >= 1 && def.players <= ITG_MAX_PLAYERS);
    itg_rollback *rollback = itg_new(itg_rollback);
    rollback->root.mark = mark;
    rollback->def = def;
    rollback->game = game;
    rollback->end = INT64_MAX;
    rollback->own_facts = itg_game_set_facts(game, (itg_fact_source){itg_guess_fact, rollback});
    for (int player = def.players; player < ITG_MAX_PLAYERS; player++)
        rollback->seats[player].left = true;
    itg_store_add_root(itg_world_store(game->world), &rollback->root);
    return rollback;
}

/* ---- Input ---- */

bool itg_rollback_give(itg_rollback *rollback, int player, const itg_input *input) {
    itg_seat *seat = &rollback->seats[player];
    if (seat->left || seat->given >= rollback->settled + ITG_INPUT_RING)
        return false;
    seat->inputs[seat->given++ % ITG_INPUT_RING] = *input;
    return true;
}

int64_t itg_rollback_given(const itg_rollback *rollback, int player) {
    return rollback->seats[player].given;
}

void itg_rollback_drop(itg_rollback *rollback, int player) {
    rollback->seats[player].left = true;
}

bool itg_rollback_is_playing(const itg_rollback *rollback, int player) {
    return !rollback->seats[player].left;
}

/* A player is guessed to hold whatever they last held. */
static itg_input seat_input(const itg_seat *seat, int64_t tick) {
    if (tick < seat->given)
        return seat->inputs[tick % ITG_INPUT_RING];

    itg_input guess = seat->given > 0 ? seat->inputs[(seat->given - 1) % ITG_INPUT_RING] : (itg_input){0};
    memset(guess.players[0].text, 0, sizeof guess.players[0].text);
    guess.signals = 0;
    return guess;
}

static itg_input input_at(const itg_rollback *rollback, int64_t tick) {
    itg_input whole = {0};
    for (int player = ITG_MAX_PLAYERS - 1; player >= 0; player--) {
        const itg_seat *seat = &rollback->seats[player];
        if (seat->left && tick >= seat->given)
            continue;

        itg_input own = seat_input(seat, tick);
        whole.players[player] = own.players[0];
        whole.view_size = own.view_size;
        whole.signals = own.signals;
        whole.joined |= player > 0 ? 1u << player : 0;
    }
    return whole;
}

static bool is_all_given(const itg_rollback *rollback, int64_t tick) {
    for (int player = 0; player < ITG_MAX_PLAYERS; player++)
        if (!rollback->seats[player].left && rollback->seats[player].given <= tick)
            return false;
    return true;
}

/* ---- Running ticks ---- */

static size_t aligned(size_t size) {
    return (size + 15) & ~(size_t)15;
}

static bool keep_world(itg_game *game, itg_guess *guess, itg_error *error) {
    if (!itg_capture_moment(game, error))
        return false;

    size_t size = 0;
    itg_each (section, &game->moment.sections)
        size += aligned(section->bytes.size);
    itg_set_count(&guess->bytes, (int)size);

    itg_sections sections = guess->before.sections;
    sections.count = 0;
    char *at = guess->bytes.items;
    itg_each (section, &game->moment.sections) {
        if (section->bytes.size > 0)
            memcpy(at, section->bytes.data, section->bytes.size);
        itg_push(&sections, (itg_section){section->name, {at, section->bytes.size}});
        at += aligned(section->bytes.size);
    }
    guess->before = game->moment;
    guess->before.sections = sections;
    return true;
}

static void run_tick(itg_rollback *rollback, bool keeping) {
    itg_game *game = rollback->game;
    int64_t tick = itg_game_now(game);
    int first_message = itg_world_outbox(game->world)->count;
    itg_guess *guess = itg_guess_at(rollback, tick);
    guess->input = input_at(rollback, tick);
    guess->facts.count = 0;
    if (keeping)
        guess->kept = keep_world(game, guess, &rollback->failure);

    rollback->failed = (keeping && !guess->kept) || !itg_game_tick(game, &guess->input, &rollback->failure);
    itg_hold_messages(rollback, tick, first_message);
}

static int64_t last_kept(itg_rollback *rollback, int64_t tick) {
    while (tick > 0 && !itg_guess_at(rollback, tick)->kept)
        tick--;
    return tick;
}

/* The ticks between the snapshot and that one were right, and their messages are held or gone already. */
static bool restore(itg_rollback *rollback, int64_t tick, itg_error *error) {
    itg_game *game = rollback->game;
    int messages = itg_world_outbox(game->world)->count;
    bool ok = itg_restore_moment(game, &itg_guess_at(rollback, last_kept(rollback, tick))->before, error);
    game->repeating = true;
    while (ok && itg_game_now(game) < tick)
        ok = itg_step_game(game, itg_game_input(game, itg_game_now(game)), error);
    game->repeating = false;
    itg_world_outbox(game->world)->count = messages;
    return ok;
}

static bool go_back(itg_rollback *rollback, int64_t tick, itg_error *error) {
    itg_undo_messages(rollback, tick);
    rollback->failed = false;
    bool restored = tick == itg_game_now(rollback->game) || restore(rollback, tick, error);
    itg_fork_history(rollback->game);
    for (int64_t later = tick + 1; later < rollback->wanted; later++)
        itg_guess_at(rollback, later)->kept = false;
    return restored;
}

/* A snapshot costs nearly as much as a tick, so a correction takes few: where the next is likeliest to begin, for the
 * hashes, and after a tick that turned time back, which a bare step cannot repeat. */
static bool is_worth_keeping(itg_rollback *rollback, int64_t tick) {
    bool first_guess = !is_all_given(rollback, tick) && is_all_given(rollback, tick - 1);
    return !itg_guess_at(rollback, tick)->kept &&
           (first_guess || tick % ITG_TICKS_BETWEEN_CHECKS == 0 || rollback->game->touched ||
            tick - last_kept(rollback, tick) >= ITG_WIDEST_SNAPSHOT_GAP);
}

static bool run_again_from(itg_rollback *rollback, int64_t tick, itg_error *error) {
    if (!go_back(rollback, tick, error))
        return false;

    rollback->rollbacks++;
    for (; !rollback->failed && tick < rollback->wanted; tick++) {
        run_tick(rollback, is_worth_keeping(rollback, tick));
        rollback->repeated++;
    }
    return true;
}

bool itg_rollback_can_advance(const itg_rollback *rollback) {
    return !rollback->failed && rollback->wanted < rollback->end &&
           rollback->wanted < rollback->settled + ITG_MAX_GUESSED_TICKS;
}

void itg_rollback_advance(itg_rollback *rollback) {
    assert(itg_rollback_can_advance(rollback));
    rollback->wanted++;
    run_tick(rollback, true);
}

/* ---- Settling ---- */

/* One more than the last tick that has a guess. */
static int64_t tried(const itg_rollback *rollback) {
    int64_t tick = itg_game_now(rollback->game) + rollback->failed;
    return tick < rollback->end ? tick : rollback->end;
}

static bool correct_input(itg_rollback *rollback, itg_error *error) {
    for (int64_t tick = rollback->settled; tick < tried(rollback); tick++) {
        itg_input input = input_at(rollback, tick);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that must agree */
        if (memcmp(&input, &itg_guess_at(rollback, tick)->input, sizeof input) != 0)
            return run_again_from(rollback, tick, error);
    }
    return true;
}

static bool note_hash(itg_rollback *rollback, itg_error *error) {
    itg_settled_hash noted = {rollback->settled};
    if (noted.tick % ITG_TICKS_BETWEEN_CHECKS != 0 && noted.tick != rollback->end)
        return true;
    if (noted.tick == rollback->end && !go_back(rollback, noted.tick, error))
        return false;

    const itg_moment *moment = &itg_guess_at(rollback, noted.tick)->before;
    if (noted.tick == itg_game_now(rollback->game)) {
        if (!itg_capture_moment(rollback->game, error))
            return false;
        moment = &rollback->game->moment;
    }
    itg_each (section, &moment->sections)
        noted.hash = itg_hash_pair(noted.hash, itg_hash(section->bytes.data, section->bytes.size, 0));
    itg_push(&rollback->hashes, noted);
    return true;
}

static bool settle_tick(itg_rollback *rollback, itg_error *error) {
    int64_t tick = rollback->settled;
    bool failed = rollback->failed && tick == itg_game_now(rollback->game);
    rollback->settled += !failed;
    itg_release_messages(rollback, tick);
    return failed ? itg_fail(error, "%s", rollback->failure.message) : note_hash(rollback, error);
}

bool itg_rollback_settle(itg_rollback *rollback, itg_error *error) {
    if (!correct_input(rollback, error))
        return false;

    while (rollback->settled < tried(rollback) && is_all_given(rollback, rollback->settled)) {
        itg_fact_verdict verdict = itg_judge_facts(rollback);
        if (verdict == ITG_FACTS_AWAITED)
            break;
        if (!(verdict == ITG_FACTS_WRONG ? run_again_from(rollback, rollback->settled, error)
                                         : settle_tick(rollback, error)))
            return false;
    }
    return itg_game_now(rollback->game) + rollback->failed <= rollback->end || go_back(rollback, rollback->end, error);
}

void itg_rollback_end_at(itg_rollback *rollback, int64_t tick) {
    rollback->end = tick > rollback->settled ? tick : rollback->settled;
    if (rollback->wanted > rollback->end)
        rollback->wanted = rollback->end;
}

itg_rollback_progress itg_rollback_progress_of(const itg_rollback *rollback) {
    return (itg_rollback_progress){.now = itg_game_now(rollback->game),
                                   .settled = rollback->settled,
                                   .end = rollback->end,
                                   .vouched = rollback->vouched,
                                   .rollbacks = rollback->rollbacks,
                                   .repeated = rollback->repeated};
}

bool itg_rollback_take_hash(itg_rollback *rollback, itg_settled_hash *hash) {
    if (rollback->hashes.count == 0)
        return false;
    *hash = rollback->hashes.items[0];
    itg_remove(&rollback->hashes, 0);
    return true;
}

void itg_rollback_free(itg_rollback *rollback) {
    if (!rollback)
        return;

    /* A tick that failed for good stays on record, for the replay of it. */
    itg_error error;
    if (itg_game_now(rollback->game) > rollback->settled && !go_back(rollback, rollback->settled, &error))
        itg_log_add(itg_world_log(rollback->game->world), ITG_PROBLEM, "while rolling back: %s", error.message);
    itg_game_set_facts(rollback->game, rollback->own_facts);
    itg_store_remove_root(itg_world_store(rollback->game->world), &rollback->root);

    for (itg_guess *guess = rollback->guesses; guess < rollback->guesses + ITG_FRAME_RING; guess++) {
        itg_array_free(&guess->before.sections);
        itg_array_free(&guess->bytes);
        itg_array_free(&guess->facts);
        itg_array_free(&guess->held);
    }
    itg_array_free(&rollback->hashes);
    itg_array_free(&rollback->answers);
    itg_array_free(&rollback->untold);
    itg_array_free(&rollback->scratch);
    itg_array_free(&rollback->early);
    itg_free(rollback);
}
