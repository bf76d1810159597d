/* Moves: short patterns of input. They know which actions a game has, and nothing of what those do. */
#pragma once

#include "core/base/array.h"
#include "core/base/hash.h"
#include "integral/world.h"

enum { ITG_MAX_PRESSES = 6, ITG_LONGEST_MOVE = 720 };

/* An action at 1 or -1, from one tick until before another. A zero value is no press. */
typedef struct {
    int16_t action, value, from, until;
} itg_press;

/* It lasts `least` ticks, and then until the hero has footing somewhere new, or has not stirred for `patience`. */
typedef struct {
    itg_press presses[ITG_MAX_PRESSES];
    int16_t least, patience;
    itg_press reading; /* filled in if a dialogue opens: the presses then end, and this is tapped until it closes */
} itg_move;

itg_input itg_move_input(const itg_move *move, int tick);
/* Whether a move has the other's input for that many ticks, and would not end sooner. */
bool itg_move_begins_as(const itg_move *move, const itg_move *other, int ticks);
/* The move with all but the start of its steering put off. */
itg_move itg_move_delayed(itg_move move, int ticks);

/* What must have come of an entry's `basis` for it to be worth playing. */
typedef enum {
    ITG_ANYWHERE,
    ITG_IF_PLATFORM_NEAR, /* the basis is not asked */
    ITG_IF_BLOCKED,
    ITG_IF_TRAVELLED, /* in depth, which shows that the second axis steers */
    ITG_IF_ROSE,
    ITG_IF_ROSE_AT_EDGE,
    ITG_IF_TOLD_AT_EDGE, /* it differed from its own basis */
} itg_occasion;

typedef struct {
    itg_move move;
    itg_occasion occasion;
    int basis;      /* an earlier entry that is this one less a press, or -1 */
    int walk;       /* the plain walk in its direction, or -1 */
    bool on_trial;  /* it is dropped if it keeps doing just what its basis does */
    bool from_edge; /* where the walk runs off an edge, it is put off until then */
    bool sparse;    /* away from edges and walls, and on a revisit, it is played from only some places */
    int fork;       /* how many ticks later entries may have in common with it */
} itg_repertoire_entry;

typedef struct {
    ITG_ARRAY(itg_repertoire_entry) entries;
    ITG_ARRAY(int) buttons;
    int axes[2]; /* across, and up or ahead; -1 for none */
    int accept;  /* of menus; -1 for none */
} itg_repertoire;

itg_repertoire itg_repertoire_for(const itg_world *world);
void itg_repertoire_free(itg_repertoire *repertoire);
/* For places where the repertoire has not been enough. */
itg_move itg_random_move(const itg_repertoire *repertoire, itg_random *random);
