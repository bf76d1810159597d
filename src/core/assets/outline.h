/* Outlines: closed polygons in XY, wound either way, whose z is carried along. */
#pragma once

#include "integral/error.h"
#include "integral/math.h"

#include <stdint.h>

enum { ITG_MAX_OUTLINE = 8192 };

/* Twice the signed area of a triangle in XY: positive when it winds counter-clockwise. */
double itg_winding(itg_vec3 a, itg_vec3 b, itg_vec3 c);

/* Refuses fewer than 3 points, a repeated point, and edges that touch or cross. Points in a straight run are fine.
 * Messages count points from 1. */
bool itg_outline_check(const itg_vec3 *points, int count, itg_error *error);

/* Checks the outline, then writes `count - 2` triangles that use every point, wind counter-clockwise and have area. */
bool itg_triangulate(const itg_vec3 *points, int count, uint32_t (*triangles)[3], itg_error *error);
