/* Shadow masks: for each lamp one of the shadows that it throws outwards, and one for each plane of the shapes that it
 * projects there. core/draw/lighting.h says which caster throws which. */
#pragma once

#include "device/render/mosaic.h"

enum { ITG_NO_MASK = -1 };

typedef struct {
    const itg_caster *caster;
    itg_projection projection; /* of a projected shadow */
} itg_thrown_shadow;

typedef struct {
    const itg_lamp *lamp;
    bool outward;
    float blur; /* of a projected one, in metres */
    int first_shadow, shadow_count, first_vertex, vertex_count;
} itg_shadow_mask;

/* A zeroed one is ready. A mask's index is also that of its map in the mosaic. */
typedef struct {
    const itg_lighting *lighting;
    itg_mosaic mosaic;
    ITG_ARRAY(itg_shadow_mask) masks;
    ITG_ARRAY(itg_thrown_shadow) thrown;
    ITG_ARRAY(const itg_caster *) near; /* within reach of `lamp` */
    const itg_lamp *lamp;
    ITG_ARRAY(itg_effect_vertex) vertices;
    itg_gpu_mesh mesh;
} itg_shadows;

void itg_shadows_free(itg_shadows *shadows, itg_gpu *gpu);

/* Forgets every mask. */
void itg_shadows_begin(itg_shadows *shadows, const itg_lighting *lighting);
/* The masks that are asked for next are this lamp's. */
void itg_shadows_take_lamp(itg_shadows *shadows, const itg_lamp *lamp);
/* Both return a mask that covers an area, or ITG_NO_MASK where nothing throws a shadow. */
int itg_shadows_outward(itg_shadows *shadows, itg_rect area, float texel);
int itg_shadows_projected(itg_shadows *shadows, itg_light_plane plane, itg_rect area, float texel);

/* Draws them all. False if there are none, or the device has no room. */
bool itg_shadows_draw(itg_shadows *shadows, itg_effects *effects);
