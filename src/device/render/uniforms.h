/* The numbers that data/shaders/stages/ read. */
#pragma once

#include "core/draw/draw_list.h"

enum {
    ITG_UNIFORM_TO_CLIP = 0,  /* four rows */
    ITG_UNIFORM_TO_SPACE = 4, /* three rows */
    ITG_UNIFORM_TINT = 7,
    ITG_UNIFORM_IMAGE, /* its size, and the size of a texel in UVs */
    ITG_UNIFORM_STATE, /* the time, and the least alpha to write */
    ITG_FULL_BRIGHT_UNIFORM_COUNT,

    ITG_UNIFORM_EMISSION = ITG_FULL_BRIGHT_UNIFORM_COUNT,
    ITG_UNIFORM_LIGHT_MAP,    /* the scale and the shift from a position to its UVs */
    ITG_UNIFORM_LIGHT_LIMITS, /* its least and greatest UVs */
    ITG_UNIFORM_BEARINGS,     /* from it to the map of the light's bearings */
    ITG_UNIFORM_FOG,
    ITG_UNIFORM_COUNT,

    /* With no light map. */
    ITG_UNIFORM_EVEN_LIGHT = ITG_UNIFORM_LIGHT_MAP, /* and the fog's density times its depth */
    ITG_UNIFORM_FOG_LAYER,

    /* Over a finished picture: the scale and the shift from a pixel to the UVs of its depths. */
    ITG_UNIFORM_DEPTHS = ITG_UNIFORM_LIGHT_MAP,
};

typedef struct {
    float values[ITG_UNIFORM_COUNT][4];
} itg_uniforms;

/* For a target that shows the `piece` of the frame. Those of light are left zero. */
itg_uniforms itg_batch_uniforms(const itg_draw_list *list, const itg_batch *batch, itg_rect piece);
/* The rows of the matrix from the world to such a target. */
void itg_view_to_clip(const itg_view *view, itg_rect piece, float rows[4][4]);
