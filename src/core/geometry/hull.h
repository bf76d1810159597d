/* The convex hull of some points. Immutable once built. */
#pragma once

#include "core/geometry/shape.h"
#include "integral/error.h"

enum { ITG_HULL_MOST_POINTS = 65536 };

typedef struct {
    itg_vec3 normal;  /* outward, of unit length */
    float offset;     /* dot(normal, p) for the points p of the face */
    int first, count; /* its run of `corners` */
} itg_hull_face;

/* Coplanar faces are merged. Coplanar points give two faces back to back; collinear or equal points give none. */
struct itg_hull {
    itg_vec3 *vertices;
    itg_hull_face *faces;
    int *corners; /* indices of vertices: counter-clockwise round each face, seen from outside */
    int vertex_count, face_count;
    itg_aabb bounds;
    bool thin; /* so flat that its planes may meet too shallowly, once rounded, to say where its edges are */
};

/* Fails for no points, too many, or one that is not finite; the message begins "points: ". */
itg_hull *itg_hull_new(const itg_vec3 *points, int count, itg_error *error);
/* Takes NULL too. */
void itg_hull_free(itg_hull *hull);
