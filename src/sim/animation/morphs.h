/* The weights of models' morph targets: the model's own, and those that clips hold in their place. */
#pragma once

#include "core/assets/model.h"
#include "integral/animation.h"

/* World state, sorted by slot and then by target. */
typedef struct {
    itg_node node;
    int32_t target;
    float before, now;
    uint32_t tick; /* how many had finished once it changed from `before` */
} itg_held_morph;

typedef ITG_ARRAY(itg_held_morph) itg_held_morphs;

/* The mesh of a node's model, in the file as the World sees it. `model` may be NULL. */
const itg_model_mesh *itg_node_mesh(const itg_world *world, itg_node node, const itg_model **model, itg_error *error);
/* An index, or -1 with an error that suggests the nearest name. */
int itg_morph_target_named(const itg_model_mesh *mesh, const char *name, itg_error *error);

float itg_morph_at_rest(const itg_world *world, itg_node node, int target);
/* NULL lets go. */
void itg_hold_morph(itg_world *world, itg_node node, int target, const float *weight);
/* Writes one for each of the mesh's targets, `alpha` of the way through the last tick. */
void itg_morph_weights(const itg_world *world, itg_node node, const itg_model_mesh *mesh, float alpha, float *weights);
void itg_forget_dead_morphs(const itg_world *world, itg_held_morphs *held);
