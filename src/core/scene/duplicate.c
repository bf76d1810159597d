/* A live copy of a branch. */
#include "integral/duplicate.h"
#include "core/scene/description.h"
#include "core/scene/world.h"

typedef struct {
    itg_node original, copy;
} twin;

typedef struct {
    ITG_ARRAY(twin) list;  /* in tree order */
    itg_map index_by_slot; /* of the original */
} twins;

static itg_node copy_of(const twins *all, itg_node original) {
    int index = itg_map_number(&all->index_by_slot, original.slot, -1);
    return index < 0 ? ITG_NO_NODE : all->list.items[index].copy;
}

static void relink(const itg_world *world, const twins *all, json_t *json) {
    itg_link link;
    itg_node copy = itg_link_decode(json, &link) ? copy_of(all, itg_follow(world, link)) : ITG_NO_NODE;
    if (copy.slot) {
        json_object_update_new(json, itg_link_encode(itg_link_to(world, copy)));
        return;
    }

    for (size_t i = 0; i < json_array_size(json); i++)
        relink(world, all, json_array_get(json, i));
    for (void *each = json_object_iter(json); each; each = json_object_iter_next(json, each))
        relink(world, all, json_object_iter_value(each));
}

static void point_inwards(itg_world *world, const twins *all, itg_node copy) {
    json_t *before = itg_describe(world, copy), *after = json_deep_copy(before);
    relink(world, all, after);
    itg_apply_difference(world, copy, before, after);
    json_decref(before);
    json_decref(after);
}

itg_node itg_duplicate(itg_world *world, itg_node node, itg_error *error) {
    if (!itg_alive(world, node)) {
        itg_error_set(error, "the node is gone");
        return ITG_NO_NODE;
    }

    twins all = {0};
    for (itg_node each = node; each.slot; each = itg_next_below(world, each, node)) {
        itg_map_put(&all.index_by_slot, each.slot)->number = all.list.count;
        itg_push(&all.list, (twin){.original = each});
    }

    bool made = true;
    for (int i = 0; made && i < all.list.count; i++) {
        itg_node parent = itg_parent(world, all.list.items[i].original);
        json_t *description = itg_describe(world, all.list.items[i].original);
        all.list.items[i].copy =
            itg_spawn_described(world, i == 0 ? parent : copy_of(&all, parent), description, error);
        made = all.list.items[i].copy.slot != 0;
        json_decref(description);
    }
    for (int i = 0; made && i < all.list.count; i++)
        point_inwards(world, &all, all.list.items[i].copy);

    itg_node copy = all.list.count > 0 ? all.list.items[0].copy : ITG_NO_NODE;
    itg_array_free(&all.list);
    itg_map_free(&all.index_by_slot);
    if (!made)
        itg_destroy(world, copy);
    return made ? copy : ITG_NO_NODE;
}
