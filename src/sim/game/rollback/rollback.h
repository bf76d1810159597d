/* Playing a game whose input comes late: guess what is missing, and run the ticks again when a guess was wrong.
 *
 * A tick is *settled* once it has run on everyone's true input and the host's facts. It is then never run again, and
 * only then do its messages leave the outbox, but for sounds and the like, which cannot wait and go out once.
 * Players count from 0 here, and the first is the host. Nothing here knows how input travels. */
#pragma once

#include "sim/game/game.h"

enum {
    ITG_MAX_GUESSED_TICKS = 16, /* the game waits rather than run further beyond the last settled tick */
    ITG_TICKS_BETWEEN_CHECKS = 30,
};

typedef struct itg_rollback itg_rollback;

typedef struct {
    int players;
    bool hosting; /* whether facts come from the game's own source */
    /* Must empty the outbox, so that what one tick saves the next can read. It may call itg_rollback_end_at. */
    void (*deliver)(void *context);
    void *context;
} itg_rollback_def;

/* The game must be at tick 0, and until this is freed nothing else may tick or edit it. */
itg_rollback *itg_rollback_new(itg_game *game, itg_rollback_def def);
/* Leaves the game at the last settled tick. */
void itg_rollback_free(itg_rollback *rollback);

/* ---- Input ---- */

/* A player's next tick, in input->players[0]. The view's size and the signals count only from the first player who is
 * still there. False if the player has left, or is further ahead than an honest one can be. */
bool itg_rollback_give(itg_rollback *rollback, int player, const itg_input *input);
/* How many ticks have been given. */
int64_t itg_rollback_given(const itg_rollback *rollback, int player);
/* The player leaves the game after the last tick that was given. */
void itg_rollback_drop(itg_rollback *rollback, int player);
bool itg_rollback_is_playing(const itg_rollback *rollback, int player);

/* ---- Time ---- */

/* Corrects the wrong guesses and settles what it can. It fails only if a tick does on its true input. */
bool itg_rollback_settle(itg_rollback *rollback, itg_error *error);
bool itg_rollback_can_advance(const itg_rollback *rollback);
/* Runs one more tick. If that fails, the game waits before it until it is known whether a guess was to blame. */
void itg_rollback_advance(itg_rollback *rollback);
/* The game goes no further than this tick, or than it has settled. If it has, the next settling takes it back. */
void itg_rollback_end_at(itg_rollback *rollback, int64_t tick);

typedef struct {
    int64_t now, settled, end;
    int64_t vouched;             /* the facts of the ticks before this one are known */
    int64_t rollbacks, repeated; /* how many times it has gone back, and the ticks that it has run again */
} itg_rollback_progress;

itg_rollback_progress itg_rollback_progress_of(const itg_rollback *rollback);

/* The World's hash at a settled tick: every so often, and at the end. */
typedef struct {
    int64_t tick;
    uint64_t hash;
} itg_settled_hash;

bool itg_rollback_take_hash(itg_rollback *rollback, itg_settled_hash *hash);

/* ---- Facts ---- */

/* The host's answer to a name, from a tick on. Until it is told otherwise, a guest guesses that it still holds. */
typedef struct {
    int64_t tick;
    const char *name;
    bool missing;
    itg_bytes answer;
} itg_shared_fact;

/* For the host: the next answer that guests must be told, good until the next tick. */
bool itg_rollback_take_fact(itg_rollback *rollback, itg_shared_fact *fact);
/* For the host: asks now, for the tick that it last gave. It suits an answer that goes with that tick's input. */
void itg_rollback_pin_fact(itg_rollback *rollback, const char *name);
/* For a guest. False if it holds too many already. */
bool itg_rollback_learn_fact(itg_rollback *rollback, itg_shared_fact fact);
/* For a guest: it has been told every answer for the ticks before this one. */
void itg_rollback_vouch(itg_rollback *rollback, int64_t tick);
/* For a guest whose host has gone: facts now come from its own source. */
void itg_rollback_take_over(itg_rollback *rollback);
