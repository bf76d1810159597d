/* The inside of an itg_box_tree, private to this folder. */
#pragma once

#include "core/geometry/box_tree.h"
#include "core/geometry/wide_tree.h"

/* Where a child is held: 4 * branch + lane. */
typedef int32_t seat;
enum { NO_SEAT = -1 };

typedef struct {
    seat place; /* NO_SEAT while it is unused */
    uint32_t value;
} proxy_record;

struct itg_box_tree {
    itg_wide_tree wide;              /* a leaf's number is its proxy */
    ITG_ARRAY(seat) branch_seats;    /* by branch */
    ITG_ARRAY(proxy_record) proxies; /* the first is never used */
    ITG_ARRAY(int) unused_proxies, unused_branches;
    ITG_ARRAY(itg_tree_item) scratch;
    int count;
    int changes;      /* since the boxes were last fitted */
    bool due;         /* so many that the next query will fit them all, and until then they need not be right */
    int insertions;   /* since the last build */
    float built_cost; /* right after it */
};

static inline itg_branch *branch_at(const itg_box_tree *tree, int index) {
    return &tree->wide.branches.items[index];
}

static inline unsigned vacant_lanes(const itg_branch *branch) {
    const int32_t *children = branch->children;
    return itg_lanes_bits((itg_lane_flags){children[0], children[1], children[2], children[3]} == ITG_NO_CHILD);
}
