/* A dynamic bounding-volume tree: finds, among many boxes that come, go and move, those that a query touches.
 *
 * Boxes are kept exactly as given, with no padding, and touching counts. So WHICH boxes a query finds depends only on
 * the boxes; the ORDER depends on the tree's history. Queries allocate nothing; visitors must not change the tree. */
#pragma once

#include "core/base/array.h"
#include "core/geometry/cast.h"

#include <stdint.h>

typedef struct itg_box_tree itg_box_tree;

itg_box_tree *itg_box_tree_new(void);
/* Takes NULL too. */
void itg_box_tree_free(itg_box_tree *tree);

/* Returns a proxy, never zero, that names the box until it is removed. Queries report `value`. Boxes must be finite. */
int itg_box_tree_add(itg_box_tree *tree, itg_aabb box, uint32_t layers, uint32_t value);
void itg_box_tree_move(itg_box_tree *tree, int proxy, itg_aabb box);
void itg_box_tree_remove(itg_box_tree *tree, int proxy);

/* Wins back the speed that many changes have cost. Every query begins with it, so call it only to choose when. */
void itg_box_tree_tidy(itg_box_tree *tree);

/* Return false to stop. */
typedef bool itg_box_visitor(void *context, uint32_t value);

/* Visits the boxes that touch `box` and are on one of `layers`. */
void itg_box_tree_visit(itg_box_tree *tree, itg_aabb box, uint32_t layers, itg_box_visitor *visit, void *context);

/* Returns how far the ray is still of interest: `length`, or less after a hit. A negative number stops the search. */
typedef float itg_ray_visitor(void *context, uint32_t value, float length);

/* Visits the boxes on one of `layers` that a box of half extents `half` (zero for a plain ray) touches as its centre
 * follows the ray, roughly nearest first. It errs on the side of visiting. */
void itg_box_tree_cast(itg_box_tree *tree, const itg_ray *ray, itg_vec3 half, uint32_t layers, itg_ray_visitor *visit,
                       void *context);

typedef struct {
    uint32_t a, b;
} itg_value_pair;

typedef ITG_ARRAY(itg_value_pair) itg_value_pairs;

/* Appends the values of each box of `a` and box of `b` that touch, whatever their layers. If both are one tree, each
 * pair comes once, either way round. Allocates only to grow `pairs`. */
void itg_box_tree_pairs(itg_box_tree *a, itg_box_tree *b, itg_value_pairs *pairs);

/* For debug views: visits the bounds of every branch. The root's depth is 0. */
void itg_box_tree_branches(itg_box_tree *tree, void (*visit)(void *context, itg_aabb bounds, int depth), void *context);
