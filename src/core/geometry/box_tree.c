/* A few changes are made in place: boxes only grow, and a full branch splits upward as in a B-tree, which keeps it
 * balanced. After many, one pass shrinks every box to fit, or rebuilds the tree once that no longer helps enough. */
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

typedef struct {
    itg_aabb box;
    int32_t child;
    uint32_t layers;
} entry;

static itg_branch *branch_at(const itg_box_tree *tree, int index) {
    return &tree->wide.branches.items[index];
}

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

static unsigned vacant_lanes(const itg_branch *branch) {
    const int32_t *children = branch->children;
    return itg_lanes_bits((itg_lane_flags){children[0], children[1], children[2], children[3]} == ITG_NO_CHILD);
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
    itg_box_tree_clear(tree);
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

void itg_box_tree_clear(itg_box_tree *tree) {
    tree->wide.branches.count = tree->branch_seats.count = tree->unused_branches.count = 0;
    tree->proxies.count = tree->unused_proxies.count = 0;
    tree->count = tree->changes = tree->insertions = 0;
    tree->due = false;
    tree->built_cost = 0;
    tree->wide.root = new_branch(tree);
    itg_push(&tree->proxies, (proxy_record){NO_SEAT, 0});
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

void itg_box_tree_set_layers(itg_box_tree *tree, int proxy, uint32_t layers) {
    seat place = seat_of(tree, proxy);
    branch_at(tree, place >> 2)->layers[place & 3] = (int32_t)layers;
    grow_above(tree, place >> 2, entry_at(tree, place).box, layers);
}

void itg_box_tree_remove(itg_box_tree *tree, int proxy) {
    detach(tree, seat_of(tree, proxy));
    tree->proxies.items[proxy].place = NO_SEAT;
    itg_push(&tree->unused_proxies, proxy);
    tree->count--;
    note_change(tree);
}

itg_aabb itg_box_tree_box(const itg_box_tree *tree, int proxy) {
    return entry_at(tree, seat_of(tree, proxy)).box;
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

void itg_box_tree_visit(itg_box_tree *tree, itg_aabb box, uint32_t layers, itg_box_visitor *visit, void *context) {
    itg_box_tree_tidy(tree);
    itg_box_query query = {box, layers};
    itg_walk walk;
    itg_walk_start(&walk, &tree->wide);
    for (int proxy; (proxy = itg_walk_next(&walk, &tree->wide, itg_score_by_box, &query, 0)) >= 0;)
        if (!visit(context, tree->proxies.items[proxy].value))
            return;
}

typedef struct {
    itg_ray_query ray;
    uint32_t layers;
} layered_ray;

static inline unsigned score_layers_by_ray(const void *query, const itg_branch *branch, float limit,
                                           itg_lanes *scores) {
    const layered_ray *q = query;
    return itg_score_by_ray(&q->ray, branch, limit, scores) & itg_lanes_bits(itg_branch_has_layers(branch, q->layers));
}

void itg_box_tree_cast(itg_box_tree *tree, const itg_ray *ray, itg_vec3 half, uint32_t layers, itg_ray_visitor *visit,
                       void *context) {
    if (tree->count == 0)
        return;

    itg_box_tree_tidy(tree);
    layered_ray query;
    query.layers = layers;
    itg_ray_query_start(&query.ray, ray->origin, ray->direction, half);

    float length = ray->length;
    itg_walk walk;
    itg_walk_start(&walk, &tree->wide);
    for (int proxy; (proxy = itg_walk_next(&walk, &tree->wide, score_layers_by_ray, &query, length)) >= 0;)
        length = visit(context, tree->proxies.items[proxy].value, length);
}

typedef struct {
    const itg_box_tree *a, *b;
    itg_value_pairs *pairs;
} pair_search;

static void pair_children(const pair_search *search, const itg_branch *a, int lane_a, const itg_branch *b, int lane_b);

/* Bit 4 * i + j is set if a's child i touches b's child j. */
static inline unsigned touching_children(const itg_branch *a, const itg_branch *b) {
    unsigned touching = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++)
        touching |= itg_lanes_bits(itg_branch_touches(b, itg_branch_box(a, lane))) << 4 * lane;
    return touching;
}

static void pair_branches(const pair_search *search, const itg_branch *a, const itg_branch *b, unsigned touching) {
    while (touching) {
        int bit = itg_take_bit(&touching);
        pair_children(search, a, bit >> 2, b, bit & 3);
    }
}

static void pair_children(const pair_search *search, const itg_branch *a, int lane_a, const itg_branch *b, int lane_b) {
    int32_t child_a = a->children[lane_a], child_b = b->children[lane_b];
    if (child_a < 0 && child_b < 0) {
        itg_push(search->pairs,
                 (itg_value_pair){search->a->proxies.items[~child_a].value, search->b->proxies.items[~child_b].value});
        return;
    }

    /* A leaf stays in its branch, as the only child of it that counts. */
    a = child_a >= 0 ? branch_at(search->a, child_a) : a;
    b = child_b >= 0 ? branch_at(search->b, child_b) : b;
    unsigned wanted = child_a < 0 ? 0xfu << 4 * lane_a : child_b < 0 ? 0x1111u << lane_b : 0xffffu;
    pair_branches(search, a, b, touching_children(a, b) & wanted);
}

void itg_box_tree_pairs(itg_box_tree *a, itg_box_tree *b, itg_value_pairs *pairs) {
    itg_box_tree_tidy(a);
    itg_box_tree_tidy(b);

    pair_search search = {a, b, pairs};
    if (a != b) {
        const itg_branch *root_a = branch_at(a, a->wide.root), *root_b = branch_at(b, b->wide.root);
        pair_branches(&search, root_a, root_b, touching_children(root_a, root_b));
        return;
    }

    /* Any two leaves descend from two children of exactly one branch. */
    const unsigned each_two_once = 0x08ceu;
    itg_each (branch, &a->wide.branches)
        pair_branches(&search, branch, branch, touching_children(branch, branch) & each_two_once);
}

void itg_box_tree_branches(itg_box_tree *tree, void (*visit)(void *context, itg_aabb bounds, int depth),
                           void *context) {
    itg_box_tree_tidy(tree);
    for (int index = 0; index < tree->wide.branches.count; index++) {
        if (vacant_lanes(branch_at(tree, index)) == 15)
            continue;

        int depth = 0;
        for (int above = index; above != tree->wide.root; above = tree->branch_seats.items[above] >> 2)
            depth++;
        visit(context, itg_branch_bounds(branch_at(tree, index)), depth);
    }
}
