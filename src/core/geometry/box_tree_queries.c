#include "core/geometry/box_tree_parts.h"

void itg_box_tree_visit(itg_box_tree *tree, itg_aabb box, uint32_t layers, itg_box_visitor *visit, void *context) {
    itg_box_tree_tidy(tree);
    itg_box_query query = {box, layers};
    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &tree->wide);
    for (int proxy; (proxy = itg_tree_walk_next(&walk, &tree->wide, itg_score_by_box, &query, 0)) >= 0;)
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
    itg_tree_walk walk;
    itg_tree_walk_start(&walk, &tree->wide);
    for (int proxy; (proxy = itg_tree_walk_next(&walk, &tree->wide, score_layers_by_ray, &query, length)) >= 0;)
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
