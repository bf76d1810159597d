/* The broad phase: which proxies are near each other, or near a box. */
#include "sim/physics/state.h"

enum {
    STILL = 0,
    ROAMING = ITG_TREE_ROAMING,
    STILL_TRIGGERS = ITG_TREE_TRIGGER,
    ROAMING_TRIGGERS = ITG_TREE_TRIGGER + ITG_TREE_ROAMING,
};

static void forget_pairs(itg_physics *physics) {
    physics->pairs.count = 0;
    for (int i = 0; i < ITG_TREE_COUNT; i++)
        itg_box_tree_tidy(physics->trees[i]);
}

static void add_pairs(itg_physics *physics, int a, int b) {
    itg_box_tree_pairs(physics->trees[a], physics->trees[b], &physics->pairs);
}

/* One pass of a radix sort, on some bits of the keys in each pair's a or b. */
static void sort_by_digit(itg_physics *physics, bool by_a, int shift) {
    enum { DIGITS = 256 };
    int starts[DIGITS + 1] = {0};
    itg_each (pair, &physics->pairs)
        starts[((by_a ? pair->a : pair->b) >> shift) % DIGITS + 1]++;
    for (int i = 0; i < DIGITS; i++)
        starts[i + 1] += starts[i];
    itg_each (pair, &physics->pairs)
        physics->sorting.items[starts[((by_a ? pair->a : pair->b) >> shift) % DIGITS]++] = *pair;

    itg_value_pairs sorted = physics->sorting;
    sorted.count = physics->pairs.count;
    physics->sorting = physics->pairs;
    physics->pairs = sorted;
}

static uint32_t index_of_key(const itg_physics *physics, uint32_t key) {
    int index = physics->slots.items[key / ITG_SOURCE_LIMIT].first;
    while (physics->proxies.items[index].key != key)
        index = physics->proxies.items[index].next;
    return (uint32_t)index;
}

/* Drops the pairs that may not collide, and puts the rest in the order of their keys. */
static const itg_value_pairs *put_in_order(itg_physics *physics, bool needs_body) {
    int count = 0;
    uint32_t key_bits = 0;
    itg_each (pair, &physics->pairs) {
        const itg_proxy *a = &physics->proxies.items[pair->a], *b = &physics->proxies.items[pair->b];
        bool has_body = a->driver == ITG_BY_BODY || b->driver == ITG_BY_BODY;
        if ((has_body || !needs_body) && itg_physics_may_collide(physics, a, b)) {
            physics->pairs.items[count++] =
                a->key < b->key ? (itg_value_pair){a->key, b->key} : (itg_value_pair){b->key, a->key};
            key_bits |= a->key | b->key;
        }
    }
    physics->pairs.count = count;

    itg_reserve(&physics->sorting, physics->pairs.capacity);
    for (int by_a = 0; by_a < 2; by_a++)
        for (int shift = 0; shift < 32 && key_bits >> shift; shift += 8)
            sort_by_digit(physics, by_a, shift);

    itg_each (pair, &physics->pairs)
        *pair = (itg_value_pair){index_of_key(physics, pair->a), index_of_key(physics, pair->b)};
    return &physics->pairs;
}

void itg_physics_widen(itg_physics *physics, const itg_proxy *proxy, itg_aabb bounds) {
    if (!proxy->leaf || !itg_vec3_finite(bounds.min) || !itg_vec3_finite(bounds.max))
        return;
    itg_box_tree_move(physics->trees[proxy->tree], proxy->leaf, itg_aabb_union(bounds, proxy->bounds));
    itg_push(&physics->widened, (int)(proxy - physics->proxies.items));
}

const itg_value_pairs *itg_physics_solid_pairs(itg_physics *physics) {
    forget_pairs(physics);
    add_pairs(physics, ROAMING, ROAMING);
    add_pairs(physics, ROAMING, STILL);

    itg_each (index, &physics->widened) {
        const itg_proxy *proxy = &physics->proxies.items[*index];
        if (proxy->leaf)
            itg_box_tree_move(physics->trees[proxy->tree], proxy->leaf, proxy->bounds);
    }
    physics->widened.count = 0;
    return put_in_order(physics, true);
}

const itg_value_pairs *itg_physics_trigger_pairs(itg_physics *physics) {
    forget_pairs(physics);
    add_pairs(physics, ROAMING, STILL_TRIGGERS);
    for (int tree = 0; tree < ITG_TREE_COUNT; tree++)
        add_pairs(physics, ROAMING_TRIGGERS, tree);
    return put_in_order(physics, false);
}

const itg_value_pairs *itg_physics_near_pairs(itg_physics *physics) {
    forget_pairs(physics);
    for (int a = 0; a < ITG_TREE_COUNT; a++)
        for (int b = a; b < ITG_TREE_COUNT; b++)
            add_pairs(physics, a, b);
    return &physics->pairs;
}

typedef struct {
    const itg_physics *physics;
    const itg_filter *filter;
    itg_proxy_visitor *visit;
    void *context;
    bool going;
} proxy_search;

static bool visit_leaf(void *context, uint32_t index) {
    proxy_search *search = context;
    const itg_proxy *proxy = &search->physics->proxies.items[index];
    if (itg_filter_passes(search->physics, search->filter, proxy))
        search->going = search->visit(search->context, proxy);
    return search->going;
}

void itg_physics_visit(const itg_physics *physics, itg_aabb box, const itg_filter *filter, itg_proxy_visitor *visit,
                       void *context) {
    proxy_search search = {physics, filter, visit, context, .going = true};
    for (int tree = 0; tree < itg_filter_trees(filter) && search.going; tree++)
        itg_box_tree_visit(physics->trees[tree], box, itg_filter_bits(filter), visit_leaf, &search);
}
