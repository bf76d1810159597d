/* Builds a wide tree from the top down, splitting where the two sides' surfaces cost least. */
#include "core/geometry/wide_tree.h"

enum {
    BINS = 16,
    FEW = 16,        /* so few items gain more from full branches than from tight ones */
    FREE_DEPTH = 24, /* below it every split is even, which bounds the depth whatever the items */
};

typedef struct {
    itg_lanes min, max;
} extent;

typedef struct {
    itg_tree_item *items;
    int count;
} group;

typedef struct {
    itg_wide_tree *tree;
    int leaf_size;
    itg_leaf_maker *make_leaf;
    void *context;
} builder;

static const extent nothing = {{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

static extent joined(extent a, itg_lanes min, itg_lanes max) {
    return (extent){itg_lanes_min(a.min, min), itg_lanes_max(a.max, max)};
}

static itg_aabb box_of(extent e) {
    return (itg_aabb){itg_lanes_vec3(e.min), itg_lanes_vec3(e.max)};
}

itg_branch itg_vacant_branch(void) {
    return (itg_branch){{nothing.min, nothing.min, nothing.min, nothing.max, nothing.max, nothing.max},
                        {ITG_NO_CHILD, ITG_NO_CHILD, ITG_NO_CHILD, ITG_NO_CHILD}};
}

static itg_lanes centre_of(const itg_tree_item *item) {
    return item->min * 0.5f + item->max * 0.5f;
}

/* The axis along which the centres spread most. */
typedef struct {
    int axis;
    float start, length;
} spread;

static spread widest_spread(const itg_tree_item *items, int count) {
    extent centres = nothing;
    for (int i = 0; i < count; i++)
        centres = joined(centres, centre_of(&items[i]), centre_of(&items[i]));

    itg_lanes size = centres.max - centres.min;
    int axis = size[1] > size[0];
    axis = size[2] > size[axis] ? 2 : axis;
    return (spread){axis, centres.min[axis], size[axis]};
}

static float place_of(const itg_tree_item *item, int axis) {
    return item->min[axis] * 0.5f + item->max[axis] * 0.5f;
}

static void swap_items(itg_tree_item *a, itg_tree_item *b) {
    itg_tree_item kept = *a;
    *a = *b;
    *b = kept;
}

/* Quickselect: afterwards no item before `nth` lies beyond any item from `nth` on. */
static void select_nth(itg_tree_item *items, int count, int nth, int axis) {
    int first = 0, last = count - 1;
    while (first < last) {
        float pivot = place_of(&items[nth], axis);
        int low = first, high = last;
        while (low <= high) {
            while (place_of(&items[low], axis) < pivot)
                low++;
            while (place_of(&items[high], axis) > pivot)
                high--;
            if (low <= high)
                swap_items(&items[low++], &items[high--]);
        }
        first = high < nth ? low : first;
        last = nth < low ? high : last;
    }
}

/* The first group's size is a multiple of `unit`, so that leaves and the lowest branches come out full. */
int itg_split_evenly(itg_tree_item *items, int count, int unit) {
    int first = (count + unit - 1) / unit / 2 * unit;
    select_nth(items, count, first, widest_spread(items, count).axis);
    return first;
}

static int bin_of(const itg_tree_item *item, spread along) {
    return (int)itg_clamp((place_of(item, along.axis) - along.start) * (BINS / along.length), 0, BINS - 1);
}

/* The first bin of the second group. */
static int cheapest_cut(const itg_tree_item *items, int count, spread along) {
    extent bins[BINS];
    int counts[BINS] = {0};
    for (int i = 0; i < BINS; i++)
        bins[i] = nothing;
    for (const itg_tree_item *item = items; item < items + count; item++) {
        int bin = bin_of(item, along);
        bins[bin] = joined(bins[bin], item->min, item->max);
        counts[bin]++;
    }

    float costs[BINS] = {0};
    extent before = nothing, after = nothing;
    for (int i = 1, count_before = 0, count_after = 0; i < BINS; i++) {
        before = joined(before, bins[i - 1].min, bins[i - 1].max);
        after = joined(after, bins[BINS - i].min, bins[BINS - i].max);
        count_before += counts[i - 1];
        count_after += counts[BINS - i];
        costs[i] += itg_box_cost(box_of(before)) * (float)count_before;
        costs[BINS - i] += itg_box_cost(box_of(after)) * (float)count_after;
    }

    int best = BINS / 2;
    for (int i = 1; i < BINS; i++)
        best = costs[i] < costs[best] ? i : best;
    return best;
}

/* May leave one side empty, if the centres cannot be told apart. */
static int split_by_cost(itg_tree_item *items, int count) {
    spread along = widest_spread(items, count);
    if (!(along.length > 1e-20f))
        return 0;

    int cut = cheapest_cut(items, count, along), first = 0;
    for (int i = 0; i < count; i++) {
        bool before = bin_of(&items[i], along) < cut;
        swap_items(&items[first], &items[i]);
        first += before;
    }
    return first;
}

static int split(const builder *b, group all, int depth) {
    int twig = 4 * b->leaf_size;
    if (all.count > FEW && depth < FREE_DEPTH) {
        int first = split_by_cost(all.items, all.count);
        if (first > 0 && first < all.count)
            return first;
    }
    return itg_split_evenly(all.items, all.count, all.count > twig ? twig : b->leaf_size);
}

/* Splits the largest group until there are four, or each fits a leaf or fills no more than one branch of leaves.
 * Returns how many there are. */
static int split_in_four(const builder *b, group groups[4], int depth) {
    int small_enough = groups->count > 4 * b->leaf_size ? 4 * b->leaf_size : b->leaf_size;
    for (int count = 1; count < 4; count++) {
        group *largest = groups;
        for (int i = 1; i < count; i++)
            largest = groups[i].count > largest->count ? &groups[i] : largest;
        if (largest->count <= small_enough)
            return count;

        int first = split(b, *largest, depth);
        groups[count] = (group){largest->items + first, largest->count - first};
        largest->count = first;
    }
    return 4;
}

static void fill_leaf_lane(const builder *b, itg_branch *branch, int lane, group leaf) {
    extent bounds = nothing;
    for (const itg_tree_item *item = leaf.items; item < leaf.items + leaf.count; item++) {
        bounds = joined(bounds, item->min, item->max);
        branch->layers[lane] |= (int32_t)item->layers;
    }
    itg_branch_set_box(branch, lane, box_of(bounds));
    branch->children[lane] = ~b->make_leaf(b->context, leaf.items, leaf.count);
}

static int build_branch(const builder *b, group all, int depth) {
    itg_branch branch = itg_vacant_branch();
    int index = b->tree->branches.count;
    itg_push(&b->tree->branches, branch);

    group groups[4] = {all};
    int count = all.count > 0 ? split_in_four(b, groups, depth) : 0;
    for (int lane = 0; lane < count; lane++) {
        if (groups[lane].count <= b->leaf_size) {
            fill_leaf_lane(b, &branch, lane, groups[lane]);
            continue;
        }

        branch.children[lane] = build_branch(b, groups[lane], depth + 1);
        const itg_branch *child = &b->tree->branches.items[branch.children[lane]];
        itg_branch_set_box(&branch, lane, itg_branch_bounds(child));
        branch.layers[lane] = (int32_t)itg_branch_layers(child);
    }
    b->tree->branches.items[index] = branch;
    return index;
}

void itg_wide_tree_build(itg_wide_tree *tree, itg_tree_item *items, int count, int leaf_size, itg_leaf_maker *make_leaf,
                         void *context) {
    tree->branches.count = 0;
    tree->root = build_branch(&(builder){tree, leaf_size, make_leaf, context}, (group){items, count}, 0);
}
