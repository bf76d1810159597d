#include "sim/animation/morphs.h"

#include "core/base/text.h"
#include "sim/animation/state.h"
#include "sim/content/model.h"

const itg_model_mesh *itg_node_mesh(const itg_world *world, itg_node node, const itg_model **model, itg_error *error) {
    const itg_node_model *component = itg_get(world, node, &itg_model_type);
    if (!component || !component->file) {
        itg_error_set(error, "the node has no model from a file");
        return NULL;
    }

    const char *path = itg_text(world, component->file);
    const itg_model *found = itg_model_from(itg_world_library(world), itg_world_file(world, path, NULL), path, error);
    if (model)
        *model = found;
    return found ? itg_model_find_mesh(found, itg_text(world, component->mesh), error) : NULL;
}

int itg_morph_target_named(const itg_model_mesh *mesh, const char *name, itg_error *error) {
    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < mesh->target_count; i++)
        if (strcmp(mesh->targets[i].name, name) == 0)
            return i;
    for (int i = 0; i < mesh->target_count; i++)
        itg_suggest(&suggestion, mesh->targets[i].name);
    itg_error_set(error, "the mesh has no morph target '%s'%s", name, suggestion.hint);
    return -1;
}

static float rest_weight(const itg_world *world, itg_node node, const itg_model_mesh *mesh, int target) {
    const itg_node_model *model = itg_get(world, node, &itg_model_type);
    itg_bytes own = itg_store_get(itg_world_store(world), model->weights);
    return (size_t)target < own.size / sizeof(float) ? ((const float *)own.data)[target] : mesh->targets[target].weight;
}

float itg_morph_at_rest(const itg_world *world, itg_node node, int target) {
    const itg_model_mesh *mesh = itg_node_mesh(world, node, NULL, NULL);
    return mesh && target < mesh->target_count ? rest_weight(world, node, mesh, target) : 0;
}

/* Where it is, or would be put. */
static int place_of(const itg_held_morphs *held, itg_node node, int target) {
    int low = 0;
    for (int high = held->count; low < high;) {
        int middle = (low + high) / 2;
        const itg_held_morph *item = &held->items[middle];
        if (item->node.slot < node.slot || (item->node.slot == node.slot && item->target < target))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void itg_hold_morph(itg_world *world, itg_node node, int target, const float *weight) {
    itg_held_morphs *held = &itg_animation_of(world)->morphs;
    int place = place_of(held, node, target);
    bool there =
        place < held->count && held->items[place].node.slot == node.slot && held->items[place].target == target;
    if (!weight) {
        if (there)
            itg_remove(held, place);
        return;
    }

    if (!there)
        itg_insert(held, place, (itg_held_morph){0});
    itg_held_morph *item = &held->items[place];
    bool slides = itg_world_ticking(world) && itg_same_node(item->node, node);
    *item = (itg_held_morph){node, target, slides ? item->now : *weight, *weight, (uint32_t)itg_world_tick(world) + 1};
}

void itg_morph_weights(const itg_world *world, itg_node node, const itg_model_mesh *mesh, float alpha, float *weights) {
    for (int i = 0; i < mesh->target_count; i++)
        weights[i] = rest_weight(world, node, mesh, i);

    const itg_held_morphs *held = &itg_animation_of(world)->morphs;
    for (int i = place_of(held, node, 0); i < held->count && held->items[i].node.slot == node.slot; i++) {
        const itg_held_morph *item = &held->items[i];
        bool sliding = alpha < 1 && item->tick == (uint32_t)itg_world_tick(world);
        if (itg_same_node(item->node, node) && item->target < mesh->target_count)
            weights[item->target] = sliding ? itg_lerp(item->before, item->now, alpha) : item->now;
    }
}

void itg_forget_dead_morphs(const itg_world *world, itg_held_morphs *held) {
    int kept = 0;
    itg_each (item, held)
        if (itg_alive(world, item->node))
            held->items[kept++] = *item;
    held->count = kept;
}

bool itg_morph_weight(const itg_world *world, itg_node node, const char *target, float *weight, itg_error *error) {
    const itg_model_mesh *mesh = itg_node_mesh(world, node, NULL, error);
    int index = mesh ? itg_morph_target_named(mesh, target, error) : -1;
    if (index < 0)
        return false;

    float weights[ITG_MAX_MORPH_TARGETS];
    itg_morph_weights(world, node, mesh, 1, weights);
    *weight = weights[index];
    return true;
}

bool itg_set_morph_weight(itg_world *world, itg_node node, const char *target, float weight, itg_error *error) {
    const itg_model_mesh *mesh = itg_node_mesh(world, node, NULL, error);
    int index = mesh ? itg_morph_target_named(mesh, target, error) : -1;
    if (index < 0)
        return false;
    if (!isfinite(weight))
        return itg_fail(error, "%s: must be a finite number", target);

    float weights[ITG_MAX_MORPH_TARGETS];
    for (int i = 0; i < mesh->target_count; i++)
        weights[i] = i == index ? weight : rest_weight(world, node, mesh, i);
    itg_value value = {.blob =
                           itg_store_put(itg_world_store(world), weights, (size_t)mesh->target_count * sizeof weight)};
    return itg_write_field(world, node, &itg_model_type, itg_field_find(&itg_model_type, "weights", NULL), value,
                           error);
}
