/* Colliders, the mover, queries and contacts. Metres, seconds and degrees.
 *
 * Queries see the World as it is at the moment of the call, change nothing in it, and break ties by the lower slot.
 * Only active nodes that are not on the screen collide. */
#pragma once

#include "integral/component.h"

/* ---- Components ---- */

/* The base of every collider. Bare, it gives these properties to the solid brush or tile map on its node. */
typedef struct {
    itg_blob layer; /* zero is the layer "default" */
    float friction, restitution;
    itg_vec3 offset; /* of the shape, in the node's space */
    bool trigger, one_way, across_layers;
    bool unused;
} itg_collider;

typedef struct {
    itg_collider collider;
    itg_vec3 size; /* whole extents */
    uint32_t unused;
} itg_box_collider;

typedef struct {
    itg_collider collider;
    float radius;
    uint32_t unused;
} itg_sphere_collider;

typedef struct {
    itg_collider collider;
    float radius, height; /* tip to tip along Y. Below twice the radius, the capsule is a sphere */
} itg_capsule_collider;

typedef struct {
    itg_collider collider;
    itg_blob points;
} itg_hull_collider;

typedef struct {
    itg_collider collider;
    itg_blob points, triangles;
    itg_blob model, mesh; /* a file and a name, in place of those two */
} itg_mesh_collider;

/* Gathers the events of the colliders on its node and below, down to the next enabled handler. */
typedef struct {
    bool enabled;
} itg_collision_handler;

/* A character. Each tick it adds gravity, moves its node's collider and slides along what it meets. Up is +Y. */
typedef struct {
    itg_link ground; /* what it stands on */
    itg_vec3 velocity;
    float max_slope, step_height, gravity_scale, push_force, weight;
    itg_vec3 ground_normal, ground_velocity, wall_normal;
    bool plane, drop_through, turns_with_ground;
    bool grounded, on_wall, on_ceiling, crushed;
    bool unused;

    /* Private: how the last tick left things. */
    itg_affine ground_pose;
    itg_vec3 left_at;         /* its node's own position */
    itg_vec3 drift;           /* in the air, the sideways speed of the ground that it left */
    itg_quat ground_rotation; /* relative to its node's parent */
    uint32_t parent_serial;
} itg_mover;

extern const itg_component_type itg_collider_type, itg_box_collider_type, itg_sphere_collider_type,
    itg_capsule_collider_type, itg_hull_collider_type, itg_mesh_collider_type, itg_collision_handler_type,
    itg_mover_type;

/* ---- Queries ---- */

/* Which colliders a query sees. Zero is every solid one. */
typedef struct {
    const itg_blob *layers; /* names, from itg_name; with none, every layer */
    int layer_count;
    itg_node ignore; /* passes over this node and all below it */
    bool triggers;   /* sees triggers too */
} itg_filter;

#define ITG_ANY_SOLID ((itg_filter){0})

typedef struct {
    itg_node node;
    float distance;
    itg_vec3 point;  /* on the collider */
    itg_vec3 normal; /* of unit length, out of the collider */
} itg_hit;

/* A shape for a query: a box if it has a size, or else a capsule, a sphere or a point. */
typedef struct {
    itg_vec3 position;
    itg_quat rotation; /* zero stands for no rotation */
    itg_vec3 size;
    float radius, height;
} itg_probe;

/* Those that return false leave their result alone. They find nothing if an argument is not finite or a direction is
 * zero; a length or a reach may be INFINITY. A direction need not be of unit length. */

/* The nearest hit. A ray passes out of a solid that it begins inside, so one from a character's centre works. */
bool itg_raycast(const itg_world *world, itg_vec3 origin, itg_vec3 direction, float length, itg_filter filter,
                 itg_hit *hit);
/* How far the probe can go. One that begins overlapping is stopped, at distance zero, only if it heads deeper. */
bool itg_shapecast(const itg_world *world, itg_probe probe, itg_vec3 direction, float length, itg_filter filter,
                   itg_hit *hit);
/* Writes up to `capacity` of the nodes that the probe touches, lowest slots first. Returns how many it touches. */
int itg_overlap(const itg_world *world, itg_probe probe, itg_filter filter, itg_node *nodes, int capacity);
/* The nearest surface within `reach` of a point. The distance is negative inside a solid. */
bool itg_closest_point(const itg_world *world, itg_vec3 point, float reach, itg_filter filter, itg_hit *hit);

typedef struct {
    float distance;      /* for an overlap, minus the length of the shortest move that parts them */
    itg_vec3 normal;     /* of unit length, from a to b: moving b along it increases the distance */
    itg_vec3 on_a, on_b; /* on_b = on_a + normal * distance */
} itg_gap;

/* Between the colliders of two nodes, whatever their layers. Fails if either has none that is active. */
bool itg_distance(const itg_world *world, itg_node a, itg_node b, itg_gap *gap, itg_error *error);

/* ---- What passes through what. Both are World state. ---- */

/* For two nodes' colliders; a body or a mover stands for all of its own. It lasts until either node is destroyed. */
void itg_ignore_pair(itg_world *world, itg_node a, itg_node b, bool ignore);
/* Overrides the settings' collision_layers for one pair of layers. */
void itg_ignore_layers(itg_world *world, const char *a, const char *b, bool ignore);

/* ---- Contacts ----
 *
 * Each contact sends "collision_enter", "collision_stay" or "collision_exit" to both sides: to the collider's handler,
 * or else to its own node. In the event, `own` and `other` are the colliders' nodes, `normal` points from the other
 * towards the own, and `flags` may hold ITG_TRIGGERED. A mover that has no room left is sent "crushed". */

enum { ITG_TRIGGERED = 1 };

typedef enum { ITG_ENTER, ITG_STAY, ITG_EXIT } itg_phase;

typedef struct {
    itg_node a, b;   /* a has the lower slot. In an exit, either may be dead */
    itg_vec3 point;  /* in an exit, the last that was seen */
    itg_vec3 normal; /* from a to b */
    itg_phase phase;
    uint32_t flags;
} itg_contact;

/* The last tick's, in the order that they were sent: the exits and then the rest, each by slot. */
const itg_contact *itg_contacts(const itg_world *world, int *count);
