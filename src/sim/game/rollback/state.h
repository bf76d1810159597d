/* What the files of rollback share. */
#pragma once

#include "sim/game/rollback/rollback.h"
#include "sim/game/state.h"

enum {
    ITG_WIDEST_SNAPSHOT_GAP = 4,
    ITG_FRAME_RING = ITG_MAX_GUESSED_TICKS + ITG_WIDEST_SNAPSHOT_GAP,
    ITG_INPUT_RING = 64, /* a peer's guesses may begin where ours end, and each adds its input delay */
};

/* One tick that has run, and is not yet settled. */
typedef struct {
    bool kept; /* whether `before` is the World as this tick found it */
    itg_moment before;
    itg_buffer bytes; /* of its sections */
    itg_input input;
    ITG_ARRAY(itg_known_fact) facts; /* what it asked, and was told */
    itg_outbox held;
} itg_guess;

/* A message that went out before its tick had settled. */
typedef struct {
    int64_t tick;
    uint64_t likeness;
    bool undone; /* its tick was taken back, and has not posted it again */
} itg_early_message;

typedef struct {
    itg_input inputs[ITG_INPUT_RING];
    int64_t given;
    bool left;
} itg_seat;

struct itg_rollback {
    itg_store_root root;
    itg_rollback_def def;
    itg_game *game;
    itg_seat seats[ITG_MAX_PLAYERS];
    itg_guess guesses[ITG_FRAME_RING];

    int64_t settled, end;
    int64_t wanted; /* the tick that the game shows, unless one has failed */
    bool failed;    /* the tick after the one that it shows */
    itg_error failure;
    int64_t rollbacks, repeated;
    ITG_ARRAY(itg_settled_hash) hashes;

    itg_fact_source own_facts;
    ITG_ARRAY(itg_known_fact) answers, untold;
    int64_t vouched;
    itg_buffer scratch;

    ITG_ARRAY(itg_early_message) early;
};

static inline itg_guess *itg_guess_at(itg_rollback *rollback, int64_t tick) {
    return &rollback->guesses[tick % ITG_FRAME_RING];
}

/* ---- facts.c ---- */

typedef enum { ITG_FACTS_RIGHT, ITG_FACTS_WRONG, ITG_FACTS_AWAITED } itg_fact_verdict;

/* An itg_fact_source's function. */
bool itg_guess_fact(void *context, const char *name, itg_buffer *out);
/* Of the first tick that is not settled, which must have run on its true input. */
itg_fact_verdict itg_judge_facts(itg_rollback *rollback);

/* ---- messages.c ---- */

/* Takes from the outbox, from that index on, what must wait and what has gone out before. */
void itg_hold_messages(itg_rollback *rollback, int64_t tick, int first);
void itg_undo_messages(itg_rollback *rollback, int64_t from_tick);
void itg_release_messages(itg_rollback *rollback, int64_t tick);
