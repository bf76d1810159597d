/* The insides of a game, for this folder alone. */
#pragma once

#include "integral/history.h"
#include "sim/game/census.h"
#include "sim/game/game.h"
#include "sim/game/history.h"
#include "sim/game/inputs.h"
#include "sim/game/replay.h"
#include "sim/game/stage.h"

/* Something between ticks that a replay must tell of, besides the journal. */
typedef struct {
    int64_t tick;
    int journal_position;
    itg_replay_kind kind; /* ITG_REPLAY_ACTION stands for a new list of actions */
    uint64_t number;
    int at, size; /* its name or its data, in `note_bytes` */
} itg_note;

typedef struct {
    int64_t tick;
    itg_blob name, answer; /* the answer may be ITG_MISSING */
} itg_known_fact;

/* From the World's tick `from` on, history's clock is `ahead` of the World's. */
typedef struct {
    int64_t from, ahead;
} itg_stretch;

typedef struct {
    int64_t reach, floor; /* no further back than so many ticks, nor than this one */
    int64_t wanted;       /* one more than the tick to turn back to, or zero */
} itg_turning;

struct itg_game {
    itg_store_root root;
    itg_world *world;
    itg_stage stage;
    itg_history *history;
    size_t budget;
    itg_moment moment; /* scratch */
    itg_input input;   /* the last tick's, as it was given */
    int64_t last_tick;
    int journal_seen; /* its length when it was last read, which a seek does not take back */
    bool touched;     /* the World cannot be worked out from the last snapshot */
    bool repeating;   /* ticks that have happened are being run again */
    bool unfinished;  /* the tick after the last has begun, or has failed */
    itg_input unfinished_input;

    /* The record, which goes back to tick 0 even when the snapshots no longer do. */
    itg_blob first_level;
    int first_position;
    bool restored; /* from a snapshot, so the record has no beginning */
    itg_inputs inputs;
    ITG_ARRAY(itg_known_fact) facts;
    itg_fact_source fact_source;
    itg_buffer scratch;
    ITG_ARRAY(itg_note) notes;
    itg_buffer note_bytes;
    itg_blob noted_actions;

    int census_interval;
    itg_census census;
    ITG_ARRAY(uint16_t) pulses; /* one a tick */

    /* Part of the World. */
    ITG_ARRAY(itg_stretch) stretches;
    ITG_ARRAY(itg_turning) turning; /* just one */
    ITG_ARRAY(itg_node) survivors;
};

/* game.c */
/* Drops what came after this tick, but for its input and facts. */
void itg_fork_history(itg_game *game);
void itg_notice_outside_writes(itg_game *game);
/* Forks history here, and reads the whole journal. */
void itg_catch_up(itg_game *game);
void itg_read_patches(itg_game *game, int position, itg_log *log);
/* Fills `moment`. */
bool itg_capture_moment(itg_game *game, itg_error *error);
bool itg_restore_moment(itg_game *game, const itg_moment *moment, itg_error *error);
bool itg_keep_snapshot(itg_game *game, itg_error *error);
/* The bare tick, with no history kept. */
bool itg_step_game(itg_game *game, const itg_input *input, itg_error *error);
/* Restores the nearest snapshot, which there must be, and repeats the ticks after it. */
bool itg_repeat_to(itg_game *game, int64_t tick, itg_error *error);

/* snapshot.c: for a game that is about to be given a World from elsewhere. */
void itg_forget_history(itg_game *game, int64_t tick);

/* record.c */
void itg_mark_record(itg_store_root *root, itg_store *store);
void itg_free_record(itg_game *game);
size_t itg_record_bytes(const itg_game *game);
void itg_add_note(itg_game *game, itg_replay_kind kind, uint64_t number, const void *bytes, size_t size);
/* Drops the notes and pulses after this tick. Input and facts stay. */
void itg_fork_record(itg_game *game);
/* For the tick that is about to run. It drops the input and facts of that tick and all later ones. */
void itg_record_input(itg_game *game, const itg_input *input);
/* ITG_MISSING if there was no such thing, or nobody asked. */
itg_blob itg_fact_on_record(const itg_game *game, int64_t tick, const char *name);
void itg_note_actions(itg_game *game);
/* After a tick. */
void itg_witness_tick(itg_game *game);

/* past.c */
void itg_open_past(itg_game *game);
void itg_free_past(itg_game *game);
/* The earliest tick of history that the game may yet turn back to. */
int64_t itg_past_needed(const itg_game *game);
/* After a tick: does what itg_turn_back asked for, if it was called. */
bool itg_finish_turning(itg_game *game, itg_error *error);
