/* What passes through what. A layer is only a name, so there may be any number and none needs declaring. */
#include "core/assets/store.h"
#include "core/base/hash.h"
#include "sim/physics/state.h"

/* ---- Layers ---- */

static uint64_t layers_key(itg_blob a, itg_blob b) {
    return (a < b ? itg_hash_pair(a, b) : itg_hash_pair(b, a)) | 1;
}

static uint64_t names_key(const itg_physics *physics, const char *a, const char *b) {
    return layers_key(*a ? itg_name(a) : physics->default_layer, *b ? itg_name(b) : physics->default_layer);
}

static void read_row(itg_physics *physics, const char *layer, const json_t *row) {
    for (size_t i = 0; i < json_array_size(row); i++) {
        const char *other = json_string_value(json_array_get(row, i));
        if (other)
            itg_map_put(&physics->passing_layers, names_key(physics, layer, other))->number = true;
    }
}

void itg_filters_read_layers(itg_physics *physics) {
    itg_map_clear(&physics->passing_layers);
    physics->layer_settings = itg_world_settings(physics->world)->collision_layers;
    if (physics->layer_settings) {
        itg_store *store = itg_world_store(physics->world);
        json_t *matrix = (json_t *)itg_store_json(store, physics->layer_settings);
        const char *layer;
        json_t *row;
        json_object_foreach (matrix, layer, row)
            read_row(physics, layer, row);
    }
    itg_each (rule, &physics->layer_rules)
        itg_map_put(&physics->passing_layers, rule->layers)->number = (int64_t)rule->ignored;
}

void itg_ignore_layers(itg_world *world, const char *a, const char *b, bool ignore) {
    itg_physics *physics = itg_physics_of(world);
    itg_layer_rule rule = {names_key(physics, a, b), ignore};
    int place = 0;
    while (place < physics->layer_rules.count && physics->layer_rules.items[place].layers != rule.layers)
        place++;

    itg_set_count(&physics->layer_rules, itg_maxi(physics->layer_rules.count, place + 1));
    physics->layer_rules.items[place] = rule;
    itg_map_put(&physics->passing_layers, rule.layers)->number = ignore;
    itg_world_touch(world);
}

/* ---- Single pairs ---- */

static int compare_pairs(itg_node_pair x, itg_node_pair y) {
    if (x.a.slot != y.a.slot)
        return ITG_COMPARE(x.a.slot, y.a.slot);
    if (x.b.slot != y.b.slot)
        return ITG_COMPARE(x.b.slot, y.b.slot);
    return x.a.serial != y.a.serial ? ITG_COMPARE(x.a.serial, y.a.serial) : ITG_COMPARE(x.b.serial, y.b.serial);
}

static itg_node_pair pair_of(itg_node a, itg_node b) {
    return a.slot < b.slot ? (itg_node_pair){a, b} : (itg_node_pair){b, a};
}

/* Whether the pair is ignored, and where it is or would be in the list. */
static bool find_pair(const itg_physics *physics, itg_node_pair pair, int *place) {
    int low = 0, high = physics->ignored.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (compare_pairs(physics->ignored.items[middle], pair) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < physics->ignored.count && compare_pairs(physics->ignored.items[low], pair) == 0;
}

void itg_ignore_pair(itg_world *world, itg_node a, itg_node b, bool ignore) {
    itg_physics *physics = itg_physics_of(world);
    int place;
    if (!itg_alive(world, a) || !itg_alive(world, b) || find_pair(physics, pair_of(a, b), &place) == ignore)
        return;

    if (ignore)
        itg_insert(&physics->ignored, place, pair_of(a, b));
    else
        itg_remove(&physics->ignored, place);
    itg_world_touch(world);
}

void itg_filters_forget_dead(itg_physics *physics) {
    int count = 0;
    itg_each (pair, &physics->ignored)
        if (itg_alive(physics->world, pair->a) && itg_alive(physics->world, pair->b))
            physics->ignored.items[count++] = *pair;
    physics->ignored.count = count;
}

static bool is_ignored(const itg_physics *physics, const itg_proxy *a, const itg_proxy *b) {
    int place;
    return find_pair(physics, pair_of(a->node, b->node), &place) ||
           find_pair(physics, pair_of(a->owner, b->node), &place) ||
           find_pair(physics, pair_of(a->node, b->owner), &place) ||
           find_pair(physics, pair_of(a->owner, b->owner), &place);
}

static bool reaches_across(const itg_proxy *proxy) {
    return proxy->collider.trigger && proxy->collider.across_layers;
}

bool itg_physics_may_collide(const itg_physics *physics, const itg_proxy *a, const itg_proxy *b) {
    if (a->stratum != b->stratum && !reaches_across(a) && !reaches_across(b))
        return false;
    if (a->node.slot == b->node.slot || (a->owner.slot && a->owner.slot == b->owner.slot) ||
        (a->handler.slot && a->handler.slot == b->handler.slot))
        return false;
    if (physics->passing_layers.count &&
        itg_map_number(&physics->passing_layers, layers_key(a->collider.layer, b->collider.layer), false))
        return false;
    return physics->ignored.count == 0 || !is_ignored(physics, a, b);
}

/* ---- Queries ---- */

uint32_t itg_filter_bits(const itg_filter *filter) {
    uint32_t bits = filter->layer_count ? 0 : UINT32_MAX;
    for (int i = 0; i < filter->layer_count; i++)
        bits |= itg_layer_bit(filter->layers[i]);
    return bits;
}

bool itg_filter_passes(const itg_physics *physics, const itg_filter *filter, const itg_proxy *proxy) {
    if (filter->ignore.slot && itg_is_within(physics->world, proxy->node, filter->ignore))
        return false;

    for (int i = 0; i < filter->layer_count; i++)
        if (filter->layers[i] == proxy->collider.layer)
            return true;
    return filter->layer_count == 0;
}
