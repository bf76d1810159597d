/* From the World's components to an itg_lighting, for the files of this folder. */
#pragma once

#include "core/draw/lighting.h"
#include "integral/light.h"
#include "integral/view.h"
#include "sim/content/tilemap.h"

typedef struct {
    const itg_world *world;
    itg_lighting *lighting;
    itg_aabb area;        /* in which the light has to be right */
    const itg_view *view; /* decides the parallax; NULL for none */
    float alpha;          /* how far through the last tick */
} itg_gathering;

/* Where a node appears. False if it takes no part: it is inactive, on the screen or on a hidden layer. */
bool itg_gathered_pose(const itg_gathering *gathering, itg_node node, itg_affine *pose);

/* Lamps and boxes. `sunlight` multiplies the directional lamps. */
void itg_gather_lamps(const itg_gathering *gathering, float sunlight);
/* Those that can come between the gathered lamps and the area. */
void itg_gather_casters(const itg_gathering *gathering);

/* Adds a caster's parts through a pose, which may mirror. Outlines wind counter-clockwise. */
typedef struct {
    itg_lighting *lighting;
    itg_affine pose;
} itg_caster_pen;

void itg_cast_edge(const itg_caster_pen *pen, itg_vec3 from, itg_vec3 to);
void itg_cast_face(const itg_caster_pen *pen, itg_vec3 a, itg_vec3 b, itg_vec3 c);
void itg_cast_finish(const itg_caster_pen *pen, float depth);

/* The tiles that touch `region`, in the world. */
void itg_cast_tiles(const itg_caster_pen *pen, const itg_world *world, const itg_tilemap *map, itg_aabb region);
