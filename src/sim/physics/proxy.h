/* A proxy is one active collider, solid brush or tile map, placed in the world. Proxies are a cache of the World: their
 * addresses and indices depend on history and must never decide anything. Their keys do not. */
#pragma once

#include "core/assets/tile_grid.h"
#include "core/geometry/cast.h"
#include "core/geometry/manifold.h"
#include "integral/physics.h"

typedef enum {
    ITG_FROM_BOX,
    ITG_FROM_SPHERE,
    ITG_FROM_CAPSULE,
    ITG_FROM_HULL,
    ITG_FROM_MESH,
    ITG_FROM_BRUSH,
    ITG_FROM_TILES,
    ITG_SOURCE_LIMIT = 8,
} itg_source;

/* What moves a collider: the nearest body or mover on its node or above it. */
typedef enum { ITG_UNDRIVEN, ITG_BY_BODY, ITG_BY_MOVER } itg_driver;

/* A proxy's shape about its node's position. It lasts until the node turns or grows. */
typedef struct {
    itg_vec3 axes[3]; /* of the node's pose */
    itg_vec3 origin;
    itg_aabb bounds;
    bool known;
} itg_stance;

typedef struct {
    uint32_t key; /* slot * ITG_SOURCE_LIMIT + source */
    itg_source source;
    itg_node node;
    itg_node owner;   /* the node of the body or mover, or none */
    itg_node handler; /* the node of its collision_handler, or none */
    uint32_t stratum; /* the slot of the nearest layer with its own physics, or 0 */
    itg_driver driver;
    bool convex; /* `shape` is the whole of it */
    bool roams;  /* it is driven, or has been moved since its first tick */

    uint64_t form;         /* a hash of its shape in its node's space: it changes when the collider is resized */
    itg_collider collider; /* its layer is never zero */
    itg_shape shape;       /* of a brush or a tile map, only the frame */
    itg_aabb bounds;       /* tight */

    /* The rest is the cache's own. */
    itg_stance stance;
    int next; /* of the same node, or 0 */
    int tree, leaf;
    bool solid;          /* of a tile map: false if only its one-way tiles collide */
    itg_vec3 dimensions; /* a box's half extents; a radius and a half segment; a depth in z */
    const void *data;    /* the hull, mesh tree, itg_prisms or itg_tile_shapes */
    uint64_t data_key;
    const itg_tile_grid *grid;
} itg_proxy;

/* Sets the shape and the bounds from its node's pose. */
void itg_proxy_place(itg_proxy *proxy, const itg_affine *pose);

/* A convex part of a proxy: the whole of a convex one, a mesh's triangle, a prism of a brush, some tiles. */
typedef struct {
    itg_shape shape;
    int id; /* tells it from the proxy's other pieces */
    bool one_way;
} itg_piece;

/* Return false to stop. */
typedef bool itg_piece_visitor(void *context, const itg_piece *piece);

/* Visits the pieces that touch `box`, and perhaps a few near it, in an order that depends only on the arguments.
 * Pieces do not overlap each other, but for tile outlines that were drawn so. */
void itg_proxy_pieces(const itg_proxy *proxy, itg_aabb box, itg_piece_visitor *visit, void *context);

/* The same for those that a box of half extents `half` meets as its centre follows a ray, roughly nearest first and
 * some perhaps twice. The visitor may shorten the ray. */
void itg_proxy_pieces_along(const itg_proxy *proxy, const itg_ray *ray, itg_vec3 half, itg_piece_visitor *visit,
                            void *context);

/* Return false to stop. */
typedef bool itg_piece_pair_visitor(void *context, const itg_piece *a, const itg_piece *b);

/* Visits the pairs of pieces that may lie within `margin` of each other once b is moved by `move`, as b's are given. */
void itg_proxy_piece_pairs(const itg_proxy *a, const itg_proxy *b, itg_vec3 move, float margin,
                           itg_piece_pair_visitor *visit, void *context);

/* Stands a convex shape in for a proxy, with no node. */
itg_proxy itg_proxy_of_shape(itg_shape shape);

static inline itg_shape itg_shape_shifted(itg_shape shape, itg_vec3 by) {
    shape.frame.origin = itg_add(shape.frame.origin, by);
    return shape;
}

/* The manifolds of any two proxies, with normals from a to b and points whose separation is at most `margin`. Each
 * one's `triangle` tells it from the pair's others from tick to tick. The seams between pieces never push sideways, and
 * what is one-way only holds up what is on top of it. Two meshes give none. Returns how many it wrote, keeping the
 * deepest. */
int itg_proxies_collide(const itg_proxy *a, const itg_proxy *b, float margin, itg_manifold *manifolds, int capacity);

/* Whether a convex shape lies wholly behind the plane through `point`, or flush with it. */
bool itg_shape_is_behind(const itg_shape *shape, itg_vec3 point, itg_vec3 normal);
