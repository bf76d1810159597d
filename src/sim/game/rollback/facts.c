/* The host's facts are everyone's. They are guessed as input is, and the host asks its source for the truth as their
 * tick settles, by when every earlier tick's saves have been written. */
#include "sim/game/rollback/state.h"

enum { MOST_ANSWERS = 4096 };

static itg_store *store_of(const itg_rollback *rollback) {
    return itg_world_store(rollback->game->world);
}

/* The latest answer from that tick or before, or NULL. */
static const itg_known_fact *answer_at(const itg_rollback *rollback, int64_t tick, itg_blob name) {
    const itg_known_fact *latest = NULL;
    itg_each (fact, &rollback->answers)
        if (fact->name == name && fact->tick <= tick && (!latest || fact->tick >= latest->tick))
            latest = fact;
    return latest;
}

static void remember(itg_rollback *rollback, itg_known_fact fact) {
    const itg_known_fact *standing = answer_at(rollback, rollback->settled, fact.name);
    int64_t needed = standing ? standing->tick : 0;
    int kept = 0;
    itg_each (old, &rollback->answers)
        if (old->name != fact.name || (old->tick >= needed && old->tick != fact.tick))
            rollback->answers.items[kept++] = *old;
    rollback->answers.count = kept;
    itg_push(&rollback->answers, fact);
}

static bool ask_own_source(const itg_rollback *rollback, const char *name, itg_buffer *out) {
    return rollback->own_facts.answer && rollback->own_facts.answer(rollback->own_facts.context, name, out);
}

static itg_blob own_answer(itg_rollback *rollback, const char *name) {
    rollback->scratch.count = 0;
    if (!ask_own_source(rollback, name, &rollback->scratch))
        return ITG_MISSING;
    return itg_store_put(store_of(rollback), rollback->scratch.items, (size_t)rollback->scratch.count);
}

bool itg_guess_fact(void *context, const char *name, itg_buffer *out) {
    itg_rollback *rollback = context;
    if (!itg_world_ticking(rollback->game->world))
        return ask_own_source(rollback, name, out);

    itg_known_fact guess = {itg_game_now(rollback->game), itg_store_put_text(store_of(rollback), name), ITG_MISSING};
    const itg_known_fact *known = answer_at(rollback, guess.tick, guess.name);
    if (known)
        guess.answer = known->answer;
    itg_push(&itg_guess_at(rollback, guess.tick)->facts, guess);
    if (guess.answer == ITG_MISSING)
        return false;

    itg_bytes answer = itg_store_get(store_of(rollback), guess.answer);
    itg_append(out, answer.data, answer.size);
    return true;
}

/* The source is asked once for a tick, however often that is run. */
static itg_blob true_answer(itg_rollback *rollback, int64_t tick, itg_blob name) {
    const itg_known_fact *known = answer_at(rollback, tick, name);
    itg_blob before = known ? known->answer : ITG_MISSING;
    if (tick < rollback->vouched || (known && known->tick == tick))
        return before;

    itg_known_fact fact = {tick, name, own_answer(rollback, itg_store_text(store_of(rollback), name))};
    remember(rollback, fact);
    if (fact.answer != before)
        itg_push(&rollback->untold, fact);
    return fact.answer;
}

itg_fact_verdict itg_judge_facts(itg_rollback *rollback) {
    int64_t tick = rollback->settled;
    const itg_guess *guess = itg_guess_at(rollback, tick);
    if (guess->facts.count > 0 && !rollback->def.hosting && tick >= rollback->vouched)
        return ITG_FACTS_AWAITED;

    /* What a tick asked after a wrong answer, it may never truly ask. */
    itg_each (fact, &guess->facts)
        if (fact->answer != true_answer(rollback, tick, fact->name))
            return ITG_FACTS_WRONG;
    if (rollback->def.hosting)
        itg_rollback_vouch(rollback, tick + 1);
    return ITG_FACTS_RIGHT;
}

void itg_rollback_pin_fact(itg_rollback *rollback, const char *name) {
    int64_t given = 0;
    for (int player = rollback->def.players - 1; player >= 0; player--)
        if (!rollback->seats[player].left)
            given = rollback->seats[player].given;

    itg_known_fact fact = {given - 1, itg_store_put_text(store_of(rollback), name), own_answer(rollback, name)};
    remember(rollback, fact);
    itg_push(&rollback->untold, fact);
}

bool itg_rollback_take_fact(itg_rollback *rollback, itg_shared_fact *fact) {
    if (rollback->untold.count == 0)
        return false;

    itg_known_fact first = rollback->untold.items[0];
    bool missing = first.answer == ITG_MISSING;
    itg_remove(&rollback->untold, 0);
    *fact = (itg_shared_fact){first.tick, itg_store_text(store_of(rollback), first.name), missing,
                              itg_store_get(store_of(rollback), missing ? 0 : first.answer)};
    return true;
}

bool itg_rollback_learn_fact(itg_rollback *rollback, itg_shared_fact fact) {
    if (rollback->answers.count >= MOST_ANSWERS)
        return false;

    itg_store *store = store_of(rollback);
    itg_blob answer = fact.missing ? ITG_MISSING : itg_store_put(store, fact.answer.data, fact.answer.size);
    remember(rollback, (itg_known_fact){fact.tick, itg_store_put_text(store, fact.name), answer});
    return true;
}

void itg_rollback_vouch(itg_rollback *rollback, int64_t tick) {
    if (tick > rollback->vouched)
        rollback->vouched = tick;
}

void itg_rollback_take_over(itg_rollback *rollback) {
    rollback->def.hosting = true;
}
