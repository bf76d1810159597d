/* A Delaunay triangulation that grows point by point. Its coordinates are whole numbers, so every test is exact. */
#pragma once

#include "core/base/array.h"

enum { ITG_DELAUNAY_SPAN = 4096 };

/* Each coordinate is from 0 to ITG_DELAUNAY_SPAN. */
typedef struct {
    int x, y;
} itg_lattice_point;

typedef struct {
    int corners[3]; /* counter-clockwise, if y is up */
} itg_lattice_face;

/* A zeroed one is empty. Its first four points are the corners of a frame that lies well outside the others. */
typedef struct {
    ITG_ARRAY(itg_lattice_point) points;
    ITG_ARRAY(itg_lattice_face) faces;
} itg_delaunay;

/* Returns the point's index, which is an old one's if there is one in that place. */
int itg_delaunay_add(itg_delaunay *mesh, itg_lattice_point point);
void itg_delaunay_free(itg_delaunay *mesh);
