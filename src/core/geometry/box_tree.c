/* A few changes are made in place: boxes only grow, and a full branch splits upward as in a B-tree, which keeps it
 * balanced. After many, one pass shrinks every box to fit, or rebuilds the tree once that no longer helps enough. */
#include "core/geometry/box_tree_parts.h"

typedef struct {
    itg_aabb box;
    int32_t child;
    uint32_t layers;
} entry;

static seat seat_of(const itg_box_tree *tree, int proxy) {
    assert(proxy > 0 && proxy < tree->proxies.count && tree->proxies.items[proxy].place != NO_SEAT);
    return tree->proxies.items[proxy].place;
}

static inline entry entry_at(const itg_box_tree *tree, seat place) {
    const itg_branch *branch = branch_at(tree, place >> 2);
    int lane = place & 3;
    return (entry){itg_branch_box(branch, lane), branch->children[lane], (uint32_t)branch->layers[lane]};
}

static entry entry_for_branch(const itg_box_tree *tree, int index) {
    return (entry){itg_branch_bounds(branch_at(tree, index)), index, itg_branch_layers(branch_at(tree, index))};
}

static void note_seat(itg_box_tree *tree, int32_t child, seat place) {
    if (child >= 0)
        tree->branch_seats.items[child] = place;
    else if (child != ITG_NO_CHILD)
        tree->proxies.items[~child].place = place;
}

static void put(itg_box_tree *tree, seat place, entry e) {
    itg_branch *branch = branch_at(tree, place >> 2);
    int lane = place & 3;
    itg_branch_set_box(branch, lane, e.box);
    branch->children[lane] = e.child;
    branch->layers[lane] = (int32_t)e.layers;
    note_seat(tree, e.child, place);
}

static bool contains(itg_aabb outer, itg_aabb inner) {
    return itg_lanes_bits((itg_lanes_from(outer.min) <= itg_lanes_from(inner.min)) &
                          (itg_lanes_from(outer.max) >= itg_lanes_from(inner.max))) == 15;
}

/* Makes the ancestors of a branch cover a box and some layers. */
static void grow_above(itg_box_tree *tree, int index, itg_aabb box, uint32_t layers) {
    for (seat place = tree->branch_seats.items[index]; place != NO_SEAT; place = tree->branch_seats.items[place >> 2]) {
        entry above = entry_at(tree, place);
        if (contains(above.box, box) && (above.layers & layers) == layers)
            return;

        itg_branch *branch = branch_at(tree, place >> 2);
        itg_branch_set_box(branch, place & 3, itg_aabb_union(above.box, box));
        branch->layers[place & 3] |= (int32_t)layers;
    }
}

static int new_branch(itg_box_tree *tree) {
    if (tree->unused_branches.count > 0)
        return tree->unused_branches.items[--tree->unused_branches.count];

    itg_push(&tree->wide.branches, itg_vacant_branch());
    itg_push(&tree->branch_seats, NO_SEAT);
    return tree->wide.branches.count - 1;
}

/* Shares the four children of a branch, and one more, with a new branch, which it returns. */
static int split_branch(itg_box_tree *tree, int index, entry extra) {
    itg_tree_item items[5];
    for (int i = 0; i < 5; i++) {
        entry e = i < 4 ? entry_at(tree, 4 * index + i) : extra;
        items[i] = (itg_tree_item){itg_lanes_from(e.box.min), itg_lanes_from(e.box.max), e.child, e.layers};
    }

    int kept = itg_split_evenly(items, 5, 1), sibling = new_branch(tree);
    *branch_at(tree, index) = itg_vacant_branch();
    for (int i = 0; i < 5; i++) {
        entry e = {{itg_lanes_vec3(items[i].min), itg_lanes_vec3(items[i].max)}, items[i].id, items[i].layers};
        put(tree, i < kept ? 4 * index + i : 4 * sibling + i - kept, e);
    }
    return sibling;
}

static void attach(itg_box_tree *tree, int index, entry e) {
    grow_above(tree, index, e.box, e.layers);

    unsigned vacant = vacant_lanes(branch_at(tree, index));
    if (vacant) {
        put(tree, 4 * index + itg_take_bit(&vacant), e);
        return;
    }

    int sibling = split_branch(tree, index, e);
    seat place = tree->branch_seats.items[index];
    if (place == NO_SEAT) {
        tree->wide.root = new_branch(tree);
        tree->branch_seats.items[tree->wide.root] = NO_SEAT;
        place = 4 * tree->wide.root;
    }
    put(tree, place, entry_for_branch(tree, index));
    attach(tree, place >> 2, entry_for_branch(tree, sibling));
}

/* The child whose box would grow least by taking in another. */
static int32_t best_child(const itg_branch *branch, itg_aabb box) {
    int32_t best = ITG_NO_CHILD;
    float least = INFINITY;
    for (int lane = 0; lane < 4; lane++) {
        if (branch->children[lane] == ITG_NO_CHILD)
            continue;

        /* Among those that need not grow, the smallest wins. */
        itg_aabb held = itg_branch_box(branch, lane);
        float growth = itg_box_cost(itg_aabb_union(held, box)) - 0.999f * itg_box_cost(held);
        if (growth < least || best == ITG_NO_CHILD) {
            least = growth;
            best = branch->children[lane];
        }
    }
    return best;
}

static void insert(itg_box_tree *tree, entry e) {
    int index = tree->wide.root;
    for (int32_t child = index; child >= 0; child = best_child(branch_at(tree, index), e.box))
        index = child;
    attach(tree, index, e);
    tree->insertions++;
}

/* Vacates a seat, and that of each branch that this leaves empty. */
static void detach(itg_box_tree *tree, seat place) {
    put(tree, place, (entry){ITG_AABB_EMPTY, ITG_NO_CHILD, 0});

    int index = place >> 2;
    if (index != tree->wide.root && vacant_lanes(branch_at(tree, index)) == 15) {
        itg_push(&tree->unused_branches, index);
        detach(tree, tree->branch_seats.items[index]);
    }
}

itg_box_tree *itg_box_tree_new(void) {
    itg_box_tree *tree = itg_new(itg_box_tree);
    tree->wide.root = new_branch(tree);
    itg_push(&tree->proxies, (proxy_record){.place = NO_SEAT});
    return tree;
}

void itg_box_tree_free(itg_box_tree *tree) {
    if (!tree)
        return;
    itg_array_free(&tree->wide.branches);
    itg_array_free(&tree->branch_seats);
    itg_array_free(&tree->proxies);
    itg_array_free(&tree->unused_proxies);
    itg_array_free(&tree->unused_branches);
    itg_array_free(&tree->scratch);
    itg_free(tree);
}

/* Waiting for changes in proportion to the tree's size keeps the cost of each constant. */
static void note_change(itg_box_tree *tree) {
    tree->changes++;
    tree->due |= tree->changes > tree->count / 8;
}

/* Makes room for all that moving, removing and tidying may need, so that only growth in number allocates. */
static int new_proxy(itg_box_tree *tree) {
    if (tree->unused_proxies.count > 0)
        return tree->unused_proxies.items[--tree->unused_proxies.count];

    itg_push(&tree->proxies, (proxy_record){NO_SEAT, 0});
    int room = tree->proxies.count + 16;
    itg_reserve(&tree->wide.branches, room);
    itg_reserve(&tree->branch_seats, room);
    itg_reserve(&tree->unused_branches, room);
    itg_reserve(&tree->unused_proxies, room);
    itg_reserve(&tree->scratch, room);
    return tree->proxies.count - 1;
}

int itg_box_tree_add(itg_box_tree *tree, itg_aabb box, uint32_t layers, uint32_t value) {
    int proxy = new_proxy(tree);
    tree->proxies.items[proxy].value = value;
    insert(tree, (entry){box, ~proxy, layers});
    tree->count++;
    note_change(tree);
    return proxy;
}

void itg_box_tree_move(itg_box_tree *tree, int proxy, itg_aabb box) {
    seat place = seat_of(tree, proxy);
    itg_branch *branch = branch_at(tree, place >> 2);
    if (tree->due) {
        itg_branch_set_box(branch, place & 3, box);
        return;
    }

    note_change(tree);
    seat above = tree->branch_seats.items[place >> 2];
    if (above == NO_SEAT || itg_aabb_overlap(entry_at(tree, above).box, box)) {
        itg_branch_set_box(branch, place & 3, box);
        grow_above(tree, place >> 2, box, 0);
        return;
    }

    /* It has left its neighbours behind, and would stretch every box above it. */
    uint32_t layers = (uint32_t)branch->layers[place & 3];
    detach(tree, place);
    insert(tree, (entry){box, ~proxy, layers});
}

void itg_box_tree_remove(itg_box_tree *tree, int proxy) {
    detach(tree, seat_of(tree, proxy));
    tree->proxies.items[proxy].place = NO_SEAT;
    itg_push(&tree->unused_proxies, proxy);
    tree->count--;
    note_change(tree);
}

/* Fits the boxes below a branch to what they hold. Returns their total cost. */
static float shrink(itg_box_tree *tree, int index) {
    itg_branch *branch = branch_at(tree, index);
    float cost = 0;
    for (int lane = 0; lane < 4; lane++) {
        int32_t child = branch->children[lane];
        if (child < 0)
            continue;

        cost += shrink(tree, child);
        entry fitted = entry_for_branch(tree, child);
        itg_branch_set_box(branch, lane, fitted.box);
        branch->layers[lane] = (int32_t)fitted.layers;
        cost += itg_box_cost(fitted.box);
    }
    return cost;
}

static int leaf_of_item(void *context, const itg_tree_item *items, int count) {
    (void)context;
    (void)count;
    return items->id;
}

static void rebuild(itg_box_tree *tree) {
    tree->scratch.count = 0;
    for (int proxy = 1; proxy < tree->proxies.count; proxy++) {
        if (tree->proxies.items[proxy].place == NO_SEAT)
            continue;
        entry e = entry_at(tree, seat_of(tree, proxy));
        itg_push(&tree->scratch,
                 (itg_tree_item){itg_lanes_from(e.box.min), itg_lanes_from(e.box.max), proxy, e.layers});
    }
    itg_wide_tree_build(&tree->wide, tree->scratch.items, tree->scratch.count, 1, leaf_of_item, NULL);

    itg_set_count(&tree->branch_seats, tree->wide.branches.count);
    tree->branch_seats.items[tree->wide.root] = NO_SEAT;
    for (seat place = 0; place < 4 * tree->wide.branches.count; place++)
        note_seat(tree, branch_at(tree, place >> 2)->children[place & 3], place);

    tree->unused_branches.count = 0;
    tree->insertions = 0;
    tree->built_cost = shrink(tree, tree->wide.root);
}

void itg_box_tree_tidy(itg_box_tree *tree) {
    if (!tree->due)
        return;

    tree->due = false;
    tree->changes = 0;
    if (tree->insertions > tree->count / 2 || shrink(tree, tree->wide.root) > 1.25f * tree->built_cost)
        rebuild(tree);
}
