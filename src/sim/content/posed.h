/* Where the vertices of a node's model or brush are now, when bones or morph targets move them. Drawing, shadows and
 * rays ask here, and animation answers. */
#pragma once

#include "integral/component.h"

/* In the node's own space, one for each vertex of the mesh. Good until the World changes or another node is posed. */
typedef struct {
    const itg_vec3 *positions;
    const itg_vec3 *normals; /* of any length; NULL if they are the mesh's own */
    int vertex_count;
    itg_aabb bounds;
} itg_posed_vertices;

#define ITG_POSING_SERVICE "posing"

/* The first member of the state of the system of that name. */
typedef struct {
    /* A node is asked about if it has one of these components, or a model with morph targets. Unused ones are NULL. */
    const itg_component_type *types[4];
    /* `alpha` of the way through the last tick. False for a node that is at rest. */
    bool (*pose)(const itg_world *world, itg_node node, float alpha, itg_posed_vertices *posed);
} itg_posing_service;

/* False too if there is no such service, or if the pose has another number of vertices. */
static inline bool itg_pose_vertices(const itg_world *world, itg_node node, float alpha, int vertex_count,
                                     itg_posed_vertices *posed) {
    const itg_posing_service *posing = itg_service(world, ITG_POSING_SERVICE);
    return posing && posing->pose(world, node, alpha, posed) && posed->vertex_count == vertex_count;
}
