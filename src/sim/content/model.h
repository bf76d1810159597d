/* `model`: a mesh of a model file, or a built-in shape. */
#pragma once

#include "core/assets/model.h"
#include "integral/component.h"

/* Each fills `size`, centred on the node. A ramp and stairs climb towards -Z, and a plane faces +Y. */
typedef enum {
    ITG_MODEL_BOX,
    ITG_MODEL_SPHERE,
    ITG_MODEL_CYLINDER,
    ITG_MODEL_CAPSULE,
    ITG_MODEL_CONE,
    ITG_MODEL_PLANE,
    ITG_MODEL_RAMP,
    ITG_MODEL_STAIRS,
} itg_model_shape;

typedef struct {
    itg_blob file, mesh; /* with no file, it is the `shape` */
    itg_blob texture;
    itg_blob weights; /* float[], one for each morph target; with none, the mesh's own */
    itg_color color;
    itg_vec3 size;
    itg_vec2 texture_scale;
    float metallic, roughness; /* below zero for the material's own */
    int32_t shape;             /* itg_model_shape */
    int32_t steps;
    bool casts_shadow, visible, unused[2];
} itg_node_model;

extern const itg_component_type itg_model_type;

/* A node's mesh at rest, from the latest files, or NULL. Good until the World is next drawn, ticked or asked about
 * light. */
const itg_model_mesh *itg_model_mesh_of(const itg_world *world, itg_node node);
/* The bounds, in its own space, of a node's model at rest, from the latest files. False if it has none to show. */
bool itg_model_bounds(const itg_world *world, itg_node node, itg_aabb *bounds);
