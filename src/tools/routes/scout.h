/* A scout has a game of its own, and plays the moves of an errand in it. */
#pragma once

#include "tools/routes/search.h"

#define ITG_STIR 2e-3f /* less than this in a tick is standing still */

enum { ITG_TRACED_TICKS = 160 };

typedef struct {
    uint64_t path;
    itg_snapshot *snapshot;
    int64_t used;
} itg_kept_state;

/* How one move went. */
typedef struct {
    bool played, told, blocked, changed;
    bool repelled; /* it ended behind where it began, or was sent elsewhere */
    int ticks, delay;
    int edge; /* the tick in which the hero lost its footing, or zero */
    float rise, depth;
    itg_vec3 positions[ITG_TRACED_TICKS];
} itg_trace;

/* A move as it is played. */
typedef struct {
    const itg_stand *stand;
    itg_sighting seen;
    itg_trace *trace;
    itg_place began, place;
    itg_vec3 origin;
    int deeds_before, deed_count;
    int level_ticks, still_ticks, attention_ticks;
    int rebounds; /* off something, since the last press began */
    float climb;  /* in the latest tick */
    bool teleported;
    bool had_menu; /* from the start, so it is no dialogue that the move opened */
} itg_attempt;

/* A move in mid-air, from which others that begin alike go on. */
typedef struct {
    itg_attempt attempt;
    itg_trace trace;
    itg_snapshot *snapshot;
} itg_fork;

struct itg_scout {
    itg_search *search;
    int number;
    itg_engine *engine;
    itg_snapshot *start;
    ITG_ARRAY(itg_kept_state) kept;
    int64_t clock;
    itg_map found;     /* the new places of this wave; only the first way to each is likely to become its stand */
    itg_trace *traces; /* one for each entry of the repertoire, and a spare */
    itg_errand *errand;
    ITG_ARRAY(itg_fork) forks; /* of this errand */
};

/* scout.c */
/* False if the game failed or quit. */
bool itg_scout_tick(itg_scout *scout, const itg_move *move, int tick, itg_error *error);
/* Keeps the game's state as that of the stand with this path. */
void itg_scout_keep(itg_scout *scout, uint64_t path);
/* Restores the stand's nearest ancestor that is kept, and plays the moves from there. */
void itg_scout_go_to(itg_scout *scout, int index);

/* attempt.c */
/* Plays a move from the errand's stand, and adds a sighting. Later moves may go on from tick `fork`, unless it is 0. */
void itg_scout_play(itg_scout *scout, itg_move move, int fork, itg_trace *path);
void itg_scout_drop_forks(itg_scout *scout);
