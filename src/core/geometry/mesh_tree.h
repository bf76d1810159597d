/* A triangle mesh, ready for queries. It is immutable and is searched in its own space, so a mesh that moves, turns or
 * grows is never rebuilt. Place it with itg_mesh_shape. Triangles keep the indices that they were given, from 0. */
#pragma once

#include "core/geometry/shape.h"
#include "integral/error.h"

/* Copies what it needs. `indices` holds three for each triangle, counting from 0. Vertices at the same place count as
 * one. Fails, naming "points" or "triangles" and counting from 1, for no triangles, a bad index or a vertex that is
 * not finite. */
itg_mesh_tree *itg_mesh_tree_new(const itg_vec3 *vertices, int vertex_count, const int *indices, int triangle_count,
                                 itg_error *error);
/* Takes NULL too. */
void itg_mesh_tree_free(itg_mesh_tree *mesh);

int itg_mesh_tree_count(const itg_mesh_tree *mesh);
itg_aabb itg_mesh_tree_bounds(const itg_mesh_tree *mesh);

/* One triangle of a mesh shape, placed as the mesh is. */
itg_shape itg_mesh_triangle(const itg_shape *mesh, int triangle);

/* Return false to stop. */
typedef bool itg_triangle_visitor(void *context, int triangle);

/* Visits each triangle of a mesh shape that touches `box`, and perhaps a few near it, in an order that depends only on
 * the arguments. */
void itg_mesh_visit(const itg_shape *mesh, itg_aabb box, itg_triangle_visitor *visit, void *context);
