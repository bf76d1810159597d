/* A slow and simple geometry that shares no code with the engine's, and random pairs of shapes to try both on.
 *
 * The signed distance of two convex shapes is the widest gap between them along any direction. Between flat-sided
 * shapes the best direction is fixed by a few of their vertices, so the oracle tries every such choice. */
#pragma once

#include "core/base/hash.h"
#include "core/geometry/hull.h"

#define MILLIMETRE 1e-3

typedef enum {
    SPECIMEN_SPHERE,
    SPECIMEN_CAPSULE,
    SPECIMEN_BOX,
    SPECIMEN_TRIANGLE,
    SPECIMEN_HULL,
    SPECIMEN_KINDS
} specimen_kind;

/* The convex hull of some points, grown by a radius, and then posed. */
typedef struct {
    itg_shape shape;
    itg_affine pose;
    itg_vec3 points[8];
    int count;
    float radius;
    bool distorted;
    itg_hull *hull;
} specimen;

typedef enum {
    POSE_RANDOM,
    POSE_ALIGNED,  /* on a grid and at right angles, so that faces, edges and centres coincide */
    POSE_NEARLY,   /* aligned but for a tiny turn */
    POSE_TOUCHING, /* at a distance of zero */
    POSE_DEEP,     /* with nearly the same centre */
    POSE_UNEQUAL,  /* a thousand times the size of the other, and near its surface */

    POSE_KINDS,
} pose_kind;

/* How often to repeat a seeded check: `usual` times the number in $ITG_THOROUGH, if that is set. */
int repeats(int usual);

itg_vec3 random_vector(itg_random *random, float reach);
itg_vec3 random_direction(itg_random *random);
itg_affine random_pose(itg_random *random, float reach, bool distorted);

specimen specimen_point(itg_vec3 point);
specimen specimen_moved(specimen s, itg_vec3 by);

/* Calls `check` on `count` seeded pairs for each two kinds of shape in each kind of pose. One shape in five is also
 * stretched, mirrored or sheared. The check returns what is wrong, which fails the test, or NULL. */
void for_every_pair(int count, const char *(*check)(const specimen *a, const specimen *b, itg_random *random));

/* The gap along a direction from a to b. */
double oracle_gap(const specimen *a, const specimen *b, itg_vec3 direction);
/* Exact, but for distorted spheres and capsules: there it searches, and may fall short. */
double oracle_distance(const specimen *a, const specimen *b);
bool oracle_contains(const specimen *s, itg_vec3 point);
