/* A bed is one node's grass, vines or trees, and the edges that they grow along. All is in the node's space. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "integral/weather.h"

typedef enum { ITG_GRASS, ITG_VINES, ITG_TREES, ITG_FOLIAGE_KINDS } itg_foliage_kind;

extern const itg_component_type *const itg_foliage_types[ITG_FOLIAGE_KINDS];

/* It is good until a component is next added or removed. */
typedef struct {
    itg_foliage_kind kind;
    const itg_foliage *foliage;
    const itg_brush_mesh *brush; /* whose edges it follows; or NULL, and then it follows `points` */
    const itg_vec3 *points;
    int edge_count;
    uint64_t recipe; /* a hash of all that decides how it grows */
} itg_bed;

/* False if the node has no such component. */
bool itg_bed_of(const itg_world *world, itg_node node, itg_foliage_kind kind, itg_bed *bed);

/* False for an edge that faces the wrong way for anything to grow on it. */
bool itg_bed_edge(const itg_bed *bed, int index, itg_vec3 *from, itg_vec3 *to);
/* Round all that may grow there. ITG_AABB_EMPTY if nothing can. */
itg_aabb itg_bed_bounds(const itg_bed *bed);
/* Whether a box reaches in among the plants, as seen along Z. */
bool itg_bed_touches(const itg_bed *bed, itg_aabb box);

/* A plant's place, and the seed that shapes it. */
typedef struct {
    itg_vec2 position;
    float height;
    uint64_t seed;
} itg_root;

/* Return false to stop. */
typedef bool itg_root_visitor(void *context, itg_root root);

/* Allocates nothing, so a tick may call it. */
void itg_visit_roots(const itg_bed *bed, itg_root_visitor *visit, void *context);
