/* The insides of this folder.
 *
 * The search grows a tree of *stands*. Each is a state of the real game in which the hero has footing, and is its
 * parent and one move. States that come to the same *place* count as one, and the moves between places are the *links*
 * of a graph. Scouts play moves in parallel, a wave of stands at a time, and only read the search while they do. */
#pragma once

#include "core/base/worker.h"
#include "sim/game/engine.h"
#include "tools/routes/moves.h"
#include "tools/routes/routes.h"

typedef struct {
    char text[96];
} itg_title;

itg_title itg_title_of(const char *text);

/* ---- What the game declares (survey.c) ---- */

typedef enum { ITG_GOAL_MARK, ITG_PICKUP_MARK, ITG_SWITCH_MARK, ITG_CHECKPOINT_MARK, ITG_GATE_MARK } itg_mark_kind;

/* A bit for each of the search's names. */
typedef uint64_t itg_held;

/* The first `ticks` of a move from a stand. */
typedef struct {
    int stand, ticks;
    itg_move move;
} itg_route;

typedef struct {
    itg_held abilities;
    itg_route route;
} itg_arrival;

typedef struct {
    itg_mark_kind kind;
    uint64_t key; /* see itg_mark_key */
    int sector;
    itg_title name, grants, needs;
    itg_vec3 position;
    itg_affine frame; /* a gate's: centred on its obstacle */
    itg_vec3 size;
    int across;
    ITG_ARRAY(itg_arrival) arrivals; /* none has all the abilities of an earlier one */
} itg_mark;

typedef struct {
    itg_title level, name;
    uint64_t level_key, key;
    itg_aabb bounds; /* empty for one that is always loaded */
    uint64_t version;
    bool backdrop;
} itg_surveyed_sector;

static inline bool itg_sector_is_bounded(const itg_surveyed_sector *sector) {
    return sector->bounds.min.x <= sector->bounds.max.x;
}

typedef struct {
    ITG_ARRAY(itg_surveyed_sector) sectors;
    ITG_ARRAY(itg_mark) marks;
    itg_map mark_by_key;
    uint64_t version; /* of every file that bears on play, but the sectors' */
} itg_survey;

static inline uint64_t itg_mark_key(itg_blob level, itg_id id) {
    return itg_hash_pair(level, id);
}

/* Leaves the engine's Document in any level. */
bool itg_survey_game(itg_survey *survey, itg_engine *engine, itg_error *error);
void itg_survey_free(itg_survey *survey);
/* The smallest sector of a level that holds a point; or else the nearest. -1 for an unknown level. */
int itg_survey_sector_at(const itg_survey *survey, uint64_t level, itg_vec3 point);
/* Changes with whatever could change play inside a box. */
uint64_t itg_survey_version(const itg_survey *survey, uint64_t level, itg_aabb box);

/* ---- Where the hero is (places.c) ---- */

typedef struct {
    uint64_t context;   /* the abilities and switches */
    uint64_t cell;      /* with the level */
    uint64_t attention; /* the trigger that it is in, or the body that it pushes */
    uint64_t phase;     /* where the nearest moving platform has got to */
} itg_place;

/* A sum, so that the same spot's key in another context can be worked out from it. */
static inline uint64_t itg_place_key(itg_place place) {
    return place.context + itg_hash_pair(itg_hash_pair(place.cell, place.attention), place.phase);
}

/* A fight or a puzzle that is under way: a switch that has a stage, but is not yet on. */
typedef struct {
    itg_id lever; /* zero for none */
    int stage;
} itg_contest;

/* ITG_NO_NODE while there is none. */
itg_node itg_hero_of(const itg_world *world);
/* These three follow a tick. */
itg_place itg_place_of(const itg_world *world, itg_node hero);
itg_contest itg_contest_near(const itg_world *world, itg_node hero);
bool itg_hero_supported(const itg_world *world, itg_node hero);
bool itg_contest_is_won(const itg_world *world, itg_contest contest);
/* Whether a collider is, or is part of, a body or a mover. */
bool itg_can_move(const itg_world *world, itg_node node);
/* The phase of any moving platform within `reach`, or zero. */
uint64_t itg_platform_phase(const itg_world *world, itg_node hero, float reach);

/* ---- The search ---- */

enum { ITG_MAX_DEEDS = 6, ITG_MAX_NAMES = 64, ITG_MAX_SCOUTS = 64 };

/* What came of a move. The cache keeps these as they are. */
typedef struct {
    uint64_t place;                /* zero if the hero was lost, or the game ended or failed */
    uint64_t deeds[ITG_MAX_DEEDS]; /* the keys of the marks that it reached */
    itg_move move;
    int16_t ticks, deed_ticks[ITG_MAX_DEEDS];
    bool failed, unused[5];
} itg_outcome;

/* The rest of what a scout saw. */
typedef struct {
    itg_outcome outcome;
    uint64_t level, context;
    uint64_t timeless; /* its place, wherever the nearest platform has got to */
    itg_vec3 position, ground;
    itg_contest contest;
    bool attending, falling, platform_near, riding;
    bool decides; /* the contest that it set out from */
    char *held;   /* the names, each after a space; a switch's begins with '*' */
    char *error;  /* of a tick that failed */
} itg_sighting;

typedef struct {
    int parent; /* -1 for the game's start */
    itg_move move;
    int ticks, finder;
    uint64_t place, path; /* the second differs between any two routes */
    uint64_t level, context;
    int sector;
    itg_vec3 position, ground;
    itg_contest contest;
    itg_held abilities, ever_held;
    itg_held latest; /* the ability that came last */
    int rounds;      /* how many times it has been set out from */
    bool won, attending, at_edge, in_danger, platform_near;
    bool revisit; /* an earlier one differs only in where a platform has got to */
    bool riding;  /* on something that is not ground: a platform, a crate or a creature */
    bool falling; /* without end, and so never set out from */
} itg_stand;

typedef struct {
    int from;
    uint64_t to;
    bool wins;
} itg_link_found;

/* All that one round's moves from one place did. */
typedef struct {
    uint64_t key, version;
    itg_aabb range;
    int32_t count;
    bool at_edge, in_danger, at_wall, unused[1];
} itg_memory_head;

typedef struct {
    itg_memory_head head;
    int sector;
    bool used, borrowed;
    itg_outcome outcomes[];
} itg_memory;

typedef struct {
    int entry;
    bool told;
} itg_trial;

/* One stand's part of a wave. */
typedef struct {
    int stand, round;
    const itg_memory *memory; /* if there is one, just the `chosen` moves are played */
    ITG_ARRAY(itg_move) chosen;
    atomic_bool taken;
    int scout;

    ITG_ARRAY(itg_sighting) sightings;
    ITG_ARRAY(itg_trial) trials;
    itg_aabb range;
    bool blocked, at_edge; /* by a wall; by that or a drop */
    bool in_danger;        /* a walk from here is thrown back */
    int64_t ticks;
} itg_errand;

/* An errand that went by memory, and may yet have to be run in full. */
typedef struct {
    int stand, round;
    const itg_memory *memory;
} itg_recollection;

typedef struct {
    char *message;
    itg_route route;
} itg_crash;

/* What must hold at the end of a finding's route: one of the three. */
typedef struct {
    json_t *finding;
    const itg_stand *stand;
    uint64_t deed;
    bool fails;
} itg_proof;

typedef struct itg_scout itg_scout;

typedef struct {
    itg_routes_def def;
    itg_survey survey;
    itg_repertoire repertoire;
    ITG_ARRAY(itg_scout *) scouts;
    ITG_ARRAY(itg_worker *) workers;

    ITG_ARRAY(itg_stand) stands;
    itg_map stand_by_place, visits; /* the second counts them by timeless place */
    ITG_ARRAY(itg_link_found) links;
    ITG_ARRAY(itg_title) names;
    ITG_ARRAY(itg_crash) crashes;
    ITG_ARRAY(itg_proof) proofs;
    itg_map tries, tellings; /* by itg_trial_key: how often it has been played, and how often it has told */

    ITG_ARRAY(itg_errand) wave;
    ITG_ARRAY(int) contested; /* stands in a contest, which wait their turn */
    itg_map decided;          /* the contests that have been won, each with what was held */
    ITG_ARRAY(itg_recollection) recalled;
    itg_map memories;
    itg_map lenders;  /* by a spot, alone and with each set of abilities: a stand there that has a memory */
    itg_map promised; /* places and arrivals that some errand of this wave is to replay */

    int64_t ticks;
    int explored; /* the stands before this one have had their first round, or are contested */
    int errands_run, errands_recalled;
    bool out_of_budget;
} itg_search;

/* search.c */
bool itg_search_run(itg_search *search, itg_error *error);
/* Names that the search has no room for have no bit. */
itg_held itg_held_named(itg_search *search, const char *names);
/* Calls `work` on every thread at once, each with its own of the jobs. */
void itg_search_together(itg_search *search, void (*work)(void *job), void *const *jobs);
void itg_search_tell(const itg_search *search, const char *phase, int done, int total);

static inline bool itg_search_stopped(const itg_search *search) {
    return search->def.stop && *search->def.stop;
}

static inline bool itg_holds_all(itg_held held, itg_held wanted) {
    return (held & wanted) == wanted;
}

static inline uint64_t itg_path_after(uint64_t path, const itg_move *move) {
    return itg_hash(move, sizeof *move, path);
}

static inline uint64_t itg_trial_key(const itg_stand *stand, int entry) {
    return itg_hash_pair(stand->abilities + 1, (uint64_t)entry);
}

/* scout.c */
itg_engine *itg_routes_open(const itg_routes_def *def, itg_error *error);
itg_scout *itg_scout_new(itg_search *search, int number, itg_error *error);
void itg_scout_free(itg_scout *scout);
/* The job is a scout. It takes errands from the wave until none is left. */
void itg_scout_work(void *job);

/* cache.c */
void itg_cache_load(itg_search *search);
/* NULL unless what it depends on is as it was. */
const itg_memory *itg_cache_recall(itg_search *search, const itg_errand *errand);
/* Makes a memory from that of the same spot with other switches or fewer abilities, if that can serve; or else NULL. */
const itg_memory *itg_cache_borrow(itg_search *search, int index);
/* Lets later stands borrow this one's memory of its first round. */
void itg_cache_lend(itg_search *search, int index);
void itg_cache_note(itg_search *search, const itg_errand *errand);
bool itg_cache_save(const itg_search *search, itg_error *error);
void itg_cache_free(itg_search *search);

/* graph.c */
typedef ITG_ARRAY(int) itg_stand_list;

/* For each stand, zero; or if no way was found from it to the start or a goal, a number that those joined to it share.
 * The caller frees it. */
int *itg_find_traps(const itg_search *search);
/* The later of the first stands on each side of a gate, or -1. They must never have had all of `lacking`, nor have any
 * of `without`. */
int itg_find_passage(const itg_search *search, const itg_mark *gate, itg_held lacking, itg_held without);
/* A list of lists of names. */
json_t *itg_find_orders(const itg_search *search);
json_t *itg_names_json(const itg_search *search, itg_held held);

/* findings.c */
json_t *itg_report_of(itg_search *search);

/* proofs.c: plays each finding's route in a new game, and writes its replay if it does what the finding says. */
bool itg_prove_findings(itg_search *search, itg_error *error);

/* picture.c */
bool itg_draw_routes(const itg_search *search, const json_t *report, const char *path, itg_error *error);
