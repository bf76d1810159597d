/* Where a node has been, and where the recorded input will take it. A second game plays that out, so the one on show is
 * never touched, and nothing that the second prints, plays or saves is delivered. */
#pragma once

#include "sim/game/engine.h"

typedef struct {
    itg_vec3 position;
    bool joined; /* to the point before: the node was there too, in this level, and was not teleported */
} itg_trail_point;

typedef ITG_ARRAY(itg_trail_point) itg_trail_points;

/* A zeroed one is empty. Free it before its engine. */
typedef struct {
    itg_trail_points past, future; /* a point a tick while the node exists; both have the present */
    int recorded;                  /* how many of the future's points the record covers; then the last input is held */
    bool fails;                    /* the future ends in an error */
    itg_error error;
    itg_game *scout;
} itg_trail;

/* `subject` is an authored node, or zero for the first player. */
void itg_trace_past(itg_trail *trail, itg_engine *engine, itg_id subject, int ticks);
/* With every edit that has been made so far. */
void itg_trace_future(itg_trail *trail, itg_engine *engine, itg_id subject, int ticks);
void itg_trail_free(itg_trail *trail);

/* ITG_NO_NODE if it is not alive. */
itg_node itg_trail_subject(const itg_world *world, itg_id subject);
