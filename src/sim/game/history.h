/* What a game keeps of its past: snapshots now and then, and for every tick its place in the journal. */
#pragma once

#include "core/scene/world.h"

/* The World at one tick, with what lies outside its sections. */
typedef struct {
    int64_t tick;
    int journal_position;
    itg_input input; /* the last tick's */
    itg_sections sections;
} itg_moment;

typedef struct itg_history itg_history;

itg_history *itg_history_new(itg_store *store);
void itg_history_free(itg_history *history);
void itg_history_clear(itg_history *history);

/* Replaces any snapshot of that tick; there must be none later. An essential one cannot be worked out from those before
 * it, so it is never thinned out. */
void itg_history_keep(itg_history *history, const itg_moment *moment, bool essential);
/* Thins out the snapshots until they fit, and if that is not enough drops the oldest. Those that lead to `needed_tick`
 * or later stay. */
void itg_history_fit(itg_history *history, size_t budget, int64_t needed_tick);
size_t itg_history_bytes(const itg_history *history);
/* The latest snapshot at or before a tick, good until the next call. NULL if there is none. */
const itg_moment *itg_history_recall(itg_history *history, int64_t tick);
bool itg_history_is_essential(const itg_history *history, int64_t tick);
/* Both are -1 with no snapshots. */
int64_t itg_history_oldest(const itg_history *history);
int64_t itg_history_newest(const itg_history *history);
/* Drops the snapshots and journal positions after a tick. */
void itg_history_fork(itg_history *history, int64_t tick);

/* How far the journal had been read when a tick began. */
void itg_history_record_position(itg_history *history, int64_t tick, int position);
int itg_history_position(const itg_history *history, int64_t tick);
