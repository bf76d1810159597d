/* Where the vertices of a node's model or brush are now, when bones or morph targets move them. Drawing, shadows and
 * rays ask here, and animation answers. */
#pragma once

#include "core/assets/brush_mesh.h"
#include "integral/physics.h"

/* In the node's own space, one for each vertex of the mesh. Good until the World changes or another node is posed. */
typedef struct {
    const itg_vec3 *positions;
    const itg_vec3 *normals; /* of any length; NULL if they are the mesh's own */
    int vertex_count;
    itg_aabb bounds;
} itg_posed_vertices;

/* A mesh's posed triangles, to scatter things over. */
typedef struct {
    const itg_vec3 *positions;
    const uint32_t *indices;
    const float *areas; /* at rest, of each triangle and all before it */
    int triangle_count;
    itg_aabb bounds;
} itg_posed_surface;

#define ITG_POSING_SERVICE "posing"

/* The first member of the state of the system of that name. */
typedef struct {
    /* A node is asked about if it has one of these components, or a model with morph targets. Unused ones are NULL. */
    const itg_component_type *types[4];
    /* `alpha` of the way through the last tick. False for a node that is at rest. */
    bool (*pose)(const itg_world *world, itg_node node, float alpha, itg_posed_vertices *posed);
    /* NULL for a brush at rest. */
    const itg_brush_mesh *(*brush)(const itg_world *world, itg_node node, float alpha);
    /* Posed or not. It has no triangles if the node has no brush and no model from a file. */
    itg_posed_surface (*surface)(const itg_world *world, itg_node node, float alpha);
    /* The nearest hit on a skin that blocks rays. */
    bool (*raycast)(const itg_world *world, itg_vec3 origin, itg_vec3 direction, float length, itg_filter filter,
                    itg_hit *hit);
} itg_posing_service;

/* False too if there is no such service, or if the pose has another number of vertices. */
static inline bool itg_pose_vertices(const itg_world *world, itg_node node, float alpha, int vertex_count,
                                     itg_posed_vertices *posed) {
    const itg_posing_service *posing = itg_service(world, ITG_POSING_SERVICE);
    return posing && posing->pose(world, node, alpha, posed) && posed->vertex_count == vertex_count;
}

/* A node's brush as it is posed. A tiled texture's UVs are then those of the mesh at rest, so that it bends too. */
const itg_brush_mesh *itg_posed_brush(const itg_world *world, itg_node node, float alpha);
/* The `alpha` that a canvas is drawing the World at. */
float itg_drawn_alpha(const itg_world *world, const itg_canvas *canvas);
/* The point that three numbers from 0 to 1 stand for, evenly over the surface, which must have a triangle. */
itg_vec3 itg_surface_point(const itg_posed_surface *surface, itg_vec3 numbers);
