/* The insides of navigation. All of it is a cache or scratch, and no part of a snapshot.
 *
 * The ground is sampled on a square grid of columns. A *spot* is a height in a column at which a walker can stand, so a
 * column has one for each storey. Columns are grouped in tiles, each a pure function of the walker and of the colliders
 * that touch it. A search checks a tile against those colliders as it first enters it, so it never meets a stale one.
 */
#pragma once

#include "core/base/array.h"
#include "core/base/map.h"
#include "sim/navigation/navigation.h"
#include "sim/physics/physics.h"

enum { ITG_TILE_SIDE = 32, ITG_TILE_COLUMNS = ITG_TILE_SIDE * ITG_TILE_SIDE, ITG_SHOWN_ROUTES = 16 };

/* A walker, and what follows from it. */
typedef struct {
    itg_walker walker;
    uint64_t key;
    float cell;          /* the metres between columns */
    float least_upward;  /* of the normal of ground */
    float gradient;      /* of the steepest ground */
    float greatest_rise; /* from a spot to the next */
} itg_gait;

typedef struct {
    float y;
    /* The rest belongs to the search whose number is in `search`. */
    uint32_t search;
    int visit;
} itg_spot;

typedef struct {
    int x, z;                        /* its first column */
    uint64_t signature;              /* of the colliders that it was made from */
    uint32_t checked;                /* the number of the search that last compared it with the World */
    int first[ITG_TILE_COLUMNS + 1]; /* each column's run of `spots` */
    ITG_ARRAY(itg_spot) spots;
} itg_ground_tile;

/* A spot and where it is. `spot` is NULL for none. */
typedef struct {
    itg_ground_tile *tile;
    itg_spot *spot;
    int x, z; /* its column, which lies at (x + 0.5, z + 0.5) cells */
} itg_footing;

/* The top of something, over a column. */
typedef struct {
    int column;
    float y;
    bool walkable;
    bool bridged; /* it is only beside the column, which may lie over a crack */
    bool blocked;
    float lift; /* how far above it the walker's feet are held, by a slope or a step */
} itg_ledge;

typedef struct {
    itg_footing at;
    int from; /* the visit before it on the cheapest way yet */
    int cost;
    bool closed;
} itg_visit;

typedef struct {
    int estimate, remaining, visit;
} itg_lead;

typedef ITG_ARRAY(itg_vec3) itg_route_points;

typedef struct {
    itg_route_points points;
    int64_t tick;
    bool complete;
} itg_shown_route;

typedef struct {
    const itg_world *world;
    const itg_physics *physics; /* as of this search */
    itg_gait gait;
    uint32_t search;
    itg_map tiles;
    int64_t tiles_built;

    ITG_ARRAY(const itg_proxy *) proxies;
    ITG_ARRAY(itg_piece) pieces;
    ITG_ARRAY(itg_aabb) piece_bounds;
    ITG_ARRAY(itg_ledge) ledges;

    ITG_ARRAY(itg_visit) visits;
    ITG_ARRAY(itg_lead) leads; /* a heap */
    ITG_ARRAY(itg_footing) trail;
    itg_route_points points;

    bool shown;
    itg_walker shown_walker;
    itg_shown_route shown_routes[ITG_SHOWN_ROUTES]; /* a ring */
    unsigned shown_count;
} itg_navigation;

static inline itg_navigation *itg_navigation_of(const itg_world *world) {
    return itg_service(world, itg_navigation_system.name);
}

static inline bool itg_passes_layer(const itg_passed_layers *layers, itg_blob layer) {
    for (int i = 0; i < ITG_MAX_PASSED_LAYERS && layers->names[i]; i++)
        if (layers->names[i] == layer)
            return true;
    return false;
}

/* Where a column's centre lies along one axis. */
static inline float itg_column_centre(const itg_gait *gait, int column) {
    return (float)((column + 0.5) * gait->cell);
}

static inline itg_vec3 itg_footing_point(const itg_gait *gait, itg_footing at) {
    return itg_v3(itg_column_centre(gait, at.x), at.spot->y, itg_column_centre(gait, at.z));
}

/* ---- tiles.c ---- */

/* Comes before any use of tiles, and makes every earlier footing invalid. The walker must be valid. */
itg_navigation *itg_begin_search(const itg_world *world, const itg_walker *walker);
/* The tile that holds a column, up to date. */
itg_ground_tile *itg_tile_at(itg_navigation *navigation, int x, int z);
/* Where one step along X or along Z leads. From no spot, it leads to none. */
itg_footing itg_step_from(itg_navigation *navigation, itg_footing from, int dx, int dz);
/* The spot nearest to a point, within a stride of it and not far below. */
itg_footing itg_footing_near(itg_navigation *navigation, itg_vec3 point);
/* False for a point so far out that columns cannot be told apart. */
bool itg_on_grid(const itg_gait *gait, itg_vec3 point);

/* ---- survey.c ---- */

/* All that can affect a tile. */
itg_aabb itg_tile_bounds(const itg_gait *gait, const itg_ground_tile *tile);
/* Finds a tile's spots among `proxies`, whose order makes no difference. */
void itg_survey_tile(itg_navigation *navigation, itg_ground_tile *tile);

/* ---- search.c ---- */

/* Fills `trail` with the cheapest way to the goal. Failing that, it leads as near to `aim` as it can and is false. */
bool itg_search_trail(itg_navigation *navigation, itg_footing start, itg_footing goal, itg_vec3 aim);

/* ---- debug.c ---- */

void itg_remember_route(itg_navigation *navigation, itg_walker_path route, int64_t tick);
