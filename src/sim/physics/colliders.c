/* The collider components and the collision handler. */
#include "core/geometry/hull.h"
#include "integral/physics.h"

/* Beyond this many metres, a float cannot tell one decimetre from the next. */
#define LARGEST 1e6f
#define COLLIDER_DEFAULTS {.friction = 0.5f}

static const itg_field collider_fields[] = {
    ITG_FIELD(itg_collider, trigger, ITG_BOOL, .doc = "Reports what enters it, and stops nothing."),
    ITG_FIELD(itg_collider, across_layers, ITG_BOOL,
              .doc = "As a trigger, it also reports what is on layers that have their own physics."),
    ITG_FIELD(itg_collider, one_way, ITG_BOOL, .doc = "Holds up what lands on it, and lets everything else through."),
    ITG_FIELD(itg_collider, friction, ITG_FLOAT, .min = 0, .max = 100, .doc = "How much it grips a body; 0 is ice."),
    ITG_FIELD(itg_collider, restitution, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of its speed that a body keeps when it bounces."),
    ITG_FIELD(itg_collider, layer, ITG_TEXT, .doc = "The name of its collision layer. Empty is \"default\"."),
    ITG_FIELD(itg_collider, offset, ITG_VEC3, .min = -LARGEST, .max = LARGEST,
              .doc = "Moves the shape from its node's origin."),
};

const itg_component_type itg_collider_type = {
    .name = "collider",
    .doc = "What every collider has. On its own, it gives these properties to its node's brush or tile map.",
    .size = sizeof(itg_collider),
    .defaults = &(const itg_collider)COLLIDER_DEFAULTS,
    ITG_FIELDS(collider_fields),
};

static const itg_field box_fields[] = {
    ITG_FIELD(itg_box_collider, size, ITG_VEC3, .positive = true, .max = LARGEST, .doc = "Its whole extents."),
};

const itg_component_type itg_box_collider_type = {
    .name = "box_collider",
    .doc = "Collides as a box.",
    .size = sizeof(itg_box_collider),
    .base = &itg_collider_type,
    .defaults = &(const itg_box_collider){COLLIDER_DEFAULTS, .size = {1, 1, 1}},
    ITG_FIELDS(box_fields),
};

static const itg_field sphere_fields[] = {
    ITG_FIELD(itg_sphere_collider, radius, ITG_FLOAT, .positive = true, .max = LARGEST, .doc = "In metres."),
};

const itg_component_type itg_sphere_collider_type = {
    .name = "sphere_collider",
    .doc = "Collides as a ball.",
    .size = sizeof(itg_sphere_collider),
    .base = &itg_collider_type,
    .defaults = &(const itg_sphere_collider){COLLIDER_DEFAULTS, .radius = 0.5f},
    ITG_FIELDS(sphere_fields),
};

static const itg_field capsule_fields[] = {
    ITG_FIELD(itg_capsule_collider, radius, ITG_FLOAT, .positive = true, .max = LARGEST, .doc = "In metres."),
    ITG_FIELD(itg_capsule_collider, height, ITG_FLOAT, .positive = true, .max = LARGEST,
              .doc = "From tip to tip, along Y. It counts as at least twice the radius."),
};

const itg_component_type itg_capsule_collider_type = {
    .name = "capsule_collider",
    .doc = "Collides as a cylinder with round ends.",
    .size = sizeof(itg_capsule_collider),
    .base = &itg_collider_type,
    .defaults = &(const itg_capsule_collider){COLLIDER_DEFAULTS, .radius = 0.5f, .height = 2},
    ITG_FIELDS(capsule_fields),
};

static bool check_points(itg_store *store, itg_blob blob, size_t most, itg_error *error) {
    itg_bytes bytes = itg_store_get(store, blob);
    const itg_vec3 *points = bytes.data;
    size_t count = bytes.size / sizeof *points;
    if (count > most)
        return itg_fail(error, "points: there are %zu, and the most is %zu", count, most);

    for (size_t i = 0; i < count; i++)
        if (!(fabsf(points[i].x) <= LARGEST && fabsf(points[i].y) <= LARGEST && fabsf(points[i].z) <= LARGEST))
            return itg_fail(error, "points: point %zu is not within %d metres of the node", i + 1, (int)LARGEST);
    return true;
}

static bool check_hull(itg_store *store, const void *component, itg_error *error) {
    const itg_hull_collider *hull = component;
    return check_points(store, hull->points, ITG_HULL_MOST_POINTS, error);
}

static const itg_field hull_fields[] = {
    ITG_FIELD(itg_hull_collider, points, ITG_POINTS, .doc = "The points that it wraps. They may lie in one plane."),
};

const itg_component_type itg_hull_collider_type = {
    .name = "hull_collider",
    .doc = "Collides as the convex hull of some points.",
    .size = sizeof(itg_hull_collider),
    .base = &itg_collider_type,
    .defaults = &(const itg_hull_collider){COLLIDER_DEFAULTS},
    ITG_FIELDS(hull_fields),
    .check = check_hull,
};

static bool check_mesh(itg_store *store, const void *component, itg_error *error) {
    const itg_mesh_collider *mesh = component;
    size_t point_count = itg_store_get(store, mesh->points).size / sizeof(itg_vec3);
    itg_bytes triangles = itg_store_get(store, mesh->triangles);
    const uint32_t *corners = triangles.data;

    for (size_t i = 0; i < triangles.size / sizeof *corners; i++)
        if (corners[i] >= point_count)
            return itg_fail(error, "triangles: triangle %zu uses point %zu, but there are only %zu", i / 3 + 1,
                            (size_t)corners[i] + 1, point_count);
    return check_points(store, mesh->points, INT32_MAX, error);
}

static const itg_field mesh_fields[] = {
    ITG_FIELD(itg_mesh_collider, points, ITG_POINTS, .doc = "The triangles' corners."),
    ITG_FIELD(itg_mesh_collider, triangles, ITG_TRIANGLES, .doc = "Three of the points for each, counted from 1."),
    ITG_FIELD(itg_mesh_collider, model, ITG_ASSET, .asset = "model",
              .doc = "A file NAME.model.json, whose mesh at rest takes the place of the points and triangles."),
    ITG_FIELD(itg_mesh_collider, mesh, ITG_TEXT, .doc = "The name of one of its meshes. With none, it is the first."),
};

const itg_component_type itg_mesh_collider_type = {
    .name = "mesh_collider",
    .doc = "Collides as a surface of two-sided triangles, with no inside.",
    .size = sizeof(itg_mesh_collider),
    .base = &itg_collider_type,
    .defaults = &(const itg_mesh_collider){COLLIDER_DEFAULTS},
    ITG_FIELDS(mesh_fields),
    .check = check_mesh,
};

static const itg_field handler_fields[] = {
    ITG_FIELD(itg_collision_handler, enabled, ITG_BOOL, .doc = "Off, it leaves its colliders to the handler above."),
};

const itg_component_type itg_collision_handler_type = {
    .name = "collision_handler",
    .doc = "Gathers the events of the colliders on its node and below. They never collide with each other.",
    .size = sizeof(itg_collision_handler),
    .defaults = &(const itg_collision_handler){.enabled = true},
    ITG_FIELDS(handler_fields),
};
