/* The bounding-volume tree under both meshes and the broad phase, private to this folder. Each branch holds the boxes
 * of four children side by side, so that one run of vector instructions tests them all. */
#pragma once

#include "core/base/array.h"
#include "core/geometry/cast.h"
#include "core/geometry/lanes.h"

/* A walk keeps at most three children waiting on each level. No tree is deeper than the builder's limit plus one
 * level for each doubling of the insertions since. */
enum { ITG_WALK_STACK = 320 };

/* A child is the index of a branch if it is not negative, and otherwise the complement of a leaf's number. A vacant
 * lane has an inside-out box, which nothing touches. */
enum { ITG_NO_CHILD = INT32_MIN };

typedef struct {
    itg_lanes bounds[6]; /* the least x, y and z, then the greatest */
    int32_t children[4];
    itg_lane_flags layers; /* of all that is below each child */
} itg_branch;

typedef struct {
    ITG_ARRAY(itg_branch) branches;
    int root;
} itg_wide_tree;

static inline itg_aabb itg_branch_box(const itg_branch *branch, int lane) {
    const itg_lanes *b = branch->bounds;
    return (itg_aabb){{b[0][lane], b[1][lane], b[2][lane]}, {b[3][lane], b[4][lane], b[5][lane]}};
}

static inline void itg_branch_set_box(itg_branch *branch, int lane, itg_aabb box) {
    itg_lanes *b = branch->bounds;
    b[0][lane] = box.min.x;
    b[1][lane] = box.min.y;
    b[2][lane] = box.min.z;
    b[3][lane] = box.max.x;
    b[4][lane] = box.max.y;
    b[5][lane] = box.max.z;
}

/* Of all four children. */
static inline itg_aabb itg_branch_bounds(const itg_branch *branch) {
    const itg_lanes *b = branch->bounds;
    return (itg_aabb){{itg_lanes_least(b[0]), itg_lanes_least(b[1]), itg_lanes_least(b[2])},
                      {itg_lanes_greatest(b[3]), itg_lanes_greatest(b[4]), itg_lanes_greatest(b[5])}};
}

static inline uint32_t itg_branch_layers(const itg_branch *branch) {
    return (uint32_t)(branch->layers[0] | branch->layers[1] | branch->layers[2] | branch->layers[3]);
}

static inline itg_lane_flags itg_branch_touches(const itg_branch *branch, itg_aabb box) {
    const itg_lanes *b = branch->bounds;
    return (b[0] <= box.max.x) & (b[1] <= box.max.y) & (b[2] <= box.max.z) & (b[3] >= box.min.x) & (b[4] >= box.min.y) &
           (b[5] >= box.min.z);
}

static inline itg_lane_flags itg_branch_has_layers(const itg_branch *branch, uint32_t layers) {
    return (branch->layers & (int32_t)layers) != 0;
}

/* Half the surface, to which the odds of a query meeting a box are proportional. */
static inline float itg_box_cost(itg_aabb box) {
    itg_vec3 size = itg_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

itg_branch itg_vacant_branch(void);

typedef struct {
    itg_lanes min, max;
    int32_t id;
    uint32_t layers;
} itg_tree_item;

/* Turns a group of items into a leaf, and returns that leaf's number. */
typedef int itg_leaf_maker(void *context, const itg_tree_item *items, int count);

/* Replaces the tree with a good one over the items, which it reorders. A parent comes before its children. */
void itg_wide_tree_build(itg_wide_tree *tree, itg_tree_item *items, int count, int leaf_size, itg_leaf_maker *make_leaf,
                         void *context);
/* Reorders two or more items into two compact groups, and returns the size of the first. */
int itg_split_evenly(itg_tree_item *items, int count, int unit);

/* A walk yields leaves one by one, nearest first as far as a depth-first search can. The caller scores the children of
 * each branch, by whatever "near" means to it. */
typedef struct {
    int count;
    struct {
        int32_t child;
        float score;
    } waiting[ITG_WALK_STACK];
} itg_tree_walk;

/* Writes the children's scores and returns a bit for each that is worth a visit, given the worst score of interest. */
typedef unsigned itg_branch_scorer(const void *query, const itg_branch *branch, float limit, itg_lanes *scores);

static inline void itg_tree_walk_start(itg_tree_walk *walk, const itg_wide_tree *tree) {
    walk->count = 1;
    walk->waiting[0].child = tree->root;
    walk->waiting[0].score = -INFINITY;
}

/* Returns the best of the chosen children, and leaves the others waiting in order. */
static inline int32_t itg_tree_walk_choose(itg_tree_walk *walk, const itg_branch *branch, unsigned chosen,
                                           itg_lanes scores) {
    int best = itg_take_bit(&chosen), bottom = walk->count;
    while (chosen) {
        int other = itg_take_bit(&chosen);
        int worse = scores[other] < scores[best] ? best : other;
        best ^= other ^ worse;

        int place = walk->count++;
        for (; place > bottom && walk->waiting[place - 1].score < scores[worse]; place--)
            walk->waiting[place] = walk->waiting[place - 1];
        walk->waiting[place].child = branch->children[worse];
        walk->waiting[place].score = scores[worse];
    }
    return branch->children[best];
}

/* The next leaf whose score is at most `limit`, or -1. Always inlined, so that the scorer is too. */
static inline __attribute__((always_inline)) int itg_tree_walk_next(itg_tree_walk *walk, const itg_wide_tree *tree,
                                                                    itg_branch_scorer *score, const void *query,
                                                                    float limit) {
    while (walk->count > 0) {
        walk->count--;
        if (walk->waiting[walk->count].score > limit)
            continue;

        int32_t child = walk->waiting[walk->count].child;
        while (child >= 0) {
            const itg_branch *branch = &tree->branches.items[child];
            itg_lanes scores;
            unsigned chosen = score(query, branch, limit, &scores);
            child = chosen ? itg_tree_walk_choose(walk, branch, chosen, scores) : ITG_NO_CHILD;
        }
        if (child != ITG_NO_CHILD)
            return ~child;
    }
    return -1;
}

typedef struct {
    itg_aabb box;
    uint32_t layers;
} itg_box_query;

static inline unsigned itg_score_by_box(const void *query, const itg_branch *branch, float limit, itg_lanes *scores) {
    const itg_box_query *q = query;
    *scores = itg_lanes_all(limit);
    return itg_lanes_bits(itg_branch_touches(branch, q->box) & itg_branch_has_layers(branch, q->layers));
}

/* A box whose centre follows a ray, which need not have a direction of unit length. */
typedef struct {
    itg_lanes front[3], back[3]; /* where its leading and its trailing side begin */
    itg_lanes early[3], late[3]; /* a hair under 1 / direction, and a hair over */
    int entry[3], exit[3];       /* which of a branch's bounds it meets first, and last */
} itg_ray_query;

/* The padding and the hairs outweigh any rounding, so that a box that is only just touched is never missed. */
static inline void itg_ray_query_start(itg_ray_query *query, itg_vec3 start, itg_vec3 heading, itg_vec3 half) {
    itg_lanes origin = itg_lanes_from(start), direction = itg_lanes_from(heading);
    itg_lanes speed = itg_lanes_times_sign(itg_lanes_max(itg_lanes_abs(direction), itg_lanes_all(1e-20f)), direction);
    itg_lanes early = (1 - 1e-6f) / speed, late = (1 + 1e-6f) / speed;
    itg_lanes reach = itg_lanes_from(half) * (1 + 1e-6f) + itg_lanes_abs(origin) * 1e-6f + 1e-9f;
    reach = itg_lanes_times_sign(reach, direction);

    unsigned backward = itg_lanes_bits(speed < 0);
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        query->front[k] = itg_lanes_all((origin + reach)[k]);
        query->back[k] = itg_lanes_all((origin - reach)[k]);
        query->early[k] = itg_lanes_all(early[k]);
        query->late[k] = itg_lanes_all(late[k]);
        query->entry[k] = k + 3 * (int)(backward >> k & 1);
        query->exit[k] = 2 * k + 3 - query->entry[k];
    }
}

/* The score is how far along the ray the child is entered. */
static inline unsigned itg_score_by_ray(const void *query, const itg_branch *branch, float limit, itg_lanes *scores) {
    const itg_ray_query *q = query;
    itg_lanes enters[3], leaves[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        enters[k] = (branch->bounds[q->entry[k]] - q->front[k]) * q->early[k];
        leaves[k] = (branch->bounds[q->exit[k]] - q->back[k]) * q->late[k];
    }

    *scores = itg_lanes_max(itg_lanes_max(enters[0], enters[1]), itg_lanes_max(enters[2], itg_lanes_all(0)));
    itg_lanes leave =
        itg_lanes_min(itg_lanes_min(leaves[0], leaves[1]), itg_lanes_min(leaves[2], itg_lanes_all(limit)));
    return itg_lanes_bits(*scores <= leave);
}
