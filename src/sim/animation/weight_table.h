/* How much each vertex of a brush follows each bone, while that is being worked out or painted. */
#pragma once

#include "sim/animation/skin_data.h"

typedef struct {
    int from, to;
    float pull; /* of `to` on `from`, as heat spreads */
} itg_mesh_link;

/* Each vertex's weights add up to 1. */
typedef struct {
    int vertex_count, bone_count;
    float *weights;
    ITG_ARRAY(itg_mesh_link) links; /* both ways along each edge, by `from` */
    int *first_link;                /* of each vertex, and one more */
} itg_weight_table;

/* All zero. */
itg_weight_table itg_weight_table_new(const itg_brush_mesh *mesh, int bone_count);
void itg_weight_table_free(itg_weight_table *table);

static inline float *itg_weights_of(const itg_weight_table *table, int vertex) {
    return table->weights + (size_t)vertex * (size_t)table->bone_count;
}

/* Each vertex is warmed by the bone that is nearest through the mesh, never across a gap, and that heat spreads along
 * the edges. An island that no bone touches follows the one nearest to it. There must be a span. */
void itg_weigh_by_heat(itg_weight_table *table, const itg_brush_mesh *mesh, const itg_bone_span *spans, int span_count);

/* The other bones make up the rest, in proportion. If they have nothing, `heir` does. */
void itg_set_weight(itg_weight_table *table, int vertex, int bone, float weight, int heir);
/* Moves a vertex's weights a share of the way to its neighbours' mean. */
void itg_smooth_weights(itg_weight_table *table, int vertex, float share);
/* As a skin keeps them: the heaviest four, without crumbs. */
itg_vertex_weights itg_heaviest_weights(const itg_weight_table *table, int vertex);
