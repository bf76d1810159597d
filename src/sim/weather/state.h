/* The inside of the weather system, for the files of this folder. */
#pragma once

#include "core/geometry/box_tree.h"
#include "core/scene/world.h"
#include "sim/weather/growth.h"
#include "sim/weather/shelter.h"

#define ITG_STIR_SECONDS 4.0f /* by then the plants are still, and the leaves that fell have faded */

/* One moment of something brushing a bed. */
typedef struct {
    itg_node bed, toucher;
    int64_t tick, announced; /* the second is when this toucher last raised an event here */
    itg_vec2 low, high;      /* the corners of the toucher's bounds, in the bed's space */
    itg_vec2 velocity;       /* likewise */
    int32_t kind, unused;
} itg_stir;

/* What is cached for a slot that has foliage. */
typedef struct {
    int leaves[ITG_FOLIAGE_KINDS]; /* in the tree of beds; zero for none */
    itg_growth growths[ITG_FOLIAGE_KINDS];
} itg_plot;

typedef struct {
    itg_vec2 position, turn;
} itg_joint_pose;

typedef struct {
    /* ---- Part of the World ---- */
    ITG_ARRAY(itg_stir) stirs; /* oldest first */

    /* ---- A cache of it ---- */
    itg_watch watch, brush_watch;
    bool stale;
    itg_map plots;      /* by slot */
    itg_box_tree *beds; /* those that can be touched; a value is slot * ITG_FOLIAGE_KINDS + kind */

    /* ---- Scratch ---- */
    ITG_ARRAY(uint32_t) near_beds;
    ITG_ARRAY(itg_stir) own_stirs;
    ITG_ARRAY(itg_joint_pose) poses;
    ITG_ARRAY(itg_vertex) vertices;
    ITG_ARRAY(uint32_t) indices;
    itg_shelter shelter;
} itg_weather_state;

/* ---- system.c ---- */

itg_weather_state *itg_weather_state_of(const itg_world *world);
/* Brings the plots and the tree of beds up to date. */
void itg_sync_beds(const itg_world *world, itg_weather_state *state);
/* Grows it, unless it has grown already. */
const itg_growth *itg_growth_of(itg_weather_state *state, itg_node node, const itg_bed *bed);

/* ---- stirs.c ---- */

void itg_stir_beds(itg_world *world, itg_weather_state *state);

/* ---- sway.c ---- */

void itg_draw_bed(const itg_world *world, itg_node node, itg_foliage_kind kind, itg_canvas *canvas);
