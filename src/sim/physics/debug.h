/* The debug view of collision. It belongs to the View: nothing here changes the World or its hash. */
#pragma once

#include "integral/draw.h"
#include "integral/physics.h"

enum {
    ITG_SHOW_SHAPES = 1,
    ITG_SHOW_CONTACTS = 2,
    ITG_SHOW_TREES = 4,
    ITG_SHOW_QUERIES = 8,
    ITG_SHOW_ALL = 15,
};

/* The name of each of those bits, ending in NULL. */
extern const char *const itg_show_names[];

/* Chooses what itg_physics_draw shows. Queries are remembered only while they are shown. */
void itg_physics_show(const itg_world *world, unsigned parts);
unsigned itg_physics_shown(const itg_world *world);

/* Begins a pass over the last one, with the same view, and draws in it. With nothing shown it does nothing. */
void itg_physics_draw(const itg_world *world, itg_canvas *canvas);

enum { ITG_REMEMBERED_QUERIES = 256 };

typedef struct {
    int64_t tick;
    itg_probe probe;
    itg_vec3 end;    /* where the probe got to */
    itg_vec3 normal; /* of what it hit there, or zero */
    bool found;
} itg_query_record;

typedef struct {
    unsigned shown;
    uint64_t query_count;
    itg_query_record queries[ITG_REMEMBERED_QUERIES]; /* a ring */
} itg_debug_state;
