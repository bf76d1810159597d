/* Faces as modelling programs write them. Unlike a brush's outline, one may be bent, touch itself or have no area. */
#pragma once

#include "integral/math.h"

enum { ITG_MAX_FACE_CORNERS = 1 << 13 };

/* Towards the side from which the corners go anticlockwise, and twice the face's area long. */
itg_vec3 itg_polygon_normal(const itg_vec3 *corners, int count);
/* Always writes `count - 2` triangles, wound as the face is. They cover it exactly if it does not cross itself. */
void itg_polygon_split(const itg_vec3 *corners, int count, int (*triangles)[3]);
