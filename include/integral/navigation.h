/* What an actor can see, and how it can walk somewhere. Both come from the colliders as they are at the moment of the
 * call, depend on nothing but the World, and change nothing in it. Up is +Y. */
#pragma once

#include "integral/physics.h"

enum { ITG_MAX_PASSED_LAYERS = 8 };

/* Collision layers to treat as absent, such as doors that open by themselves: names from itg_name, and then zeros. */
typedef struct {
    itg_blob names[ITG_MAX_PASSED_LAYERS];
} itg_passed_layers;

/* ---- Sight ---- */

typedef struct {
    itg_vec3 eye;
    itg_node node;   /* the body or mover that this is part of hides nothing; nor, without one, do it and those below */
    itg_vec3 facing; /* for `cone` */
    float cone;      /* its whole width in degrees; zero is all round */
    float range;     /* zero is endless */
    itg_passed_layers through;
} itg_watcher;

/* Whether nothing solid lies between the eye and a point. `target`, which may be no node, does not hide the point. */
bool itg_line_of_sight(const itg_world *world, const itg_watcher *watcher, itg_vec3 point, itg_node target);

/* ---- Paths ---- */

/* An upright capsule that walks as a mover does. Movers are never in its way. */
typedef struct {
    float radius, height, step_height, max_slope;
    float search_area;  /* the square metres of ground that a search may cover before it settles for a partial path */
    bool avoids_bodies; /* loose bodies are in its way too, as kinematic ones always are */
    itg_passed_layers through;
} itg_walker;

#define ITG_DEFAULT_WALKER                                                                                             \
    ((itg_walker){.radius = 0.4f, .height = 1.8f, .step_height = 0.3f, .max_slope = 45, .search_area = 10000})

/* The walker that fits a node's collider and mover, with the usual values for whichever it lacks. */
itg_walker itg_walker_of(const itg_world *world, itg_node node);
/* The middle of the bottom of a node's solid colliders, or else its position. */
itg_vec3 itg_feet_of(const itg_world *world, itg_node node);
/* The message begins with the name of the field that is out of range. */
bool itg_walker_check(const itg_walker *walker, itg_error *error);

typedef struct {
    const itg_vec3 *points; /* on the ground: the start, each corner, and the end. Good until the next search */
    int count;              /* zero if the walker is not valid, or there is no ground under the start */
    bool complete;          /* if not, it ends as near to the goal as the walker was found to get */
    float length;
} itg_walker_path;

/* Both ends may be beside a wall, or some way above the ground. Seen from above, the walker goes straight from each
 * point to the next. */
itg_walker_path itg_find_path(const itg_world *world, const itg_walker *walker, itg_vec3 from, itg_vec3 to);
